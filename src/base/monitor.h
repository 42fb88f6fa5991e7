/* A lock, with a way to wait for a change in what it guards. Without threads it does nothing. */
#ifndef KN_BASE_MONITOR_H
#define KN_BASE_MONITOR_H

#ifdef __wasm__

typedef struct kn_monitor {
    char unused;
} kn_monitor;
#define KN_MONITOR ((kn_monitor){0})

static inline void kn_monitor_enter(kn_monitor *monitor) { (void)monitor; }
static inline void kn_monitor_leave(kn_monitor *monitor) { (void)monitor; }
static inline void kn_monitor_wait(kn_monitor *monitor) { (void)monitor; }
static inline void kn_monitor_wake(kn_monitor *monitor) { (void)monitor; }

#else

#include <pthread.h>

typedef struct kn_monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} kn_monitor;
#define KN_MONITOR ((kn_monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER})

static inline void kn_monitor_enter(kn_monitor *monitor) { pthread_mutex_lock(&monitor->lock); }
static inline void kn_monitor_leave(kn_monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }

/* Leaves the monitor until another thread wakes it. It may also return for no reason. */
static inline void kn_monitor_wait(kn_monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

static inline void kn_monitor_wake(kn_monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}

#endif

#endif
