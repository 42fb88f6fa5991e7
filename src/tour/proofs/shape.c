/* Arguments from the size, the surface and the ends alone. With no job they give only the verdict.
 */
#include <inttypes.h>

#include "base/divisor.h"
#include "board/moves.h"
#include "tour/proofs/colours.h"
#include "tour/proofs/proofs.h"
#include "tour/proofs/reasons.h"

typedef struct question {
    knight_job *job;
    const knight_board *board;
    knight_closure closure;
} question;

static knight_status refute(const question *asked, const char *reason,
                            const knight_square *culprits, size_t count) {
    kn_explain_none(asked->job, asked->board, asked->closure, "%s", reason);
    if (asked->job) kn_blame(asked->job, culprits, count);
    return KNIGHT_IMPOSSIBLE;
}

static knight_status argue_from_ends(const question *asked) {
    const knight_board *board = asked->board;
    if (!board->has_start || !board->has_end) return KNIGHT_OK;
    knight_square ends[] = {board->start, board->end};
    bool touch = kn_move_between(board, board->end, board->start) >= 0;
    if (kn_same_square(board->start, board->end) && knight_board_free_squares(board) > 1)
        return refute(asked,
                      "a tour visits each square once, so it cannot end where it starts (a closed "
                      "tour ends one move from its start)",
                      ends, 1);
    if (asked->closure == KNIGHT_CLOSED && !touch)
        return refute(asked, "the end is not one move from the start", ends, 2);
    if (asked->closure == KNIGHT_OPEN && touch)
        return refute(asked, "the end is one move from the start, which makes a tour closed", ends,
                      2);
    return KNIGHT_OK;
}

static knight_status argue_from_corner(const question *asked) {
    knight_square corner = {0, 0}, found[KN_MOVES];
    if (kn_neighbours(asked->board, corner, found) > 0) return KNIGHT_OK;
    return refute(asked, "the board is too narrow: no move leads to or from its corner", &corner,
                  1);
}

static knight_status argue_from_legs(const question *asked) {
    const knight_board *board = asked->board;
    int64_t unit = kn_common_divisor(board->leaper.a, board->leaper.b);
    if (board->wrap != KNIGHT_WRAP_NONE) return KNIGHT_OK;
    if (unit > 1)
        return KN_NO_TOUR(
            asked->job, board, asked->closure,
            "both legs of this leaper are multiples of %" PRId64
            ", so it never reaches the squares between, and the board falls into pieces",
            unit);
    if ((board->leaper.a + board->leaper.b) % 2) return KNIGHT_OK;
    return refute(asked,
                  "this leaper keeps to one colour, like a bishop, so the board falls into pieces",
                  NULL, 0);
}

/* A join keeps the colours apart if it puts light squares next to dark ones. */
static bool colours_alternate(const knight_board *board) {
    int64_t seam = board->cols + (kn_flips(board) ? board->rows - 1 : 0);
    return (board->leaper.a + board->leaper.b) % 2 && !(kn_wraps_rows(board) && board->rows % 2) &&
           !(kn_wraps_cols(board) && seam % 2);
}

static int colour_of(knight_square square) { return (int)((square.row + square.col) & 1); }

static knight_status argue_from_chequers(const question *asked) {
    const knight_board *board = asked->board;
    if (!colours_alternate(board)) return KNIGHT_OK;
    uint64_t cells = kn_cell_count(board);
    kn_colouring colours = {
        {cells - cells / 2, cells / 2}, colour_of(board->start), colour_of(board->end)};
    return kn_argue_from_colours(asked->job, board, asked->closure, colours);
}

/* The board seen along one axis. */
typedef struct strip {
    int64_t width, length;
    bool upright, is_tube, is_ring; /* joined across its width; joined end to end */
} strip;

static knight_status argue_from_two_lines(const question *asked, strip band) {
    if (band.width != 2 || band.is_tube || kn_flips(asked->board)) return KNIGHT_OK;
    if (!band.is_ring || band.length % 2 == 0)
        return refute(asked,
                      "on a board two squares wide every move goes two squares along it, so the "
                      "knight never reaches the squares between, and the board falls into pieces",
                      NULL, 0);
    if (asked->closure != KNIGHT_OPEN) return KNIGHT_OK;
    return refute(asked,
                  "no square has more than two neighbours, so the moves form one ring, and every "
                  "tour is closed",
                  NULL, 0);
}

