/* Turns the tokens of a line into rows of cells, or sees that they are only words. */
#include <string.h>

#include "text/tours/reader.h"

enum { ALPHABET = 26, LONGEST_FILE = 7, LONGEST_RANK = 10, MOST_NOTES = 3 };

#define NO_CELL INT64_MIN

const char *kn_gap_mark(int64_t cell) {
    return cell == 0                   ? "0"
           : cell == KN_CELL_DOT       ? "."
           : cell == KN_CELL_DASH      ? "-"
           : cell == KN_CELL_MINUS_ONE ? "-1"
           : cell == KN_CELL_NULL      ? "null"
           : cell == KN_CELL_EMPTY     ? "."
                                       : NULL;
}

/* Reads a name such as c2 or Nc2, and a dash after it. Returns its end, or NULL. */
static const char *read_name(const char *at, const char *end, int64_t square[2]) {
    if (end - at >= 3 && *at == 'N' && at[1] >= 'a' && at[1] <= 'h' && kn_is_digit(at[2])) at++;
    const char *first = at;
    for (square[1] = 0; at < end && kn_is_letter(*at) && at - first < LONGEST_FILE; at++)
        square[1] = square[1] * ALPHABET + (*at | ' ') - 'a' + 1;
    const char *digits = at;
    for (square[0] = 0; at < end && kn_is_digit(*at) && at - digits < LONGEST_RANK; at++)
        square[0] = square[0] * 10 - (*at - '0');
    if (digits == first || at == digits) return NULL;
    square[1]--;
    return at + (at < end && (*at == '-' || *at == '.'));
}

static bool is_names(const kn_token *token) {
    const char *at = token->text, *end = at + token->size;
    int64_t square[2];
    while (at && at < end) at = read_name(at, end, square);
    return at && token->kind == KN_WORD;
}

static int64_t gap(const kn_tour_reader *reader, int64_t kind) {
    const char *mark = kn_gap_mark(kind);
    return KN_GAP_BASE + (mark && strstr(reader->hole_marks, mark) ? KN_CELL_HOLE : kind);
}

static int64_t cell_of(const kn_tour_reader *reader, const kn_token *token) {
    if (token->kind == KN_NUMBER) return token->value;
    if (token->kind == KN_EMPTY) return KN_GAP_BASE + KN_CELL_EMPTY;
    if (kn_token_is(token, "null") || kn_token_is(token, "none") || kn_token_is(token, "nan"))
        return gap(reader, KN_CELL_NULL);
    char mark = token->text[0];
    for (size_t i = 1; i < token->size; i++)
        if (token->text[i] != mark) return NO_CELL;
    if (strchr("Xx#*", mark) || strchr(reader->hole_marks, mark)) return KN_GAP_BASE + KN_CELL_HOLE;
    if (strchr(".-_?", mark))
        return gap(reader, mark == '.' ? KN_CELL_DOT : mark == '-' ? KN_CELL_DASH : KN_CELL_OTHER);
    return kn_is_letter(mark) && token->size == 1 ? KN_LETTER_BASE + (mark | ' ') - 'a' : NO_CELL;
}

typedef struct census {
    const kn_token *first, *end;
    const kn_token *stranger; /* the first that is no cell and no name */
    size_t numbers, marks, names, strangers;
} census;

static census take_census(const kn_tour_reader *reader, const kn_token *first) {
    census line = {first, reader->text.tokens + reader->text.count, .stranger = NULL};
    for (const kn_token *token = first; token < line.end; token++) {
        if (token->kind != KN_WORD)
            line.numbers += token->kind == KN_NUMBER;
        else if (cell_of(reader, token) != NO_CELL)
            line.marks++;
        else if (is_names(token))
            line.names++;
        else if (line.strangers++ == 0)
            line.stranger = token;
    }
    return line;
}

/* What comes before a colon, or words before a bracket, are a label: "Step 3:", "tour = array(". */
static const kn_token *skip_label(const kn_tour_reader *reader) {
    const kn_token *tokens = reader->text.tokens, *first = tokens,
                   *end = tokens + reader->text.count;
    for (const kn_token *token = tokens; token < end && first == tokens; token++)
        if (token->follows_label) first = token;
    while (first + 1 < end && first[1].starts_group && first->kind == KN_WORD && !is_names(first) &&
           cell_of(reader, first) == NO_CELL)
        first++;
    /* The number of a step, as in "3. (2, 1)". */
    if (first + 1 < end && first[1].starts_group && first->kind == KN_NUMBER &&
        first->text[first->size - 1] == '.' && !first->starts_group)
        first++;
    return first;
}

