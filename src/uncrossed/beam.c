#include "uncrossed/beam.h"

#include "base/scoped.h"
#include "uncrossed/promise.h"

/* What follows a state in its table. */
typedef struct past {
    uint32_t moves;
    uint32_t origin; /* an arc (tier.h) back to a state that the last turn kept */
    uint32_t shapes[KN_BOARD_HALVES];
} past;

/* What the turn in hand is to one half of the board. */
typedef struct guide {
    const kn_verge *band;
    uint32_t next_turn; /* the half's own, after this one */
    bool takes_turn;
    uint8_t choices[KN_MOST_OPTIONS]; /* the half's, for each of the whole's */
} guide;

typedef struct sweep {
    kn_meter *meter;
    kn_beam *beam;
    kn_taste taste;
    kn_scan *scan;
    guide guides[KN_BOARD_HALVES];

    kn_table states, next;
    uint32_t *kept; /* the states that go on */
    size_t kept_count, kept_capacity;
    uint64_t *drafts; /* on their way into `next` */
    uint32_t draft_count;

    uint32_t **origins;              /* for each turn, those of the states that it kept */
    uint32_t last_turn, last_origin; /* of the best path */
} sweep;

static void close_sweep(sweep *all) {
    for (uint32_t turn = 0; all->origins && all->origins[turn]; turn++) kn_free(all->origins[turn]);
    kn_free(all->origins);
    kn_free(all->scan);
    kn_table_free(&all->states);
    kn_table_free(&all->next);
    kn_free(all->kept);
    kn_free(all->drafts);
}

static past *past_of(const kn_scan *scan, uint64_t *state) {
    return (past *)(state + scan->state_words);
}

/* ---- Following the halves -------------------------------------------------------------------- */

static void advance_guide(const kn_scan *scan, guide *half) {
    const kn_plot *whole = scan->plot, *plot = &half->band->plot;
    uint32_t turn = plot->places[whole->vertices[scan->turn].vertex];
    half->takes_turn = turn != KN_NO_VERTEX;
    if (!half->takes_turn) return;
    assert(turn == half->next_turn);
    half->next_turn++;
    const kn_plot_move *own_moves = plot->moves + plot->vertices[turn].first_move;
    for (uint32_t choice = 0; choice < scan->option_count; choice++) {
        const kn_plot_move *moves[2];
        uint32_t shared = 0;
        for (unsigned i = kn_moves_of_choice(whole, scan->turn, choice, moves); i-- > 0;)
            for (uint32_t own = 0; own < kn_onward_count(plot, turn); own++)
                if (own_moves[own].to == plot->places[whole->vertices[moves[i]->to].vertex])
                    shared |= 1U << own;
        half->choices[choice] = (uint8_t)kn_choice_of_moves(shared);
    }
}

/* Moves a shape on by the whole's choice, and returns its worth. */
static int32_t follow_guide(const guide *half, uint32_t choice, uint32_t *shape) {
    const int32_t *worths = half->band->worths[half->next_turn];
    if (!half->takes_turn) return worths[*shape];
    const kn_sweep_tier *tier = &half->band->tiers[half->next_turn - 1];
    for (uint32_t i = tier->firsts[*shape]; i < tier->firsts[*shape + 1]; i++) {
        if (kn_arc_choice(tier->arcs[i]) != half->choices[choice]) continue;
        *shape = kn_arc_head(tier->arcs[i]);
        return worths[*shape];
    }
    return KN_HOPELESS;
}

static bool may_be_long_enough(const sweep *all, uint32_t choice, past *new) {
    int64_t half_moves = 2 * (int64_t) new->moves;
    for (unsigned i = 0; i < KN_BOARD_HALVES; i++)
        half_moves += follow_guide(&all->guides[i], choice, &new->shapes[i]);
    return half_moves >= 2 * (int64_t)all->beam->least;
}

/* The free ends are shared out between the halves at the start, in each way. States that differ in
 * that must not merge, so their free flags count the ends that the first half has yet to place. */
