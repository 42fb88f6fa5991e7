/* What a single count and a series share. */
#ifndef KN_API_COUNT_COUNTER_H
#define KN_API_COUNT_COUNTER_H

#include "board/compile.h"
#include "board/opening.h"
#include "count/cluster.h"
#include "count/network.h"

/* The variants of a part. These numbers are in the names of checkpoint files. */
enum {
    KN_WHOLE_BOARD,
    KN_WITHOUT_ENDS,
    KN_REMAINDER,     /* what an opening leaves of it */
    KN_FIRST_CLOSING, /* from here on: each of the ways to close that */

    /* From here on: the paths between the two squares of a ruled link, which need not take it. */
    KN_FIRST_RULED = 1000
};

static inline uint64_t kn_ruled_variant(knight_link_rule rule, size_t link, bool is_reversed) {
    return KN_FIRST_RULED + 4 * (uint64_t)link + 2 * (uint64_t)rule + is_reversed;
}

typedef struct kn_counter {
    knight_job *job;
    const knight_board *board;
    knight_count_options options;
    kn_checkpoint saved;
    kn_rank rank;
    bool is_series;
    kn_cost *forecast; /* if this is given, parts add their costs to it, and count as 0 */
    unsigned parts_forecast;
} kn_counter;

/* The board with only its first columns. It borrows the holes, so a board with any stays whole. */
static inline knight_board kn_cut_board(const knight_board *board, int64_t cols) {
    knight_board shorter = *board;
    shorter.cols = cols;
    return shorter;
}

static inline kn_axes kn_axes_of(const knight_board *board) {
    int64_t sides[KNIGHT_MAX_SIDES];
    size_t count = knight_board_sides(board, sides);
    kn_axes axes = {.wraps = {kn_wraps_rows(board), kn_wraps_cols(board)}};
    if (count < 2 || count > KN_LENGTH(axes.lengths)) return axes;
    for (; axes.count < count; axes.count++) axes.lengths[axes.count] = (uint32_t)sides[axes.count];
    return axes;
}

/* Copies a board that was cut short or given holes, without the links that are moves no longer. */
knight_status kn_copy_reduced(knight_job *job, const knight_board *reduced, knight_board **copy);

/* As kn_skip_opening, but the remainder has no ruled links. */
knight_status kn_find_opening(const kn_counter *counter, kn_remainder *rest);

/* A kn_task_maker, for a counter. */
knight_status kn_make_part_task(void *user, knight_job *job, kn_count_part part,
                                const kn_recipe *recipe, kn_task **task);

/* Adds a part's count to the sum, going on from its record if it has one. */
knight_status kn_add_part(kn_counter *counter, kn_count_part part, kn_natural *sum);

/* How many seconds to spend on the cost of the next part. */
double kn_time_to_forecast(kn_counter *counter);

/* Adds the cost to the forecast; or, in a real count, refuses it if it is hopeless. */
knight_status kn_heed_cost(const kn_counter *counter, kn_cost cost);

/* Heeds the cost of a part, if that is wanted or may be hopeless. The first two are as for
 * kn_make_task. */
knight_status kn_weigh_recipe(kn_counter *counter, const kn_problem *problem,
                              const kn_network *network, const kn_recipe *recipe);

/* The same for a listing. */
knight_status kn_weigh_listing(const kn_counter *counter, const kn_problem *problem);

/* Whether the checkpoint has a record of this part. */
bool kn_is_part_saved(const kn_counter *counter, kn_count_part part);

/* Removes the records of all parts of this width. */
void kn_forget_parts(const kn_counter *counter, int64_t cols);

/* Goes through the tours one by one, and adds their number to the sum unless the budget of choices
 * runs out first; 0 is no limit. */
knight_status kn_add_by_listing(knight_job *job, const kn_problem *problem, bool directed,
                                uint64_t budget, kn_natural *sum, bool *finished);

/* Whether holes and ruled links are so many that the tours may be few. */
static inline bool kn_is_sparse(const knight_board *board) {
    size_t links = board->links[KNIGHT_REQUIRED].count + board->links[KNIGHT_FORBIDDEN].count;
    return 4 * (board->hole_count + links) > kn_cell_count(board);
}

/* KNIGHT_UNDECIDED for a board that no sweep can take, if it has far too many tours to list. */
knight_status kn_refuse_if_hopeless(knight_job *job, const knight_board *board);

/* Whether there is any tour with the counter's closure, symmetric or not. */
knight_status kn_has_tours(const kn_counter *counter, const knight_board *board, bool *has_tours);

/* These three add the count for the board, cut to so many columns, to a sum that is 0. The first
 * two take no notice of symmetry. The first adds up parts, and the second may sweep a strip. */
knight_status kn_count_board(kn_counter *counter, int64_t cols, kn_natural *count);
knight_status kn_count_plain(kn_counter *counter, int64_t cols, kn_natural *count);
/* `all_tours` is the plain count, or NULL if that is not known. */
knight_status kn_count_by_symmetry(kn_counter *counter, int64_t cols, const kn_natural *all_tours,
                                   kn_natural *count);

/* The network of a part that has a group, for its board and that board's problem; as
 * kn_quotient_build. */
knight_status kn_fold_part(knight_job *job, const knight_board *board, const kn_problem *problem,
                           kn_count_part part, kn_network *network);

static inline bool kn_asks_about_symmetry(const kn_counter *counter) {
    return counter->options.symmetry != KNIGHT_SYMMETRY_NONE || counter->options.distinct;
}

/* The answer for a board without ends or clues, from the two counts that it may need. A tour and
 * its reverse are one in both. A cycle can be cut into a path in so many places. */
knight_status kn_combine_counts(const kn_counter *counter, uint64_t cuts, const kn_natural *cycles,
                                const kn_natural *paths, kn_natural *count);

/* Counts a strip by one sweep along it, and gives each length's count to `visit` if that is not
 * NULL. `count` gets the last. */
knight_status kn_count_lengths(kn_counter *counter, knight_series_fn *visit, void *user,
                               kn_natural *count);

/* The name of its record. */
#define KN_SERIES_RECORD "series"

#endif
