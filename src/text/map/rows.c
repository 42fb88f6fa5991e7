#include <string.h>

#include "base/memory.h"
#include "text/map/map.h"
#include "text/marks.h"

static bool is_free_mark(const kn_map *map, char c) {
    return map->free_marks && strchr(map->free_marks, c);
}

static bool has_content(const kn_map *map, kn_line line) {
    for (size_t i = 0; i < line.size; i++)
        if (!strchr(" \t,;\"`|", line.text[i]) || is_free_mark(map, line.text[i])) return true;
    return false;
}

/* With marks of the user's choosing, dashes may be squares; only joints make them a frame then. */
static bool is_frame(const kn_map *map, kn_line line) {
    if (!kn_is_rule(line)) return false;
    bool has_joint = false;
    for (size_t i = 0; i < line.size; i++) {
        if (is_free_mark(map, line.text[i])) return false;
        has_joint |= line.text[i] == '+' || line.text[i] == '|';
    }
    return has_joint || !map->free_marks;
}

static knight_status read_lines(kn_map *map) {
    for (;;) {
        KN_TRY(kn_read_plain(&map->reader));
        kn_line line = map->reader.line;
        if (!line.text) return KNIGHT_OK;
        if (!has_content(map, line) || is_frame(map, line)) continue;
        KN_TRY(
            kn_reserve(map->job, &map->text, &map->text_capacity, map->text_size + line.size, 1));
        KN_TRY(kn_reserve(map->job, &map->lines, &map->line_capacity, map->line_count + 1,
                          sizeof *map->lines));
        memcpy(map->text + map->text_size, line.text, line.size);
        map->lines[map->line_count++] =
            (kn_map_line){map->text_size, line.size, map->reader.lines.number};
        map->text_size += line.size;
    }
}

static size_t count_visible(kn_line line) {
    size_t count = 0;
    for (size_t i = 0; i < line.size; i++) count += !strchr(" \t,;\"|", line.text[i]);
    return count;
}

/* A row with a slip in it is mostly marks and as long as the next, and must not pass for a title.
 */
static bool is_title(const kn_map *map, const kn_map_line *candidate) {
    kn_line line = kn_map_text(map, candidate);
    size_t marks = 0, strangers = 0;
    char stranger = 0;
    bool has_word = false, varied = false;
    for (size_t i = 0; i < line.size; i++) {
        char c = line.text[i];
        bool is_letter = kn_is_letter(c) || (unsigned char)c >= KN_FIRST_STAND_IN;
        bool is_mark = is_free_mark(map, c) || kn_usual_mark((unsigned char)c) != KN_MARK_UNKNOWN;
        marks += is_mark;
        if (!is_letter || is_mark) continue;
        varied |= strangers++ > 0 && c != stranger;
        stranger = c;
        has_word |= i > 0 && (kn_is_letter(line.text[i - 1]) || line.text[i - 1] < 0);
        has_word |= i + 1 < line.size && kn_is_letter(line.text[i + 1]);
    }
    if (!has_word || candidate + 1 == map->lines + map->line_count) return false;
    bool is_as_long = count_visible(line) == count_visible(kn_map_text(map, candidate + 1));
    if (map->free_marks) return varied && (strangers > marks || !is_as_long);
    return strangers > marks || (varied && !is_as_long) || (!is_as_long && marks < 4 * strangers);
}

/* "8 8", "8x8" or "8". Whether it is a size, and not a row of clues, shows when the rest is known.
 */
static knight_status read_size(kn_map *map, const kn_map_line *line, bool *is_size) {
    char text[64] = "";
    size_t numbers = 0, others = 0;
    KN_TRY(kn_map_tokenize(map, line));
    for (const kn_token *token = map->reader.tokens; token < map->reader.tokens + map->reader.count;
         token++) {
        if (token->kind == KN_NUMBER && numbers < 2)
            map->promised[numbers] = map->promised[1] = token->value;
        numbers += token->kind == KN_NUMBER;
        others += token->kind == KN_WORD;
    }
    *is_size = others == 0 && (numbers == 1 || numbers == 2);
    if (others != 1 || line->size >= sizeof text) return KNIGHT_OK;
    memcpy(text, map->text + line->first, line->size);
    *is_size = strpbrk(text, "xX") &&
               knight_parse_size(map->job, text, &map->promised[0], &map->promised[1]) == KNIGHT_OK;
    return KNIGHT_OK;
}

knight_status kn_find_rows(kn_map *map) {
    KN_TRY(read_lines(map));
    if (map->line_count == 0) return KN_BAD_TEXT(&map->reader.lines, 1, 1, "there is no map here");
    const kn_map_line *end = map->lines + map->line_count;
    for (map->rows = map->lines; map->rows + 1 < end; map->rows++) {
        bool is_size = false;
        if (is_title(map, map->rows)) continue;
        if (!map->size_line) KN_TRY(read_size(map, map->rows, &is_size));
        if (!is_size) break;
        map->size_line = map->rows;
    }
    map->row_count = end - map->rows;
    return KNIGHT_OK;
}
