/* Tours that are drawn exactly uniformly. */
#include "frontier/uniform/uniform.h"

#include "api/relay.h"
#include "api/tour.h"
#include "grid/construct/construct.h"

knight_status kn_sample_uniformly(knight_job *job, const knight_board *board,
                                  const knight_tour_options *options, uint64_t count,
                                  knight_path_fn *visit, void *user) {
    if (options->method != KNIGHT_METHOD_AUTO)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the textbook methods cannot draw uniformly");
    if (board->clue_count || options->symmetry != KNIGHT_SYMMETRY_NONE)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "tours with %s cannot be drawn uniformly",
                       board->clue_count ? "clues" : "a symmetry");
    bool is_huge = knight_board_free_squares(board) > KN_MOST_BATCHED_SQUARES;
    knight_tour_options any = {
        .size = sizeof any, .closure = options->closure, .proof = options->proof};
    if (!is_huge || kn_is_plain(board)) KN_TRY(knight_tour_exists(job, board, &any));
    if (is_huge) return kn_refuse_uniform(job, "large");
    kn_relay relay = {.job = job, .visit = visit, .user = user};
    knight_status status = kn_relay_open(&relay, board, options->closure);
    kn_uniform_request request = {
        .seed = options->seed ? *options->seed : 0, .count = count, .receiver = relay.receiver};
    if (status == KNIGHT_OK) status = kn_visit_uniform(job, &relay.problem, &request);
    KN_TRY(kn_relay_close(&relay, status));
    kn_explain(job, "%s", ""); /* repeats are no surprise here */
    return KNIGHT_OK;
}

static bool copy_tour(void *user, const knight_path *tour) {
    knight_path *copy = user;
    knight_path_squares(tour, 1, copy->squares, (size_t)copy->length);
    return true;
}

knight_status kn_find_uniformly(knight_job *job, const knight_board *board,
                                const knight_tour_options *options, knight_path **tour) {
    /* A huge board is refused before any tour is copied. */
    uint64_t length = KN_MIN(knight_board_free_squares(board), KN_MOST_BATCHED_SQUARES);
    KN_TRY(kn_path_stored(job, board, length, tour));
    return kn_path_if_ok(kn_sample_uniformly(job, board, options, 1, copy_tour, *tour), tour);
}
