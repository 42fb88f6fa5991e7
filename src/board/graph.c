#include "board/graph.h"

#include <inttypes.h>

#include "base/memory.h"
#include "board/moves.h"

enum { POLL_INTERVAL = 1 << 16 };

static knight_status allocate(knight_job *job, kn_graph *graph) {
    uint64_t cells = kn_cell_count(graph->board), count = knight_board_free_squares(graph->board);
    size_t per_vertex = sizeof *graph->cells + sizeof *graph->degrees + sizeof *graph->neighbours;
    KN_TRY(kn_require_memory(job, (double)count * (double)per_vertex +
                                      (double)cells * sizeof *graph->vertices));
    if (cells > KNIGHT_MAX_MAP_SQUARES)
        return KN_FAIL(job, KNIGHT_UNDECIDED, "this method takes at most %" PRId64 " squares",
                       KNIGHT_MAX_MAP_SQUARES);
    graph->cells = kn_alloc_raw(job, count, sizeof *graph->cells);
    graph->vertices = kn_alloc_raw(job, cells, sizeof *graph->vertices);
    graph->degrees = kn_alloc_raw(job, count, sizeof *graph->degrees);
    graph->neighbours = kn_alloc_raw(job, count, sizeof *graph->neighbours);
    if (!graph->cells || !graph->vertices || !graph->degrees || !graph->neighbours)
        return kn_no_memory(job);
    return KNIGHT_OK;
}

static knight_status fill(knight_job *job, kn_graph *graph) {
    const knight_board *board = graph->board;
    for (uint32_t cell = 0; cell < kn_cell_count(board); cell++) {
        bool is_free = !kn_is_hole(board, cell);
        graph->vertices[cell] = is_free ? graph->count : KN_NO_VERTEX;
        if (is_free) graph->cells[graph->count++] = cell;
    }
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        if ((vertex + 1) % POLL_INTERVAL == 0) KN_TRY(kn_poll(job));
        knight_square found[KN_MOVES];
        int degree = kn_neighbours(board, kn_graph_square(graph, vertex), found);
        graph->degrees[vertex] = (uint8_t)degree;
        for (int i = 0; i < KN_MOVES; i++)
            graph->neighbours[vertex][i] =
                i < degree ? kn_graph_vertex(graph, found[i]) : KN_NO_VERTEX;
    }
    return KNIGHT_OK;
}

knight_status kn_graph_build(knight_job *job, const knight_board *board, kn_graph *graph) {
    *graph = (kn_graph){.board = board};
    knight_status status = allocate(job, graph);
    if (status == KNIGHT_OK) status = fill(job, graph);
    if (status != KNIGHT_OK) kn_graph_free(graph);
    return status;
}

void kn_graph_free(kn_graph *graph) {
    kn_free(graph->cells);
    kn_free(graph->vertices);
    kn_free(graph->degrees);
    kn_free(graph->neighbours);
    *graph = (kn_graph){0};
}
