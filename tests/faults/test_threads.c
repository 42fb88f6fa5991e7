/* Several threads use the library at once, and the library's own threads change no result. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "jobs.h"
#include "support.h"

enum { USERS = 4 };

static void *run_every_job(void *results) {
    knight_job *own = knight_job_new();
    for (int kind = 0; kind < JOB_KINDS; kind++) run_small_job(own, kind, capture_sink(results));
    knight_job_free(own);
    return NULL;
}

static void users_do_not_disturb_one_another(void **state) {
    (void)state;
    pthread_t users[USERS];
    capture results[USERS] = {{0}}, alone = {0};
    run_every_job(&alone);
    for (int i = 0; i < USERS; i++)
        assert_int_equal(pthread_create(&users[i], NULL, run_every_job, &results[i]), 0);
    for (int i = 0; i < USERS; i++) {
        pthread_join(users[i], NULL);
        assert_string_equal(results[i].text, alone.text);
        free(results[i].text);
    }
    free(alone.text);
}

static bool write_moves(void *results, const knight_path *path) {
    knight_write_options options = {.size = sizeof options, .format = KNIGHT_FORMAT_MOVES};
    return knight_path_write(job, path, &options, capture_sink(results)) == KNIGHT_OK;
}

static void judge_large_cases(capture *results) {
    enum { CASES = 9, SIDE = 140 };
    kn_random random = kn_random_new(1, 0);
    char *batch = malloc(CASES * (SIDE + 1) * (SIDE + 1) + 8), *at = stpcpy(batch, "9\n");
    for (int i = 0; i < CASES; i++) {
        at = stpcpy(at, "140 140\n");
        for (int cell = 0; cell < SIDE * (SIDE + 1); cell++)
            at[cell] =
                (char)(cell % (SIDE + 1) == SIDE ? '\n' : "OOX"[kn_random_below(&random, 3)]);
        at[3] = 'K';
        at += SIDE * (SIDE + 1);
        at[-9] = 'F';
    }
    feed input = {batch, (size_t)(at - batch), 0};
    assert_ok(knight_judge(job, feed_source(&input), NULL, capture_sink(results)));
    free(batch);
}

static void run_threaded_jobs(unsigned threads, capture *results) {
    knight_board *boards[] = {plain_board(6, 8, KNIGHT_WRAP_NONE),
                              plain_board(3, 5, KNIGHT_WRAP_TORUS)};
    knight_job_set_threads(job, threads);
    for (int i = 0; i < 2; i++) {
        char *count;
        assert_ok(knight_count_tours(job, boards[i], NULL, &count));
        capture_sink(results).write(results, count, strlen(count));
        knight_string_free(count);
        assert_ok(knight_sample_tours(job, boards[i], NULL, 1500, write_moves, results));
        knight_board_free(boards[i]);
    }
    judge_large_cases(results);
}

static void the_number_of_threads_changes_nothing(void **state) {
    (void)state;
    capture one = {0}, three = {0};
    run_threaded_jobs(1, &one);
    run_threaded_jobs(3, &three);
    assert_string_equal(one.text, three.text);
    free(one.text);
    free(three.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(users_do_not_disturb_one_another),
                                       TEST(the_number_of_threads_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
