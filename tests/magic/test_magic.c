/* Magic tours, against a search that numbers the board in every way and adds the lines up. */
#include <stdlib.h>
#include <string.h>

#include "demands.h"

enum { MOST_CELLS = 32, MOST_NODES = 400000 };

typedef struct specimen {
    knight_board *board;
    knight_tour_options asked;
    int rows, cols, squares;
    uint32_t moves[MOST_CELLS];
    int order[MOST_CELLS], steps[MOST_CELLS];

    uint64_t nodes;
    uint64_t listed, counted; /* they differ on whether a symmetric line has the closing move */
    uint64_t digest;          /* of the listed */
} specimen;

static knight_square square_of(const specimen *made, int cell) {
    return (knight_square){cell / made->cols, cell % made->cols};
}

static int cell_of(const specimen *made, knight_square square) {
    return (int)(square.row * made->cols + square.col);
}

static bool has_sums(const specimen *made) {
    int rows[MOST_CELLS] = {0}, cols[MOST_CELLS] = {0};
    for (int i = 0; i < made->squares; i++) {
        rows[made->order[i] / made->cols] += i + 1;
        cols[made->order[i] % made->cols] += i + 1;
    }
    for (int row = 0; row < made->rows; row++)
        if (made->asked.magic != KNIGHT_LINES_COLS && rows[row] != rows[0]) return false;
    for (int col = 0; col < made->cols; col++)
        if (made->asked.magic != KNIGHT_LINES_ROWS && cols[col] != cols[0]) return false;
    return true;
}

static bool is_link(const specimen *made, int one, int other, bool closes) {
    int apart = abs(made->steps[one] - made->steps[other]);
    return made->steps[one] && made->steps[other] &&
           (apart == 1 || (closes && apart == made->squares - 1));
}

static bool keeps_to_links(const specimen *made) {
    for (knight_link_rule rule = KNIGHT_REQUIRED; rule <= KNIGHT_FORBIDDEN; rule++) {
        size_t count;
        const knight_link *links = knight_board_links(made->board, rule, &count);
        for (size_t i = 0; i < count; i++)
            if (is_link(made, cell_of(made, links[i].one), cell_of(made, links[i].other),
                        made->asked.closure == KNIGHT_CLOSED) != (rule == KNIGHT_REQUIRED))
                return false;
    }
    return true;
}

static bool is_kept(const specimen *made, bool flips_rows, bool flips_cols, bool closes) {
    for (int i = !closes; i < made->squares; i++) {
        int ends[] = {made->order[i], made->order[(i + made->squares - 1) % made->squares]};
        for (int end = 0; end < 2; end++) {
            knight_square at = square_of(made, ends[end]);
            if (flips_rows) at.row = made->rows - 1 - at.row;
            if (flips_cols) at.col = made->cols - 1 - at.col;
            ends[end] = cell_of(made, at);
        }
        if (!is_link(made, ends[0], ends[1], closes)) return false;
    }
    return true;
}

static bool is_symmetric(const specimen *made, bool closes) {
    if (made->asked.symmetry == KNIGHT_SYMMETRY_HALF_TURN) return is_kept(made, true, true, closes);
    return !made->asked.symmetry || is_kept(made, true, false, closes) ||
           is_kept(made, false, true, closes);
}

static uint64_t digest_of(const int *order, int count) {
    uint64_t digest = 0;
    for (int i = 0; i < count; i++) digest = kn_mix(digest + (uint64_t)order[i] + 1);
    return digest;
}

static void judge(specimen *made) {
    int first = made->order[0], last = made->order[made->squares - 1];
    bool closes = made->moves[last] >> first & 1;
    const knight_square *start = knight_board_start(made->board);
    const knight_square *end = knight_board_end(made->board);
    if ((start && cell_of(made, *start) != first) || (end && cell_of(made, *end) != last)) return;
    if (made->asked.closure == (closes ? KNIGHT_OPEN : KNIGHT_CLOSED)) return;
    if (!has_sums(made) || !keeps_to_links(made)) return;
    made->counted += is_symmetric(made, made->asked.closure == KNIGHT_CLOSED);
    if (!is_symmetric(made, closes)) return;
    made->listed++;
    made->digest += digest_of(made->order, made->squares);
}

static void walk(specimen *made, int length, uint32_t choices) {
    if (length == made->squares) judge(made);
    for (; choices && made->nodes++ < MOST_NODES; choices &= choices - 1) {
        int cell = __builtin_ctz(choices);
        uint64_t clue = knight_board_clue(made->board, square_of(made, cell));
        if (made->steps[cell] || (clue && clue != (uint64_t)length + 1)) continue;
        made->order[length] = cell;
        made->steps[cell] = length + 1;
        walk(made, length + 1, made->moves[cell]);
        made->steps[cell] = 0;
    }
}

static void add_link(kn_random *random, const specimen *made) {
    knight_link link = {.one = random_free_square(random, made->board)};
    char letter = (char)('A' + kn_random_below(random, 8));
    knight_link_rule rule = (knight_link_rule)kn_random_below(random, 2);
    if (knight_board_move(made->board, link.one, letter, &link.other) &&
        cell_of(made, link.one) != cell_of(made, link.other))
        assert_ok(knight_board_add_links(job, made->board, rule, &link, 1));
}

