/* In bulk, most lines are nothing but chess names, or numbers, or our own JSON. One pass over the
 * bytes reads those, at a tenth of the cost of a contest of readings. It gives only verdicts that
 * the full reader would give too, and leaves every other line to that. */
#include "text/tours/plain.h"

#include <string.h>

#include "base/memory.h"
#include "text/tours/formats/formats.h"
#include "text/tours/lists/mentions.h"

enum { LONGEST_NUMBER = 9 };

static bool is_separator(const char *at) {
    static const bool separators[0x100] = {
        [' '] = true, [','] = true, ['\t'] = true, ['>'] = true,  ['['] = true,
        [']'] = true, ['('] = true, [')'] = true,  ['\''] = true, ['"'] = true};
    return separators[(unsigned char)*at] || (at[0] == '-' && !kn_is_digit(at[1]));
}

/* NULL if there are no digits, or too many. Most numbers have one. */
static inline const char *read_digits(const char *at, const char *end, int64_t *number) {
    *number = *at - '0';
    if (at < end && kn_is_digit(at[0]) && !kn_is_digit(at[1])) return at + 1;
    const char *after = kn_read_decimal(at, end, number);
    return after > at && after - at <= LONGEST_NUMBER ? after : NULL;
}

/* Each of these stores the values of a line, and is false if it meets anything else. */

static bool read_names(kn_plain_reader *plain, const char *at, const char *end) {
    int64_t *next = plain->values;
    while (at < end) {
        if (!kn_is_letter(*at)) {
            if (!is_separator(at++)) return false;
            continue;
        }
        int64_t rank, file = (*at | ' ') - 'a';
        at = read_digits(at + 1, end, &rank);
        if (!at) return false;
        *next++ = -rank;
        *next++ = file;
        at += *at == ' ';
    }
    plain->count = (size_t)(next - plain->values);
    return plain->count > 0;
}

static bool read_numbers(kn_plain_reader *plain, const char *at, const char *end) {
    int64_t *next = plain->values;
    while (at < end) {
        if (kn_is_digit(*at))
            at = read_digits(at, end, next++);
        else if (!is_separator(at++))
            return false;
        if (!at) return false;
    }
    plain->count = (size_t)(next - plain->values);
    return plain->count > 0;
}

/* JSON has no leading zeros. */
static inline const char *read_json_number(const char *at, const char *end, int64_t *number) {
    return at[0] == '0' && kn_is_digit(at[1]) ? NULL : read_digits(at, end, number);
}

/* Exactly as we write them: "[0,0],[1,2]]}". jansson allocates for every number, and would take
 * most of the time; so it reads only the head of such a line, and every line that differs. */
static bool read_json_squares(kn_plain_reader *plain, const char *at, const char *end) {
    int64_t *next = plain->values;
    do {
        if (*at != '[' || !(at = read_json_number(at + 1, end, next++))) return false;
        if (*at != ',' || !(at = read_json_number(at + 1, end, next++))) return false;
        if (*at++ != ']') return false;
    } while (*at++ == ',');
    plain->count = (size_t)(next - plain->values);
    return at + 1 == end && at[-1] == ']' && at[0] == '}';
}

static bool is_wanted(const kn_plain_reader *plain, knight_layout layout) {
    return !plain->inquiry->layout || plain->inquiry->layout == layout;
}

static kn_written as_list(const kn_plain_reader *plain, kn_notation notation) {
    const kn_lines *lines = &plain->inquiry->text->lines;
    return (kn_written){notation, lines, lines->number, .cells = plain->values,
                        .count = plain->count / 2};
}

/* A list that fits well has no other reading, unless its moves name both their squares. */
static knight_status judge(const kn_plain_reader *plain, kn_written tour, bool *is_done) {
    const kn_checker *checker = plain->inquiry->checker;
    return checker->judge_if_it_fits(checker->user, &tour, is_done);
}

