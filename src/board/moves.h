/* The moves of any board, numbered from 0; on a grid those are the letters from A. On a small
 * wrapped board two moves may reach the same square, and a move may come back to its own: that
 * makes a tour of one square closed. To look round a square of any board:
 *
 *     for (int move = 0; move < kn_move_count(board, from); move++)
 *         if (kn_neighbour(board, from, move, &to)) ...
 */
#ifndef KN_BOARD_MOVES_H
#define KN_BOARD_MOVES_H

#include "board/board.h"

/* Brings a square that lies past an edge back across the joins; false if that edge has none. */
bool kn_wrap_square(const knight_board *board, knight_square *square);

/* The same, but also false on a hole. */
bool kn_wrap_to_free(const knight_board *board, knight_square *square);

/* For the inline functions below. */
bool kn_is_hobbled(const knight_board *board, knight_square from, int move);
int kn_move_count_off_grid(const knight_board *board, knight_square from);
bool kn_move_off_grid(const knight_board *board, knight_square from, int move, knight_square *to);

static inline int kn_move_count(const knight_board *board, knight_square from) {
    return kn_is_grid(board) ? board->move_count : kn_move_count_off_grid(board, from);
}

/* False if the move leaves the board or lands on a hole, or the horse is blocked. */
static inline bool kn_move(const knight_board *board, knight_square from, int move,
                           knight_square *to) {
    if (!kn_is_grid(board)) return kn_move_off_grid(board, from, move, to);
    *to = (knight_square){from.row + board->offsets[move].row, from.col + board->offsets[move].col};
    if (!kn_is_inside(board, *to)) {
        if (kn_is_infinite(board)) return true;
        if (!kn_wrap_square(board, to)) return false;
    }
    if (kn_is_lame(board) && kn_is_hobbled(board, from, move)) return false;
    return !kn_is_hole(board, kn_cell_of(board, *to));
}

/* For the function below. */
bool kn_horse_came_from(const knight_board *board, knight_square to, int move, knight_square *from);

/* For a search from the end: a square from which a move leads here, by undoing that. Only for the
 * horse do these differ from the squares that it can go to. */
static inline bool kn_move_back(const knight_board *board, knight_square to, int move,
                                knight_square *from) {
    if (kn_is_lame(board)) return kn_horse_came_from(board, to, move, from);
    return kn_move(board, to, move, from);
}

/* The first move that leads from one square to the other, or -1. */
int kn_move_between(const knight_board *board, knight_square from, knight_square to);

/* The letter of that move, or '?', from each of so many squares to the next. */
void kn_letters_along(const knight_board *board, const knight_square *squares, size_t count,
                      char *letters);

/* kn_move, but also false if it stays where it is, or an earlier move lands there too. */
bool kn_neighbour(const knight_board *board, knight_square from, int move, knight_square *to);

/* All of those at once, on a grid, with room for its `move_count`. Returns how many. */
int kn_neighbours(const knight_board *board, knight_square square, knight_square *found);

/* Not so for a simple leaper with a leg of 0, or with equal legs. */
static inline bool kn_offsets_differ(const knight_board *board) {
    return !kn_is_simple(board) || (0 < board->leaper.a && board->leaper.a < board->leaper.b);
}

static inline bool kn_has_letters(const knight_board *board) {
    return kn_is_grid(board) && board->move_count <= 'Z' - 'A' + 1;
}

static inline int kn_letter_count(const knight_board *board) {
    return kn_has_letters(board) ? board->move_count : 0;
}

/* Whether every move, across the joins too, leads from a light square to a dark one or back. In a
 * box the colour goes by the sum of all a square's numbers; a graph has none. */
bool kn_colours_alternate(const knight_board *board);

#endif
