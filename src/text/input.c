#include "text/input.h"

#include <string.h>

#include "text/unicode.h"

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, REPLACEMENT = 0xFFFD };

void kn_input_open(kn_input *input, knight_job *job, knight_source source) {
    input->job = job;
    input->source = source;
    input->name = source.name ? source.name : "input";
    input->encoding = KN_ENCODING_UNKNOWN;
    input->ended = false;
    input->raw_size = input->ready_at = input->ready_size = 0;
}

static knight_status read_source(kn_input *input, void *buffer, size_t capacity, size_t *size) {
    *size = 0;
    if (input->ended) return KNIGHT_OK;
    ptrdiff_t stored = input->source.read(input->source.user, buffer, capacity);
    if (stored < 0 || (size_t)stored > capacity)
        return KN_FAIL(input->job, KNIGHT_SYSTEM_ERROR, "%s could not be read", input->name);
    input->ended = stored == 0;
    *size = (size_t)stored;
    return KNIGHT_OK;
}

static knight_status fill_raw(kn_input *input) {
    while (input->raw_size < KN_INPUT_PIECE && !input->ended) {
        size_t size;
        KN_TRY(read_source(input, input->raw + input->raw_size, KN_INPUT_PIECE - input->raw_size,
                           &size));
        input->raw_size += size;
    }
    return KNIGHT_OK;
}

static void drop_raw(kn_input *input, size_t size) {
    input->raw_size -= size;
    memmove(input->raw, input->raw + size, input->raw_size);
}

static bool drop_mark(kn_input *input, const char *mark) {
    size_t size = strlen(mark);
    if (input->raw_size < size || memcmp(input->raw, mark, size) != 0) return false;
    drop_raw(input, size);
    return true;
}

/* Not '%', which is the high byte of the lines of a frame. */
static bool is_everyday_ascii(uint8_t byte) {
    return (byte >= ' ' && byte <= '~' && byte != '%') || byte == '\n' || byte == '\t';
}

/* Without a mark, UTF-16 shows by the zero byte beside each ASCII character. */
static kn_encoding detect_encoding(kn_input *input) {
    enum { RAREST_ASCII = 16 };
    if (drop_mark(input, "\xEF\xBB\xBF")) return KN_ENCODING_BYTES;
    if (drop_mark(input, "\xFF\xFE")) return KN_ENCODING_UTF16_LE;
    if (drop_mark(input, "\xFE\xFF")) return KN_ENCODING_UTF16_BE;
    if (!memchr(input->raw, 0, input->raw_size)) return KN_ENCODING_BYTES;

    size_t little = 0, big = 0, zeros = 0;
    for (size_t i = 0; i + 1 < input->raw_size; i += 2) {
        little += is_everyday_ascii(input->raw[i]) && input->raw[i + 1] == 0;
        big += input->raw[i] == 0 && is_everyday_ascii(input->raw[i + 1]);
        zeros += input->raw[i] == 0 || input->raw[i + 1] == 0;
    }
    bool is_one_stray = zeros == 1 && input->raw_size > 2;
    if (is_one_stray || KN_MAX(little, big) * RAREST_ASCII <= input->raw_size / 2)
        return KN_ENCODING_BYTES;
    return little >= big ? KN_ENCODING_UTF16_LE : KN_ENCODING_UTF16_BE;
}

static uint32_t unit_at(const kn_input *input, size_t at) {
    size_t high = input->encoding == KN_ENCODING_UTF16_LE;
    return (uint32_t)input->raw[at + high] << 8 | input->raw[at + 1 - high];
}

static bool is_surrogate(uint32_t unit, uint32_t kind) { return (unit & 0xFC00) == kind; }

/* Half a character at the end of a full piece waits for the next piece. */
static void convert_utf16(kn_input *input) {
    size_t at = 0;
    while (at + 2 <= input->raw_size) {
        uint32_t code = unit_at(input, at);
        bool has_next = at + 4 <= input->raw_size;
        if (is_surrogate(code, HIGH_SURROGATE) && !has_next && !input->ended) break;
        at += 2;
        if (is_surrogate(code, HIGH_SURROGATE) && has_next &&
            is_surrogate(unit_at(input, at), LOW_SURROGATE)) {
            code = 0x10000 + ((code - HIGH_SURROGATE) << 10) + unit_at(input, at) - LOW_SURROGATE;
            at += 2;
        } else if (is_surrogate(code, HIGH_SURROGATE) || is_surrogate(code, LOW_SURROGATE)) {
            code = REPLACEMENT;
        }
        input->ready_size += kn_encode_utf8(code, input->ready + input->ready_size);
    }
    drop_raw(input, at);
}

static knight_status prepare_piece(kn_input *input) {
    KN_TRY(fill_raw(input));
    if (input->encoding == KN_ENCODING_UNKNOWN) input->encoding = detect_encoding(input);
    input->ready_at = input->ready_size = 0;
    if (input->encoding != KN_ENCODING_BYTES) {
        convert_utf16(input);
        return KNIGHT_OK;
    }
    memcpy(input->ready, input->raw, input->raw_size);
    input->ready_size = input->raw_size;
    input->raw_size = 0;
    return KNIGHT_OK;
}

knight_status kn_input_read(kn_input *input, char *buffer, size_t capacity, size_t *size) {
    *size = 0;
    if (input->ready_at == input->ready_size) {
        if (input->encoding == KN_ENCODING_BYTES) return read_source(input, buffer, capacity, size);
        KN_TRY(prepare_piece(input));
    }
    *size = KN_MIN(capacity, input->ready_size - input->ready_at);
    memcpy(buffer, input->ready + input->ready_at, *size);
    input->ready_at += *size;
    return KNIGHT_OK;
}
