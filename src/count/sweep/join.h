/* Where two sweeps meet: the ways in which a pairing from each makes one single cycle. */
#ifndef KN_COUNT_JOIN_H
#define KN_COUNT_JOIN_H

#include "base/bignum.h"
#include "count/sweep/group.h"

typedef struct kn_half {
    kn_group group;
    kn_entry_form form;
    uint8_t names[KN_MOST_SLOTS]; /* of its loose ends; a square has one name in both halves */
} kn_half;

/* One thread's memory, and its sum. Start it with the job and the ranks, and the rest 0. */
typedef struct kn_joiner {
    knight_job *job;
    kn_ranks *ranks;
    kn_natural sum;
    struct kn_arcs *arcs;
    size_t arc_capacity;
    uint64_t *words;
    size_t word_capacity;
} kn_joiner;

/* Two halves of one pattern, neither of them empty. */
typedef struct kn_meeting {
    kn_joiner *joiner;
    unsigned ends;
    const kn_half *shorter, *longer;
    uint8_t to_longer[KN_MOST_SLOTS]; /* the shorter half's ends, as the longer numbers them */
    uint64_t weight;
} kn_meeting;

/* Adds `weight` times the number of ways to the sum, by the quicker of the two methods below. */
knight_status kn_join(kn_joiner *joiner, const kn_half *one, const kn_half *other, uint64_t weight);
void kn_joiner_free(kn_joiner *joiner);

/* About how many cycles of the processor that takes, for groups of these sizes and short numbers.
 */
double kn_join_cycles(unsigned ends, double shorter, double longer);

knight_status kn_join_by_pairs(const kn_meeting *both);
knight_status kn_join_by_folding(const kn_meeting *both);

#endif
