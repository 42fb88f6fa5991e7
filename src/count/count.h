/* What a single count and a series share. */
#ifndef KN_COUNT_COUNT_H
#define KN_COUNT_COUNT_H

#include "count/cluster.h"

typedef struct kn_counter {
    knight_job *job;
    const knight_board *board;
    knight_count_options options;
    kn_checkpoint saved;

    /* The board of the task in hand, which may borrow the remainder's holes. */
    knight_board part, *remainder;
} kn_counter;

static inline bool kn_is_follower(const kn_counter *counter) {
    return counter->options.cluster && counter->options.cluster->rank > 0;
}

/* A kn_task_maker, for a counter. */
knight_status kn_make_task(void *user, kn_order order, kn_task **task);

/* Adds the count for the board, cut to so many columns, to a sum that is 0. */
knight_status kn_count_board(kn_counter *counter, int64_t cols, kn_natural *count);

/* Removes what kn_count_board saved for this width. */
void kn_forget_board(const kn_counter *counter, int64_t cols);

/* The answer for a board without ends or clues, from the two counts that it may need. A tour and
 * its reverse are one in both. */
knight_status kn_combine_counts(const kn_counter *counter, uint64_t squares,
                                const kn_natural *cycles, const kn_natural *paths,
                                kn_natural *count);

/* Counts a strip by one sweep along it, and gives each length's count to `visit` if that is not
 * NULL. `count` gets the last. */
knight_status kn_count_lengths(kn_counter *counter, knight_series_fn *visit, void *user,
                               kn_natural *count);

#endif
