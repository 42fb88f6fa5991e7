/* Compound pieces, boxes and graphs, against a search that works their moves out for itself. */
#include <math.h>
#include <stdlib.h>

#include "certified.h"
#include "support.h"

enum { MOST_CELLS = 14, MOST_EDGES = 40 };

typedef struct specimen {
    knight_board *board;
    int cells;
    bool is_free[MOST_CELLS];
    bool touch[MOST_CELLS][MOST_CELLS];
    knight_closure closure;
    int start;                     /* or -1 */
    int required[2], forbidden[2]; /* the same cell twice, for none */
} specimen;

static knight_square square_of(const specimen *made, int cell) {
    int64_t cols = knight_board_cols(made->board);
    return (knight_square){cell / cols, cell % cols};
}

static bool is_leap(const knight_piece *piece, const int64_t *sides, size_t count, int from,
                    int to) {
    int64_t legs[2] = {0, 0};
    size_t changed = 0;
    for (size_t side = count; side-- > 0; from /= (int)sides[side], to /= (int)sides[side]) {
        int64_t leg = llabs(from % sides[side] - to % sides[side]);
        if (leg && changed == 2) return false;
        if (leg) legs[changed++] = leg;
    }
    for (const knight_leaper *part = piece->parts; part < piece->parts + piece->count; part++)
        if ((part->a == legs[0] && part->b == legs[1]) ||
            (part->a == legs[1] && part->b == legs[0]))
            return true;
    return false;
}

static void make_box(kn_random *random, specimen *made) {
    int64_t sides[KNIGHT_MAX_SIDES];
    size_t count = 2 + kn_random_below(random, 3);
    do {
        made->cells = 1;
        for (size_t i = 0; i < count; i++) {
            sides[i] = 1 + kn_random_below(random, 5);
            made->cells *= (int)sides[i];
        }
    } while (made->cells > MOST_CELLS - 2 || made->cells < 4);
    knight_piece piece = {.count = 1 + kn_random_below(random, 3)};
    for (size_t i = 0; i < piece.count; i++)
        piece.parts[i] =
            (knight_leaper){kn_random_below(random, 3), 1 + kn_random_below(random, 2)};
    assert_ok(knight_board_new_box(job, sides, count, &made->board));
    assert_ok(knight_board_set_piece(job, made->board, &piece));
    for (int from = 0; from < made->cells; from++)
        for (int to = 0; to < made->cells; to++)
            made->touch[from][to] = is_leap(&piece, sides, count, from, to);
}

static void make_graph(kn_random *random, specimen *made) {
    uint32_t ends[2 * MOST_EDGES];
    made->cells = 3 + (int)kn_random_below(random, 7);
    size_t edges = kn_random_below(random, MOST_EDGES);
    for (size_t i = 0; i < 2 * edges; i++) ends[i] = kn_random_below(random, (uint32_t)made->cells);
    for (size_t i = 0; i < 2 * edges; i++)
        made->touch[ends[i]][ends[i ^ 1]] = ends[i] != ends[i ^ 1];
    assert_ok(knight_board_new_graph(job, (uint64_t)made->cells, ends, edges, &made->board));
}

static specimen random_specimen(kn_random *random) {
    specimen made = {.closure = (knight_closure)kn_random_below(random, 3), .start = -1};
    (kn_random_below(random, 3) ? make_box : make_graph)(random, &made);
    for (int cell = 0; cell < made.cells; cell++) {
        bool is_crowded = knight_board_free_squares(made.board) > 9 && cell % 2;
        made.is_free[cell] = cell < 3 || (!is_crowded && kn_random_below(random, 8));
        assert_ok(
            knight_board_set_hole(job, made.board, square_of(&made, cell), !made.is_free[cell]));
    }
    if (kn_random_below(random, 2)) {
        made.start = (int)kn_random_below(random, 3);
        knight_square start = square_of(&made, made.start);
        assert_ok(knight_board_set_start(job, made.board, &start));
    }
    return made;
}

