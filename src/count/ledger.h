/* Which units of a task are done, and their sum. It saves itself as it goes. */
#ifndef KN_COUNT_LEDGER_H
#define KN_COUNT_LEDGER_H

#include "count/checkpoint.h"
#include "count/task.h"

/* Ascending, and apart from one another. Start it as {0}, and free `list`. */
typedef struct kn_ranges {
    kn_range *list;
    size_t count, capacity;
} kn_ranges;

/* The range must be new. */
knight_status kn_add_range(knight_job *job, kn_ranges *ranges, kn_range range);

/* The first units below `end` that are in no range, at most `most` of them; empty if none are. */
kn_range kn_first_gap(const kn_ranges *ranges, uint64_t end, uint64_t most);

typedef struct kn_ledger {
    const kn_checkpoint *saved;
    const char *name;
    uint64_t fingerprint, units; /* of the task; `units` is UINT64_MAX until that is known */
    bool wraps, is_doubled;
    kn_ranges done;
    kn_natural sum;
    kn_task *task;
    double next_save;
} kn_ledger;

/* Loads what was saved under this name. Close the ledger whatever the status. */
knight_status kn_ledger_open(kn_ledger *ledger, const kn_checkpoint *saved, const char *name);
void kn_ledger_close(kn_ledger *ledger);

/* Refuses a task other than the one that was saved. */
knight_status kn_ledger_adopt(kn_ledger *ledger, kn_task *task);

/* A kn_part_fn, for a ledger. */
knight_status kn_ledger_enter(void *user, kn_range part, const kn_natural *sum);
knight_status kn_ledger_save(kn_ledger *ledger);

bool kn_ledger_is_complete(const kn_ledger *ledger);

/* Adds the complete count to `total`. */
knight_status kn_ledger_total(const kn_ledger *ledger, kn_natural *total);

#endif
