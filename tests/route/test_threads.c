/* Pairs, a judge's cases and walks on several threads, against one. */
#include <stdlib.h>
#include <string.h>

#include "support.h"

enum { MOST_PAIRS = 700, THREADS = 4 };

typedef struct comparison {
    knight_job *alone;
    knight_board *board;
    const knight_square *ends;
    const int64_t *moves;
    size_t visited, enough;
} comparison;

static const knight_route_options backwards = {.size = sizeof backwards, .order = "HGFEDCBA"};

static void assert_same_squares(const knight_path *one, const knight_path *other) {
    assert_int_equal(knight_path_length(one), knight_path_length(other));
    for (uint64_t step = 1; step <= knight_path_length(one); step++) {
        knight_square squares[2];
        knight_path_squares(one, step, &squares[0], 1);
        knight_path_squares(other, step, &squares[1], 1);
        assert_memory_equal(&squares[0], &squares[1], sizeof *squares);
    }
}

static bool compare(void *user, const knight_path *route) {
    comparison *test = user;
    size_t pair = test->visited++;
    assert_ok(knight_board_set_start(test->alone, test->board, &test->ends[2 * pair]));
    assert_ok(knight_board_set_end(test->alone, test->board, &test->ends[2 * pair + 1]));
    knight_path *expected;
    knight_status status = knight_find_route(test->alone, test->board, &backwards, &expected);
    assert_int_equal(status, route ? KNIGHT_OK : KNIGHT_IMPOSSIBLE);
    assert_int_equal(test->moves[pair], route ? (int64_t)knight_path_length(expected) - 1 : -1);
    if (route) assert_same_squares(route, expected);
    knight_path_free(expected);
    return test->visited < test->enough;
}

static void pairs_get_what_each_gets_alone(void **state) {
    (void)state;
    knight_job_set_threads(job, THREADS);
    for (int round = 0; round < rounds(60); round++) {
        kn_random random = kn_random_new(1, (uint64_t)round);
        knight_board *board = random_board(&random, round % 2 ? 50 : 9, 2500);
        size_t count = 1 + kn_random_below(&random, MOST_PAIRS);
        knight_square ends[2 * MOST_PAIRS];
        int64_t moves[MOST_PAIRS];
        for (size_t i = 0; i < 2 * count; i++) ends[i] = random_free_square(&random, board);
        assert_ok(knight_pair_distances(job, board, ends, count, moves));

        comparison test = {.alone = knight_job_new(), .ends = ends, .moves = moves};
        test.enough = round % 3 ? count : count / 2 + 1;
        assert_ok(knight_board_copy(job, board, &test.board));
        assert_ok(knight_pair_routes(job, board, ends, count, &backwards, compare, &test));
        assert_int_equal(test.visited, test.enough);
        knight_board_free(test.board);
        knight_job_free(test.alone);
        knight_board_free(board);
    }
}

static void a_single_pair_has_its_reason(void **state) {
    (void)state;
    knight_board *board = plain_board(3, 3, KNIGHT_WRAP_NONE);
    const knight_square ends[] = {{0, 0}, {1, 1}, {0, 0}, {3, 0}};
    int64_t moves[2];
    assert_ok(knight_pair_distances(job, board, ends, 1, moves));
    assert_int_equal(moves[0], -1);
    assert_message_has("no move lands on the end");
    assert_status(knight_pair_distances(job, board, ends, 2, moves), KNIGHT_BAD_INPUT);
    assert_message_has("pair 2 of 2");
    knight_board_free(board);
}

static char *put_case(char *at, kn_random *random, int side) {
    at += sprintf(at, "%d %d\n", side, side);
    char *first = at;
    for (int row = 0; row < side; row++) {
        for (int col = 0; col < side; col++) *at++ = "OOX"[kn_random_below(random, 3)];
        *at++ = '\n';
    }
    first[side + 4] = 'K';
    at[-2 * side - 9] = 'F';
    return at;
}

static size_t count_answers(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += *text == 'W' || *text == 'N';
    return count;
}

