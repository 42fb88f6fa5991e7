/* The search goes in rounds, each with twice the work of the last, until a path reaches the bound.
 * A round sends out a few forays (foray.h) for a longer path. Then it works on the bound: it sweeps
 * ever deeper bands (bands.h), and once those are the board's halves, makes exact sweeps (beam.h).
 */
#include "uncrossed/uncrossed.h"

#include "base/scoped.h"
#include "base/workers.h"
#include "best/effort.h"
#include "uncrossed/foray.h"

enum {
    FORAYS = 4, /* the last begins with the best path */
    MOST_FORAY_WORK = 1 << 30,
    FIRST_FORAY_WORK = 1 << 18,
    /* A band that is one square deeper takes about so many times the work. */
    GROWTH = 6,
    /* Until a proof is in sight, the bound gets so much less work than the paths. */
    BOUND_SHARE = 8
};

typedef struct search {
    knight_job *job;
    const kn_problem *problem;
    const kn_graph *graph;
    uint64_t seed;
    char *stage;
    kn_links *required;
    uint32_t required_count;
    kn_plot whole;

    kn_trace best;
    kn_foray forays[FORAYS];
    uint64_t foray_work; /* so far */

    uint32_t most_moves; /* the bound */
    kn_bands bands;
    uint32_t depth;                      /* of those */
    uint64_t bound_work, next_step_work; /* so far, and a guess at what the next step needs */
} search;

static void close_search(search *all) {
    kn_free(all->required);
    kn_plot_close(&all->whole);
    kn_free(all->best.links);
    for (unsigned i = 0; i < FORAYS; i++) kn_free(all->forays[i].line.links);
    kn_bands_free(&all->bands);
}

static bool seeks_cycle(const search *all) { return all->problem->closure == KNIGHT_CLOSED; }

static uint32_t squares_of(const search *all, uint32_t moves) { return moves + !seeks_cycle(all); }

static bool is_proved(const search *all) { return all->best.moves >= all->most_moves; }

static void offer(search *all, kn_links *links) {
    uint32_t moves = kn_count_links(all->graph, links);
    if (moves < all->best.moves) return;
    assert(moves <= all->most_moves);
    kn_copy_trace(all->graph, &all->best, (kn_trace){links, moves});
    kn_name_stage(all->stage, squares_of(all, moves), "squares");
}

/* Where the colours alternate, a cycle has an even number of moves. */
static void lower_bound_to(search *all, int64_t moves) {
    if (seeks_cycle(all) && all->problem->pieces.alternates) moves -= moves & 1;
    all->most_moves = (uint32_t)KN_MAX(0, KN_MIN(moves, all->most_moves));
}

/* ---- What is demanded ------------------------------------------------------------------------ */

static knight_status require_link(search *all, uint32_t one, uint32_t other) {
    kn_links *links = all->required;
    if (kn_leads_to(links[one], other)) return KNIGHT_OK;
    if (kn_links_held(links[one]) == 2 || kn_links_held(links[other]) == 2)
        return KNIGHT_IMPOSSIBLE;
    kn_segment segment = kn_segment_of(all->graph, one, other);
    kn_edges edges = all->problem->required;
    for (const kn_edge *edge = edges.list; edge < edges.list + edges.count; edge++)
        if (kn_leads_to(links[edge->from], edge->to) &&
            kn_segments_clash(segment, kn_segment_of(all->graph, edge->from, edge->to)))
            return KNIGHT_IMPOSSIBLE;
    kn_add_link(links, one, other);
    all->required_count++;
    return kn_poll(all->job);
}

/* The move between the two given ends of a cycle is one more. */
static knight_status list_required(search *all) {
    const kn_problem *problem = all->problem;
    memset(all->required, UINT8_MAX, all->graph->count * sizeof *all->required);
    for (uint32_t i = 0; i < problem->required.count; i++)
        KN_TRY(require_link(all, problem->required.list[i].from, problem->required.list[i].to));
    if (!kn_has_both_ends(problem)) return KNIGHT_OK;
    uint32_t start = problem->ends[KN_START], end = problem->ends[KN_END];
    if (seeks_cycle(all))
        return kn_adjacent(all->graph, start, end) ? require_link(all, start, end)
                                                   : KNIGHT_IMPOSSIBLE;
    bool suits =
        start != end && !(problem->closure == KNIGHT_OPEN && kn_closes(problem, start, end));
    return suits ? KNIGHT_OK : KNIGHT_IMPOSSIBLE;
}

