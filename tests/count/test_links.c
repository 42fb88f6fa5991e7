/* Counts with required and forbidden links, against all the sequences of squares that keep them. */
#include <stdlib.h>
#include <string.h>

#include "base/job.h"
#include "demands.h"
#include "oracle.h"

enum { MOST = 32, MOST_REQUIRED = 3 };

typedef struct filter {
    int count;
    knight_square squares[MOST];
    uint32_t moves[MOST], rules[2][MOST];
    uint32_t allowed[MOST]; /* at each step */
    size_t required;
    knight_closure closure;
    int first;
} filter;

static int number_of(const filter *all, knight_square square) {
    int i = 0;
    while (all->squares[i].row != square.row || all->squares[i].col != square.col) i++;
    return i;
}

static filter filter_of(const knight_board *board, knight_closure closure) {
    filter all = {.closure = closure};
    memset(all.allowed, 0xff, sizeof all.allowed);
    for (knight_square at = {0, 0}; at.row < knight_board_rows(board); at.row++)
        for (at.col = 0; at.col < knight_board_cols(board); at.col++)
            if (knight_board_is_free(board, at)) all.squares[all.count++] = at;
    for (int i = 0; i < all.count; i++) {
        for (int k = 0; k < all.count; k++)
            all.moves[i] |= (uint32_t)oracle_linked(board, all.squares[i], all.squares[k]) << k;
        uint64_t step = knight_board_clue(board, all.squares[i]);
        if (step) all.allowed[step - 1] &= 1U << i;
    }
    if (knight_board_start(board))
        all.allowed[0] &= 1U << number_of(&all, *knight_board_start(board));
    if (knight_board_end(board))
        all.allowed[all.count - 1] &= 1U << number_of(&all, *knight_board_end(board));
    for (knight_link_rule rule = KNIGHT_REQUIRED; rule <= KNIGHT_FORBIDDEN; rule++) {
        size_t count;
        const knight_link *links = knight_board_links(board, rule, &count);
        if (rule == KNIGHT_REQUIRED) all.required = count;
        for (size_t i = 0; i < count; i++) {
            int one = number_of(&all, links[i].one);
            int other = number_of(&all, links[i].other);
            all.rules[rule][one] |= 1U << other;
            all.rules[rule][other] |= 1U << one;
        }
    }
    return all;
}

static bool may_end(const filter *all, int last, size_t taken) {
    bool closes = all->moves[last] >> all->first & 1;
    if (all->closure != KNIGHT_CLOSED)
        return taken == all->required && !(closes && all->closure == KNIGHT_OPEN);
    taken += all->rules[KNIGHT_REQUIRED][last] >> all->first & 1;
    return taken == all->required && closes &&
           !(all->rules[KNIGHT_FORBIDDEN][last] >> all->first & 1);
}

/* On a board of so few squares, which may have many moves, each state's result is kept, plus 1. */
enum { MOST_MEMOISED = 12 };
static uint32_t known[1 << MOST_MEMOISED][MOST_MEMOISED][MOST_REQUIRED + 1];

static uint32_t count_endings(const filter *all, int at, uint32_t visited, size_t taken) {
    int step = __builtin_popcount(visited);
    if (step == all->count) return may_end(all, at, taken);
    uint32_t spare = 0;
    uint32_t *result = all->count <= MOST_MEMOISED ? &known[visited][at][taken] : &spare;
    if (*result) return *result - 1;
    uint32_t ways = 0;
    uint32_t next =
        all->moves[at] & ~visited & ~all->rules[KNIGHT_FORBIDDEN][at] & all->allowed[step];
    for (; next; next &= next - 1) {
        int to = __builtin_ctz(next);
        ways += count_endings(all, to, visited | 1U << to,
                              taken + (all->rules[KNIGHT_REQUIRED][at] >> to & 1));
    }
    *result = ways + 1;
    return ways;
}

