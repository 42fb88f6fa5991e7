/* Fails each allocation in turn. The library takes all its working memory through posix_memalign,
 * so this program supplies its own. A leak shows in the job's account, and under AddressSanitizer.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/job.h"
#include "jobs.h"
#include "support.h"

static long allocations_left = -1;

static int failing_memalign(void **block, size_t alignment, size_t size) {
    if (allocations_left-- == 0) return ENOMEM;
    *block = aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
    return *block ? 0 : ENOMEM;
}

__typeof__(posix_memalign) posix_memalign
    __attribute__((alias("failing_memalign"))); /* NOLINT(readability-redundant-declaration) */

static void each_failure_is_reported_and_tidied(void **state) {
    (void)state;
    knight_job_set_threads(job, 1);
    for (int kind = 0; kind < JOB_KINDS; kind++) {
        capture unused = {0};
        assert_in_range(run_small_job(job, kind, capture_sink(&unused)), KNIGHT_OK,
                        KNIGHT_IMPOSSIBLE);
        long needed = -1 - allocations_left;
        assert_true(needed > 0);
        for (long failing = 0; failing < needed; failing++) {
            allocations_left = failing;
            knight_status status = run_small_job(job, kind, capture_sink(&unused));
            if (status != KNIGHT_SYSTEM_ERROR || job->memory_used)
                print_error("job %d, allocation %ld\n", kind, failing);
            assert_status(status, KNIGHT_SYSTEM_ERROR);

            assert_int_equal(job->memory_used, 0);
        }
        allocations_left = -1;
        free(unused.text);
    }
}

static void a_memory_limit_gives_the_answer_or_none(void **state) {
    (void)state;
    for (int kind = 0; kind < JOB_KINDS; kind++) {
        capture expected = {0};
        knight_job_set_memory_limit(job, 0);
        knight_status usual = run_small_job(job, kind, capture_sink(&expected));
        for (uint64_t limit = 100; limit < 2000000; limit += limit / 3) {
            capture found = {0};
            knight_job_set_memory_limit(job, limit);
            knight_status status = run_small_job(job, kind, capture_sink(&found));
            if (status != KNIGHT_UNDECIDED) assert_status(status, usual);
            if (status == KNIGHT_OK) assert_string_equal(found.text, expected.text);
            free(found.text);
        }
        free(expected.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(each_failure_is_reported_and_tidied),
                                       TEST(a_memory_limit_gives_the_answer_or_none)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
