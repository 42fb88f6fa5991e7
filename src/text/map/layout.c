/* Works out how the rows of a map are cut into cells. */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "text/map/map.h"

void kn_find_filled(const kn_tokenizer *reader, size_t *first, size_t *end) {
    for (*end = reader->count; *end > 0 && reader->tokens[*end - 1].kind == KN_EMPTY;) --*end;
    for (*first = 0; *first < *end && reader->tokens[*first].kind == KN_EMPTY;) ++*first;
}

knight_status kn_map_side_by_side(kn_map *map, int64_t row, kn_line *cells) {
    size_t first, end;
    KN_TRY(kn_map_tokenize(map, &map->rows[row]));
    kn_find_filled(&map->reader, &first, &end);
    *cells = (kn_line){map->reader.line.text, 0, false};
    if (first == end) return KNIGHT_OK;
    const kn_token *tokens = map->reader.tokens;
    /* Blanks before the first mark are holes only where the user has named the free marks. */
    cells->text = tokens[first].text;
    while (map->free_marks && cells->text > map->reader.line.text && cells->text[-1] == ' ')
        cells->text--;
    cells->size = (size_t)(tokens[end - 1].text + tokens[end - 1].size - cells->text);
    return KNIGHT_OK;
}

typedef struct survey {
    size_t most_filled, least_first, most_end, longest, first_end;
    size_t ones;
    bool has_separator, has_run;
} survey;

static knight_status survey_rows(kn_map *map, survey *seen) {
    *seen = (survey){.least_first = SIZE_MAX};
    for (int64_t row = 0; row < map->row_count; row++) {
        size_t first, end, filled = 0;
        KN_TRY(kn_map_tokenize(map, &map->rows[row]));
        kn_find_filled(&map->reader, &first, &end);
        for (const kn_token *token = map->reader.tokens;
             token < map->reader.tokens + map->reader.count; token++) {
            bool is_free_digits =
                map->free_marks && token->size > 1 && strchr(map->free_marks, token->text[0]);
            filled += token->kind != KN_EMPTY;
            seen->has_separator |= token->separator != ' ';
            seen->has_run |= token->size > 1 && (token->kind == KN_WORD || is_free_digits);
            seen->ones += token->kind == KN_NUMBER && token->value == 1;
        }
        seen->most_filled = KN_MAX(seen->most_filled, filled);
        seen->least_first = KN_MIN(seen->least_first, first);
        seen->most_end = KN_MAX(seen->most_end, end);
        if (row == 0) seen->first_end = end;
        size_t length = map->rows[row].size;
        while (map->text[map->rows[row].first + length - 1] == ' ' && length > 1) length--;
        seen->longest = KN_MAX(seen->longest, length);
    }
    return KNIGHT_OK;
}

static size_t common_divisor(size_t a, size_t b) { return a ? common_divisor(b % a, a) : b; }

/* Fields are the runs of text columns that are not blank in every row. They are cells if no row has
 * two things in one, and then their right edges give the pitch. */
static knight_status find_columns(kn_map *map, size_t width) {
    bool *used = kn_alloc(map->job, width + 1, sizeof *used);
    if (!used) return kn_no_memory(map->job);
    for (int64_t row = 0; row < map->row_count; row++)
        for (size_t i = 0; i < KN_MIN(map->rows[row].size, width); i++)
            used[i] |= map->text[map->rows[row].first + i] != ' ';
    size_t first_edge = 0, last_edge = 0, widest = 0;
    for (size_t i = 1, run = used[0]; i <= width; run = used[i++] ? run + 1 : 0) {
        if (used[i] || !run) continue;
        if (last_edge) map->pitch = common_divisor(map->pitch, i - last_edge);
        if (!first_edge) first_edge = i;
        last_edge = i;
        widest = KN_MAX(widest, run);
    }
    kn_free(used);
    if (map->pitch <= widest) return KNIGHT_OK;
    map->layout = KN_IN_COLUMNS;
    map->skipped = first_edge - 1;
    map->cols = (int64_t)((last_edge - first_edge) / map->pitch + 1);
    return KNIGHT_OK;
}

static knight_status choose_layout(kn_map *map) {
    survey seen;
    KN_TRY(survey_rows(map, &seen));
    map->ones_are_holes = map->free_marks && seen.ones > 1;
    map->layout =
        seen.has_run && (seen.most_filled < 2 || map->free_marks) ? KN_SIDE_BY_SIDE : KN_SEPARATED;
    map->skipped = seen.least_first;
    map->cols = (int64_t)((map->free_marks ? seen.most_end : seen.first_end) -
                          KN_MIN(seen.least_first, seen.first_end));
    if (map->free_marks && !seen.has_separator && map->layout == KN_SEPARATED) {
        KN_TRY(find_columns(map, seen.longest));
        /* Numbers that are not lined up leave no column blank, but every row is then complete. */
        bool is_ragged = seen.most_filled > 1 && seen.first_end == seen.most_end && !seen.has_run;
        if (map->layout != KN_IN_COLUMNS && !is_ragged) map->layout = KN_SIDE_BY_SIDE;
    }
    if (map->layout != KN_SIDE_BY_SIDE) return KNIGHT_OK;
    map->cols = 0;
    for (int64_t row = 0; row < (map->free_marks ? map->row_count : 1); row++) {
        kn_line cells = {0};
        KN_TRY(kn_map_side_by_side(map, row, &cells));
        map->cols = KN_MAX(map->cols, (int64_t)cells.size);
    }
    return KNIGHT_OK;
}

/* Numbers that are not the size may be the first row: clues, or digits that stand for squares. */
static knight_status check_size(kn_map *map) {
    int64_t rows = map->row_count, cols = map->cols, *promised = map->promised;
    if (!map->size_line || (promised[0] == rows && promised[1] == cols) ||
        (promised[0] == cols && promised[1] == rows))
        return KNIGHT_OK;
    bool may_be_row = cols <= 2 && map->layout != KN_SIDE_BY_SIDE;
    if (map->free_marks) may_be_row |= strchr(map->free_marks, '0') || strchr(map->free_marks, '1');
    if (may_be_row && map->size_line + 1 == map->rows) {
        map->rows--;
        map->row_count++;
        map->pitch = 0;
        return choose_layout(map);
    }
    return KN_BAD_TEXT(&map->reader.lines, map->size_line->number, 1,
                       "this line promises %" PRId64 "x%" PRId64
                       " squares, but the map below has %" PRId64 "x%" PRId64,
                       promised[0], promised[1], rows, cols);
}

knight_status kn_find_layout(kn_map *map) {
    KN_TRY(choose_layout(map));
    return check_size(map);
}
