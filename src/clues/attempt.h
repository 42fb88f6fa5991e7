/* The methods that look for one tour that fits the clues. Each suits some density of clues, and
 * each may give up: it then returns KNIGHT_OK, and leaves `is_found` false. */
#ifndef KN_CLUES_ATTEMPT_H
#define KN_CLUES_ATTEMPT_H

#include "base/random.h"
#include "search/placing.h"

typedef struct kn_clue_search {
    kn_meter meter;
    kn_random random;
    const kn_pins *pins; /* at least one */
    uint32_t *tour;      /* the vertex at each index, once it is found */
    bool is_found;
    bool has_no_trellis; /* it would be too large */
    bool has_few_moves;  /* for each square, as on a strip or for a long leaper */
} kn_clue_search;

/* A gap is a run of steps that are not pinned; it goes on round the end of a closed tour. */
uint32_t kn_count_gaps(const kn_pins *pins);

/* For at most one gap, on three squares or more. It never gives up, and may give
 * KNIGHT_IMPOSSIBLE. */
knight_status kn_fill_one_gap(kn_clue_search *attempt, bool shuffled);

/* A good beginning for kn_fit_waypoints. If it sets `*is_laid`, then `tour` has the right ends,
 * closure and links, visits the clues in order, and takes too many moves in only the longest gap.
 */
knight_status kn_lay_short_legs(kn_clue_search *attempt, bool *is_laid);

/* For sparse clues, on a board of any size. `tour` must come in as a tour with the right ends,
 * closure and links. It gives up when it has long made no headway, whatever the meter's limit. */
knight_status kn_fit_waypoints(kn_clue_search *attempt);

/* For clues that leave many tours. It gives up likewise, and at once if the trellis would be too
 * large. KNIGHT_IMPOSSIBLE if some gap has no walk at all. */
knight_status kn_repair_walk(kn_clue_search *attempt);

/* For clues that leave few tours: a complete search, which can be paused. Start it as {0}. */
typedef struct kn_shortlist {
    unsigned failures; /* lists so far that held no tour */
    kn_trellis trellis;
    kn_placing placing;
} kn_shortlist;

/* Goes on until it has a tour, or up to the meter's limit; or gives KNIGHT_IMPOSSIBLE. It does
 * nothing if the trellis would be too large. */
knight_status kn_search_shortlists(kn_clue_search *attempt, kn_shortlist *list);
void kn_shortlist_free(kn_shortlist *list);

/* For up to KN_MOST_CHAINED squares. It stops at the meter's limit, and goes on from there at the
 * next call; `*kept` starts as NULL. KNIGHT_IMPOSSIBLE if it has tried everything. */
typedef struct kn_gap_search kn_gap_search;
knight_status kn_fill_gaps(kn_clue_search *attempt, bool is_restless, kn_gap_search **kept);
void kn_gap_search_free(kn_gap_search *search);

/* Builds the trellis of the pins, or else sets `has_no_trellis`. KNIGHT_IMPOSSIBLE likewise. */
knight_status kn_build_whole_trellis(kn_clue_search *attempt, kn_trellis *trellis);

#endif