static bool ends_in_first_half(const sweep *all, uint64_t *state, uint32_t choice) {
    const kn_scan *scan = all->scan;
    const guide *half = &all->guides[0];
    if (!half->takes_turn || !half->band->plot.vertices[half->next_turn - 1].slot) return false;
    bool has_strand = kn_mates(scan, state)[scan->plot->vertices[scan->turn].slot];
    return has_strand + scan->options[choice].count == 1;
}

/* ---- Making the next states ------------------------------------------------------------------ */

static knight_status file_drafts(sweep *all) {
    uint32_t numbers[KN_MOST_AT_ONCE];
    KN_TRY(kn_table_reserve(all->meter->job, &all->next, all->draft_count));
    kn_table_put_many(&all->next, all->drafts, all->draft_count, numbers);
    for (uint32_t i = 0; i < all->draft_count; i++) {
        const past *new = past_of(all->scan, all->drafts + i * all->next.entry_words);
        past *old = past_of(all->scan, kn_table_entry(&all->next, numbers[i]));
        if (new->moves > old->moves) *old = *new;
    }
    all->draft_count = 0;
    return KNIGHT_OK;
}

static void try_choice(sweep *all, uint64_t *state, uint32_t place, uint32_t choice) {
    const kn_scan *scan = all->scan;
    kn_beam *beam = all->beam;
    past new = *past_of(scan, state);
    new.moves += scan->options[choice].count;
    new.origin = kn_arc(place, choice);
    if (beam->halves && !may_be_long_enough(all, choice, &new)) return;
    uint64_t *draft = all->drafts + all->draft_count * all->next.entry_words;
    kn_outcome outcome = kn_scan_choose(scan, state, choice, draft);
    if (outcome == KN_GOES_ON) {
        if (ends_in_first_half(all, state, choice)) kn_mates(scan, draft)[0] -= KN_FREE_FLAG;
        *past_of(scan, draft) = new;
        all->draft_count++;
    } else if (outcome == KN_COMPLETE && new.moves >= beam->least) {
        beam->has_path = true;
        beam->least = new.moves + 1;
        all->last_turn = scan->turn;
        all->last_origin = new.origin;
    }
}

static knight_status expand(sweep *all) {
    const kn_scan *scan = all->scan;
    KN_TRY(kn_table_reset(all->meter->job, &all->next, 2 * all->kept_count + KN_MOST_AT_ONCE));
    for (uint32_t place = 0; place < all->kept_count; place++) {
        uint64_t *state = kn_table_entry(&all->states, all->kept[place]);
        uint8_t choices[KN_MOST_OPTIONS];
        unsigned count = kn_scan_choices(scan, state, choices);
        if (all->draft_count + count > KN_MOST_AT_ONCE) KN_TRY(file_drafts(all));
        for (unsigned i = 0; i < count; i++) try_choice(all, state, place, choices[i]);
        KN_TRY(kn_spend(all->meter, (count + 1) * kn_choice_work(scan->plot)));
    }
    return file_drafts(all);
}

static knight_status choose_states(sweep *all) {
    const kn_table *next = &all->next;
    KN_TRY(kn_reserve(all->meter->job, &all->kept, &all->kept_capacity, next->count,
                      sizeof *all->kept));
    if (all->beam->halves && next->count >= KN_COMPLETED)
        return kn_too_many_states(all->meter->job);
    if (all->beam->halves || next->count <= all->beam->width) {
        all->kept_count = next->count;
        for (uint32_t i = 0; i < next->count; i++) all->kept[i] = i;
        return KNIGHT_OK;
    }
    all->beam->is_exhaustive = false;
    all->kept_count = all->beam->width;
    for (uint32_t i = 0; i < next->count; i++) {
        uint64_t *state = kn_table_entry(next, i);
        all->kept[i] =
            kn_rate_state(&all->taste, all->scan, state, past_of(all->scan, state)->moves);
        KN_TRY(kn_poll_in_pass(all->meter->job, i));
    }
    kn_pick_promising(&all->taste, all->kept, next->count, all->beam->width);
    return KNIGHT_OK;
}

/* ---- The sweep ------------------------------------------------------------------------------- */

