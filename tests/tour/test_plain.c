/* Built tours: against the theorems, and in every way that a computed path can be read. */
#include <stdlib.h>
#include <string.h>

#include "board/path.h"
#include "oracle.h"
#include "support.h"

static void assert_readings_agree(const knight_path *tour, uint64_t first, size_t count) {
    knight_square *squares = malloc(count * sizeof *squares);
    char *letters = malloc(count);
    assert_int_equal(knight_path_squares(tour, first + 1, squares, count), count);
    kn_path_letters(tour, first, count - 1, letters);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(knight_path_step_at(tour, squares[i]), first + i + 1);
        if (i + 1 == count) break;
        knight_square to;
        int move = 0;
        while (move < 8 && !(oracle_move(tour->board, squares[i], move, &to) &&
                             kn_same_square(to, squares[i + 1])))
            move++;
        assert_int_equal(letters[i], 'A' + move);
    }
    free(squares);
    free(letters);
}

static void assert_grid_agrees(const knight_path *tour) {
    capture grid = {0};
    assert_ok(knight_path_write(job, tour, NULL, capture_sink(&grid)));
    char *at = grid.text;
    for (uint64_t cell = 0; cell < tour->length; cell++)
        assert_int_equal(kn_cell_of(tour->board, kn_path_square(tour, strtoull(at, &at, 10) - 1)),
                         cell);
    free(grid.text);
}

static bool finds_tour(const knight_board *board, knight_closure closure) {
    knight_tour_options options = {.size = sizeof options, .closure = closure};
    knight_path *tour;
    knight_status status = knight_find_tour(job, board, &options, &tour);
    if (status > KNIGHT_IMPOSSIBLE) print_board(board);
    assert_status(status, tour ? KNIGHT_OK : KNIGHT_IMPOSSIBLE);
    assert_status(knight_tour_exists(job, board, &options), status);
    if (!tour) return false;
    assert_tour(board, tour, closure);
    assert_readings_agree(tour, 0, tour->length);
    assert_grid_agrees(tour);
    knight_path_free(tour);
    return true;
}

static bool has_closed_tour(int64_t rows, int64_t cols, knight_wrap wrap) {
    int64_t m = KN_MIN(rows, cols), n = KN_MAX(rows, cols);
    if (wrap == KNIGHT_WRAP_NONE)
        return m * n % 2 == 0 && m != 1 && m != 2 && m != 4 && !(m == 3 && n <= 8);
    if (wrap == KNIGHT_WRAP_ROWS) return has_closed_tour(cols, rows, KNIGHT_WRAP_COLS);
    return wrap == KNIGHT_WRAP_TORUS || (rows > 1 && !((rows == 2 || rows == 4) && cols % 2 == 0));
}

static bool has_flat_tour(int64_t rows, int64_t cols) {
    int64_t m = KN_MIN(rows, cols), n = KN_MAX(rows, cols);
    return n == 1 || !(m <= 2 || (m == 3 && n != 4 && n <= 6) || n == 4 * (m == 4));
}

static void every_small_board_keeps_to_the_theorems(void **state) {
    (void)state;
    for (knight_wrap wrap = KNIGHT_WRAP_NONE; wrap <= KNIGHT_WRAP_TORUS; wrap++)
        for (int64_t rows = 1; rows <= 14; rows++)
            for (int64_t cols = 1; cols <= 14; cols++) {
                knight_board *board = plain_board(rows, cols, wrap);
                bool closed = finds_tour(board, KNIGHT_CLOSED),
                     open = finds_tour(board, KNIGHT_OPEN);
                assert_int_equal(closed, has_closed_tour(rows, cols, wrap));
                assert_int_equal(finds_tour(board, KNIGHT_OPEN_OR_CLOSED), closed || open);
                if (wrap == KNIGHT_WRAP_NONE)
                    assert_int_equal(closed || open, has_flat_tour(rows, cols));
                knight_board_free(board);
            }
}

static void every_start_on_awkward_boards_agrees_with_brute_force(void **state) {
    (void)state;
    for (knight_wrap wrap = KNIGHT_WRAP_NONE; wrap <= KNIGHT_WRAP_TORUS; wrap++)
        for (int64_t rows = 1; rows <= 5; rows++)
            for (int64_t cols = rows; rows * cols <= (wrap ? 16 : 30); cols++)
                for (int64_t at = 0; at < 3 * rows * cols; at++) {
                    knight_board *board = plain_board(rows, cols, wrap);
                    knight_closure closure = (knight_closure)(at % 3);
                    assert_ok(knight_board_set_start(
                        job, board, &(knight_square){at / 3 / cols, at / 3 % cols}));
                    assert_int_equal(finds_tour(board, closure),
                                     oracle_sequences(board, closure, 1));
                    knight_board_free(board);
                }
}

