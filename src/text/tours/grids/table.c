/* Puts the items of some rows into columns: by their order, or by where they stand. */
#include "text/tours/grids/table.h"

#include "base/meter.h"
#include "base/scoped.h"

/* A table that is nearly all blanks is some other text, and would take memory out of proportion. */
enum { MOST_CELLS_PER_ITEM = 32 };

typedef struct filler {
    const kn_inquiry *inquiry;
    const kn_lex_item *items;
    const kn_table_plan *plan;
    kn_cell_table *table;
    size_t item_count;
} filler;

/* Without its margins, and the empty cells at its end. */
static kn_row filled_part(const filler *fill, size_t index) {
    kn_row row = fill->plan->rows[index];
    row.first += (uint32_t)fill->plan->prefix;
    row.end -= (uint32_t)fill->plan->suffix;
    assert(row.first <= row.end);
    while (row.end > row.first && fill->items[row.end - 1].kind == KN_ITEM_EMPTY) row.end--;
    return row;
}

static size_t filled_cells(const filler *fill, size_t index) {
    kn_row row = filled_part(fill, index);
    return row.end - row.first;
}

/* Leaves no rows if it would be too sparse. */
static knight_status make_blank(const filler *fill, size_t cols) {
    kn_cell_table *table = fill->table;
    size_t rows = fill->plan->count;
    if (cols == 0 || cols > fill->item_count * MOST_CELLS_PER_ITEM / rows) return KNIGHT_OK;
    KN_TRY(kn_reserve(fill->inquiry->job, &table->cells, &table->capacity, rows * cols,
                      sizeof *table->cells));
    for (size_t cell = 0; cell < rows * cols; cell++) table->cells[cell] = KN_CELL_EMPTY;
    table->rows = rows;
    table->cols = cols;
    return KNIGHT_OK;
}

static inline int64_t cell_of(const filler *fill, size_t index) {
    const kn_lex_item *item = &fill->items[index];
    kn_cell_table *table = fill->table;
    bool is_number = item->kind == KN_ITEM_NUMBER;
    if (item->kind != KN_ITEM_LETTER && (!is_number || item->value <= KN_FARTHEST_NUMBER)) {
        table->numbers += is_number;
        return is_number ? kn_cell_of_number(fill->inquiry->holes, item->value) : item->value;
    }
    if (!table->doubt.kind) table->doubt = (kn_doubt){KN_ODD_ITEM, .item = index};
    return KN_CELL_OTHER;
}

/* The odd row out is the first, if the next two agree against it. */
static kn_doubt find_ragged_row(const filler *fill, size_t short_row) {
    const kn_table_plan *plan = fill->plan;
    size_t model = plan->count > 2 && filled_cells(fill, 1) == filled_cells(fill, 2), odd = 0;
    size_t wanted = filled_cells(fill, model);
    while (odd < short_row && filled_cells(fill, odd) == wanted) odd++;
    while (filled_cells(fill, odd) == wanted) odd++;
    size_t cells = filled_cells(fill, odd);
    size_t item = cells < wanted ? plan->rows[odd].end - 1 : plan->rows[odd].first;
    return (kn_doubt){KN_RAGGED_ROW, item, plan->rows[model].first, cells, wanted};
}

static knight_status fill_by_order(const filler *fill) {
    const kn_table_plan *plan = fill->plan;
    kn_cell_table *table = fill->table;
    size_t cols = 0;
    for (size_t row = 0; row < plan->count; row++) cols = KN_MAX(cols, filled_cells(fill, row));
    KN_TRY(make_blank(fill, cols));
    for (size_t row = 0; row < table->rows; row++) {
        kn_row all = plan->rows[row], filled = filled_part(fill, row);
        if (all.end - filled.first - plan->suffix + all.ends_open < cols && !table->doubt.kind)
            table->doubt = find_ragged_row(fill, row);
        for (size_t i = filled.first; i < filled.end; i++)
            table->cells[row * cols + i - filled.first] = cell_of(fill, i);
    }
    return KNIGHT_OK;
}

