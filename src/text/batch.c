#include "text/batch.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "board/moves.h"
#include "text/map/plain.h"
#include "text/marks.h"
#include "text/order.h"
#include "text/tokens.h"

/* The holes of a contest's largest map, 1000x1000. */
enum { TRUSTED_WORDS = 1 << 14 };

static const kn_plain_marks USUAL_MARKS = {.hole = 'X', .free = {'O', '.'}};

/* A map in the reading. */
typedef struct map {
    kn_batch *batch;
    kn_case_holes *holes;
    kn_case *into;
    uint64_t size_line;
    bool has_start, has_end;
} map;

/* The character at `used`, with 0 for one that only parts others. Returns its length. */
static size_t peek(const kn_batch *batch, uint32_t *code) {
    if (kn_is_letter(batch->line.text[batch->used])) {
        *code = (uint32_t)batch->line.text[batch->used];
        return 1;
    }
    size_t size =
        kn_decode_utf8(batch->line.text + batch->used, batch->line.size - batch->used, code);
    *code = *code ? kn_plain_character(*code) : KN_REPLACEMENT;
    if (*code < 0x80 && strchr(" \t\r,;\"\x1a", (int)*code)) *code = 0;
    return size;
}

static uint64_t column(const kn_batch *batch) {
    return kn_count_characters(batch->line.text, batch->used) + 1;
}

/* Goes to the next character that matters; the line's text is NULL if there is none. */
static knight_status skip_blanks(kn_batch *batch) {
    for (uint32_t code;;) {
        while (batch->used < batch->line.size) {
            size_t size = peek(batch, &code);
            if (code) return KNIGHT_OK;
            batch->used += size;
        }
        batch->used = 0;
        KN_TRY(kn_read_line(&batch->lines, &batch->line));
        if (!batch->line.text) return KNIGHT_OK;
    }
}

static knight_status cut_short(const kn_batch *batch, const char *missing) {
    if (batch->cases_read == 0)
        return KN_BAD_TEXT(&batch->lines, batch->lines.number + 1, 1, "the batch is empty");
    return KN_BAD_TEXT(&batch->lines, batch->lines.number + 1, 1,
                       "the batch ends in case %" PRIu64 " of %" PRIu64 ", before %s",
                       batch->cases_read, batch->cases, missing);
}

static knight_status read_number(kn_batch *batch, const char *what, uint64_t least,
                                 uint64_t *number) {
    KN_TRY(skip_blanks(batch));
    if (!batch->line.text) return cut_short(batch, what);
    uint64_t first_column = column(batch);
    size_t first = batch->used;
    uint32_t code = 0;
    for (*number = 0; batch->used < batch->line.size; code = 0) {
        size_t size = peek(batch, &code);
        if (code < '0' || code > '9') break;
        batch->used += size;
        *number = KN_MIN(*number * 10 + (code - '0'), (uint64_t)KNIGHT_MAX_SIDE + 1);
    }
    if (batch->used == first || code)
        return KN_BAD_TEXT(&batch->lines, batch->lines.number, column(batch),
                           "expected %s, and found %s", what, kn_character_name(code).text);
    if (*number < least || *number > KNIGHT_MAX_SIDE)
        return KN_BAD_TEXT(&batch->lines, batch->lines.number, first_column,
                           "%s must be from %" PRIu64 " to %" PRId64, what, least, KNIGHT_MAX_SIDE);
    return KNIGHT_OK;
}

/* True if the whole line is one row of the usual marks, which it then has stored. */
static bool read_plain_row(const kn_batch *batch, size_t cols, uint64_t *holes) {
    if (batch->used || batch->line.size != cols) return false;
    return !kn_read_plain_marks(batch->lines.input.job->cpu, USUAL_MARKS, batch->line.text, cols,
                                holes);
}

static knight_status place_end(map *reading, bool is_start, knight_square square) {
    kn_batch *batch = reading->batch;
    bool *has = is_start ? &reading->has_start : &reading->has_end;
    knight_square *end = is_start ? &reading->into->start : &reading->into->end;
    if (*has)
        return KN_BAD_TEXT(&batch->lines, batch->lines.number, column(batch),
                           "a second %s in case %" PRIu64 "; the first is at %" PRId64 ",%" PRId64,
                           is_start ? "start (K)" : "finish (F)", batch->cases_read, end->row,
                           end->col);
    *has = true;
    *end = square;
    return KNIGHT_OK;
}

