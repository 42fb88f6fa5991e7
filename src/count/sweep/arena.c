#include "count/sweep/arena.h"

#include "base/memory.h"

/* A slab is just under two huge pages, which leaves room for the headers. With little memory it is
 * smaller, so that the threads' unfilled slabs waste only a small share. */
enum { LARGEST_SLAB = (4 << 20) / sizeof(uint64_t) - 16, SLABS_PER_THREAD = 128 };

/* Parts of the limit. Slabs in use leave the first for what no job counts: the program, and gaps in
 * the heap. Spare ones leave the second for patterns and joins. */
enum { UNCOUNTED_PART = 128, FREE_PART = 16 };

struct kn_slab {
    kn_slab *next;
    size_t size;
    uint64_t words[];
};

knight_status kn_pool_open(kn_pool *pool, knight_job *job) {
    uint64_t share = kn_memory_left(job) / sizeof(uint64_t) / SLABS_PER_THREAD / job->threads;
    *pool = (kn_pool){.job = job,
                      .slab_words = (size_t)KN_MIN(share, LARGEST_SLAB),
                      .monitor = KN_MONITOR,
                      .ranks = kn_new_ranks(job),
                      .stage = "counting",
                      .done = KN_UNKNOWN};
    return pool->ranks ? KNIGHT_OK : kn_no_memory();
}

void kn_pool_close(kn_pool *pool) {
    kn_drain_pool(pool);
    kn_ranks_free(pool->ranks);
    pool->ranks = NULL;
}

static kn_slab *unlink_spare(kn_pool *pool, kn_slab **link) {
    kn_slab *slab = *link;
    if (!slab) return NULL;
    *link = slab->next;
    pool->spare_bytes -= slab->size * sizeof(uint64_t);
    return slab;
}

void kn_drain_pool(kn_pool *pool) {
    while (pool->spare) kn_free(unlink_spare(pool, &pool->spare));
    while (pool->large_spare) kn_free(unlink_spare(pool, &pool->large_spare));
}

void kn_return_slabs(kn_pool *pool, kn_slab *slabs) {
    while (slabs) {
        kn_slab *slab = slabs;
        slabs = slab->next;
        if (kn_memory_left(pool->job) < pool->job->memory_limit / FREE_PART) {
            kn_free(slab);
            continue;
        }
        kn_slab **list = slab->size > pool->slab_words ? &pool->large_spare : &pool->spare;
        slab->next = *list;
        *list = slab;
        pool->spare_bytes += slab->size * sizeof(uint64_t);
    }
}

double kn_slab_bytes(const kn_slab *slabs) {
    double words = 0;
    for (; slabs; slabs = slabs->next) words += (double)slabs->size;
    return words * sizeof(uint64_t);
}

/* The smallest that will do. If none will, one is given up, so that they do not pile up as the
 * layers grow. */
static kn_slab *take_large_spare(kn_pool *pool, size_t words) {
    kn_slab **best = NULL;
    for (kn_slab **link = &pool->large_spare; *link; link = &(*link)->next)
        if ((*link)->size >= words && (!best || (*link)->size < (*best)->size)) best = link;
    if (best) return unlink_spare(pool, best);
    kn_free(unlink_spare(pool, &pool->large_spare));
    return NULL;
}

/* A large one has room to spare, so that it serves for some steps. */
static kn_slab *new_slab(kn_pool *pool, size_t words) {
    size_t size = words > pool->slab_words ? words + words / 4 : pool->slab_words;
    uint64_t bytes = sizeof(kn_slab) + (uint64_t)size * sizeof(uint64_t);
    uint64_t uncounted = pool->job->memory_limit / UNCOUNTED_PART;
    if (2 * bytes + uncounted > kn_memory_left(pool->job)) kn_drain_pool(pool);
    if (kn_require_memory(pool->job, (double)(bytes + uncounted)) != KNIGHT_OK) return NULL;
    kn_slab *slab = kn_alloc_raw(pool->job, bytes, 1);
    if (slab) slab->size = size;
    return slab;
}

knight_status kn_take_slab(kn_arena *arena, size_t words) {
    kn_pool *pool = arena->pool;
    kn_monitor_enter(&pool->monitor);
    kn_slab *slab =
        words > pool->slab_words ? take_large_spare(pool, words) : unlink_spare(pool, &pool->spare);
    if (!slab) slab = new_slab(pool, words);
    if (slab) {
        slab->next = *arena->owner;
        *arena->owner = slab;
    }
    kn_monitor_leave(&pool->monitor);
    if (!slab) return kn_no_memory();
    arena->at = slab->words;
    arena->end = slab->words + slab->size;
    return KNIGHT_OK;
}
