/* The count by sweeps, as a task. A unit is a pattern of the middle. The folder reads in this
 * order:
 *
 *     step.h, plan.h, schedule.h   the states, the two sides, and the steps of each
 *     patterns.h, units.h          sets of patterns, and those that fit in the middle
 *     outline.h                    all that is known before any state is made
 *     group.h, layer.h, merge.h    making the states
 *     join.h, meet.h               putting the two sides' states together
 *     parts.c, descent.c           doing so in parts, within the memory
 *     model.h, forecast.c          what that will take */
#ifndef KN_COUNT_SWEEP_H
#define KN_COUNT_SWEEP_H

#include "count/sweep/model.h"
#include "count/sweep/outline.h"

typedef struct kn_sweep {
    kn_task task;
    kn_outline outline;
    double *weights;           /* of each node of the units: the work that its endings stand for */
    kn_layer_model *models[2]; /* for each layer of each side */
    kn_census possible_pairings;
    kn_pool pool;
    double room; /* bytes, for layers */
} kn_sweep;

/* Some units, and on each side the patterns that lead to them. */
typedef struct kn_sweep_part {
    kn_range range;
    const kn_sweep_cone *cones[2];
} kn_sweep_part;

static inline kn_sweep_part kn_whole_sweep(const kn_sweep *sweep) {
    const kn_sweep_side *sides = sweep->outline.sides;
    return (kn_sweep_part){{0, sweep->task.units}, {&sides[KN_LEFT].cone, &sides[KN_RIGHT].cone}};
}

/* Finds the cones of a part, given its range, for after these layers. It may borrow those of the
 * wider part; its own go to `cones`, which must be freed whatever the status. */
knight_status kn_narrow_part(kn_sweep *sweep, const kn_sweep_part *wider, const size_t layers[2],
                             kn_sweep_cone cones[2], kn_sweep_part *part);

/* Where a range of two units or more is cut: at a change of degree in the highest slot that has
 * one. */
typedef struct kn_range_cut {
    unsigned slot;
    uint64_t place;
} kn_range_cut;

kn_range_cut kn_cut_range(const kn_sweep *sweep, kn_range range);

/* By the models: the size of one of a part's layers, and the time of one of its steps. */
double kn_seconds_of_step(const kn_sweep *sweep, const kn_sweep_part *part, int side, size_t step);
double kn_bytes_of_part(const kn_sweep *sweep, const kn_sweep_part *part, int side, size_t layer);

/* Whether to cut the part before that side goes on from this layer. */
bool kn_is_time_to_cut(const kn_sweep *sweep, const kn_sweep_part *part, kn_range_cut cut, int side,
                       size_t layer);

/* By the models: what is left of a part's work once the sides have these layers. */
double kn_seconds_left(const kn_sweep *sweep, const kn_sweep_part *part, const size_t layers[2]);

void kn_fit_models(kn_sweep *sweep);

/* The `run` and the `forecast` of the task. */
knight_status kn_descend(kn_task *task, kn_range range, kn_batch_fn *finished, void *user);
knight_status kn_forecast_sweep(kn_task *task, double seconds, kn_cost *cost);

#endif
