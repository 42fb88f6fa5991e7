/* The board as a plain graph, for methods that care nothing for geometry. Its vertices are the free
 * squares, numbered in reading order. */
#ifndef KN_BOARD_GRAPH_H
#define KN_BOARD_GRAPH_H

#include "board/board.h"

#define KN_NO_VERTEX UINT32_MAX

typedef struct kn_graph {
    const knight_board *board; /* borrowed */
    uint32_t count;
    uint32_t *cells;                  /* of each vertex */
    uint32_t *vertices;               /* of each cell; KN_NO_VERTEX on a hole */
    uint8_t *degrees;                 /* of each vertex */
    uint32_t (*neighbours)[KN_MOVES]; /* as kn_neighbours lists them, then KN_NO_VERTEX */
} kn_graph;

/* Takes 41 bytes a square. On failure there is nothing to free. */
knight_status kn_graph_build(knight_job *job, const knight_board *board, kn_graph *graph);
void kn_graph_free(kn_graph *graph);

static inline knight_square kn_graph_square(const kn_graph *graph, uint32_t vertex) {
    return kn_square_of(graph->board, graph->cells[vertex]);
}

static inline uint32_t kn_graph_vertex(const kn_graph *graph, knight_square square) {
    return graph->vertices[kn_cell_of(graph->board, square)];
}

static inline bool kn_graph_linked(const kn_graph *graph, uint32_t from, uint32_t to) {
    bool linked = false;
    for (int i = 0; i < KN_MOVES; i++) linked |= graph->neighbours[from][i] == to;
    return linked;
}

#endif
