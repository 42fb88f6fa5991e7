/* The search for a maze whose squares fit in two words. */
#ifndef KN_GRID_MAZE_SMALL_H
#define KN_GRID_MAZE_SMALL_H

#include "grid/maze/maze.h"

/* A shift by two rows stays within a word. */
enum { KN_SMALL_MAZE_BITS = 128, KN_SMALL_ROW_BITS = 32 };

static inline bool kn_is_small_maze(const kn_maze *maze) {
    return !maze->wrapped && maze->row_bits < KN_SMALL_ROW_BITS &&
           (uint64_t)maze->rows * maze->row_bits <= KN_SMALL_MAZE_BITS;
}

/* As kn_solve_maze. */
knight_status kn_search_small(knight_job *job, kn_maze_solver *solver, const kn_maze *maze,
                              const uint8_t order[KN_MOVES]);

#endif
