#include "text/tours/grids/margins.h"

/* A size and a start. */
enum { MOST_ECHOED = 4, SIZE_NUMBERS = 2 };

/* The numbers of a row. */
typedef struct numbers {
    size_t count, others;
    int64_t least, most;
    bool count_up; /* from 0 or 1, as the heads of columns do */
} numbers;

static numbers numbers_of(const kn_passage *passage, kn_row row) {
    numbers found = {.least = INT64_MAX, .count_up = true};
    for (const kn_lex_item *item = passage->items + row.first; item < passage->items + row.end;
         item++) {
        found.others += item->kind == KN_ITEM_MARK;
        if (item->kind != KN_ITEM_NUMBER) continue;
        found.count_up &=
            found.count++ ? item->value == found.most + 1 : (uint64_t)item->value <= 1;
        found.least = KN_MIN(found.least, item->value);
        found.most = KN_MAX(found.most, item->value);
    }
    return found;
}

kn_margin kn_margin_of(const kn_passage *passage, const kn_table_plan *plan, bool is_top) {
    if (plan->count < 3) return KN_NO_MARGIN;
    kn_row row = plan->rows[is_top ? 0 : plan->count - 1], middle = plan->rows[plan->count / 2];
    kn_row far = plan->rows[is_top ? plan->count - 1 : 0];
    numbers own = numbers_of(passage, row), model = numbers_of(passage, middle);
    size_t width = KN_MAX(model.count + model.others, numbers_of(passage, far).count);
    if (passage->lines[row.line].wording != passage->lines[middle.line].wording) return KN_HEADING;
    if (own.count_up && own.count >= 3) return KN_HEADING;
    bool is_short = own.count + own.others < width && own.count > own.others;
    if (is_short && own.count <= SIZE_NUMBERS) return KN_HEADING;
    if (is_short && own.count <= MOST_ECHOED) return KN_SHORT_ROW;
    int64_t least_sum = (int64_t)((plan->count - 1) * (plan->count - 2) / 2);
    return !is_top && own.count >= 3 && own.least >= least_sum ? KN_HEADING : KN_NO_MARGIN;
}

static const kn_lex_item *side_item(const kn_passage *passage, const kn_table_plan *plan,
                                    size_t row, size_t prefix) {
    return &passage->items[prefix ? plan->rows[row].first + prefix - 1 : plan->rows[row].end - 1];
}

/* Labels are letters, a comment mark, or numbers that go steadily up or down; those of several
 * grids begin again. A log's numbers may rise at any pace. */
static bool are_labels(const kn_passage *passage, const kn_table_plan *plan, size_t prefix) {
    size_t falls = 0, jumps = 0, gaps = 0;
    for (size_t row = 0; row < plan->count; row++) {
        const kn_lex_item *item = side_item(passage, plan, row, prefix);
        const kn_lex_item *above = side_item(passage, plan, row - (row > 0), prefix);
        bool is_comment = item->value == KN_CELL_HOLE || item->value == KN_CELL_DASH ||
                          item->value == KN_CELL_NAMED_HOLE;
        if (item->kind != above->kind || (item->kind == KN_ITEM_MARK && !is_comment)) return false;
        if (item->kind == KN_ITEM_EMPTY) return prefix > 0;
        if (item->kind != KN_ITEM_NUMBER) continue;
        gaps += item->value <= 0;
        falls += item->value < above->value;
        jumps += item->value > above->value + 1 || item->value < above->value - 1;
    }
    return 2 * gaps <= plan->count &&
           (2 * jumps < plan->count - 1 || (prefix && !falls && plan->count > 2));
}

bool kn_may_be_labels(const kn_passage *passage, const kn_table_plan *plan, bool is_suffix) {
    bool may_be_sums = is_suffix;
    for (const kn_row *row = plan->rows; row < plan->rows + plan->count; row++) {
        if (row->end - row->first <= plan->prefix + plan->suffix) return false;
        const kn_lex_item *last = &passage->items[row->end - 1];
        may_be_sums &= last->kind == KN_ITEM_NUMBER && last->value >= last[-1].value;
    }
    return plan->count > 1 &&
           (may_be_sums || are_labels(passage, plan, is_suffix ? 0 : plan->prefix));
}

/* Whether a row has one of the next few numbers after the last step. */
static bool goes_on_from(const kn_passage *passage, kn_row row, int64_t last, size_t width) {
    for (const kn_lex_item *item = passage->items + row.first; item < passage->items + row.end;
         item++)
        if (item->kind == KN_ITEM_NUMBER && item->value > last &&
            item->value - last <= (int64_t)width)
            return true;
    return false;
}

static bool column_agrees(const kn_passage *passage, const kn_table_plan *plan, size_t prefix,
                          kn_tally steps) {
    uint64_t sum = 0;
    int64_t least = INT64_MAX;
    for (size_t row = 0; row < plan->count; row++) {
        const kn_lex_item *item = side_item(passage, plan, row, prefix);
        if (item->kind != KN_ITEM_NUMBER) return true;
        sum += (uint64_t)item->value;
        least = KN_MIN(least, item->value);
    }
    if (!prefix && sum == steps.sum && least > 0) return true;
    return (least <= 1 || least != steps.most + 1) && are_labels(passage, plan, prefix);
}

