#include "base/job.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/machine.h"
#include "base/workers.h"

static const double REPORT_INTERVAL = 0.1;

const char *knight_version(void) { return KNIGHT_VERSION; }

void knight_string_free(char *text) { free(text); }

knight_job *knight_job_new(void) {
    knight_job *job = calloc(1, sizeof *job);
    if (!job) return NULL;
    atomic_flag_clear(&job->message_lock);
    job->cpu = kn_detect_cpu();
    knight_job_set_threads(job, 0);
    knight_job_set_memory_limit(job, 0);
    return job;
}

void knight_job_free(knight_job *job) {
    if (!job) return;
    free(job->culprits);
    free(job->grouped);
    free(job);
}

void knight_job_set_threads(knight_job *job, unsigned threads) {
    if (threads == 0) threads = kn_machine_cores();
    job->threads = KN_MIN(threads, KN_MAX_THREADS);
}

void knight_job_set_time_limit(knight_job *job, double seconds) {
    job->time_limit = seconds > 0 ? seconds : 0;
    job->deadline = seconds > 0 ? kn_now() + seconds : 0;
}

void knight_job_set_memory_limit(knight_job *job, uint64_t bytes) {
    job->memory_limit = bytes ? bytes : kn_machine_memory() / 4 * 3;
}

unsigned knight_job_threads(const knight_job *job) { return job->threads; }

uint64_t knight_job_memory_limit(const knight_job *job) { return job->memory_limit; }

void knight_job_set_progress(knight_job *job, knight_progress_fn *progress, void *user) {
    job->progress = progress;
    job->progress_user = user;
    job->next_report = kn_now() + REPORT_INTERVAL;
}

void knight_job_cancel(knight_job *job) { atomic_store(&job->cancelled, true); }

knight_status knight_job_poll(knight_job *job) { return kn_poll(job); }

const char *knight_job_message(const knight_job *job) { return job->message; }

const char *knight_job_notice(const knight_job *job) { return job->notice; }

knight_reason knight_job_reason(const knight_job *job) { return job->reason; }

const knight_square *knight_job_culprits(const knight_job *job, size_t *count) {
    *count = job->culprit_count;
    return job->culprit_count ? job->culprits : NULL;
}

const knight_group *knight_job_groups(const knight_job *job, size_t *count) {
    *count = job->group_count;
    return job->group_count ? job->groups : NULL;
}

/* A spin lock: it is held for one short copy, and only when something has failed. */
static void lock_message(knight_job *job) {
    while (atomic_flag_test_and_set(&job->message_lock)) continue;
}

static void unlock_message(knight_job *job) { atomic_flag_clear(&job->message_lock); }

void kn_explain(knight_job *job, const char *format, ...) {
    char message[KN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    lock_message(job);
    memcpy(job->message, message, strlen(message) + 1);
    job->reason = KNIGHT_REASON_NONE;
    job->culprit_count = 0;
    job->group_count = 0;
    unlock_message(job);
}

void kn_blame(knight_job *job, knight_reason reason, const knight_square *squares, size_t count) {
    knight_square *copy = count ? malloc(count * sizeof *copy) : NULL;
    if (copy) memcpy(copy, squares, count * sizeof *copy);
    lock_message(job);
    free(job->culprits);
    job->reason = reason;
    job->culprits = copy;
    job->culprit_count = copy ? count : 0;
    unlock_message(job);
}

void kn_set_groups(knight_job *job, const knight_group groups[KN_GROUPS], knight_square *squares) {
    lock_message(job);
    free(job->grouped);
    job->grouped = squares;
    memcpy(job->groups, groups, sizeof job->groups);
    job->group_count = KN_GROUPS;
    unlock_message(job);
}

knight_status kn_poll(knight_job *job) {
    if (atomic_load_explicit(&job->cancelled, memory_order_relaxed))
        return KN_FAIL(job, KNIGHT_UNDECIDED, "stopped before the answer was known");
    if (job->deadline > 0 && kn_now() >= job->deadline)
        return KN_FAIL(job, KNIGHT_UNDECIDED, "the time limit of %g s ran out", job->time_limit);
    return KNIGHT_OK;
}

knight_status kn_progress(knight_job *job, const char *stage, double done) {
    if (job->progress && !kn_is_helper_thread() && kn_now() >= job->next_report) {
        if (!job->progress(job->progress_user, stage, done)) knight_job_cancel(job);
        job->next_report = kn_now() + REPORT_INTERVAL;
    }
    return kn_poll(job);
}

knight_status kn_require_choice(knight_job *job, unsigned value, unsigned last, const char *what) {
    return value <= last ? KNIGHT_OK
                         : KN_FAIL(job, KNIGHT_BAD_INPUT, "%d is no %s", (int)value, what);
}

knight_status kn_read_options(knight_job *job, const void *given, void *options, size_t size) {
    enum { LARGEST_PLAUSIBLE = 4096 };
    memset(options, 0, size);
    if (given) {
        size_t given_size;
        memcpy(&given_size, given, sizeof given_size);
        if (given_size < sizeof given_size || given_size > LARGEST_PLAUSIBLE)
            return KN_FAIL(job, KNIGHT_BAD_INPUT, "set the options' `size` field to their sizeof");
        for (size_t i = size; i < given_size; i++)
            if (((const unsigned char *)given)[i])
                return KN_FAIL(job, KNIGHT_BAD_INPUT,
                               "an option is set that libknight %s does not have", KNIGHT_VERSION);
        memcpy(options, given, KN_MIN(size, given_size));
    }
    memcpy(options, &size, sizeof size);
    return KNIGHT_OK;
}
