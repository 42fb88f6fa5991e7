/* Shares a count among ranks. Rank 0 leads: it keeps the ledger, hands out ranges, and works too.
 * The others know nothing of the question's parts; they are told which task to build. */
#ifndef KN_COUNT_CLUSTER_H
#define KN_COUNT_CLUSTER_H

#include "count/ledger.h"

/* A board that is the question's, or the part of it that is left by a series or an opening. */
typedef struct kn_order {
    uint64_t cols, variant, closed;
} kn_order;

typedef knight_status kn_task_maker(void *user, kn_order order, kn_task **task);

/* On rank 0: completes the ledger's task. The cluster may be NULL. */
knight_status kn_lead(const knight_cluster *cluster, kn_order order, kn_ledger *ledger);

/* On rank 0, once at the end: tells the others the outcome, and waits until they have heard. */
knight_status kn_dismiss(knight_job *job, const knight_cluster *cluster, knight_status outcome,
                         const char *count);

/* On the other ranks: works until dismissed, and returns the outcome. `count` gets the count, if
 * rank 0 gave one. */
knight_status kn_follow(knight_job *job, const knight_cluster *cluster, kn_task_maker *make,
                        void *user, char **count);

#endif
