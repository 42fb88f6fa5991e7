/* Chooses among the methods. */
#include "api/tour.h"

#include "api/magic.h"
#include "check/verify.h"
#include "grid/construct/construct.h"
#include "grid/pose.h"
#include "text/order.h"

static knight_status check_ties(knight_job *job, const knight_board *board,
                                const knight_tour_options *options) {
    KN_TRY(kn_require_choice(job, options->ties, KNIGHT_TIES_RANDOM, "rule for ties"));
    if (options->ties && options->method != KNIGHT_METHOD_WARNSDORFF)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "only Warnsdorff's rule has ties to break");
    if (options->ties == KNIGHT_TIES_OUTWARD && board->kind == KNIGHT_BOARD_GRAPH)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a graph has no centre, so ties cannot go outward");
    if (options->method && options->seed && options->ties != KNIGHT_TIES_RANDOM)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "the textbook methods take no seed, but for random ties: their tours are "
                       "fixed");
    if (options->ties && options->uniform)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "no rule for ties makes all tours equally likely");
    return KNIGHT_OK;
}

knight_status kn_read_tour_options(knight_job *job, const knight_board *board,
                                   const knight_tour_options *given, knight_tour_options *options) {
    uint8_t order[KN_MOST_MOVES];
    KN_TRY(kn_read_options(job, given, options, sizeof *options));
    if (options->stats) *options->stats = (knight_search_stats){0};
    KN_TRY(kn_require_tour_board(job, board, options->closure));
    KN_TRY(kn_parse_order(job, board, options->order, order));
    KN_TRY(kn_require_choice(job, options->method, KNIGHT_METHOD_WARNSDORFF, "method"));
    KN_TRY(kn_require_choice(job, options->symmetry, KNIGHT_SYMMETRY_MIRROR, "symmetry"));
    KN_TRY(check_ties(job, board, options));
    if (options->symmetry && options->method != KNIGHT_METHOD_AUTO)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a symmetry is not for the textbook methods");
    if (options->symmetry && !kn_is_grid(board))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a symmetry cannot be asked of a box or a graph");
    if (options->symmetry && board->clue_count)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a symmetry cannot be asked of a board with clues");
    KN_TRY(kn_require_lines(job, board, options->magic));
    if (options->magic && (options->method || options->uniform || options->proof))
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "magic tours are not found by a textbook method, uniformly or with a proof");
    return options->proof ? kn_require_provable(job, board, kn_demand_of(options)) : KNIGHT_OK;
}

knight_status kn_read_auto_options(knight_job *job, const knight_board *board,
                                   const knight_tour_options *given, const char *what,
                                   knight_tour_options *options) {
    KN_TRY(kn_read_tour_options(job, board, given, options));
    if (options->method == KNIGHT_METHOD_AUTO) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_BAD_INPUT, "%s is not for the textbook methods", what);
}

static knight_status verified(knight_job *job, knight_status status, knight_closure closure,
                              knight_path **tour) {
    KN_TRY(status);
    return kn_path_if_ok(kn_verify_tour(job, *tour, closure), tour);
}

knight_status kn_verify_order(knight_job *job, const knight_board *board, const kn_problem *problem,
                              const uint32_t *order, knight_path **tour) {
    knight_path *path = NULL;
    const kn_graph *graph = &problem->graph;
    knight_status status = kn_path_of_order(job, board, graph, order, graph->count, &path);
    status = verified(job, status, problem->closure, &path);
    if (tour)
        *tour = path;
    else
        knight_path_free(path);
    return status;
}

knight_status kn_search_tour(knight_job *job, const knight_board *board, kn_demand demand,
                             knight_path **tour, kn_reason *why) {
    if (demand.magic) return kn_search_magic(job, board, demand, tour, why);
    knight_status status = kn_solve_board(job, board, demand, tour, why);
    return verified(job, status, demand.closure, tour);
}

static knight_status choose_method(knight_job *job, const knight_board *board,
                                   const knight_tour_options *options, knight_path **tour,
                                   kn_reason *why) {
    kn_demand demand = kn_demand_of(options);
    if (options->method != KNIGHT_METHOD_AUTO)
        return verified(job, kn_textbook_tour(job, board, options, tour, why), demand.closure,
                        tour);
    if (kn_is_plain(board) && !demand.is_seeded && !demand.symmetry && !demand.magic)
        return kn_construct_tour(job, board, demand.closure, tour, why);
    return kn_search_tour(job, board, demand, tour, why);
}

knight_status kn_conclude_tours(knight_job *job, const knight_board *board,
                                const knight_tour_options *options, knight_status status,
                                kn_reason *why) {
    if (status == KNIGHT_IMPOSSIBLE && options->proof) {
        knight_status writing = kn_write_proof(job, board, options->closure, *options->proof);
        if (writing != KNIGHT_OK) status = writing;
    }
    return kn_report_reason(job, board, kn_demand_of(options), status, why);
}

static knight_status find_tour(knight_job *job, const knight_board *board,
                               const knight_tour_options *options, knight_path **tour) {
    knight_tour_options chosen;
    kn_reason why = {0};
    *tour = NULL;
    KN_TRY(kn_read_tour_options(job, board, options, &chosen));
    if (chosen.uniform) return kn_find_uniformly(job, board, &chosen, tour);
    knight_status status = choose_method(job, board, &chosen, tour, &why);
    return kn_conclude_tours(job, board, &chosen, status, &why);
}

knight_status knight_find_tour(knight_job *job, const knight_board *board,
                               const knight_tour_options *options, knight_path **tour) {
    return kn_public_status(find_tour(job, board, options, tour));
}

static const char *theorem_for(const knight_board *board, knight_closure closure) {
    if (board->wrap != KNIGHT_WRAP_NONE) return "compare Watkins's theorems for cylinders and tori";
    return closure == KNIGHT_CLOSED ? "Schwenk's theorem"
                                    : "compare the theorem of Cull and De Curtins";
}

static knight_status decide_tour(knight_job *job, const knight_board *board,
                                 const knight_tour_options *options) {
    static const char *const kinds[] = {"a", "a closed", "an open"};
    knight_tour_options chosen;
    KN_TRY(kn_read_tour_options(job, board, options, &chosen));
    if (kn_is_plain(board) && chosen.method == KNIGHT_METHOD_AUTO && !chosen.symmetry &&
        !chosen.magic) {
        kn_reason why = {0};
        knight_status verdict = kn_argue_from_shape(board, chosen.closure, &why);
        KN_TRY(kn_conclude_tours(job, board, &chosen, verdict, &why));
        kn_explain(
            job, "%s tour exists: on a board of this shape one can be built from small pieces (%s)",
            kinds[chosen.closure], theorem_for(board, chosen.closure));
        return KNIGHT_OK;
    }
    knight_path *tour;
    knight_status status = knight_find_tour(job, board, &chosen, &tour);
    knight_path_free(tour);
    if (status == KNIGHT_OK)
        kn_explain(job, "%s %stour%s exists: one was found and checked", kinds[chosen.closure],
                   chosen.magic ? "magic " : "", kn_symmetry_words(chosen.symmetry));
    return status;
}

knight_status knight_tour_exists(knight_job *job, const knight_board *board,
                                 const knight_tour_options *options) {
    return kn_public_status(decide_tour(job, board, options));
}