/* What covers a column of the screen. */
enum { NOTHING, AN_ITEM, SAME_ITEM_AS_BEFORE };

/* The least distance between the right edges of two columns, but no less than the widest takes. */
static size_t find_pitch(const uint32_t *covers, size_t width) {
    size_t pitch = width, widest = 0, start = 0, last_end = 0;
    for (size_t at = 0; at < width; at++) {
        if (covers[at] == AN_ITEM) start = at;
        if (covers[at] == NOTHING || covers[at + 1] == SAME_ITEM_AS_BEFORE) continue;
        if (last_end) pitch = KN_MIN(pitch, at + 1 - last_end);
        widest = KN_MAX(widest, at + 1 - start);
        last_end = at + 1;
    }
    return KN_MAX(pitch, widest + 1);
}

/* Items that overlap on the screen are in one column, however they are aligned, and a space with
 * room for a cell is a column of blanks. Gives each place its column, and returns their number. */
static size_t number_columns(const filler *fill, uint32_t *places, size_t width) {
    for (size_t row = 0; row < fill->plan->count; row++) {
        kn_row filled = filled_part(fill, row);
        for (const kn_lex_item *item = fill->items + filled.first; item < fill->items + filled.end;
             item++)
            for (uint32_t *place = places + item->column, i = 0; i < item->width; i++)
                place[i] = KN_MAX(place[i], i ? SAME_ITEM_AS_BEFORE : AN_ITEM);
    }
    size_t pitch = find_pitch(places, width), cols = 0, blanks = 0;
    for (size_t at = 0; at < width; at++) {
        if (places[at] == NOTHING) {
            blanks++;
            continue;
        }
        if (places[at] == AN_ITEM) cols += 1 + (cols && blanks ? (blanks - 1) / pitch : 0);
        places[at] = (uint32_t)cols - 1;
        blanks = 0;
    }
    return cols;
}

static knight_status fill_by_position(const filler *fill, size_t width) {
    kn_cell_table *table = fill->table;
    KN_SCOPED_BLOCK uint32_t *places = kn_alloc(fill->inquiry->job, width + 1, sizeof *places);
    if (!places) return kn_no_memory();
    KN_TRY(make_blank(fill, number_columns(fill, places, width)));
    for (size_t row = 0; row < table->rows; row++) {
        kn_row filled = filled_part(fill, row);
        for (size_t i = filled.first; i < filled.end; i++) {
            if (fill->items[i].kind == KN_ITEM_EMPTY) continue;
            int64_t *cell = &table->cells[row * table->cols + places[fill->items[i].column]];
            if (*cell != KN_CELL_EMPTY) table->rows = 0; /* they are not aligned */
            *cell = cell_of(fill, i);
        }
    }
    return KNIGHT_OK;
}

knight_status kn_fill_table(const kn_inquiry *inquiry, const kn_passage *passage,
                            const kn_table_plan *plan, kn_cell_table *table) {
    filler fill = {inquiry, passage->items, plan, table, .item_count = 0};
    size_t width = 0;
    bool has_marks = false;
    for (const kn_row *row = plan->rows; row < plan->rows + plan->count; row++) {
        const kn_lex_item *last = &passage->items[row->end - 1];
        fill.item_count += row->end - row->first;
        width = KN_MAX(width, (size_t)last->column + last->width);
        has_marks |= passage->lines[row->line].has_marks;
    }
    table->rows = table->cols = table->numbers = 0;
    table->doubt = (kn_doubt){0};
    table->tally = (kn_tally){0};
    KN_TRY(plan->by_position ? fill_by_position(&fill, width) : fill_by_order(&fill));
    size_t cells = table->rows * table->cols;
    kn_tally_cells(&table->tally, table->cells, cells);
    for (size_t i = 0; has_marks && i < cells; i++) {
        if (table->cells[i] != KN_LAST_STEP) continue;
        table->cells[i] = table->tally.most + 1;
        kn_tally_cells(&table->tally, &table->cells[i], 1);
    }
    return kn_poll_after_pass(inquiry->job, cells);
}
