/* A table in which the numbers come again and again holds several tours, one under the other or
 * side by side. One that is damaged is whatever lies between two whole ones, so it cannot take its
 * neighbours with it. */
#include <string.h>

#include "base/scoped.h"
#include "text/tours/grids/table.h"

/* The search for the next whole tour gives up after so many rows, which bounds its time. */
enum { LONGEST_DAMAGE = 64 };

/* Fewer numbers may make a path by chance. */
enum { SMALLEST_TOUR = 8 };

static kn_tally tally_of(const kn_cell_table *table, kn_region area) {
    kn_tally tally = {0};
    for (size_t row = area.first[KN_DOWN]; row < area.end[KN_DOWN]; row++)
        kn_tally_cells(&tally, table->cells + row * table->cols + area.first[KN_ACROSS],
                       area.end[KN_ACROSS] - area.first[KN_ACROSS]);
    return tally;
}

static size_t length_of(kn_region area, kn_grid_axis along) {
    return area.end[along] - area.first[along];
}
static size_t size_of(kn_region area) {
    return length_of(area, KN_DOWN) * length_of(area, KN_ACROSS);
}

static kn_region slice(kn_region area, kn_grid_axis along, size_t first, size_t end) {
    area.first[along] = first;
    area.end[along] = end;
    return area;
}

static bool is_blank(const kn_cell_table *table, kn_region area) {
    return tally_of(table, area).blanks == size_of(area);
}

/* The space round a tour is no part of it. */
static kn_region trim(const kn_cell_table *table, kn_region area) {
    for (kn_grid_axis along = KN_DOWN; along <= KN_ACROSS && table->tally.blanks; along++) {
        size_t *first = &area.first[along], *end = &area.end[along];
        while (*first < *end && is_blank(table, slice(area, along, *first, *first + 1))) ++*first;
        while (*first < *end && is_blank(table, slice(area, along, *end - 1, *end))) --*end;
    }
    return area;
}

knight_status kn_cut_out(const kn_inquiry *inquiry, const kn_cell_table *table, kn_region part,
                         kn_written *grid, kn_tally *tally) {
    size_t rows = length_of(part, KN_DOWN), cols = length_of(part, KN_ACROSS);
    assert(part.end[KN_DOWN] <= table->rows && part.end[KN_ACROSS] <= table->cols);
    int64_t *cells = kn_alloc_raw(inquiry->job, rows * cols, sizeof *cells);
    if (!cells) return kn_no_memory();
    *grid = (kn_written){KN_AS_GRID, .cells = cells, .rows = (int64_t)rows, .cols = (int64_t)cols};
    *tally = size_of(part) == table->rows * table->cols ? table->tally : tally_of(table, part);
    for (size_t row = 0; row < rows; row++)
        memcpy(cells + row * cols,
               table->cells + (part.first[KN_DOWN] + row) * table->cols + part.first[KN_ACROSS],
               cols * sizeof *cells);
    for (size_t i = 0; inquiry->holes->characters['.'] && i < rows * cols; i++)
        if (cells[i] == KN_CELL_EMPTY) cells[i] = KN_CELL_NAMED_HOLE;
    return KNIGHT_OK;
}

static knight_status add_part(const kn_inquiry *inquiry, kn_cell_table *table, kn_region area) {
    area = trim(table, area);
    if (size_of(area) == 0) return KNIGHT_OK;
    KN_TRY(kn_reserve(inquiry->job, &table->parts, &table->part_capacity, table->part_count + 1,
                      sizeof area));
    table->parts[table->part_count++] = area;
    return KNIGHT_OK;
}

/* ---- Boards of one size: tours, or what leads up to one ---- */

/* Whether the last of so many equal slices has every number of the table. A first slice with none
 * at all could be the unvisited half of one board, unless it is a whole board by its shape. */
static bool ends_with_whole(const kn_inquiry *inquiry, const kn_cell_table *table, kn_region all,
                            kn_grid_axis along, size_t slices) {
    size_t length = length_of(all, along), each = length / KN_MAX(slices, 1);
    if (slices < 2 || each < 2 || length % slices) return false;
    kn_tally last = tally_of(table, slice(all, along, all.end[along] - each, all.end[along]));
    if (!kn_is_complete(last) || last.most != table->tally.most || last.count < 2) return false;
    if (last.count < table->tally.count) return true;
    kn_region first = slice(all, along, all.first[along], all.first[along] + each);
    const knight_board *board = kn_known_board(inquiry);
    if (board && kn_accepts_any_path(inquiry)) return size_of(first) == kn_cell_count(board);
    return last.zeros <= 1 && !kn_accepts_any_path(inquiry) && !inquiry->layout &&
           each * each >= size_of(first) && tally_of(table, first).holes < size_of(first);
}

