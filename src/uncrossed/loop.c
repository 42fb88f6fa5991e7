#include "uncrossed/loop.h"

#include "base/scoped.h"

typedef struct builder {
    kn_meter *meter;
    kn_loop *loop;
    kn_scan *scan;
    kn_table *states;  /* before each turn of the row, and after the last */
    uint32_t *aliases; /* for each state after the last, its number before the first */
    size_t alias_count, alias_capacity;
} builder;

static void close_builder(builder *all) {
    for (uint32_t i = 0; all->states && i <= all->loop->width; i++) kn_table_free(&all->states[i]);
    kn_free(all->states);
    kn_free(all->scan);
    kn_free(all->aliases);
}

/* The state after the first row, if that stays empty. */
static knight_status add_first_state(builder *all) {
    kn_scan *scan = all->scan;
    uint64_t state[KN_MOST_STATE_WORDS], next[KN_MOST_STATE_WORDS];
    uint8_t choices[KN_MOST_OPTIONS];
    kn_scan_first_state(scan, scan->plot->free_ends, state);
    for (uint32_t turn = 0; turn < all->loop->width; turn++) {
        kn_scan_advance(scan);
        kn_scan_choices(scan, state, choices);
        kn_scan_choose(scan, state, 0, next);
        memcpy(state, next, scan->state_words * sizeof *state);
    }
    KN_TRY(kn_table_reserve(all->meter->job, all->states, 1));
    kn_table_put(all->states, state);
    return KNIGHT_OK;
}

/* Extends the tiers by their new states. */
static knight_status go_round(builder *all) {
    kn_loop *loop = all->loop;
    kn_scan_begin(all->scan, &loop->plot);
    for (uint32_t turn = 0; turn < 2 * loop->width; turn++) {
        KN_TRY(kn_spend(all->meter, kn_scan_advance(all->scan)));
        if (turn < loop->width) continue;
        kn_table *states = &all->states[turn - loop->width];
        KN_TRY(kn_extend_tier(all->meter, all->scan, states, states + 1,
                              &loop->tiers[turn - loop->width]));
    }
    for (; all->alias_count < all->states[loop->width].count; all->alias_count++) {
        KN_TRY(kn_reserve(all->meter->job, &all->aliases, &all->alias_capacity,
                          all->alias_count + 1, sizeof *all->aliases));
        KN_TRY(kn_table_reserve(all->meter->job, all->states, 1));
        kn_move_state_back(all->scan,
                           kn_table_entry(&all->states[loop->width], (uint32_t)all->alias_count),
                           loop->width, kn_table_draft(all->states));
        all->aliases[all->alias_count] = kn_table_commit(all->states);
        KN_TRY(kn_spend(all->meter, 4 * kn_choice_work(&loop->plot)));
    }
    return KNIGHT_OK;
}

static void close_the_loop(const builder *all) {
    const kn_sweep_tier *last = &all->loop->tiers[all->loop->width - 1];
    for (uint32_t *arc = last->arcs; arc < last->arcs + last->firsts[last->count]; arc++)
        if (kn_arc_head(*arc) != KN_COMPLETED)
            *arc = kn_arc(all->aliases[kn_arc_head(*arc)], kn_arc_choice(*arc));
}

static knight_status plot_columns(knight_job *job, const kn_problem *model, kn_loop *loop) {
    const kn_graph *graph = &model->graph;
    KN_SCOPED_BLOCK uint32_t *vertices = kn_alloc_raw(job, graph->count, sizeof *vertices);
    KN_SCOPED_BLOCK kn_links *none = kn_alloc_raw(job, graph->count, sizeof *none);
    if (!vertices || !none) return kn_no_memory();
    memset(none, UINT8_MAX, graph->count * sizeof *none);
    kn_plot_wish wish = {.vertices = vertices, .heading = {{1, 0}, {0, 1}}, .kept = none};
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        if (vertex % graph->cols < loop->width) vertices[wish.count++] = vertex;
    KN_TRY(kn_plot_open(job, model, &wish, &loop->plot));
    loop->is_too_wide = !loop->plot.fits;
    return loop->plot.fits ? KNIGHT_OK : kn_too_many_states(job);
}

knight_status kn_loop_open(kn_meter *meter, const kn_problem *model, uint32_t width,
                           kn_loop *loop) {
    knight_job *job = meter->job;
    *loop = (kn_loop){.width = width};
    KN_TRY(plot_columns(job, model, loop));
    KN_SCOPED(close_builder) builder all = {.meter = meter, .loop = loop};
    loop->tiers = kn_alloc(job, width, sizeof *loop->tiers);
    all.states = kn_alloc(job, width + 1, sizeof *all.states);
    all.scan = kn_alloc_raw(job, 1, sizeof *all.scan);
    if (!loop->tiers || !all.states || !all.scan) return kn_no_memory();
    kn_scan_begin(all.scan, &loop->plot);
    for (uint32_t i = 0; i <= width; i++) all.states[i] = kn_table_for(all.scan->key_words, 0);
    KN_TRY(add_first_state(&all));
    KN_TRY(kn_reserve(job, &all.aliases, &all.alias_capacity, 1, sizeof *all.aliases));
    while (loop->tiers[0].count < all.states[0].count) {
        knight_status status = go_round(&all);
        loop->is_too_wide = status == KN_OVER_LIMIT && !kn_has_work_left(meter);
        KN_TRY(status);
    }
    close_the_loop(&all);
    for (uint32_t turn = 0; turn < width; turn++) {
        const kn_sweep_tier *tier = &loop->tiers[turn];
        /* A state has its key, two places in an index, and its first arc. */
        loop->bytes += (uint64_t)tier->count * (8 * all.scan->key_words + 3 * sizeof(uint32_t)) +
                       tier->firsts[tier->count] * sizeof *tier->arcs;
    }
    return KNIGHT_OK;
}

void kn_loop_close(kn_loop *loop) {
    for (uint32_t i = 0; loop->tiers && i < loop->width; i++) kn_tier_free(&loop->tiers[i]);
    kn_free(loop->tiers);
    kn_plot_close(&loop->plot);
    *loop = (kn_loop){0};
}
