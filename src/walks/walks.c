/* The public calls, and the choice of a method: the one whose forecast is least. */
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/meter.h"
#include "base/scoped.h"
#include "board/edges.h"
#include "route/route.h"
#include "walks/matrix.h"
#include "walks/stencil.h"

static const char TASK[] = "following these walks";

static bool is_out_of_reach(const kn_walks *walks, int64_t line, int64_t side) {
    const knight_board *board = walks->board;
    return board->has_start &&
           (uint64_t)(KN_MIN(line, side - 1 - line) / board->reach) >= walks->moves;
}

/* Whether every walk has the same number of moves to choose from, all the way. */
static bool meets_nothing(const kn_walks *walks) {
    const knight_board *board = walks->board;
    if (!kn_is_grid(board) || board->hole_count || kn_has_any_end(board)) return false;
    bool is_torus = kn_wraps_rows(board) && kn_wraps_cols(board) && !kn_flips(board);
    if (kn_is_infinite(board) || is_torus) return true;
    return (walks->measure == KN_CHANCE || kn_moves_land_apart(board)) &&
           (kn_wraps_rows(board) || is_out_of_reach(walks, board->start.row, board->rows)) &&
           (kn_wraps_cols(board) || is_out_of_reach(walks, board->start.col, board->cols));
}

static knight_status raise_exactly(kn_walks *walks, uint64_t starts, uint64_t degree) {
    double limbs = (double)walks->moves * log2((double)degree) / 64;
    KN_TRY(kn_require_hope(walks->job, TASK, 2 * kn_decimal_work(limbs)));
    KN_TRY(kn_add_double_limb(walks->job, &walks->count, starts, 1, 0));
    kn_meter meter = kn_meter_for(walks->job, "multiplying");
    for (uint64_t left = degree > 1 ? walks->moves : 0; left > 0;) {
        uint64_t factor = 1;
        for (; left > 0 && factor <= UINT64_MAX / KN_MOST_MOVES; left--) factor *= degree;
        KN_TRY(kn_scale_natural(walks->job, &walks->count, factor, 1));
        KN_TRY(kn_spend(&meter, walks->count.count));
    }
    return KNIGHT_OK;
}

/* Then the answer is a power. */
static knight_status raise_degree(kn_walks *walks) {
    const knight_board *board = walks->board;
    uint64_t starts = board->has_start ? 1 : kn_cell_count(board);
    uint64_t degree = 0;
    for (int move = 0; move < board->move_count; move++)
        degree += kn_counted_move(walks, board->start, move, &(knight_square){0});
    if (walks->measure == KN_EXACT_COUNT) return raise_exactly(walks, starts, KN_MAX(degree, 1));
    if (walks->measure == KN_CHANCE) {
        walks->chance = 1;
        return KNIGHT_OK;
    }
    walks->residue = starts % walks->modulus;
    for (uint64_t left = walks->moves; left; left /= 2) {
        if (left % 2) walks->residue = kn_multiply_modulo(walks->residue, degree, walks->modulus);
        degree = kn_multiply_modulo(degree, degree, walks->modulus);
    }
    return KNIGHT_OK;
}

/* In nanoseconds; infinite for a method that does not serve. */
typedef struct forecast {
    double stencil, steps;
    double halving; /* a recurrence, or squaring */
} forecast;

static forecast forecast_methods(const kn_walks *walks, kn_motions motions) {
    const knight_board *board = walks->board;
    double moves = (double)walks->moves;
    double cells = (double)kn_cell_count(board);
    double states = ceil((double)knight_board_free_squares(board) / kn_motion_count(motions));
    double degree = board->edges ? board->edges->graph.first[board->cols] / cells
                                 : kn_move_count(board, board->start);
    double building = KN_ITEM_WORK * cells * (degree + 1);
    double step = states * (degree + 1);
    double halvings = log2(moves + 1);
    forecast work = {.stencil = INFINITY, .steps = building + moves * step, .halving = INFINITY};
    if (walks->measure == KN_EXACT_COUNT) {
        double limbs = moves * log2(degree + 1) / 64;
        work.steps += moves * step * limbs / 2 + kn_decimal_work(limbs);
    } else if (walks->measure == KN_RESIDUE) {
        work.halving = building + states * (2 * step + states * (KN_ITEM_WORK + halvings));
    } else {
        work.halving = building + states * states * states * halvings / 4;
    }
    if (kn_stencil_serves(walks))
        work.stencil = moves * degree * (cells / 32 + 4 * (double)board->rows);
    return work;
}