static knight_status read_any_row(map *reading, int64_t row, uint64_t *holes, size_t words) {
    kn_batch *batch = reading->batch;
    int64_t cols = reading->into->cols;
    int64_t col = 0;
    memset(holes, 0, words * sizeof *holes);
    for (size_t size; batch->used < batch->line.size; batch->used += size) {
        uint32_t code;
        size = peek(batch, &code);
        if (!code) continue;
        kn_mark mark = kn_usual_mark(code);
        if (mark == KN_MARK_UNKNOWN)
            return KN_BAD_TEXT(&batch->lines, batch->lines.number, column(batch),
                               "%s is no square: in row %" PRId64 " of case %" PRIu64
                               ", expected O, X, K or F",
                               kn_character_name(code).text, row + 1, batch->cases_read);
        if (col == cols) break;
        holes[col / 64] |= (uint64_t)(mark == KN_MARK_HOLE) << col % 64;
        if (mark == KN_MARK_START || mark == KN_MARK_END)
            KN_TRY(place_end(reading, mark == KN_MARK_START, (knight_square){row, col}));
        col++;
    }
    if (col == cols && batch->used == batch->line.size) return KNIGHT_OK;
    return KN_BAD_TEXT(&batch->lines, batch->lines.number, column(batch),
                       "this row is too %s: line %" PRIu64 " promises %" PRId64 " squares",
                       col < cols ? "short" : "long", reading->size_line, cols);
}

static knight_status make_room(const kn_batch *batch, kn_case_holes *holes, size_t words) {
    return kn_reserve(batch->lines.input.job, &holes->words, &holes->capacity, holes->count + words,
                      sizeof *holes->words);
}

static knight_status read_row(map *reading, int64_t row) {
    kn_batch *batch = reading->batch;
    kn_case *into = reading->into;
    KN_TRY(skip_blanks(batch));
    if (!batch->line.text) return cut_short(batch, "the last row of its map");
    /* Past a contest's size, memory is taken for what is there, not for what is promised. */
    size_t promised = (size_t)((uint64_t)into->rows * into->row_bits / 64);
    size_t cols = (size_t)into->cols;
    size_t words = (KN_MIN(cols, batch->line.size) + 63) / 64;
    size_t first = (size_t)row * (size_t)(into->row_bits / 64);
    KN_TRY(
        make_room(batch, reading->holes, KN_MAX(first + words, KN_MIN(promised, TRUSTED_WORDS))));
    uint64_t *holes = reading->holes->words + into->first_word + first;
    if (!read_plain_row(batch, cols, holes)) return read_any_row(reading, row, holes, words);
    batch->used = batch->line.size;
    return KNIGHT_OK;
}

/* Reads a few digits and the `ending` after them; 0 if that is not there. The zeros behind the text
 * at hand stop it. */
static size_t read_clean_number(const char **at, char ending) {
    enum { MOST_DIGITS = 4 };
    size_t number = 0;
    for (int i = 0; i < MOST_DIGITS && kn_is_digit(**at); i++)
        number = number * 10 + (size_t)(*(*at)++ - '0');
    if (**at != ending) return 0;
    ++*at;
    return number;
}

/* Reads all rows as one, so that a line's ending has a bit too. False unless the only characters
 * that are no usual marks are those endings, each in its place, one K and one F. */
static bool read_clean_map(kn_cpu cpu, const char *text, uint64_t *holes, kn_case *into) {
    size_t size = (size_t)into->rows * (size_t)into->row_bits;
    int64_t row = 0;
    size_t row_end = (size_t)into->cols;
    unsigned starts = 0;
    unsigned ends = 0;
    for (size_t first = 0; first < size; first += 64) {
        uint64_t strangers = kn_read_plain_marks(cpu, USUAL_MARKS, text + first,
                                                 KN_MIN(size - first, 64), &holes[first / 64]);
        for (; strangers; strangers &= strangers - 1) {
            size_t place = first + (size_t)__builtin_ctzll(strangers);
            if (place == row_end && text[place] == '\n') {
                row++;
                row_end += into->row_bits;
                continue;
            }
            knight_square square = {row, into->cols - (int64_t)(row_end - place)};
            *(text[place] == 'K' ? &into->start : &into->end) = square;
            starts += text[place] == 'K';
            ends += text[place] != 'K';
            if (text[place] != 'K' && text[place] != 'F') return false;
        }
    }
    return row == into->rows && starts == 1 && ends == 1;
}

/* A short cut for a case that is all at hand, and as a program would write it. Taking its lines one
 * by one would cost more than solving it. Any other case is left unread. */
static knight_status read_clean_case(kn_batch *batch, kn_case_holes *holes, kn_case *into,
                                     bool *is_read) {
    kn_line ahead = kn_text_at_hand(&batch->lines);
    *is_read = false;
    if (batch->used < batch->line.size || ahead.size == 0) return KNIGHT_OK;
    const char *at = ahead.text;
    size_t rows = read_clean_number(&at, ' ');
    size_t cols = read_clean_number(&at, '\n');
    size_t size = (size_t)(at - ahead.text) + rows * (cols + 1);
    if (rows == 0 || cols == 0 || size > ahead.size) return KNIGHT_OK;
    KN_TRY(make_room(batch, holes, size / 64 + 1));
    into->rows = (int64_t)rows;
    into->cols = (int64_t)cols;
    into->row_bits = cols + 1;
    *is_read =
        read_clean_map(batch->lines.input.job->cpu, at, holes->words + into->first_word, into);
    if (*is_read) kn_pass_lines(&batch->lines, rows + 1, size);
    return KNIGHT_OK;
}

