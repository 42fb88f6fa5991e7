/* Memory for layers. It is cut from slabs, which go back to a pool for the next layer, since fresh
 * pages from the system would have to be cleared first. */
#ifndef KN_COUNT_ARENA_H
#define KN_COUNT_ARENA_H

#include "base/job.h"
#include "base/monitor.h"

typedef struct kn_slab kn_slab;

typedef struct kn_pool {
    knight_job *job;
    size_t slab_words;
    uint64_t ceiling; /* on the memory that the job uses, below its limit; 0 for none */
    kn_monitor monitor;
    kn_slab *spare;

    /* What to report while a layer is made. */
    const char *stage;
    double done;
} kn_pool;

kn_pool kn_new_pool(knight_job *job);

/* Gives the spare slabs back to the system. */
void kn_drain_pool(kn_pool *pool);
void kn_return_slabs(kn_pool *pool, kn_slab *slabs);

/* One thread's place in a slab. The slabs that it takes are added to `*owner`. */
typedef struct kn_arena {
    kn_pool *pool;
    kn_slab **owner;
    uint64_t *at, *end;
} kn_arena;

/* Makes room at `at`, which the caller then moves past the words that it used. */
knight_status kn_arena_room(kn_arena *arena, size_t words);

#endif