static knight_status add_names(kn_tour_reader *reader, census line) {
    for (const kn_token *token = line.first; token < line.end; token++) {
        bool is_count = token->kind == KN_NUMBER && token + 1 < line.end && is_names(token + 1);
        if (token->kind == KN_EMPTY || is_count || token->text[0] == '-' || token->text[0] == '.')
            continue;
        if (!is_names(token))
            return KN_BAD_TOKEN(reader, token, "%s is no chess name, such as a1",
                                kn_quote(&reader->text, token->text, token->size).text);
        for (const char *at = token->text, *end = at + token->size; at < end;) {
            int64_t square[2];
            at = read_name(at, end, square);
            KN_TRY(kn_add_cell(reader, square[0], true));
            KN_TRY(kn_add_cell(reader, square[1], false));
        }
    }
    return kn_end_paragraph(reader, false);
}

/* "0,0 1,2 2,4": commas within the pairs, and something else between them. */
static bool is_run_of_pairs(census line) {
    for (size_t i = 1; i < line.numbers; i++)
        if ((line.first[i].separator == ',') != i % 2 || line.first[i].kind != KN_NUMBER)
            return false;
    return line.numbers >= 4 && line.numbers % 2 == 0;
}

static knight_status add_cells(kn_tour_reader *reader, census line) {
    bool in_pairs = is_run_of_pairs(line);
    size_t rows = 0;
    for (const kn_token *token = line.first; token < line.end; token++) {
        int64_t cell = cell_of(reader, token);
        bool is_far = token->kind == KN_NUMBER &&
                      (cell > 2 * KNIGHT_MAX_COORDINATE || cell < -2 * KNIGHT_MAX_COORDINATE);
        if (cell == NO_CELL || is_far)
            return KN_BAD_TOKEN(reader, token,
                                is_far ? "%s is too large a number"
                                       : "%s is no number, hole (X) or gap (.); other marks for "
                                         "holes need --holes MARKS",
                                kn_quote(&reader->text, token->text, token->size).text);
        if (in_pairs && token->kind == KN_EMPTY) break;
        if (token->starts_list) KN_TRY(kn_end_paragraph(reader, true));
        bool starts_row = token == line.first || token->starts_group ||
                          (in_pairs && (token - line.first) % 2 == 0);
        rows += starts_row;
        KN_TRY(kn_add_cell(reader, cell, starts_row));
    }
    /* A whole list on one line may be one of several, as with chess names. */
    return rows > 1 && reader->sheet.rows[reader->sheet.row_count - 1].count == 2
               ? kn_end_paragraph(reader, false)
               : KNIGHT_OK;
}

/* A line of words is skipped, unless it could be a row with slips in it. */
static bool is_prose(const kn_tour_reader *reader, census line, bool is_labelled) {
    const kn_sheet *sheet = &reader->sheet;
    size_t cells = line.numbers + line.marks + line.names;
    if (is_labelled && (line.strangers || (line.numbers < 2 && !line.names))) return true;
    if (line.strangers == 0) return false;
    bool is_open = sheet->row_count > reader->paragraph && !sheet->is_chess;
    bool has_word = false;
    for (const kn_token *token = line.stranger; token < line.end; token++)
        has_word |= token->size > 1 && !is_names(token) &&
                    (kn_is_letter(token->text[1]) || token->text[1] < 0);
    if (is_open && sheet->rows[sheet->row_count - 1].count == (size_t)(line.end - line.first))
        return false;
    return has_word && (cells <= 2 * line.strangers || (sheet->row_count == 0 && cells < 4));
}

knight_status kn_read_rows(kn_tour_reader *reader) {
    kn_sheet *sheet = &reader->sheet;
    if (reader->text.count == 0) return kn_end_paragraph(reader, true);
    census line = take_census(reader, skip_label(reader));
    bool is_labelled = line.first != reader->text.tokens && reader->text.tokens->kind == KN_WORD,
         is_chess = line.names > line.marks / 2 && line.names >= line.numbers;
    if (line.numbers + line.marks + line.names + line.strangers == 0 ||
        is_prose(reader, line, is_labelled))
        return kn_end_paragraph(reader, true);

    /* Notes such as "Start: a1" stand above a tour, and are not its first squares. */
    if (sheet->is_labelled && !is_labelled && sheet->row_count <= MOST_NOTES)
        reader->paragraph = sheet->row_count = sheet->cell_count = 0;
    if (sheet->row_count && is_labelled && !sheet->is_labelled && line.end - line.first <= 2)
        return kn_end_paragraph(reader, true);
    if (sheet->row_count == 1 && is_chess && !sheet->is_chess && sheet->cell_count <= 2)
        reader->paragraph = sheet->row_count = sheet->cell_count = 0;
    if (sheet->row_count && is_chess != sheet->is_chess) KN_TRY(kn_end_sheet(reader, NULL));
    sheet->is_labelled = is_labelled && (sheet->is_labelled || sheet->row_count == 0);
    sheet->is_chess = is_chess;
    return is_chess ? add_names(reader, line) : add_cells(reader, line);
}
