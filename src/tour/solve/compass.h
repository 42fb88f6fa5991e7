/* Steers a search across a large board: the vertex nearest to a chosen square is taken first, so
 * the work grows with the length of the way, and not with its square. */
#ifndef KN_TOUR_COMPASS_H
#define KN_TOUR_COMPASS_H

#include "board/graph.h"

typedef struct kn_compass {
    const kn_graph *graph;
    knight_square aim;
    uint64_t *heap; /* the distance above the vertex; room for all vertices */
    size_t count;
} kn_compass;

/* Whether the graph has a geometry in which aiming helps. */
bool kn_compass_works_on(const kn_graph *graph);

/* Aims from `vertices[own]` at the nearest other vertex of the list that has the other colour, and
 * is wanted. The list is about ascending. False if there is none. */
bool kn_compass_aim(kn_compass *compass, const uint32_t *vertices, size_t count, size_t own,
                    bool (*is_wanted)(const void *user, uint32_t vertex), const void *user);

void kn_compass_add(kn_compass *compass, uint32_t vertex);
uint32_t kn_compass_take(kn_compass *compass);

#endif