/* For three squares or more. */
static uint64_t count_filtered(const knight_board *board, const knight_count_options *options) {
    filter all = filter_of(board, options->closure);
    uint64_t sequences = 0;
    for (; all.first < all.count; all.first++) {
        if (!(all.allowed[0] >> all.first & 1)) continue;
        memset(known, 0, sizeof known[0] << KN_MIN(all.count, MOST_MEMOISED));
        sequences += count_endings(&all, all.first, 1U << all.first, 0);
    }
    if (knight_board_start(board) || knight_board_end(board) || knight_board_clue_count(board))
        return sequences;
    if (options->closure == KNIGHT_CLOSED) sequences /= knight_board_free_squares(board);
    return options->directed ? sequences : sequences / 2;
}

/* Often from a given end or a clue, where the closing move matters. */
static void add_random_links(kn_random *random, knight_board *board) {
    for (uint32_t left = 1 + kn_random_below(random, MOST_REQUIRED); left > 0; left--) {
        knight_link link = {.one = random_free_square(random, board)};
        for (int tries = 0; tries < 4 && !knight_board_clue(board, link.one); tries++)
            link.one = random_free_square(random, board);
        if (knight_board_start(board) && kn_random_below(random, 3) == 0)
            link.one = *knight_board_start(board);
        if (!oracle_move(board, link.one, (int)kn_random_below(random, 8), &link.other)) continue;
        /* It is refused if it is a loop, or under the other rule. */
        knight_board_add_links(job, board, (knight_link_rule)kn_random_below(random, 2), &link, 1);
    }
}

/* The small boards have too many tours for a quick listing, and the larger ones are swept. */
static knight_board *board_for_round(kn_random *random, int round) {
    if (round % 16 == 0)
        return plain_board(round % 32 ? 4 : 3, round % 32 ? 5 : 8, KNIGHT_WRAP_NONE);
    if (round % 4 == 1) return random_board(random, 5, 12);
    return plain_board(3, 4, round % 2 ? KNIGHT_WRAP_TORUS : KNIGHT_WRAP_KLEIN);
}

static void every_question_agrees_with_a_filter(void **state) {
    (void)state;
    kn_random random = kn_random_new(1, 0);
    int fruitful = 0;
    for (int i = 0; i < rounds(1200); i++) {
        knight_board *board = board_for_round(&random, i);
        knight_count_options options = {.size = sizeof options, .directed = i % 5 == 0};
        options.closure = add_random_demands(&random, board);
        if (i % 3 == 0) add_random_clues(&random, board);
        add_random_links(&random, board);
        if (knight_board_free_squares(board) >= 3) {
            uint64_t count = count_of(board, options);
            uint64_t expected = count_filtered(board, &options);
            if (count != expected) print_board(board);
            assert_int_equal(count, expected);
            fruitful += count > 0;
        }
        knight_board_free(board);
    }
    assert_true(fruitful > rounds(1200) / 4);
}

static uint64_t count_with(const knight_board *board, const knight_count_options *options,
                           knight_link_rule rule, knight_link link) {
    knight_board *ruled;
    assert_ok(knight_board_copy(job, board, &ruled));
    assert_ok(knight_board_add_links(job, ruled, rule, &link, 1));
    uint64_t count = count_of(ruled, *options);
    knight_board_free(ruled);
    return count;
}

/* On boards too large for the filter: a tour takes a link, or it does not. */
static void the_two_rules_add_up(void **state) {
    (void)state;
    kn_random random = kn_random_new(2, 0);
    for (int i = 0; i < rounds(60); i++) {
        knight_board *board =
            i % 2 ? plain_board(5, 6, KNIGHT_WRAP_NONE) : plain_board(3, 14, KNIGHT_WRAP_NONE);
        knight_count_options options = {.size = sizeof options};
        options.closure = add_random_demands(&random, board);
        if (i % 4 == 1) add_random_clues(&random, board);
        knight_link link = {.one = random_free_square(&random, board)};
        while (!oracle_move(board, link.one, (int)kn_random_below(&random, 8), &link.other))
            continue;
        assert_int_equal(count_with(board, &options, KNIGHT_REQUIRED, link) +
                             count_with(board, &options, KNIGHT_FORBIDDEN, link),
                         count_of(board, options));
        knight_board_free(board);
    }
}

