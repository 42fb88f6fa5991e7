/* From the links of a schedule's cycle to a tour, and a batch of tours on its way to the caller. */
#ifndef KN_FRONTIER_BATCH_H
#define KN_FRONTIER_BATCH_H

#include "base/pipeline.h"
#include "base/random.h"
#include "frontier/receiver.h"
#include "frontier/schedule.h"

/* Vertex v has the two ports 2v and 2v + 1, and a link joins two ports. The hubs together have the
 * two after those of the squares.
 *
 * A tour that leaves by a port comes in by one of the next square's ports, and will leave by the
 * other. That is the port's exit. It is small, so that a diagram's nodes are. */
typedef uint16_t kn_exit;

enum { KN_MOST_BATCHED_SQUARES = UINT16_MAX / 2 - KN_MOST_HUBS };

/* A link as the exits of its two ports. Each tells where the other belongs. */
typedef struct kn_joint {
    kn_exit out;
    kn_exit back;
} kn_joint;

static inline size_t kn_port_count(const kn_schedule *schedule) {
    return 2 * (size_t)schedule->squares + 2;
}

/* The link of the first offer in `choice`, which holds those of the turn that are still to be made.
 * A vertex's first link takes its odd port, and its second the even one. */
static inline kn_joint kn_joint_of(const kn_schedule *schedule, uint32_t source, kn_taken choice,
                                   bool is_first_of_target) {
    const kn_turn *turn = &schedule->turns[source];
    uint32_t target = turn->offers[__builtin_ctz(choice)].target;
    bool has_another = choice != kn_lowest_bit(choice);
    uint32_t from = 2 * turn->vertex + has_another;
    uint32_t to = 2 * target + is_first_of_target;
    if (target > schedule->squares) to--; /* the second hub has the first's odd port */
    return (kn_joint){.out = (kn_exit)(to ^ 1), .back = (kn_exit)(from ^ 1)};
}

/* `exits` has an entry for each port. Once all of a cycle's links are joined, nothing is left of
 * those of an earlier cycle. */
static inline void kn_join_ports(kn_exit *exits, kn_joint link) {
    exits[link.back ^ 1] = link.out;
    exits[link.out ^ 1] = link.back;
}

/* Start it as {0}. It has cache lines of its own, since each thread fills another. */
typedef struct kn_tour_batch {
    _Alignas(64) size_t count;
    size_t capacity;
    uint32_t *orders; /* end to end */
    char *notes;      /* the receiver's */
    kn_exit *exits;   /* of the cycle that is to be added next */
} kn_tour_batch;

knight_status kn_tour_batch_open(knight_job *job, const kn_schedule *schedule, size_t capacity,
                                 kn_tour_batch *batch);
void kn_tour_batch_close(kn_tour_batch *batch);

/* Adds the tours that the cycle stands for in a count: one, or two if their direction matters, or
 * none if it is closed where it should be open. */
void kn_add_counted_tours(kn_tour_batch *batch, const kn_schedule *schedule, bool directed);

/* Adds one of all the sequences of squares that the cycle stands for, or none as above. Every cycle
 * has equally many. */
void kn_add_random_tour(kn_tour_batch *batch, const kn_schedule *schedule, kn_random *random);

/* Batches that are filled and inspected on several threads, and visited in order. */
typedef struct kn_batch_series {
    const kn_schedule *schedule;
    const kn_receiver *receiver;
    const char *stage; /* for the progress report */
    unsigned workers;
    size_t capacity;         /* of a batch */
    uint64_t batches, tours; /* it ends after so many of either; UINT64_MAX for no end */
    knight_status (*fill)(void *user, kn_item item, kn_tour_batch *batch);
    void *user;

    bool has_begun; /* set once it has its memory */
} kn_batch_series;

knight_status kn_run_batches(knight_job *job, kn_batch_series *series);

#endif
