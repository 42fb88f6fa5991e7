/* A count by sweeps, in outline: its steps, the patterns after each, and its units. All of that is
 * known before any state is made. */
#ifndef KN_COUNT_OUTLINE_H
#define KN_COUNT_OUTLINE_H

#include "count/sweep/units.h"
#include "count/task.h"

typedef struct kn_cone_layer {
    kn_patterns patterns;
    kn_census census;
} kn_cone_layer;

/* A *cone* is the patterns that lead to a range of units: a set for each layer, from the last
 * backwards. Far from the middle those are all that a wider range has, and then its sets serve. */
typedef struct kn_sweep_cone {
    const struct kn_sweep_cone *wider;
    size_t last; /* the number of the last layer; the first is 0 */
    kn_cone_layer *layers;
    size_t count, capacity;
} kn_sweep_cone;

static inline const kn_cone_layer *kn_cone_at(const kn_sweep_cone *cone, size_t layer) {
    while (cone->last - layer >= cone->count) cone = cone->wider;
    return &cone->layers[cone->last - layer];
}

void kn_cone_free(kn_sweep_cone *cone);

typedef struct kn_sweep_side {
    kn_step *steps;
    size_t step_count;
    kn_sweep_cone cone; /* of all the units */

    /* For each slot of the middle, the first layer from which patterns that differ in it never
     * lead to the same unit. */
    size_t settled[KN_MOST_SLOTS];
} kn_sweep_side;

typedef struct kn_outline {
    kn_plan plan;
    kn_middle middle;
    kn_sweep_side sides[2];
    int side_count; /* 1 with a mirror */
    kn_patterns units;
    kn_pattern_maker maker;
} kn_outline;

/* Given the plan and any limit for the maker, and the rest 0. Free it whatever the status. */
knight_status kn_draw_outline(knight_job *job, const kn_network *network, kn_outline *outline);
void kn_outline_free(kn_outline *outline);

/* Narrows a cone to what leads to `end`, which it takes over: some patterns of the layer `last`.
 * It goes back as far as the layer `first`. Free the cone whatever the status. */
knight_status kn_narrow_cone(kn_pattern_maker *maker, const kn_sweep_side *side,
                             const kn_sweep_cone *wider, size_t first, size_t last, kn_patterns end,
                             kn_sweep_cone *cone);

/* The same on each side, for the units at these places. */
knight_status kn_cones_of_units(kn_outline *outline, kn_range places,
                                const kn_sweep_cone *const wider[2], const size_t first[2],
                                kn_sweep_cone cones[2]);

#endif