/* The third case is large enough to call the helpers, however fast the machine. The rest fill
 * bundles of all lengths, and the last is then cut short. */
static void the_judge_calls_helpers_midway(void **state) {
    enum { CASES = 400, LEAST_SIDE = 8, SIDE = 100, LARGE = 2050 };
    (void)state;
    kn_random random = kn_random_new(2, 0);
    char *batch = malloc((LARGE + 2) * LARGE + CASES * (SIDE + 2) * SIDE);
    assert_non_null(batch);
    char *at = batch + sprintf(batch, "%d\n", CASES);
    for (int i = 0; i < CASES; i++) {
        int side = LEAST_SIDE + (int)kn_random_below(&random, SIDE - LEAST_SIDE);
        at = put_case(at, &random, i == 2 ? LARGE : side);
    }
    for (size_t cut = 0; cut < 2; cut++) {
        capture answers[2] = {{0}};
        for (int i = 0; i < 2; i++) {
            feed input = {batch, (size_t)(at - batch) - cut * 2 * LEAST_SIDE, 0};
            knight_job_set_threads(job, i ? THREADS : 1);
            assert_status(knight_judge(job, feed_source(&input), NULL, capture_sink(&answers[i])),
                          cut ? KNIGHT_BAD_INPUT : KNIGHT_OK);
        }
        assert_contains(answers[0].text, "Whinny");
        assert_int_equal(count_answers(answers[0].text), CASES - cut);
        assert_string_equal(answers[0].text, answers[1].text);
        free(answers[0].text);
        free(answers[1].text);
    }
    free(batch);
}

/* Such cases take more bytes than they have squares, and the second is not read by the short cut.
 */
static void tiny_and_narrow_cases_need_little_memory(void **state) {
    enum { CASES = 30000 };
    static const char *const KINDS[] = {"2 3\nKOO\nOOF\n", "6 1\r\nK\nO\nO\nO\nO\nF\n"};
    (void)state;
    char *batch = malloc((CASES + 1) * strlen(KINDS[1]));
    assert_non_null(batch);
    char *at = batch + sprintf(batch, "%d\n", CASES);
    for (int i = 0; i < CASES; i++) at += sprintf(at, "%s", KINDS[2 * i / CASES]);
    knight_job *frugal = knight_job_new();
    assert_non_null(frugal);
    knight_job_set_memory_limit(frugal, 400 << 10);
    for (int i = 0; i < 2; i++) {
        feed input = {batch, (size_t)(at - batch), 0};
        capture answers = {0};
        knight_job_set_threads(frugal, i ? THREADS : 1);
        assert_ok(knight_judge(frugal, feed_source(&input), NULL, capture_sink(&answers)));
        assert_int_equal(count_answers(answers.text), CASES);
        free(answers.text);
    }
    knight_job_free(frugal);
    free(batch);
}

/* Small boards hold the sums to an oracle; these are large enough to be shared. */
static void walks_are_the_same_on_threads(void **state) {
    enum { ROWS = 300, COLS = 500, MOVES = 40, MODULUS = 1000003 };
    (void)state;
    knight_board *board;
    assert_ok(knight_board_new(job, ROWS, COLS, &board));
    kn_random random = kn_random_new(3, 0);
    for (int i = 0; i < ROWS * COLS / 5; i++) {
        knight_square hole = {kn_random_below(&random, ROWS), kn_random_below(&random, COLS)};
        assert_ok(knight_board_set_hole(job, board, hole, true));
    }
    uint64_t counts[2];
    for (int i = 0; i < 2; i++) {
        knight_job_set_threads(job, i ? THREADS : 1);
        assert_ok(knight_count_walks_modulo(job, board, MOVES, MODULUS, &counts[i]));
    }
    assert_int_equal(counts[0], counts[1]);
    knight_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(pairs_get_what_each_gets_alone), TEST(a_single_pair_has_its_reason),
        TEST(walks_are_the_same_on_threads), TEST(the_judge_calls_helpers_midway),
        TEST(tiny_and_narrow_cases_need_little_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
