/* The two textbook methods against a recursive search that follows their definition. */
#include <string.h>

#include "demands.h"
#include "oracle.h"

enum { MOST = 36 };

typedef struct model {
    const knight_board *board;
    const knight_tour_options *options;
    knight_square squares[MOST];
    size_t depth;
    knight_search_stats stats;
} model;

static bool same(knight_square a, knight_square b) { return a.row == b.row && a.col == b.col; }

static bool is_among(const knight_square *squares, size_t count, knight_square square) {
    while (count > 0 && !same(squares[count - 1], square)) count--;
    return count > 0;
}

static size_t list_unvisited(const model *search, knight_square from, knight_square *found) {
    size_t count = 0;
    for (const char *letter = search->options->order; *letter; letter++)
        if (oracle_move(search->board, from, *letter - 'A', &found[count]) &&
            !same(found[count], from) && !is_among(search->squares, search->depth, found[count]) &&
            !is_among(found, count, found[count]))
            count++;
    return count;
}

static bool may_enter(const model *search, knight_square square) {
    const knight_square *end = knight_board_end(search->board);
    return !end || !same(*end, square) ||
           search->depth + 1 == knight_board_free_squares(search->board);
}

static bool extend(model *search, knight_square at) {
    knight_square next[9], unused[9];
    search->squares[search->depth++] = at;
    if (search->depth == knight_board_free_squares(search->board) &&
        search->options->closure !=
            (oracle_linked(search->board, at, search->squares[0]) ? KNIGHT_OPEN : KNIGHT_CLOSED))
        return true;
    size_t count = list_unvisited(search, at, next);
    for (size_t onward = 0; onward <= 8; onward++)
        for (size_t i = 0; i < count; i++) {
            size_t rank = search->options->method == KNIGHT_METHOD_WARNSDORFF
                              ? list_unvisited(search, next[i], unused)
                              : 0;
            if (rank != onward || !may_enter(search, next[i])) continue;
            search->stats.moves++;
            if (extend(search, next[i])) return true;
            search->stats.take_backs++;
        }
    search->depth--;
    return false;
}

static bool solve(model *search) {
    const knight_square *start = knight_board_start(search->board);
    for (knight_square at = {0, 0}; at.row < knight_board_rows(search->board); at.row++)
        for (at.col = 0; at.col < knight_board_cols(search->board); at.col++)
            if (knight_board_is_free(search->board, at) && (!start || same(*start, at)) &&
                may_enter(search, at) && extend(search, at))
                return true;
    return false;
}

static void tours_and_totals_follow_the_definition(void **state) {
    (void)state;
    kn_random random = kn_random_new(1, 0);
    for (int i = 0; i < rounds(3000); i++) {
        knight_board *board = random_board(&random, 5, i % 10 ? 9 : 20);
        knight_search_stats stats;
        knight_tour_options options = {.size = sizeof options,
                                       .method = (knight_method)(1 + i % 2),
                                       .order = i % 3 ? "ABCDEFGH" : "HCGAFDBE",
                                       .stats = &stats};
        if (i % 10 == 0) assert_ok(knight_board_set_wrap(job, board, KNIGHT_WRAP_NONE));
        options.closure = add_random_demands(&random, board);
        model expected = {.board = board, .options = &options};
        bool exists = solve(&expected);
        for (int pass = 0; pass < 2; pass++) {
            knight_path *tour;
            knight_square squares[MOST];
            options.no_proofs = pass;
            assert_status(knight_find_tour(job, board, &options, &tour),
                          exists ? KNIGHT_OK : KNIGHT_IMPOSSIBLE);
            if (tour)
                assert_memory_equal(squares, expected.squares,
                                    knight_path_squares(tour, 1, squares, MOST) * sizeof *squares);
            knight_path_free(tour);
        }
        assert_memory_equal(&stats, &expected.stats, sizeof stats);
        knight_board_free(board);
    }
}

static void a_deep_search_needs_no_stack(void **state) {
    (void)state;
    knight_board *board = plain_board(1, 400000, KNIGHT_WRAP_NONE);
    knight_tour_options options = {.size = sizeof options, .method = KNIGHT_METHOD_WARNSDORFF};
    knight_path *tour;
    assert_ok(knight_board_set_leaper(job, board, (knight_leaper){0, 1}));
    assert_ok(knight_find_tour(job, board, &options, &tour));
    assert_tour(board, tour, KNIGHT_OPEN);
    knight_path_free(tour);
    knight_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(tours_and_totals_follow_the_definition),
                                       TEST(a_deep_search_needs_no_stack)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
