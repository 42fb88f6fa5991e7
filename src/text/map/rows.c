/* Tells the rows of a map from its title, size line and frame, or from the code round them. */
#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/meter.h"
#include "base/scoped.h"
#include "base/table.h"
#include "text/map/map.h"

enum { LONGEST_SIZE = 64 };

static bool has_content(const kn_map *map, kn_line line) {
    for (size_t i = 0; i < line.size; i++)
        if (!strchr(" \t,;\"`|[]{}()", line.text[i]) || kn_is_free_mark(map, line.text[i]))
            return true;
    return false;
}

/* With marks of the user's choosing, dashes may be squares; only joints make them a frame then.
 * Where blanks are free, those round a rule are no squares, nor those that pad a table's bars. */
static bool is_frame(const kn_map *map, kn_line line) {
    if (kn_rule_of(line) == KN_NO_RULE) return false;
    const char *first = line.text;
    const char *last = line.text + line.size - 1;
    while (*first == ' ') first++;
    while (*last == ' ') last--;
    assert(first <= last);
    bool has_plus = memchr(line.text, '+', line.size);
    for (const char *at = first; at <= last; at++) {
        bool is_padding = *at == ' ' && !has_plus && (at[-1] == '|' || at[1] == '|');
        if (!is_padding && kn_is_free_mark(map, *at)) return false;
    }
    return has_plus || memchr(line.text, '|', line.size) || !map->free_marks;
}

/* Whether each cell stands in brackets of its own, as in "[K][ ][12]". Labels may stand beside. */
static bool is_boxed(const kn_map *map, kn_line line, const char brackets[2]) {
    const char *at = memchr(line.text, brackets[0], line.size);
    const char *end = line.text + line.size;
    if (!at || kn_is_free_mark(map, brackets[0])) return false;
    size_t boxes = 0;
    for (; at < end && *at == brackets[0]; boxes++) {
        const char *inside = ++at;
        while (at < end && *at == ' ') at++;
        while (at < end && *at != brackets[1] && !strchr(" \t,;|", *at)) at++;
        while (at < end && *at == ' ') at++;
        if (at == inside || at == end || *at++ != brackets[1]) return false;
        while (at < end && *at == ' ') at++;
    }
    return boxes > 1 && !memchr(at, brackets[0], (size_t)(end - at));
}

/* The brackets round each cell of the line, or NULL. */
static const char *boxes_of(const kn_map *map, kn_line line) {
    return is_boxed(map, line, "[]") ? "[]" : is_boxed(map, line, "()") ? "()" : NULL;
}

/* "[K][ ]" becomes "|K | |", in which every cell keeps its place. */
static void turn_boxes_into_bars(char *text, size_t size, const char brackets[2]) {
    char closing = '|';
    for (size_t i = size; i-- > 0;) {
        if (text[i] == brackets[0]) {
            text[i] = '|';
        } else if (text[i] == brackets[1]) {
            text[i] = closing;
            closing = ' ';
        }
    }
}

static bool has_separator(kn_line line) {
    for (size_t i = 0; i < line.size; i++)
        if (strchr(",;\t|", line.text[i])) return true;
    return false;
}

static knight_status keep_line(kn_map *map, kn_line line, kn_map_line **lines, size_t *count,
                               size_t *capacity) {
    KN_TRY(kn_reserve(map->job, &map->text, &map->text_capacity,
                      map->text_size + line.size + KN_LINE_SLACK, 1));
    KN_TRY(kn_reserve(map->job, lines, capacity, *count + 1, sizeof **lines));
    memcpy(map->text + map->text_size, line.text, line.size);
    const char *brackets = boxes_of(map, line);
    if (brackets) turn_boxes_into_bars(map->text + map->text_size, line.size, brackets);
    (*lines)[(*count)++] = (kn_map_line){.first = map->text_size,
                                         .size = line.size,
                                         .number = map->reader.lines.number,
                                         .indent = (size_t)(line.text - map->reader.line.text)};
    map->text_size += line.size;
    return KNIGHT_OK;
}

