/* What sparse clues need: the search gap by gap, with its covers, and the stages of four rows. */
#include <string.h>

#include "base/memory.h"
#include "clues/attempt.h"
#include "graph/arguments.h"
#include "grid/pose.h"
#include "search/each.h"

/* After those, whose parameters would shadow the tests' job. */
#include "demands.h"
#include "oracle.h"
#include "problems.h"

/* By this search alone, which is stopped and resumed after each node. */
static bool fills_gaps(const kn_problem *problem, bool is_restless, uint64_t seed) {
    uint32_t tour[512];
    kn_pins pins;
    kn_interval *stages = NULL;
    kn_gap_search *search = NULL;
    kn_clue_search attempt = {.meter = kn_meter_for(job, NULL),
                              .random = kn_random_new(seed, 0),
                              .pins = &pins,
                              .tour = tour};
    knight_status status = kn_list_pins(job, problem, &pins, NULL);
    if (status == KNIGHT_OK) status = kn_rule_out(job, problem, NULL);
    if (status == KNIGHT_OK) status = kn_find_stages(job, problem, &stages, NULL);
    pins.stages = stages;
    while (status == KNIGHT_OK && !attempt.is_found) {
        attempt.meter.limit = attempt.meter.work + 1;
        status = kn_fill_gaps(&attempt, is_restless, &search);
    }
    assert_true(status == KNIGHT_IMPOSSIBLE ||
                (status == KNIGHT_OK && kn_is_answer(problem, tour)));
    kn_gap_search_free(search);
    kn_free(stages);
    kn_free(pins.vertices);
    return attempt.is_found;
}

static void gap_by_gap_agrees_with_brute_force_on_any_graph(void **state) {
    (void)state;
    kn_random random = kn_random_new(1, 0);
    int found = 0;
    for (int round = 0; round < rounds(12000); round++) {
        kn_problem problem = random_problem(&random, 3 + (uint32_t)round % 7, true);
        if (problem.pin_count) {
            bool exists = count_orders(&problem) > 0;
            assert_int_equal(fills_gaps(&problem, false, (uint64_t)round), exists);
            found += exists;
        }
        kn_problem_free(&problem);
    }
    assert_true(found > rounds(12000) / 20);
}

static bool stop(void *user, const uint32_t *order) {
    (void)user;
    (void)order;
    return false;
}

static bool has_tour_by_links(const kn_problem *problem) {
    kn_listing listing = {.visit = stop, .knows_stages = true};
    knight_status status = kn_each_tour(job, problem, &listing, NULL);
    assert_true(status == KNIGHT_IMPOSSIBLE || status == KNIGHT_OK);
    return listing.visited > 0;
}

/* Beyond brute force, with sets of one word to five, and so many clues that few tours fit. One
 * clue is then moved by two steps, and the plain search by links is the judge. */
static void chains_covers_and_stages_lose_no_tour(void **state) {
    (void)state;
    static const struct {
        int64_t rows, cols;
        const char *piece;
        uint32_t clues;
        bool may_close;
    } BOARDS[] = {
        {4, 9, "1,2", 5, false},      {3, 12, "1,2", 3, true},   {6, 6, "1,2", 7, true},
        {7, 7, "0,1", 4, false},      {4, 5, "king", 6, true},   {9, 9, "1,4", 12, false},
        {5, 5, "0,3+2,2", 2, false},  {14, 14, "3,4", 28, true}, {3, 110, "1,2", 110, true},
        {2, 130, "king", 130, false}, {3, 150, "1,2", 150, true}};
    kn_random random = kn_random_new(2, 0);
    int refuted = 0;
    for (int round = 0; round < rounds(110); round++) {
        size_t row = (size_t)round % KN_LENGTH(BOARDS);
        knight_board *board = plain_board(BOARDS[row].rows, BOARDS[row].cols, KNIGHT_WRAP_NONE);
        knight_piece piece;
        assert_ok(knight_parse_piece(job, BOARDS[row].piece, &piece));
        assert_ok(knight_board_set_piece(job, board, &piece));
        uint64_t seed = kn_random_next(&random);
        knight_tour_options options = {.size = sizeof options, .seed = &seed};
        if (BOARDS[row].may_close && seed % 2) options.closure = KNIGHT_CLOSED;
        knight_path *tour;
        assert_ok(knight_find_tour(job, board, &options, &tour));
        uint32_t stride = (uint32_t)knight_path_length(tour) / BOARDS[row].clues;
        uint64_t step = 0;
        knight_square square;
        for (uint32_t clue = BOARDS[row].clues; clue-- > 0;) {
            step = 1 + clue * stride + kn_random_below(&random, stride);
            knight_path_squares(tour, step, &square, 1);
            assert_ok(knight_board_set_clue(job, board, square, step));
        }
        kn_problem problem;
        assert_ok(kn_pose(job, board, options.closure, &problem, NULL));
        assert_true(fills_gaps(&problem, round % 2, seed));
        uint32_t *moved = &problem.steps[square.row * BOARDS[row].cols + square.col];
        assert_int_equal(*moved, step);
        *moved = *moved > 2 ? *moved - 2 : *moved + 2;
        bool exists = has_tour_by_links(&problem);
        assert_int_equal(fills_gaps(&problem, round % 2, seed), exists);
        refuted += !exists;
        kn_problem_free(&problem);
        knight_path_free(tour);
        knight_board_free(board);
    }
    assert_in_range(refuted, rounds(110) / 10, rounds(110) * 19 / 20);
}

