#include "base/machine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/job.h"

double kn_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#ifdef __wasi__

unsigned kn_machine_cores(void) { return 1; }

/* What a browser tab can be expected to grant. */
uint64_t kn_machine_memory(void) { return UINT64_C(1) << 30; }

#else

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>

enum { PATH_SIZE = 512 };

unsigned kn_machine_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

static bool read_small_file(const char *path, char *text, size_t capacity) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    ssize_t size = read(file, text, capacity - 1);
    close(file);
    if (size <= 0) return false;
    text[size] = '\0';
    return true;
}

/* The tightest limit on the control group named after `key` in `groups`, or on one above it. */
static uint64_t group_limit(const char *groups, const char *key, const char *mount,
                            const char *setting) {
    const char *entry = strstr(groups, key);
    if (!entry) return UINT64_MAX;
    entry += strlen(key);
    char group[PATH_SIZE];
    snprintf(group, sizeof group, "%.*s", (int)strcspn(entry, "\n"), entry);

    uint64_t limit = UINT64_MAX;
    for (;;) {
        char path[2 * PATH_SIZE], text[32];
        snprintf(path, sizeof path, "%s%s/%s", mount, group, setting);
        uint64_t value = read_small_file(path, text, sizeof text) ? strtoull(text, NULL, 10) : 0;
        if (value) limit = KN_MIN(limit, value); /* "max" reads as 0 */
        char *slash = strrchr(group, '/');
        if (!slash) return limit;
        *slash = '\0';
    }
}

static uint64_t container_memory(void) {
    char groups[4096];
    if (!read_small_file("/proc/self/cgroup", groups, sizeof groups)) return UINT64_MAX;
    uint64_t v1 = group_limit(groups, ":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes");
    uint64_t v2 = group_limit(groups, "0::", "/sys/fs/cgroup", "memory.max");
    return KN_MIN(v1, v2);
}

uint64_t kn_machine_memory(void) {
    uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t container = container_memory();
    uint64_t memory = KN_MIN(installed, container);
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0 && address_space.rlim_cur != RLIM_INFINITY)
        memory = KN_MIN(memory, (uint64_t)address_space.rlim_cur);
    return memory;
}

#endif
