/* The readings of a block of rows as a grid. They differ in what they take for margins: a few lines
 * above and below, a few items before each row, and one after it. Only what cannot be steps is ever
 * left out, so that a part of a larger grid cannot pass for a tour. */
#include "base/memory.h"
#include "text/tours/grids/margins.h"

/* A prefix may be a comment mark, an index or two and a letter. */
enum { LONGEST_PREFIX = 4, MOST_MARGINS = 4, TALLEST_MAP = 32 };

/* The tours of one block, under one plan. */
typedef struct outcome {
    kn_reading *readings;
    size_t count, capacity;
    unsigned merit;
    uint64_t legal, steps;
} outcome;

/* What speaks for a plan, from least to most. */
enum { IS_TIDY = 1, HAS_ITS_NUMBERS = 2, IS_COMPLETE = 4, IS_VALID = 8 };

typedef struct grid_reader {
    kn_contest *contest;
    kn_block block;
    bool is_of_lines;
    kn_cell_table table;
    outcome best, latest;
} grid_reader;

static void clear(outcome *found) {
    while (found->count) kn_free(found->readings[--found->count].tour.cells);
    found->merit = 0;
    found->legal = found->steps = 0;
}

/* Two columns of numbers are a grid only if they are complete, or nearly so. The coordinates of a
 * tour stay below its length, and a shortest route is too short to fill a grid. */
static bool holds_pairs(const kn_inquiry *inquiry, const kn_cell_table *table) {
    const knight_board *board = kn_known_board(inquiry);
    kn_tally tally = table->tally;
    if (table->cols != 2 || table->numbers != 2 * table->rows || inquiry->layout) return false;
    bool fits = board && board->cols == 2 && board->rows == (int64_t)table->rows;
    bool is_route = inquiry->options->route;
    if (board && !fits) return true;
    if (kn_is_complete(tally) && tally.zeros <= 1) return is_route && !(fits && !tally.zeros);
    return is_route || table->rows < 4 || tally.count != table->numbers ||
           tally.most != (int64_t)tally.count;
}

/* Why cells that are no tour may be no grid at all. */
static kn_doubt_kind doubt_about(const kn_inquiry *inquiry, const kn_written *grid,
                                 kn_tally tally) {
    enum { SHORTEST_LIST = 5, TWO_DIGITS = 99 };
    const knight_board *board = kn_known_board(inquiry);
    if (inquiry->layout) return KN_NO_DOUBT;
    if (tally.most == TWO_DIGITS && tally.count > TWO_DIGITS) return KN_NUMBERS_WRAP;
    if (board && board->rows == grid->rows && board->cols == grid->cols) return KN_NO_DOUBT;
    if (KN_MIN(grid->rows, grid->cols) == 1 && tally.count >= SHORTEST_LIST) return KN_NO_GRID;
    /* A short route in a list or a table makes a small rectangle too. */
    bool is_narrow = grid->cols < SHORTEST_LIST;
    if (board && inquiry->options->route && is_narrow && !kn_is_complete(tally)) return KN_NO_GRID;
    bool has_many_repeats = 2 * tally.count > 3 * (uint64_t)tally.most + 2;
    return has_many_repeats && grid->rows != grid->cols ? KN_NUMBERS_REPEAT : KN_NO_DOUBT;
}

static void find_doubts(const grid_reader *reader, const kn_table_plan *plan, kn_tally tally,
                        kn_reading *reading) {
    const kn_inquiry *inquiry = reader->contest->inquiry;
    const kn_row *last = &plan->rows[plan->count - 1];
    if (reader->table.cols == 1 && last->ends_open && tally.count > (uint64_t)tally.most + 1)
        kn_doubt_item(reading, KN_NO_COORDINATE, plan->rows[0].end - 1);
    if (!reading->fit.is_valid)
        kn_doubt_item(reading, doubt_about(inquiry, &reading->tour, tally), 0);
    /* The cells are only one of many groups of numbers among the words of their line. */
    const kn_item_line *line = &reader->contest->passage->lines[last->line];
    if (!reading->fit.is_valid && reader->is_of_lines && line->words > reader->table.cols &&
        line->numbers > 4 * reader->table.cols)
        kn_doubt_item(reading, KN_NO_GRID, 0);
    bool are_blanks_known = inquiry->layout || kn_known_board(inquiry) ||
                            kn_accepts_any_path(inquiry) || inquiry->holes->characters['.'];
    if (plan->by_position && tally.blanks && !are_blanks_known)
        kn_doubt_item(reading, KN_BLANK_CELLS, 0);
}

