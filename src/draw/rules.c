#include "draw/rules.h"

#include <inttypes.h>
#include <string.h>

typedef struct piece_words {
    const char *title, *mover, *move;
} piece_words;

static piece_words words_for(const knight_board *board) {
    knight_leaper first = board->leaper;
    if (!board->is_compound && first.a == 1 && first.b == 2)
        return (piece_words){"Knight's tour", "A knight", "a knight's move"};
    if (board->is_compound && board->reach == 1 && kn_is_grid(board))
        return (piece_words){"King's tour", "A king", "a king's move"};
    return (piece_words){"Leaper's tour", "A leap", "one leap"};
}

const char *kn_puzzle_title(const knight_board *board) { return words_for(board).title; }

static void say_leap(kn_phrase *rules, knight_leaper legs) {
    kn_say(rules, " %" PRId64 " square%s", legs.b, legs.b == 1 ? "" : "s");
    kn_say(rules, legs.a == legs.b ? " diagonally" : " along a row or a column");
    if (0 < legs.a && legs.a < legs.b) kn_say(rules, " and then %" PRId64 " to the side", legs.a);
}

static void say_leap_in_box(kn_phrase *rules, knight_leaper legs) {
    kn_say(rules, " one of them by %" PRId64, legs.b);
    if (legs.a > 0) kn_say(rules, " and another by %" PRId64, legs.a);
}

static void say_piece(kn_phrase *rules, const knight_board *board) {
    knight_piece piece = knight_board_piece(board);
    bool is_box = !kn_is_grid(board);
    if (is_box)
        kn_say(rules,
               " The board is a box, shown layer by layer. A square has a row, a column, and "
               "the number%s above its layer.",
               board->side_count > 3 ? "s" : "");
    kn_say(rules, " %s %s", words_for(board).mover, is_box ? "changes" : "goes");
    for (size_t i = 0; i < piece.count; i++) {
        if (i > 0) kn_say(rules, ", or");
        (is_box ? say_leap_in_box : say_leap)(rules, piece.parts[i]);
    }
    if (board->reach > 1) kn_say(rules, ", jumping over anything between");
    kn_say(rules, ".");
}

static void say_board(kn_phrase *rules, const knight_board *board) {
    if (board->hole_count) kn_say(rules, " Gaps and blocked squares are not used.");
    if (kn_wraps_cols(board)) {
        kn_say(rules,
               " The left and right edges are joined%s: a move may leave by one and come back "
               "by the other%s.",
               kn_flips_at_sides(board) ? " with a twist" : "",
               kn_flips_at_sides(board)
                   ? ", upside down, so that the top row runs on into the bottom row"
                   : "");
    }
    if (!kn_wraps_rows(board)) return;
    const char *twist = kn_flips_at_top(board) ? " with a twist"
                        : kn_flips(board)      ? ", without a twist"
                                               : "";
    if (kn_wraps_cols(board))
        kn_say(rules, " The top and bottom edges are joined too%s.", twist);
    else
        kn_say(rules,
               " The top and bottom edges are joined%s: a move may leave by one and come back by "
               "the other.",
               twist);
}

static void say_closure(kn_phrase *rules, const knight_board *board, knight_closure closure,
                        const char *last, const char *first) {
    if (closure == KNIGHT_CLOSED)
        kn_say(rules, " The tour is closed: %s must also be %s from %s.", last,
               words_for(board).move, first);
    if (closure == KNIGHT_OPEN)
        kn_say(rules, " The tour is open: %s must not be %s from %s.", last, words_for(board).move,
               first);
}

kn_phrase kn_puzzle_rules(const knight_board *board, knight_closure closure, bool from_zero) {
    kn_phrase rules = {0};
    const char *first = from_zero ? "0" : "1";
    char last[24];
    snprintf(last, sizeof last, "%" PRIu64, knight_board_free_squares(board) - from_zero);
    kn_say(
        &rules,
        "Fill in the empty squares, so that the numbers %s to %s each appear once, and each is %s "
        "from the next.",
        first, last, words_for(board).move);
    say_closure(&rules, board, closure, last, first);
    say_piece(&rules, board);
    say_board(&rules, board);
    return rules;
}

kn_phrase kn_cryptotour_rules(const knight_board *board, knight_closure closure, uint64_t pieces) {
    kn_phrase rules = {0};
    kn_say(&rules,
           "Find the hidden text. Start in the round frame, go on by %s at a time, and read each "
           "square as you land on it. Visit every square once, and finish in the square frame.",
           words_for(board).move);
    if (pieces < knight_board_free_squares(board)) kn_say(&rules, " The blank squares come last.");
    say_closure(&rules, board, closure, "the finish", "the start");
    say_piece(&rules, board);
    say_board(&rules, board);
    return rules;
}

knight_status knight_puzzle_rules(knight_job *job, const knight_board *puzzle,
                                  knight_closure closure, char **rules) {
    *rules = NULL;
    KN_TRY(kn_require_tour_board(job, puzzle, closure));
    if (puzzle->kind == KNIGHT_BOARD_GRAPH)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a graph has no sheet, and so no rules to state");
    *rules = strdup(kn_puzzle_rules(puzzle, closure, false).text);
    return *rules ? KNIGHT_OK : KN_FAIL(job, KNIGHT_SYSTEM_ERROR, "out of memory");
}
