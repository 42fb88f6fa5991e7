/* The knight's shortest route round holes on a flat board, 64 squares at a time. */
#ifndef KN_ROUTE_TILES_H
#define KN_ROUTE_TILES_H

#include "board/board.h"

static const knight_square kn_knight_moves[KN_MOVES] = {{-1, -2}, {-2, -1}, {-2, 1}, {-1, 2},
                                                        {1, 2},   {2, 1},   {2, -1}, {1, -2}};

/* A flat board and the two ends of a route on it. */
typedef struct kn_maze {
    int64_t rows, cols;
    const uint64_t *holes; /* bit `row * row_bits + col` is set on a hole */
    uint64_t row_bits;
    knight_square start, end;
} kn_maze;

/* Working memory, which one search after another may use. Start it as {0}. */
typedef struct kn_tiles {
    uint64_t *words;
    size_t word_capacity;
    uint32_t *queues;
    size_t queue_capacity;

    uint8_t *moves; /* the route found */
    size_t move_count, move_capacity;
} kn_tiles;

/* Finds the shortest route whose moves come first in `order`. KNIGHT_IMPOSSIBLE, without a message,
 * if there is none. Any thread may call it. */
knight_status kn_tiles_route(knight_job *job, kn_tiles *tiles, const kn_maze *maze,
                             const uint8_t order[KN_MOVES]);
void kn_tiles_free(kn_tiles *tiles);

#endif
