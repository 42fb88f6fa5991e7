/* A backtracking search for the cycles through all vertices. It decides edges, not moves, and after
 * each choice makes every link that is forced, anywhere in the graph. */
#ifndef KN_SEARCH_LINKS_H
#define KN_SEARCH_LINKS_H

#include "base/random.h"
#include "graph/graph.h"

typedef enum kn_decision { KN_UNDECIDED, KN_TAKEN, KN_DROPPED } kn_decision;

/* What the caller asks of an edge. A hinted one is tried first. */
typedef enum kn_wish { KN_NO_WISH, KN_HINTED, KN_REQUIRED } kn_wish;

/* Further rules. Given the decision on each arc, after `depth` choices, it lists undecided edges
 * that must be dropped, by one arc each, or gives KNIGHT_IMPOSSIBLE. */
typedef knight_status kn_link_filter(void *user, const uint8_t *decisions, uint32_t depth,
                                     uint32_t *drops, uint32_t *drop_count);

typedef struct kn_link_search {
    const char *stage;
    kn_random *random; /* breaks ties; may be NULL */
    uint64_t budget;   /* of choices; the callbacks may lower it */
    /* Gets two links a vertex, as its neighbours and as its arcs; false stops the search. */
    bool (*visit)(void *user, const uint32_t *neighbours, const uint32_t *arcs);
    void *user;
    kn_link_filter *filter; /* may be NULL */
    void *filter_user;
    uint64_t work; /* is set to what it did, apart from the callbacks */
    /* If this is given, the search only estimates how many choices it would make in all, by random
     * dives to the bottom of its tree (Knuth, 1975). It needs a budget, and `random`. */
    double *estimated_choices;
    bool exhausted; /* set if every cycle has been visited */
} kn_link_search;

/* For each arc, `twins` has the one that runs the other way, and `wishes` the kn_wish for its edge.
 * Edges may be double, and a graph of one vertex may have loops. */
knight_status kn_search_links(knight_job *job, const kn_graph *graph, const uint32_t *twins,
                              const uint8_t *wishes, kn_link_search *search);

#endif
