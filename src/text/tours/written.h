/* Tours as they stand in a file, before anything is judged. */
#ifndef KN_TEXT_WRITTEN_H
#define KN_TEXT_WRITTEN_H

#include "board/board.h"
#include "text/lines.h"

typedef enum kn_notation {
    KN_AS_GRID,
    KN_AS_PAIRS,
    KN_AS_CHESS,
    KN_AS_MOVES,  /* our own format, whose letters are read as they are followed */
    KN_AS_LETTERS /* a judge's answer: moves, in `cells`, from the start of the given board */
} kn_notation;

/* NULL for no layout. */
const char *kn_layout_name(knight_layout layout);

/* The cells of a grid are its numbers, or these. */
enum {
    KN_CELL_HOLE = -1,       /* X, # or * */
    KN_CELL_NAMED_HOLE = -2, /* a mark that the user calls a hole */
    KN_CELL_EMPTY = -3,
    KN_CELL_DOT = -4,
    KN_CELL_DASH = -5,
    KN_CELL_UNDERSCORE = -6,
    KN_CELL_QUERY = -7,
    KN_CELL_NULL = -8,
    KN_CELL_MINUS_ONE = -9,
    KN_CELL_OTHER = -10
};

/* The hole mark that would make this gap, or a 0, a hole; NULL where that is not known. */
const char *kn_gap_mark(int64_t cell);

typedef struct kn_written {
    kn_notation notation;
    const kn_lines *lines;  /* for messages */
    uint64_t line;          /* where it begins */
    knight_board *board;    /* if the file gives it; for moves, with the start */
    knight_closure closure; /* what the file claims */

    /* A grid's cells, or two for each square of a list: ROW and COL, or -rank and file from 0. */
    int64_t *cells;
    int64_t rows, cols;            /* of a grid; or of the board that a list claims, if any */
    size_t count;                  /* of squares in a list, or of letters */
    bool counts_from_zero;         /* its pairs are known to */
    int box_origin;                /* what it calls the first number of a box's square */
    bool denies_route;             /* in place of letters, it says that there is no route */
    const char *flaw;              /* why it is no tour, whatever its squares are; or NULL */
    struct kn_move_stream *stream; /* gives the letters of moves */

    const uint64_t *skipped; /* the lines round it that were passed over, but name a square */
    size_t skipped_count;
} kn_written;

static inline size_t kn_cells_in(const kn_written *tour) {
    if (tour->notation == KN_AS_GRID) return (size_t)(tour->rows * tour->cols);
    return tour->notation == KN_AS_LETTERS ? tour->count : 2 * tour->count;
}

static inline knight_square kn_listed_square(const kn_written *list, size_t index) {
    return (knight_square){list->cells[2 * index], list->cells[2 * index + 1]};
}

/* The corners of the box round a list. */
static inline void kn_find_box(const kn_written *list, knight_square *least, knight_square *most) {
    *least = *most = kn_listed_square(list, 0);
    for (size_t i = 0; i < list->count; i++) {
        knight_square at = kn_listed_square(list, i);
        *least = (knight_square){KN_MIN(least->row, at.row), KN_MIN(least->col, at.col)};
        *most = (knight_square){KN_MAX(most->row, at.row), KN_MAX(most->col, at.col)};
    }
}

/* What the checker makes of one reading of a text. */
typedef struct kn_fit {
    uint64_t steps;    /* from one square to the next */
    uint64_t legal;    /* those that are moves of the piece */
    bool is_valid;     /* with every demand met */
    bool is_closed;    /* known only of a valid tour */
    bool stands_still; /* some square of a list stands twice in a row */
} kn_fit;

enum { KN_FEWEST_STEPS = 6 };

/* About one step in twelve is a move by chance on 8x8, and at most one in four on any flat board.
 * So three in four, over some length, show that the text was read as it was meant. */
static inline bool kn_fits_well(kn_fit fit) {
    return fit.is_valid || (fit.steps >= KN_FEWEST_STEPS && 4 * fit.legal >= 3 * fit.steps);
}

/* The checker, as the reader sees it. It alone knows what a legal move is. */
typedef struct kn_checker {
    const knight_check_options *options;
    void *user;
    /* Tries a reading out, with no verdict. KN_AS_MOVES can be read only once, so not that. */
    knight_status (*weigh)(void *user, const kn_written *tour, kn_fit *fit);
    knight_status (*give_verdict)(void *user, const kn_written *tour);
    /* Both in one walk. The verdict is given only if the tour fits well and never stands still. */
    knight_status (*judge_if_it_fits)(void *user, const kn_written *tour, bool *is_judged);
    /* Reports text that cannot be read, for the reason in the job's message. */
    knight_status (*refuse)(void *user, uint64_t line);
    /* Is offered the first line that is not empty, and may take the whole input from there. */
    knight_status (*offer_input)(void *user, kn_lines *lines, kn_line first, bool *is_taken);
} kn_checker;

/* Hands each tour in the input to the checker. KNIGHT_BAD_INPUT if there is none. */
knight_status kn_read_tours(knight_job *job, knight_source source, const kn_checker *checker);

/* While a tour of moves is visited: its next moves, from 0; a `count` of 0 at its end. */
knight_status kn_read_moves(struct kn_move_stream *stream, const uint8_t **moves, size_t *count);

#endif