static uint64_t count_from(specimen *made, int first, int last, uint64_t left) {
    if (left == 0) return made->closure != (made->touch[last][first] ? KNIGHT_OPEN : KNIGHT_CLOSED);
    uint64_t count = 0;
    made->is_free[last] = false;
    for (int next = 0; next < made->cells; next++)
        if (made->is_free[next] && made->touch[last][next])
            count += count_from(made, first, next, left - 1);
    made->is_free[last] = true;
    return count;
}

/* As the library counts: a cycle once, and a tour and its reverse once, unless a start is given. */
static uint64_t count_plainly(specimen *made) {
    uint64_t squares = knight_board_free_squares(made->board);
    uint64_t count = 0;
    for (int first = 0; first < made->cells; first++)
        if (made->is_free[first] && (made->start < 0 || first == made->start))
            count += count_from(made, first, first, squares - 1);
    if (made->start >= 0) return count;
    return count / 2 / (made->closure == KNIGHT_CLOSED ? squares : 1);
}

typedef struct tally {
    const specimen *made;
    uint64_t tours;
} tally;

static bool walk_tour(void *user, const knight_path *tour) {
    tally *seen = user;
    knight_square squares[MOST_CELLS];
    size_t length = knight_path_squares(tour, 1, squares, MOST_CELLS);
    int64_t cols = knight_board_cols(seen->made->board);
    assert_int_equal(length, knight_board_free_squares(seen->made->board));
    for (size_t i = 1; i < length; i++)
        assert_true(seen->made->touch[squares[i - 1].row * cols + squares[i - 1].col]
                                     [squares[i].row * cols + squares[i].col]);
    seen->tours++;
    return true;
}

static void every_question_agrees(void **state) {
    (void)state;
    kn_random random = kn_random_new(21, 0);
    for (int round = 0; round < rounds(400); round++) {
        specimen made = random_specimen(&random);
        uint64_t expected = count_plainly(&made);
        knight_status verdict = expected ? KNIGHT_OK : KNIGHT_IMPOSSIBLE;

        assert_int_equal(count_of(made.board, (knight_count_options){.closure = made.closure}),
                         expected);

        knight_tour_options options = {.size = sizeof options, .closure = made.closure};
        tally seen = {.made = &made};
        assert_status(knight_list_tours(job, made.board, &options, walk_tour, &seen), verdict);
        assert_int_equal(seen.tours, expected);
        assert_status(knight_sample_tours(job, made.board, &options, 3, walk_tour, &seen), verdict);
        for (options.method = 0; options.method <= KNIGHT_METHOD_WARNSDORFF; options.method++) {
            knight_path *tour;
            assert_status(knight_find_tour(job, made.board, &options, &tour), verdict);
            if (tour) walk_tour(&seen, tour);
            knight_path_free(tour);
        }
        knight_board_free(made.board);
    }
}

/* ---- Every path, for the questions that a count does not settle ---- */

typedef struct survey {
    specimen *made;
    int cells[MOST_CELLS];
    int longest;
    uint64_t tours, symmetric;
    bool can_start[MOST_CELLS];
    int64_t least[2], most[2]; /* turns and crossings; on a grid or in a box */
} survey;

static bool is_link(const int link[2], int one, int other) {
    return (link[0] == one && link[1] == other) || (link[0] == other && link[1] == one);
}

static bool has_link(const int *cells, int length, int links, const int link[2]) {
    for (int i = 0; i < links; i++)
        if (is_link(link, cells[i], cells[(i + 1) % length])) return true;
    return false;
}

static int64_t side_of(knight_square from, knight_square to, knight_square point) {
    return (to.row - from.row) * (point.col - from.col) -
           (to.col - from.col) * (point.row - from.row);
}

static bool goes_straight(const specimen *made, const int cells[3]) {
    int64_t numbers[3][KNIGHT_MAX_SIDES] = {{0}};
    for (int i = 0; i < 3; i++)
        knight_board_numbers(made->board, square_of(made, cells[i]), numbers[i]);
    for (int side = 0; side < KNIGHT_MAX_SIDES; side++)
        if (numbers[0][side] + numbers[2][side] != 2 * numbers[1][side]) return false;
    return true;
}