static bool row_agrees(const kn_passage *passage, kn_row row, const kn_cell_table *table) {
    numbers own = numbers_of(passage, row);
    uint64_t sum = 0;
    for (size_t i = row.first, left = table->cols; i < row.end && left; i++) {
        if (passage->items[i].kind != KN_ITEM_NUMBER) continue;
        sum += (uint64_t)passage->items[i].value;
        left--;
    }
    bool is_size =
        own.count <= SIZE_NUMBERS && own.most <= (int64_t)KN_MAX(table->rows, table->cols);
    if (is_size || own.count_up || (own.count >= table->cols && sum == table->tally.sum))
        return true;
    if (own.count >= table->cols && !passage->lines[row.line].words) return false;
    return !goes_on_from(passage, row, table->tally.most, table->cols);
}

bool kn_margins_agree(const kn_passage *passage, const kn_block *block, const kn_table_plan *plan,
                      const kn_cell_table *table) {
    for (size_t prefix = !plan->suffix; prefix <= plan->prefix; prefix++)
        if (!column_agrees(passage, plan, prefix, table->tally)) return false;
    for (const kn_row *row = block->rows; row < block->rows + block->count; row++) {
        if (row == plan->rows)
            row += plan->count - 1;
        else if (!row_agrees(passage, *row, table))
            return false;
    }
    return true;
}

/* A line with words in place of some numbers is no title, if the grid lacks numbers or the line
 * goes on with them. Returns whether it is such a line. */
static bool check_beside(const kn_passage *passage, size_t index, size_t model, kn_reading *grid) {
    if (index >= passage->line_count) return false;
    const kn_item_line *line = &passage->lines[index], *row = &passage->lines[model];
    size_t items = line->end - line->first, wanted = row->end - row->first, odd = 0;
    if (items + 1 < wanted || items > wanted + 2 || 2 * line->numbers < KN_MAX(items, wanted))
        return false;
    const kn_lex_item *own = &passage->items[line->first], *usual = &passage->items[row->first];
    while (odd < items &&
           (own[odd].kind < KN_ITEM_LETTER || (odd < wanted && own[odd].kind == usual[odd].kind)))
        odd++;
    if (odd == items || own[odd].is_label || own[odd].sense) return false;
    kn_tally steps = kn_tally_of(&grid->tour);
    if (steps.count == 0) return false;
    kn_row all = {line->first, line->end, (uint32_t)index, false};
    if (steps.count >= (uint64_t)steps.most && !goes_on_from(passage, all, steps.most, items))
        return false;
    grid->doubt = (kn_doubt){KN_ODD_ITEM, .item = line->first + odd};
    grid->is_plain = true;
    return true;
}

/* What follows the last row, in its margin or on the line below, may lead on to a further step. */
static void check_after(const kn_passage *passage, const kn_row *row, size_t last_line,
                        kn_reading *grid) {
    size_t end = passage->lines[KN_MIN(last_line + 1, passage->line_count - 1)].end;
    if (row->end >= end) return;
    kn_tally steps = kn_tally_of(&grid->tour);
    /* A board that is being filled may well name its next move. */
    bool is_full = grid->fit.is_valid && steps.zeros <= 1;
    for (size_t i = row->end; i < end; i++) {
        const kn_lex_item *item = &passage->items[i];
        if (kn_is_word(item)) continue;
        size_t index = kn_line_of(passage, i);
        const kn_item_line *line = &passage->lines[index];
        bool is_led = item[-1].sense == KN_SENSE_TO, is_square = kn_square_at(passage, index, i);
        bool is_next = item->kind == KN_ITEM_NUMBER && item->value == steps.most + 1;
        bool is_row = line->words && line->numbers >= grid->tour.cols;
        bool is_label = item->is_ordinal || (item[-1].sense == KN_SENSE_STEP && line->numbers > 1);
        bool labels_square =
            is_next && !item->ends_clause && (is_label || kn_square_at(passage, index, i + 1));
        bool is_move = labels_square || (is_square && is_led && kn_leads_on(passage, index));
        if (index == grid->last_line ? is_led
                                     : (is_next && (is_led || is_row)) || (is_move && is_full))
            kn_doubt_item(grid, KN_UNUSED_STEP, i);
        if (is_square && index <= last_line) grid->aside = i, grid->skips_own_square = true;
    }
}

void kn_check_surroundings(const kn_passage *passage, const kn_block *block, kn_reading *first,
                           kn_reading *last) {
    size_t top = block->rows[0].line;
    const kn_row *row = &block->rows[block->count - 1];
    size_t bottom = KN_MAX(last->last_line, row->line);
    while (row->line > last->last_line) row--;
    first->first_line = top - check_beside(passage, top - 1, first->first_line, first);
    bool is_damaged = check_beside(passage, bottom + 1, last->last_line, last);
    check_after(passage, row, bottom, last);
    last->last_line = bottom + is_damaged;
}
