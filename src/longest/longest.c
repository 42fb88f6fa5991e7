/* The search goes in rounds, each with more work than the last, until a path reaches the bound. A
 * round trims the board to a cover (trim.c) and anneals that (polish.c); anneals the best path so
 * far; and tries branch and bound (exact.c), which settles a small board. */
#include "longest/longest.h"

#include <string.h>

#include "base/memory.h"
#include "best/effort.h"
#include "graph/arguments.h"
#include "longest/search.h"

enum {
    /* Steps of annealing for each square, in the first round; most boards need none. It doubles
     * every second round, up to the last of these. */
    FIRST_STEPS = 32,
    MOST_DOUBLINGS = 5,
    /* Without a time limit: the steps after which no round begins, about two seconds' worth. */
    FIXED_STEPS = 8000000,
    /* Branch and bound looks at a square in about half the time of a step. It has no hope beyond
     * this many squares, unless most of them are out of reach. */
    EXACT_WORK_PER_STEP = 2,
    MOST_EXACT_SQUARES = 400
};

typedef struct driver {
    kn_longest search;
    kn_graph subdivided; /* these two only with required links */
    kn_pieces pieces;
    kn_polisher polisher;
    uint32_t *path;
    uint64_t steps; /* so far */
    uint64_t steps_at_exact;
} driver;

void kn_offer_path(kn_longest *search, const uint32_t *path, uint32_t length) {
    if (length < search->length || (kn_seeks_cycle(search) && length < 3)) return;
    if (!kn_ends_suit(search, path[0], path[length - 1])) return;
    if (kn_missing_spans(search, (kn_vertices){path, length})) return;
    assert(length <= search->bound);
    memcpy(search->best, path, length * sizeof *path);
    if (length > search->length)
        kn_name_stage(search->stage, length - search->problem->required.count, "squares");
    search->length = length;
}

/* Offers the path of the trial, without its cycles. */
static void offer_trial(driver *all) {
    kn_longest *search = &all->search;
    uint32_t length = kn_follow_links(search->links, search->ends[0], all->path);
    assert(all->path[length - 1] == search->ends[1]);
    kn_offer_path(search, all->path, length);
}

static bool is_proved(const kn_longest *search) { return search->length >= search->bound; }

static knight_status polish_trial(driver *all, uint64_t steps) {
    if (is_proved(&all->search)) return KNIGHT_OK;
    knight_status status = kn_polish(&all->search, &all->polisher, steps);
    offer_trial(all);
    return status;
}

static knight_status try_afresh(driver *all, unsigned round, uint64_t steps) {
    kn_longest *search = &all->search;
    const uint32_t *ends = search->ends;
    KN_TRY(kn_draw_ends(search, round > 0));
    if (!kn_ends_suit(search, ends[0], ends[1])) return KNIGHT_OK;
    kn_vertices between;
    KN_TRY(kn_vertices_between(&search->blocks, ends[0], ends[1], &between));
    if (between.count <= search->length) return KNIGHT_OK;
    kn_offer_path(search, all->path, kn_path_between(&search->blocks, all->path));

    knight_status status = kn_trim_to_cover(search);
    if (status == KNIGHT_IMPOSSIBLE) return KNIGHT_OK;
    KN_TRY(status);
    offer_trial(all);
    return polish_trial(all, steps);
}

/* A cycle without ends is cut at another place each time. */
static knight_status improve_best(driver *all, uint64_t steps) {
    kn_longest *search = &all->search;
    uint32_t length = search->length;
    if (length < 2 || is_proved(search)) return KNIGHT_OK;
    bool may_turn = kn_seeks_cycle(search) && search->given[0] == KN_NO_VERTEX;
    uint32_t first = may_turn ? kn_random_below(&search->random, length) : 0;
    for (uint32_t i = 0; i < length; i++) all->path[i] = search->best[(first + i) % length];
    memset(search->links, 0xff, search->graph->count * sizeof *search->links);
    kn_link_in_order(all->path, length, search->links);
    search->ends[0] = all->path[0];
    search->ends[1] = all->path[length - 1];
    return polish_trial(all, steps);
}

/* It begins anew each time, so it runs ever more seldom and for ever longer. */
static knight_status search_exactly_if_due(driver *all) {
    kn_longest *search = &all->search;
    bool has_hope = search->scope_size <= MOST_EXACT_SQUARES || search->length < 2;
    if (is_proved(search) || !has_hope || all->steps < 2 * all->steps_at_exact) return KNIGHT_OK;
    all->steps_at_exact = all->steps;
    return kn_search_exactly(search, all->steps * EXACT_WORK_PER_STEP);
}

static knight_status search_in_rounds(driver *all) {
    kn_longest *search = &all->search;
    for (unsigned round = 0; !is_proved(search); round++) {
        if (search->length && !kn_may_go_on(search->job, all->steps, FIXED_STEPS)) break;
        uint64_t steps = (uint64_t)FIRST_STEPS * search->graph->count
                         << KN_MIN(round / 2, MOST_DOUBLINGS);
        all->steps += 2 * steps;
        KN_TRY(try_afresh(all, round, steps));
        KN_TRY(improve_best(all, steps));
        KN_TRY(search_exactly_if_due(all));
    }
    return KNIGHT_OK;
}

