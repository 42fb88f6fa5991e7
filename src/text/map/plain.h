/* The rows of a large map are nearly all one mark for a hole and one or two for a free square. This
 * turns them into bits, 64 characters at a time. */
#ifndef KN_TEXT_MAP_PLAIN_H
#define KN_TEXT_MAP_PLAIN_H

#include <stddef.h>
#include <stdint.h>

#include "base/cpu.h"

typedef struct kn_plain_marks {
    char hole;
    char free[2];
} kn_plain_marks;

/* Sets a bit for each hole among `size` characters, in words that it overwrites. It returns a bit
 * for each that is none of the marks, at its place modulo 64. It reads on to the end of the
 * last 64. */
uint64_t kn_read_plain_marks(kn_cpu cpu, kn_plain_marks marks, const char *text, size_t size,
                             uint64_t *holes);

#endif