/* These are all the cores that a strip of any length can have. */
static void every_core_of_a_strip_takes_its_bands(void **state) {
    (void)state;
    int stride = 1 + 20 / rounds(20) / 2, turn = 0;
    for (int kind = 0; kind < 4 * 4 * 2; kind++)
        for (int64_t before = 0; before < 22; before++)
            for (int64_t after = 1; after < 28; after++) {
                int64_t width = 1 + kind % 4, length = before + after;
                bool upright = kind / 16;
                knight_board *board =
                    plain_board(upright ? length : width, upright ? width : length,
                                (knight_wrap)(kind / 4 % 4));
                for (int64_t line = 0; line < width; line++) {
                    knight_square start = {upright ? before : line, upright ? line : before};
                    assert_ok(knight_board_set_start(job, board, &start));
                    if (turn++ % stride == 0) finds_tour(board, KNIGHT_OPEN);
                }
                if (before == 21) finds_tour(board, KNIGHT_CLOSED);
                knight_board_free(board);
            }
}

/* And these are all the cores of a wide board, with a chain on each side where one can be. */
static void every_core_of_a_wide_board_takes_its_chains(void **state) {
    (void)state;
    int stride = 1 + 20 / rounds(20), turn = 0;
    for (int64_t shape = 0; shape < 14 * 14 * 14 * 14; shape++) {
        knight_square start = {shape % 14, shape / 14 % 14};
        int64_t rows = start.row + 1 + shape / 196 % 14, cols = start.col + 1 + shape / 2744;
        if (rows < 5 || cols < 5 || turn++ % stride) continue;
        knight_board *board = plain_board(rows, cols, KNIGHT_WRAP_NONE);
        assert_ok(knight_board_set_start(job, board, &start));
        finds_tour(board, KNIGHT_OPEN);
        knight_board_free(board);
    }
}

static int64_t random_side(kn_random *random, uint32_t longest) {
    return 1 + kn_random_below(random, kn_random_below(random, 3) ? longest : 7);
}

static void middling_boards_with_bands(void **state) {
    (void)state;
    kn_random random = kn_random_new(1, 0);
    for (int i = 0; i < rounds(800); i++) {
        int64_t rows = random_side(&random, 130), cols = random_side(&random, 130);
        knight_board *board = plain_board(rows, cols, (knight_wrap)(i % 4));
        knight_square start = random_free_square(&random, board);
        assert_ok(knight_board_set_start(job, board, &start));
        assert_int_equal(finds_tour(board, KNIGHT_CLOSED),
                         has_closed_tour(rows, cols, (knight_wrap)(i % 4)));
        finds_tour(board, KNIGHT_OPEN);
        knight_board_free(board);
    }
}

static void the_largest_boards_answer_by_arithmetic(void **state) {
    (void)state;
    kn_random random = kn_random_new(2, 0);
    knight_job_set_memory_limit(job, 4 << 20);
    for (int i = 0; i < rounds(600); i++) {
        int64_t rows = random_side(&random, KNIGHT_MAX_SIDE),
                cols = random_side(&random, KNIGHT_MAX_SIDE);
        knight_board *board = plain_board(i ? rows : KNIGHT_MAX_SIDE, i ? cols : KNIGHT_MAX_SIDE,
                                          (knight_wrap)(i % 4));
        knight_square start = random_free_square(&random, board);
        knight_tour_options options = {.size = sizeof options, .closure = (knight_closure)(i % 3)};
        knight_path *tour;
        assert_ok(knight_board_set_start(job, board, &start));
        assert_in_range(knight_find_tour(job, board, &options, &tour), KNIGHT_OK,
                        KNIGHT_IMPOSSIBLE);
        for (int k = 0; tour && tour->length > 200 && k < 20; k++) {
            assert_int_equal(knight_path_step_at(tour, start), 1);
            uint64_t near_start =
                knight_path_step_at(tour, (knight_square){start.row, k % board->cols});
            assert_readings_agree(tour, KN_MIN(near_start, tour->length - 200), 200);
            assert_readings_agree(tour, kn_random_next(&random) % (tour->length - 200), 200);
        }
        knight_path_free(tour);
        knight_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_small_board_keeps_to_the_theorems),
                                       TEST(every_start_on_awkward_boards_agrees_with_brute_force),
                                       TEST(every_core_of_a_strip_takes_its_bands),
                                       TEST(every_core_of_a_wide_board_takes_its_chains),
                                       TEST(middling_boards_with_bands),
                                       TEST(the_largest_boards_answer_by_arithmetic)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