/* Louis Pósa's argument. */
static knight_status argue_from_four_lines(const question *asked, strip band) {
    const knight_board *board = asked->board;
    if (band.width != 4 || band.is_tube || !colours_alternate(board)) return KNIGHT_OK;
    if (asked->closure == KNIGHT_CLOSED)
        return refute(asked,
                      "on a board four squares wide, a move from an outer line always lands on an "
                      "inner one, so a closed tour would take outer and inner squares in turn; it "
                      "also takes the colours in turn, so all outer squares would have one colour, "
                      "and they do not",
                      NULL, 0);
    const knight_square *ends[] = {knight_board_start(board), knight_board_end(board)};
    for (size_t i = 0; i < KN_LENGTH(ends); i++) {
        int64_t line = !ends[i] ? 0 : band.upright ? ends[i]->col : ends[i]->row;
        if (line == 1 || line == 2)
            return refute(asked,
                          "on a board four squares wide, a move from an outer line always lands on "
                          "an inner one, so a tour with an end on an inner line would take inner "
                          "and outer squares in turn; it also takes the colours in turn, so all "
                          "outer squares would have one colour, and they do not",
                          ends[i], 1);
    }
    return KNIGHT_OK;
}

static knight_status argue_from_strips(const question *asked) {
    const knight_board *board = asked->board;
    if (!kn_is_knight(board)) return KNIGHT_OK;
    strip ways[] = {{board->rows, board->cols, false, kn_wraps_rows(board), kn_wraps_cols(board)},
                    {board->cols, board->rows, true, kn_wraps_cols(board), kn_wraps_rows(board)}};
    for (size_t i = 0; i < KN_LENGTH(ways); i++) {
        KN_TRY(argue_from_two_lines(asked, ways[i]));
        KN_TRY(argue_from_four_lines(asked, ways[i]));
    }
    return KNIGHT_OK;
}

/* An end has one link. A neighbour with just two neighbours must take it, or be the other end. */
static knight_status argue_from_dead_ends(const question *asked, const knight_square *end) {
    if (!end || asked->closure != KNIGHT_OPEN) return KNIGHT_OK;
    knight_square near[KN_MOVES], unused[KN_MOVES], needy[KN_MOVES];
    size_t count = 0;
    for (int i = kn_neighbours(asked->board, *end, near); i-- > 0;)
        if (kn_neighbours(asked->board, near[i], unused) <= 2) needy[count++] = near[i];
    if (count < 2) return KNIGHT_OK;
    if (!asked->job) return KNIGHT_IMPOSSIBLE;
    kn_explain_none(
        asked->job, asked->board, asked->closure,
        "%s and %s each have at most one neighbour besides %s, so one of them must be "
        "the tour's other end; that is one move away, so every tour from there is closed",
        kn_square_name(asked->board, needy[0]).text, kn_square_name(asked->board, needy[1]).text,
        kn_square_name(asked->board, *end).text);
    kn_blame(asked->job, needy, 2);
    return KNIGHT_IMPOSSIBLE;
}

static knight_status argue_from_one_square(const question *asked) {
    const knight_board *board = asked->board;
    uint64_t cell = 0;
    while (kn_is_hole(board, cell)) cell++;
    knight_square only = kn_square_of(board, cell);
    bool returns = kn_move_between(board, only, only) >= 0;
    if (asked->closure != (returns ? KNIGHT_OPEN : KNIGHT_CLOSED)) return KNIGHT_OK;
    return refute(asked,
                  returns ? "a move leads from the only square to itself, which closes the tour"
                          : "no move leads from the only square to itself",
                  &only, 1);
}

knight_status kn_argue_from_shape(knight_job *job, const knight_board *board,
                                  knight_closure closure) {
    question asked = {job, board, closure};
    if (knight_board_free_squares(board) == 1) return argue_from_one_square(&asked);
    KN_TRY(argue_from_ends(&asked));
    if (knight_board_free_squares(board) == 2 && closure == KNIGHT_OPEN)
        return refute(&asked, "a tour of two squares ends one move from its start, so it is closed",
                      NULL, 0);
    if (board->hole_count == 0) {
        KN_TRY(argue_from_corner(&asked));
        KN_TRY(argue_from_legs(&asked));
        KN_TRY(argue_from_strips(&asked));
        KN_TRY(argue_from_chequers(&asked));
    }
    KN_TRY(argue_from_dead_ends(&asked, knight_board_start(board)));
    return argue_from_dead_ends(&asked, knight_board_end(board));
}

bool kn_shape_forbids_start(const knight_board *board, knight_closure closure,
                            knight_square start) {
    knight_board from_there = *board;
    from_there.has_start = true;
    from_there.start = start;
    return kn_argue_from_shape(NULL, &from_there, closure) != KNIGHT_OK;
}
