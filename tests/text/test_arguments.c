#include <stdlib.h>

#include "base/job.h"
#include "respell.h"

static void sizes(void **state) {
    static const char *const good[] = {"5x6", "5X6",    "5×6",   " 5 x 6 ",
                                       "5*6", "5 by 6", "05x06", "５ｘ６"};
    static const char *const bad[] = {"",      "x",          "5x",   "x6",
                                      "5x6x7", "5,6",        "5.5",  "eight",
                                      "0",     "1000000001", "5x-6", "99999999999999999999"};
    int64_t rows, cols;
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(good); i++) {
        assert_ok(knight_parse_size(job, good[i], &rows, &cols));
        assert_true(rows == 5 && cols == 6);
    }
    for (size_t i = 0; i < KN_LENGTH(bad); i++) {
        assert_status(knight_parse_size(job, bad[i], &rows, &cols), KNIGHT_BAD_INPUT);
        assert_message_has(bad[i]);
    }
}

static void squares(void **state) {
    static const char *const good[] = {"2,3", "(2, 3)", "[2;3]", "2 3", "+2,03", "d6", " D6 "};
    static const char *const bad[] = {"",   "2", "2,",  "2,3,4", "(2,3",
                                      "6d", "d", "d6x", "2.0,3", "1000000000000000001,0"};
    knight_board *board = plain_board(8, 8, KNIGHT_WRAP_NONE);
    knight_square square;
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(good); i++) {
        assert_ok(knight_parse_square(job, board, good[i], &square));
        assert_true(square.row == 2 && square.col == 3);
    }
    for (size_t i = 0; i < KN_LENGTH(bad); i++)
        assert_status(knight_parse_square(job, board, bad[i], &square), KNIGHT_BAD_INPUT);
    assert_ok(knight_parse_square(job, NULL, "−1000000000000000000,0", &square));
    assert_true(square.row == -KNIGHT_MAX_COORDINATE);
    assert_status(knight_parse_square(job, NULL, "a1", &square), KNIGHT_BAD_INPUT);
    knight_board_free(board);
}

static void written_squares_come_back(void **state) {
    knight_board *board = plain_board(KNIGHT_MAX_SIDE, KNIGHT_MAX_SIDE, KNIGHT_WRAP_NONE);
    kn_random random = kn_random_new(4, 0);
    (void)state;
    for (int round = 0; round < rounds(2000); round++) {
        knight_square square = random_free_square(&random, board), found;
        square.col >>= round % 30;
        knight_write_options options = {sizeof options, .format = round % 2 ? KNIGHT_FORMAT_SQUARES
                                                                            : KNIGHT_FORMAT_CHESS};
        knight_path *path;
        capture text = {0};
        assert_ok(knight_path_new(job, board, &square, 1, &path));
        assert_ok(knight_path_write(job, path, &options, capture_sink(&text)));
        assert_ok(knight_parse_square(job, board, text.text, &found));
        assert_memory_equal(&found, &square, sizeof square);
        free(text.text);
        knight_path_free(path);
    }
    knight_board_free(board);
}

static void wraps_and_leapers(void **state) {
    static const char *const zebras[] = {"2,3", "3,2", "(2, 3)", "2x3", "Zebra"};
    static const char *const bad[] = {"", "2", "0,0", "-1,2", "1,1000000001", "horse"};
    knight_wrap wrap;
    knight_leaper leaper;
    (void)state;
    for (knight_wrap each = 0; each <= KNIGHT_WRAP_KLEIN; each++) {
        assert_ok(knight_parse_wrap(job, knight_wrap_name(each), &wrap));
        assert_int_equal(wrap, each);
    }
    assert_ok(knight_parse_wrap(job, "Möbius", &wrap));
    assert_int_equal(wrap, KNIGHT_WRAP_MOBIUS);
    for (size_t i = 0; i < KN_LENGTH(zebras); i++) {
        assert_ok(knight_parse_leaper(job, zebras[i], &leaper));
        assert_true(leaper.a == 2 && leaper.b == 3);
    }
    for (size_t i = 0; i < KN_LENGTH(bad); i++) {
        assert_status(knight_parse_leaper(job, bad[i], &leaper), KNIGHT_BAD_INPUT);
        assert_status(knight_parse_wrap(job, bad[i], &wrap), KNIGHT_BAD_INPUT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(sizes), TEST(squares), TEST(written_squares_come_back),
                                       TEST(wraps_and_leapers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
