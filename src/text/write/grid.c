#include "text/write/grid.h"

#include "text/write/digits.h"
#include "text/write/items.h"

#if KN_X86
#include <immintrin.h>
#endif

/* Cells fetched at a time, and the most bytes of escape codes that go with one. */
enum { BATCH = 1024, COLOUR_BYTES = 24 };

typedef struct grid_writer grid_writer;

/* Spells cells of one row, each with a separator after it. */
typedef char *cells_fn(const grid_writer *writer, const uint64_t *cells, size_t count, char *at);

struct grid_writer {
    const kn_printed_grid *grid;
    cells_fn *spell;
    unsigned width;
    unsigned gap; /* the bytes of a separator: 1 or 0 */
};

static bool is_mark(uint64_t cell) { return cell >= KN_MARK(0); }

static char *spell_packed(const grid_writer *writer, const uint64_t *cells, size_t count,
                          char *at) {
    (void)writer;
    for (size_t i = 0; i < count; i++) at[i] = (char)cells[i];
    return at + count;
}

static char *spell_csv(const grid_writer *writer, const uint64_t *cells, size_t count, char *at) {
    (void)writer;
    for (size_t i = 0; i < count; i++) {
        if (is_mark(cells[i]))
            *at++ = (char)cells[i];
        else
            at = kn_spell_number(at, cells[i]);
        *at++ = ',';
    }
    return at;
}

/* For a width of at most 8. */
static char *spell_narrow(const grid_writer *writer, const uint64_t *cells, size_t count,
                          char *at) {
    unsigned width = writer->width;
    for (size_t i = 0; i < count; i++, at += width + 1) {
        uint64_t digits = kn_eight_digits(cells[i]);
        uint64_t leading_zeros = (digits - 1) & ~digits & UINT64_MAX >> 8;
        uint64_t text = (digits | KN_EACH_BYTE('0')) ^ (leading_zeros & KN_EACH_BYTE('0' ^ ' '));
        if (is_mark(cells[i])) text = cells[i] << 56 | KN_EACH_BYTE(' ') >> 8;
        kn_store_word(at, text >> 8 * (8 - width));
        at[width] = ' ';
    }
    return at;
}

#if KN_X86
/* kn_eight_digits, of four numbers at once. */
KN_AVX2 static inline __m256i eight_digits_avx2(__m256i numbers) {
    __m256i high = _mm256_srli_epi64(_mm256_mul_epu32(numbers, _mm256_set1_epi64x(109951163)), 40);
    __m256i fours =
        high | _mm256_slli_epi64(numbers - _mm256_mul_epu32(high, _mm256_set1_epi64x(10000)), 32);
    __m256i hundreds = _mm256_srli_epi16(_mm256_mulhi_epu16(fours, _mm256_set1_epi16(5243)), 3);
    __m256i twos = hundreds | _mm256_slli_epi32(
                                  fours - _mm256_mullo_epi16(hundreds, _mm256_set1_epi16(100)), 16);
    __m256i tens = _mm256_mulhi_epu16(twos, _mm256_set1_epi16(6554));
    return tens | _mm256_slli_epi16(twos - _mm256_mullo_epi16(tens, _mm256_set1_epi16(10)), 8);
}

KN_AVX2 static char *spell_narrow_avx2(const grid_writer *writer, const uint64_t *cells,
                                       size_t count, char *at) {
    const size_t width = writer->width;
    const __m256i zeros = _mm256_set1_epi8('0');
    const __m256i blanks = _mm256_set1_epi8(' ');
    const __m256i not_last = _mm256_set1_epi64x(UINT64_MAX >> 8);
    const __m128i unused_bits = _mm_cvtsi32_si128(8 * (8 - (int)width));
    for (; count >= 4; count -= 4, cells += 4) {
        __m256i numbers = _mm256_loadu_si256((const void *)cells);
        __m256i digits = eight_digits_avx2(numbers);
        __m256i leading_zeros = (digits - _mm256_set1_epi64x(1)) & ~digits & not_last;
        __m256i text = (digits | zeros) ^ (leading_zeros & (zeros ^ blanks));
        __m256i marks = _mm256_slli_epi64(numbers, 56) | (blanks & not_last);
        text = _mm256_blendv_epi8(text, marks, _mm256_cmpgt_epi64(_mm256_setzero_si256(), numbers));
        text = _mm256_srl_epi64(text, unused_bits);
        for (int i = 0; i < 4; i++, at += width + 1) {
            kn_store_word(at, (uint64_t)text[i]);
            at[width] = ' ';
        }
    }
    return spell_narrow(writer, cells, count, at);
}
#endif

static char *spell_aligned(char *at, uint64_t cell, unsigned width) {
    memset(at, ' ', KN_MAX_DIGITS);
    if (is_mark(cell))
        at[width - 1] = (char)cell;
    else
        kn_spell_number(at + width - kn_digit_count(cell), cell);
    return at + width;
}

static char *spell_wide(const grid_writer *writer, const uint64_t *cells, size_t count, char *at) {
    for (size_t i = 0; i < count; i++) {
        at = spell_aligned(at, cells[i], writer->width);
        *at++ = ' ';
    }
    return at;
}

