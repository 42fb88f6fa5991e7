/* An ordered pipeline: many threads work on a series of items, and the results come out in the
 * order of the series, so the number of threads never shows in them.
 *
 *     prepare  ->  process  ->  deliver
 *     in order     any order    in order
 *     the caller   any thread   the caller
 *
 * The pipeline holds no data. Its user keeps an array of `slots` buffers and one of `workers`
 * scratch spaces, and each stage is told which to use; no two threads have the same one at once. */
#ifndef KN_BASE_PIPELINE_H
#define KN_BASE_PIPELINE_H

#include "base/job.h"

enum { KN_MAX_SLOTS = 4 * KN_MAX_THREADS };

typedef struct kn_item {
    uint64_t number; /* its place in the series, from 0 */
    size_t slot;
    unsigned worker;         /* who processes it; 0 is the calling thread */
    const atomic_bool *over; /* for kn_is_abandoned */
} kn_item;

/* What `prepare` has put in the slot. */
typedef enum kn_supply {
    KN_ITEM,    /* unless it says otherwise */
    KN_NO_ITEM, /* none for now: it is asked again after the next delivery, if one is due */
} kn_supply;

/* What `deliver` wants next. */
typedef enum kn_sequel {
    KN_NEXT_ITEM, /* unless it says otherwise */
    KN_ENOUGH,    /* nothing more: the pipeline ends with KNIGHT_OK */
} kn_sequel;

typedef struct kn_pipeline {
    void *shared;     /* handed to each stage */
    unsigned workers; /* from 1 to KN_MAX_THREADS */
    size_t slots;     /* items under way at once, from 1 to KN_MAX_SLOTS */
    knight_status (*prepare)(void *shared, kn_item item, kn_supply *supply);
    knight_status (*process)(void *shared, kn_item item);
    knight_status (*deliver)(void *shared, kn_item item, kn_sequel *sequel);
} kn_pipeline;

/* Enough that no worker need wait for the caller: one item in hand, and one waiting. */
static inline size_t kn_slots_for(unsigned workers) {
    return workers == 1 ? 1 : 2 * (size_t)workers;
}

/* Runs until no item is under way and none is supplied. A failure of any stage takes effect in its
 * turn: the items before it are delivered, those after it are not, and its status is returned. */
knight_status kn_run_pipeline(const kn_pipeline *pipeline);

/* Whether the pipeline has ended early. A long `process` should then return, with any status. */
static inline bool kn_is_abandoned(kn_item item) {
    return atomic_load_explicit(item.over, memory_order_relaxed);
}

#endif
