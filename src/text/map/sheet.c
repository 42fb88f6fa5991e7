/* A spreadsheet whose free cells are empty. Elsewhere, empty rows and columns round a map are a
 * margin; here nothing tells them from the board, so all of them count. */
#include <inttypes.h>

#include "base/memory.h"
#include "text/map/map.h"

typedef struct survey {
    size_t width;               /* the cells in the longest row */
    size_t first, end;          /* the columns that are filled in some row */
    size_t filled, clues, ones; /* of the cells */
    int64_t largest_clue;
    bool is_ruled_out;
} survey;

/* Only a cell that is one mark, or one number, belongs in a sheet. A mark for a free square does
 * not, unless the user has named it beside the blank. */
static bool rules_out(const kn_map *map, const kn_token *token, bool is_first) {
    if (!is_first && token->separator == ' ') return true;
    if (token->kind == KN_WORD && token->size > 1) return true;
    if (token->size != 1 || map->free_marks) return false;
    return *token->text == '-' || kn_map_mark(map, *token->text) == KN_MARK_FREE;
}

static void survey_row(const kn_map *map, survey *seen) {
    const kn_tokenizer *reader = &map->reader;
    seen->width = KN_MAX(seen->width, reader->count);
    for (size_t i = 0; i < reader->count; i++) {
        const kn_token *token = &reader->tokens[i];
        seen->is_ruled_out |= rules_out(map, token, i == 0);
        if (token->kind == KN_EMPTY) continue;
        seen->first = KN_MIN(seen->first, i);
        seen->end = KN_MAX(seen->end, i + 1);
        seen->filled++;
        if (token->kind != KN_NUMBER) continue;
        seen->clues++;
        seen->ones += token->value == 1;
        seen->largest_clue = KN_MAX(seen->largest_clue, token->value);
    }
}

/* A whole tour, with a margin or with a separator after each row, has no free square either. */
static bool is_solved(const kn_map *map, const survey *seen) {
    enum { FEWEST_STEPS = 3 };
    bool is_full = seen->filled == (seen->end - seen->first) * (size_t)map->row_count;
    return is_full && seen->clues >= FEWEST_STEPS && seen->largest_clue <= (int64_t)seen->filled;
}

/* The last line that is known to be no row, or 0. */
static uint64_t last_heading(const kn_map *map) {
    return map->rows > map->lines ? map->rows[-1].number : 0;
}

/* Sorts the empty lines in among the rows. */
static knight_status add_empty_rows(kn_map *map) {
    uint64_t above = last_heading(map);
    uint64_t below = map->labels_below ? map->labels_below->number : UINT64_MAX;
    kn_map_line *merged =
        kn_alloc(map->job, (uint64_t)map->row_count + map->empty_count, sizeof *merged);
    if (!merged) return kn_no_memory();
    const kn_map_line *row = map->rows;
    const kn_map_line *end = map->rows + map->row_count;
    int64_t count = 0;
    for (size_t i = 0; i < map->empty_count; i++) {
        const kn_map_line *empty = &map->empty_lines[i];
        while (row < end && row->number < empty->number) merged[count++] = *row++;
        if (empty->number > above && empty->number < below) merged[count++] = *empty;
    }
    while (row < end) merged[count++] = *row++;
    map->sheet_rows = merged;
    map->rows = merged;
    map->row_count = count;
    return KNIGHT_OK;
}

static bool has_promised_size(const kn_map *map, int64_t rows) {
    return (map->promised[0] == rows && map->promised[1] == map->cols) ||
           (map->promised[1] == rows && map->promised[0] == map->cols);
}

/* In a sheet the size is padded with empty cells, and so looks like a row with a clue or two. It is
 * the size if it fits the rest, and stands in the first cells. */
static knight_status take_size_from_first_row(kn_map *map) {
    bool is_size = false;
    KN_TRY(kn_read_size(map, map->rows, &is_size));
    if (!is_size || map->reader.tokens[0].kind == KN_EMPTY) return KNIGHT_OK;
    if (map->row_count == 1 || !has_promised_size(map, map->row_count - 1)) return KNIGHT_OK;
    if (map->size_tokens == 1 && !map->is_size_a_product)
        return KN_BAD_TEXT(&map->reader.lines, map->rows->number, 1,
                           "this number may be the size or a clue: write a size as %" PRId64
                           "x%" PRId64 ", or else mark the free squares with .",
                           map->cols, map->cols);
    map->size_line = map->rows++;
    map->row_count--;
    return KNIGHT_OK;
}

static knight_status settle_rows(kn_map *map, bool has_title) {
    if (map->size_line)
        return has_promised_size(map, map->row_count) ? KNIGHT_OK : kn_refuse_size(map);
    if (map->labels_above || map->has_row_labels) return KNIGHT_OK;
    KN_TRY(kn_map_tokenize(map, map->rows));
    if (map->cell_count > 0) return take_size_from_first_row(map);
    if (!has_title && map->head_line != map->rows->number) return KNIGHT_OK;
    return KN_BAD_TEXT(&map->reader.lines, map->rows->number, 1,
                       "this empty row may be the board's first, or part of a heading: put the "
                       "size above it, as in %" PRId64 "x%" PRId64 ", or take it out",
                       map->row_count, map->cols);
}

/* Whether a cell other than the first holds one mark or a number. */
static bool has_later_square(const kn_tokenizer *reader) {
    for (size_t i = 1; i < reader->count; i++) {
        const kn_token *token = &reader->tokens[i];
        if (token->separator != ' ' && (token->kind == KN_NUMBER || token->size == 1)) return true;
    }
    return false;
}

/* With so few marks in it, a row of clues may have passed for the size, and a row with a slip in it
 * for a title. */
static knight_status give_back_heading(kn_map *map) {
    if (map->box_side_count) return KNIGHT_OK;
    if (map->rows == map->lines || map->labels_above || map->has_row_labels) return KNIGHT_OK;
    const kn_map_line *heading = map->rows - 1;
    KN_TRY(kn_map_tokenize(map, heading));
    if ((int64_t)map->reader.count != map->cols) return KNIGHT_OK;
    if (heading == map->size_line) {
        if (map->is_size_a_product) return KNIGHT_OK;
        map->size_line = NULL;
    } else if (!has_later_square(&map->reader)) {
        return KNIGHT_OK;
    }
    map->rows--;
    map->row_count++;
    return KNIGHT_OK;
}

knight_status kn_find_sheet(kn_map *map) {
    if (map->free_marks && *map->free_marks && !kn_is_free_mark(map, ' ')) return KNIGHT_OK;
    survey seen = {.first = SIZE_MAX};
    for (int64_t row = 0; row < map->row_count && !seen.is_ruled_out; row++) {
        KN_TRY(kn_map_tokenize(map, &map->rows[row]));
        survey_row(map, &seen);
    }
    bool has_empty_cell = seen.filled < seen.width * (size_t)map->row_count || map->empty_count;
    if (seen.is_ruled_out || seen.width < 2 || !has_empty_cell || is_solved(map, &seen))
        return KNIGHT_OK;
    map->layout = KN_SHEET;
    map->cols = (int64_t)seen.width;
    map->ones_are_holes = map->free_marks && seen.ones > 1;
    KN_TRY(give_back_heading(map));
    bool has_title = last_heading(map) > 0;
    /* A row with a label is never empty, so those that are belong to the margin. */
    if (!map->has_row_labels) KN_TRY(add_empty_rows(map));
    return settle_rows(map, has_title);
}