/* If required links form a ring, or join the given ends, nothing can be added to them. */
static knight_status settle_by_required(search *all, uint32_t *order) {
    const kn_problem *problem = all->problem;
    uint32_t in_chains = 0;
    bool joins_ends = false;
    for (uint32_t vertex = 0; vertex < all->graph->count; vertex++) {
        unsigned held = kn_links_held(all->required[vertex]);
        bool is_end = !seeks_cycle(all) && kn_is_given_end(problem, vertex);
        if (is_end && held == 2) return KNIGHT_IMPOSSIBLE;
        if (held != 1) continue;
        uint32_t moves = kn_follow_links(all->required, vertex, order) - 1;
        if (vertex < order[moves]) in_chains += moves;
        if (!is_end || !kn_is_given_end(problem, order[moves])) continue;
        if (moves < all->required_count) return KNIGHT_IMPOSSIBLE;
        joins_ends = true;
    }
    if (in_chains == all->required_count && !joins_ends) return KNIGHT_OK;
    if (!joins_ends) {
        uint32_t first = problem->ends[kn_has_end(problem, KN_START) ? KN_START : KN_END];
        if (first == KN_NO_VERTEX) first = problem->required.list[0].from;
        bool is_one_ring =
            in_chains == 0 && kn_follow_links(all->required, first, order) == all->required_count;
        if (!is_one_ring || !seeks_cycle(all)) return KNIGHT_IMPOSSIBLE;
    }
    all->most_moves = all->required_count;
    offer(all, all->required);
    return KNIGHT_OK;
}

/* ---- Longer paths ---------------------------------------------------------------------------- */

static knight_status run_foray(void *user, size_t share) {
    search *all = user;
    return kn_run_foray(&all->forays[share]);
}

static knight_status send_forays(search *all, uint64_t round, uint64_t work, bool in_turns) {
    unsigned count = kn_is_vast_for_forays(all->graph) ? 1 : FORAYS;
    for (unsigned i = 0; i < count; i++) {
        kn_foray *foray = &all->forays[i];
        *foray = (kn_foray){.problem = all->problem,
                            .required = all->required,
                            .random = kn_random_new(all->seed, round * FORAYS + i),
                            .meter = kn_meter_for(all->job, all->stage),
                            .line.links = foray->line.links};
        foray->meter.limit = work * FORAYS / count;
        if (i == count - 1) kn_copy_trace(all->graph, &foray->line, all->best);
    }
    knight_status status = in_turns ? KNIGHT_OK : kn_run_shares(all->job, count, run_foray, all);
    for (unsigned i = 0; in_turns && i < count && status == KNIGHT_OK; i++)
        status = run_foray(all, i);
    for (kn_foray *foray = all->forays; foray < all->forays + count; foray++) {
        all->foray_work += foray->meter.work;
        if (foray->line.moves) offer(all, foray->line.links);
        if (foray->is_longest) lower_bound_to(all, foray->line.moves);
    }
    return status;
}

/* ---- The bound ------------------------------------------------------------------------------- */

static knight_status sweep_deeper_bands(search *all, kn_meter *meter) {
    KN_SCOPED(kn_bands_free) kn_bands bands = {0};
    KN_TRY(kn_sweep_bands(meter, &all->whole, all->required, all->depth + 1, &bands));
    lower_bound_to(all, all->required_count + bands.most_moves);
    all->depth++;
    all->bands = bands;
    bands = (kn_bands){0};
    all->next_step_work = all->bands.are_halves ? 0 : meter->work * GROWTH;
    return KNIGHT_OK;
}

/* The more moves it asks for, the fewer states it keeps. So it halves the gap, from above. */
static knight_status sweep_exactly(search *all, kn_meter *meter) {
    uint32_t least = all->most_moves - (all->most_moves - all->best.moves) / 2;
    least = KN_MAX(least, all->required_count);
    kn_links *links = all->forays[0].line.links;
    memcpy(links, all->required, all->graph->count * sizeof *links);
    kn_beam beam = {.least = least - all->required_count, .halves = &all->bands};
    knight_status status = kn_sweep_plot(meter, &all->whole, &beam, links);
    if (beam.has_path) offer(all, links);
    KN_TRY(status);
    lower_bound_to(all, beam.has_path                  ? all->best.moves
                        : least == all->required_count ? 0
                                                       : least - 1);
    all->next_step_work = meter->work;
    return KNIGHT_OK;
}

