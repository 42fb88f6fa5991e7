/* Tells the rows of a map from its title, size line and frame. */
#include <string.h>

#include "base/memory.h"
#include "text/map/map.h"
#include "text/marks.h"

enum { LONGEST_SIZE = 64 };

static bool has_content(const kn_map *map, kn_line line) {
    for (size_t i = 0; i < line.size; i++)
        if (!strchr(" \t,;\"`|", line.text[i]) || kn_is_free_mark(map, line.text[i])) return true;
    return false;
}

/* With marks of the user's choosing, dashes may be squares; only joints make them a frame then. */
static bool is_frame(const kn_map *map, kn_line line) {
    if (kn_rule_of(line) == KN_NO_RULE) return false;
    bool has_joint = false;
    for (size_t i = 0; i < line.size; i++) {
        if (kn_is_free_mark(map, line.text[i])) return false;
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

typedef struct spelling {
    size_t marks, dots, letters;
    size_t strangers; /* letters that are no marks */
    bool has_word, has_blank, has_both_cases;
    bool is_varied; /* the strangers are not all one letter */
} spelling;

static spelling spelling_of(const kn_map *map, kn_line line) {
    spelling seen = {0};
    char stranger = 0;
    for (size_t i = 0; i < line.size; i++) {
        char c = line.text[i], before = (char)(i ? line.text[i - 1] : ' ');
        bool is_mark =
            kn_is_free_mark(map, c) || kn_usual_mark((unsigned char)c) != KN_MARK_UNKNOWN;
        seen.marks += is_mark;
        seen.dots += is_mark && !kn_is_wordy(c);
        seen.has_blank |= c == ' ';
        if (!kn_is_wordy(c)) continue;
        seen.letters++;
        seen.has_word |= kn_is_wordy(before);
        seen.has_both_cases |= kn_is_letter(before) && ((before ^ c) & ' ');
        if (is_mark) continue;
        seen.is_varied |= seen.strangers++ > 0 && c != stranger;
        stranger = c;
    }
    return seen;
}

/* A row with a slip in it is mostly marks, or as long as the next, and must not pass for a title.
 */
static bool is_title(const kn_map *map, const kn_map_line *candidate) {
    kn_line line = kn_map_text(map, candidate);
    spelling seen = spelling_of(map, line);
    if (!seen.has_word || !seen.strangers || (!seen.has_blank && seen.dots >= seen.letters))
        return false;
    if (seen.is_varied && seen.strangers > seen.marks) return true;
    if (count_visible(line) == count_visible(kn_map_text(map, candidate + 1))) return false;
    if (seen.is_varied)
        return seen.has_blank || seen.marks < 2 * seen.strangers || seen.has_both_cases;
    return !map->free_marks && seen.has_both_cases && seen.marks < 4 * seen.strangers;
}

/* "8 8", "8x8" or "8". Whether it is no row of clues shows only when the rest is known. */
static knight_status read_size(kn_map *map, const kn_map_line *line, bool *is_size) {
    size_t first, end;
    KN_TRY(kn_map_tokenize(map, line));
    kn_find_filled(&map->reader, &first, &end);
    if (first == end) return KNIGHT_OK;
    const kn_token *one = &map->reader.tokens[first], *other = &map->reader.tokens[end - 1];
    map->size_tokens = end - first;
    if (end - first <= 2 && one->kind == KN_NUMBER && other->kind == KN_NUMBER) {
        map->promised[0] = one->value;
        map->promised[1] = other->value;
        *is_size = true;
        return KNIGHT_OK;
    }
    char text[LONGEST_SIZE] = "";
    size_t size = (size_t)(other->text + other->size - one->text);
    if (size < sizeof text) memcpy(text, one->text, size);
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
