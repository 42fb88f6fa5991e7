/* A box that nobody has named. Its sides show in a bare list of all its squares, and in its layers,
 * but for the way in which those are stacked: six layers may be one side, or two of 2 and 3. */
#include "base/scoped.h"
#include "text/tours/formats/off_grid.h"

/* Each stacking reads the text again, so a larger box is taken to have three sides. */
enum { MOST_RESTACKED = 1 << 16 };

typedef struct outline {
    int64_t cols, rows, blocks; /* empty lines part the blocks */
    int64_t numbers, lowest, highest;
    int64_t highest_in[KNIGHT_MAX_SIDES]; /* each of the first columns */
} outline;

/* False unless the passage is nothing but rows of one length. */
static bool trace_outline(const kn_passage *passage, outline *seen) {
    for (const kn_item_line *line = passage->lines; line < passage->lines + passage->line_count;
         line++) {
        int64_t cols = line->end - line->first;
        if (cols == 0) continue;
        if (line->words || line->names || (seen->rows && cols != seen->cols)) return false;
        seen->cols = cols;
        seen->blocks += seen->rows++ == 0 || kn_is_blank(line - 1);
        for (int64_t col = 0; col < cols; col++) {
            const kn_lex_item *item = &passage->items[line->first + col];
            if (item->kind != KN_ITEM_NUMBER) continue;
            seen->lowest = seen->numbers++ ? KN_MIN(seen->lowest, item->value) : item->value;
            seen->highest = KN_MAX(seen->highest, item->value);
            if (col < KNIGHT_MAX_SIDES)
                seen->highest_in[col] = KN_MAX(seen->highest_in[col], item->value);
        }
    }
    return seen->rows > 1;
}

typedef struct guesser {
    const kn_inquiry *inquiry;
    const kn_passage *passage;
    kn_setting setting;
    outline seen;
    int64_t tour_count;
    int origin; /* of the squares in a list */
    kn_findings best;
    kn_fit best_fit;
} guesser;

/* Leaves the fit as it is where the passage holds no tours of such a box. */
static knight_status read_as_box(const guesser *all, const int64_t *sides, size_t count,
                                 kn_findings *tours, kn_fit *fit) {
    kn_inquiry guess = *all->inquiry;
    knight_status status = knight_board_new_box(guess.job, sides, count, &guess.board);
    if (status == KNIGHT_OK) {
        guess.board->origin = all->origin;
        status = kn_read_off_grid(&guess, all->passage, all->setting, tours);
    }
    if (status == KNIGHT_OK && (int64_t)tours->count == all->tour_count && !tours->all->refusal)
        status = kn_weigh(&guess, tours->all->tour, fit);
    knight_board_free(guess.board);
    return status == KNIGHT_BAD_INPUT ? KNIGHT_OK : status;
}

static knight_status try_sides(guesser *all, const int64_t *sides, size_t count) {
    KN_SCOPED(kn_findings_free) kn_findings tours = {0};
    kn_fit fit = {0};
    KN_TRY(read_as_box(all, sides, count, &tours, &fit));
    if (!fit.is_valid && fit.legal <= all->best_fit.legal) return KNIGHT_OK;
    all->best_fit = fit;
    kn_clear_findings(&all->best);
    return kn_move_findings(all->inquiry->job, &tours, &all->best);
}

/* An empty line may have strayed into a grid, so a faulty box must beat its rows as one layer. */
static knight_status give_way_to_grid(guesser *all) {
    const int64_t one_layer[] = {1, all->seen.rows / all->tour_count, all->seen.cols};
    KN_SCOPED(kn_findings_free) kn_findings grids = {0};
    kn_fit flat = {0};
    KN_TRY(read_as_box(all, one_layer, KN_LENGTH(one_layer), &grids, &flat));
    if (flat.legal >= all->best_fit.legal) all->best_fit = (kn_fit){0};
    return KNIGHT_OK;
}

