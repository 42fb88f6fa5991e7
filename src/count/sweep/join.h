/* Where two sweeps meet: the ways in which a pairing from each makes one single cycle. */
#ifndef KN_COUNT_JOIN_H
#define KN_COUNT_JOIN_H

#include "base/bignum.h"
#include "count/sweep/layer.h"

typedef struct kn_half {
    kn_group group;
    size_t limbs;
    uint8_t names[KN_SLOTS]; /* of its loose ends, the same for the same square in both halves */
} kn_half;

/* One thread's memory, and its sum. Start it as {job}. */
typedef struct kn_joiner {
    knight_job *job;
    kn_natural sum;
    struct kn_arcs *arcs;
    size_t capacity;
} kn_joiner;

/* Adds `weight` times the number of ways to the sum. */
knight_status kn_join(kn_joiner *joiner, unsigned ends, const kn_half *one, const kn_half *other,
                      uint64_t weight);
void kn_joiner_free(kn_joiner *joiner);

#endif
