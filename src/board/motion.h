/* The eight rotations and reflections of a finite board. In a box, to flip the rows is to flip
 * every side but the last. */
#ifndef KN_BOARD_MOTION_H
#define KN_BOARD_MOTION_H

#include "board/board.h"
#include "graph/graph.h"

/* A motion first swaps rows with columns, if it has the bit KN_TRANSPOSE, and then flips either. */
typedef enum kn_motion {
    KN_IDENTITY = 0,
    KN_FLIP_ROWS = 1, /* the top row changes places with the bottom one */
    KN_FLIP_COLS = 2,
    KN_HALF_TURN = KN_FLIP_ROWS | KN_FLIP_COLS,
    KN_TRANSPOSE = 4, /* the reflection in the diagonal through 0,0 */
    KN_TURN_LEFT = KN_TRANSPOSE | KN_FLIP_ROWS,
    KN_TURN_RIGHT = KN_TRANSPOSE | KN_FLIP_COLS,
    KN_ANTITRANSPOSE = KN_TRANSPOSE | KN_HALF_TURN,
    KN_MOTIONS = 8
} kn_motion;

/* Where the motion takes a square. With KN_TRANSPOSE the board must be square. */
static inline knight_square kn_image(const knight_board *board, kn_motion motion,
                                     knight_square square) {
    if (motion & KN_TRANSPOSE) square = (knight_square){.row = square.col, .col = square.row};
    if (motion & KN_FLIP_ROWS) square.row = board->rows - 1 - square.row;
    if (motion & KN_FLIP_COLS) square.col = board->cols - 1 - square.col;
    return square;
}

/* The motion that does `first`, and then `second`. */
kn_motion kn_compose(kn_motion first, kn_motion second);

/* A line has a symmetry if one of these motions keeps it; returns how many there are. A mirror is
 * either flip, and never a diagonal. One quarter turn stands for both, which keep the same lines.
 */
enum { KN_MOST_MOTIONS_OF_KIND = 2 };
int kn_motions_of_kind(knight_symmetry kind, kn_motion motions[KN_MOST_MOTIONS_OF_KIND]);

/* Whether the motion takes the board's outline to itself. */
static inline bool kn_keeps_outline(const knight_board *board, kn_motion motion) {
    if (board->kind == KNIGHT_BOARD_GRAPH) return motion == KN_IDENTITY;
    return !(motion & KN_TRANSPOSE) || (kn_is_grid(board) && board->rows == board->cols);
}

/* For a motion that keeps the outline: finds the first hole that it takes to a free square. */
bool kn_find_unmatched_hole(const knight_board *board, kn_motion motion, knight_square *hole);

/* Whether it takes free squares to free squares. No other motion can keep a tour. */
bool kn_keeps_squares(const knight_board *board, kn_motion motion);

/* Whether it takes the end, or each of several, to an end. The start is not looked at. */
bool kn_keeps_ends(const knight_board *board, kn_motion motion);

/* Whether it keeps the squares, and also takes moves to moves, and required and forbidden links to
 * their like, and so tours to tours; ends and clues are not looked at. Every piece's moves are
 * symmetric, but a wrap need not be: a quarter turn does not keep a cylinder. It may still keep one
 * of its tours, if that avoids the moves that are lost. */
bool kn_keeps_board(const knight_board *board, kn_motion motion);

/* For a motion that keeps the squares: what it does to the vertices of the board's graph; for
 * kn_free. */
knight_status kn_permute_vertices(knight_job *job, const knight_board *board, const kn_graph *graph,
                                  kn_motion motion, uint32_t **images);

#endif