static knight_status read_part(grid_reader *reader, const kn_table_plan *plan, kn_region part) {
    const kn_inquiry *inquiry = reader->contest->inquiry;
    const kn_passage *passage = reader->contest->passage;
    const kn_cell_table *table = &reader->table;
    outcome *found = &reader->latest;
    KN_TRY(kn_reserve(inquiry->job, &found->readings, &found->capacity, found->count + 1,
                      sizeof *found->readings));
    const kn_row *top = &plan->rows[part.first[KN_DOWN]],
                 *bottom = &plan->rows[part.end[KN_DOWN] - 1];
    kn_reading *reading = &found->readings[found->count++];
    *reading = (kn_reading){.layout = KNIGHT_LAYOUT_GRID,
                            .first_line = top->line,
                            .last_line = kn_line_of(passage, bottom->end - 1),
                            .items_used = table->numbers,
                            .is_regular = true,
                            .is_literal = true,
                            .touches_family = table->part_count > 1};
    if (table->doubt.item >= top->first && table->doubt.item < bottom->end)
        reading->doubt = table->doubt;
    kn_tally tally;
    KN_TRY(kn_cut_out(inquiry, table, part, &reading->tour, &tally));
    KN_TRY(kn_weigh(inquiry, reading->tour, &reading->fit));

    /* More than a slip's worth of numbers out of place suggests that a row or a label is. */
    int64_t missing = tally.most - (int64_t)tally.count;
    bool has_its_numbers = missing >= -1 && missing <= 1;
    bool has_gaps =
        tally.count + tally.zeros + tally.holes + tally.blanks < kn_cells_in(&reading->tour);
    if (plan->by_position && tally.blanks)
        has_its_numbers = !tally.mismatch && (!has_gaps || reading->fit.is_valid);
    reading->is_plain = !passage->lines[bottom->line].words || top->line < bottom->line ||
                        passage->items[bottom->end - 1].ends_list;
    if (reading->doubt.kind) found->merit = 0;
    if (!reading->fit.is_valid) found->merit &= ~(unsigned)IS_VALID;
    if (!has_its_numbers) found->merit &= ~(unsigned)HAS_ITS_NUMBERS;
    if (!has_its_numbers || tally.mismatch) found->merit &= ~(unsigned)IS_COMPLETE;
    /* No list looks like a board with its first steps, and many squares still to visit. */
    reading->is_unmistakable = top->line + 1 < bottom->line && table->cols > 2 &&
                               table->numbers > table->rows && !tally.mismatch && tally.zeros > 1;
    found->steps += tally.count;
    found->legal += reading->fit.legal;
    find_doubts(reader, plan, tally, reading);
    return KNIGHT_OK;
}

/* Keeps the plan's readings if they are the best so far. */
static knight_status try_plan(grid_reader *reader, const kn_table_plan *plan, bool is_tidy) {
    const kn_inquiry *inquiry = reader->contest->inquiry;
    kn_cell_table *table = &reader->table;
    outcome *found = &reader->latest, *best = &reader->best;
    KN_TRY(kn_fill_table(inquiry, reader->contest->passage, plan, table));
    if (table->rows == 0 || (plan->by_position && !table->tally.blanks)) return KNIGHT_OK;
    if (!kn_margins_agree(reader->contest->passage, &reader->block, plan, table)) return KNIGHT_OK;
    if (holds_pairs(inquiry, table)) {
        if (plan->prefix || plan->suffix || best->merit) return KNIGHT_OK;
        clear(best);
        best->merit = IS_VALID; /* so that no other plan is tried */
        return KNIGHT_OK;
    }
    KN_TRY(kn_cut_table(inquiry, table));
    clear(found);
    found->merit =
        IS_VALID | IS_COMPLETE | HAS_ITS_NUMBERS | (is_tidy && !plan->by_position ? IS_TIDY : 0);
    for (size_t i = 0; i < table->part_count; i++) KN_TRY(read_part(reader, plan, table->parts[i]));

    /* Labels that are taken for steps add no legal move, as a rule. */
    bool is_better = found->merit > best->merit;
    if (found->merit == best->merit && found->merit)
        is_better = found->legal != best->legal
                        ? found->legal > best->legal
                        : found->merit & IS_COMPLETE && found->steps < best->steps;
    if (found->count && (is_better || !best->count)) {
        outcome worse = *best;
        *best = *found;
        *found = worse;
    }
    return KNIGHT_OK;
}

/* No other plan mends a long tour in which nearly all steps are legal. */
static bool is_done(const grid_reader *reader) {
    enum { LONG_TOUR = 1 << 12 };
    const outcome *best = &reader->best;
    bool has_a_slip =
        best->merit & HAS_ITS_NUMBERS && best->legal > LONG_TOUR && best->legal + 1 < best->steps;
    return best->merit >= IS_VALID || has_a_slip;
}

