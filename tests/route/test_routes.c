/* Every route question against a plain queue search. */
#include <stdlib.h>
#include <string.h>

#include "oracle.h"
#include "support.h"

typedef struct answer {
    int64_t cols;
    int64_t *distances; /* to the end */
    uint64_t *ways;     /* modulo 2^64 */
} answer;

static size_t cell(const answer *known, knight_square square) {
    return (size_t)(square.row * known->cols + square.col);
}

static bool is_first_way(const knight_board *board, knight_square from, int move,
                         knight_square to) {
    knight_square other;
    for (int earlier = 0; earlier < move; earlier++)
        if (oracle_move(board, from, earlier, &other) && !memcmp(&other, &to, sizeof to))
            return false;
    return true;
}

static answer search(const knight_board *board, knight_square goal) {
    size_t cells = (size_t)(knight_board_rows(board) * knight_board_cols(board)), tail = 0;
    answer known = {knight_board_cols(board), malloc(cells * 8), calloc(cells, 8)};
    knight_square *queue = malloc(cells * sizeof *queue), to;
    memset(known.distances, -1, cells * 8);
    queue[tail++] = goal;
    known.distances[cell(&known, goal)] = 0;
    known.ways[cell(&known, goal)] = 1;
    for (size_t head = 0; head < tail; head++)
        for (int move = 0; move < 8; move++) {
            if (!oracle_move(board, queue[head], move, &to)) continue;
            size_t here = cell(&known, queue[head]), there = cell(&known, to);
            if (known.distances[there] < 0) {
                known.distances[there] = known.distances[here] + 1;
                queue[tail++] = to;
            }
            if (known.distances[there] == known.distances[here] + 1 &&
                is_first_way(board, queue[head], move, to))
                known.ways[there] += known.ways[here];
        }
    free(queue);
    return known;
}

static void forget(answer known) {
    free(known.distances);
    free(known.ways);
}

static void assert_first_route(const knight_board *board, const answer *known, const char *order,
                               const knight_path *route) {
    knight_square at = *knight_board_start(board), to, given;
    int64_t distance = known->distances[cell(known, at)];
    assert_int_equal(knight_path_length(route), distance + 1);
    for (uint64_t step = 1;; step++, at = to) {
        knight_path_squares(route, step, &given, 1);
        assert_memory_equal(&given, &at, sizeof at);
        if (distance-- == 0) return;
        for (const char *letter = order;; letter++)
            if (oracle_move(board, at, *letter - 'A', &to) &&
                known->distances[cell(known, to)] == distance)
                break;
    }
}

static bool count_one(void *listed, const knight_path *route) {
    (void)route;
    ++*(uint64_t *)listed;
    return true;
}

static void assert_count(const knight_board *board, uint64_t expected) {
    char *count;
    uint64_t low = 0, listed = 0;
    assert_ok(knight_count_routes(job, board, &count));
    for (const char *digit = count; *digit; digit++) low = low * 10 + (uint64_t)(*digit - '0');
    assert_int_equal(low, expected);
    if (strlen(count) < 4) {
        assert_status(knight_list_routes(job, board, NULL, count_one, &listed),
                      expected ? KNIGHT_OK : KNIGHT_IMPOSSIBLE);
        assert_int_equal(listed, expected);
    }
    knight_string_free(count);
}

static void try_random_ends(kn_random *random, knight_board *board) {
    knight_square start = random_free_square(random, board),
                  end = random_free_square(random, board);
    assert_ok(knight_board_set_start(job, board, &start));
    assert_ok(knight_board_set_end(job, board, &end));
    char order[] = "ABCDEFGH";
    for (uint32_t i = 7; i > 0; i--) {
        uint32_t other = kn_random_below(random, i + 1);
        char swapped = order[i];
        order[i] = order[other];
        order[other] = swapped;
    }
    answer known = search(board, end);
    int64_t distance = known.distances[cell(&known, start)];
    knight_status expected = distance < 0 ? KNIGHT_IMPOSSIBLE : KNIGHT_OK;
    knight_route_options options = {.size = sizeof options, .order = order};
    knight_path *route;
    uint64_t moves = 0;
    assert_status(knight_find_route(job, board, &options, &route), expected);
    assert_status(knight_route_distance(job, board, &moves), expected);
    if (route) assert_first_route(board, &known, order, route);
    if (route) assert_int_equal(moves, distance);
    assert_count(board, known.ways[cell(&known, start)]);
    knight_path_free(route);
    forget(known);
    knight_board_free(board);
}