/* Required links that no tour can have, no path can; but a ring of them all is a cycle. Then it
 * lowers `*most` to the ring's length. */
static knight_status argue_from_required(const kn_longest *search, uint32_t *most) {
    kn_edges required = search->problem->required;
    kn_reason why = {0};
    knight_status status = kn_argue_from_required(search->job, search->problem, &why);
    bool is_one_ring = why.kind == KN_REQUIRED_RING && 2 * why.count == required.count;
    kn_reason_free(&why);
    if (!is_one_ring || !kn_seeks_cycle(search)) return status;
    *most = required.count / 2 + required.count; /* squares and spans */
    uint32_t start = search->given[0];
    return start == KN_NO_VERTEX || kn_edges_from(required, start).count ? KNIGHT_OK : status;
}

/* A cycle is cut between the two spans of a required link, if its ends allow that. */
static knight_status subdivide(driver *all) {
    kn_longest *search = &all->search;
    const kn_problem *problem = search->problem;
    KN_TRY(kn_subdivide(search->job, &problem->graph, problem->required, &all->subdivided));
    KN_TRY(kn_find_pieces(search->job, &all->subdivided, &all->pieces));
    search->graph = &all->subdivided;
    search->pieces = &all->pieces;
    for (uint32_t i = 0; i < problem->required.count && kn_seeks_cycle(search); i++) {
        kn_edge edge = problem->required.list[i];
        bool is_closing = edge.from == search->given[0] && edge.to == search->given[1];
        if (!is_closing && search->given[0] != KN_NO_VERTEX) continue;
        uint32_t arc = problem->graph.first[edge.from];
        while (problem->graph.heads[arc] != edge.to) arc++;
        search->given[0] = search->graph->heads[arc];
        search->given[1] = kn_heads(search->graph, search->given[0])[1];
        break;
    }
    return KNIGHT_OK;
}

static knight_status prepare(driver *all) {
    kn_longest *search = &all->search;
    knight_job *job = search->job;
    uint32_t most = UINT32_MAX;
    KN_TRY(argue_from_required(search, &most));
    if (search->problem->required.count) KN_TRY(subdivide(all));
    KN_TRY(kn_blocks_open(job, search->graph, &search->blocks));
    KN_TRY(kn_partial_open(job, search->graph, &search->part));
    search->part.cover.random.state = kn_random_next(&search->random);
    all->path = kn_alloc_raw(job, search->graph->count, sizeof *all->path);
    search->links = kn_alloc_raw(job, search->graph->count, sizeof *search->links);
    search->best = kn_alloc_raw(job, search->graph->count, sizeof *search->best);
    search->scope = kn_alloc_raw(job, search->graph->count, sizeof *search->scope);
    if (!all->path || !search->links || !search->best || !search->scope) return kn_no_memory();
    KN_TRY(kn_bound_length(search));
    search->bound = KN_MIN(search->bound, most);
    return KNIGHT_OK;
}

static void read_best(const kn_longest *search, kn_long_path *found) {
    const kn_problem *problem = search->problem;
    found->length = 0;
    for (uint32_t i = 0; i < search->length; i++)
        if (!kn_is_span(&problem->graph, search->best[i]))
            found->order[found->length++] = search->best[i];
    if (kn_has_end(problem, KN_END) && !kn_has_end(problem, KN_START))
        kn_reverse_order(found->order, found->length);
    found->bound = KN_MAX(search->bound, search->length) - problem->required.count;
}

static void close_driver(driver *all) {
    kn_polisher_close(&all->polisher);
    kn_partial_close(&all->search.part);
    kn_blocks_close(&all->search.blocks);
    kn_graph_free(&all->subdivided);
    kn_pieces_free(&all->pieces);
    kn_free(all->path);
    kn_free(all->search.links);
    kn_free(all->search.best);
    kn_free(all->search.scope);
}

knight_status kn_longest_path(knight_job *job, const kn_problem *problem, uint64_t seed,
                              uint32_t lone, kn_long_path *found) {
    assert(lone == KN_NO_VERTEX || problem->required.count == 0);
    kn_end first = kn_has_end(problem, KN_START) ? KN_START : KN_END;
    driver all = {.search = {.job = job,
                             .problem = problem,
                             .given = {problem->ends[first], problem->ends[!first]},
                             .random = kn_random_new(seed, 0),
                             .stage = kn_begin_stage(),
                             .graph = &problem->graph,
                             .pieces = &problem->pieces}};
    kn_longest *search = &all.search;
    knight_status status = prepare(&all);
    if (status == KNIGHT_OK && lone != KN_NO_VERTEX) search->best[search->length++] = lone;
    if (status == KNIGHT_OK) status = search_in_rounds(&all);
    if (kn_yield_to_limit(job, status) && search->length) status = KNIGHT_OK;
    if (status == KNIGHT_OK && !search->length) status = KNIGHT_IMPOSSIBLE;
    if (status == KNIGHT_OK) read_best(search, found);
    close_driver(&all);
    return status;
}
