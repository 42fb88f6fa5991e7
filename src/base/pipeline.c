/* The slots form a ring, and three counters chase one another round it:
 *
 *     delivered <= taken <= prepared <= delivered + slots
 *
 * Helpers only take and process. The calling thread prepares and delivers, and processes whenever
 * the item to be delivered next is not ready. It waits only for an item that a helper has already
 * taken, so the pipeline also runs where there are no threads. */
#include "base/pipeline.h"

#include <assert.h>

#include "base/monitor.h"
#include "base/workers.h"

typedef struct outcome {
    bool is_ready;
    knight_status status;
} outcome;

typedef struct ring {
    const kn_pipeline *pipeline;
    uint64_t delivered; /* the calling thread's alone */
    atomic_bool over;

    kn_monitor monitor; /* guards the rest */
    uint64_t prepared;
    uint64_t taken;
    outcome outcomes[KN_MAX_SLOTS];
} ring;

static kn_item item_of(const ring *items, uint64_t number, unsigned worker) {
    return (kn_item){.number = number,
                     .slot = (size_t)(number % items->pipeline->slots),
                     .worker = worker,
                     .over = &items->over};
}

/* Inside the monitor: processes the next item that waits, or else waits for a change. */
static void process_or_wait(ring *items, unsigned worker) {
    if (items->taken == items->prepared) {
        kn_monitor_wait(&items->monitor);
        return;
    }
    kn_item item = item_of(items, items->taken, worker);
    items->taken++;
    kn_monitor_leave(&items->monitor);
    knight_status status = items->pipeline->process(items->pipeline->shared, item);
    kn_monitor_enter(&items->monitor);
    items->outcomes[item.slot] = (outcome){.is_ready = true, .status = status};
    kn_monitor_wake(&items->monitor);
}

static knight_status fill_slots(ring *items) {
    const kn_pipeline *pipeline = items->pipeline;
    while (items->prepared - items->delivered < pipeline->slots) {
        kn_supply supply = KN_ITEM;
        KN_TRY(pipeline->prepare(pipeline->shared, item_of(items, items->prepared, 0), &supply));
        if (supply == KN_NO_ITEM) break;
        kn_monitor_enter(&items->monitor);
        items->prepared++;
        kn_monitor_wake(&items->monitor);
        kn_monitor_leave(&items->monitor);
    }
    return KNIGHT_OK;
}

static knight_status await_outcome(ring *items, kn_item item) {
    outcome *awaited = &items->outcomes[item.slot];
    kn_monitor_enter(&items->monitor);
    while (!awaited->is_ready) process_or_wait(items, 0);
    assert(item.number < items->taken);
    awaited->is_ready = false;
    knight_status status = awaited->status;
    kn_monitor_leave(&items->monitor);
    return status;
}

static knight_status prepare_and_deliver(ring *items) {
    knight_status preparing = KNIGHT_OK;
    for (;;) {
        if (preparing == KNIGHT_OK) preparing = fill_slots(items);
        if (items->delivered == items->prepared) return preparing;
        kn_item oldest = item_of(items, items->delivered, 0);
        kn_sequel sequel = KN_NEXT_ITEM;
        KN_TRY(await_outcome(items, oldest));
        KN_TRY(items->pipeline->deliver(items->pipeline->shared, oldest, &sequel));
        items->delivered++;
        if (sequel == KN_ENOUGH) return KNIGHT_OK;
    }
}

static knight_status work(void *shared, unsigned worker) {
    ring *items = shared;
    knight_status status = KNIGHT_OK;
    if (worker == 0) status = prepare_and_deliver(items);
    kn_monitor_enter(&items->monitor);
    if (worker == 0) items->over = true;
    while (!items->over) process_or_wait(items, worker);
    kn_monitor_wake(&items->monitor);
    kn_monitor_leave(&items->monitor);
    return status;
}

knight_status kn_run_pipeline(const kn_pipeline *pipeline) {
    assert(pipeline->workers >= 1);
    assert(pipeline->slots >= 1 && pipeline->slots <= KN_MAX_SLOTS);
    ring items = {.pipeline = pipeline, .monitor = KN_MONITOR};
    return kn_run_workers(pipeline->workers, work, &items);
}
