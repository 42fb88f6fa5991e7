/* A stretched model as a path: its squares, its letters, and the step on each square.
 *
 * From steps to squares, the run-length code of stretch.c is decoded: a division finds the repeat
 * that holds a step. From squares to steps, a division finds the model's square and which copy this
 * is, and each copy adds a fixed number to the step. */
#include <string.h>

#include "base/memory.h"
#include "grid/construct/stretch.h"

/* What is being written out: squares or letters. */
typedef struct unrolling {
    const kn_stretched *plan;
    knight_square *squares;
    char *letters;
} unrolling;

static void unroll(unrolling *out, const kn_part *part, knight_square offset, uint64_t first,
                   size_t count);

/* Within one repeat. */
static void unroll_once(unrolling *out, const kn_part *part, knight_square offset, uint64_t first,
                        size_t count) {
    if (part->has_parts) {
        for (const kn_part *inner = out->plan->parts + part->first; count; inner++) {
            uint64_t end = inner->index + inner->period * inner->repeats;
            if (first >= end) continue;
            size_t taken = (size_t)KN_MIN(count, end - first);
            unroll(out, inner, offset, first - inner->index, taken);
            first += taken;
            count -= taken;
        }
    } else if (out->letters) {
        memcpy(out->letters, out->plan->letters + part->first + first, count);
        out->letters += count;
    } else if (out->squares) {
        const knight_square *from = out->plan->squares + part->first + first;
        knight_square *to = out->squares;
        for (size_t i = 0; i < count; i++)
            to[i] = (knight_square){from[i].row + offset.row, from[i].col + offset.col};
        out->squares += count;
    }
}

/* Letters are the same in every repeat, so what is written already can be doubled. */
static void repeat_letters(unrolling *out, size_t period, size_t count) {
    const char *first = out->letters - period;
    while (count) {
        size_t copied = KN_MIN(count, (size_t)(out->letters - first));
        memcpy(out->letters, first, copied);
        out->letters += copied;
        count -= copied;
    }
}

static void unroll(unrolling *out, const kn_part *part, knight_square offset, uint64_t first,
                   size_t count) {
    int64_t repeat = (int64_t)(first / part->period);
    first %= part->period;
    while (count > 0) {
        size_t taken = (size_t)KN_MIN(count, part->period - first);
        knight_square shifted = {offset.row + repeat * part->shift.row,
                                 offset.col + repeat * part->shift.col};
        unroll_once(out, part, shifted, first, taken);
        count -= taken;
        if (out->letters && taken == part->period) {
            repeat_letters(out, taken, count);
            return;
        }
        repeat++;
        first = 0;
    }
}

static void unroll_path(const knight_path *path, unrolling *out, uint64_t first, size_t count) {
    const kn_stretched *plan = out->plan;
    first = (first + plan->rotation) % path->length;
    size_t before_end = (size_t)KN_MIN(count, path->length - first);
    unroll_once(out, &plan->whole, (knight_square){0, 0}, first, before_end);
    unroll_once(out, &plan->whole, (knight_square){0, 0}, 0, count - before_end);
}

/* For a value less than one size out of range. */
static int64_t wrapped(int64_t value, int64_t size) {
    if (value < 0) return value + size;
    return value >= size ? value - size : value;
}

static void give_squares(const knight_path *path, uint64_t first, size_t count,
                         knight_square *squares) {
    const kn_stretched *plan = path->state;
    knight_square shift = {plan->axes[KN_ROWS].shift, plan->axes[KN_COLS].shift};
    unroll_path(path, &(unrolling){plan, .squares = squares}, first, count);
    for (size_t i = 0; i < count && (shift.row || shift.col); i++)
        squares[i] = (knight_square){wrapped(squares[i].row + shift.row, path->board->rows),
                                     wrapped(squares[i].col + shift.col, path->board->cols)};
}

static void give_letters(const knight_path *path, uint64_t first, size_t count, char *letters) {
    unroll_path(path, &(unrolling){path->state, .letters = letters}, first, count);
}

/* Where a row or column of the board comes from. */
typedef struct origin {
    int64_t along, copy;
    int64_t period; /* its band's size, or 0 outside the bands */
    int64_t left;   /* lines from here to the end of the band's copies, or to the next band */
} origin;

static origin origin_of(const kn_axis *axis, int64_t along, int64_t size) {
    along = wrapped(along - axis->shift, size);
    for (const kn_band *band = axis->bands; band < axis->bands + axis->band_count; band++) {
        int64_t into = along - band->first;
        int64_t extent = band->size * band->copies;
        if (into < 0) return (origin){.along = along, .left = -into};
        if (into < extent)
            return (origin){.along = band->first + into % band->size,
                            .copy = into / band->size,
                            .period = band->size,
                            .left = extent - into};
        along -= extent - band->size;
    }
    return (origin){.along = along, .left = axis->size - along};
}

/* The plan counts from 0, and from another start. */
static uint64_t step_of(const knight_path *path, uint64_t index) {
    uint64_t rotation = ((const kn_stretched *)path->state)->rotation;
    return index + (index < rotation ? path->length : 0) - rotation + 1;
}

/* Fills each `period`-th of so many places, for indices that are a stride apart. Their steps are
 * that too, unless the tour's start lies among them. */
static void give_copies(const knight_path *path, uint64_t index, uint64_t stride, size_t period,
                        size_t count, uint64_t *steps) {
    uint64_t span = (count - 1) / period * stride;
    uint64_t step = step_of(path, index);
    if (step_of(path, index + span) == step + span)
        for (size_t i = 0; i < count; i += period, step += stride) steps[i] = step;
    else
        for (size_t i = 0; i < count; i += period, index += stride) steps[i] = step_of(path, index);
}

/* Gives the steps along a row, for as long as it stays in one band or out of all. */
static size_t give_run(const knight_path *path, knight_square at, size_t count, uint64_t *steps) {
    const kn_stretched *plan = path->state;
    origin row = origin_of(&plan->axes[KN_ROWS], at.row, path->board->rows);
    origin col = origin_of(&plan->axes[KN_COLS], at.col, path->board->cols);
    const kn_spot *places = plan->places + row.along * plan->axes[KN_COLS].size + col.along;
    count = (size_t)KN_MIN((int64_t)count, KN_MIN(col.left, path->board->cols - at.col));
    size_t period = col.period ? (size_t)col.period : count;
    size_t left_in_copy = col.period ? (size_t)((col.left - 1) % col.period + 1) : count;
    /* The copies of one model square are a period apart, and their indices a stride. */
    for (size_t phase = 0; phase < KN_MIN(period, count); phase++) {
        bool in_next_copy = phase >= left_in_copy;
        const kn_spot *place = places + phase - (in_next_copy ? period : 0);
        uint64_t stride = (uint64_t)place->per_copy[KN_COLS];
        uint64_t index = place->index + (uint64_t)(row.copy * place->per_copy[KN_ROWS]) +
                         (uint64_t)(col.copy + in_next_copy) * stride;
        give_copies(path, index, stride, period, count - phase, steps + phase);
    }
    return count;
}

static void give_steps(const knight_path *path, uint64_t first_cell, size_t count,
                       uint64_t *steps) {
    for (size_t done = 0; done < count;)
        done += give_run(path, kn_square_of(path->board, first_cell + done), count - done,
                         steps + done);
}

const kn_path_kind kn_stretched_path = {give_squares, give_letters, give_steps, kn_free};
