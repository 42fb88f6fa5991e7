/* The shorter group becomes a list of arcs, and the longer goes through the kernel's lanes. Long
 * numbers of the first are taken 32 bits at a time. */
#include "count/sweep/join.h"

#include <string.h>

#include "base/memory.h"
#include "count/sweep/join_kernel.h"

enum { LONG_LIST = 1 << 12 };

typedef struct meeting {
    kn_joiner *joiner;
    unsigned ends, depth;
    size_t words; /* of a pairing */
    const kn_half *listed, *laned;
    uint8_t to_laned[KN_SLOTS]; /* the listed half's ends, as the laned half numbers them */
    kn_arcs *list;
    size_t count;
    uint64_t total, weight; /* the ways in the list; the factor for the sum */
} meeting;

static void list_arcs(const meeting *both, const uint64_t *pairing, kn_arcs *arcs) {
    uint8_t mates[KN_SLOTS], *next = arcs->ends;
    kn_unpack_pairing(pairing, both->ends, mates);
    for (unsigned padding = both->ends; padding < 2 * KN_TAIL_ARCS; padding++)
        *next++ = KN_IDLE_END;
    for (uint64_t left = (UINT64_C(1) << both->ends) - 1; left;) {
        unsigned end = (unsigned)__builtin_ctzll(left);
        left &= (left - 1) & ~(UINT64_C(1) << mates[end]);
        *next++ = both->to_laned[end];
        *next++ = both->to_laned[mates[end]];
    }
}

/* A radix sort by the second end of each of the first arcs; the first end follows from the rest. */
static void sort_arcs(meeting *both) {
    kn_arcs *spare = both->list + both->count;
    for (unsigned level = both->depth; level-- > 0;) {
        size_t firsts[KN_SLOTS + 1] = {0};
        for (size_t i = 0; i < both->count; i++) firsts[both->list[i].ends[2 * level + 1] + 1]++;
        for (unsigned end = 1; end < both->ends; end++) firsts[end] += firsts[end - 1];
        for (size_t i = 0; i < both->count; i++)
            spare[firsts[both->list[i].ends[2 * level + 1]]++] = both->list[i];
        kn_arcs *sorted = spare;
        spare = both->list;
        both->list = sorted;
    }
    for (kn_arcs *next = both->list + 1; next < both->list + both->count; next++)
        while (next->shared < both->depth &&
               next->ends[2 * next->shared + 1] == next[-1].ends[2 * next->shared + 1])
            next->shared++;
}

static void list_digit(meeting *both, size_t digit) {
    const kn_half *half = both->listed;
    both->list = both->joiner->arcs;
    both->total = both->count = 0;
    for (size_t i = 0; i < half->group.count; i++) {
        const uint64_t *entry = half->group.entries + i * (both->words + half->limbs);
        kn_arcs *next = &both->list[both->count];
        next->ways = (uint32_t)(entry[both->words + digit / 2] >> digit % 2 * 32);
        next->shared = 0;
        if (!next->ways) continue;
        list_arcs(both, entry, next);
        both->count++;
        both->total += next->ways;
    }
    if (both->laned->group.count > KN_LANES) sort_arcs(both);
}

static void fill_lanes(const meeting *both, const uint64_t *entries, size_t count,
                       kn_lanes *lanes) {
    for (size_t lane = 0; lane < count; lane++) {
        uint8_t mates[KN_SLOTS];
        kn_unpack_pairing(entries + lane * (both->words + both->laned->limbs), both->ends, mates);
        for (unsigned end = 0; end < both->ends; end++) lanes->mates[end][lane] = mates[end];
    }
}

static knight_status add_lanes(const meeting *both, const uint64_t *entries, size_t count,
                               const uint64_t sums[KN_LANES], size_t digit) {
    kn_joiner *joiner = both->joiner;
    size_t limbs = both->laned->limbs;
    uint64_t small = 0, product;
    for (size_t lane = 0; lane < count; lane++) {
        const uint64_t *ways = entries + lane * (both->words + limbs) + both->words;
        if (limbs == 1 && !__builtin_mul_overflow(*ways, sums[lane], &product) &&
            product >> 58 == 0)
            small += product;
        else
            KN_TRY(kn_add_product(joiner->job, &joiner->sum, ways, limbs, sums[lane] * both->weight,
                                  digit));
    }
    return kn_add_product(joiner->job, &joiner->sum, &small, 1, both->weight, digit);
}

/* The kernel sums in 32 bits, so a heavy list goes in runs that cannot overflow. */
static void run_kernel(const meeting *both, kn_lanes *levels, uint64_t sums[KN_LANES]) {
    kn_join_kernel *kernel = kn_choose_join_kernel(both->joiner->job->cpu);
    for (size_t first = 0, end; first < both->count; first = end) {
        uint64_t total = 0;
        end = both->total <= UINT32_MAX ? both->count : first;
        while (end < both->count && (total += both->list[end].ways) <= UINT32_MAX) end++;
        kernel(levels, both->depth, both->list + first, end - first, sums);
    }
}

static knight_status join_digit(const meeting *both, size_t digit) {
    kn_lanes levels[KN_SLOTS / 2 - KN_TAIL_ARCS + 1];
    memset(levels[0].mates, 0, both->ends * sizeof levels[0].mates[0]);
    memset(&levels[0].mates[KN_IDLE_END], UINT8_MAX, KN_LANES);
    memset(levels[0].alive, UINT8_MAX, KN_LANES);
    const kn_group *laned = &both->laned->group;
    for (size_t done = 0; done < laned->count; done += KN_LANES) {
        const uint64_t *entries = laned->entries + done * (both->words + both->laned->limbs);
        size_t count = KN_MIN(laned->count - done, (size_t)KN_LANES);
        uint64_t sums[KN_LANES] = {0};
        fill_lanes(both, entries, count, levels);
        run_kernel(both, levels, sums);
        KN_TRY(add_lanes(both, entries, count, sums, digit));
        if (both->count > LONG_LIST) KN_TRY(kn_poll(both->joiner->job));
    }
    return KNIGHT_OK;
}

knight_status kn_join(kn_joiner *joiner, unsigned ends, const kn_half *one, const kn_half *other,
                      uint64_t weight) {
    bool in_order = one->group.count <= other->group.count;
    meeting both = {joiner,
                    ends,
                    KN_MAX(ends / 2, KN_TAIL_ARCS) - KN_TAIL_ARCS,
                    kn_pairing_words(ends),
                    in_order ? one : other,
                    in_order ? other : one,
                    .weight = weight};
    if (ends == 0 || both.listed->group.count == 0) return KNIGHT_OK;
    uint8_t named[KN_SLOTS];
    for (unsigned end = 0; end < ends; end++) named[both.laned->names[end]] = (uint8_t)end;
    for (unsigned end = 0; end < ends; end++) both.to_laned[end] = named[both.listed->names[end]];
    KN_TRY(kn_reserve(joiner->job, &joiner->arcs, &joiner->capacity, 2 * both.listed->group.count,
                      sizeof(kn_arcs)));
    for (size_t digit = 0; digit < 2 * both.listed->limbs; digit++) {
        list_digit(&both, digit);
        if (both.count) KN_TRY(join_digit(&both, digit));
    }
    return KNIGHT_OK;
}

void kn_joiner_free(kn_joiner *joiner) {
    kn_free(joiner->sum.limbs);
    kn_free(joiner->arcs);
}
