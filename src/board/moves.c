#include "board/moves.h"

#include "board/box.h"
#include "board/edges.h"

static int64_t floor_divide(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

bool kn_wrap_square(const knight_board *board, knight_square *square) {
    if (square->row < 0 || square->row >= board->rows) {
        if (!kn_wraps_rows(board)) return false;
        int64_t crossings = floor_divide(square->row, board->rows);
        square->row -= crossings * board->rows;
        if (kn_flips_at_top(board) && crossings % 2) square->col = board->cols - 1 - square->col;
    }
    if (square->col < 0 || square->col >= board->cols) {
        if (!kn_wraps_cols(board)) return false;
        int64_t crossings = floor_divide(square->col, board->cols);
        square->col -= crossings * board->cols;
        if (kn_flips_at_sides(board) && crossings % 2) square->row = board->rows - 1 - square->row;
    }
    return true;
}

bool kn_wrap_to_free(const knight_board *board, knight_square *square) {
    return kn_wrap_square(board, square) && !kn_is_hole(board, kn_cell_of(board, *square));
}

/* The horse steps straight, and then diagonally. The square between must be free. */
bool kn_is_hobbled(const knight_board *board, knight_square from, int move) {
    knight_square leap = board->offsets[move];
    return !kn_wrap_to_free(board,
                            &(knight_square){from.row + leap.row / 2, from.col + leap.col / 2});
}

bool kn_horse_came_from(const knight_board *board, knight_square to, int move,
                        knight_square *from) {
    knight_square leap = board->offsets[move];
    *from = (knight_square){to.row + leap.row, to.col + leap.col};
    knight_square between = {from->row - leap.row / 2, from->col - leap.col / 2};
    return kn_wrap_to_free(board, from) && kn_wrap_to_free(board, &between);
}

int kn_move_count_off_grid(const knight_board *board, knight_square from) {
    if (!board->edges) return kn_box_move_count(board);
    return (int)kn_degree(&board->edges->graph, (uint32_t)from.col);
}

bool kn_move_off_grid(const knight_board *board, knight_square from, int move, knight_square *to) {
    if (board->edges) {
        *to = (knight_square){0, kn_heads(&board->edges->graph, (uint32_t)from.col)[move]};
    } else {
        kn_box_move leap;
        int64_t numbers[KNIGHT_MAX_SIDES];
        knight_board_numbers(board, from, numbers);
        if (!kn_describe_box_move(board, move, &leap) || !kn_stays_in_box(board, numbers, &leap))
            return false;
        *to = kn_square_of(board, kn_cell_of(board, from) + (uint64_t)leap.step);
    }
    return !kn_is_hole(board, kn_cell_of(board, *to));
}

/* For a board without joins, whose eight offsets all differ. The move is looked up by its
 * direction, since along an unpatterned tour the processor cannot guess where a loop would end. */
static inline int look_up_move(const knight_board *board, knight_square from, knight_square to) {
    static const uint8_t moves[2][2][2] = {{{0, 1}, {3, 2}}, {{7, 6}, {4, 5}}};
    int64_t down;
    int64_t right;
    if (__builtin_sub_overflow(to.row, from.row, &down)) return -1;
    if (__builtin_sub_overflow(to.col, from.col, &right)) return -1;
    bool is_steep = (down == board->leaper.b) + (down == -board->leaper.b) > 0;
    int move = moves[down > 0][right > 0][is_steep];
    if (board->offsets[move].row != down || board->offsets[move].col != right) return -1;
    if (!kn_is_inside(board, to)) return kn_is_infinite(board) ? move : -1;
    return kn_is_hole(board, kn_cell_of(board, to)) ? -1 : move;
}

/* Not inlined, or its vector loads of `from` would stall the look-up too. */
static __attribute__((noinline)) int try_each_move(const knight_board *board, knight_square from,
                                                   knight_square to) {
    for (int move = 0; move < kn_move_count(board, from); move++) {
        knight_square reached;
        if (kn_move(board, from, move, &reached) && kn_same_square(reached, to)) return move;
    }
    return -1;
}

static bool can_look_up_moves(const knight_board *board) {
    return kn_is_simple(board) && board->wrap == KNIGHT_WRAP_NONE && kn_offsets_differ(board);
}

int kn_move_between(const knight_board *board, knight_square from, knight_square to) {
    if (can_look_up_moves(board)) return look_up_move(board, from, to);
    if (!board->edges) return try_each_move(board, from, to);
    if (!knight_board_is_free(board, to)) return -1;
    return kn_find_edge(board->edges, (uint32_t)from.col, (uint32_t)to.col);
}

void kn_letters_along(const knight_board *board, const knight_square *squares, size_t count,
                      char *letters) {
    const bool can_look_up = can_look_up_moves(board);
    for (size_t i = 1; i < count; i++) {
        int move = can_look_up ? look_up_move(board, squares[i - 1], squares[i])
                               : kn_move_between(board, squares[i - 1], squares[i]);
        letters[i - 1] = (char)(move < 0 ? '?' : 'A' + move);
    }
}

bool kn_neighbour(const knight_board *board, knight_square from, int move, knight_square *to) {
    if (!kn_move(board, from, move, to)) return false;
    if (board->wrap == KNIGHT_WRAP_NONE && kn_offsets_differ(board)) return true;
    return !kn_same_square(*to, from) && try_each_move(board, from, *to) == move;
}

int kn_neighbours(const knight_board *board, knight_square square, knight_square *found) {
    assert(kn_is_grid(board));
    int count = 0;
    for (int move = 0; move < board->move_count; move++) {
        knight_square to;
        if (!kn_move(board, square, move, &to) || kn_same_square(to, square)) continue;
        bool is_new = true;
        for (int i = 0; i < count; i++) is_new &= !kn_same_square(found[i], to);
        if (is_new) found[count++] = to;
    }
    return count;
}

/* -1 for any other character. Not toupper(), which depends on the locale. */
static int move_of_letter(char letter) {
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a';
    return -1;
}

bool knight_board_move(const knight_board *board, knight_square from, char letter,
                       knight_square *to) {
    int move = move_of_letter(letter);
    if (move < 0 || move >= board->move_count || !kn_has_letters(board)) return false;
    if (!knight_board_is_free(board, from)) return false;
    int64_t unused;
    if (__builtin_add_overflow(from.row, board->offsets[move].row, &unused) ||
        __builtin_add_overflow(from.col, board->offsets[move].col, &unused))
        return false;
    return kn_move(board, from, move, to);
}

/* A join keeps the colours apart if it puts light squares next to dark ones. */
bool kn_colours_alternate(const knight_board *board) {
    if (board->edges) return false;
    for (int move = 0; move < board->move_count; move++)
        if ((board->offsets[move].row + board->offsets[move].col) % 2 == 0) return false;
    int64_t down = board->rows + (kn_flips_at_top(board) ? board->cols - 1 : 0);
    int64_t across = board->cols + (kn_flips_at_sides(board) ? board->rows - 1 : 0);
    return (!kn_wraps_rows(board) || down % 2 == 0) && (!kn_wraps_cols(board) || across % 2 == 0);
}
