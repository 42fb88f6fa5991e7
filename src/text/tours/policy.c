/* What a reading is worth. The rule: a verdict accounts for all of the text that could be a step.
 * "Valid" needs that and a tour. "Invalid" needs that and a certain layout. All else is unreadable.
 */
#include "text/tours/reading.h"

/* Whether a remark on that side of the tour names its first square, or its last. */
static bool names_end(const kn_unused *unused, size_t count, kn_side side, bool is_last) {
    for (size_t i = 0; i < count; i++)
        if (unused[i].side == side && (is_last ? unused[i].is_last : unused[i].is_first))
            return true;
    return false;
}

static bool is_moved_to_or_from(const kn_unused *square) {
    return square->sense == KN_SENSE_TO || square->sense == KN_SENSE_FROM;
}

/* Whether an unused square only says again what the steps say: the size, or an end. The end beside
 * it is an echo unless it is moved to. The other end is one only where it is called that, or both
 * are named in their order; "back to a1" is a move. */
static bool is_echo(const kn_unused *unused, size_t count, size_t index) {
    const kn_unused *square = &unused[index];
    kn_sense sense = square->sense;
    assert(square->side != KN_WITHIN || (square->is_respelt && square->is_on_own_line));
    if (square->has_next_label && sense != KN_SENSE_FROM) return false;
    if (square->is_size && sense != KN_SENSE_TO) return true;
    bool follows_first = names_end(unused, index, square->side, false);
    if (square->is_in_pattern)
        return square->side == KN_BEFORE && square->is_bare && square->is_set_apart &&
               (square->is_first || (square->is_last && follows_first));
    if ((square->is_first || square->is_last) && sense == KN_SENSE_NOT) return true;

    bool precedes_last = names_end(square + 1, count - index - 1, square->side, true);
    if (square->side == KN_BEFORE && square->is_first) return sense != KN_SENSE_TO;
    if (square->side == KN_BEFORE && square->is_last)
        return follows_first || (square->is_labelled && !is_moved_to_or_from(square));
    if (square->is_last) return sense != KN_SENSE_TO || follows_first;
    return square->is_first && (sense == KN_SENSE_FROM || (precedes_last && sense != KN_SENSE_TO));
}

/* As in "The squares run from a1 to h8:". */
static bool is_range(const kn_unused *from, const kn_unused *to) {
    return from->sense == KN_SENSE_FROM && to->sense == KN_SENSE_TO && to->side == KN_BEFORE &&
           from->is_in_heading && to->is_in_heading &&
           (to->is_respelt || from->is_outside || (from->is_corner && to->is_corner));
}

/* For an unused square that is no echo. Only a few things show that it is no step. */
static bool could_be_step(const kn_inquiry *inquiry, const kn_unused *square) {
    bool is_before = square->side == KN_BEFORE;
    if (square->is_in_pattern || square->has_next_label) return true;
    if (square->sense == KN_SENSE_TO && !square->is_number) return true;
    bool goes_on = square->is_on_own_line && !is_before && !square->is_number;
    if (square->is_far) return (goes_on || square->sense == KN_SENSE_TO) && !square->is_quantity;
    bool is_other_start = square->sense == KN_SENSE_FROM && !square->may_be_first;
    if (square->is_in_heading && is_before && !is_other_start && !kn_accepts_any_path(inquiry))
        return false;
    if (square->is_respelt) return !is_before && square->is_on_own_line;
    return !square->is_number || !square->is_quantity || is_moved_to_or_from(square) ||
           square->sense == KN_SENSE_STEP;
}

/* One step in four is more than chance gives, and the heads of a table, such as V1 V2, have none.
 */
static bool has_some_moves(kn_fit fit) { return fit.legal >= 2 && 4 * fit.legal >= fit.steps; }

