#include "tour/clues/complete.h"

#include <string.h>

#include "board/moves.h"
#include "tour/clues/clashes.h"
#include "tour/clues/opening.h"
#include "tour/proofs/proofs.h"
#include "tour/proofs/reasons.h"
#include "tour/search/each.h"
#include "tour/solve/solve.h"

enum { FIRST_BUDGET = 50000 };

static bool keep_tour(void *kept, const knight_path *tour) {
    memcpy(((knight_path *)kept)->squares, tour->squares,
           (size_t)tour->length * sizeof *tour->squares);
    return false;
}

/* An early mistake can cost a search for ever, so it starts afresh, each time with more patience.
 */
static knight_status search(knight_job *job, const knight_board *board, knight_closure closure,
                            const uint64_t *seed, knight_path *tour) {
    kn_random random = kn_random_new(seed ? *seed : 0, 0);
    kn_listing listing = {.closure = closure, .visit = keep_tour, .user = tour, .random = &random};
    for (listing.budget = FIRST_BUDGET + tour->length; !listing.exhausted;
         listing.budget += listing.budget / 2) {
        KN_TRY(kn_each_tour(job, board, &listing));
        if (listing.visited) return KNIGHT_OK;
    }
    return KN_NO_TOUR(job, board, closure, "an exhaustive search found none that fits the clues");
}

/* Tries in turn each square that would leave the tour open, for the end that is free. */
static knight_status solve_open(knight_job *job, const knight_board *whole,
                                const kn_remainder *rest, const uint64_t *seed,
                                knight_path **middle) {
    knight_board way = *rest->board;
    knight_square anchor = rest->has_first ? rest->first : rest->last,
                  *far = rest->has_first ? &way.end : &way.start;
    if (rest->has_first && rest->has_last)
        return kn_move_between(whole, rest->last, anchor) < 0
                   ? kn_solve_tour(job, &way, KNIGHT_OPEN_OR_CLOSED, seed, middle)
                   : KNIGHT_IMPOSSIBLE;
    KN_TRY(kn_solve_tour(job, &way, KNIGHT_OPEN_OR_CLOSED, seed, middle));
    if (kn_move_between(whole, kn_path_square(*middle, rest->has_first ? (*middle)->length - 1 : 0),
                        anchor) < 0)
        return KNIGHT_OK;
    knight_path_free(*middle);
    way.has_start = way.has_end = true;
    for (uint64_t cell = 0; cell < kn_cell_count(&way); cell++) {
        *far = kn_square_of(&way, cell);
        if (kn_is_hole(&way, cell) || kn_move_between(whole, *far, anchor) >= 0) continue;
        KN_TRY(kn_progress(job, "trying ends", (double)cell / (double)kn_cell_count(&way)));
        knight_status status = kn_solve_tour(job, &way, KNIGHT_OPEN_OR_CLOSED, seed, middle);
        if (status != KNIGHT_IMPOSSIBLE) return status;
    }
    return KNIGHT_IMPOSSIBLE;
}

static knight_status solve_remainder(knight_job *job, const kn_remainder *rest,
                                     knight_closure closure, const uint64_t *seed,
                                     knight_path *tour) {
    const knight_board *board = tour->board;
    knight_board ways[KN_MOVES] = {*rest->board};
    knight_path *middle = NULL;
    knight_status status =
        closure == KNIGHT_OPEN ? solve_open(job, board, rest, seed, &middle) : KNIGHT_IMPOSSIBLE;
    int count =
        closure == KNIGHT_CLOSED ? kn_closing_ways(board, rest, ways) : closure != KNIGHT_OPEN;
    while (count-- > 0 && status == KNIGHT_IMPOSSIBLE)
        status = kn_solve_tour(job, &ways[count], KNIGHT_OPEN_OR_CLOSED, seed, &middle);
    if (status == KNIGHT_IMPOSSIBLE)
        return KN_NO_TOUR(job, board, closure,
                          "the squares that the clues leave over cannot all be toured");
    KN_TRY(status);
    tour->squares[0] = rest->first;
    tour->squares[tour->length - 1] = rest->last;
    for (uint64_t cell = 0; cell < kn_cell_count(board); cell++)
        if (kn_clue_at(board, cell))
            tour->squares[kn_clue_at(board, cell) - 1] = kn_square_of(board, cell);
    knight_path_squares(middle, 1, tour->squares + rest->skipped, SIZE_MAX);
    knight_path_free(middle);
    return KNIGHT_OK;
}

static knight_status complete(knight_job *job, const knight_board *board, knight_closure closure,
                              const uint64_t *seed, knight_path *tour) {
    kn_remainder rest;
    KN_TRY(kn_skip_opening(job, board, &rest));
    if (!rest.board) return search(job, board, closure, seed, tour);
    knight_status status = solve_remainder(job, &rest, closure, seed, tour);
    knight_board_free(rest.board);
    return status;
}

knight_status kn_complete_clues(knight_job *job, const knight_board *board, knight_closure closure,
                                const uint64_t *seed, knight_path **tour) {
    *tour = NULL;
    KN_TRY(kn_argue_from_shape(job, board, closure));
    KN_TRY(kn_find_clash(job, board, closure));
    KN_TRY(kn_path_stored(job, board, knight_board_free_squares(board), tour));
    knight_status status = complete(job, board, closure, seed, *tour);
    if (status == KNIGHT_OK) return status;
    knight_path_free(*tour);
    *tour = NULL;
    return status;
}