/* Returns false if it has too many paths for the plain search. */
static bool make_specimen(kn_random *random, specimen *made) {
    static const knight_piece pieces[] = {
        {1, .parts = {{1, 2}}},         {1, .parts = {{1, 2}}},
        {1, .parts = {{0, 1}}},         {2, .parts = {{0, 1}, {1, 1}}},
        {2, .parts = {{0, 1}, {1, 2}}}, {2, .parts = {{1, 1}, {1, 2}}}};
    static const int sizes[][2] = {{1, 1}, {1, 2}, {1, 5}, {2, 2}, {2, 4}, {2, 5}, {2, 6}, {3, 3},
                                   {3, 4}, {3, 5}, {4, 4}, {4, 5}, {2, 8}, {2, 3}, {3, 7}};
    const int *size = sizes[kn_random_below(random, sizeof sizes / sizeof *sizes)];
    unsigned turned = kn_random_below(random, 2);
    *made = (specimen){.rows = size[turned], .cols = size[!turned]};
    knight_wrap wrap = (knight_wrap)(kn_random_below(random, 2) * kn_random_below(random, 6));
    made->board = plain_board(made->rows, made->cols, wrap);
    assert_ok(knight_board_set_piece(job, made->board, &pieces[kn_random_below(random, 6)]));
    while (knight_board_free_squares(made->board) > 4 && kn_random_below(random, 3) == 0)
        assert_ok(
            knight_board_set_hole(job, made->board, random_free_square(random, made->board), true));
    made->squares = (int)knight_board_free_squares(made->board);
    made->asked = (knight_tour_options){.size = sizeof made->asked,
                                        .closure = (knight_closure)kn_random_below(random, 3),
                                        .magic = (knight_lines)(1 + kn_random_below(random, 3))};
    unsigned extra = kn_random_below(random, 8);
    if (extra == 0) made->asked.closure = add_random_demands(random, made->board);
    if (extra == 1) add_random_clues(random, made->board);
    if (extra == 2 || extra == 3) add_link(random, made);
    if (extra >= 3 && extra <= 5 && made->rows > 1 && made->cols > 1 && made->squares > 2)
        made->asked.symmetry = extra % 2 ? KNIGHT_SYMMETRY_HALF_TURN : KNIGHT_SYMMETRY_MIRROR;

    uint32_t all = 0;
    for (int cell = 0; cell < made->rows * made->cols; cell++) {
        knight_square to;
        all |= (uint32_t)knight_board_is_free(made->board, square_of(made, cell)) << cell;
        for (int letter = 'A'; letter <= 'Z' && all >> cell; letter++)
            if (knight_board_move(made->board, square_of(made, cell), (char)letter, &to))
                made->moves[cell] |= 1U << cell_of(made, to);
    }
    walk(made, 0, all);
    return made->nodes < MOST_NODES;
}

static bool cross_off(void *user, const knight_path *tour) {
    specimen *made = user;
    knight_square squares[MOST_CELLS];
    knight_path_squares(tour, 1, squares, MOST_CELLS);
    for (int i = 0; i < made->squares; i++) made->order[i] = cell_of(made, squares[i]);
    made->listed--;
    made->digest -= digest_of(made->order, made->squares);
    return true;
}

static void every_question_agrees(void **state) {
    (void)state;
    kn_random random = kn_random_new(1, 0);
    int with_tours = 0, by_sums = 0, total = rounds(3000);
    for (int round = 0; round < total; round++) {
        specimen made;
        if (make_specimen(&random, &made)) {
            knight_status verdict = made.listed ? KNIGHT_OK : KNIGHT_IMPOSSIBLE;
            with_tours += made.listed > 0;
            knight_count_options counting = {.closure = made.asked.closure,
                                             .symmetry = made.asked.symmetry,
                                             .magic = made.asked.magic};
            if (count_of(made.board, counting) != made.counted) {
                print_board(made.board);
                fail_msg("round %d has another count", round);
            }
            assert_status(knight_tour_exists(job, made.board, &made.asked), verdict);
            by_sums += knight_job_reason(job) == KNIGHT_REASON_SUMS;
            assert_status(knight_list_tours(job, made.board, &made.asked, cross_off, &made),
                          verdict);
            assert_true(made.listed == 0 && made.digest == 0);
        }
        knight_board_free(made.board);
    }
    assert_true(with_tours > total / 20 && by_sums > total / 20);
}

/* OEIS A309273, A329370, A328872 and A309271, times 4 for the reflections. */
static void published_counts_agree(void **state) {
    (void)state;
    static const struct {
        int rows, cols;
        knight_lines lines;
        uint64_t count;
    } known[] = {{4, 7, KNIGHT_LINES_COLS, 36},     {4, 8, KNIGHT_LINES_COLS, 64},
                 {9, 4, KNIGHT_LINES_ROWS, 152},    {4, 11, KNIGHT_LINES_COLS, 1068},
                 {4, 6, KNIGHT_LINES_ROWS, 64},     {8, 4, KNIGHT_LINES_COLS, 544},
                 {4, 10, KNIGHT_LINES_ROWS, 12408}, {6, 6, KNIGHT_LINES_COLS, 352},
                 {4, 12, KNIGHT_LINES_BOTH, 0}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        knight_board *board = plain_board(known[i].rows, known[i].cols, KNIGHT_WRAP_NONE);
        assert_int_equal(count_of(board, (knight_count_options){.magic = known[i].lines}),
                         known[i].count);
        knight_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_question_agrees), TEST(published_counts_agree)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