static void measure(survey *all, int length, bool is_closed) {
    const specimen *made = all->made;
    const int *cells = all->cells;
    int links = length - !is_closed;
    int64_t values[2] = {0, 0};
    bool is_symmetric = true;
    for (int i = 0; i < links; i++) {
        int three[] = {cells[i], cells[(i + 1) % length], cells[(i + 2) % length]};
        values[0] += (is_closed || i + 2 < length) && !goes_straight(made, three);
        int image[] = {made->cells - 1 - three[0], made->cells - 1 - three[1]};
        is_symmetric &= has_link(cells, length, links, image);
        knight_square a = square_of(made, three[0]), b = square_of(made, three[1]);
        for (int j = 0; j < i; j++) {
            knight_square c = square_of(made, cells[j]), d = square_of(made, cells[j + 1]);
            values[1] +=
                side_of(a, b, c) * side_of(a, b, d) < 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
        }
    }
    all->symmetric += is_symmetric;
    for (int i = 0; i < 2; i++) {
        all->least[i] = all->tours && all->least[i] < values[i] ? all->least[i] : values[i];
        all->most[i] = all->most[i] > values[i] ? all->most[i] : values[i];
    }
}

static void note_path(survey *all, int length) {
    const specimen *made = all->made;
    bool is_closed = made->touch[all->cells[length - 1]][all->cells[0]];
    if (made->closure == (is_closed ? KNIGHT_OPEN : KNIGHT_CLOSED)) return;
    int links = made->closure == KNIGHT_CLOSED ? length : length - 1;
    if (has_link(all->cells, length, links, made->forbidden)) return;
    if (made->required[0] != made->required[1] &&
        !has_link(all->cells, length, links, made->required))
        return;
    if (length > all->longest) all->longest = length;
    if (length < (int)knight_board_free_squares(made->board)) return;
    measure(all, length, is_closed);
    all->can_start[all->cells[0]] = true;
    all->tours++;
}

static void extend(survey *all, int length, int cell) {
    specimen *made = all->made;
    all->cells[length++] = cell;
    note_path(all, length);
    made->is_free[cell] = false;
    for (int next = 0; next < made->cells; next++)
        if (made->is_free[next] && made->touch[cell][next]) extend(all, length, next);
    made->is_free[cell] = true;
}

static void add_random_link(kn_random *random, specimen *made, knight_link_rule rule, int link[2]) {
    int one = (int)kn_random_below(random, (uint32_t)made->cells);
    int other = (int)kn_random_below(random, (uint32_t)made->cells);
    if (!made->is_free[one] || !made->is_free[other] || !made->touch[one][other]) return;
    if (is_link(made->required, one, other)) return;
    link[0] = one;
    link[1] = other;
    knight_link squares = {square_of(made, one), square_of(made, other)};
    assert_ok(knight_board_add_links(job, made->board, rule, &squares, 1));
}

static void check_existence(const survey *all, knight_tour_options options) {
    const specimen *made = all->made;
    knight_status verdict = all->tours ? KNIGHT_OK : KNIGHT_IMPOSSIBLE;
    capture proof = {0};
    knight_sink sink = capture_sink(&proof);
    knight_tour_options proving = options;
    proving.proof = &sink;
    assert_status(knight_tour_exists(job, made->board, &proving), verdict);
    if (!all->tours) assert_proof(proof.text, made->board, made->closure);
    free(proof.text);

    bool can_start[MOST_CELLS] = {false};
    if (made->start < 0) {
        assert_status(knight_find_starts(job, made->board, &options, can_start), verdict);
        assert_memory_equal(can_start, all->can_start, sizeof can_start);
    }
    tally seen = {.made = made};
    options.uniform = true;
    assert_status(knight_sample_tours(job, made->board, &options, 2, walk_tour, &seen), verdict);

    knight_estimate estimate;
    knight_estimate_options guessing = {.size = sizeof guessing, .closure = made->closure};
    assert_ok(knight_estimate_tours(job, made->board, &guessing, &estimate));
    uint64_t count = count_of(made->board, (knight_count_options){.closure = made->closure});
    uint64_t repeats = made->start >= 0                 ? 1
                       : made->closure == KNIGHT_CLOSED ? 2 * knight_board_free_squares(made->board)
                                                        : 2;
    assert_int_equal(count * repeats, all->tours);
    double value = estimate.mantissa * pow(10, (double)estimate.exponent) * (double)repeats;
    assert_true(fabs(value - (double)all->tours) <= 0.1 * (double)all->tours);
}

