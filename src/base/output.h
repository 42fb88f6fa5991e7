/* Buffered writing to a sink. The first failure sticks and later writes are dropped, so a writer
 * need only test `status` to leave a long loop, and return what kn_output_close returns. */
#ifndef KN_BASE_OUTPUT_H
#define KN_BASE_OUTPUT_H

#include "base/job.h"

/* The most that kn_output_room may be asked for, and the least that the buffer holds. */
enum { KN_OUTPUT_ROOM = 4096 };

/* Once it is open, it must stay where it is. */
typedef struct kn_output {
    knight_job *job;
    knight_sink sink;
    knight_status status;
    char *buffer, *at, *end;
    double flushed, expected; /* bytes, for progress */
    /* Short output needs no allocation: a series of tours is written one by one. */
    char small_buffer[2 * KN_OUTPUT_ROOM];
} kn_output;

/* `expected` is a guess at the size in bytes, or 0. It sizes the buffer and measures progress. */
knight_status kn_output_open(kn_output *out, knight_job *job, knight_sink sink, double expected);
/* Only once. */
knight_status kn_output_close(kn_output *out);

/* Empties the buffer. Long output is stopped here when the job is cancelled or out of time. */
void kn_output_flush(kn_output *out);

/* Where `bytes` may be stored. The caller then moves `out->at` past those it used. */
static inline char *kn_output_room(kn_output *out, size_t bytes) {
    if ((size_t)(out->end - out->at) < bytes) kn_output_flush(out);
    return out->at;
}

static inline void kn_put_char(kn_output *out, char c) {
    *kn_output_room(out, 1) = c;
    out->at++;
}

void kn_put_bytes(kn_output *out, const void *bytes, size_t size);
void kn_put_text(kn_output *out, const char *text);
/* For less than KN_OUTPUT_ROOM bytes: users' text goes through kn_put_text. */
void kn_put_format(kn_output *out, const char *format, ...) KN_PRINTF(2);

#endif
