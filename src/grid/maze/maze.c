/* Three searches, each dearer and more thorough than the one before:
 *
 *     depth_first.c   finds a route that the holes hardly lengthen, and looks at little else
 *     flood.c         tells whether there is a route at all, without counting moves
 *     tiles.c         finds every distance, by breadth-first search
 *
 * The first two lean on the geometry of a flat board, and give up if they do not soon succeed.
 * A maze as small as a chessboard needs none of them: see small.c. */
#include "grid/maze/maze.h"

#include <stdlib.h>

#include "base/scoped.h"
#include "grid/maze/depth_first.h"
#include "grid/maze/flood.h"
#include "grid/maze/rows.h"
#include "grid/maze/small.h"
#include "grid/maze/tiles.h"

kn_maze kn_maze_of(const knight_board *board) {
    assert(kn_is_maze(board));
    return (kn_maze){.rows = board->rows,
                     .cols = board->cols,
                     .holes = board->holes,
                     .row_bits = (uint64_t)board->cols,
                     .wrapped = board->wrap == KNIGHT_WRAP_NONE ? NULL : board,
                     .start = board->start,
                     .end = board->end};
}

/* Whether the whole board has so few tiles, for the length of a route, that they cost less than a
 * step of the first search for each move. */
static bool is_soon_searched(const kn_maze *maze) {
    enum { TILE_SQUARES = 64 };
    int64_t way = llabs(maze->end.row - maze->start.row) + llabs(maze->end.col - maze->start.col);
    return maze->rows * maze->cols / TILE_SQUARES <= way / 2;
}

knight_status kn_solve_maze(knight_job *job, kn_maze_solver *solver, const kn_maze *maze,
                            const uint8_t order[KN_MOVES]) {
    if (kn_is_small_maze(maze)) return kn_search_small(job, solver, maze, order);
    bool may_guess = !maze->wrapped && !is_soon_searched(maze);
    if (may_guess) {
        bool found;
        KN_TRY(kn_search_depth_first(job, solver, maze, order, &found));
        if (found) return KNIGHT_OK;
    }
    KN_TRY(kn_lay_rows(job, solver, maze));
    if (may_guess) KN_TRY(kn_flood(job, solver, maze));
    return kn_search_tiles(job, solver, maze, order);
}

knight_status kn_tabulate_maze(knight_job *job, const kn_maze *maze, bool ends_at_start,
                               uint32_t *places) {
    KN_SCOPED(kn_maze_solver_free) kn_maze_solver solver = {0};
    KN_TRY(kn_lay_rows(job, &solver, maze));
    return kn_tabulate_tiles(job, &solver, maze, ends_at_start, places);
}

void kn_maze_solver_forget(kn_maze_solver *solver) {
    solver->has_rows = false;
    solver->has_tiles = false;
}

void kn_maze_solver_free(kn_maze_solver *solver) {
    kn_free(solver->rows.words);
    kn_free(solver->tiles.words);
    kn_free(solver->planes.words);
    kn_free(solver->queues);
    kn_free(solver->moves);
    *solver = (kn_maze_solver){0};
}
