/* By brute force, a puzzle has one solution, and more without any one of its clues. */
#include "demands.h"
#include "oracle.h"

static void assert_no_spare_clue(knight_board *puzzle, knight_closure closure) {
    for (int64_t cell = 0; cell < knight_board_rows(puzzle) * knight_board_cols(puzzle); cell++) {
        knight_square square = {cell / knight_board_cols(puzzle), cell % knight_board_cols(puzzle)};
        uint64_t clue = knight_board_clue(puzzle, square);
        if (!clue) continue;
        assert_ok(knight_board_set_clue(job, puzzle, square, 0));
        assert_int_equal(oracle_sequences(puzzle, closure, 2), 2);
        assert_ok(knight_board_set_clue(job, puzzle, square, clue));
    }
}

static void puzzles_are_unique_and_minimal(void **state) {
    (void)state;
    kn_random random = kn_random_new(1, 0);
    for (int i = 0; i < rounds(2500); i++) {
        knight_board *board = i % 100 ? random_board(&random, 5, 12)
                                      : plain_board(5, 5, KNIGHT_WRAP_NONE),
                     *puzzle;
        knight_puzzle_options options = {.size = sizeof options, .seed = (uint64_t)i};
        if (i % 100) options.closure = add_random_demands(&random, board);
        knight_path *solution;
        bool exists = oracle_sequences(board, options.closure, 1);
        assert_status(knight_make_puzzle(job, board, &options, &puzzle, &solution),
                      exists ? KNIGHT_OK : KNIGHT_IMPOSSIBLE);
        if (puzzle) {
            assert_tour(puzzle, solution, options.closure);
            assert_int_equal(oracle_sequences(puzzle, options.closure, 2), 1);
            assert_no_spare_clue(puzzle, options.closure);
        }
        knight_path_free(solution);
        knight_board_free(puzzle);
        knight_board_free(board);
    }
}

/* Their sets of steps take one word, two and three. */
static void larger_puzzles_give_back_their_solution(void **state) {
    (void)state;
    for (int64_t side = 7; side <= 13; side += 3) {
        knight_board *board = plain_board(side, side, KNIGHT_WRAP_NONE), *puzzle;
        knight_puzzle_options options = {.size = sizeof options,
                                         .clues = (uint64_t)(side * side * 2 / 5)};
        knight_path *solution, *found;
        knight_square expected[169], squares[169];
        assert_ok(knight_make_puzzle(job, board, &options, &puzzle, &solution));
        assert_int_equal(knight_board_clue_count(puzzle), options.clues);
        assert_ok(knight_find_tour(job, puzzle, NULL, &found));
        knight_path_squares(solution, 1, expected, 169);
        assert_memory_equal(squares, expected,
                            knight_path_squares(found, 1, squares, 169) * sizeof *squares);
        knight_path_free(found);
        knight_path_free(solution);
        knight_board_free(puzzle);
        knight_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(puzzles_are_unique_and_minimal),
                                       TEST(larger_puzzles_give_back_their_solution)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