static const knight_link REQUIRED = {{0, 3}, {1, 5}}, FORBIDDEN = {{0, 6}, {2, 7}};

static knight_board *ruled_strip(int64_t cols) {
    knight_board *board = plain_board(3, cols, KNIGHT_WRAP_NONE);
    assert_ok(knight_board_add_links(job, board, KNIGHT_REQUIRED, &REQUIRED, cols > 5));
    assert_ok(knight_board_add_links(job, board, KNIGHT_FORBIDDEN, &FORBIDDEN, cols > 7));
    return board;
}

static bool compare_line(void *options, int64_t cols, const char *count) {
    knight_board *board = ruled_strip(cols);
    assert_int_equal(strtoull(count, NULL, 10), cols > 5 ? count_filtered(board, options) : 0);
    knight_board_free(board);
    return true;
}

static void a_series_has_the_links_that_fit(void **state) {
    (void)state;
    knight_board *board = ruled_strip(10);
    for (knight_closure closure = 0; closure < 3; closure++) {
        knight_count_options options = {.size = sizeof options, .closure = closure};
        assert_ok(knight_count_series(job, board, &options, compare_line, &options));
    }
    knight_board_free(board);
}

/* Without links it would be swept from end to end. */
static void a_long_strip_keeps_its_links(void **state) {
    (void)state;
    knight_board *board = plain_board(3, 64, KNIGHT_WRAP_NONE);
    knight_count_options options = {.size = sizeof options, .closure = KNIGHT_CLOSED};
    knight_link from_corner = {{0, 0}, {1, 2}};
    char *counts[2];
    assert_ok(knight_count_tours(job, board, &options, &counts[0]));
    assert_ok(knight_board_add_links(job, board, KNIGHT_REQUIRED, &from_corner, 1));
    assert_ok(knight_count_tours(job, board, &options, &counts[1]));
    assert_string_equal(counts[0], counts[1]);
    knight_string_free(counts[1]);
    assert_ok(knight_board_add_links(job, board, KNIGHT_REQUIRED, &REQUIRED, 1));
    assert_ok(knight_count_tours(job, board, &options, &counts[1]));
    assert_string_not_equal(counts[0], counts[1]);
    knight_string_free(counts[0]);
    knight_string_free(counts[1]);
    knight_board_free(board);
}

static void a_checkpoint_is_for_its_own_links(void **state) {
    (void)state;
    char folder[] = "links-XXXXXX";
    assert_non_null(mkdtemp(folder));
    knight_count_options options = {
        .size = sizeof options, .closure = KNIGHT_CLOSED, .checkpoint = folder};
    knight_board *board = plain_board(3, 12, KNIGHT_WRAP_NONE);
    uint64_t count = count_with(board, &options, KNIGHT_REQUIRED, REQUIRED);
    assert_int_equal(count_with(board, &options, KNIGHT_REQUIRED, REQUIRED), count);
    for (int other = 0; other < 3; other++) {
        char *text;
        knight_board_clear_links(board, KNIGHT_REQUIRED);
        assert_ok(knight_board_add_links(job, board, KNIGHT_REQUIRED, &FORBIDDEN, other == 1));
        assert_ok(knight_board_add_links(job, board, KNIGHT_FORBIDDEN, &REQUIRED, other == 2));
        assert_status(knight_count_tours(job, board, &options, &text), KNIGHT_BAD_INPUT);
        assert_message_has("another question");
    }
    char record[64];
    snprintf(record, sizeof record, "%s/cycles-12-0.checkpoint", folder);
    assert_int_equal(remove(record), 0);
    assert_int_equal(remove(folder), 0);
    knight_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_question_agrees_with_a_filter), TEST(the_two_rules_add_up),
        TEST(a_series_has_the_links_that_fit), TEST(a_long_strip_keeps_its_links),
        TEST(a_checkpoint_is_for_its_own_links)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
