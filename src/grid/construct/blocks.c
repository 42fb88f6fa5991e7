/* A wide board is a core, which holds the start, and chains of blocks: from the core up and down,
 * and from each of those left and right.
 *
 * A corner has just two neighbours, so a block's tour is sure to have the link from its corner a to
 * b. The next block is toured from a' to b', and takes that link's place:
 *
 *     . . a | .  .
 *     . . . | b' a'
 *     . b . | .  .
 *
 * Its own far corner then offers the same link. A chain's two strands may swap sides in one block,
 * so a band is two blocks long. */
#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "grid/construct/model.h"
#include "grid/pose.h"

/* The shortest even length at which a block of any width from five has the tour from a' to b'. */
enum { BLOCK = 6 };

/* Keeps the start off those corners of the core that chains hang from. */
enum { CORE_MARGIN = 2 };

/* Two copies of a band, and a block to turn round in. A shorter chain is laid as it is. */
enum { SHORTEST_BANDED_CHAIN = 5 };

typedef struct span {
    int64_t first, size;
} span;

/* How one axis of the model is cut: blocks, the core, blocks. */
typedef struct cutting {
    int64_t before, after;
    span core;
    int64_t start; /* within the core */
} cutting;

typedef struct builder {
    knight_job *job;
    kn_model *model;
    uint64_t attempt;
    cutting cuts[2];
} builder;

/* A chain keeps one band, and a block or two after it for the strands to turn round in. */
static int64_t shorten_chain(kn_axis *axis, int64_t blocks, int64_t first, bool turns_first) {
    if (blocks < SHORTEST_BANDED_CHAIN) return blocks;
    int64_t turning = 2 - blocks % 2;
    if (turns_first) first += turning * BLOCK;
    assert(axis->band_count < KN_MAX_BANDS);
    axis->bands[axis->band_count++] =
        (kn_band){.first = first, .size = 2 * BLOCK, .copies = (blocks - turning) / 2};
    return turning + 2;
}

/* As many blocks as fit on each side of the start, but the core is no shorter than a block. */
static cutting cut_axis(kn_axis *axis, int64_t size, int64_t start) {
    int64_t before = KN_MAX(start - CORE_MARGIN, 0) / BLOCK;
    int64_t after = KN_MAX(size - 1 - start - CORE_MARGIN, 0) / BLOCK;
    bool is_core_short = size - (before + after) * BLOCK < BLOCK;
    if (is_core_short && before > 0)
        before--;
    else if (is_core_short && after > 0)
        after--;
    cutting cut = {.core.size = size - (before + after) * BLOCK, .start = start - before * BLOCK};
    cut.before = shorten_chain(axis, before, 0, true);
    cut.core.first = cut.before * BLOCK;
    cut.after = shorten_chain(axis, after, cut.core.first + cut.core.size, false);
    axis->size = (cut.before + cut.after) * BLOCK + cut.core.size;
    return cut;
}

static knight_status tour_block(const builder *build, knight_square size, knight_closure closure,
                                const knight_square *start, const knight_square *end,
                                knight_path **tour) {
    knight_board *block;
    *tour = NULL;
    KN_TRY(knight_board_new(build->job, size.row, size.col, &block));
    knight_status status = knight_board_set_start(build->job, block, start);
    if (status == KNIGHT_OK) status = knight_board_set_end(build->job, block, end);
    if (status == KNIGHT_OK)
        status = kn_solve_board(build->job, block, kn_attempt_demand(closure, build->attempt), tour,
                                NULL);
    knight_board_free(block);
    return status;
}

static void append(kn_model *model, const knight_path *block, knight_square corner) {
    for (uint64_t i = 0; i < block->length; i++)
        model->squares[model->count++] =
            (knight_square){corner.row + block->squares[i].row, corner.col + block->squares[i].col};
}

/* A place and a bearing on the model: a chain's block is seen as in the picture above. */
typedef struct view {
    int axis;
    int64_t along, across;     /* of the square to the right of a */
    int64_t forward, sideways; /* 1 or -1 */
} view;

static knight_square seen(view from, int64_t row, int64_t col) {
    return kn_square_along(from.axis, from.along + from.forward * col,
                           from.across + from.sideways * row);
}

/* False if the tour lacks the link, because it ends in that corner. */
static bool splice(kn_model *model, const knight_path *block, view from) {
    knight_square a = seen(from, 0, -1);
    knight_square b = seen(from, 2, -2);
    knight_square *squares = model->squares;
    size_t length = (size_t)block->length;
    size_t at = 0;
    while (!kn_same_square(squares[at], a)) at++;
    bool forwards = at + 1 < model->count && kn_same_square(squares[at + 1], b);
    bool backwards = at > 0 && kn_same_square(squares[at - 1], b);
    if (!forwards && !backwards) return false;
    if (forwards) at++;
    memmove(squares + at + length, squares + at, (model->count - at) * sizeof *squares);
    for (size_t i = 0; i < length; i++) {
        knight_square square = block->squares[forwards ? i : length - 1 - i];
        squares[at + i] = seen(from, square.row, square.col);
    }
    model->count += length;
    return true;
}

