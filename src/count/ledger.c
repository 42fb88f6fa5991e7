#include "count/ledger.h"

#include <string.h>

#include "base/machine.h"
#include "base/memory.h"

static const double SAVE_INTERVAL = 0.5;

knight_status kn_add_range(knight_job *job, kn_ranges *ranges, kn_range range) {
    KN_TRY(kn_reserve(job, &ranges->list, &ranges->capacity, ranges->count + 1, sizeof range));
    kn_range *list = ranges->list;
    size_t place = ranges->count++, kept = 0;
    for (; place > 0 && list[place - 1].first > range.first; place--) list[place] = list[place - 1];
    list[place] = range;
    for (size_t i = 1; i < ranges->count; i++) {
        if (list[kept].end == list[i].first)
            list[kept].end = list[i].end;
        else
            list[++kept] = list[i];
    }
    ranges->count = kept + 1;
    return KNIGHT_OK;
}

kn_range kn_first_gap(const kn_ranges *ranges, uint64_t end, uint64_t most) {
    size_t next = ranges->count && ranges->list[0].first == 0;
    uint64_t first = next ? ranges->list[0].end : 0;
    if (next < ranges->count) end = ranges->list[next].first;
    return (kn_range){first, first + KN_MIN(end - first, most)};
}

static void load(kn_ledger *ledger, kn_record *record) {
    ledger->fingerprint = kn_read_word(record);
    ledger->units = kn_read_word(record);
    ledger->wraps = kn_read_word(record);
    ledger->is_doubled = kn_read_word(record);
    uint64_t reached = 0;
    for (size_t left = kn_read_count(record, 2); left > 0 && record->status == KNIGHT_OK; left--) {
        kn_range range;
        range.first = kn_read_word(record);
        range.end = kn_read_word(record);
        if (range.first < reached || range.end <= range.first || range.end > ledger->units)
            kn_refuse_record(record, "is damaged: its ranges are out of order");
        if (record->status == KNIGHT_OK)
            record->status = kn_add_range(ledger->saved->job, &ledger->done, range);
        reached = range.end;
    }
    kn_read_natural(record, &ledger->sum);
}

knight_status kn_ledger_open(kn_ledger *ledger, const kn_checkpoint *saved, const char *name) {
    *ledger = (kn_ledger){.saved = saved, .name = name, .units = UINT64_MAX};
    kn_record record = kn_begin_reading(saved, name);
    if (record.file) load(ledger, &record);
    return kn_end_reading(&record);
}

void kn_ledger_close(kn_ledger *ledger) {
    kn_free(ledger->done.list);
    kn_free(ledger->sum.limbs);
}

knight_status kn_ledger_save(kn_ledger *ledger) {
    kn_record record = kn_begin_writing(ledger->saved, ledger->name);
    uint64_t head[] = {ledger->fingerprint, ledger->units, ledger->wraps, ledger->is_doubled,
                       ledger->done.count};
    kn_write_words(&record, head, KN_LENGTH(head));
    for (size_t i = 0; i < ledger->done.count; i++)
        kn_write_words(&record, (uint64_t[]){ledger->done.list[i].first, ledger->done.list[i].end},
                       2);
    kn_write_natural(&record, &ledger->sum);
    ledger->next_save = kn_now() + SAVE_INTERVAL;
    return kn_end_writing(&record);
}

knight_status kn_ledger_adopt(kn_ledger *ledger, kn_task *task) {
    if (ledger->units != UINT64_MAX &&
        (ledger->units != task->units || ledger->fingerprint != task->fingerprint)) {
        kn_record record = kn_begin_reading(ledger->saved, ledger->name);
        kn_refuse_record(&record, "divides the work in a way that this release does not know");
        return kn_end_reading(&record);
    }
    ledger->task = task;
    ledger->fingerprint = task->fingerprint;
    ledger->units = task->units;
    ledger->wraps = task->wraps;
    ledger->is_doubled = task->is_doubled;
    for (size_t i = 0; i < ledger->done.count; i++)
        task->units_done += ledger->done.list[i].end - ledger->done.list[i].first;
    return kn_ledger_save(ledger);
}

knight_status kn_ledger_enter(void *user, kn_range part, const kn_natural *sum) {
    kn_ledger *ledger = user;
    knight_job *job = ledger->saved->job;
    /* Room first, so that a failure cannot leave the sum and the ranges at odds. */
    KN_TRY(kn_reserve(job, &ledger->done.list, &ledger->done.capacity, ledger->done.count + 1,
                      sizeof part));
    KN_TRY(kn_add_natural(job, &ledger->sum, sum, 1));
    KN_TRY(kn_add_range(job, &ledger->done, part));
    ledger->task->units_done += part.end - part.first;
    return kn_now() < ledger->next_save ? KNIGHT_OK : kn_ledger_save(ledger);
}

bool kn_ledger_is_complete(const kn_ledger *ledger) {
    return kn_first_gap(&ledger->done, ledger->units, 1).first == ledger->units;
}

knight_status kn_ledger_total(const kn_ledger *ledger, kn_natural *total) {
    if (!ledger->wraps) return kn_add_natural(ledger->saved->job, total, &ledger->sum, 1);
    uint64_t low = (ledger->sum.count ? ledger->sum.limbs[0] : 0) >> ledger->is_doubled;
    return kn_add_product(ledger->saved->job, total, &low, 1, 1, 0);
}