static knight_status take_turn(sweep *all) {
    kn_meter *meter = all->meter;
    uint64_t before = meter->work;
    KN_TRY(kn_spend(meter, kn_scan_advance(all->scan)));
    for (unsigned i = 0; i < KN_BOARD_HALVES && all->beam->halves; i++)
        advance_guide(all->scan, &all->guides[i]);
    KN_TRY(expand(all));
    if (all->beam->halves && kn_will_run_out(meter, all->scan, meter->work - before))
        return kn_too_many_states(meter->job);
    KN_TRY(choose_states(all));
    uint32_t *origins = kn_alloc_raw(meter->job, all->kept_count, sizeof *origins);
    if (!origins) return kn_no_memory();
    all->origins[all->scan->turn] = origins;
    for (size_t i = 0; i < all->kept_count; i++)
        origins[i] = past_of(all->scan, kn_table_entry(&all->next, all->kept[i]))->origin;
    KN_SWAP(all->states, all->next);
    return KNIGHT_OK;
}

static knight_status begin_sweep(sweep *all, const kn_plot *plot) {
    knight_job *job = all->meter->job;
    const kn_bands *halves = all->beam->halves;
    all->scan = kn_alloc_raw(job, 1, sizeof *all->scan);
    all->origins = kn_alloc(job, plot->count + 1, sizeof *all->origins);
    if (!all->scan || !all->origins) return kn_no_memory();
    kn_scan_begin(all->scan, plot);
    size_t way_words = all->scan->state_words - all->scan->key_words;
    all->states = all->next =
        kn_table_for(all->scan->key_words, way_words + sizeof(past) / sizeof(uint64_t));
    all->drafts = kn_alloc_raw(job, KN_MOST_AT_ONCE * all->next.entry_words, sizeof *all->drafts);
    if (!all->drafts) return kn_no_memory();
    all->kept_count = halves ? plot->free_ends + 1U : 1;
    KN_TRY(kn_table_reserve(job, &all->states, all->kept_count));
    KN_TRY(kn_reserve(job, &all->kept, &all->kept_capacity, all->kept_count, sizeof *all->kept));
    for (uint32_t ends = 0; ends < all->kept_count; ends++) {
        uint64_t *first = kn_table_draft(&all->states);
        kn_scan_first_state(all->scan, plot->free_ends + ends * KN_FREE_FLAG, first);
        *past_of(all->scan, first) = (past){.shapes = {ends, plot->free_ends - ends}};
        all->kept[ends] = kn_table_commit(&all->states);
    }
    for (unsigned i = 0; i < KN_BOARD_HALVES && halves; i++)
        all->guides[i].band = &halves->bands[i];
    return KNIGHT_OK;
}

static void trace_back(const sweep *all, kn_links *links) {
    const kn_plot *plot = all->scan->plot;
    uint32_t origin = all->last_origin;
    for (uint32_t turn = all->last_turn;; turn--) {
        const kn_plot_move *moves[2];
        for (unsigned i = kn_moves_of_choice(plot, turn, kn_arc_choice(origin), moves); i-- > 0;)
            kn_add_link(links, plot->vertices[turn].vertex, plot->vertices[moves[i]->to].vertex);
        if (turn == 0) return;
        origin = all->origins[turn - 1][kn_arc_head(origin)];
    }
}

knight_status kn_sweep_plot(kn_meter *meter, const kn_plot *plot, kn_beam *beam, kn_links *links) {
    assert(beam->halves ? beam->halves->are_halves : beam->width > 0 && beam->width < KN_COMPLETED);
    KN_SCOPED(close_sweep)
    sweep all = {.meter = meter, .beam = beam, .taste = kn_draw_taste(beam->seed)};
    beam->has_path = false;
    beam->is_exhaustive = true;
    knight_status status = begin_sweep(&all, plot);
    for (uint32_t turn = 0; status == KNIGHT_OK && turn < plot->count && all.kept_count; turn++)
        status = take_turn(&all);
    if (beam->has_path) trace_back(&all, links);
    beam->is_exhaustive &= status == KNIGHT_OK;
    return status;
}
