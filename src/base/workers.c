#include "base/workers.h"

#include <assert.h>

#ifdef __wasi__

bool kn_is_helper_thread(void) { return false; }

knight_status kn_run_workers(unsigned count, kn_worker_fn *work, void *shared) {
    knight_status first = KNIGHT_OK;
    for (unsigned i = 0; i < count; i++) {
        knight_status status = work(shared, i);
        if (first == KNIGHT_OK) first = status;
    }
    return first;
}

#else

#include <pthread.h>

typedef struct worker {
    kn_worker_fn *work;
    void *shared;
    pthread_t thread;
    unsigned index;
    knight_status status;
    bool has_thread;
} worker;

static _Thread_local bool is_helper;

bool kn_is_helper_thread(void) { return is_helper; }

static void run(worker *self) { self->status = self->work(self->shared, self->index); }

static void *help(void *self) {
    is_helper = true;
    run(self);
    return NULL;
}

knight_status kn_run_workers(unsigned count, kn_worker_fn *work, void *shared) {
    assert(count <= KN_MAX_THREADS);
    worker workers[KN_MAX_THREADS];
    for (unsigned i = 0; i < count; i++) {
        workers[i] = (worker){.work = work, .shared = shared, .index = i};
        if (i > 0)
            workers[i].has_thread =
                pthread_create(&workers[i].thread, NULL, help, &workers[i]) == 0;
    }
    for (unsigned i = 0; i < count; i++)
        if (!workers[i].has_thread) run(&workers[i]);

    knight_status first = KNIGHT_OK;
    for (unsigned i = 0; i < count; i++) {
        if (workers[i].has_thread) pthread_join(workers[i].thread, NULL);
        if (first == KNIGHT_OK) first = workers[i].status;
    }
    return first;
}

#endif
