/* A plain board is too regular to need a search. A small model of it is toured, with bands that the
 * tour only passes through (model.h), and repeating those gives any size:
 *
 *     blocks.c, strip.c   build the model of a wide board, and of a narrow one
 *     stretch.c           works out where each copy of each square falls
 *     unroll.c            answers for any step or square by arithmetic
 *
 * The pieces of a model come from the solver, in about a millisecond, which is simpler than stored
 * tables for every start. A piece's tour may happen not to fit; then others are tried. */
#include "grid/construct/construct.h"

#include "base/memory.h"
#include "grid/construct/model.h"
#include "grid/pose.h"

/* Narrower boards have no tour of a block, and shorter strips have exceptions, such as 3x6. */
enum { LEAST_WIDE = 5, LEAST_STRIP = 13 };

/* A few attempts do. This bound only turns a fault into an error, and not a hang. */
enum { ATTEMPTS = 1000 };

static bool is_wide(const knight_board *board) {
    return KN_MIN(board->rows, board->cols) >= LEAST_WIDE;
}

bool kn_is_plain(const knight_board *board) {
    if (!kn_is_knight(board) || kn_flips(board)) return false;
    if (board->hole_count || board->clue_count || board->has_end) return false;
    if (kn_has_link_rules(board)) return false;
    return is_wide(board) || KN_MAX(board->rows, board->cols) >= LEAST_STRIP;
}

static knight_status attempt_tour(knight_job *job, const knight_board *board,
                                  knight_closure closure, uint64_t attempt, knight_path **tour) {
    kn_model model = {0};
    knight_status status = is_wide(board) ? kn_model_blocks(job, board, closure, attempt, &model)
                                          : kn_model_strip(job, board, closure, attempt, &model);
    if (status == KNIGHT_OK) status = kn_stretch_model(job, board, &model, tour);
    kn_free(model.squares);
    /* The ends of a flat tour may turn out to meet across a wrap. */
    if (status != KNIGHT_OK || closure != KNIGHT_OPEN || !knight_path_is_closed(*tour))
        return status;
    return kn_path_if_ok(KNIGHT_IMPOSSIBLE, tour);
}

knight_status kn_construct_tour(knight_job *job, const knight_board *board, knight_closure closure,
                                knight_path **tour, kn_reason *why) {
    *tour = NULL;
    KN_TRY(kn_argue_from_shape(board, closure, why));
    if (closure == KNIGHT_OPEN_OR_CLOSED) {
        bool can_close = kn_argue_from_shape(board, KNIGHT_CLOSED, NULL) == KNIGHT_OK;
        closure = can_close ? KNIGHT_CLOSED : KNIGHT_OPEN;
    }
    for (uint64_t attempt = 0; attempt < ATTEMPTS; attempt++) {
        knight_status status = attempt_tour(job, board, closure, attempt, tour);
        if (status != KNIGHT_IMPOSSIBLE) return status;
    }
    return KN_FAIL(job, KNIGHT_SYSTEM_ERROR,
                   "internal error, please report it: no blocks fit this board");
}
