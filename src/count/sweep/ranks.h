/* A pairing of few ends is kept as its *rank*: its place in a list of all such pairings. Rewiring
 * it is then one look-up in a table, and equal pairings meet in an array, without hashing.
 *
 * The first of k ends has k - 1 mates to choose from, the first of the rest k - 3, and so on. These
 * choices are the digits of the rank, lowest first, and there are (k - 1)(k - 3)...1 ranks. */
#ifndef KN_COUNT_RANKS_H
#define KN_COUNT_RANKS_H

#include "base/monitor.h"
#include "count/sweep/pairing.h"

/* The tables for 12 ends take 5 MiB in all, and those for 14 would take 200. Nine states in ten
 * have no more than 12, even on the widest boards within reach. */
enum { KN_RANKED_ENDS = 12, KN_MOST_RANKS = 11 * 9 * 7 * 5 * 3, KN_RANK_BITS = 14 };

typedef uint16_t kn_pairing_rank;

static inline size_t kn_rank_count(unsigned ends) {
    static const kn_pairing_rank counts[] = {1, 1, 3, 15, 105, 945, KN_MOST_RANKS};
    return counts[KN_MIN(ends, KN_RANKED_ENDS) / 2];
}

/* For a pairing of at most KN_RANKED_ENDS. KN_CLOSED_CYCLE gets the rank after the last. */
kn_pairing_rank kn_rank_of(uint64_t pairing, unsigned ends);

/* The same in place, and quicker, for pairings of just KN_RANKED_ENDS. */
void kn_rank_widest(uint64_t *pairings, size_t count);

/* For a pairing of two ends more: the rank of all but its first arc. */
kn_pairing_rank kn_rank_of_rest(uint64_t pairing);

/* The lists and tables, each made when it is first needed. Any thread may ask for them. */
typedef struct kn_ranks {
    knight_job *job;
    kn_monitor monitor;
    _Atomic(uint64_t *) pairings[KN_RANKED_ENDS / 2 + 1];
    _Atomic(kn_pairing_rank *) tables[KN_RANKED_ENDS / 2 + 1][KN_REWIRING_KINDS][KN_RANKED_ENDS + 1]
                                     [KN_RANKED_ENDS + 1];
} kn_ranks;

/* NULL for lack of memory, as with kn_alloc. So are the results of the others. */
kn_ranks *kn_new_ranks(knight_job *job);
void kn_ranks_free(kn_ranks *ranks);

/* The pairing of each rank. */
const uint64_t *kn_ranked_pairings(kn_ranks *ranks, unsigned ends);

const kn_pairing_rank *kn_make_rank_table(kn_ranks *ranks, kn_rewiring how);

/* The new rank for each old one. The ends must be few enough both before and after. */
static inline const kn_pairing_rank *kn_rank_table(kn_ranks *ranks, kn_rewiring how) {
    const kn_pairing_rank *table = atomic_load_explicit(
        &ranks->tables[how.ends / 2][how.kind][how.below[0]][how.below[1]], memory_order_acquire);
    return table ? table : kn_make_rank_table(ranks, how);
}

#endif
