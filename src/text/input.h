/* A source as UTF-8 bytes. A byte-order mark is dropped, and UTF-16, with or without one, is
 * converted. Past its first few bytes, other input goes straight into the caller's buffer. */
#ifndef KN_TEXT_INPUT_H
#define KN_TEXT_INPUT_H

#include "base/job.h"

enum { KN_INPUT_PIECE = 2048 };

typedef enum kn_encoding {
    KN_ENCODING_UNKNOWN, /* nothing is read yet */
    KN_ENCODING_BYTES,
    KN_ENCODING_UTF16_LE,
    KN_ENCODING_UTF16_BE
} kn_encoding;

typedef struct kn_input {
    knight_job *job;
    knight_source source;
    const char *name; /* for messages; never NULL */
    kn_encoding encoding;
    bool ended;

    size_t raw_size;             /* read from the source, and not yet converted */
    size_t ready_at, ready_size; /* converted, and not yet handed out */
    uint8_t raw[KN_INPUT_PIECE];
    char ready[KN_INPUT_PIECE / 2 * 3];
} kn_input;

/* Takes no memory, so there is nothing to close. */
void kn_input_open(kn_input *input, knight_job *job, knight_source source);

/* Stores from 1 to `capacity` bytes and sets `*size` to how many; 0 at the end of the input. A
 * character may be split between two calls. KNIGHT_SYSTEM_ERROR if the source fails. */
knight_status kn_input_read(kn_input *input, char *buffer, size_t capacity, size_t *size);

#endif
