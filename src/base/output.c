#include "base/output.h"

#include <assert.h>
#include <stdarg.h>
#include <string.h>

#include "base/memory.h"

/* Large enough to make system calls rare, and small enough to stay in the cache. */
enum { LARGE_BUFFER = 256 << 10 };

/* Field by field, since clearing the small buffer would take longer than writing a tour. */
knight_status kn_output_open(kn_output *out, knight_job *job, knight_sink sink, double expected) {
    bool is_short = expected > 0 && expected < sizeof out->small_buffer;
    bool is_small = is_short || kn_memory_left(job) / 4 < LARGE_BUFFER;
    out->job = job;
    out->sink = sink;
    out->status = KNIGHT_OK;
    out->flushed = 0;
    out->expected = expected;
    out->buffer = out->at = is_small ? out->small_buffer : kn_alloc_raw(job, LARGE_BUFFER, 1);
    if (!out->buffer) return kn_no_memory();
    out->end = out->buffer + (is_small ? sizeof out->small_buffer : LARGE_BUFFER);
    return KNIGHT_OK;
}

static void drain(kn_output *out) {
    size_t size = (size_t)(out->at - out->buffer);
    out->at = out->buffer;
    if (out->status == KNIGHT_OK && size && !out->sink.write(out->sink.user, out->buffer, size))
        out->status = KN_FAIL(out->job, KNIGHT_SYSTEM_ERROR, "the output could not be written");
}

void kn_output_flush(kn_output *out) {
    out->flushed += (double)(out->at - out->buffer);
    drain(out);
    double done = out->expected > 0 ? KN_MIN(out->flushed / out->expected, 1.0) : KN_UNKNOWN;
    if (out->status == KNIGHT_OK) out->status = kn_progress(out->job, "writing", done);
}

knight_status kn_output_close(kn_output *out) {
    drain(out);
    if (out->buffer != out->small_buffer) kn_free(out->buffer);
    return out->status;
}

void kn_put_bytes(kn_output *out, const void *bytes, size_t size) {
    const char *next = bytes;
    while (size) {
        char *room = kn_output_room(out, 1);
        size_t part = KN_MIN(size, (size_t)(out->end - room));
        memcpy(room, next, part);
        out->at += part;
        next += part;
        size -= part;
    }
}

void kn_put_text(kn_output *out, const char *text) { kn_put_bytes(out, text, strlen(text)); }

void kn_put_format(kn_output *out, const char *format, ...) {
    char *room = kn_output_room(out, KN_OUTPUT_ROOM);
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(room, KN_OUTPUT_ROOM, format, arguments);
    va_end(arguments);
    assert(size >= 0 && size < KN_OUTPUT_ROOM);
    out->at += KN_MIN(size, KN_OUTPUT_ROOM - 1);
}
