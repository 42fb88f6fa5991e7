/* Takes the lines of a JSON object from the feed, and has jansson parse them. What people's editors
 * and Python add to JSON is taken out first. */
#include <jansson.h>
#include <string.h>

#include "base/memory.h"
#include "text/tours/formats/formats.h"
#include "text/tours/formats/json_board.h"

/* jansson's memory is not ours to count, so it is estimated from the text. */
enum { BYTES_PER_CHARACTER = 24, MOST_NESTING = 64 };

typedef struct gatherer {
    const kn_inquiry *inquiry;
    uint64_t line;
    char *text;
    size_t size, capacity;
    int depth;
    bool in_string, escaped, curly_quoted;
    bool is_marked_up; /* with tags or colours, which are no part of it */
    bool has_key;      /* unlike {"a1", "c2"}, which is a list in C */
} gatherer;

static size_t skip_blanks(kn_line line, size_t at) {
    while (at < line.size && (line.text[at] == ' ' || line.text[at] == '\t')) at++;
    return at;
}

bool kn_is_json_head(kn_line line) {
    size_t at = skip_blanks(line, 0);
    if (at < line.size && line.text[at] == '[') at = skip_blanks(line, at + 1);
    if (at == line.size || line.text[at] != '{') return false;
    at = skip_blanks(line, at + 1);
    return at == line.size || line.text[at] == '"';
}

/* In ASCII, a byte for each character, so that jansson's columns are the file's. */
static char json_byte(const gatherer *in, uint32_t code) {
    if (code < 0x80) return (char)code;
    uint32_t plain = kn_plain_character(code);
    if (plain == '"') return in->in_string && !in->curly_quoted ? '?' : '"';
    return !in->in_string && (plain == ' ' || plain == 0) ? ' ' : '?';
}

/* Python writes three words for numbers that JSON lacks. Each is read as null. */
static size_t non_number_size(const char *text, size_t left) {
    static const char *const words[] = {"NaN", "Infinity", "-Infinity"};
    for (size_t i = 0; i < KN_LENGTH(words); i++)
        if (*text == *words[i] && left >= strlen(words[i]) &&
            memcmp(text, words[i], strlen(words[i])) == 0)
            return strlen(words[i]);
    return 0;
}

static knight_status append_line(gatherer *in, kn_line line, uint64_t number) {
    const kn_lines *lines = &in->inquiry->text->lines;
    if (in->is_marked_up) {
        KN_TRY(kn_make_plain(in->inquiry->text, line));
        line = in->inquiry->text->line;
    }
    size_t room = line.size + line.size / strlen("NaN") + 2;
    KN_TRY(kn_reserve(in->inquiry->job, &in->text, &in->capacity, in->size + room, 1));
    for (size_t i = 0, column = 1, size; i < line.size; i += size, column++) {
        if (!in->in_string && (size = non_number_size(line.text + i, line.size - i))) {
            in->size += (size_t)sprintf(in->text + in->size, "%-*s", (int)size, "null");
            continue;
        }
        uint32_t code = (unsigned char)line.text[i];
        size = code < 0x80 ? 1 : kn_decode_utf8(line.text + i, line.size - i, &code);
        char c = json_byte(in, code);
        if (!in->in_string) in->curly_quoted = code >= 0x80;
        in->text[in->size++] = c;
        if (!in->in_string) in->has_key |= c == ':';
        if (!in->in_string) in->depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (in->depth > MOST_NESTING)
            return KN_BAD_TEXT(lines, number, column, "JSON may nest at most %d deep",
                               MOST_NESTING);
        in->in_string ^= c == '"' && !in->escaped;
        in->escaped = in->in_string && c == '\\' && !in->escaped;
    }
    in->text[in->size++] = '\n';
    return KNIGHT_OK;
}

/* The size of a brace and a first key at the start of the line, or 0. A later line that opens in
 * the same way is the next object, even if this one was cut short. */
static size_t opening_size(kn_line line) {
    if (line.size < 2 || memcmp(line.text, "{\"", 2) != 0) return 0;
    const char *quote = memchr(line.text + 2, '"', line.size - 2);
    return quote ? (size_t)(quote - line.text) + 1 : line.size;
}

