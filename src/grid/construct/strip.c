/* A strip up to four squares wide has no corners to rely on. A short one is solved instead, and cut
 * across on each side of the start. Into the cut goes a band, with one strand for each link that
 * was cut; a small search fits the strands so that they cover it.
 *
 *     low ---- high      =>      low ---- from ~~~~ to ---- high
 *          |                           |    the band     |
 *
 * `from` lies in the band where `high` lay beyond the cut, and `to` where `low` lay before it. So a
 * copy of the band fits after the band, just as the rest of the strip does. */
#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "board/moves.h"
#include "grid/construct/model.h"
#include "grid/pose.h"

/* A band's length is even, to keep the colours, and leaves the strands room to pass each other. Its
 * strands begin in its first two lines. */
enum { BAND = 8, WIDEST = 4, MOST_STRANDS = 2 * WIDEST };
static_assert(BAND * WIDEST < 64, "a set of a band's cells is a word");

/* The short strip keeps so many lines before the start, and twice as many from it on, which leaves
 * it long enough to have a tour and cuts to choose from. */
enum { KEPT = 6 };

/* Steps of the search at one cut. Most fits take few, and another cut costs less than a long one.
 */
enum { FITTING_BUDGET = 4000 };

typedef struct strand {
    size_t after;         /* the place in the tour of the cut link's first square */
    bool backwards;       /* the tour crosses against the axis */
    unsigned from, to;    /* cells of the band */
    size_t first, length; /* in the fitting's cells */
} strand;

/* Sets of the band's cells are bits of a word. */
typedef struct fitting {
    knight_board band;
    int axis;
    uint64_t neighbours[BAND * WIDEST];
    strand strands[MOST_STRANDS];
    size_t strand_count, count;
    unsigned cells[BAND * WIDEST];
    int budget;
} fitting;

static uint64_t bit(unsigned cell) { return UINT64_C(1) << cell; }

static knight_square moved(knight_square square, int axis, int64_t distance) {
    return kn_square_along(axis, kn_along(square, axis) + distance, kn_along(square, !axis));
}

/* Whether some spare cell has fewer than two neighbours left. */
static bool has_dead_end(const fitting *fit, uint64_t spare, uint64_t ends) {
    for (uint64_t rest = spare; rest; rest &= rest - 1) {
        uint64_t ways = fit->neighbours[__builtin_ctzll(rest)] & (spare | ends);
        if ((ways & (ways - 1)) == 0) return true;
    }
    return false;
}

static bool extend(fitting *fit, strand *now, unsigned at, uint64_t spare, uint64_t ends);

static bool go_on_to_next_strand(fitting *fit, strand *now, uint64_t spare, uint64_t ends) {
    now->length = fit->count - now->first;
    if (!ends) return !spare;
    strand *next = now + 1;
    next->first = fit->count;
    return extend(fit, next, next->from, spare, ends);
}

static bool try_each_move(fitting *fit, strand *now, unsigned at, uint64_t spare, uint64_t ends) {
    fit->budget--;
    if (fit->budget < 0 || has_dead_end(fit, spare, ends | bit(at))) return false;
    for (uint64_t ways = fit->neighbours[at] & (spare | bit(now->to)); ways; ways &= ways - 1) {
        unsigned next = (unsigned)__builtin_ctzll(ways);
        if (extend(fit, now, next, spare & ~bit(next), ends)) return true;
    }
    return false;
}

/* Backtracking: adds `at` to the strand, and tries to finish all strands. `spare` cells belong to
 * no strand yet, and `ends` are the strands' ends that are still loose. */
static bool extend(fitting *fit, strand *now, unsigned at, uint64_t spare, uint64_t ends) {
    fit->cells[fit->count++] = at;
    ends &= ~bit(at);
    bool fits = at == now->to ? go_on_to_next_strand(fit, now, spare, ends)
                              : try_each_move(fit, now, at, spare, ends);
    if (!fits) fit->count--;
    return fits;
}

/* Fits a strand to each link that crosses just before `cut`. No two may share a square. */
static bool fit_strands(fitting *fit, const kn_model *model, bool closed, int64_t cut) {
    uint64_t ends = 0;
    size_t links = closed ? model->count : model->count - 1;
    fit->strand_count = 0;
    fit->count = 0;
    fit->budget = FITTING_BUDGET;
    for (size_t i = 0; i < links; i++) {
        knight_square here = model->squares[i];
        knight_square there = model->squares[(i + 1) % model->count];
        bool backwards = kn_along(there, fit->axis) < kn_along(here, fit->axis);
        knight_square low = backwards ? there : here;
        knight_square high = backwards ? here : there;
        bool goes_round = kn_along(high, fit->axis) - kn_along(low, fit->axis) > 2;
        bool crosses = kn_along(low, fit->axis) < cut && kn_along(high, fit->axis) >= cut;
        if (goes_round || !crosses) continue;

        unsigned from = (unsigned)kn_cell_of(&fit->band, moved(high, fit->axis, -cut));
        unsigned to = (unsigned)kn_cell_of(&fit->band, moved(low, fit->axis, BAND - cut));
        if (ends & (bit(from) | bit(to))) return false;
        ends |= bit(from) | bit(to);
        assert(fit->strand_count < MOST_STRANDS);
        fit->strands[fit->strand_count++] =
            (strand){.after = i, .backwards = backwards, .from = from, .to = to};
    }
    uint64_t all = bit((unsigned)kn_cell_count(&fit->band)) - 1;
    return ends && extend(fit, fit->strands, fit->strands[0].from, all & ~ends, ends);
}

