/* What the libFuzzer targets share. The first byte of an input chooses options, and the rest is the
 * text to read. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <stdlib.h>
#include <string.h>

#include "knight.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct text {
    const uint8_t *bytes;
    size_t size;
} text;

static inline void require(bool holds) {
    if (!holds) abort();
}

/* Its limits keep a short input that names a vast board from stalling the run. */
static inline knight_job *new_job(void) {
    knight_job *job = knight_job_new();
    require(job != NULL);
    knight_job_set_threads(job, 1);
    knight_job_set_memory_limit(job, 32 << 20);
    knight_job_set_time_limit(job, 1);
    return job;
}

/* Nothing that an input holds may look like a failure of the system. */
static inline void end_job(knight_job *job, knight_status status) {
    require(status != KNIGHT_SYSTEM_ERROR);
    require(status == KNIGHT_OK || knight_job_message(job)[0] != '\0');
    knight_job_free(job);
}

static inline void require_place(const knight_job *job, knight_status status) {
    require(status != KNIGHT_BAD_INPUT || strncmp(knight_job_message(job), "input:", 6) == 0);
}

static inline ptrdiff_t read_text(void *user, void *buffer, size_t capacity) {
    text *rest = user;
    size_t size = capacity < rest->size ? capacity : rest->size;
    memcpy(buffer, rest->bytes, size);
    rest->bytes += size;
    rest->size -= size;
    return (ptrdiff_t)size;
}

static inline knight_source source_of(text *input) {
    return (knight_source){read_text, input, NULL};
}

static inline bool discard(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    return true;
}

#endif
