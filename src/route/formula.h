/* The knight's distance to one square, on the infinite board or a flat one without holes. */
#ifndef KN_ROUTE_FORMULA_H
#define KN_ROUTE_FORMULA_H

#include "board/board.h"

/* Boards up to KN_NARROW wide have their own distances, which are searched out to KN_NEAR. */
enum { KN_NARROW = 4, KN_NEAR = 24 };

typedef struct kn_formula {
    int64_t rows, cols;
    knight_square goal;
    bool narrow, upright;
    int8_t near[KN_NARROW][2 * KN_NEAR + 1]; /* across, then along from the goal; -1 out of reach */
} kn_formula;

static inline bool kn_has_formula(const knight_board *board) {
    return kn_is_knight(board) && board->wrap == KNIGHT_WRAP_NONE && board->hole_count == 0;
}

/* On the infinite board, between squares so many rows and columns apart. */
int64_t kn_open_distance(int64_t down, int64_t across);

void kn_formula_init(kn_formula *formula, const knight_board *board, knight_square goal);

/* For a square of the board; -1 if it is out of reach. */
int64_t kn_formula_at(const kn_formula *formula, knight_square square);

#endif
