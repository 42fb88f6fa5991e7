#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* AddressSanitizer guards only what comes from malloc. */
#if defined(__linux__) && !defined(KN_SANITIZE)
#define MAP_LARGE_BLOCKS 1
#include <sys/mman.h>
#else
#define MAP_LARGE_BLOCKS 0
#endif

enum { ALIGNMENT = 64, HUGE_PAGE = 2 << 20 };

/* Stands ALIGNMENT bytes before each block. */
typedef struct header {
    knight_job *job; /* NULL once kept */
    size_t bytes;    /* this header included */
    void *start;     /* of what the system gave */
} header;

static header *header_of(void *block) { return (header *)(void *)((char *)block - ALIGNMENT); }

#if MAP_LARGE_BLOCKS
/* Huge pages save most of the time that page faults take on first touch. A block that fills most of
 * its last one gets all of it. */
static size_t mapped_size(size_t bytes) {
    return KN_MAX(bytes, (bytes + HUGE_PAGE / 2) / HUGE_PAGE * HUGE_PAGE);
}

static header *map_block(size_t bytes) {
    bytes = mapped_size(bytes);
    char *mapping =
        mmap(NULL, bytes + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) return NULL;
    header *head = (header *)(void *)(mapping + (-(uintptr_t)mapping & (HUGE_PAGE - 1)));
    madvise(head, bytes, MADV_HUGEPAGE);
    head->start = mapping;
    return head;
}
#endif

/* A larger alignment than malloc's passes by the C library's quick lists, which cost a fifth of the
 * time to check a short tour. So we do the rest ourselves; but a sanitizer must see a block's end.
 */
enum { SYSTEM_ALIGNMENT = MAP_LARGE_BLOCKS ? 16 : ALIGNMENT };

static header *obtain(size_t bytes, bool zeroed) {
#if MAP_LARGE_BLOCKS
    if (bytes >= HUGE_PAGE) return map_block(bytes);
#endif
    void *start;
    if (posix_memalign(&start, SYSTEM_ALIGNMENT, bytes + ALIGNMENT - SYSTEM_ALIGNMENT) != 0)
        return NULL;
    header *head = (header *)(void *)((char *)start + (-(uintptr_t)start & (ALIGNMENT - 1)));
    if (zeroed) memset(head, 0, bytes);
    head->start = start;
    return head;
}

/* Like errno, it belongs to the thread, so no other failure can be taken for its own. */
static _Thread_local bool limit_refused;

bool kn_limit_refused(void) { return limit_refused; }

static knight_status over_limit(knight_job *job, double bytes) {
    limit_refused = true;
    job->memory_refusals++;
    return KN_FAIL(job, KN_OVER_LIMIT, "this needs at least %s of memory, and the limit is %s",
                   kn_size_name(bytes + (double)job->memory_used).text,
                   kn_size_name((double)job->memory_limit).text);
}

static bool charge(knight_job *job, uint64_t bytes) {
    uint64_t used = job->memory_used;
    do {
        if (bytes > job->memory_limit || used > job->memory_limit - bytes) return false;
    } while (!atomic_compare_exchange_weak(&job->memory_used, &used, used + bytes));
    if (used + bytes > job->memory_peak) job->memory_peak = used + bytes; /* near enough */
    return true;
}

static void *allocate(knight_job *job, uint64_t count, size_t size, bool zeroed) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2 ||
        !charge(job, bytes + ALIGNMENT)) {
        over_limit(job, (double)count * (double)size + ALIGNMENT);
        return NULL;
    }
    bytes += ALIGNMENT;
    header *head = obtain(bytes, zeroed);
    if (!head) {
        job->memory_used -= bytes;
        limit_refused = false;
        kn_explain(job, "out of memory: the system refused %s", kn_size_name((double)bytes).text);
        return NULL;
    }
    head->job = job;
    head->bytes = bytes;
    return (char *)head + ALIGNMENT;
}

void *kn_alloc(knight_job *job, uint64_t count, size_t size) {
    return allocate(job, count, size, true);
}

void *kn_alloc_raw(knight_job *job, uint64_t count, size_t size) {
    return allocate(job, count, size, false);
}

knight_status kn_reserve(knight_job *job, void *array_address, size_t *capacity, size_t needed,
                         size_t size) {
    if (needed <= *capacity) return KNIGHT_OK;
    size_t grown = KN_MAX(needed, 2 * *capacity + 8);
    void *larger = kn_alloc_raw(job, grown, size);
    if (!larger) return kn_no_memory();
    void *old;
    memcpy(&old, array_address, sizeof old);
    if (old) memcpy(larger, old, *capacity * size);
    kn_free(old);
    memcpy(array_address, &larger, sizeof larger);
    *capacity = grown;
    return KNIGHT_OK;
}

void kn_keep(void *block) {
    if (!block) return;
    header *head = header_of(block);
    if (head->job) head->job->memory_used -= head->bytes;
    head->job = NULL;
}

void kn_free(void *block) {
    if (!block) return;
    kn_keep(block);
    header *head = header_of(block);
#if MAP_LARGE_BLOCKS
    if (head->bytes >= HUGE_PAGE) {
        munmap(head->start, mapped_size(head->bytes) + HUGE_PAGE);
        return;
    }
#endif
    free(head->start);
}

uint64_t kn_memory_left(knight_job *job) {
    uint64_t used = job->memory_used;
    return used < job->memory_limit ? job->memory_limit - used : 0;
}

knight_status kn_require_memory(knight_job *job, double bytes) {
    return bytes <= (double)kn_memory_left(job) ? KNIGHT_OK : over_limit(job, bytes);
}

kn_size_text kn_size_name(double bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    while (bytes >= 1024 && unit + 1 < KN_LENGTH(units)) {
        bytes /= 1024;
        unit++;
    }
    kn_size_text name;
    snprintf(name.text, sizeof name.text, "%.4g %s", bytes, units[unit]);
    return name;
}
