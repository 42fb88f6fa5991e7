/* What messages and files call squares and wraps. */
#include <inttypes.h>

#include "board/board.h"

const char *knight_wrap_name(knight_wrap wrap) {
    static const char *const names[] = {"none", "cols", "rows", "torus", "mobius", "klein"};
    return (size_t)wrap < KN_LENGTH(names) ? names[wrap] : NULL;
}

kn_square_text kn_square_name(const knight_board *board, knight_square square) {
    enum { ALPHABET = 26 };
    kn_square_text name;
    if (kn_is_inside(board, square) && board->cols <= ALPHABET && board->rows <= ALPHABET)
        snprintf(name.text, sizeof name.text, "%d,%d (%c%d)", (int)square.row, (int)square.col,
                 (char)('a' + square.col), (int)(board->rows - square.row));
    else
        snprintf(name.text, sizeof name.text, "%" PRId64 ",%" PRId64, square.row, square.col);
    return name;
}
