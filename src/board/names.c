/* What messages and files call squares and pieces. */
#include <inttypes.h>
#include <string.h>

#include "board/board.h"

static kn_square_text join(const int64_t *numbers, size_t count, int origin, const char *joint) {
    kn_square_text name;
    int length = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t number = numbers[i] < INT64_MAX ? numbers[i] + origin : numbers[i];
        length += snprintf(name.text + length, sizeof name.text - (size_t)length, "%s%" PRId64,
                           i ? joint : "", number);
    }
    return name;
}

kn_square_text kn_size_numbers(const knight_board *board) {
    int64_t sides[KNIGHT_MAX_SIDES];
    return join(sides, knight_board_sides(board, sides), 0, "x");
}

kn_square_text kn_square_numbers(const knight_board *board, knight_square square) {
    int64_t numbers[KNIGHT_MAX_SIDES];
    size_t count = knight_board_sides(board, numbers);
    knight_board_numbers(board, square, numbers);
    return join(numbers, count, board->origin, ",");
}

kn_square_text kn_square_name(const knight_board *board, knight_square square) {
    enum { ALPHABET = 26 };
    kn_square_text name = kn_square_numbers(board, square);
    bool is_small = board->cols <= ALPHABET && board->rows <= ALPHABET;
    if (!kn_is_grid(board) || !is_small || !kn_is_inside(board, square)) return name;
    size_t length = strlen(name.text);
    snprintf(name.text + length, sizeof name.text - length, " (%c%d)", (char)('a' + square.col),
             (int)(board->rows - square.row));
    return name;
}

void kn_say_piece(kn_phrase *phrase, const knight_board *board) {
    knight_piece piece = knight_board_piece(board);
    if (piece.is_horse) kn_say(phrase, "horse");
    for (size_t i = 0; i < piece.count && !piece.is_horse; i++)
        kn_say(phrase, "%s%" PRId64 ",%" PRId64, i ? "+" : "", piece.parts[i].a, piece.parts[i].b);
}
