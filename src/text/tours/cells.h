/* What a token of a written tour stands for: a number, a mark, a letter or chess names. */
#ifndef KN_TEXT_CELLS_H
#define KN_TEXT_CELLS_H

#include "text/tokens.h"
#include "text/tours/written.h"

/* Until rows are known to be a grid, a negative number may be a coordinate. So marks and letters
 * are kept below every number. */
#define KN_FARTHEST_NUMBER (2 * KNIGHT_MAX_COORDINATE)
#define KN_GAP(kind) (-3 * KNIGHT_MAX_COORDINATE + (kind))
#define KN_LETTER(letter, column)                                                                  \
    (-4 * KNIGHT_MAX_COORDINATE + 0x100 * (int64_t)(column) + (letter))
#define KN_NO_CELL INT64_MIN

static inline bool kn_cell_is_number(int64_t cell) { return cell >= -KN_FARTHEST_NUMBER; }
static inline bool kn_cell_is_letter(int64_t cell) { return cell < KN_GAP(KN_CELL_OTHER); }

/* A letter is an axis label or a slip, which shows only later. So it keeps its text column. */
static inline char kn_letter_in(int64_t cell) { return (char)((cell - KN_LETTER(0, 0)) % 0x100); }
static inline uint64_t kn_letter_column(int64_t cell) {
    return (uint64_t)(cell - KN_LETTER(0, 0)) / 0x100;
}

enum { KN_MOST_HOLE_NUMBERS = 8 };

/* The marks that the user calls holes. */
typedef struct kn_hole_marks {
    bool characters[0x100];
    bool null;
    int64_t numbers[KN_MOST_HOLE_NUMBERS];
    size_t number_count;
} kn_hole_marks;

/* Marks stand side by side in plain text, as in ".-1null". */
void kn_parse_hole_marks(kn_line text, kn_hole_marks *holes);

/* A number, a KN_GAP, a KN_LETTER in column 0, or KN_NO_CELL. */
int64_t kn_cell_of_token(const kn_hole_marks *holes, const kn_token *token);

/* The same cell, which is no letter, as a grid holds it. */
int64_t kn_grid_cell(const kn_hole_marks *holes, int64_t cell);

/* Reads a name such as c2, Nc2 or 7.c2, and a dash beside it. Returns its end, or NULL. */
const char *kn_read_name(const char *at, const char *end, int64_t square[2]);

/* Whether the token is one or more of those. */
bool kn_is_names(const kn_token *token);

/* What is known of some cells without looking at them again. Start it as {0}. */
typedef struct kn_tally {
    uint64_t count; /* of numbers above 0 */
    int64_t least, most;
    uint64_t zeros, negatives, marks, letters;
    uint64_t mismatch; /* a hash of the numbers, less that of 1 to `count` */
} kn_tally;

void kn_tally_cells(kn_tally *tally, const int64_t *cells, size_t count);

/* Whether the numbers run from 0 or 1 without a gap or a repeat. Axis labels would repeat some, and
 * so would a list of squares. */
static inline bool kn_is_complete(const kn_tally *tally) {
    return tally->count > 0 && tally->zeros <= 1 && tally->letters == 0 && tally->mismatch == 0;
}

#endif
