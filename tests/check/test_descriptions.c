/* Turns, crossings, symmetry and magic, against the plainest way to work out each. */
#include <limits.h>
#include <string.h>

#include "base/job.h"
#include "oracle.h"
#include "support.h"

enum { MOST_SQUARES = 100 };

typedef struct tour {
    const knight_board *board;
    int64_t rows, cols;
    size_t length, links;
    knight_square squares[MOST_SQUARES + 1]; /* the first comes again at the end */
    int moves[MOST_SQUARES];
} tour;

static bool same(knight_square a, knight_square b) { return a.row == b.row && a.col == b.col; }

static int first_move(const knight_board *board, knight_square from, knight_square to) {
    knight_square reached;
    for (int move = 0; move < 8; move++)
        if (oracle_move(board, from, move, &reached) && same(reached, to)) return move;
    return -1;
}

static tour lay_out(const knight_path *path) {
    const knight_board *board = knight_path_board(path);
    tour laid = {board, knight_board_rows(board), knight_board_cols(board), .length = 0};
    laid.length = knight_path_squares(path, 1, laid.squares, MOST_SQUARES);
    laid.squares[laid.length] = laid.squares[0];
    for (size_t i = 0; i < laid.length; i++)
        laid.moves[i] = first_move(board, laid.squares[i], laid.squares[i + 1]);
    laid.links = laid.length - (laid.moves[laid.length - 1] < 0);
    return laid;
}

static int64_t count_turns(const tour *laid) {
    int64_t turns = 0;
    for (size_t i = 1; i < laid->links; i++) turns += laid->moves[i] != laid->moves[i - 1];
    return turns + (laid->links == laid->length && laid->moves[0] != laid->moves[laid->links - 1]);
}

static knight_square offset_of(const tour *laid, size_t link) {
    knight_leaper legs = knight_board_leaper(laid->board);
    int64_t down[] = {-legs.a, -legs.b, -legs.b, -legs.a, legs.a, legs.b, legs.b, legs.a};
    return (knight_square){down[laid->moves[link]], down[(laid->moves[link] + 2) % 8]};
}

/* Solves s * one = apart + t * other, for s and t strictly between 0 and 1. */
static bool segments_cross(knight_square one, knight_square apart, knight_square other) {
    int64_t scale = one.row * other.col - one.col * other.row;
    int64_t s = (apart.row * other.col - apart.col * other.row) * scale;
    int64_t t = (apart.row * one.col - apart.col * one.row) * scale;
    return s > 0 && s < scale * scale && t > 0 && t < scale * scale;
}

/* A wrapped board is laid beside copies of itself. */
static int64_t count_crossings(const tour *laid) {
    knight_wrap wrap = knight_board_wrap(laid->board);
    int64_t crossings = 0, high = (wrap & KNIGHT_WRAP_ROWS) != 0, wide = wrap & KNIGHT_WRAP_COLS;
    for (size_t i = 0; i < laid->links; i++)
        for (size_t j = 0; j < i; j++)
            for (int64_t down = -high; down <= high; down++)
                for (int64_t across = -wide; across <= wide; across++) {
                    knight_square apart = {
                        laid->squares[j].row + down * laid->rows - laid->squares[i].row,
                        laid->squares[j].col + across * laid->cols - laid->squares[i].col};
                    crossings += segments_cross(offset_of(laid, i), apart, offset_of(laid, j));
                }
    return crossings;
}

/* The motion is a matrix, applied about the centre. */
static bool is_kept_by(const tour *laid, int a, int b, int c, int d) {
    if (b && laid->rows != laid->cols) return false;
    knight_square moved[MOST_SQUARES + 1];
    for (size_t i = 0; i <= laid->length; i++) {
        int64_t y = 2 * laid->squares[i].row - laid->rows + 1,
                x = 2 * laid->squares[i].col - laid->cols + 1;
        moved[i] = (knight_square){(a * y + b * x + laid->rows - 1) / 2,
                                   (c * y + d * x + laid->cols - 1) / 2};
    }
    for (size_t i = 0; i < laid->links; i++) {
        bool found = false;
        for (const knight_square *at = laid->squares; at < laid->squares + laid->links; at++)
            found |= (same(moved[i], at[0]) && same(moved[i + 1], at[1])) ||
                     (same(moved[i], at[1]) && same(moved[i + 1], at[0]));
        if (!found) return false;
    }
    return true;
}

static const char *name_symmetry(const tour *laid) {
    static const char *const names[3][3] = {
        {"none", "diagonal", "two diagonals"}, {"mirror"}, {"two mirrors", NULL, "full"}};
    int mirrors = is_kept_by(laid, -1, 0, 0, 1) + is_kept_by(laid, 1, 0, 0, -1);
    int diagonals = is_kept_by(laid, 0, 1, 1, 0) + is_kept_by(laid, 0, -1, -1, 0);
    if (mirrors + diagonals == 0 && is_kept_by(laid, 0, 1, -1, 0)) return "quarter-turn";
    if (mirrors + diagonals == 0 && is_kept_by(laid, -1, 0, 0, -1)) return "half-turn";
    return names[mirrors][diagonals];
}