static kn_standing standing_of(const kn_inquiry *inquiry, const kn_reading *reading) {
    kn_fit fit = reading->fit;
    assert(fit.legal <= fit.steps && (!fit.is_valid || fit.legal == fit.steps));
    bool is_asked_for = inquiry->layout && reading->is_literal;
    bool is_certain = !reading->doubt.kind && (reading->is_regular || is_asked_for);
    /* A whole tour proves its reading, but some path can be picked from any text. */
    bool proves_itself = !reading->doubt.kind && !kn_accepts_any_path(inquiry);
    if (fit.is_valid && fit.steps && (is_certain || proves_itself)) return KN_VALID;
    if (kn_fits_well(fit) && fit.steps) return is_certain ? KN_FAULTY : KN_DOUBTFUL;

    bool is_clear = reading->is_plain || is_asked_for;
    /* Labels show where the squares are, if they are names or half of them are moves. */
    bool is_shown =
        reading->is_unmistakable
            ? reading->has_labels || has_some_moves(fit)
            : reading->has_labels && fit.steps >= KN_FEWEST_STEPS && 2 * fit.legal > fit.steps;
    if (is_certain && (is_clear || is_shown)) return KN_PLAIN;
    bool is_long = fit.steps >= KN_FEWEST_STEPS;
    bool may_be_tour =
        reading->is_unmistakable ? !reading->is_remark : is_long && has_some_moves(fit);
    return is_clear || may_be_tour ? KN_MUDDLED : KN_NO_TOUR;
}

void kn_rate(const kn_inquiry *inquiry, const kn_unused *unused, size_t count,
             kn_reading *reading) {
    bool drops_a_step = false;
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count && !kn_accepts_any_path(inquiry) &&
            is_range(&unused[i], &unused[i + 1])) {
            i++;
            continue;
        }
        if (is_echo(unused, count, i)) continue;
        if (could_be_step(inquiry, &unused[i])) {
            kn_doubt_item(reading, KN_UNUSED_STEP, unused[i].item);
            drops_a_step |= unused[i].is_in_pattern && !unused[i].is_respelt;
        } else if (unused[i].is_on_own_line && !unused[i].is_far) {
            reading->skips_own_square = true;
            reading->aside = unused[i].item;
        }
    }
    /* A square that is written as the steps are is one, and another reading takes it. */
    reading->standing = drops_a_step ? KN_NO_TOUR : standing_of(inquiry, reading);
}

/* A lone square or an empty board is certain, but must not take a line from a plain list or grid.
 */
static unsigned rank_of(const kn_reading *reading) {
    if (reading->standing == KN_PLAIN && !reading->fit.steps) return 3 * KN_MUDDLED + 1;
    if (reading->standing == KN_MUDDLED && (reading->is_plain || reading->is_unmistakable))
        return 3 * KN_MUDDLED + 2;
    return 3 * (unsigned)reading->standing;
}

bool kn_is_better(const kn_reading *one, const kn_reading *other) {
    if (rank_of(one) != rank_of(other)) return rank_of(one) > rank_of(other);
    return one->fit.legal > other->fit.legal;
}

/* A row or two of steps, beside a whole grid, are what is left of another. */
static bool is_cut_short(const kn_reading *scrap, const kn_reading *whole) {
    enum { LONGEST_ECHO = 4 };
    const kn_written *rows = &scrap->tour, *grid = &whole->tour;
    if (rows->notation != KN_AS_GRID || grid->notation != KN_AS_GRID || !whole->fit.legal)
        return false;
    kn_tally steps = kn_tally_of(rows);
    return kn_cells_in(rows) < kn_cells_in(grid) && (size_t)steps.most <= kn_cells_in(grid) &&
           (rows->cols == grid->cols || steps.count > LONGEST_ECHO) &&
           2 * steps.count > kn_cells_in(rows) && steps.count < (uint64_t)steps.most;
}

