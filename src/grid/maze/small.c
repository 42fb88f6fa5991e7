/* Breadth-first search from the end, on the bits of the holes as they stand. Each level is one long
 * number, and a move is a shift of it. Laying out tiles would take longer than all of this. */
#include "grid/maze/small.h"

#include "base/memory.h"

__extension__ typedef unsigned __int128 squares;

static uint64_t place_of(const kn_maze *maze, knight_square square) {
    return (uint64_t)(square.row * (int64_t)maze->row_bits + square.col);
}

/* Stores the squares at each distance, up to the start's, which it returns; or -1. */
static int spread_levels(const kn_maze *maze, uint64_t levels[][2]) {
    unsigned width = maze->row_bits % KN_SMALL_ROW_BITS;
    squares first_column = 0;
    for (int64_t row = 0; row < maze->rows; row++) first_column = first_column << width | 1;
    uint64_t whole_row = (UINT64_C(1) << maze->cols) - 1;
    squares past_one = first_column * (whole_row & ~UINT64_C(1)); /* all but the first column */
    squares past_two = first_column * (whole_row & ~UINT64_C(3));
    squares holes = maze->holes[0];
    if ((uint64_t)maze->rows * width > 64) holes |= (squares)maze->holes[1] << 64;
    squares unseen = first_column * whole_row & ~holes;
    squares start = (squares)1 << place_of(maze, maze->start);
    squares level = (squares)1 << place_of(maze, maze->end);
    for (int distance = 0; level; distance++) {
        if (level & start) return distance;
        levels[distance][0] = (uint64_t)level;
        levels[distance][1] = (uint64_t)(level >> 64);
        unseen ^= level;
        /* One column aside or two, and then two rows or one. */
        squares one = (level & past_one) >> 1 | (level << 1 & past_one);
        squares two = (level & past_two) >> 2 | (level << 2 & past_two);
        level = (one << 2 * width | one >> 2 * width | two << width | two >> width) & unseen;
    }
    return -1;
}

/* Which move comes first is as good as random, so all are looked at, without a branch. */
static uint8_t first_move_into(const kn_maze *maze, const uint64_t level[2], knight_square from,
                               const uint8_t order[KN_MOVES]) {
    uint64_t place = place_of(maze, from);
    uint8_t lands[KN_MOVES];
#pragma GCC unroll 8
    for (int move = 0; move < KN_MOVES; move++) {
        uint64_t to = place + place_of(maze, kn_knight_moves[move]);
        bool is_inside = (to < KN_SMALL_MAZE_BITS) &
                         ((uint64_t)(from.col + kn_knight_moves[move].col) < (uint64_t)maze->cols);
        lands[move] = (uint8_t)(is_inside & level[to / 64 % 2] >> to % 64);
    }
    unsigned ranks = 0;
#pragma GCC unroll 8
    for (int rank = 0; rank < KN_MOVES; rank++) ranks |= (unsigned)lands[order[rank]] << rank;
    assert(ranks);
    return order[__builtin_ctz(ranks)];
}

knight_status kn_search_small(knight_job *job, kn_maze_solver *solver, const kn_maze *maze,
                              const uint8_t order[KN_MOVES]) {
    uint64_t levels[KN_SMALL_MAZE_BITS][2];
    int distance = spread_levels(maze, levels);
    if (distance < 0) return KNIGHT_IMPOSSIBLE;
    KN_TRY(kn_reserve(job, &solver->moves, &solver->move_capacity, (size_t)distance, 1));
    solver->move_count = 0;
    for (knight_square at = maze->start; distance-- > 0;) {
        uint8_t move = first_move_into(maze, levels[distance], at, order);
        solver->moves[solver->move_count++] = move;
        at.row += kn_knight_moves[move].row;
        at.col += kn_knight_moves[move].col;
    }
    return KNIGHT_OK;
}