static void check_best(const survey *all, const knight_tour_options *options, knight_goal goal,
                       int64_t best) {
    knight_path *path;
    bool exists = goal == KNIGHT_LONGEST ? all->longest > 0 : all->tours > 0;
    knight_status status = knight_find_best(job, all->made->board, options, goal, &path);
    assert_status(status, exists ? KNIGHT_OK : KNIGHT_IMPOSSIBLE);
    const knight_score *score = exists ? knight_path_score(path) : NULL;
    if (score && score->value != best) {
        print_board(all->made->board);
        fail_msg("goal %d, closure %d: %d and the bound %d, not %d", goal, options->closure,
                 (int)score->value, (int)score->bound, (int)best);
    }
    knight_path_free(path);
}

static void demands_and_goals_agree(void **state) {
    (void)state;
    for (int round = 0; round < rounds(500); round++) {
        kn_random random = kn_random_new(22, (uint64_t)round);
        specimen made = random_specimen(&random);
        add_random_link(&random, &made, KNIGHT_REQUIRED, made.required);
        add_random_link(&random, &made, KNIGHT_FORBIDDEN, made.forbidden);
        survey all = {.made = &made};
        for (int first = 0; first < made.cells; first++)
            if (made.is_free[first] && (made.start < 0 || first == made.start))
                extend(&all, 0, first);

        knight_tour_options options = {.size = sizeof options, .closure = made.closure};
        knight_board_kind kind = knight_board_kind_of(made.board);
        check_existence(&all, options);
        if (all.longest != 2) check_best(&all, &options, KNIGHT_LONGEST, all.longest);
        if (kind != KNIGHT_BOARD_GRAPH) {
            check_best(&all, &options, KNIGHT_FEWEST_TURNS, all.least[0]);
            check_best(&all, &options, KNIGHT_MOST_TURNS, all.most[0]);
        }
        if (kind == KNIGHT_BOARD_GRID) {
            check_best(&all, &options, KNIGHT_FEWEST_CROSSINGS, all.least[1]);
            check_best(&all, &options, KNIGHT_MOST_CROSSINGS, all.most[1]);
            options.symmetry = KNIGHT_SYMMETRY_HALF_TURN;
            assert_status(knight_tour_exists(job, made.board, &options),
                          all.symmetric ? KNIGHT_OK : KNIGHT_IMPOSSIBLE);
        }
        knight_board_free(made.board);
    }
}

static void a_piece_is_the_set_of_its_parts(void **state) {
    (void)state;
    knight_board *board = plain_board(9, 9, KNIGHT_WRAP_NONE);
    assert_ok(
        knight_board_set_piece(job, board, &(knight_piece){3, .parts = {{1, 1}, {1, 0}, {0, 1}}}));
    knight_piece king = knight_board_piece(board);
    assert_int_equal(king.count, 2);
    assert_memory_equal(king.parts, ((knight_leaper[]){{0, 1}, {1, 1}}), 2 * sizeof *king.parts);
    knight_square to;
    assert_true(knight_board_move(board, (knight_square){4, 4}, 'B', &to));
    assert_true(to.row == 3 && to.col == 3);
    assert_false(knight_board_move(board, to, 'I', &to));

    knight_piece crowd = {5, .parts = {{1, 2}, {1, 3}, {1, 4}, {2, 3}, {0, 1}}};
    assert_status(knight_board_set_piece(job, board, &crowd), KNIGHT_BAD_INPUT);
    assert_message_has("36 moves");
    assert_int_equal(knight_board_piece(board).count, 2);
    knight_board_free(board);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_question_agrees), TEST(demands_and_goals_agree),
                                       TEST(a_piece_is_the_set_of_its_parts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