/* From the nearer corner if its link is there, or else from the other, in mirror image. */
static bool hang_chain(kn_model *model, const knight_path *block, view from, int64_t blocks) {
    if (blocks > 0 && !splice(model, block, from)) {
        from.across += block->board->rows - 1;
        from.sideways = -1;
        if (!splice(model, block, from)) return false;
    }
    for (int64_t i = 1; i < blocks; i++) {
        from.along += from.forward * BLOCK;
        if (!splice(model, block, from)) return false;
    }
    return true;
}

/* Hangs chains along an axis from `lanes` blocks that lie side by side, the first at `lane`. */
static knight_status hang_chains(const builder *build, int axis, span lane, int64_t lanes) {
    const cutting *cut = &build->cuts[axis];
    if (lanes == 0 || cut->before + cut->after == 0) return KNIGHT_OK;
    knight_path *block;
    const knight_square a_prime = {1, 1};
    const knight_square b_prime = {1, 0};
    KN_TRY(tour_block(build, (knight_square){lane.size, BLOCK}, KNIGHT_OPEN_OR_CLOSED, &a_prime,
                      &b_prime, &block));
    bool hung = true;
    for (int64_t i = 0; i < lanes && hung; i++) {
        int64_t across = lane.first + i * lane.size;
        view back = {.axis = axis,
                     .along = cut->core.first - 1,
                     .across = across,
                     .forward = -1,
                     .sideways = 1};
        view ahead = back;
        ahead.along = cut->core.first + cut->core.size;
        ahead.forward = 1;
        hung = hang_chain(build->model, block, back, cut->before) &&
               hang_chain(build->model, block, ahead, cut->after);
    }
    knight_path_free(block);
    return hung ? KNIGHT_OK : KNIGHT_IMPOSSIBLE;
}

/* The core, and its chains up and down. */
static knight_status lay_spine(const builder *build, knight_closure closure) {
    const cutting *rows = &build->cuts[KN_ROWS];
    const cutting *cols = &build->cuts[KN_COLS];
    knight_path *core;
    KN_TRY(tour_block(build, (knight_square){rows->core.size, cols->core.size}, closure,
                      &(knight_square){rows->start, cols->start}, NULL, &core));
    append(build->model, core, (knight_square){rows->core.first, cols->core.first});
    knight_path_free(core);
    return hang_chains(build, KN_ROWS, cols->core, 1);
}

/* With both sides odd, a closed tour must go round the wrap: each block of the spine is toured from
 * its first corner to a square one move from the next block's. */
static knight_status lay_ring(const builder *build) {
    int axis = build->model->outer;
    const cutting *cut = &build->cuts[axis];
    for (int64_t i = 0, first = 0; i <= cut->after; i++) {
        int64_t size = i ? BLOCK : cut->core.size;
        knight_square end = kn_square_along(axis, size - 2, 1);
        knight_path *block;
        KN_TRY(tour_block(build, kn_square_along(axis, size, build->cuts[!axis].core.size),
                          KNIGHT_OPEN_OR_CLOSED, &(knight_square){0, 0}, &end, &block));
        append(build->model, block, kn_square_along(axis, first, 0));
        knight_path_free(block);
        first += size;
    }
    return KNIGHT_OK;
}

knight_status kn_model_blocks(knight_job *job, const knight_board *board, knight_closure closure,
                              uint64_t attempt, kn_model *model) {
    builder build = {.job = job, .model = model, .attempt = attempt};
    knight_square size = {board->rows, board->cols};
    knight_square start = {0, 0};
    bool is_odd = kn_cell_count(board) % 2;
    bool is_ring = is_odd && closure == KNIGHT_CLOSED;
    int wrapped = kn_wraps_rows(board) ? KN_ROWS : KN_COLS;
    *model = (kn_model){.outer = is_ring ? wrapped : KN_ROWS};
    if (board->has_start && closure != KNIGHT_CLOSED) start = board->start;
    if (board->wrap != KNIGHT_WRAP_NONE) {
        /* Round a wrap all starts are alike, so take one that the flat board allows. */
        int64_t across = kn_along(start, !wrapped);
        int64_t along = is_odd ? across % 2 : 0;
        model->axes[wrapped].shift = kn_along(start, wrapped) - along;
        start = kn_square_along(wrapped, along, across);
    }
    for (int axis = KN_ROWS; axis <= KN_COLS; axis++)
        build.cuts[axis] =
            cut_axis(&model->axes[axis], kn_along(size, axis), kn_along(start, axis));
    model->squares = kn_alloc_raw(job, (uint64_t)(model->axes[0].size * model->axes[1].size),
                                  sizeof *model->squares);
    if (!model->squares) return kn_no_memory();

    KN_TRY(is_ring ? lay_ring(&build) : lay_spine(&build, closure));
    const cutting *spine = &build.cuts[model->outer];
    KN_TRY(hang_chains(&build, !model->outer, (span){0, BLOCK}, spine->before));
    KN_TRY(hang_chains(&build, !model->outer, spine->core, 1));
    return hang_chains(&build, !model->outer, (span){spine->core.first + spine->core.size, BLOCK},
                       spine->after);
}
