/* Sizes, squares, wraps and leapers, as people type them in arguments. */
#include <inttypes.h>
#include <string.h>

#include "board/board.h"
#include "text/input.h"
#include "text/tokens.h"
#include "text/tours/written.h"
#include "text/unicode.h"

enum { LONGEST_ARGUMENT = 127, ALPHABET = 26, O_UMLAUT = 0xF6, CAPITAL_O_UMLAUT = 0xD6 };

typedef struct plain_text {
    char text[LONGEST_ARGUMENT + 1];
} plain_text;

/* In lower-case ASCII, with '?' for what has no look-alike. Too long a text gives "?". */
static plain_text make_plain(knight_job *job, const char *given) {
    enum { LONGEST_DECODED = 8 * LONGEST_ARGUMENT }; /* blanks and marks without width fall away */
    char decoded[KN_UTF8_ROOM(LONGEST_DECODED)];
    bool is_decoded =
        strlen(given) <= LONGEST_DECODED && kn_decode_string(job, given, decoded) == KNIGHT_OK;
    const char *text = is_decoded ? decoded : given;
    plain_text plain = {{0}};
    size_t length = 0;
    for (size_t left = strlen(text), size; left; text += size, left -= size) {
        uint32_t code;
        size = kn_decode_utf8(text, left, &code);
        code = code == O_UMLAUT || code == CAPITAL_O_UMLAUT ? 'o' : kn_plain_character(code);
        if (code >= 'A' && code <= 'Z') code += 'a' - 'A';
        if (code == '\t' || code == '\r' || code == '\n') code = ' ';
        if (code == 0 || (code == ' ' && length == 0)) continue;
        if (length == LONGEST_ARGUMENT) return (plain_text){"?"};
        plain.text[length++] = (char)(code < 0x80 ? code : '?');
    }
    while (length && plain.text[length - 1] == ' ') plain.text[--length] = '\0';
    return plain;
}

static void skip_blanks(const char **at) { *at += strspn(*at, " "); }

static bool take(const char **at, const char *word) {
    skip_blanks(at);
    if (strncmp(*at, word, strlen(word)) != 0) return false;
    *at += strlen(word);
    return true;
}

/* A number too long to hold is stored as the largest, which is past every limit. */
static bool take_number(const char **at, int64_t *number) {
    bool negative = take(at, "-");
    if (!negative) take(at, "+");
    if (!kn_is_digit(**at)) return false;
    *at = kn_read_decimal(*at, *at + strlen(*at), number);
    if (negative) *number = -*number;
    return true;
}

/* "2,3", "2 3", "(2, 3)" or "[2; 3]", with so many numbers. `joiner` may stand for the comma too.
 */
static bool take_numbers(const char **at, const char *joiner, int64_t *numbers, size_t count) {
    const char *closer = take(at, "(") ? ")" : take(at, "[") ? "]" : take(at, "{") ? "}" : "";
    for (size_t i = 0; i < count; i++) {
        bool has_blank = **at == ' ';
        if (i > 0 && !take(at, ",") && !take(at, ";") && !take(at, joiner) && !has_blank)
            return false;
        if (!take_number(at, &numbers[i])) return false;
    }
    return take(at, closer);
}

knight_status knight_parse_sides(knight_job *job, const char *text, int64_t sides[KNIGHT_MAX_SIDES],
                                 size_t *count) {
    plain_text plain = make_plain(job, text);
    const char *at = plain.text;
    bool has_number;
    *count = 0;
    do {
        if (*count == KNIGHT_MAX_SIDES)
            return KN_FAIL(job, KNIGHT_BAD_INPUT, "'%.60s' is no board: a box has at most %d sides",
                           text, KNIGHT_MAX_SIDES);
        has_number = take_number(&at, &sides[(*count)++]);
    } while (has_number && (take(&at, "x") || take(&at, "*") || take(&at, "by")));
    if (!has_number || *at)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "'%.60s' is no size: write N or ROWSxCOLS, such as 8 or 5x6", text);
    if (*count == 1) sides[(*count)++] = sides[0];
    for (size_t i = 0; i < *count; i++)
        if (sides[i] < 1 || sides[i] > KNIGHT_MAX_SIDE)
            return KN_FAIL(job, KNIGHT_BAD_INPUT,
                           "'%.60s' is no board: a side must be from 1 to %" PRId64, text,
                           KNIGHT_MAX_SIDE);
    return KNIGHT_OK;
}

