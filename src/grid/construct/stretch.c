/* Parts a model's tour into strands, and works out where each copy of each square falls.
 *
 * A strand is one passage of the tour through a band. When the band has n copies, the strand runs n
 * times, each time shifted by the band's size. So the large tour is like a run-length code, with
 * one level for each axis:
 *
 *     squares  (squares  (squares) x 900  squares) x 500  squares  ...
 *
 * A part is such a run, or a stretch between two. */
#include "grid/construct/stretch.h"

#include <assert.h>

#include "base/memory.h"
#include "board/moves.h"

typedef struct planner {
    const kn_model *model;
    kn_stretched *plan;
    size_t part_count;
} planner;

static const kn_band *band_at(const kn_axis *axis, int64_t along) {
    for (const kn_band *band = axis->bands; band < axis->bands + axis->band_count; band++)
        if (along >= band->first && along < band->first + band->size) return band;
    return NULL;
}

static const kn_band *band_of(const kn_model *model, int axis, size_t place) {
    return band_at(&model->axes[axis], kn_along(model->squares[place], axis));
}

/* The first copy along the axis, or the last. */
static int64_t stretched(const kn_axis *axis, int64_t along, bool last) {
    int64_t added = 0;
    for (const kn_band *band = axis->bands; band < axis->bands + axis->band_count; band++) {
        bool is_beyond = along >= band->first + band->size;
        bool is_in_last_copy = last && along >= band->first;
        if (is_beyond || is_in_last_copy) added += (band->copies - 1) * band->size;
    }
    return along + added;
}

/* Places the model's squares from `first` to before `end`, which make up this part. A strand that
 * runs against its axis starts in the last copy of the band. */
static void place_strand(const planner *work, int axis, const kn_part *part, size_t first,
                         size_t end) {
    const kn_model *model = work->model;
    bool backwards = kn_along(part->shift, axis) < 0;
    uint64_t index_of_first_copy = part->index;
    int64_t per_copy = (int64_t)part->period;
    if (backwards) {
        index_of_first_copy += (part->repeats - 1) * part->period;
        per_copy = -per_copy;
    }
    for (size_t i = first; i < end; i++) {
        knight_square square = model->squares[i];
        int64_t along = stretched(&model->axes[axis], kn_along(square, axis), backwards);
        kn_set_along(&work->plan->squares[i], axis, along);

        /* Each of the two levels adds its share of the index. */
        kn_spot *place = &work->plan->places[square.row * model->axes[KN_COLS].size + square.col];
        place->index += index_of_first_copy;
        if (!part->has_parts) place->index += i - first;
        place->per_copy[axis] = per_copy;
    }
}

/* The part that begins at this place of the model's tour, as yet without squares. */
static kn_part begin_part(const kn_model *model, int axis, size_t first) {
    const kn_band *band = band_of(model, axis, first);
    if (!band) return (kn_part){.repeats = 1, .first = first};
    assert(first > 0);
    bool comes_from_beyond = kn_along(model->squares[first - 1], axis) > band->first;
    int64_t shift = comes_from_beyond ? -band->size : band->size;
    return (kn_part){.repeats = (uint64_t)band->copies,
                     .shift = kn_square_along(axis, shift, 0),
                     .first = first};
}

/* Begins a new part wherever the holder's squares enter or leave a band. Returns how many. */
static size_t list_parts(const kn_model *model, int axis, const kn_part *holder, kn_part *parts) {
    size_t count = 0;
    for (size_t i = holder->first; i < holder->first + holder->count; i++) {
        if (count == 0 || band_of(model, axis, i) != band_of(model, axis, i - 1))
            parts[count++] = begin_part(model, axis, i);
        parts[count - 1].count++;
        parts[count - 1].period++;
    }
    return count;
}

/* Makes `holder` a series of parts: the strands of the axis, and what lies between them. */
static void divide(planner *work, int axis, kn_part *holder) {
    kn_part *parts = work->plan->parts + work->part_count;
    holder->count = list_parts(work->model, axis, holder, parts);
    holder->has_parts = true;
    holder->first = work->part_count;
    holder->period = 0;
    work->part_count += holder->count;
    for (kn_part *part = parts; part < parts + holder->count; part++) {
        size_t first = part->first;
        size_t end = first + part->count;
        if (axis == work->model->outer) divide(work, !axis, part);
        part->index = holder->period;
        holder->period += part->period * part->repeats;
        place_strand(work, axis, part, first, end);
    }
}

static void name_moves(const knight_board *board, const kn_model *model, char *letters) {
    knight_board small = *board;
    small.rows = model->axes[KN_ROWS].size;
    small.cols = model->axes[KN_COLS].size;
    for (size_t i = 0; i < model->count; i++) {
        knight_square next = model->squares[(i + 1) % model->count];
        int move = kn_move_between(&small, model->squares[i], next);
        letters[i] = "?ABCDEFGH"[move + 1];
    }
}

/* Each strand, and each gap between two, makes a part at each of the two levels. */
static size_t count_parts(const kn_model *model) {
    size_t stretches = 1;
    for (size_t i = 1; i < model->count; i++)
        stretches += band_of(model, KN_ROWS, i) != band_of(model, KN_ROWS, i - 1) ||
                     band_of(model, KN_COLS, i) != band_of(model, KN_COLS, i - 1);
    return 2 * stretches;
}

knight_status kn_stretch_model(knight_job *job, const knight_board *board, const kn_model *model,
                               knight_path **tour) {
    size_t count = model->count;
    size_t parts = count_parts(model);
    size_t per_square = sizeof(knight_square) + sizeof(kn_spot) + 1;
    kn_stretched *plan =
        kn_alloc(job, 1, sizeof *plan + parts * sizeof(kn_part) + count * per_square);
    if (!plan) return kn_no_memory();
    *plan = (kn_stretched){.axes = {model->axes[0], model->axes[1]},
                           .whole = {.repeats = 1, .count = count}};
    plan->parts = (kn_part *)(plan + 1);
    plan->squares = (knight_square *)(plan->parts + parts);
    plan->places = (kn_spot *)(plan->squares + count);
    plan->letters = (char *)(plan->places + count);
    planner work = {.model = model, .plan = plan};
    divide(&work, model->outer, &plan->whole);
    assert(work.part_count <= parts);
    assert(plan->whole.period == kn_cell_count(board));
    name_moves(board, model, plan->letters);

    kn_keep(plan);
    KN_TRY(kn_path_computed(job, board, kn_cell_count(board), &kn_stretched_path, plan, tour));
    if (board->has_start) plan->rotation = knight_path_step_at(*tour, board->start) - 1;
    return KNIGHT_OK;
}