static knight_magic find_magic(const tour *laid) {
    size_t rows[MOST_SQUARES] = {0}, cols[MOST_SQUARES] = {0}, falling = 0, rising = 0;
    for (size_t step = 1; step <= laid->length; step++) {
        knight_square at = laid->squares[step - 1];
        rows[at.row] += step;
        cols[at.col] += step;
        falling += at.row == at.col ? step : 0;
        rising += at.row + at.col == laid->rows - 1 ? step : 0;
    }
    for (int64_t i = 0; i < MOST_SQUARES; i++)
        if ((i < laid->rows && rows[i] != rows[0]) || (i < laid->cols && cols[i] != cols[0]))
            return KNIGHT_MAGIC_NONE;
    bool is_full = laid->rows == laid->cols && falling == rows[0] && rising == rows[0];
    return is_full ? KNIGHT_MAGIC_FULL : KNIGHT_MAGIC_SEMI;
}

/* What has come up, so that no comparison is idle. */
typedef struct coverage {
    int left, magics[3], crossings, symmetries;
    const char *names[8];
} coverage;

static bool keep_verdict(void *user, const knight_verdict *verdict) {
    *(knight_verdict *)user = *verdict;
    return true;
}

static bool compare(void *user, const knight_path *path) {
    coverage *seen = user;
    tour laid = lay_out(path);
    knight_verdict verdict;
    assert_ok(knight_check_path(job, path, NULL, keep_verdict, &verdict));
    if (laid.length < 3) return false;
    assert_int_equal(verdict.closed, laid.links == laid.length);
    assert_int_equal(verdict.turns, count_turns(&laid));
    if (verdict.crossings >= 0) assert_int_equal(verdict.crossings, count_crossings(&laid));
    assert_string_equal(verdict.symmetry, name_symmetry(&laid));
    assert_int_equal(verdict.magic, find_magic(&laid));

    seen->crossings += verdict.crossings > 0;
    seen->magics[verdict.magic]++;
    int known = 0;
    while (known < seen->symmetries && seen->names[known] != verdict.symmetry) known++;
    if (known == seen->symmetries) seen->names[seen->symmetries++] = verdict.symmetry;
    return --seen->left > 0;
}

static void random_tours(void **state) {
    coverage seen = {0};
    (void)state;
    for (int round = 0; round < rounds(1200); round++) {
        kn_random random = kn_random_new(6, (uint64_t)round);
        knight_board *board = random_board(&random, round % 2 ? 4 : 8, MOST_SQUARES);
        seen.left = 4;
        assert_true(knight_sample_tours(job, board, NULL, 4, compare, &seen) <= KNIGHT_IMPOSSIBLE);
        knight_board_free(board);
    }
    assert_true(seen.crossings > 20);
}

static void visit_all(knight_board *board, knight_leaper leaper, int most, coverage *seen) {
    assert_ok(knight_board_set_leaper(job, board, leaper));
    seen->left = most;
    assert_ok(knight_list_tours(job, board, NULL, compare, seen));
    knight_board_free(board);
}

static void every_kind_of_symmetry(void **state) {
    const knight_leaper knight = {1, 2}, wazir = {0, 1}, ferz = {1, 1};
    coverage seen = {0};
    (void)state;
    visit_all(drawn_board(".../.X./..."), knight, 1, &seen);
    visit_all(drawn_board("X..X/..../..../X..X"), knight, 100, &seen);
    visit_all(plain_board(4, 4, KNIGHT_WRAP_NONE), wazir, 300, &seen);
    visit_all(drawn_board("X../.../..."), wazir, 20, &seen);
    visit_all(drawn_board("...X/.X../..X./X..."), wazir, 20, &seen);
    knight_board *six = plain_board(6, 6, KNIGHT_WRAP_NONE);
    seen.left = INT_MAX;
    assert_ok(knight_list_tours(
        job, six, &(knight_tour_options){sizeof(knight_tour_options), .closure = KNIGHT_CLOSED},
        compare, &seen));
    knight_board_free(six);
    visit_all(plain_board(3, 3, KNIGHT_WRAP_TORUS), ferz, 1000, &seen);
    assert_int_equal(seen.symmetries, KN_LENGTH(seen.names));
}

/* On a 5x5 torus, every fifth move differing from the rest gives equal rows and columns. The start
 * decides the diagonals. */
static void magic_squares(void **state) {
    knight_board *board = plain_board(5, 5, KNIGHT_WRAP_TORUS);
    coverage seen = {0};
    (void)state;
    for (int start = 0; start < 25; start++) {
        knight_square squares[25] = {{start / 5, start % 5}};
        for (int i = 1; i < 25; i++)
            assert_true(oracle_move(board, squares[i - 1], i % 5 ? 4 : 5, &squares[i]));
        knight_path *path;
        assert_ok(knight_path_new(job, board, squares, 25, &path));
        compare(&seen, path);
        knight_path_free(path);
    }
    assert_true(seen.magics[KNIGHT_MAGIC_SEMI] > 0 && seen.magics[KNIGHT_MAGIC_FULL] > 0);
    knight_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(random_tours), TEST(every_kind_of_symmetry),
                                       TEST(magic_squares)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