static knight_status try_sides(grid_reader *reader, kn_table_plan plan, bool is_tidy) {
    const kn_passage *passage = reader->contest->passage;
    for (plan.prefix = 0; plan.prefix <= LONGEST_PREFIX && !is_done(reader); plan.prefix++) {
        plan.suffix = 0;
        if (plan.prefix && !kn_may_be_labels(passage, &plan, false)) break;
        for (; plan.suffix <= 1 && !is_done(reader); plan.suffix++) {
            if (plan.suffix && !kn_may_be_labels(passage, &plan, true)) break;
            plan.by_position = false;
            KN_TRY(try_plan(reader, &plan, is_tidy));
            plan.by_position = plan.rows[0].line < plan.rows[plan.count > 1].line;
            if (plan.by_position && !is_done(reader)) KN_TRY(try_plan(reader, &plan, is_tidy));
        }
    }
    return KNIGHT_OK;
}

static knight_status try_margins(grid_reader *reader) {
    const kn_passage *passage = reader->contest->passage;
    const kn_block *block = &reader->block;
    kn_table_plan rest = {block->rows, block->count, .prefix = 0};
    if (!reader->is_of_lines) return try_plan(reader, &rest, true);
    kn_margin top = KN_HEADING;
    for (size_t above = 0; above <= TALLEST_MAP && top && !is_done(reader); above++) {
        kn_table_plan plan = rest;
        kn_margin bottom = top;
        for (size_t below = 0; below <= MOST_MARGINS && bottom && !is_done(reader); below++) {
            KN_TRY(try_sides(reader, plan, bottom == KN_HEADING));
            kn_margin next = is_done(reader) ? KN_NO_MARGIN : kn_margin_of(passage, &plan, false);
            bottom = KN_MIN(bottom, next);
            plan.count--;
        }
        kn_margin next = is_done(reader) ? KN_NO_MARGIN : kn_margin_of(passage, &rest, true);
        /* Any further rows are those of a map with nothing between its cells, such as 00100. */
        top = above < MOST_MARGINS || rest.rows->first + 1 == rest.rows->end ? KN_MIN(top, next)
                                                                             : KN_NO_MARGIN;
        rest.rows++;
        rest.count--;
    }
    return KNIGHT_OK;
}

/* A map on the left of a tour looks just like the unvisited half of a wider board. */
static void rule_out_map(const kn_inquiry *inquiry, outcome *found) {
    kn_reading *left = found->readings, *right = left + 1;
    if (found->count != 2 || left->first_line != right->first_line) return;
    if (left->fit.legal || !kn_is_draft(inquiry, left, 2, 0)) return;
    kn_doubt_item(right, KN_MAP_BESIDE, 0);
}

static knight_status read_block(grid_reader *reader) {
    kn_contest *contest = reader->contest;
    outcome *best = &reader->best;
    clear(best);
    KN_TRY(try_margins(reader));
    if (best->count == 0) return KNIGHT_OK;
    kn_reading *first = best->readings, *last = first + best->count - 1;
    kn_check_surroundings(contest->passage, &reader->block, first, last);
    rule_out_map(contest->inquiry, best);
    contest->families++;
    for (kn_reading *reading = first; reading <= last; reading++) {
        reading->family = contest->families;
        kn_rate(contest->inquiry, NULL, 0, reading);
        kn_reading entry = *reading;
        reading->tour.cells = NULL;
        KN_TRY(kn_enter(contest, entry));
    }
    return KNIGHT_OK;
}

static knight_status read_blocks(grid_reader *reader) {
    for (int pass = 0; pass < 2; pass++) {
        reader->is_of_lines = pass == 0;
        for (size_t next = 0;;) {
            KN_TRY((reader->is_of_lines ? kn_next_block_of_lines : kn_next_block_in_brackets)(
                reader->contest, &next, &reader->block));
            if (reader->block.count == 0) break;
            KN_TRY(read_block(reader));
        }
    }
    return KNIGHT_OK;
}

knight_status kn_read_grids(kn_contest *contest) {
    knight_layout layout = contest->inquiry->layout;
    if (layout && layout != KNIGHT_LAYOUT_GRID) return KNIGHT_OK;
    grid_reader reader = {contest, .is_of_lines = true};
    knight_status status = read_blocks(&reader);
    clear(&reader.best);
    clear(&reader.latest);
    kn_free(reader.best.readings);
    kn_free(reader.latest.readings);
    kn_free(reader.block.rows);
    kn_free(reader.table.cells);
    kn_free(reader.table.parts);
    return status;
}
