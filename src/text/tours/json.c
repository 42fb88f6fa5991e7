/* JSON objects: our own format, and others with a list of squares or a grid under a usual name.
 * Bare lists are left to the tokenizer, which also takes them as Python and C write them. */
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "text/tours/reader.h"

/* jansson's memory is not ours to count, so it is estimated from the text. */
enum { BYTES_PER_CHARACTER = 24, MOST_NESTING = 64 };

typedef struct document {
    kn_tour_reader *reader;
    uint64_t line;
    char *text;
    size_t size, capacity;
    int depth;
    bool in_string, escaped;
} document;

#define BAD_FIELD(doc, ...) KN_BAD_TEXT(&(doc)->reader->text.lines, (doc)->line, 1, __VA_ARGS__)

bool kn_is_json_head(kn_line line) {
    size_t at = 0;
    while (at < line.size && (line.text[at] == ' ' || line.text[at] == '\t')) at++;
    if (at == line.size || line.text[at++] != '{') return false;
    while (at < line.size && (line.text[at] == ' ' || line.text[at] == '\t')) at++;
    return at == line.size || line.text[at] == '"';
}

static knight_status append_line(document *doc, kn_line line) {
    const kn_lines *lines = &doc->reader->text.lines;
    KN_TRY(kn_reserve(doc->reader->job, &doc->text, &doc->capacity, doc->size + line.size + 1, 1));
    for (size_t i = 0, size; i < line.size; i += size) {
        uint32_t code;
        size = kn_decode_utf8(line.text + i, line.size - i, &code);
        char c = (char)(code && !doc->in_string && kn_plain_character(code) == ' ' ? ' '
                        : code < 0x80                                              ? code
                                                                                   : '?');
        doc->text[doc->size++] = c;
        if (!doc->in_string) doc->depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (doc->depth > MOST_NESTING)
            return KN_BAD_TEXT(lines, lines->number, i + 1, "JSON may nest at most %d deep",
                               MOST_NESTING);
        doc->in_string ^= c == '"' && !doc->escaped;
        doc->escaped = doc->in_string && c == '\\' && !doc->escaped;
    }
    doc->text[doc->size++] = '\n';
    return KNIGHT_OK;
}

static bool read_pair(const json_t *pair, knight_square *square) {
    const json_t *row =
        json_is_object(pair) ? json_object_get(pair, "row") : json_array_get(pair, 0);
    const json_t *col =
        json_is_object(pair) ? json_object_get(pair, "col") : json_array_get(pair, 1);
    *square = (knight_square){json_integer_value(row), json_integer_value(col)};
    return json_is_integer(row) && json_is_integer(col) && json_array_size(pair) <= 2 &&
           KN_MIN(square->row, square->col) >= -2 * KNIGHT_MAX_COORDINATE &&
           KN_MAX(square->row, square->col) <= 2 * KNIGHT_MAX_COORDINATE;
}

static knight_status read_board(knight_job *job, const json_t *root, knight_board **board) {
    const json_t *rows = json_object_get(root, "rows"), *cols = json_object_get(root, "cols");
    const json_t *wrap = json_object_get(root, "wrap"), *leaper = json_object_get(root, "leaper"),
                 *holes = json_object_get(root, "holes");
    knight_square pair;
    knight_wrap surface;
    if (!rows && !cols) return KNIGHT_OK;
    if (!json_is_integer(rows) || !json_is_integer(cols))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "\"rows\" and \"cols\" must be whole numbers");
    pair = (knight_square){json_integer_value(rows), json_integer_value(cols)};
    KN_TRY(pair.row || pair.col ? knight_board_new(job, pair.row, pair.col, board)
                                : knight_board_new_infinite(job, board));
    if (wrap) {
        KN_TRY(
            knight_parse_wrap(job, json_is_string(wrap) ? json_string_value(wrap) : "", &surface));
        KN_TRY(knight_board_set_wrap(job, *board, surface));
    }
    if (leaper && !read_pair(leaper, &pair))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "\"leaper\" must be a pair of numbers");
    if (leaper) KN_TRY(knight_board_set_leaper(job, *board, (knight_leaper){pair.row, pair.col}));
    if (holes && !json_is_array(holes))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "\"holes\" must be a list");
    for (size_t i = 0; i < json_array_size(holes); i++) {
        if (!read_pair(json_array_get(holes, i), &pair))
            return KN_FAIL(job, KNIGHT_BAD_INPUT, "hole %zu is not a pair of numbers", i + 1);
        KN_TRY(knight_board_set_hole(job, *board, pair, true));
    }
    return KNIGHT_OK;
}

