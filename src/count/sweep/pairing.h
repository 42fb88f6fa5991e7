/* A pairing gives each loose end, numbered in the order of the slots, the number of its mate. Up to
 * 16 ends take four bits each, in one word; more take a byte each. */
#ifndef KN_COUNT_PAIRING_H
#define KN_COUNT_PAIRING_H

#include "count/sweep/step.h"

enum { KN_NARROW_ENDS = 16, KN_PAIRING_WORDS = KN_SLOTS / 8 };

/* No pairing has an end that is its own mate, as the last of 16 would be here. */
#define KN_CLOSED_CYCLE UINT64_MAX

static inline size_t kn_pairing_words(unsigned ends) {
    return ends <= KN_NARROW_ENDS ? 1 : (ends + 7) / 8;
}

void kn_unpack_pairing(const uint64_t *pairing, unsigned ends, uint8_t mates[KN_SLOTS]);

/* What a new path does to the pairings of one pattern. Each end of the path either meets a loose
 * end, which then goes, or is a new loose end itself. */
typedef struct kn_rewiring {
    unsigned ends_before, ends_after;
    unsigned gone_count;
    int8_t gone[2], come[2]; /* by their old and new numbers, ascending; the rest are INT8_MAX */
} kn_rewiring;

kn_rewiring kn_plan_rewiring(kn_pattern before, const kn_choice *choice);

/* Rewires `count` pairings that lie `stride` words apart, and stores the results side by side, with
 * KN_CLOSED_CYCLE first in one whose path closed a cycle. It may store one more. */
void kn_rewire(kn_cpu cpu, const kn_rewiring *how, const uint64_t *from, size_t stride,
               size_t count, uint64_t *to);

#endif