/* The first `count` sides are chosen, and so many layers lie within each place of the last. */
static knight_status try_stackings(guesser *all, int64_t *sides, size_t count, int64_t layers) {
    const outline *seen = &all->seen;
    sides[count] = layers;
    sides[count + 1] = seen->rows / seen->blocks;
    sides[count + 2] = seen->cols;
    KN_TRY(try_sides(all, sides, count + 3));
    if (count + 3 == KNIGHT_MAX_SIDES || seen->numbers > MOST_RESTACKED) return KNIGHT_OK;
    for (int64_t side = 2; side < layers && !all->best_fit.is_valid; side++) {
        sides[count] = side;
        if (layers % side == 0) KN_TRY(try_stackings(all, sides, count + 1, layers / side));
    }
    return KNIGHT_OK;
}

/* Each block is a layer, and each tour has every step once. */
static knight_status try_layers(guesser *all) {
    const outline *seen = &all->seen;
    int64_t sides[KNIGHT_MAX_SIDES];
    if (seen->lowest < 0 || seen->lowest > 1 || seen->highest > seen->numbers) return KNIGHT_OK;
    int64_t steps = seen->highest + 1 - seen->lowest;
    if (seen->numbers % steps) return KNIGHT_OK;
    all->tour_count = seen->numbers / steps;
    /* One layer is a grid, and layers of one row would be a grid with empty lines in it. */
    bool is_stack = seen->blocks > all->tour_count && seen->rows > seen->blocks;
    if (!is_stack || seen->blocks % all->tour_count) return KNIGHT_OK;
    KN_TRY(try_stackings(all, sides, 0, seen->blocks / all->tour_count));
    return all->best_fit.is_valid ? KNIGHT_OK : give_way_to_grid(all);
}

static int origin_of_lists(const guesser *all) {
    const int *given = all->inquiry->options->origin;
    return given ? *given : all->seen.lowest == 1;
}

/* Whether each block has a row for every square of the box that the columns span. */
static bool lists_all_squares(const guesser *all, int64_t *sides) {
    const outline *seen = &all->seen;
    if (seen->cols < 3 || seen->cols > KNIGHT_MAX_SIDES || seen->highest > seen->rows) return false;
    double cells = 1;
    for (int64_t i = 0; i < seen->cols; i++) {
        sides[i] = seen->highest_in[i] + 1 - origin_of_lists(all);
        cells *= (double)sides[i];
    }
    return cells * (double)seen->blocks == (double)seen->rows;
}

static knight_status try_lists(guesser *all, const int64_t *sides) {
    all->tour_count = all->seen.blocks;
    all->origin = origin_of_lists(all);
    return try_sides(all, sides, (size_t)all->seen.cols);
}

knight_status kn_try_box(const kn_inquiry *inquiry, const kn_passage *passage, kn_setting setting,
                         kn_findings *found, bool *is_taken) {
    guesser all = {inquiry, passage, .setting = setting};
    *is_taken = false;
    if (kn_known_board(inquiry) || inquiry->options->wrap || inquiry->layout > KNIGHT_LAYOUT_PAIRS)
        return KNIGHT_OK;
    if (passage->item_count == 0 || !trace_outline(passage, &all.seen)) return KNIGHT_OK;
    if (all.seen.numbers == 0 || all.seen.rows % all.seen.blocks) return KNIGHT_OK;
    int64_t sides[KNIGHT_MAX_SIDES];
    knight_status status =
        lists_all_squares(&all, sides) ? try_lists(&all, sides) : try_layers(&all);
    /* A tour below its empty map would be an unfinished one of two layers. */
    bool is_filled = all.best_fit.is_valid || 2 * all.seen.numbers > all.seen.rows * all.seen.cols;
    *is_taken = status == KNIGHT_OK && kn_fits_well(all.best_fit) && is_filled;
    if (*is_taken) status = kn_move_findings(inquiry->job, &all.best, found);
    kn_findings_free(&all.best);
    return status;
}