/* From dark violet to light yellow, so the order shows in grey too. Each shade sets the ink as well
 * as the ground, which keeps it legible whatever the terminal's own colours are. */
static const char *shade_of(uint64_t number, uint64_t largest) {
    static const char *const shades[] = {
        "\033[38;5;231;48;5;54m", "\033[38;5;231;48;5;60m", "\033[38;5;231;48;5;25m",
        "\033[38;5;16;48;5;31m",  "\033[38;5;16;48;5;37m",  "\033[38;5;16;48;5;43m",
        "\033[38;5;16;48;5;78m",  "\033[38;5;16;48;5;114m", "\033[38;5;16;48;5;149m",
        "\033[38;5;16;48;5;185m", "\033[38;5;16;48;5;221m", "\033[38;5;16;48;5;227m"};
    const size_t last = KN_LENGTH(shades) - 1;
    double share = largest ? (double)number / (double)largest : 0;
    return shades[KN_MIN((size_t)(share * (double)(last + 1)), last)];
}

static char *spell_coloured(const grid_writer *writer, const uint64_t *cells, size_t count,
                            char *at) {
    for (size_t i = 0; i < count; i++) {
        if (!is_mark(cells[i])) at = stpcpy(at, shade_of(cells[i], writer->grid->largest));
        at = spell_aligned(at, cells[i], writer->width);
        if (!is_mark(cells[i])) at = stpcpy(at, "\033[0m");
        *at++ = ' ';
    }
    return at;
}

static char *spell_cells(const void *user, uint64_t first, size_t count, char *at) {
    const grid_writer *writer = user;
    uint64_t cols = (uint64_t)writer->grid->cols;
    uint64_t left_in_row = cols - first % cols;
    uint64_t cells[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        size_t fetched = KN_MIN(count - done, (size_t)BATCH);
        writer->grid->fill(writer->grid->user, first + done, fetched, cells);
        for (size_t i = 0; i < fetched;) {
            size_t part = (size_t)KN_MIN(fetched - i, left_in_row);
            at = writer->spell(writer, cells + i, part, at);
            i += part;
            left_in_row -= part;
            if (left_in_row > 0) continue;
            at -= writer->gap;
            *at++ = '\n';
            left_in_row = cols;
        }
    }
    return at;
}

static cells_fn *choose_spelling(const kn_printed_grid *grid, const knight_write_options *options,
                                 unsigned width, kn_cpu cpu) {
    if (options->format == KNIGHT_FORMAT_CSV) return spell_csv;
    if (grid->packed) return spell_packed;
    if (options->colour) return spell_coloured;
#if KN_X86
    if (width <= 8 && cpu >= KN_CPU_AVX2) return spell_narrow_avx2;
#endif
    (void)cpu;
    return width <= 8 ? spell_narrow : spell_wide;
}

uint64_t kn_grid_min_bytes(const kn_printed_grid *grid, knight_format format) {
    uint64_t cells = (uint64_t)grid->rows * (uint64_t)grid->cols;
    uint64_t bytes;
    if (format == KNIGHT_FORMAT_CSV) return 2 * cells;
    if (grid->packed) return cells + (uint64_t)grid->rows;
    bool overflows = __builtin_mul_overflow(cells, kn_digit_count(grid->largest) + 1, &bytes);
    return overflows ? UINT64_MAX : bytes;
}

knight_status kn_write_grid(knight_job *job, const kn_printed_grid *grid,
                            const knight_write_options *options, knight_sink sink) {
    knight_write_options chosen;
    KN_TRY(kn_read_options(job, options, &chosen, sizeof chosen));
    if (chosen.format != KNIGHT_FORMAT_GRID && chosen.format != KNIGHT_FORMAT_CSV)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a map can be written only as grid or csv");
    if (grid->rows == 0)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the infinite board cannot be written as a grid");

    grid_writer writer = {.grid = grid, .width = kn_digit_count(grid->largest)};
    writer.spell = choose_spelling(grid, &chosen, writer.width, job->cpu);
    writer.gap = writer.spell != spell_packed;
    kn_items items = {.count = (uint64_t)grid->rows * (uint64_t)grid->cols,
                      .max_bytes = writer.width + 1 + (chosen.colour ? COLOUR_BYTES : 0),
                      .spell = spell_cells,
                      .user = &writer,
                      .come_in_any_order = grid->fills_anywhere};
    kn_output out;
    KN_TRY(kn_output_open(&out, job, sink, (double)kn_grid_min_bytes(grid, KNIGHT_FORMAT_GRID)));
    if (grid->heading) kn_put_text(&out, grid->heading);
    uint64_t cells = items.count;
    if (grid->layer_rows) items.count = (uint64_t)(grid->layer_rows * grid->cols);
    for (; items.first < cells && out.status == KNIGHT_OK; items.first += items.count) {
        if (items.first) kn_put_char(&out, '\n');
        kn_put_items(&out, &items);
    }
    return kn_output_close(&out);
}
