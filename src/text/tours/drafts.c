/* A program that shows its work prints its map, its puzzle, or the board or the list after each
 * move. Only the last of those is its answer. */
#include <string.h>

#include "text/tours/reading.h"

/* Whether each row of the later grid has the steps of the earlier, but for `taken_back`. They keep
 * their order in a row however it is laid out. Also finds the least step that is new. */
static bool keeps_steps(const kn_written *earlier, const kn_written *later, int64_t taken_back,
                        int64_t *least_new) {
    *least_new = INT64_MAX;
    for (int64_t row = 0; row < earlier->rows; row++) {
        const int64_t *old = earlier->cells + row * earlier->cols, *end = old + earlier->cols;
        for (int64_t col = 0;; col++) {
            while (old < end && (*old <= 0 || *old == taken_back)) old++;
            if (col == later->cols) break;
            int64_t cell = later->cells[row * later->cols + col];
            if (old < end && *old == cell)
                old++;
            else if (cell > 0)
                *least_new = KN_MIN(*least_new, cell);
        }
        if (old < end) return false;
    }
    return true;
}

static bool is_earlier_board(const kn_reading *reading, const kn_reading *next) {
    const kn_written *board = &reading->tour, *later = &next->tour;
    if (later->notation != KN_AS_GRID || later->rows != board->rows) return false;
    kn_tally steps = kn_tally_of(board);
    /* The last board but one of a closed tour is valid too, with its 0 as the first step. */
    if (reading->fit.is_valid && (steps.zeros != 1 || steps.most <= 1)) return false;
    if (steps.most <= 1) return true; /* a map */
    int64_t least_new;
    bool is_puzzle = 2 * steps.count <= kn_cells_in(board);
    if (keeps_steps(board, later, 0, &least_new))
        return least_new < INT64_MAX && (is_puzzle || least_new > steps.most);
    /* A search also takes its last move back. */
    bool is_unfinished = steps.count + steps.holes < kn_cells_in(board) && kn_is_complete(steps);
    return is_unfinished && steps.count > 2 && keeps_steps(board, later, steps.most, &least_new);
}

static bool adds_a_square(const kn_reading *reading) {
    const kn_written *list = &reading[0].tour, *later = &reading[1].tour;
    return later->notation == list->notation && later->count == list->count + 1 &&
           memcmp(list->cells, later->cells, kn_cells_in(list) * sizeof *list->cells) == 0;
}

/* Fewer lists than a series may be separate tries at one tour. The first of a series are too short
 * to be told apart. */
static bool is_earlier_list(const kn_reading *winners, size_t count, size_t index) {
    enum { SERIES = 4, SHORT = 3 };
    for (size_t passed = 0; passed < SHORT && index + 1 < count; passed++)
        index += winners[index].tour.count <= SHORT && !adds_a_square(&winners[index]);
    size_t first = index, end = index;
    while (end + 1 < count && end - index < SERIES && adds_a_square(&winners[end])) end++;
    while (first > 0 && end - first < SERIES && adds_a_square(&winners[first - 1])) first--;
    return end > index && end - first >= SERIES;
}

bool kn_is_draft(const kn_inquiry *inquiry, const kn_reading *winners, size_t count, size_t index) {
    const kn_reading *reading = &winners[index];
    if (index + 1 == count) return false;
    if (reading->layout == KNIGHT_LAYOUT_GRID) return is_earlier_board(reading, reading + 1);
    return !kn_accepts_any_path(inquiry) && is_earlier_list(winners, count, index);
}
