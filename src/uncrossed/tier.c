#include "uncrossed/tier.h"

#include "base/scoped.h"

void kn_tier_free(kn_sweep_tier *tier) {
    kn_free(tier->firsts);
    kn_free(tier->arcs);
}

knight_status kn_too_many_states(knight_job *job) {
    return KN_FAIL(job, KN_OVER_LIMIT, "the sweep has too many states");
}

/* Adds as many states as have room for their children in `drafts`. Until those are numbered, an arc
 * has the place of its draft. */
static knight_status add_batch(kn_meter *meter, const kn_scan *scan, const kn_table *states,
                               kn_table *next, kn_sweep_tier *tier, uint64_t *drafts) {
    uint32_t first_arc = tier->firsts[tier->count], arcs = first_arc, drafted = 0;
    uint64_t tries = 0;
    while (tier->count < states->count &&
           arcs - first_arc + scan->option_count <= KN_MOST_AT_ONCE) {
        uint64_t state[KN_MOST_STATE_WORDS];
        uint8_t choices[KN_MOST_OPTIONS];
        kn_restore_state(scan, kn_table_entry(states, tier->count), state);
        unsigned count = kn_scan_choices(scan, state, choices);
        for (unsigned i = 0; i < count; i++) {
            uint64_t *draft = drafts + drafted * next->entry_words;
            kn_outcome outcome = kn_scan_choose(scan, state, choices[i], draft);
            if (outcome == KN_LEADS_NOWHERE) continue;
            tier->arcs[arcs++] =
                kn_arc(outcome == KN_COMPLETE ? KN_COMPLETED : drafted++, choices[i]);
        }
        tier->firsts[++tier->count] = arcs;
        tries += count + 1;
    }
    uint32_t numbers[KN_MOST_AT_ONCE];
    kn_table_put_many(next, drafts, drafted, numbers);
    for (uint32_t *arc = tier->arcs + first_arc; arc < tier->arcs + arcs; arc++)
        if (kn_arc_head(*arc) != KN_COMPLETED)
            *arc = kn_arc(numbers[kn_arc_head(*arc)], kn_arc_choice(*arc));
    return kn_spend(meter, tries * kn_choice_work(scan->plot));
}

knight_status kn_extend_tier(kn_meter *meter, const kn_scan *scan, const kn_table *states,
                             kn_table *next, kn_sweep_tier *tier) {
    knight_job *job = meter->job;
    /* Each draft is made as a whole state, and the next then overwrites all but its key. */
    KN_SCOPED_BLOCK uint64_t *drafts =
        kn_alloc_raw(job, KN_MOST_AT_ONCE * next->entry_words + scan->state_words, sizeof *drafts);
    if (!drafts) return kn_no_memory();
    KN_TRY(kn_reserve(job, &tier->firsts, &tier->first_capacity, states->count + 1,
                      sizeof *tier->firsts));
    tier->firsts[0] = 0;
    while (tier->count < states->count) {
        if (!kn_has_work_left(meter) || next->count + KN_MOST_AT_ONCE >= KN_COMPLETED)
            return kn_too_many_states(job);
        KN_TRY(kn_table_reserve(job, next, KN_MOST_AT_ONCE));
        KN_TRY(kn_reserve(job, &tier->arcs, &tier->arc_capacity,
                          tier->firsts[tier->count] + KN_MOST_AT_ONCE, sizeof *tier->arcs));
        KN_TRY(add_batch(meter, scan, states, next, tier, drafts));
    }
    return KNIGHT_OK;
}

void kn_weigh_tier(const kn_sweep_tier *tier, const int32_t *gains, const int32_t *next,
                   int32_t *worths) {
    for (uint32_t state = 0; state < tier->count; state++) {
        int32_t worth = KN_HOPELESS;
        for (uint32_t i = tier->firsts[state]; i < tier->firsts[state + 1]; i++) {
            uint32_t arc = tier->arcs[i], head = kn_arc_head(arc);
            int32_t sum = gains[kn_arc_choice(arc)] + (head == KN_COMPLETED ? 0 : next[head]);
            worth = KN_MAX(worth, sum);
        }
        worths[state] = worth < 0 ? KN_HOPELESS : worth;
    }
}
