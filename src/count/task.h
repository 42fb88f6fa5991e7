/* A count as a sum over numbered units, which may be taken in any ranges, in any order. That is
 * all that checkpoints and clusters need to know of a method. */
#ifndef KN_COUNT_TASK_H
#define KN_COUNT_TASK_H

#include "base/bignum.h"
#include "board/board.h"

typedef struct kn_range {
    uint64_t first, end;
} kn_range;

/* Told of each part of a range as it is finished, in order. */
typedef knight_status kn_part_fn(void *user, kn_range part, const kn_natural *sum);

typedef struct kn_task kn_task;

struct kn_task {
    uint64_t units;
    uint64_t fingerprint; /* equal only where the units mean the same */
    uint64_t pieces;      /* how many ranges it can be cut into without much waste */
    bool wraps;           /* the sum is meant modulo 2^64 */
    bool is_doubled;      /* it counts each tour in both directions */

    /* Does a start of the range, and all of it if memory allows. */
    knight_status (*run)(kn_task *task, kn_range range, kn_part_fn *finished, void *user);
    void (*release)(kn_task *task);
    uint64_t units_done; /* kept by the caller, for progress */
};

/* Each of these counts cycles if `closed` is set, and otherwise paths between the board's ends,
 * free or given; a tour and its reverse count as one. The task is NULL if the method cannot take
 * the board, which needs three free squares or more and is borrowed. */
knight_status kn_sweep_task(knight_job *job, const knight_board *board, bool closed,
                            kn_task **task);

/* This one also takes clues, and closed tours with ends or clues; those have a direction. */
knight_status kn_subsets_task(knight_job *job, const knight_board *board, bool closed,
                              kn_task **task);

/* The widest frontier of a sweep; above 32 if there can be none. */
knight_status kn_sweep_width(knight_job *job, const knight_board *board, bool closed,
                             unsigned *width);

#endif
