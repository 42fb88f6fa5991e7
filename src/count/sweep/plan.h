/* A count by two sweeps, which start at opposite sides of the board and meet in the middle. */
#ifndef KN_COUNT_PLAN_H
#define KN_COUNT_PLAN_H

#include "count/sweep/step.h"

enum { KN_LEFT, KN_RIGHT, KN_MIDDLE, KN_MAX_SYMMETRIES = 64, KN_MAX_MIDDLE_EDGES = KN_SLOTS * 5 };

/* A symmetry of the board that maps the middle to itself. */
typedef struct kn_symmetry {
    uint8_t slots[KN_SLOTS]; /* where each slot goes */
    bool swaps;              /* the two sides */
} kn_symmetry;

typedef struct kn_plan {
    uint32_t
        *order; /* the left side's vertices, then the right's, each in the order of its sweep */
    uint32_t counts[2];
    uint8_t *sides; /* of each vertex, and the hub */
    uint8_t *slots; /* likewise; the middle has the lowest */
    uint32_t middle[KN_SLOTS];
    unsigned middle_size, width; /* slots; `width` is above KN_SLOTS if no sweep can be had */

    kn_edge edges[2]
                 [KN_MAX_MIDDLE_EDGES]; /* those within the middle, shared out between the sides */
    size_t edge_counts[2];
    kn_symmetry symmetries[KN_MAX_SYMMETRIES]; /* a group; the identity is first */
    unsigned symmetry_count;
    const kn_symmetry *mirror; /* one that swaps, which makes the right sweep needless; or NULL */
} kn_plan;

/* Chooses the direction with the narrower frontier. Free the plan whatever the status. */
knight_status kn_plan_sweep(knight_job *job, const kn_network *network, kn_plan *plan);
void kn_plan_free(kn_plan *plan);

kn_course kn_plan_course(const kn_plan *plan, int side);

/* Given the sides and the middle, finds the symmetries, and shares out the edges to suit them. */
void kn_find_symmetries(const kn_network *network, kn_plan *plan);

#endif
