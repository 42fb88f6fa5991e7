/* Goes through the tours of a problem one by one, by the search by links. */
#ifndef KN_SEARCH_EACH_H
#define KN_SEARCH_EACH_H

#include "base/random.h"
#include "search/stages.h"

typedef struct kn_listing {
    bool directed; /* as in a count */
    kn_order_fn *visit;
    void *user;

    /* All of these may be zero. */
    const uint32_t *hint; /* a tour, near which to begin */
    kn_random *random;
    uint64_t budget;        /* of choices */
    uint32_t barred_vertex; /* may not be step `barred_step` */
    uint32_t barred_step;
    bool knows_stages; /* they are not sought, but are these: */
    const kn_interval *stages;
    double *estimated_choices; /* as in search/links.h; then nothing is visited */

    uint64_t visited, work;
    bool exhausted;
} kn_listing;

/* Visits each tour once, in the sense of a count. KNIGHT_IMPOSSIBLE if a simple argument shows that
 * there is none; if only the search does, `visited` is 0. */
knight_status kn_each_tour(knight_job *job, const kn_problem *problem, kn_listing *listing,
                           kn_reason *why);

#endif