static knight_status work_on_bound(search *all) {
    while (!is_proved(all) && (!all->bands.are_halves || all->whole.fits)) {
        uint32_t width = KN_MIN(all->graph->rows, all->graph->cols);
        uint64_t allowed = all->foray_work / (2 * (all->depth + 1) >= width ? 1 : BOUND_SHARE);
        if (all->bound_work + all->next_step_work >= allowed) break;
        kn_meter meter = kn_meter_for(all->job, all->stage);
        meter.limit = 2 * (allowed - all->bound_work);
        knight_status status =
            all->bands.are_halves ? sweep_exactly(all, &meter) : sweep_deeper_bands(all, &meter);
        all->bound_work += meter.work;
        if (status == KN_OVER_LIMIT)
            all->next_step_work = meter.limit;
        else
            KN_TRY(status);
    }
    return KNIGHT_OK;
}

/* ---- The search ------------------------------------------------------------------------------ */

static knight_status prepare(search *all, uint32_t *order) {
    uint32_t count = all->graph->count;
    all->required = kn_alloc_raw(all->job, count, sizeof *all->required);
    all->best.links = kn_alloc(all->job, count, sizeof *all->best.links);
    if (!all->required || !all->best.links) return kn_no_memory();
    for (kn_foray *foray = all->forays; foray < all->forays + FORAYS; foray++)
        if (!(foray->line.links = kn_alloc_raw(all->job, count, sizeof *all->required)))
            return kn_no_memory();
    lower_bound_to(all, count - !seeks_cycle(all));
    KN_TRY(list_required(all));
    KN_TRY(settle_by_required(all, order));
    if (is_proved(all)) return KNIGHT_OK;
    for (uint32_t vertex = 0; vertex < count; vertex++) order[vertex] = vertex;
    kn_plot_wish wish = {.vertices = order,
                         .count = count,
                         .heading = kn_lengthwise(all->graph),
                         .kept = all->required};
    return kn_plot_open(all->job, all->problem, &wish, &all->whole);
}

static knight_status search_in_rounds(search *all, uint64_t most_work) {
    uint64_t work = FIRST_FORAY_WORK;
    for (uint64_t round = 0; !is_proved(all); round++) {
        if (all->foray_work + all->bound_work >= most_work) break;
        knight_status status = send_forays(all, round, work, false);
        /* Side by side, under a tight limit, they can starve each other before any has a path. */
        if (status == KN_OVER_LIMIT && round == 0) status = send_forays(all, round, work, true);
        KN_TRY(status);
        KN_TRY(work_on_bound(all));
        work = KN_MIN(2 * work, MOST_FORAY_WORK);
    }
    if (all->best.moves || is_proved(all)) return KNIGHT_OK;
    return KN_FAIL(all->job, KNIGHT_UNDECIDED,
                   "no such path was found, nor ruled out; with a time limit the search goes on");
}

/* From the start to the end, as far as they are given. */
static uint32_t read_best(const search *all, uint32_t *order) {
    const kn_problem *problem = all->problem;
    kn_links *links = all->best.links;
    kn_end known = kn_has_end(problem, KN_START) ? KN_START : KN_END;
    uint32_t first = problem->ends[known];
    if (first == KN_NO_VERTEX)
        for (first = 0; kn_links_held(links[first]) != (seeks_cycle(all) ? 2U : 1U);) first++;
    uint32_t length = kn_follow_links(links, first, order);
    if (kn_has_both_ends(problem) && order[length - 1] != problem->ends[KN_END])
        kn_reverse_order(order + 1, length - 1);
    if (known == KN_END && kn_has_end(problem, KN_END)) kn_reverse_order(order, length);
    return length;
}

knight_status kn_uncrossed_path(knight_job *job, const kn_problem *problem, uint64_t seed,
                                uint32_t lone, uint64_t most_work, kn_long_path *found) {
    assert(problem->graph.cells && problem->graph.count <= KN_MOST_UNCROSSED);
    KN_SCOPED(close_search)
    search all = {.job = job,
                  .problem = problem,
                  .graph = &problem->graph,
                  .seed = seed,
                  .stage = kn_begin_stage(),
                  .most_moves = UINT32_MAX};
    knight_status status = prepare(&all, found->order);
    if (status == KNIGHT_IMPOSSIBLE) {
        all.most_moves = 0;
        status = KNIGHT_OK;
    }
    if (status == KNIGHT_OK) status = search_in_rounds(&all, most_work);
    if (!kn_yield_to_limit(job, status) || !all.best.moves) KN_TRY(status);
    if (!all.best.moves && lone == KN_NO_VERTEX) return KNIGHT_IMPOSSIBLE;
    found->order[0] = lone;
    found->length = all.best.moves ? read_best(&all, found->order) : 1;
    found->bound = squares_of(&all, all.most_moves);
    return KNIGHT_OK;
}
