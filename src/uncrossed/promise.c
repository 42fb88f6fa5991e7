/* A state promises the moves that it has made, and a share of a move for each awake vertex that may
 * yet be used. States with many strands promise most, and pay late, when those must all be joined.
 * So a state competes only within its group: those with about as many strands, and as many ends
 * left.
 *
 * The library's other beams choose otherwise, and must. That of magic tours has costs in floating
 * point and no groups, and thins out while its children are still being made. That of estimates
 * must be unbiased, so it draws lots and never just keeps the best. */
#include "uncrossed/promise.h"

enum {
    MOVE = 64,
    SPREAD = 4, /* of the shares, either way */
    END_KINDS = KN_ENDS_LEFT,
    GROUPS = 256,
    MOST_LAG = 1023,
    /* An end that is spent early is missed later. */
    MOST_LAG_PER_END = 32
};

/* These were fitted on boards from 14x14 to 20x20. */
static const kn_taste USUAL = {
    .shares = {{0, 20, 32, 48, 52, 61, 63, 64}, {-18, 23, 28, 31, 33, 33, 33, 33}}};

kn_taste kn_draw_taste(uint64_t seed) {
    kn_taste taste = USUAL;
    taste.random = kn_random_new(seed, 0);
    taste.lag_per_end = kn_random_below(&taste.random, MOST_LAG_PER_END);
    for (unsigned strands = 0; strands < 2; strands++)
        for (unsigned ways = 1; ways <= KN_MOST_RATED_WAYS; ways++)
            taste.shares[strands][ways] +=
                (int32_t)kn_random_below(&taste.random, 2 * SPREAD + 1) - SPREAD;
    return taste;
}

uint32_t kn_rate_state(kn_taste *taste, const kn_scan *scan, uint64_t *state, uint32_t moves) {
    const uint8_t *mates = kn_mates(scan, state), *ways = kn_ways_left(scan, state);
    int32_t promise = (int32_t)(moves * MOVE + kn_random_below(&taste->random, 2));
    uint32_t strands = 0;
    for (uint32_t slot = 1; slot < scan->plot->slots; slot++) {
        strands += mates[slot] != 0;
        promise += taste->shares[mates[slot] != 0][KN_MIN(ways[slot], KN_MOST_RATED_WAYS)];
    }
    uint32_t group = KN_MIN(strands / 2, GROUPS / END_KINDS - 1) * END_KINDS;
    return (uint32_t)KN_MAX(promise, 0) * GROUPS + group + (mates[0] & KN_ENDS_LEFT);
}

/* By how far each lags behind the best of its group. Those best all go on, if there is room. */
void kn_pick_promising(const kn_taste *taste, uint32_t *ratings, uint32_t count, uint32_t wanted) {
    uint32_t best[GROUPS] = {0}, tally[MOST_LAG + 1] = {0};
    for (uint32_t i = 0; i < count; i++)
        best[ratings[i] % GROUPS] = KN_MAX(best[ratings[i] % GROUPS], ratings[i] / GROUPS);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t group = ratings[i] % GROUPS, lag = best[group] - ratings[i] / GROUPS;
        if (lag) lag += taste->lag_per_end * (END_KINDS - 1 - group % END_KINDS);
        ratings[i] = KN_MIN(lag, MOST_LAG);
        tally[ratings[i]]++;
    }
    uint32_t cut = 0, room = wanted, picked = 0;
    for (; tally[cut] < room; cut++) room -= tally[cut];
    for (uint32_t i = 0; i < count; i++) {
        if (ratings[i] > cut || (ratings[i] == cut && room == 0)) continue;
        room -= ratings[i] == cut;
        ratings[picked++] = i;
    }
}
