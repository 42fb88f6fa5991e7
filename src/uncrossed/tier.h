/* One turn of a sweep, written down: its states, and the arcs by which choices lead from them to
 * those of the next turn. Tiers can be run backwards, again and again, without any hashing. */
#ifndef KN_UNCROSSED_TIER_H
#define KN_UNCROSSED_TIER_H

#include "base/meter.h"
#include "uncrossed/state.h"

/* An arc is a choice, and above that the number of a state. */
enum {
    KN_CHOICE_BITS = 8,
    KN_COMPLETED = (1 << 24) - 1, /* in place of that number */
    KN_HOPELESS = INT32_MIN / 4   /* the worth of a state that leads to nothing */
};

static inline uint32_t kn_arc(uint32_t head, uint32_t choice) {
    return head << KN_CHOICE_BITS | choice;
}
static inline uint32_t kn_arc_choice(uint32_t arc) { return arc & ((1U << KN_CHOICE_BITS) - 1); }
static inline uint32_t kn_arc_head(uint32_t arc) { return arc >> KN_CHOICE_BITS; }

typedef struct kn_sweep_tier {
    uint32_t count;   /* of the states */
    uint32_t *firsts; /* for each its first arc, and one more */
    uint32_t *arcs;
    size_t first_capacity, arc_capacity;
} kn_sweep_tier;

void kn_tier_free(kn_sweep_tier *tier);

/* Adds those of `states` that the tier lacks, and puts the states that they lead to into `next`.
 * Both hold keys alone. KN_OVER_LIMIT if that uses up the meter's work. */
knight_status kn_extend_tier(kn_meter *meter, const kn_scan *scan, const kn_table *states,
                             kn_table *next, kn_sweep_tier *tier);

/* A state's *worth* is the most that it can yet gain. This finds those of a tier from those of the
 * next, given the gain of each choice. */
void kn_weigh_tier(const kn_sweep_tier *tier, const int32_t *gains, const int32_t *next,
                   int32_t *worths);

/* KN_OVER_LIMIT, for a sweep that is given up. */
knight_status kn_too_many_states(knight_job *job);

/* Whether a sweep that goes on at so much work for each turn is bound to pass the meter's limit.
 * Its last turns are cheap. */
static inline bool kn_will_run_out(const kn_meter *meter, const kn_scan *scan, uint64_t turn_work) {
    uint32_t dear_turns =
        scan->plot->count - KN_MIN(scan->plot->count, scan->awake + scan->plot->slots / 2);
    return meter->work + turn_work * dear_turns / 2 > meter->limit;
}

#endif