static bool opens_list(char c) { return c == '[' || c == '{'; }
static bool closes_list(char c) { return c == ']' || c == '}'; }

/* Whether a list of lists begins in this line, as in `maze = [[0, 1], [0, 0]]`. If so, the code
 * before it is cut off. */
static bool find_nesting(const kn_map *map, kn_line *line) {
    if (!memchr(line->text, '[', line->size) && !memchr(line->text, '{', line->size)) return false;
    for (size_t i = 0; i < line->size; i++) {
        if (!opens_list(line->text[i]) || kn_is_free_mark(map, line->text[i])) continue;
        size_t next = i + 1;
        while (next < line->size && line->text[next] == ' ') next++;
        if (next == line->size || line->text[next] != line->text[i]) continue;
        line->text += i;
        line->size -= i;
        return true;
    }
    return false;
}

/* Each inner list is a row, and nothing outside them counts. `depth` is the lists that are open. */
static knight_status keep_inner_lists(kn_map *map, kn_line line, size_t *depth) {
    enum { ROW_DEPTH = 2 };
    size_t first = 0;
    for (size_t i = 0; i < line.size; i++) {
        if (opens_list(line.text[i])) {
            ++*depth;
            if (*depth == ROW_DEPTH) first = i;
        } else if (closes_list(line.text[i])) {
            kn_line row = {.text = line.text + first, .size = i - first};
            if (*depth == ROW_DEPTH)
                KN_TRY(keep_line(map, row, &map->lines, &map->line_count, &map->line_capacity));
            --*depth;
            if (*depth == 0) return KNIGHT_OK;
        }
    }
    if (*depth < ROW_DEPTH) return KNIGHT_OK;
    return KN_BAD_TEXT(&map->reader.lines, map->reader.lines.number,
                       (uint64_t)(line.text - map->reader.line.text) + first + 1,
                       "this list does not end on its line: write each row on one");
}

static knight_status read_lines(kn_map *map) {
    size_t frames = 0;
    size_t depth = 0;
    for (;;) {
        KN_TRY(kn_read_plain(&map->reader));
        kn_line line = map->reader.line;
        if (!line.text) return KNIGHT_OK;
        if (!map->graph.is_map) kn_glance_at_line(&map->graph, &map->reader);
        if (map->graph.is_graph) return KNIGHT_OK;
        if (depth > 0 || find_nesting(map, &line)) {
            KN_TRY(keep_inner_lists(map, line, &depth));
        } else if (!has_content(map, line)) {
            if (has_separator(line) || boxes_of(map, line))
                KN_TRY(keep_line(map, line, &map->empty_lines, &map->empty_count,
                                 &map->empty_capacity));
        } else if (is_frame(map, line)) {
            /* A grid that is drawn in full has more rules than one. */
            map->head_line = frames++ == 0 ? map->reader.lines.number - 1 : 0;
            if (kn_rule_of(line) == KN_RULE_OR_GAPS) map->dashes_line = map->reader.lines.number;
        } else {
            KN_TRY(keep_line(map, line, &map->lines, &map->line_count, &map->line_capacity));
        }
    }
}

static bool has_bar(const kn_map *map, const kn_map_line *line) {
    return memchr(map->text + line->first, '|', line->size) && !kn_is_free_mark(map, '|');
}

/* A rule without joints might have been a row of the user's holes, and a line of blanks a row of
 * free squares, but not in a map whose rows have bars. If all of those end in one, dashes count as
 * blanks, even if they are free marks, as with " _ _" above "|_|_|". */