/* A line that begins with no digit, and has two letters that are no marks of a map. */
static bool is_title(const kn_batch *batch) {
    size_t strangers = 0;
    for (size_t i = batch->used; i < batch->line.size; i++) {
        char c = batch->line.text[i];
        strangers += kn_is_wordy(c) && kn_usual_mark((unsigned char)c) == KN_MARK_UNKNOWN;
    }
    return strangers >= 2 && !kn_is_digit(batch->line.text[0]);
}

static bool is_lone_number(const kn_batch *batch) {
    kn_batch ahead = {.line = batch->line, .used = batch->used};
    bool has_ended = false;
    for (uint32_t code; ahead.used < ahead.line.size;) {
        ahead.used += peek(&ahead, &code);
        if (code && (has_ended || code < '0' || code > '9')) return false;
        has_ended |= !code;
    }
    return true;
}

knight_status kn_read_lettering(knight_job *job, const knight_judge_options *given,
                                kn_lettering *lettering) {
    knight_judge_options options;
    uint8_t preferred[KN_MOST_MOVES];
    knight_board plane = {.kind = KNIGHT_BOARD_GRID};
    KN_TRY(knight_board_set_leaper(job, &plane, (knight_leaper){1, 2}));
    KN_TRY(kn_read_options(job, given, &options, sizeof options));
    KN_TRY(kn_parse_letters(job, "lettering", options.letters, KN_MOVES, lettering->move_of));
    KN_TRY(kn_parse_order(job, &plane, options.order, preferred));
    bool is_lettered = !kn_is_of_offsets(options.order);
    for (int i = 0; i < KN_MOVES; i++) {
        lettering->letter_of[lettering->move_of[i]] = (char)('A' + i);
        lettering->order[i] = is_lettered ? lettering->move_of[preferred[i]] : preferred[i];
    }
    lettering->demands_first = options.first;
    return KNIGHT_OK;
}

knight_status kn_batch_open(kn_batch *batch, knight_job *job, knight_source source) {
    *batch = (kn_batch){0};
    kn_lines_open(&batch->lines, job, source);
    knight_status status = read_number(batch, "the number of cases", 0, &batch->cases);
    if (status != KNIGHT_BAD_INPUT || !is_title(batch)) return status;

    /* That message stands, unless a number alone on its line follows the title. */
    while (batch->line.text && is_title(batch) && !is_lone_number(batch)) {
        batch->used = batch->line.size;
        KN_TRY(skip_blanks(batch));
    }
    if (!batch->line.text || !is_lone_number(batch)) return status;
    return read_number(batch, "the number of cases", 0, &batch->cases);
}

static knight_status read_any_case(kn_batch *batch, kn_case_holes *holes, kn_case *next) {
    uint64_t rows, cols;
    KN_TRY(read_number(batch, "the number of rows", 1, &rows));
    KN_TRY(read_number(batch, "the number of columns", 1, &cols));
    map reading = {.batch = batch, .holes = holes, .into = next, .size_line = batch->lines.number};
    if (rows * cols > KNIGHT_MAX_MAP_SQUARES)
        return KN_BAD_TEXT(&batch->lines, reading.size_line, 1,
                           "a map may have at most %" PRId64 " squares", KNIGHT_MAX_MAP_SQUARES);
    next->rows = (int64_t)rows;
    next->cols = (int64_t)cols;
    next->row_bits = (cols + 63) / 64 * 64;
    for (int64_t row = 0; row < next->rows; row++) KN_TRY(read_row(&reading, row));
    if (reading.has_start && reading.has_end) return KNIGHT_OK;
    return KN_BAD_TEXT(&batch->lines, reading.size_line, 1, "case %" PRIu64 " has no %s",
                       batch->cases_read, reading.has_start ? "finish (F)" : "start (K)");
}

knight_status kn_batch_read(kn_batch *batch, kn_case_holes *holes, kn_case *next) {
    bool is_read;
    batch->cases_read++;
    next->first_word = holes->count;
    KN_TRY(read_clean_case(batch, holes, next, &is_read));
    if (!is_read) KN_TRY(read_any_case(batch, holes, next));
    holes->count += (size_t)(((uint64_t)next->rows * next->row_bits + 63) / 64);
    return KNIGHT_OK;
}

knight_status kn_batch_finish(kn_batch *batch) {
    KN_TRY(skip_blanks(batch));
    if (!batch->line.text) return KNIGHT_OK;
    return KN_BAD_TEXT(&batch->lines, batch->lines.number, column(batch),
                       "the batch goes on, though its first line promises only %" PRIu64 " case%s",
                       batch->cases, batch->cases == 1 ? "" : "s");
}

knight_status kn_batch_word(kn_batch *answers, kn_line *word) {
    *word = (kn_line){0};
    KN_TRY(skip_blanks(answers));
    if (!answers->line.text) return KNIGHT_OK;
    word->text = answers->line.text + answers->used;
    for (uint32_t code; answers->used < answers->line.size;) {
        size_t size = peek(answers, &code);
        if (!code) break;
        answers->used += size;
        word->size += size;
    }
    return KNIGHT_OK;
}
