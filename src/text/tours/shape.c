/* Rows of cells are a list of squares, or a grid once its size line and axis labels are peeled off.
 */
#include <inttypes.h>
#include <string.h>

#include "text/tours/reader.h"

#define EMPTY (KN_GAP_BASE + KN_CELL_EMPTY)

typedef struct table {
    kn_tour_reader *reader;
    int64_t *cells;
    kn_row *rows;
    size_t count;
} table;

static bool is_number(int64_t cell) { return cell >= -2 * KNIGHT_MAX_COORDINATE; }
static bool is_letter(int64_t cell) { return cell < KN_GAP_BASE + KN_CELL_OTHER; }

/* Among the letters, x has been read as a hole. */
static bool is_label(int64_t cell, int64_t expected) {
    return cell == expected ||
           (expected == KN_LETTER_BASE + 'x' - 'a' && cell == KN_GAP_BASE + KN_CELL_HOLE);
}

static bool is_first_label(int64_t cell) {
    return cell == 0 || cell == 1 || cell == KN_LETTER_BASE;
}

bool kn_is_heading(const kn_sheet *sheet, const kn_row *row) {
    const int64_t *cell = sheet->cells + row->first, *end = cell + row->count;
    while (cell < end && !is_first_label(*cell) && !is_number(*cell)) cell++;
    while (cell < end && end[-1] == EMPTY) end--;
    if (end - cell < 2 || !is_first_label(*cell)) return false;
    for (int64_t i = 1; i < end - cell; i++)
        if (!is_label(cell[i], *cell + i)) return false;
    return true;
}

static int64_t edge_cell(const table *grid, size_t row, bool last) {
    const kn_row *cells = &grid->rows[row];
    return cells->count ? grid->cells[cells->first + (last ? cells->count - 1 : 0)] : EMPTY;
}

static void drop_column(const table *grid, bool last) {
    for (kn_row *row = grid->rows; row < grid->rows + grid->count; row++) {
        row->first += !last && row->count;
        row->count -= row->count > 0;
    }
}

/* Separators at the ends of rows, unless they hold a place that other rows fill. */
static void trim_empty(const table *grid) {
    size_t width = 0, indent = SIZE_MAX;
    for (const kn_row *row = grid->rows; row < grid->rows + grid->count; row++) {
        size_t first = 0, end = row->count;
        while (end > 0 && grid->cells[row->first + end - 1] == EMPTY) end--;
        while (first < end && grid->cells[row->first + first] == EMPTY) first++;
        width = KN_MAX(width, end);
        indent = KN_MIN(indent, first);
    }
    for (kn_row *row = grid->rows; row < grid->rows + grid->count; row++) {
        row->count = KN_MIN(row->count, width) - indent;
        row->first += indent;
    }
}

static bool is_label_column(const table *grid, bool last) {
    int64_t top = edge_cell(grid, 0, last), bottom = edge_cell(grid, grid->count - 1, last);
    bool descends = !is_first_label(top) || bottom == top - 1;
    if (grid->count < 2 || !is_first_label(descends ? bottom : top)) return false;
    for (size_t i = 0; i < grid->count; i++)
        if (!is_label(edge_cell(grid, descends ? grid->count - 1 - i : i, last),
                      (descends ? bottom : top) + (int64_t)i))
            return false;
    return true;
}

/* Whether the numbers run from 0 or 1 without a gap or a repeat, to judge by their sums. Labels
 * would repeat some, and so would a list of squares. */
static bool is_complete(const table *grid) {
    uint64_t count = 0, zeros = 0, sum = 0, squares = 0;
    for (const kn_row *row = grid->rows; row < grid->rows + grid->count; row++)
        for (const int64_t *cell = grid->cells + row->first;
             cell < grid->cells + row->first + row->count; cell++) {
            if (is_letter(*cell)) return false;
            zeros += *cell == 0;
            if (*cell <= 0) continue;
            count++;
            sum += (uint64_t)*cell - count;
            squares += (uint64_t)*cell * (uint64_t)*cell - count * count;
        }
    return count > 0 && zeros <= 1 && sum == 0 && squares == 0;
}

static void peel_labels(table *grid) {
    const kn_sheet *sheet = &grid->reader->sheet;
    if (grid->count > 2 && kn_is_heading(sheet, grid->rows)) {
        grid->rows++;
        grid->count--;
    }
    if (grid->count > 2 && kn_is_heading(sheet, &grid->rows[grid->count - 1])) grid->count--;
    for (int last = 0; last < 2; last++) {
        trim_empty(grid);
        if (!is_complete(grid) && grid->rows[0].count > 2 && is_label_column(grid, last))
            drop_column(grid, last);
    }
}

