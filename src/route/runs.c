/* Run-length coding of a route. The route always takes the first move that leads nearer. Moves
 * commute, so one that is of no use now is of none later. The route therefore settles into a
 * pattern (a line, or a zigzag along an edge), and keeps to it until one of its moves stops helping
 * or the edges around it change. A binary search finds that place.
 *
 * A join with a flip turns the moves upside down, so a pattern repeats either between two such
 * joins, or on the spot: in the same column, the same way up. */
#include "route/runs.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "board/moves.h"

/* A pattern counts as settled once it fills a whole look ahead, three times or more. A zigzag may
 * have as many moves as the two legs have squares; a longer one is stored move by move. */
enum { LOOK_AHEAD = 48, LONGEST_PATTERN = 16 };

/* Near the end of a run the knight's formula has its exceptions, so these repeats are walked. */
enum { WALKED_REPEATS = 8 };

typedef struct run {
    uint64_t first; /* the index of `from` in the route */
    knight_square from;
    knight_square shift; /* of each repeat, on the unrolled board */
    size_t period;
    uint8_t moves[LOOK_AHEAD];
} run;

/* The last run has no moves, and holds just the end. */
typedef struct runs {
    run *list;
    size_t count, capacity;
} runs;

static knight_square shifted(knight_square square, knight_square shift, int64_t times) {
    return (knight_square){square.row + shift.row * times, square.col + shift.col * times};
}

/* Where a run stands after so many repeats; false if that is off the board. */
static bool after_repeats(const knight_board *board, const run *pattern, int64_t repeats,
                          knight_square *at) {
    *at = shifted(pattern->from, pattern->shift, repeats);
    return kn_is_infinite(board) || kn_wrap_square(board, at);
}

/* Makes the move, if it leads from a square at `distance` to one that is nearer. */
static bool descend(const kn_field *field, knight_square *at, int64_t distance, int move) {
    knight_square to;
    if (!kn_move(field->board, *at, move, &to) || !kn_field_within(field, to, distance - 1))
        return false;
    *at = to;
    return true;
}

static void look_ahead(const kn_field *field, const uint8_t order[KN_MOVES], int64_t distance,
                       run *next) {
    knight_square at = next->from;
    next->period = (size_t)KN_MIN(distance, LOOK_AHEAD);
    for (size_t i = 0; i < next->period; i++) {
        int rank = 0;
        while (!descend(field, &at, distance - (int64_t)i, order[rank])) {
            rank++;
            assert(rank < KN_MOVES);
        }
        next->moves[i] = order[rank];
    }
}

static size_t shortest_period(const run *next) {
    if (next->period < LOOK_AHEAD) return next->period;
    for (size_t period = 1; period <= LONGEST_PATTERN; period++)
        if (memcmp(next->moves, next->moves + period, LOOK_AHEAD - period) == 0) return period;
    return LOOK_AHEAD;
}

static bool is_upside_down(const knight_board *board, int64_t unrolled_col) {
    if (!kn_flips_at_sides(board)) return false;
    int64_t both_ways_up = 2 * board->cols;
    return (unrolled_col % both_ways_up + both_ways_up) % both_ways_up >= board->cols;
}

static knight_square shift_of(const knight_board *board, const run *pattern) {
    knight_square shift = {0, 0};
    for (size_t i = 0; i < pattern->period; i++) {
        knight_square offset = board->offsets[pattern->moves[i]];
        if (is_upside_down(board, pattern->from.col + shift.col)) offset.row = -offset.row;
        shift = shifted(shift, offset, 1);
    }
    return shift;
}

/* Whether the first repeat, and that after `done`, meet the joins with a flip in the same way. */
static bool flips_alike(const knight_board *board, const run *pattern, int64_t done) {
    if (!kn_flips_at_sides(board) || pattern->shift.col % (2 * board->cols) == 0) return true;
    int64_t first = pattern->from.col;
    for (size_t i = 0; i < pattern->period; i++) {
        int64_t later = first + done * pattern->shift.col;
        int64_t across = board->offsets[pattern->moves[i]].col;
        int64_t leftmost = KN_MIN(first, later) + KN_MIN(across, 0);
        int64_t rightmost = KN_MAX(first, later) + KN_MAX(across, 0);
        if (leftmost < 0 || rightmost >= board->cols) return false;
        first += across;
    }
    return true;
}

static bool edges_forbid_alike(const knight_board *board, knight_square one, knight_square other) {
    for (int move = 0; move < KN_MOVES; move++) {
        knight_square to;
        bool is_allowed = kn_move(board, one, move, &to);
        if (is_allowed != kn_move(board, other, move, &to)) return false;
    }
    return true;
}

/* Whether the route still follows the pattern in the repeat after the first `done`. If so, it does
 * in all those before. */
