/* Every tour, once. */
#include "frontier/list/list.h"

#include "api/magic.h"
#include "api/relay.h"
#include "api/tour.h"
#include "base/scoped.h"
#include "board/compile.h"
#include "grid/pose.h"
#include "symmetric/symmetric.h"

static knight_status choose_method(kn_relay *relay, const knight_board *board,
                                   const knight_tour_options *options, const uint32_t *hint) {
    knight_job *job = relay->job;
    const kn_problem *problem = &relay->problem;
    kn_listing listing = {
        .directed = options->directed, .visit = kn_relay_order, .user = relay, .hint = hint};
    if (!kn_symmetry_is_trivial(board, options->symmetry)) {
        kn_symmetry symmetry = {0};
        knight_status status = kn_pose_symmetry(job, board, problem, options->symmetry, &symmetry);
        if (status == KNIGHT_OK) status = kn_each_symmetric_tour(job, problem, &symmetry, &listing);
        kn_symmetry_free(&symmetry);
        return status;
    }
    /* A seed asks for tours near an unpatterned one, which only the search can give. */
    if (options->seed) return kn_each_tour(job, problem, &listing, NULL);
    kn_list_request request = {
        .directed = options->directed, .hint = hint, .receiver = relay->receiver};
    return kn_list_all(job, problem, &request);
}

/* One tour is found first: that proves "none" quickly, and leads the search to its first tours. */
static knight_status list_tours(kn_relay *relay, const knight_board *board,
                                const knight_tour_options *options) {
    knight_job *job = relay->job;
    knight_tour_options chosen;
    kn_reason why = {0};
    KN_TRY(kn_read_tour_options(job, board, options, &chosen));
    if (chosen.method != KNIGHT_METHOD_AUTO)
        return kn_conclude_tours(job, board, &chosen, kn_textbook_list(relay, board, &chosen, &why),
                                 &why);
    if (chosen.magic)
        return kn_list_magic_tours(job, board, kn_demand_of(&chosen), relay->visit, relay->user);
    knight_path *first;
    knight_status status = kn_search_tour(job, board, kn_demand_of(&chosen), &first, &why);
    KN_TRY(kn_conclude_tours(job, board, &chosen, status, &why));
    KN_SCOPED_BLOCK uint32_t *hint = kn_alloc_raw(job, first->length, sizeof *hint);
    status = hint ? kn_relay_open(relay, board, chosen.closure) : kn_no_memory();
    if (status == KNIGHT_OK) status = kn_order_of_path(job, &relay->problem.graph, first, hint);
    knight_path_free(first);
    KN_TRY(status);
    return choose_method(relay, board, &chosen, hint);
}

knight_status knight_list_tours(knight_job *job, const knight_board *board,
                                const knight_tour_options *options, knight_path_fn *visit,
                                void *user) {
    kn_relay relay = {.job = job, .visit = visit, .user = user};
    job->notice = NULL;
    return kn_public_status(kn_relay_close(&relay, list_tours(&relay, board, options)));
}