knight_status knight_parse_size(knight_job *job, const char *text, int64_t *rows, int64_t *cols) {
    int64_t sides[KNIGHT_MAX_SIDES];
    size_t count;
    KN_TRY(knight_parse_sides(job, text, sides, &count));
    if (count > 2)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "'%.60s' is no size of a grid, which has two sides",
                       text);
    *rows = sides[0];
    *cols = sides[1];
    return KNIGHT_OK;
}

/* Both count from 1. */
static bool is_chess_name(const char *at, int64_t *file, int64_t *rank) {
    for (*file = 0; *at >= 'a' && *at <= 'z'; at++)
        *file = *file > INT64_MAX / ALPHABET - 1 ? INT64_MAX : *file * ALPHABET + (*at - 'a' + 1);
    return *file && kn_is_digit(*at) && take_number(&at, rank) && !*at;
}

/* In a box or a graph, a square that is off the board has no row and column. */
static knight_status parse_off_grid(knight_job *job, const knight_board *board, const char *text,
                                    knight_square *square) {
    plain_text plain = make_plain(job, text);
    const char *at = plain.text;
    int64_t numbers[KNIGHT_MAX_SIDES];
    size_t count = knight_board_sides(board, numbers);
    bool is_read = take_numbers(&at, ",", numbers, count) && !*at;
    for (size_t i = 0; i < count; i++) numbers[i] -= board->origin;
    if (is_read && knight_board_square(board, numbers, square)) return KNIGHT_OK;
    return KN_FAIL(
        job, KNIGHT_BAD_INPUT, "'%.60s' is no square of this board, which runs from %s to %s", text,
        kn_square_numbers(board, (knight_square){0, 0}).text,
        kn_square_numbers(board, (knight_square){board->rows - 1, board->cols - 1}).text);
}

knight_status knight_parse_square(knight_job *job, const knight_board *board, const char *text,
                                  knight_square *square) {
    if (board && !kn_is_grid(board)) return parse_off_grid(job, board, text, square);
    plain_text plain = make_plain(job, text);
    const char *at = plain.text;
    int origin = board ? board->origin : 0;
    int64_t numbers[2];
    knight_square found;
    int64_t file, rank;
    if (is_chess_name(plain.text, &file, &rank)) {
        if (!board || kn_is_infinite(board))
            return KN_FAIL(job, KNIGHT_BAD_INPUT,
                           "the chess name '%.60s' needs a board with a bottom row: write ROW,COL",
                           text);
        found = (knight_square){board->rows - rank, file - 1};
    } else if (take_numbers(&at, ",", numbers, 2) && !*at) {
        found = (knight_square){numbers[0] - origin, numbers[1] - origin};
    } else {
        return KN_FAIL(
            job, KNIGHT_BAD_INPUT,
            "'%.60s' is no square: write ROW,COL, from %d,%d at the top left, or a chess "
            "name such as a1",
            text, origin, origin);
    }
    if (KN_MIN(found.row, found.col) < -KNIGHT_MAX_COORDINATE ||
        KN_MAX(found.row, found.col) > KNIGHT_MAX_COORDINATE)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the square '%.60s' is more than 10^18 from 0", text);
    *square = found;
    return KNIGHT_OK;
}

