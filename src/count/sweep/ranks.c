#include "count/sweep/ranks.h"

#include <assert.h>

#include "base/memory.h"

static_assert(KN_MOST_RANKS < 1 << KN_RANK_BITS, "a closed cycle needs a rank too");

/* In `left`, each end that has no arc yet has the lowest bit of its half byte. */
static const uint64_t EACH_NIBBLE = UINT64_C(0x1111111111111111);

static inline kn_pairing_rank rank_among(uint64_t pairing, uint64_t left, unsigned ends) {
    uint64_t rank = 0;
    uint64_t unit = 1;
#pragma GCC unroll 5
    for (; ends > 2; ends -= 2) {
        uint64_t mate = UINT64_C(1) << 4 * (pairing >> __builtin_ctzll(left) & 15);
        left &= left - 1;
        rank += unit * ((left & (mate - 1)) * EACH_NIBBLE >> 60); /* the product adds the bits up */
        unit *= ends - 1;
        left &= ~mate;
    }
    return (kn_pairing_rank)rank;
}

static uint64_t first_ends(unsigned ends) { return EACH_NIBBLE & ((UINT64_C(1) << 4 * ends) - 1); }

kn_pairing_rank kn_rank_of(uint64_t pairing, unsigned ends) {
    assert(ends <= KN_RANKED_ENDS);
    if (pairing == KN_CLOSED_CYCLE) return (kn_pairing_rank)kn_rank_count(ends);
    return rank_among(pairing, first_ends(ends), ends);
}

void kn_rank_widest(uint64_t *pairings, size_t count) {
    for (uint64_t *each = pairings; each < pairings + count; each++) {
        kn_pairing_rank rank = rank_among(*each, first_ends(KN_RANKED_ENDS), KN_RANKED_ENDS);
        *each = *each == KN_CLOSED_CYCLE ? KN_MOST_RANKS : rank;
    }
}

kn_pairing_rank kn_rank_of_rest(uint64_t pairing) {
    uint64_t first_arc = 1 | UINT64_C(1) << 4 * (pairing & 15);
    return rank_among(pairing, first_ends(KN_RANKED_ENDS + 2) ^ first_arc, KN_RANKED_ENDS);
}

static uint64_t pairing_of(size_t rank, unsigned ends) {
    uint64_t left = (UINT64_C(1) << ends) - 1;
    uint64_t pairing = 0;
    for (; ends > 0; ends -= 2) {
        uint64_t end = (uint64_t)__builtin_ctzll(left);
        left &= left - 1;
        uint64_t later = left;
        for (size_t digit = rank % (ends - 1); digit > 0; digit--) later &= later - 1;
        rank /= ends - 1;
        uint64_t mate = (uint64_t)__builtin_ctzll(later);
        left &= ~(UINT64_C(1) << mate);
        pairing |= mate << 4 * end | end << 4 * mate;
    }
    return pairing;
}

kn_ranks *kn_new_ranks(knight_job *job) {
    kn_ranks *ranks = kn_alloc(job, 1, sizeof *ranks);
    if (!ranks) return NULL;
    ranks->job = job;
    ranks->monitor = KN_MONITOR;
    return ranks;
}

void kn_ranks_free(kn_ranks *ranks) {
    for (size_t pairs = 0; ranks && pairs <= KN_RANKED_ENDS / 2; pairs++) {
        kn_free(ranks->pairings[pairs]);
        for (size_t kind = 0; kind < KN_REWIRING_KINDS; kind++)
            for (size_t lower = 0; lower <= 2 * pairs; lower++)
                for (size_t higher = lower; higher <= 2 * pairs; higher++)
                    kn_free(ranks->tables[pairs][kind][lower][higher]);
    }
    kn_free(ranks);
}

static uint64_t *list_pairings(knight_job *job, unsigned ends) {
    uint64_t *list = kn_alloc_raw(job, kn_rank_count(ends), sizeof *list);
    for (size_t rank = 0; list && rank < kn_rank_count(ends); rank++) {
        list[rank] = pairing_of(rank, ends);
        assert(kn_is_pairing(&list[rank], ends) && kn_rank_of(list[rank], ends) == rank);
    }
    return list;
}

const uint64_t *kn_ranked_pairings(kn_ranks *ranks, unsigned ends) {
    _Atomic(uint64_t *) *list = &ranks->pairings[ends / 2];
    if (*list) return *list;
    kn_monitor_enter(&ranks->monitor);
    if (!*list) *list = list_pairings(ranks->job, ends);
    kn_monitor_leave(&ranks->monitor);
    return *list;
}

static kn_pairing_rank *fill_table(knight_job *job, kn_rewiring how, const uint64_t *pairings) {
    enum { BATCH = 256 }; /* on the stack */
    size_t count = kn_rank_count(how.ends);
    kn_pairing_rank *table = kn_alloc_raw(job, count, sizeof *table);
    for (size_t first = 0; table && first < count; first += BATCH) {
        uint64_t rewired[BATCH + 1];
        size_t size = KN_MIN(count - first, (size_t)BATCH);
        kn_rewire(job->cpu, how, pairings + first, 1, size, rewired);
        for (size_t i = 0; i < size; i++)
            table[first + i] = kn_rank_of(rewired[i], kn_ends_after(how));
    }
    return table;
}

const kn_pairing_rank *kn_make_rank_table(kn_ranks *ranks, kn_rewiring how) {
    assert(how.below[0] <= how.below[1] && how.below[1] <= how.ends);
    const uint64_t *pairings = kn_ranked_pairings(ranks, how.ends);
    if (!pairings) return NULL;
    _Atomic(kn_pairing_rank *) *table =
        &ranks->tables[how.ends / 2][how.kind][how.below[0]][how.below[1]];
    kn_monitor_enter(&ranks->monitor);
    if (!*table) *table = fill_table(ranks->job, how, pairings);
    kn_monitor_leave(&ranks->monitor);
    return *table;
}
