/* The cells of a grid: which marks are holes or gaps, and whether the numbers are all there. */
#ifndef KN_TEXT_TOURS_CELLS_H
#define KN_TEXT_TOURS_CELLS_H

#include "text/tokens.h"
#include "text/tours/written.h"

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

/* The hole or the gap that this text stands for, or else 0. */
int64_t kn_cell_of_mark(const kn_hole_marks *holes, const char *text, size_t size);

static inline int64_t kn_cell_of_number(const kn_hole_marks *holes, int64_t number) {
    for (size_t i = 0; i < holes->number_count; i++)
        if (number == holes->numbers[i]) return KN_CELL_NAMED_HOLE;
    return number >= 0 ? number : number == -1 ? KN_CELL_MINUS_ONE : KN_CELL_OTHER;
}

/* What is known of some cells without looking at them again. Start it as {0}. */
typedef struct kn_tally {
    uint64_t count; /* of numbers above 0 */
    int64_t most;
    uint64_t ones, zeros, holes, blanks;
    uint64_t sum;
    uint64_t mismatch; /* a hash of the numbers, less that of 1 to `count` */
} kn_tally;

void kn_tally_cells(kn_tally *tally, const int64_t *cells, size_t count);

static inline kn_tally kn_tally_of(const kn_written *grid) {
    kn_tally tally = {0};
    kn_tally_cells(&tally, grid->cells, kn_cells_in(grid));
    return tally;
}

/* Whether the numbers run from 1 without a gap or a repeat. Axis labels would repeat some, and so
 * would a list of squares. */
static inline bool kn_is_complete(kn_tally tally) { return tally.count > 0 && !tally.mismatch; }

#endif
