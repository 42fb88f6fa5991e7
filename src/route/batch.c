#include "route/batch.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/words.h"
#include "text/marks.h"
#include "text/tokens.h"

#if KN_X86
#include <immintrin.h>
#endif

enum { TRUSTED_WORDS = 1 << 14 };

/* A map in the reading. */
typedef struct map {
    kn_batch *batch;
    kn_case *into;
    uint64_t size_line;
    bool has_start, has_end;
} map;

/* The character at `used`, with 0 for one that only parts others. Returns its length. */
static size_t peek(const kn_batch *batch, uint32_t *code) {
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

/* The usual characters, in bulk. Sets a bit in `holes` for each X among the next 64 bytes, and
 * returns a bit for each that is none of X, O and the dot. */
static uint64_t classify_portable(const char *text, uint64_t *holes) {
    uint64_t blocked = 0, open = 0;
    for (unsigned i = 0; i < 64; i += 8) {
        uint64_t word = kn_load_word(text + i);
        blocked |= kn_match_bytes(word, 'X') << i;
        open |= (kn_match_bytes(word, 'O') | kn_match_bytes(word, '.')) << i;
    }
    *holes = blocked;
    return ~(blocked | open);
}

#if KN_X86
KN_AVX2 static inline uint64_t find_avx2(const char *text, char wanted) {
    __m256i low = _mm256_loadu_si256((const void *)text), all = _mm256_set1_epi8(wanted);
    __m256i high = _mm256_loadu_si256((const void *)(text + 32));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(low, all)) |
           (uint64_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(high, all)) << 32;
}

KN_AVX2 static uint64_t classify_avx2(const char *text, uint64_t *holes) {
    *holes = find_avx2(text, 'X');
    return ~(*holes | find_avx2(text, 'O') | find_avx2(text, '.'));
}
#endif

/* True if the whole line is one row of plain squares, which it then has stored. */
static bool read_plain_row(const kn_batch *batch, size_t cols, uint64_t *holes) {
    if (batch->used || batch->line.size != cols) return false;
    uint64_t (*classify)(const char *, uint64_t *) = classify_portable;
#if KN_X86
    if (batch->lines.input.job->cpu >= KN_CPU_AVX2) classify = classify_avx2;
#endif
    size_t last = (cols - 1) / 64;
    uint64_t others = classify(batch->line.text + 64 * last, holes + last) << (-cols % 64);
    for (size_t i = 0; i < last; i++) others |= classify(batch->line.text + 64 * i, holes + i);
    return others == 0;
}

static knight_status place_end(map *reading, bool is_start, knight_square square) {
    kn_batch *batch = reading->batch;
    bool *has = is_start ? &reading->has_start : &reading->has_end;
    knight_square *end = is_start ? &reading->into->maze.start : &reading->into->maze.end;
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
    int64_t cols = reading->into->maze.cols, col = 0;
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

static knight_status read_row(map *reading, int64_t row) {
    kn_batch *batch = reading->batch;
    kn_case *into = reading->into;
    KN_TRY(skip_blanks(batch));
    if (!batch->line.text) return cut_short(batch, "the last row of its map");
    /* Past a contest's size, memory is taken for what is there, not for what is promised. */
    size_t promised = (size_t)((uint64_t)into->maze.rows * into->maze.row_bits / 64);
    size_t cols = (size_t)into->maze.cols, words = (KN_MIN(cols, batch->line.size) + 63) / 64;
    size_t first = (size_t)row * (size_t)(into->maze.row_bits / 64);
    KN_TRY(kn_reserve(batch->lines.input.job, &into->holes, &into->capacity,
                      KN_MAX(first + words, KN_MIN(promised, TRUSTED_WORDS)), sizeof *into->holes));
    if (!read_plain_row(batch, cols, into->holes + first))
        return read_any_row(reading, row, into->holes + first, words);
    batch->used = batch->line.size;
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

knight_status kn_batch_read(kn_batch *batch, kn_case *next) {
    uint64_t rows, cols;
    batch->cases_read++;
    KN_TRY(read_number(batch, "the number of rows", 1, &rows));
    KN_TRY(read_number(batch, "the number of columns", 1, &cols));
    map reading = {.batch = batch, .into = next, .size_line = batch->lines.number};
    if (rows * cols > KNIGHT_MAX_MAP_SQUARES)
        return KN_BAD_TEXT(&batch->lines, reading.size_line, 1,
                           "a map may have at most %" PRId64 " squares", KNIGHT_MAX_MAP_SQUARES);
    next->maze =
        (kn_maze){.rows = (int64_t)rows, .cols = (int64_t)cols, .row_bits = (cols + 63) / 64 * 64};
    for (int64_t row = 0; row < next->maze.rows; row++) KN_TRY(read_row(&reading, row));
    next->maze.holes = next->holes;
    if (reading.has_start && reading.has_end) return KNIGHT_OK;
    return KN_BAD_TEXT(&batch->lines, reading.size_line, 1, "case %" PRIu64 " has no %s",
                       batch->cases_read, reading.has_start ? "finish (F)" : "start (K)");
}

knight_status kn_batch_finish(kn_batch *batch) {
    KN_TRY(skip_blanks(batch));
    if (!batch->line.text) return KNIGHT_OK;
    return KN_BAD_TEXT(&batch->lines, batch->lines.number, column(batch),
                       "the batch goes on, though its first line promises only %" PRIu64 " case%s",
                       batch->cases, batch->cases == 1 ? "" : "s");
}
