#include "text/tours/cells.h"

#include <string.h>

#include "base/random.h"

enum { ALPHABET = 26, LONGEST_FILE = 7, LONGEST_NUMBER = 10 };

const char *kn_gap_mark(int64_t cell) {
    switch (cell) {
    case 0: return "0";
    case KN_CELL_EMPTY:
    case KN_CELL_DOT: return ".";
    case KN_CELL_DASH: return "-";
    case KN_CELL_UNDERSCORE: return "_";
    case KN_CELL_QUERY: return "?";
    case KN_CELL_NULL: return "null";
    case KN_CELL_MINUS_ONE: return "-1";
    default: return NULL;
    }
}

static const char *read_digits(const char *at, const char *end, int64_t *number) {
    const char *first = at;
    for (*number = 0; at < end && kn_is_digit(*at) && at - first < LONGEST_NUMBER; at++)
        *number = *number * 10 + (*at - '0');
    return at;
}

static bool is_null(const kn_token *token) {
    return kn_token_is(token, "null") || kn_token_is(token, "none") || kn_token_is(token, "nan");
}

/* The length of such a word at the start of the text, or 0. */
static size_t null_length(const char *at, const char *end) {
    for (size_t size = 3; size <= 4 && size <= (size_t)(end - at); size++)
        if (is_null(&(kn_token){.text = at, .size = size})) return size;
    return 0;
}

void kn_parse_hole_marks(kn_line text, kn_hole_marks *holes) {
    *holes = (kn_hole_marks){0};
    for (const char *at = text.text, *end = at + text.size; at < end;) {
        bool negative = *at == '-' && at + 1 < end && kn_is_digit(at[1]);
        if (null_length(at, end)) {
            holes->null = true;
            at += null_length(at, end);
        } else if (negative || kn_is_digit(*at)) {
            int64_t number;
            at = read_digits(at + negative, end, &number);
            if (holes->number_count < KN_MOST_HOLE_NUMBERS)
                holes->numbers[holes->number_count++] = negative ? -number : number;
        } else {
            holes->characters[(unsigned char)*at++] = true;
        }
    }
}

int64_t kn_cell_of_token(const kn_hole_marks *holes, const kn_token *token) {
    if (token->kind == KN_NUMBER) return token->value;
    if (token->kind == KN_EMPTY) return KN_GAP(KN_CELL_EMPTY);
    if (is_null(token)) return KN_GAP(holes->null ? KN_CELL_NAMED_HOLE : KN_CELL_NULL);

    /* A mark may be repeated to fill its cell. */
    char mark = token->text[0];
    for (size_t i = 1; i < token->size; i++)
        if (token->text[i] != mark) return KN_NO_CELL;
    if (holes->characters[(unsigned char)mark]) return KN_GAP(KN_CELL_NAMED_HOLE);
    if (strchr("Xx#*", mark)) return KN_GAP(KN_CELL_HOLE);
    for (int64_t kind = KN_CELL_DOT; kind >= KN_CELL_QUERY; kind--)
        if (mark == *kn_gap_mark(kind)) return KN_GAP(kind);
    return kn_is_letter(mark) && token->size == 1 ? KN_LETTER(mark, 0) : KN_NO_CELL;
}

int64_t kn_grid_cell(const kn_hole_marks *holes, int64_t cell) {
    if (cell == KN_GAP(KN_CELL_EMPTY) && holes->characters['.']) return KN_CELL_NAMED_HOLE;
    if (!kn_cell_is_number(cell)) return cell - KN_GAP(0);
    for (size_t i = 0; i < holes->number_count; i++)
        if (cell == holes->numbers[i]) return KN_CELL_NAMED_HOLE;
    return cell >= 0 ? cell : cell == -1 ? KN_CELL_MINUS_ONE : KN_CELL_OTHER;
}

/* Goes past what may stand before a name: a dash, the number of the move, and the knight's N. */
static const char *skip_to_file(const char *at, const char *end) {
    int64_t move;
    const char *dot = read_digits(at, end, &move);
    if (dot < end && *dot == (dot == at ? '-' : '.')) at = dot + 1;
    return at + (end - at >= 3 && *at == 'N' && at[1] >= 'a' && at[1] <= 'z');
}

const char *kn_read_name(const char *at, const char *end, int64_t square[2]) {
    const char *file = at = skip_to_file(at, end);
    int64_t col = 0, rank;
    for (; at < end && kn_is_letter(*at) && at - file < LONGEST_FILE; at++) {
        /* Letters of both cases make a word, such as "Tour1". */
        if ((*at ^ *file) & ' ') return NULL;
        col = col * ALPHABET + (*at | ' ') - 'a' + 1;
    }
    const char *digits = at;
    at = read_digits(digits, end, &rank);
    if (digits == file || at == digits) return NULL;
    square[0] = -rank;
    square[1] = col - 1;
    return at + (at < end && (*at == '-' || *at == '.'));
}

bool kn_is_names(const kn_token *token) {
    if (token->kind != KN_WORD) return false;
    const char *at = token->text, *end = at + token->size;
    int64_t square[2];
    while (at && at < end) at = kn_read_name(at, end, square);
    return at != NULL;
}

void kn_tally_cells(kn_tally *tally, const int64_t *cells, size_t count) {
    for (const int64_t *cell = cells; cell < cells + count; cell++) {
        if (*cell > 0) {
            tally->least = tally->count++ ? KN_MIN(tally->least, *cell) : *cell;
            tally->most = KN_MAX(tally->most, *cell);
            tally->mismatch += kn_mix((uint64_t)*cell) - kn_mix(tally->count);
        } else if (kn_cell_is_number(*cell)) {
            tally->zeros += *cell == 0;
            tally->negatives += *cell < 0;
        } else {
            tally->letters += kn_cell_is_letter(*cell);
            tally->marks += *cell != KN_GAP(KN_CELL_EMPTY);
        }
    }
}
