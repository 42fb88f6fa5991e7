/* A count by two sweeps, which start at opposite sides of the network and meet in the middle.
 *
 *       left side       middle       right side
 *     0 1 2 ... --->   separates    <--- ... n-1
 *
 * No link joins the two sides. Each sweep finishes the vertices of its side, and then decides its
 * share of the links within the middle, which always holds the hub. A plan follows from an order
 * alone, by rules that checkpoints rely on. */
#ifndef KN_COUNT_PLAN_H
#define KN_COUNT_PLAN_H

#include "count/sweep/step.h"
#include "graph/order/order.h"

enum { KN_MAX_SYMMETRIES = 64 };

/* A symmetry of the board that maps the middle to itself. */
typedef struct kn_plan_symmetry {
    uint8_t slots[KN_MOST_SLOTS]; /* where each slot goes */
    bool swaps;                   /* the two sides */
} kn_plan_symmetry;

typedef struct kn_plan {
    /* In slots. Above KN_MOST_SLOTS the order gives no sweep, and the rest is void. */
    unsigned width;
    double work; /* a rough guess, by which release 1.0.0 chose between rows and columns */

    uint32_t *swept; /* the left side's vertices, then the right's, each in its sweep's order */
    uint32_t counts[2];
    uint8_t *sides;                 /* of each vertex, and the hub */
    uint8_t *slots;                 /* likewise; the middle has the lowest */
    uint32_t middle[KN_MOST_SLOTS]; /* by slot; KN_NO_VERTEX in that of the parity */
    unsigned middle_size;

    kn_step_edge edges[2][KN_MAX_MIDDLE_EDGES]; /* each side's share of those within the middle */
    size_t edge_counts[2];
    kn_plan_symmetry symmetries[KN_MAX_SYMMETRIES]; /* a group; the identity is first */
    unsigned symmetry_count;
    const kn_plan_symmetry *mirror; /* one that swaps, and so saves the right sweep; or NULL */
} kn_plan;

/* The network as the planner of orders sees it. */
kn_two_sweeps kn_sweeps_of(const kn_network *network);

/* The order has all vertices but the hub. The plans of the first release knew fewer symmetries.
 * Free the plan whatever the status. */
knight_status kn_plan_sweep(knight_job *job, const kn_network *network, kn_split_order order,
                            bool is_of_first_release, kn_plan *plan);
void kn_plan_free(kn_plan *plan);

/* Gives the vertices of the middle the slots by which the work is best divided. */
knight_status kn_sort_middle(knight_job *job, const kn_network *network, kn_split_order order);

static inline uint32_t *kn_swept_by(const kn_plan *plan, int side) {
    return plan->swept + (side == KN_LEFT ? 0 : plan->counts[KN_LEFT]);
}

/* As in a plan, for one side. */
typedef struct kn_slot_use {
    unsigned width;
    double work;
} kn_slot_use;

/* Gives slots to the vertices that the course finishes. `earlier` is scratch, a byte a vertex. */
kn_slot_use kn_assign_slots(const kn_graph *graph, unsigned middle_size, const kn_course *course,
                            uint8_t *earlier);

/* Given the sides and the middle, finds the symmetries, and shares out the edges to suit them. */
void kn_find_symmetries(const kn_network *network, bool is_of_first_release, kn_plan *plan);

#endif
