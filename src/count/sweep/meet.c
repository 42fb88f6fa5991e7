#include "count/sweep/meet.h"

#include "base/workers.h"

enum { SHARE = 16 };

static kn_pattern image_of(const kn_middle *middle, const kn_symmetry *symmetry,
                           kn_pattern pattern) {
    kn_pattern image = 0;
    if (symmetry->swaps) pattern = middle->full - pattern;
    for (unsigned slot = 0; pattern; slot++, pattern >>= 2)
        image |= kn_in_slot(symmetry->slots[slot], pattern & 3);
    return image;
}

kn_pattern kn_partner(const kn_middle *middle, kn_pattern pattern) {
    return middle->mirror ? image_of(middle, middle->mirror, pattern) : middle->full - pattern;
}

unsigned kn_orbit_weight(const kn_middle *middle, kn_pattern pattern) {
    unsigned fixing = 1;
    for (unsigned i = 1; i < middle->symmetry_count; i++) {
        kn_pattern image = image_of(middle, &middle->symmetries[i], pattern);
        if (image < pattern) return 0;
        fixing += image == pattern;
    }
    return KN_MAX(middle->symmetry_count, 1) / fixing;
}

static knight_status join_pattern(const kn_middle *middle, kn_joiner *joiner, kn_pattern pattern) {
    kn_pattern both[] = {pattern, kn_partner(middle, pattern)};
    kn_half halves[2];
    for (int side = KN_LEFT; side <= KN_RIGHT; side++) {
        size_t place = kn_find_pattern(middle->patterns[side], both[side]);
        if (place == SIZE_MAX) return KNIGHT_OK;
        halves[side] =
            (kn_half){middle->layers[side]->groups[place], middle->layers[side]->limbs, {0}};
        uint8_t *name = halves[side].names;
        for (kn_pattern ends = both[side] & KN_ONES; ends; ends &= ends - 1) {
            unsigned slot = (unsigned)__builtin_ctzll(ends) / 2;
            *name++ =
                side == KN_LEFT && middle->mirror ? middle->mirror->slots[slot] : (uint8_t)slot;
        }
    }
    return kn_join(joiner, kn_loose_ends(pattern), &halves[0], &halves[1],
                   kn_orbit_weight(middle, pattern));
}

typedef struct meeting {
    knight_job *job;
    const kn_middle *middle;
    const kn_pattern *patterns;
    size_t count;
    atomic_size_t next;
    kn_monitor monitor;
    kn_natural *sum;
} meeting;

static knight_status join_patterns(void *shared, unsigned worker) {
    meeting *all = shared;
    kn_joiner joiner = {.job = all->job};
    knight_status status = KNIGHT_OK;
    (void)worker;
    for (size_t first;
         status == KNIGHT_OK && (first = atomic_fetch_add(&all->next, SHARE)) < all->count;) {
        status = kn_poll(all->job);
        for (size_t i = first; i < KN_MIN(first + SHARE, all->count) && status == KNIGHT_OK; i++)
            status = join_pattern(all->middle, &joiner, all->patterns[i]);
    }
    kn_monitor_enter(&all->monitor);
    if (status == KNIGHT_OK) status = kn_add_natural(all->job, all->sum, &joiner.sum, 1);
    kn_monitor_leave(&all->monitor);
    kn_joiner_free(&joiner);
    return status;
}

knight_status kn_meet(knight_job *job, const kn_middle *middle, const kn_pattern *patterns,
                      size_t count, kn_natural *sum) {
    meeting all = {job, middle, patterns, count, 0, KN_MONITOR, sum};
    return kn_run_workers(kn_threads_for(job, 4 * count), join_patterns, &all);
}