static knight_status take_line(gatherer *in, kn_line line, uint64_t number, kn_json_lines *object) {
    KN_TRY(kn_reserve(in->inquiry->job, &object->raw, &object->capacity,
                      object->size + line.size + 1, 1));
    if (object->size) object->raw[object->size++] = '\n';
    memcpy(object->raw + object->size, line.text, line.size);
    object->size += line.size;
    return append_line(in, line, number);
}

/* Objects may be items of a list that began on an earlier line. So they are always put in one. */
static knight_status gather(gatherer *in, kn_feed *feed, kn_line line, kn_json_lines *object) {
    KN_TRY(kn_reserve(in->inquiry->job, &in->text, &in->capacity, 1, 1));
    in->text[in->size++] = '[';
    KN_TRY(take_line(in, line, in->line, object));
    for (size_t opening = opening_size(line); in->depth > 0;) {
        KN_TRY(kn_next_line(feed, &line));
        if (!line.text ||
            (opening && line.size >= opening && !memcmp(line.text, object->raw, opening))) {
            kn_put_back(feed, line);
            break;
        }
        KN_TRY(take_line(in, line, feed->number, object));
    }
    while (in->text[in->size - 1] && strchr(",; \t\n\x1a", in->text[in->size - 1])) in->size--;
    if (in->depth == 0) in->text[in->size++] = ']';
    return KNIGHT_OK;
}

static knight_status refuse_json(const gatherer *in, const kn_feed *feed,
                                 const json_error_t *error) {
    if (json_error_code(error) == json_error_out_of_memory || !error->text[0])
        return KN_FAIL(in->inquiry->job, KNIGHT_SYSTEM_ERROR, "out of memory");
    /* The first line has gained a bracket. */
    int line = KN_MAX(error->line, 1), column = KN_MAX(error->column - (line == 1), 1);
    return KN_BAD_TEXT(&in->inquiry->text->lines,
                       KN_MIN(in->line + (uint64_t)line - 1, feed->number), (uint64_t)column,
                       "bad JSON: %s", error->text);
}

/* jansson has no integers from 2^63 on. Where there is one, as a seed may be, all are read as
 * doubles, and kn_json_whole takes only those that are exact. */
static json_t *parse(const char *text, size_t size, json_error_t *error) {
    const size_t flags = JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
    json_t *root = json_loadb(text, size, flags, error);
    if (root || json_error_code(error) != json_error_numeric_overflow) return root;
    return json_loadb(text, size, flags | JSON_DECODE_INT_AS_REAL, error);
}

/* Squares that are written as objects may have arrows or words between them. */
static bool begins_with_square(const gatherer *in) {
    const char *brace = memchr(in->text, '{', in->size);
    size_t size = brace ? (size_t)(in->text + in->size - brace) : 0;
    json_t *first = json_loadb(brace, size, JSON_DISABLE_EOF_CHECK, NULL);
    bool is = kn_is_json_square(first);
    json_decref(first);
    return is;
}

static knight_status parse_object(gatherer *in, kn_feed *feed, kn_line first, kn_json_lines *object,
                                  json_t **root) {
    KN_TRY(gather(in, feed, first, object));
    KN_TRY(kn_require_memory(in->inquiry->job, (double)in->size * BYTES_PER_CHARACTER));
    json_error_t error;
    *root = parse(in->text, in->size, &error);
    if (*root) return KNIGHT_OK;
    object->is_text = in->depth <= 0 && (!in->has_key || begins_with_square(in));
    return refuse_json(in, feed, &error);
}

knight_status kn_parse_json(const kn_inquiry *inquiry, kn_feed *feed, kn_line first,
                            kn_json_lines *object, json_t **root) {
    gatherer in = {inquiry, .line = feed->number};
    size_t at = skip_blanks(first, 0);
    in.is_marked_up = at < first.size && first.text[at] != '{' && first.text[at] != '[';
    knight_status status = parse_object(&in, feed, first, object, root);
    kn_free(in.text);
    return status;
}