/* The number that a grid has on a square of a list; or a gap. */
static int64_t step_on(const kn_written *grid, kn_notation notation, knight_square square,
                       int64_t origin) {
    int64_t row = notation == KN_AS_CHESS ? grid->rows + square.row : square.row - origin;
    int64_t col = notation == KN_AS_CHESS ? square.col : square.col - origin;
    bool is_inside = row >= 0 && row < grid->rows && col >= 0 && col < grid->cols;
    return is_inside ? grid->cells[row * grid->cols + col] : KN_CELL_EMPTY;
}

/* Whether the tour makes the move that leaves this square of the quoted list. A closed tour also
 * moves from its last square to its first. */
static bool makes_move(const kn_reading *whole, const kn_written *quoted, size_t index,
                       int64_t origin) {
    assert(whole->fit.is_valid && index + 1 < quoted->count);
    const kn_written *tour = &whole->tour;
    knight_square from = kn_listed_square(quoted, index);
    knight_square to = kn_listed_square(quoted, index + 1);
    if (tour->notation == KN_AS_GRID) {
        int64_t left = step_on(tour, quoted->notation, from, origin);
        int64_t reached = step_on(tour, quoted->notation, to, origin);
        if (left < 0 || reached < 0) return false;
        bool is_last_to_first = left - reached == (int64_t)whole->fit.steps;
        return reached - left == 1 || (whole->fit.is_closed && is_last_to_first);
    }
    if (tour->notation != quoted->notation) return false;
    size_t moves = whole->fit.is_closed ? tour->count : tour->count - 1;
    for (size_t i = 0; i < moves; i++)
        if (kn_same_square(from, kn_listed_square(tour, i)) &&
            kn_same_square(to, kn_listed_square(tour, (i + 1) % tour->count)))
            return true;
    return false;
}

/* Whether each quoted square is an end of one of the tour's moves. A text may jump from one stretch
 * to another where it breaks its pattern, and so may a sentence about a list; any other chain
 * claims each link. A grid does not show where its coordinates begin, so `origin` says that. */
static bool is_quoted_from(const kn_reading *whole, const kn_reading *part, int64_t origin) {
    const kn_written *quoted = &part->tour;
    bool is_about_list = !part->spells_moves && whole->tour.notation != KN_AS_GRID;
    bool may_jump = is_about_list || !part->is_regular || part->doubt.kind;
    bool is_reached = false;
    for (size_t i = 0; i + 1 < quoted->count; i++) {
        bool is_left = makes_move(whole, quoted, i, origin);
        if (!is_left && !(is_reached && may_jump)) return false;
        is_reached = is_left;
    }
    return is_reached;
}

/* Whether a few moves in other words only quote a valid tour, as a model does to explain it. */
static bool is_excerpt(const kn_reading *part, const kn_reading *whole) {
    enum { LONGEST_EXCERPT = 16 }; /* squares */
    const kn_written *quoted = &part->tour, *tour = &whole->tour;
    if (!part->spells_moves && !part->is_in_sentence) return false;
    if (whole->standing != KN_VALID || part->fit.is_valid) return false;
    if (whole->family == part->family || quoted->notation == KN_AS_GRID) return false;
    /* Square numbers were read on a board of their own, and below a grid they get no note. */
    if (tour->notation == KN_AS_GRID && part->layout == KNIGHT_LAYOUT_NUMBERS) return false;
    size_t squares = tour->notation == KN_AS_GRID ? kn_cells_in(tour) : tour->count;
    if (quoted->count < 2 || quoted->count > KN_MIN(squares / 2, LONGEST_EXCERPT)) return false;
    return is_quoted_from(whole, part, 0) || is_quoted_from(whole, part, 1);
}

bool kn_is_attempt(const kn_reading *winners, size_t count, size_t index) {
    const kn_reading *reading = &winners[index];
    if (index > 0 && is_excerpt(reading, reading - 1)) return false;
    if (reading->touches_family) return true;
    if (reading->fit.legal > 0) return !reading->is_remark;
    return (index > 0 && is_cut_short(reading, reading - 1)) ||
           (index + 1 < count && is_cut_short(reading, reading + 1));
}