static void drop_lines_between_bars(kn_map *map) {
    size_t barred = 0;
    bool is_framed = true;
    for (const kn_map_line *line = map->lines; line < map->lines + map->line_count; line++) {
        if (!has_bar(map, line)) continue;
        barred++;
        const char *last = map->text + line->first + line->size - 1;
        while (*last == ' ') last--;
        is_framed &= *last == '|';
    }
    if (barred < 2) return;
    size_t kept = 0;
    for (size_t i = 0; i < map->line_count; i++) {
        kn_line line = kn_map_text(map, &map->lines[i]);
        bool is_blank = true;
        bool has_free_mark = false;
        for (size_t at = 0; at < line.size; at++) {
            if (strchr(is_framed ? " \t_-" : " \t", line.text[at])) continue;
            is_blank = false;
            has_free_mark |= kn_is_free_mark(map, line.text[at]);
        }
        bool is_rule =
            !has_free_mark && !has_bar(map, &map->lines[i]) && kn_rule_of(line) != KN_NO_RULE;
        if (!is_blank && !is_rule) map->lines[kept++] = map->lines[i];
    }
    map->line_count = kept;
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
        bool is_mark = kn_is_free_mark(map, c) || kn_map_mark(map, c) != KN_MARK_UNKNOWN;
        seen.marks += is_mark;
        seen.dots += is_mark && !kn_is_wordy(c);
        seen.has_blank |= c == ' ';
        if (!kn_is_wordy(c)) continue;
        seen.letters++;
        seen.has_word |= kn_is_wordy(before);
        /* Cyrillic in Shift-JIS, read as Windows-1252, has a low quote before each letter. */
        seen.has_word |= before == '"' && !kn_is_free_mark(map, before) && i > 1 &&
                         kn_is_wordy(line.text[i - 2]);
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

/* Whether it is no row of clues shows only when the rest is known. */
knight_status kn_read_size(kn_map *map, const kn_map_line *line, bool *is_size) {
    KN_TRY(kn_map_tokenize(map, line));
    if (map->cell_count == 0) return KNIGHT_OK;
    const kn_token *one = map->cells;
    const kn_token *other = &map->cells[map->cell_count - 1];
    if (one < other && one->kind == KN_WORD && one[1].follows_label) one++; /* as in "N = 8" */
    map->size_tokens = (size_t)(other - one) + 1;
    map->is_size_a_product = false;
    if (map->size_tokens <= 2 && one->kind == KN_NUMBER && other->kind == KN_NUMBER) {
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
    /* The writer of maps puts an X, in capitals, between two clues. */
    map->is_size_a_product = *is_size && (map->size_tokens == 1 || strchr(text, 'x'));
    return KNIGHT_OK;
}

knight_status kn_refuse_size(kn_map *map) {
    return KN_BAD_TEXT(&map->reader.lines, map->size_line->number, 1,
                       "this line promises %" PRId64 "x%" PRId64
                       " squares, but the map below has %" PRId64 "x%" PRId64,
                       map->promised[0], map->promised[1], map->row_count, map->cols);
}

/* A contest's input opens with the number of cases: here a 1, above a size that fits. */
static knight_status skip_count_of_cases(kn_map *map, bool *has_header) {
    if (map->line_count < 3) return KNIGHT_OK;
    KN_TRY(kn_map_tokenize(map, map->lines));
    if (map->reader.count != 1 || !kn_token_is(map->reader.tokens, "1")) return KNIGHT_OK;
    bool is_size = false;
    map->rows++;
    KN_TRY(kn_read_size(map, map->rows, &is_size));
    if (is_size && map->size_tokens == 2 && map->promised[0] == (int64_t)map->line_count - 2)
        return KNIGHT_OK;
    KN_TRY(kn_skip_header(map, has_header));
    if (!*has_header) map->rows--;
    return KNIGHT_OK;
}

/* "4x4x4", without blanks: with them it could be a row of clues and holes. */
static knight_status read_box_size(kn_map *map) {
    char text[LONGEST_SIZE] = "";
    KN_TRY(kn_map_tokenize(map, map->lines));
    if (map->line_count < 2 || map->cell_count != 1 || map->cells->size >= sizeof text)
        return KNIGHT_OK;
    memcpy(text, map->cells->text, map->cells->size);
    if (!kn_is_digit(*text) || (map->free_marks && strpbrk(text, map->free_marks)))
        return KNIGHT_OK;
    size_t count;
    if (knight_parse_sides(map->job, text, map->box_sides, &count) == KNIGHT_OK && count > 2)
        map->box_side_count = count;
    return KNIGHT_OK;
}

/* Whoever gives any of these, or a start that is no vertex, means a map. */
static bool is_meant_as_map(const kn_map *map) {
    const knight_map_options *given = &map->options;
    if (given->start && given->start[strspn(given->start, "0123456789 ")]) return true;
    return given->free_marks || given->marks || given->wrap || given->piece || given->leaper;
}

/* Two columns of numbers may be clues, or a graph's edges without a header. Clues all differ. But
 * so many edges can join only one vertex more than they are: with more numbers than that, neither
 * reading has a tour, and the text is a map. With fewer, a map's "no tour" could mislead. They are
 * not read as a graph either, since the first pair may be a size, and vertices may be left out. */
static knight_status refuse_bare_edges(kn_map *map) {
    const kn_graph_head *head = &map->graph;
    if (is_meant_as_map(map) || !kn_may_be_bare_edges(head)) return KNIGHT_OK;
    KN_SCOPED(kn_table_free) kn_table numbers = kn_table_for(1, 0);
    for (size_t line = 0; line < map->line_count; line++) {
        if (map->lines[line].number < head->first_pair_line) continue;
        KN_TRY(kn_poll_in_pass(map->job, line));
        KN_TRY(kn_map_tokenize(map, &map->lines[line]));
        KN_TRY(kn_table_reserve(map->job, &numbers, map->cell_count));
        for (const kn_token *cell = map->cells; cell < map->cells + map->cell_count; cell++)
            if (cell->kind == KN_NUMBER) kn_table_put(&numbers, &(uint64_t){(uint64_t)cell->value});
        if (numbers.count > head->pair_count + 1) return KNIGHT_OK;
    }
    return KN_BAD_TEXT(
        &map->reader.lines, head->first_pair_line, 1,
        "these pairs of numbers look like edges: number the vertices from 1, and put "
        "a line 'p edge VERTICES EDGES' above them. If they are a map, put %" PRId64 "x2 there",
        head->pair_count);
}

knight_status kn_find_rows(kn_map *map) {
    KN_TRY(read_lines(map));
    if (map->graph.is_graph || kn_is_position(map)) return KNIGHT_OK;
    KN_TRY(refuse_bare_edges(map));
    if (map->free_marks && map->line_count) drop_lines_between_bars(map);
    if (map->line_count == 0) return KN_BAD_TEXT(&map->reader.lines, 1, 1, "there is no map here");
    KN_TRY(read_box_size(map));
    if (map->box_side_count) {
        map->rows = map->lines + 1;
        map->row_count = (int64_t)map->line_count - 1;
        return KNIGHT_OK;
    }
    const kn_map_line *end = map->lines + map->line_count;
    bool has_header = false;
    map->rows = map->lines;
    KN_TRY(skip_count_of_cases(map, &has_header));
    for (; !has_header && map->rows + 1 < end; map->rows++) {
        bool is_words = is_title(map, map->rows);
        if (!map->size_line && !is_words) KN_TRY(kn_skip_header(map, &has_header));
        if (has_header) break;
        bool is_size = false;
        bool is_labels;
        KN_TRY(kn_is_line_of_labels(map, map->rows, &is_labels));
        if (is_labels) break;
        if (is_words) continue;
        if (!map->size_line) KN_TRY(kn_read_size(map, map->rows, &is_size));
        if (!is_size) break;
        map->size_line = map->rows;
    }
    assert(map->lines <= map->rows && map->rows < end);
    map->row_count = end - map->rows;
    return kn_remove_labels(map);
}
