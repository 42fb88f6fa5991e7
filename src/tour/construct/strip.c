/* A strip up to four squares wide has no corners to rely on. A short one is solved instead, and cut
 * across on each side of the start. Into the cut goes a band, with one strand for each link that
 * was cut; a small search fits the strands so that they cover it. */
#include <string.h>

#include "base/memory.h"
#include "board/moves.h"
#include "tour/construct/model.h"
#include "tour/solve/solve.h"

enum { BAND = 8, WIDEST = 4, MOST_STRANDS = 2 * WIDEST, KEPT = 6, FITTING_BUDGET = 4000 };

typedef struct strand {
    size_t after;           /* the place in the tour of the cut link's first square */
    bool backwards;         /* the tour crosses against the axis */
    knight_square from, to; /* in the band */
    size_t first, length;   /* in the fitting's squares */
} strand;

typedef struct fitting {
    knight_board band;
    int axis;
    strand strands[MOST_STRANDS];
    size_t strand_count, count;
    knight_square squares[BAND * WIDEST];
    uint64_t used; /* a bit for each cell; the strands' ends are set from the outset */
    int budget;
} fitting;

static uint64_t bit_of(const fitting *fit, knight_square square) {
    return UINT64_C(1) << kn_cell_of(&fit->band, square);
}

static knight_square moved(knight_square square, int axis, int64_t distance) {
    return kn_square_at(axis, kn_along(square, axis) + distance, kn_along(square, !axis));
}

static bool extend(fitting *fit, size_t which, knight_square at) {
    strand *now = &fit->strands[which];
    size_t place = fit->count++;
    fit->squares[place] = at;
    if (kn_same_square(at, now->to)) {
        now->length = fit->count - now->first;
        if (which + 1 == fit->strand_count && fit->count == kn_cell_count(&fit->band)) return true;
        if (which + 1 < fit->strand_count) {
            now[1].first = fit->count;
            if (extend(fit, which + 1, now[1].from)) return true;
        }
    } else if (fit->budget-- > 0) {
        knight_square next[KN_MOVES];
        for (int i = kn_neighbours(&fit->band, at, next); i-- > 0;) {
            uint64_t before = fit->used;
            if ((before & bit_of(fit, next[i])) && !kn_same_square(next[i], now->to)) continue;
            fit->used |= bit_of(fit, next[i]);
            if (extend(fit, which, next[i])) return true;
            fit->used = before;
        }
    }
    fit->count = place;
    return false;
}

/* False if two of the links that cross just before `cut` share a square. */
static bool list_strands(fitting *fit, const kn_model *model, bool closed, int64_t cut) {
    fit->strand_count = fit->count = 0;
    fit->used = 0;
    for (size_t i = 0; i + !closed < model->count; i++) {
        knight_square here = model->squares[i], there = model->squares[(i + 1) % model->count];
        bool backwards = kn_along(there, fit->axis) < kn_along(here, fit->axis);
        knight_square low = backwards ? there : here, high = backwards ? here : there;
        bool goes_round = kn_along(high, fit->axis) - kn_along(low, fit->axis) > 2;
        if (goes_round || kn_along(low, fit->axis) >= cut || kn_along(high, fit->axis) < cut)
            continue;
        strand next = {
            i, backwards, moved(high, fit->axis, -cut), moved(low, fit->axis, BAND - cut), 0, 0};
        uint64_t ends = bit_of(fit, next.from) | bit_of(fit, next.to);
        if (fit->used & ends) return false;
        fit->used |= ends;
        fit->strands[fit->strand_count++] = next;
    }
    return fit->strand_count > 0;
}

static void insert_band(kn_model *model, const fitting *fit, int64_t cut) {
    knight_square *squares = model->squares;
    for (size_t i = 0; i < model->count; i++)
        if (kn_along(squares[i], fit->axis) >= cut) squares[i] = moved(squares[i], fit->axis, BAND);
    for (size_t which = fit->strand_count; which-- > 0;) {
        const strand *now = &fit->strands[which];
        knight_square *gap = squares + now->after + 1;
        memmove(gap + now->length, gap, (model->count - now->after - 1) * sizeof *squares);
        for (size_t i = 0; i < now->length; i++)
            gap[now->backwards ? now->length - 1 - i : i] =
                moved(fit->squares[now->first + i], fit->axis, cut);
        model->count += now->length;
    }
}

/* Tries each cut from `first` to `last`. */
static bool add_band(kn_model *model, fitting *fit, bool closed, int64_t first, int64_t last,
                     int64_t copies) {
    kn_axis *axis = &model->axes[fit->axis];
    if (copies == 0) return true;
    for (int64_t cut = KN_MAX(first, 2); cut <= KN_MIN(last, axis->size - 2); cut++) {
        fit->budget = FITTING_BUDGET;
        if (!list_strands(fit, model, closed, cut) || !extend(fit, 0, fit->strands[0].from))
            continue;
        insert_band(model, fit, cut);
        axis->bands[axis->band_count++] = (kn_band){cut, BAND, copies};
        axis->size += BAND;
        return true;
    }
    return false;
}

static knight_board resized(const knight_board *board, int axis, int64_t length) {
    knight_board shorter = *board;
    *(axis == KN_ROWS ? &shorter.rows : &shorter.cols) = length;
    return shorter;
}

knight_status kn_model_strip(knight_job *job, const knight_board *board, knight_closure closure,
                             uint64_t attempt, kn_model *model) {
    int axis = board->rows > board->cols ? KN_ROWS : KN_COLS;
    int64_t length = KN_MAX(board->rows, board->cols), width = KN_MIN(board->rows, board->cols);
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
    if (!model->squares) return kn_no_memory(job);
    knight_path *tour;
    KN_TRY(kn_solve_tour(job, &core, closure, attempt ? &attempt : NULL, &tour));
    model->count = knight_path_squares(tour, 1, model->squares, SIZE_MAX);
    knight_path_free(tour);

    fitting fit = {.band = resized(board, axis, BAND), .axis = axis};
    bool is_tube = axis == KN_ROWS ? kn_wraps_cols(board) : kn_wraps_rows(board);
    fit.band.wrap = !is_tube          ? KNIGHT_WRAP_NONE
                    : axis == KN_ROWS ? KNIGHT_WRAP_COLS
                                      : KNIGHT_WRAP_ROWS;
    bool fits =
        add_band(model, &fit, closed, 0, kn_along(core.start, axis), before) &&
        add_band(model, &fit, closed, kn_along(model->squares[0], axis) + 1, INT64_MAX, after);
    return fits ? KNIGHT_OK : KNIGHT_IMPOSSIBLE;
}