static knight_status judge_numbers(const kn_plain_reader *plain, bool *is_done) {
    int64_t most = 0;
    for (size_t i = 0; i < plain->count; i++) most = KN_MAX(most, plain->values[i]);
    /* The coordinates of a tour are less than its length, and the numbers of its squares are not.
     */
    if (2 * (uint64_t)most < plain->count) {
        bool may_be_pairs = plain->count % 2 == 0 && is_wanted(plain, KNIGHT_LAYOUT_PAIRS);
        return may_be_pairs ? judge(plain, as_list(plain, KN_AS_PAIRS), is_done) : KNIGHT_OK;
    }
    if (kn_accepts_any_path(plain->inquiry) || plain->inquiry->layout > KNIGHT_LAYOUT_NUMBERS)
        return KNIGHT_OK;
    kn_written tour = as_list(plain, KN_AS_PAIRS);
    kn_fit fit;
    tour.cells = plain->values + plain->count;
    KN_TRY(kn_read_numbers(plain->inquiry, plain->values, plain->count, true, &tour, &fit));
    return fit.is_valid ? judge(plain, tour, is_done) : KNIGHT_OK;
}

/* The text after the word, if it begins with that; or NULL. */
static const char *after(const char *at, const char *end, const char *word) {
    size_t size = strlen(word);
    return (size_t)(end - at) >= size && memcmp(at, word, size) == 0 ? at + size : NULL;
}

/* Leaves the board NULL if the head gives none. */
static knight_status read_head(kn_plain_reader *plain, kn_line head) {
    knight_job *job = plain->inquiry->job;
    if (head.size == plain->head_size && memcmp(head.text, plain->head, head.size) == 0)
        return KNIGHT_OK;
    KN_TRY(kn_reserve(job, &plain->head, &plain->head_capacity, head.size, 1));
    memcpy(plain->head, head.text, head.size);
    plain->head_size = head.size;
    knight_board_free(plain->board);
    plain->board = NULL;
    return kn_read_json_board(job, head, &plain->board);
}

static knight_status judge_json(kn_plain_reader *plain, kn_line line, bool *is_done) {
    const char *end = line.text + line.size, *key = line.text;
    while (key < end && (*key != ',' || !after(key, end, ",\"closed\":"))) key++;
    const char *closed = after(key, end, ",\"closed\":true,\"squares\":[");
    const char *squares = closed ? closed : after(key, end, ",\"closed\":false,\"squares\":[");
    if (!squares || !read_json_squares(plain, squares, end)) return KNIGHT_OK;
    KN_TRY(read_head(plain, (kn_line){line.text, (size_t)(key - line.text), false}));
    if (!plain->board) return KNIGHT_OK;
    kn_written tour = as_list(plain, KN_AS_PAIRS);
    tour.board = plain->board;
    tour.closure = closed ? KNIGHT_CLOSED : KNIGHT_OPEN;
    return judge(plain, tour, is_done);
}

knight_status kn_judge_plain_line(kn_plain_reader *plain, kn_line line, bool *is_done) {
    const char *end = line.text + line.size;
    const knight_board *board = plain->inquiry->options->board;
    *is_done = false;
    if (board && !kn_is_grid(board)) return KNIGHT_OK;
    /* A number takes two bytes with its separator, and may become a square of two values more. */
    KN_TRY(kn_reserve(plain->inquiry->job, &plain->values, &plain->capacity, 2 * line.size + 4,
                      sizeof *plain->values));
    if (after(line.text, end, "{\"version\":1,")) return judge_json(plain, line, is_done);
    if (read_names(plain, line.text, end)) {
        bool may_be_names = is_wanted(plain, KNIGHT_LAYOUT_NAMES);
        return may_be_names ? judge(plain, as_list(plain, KN_AS_CHESS), is_done) : KNIGHT_OK;
    }
    return read_numbers(plain, line.text, end) ? judge_numbers(plain, is_done) : KNIGHT_OK;
}

void kn_plain_reader_free(kn_plain_reader *plain) {
    kn_free(plain->values);
    kn_free(plain->head);
    knight_board_free(plain->board);
}
