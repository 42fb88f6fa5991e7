/* A backtracking search for the cycles through all vertices. It decides edges, not moves, and after
 * each choice makes every link that is forced, anywhere in the graph. */
#ifndef KN_TOUR_LINKS_H
#define KN_TOUR_LINKS_H

#include "board/graph.h"

typedef struct kn_link_search {
    const uint32_t *hint; /* two links a vertex, to try first */
    uint64_t budget;      /* of choices */
    /* Gets two links a vertex; false stops the search. */
    bool (*visit)(void *user, const uint32_t *links);
    void *user;
    bool exhausted; /* set if every cycle has been visited */
} kn_link_search;

knight_status kn_search_links(knight_job *job, const kn_graph *graph, kn_link_search *search);

#endif
