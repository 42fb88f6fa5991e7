/* How large a sweep's layers will be, and how long they will take.
 *
 * Their patterns are known exactly. What is not is the size of a group, which depends mostly on the
 * layer and on the number of ends. That is learnt from the layers that have been made, and carried
 * on to the others. It serves the report of progress, and the forecast. */
#ifndef KN_COUNT_MODEL_H
#define KN_COUNT_MODEL_H

#include "count/sweep/layer.h"

typedef struct kn_layer_model {
    kn_layer_tally seen;
    double seen_bits; /* of the largest number of ways; 0 if none was seen */

    /* Set by kn_fit_model. */
    kn_census group_sizes;
    double bits;
} kn_layer_model;

void kn_note_layer(kn_layer_model *model, const kn_sweep_layer *layer, const kn_layer_tally *tally);

/* About the most that a group can have. */
kn_census kn_possible_pairings(const kn_network *network);

/* For all the layers of a side, whose patterns have so many slots. */
void kn_fit_model(kn_layer_model *layers, size_t count, unsigned slots, const kn_census *pairings);

/* For a layer of such patterns. Seconds are those of one usual core. */
double kn_layer_bytes(const kn_layer_model *model, const kn_census *patterns);
double kn_layer_seconds(const kn_layer_model *model, const kn_census *patterns,
                        const kn_step *step);
double kn_meeting_seconds(const kn_layer_model *left, const kn_layer_model *right,
                          const kn_census *units);

/* Compares the times of real layers with the model's, to learn the speed of this machine with all
 * of its threads. Start it with the first two. */
typedef struct kn_gauge {
    unsigned threads;
    double shortest; /* in seconds by the model: a quicker layer is all overhead, and left out */
    double measured, modelled;
} kn_gauge;

/* As kn_next_layer. */
knight_status kn_gauge_layer(kn_gauge *gauge, kn_pool *pool, const kn_sweep_layer *before,
                             const kn_step *step, const kn_patterns *to, kn_sweep_layer *after,
                             kn_layer_tally *tally);

double kn_gauged_seconds(const kn_gauge *gauge, double modelled);

#endif