static knight_status walk_finite_board(kn_walks *walks) {
    if (knight_board_free_squares(walks->board) == 0) return KNIGHT_OK;
    kn_motions motions = kn_motions_of_walks(walks->board);
    forecast work = forecast_methods(walks, motions);
    double stepping = fmin(work.stencil, work.steps);
    KN_TRY(kn_require_hope(walks->job, TASK, fmin(stepping, work.halving)));
    if (work.stencil <= fmin(work.steps, work.halving)) return kn_walk_by_stencil(walks);

    KN_SCOPED(kn_matrix_free) kn_matrix matrix = {0};
    KN_TRY(kn_matrix_build(walks, motions, &matrix));
    if (work.halving < stepping) {
        if (walks->measure == KN_CHANCE) return kn_walk_by_squaring(walks, &matrix);
        bool is_done;
        KN_TRY(kn_walk_by_recurrence(walks, &matrix, stepping, &is_done));
        if (is_done) return KNIGHT_OK;
        KN_TRY(kn_require_hope(walks->job, TASK, stepping));
    }
    return work.stencil < work.steps ? kn_walk_by_stencil(walks) : kn_walk_by_steps(walks, &matrix);
}

static knight_status check_question(const kn_walks *walks) {
    const knight_board *board = walks->board;
    if (walks->moves > KNIGHT_MAX_WALK_MOVES)
        return KN_FAIL(walks->job, KNIGHT_BAD_INPUT, "a walk has at most 10^18 moves, not %" PRIu64,
                       walks->moves);
    if (walks->measure == KN_CHANCE && !board->has_start)
        return KN_FAIL(walks->job, KNIGHT_BAD_INPUT, "a random walk needs a start");
    if (kn_is_infinite(board) && !board->has_start && !board->has_end)
        return KN_FAIL(walks->job, KNIGHT_BAD_INPUT, "a walk on the infinite board needs a start");
    return kn_require_no_links(walks->job, board);
}

static knight_status answer(kn_walks *walks) {
    KN_TRY(check_question(walks));
    const knight_board *given = walks->board;
    knight_board view = *given;
    /* As many walks lead to a square as from it, and a start makes more of the methods serve. */
    if (!view.has_start && view.has_end && !kn_is_lame(&view)) {
        view.start = view.end;
        view.has_start = true;
        view.has_end = false;
    }
    walks->board = &view;
    knight_board *cropped = NULL;
    knight_status status;
    if (meets_nothing(walks)) {
        status = raise_degree(walks);
    } else {
        status = kn_crop_walks(walks, &cropped);
        if (cropped) walks->board = cropped;
        if (status == KNIGHT_OK) status = walk_finite_board(walks);
    }
    knight_board_free(cropped);
    walks->board = given;
    return status == KNIGHT_IMPOSSIBLE ? KNIGHT_OK : kn_public_status(status);
}

knight_status knight_count_walks(knight_job *job, const knight_board *board, uint64_t moves,
                                 char **count) {
    *count = NULL;
    kn_walks walks = {.job = job, .board = board, .moves = moves, .measure = KN_EXACT_COUNT};
    knight_status status = answer(&walks);
    if (status == KNIGHT_OK) status = kn_decimal(job, walks.count.limbs, walks.count.count, count);
    kn_natural_free(&walks.count);
    return kn_public_status(status);
}

knight_status knight_count_walks_modulo(knight_job *job, const knight_board *board, uint64_t moves,
                                        uint64_t modulus, uint64_t *count) {
    if (modulus == 0) return KN_FAIL(job, KNIGHT_BAD_INPUT, "a modulus must be 1 or more");
    kn_walks walks = {
        .job = job, .board = board, .moves = moves, .measure = KN_RESIDUE, .modulus = modulus};
    KN_TRY(modulus == 1 ? check_question(&walks) : answer(&walks));
    *count = walks.residue;
    return KNIGHT_OK;
}

/* Among edges and holes, the chance to last at all soon falls below the least double, and it never
 * rises again. So on a board that is too large for squaring, far shorter walks are tried first. */
static knight_status dies_out_early(const kn_walks *walks, bool *dies) {
    static const double SMALL_BOARD = 256, MOST_SQUARE_MOVES = 1e10;
    enum { FIRST_TRY = 1024, GROWTH = 2, LEAST_SAVING = 16 };
    knight_board endless = *walks->board;
    KN_TRY(knight_board_set_end(walks->job, &endless, NULL));
    double cells = (double)kn_cell_count(&endless);
    kn_walks shorter = *walks;
    shorter.board = &endless;
    *dies = false;
    for (shorter.moves = FIRST_TRY; !*dies && cells > SMALL_BOARD; shorter.moves *= GROWTH) {
        if (shorter.moves > walks->moves / LEAST_SAVING ||
            cells * (double)shorter.moves > MOST_SQUARE_MOVES)
            break;
        shorter.chance = 0;
        KN_TRY(answer(&shorter));
        *dies = shorter.chance < DBL_MIN;
    }
    return KNIGHT_OK;
}

knight_status knight_walk_chance(knight_job *job, const knight_board *board, uint64_t moves,
                                 double *chance) {
    kn_walks walks = {.job = job, .board = board, .moves = moves, .measure = KN_CHANCE};
    bool is_zero;
    KN_TRY(check_question(&walks));
    KN_TRY(dies_out_early(&walks, &is_zero));
    if (!is_zero) KN_TRY(answer(&walks));
    /* Below the least normal double, only some of the digits would be right. */
    *chance = walks.chance < DBL_MIN ? 0 : fmin(walks.chance, 1);
    return KNIGHT_OK;
}