static bool can_repeat(const kn_field *field, const run *pattern, int64_t distance, int64_t done) {
    const knight_board *board = field->board;
    knight_square first = pattern->from;
    knight_square later;
    if (!flips_alike(board, pattern, done) || !after_repeats(board, pattern, done, &later))
        return false;
    distance -= done * (int64_t)pattern->period;
    if (kn_formula_at(&field->formula, later) != distance) return false;
    for (size_t i = 0; i < pattern->period; i++) {
        if (!edges_forbid_alike(board, first, later) ||
            !descend(field, &later, distance - (int64_t)i, pattern->moves[i]))
            return false;
        kn_move(board, first, pattern->moves[i], &first);
    }
    return true;
}

static int64_t count_repeats(const kn_field *field, const run *pattern, int64_t distance) {
    if (pattern->period == 0 || pattern->period > LONGEST_PATTERN) return 1;
    int64_t good = 1;
    int64_t bad = distance / (int64_t)pattern->period + 1;
    while (bad - good > 1) {
        int64_t middle = good + (bad - good) / 2;
        if (can_repeat(field, pattern, distance, middle - 1))
            good = middle;
        else
            bad = middle;
    }
    return KN_MAX(good - WALKED_REPEATS, 1);
}

static knight_status plan(knight_job *job, const kn_field *field, const uint8_t order[KN_MOVES],
                          runs *route) {
    run next = {.from = field->board->start};
    for (;;) {
        int64_t distance = field->length - (int64_t)next.first;
        look_ahead(field, order, distance, &next);
        next.period = shortest_period(&next);
        next.shift = shift_of(field->board, &next);
        KN_TRY(kn_reserve(job, &route->list, &route->capacity, route->count + 1, sizeof next));
        route->list[route->count++] = next;
        if (distance == 0) return KNIGHT_OK;
        if (distance > LOOK_AHEAD) KN_TRY(kn_progress(job, "walking", KN_UNKNOWN));
        int64_t repeats = count_repeats(field, &next, distance);
        next.first += (uint64_t)repeats * next.period;
        after_repeats(field->board, &next, repeats, &next.from);
    }
}

/* A place in the route. */
typedef struct cursor {
    const run *now;
    uint64_t index;
    size_t phase; /* within the pattern */
} cursor;

static cursor cursor_at(const runs *route, uint64_t index) {
    const run *now = route->list;
    for (size_t count = route->count; count > 1;) {
        size_t half = count / 2;
        if (now[half].first <= index) now += half;
        count -= half;
    }
    uint64_t period = KN_MAX(now->period, 1);
    return (cursor){.now = now, .index = index, .phase = (size_t)((index - now->first) % period)};
}

static int take_move(cursor *place) {
    int move = place->now->moves[place->phase];
    place->index++;
    place->phase++;
    if (place->phase == place->now->period) {
        place->phase = 0;
        if (place->index == place->now[1].first) place->now++;
    }
    return move;
}

static void give_squares(const knight_path *path, uint64_t first, size_t count,
                         knight_square *squares) {
    cursor place = cursor_at(path->state, first);
    const run *now = place.now;
    knight_square at;
    after_repeats(path->board, now, (int64_t)((first - now->first) / KN_MAX(now->period, 1)), &at);
    for (size_t i = 0; i < place.phase; i++) kn_move(path->board, at, now->moves[i], &at);
    squares[0] = at;
    for (size_t i = 1; i < count; i++) {
        kn_move(path->board, at, take_move(&place), &at);
        squares[i] = at;
    }
}

static void give_letters(const knight_path *path, uint64_t first, size_t count, char *letters) {
    cursor place = cursor_at(path->state, first);
    for (size_t i = 0; i < count; i++) letters[i] = (char)('A' + take_move(&place));
}

static void free_runs(void *state) {
    kn_free(((runs *)state)->list);
    kn_free(state);
}

/* Where two moves may reach one square, its letter is the first of them, whichever was taken. */
static bool are_moves_distinct(const knight_board *board) {
    knight_leaper leaper = board->leaper;
    if (leaper.a == 0 || leaper.a == leaper.b) return false;
    return board->wrap == KNIGHT_WRAP_NONE || KN_MIN(board->rows, board->cols) > 2 * leaper.b;
}

knight_status kn_route_in_runs(knight_job *job, const kn_field *field,
                               const uint8_t order[KN_MOVES], knight_path **route) {
    static const kn_path_kind with_letters = {
        .squares = give_squares, .letters = give_letters, .free_state = free_runs};
    static const kn_path_kind without_letters = {.squares = give_squares, .free_state = free_runs};
    assert(field->kind == KN_BY_FORMULA);
    runs *state = kn_alloc(job, 1, sizeof *state);
    if (!state) return kn_no_memory();
    knight_status status = plan(job, field, order, state);
    if (status != KNIGHT_OK) {
        free_runs(state);
        return status;
    }
    kn_keep(state);
    kn_keep(state->list);
    const kn_path_kind *kind = are_moves_distinct(field->board) ? &with_letters : &without_letters;
    return kn_path_computed(job, field->board, (uint64_t)field->length + 1, kind, state, route);
}
