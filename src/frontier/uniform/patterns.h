/* Numbers the patterns of a frontier without gaps, so that a plain array can hold a value for each.
 *
 * A pattern says how many links each slot still needs, but not which ends belong to one path. The
 * slots are cut into two halves, and the needs in a half are the digits of its code, a number in
 * mixed radix. Where colours alternate, every link serves one vertex of each colour. The needs of
 * the two colours then differ by a known amount, and most pairs of codes cannot occur. So the array
 * has a row for each code of the first half, which holds just those codes of the second half that
 * make up the balance. */
#ifndef KN_FRONTIER_UNIFORM_PATTERNS_H
#define KN_FRONTIER_UNIFORM_PATTERNS_H

#include "frontier/state.h"

enum {
    KN_HALVES = 2,
    KN_WIDEST_PATTERN = 26 /* the tables of a half then have 3^13 entries at most */
};

typedef struct kn_needs {
    uint32_t codes[KN_HALVES];
} kn_needs;

/* What a turn does to one half. Digits count independently, so the halves' shares simply add. */
typedef struct kn_half_turn {
    uint32_t next_code; /* if none of its slots gets a link */
    uint32_t fan;       /* its share of the number of the fan */
} kn_half_turn;

/* One choice. A fan is all the choices for given needs of the square and of its targets. */
typedef struct kn_fan_branch {
    uint32_t drops[KN_HALVES]; /* by how much the links lower each code */
    kn_taken choice;
} kn_fan_branch;

/* A tier: the patterns before one turn. Those after the last turn have no halves or fans. */
typedef struct kn_tier {
    uint32_t rows;
    uint32_t *row_start;    /* in the array; one more entry gives the array's length */
    uint32_t *column;       /* by the second code: its place in any row that holds it */
    uint32_t *second_codes; /* sorted so that those of a row stand together */
    uint32_t *row_codes;    /* where those of each row begin */

    kn_half_turn *halves[KN_HALVES]; /* by the code */
    uint32_t *fan_start;             /* among the branches; again with one more entry */
    kn_fan_branch *branches;
    uint32_t most_branches; /* of a fan */

    uint32_t *weights; /* the array, which weigh.c adds */
    unsigned shift;    /* their unit is 2^shift units of the next tier */
} kn_tier;

/* The patterns of all tiers together. This takes next to no time or memory. It is infinite if a
 * turn has too many fans for a table. The problem must have a tour, here and below. */
double kn_pattern_count(const kn_schedule *schedule);

/* A tier for each turn, and one more. Each must have under 2^32 patterns. The first and the last
 * have one, whose codes are 0. Free them whatever the status. */
knight_status kn_tiers_build(knight_job *job, const kn_schedule *schedule, kn_tier **tiers);
void kn_tiers_free(const kn_schedule *schedule, kn_tier *tiers);

/* The choices that a pattern has. */
typedef struct kn_fan {
    const kn_fan_branch *first;
    const kn_fan_branch *end;
    kn_needs unlinked; /* the next pattern, before the drops */
} kn_fan;

static inline kn_fan kn_fan_of(const kn_tier *tier, kn_needs pattern) {
    kn_half_turn first = tier->halves[0][pattern.codes[0]];
    kn_half_turn second = tier->halves[1][pattern.codes[1]];
    const uint32_t *start = &tier->fan_start[first.fan + second.fan];
    return (kn_fan){.first = tier->branches + start[0],
                    .end = tier->branches + start[1],
                    .unlinked = {{first.next_code, second.next_code}}};
}

static inline kn_needs kn_after_branch(const kn_fan *fan, const kn_fan_branch *branch) {
    return (kn_needs){
        {fan->unlinked.codes[0] - branch->drops[0], fan->unlinked.codes[1] - branch->drops[1]}};
}

static inline uint32_t kn_place_in_tier(const kn_tier *tier, kn_needs pattern) {
    return tier->row_start[pattern.codes[0]] + tier->column[pattern.codes[1]];
}

#endif
