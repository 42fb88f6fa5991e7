/* The public call. A search for the best begins with any tour, which also proves "none". */
#include "api/longest.h"
#include "api/tour.h"
#include "base/scoped.h"
#include "best/effort.h"
#include "best/thinning.h"
#include "check/verify.h"
#include "check/walk.h"
#include "grid/geometry.h"
#include "grid/pose.h"

/* ---- Turns and crossings --------------------------------------------------------------------- */

static knight_status require_measurable(knight_job *job, const knight_board *board,
                                        knight_goal goal) {
    if (board->edges)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a graph has neither turns nor crossings");
    if (!kn_is_grid(board) && !kn_counts_turns(goal))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "crossings are not counted in a box");
    if (kn_cell_count(board) > KN_MOST_DESCRIBED)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "the search for the best tour takes at most %d squares, holes included",
                       KN_MOST_DESCRIBED);
    if (kn_counts_turns(goal)) return KNIGHT_OK;
    if (board->reach > KN_LONGEST_MEASURED_LEG)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "crossings are counted only for legs up to %d",
                       KN_LONGEST_MEASURED_LEG);
    if (!kn_links_are_straight(board))
        return KN_FAIL(
            job, KNIGHT_BAD_INPUT,
            "crossings are not counted across a wrap that flips, or that is at most twice "
            "as long as a move: a move there is no one straight line");
    return KNIGHT_OK;
}

static bool note_value(void *user, const knight_verdict *verdict) {
    knight_score *score = user;
    score->value = score->measure[0] == 't' ? verdict->turns : verdict->crossings;
    return true;
}

static knight_status improve_tour(knight_job *job, kn_demand demand, knight_goal goal,
                                  knight_path *tour) {
    KN_SCOPED(kn_problem_free) kn_problem problem = {0};
    KN_SCOPED(kn_symmetry_free) kn_symmetry symmetry = {0};
    KN_SCOPED(kn_grid_geometry_close) kn_grid_geometry grid = {0};
    KN_TRY(kn_pose(job, tour->board, demand.closure, &problem, NULL));
    KN_TRY(kn_pose_symmetry(job, tour->board, &problem, demand.symmetry, &symmetry));
    KN_TRY(kn_grid_geometry_open(job, tour->board, &problem.graph, !kn_counts_turns(goal), &grid));
    KN_SCOPED_BLOCK uint32_t *order = kn_alloc_raw(job, tour->length, sizeof *order);
    if (!order) return kn_no_memory();
    for (uint32_t i = 0; i < tour->length; i++)
        order[i] = kn_vertex_on_grid(&grid, tour->squares[i]);
    kn_quest quest = {.problem = &problem,
                      .symmetry = demand.symmetry ? &symmetry : NULL,
                      .geometry = &grid.geometry,
                      .goal = goal,
                      .seed = demand.seed};
    knight_status status = kn_optimise_any_tour(job, &quest, order, &tour->score);
    kn_place_order(&problem.graph, order, tour);
    return status;
}

/* Gives a stored tour its score, and makes it the best that is found before any limit. */
static knight_status optimise(knight_job *job, kn_demand demand, knight_goal goal,
                              knight_path *tour) {
    knight_score score = {.measure = kn_counts_turns(goal) ? "turns" : "crossings"};
    knight_check_options checking = {.size = sizeof checking, .closure = demand.closure};
    KN_TRY(knight_check_path(job, tour, &checking, note_value, &score));
    score.bound = tour->length < 3 ? score.value : -1;
    tour->score = score;
    if (tour->length < 3) return KNIGHT_OK;
    knight_status status = improve_tour(job, demand, goal, tour);
    return kn_yield_to_limit(job, status) ? KNIGHT_OK : status;
}

static knight_status find_optimum(knight_job *job, const knight_board *board,
                                  const knight_tour_options *options, knight_goal goal,
                                  knight_path **tour) {
    KN_TRY(require_measurable(job, board, goal));
    knight_path *first;
    KN_TRY(knight_find_tour(job, board, options, &first));
    knight_status status = kn_path_stored(job, board, first->length, tour);
    if (status == KNIGHT_OK) knight_path_squares(first, 1, (*tour)->squares, (size_t)first->length);
    knight_path_free(first);
    KN_TRY(status);
    KN_TRY(optimise(job, kn_demand_of(options), goal, *tour));
    return kn_verify_tour(job, *tour, options->closure);
}

/* ---- The call -------------------------------------------------------------------------------- */

static knight_status find_best(knight_job *job, const knight_board *board,
                               const knight_tour_options *given, knight_goal goal,
                               bool is_for_score, knight_path **path) {
    knight_tour_options options;
    *path = NULL;
    job->notice = NULL;
    KN_TRY(kn_read_auto_options(job, board, given, "the search for the best", &options));
    if (options.magic)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the search for the best is not for magic tours");
    KN_TRY(kn_require_choice(job, goal, KNIGHT_UNCROSSED, "goal"));
    if (board->clue_count)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the search for the best takes no clues");
    if (options.uniform)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the best tour cannot be drawn uniformly");
    if (goal == KNIGHT_LONGEST)
        KN_TRY(kn_find_longest(job, board, &options, path));
    else if (goal == KNIGHT_UNCROSSED)
        KN_TRY(kn_find_uncrossed(job, board, &options, is_for_score, path));
    else
        KN_TRY(find_optimum(job, board, &options, goal, path));
    if ((*path)->score.value == (*path)->score.bound) job->notice = NULL;
    return KNIGHT_OK;
}

knight_status knight_find_best(knight_job *job, const knight_board *board,
                               const knight_tour_options *options, knight_goal goal,
                               knight_path **path) {
    return kn_public_status(kn_path_if_ok(find_best(job, board, options, goal, false, path), path));
}

knight_status knight_find_best_score(knight_job *job, const knight_board *board,
                                     const knight_tour_options *options, knight_goal goal,
                                     int64_t *value, int64_t *bound) {
    knight_path *path;
    knight_status status = find_best(job, board, options, goal, true, &path);
    if (status == KNIGHT_OK) *value = path->score.value;
    if (status == KNIGHT_OK) *bound = path->score.bound;
    knight_path_free(path);
    return kn_public_status(status);
}