/* The king's moves force next to nothing, so the search goes about as deep as there are squares.
 * Whole copies of the state would take up to 15 MiB. */
static void a_deep_search_saves_only_the_ends_of_chains(void **state) {
    (void)state;
    knight_board *board = plain_board(16, 24, KNIGHT_WRAP_NONE);
    knight_piece king;
    assert_ok(knight_parse_piece(job, "king", &king));
    assert_ok(knight_board_set_piece(job, board, &king));
    assert_ok(knight_board_set_clue(job, board, (knight_square){0, 0}, 1));
    kn_problem problem;
    assert_ok(kn_pose(job, board, KNIGHT_CLOSED, &problem, NULL));
    knight_job_set_memory_limit(job, 10 << 20);
    assert_true(fills_gaps(&problem, true, 1));
    kn_problem_free(&problem);
    knight_board_free(board);
}

static void any_one_clue_on_four_rows_agrees_with_brute_force(void **state) {
    (void)state;
    enum { COLS = 5, SQUARES = 4 * COLS };
    int staged = 0;
    for (int choice = 0; choice < SQUARES * SQUARES; choice++) {
        knight_board *board = plain_board(4, COLS, KNIGHT_WRAP_NONE);
        knight_square square = {choice % SQUARES / COLS, choice % COLS};
        assert_ok(knight_board_set_clue(job, board, square, 1 + (uint64_t)choice / SQUARES));
        bool exists = oracle_sequences(board, KNIGHT_OPEN_OR_CLOSED, 1);
        assert_status(knight_tour_exists(job, board, NULL), exists ? KNIGHT_OK : KNIGHT_IMPOSSIBLE);
        staged += !exists && strstr(knight_job_message(job), "take the first 10 steps");
        knight_board_free(board);
    }
    /* Half of all clues, but for the first step and the last, which leave a single gap. */
    assert_int_equal(staged, SQUARES * (SQUARES - 2) / 2);
}

/* Outer squares hold the odd steps of the first half, and the even steps of the second. */
static void a_long_strip_follows_the_rule_of_four_rows(void **state) {
    (void)state;
    enum { COLS = 400 };
    for (int64_t choice = 0; choice < 16; choice++) {
        knight_board *board = plain_board(4, COLS, KNIGHT_WRAP_NONE);
        int64_t row = choice % 4;
        bool is_odd = choice / 4 % 2;
        bool is_early = choice / 8;
        uint64_t step = (uint64_t)(is_early ? COLS : 3 * COLS) + is_odd;
        assert_ok(knight_board_set_clue(job, board, (knight_square){row, COLS / 2}, step));
        bool fits = (row == 0 || row == 3) == (is_odd == is_early);
        assert_status(knight_tour_exists(job, board, NULL), fits ? KNIGHT_OK : KNIGHT_IMPOSSIBLE);
        knight_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(gap_by_gap_agrees_with_brute_force_on_any_graph),
                                       TEST(chains_covers_and_stages_lose_no_tour),
                                       TEST(a_deep_search_saves_only_the_ends_of_chains),
                                       TEST(any_one_clue_on_four_rows_agrees_with_brute_force),
                                       TEST(a_long_strip_follows_the_rule_of_four_rows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