/* Each board has one first step, but for an empty one; and a map may have many. */
static knight_status cut_evenly(const kn_inquiry *inquiry, kn_cell_table *table, kn_region all,
                                kn_grid_axis along) {
    const size_t counts[] = {(size_t)table->tally.ones, (size_t)table->tally.ones + 1, 2};
    for (size_t i = 0; i < KN_LENGTH(counts) && !table->part_count; i++) {
        if (!ends_with_whole(inquiry, table, all, along, counts[i])) continue;
        size_t each = length_of(all, along) / counts[i];
        for (size_t first = all.first[along]; first < all.end[along]; first += each)
            KN_TRY(add_part(inquiry, table, slice(all, along, first, first + each)));
    }
    return KNIGHT_OK;
}

/* ---- Tours of any size ---- */

/* How far the area goes from `first` before a number comes again. `seen` has a stamp for each. */
static size_t reach_of(const kn_cell_table *table, kn_region area, kn_grid_axis along, size_t first,
                       size_t *seen) {
    size_t cells = table->rows * table->cols, stamp = 2 * first + along + 1;
    kn_grid_axis other = along == KN_DOWN ? KN_ACROSS : KN_DOWN;
    for (size_t at = first; at < area.end[along]; at++)
        for (size_t i = area.first[other]; i < area.end[other]; i++) {
            int64_t cell =
                table->cells[along == KN_DOWN ? at * table->cols + i : i * table->cols + at];
            if (cell <= 0 || (uint64_t)cell > cells) continue;
            if (seen[cell] == stamp) return at;
            seen[cell] = stamp;
        }
    return area.end[along];
}

static knight_status holds_tour(const kn_inquiry *inquiry, const kn_cell_table *table,
                                kn_region area, bool *holds) {
    kn_tally tally = tally_of(table, area);
    *holds = false;
    if (tally.count < SMALLEST_TOUR || !kn_is_complete(tally)) return KNIGHT_OK;
    kn_written grid;
    kn_fit fit = {0};
    KN_TRY(kn_cut_out(inquiry, table, trim(table, area), &grid, &tally));
    knight_status status = kn_weigh(inquiry, grid, &fit);
    kn_free(grid.cells);
    *holds = kn_fits_well(fit);
    return status;
}

/* Between two tours, there may be the labels of their rows or their columns. */
static bool holds_labels(const kn_cell_table *table, kn_region area, kn_grid_axis along) {
    bool is_row = along == KN_DOWN;
    for (size_t row = area.first[KN_DOWN] + !is_row; row < area.end[KN_DOWN]; row++)
        for (size_t col = area.first[KN_ACROSS] + is_row; col < area.end[KN_ACROSS]; col++) {
            const int64_t *cell = &table->cells[row * table->cols + col];
            int64_t before = *(cell - (is_row ? 1 : table->cols));
            bool goes_on = *cell < 0 ? *cell == before : *cell == before + 1 || *cell == before - 1;
            if (is_row ? *cell != KN_CELL_EMPTY && *cell != before + 1 : !goes_on) return false;
        }
    return true;
}

static knight_status cut_at_repeats(const kn_inquiry *inquiry, kn_cell_table *table, kn_region all,
                                    kn_grid_axis along, size_t *seen) {
    size_t done = all.first[along];
    for (size_t first = done; first < KN_MIN(all.end[along], done + LONGEST_DAMAGE); first++) {
        size_t end = reach_of(table, all, along, first, seen);
        bool holds;
        KN_TRY(holds_tour(inquiry, table, slice(all, along, first, end), &holds));
        if (!holds) continue;
        kn_region damage = slice(all, along, done, first);
        if (!holds_labels(table, damage, along)) KN_TRY(add_part(inquiry, table, damage));
        KN_TRY(add_part(inquiry, table, slice(all, along, first, end)));
        done = end;
        first = end - 1;
    }
    if (table->part_count == 0) return KNIGHT_OK;
    return add_part(inquiry, table, slice(all, along, done, all.end[along]));
}

knight_status kn_cut_table(const kn_inquiry *inquiry, kn_cell_table *table) {
    kn_region all = trim(table, (kn_region){{0, 0}, {table->rows, table->cols}});
    const knight_board *board = kn_known_board(inquiry);
    kn_tally tally = table->tally;
    table->part_count = 0;
    bool is_one = board && (size_t)board->rows == table->rows && (size_t)board->cols == table->cols;
    is_one |= table->cols <= 2 || (kn_is_complete(tally) && 2 * tally.count > size_of(all));
    for (kn_grid_axis along = KN_DOWN; along <= KN_ACROSS && !is_one && !table->part_count; along++)
        KN_TRY(cut_evenly(inquiry, table, all, along));

    /* A column of labels repeats fewer numbers than this. */
    size_t repeats = KN_MIN(KN_MAX(table->rows, table->cols), (size_t)tally.count / 4);
    if (!is_one && !table->part_count && tally.count > (uint64_t)tally.most + repeats) {
        KN_SCOPED_BLOCK size_t *seen =
            kn_alloc(inquiry->job, table->rows * table->cols + 1, sizeof *seen);
        if (!seen) return kn_no_memory();
        for (kn_grid_axis along = KN_DOWN; along <= KN_ACROSS && !table->part_count; along++)
            KN_TRY(cut_at_repeats(inquiry, table, all, along, seen));
    }
    return table->part_count ? KNIGHT_OK : add_part(inquiry, table, all);
}
