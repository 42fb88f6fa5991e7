/* The job as the engines see it: failing with a reason, and asking whether to go on. */
#ifndef KN_BASE_JOB_H
#define KN_BASE_JOB_H

#include <stdatomic.h>

#include "base/cpu.h"
#include "knight.h"

#define KN_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define KN_LENGTH(array) (sizeof(array) / sizeof((array)[0]))
#define KN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define KN_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Each argument is evaluated twice. */
#define KN_SWAP(a, b)                                                                              \
    do {                                                                                           \
        __typeof__(a) swapped = (a);                                                               \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

/* Hands any status but KNIGHT_OK to the caller. For functions with nothing to release. */
#define KN_TRY(call)                                                                               \
    do {                                                                                           \
        knight_status tried = (call);                                                              \
        if (tried != KNIGHT_OK) return tried;                                                      \
    } while (0)

/* The job's memory limit refused a block, so that a smaller attempt might still succeed. This
 * status stays inside the library: a public function that allocates passes its result through
 * kn_public_status. */
#define KN_OVER_LIMIT ((knight_status)(KNIGHT_SYSTEM_ERROR + 1))

static inline knight_status kn_public_status(knight_status status) {
    return status == KN_OVER_LIMIT ? KNIGHT_UNDECIDED : status;
}

enum { KN_MESSAGE_SIZE = 1024, KN_MAX_THREADS = 256, KN_GROUPS = 2 };

struct knight_job {
    unsigned threads; /* from 1 to KN_MAX_THREADS */
    kn_cpu cpu;

    double time_limit, deadline; /* 0 without a limit */
    atomic_bool cancelled;
    knight_progress_fn *progress;
    void *progress_user;
    double next_report;

    uint64_t memory_limit;
    _Atomic uint64_t memory_used, memory_peak;
    _Atomic uint64_t memory_refusals; /* how often that limit has been in the way */

    const char *notice; /* for knight_job_notice; only the thread of the public call sets it */

    atomic_flag message_lock; /* guards the rest */
    char message[KN_MESSAGE_SIZE];
    knight_reason reason;
    knight_square *culprits;
    size_t culprit_count;
    knight_group groups[KN_GROUPS];
    size_t group_count;
    knight_square *grouped; /* the squares of all groups */
};

/* Sets the message, and forgets earlier culprits. Any thread may call it, and the arguments may
 * include the old message. Messages start in lower case and have no full stop at the end. */
void kn_explain(knight_job *job, const char *format, ...) KN_PRINTF(2);

/* Sets the message and gives `status`. A macro, so that static analysis sees the value. */
#define KN_FAIL(job, status, ...) (kn_explain(job, __VA_ARGS__), (knight_status)(status))

/* After the message, if that says why there is none: its kind, and the squares that it is about.
 * Without memory for them, the words stand alone. */
void kn_blame(knight_job *job, knight_reason reason, const knight_square *squares, size_t count);

/* After the message. The job takes over `squares`, a block from malloc that the groups point into.
 */
void kn_set_groups(knight_job *job, const knight_group groups[KN_GROUPS], knight_square *squares);

/* KNIGHT_UNDECIDED once the job is cancelled or out of time. Any thread may call it. It reads the
 * clock, so a loop goes through a meter (meter.h). */
knight_status kn_poll(knight_job *job);

/* kn_poll that also reports progress, if this is the thread that made the public call. `done` runs
 * from 0 to 1, or is KN_UNKNOWN. */
knight_status kn_progress(knight_job *job, const char *stage, double done);
#define KN_UNKNOWN (-1.0)

/* KNIGHT_BAD_INPUT, as "7 is no method", unless a caller's enum lies from 0 to `last`. */
knight_status kn_require_choice(knight_job *job, unsigned value, unsigned last, const char *what);

/* Copies a caller's size-tagged options, or NULL, into the full struct of this release. */
knight_status kn_read_options(knight_job *job, const void *given, void *options, size_t size);

#endif
