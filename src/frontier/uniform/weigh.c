/* The weights of covers.h, from the last tier back to the first. */
#include <assert.h>

#include "base/scoped.h"
#include "base/workers.h"
#include "frontier/uniform/covers.h"

/* About half a millisecond: fewer are done before a thread has started. */
enum { PATTERNS_PER_SHARE = 1 << 16 };

typedef struct weighing {
    knight_job *job;
    const kn_tier *tier; /* the next one follows it */
    double done;         /* for progress */
    size_t shares;
    uint32_t *largest; /* weight, in each share */
} weighing;

/* Returns the row's largest weight. */
static uint32_t weigh_row(const weighing *work, uint32_t row) {
    const kn_tier tier = work->tier[0];
    const kn_tier next = work->tier[1];
    uint32_t *weights = tier.weights + tier.row_start[row];
    const uint32_t *codes = tier.second_codes + tier.row_codes[row];
    uint32_t length = tier.row_start[row + 1] - tier.row_start[row];
    uint32_t largest = 0;
    for (uint32_t column = 0; column < length; column++) {
        kn_fan fan = kn_fan_of(&tier, (kn_needs){{row, codes[column]}});
        uint64_t sum = ((uint64_t)1 << tier.shift) - 1; /* to round up */
        for (const kn_fan_branch *branch = fan.first; branch < fan.end; branch++)
            sum += next.weights[kn_place_in_tier(&next, kn_after_branch(&fan, branch))];
        weights[column] = (uint32_t)(sum >> tier.shift);
        largest = KN_MAX(largest, weights[column]);
    }
    return largest;
}

static knight_status weigh_share(void *shared, size_t share) {
    const weighing *work = shared;
    uint64_t rows = work->tier->rows;
    uint32_t largest = 0;
    for (uint64_t row = rows * share / work->shares; row < rows * (share + 1) / work->shares;
         row++) {
        uint32_t in_row = weigh_row(work, (uint32_t)row);
        largest = KN_MAX(largest, in_row);
    }
    work->largest[share] = largest;
    return kn_progress(work->job, "counting covers", work->done);
}

/* `*largest` is the largest weight of the next tier, and then of this one. */
static knight_status weigh_tier(knight_job *job, kn_tier *tier, double done, uint32_t *largest) {
    uint32_t patterns = tier->row_start[tier->rows];
    size_t shares = patterns / PATTERNS_PER_SHARE + 1;
    KN_SCOPED_BLOCK uint32_t *in_shares = kn_alloc(job, shares, sizeof *in_shares);
    tier->weights = kn_alloc_raw(job, patterns, sizeof *tier->weights);
    if (!in_shares || !tier->weights) return kn_no_memory();
    uint64_t largest_sum = (uint64_t)*largest * tier->most_branches;
    while (largest_sum >> tier->shift >= UINT32_MAX) tier->shift++;

    KN_TRY(
        kn_run_shares(job, shares, weigh_share, &(weighing){job, tier, done, shares, in_shares}));
    *largest = 0;
    for (size_t i = 0; i < shares; i++) *largest = KN_MAX(*largest, in_shares[i]);
    return KNIGHT_OK;
}

knight_status kn_weigh_covers(knight_job *job, const kn_schedule *schedule, kn_tier **tiers) {
    KN_TRY(kn_tiers_build(job, schedule, tiers));
    kn_tier *last = *tiers + schedule->squares;
    last->weights = kn_alloc(job, 1, sizeof *last->weights);
    if (!last->weights) return kn_no_memory();
    uint32_t largest = last->weights[0] = 1;
    for (uint32_t source = schedule->squares; source-- > 0;)
        KN_TRY(weigh_tier(job, *tiers + source, 1 - (double)source / schedule->squares, &largest));
    assert(largest > 0);
    return KNIGHT_OK;
}