/* A first row of one or two numbers, above wider rows, is their size or some such note. */
static void peel_size(table *grid) {
    while (grid->count > 2 && grid->rows[grid->count - 1].count > 2) {
        size_t filled = grid->rows[0].count;
        while (filled > 0 && grid->cells[grid->rows[0].first + filled - 1] == EMPTY) filled--;
        int64_t first = edge_cell(grid, 0, false), rows = (int64_t)grid->count - 1;
        bool is_padded = filled < grid->rows[0].count;
        if (filled > 2 || (is_padded && first != rows)) return;
        grid->rows++;
        grid->count--;
    }
}

static bool is_list(const table *grid) {
    for (const kn_row *row = grid->rows; row < grid->rows + grid->count; row++)
        if (row->count != 2 || !is_number(grid->cells[row->first]) ||
            !is_number(grid->cells[row->first + 1]))
            return false;
    if (grid->reader->sheet.is_chess || (grid->reader->reading->wants_route && grid->count == 1))
        return true;
    for (const kn_row *row = grid->rows; row < grid->rows + grid->count; row++)
        if (grid->cells[row->first] < 0 || grid->cells[row->first + 1] < 0) return true;
    return !is_complete(grid);
}

/* A first pair that is the size of the box round the others, and too far from the second, is no
 * square. */
static void peel_list_size(table *list) {
    const int64_t *size = list->cells + list->rows[0].first;
    if (list->count < 3 || size[0] < 1 || size[1] < 1 || size[0] > KNIGHT_MAX_SIDE ||
        size[1] > KNIGHT_MAX_SIDE)
        return;
    uint64_t area = (uint64_t)(size[0] * size[1]);
    const int64_t *last = list->cells + list->rows[list->count - 1].first;
    bool repeats_first = memcmp(last, list->cells + list->rows[1].first, 2 * sizeof *last) == 0;
    if (list->count - 1 - repeats_first != area || memcmp(last, size, 2 * sizeof *last) == 0)
        return;
    for (size_t i = 1; i < list->count; i++)
        if (list->cells[list->rows[i].first] > size[0] ||
            list->cells[list->rows[i].first + 1] > size[1])
            return;
    list->rows++;
    list->count--;
}

static int64_t grid_cell(const kn_tour_reader *reader, int64_t cell) {
    int64_t kind = cell >= 0         ? cell
                   : cell == -1      ? KN_CELL_MINUS_ONE
                   : is_number(cell) ? KN_CELL_OTHER
                                     : cell - KN_GAP_BASE;
    const char *mark = kind <= 0 && reader->hole_marks[0] ? kn_gap_mark(kind) : NULL;
    return mark && strstr(reader->hole_marks, mark) ? KN_CELL_HOLE : kind;
}

static knight_status pack_grid(const table *grid) {
    const kn_lines *lines = &grid->reader->text.lines;
    size_t width = grid->rows[0].count;
    int64_t *packed = grid->cells;
    for (const kn_row *row = grid->rows; row < grid->rows + grid->count; row++) {
        if (row->count != width || width == 0)
            return KN_BAD_TEXT(lines, row->line, 1,
                               "this row has %zu cells, but the first, on line %" PRIu64
                               ", has %zu",
                               row->count, grid->rows[0].line, width);
        for (size_t i = 0; i < width; i++) {
            int64_t cell = grid->cells[row->first + i];
            if (is_letter(cell))
                return KN_BAD_TEXT(lines, row->line, 1,
                                   "cell %zu, '%c', is no number, hole (X) or gap (.); other marks "
                                   "for holes need --holes MARKS",
                                   i + 1, (char)('a' + (cell - KN_LETTER_BASE)));
            *packed++ = grid_cell(grid->reader, cell);
        }
    }
    return KNIGHT_OK;
}

knight_status kn_hand_over_rows(kn_tour_reader *reader, size_t count, kn_written tour) {
    table all = {reader, reader->sheet.cells, reader->sheet.rows, count};
    tour.cells = all.cells;
    if (!tour.line) tour.line = all.rows[0].line;
    trim_empty(&all);
    if (tour.notation == KN_AS_PAIRS || is_list(&all)) {
        if (!reader->sheet.is_chess && !tour.board) peel_list_size(&all);
        for (size_t i = 0; i < all.count; i++)
            memmove(all.cells + 2 * i, all.cells + all.rows[i].first, 2 * sizeof *all.cells);
        tour.notation = reader->sheet.is_chess ? KN_AS_CHESS : KN_AS_PAIRS;
        tour.count = all.count;
        return kn_hand_over(reader, &tour);
    }
    if (!is_complete(&all)) peel_size(&all);
    if (!is_complete(&all)) peel_labels(&all);
    KN_TRY(pack_grid(&all));
    tour.rows = (int64_t)all.count;
    tour.cols = (int64_t)all.rows[0].count;
    return kn_hand_over(reader, &tour);
}
