#include "check/moves.h"

#include "board/edges.h"

static int64_t modulo(int64_t value, int64_t size) { return (value % size + size) % size; }

static bool shift(const knight_board *board, knight_square from, knight_square by,
                  knight_square *to) {
    *to = (knight_square){from.row + by.row, from.col + by.col};
    if (kn_is_inside(board, *to) || kn_is_infinite(board)) return true;
    bool is_upside_down =
        kn_flips_at_sides(board) && modulo(to->col, 2 * board->cols) >= board->cols;
    bool is_mirrored = kn_flips_at_top(board) && modulo(to->row, 2 * board->rows) >= board->rows;
    if (is_upside_down) to->row = board->rows - 1 - to->row;
    if (is_mirrored) to->col = board->cols - 1 - to->col;
    if (kn_wraps_cols(board)) to->col = modulo(to->col, board->cols);
    if (kn_wraps_rows(board)) to->row = modulo(to->row, board->rows);
    return kn_is_inside(board, *to);
}

bool kn_check_move(const knight_board *board, knight_square from, int move, knight_square *to) {
    return shift(board, from, board->offsets[move], to);
}

static bool blocks_horse(const knight_board *board, knight_square from, int move) {
    knight_square straight = {board->offsets[move].row / 2, board->offsets[move].col / 2};
    knight_square beside;
    return board->is_horse && shift(board, from, straight, &beside) &&
           !knight_board_is_free(board, beside);
}

/* At most two of the numbers change, and those by one of the piece's offsets. */
static int link_in_box(const knight_board *board, knight_square from, knight_square to) {
    int64_t before[KNIGHT_MAX_SIDES];
    int64_t after[KNIGHT_MAX_SIDES];
    knight_board_numbers(board, from, before);
    knight_board_numbers(board, to, after);
    int64_t legs[2] = {0, 0};
    int leg_count = 0;
    int changed_sides = 0;
    for (int side = 0; side < board->side_count; side++) {
        if (after[side] == before[side]) continue;
        if (leg_count == 2) return -1;
        legs[leg_count++] = after[side] - before[side];
        changed_sides |= 1 << side;
    }
    for (int move = 0; move < board->move_count; move++)
        if (kn_same_square(board->offsets[move], (knight_square){legs[0], legs[1]}))
            return changed_sides * KN_MOST_MOVES + move;
    return -1;
}

/* Not inlined, so that the knight's short way pays nothing for its registers. */
static __attribute__((noinline)) int search_for_link(const knight_board *board, knight_square from,
                                                     knight_square to) {
    if (!kn_is_grid(board) && !(kn_is_inside(board, from) && kn_is_inside(board, to))) return -1;
    if (board->edges) return kn_find_edge(board->edges, (uint32_t)from.col, (uint32_t)to.col);
    if (board->kind == KNIGHT_BOARD_BOX) return link_in_box(board, from, to);
    knight_square reached;
    for (int move = 0; move < board->move_count; move++)
        if (kn_check_move(board, from, move, &reached) && kn_same_square(reached, to) &&
            !blocks_horse(board, from, move))
            return move;
    return -1;
}

int kn_check_link(const knight_board *board, knight_square from, knight_square to) {
    if (board->wrap == KNIGHT_WRAP_NONE && kn_is_knight(board) && kn_is_inside(board, to))
        return kn_link_of_knight(to.row - from.row, to.col - from.col);
    return search_for_link(board, from, to);
}