static void any_surface_and_leaper(void **state) {
    (void)state;
    kn_random random = kn_random_new(1, 0);
    for (int i = 0; i < rounds(4000); i++) try_random_ends(&random, random_board(&random, 12, 144));
}

static void flat_boards_with_holes(void **state) {
    (void)state;
    kn_random random = kn_random_new(2, 0);
    for (int i = 0; i < rounds(3000); i++) {
        int64_t rows = 1 + kn_random_below(&random, i % 10 ? 30 : 150);
        int64_t cols = 1 + kn_random_below(&random, i % 7 ? 30 : 150);
        uint32_t percent = kn_random_below(&random, 75);
        knight_board *board = plain_board(rows, cols, KNIGHT_WRAP_NONE);
        for (int64_t at = 1; at < rows * cols; at++)
            if (kn_random_below(&random, 100) < percent)
                assert_ok(
                    knight_board_set_hole(job, board, (knight_square){at / cols, at % cols}, true));
        /* Walls, one or two thick, across or down. */
        for (int64_t at = 1, first = kn_random_below(&random, 70); at < rows * cols && i % 4 == 0;
             at++) {
            int64_t line = i % 8 ? at / cols : at % cols;
            if (line >= first && line <= first + (i % 3 > 0))
                assert_ok(
                    knight_board_set_hole(job, board, (knight_square){at / cols, at % cols}, true));
        }
        try_random_ends(&random, board);
    }
}

static void long_open_boards(void **state) {
    (void)state;
    kn_random random = kn_random_new(3, 0);
    for (int i = 0; i < rounds(1500); i++) {
        int64_t width = 1 + kn_random_below(&random, i % 20 ? 9 : 300);
        int64_t length = 1 + kn_random_below(&random, 700);
        knight_board *board = plain_board(i % 2 ? width : length, i % 2 ? length : width, 0);
        if (i % 5 == 4) assert_ok(knight_board_set_leaper(job, board, (knight_leaper){i % 3, 3}));
        try_random_ends(&random, board);
    }
}

static void assert_distance_map(knight_board *board, knight_square start) {
    knight_distances *distances;
    assert_ok(knight_board_set_start(job, board, &start));
    assert_ok(knight_find_distances(job, board, &distances));
    answer known = search(board, start);
    for (int64_t at = 0; at < knight_board_rows(board) * known.cols; at++)
        assert_int_equal(
            knight_distances_at(distances, (knight_square){at / known.cols, at % known.cols}),
            known.distances[at]);
    forget(known);
    knight_distances_free(distances);
}

static void the_formula_is_exact_between_all_squares(void **state) {
    (void)state;
    for (int64_t rows = 1; rows <= 9; rows++)
        for (int64_t cols = 1; cols <= (rows <= 5 ? 45 : 12); cols++) {
            knight_board *board = plain_board(rows, cols, KNIGHT_WRAP_NONE);
            for (int64_t at = 0; at < rows * cols; at++)
                assert_distance_map(board, (knight_square){at / cols, at % cols});
            knight_board_free(board);
        }
}

static void distance_maps_on_any_board(void **state) {
    (void)state;
    kn_random random = kn_random_new(4, 0);
    for (int i = 0; i < rounds(1000); i++) {
        knight_board *board = random_board(&random, 12, 144);
        assert_distance_map(board, random_free_square(&random, board));
        knight_board_free(board);
    }
}

static void the_longest_routes_take_no_memory(void **state) {
    (void)state;
    const int64_t far = KNIGHT_MAX_COORDINATE;
    knight_square start = {-far, -far}, end = {far, far - 7}, last[2];
    knight_board *board;
    knight_path *route;
    knight_job_set_memory_limit(job, 1 << 16);
    assert_ok(knight_board_new_infinite(job, &board));
    assert_ok(knight_board_set_start(job, board, &start));
    assert_ok(knight_board_set_end(job, board, &end));
    assert_ok(knight_find_route(job, board, NULL, &route));
    assert_int_equal(knight_path_length(route) - 1, (4 * far - 7) / 3);
    knight_path_squares(route, knight_path_length(route) - 1, last, 2);
    assert_memory_equal(&last[1], &end, sizeof end);
    assert_int_equal(llabs((last[1].row - last[0].row) * (last[1].col - last[0].col)), 2);
    knight_path_free(route);
    knight_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(any_surface_and_leaper),     TEST(flat_boards_with_holes),
        TEST(long_open_boards),           TEST(the_formula_is_exact_between_all_squares),
        TEST(distance_maps_on_any_board), TEST(the_longest_routes_take_no_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
