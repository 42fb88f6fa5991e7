/* The one way in which long work asks whether to go on: it counts what it does, and the job is
 * polled when enough has been done.
 *
 *     kn_meter meter = kn_meter_for(job, "searching");
 *     while (...) KN_TRY(kn_spend(&meter, arcs_looked_at));
 *
 * The unit of work is a simple step, such as looking at an arc or a word: a nanosecond or a few.
 * Counted work also shares time out among several methods without a clock, so that a result
 * repeats exactly. A meter is for one thread. */
#ifndef KN_BASE_METER_H
#define KN_BASE_METER_H

#include "base/job.h"

/* Under a millisecond, so that a stop is prompt and the clock costs nothing. */
enum { KN_WORK_PER_POLL = 1 << 18 };

/* What a pass does for one square or state, if nobody has counted it. */
enum { KN_ITEM_WORK = 16 };

typedef struct kn_meter {
    knight_job *job;
    const char *stage; /* for the progress report; NULL to poll without one */
    uint64_t work;
    uint64_t limit; /* the work at which the method that is running should give up */
    uint64_t work_at_poll;
} kn_meter;

static inline kn_meter kn_meter_for(knight_job *job, const char *stage) {
    return (kn_meter){.job = job, .stage = stage, .limit = UINT64_MAX};
}

static inline bool kn_has_work_left(const kn_meter *meter) { return meter->work < meter->limit; }

/* Counts work. If it returns true, the caller calls kn_progress with how far it has come. */
static inline bool kn_poll_is_due(kn_meter *meter, uint64_t work) {
    meter->work += work;
    if (meter->work - meter->work_at_poll < KN_WORK_PER_POLL) return false;
    meter->work_at_poll = meter->work;
    return true;
}

/* Counts work whose end is not known. */
static inline knight_status kn_spend(kn_meter *meter, uint64_t work) {
    if (!kn_poll_is_due(meter, work)) return KNIGHT_OK;
    return meter->stage ? kn_progress(meter->job, meter->stage, KN_UNKNOWN) : kn_poll(meter->job);
}

/* Counts work that has come to `done` of `all`, for a meter that has a stage. */
static inline knight_status kn_spend_towards(kn_meter *meter, uint64_t work, uint64_t done,
                                             uint64_t all) {
    if (!kn_poll_is_due(meter, work)) return KNIGHT_OK;
    return kn_progress(meter->job, meter->stage, (double)done / (double)all);
}

/* A pass that does a little for each of many items needs no meter: the item's number is one. */
enum { KN_ITEMS_PER_POLL = KN_WORK_PER_POLL / KN_ITEM_WORK };

static inline bool kn_is_due_in_pass(uint64_t item) { return (item + 1) % KN_ITEMS_PER_POLL == 0; }

static inline knight_status kn_poll_in_pass(knight_job *job, uint64_t item) {
    return kn_is_due_in_pass(item) ? kn_poll(job) : KNIGHT_OK;
}

/* After a pass too light to poll within. */
static inline knight_status kn_poll_after_pass(knight_job *job, uint64_t items) {
    return items >= KN_ITEMS_PER_POLL ? kn_poll(job) : KNIGHT_OK;
}

#endif