/* The last strand goes in first, so that the places of the others stay true. */
static void insert_band(kn_model *model, const fitting *fit, int64_t cut) {
    knight_square *squares = model->squares;
    for (size_t i = 0; i < model->count; i++)
        if (kn_along(squares[i], fit->axis) >= cut) squares[i] = moved(squares[i], fit->axis, BAND);
    for (size_t which = fit->strand_count; which-- > 0;) {
        const strand *now = &fit->strands[which];
        knight_square *gap = squares + now->after + 1;
        memmove(gap + now->length, gap, (model->count - now->after - 1) * sizeof *squares);
        for (size_t i = 0; i < now->length; i++) {
            knight_square in_band = kn_square_of(&fit->band, fit->cells[now->first + i]);
            size_t place = now->backwards ? now->length - 1 - i : i;
            gap[place] = moved(in_band, fit->axis, cut);
        }
        model->count += now->length;
    }
}

/* Tries each cut from `first` to `last`. */
static bool add_band(kn_model *model, fitting *fit, bool closed, int64_t first, int64_t last,
                     int64_t copies) {
    kn_axis *axis = &model->axes[fit->axis];
    if (copies == 0) return true;
    for (int64_t cut = KN_MAX(first, 2); cut <= KN_MIN(last, axis->size - 2); cut++) {
        if (!fit_strands(fit, model, closed, cut)) continue;
        insert_band(model, fit, cut);
        axis->bands[axis->band_count++] = (kn_band){cut, BAND, copies};
        axis->size += BAND;
        return true;
    }
    return false;
}

static knight_board resized(const knight_board *board, int axis, int64_t length) {
    knight_board shorter = *board;
    if (axis == KN_ROWS)
        shorter.rows = length;
    else
        shorter.cols = length;
    return shorter;
}

static fitting new_fitting(const knight_board *board, int axis) {
    fitting fit = {.band = resized(board, axis, BAND), .axis = axis};
    bool is_tube = axis == KN_ROWS ? kn_wraps_cols(board) : kn_wraps_rows(board);
    knight_wrap tube = axis == KN_ROWS ? KNIGHT_WRAP_COLS : KNIGHT_WRAP_ROWS;
    fit.band.wrap = is_tube ? tube : KNIGHT_WRAP_NONE;
    for (unsigned cell = 0; cell < kn_cell_count(&fit.band); cell++) {
        knight_square near[KN_MOVES];
        for (int i = kn_neighbours(&fit.band, kn_square_of(&fit.band, cell), near); i-- > 0;)
            fit.neighbours[cell] |= bit((unsigned)kn_cell_of(&fit.band, near[i]));
    }
    return fit;
}

knight_status kn_model_strip(knight_job *job, const knight_board *board, knight_closure closure,
                             uint64_t attempt, kn_model *model) {
    int axis = board->rows > board->cols ? KN_ROWS : KN_COLS;
    int64_t length = KN_MAX(board->rows, board->cols);
    int64_t width = KN_MIN(board->rows, board->cols);
    assert(width <= WIDEST);
    bool closed = closure == KNIGHT_CLOSED;
    knight_square start = board->has_start && !closed ? board->start : (knight_square){0, 0};
    int64_t before = KN_MAX(kn_along(start, axis) - KEPT, 0) / BAND;
    int64_t after = KN_MAX(length - kn_along(start, axis) - 2 * KEPT, 0) / BAND;
    knight_board core = resized(board, axis, length - (before + after) * BAND);
    core.has_start = true;
    core.start = moved(start, axis, -before * BAND);

    *model = (kn_model){.outer = !axis};
    model->axes[axis].size = length - (before + after) * BAND;
    model->axes[!axis].size = width;
    model->squares = kn_alloc_raw(job, kn_cell_count(&core) + KN_MAX_BANDS * BAND * WIDEST,
                                  sizeof *model->squares);
    if (!model->squares) return kn_no_memory();
    knight_path *tour;
    KN_TRY(kn_solve_board(job, &core, kn_attempt_demand(closure, attempt), &tour, NULL));
    model->count = knight_path_squares(tour, 1, model->squares, SIZE_MAX);
    knight_path_free(tour);

    fitting fit = new_fitting(board, axis);
    if (!add_band(model, &fit, closed, 0, kn_along(core.start, axis), before))
        return KNIGHT_IMPOSSIBLE;
    int64_t past_start = kn_along(model->squares[0], axis) + 1;
    if (!add_band(model, &fit, closed, past_start, INT64_MAX, after)) return KNIGHT_IMPOSSIBLE;
    return KNIGHT_OK;
}