static knight_status read_pairs(const document *doc, const json_t *list) {
    doc->reader->sheet.is_chess = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        knight_square square;
        if (!read_pair(json_array_get(list, i), &square))
            return BAD_FIELD(doc, "square %zu is not a pair of whole numbers", i + 1);
        KN_TRY(kn_add_cell(doc->reader, square.row, true));
        KN_TRY(kn_add_cell(doc->reader, square.col, false));
    }
    return KNIGHT_OK;
}

static knight_status read_as_text(const document *doc, const json_t *list) {
    kn_tour_reader *reader = doc->reader;
    char *text = json_dumps(list, JSON_COMPACT | JSON_ENSURE_ASCII);
    if (!text) return KN_FAIL(reader->job, KNIGHT_SYSTEM_ERROR, "out of memory");
    knight_status status = kn_tokenize(&reader->text, (kn_line){text, strlen(text), false}, NULL);
    if (status == KNIGHT_OK) status = kn_read_rows(reader);
    free(text);
    return status;
}

static knight_status read_object(const document *doc, const json_t *root, kn_written *tour) {
    static const char *const names[] = {"squares", "tour",     "path", "route",
                                        "moves",   "solution", "grid", "board"};
    const json_t *version = json_object_get(root, "version"),
                 *closed = json_object_get(root, "closed"), *list = NULL;
    if (version && json_integer_value(version) > 1)
        return BAD_FIELD(doc, "this is a later version of the format than this release knows");
    knight_status status = read_board(doc->reader->job, root, &tour->board);
    if (status == KNIGHT_BAD_INPUT)
        return BAD_FIELD(doc, "%s", knight_job_message(doc->reader->job));
    KN_TRY(status);
    if (json_is_boolean(closed)) tour->closure = json_is_true(closed) ? KNIGHT_CLOSED : KNIGHT_OPEN;
    for (size_t i = 0; i < KN_LENGTH(names) && !json_array_size(list); i++)
        list = json_object_get(root, names[i]);
    if (!json_array_size(list)) return BAD_FIELD(doc, "this object has no list of \"squares\"");
    const json_t *first = json_array_get(list, 0);
    if (json_is_object(first) || (list == json_object_get(root, "squares") && json_is_array(first)))
        tour->notation = KN_AS_PAIRS;
    KN_TRY(tour->notation == KN_AS_PAIRS ? read_pairs(doc, list) : read_as_text(doc, list));
    return doc->reader->sheet.row_count ? kn_end_sheet(doc->reader, tour)
                                        : BAD_FIELD(doc, "this object's list holds no squares");
}

static knight_status read_document(document *doc, kn_line line) {
    kn_lines *lines = &doc->reader->text.lines;
    for (;;) {
        KN_TRY(append_line(doc, line));
        if (doc->depth <= 0) break;
        KN_TRY(kn_read_line(lines, &line));
        if (!line.text) break;
    }
    /* One of several objects in a list. */
    while (doc->size > 1 && strchr(", \n", doc->text[doc->size - 1])) doc->size--;
    KN_TRY(kn_require_memory(doc->reader->job, (double)doc->size * BYTES_PER_CHARACTER));
    json_error_t error;
    json_t *root = json_loadb(doc->text, doc->size, 0, &error);
    if (!root && (json_error_code(&error) == json_error_out_of_memory || !error.text[0]))
        return KN_FAIL(doc->reader->job, KNIGHT_SYSTEM_ERROR, "out of memory");
    if (!root)
        return KN_BAD_TEXT(lines, doc->line + (uint64_t)KN_MAX(error.line, 1) - 1,
                           (uint64_t)KN_MAX(error.column, 1), "bad JSON: %s", error.text);
    kn_written tour = {.line = doc->line};
    knight_status status = read_object(doc, root, &tour);
    knight_board_free(tour.board);
    json_decref(root);
    return status;
}

knight_status kn_read_json_tour(kn_tour_reader *reader, kn_line first) {
    document doc = {.reader = reader, .line = reader->text.lines.number};
    knight_status status = read_document(&doc, first);
    kn_free(doc.text);
    return status;
}
