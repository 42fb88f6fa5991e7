#include "count/sweep/meet.h"

#include "base/workers.h"

/* A thread takes at most so many units at a time. A join is worth four patterns of a step, and one
 * more for every few states. */
enum { SHARE = 32, EFFORT_OF_JOIN = 4, STATES_PER_EFFORT = 8 };

typedef struct joining {
    const kn_pool *pool;
    const kn_middle *middle;
    const kn_sweep_layer *layers[2];
    const kn_patterns *units;
    kn_unit_queue queue;
    uint64_t share;
    kn_monitor monitor; /* guards the sum */
    kn_natural *sum;
} joining;

/* Returns false if the side has no such pattern. A loose end is named by its slot on the right. */
static bool find_half(const joining *all, int side, kn_slot_pattern pattern, kn_half *half) {
    const kn_sweep_layer *layer = all->layers[side];
    const kn_plan_symmetry *mirror = side == KN_LEFT ? all->middle->mirror : NULL;
    uint64_t place = kn_find_pattern(&layer->patterns, pattern);
    if (place == KN_NO_PLACE) return false;
    half->group = layer->groups[place];
    half->form = kn_form_in(layer, pattern);
    __builtin_prefetch(half->group.entries);
    uint8_t *name = half->names;
    for (kn_slot_pattern ends = pattern & KN_ONES; ends; ends &= ends - 1) {
        uint8_t slot = (uint8_t)(__builtin_ctzll(ends) / 2);
        *name++ = mirror ? mirror->slots[slot] : slot;
    }
    return true;
}

/* All the halves are found first, so that their entries come from memory together. */
static knight_status join_share(const joining *all, kn_joiner *joiner, kn_range places) {
    kn_slot_pattern units[KN_BLOCK];
    size_t count = kn_list_patterns(all->units, places.first, places.end, units);
    kn_half halves[SHARE][2];
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        kn_slot_pattern unit = units[i];
        units[found] = unit;
        found +=
            find_half(all, KN_LEFT, unit, &halves[found][KN_LEFT]) &&
            find_half(all, KN_RIGHT, kn_partner_of(all->middle, unit), &halves[found][KN_RIGHT]);
    }
    for (size_t i = 0; i < found; i++)
        KN_TRY(kn_join(joiner, &halves[i][KN_LEFT], &halves[i][KN_RIGHT],
                       kn_orbit_size(all->middle, units[i])));
    return kn_poll(joiner->job);
}

static knight_status join_shares(void *shared, unsigned thread) {
    (void)thread;
    joining *all = shared;
    kn_joiner joiner = {.job = all->pool->job, .ranks = all->pool->ranks};
    knight_status status = KNIGHT_OK;
    while (status == KNIGHT_OK) {
        uint64_t first = atomic_fetch_add(&all->queue.next, all->share);
        if (first >= all->queue.end) break;
        status =
            join_share(all, &joiner, (kn_range){first, KN_MIN(first + all->share, all->queue.end)});
    }
    kn_monitor_enter(&all->monitor);
    if (status == KNIGHT_OK) status = kn_add_natural(joiner.job, all->sum, &joiner.sum, 1);
    kn_monitor_leave(&all->monitor);
    kn_joiner_free(&joiner);
    return status;
}

knight_status kn_meet(const kn_pool *pool, const kn_middle *middle, const kn_sweep_layer *left,
                      const kn_sweep_layer *right, const kn_patterns *units, kn_range places,
                      kn_natural *sum) {
    enum { SHARES_PER_THREAD = 128 }; /* one unit may take thousands of times as long as another */
    uint64_t count = kn_range_size(places);
    uint64_t states = left->states / KN_MAX(left->patterns.count, 1); /* in a group */
    unsigned threads =
        kn_threads_for(pool->job, count * (EFFORT_OF_JOIN + states / STATES_PER_EFFORT));
    uint64_t share = threads == 1 ? SHARE : 1 + count / threads / SHARES_PER_THREAD;
    joining all = {.pool = pool,
                   .middle = middle,
                   .layers = {left, right},
                   .units = units,
                   .queue = {places.first, places.end},
                   .share = KN_MIN(share, SHARE),
                   .monitor = KN_MONITOR,
                   .sum = sum};
    return kn_run_workers(threads, join_shares, &all);
}