knight_status knight_parse_layout(knight_job *job, const char *text, knight_layout *layout) {
    plain_text plain = make_plain(job, text);
    for (knight_layout each = KNIGHT_LAYOUT_GRID; kn_layout_name(each); each++) {
        if (strcmp(plain.text, kn_layout_name(each)) != 0) continue;
        *layout = each;
        return KNIGHT_OK;
    }
    return KN_FAIL(job, KNIGHT_BAD_INPUT,
                   "'%.60s' is no layout: choose grid, pairs, names, numbers, successors or links",
                   text);
}

knight_status knight_parse_wrap(knight_job *job, const char *text, knight_wrap *wrap) {
    return kn_find_wrap(job, make_plain(job, text).text, text, wrap);
}

/* Adds the parts of a name, or one pair of legs. */
static bool take_parts(const char **at, knight_piece *piece) {
    static const struct {
        const char *name;
        knight_leaper part, second_part;
    } pieces[] = {
        {"wazir", .part = {0, 1}},     {"ferz", .part = {1, 1}},    {"dabbaba", .part = {0, 2}},
        {"knight", .part = {1, 2}},    {"alfil", .part = {2, 2}},   {"camel", .part = {1, 3}},
        {"zebra", .part = {2, 3}},     {"giraffe", .part = {1, 4}}, {"antelope", .part = {3, 4}},
        {"king", {0, 1}, {1, 1}},      {"gnu", {1, 2}, {1, 3}},     {"emperor", {0, 1}, {1, 2}},
        {"fiveleaper", {0, 5}, {3, 4}}};
    for (size_t i = 0; i < KN_LENGTH(pieces); i++) {
        if (!take(at, pieces[i].name)) continue;
        piece->parts[piece->count++] = pieces[i].part;
        if (pieces[i].second_part.b) piece->parts[piece->count++] = pieces[i].second_part;
        return true;
    }
    int64_t legs[2];
    if (!take_numbers(at, "x", legs, 2)) return false;
    piece->parts[piece->count++] =
        (knight_leaper){KN_MIN(legs[0], legs[1]), KN_MAX(legs[0], legs[1])};
    return true;
}

knight_status knight_parse_piece(knight_job *job, const char *text, knight_piece *piece) {
    plain_text plain = make_plain(job, text);
    const char *at = plain.text;
    knight_piece found = {0};
    if (strcmp(at, "horse") == 0) {
        *piece = (knight_piece){.count = 1, .parts = {{1, 2}}, .is_horse = true};
        return KNIGHT_OK;
    }
    bool is_read;
    do {
        knight_piece more = {0};
        is_read = take_parts(&at, &more);
        if (found.count + more.count > KNIGHT_MAX_PARTS)
            return KN_FAIL(job, KNIGHT_BAD_INPUT, "'%.60s' has more than %d parts", text,
                           KNIGHT_MAX_PARTS);
        for (size_t i = 0; i < more.count; i++) found.parts[found.count++] = more.parts[i];
    } while (is_read && take(&at, "+"));
    if (!is_read || *at)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "'%.60s' is no leaper: write its two legs, such as 2,3, or a name such as "
                       "zebra or king; or several, such as 0,3+2,2",
                       text);
    for (const knight_leaper *part = found.parts; part < found.parts + found.count; part++)
        if (part->a < 0 || part->b < 1 || part->b > KNIGHT_MAX_SIDE)
            return KN_FAIL(job, KNIGHT_BAD_INPUT,
                           "'%.60s' is no leaper: its legs must be from 0 to %" PRId64
                           ", and not both 0",
                           text, KNIGHT_MAX_SIDE);
    *piece = found;
    return KNIGHT_OK;
}

knight_status knight_parse_leaper(knight_job *job, const char *text, knight_leaper *leaper) {
    knight_piece piece;
    KN_TRY(knight_parse_piece(job, text, &piece));
    if (piece.count > 1 || piece.is_horse)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "'%.60s' is no single leaper, but a %s", text,
                       piece.is_horse ? "piece that holes block" : "compound piece");
    *leaper = piece.parts[0];
    return KNIGHT_OK;
}
