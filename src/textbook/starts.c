/* The starts from which a textbook method reaches a tour without a take-back. Every start has to be
 * tried: the order of moves is not symmetric, so a start says nothing of its mirror images.
 *
 * Without take-backs, Warnsdorff's rule need not count onward squares afresh. Each vertex keeps its
 * number, and a move lowers those round the square that it leaves, which are the very numbers that
 * choose the next square. Each move then waits for the one before, so several walks take turns, and
 * the processor overlaps them. Any other question is put to the search itself. */
#include <limits.h>
#include <stdatomic.h>

#include "base/scoped.h"
#include "base/workers.h"
#include "graph/colours.h"
#include "textbook/textbook.h"

enum { WALKS = 4 };

/* The number of a square that has been left. Its ways lower it, but never to a true number. */
enum { VISITED = 4 * KN_FAST_WAYS };

/* Fewer moves than this are not worth a thread. */
enum { MOVES_PER_THREAD = 1 << 18 };

typedef struct survey {
    knight_job *job;
    const kn_problem *problem;
    const knight_tour_options *options;
    bool *succeeds;
    uint32_t *starts; /* those to try */
    uint32_t count;
    _Atomic uint64_t taken; /* of them, by some thread */
} survey;

typedef struct walk {
    uint32_t at;     /* KN_NO_VERTEX after a dead end */
    uint8_t *onward; /* for each vertex */
} walk;

static uint32_t sum_onward(const kn_depth_first *search, const uint8_t *onward, uint32_t vertex) {
    uint32_t sum = 0;
    for (int way = 0; way < KN_FAST_WAYS; way++) {
        uint32_t next = search->ways[vertex][way];
        sum += next != vertex && onward[next] <= KN_FAST_WAYS ? onward[next] : 0;
    }
    return sum;
}

/* Chooses among this way and the later ones that are as good. */
static unsigned break_tie(const kn_depth_first *search, walk now, unsigned first, uint32_t depth) {
    const uint32_t *ways = search->ways[now.at];
    unsigned tied = 0;
    for (unsigned way = 0; way < KN_FAST_WAYS; way++)
        tied |= (unsigned)(now.onward[ways[way]] == now.onward[ways[first]]) << way;
    if (tied == 1U << first) return first;
    uint64_t least = UINT64_MAX;
    for (; tied; tied &= tied - 1) {
        unsigned way = (unsigned)__builtin_ctz(tied);
        uint64_t key = search->options->ties == KNIGHT_TIES_RANDOM
                           ? kn_lot(search->options, depth, ways[way])
                           : sum_onward(search, now.onward, ways[way]);
        least = KN_MIN(least, key * KN_FAST_WAYS + way);
    }
    return least % KN_FAST_WAYS;
}

/* The square that follows a walk of `depth` squares. */
static inline uint32_t advance(const kn_depth_first *search, walk now, uint32_t depth) {
    const uint32_t *ways = search->ways[now.at];
    unsigned least = UINT_MAX;
    now.onward[now.at] = VISITED;
#pragma GCC unroll 8
    for (unsigned way = 0; way < KN_FAST_WAYS; way++) {
        uint8_t *number = &now.onward[ways[way]];
        unsigned lowered = *number - 1U;
        *number = (uint8_t)lowered;
        least = KN_MIN(least, lowered * KN_FAST_WAYS + way);
    }
    if (least / KN_FAST_WAYS > KN_FAST_WAYS) return KN_NO_VERTEX;
    unsigned way = least % KN_FAST_WAYS;
    return ways[kn_weighs_ties(search->options) ? break_tie(search, now, way, depth) : way];
}

/* `numbers` has room for each walk's, and then holds those of the empty board. */
static knight_status walk_together(const survey *all, const kn_depth_first *search,
                                   uint8_t *numbers, const uint32_t *starts, uint32_t count) {
    const kn_problem *problem = all->problem;
    size_t squares = problem->graph.count;
    walk walks[WALKS];
    for (uint32_t i = 0; i < count; i++) {
        walks[i] = (walk){starts[i], numbers + i * squares};
        memcpy(walks[i].onward, numbers + WALKS * squares, squares);
    }
    for (uint32_t depth = 1, going = count; depth < squares && going; depth++) {
        KN_TRY(kn_poll_in_pass(all->job, depth));
        for (walk *each = walks; each < walks + count; each++) {
            if (each->at == KN_NO_VERTEX) continue;
            each->at = advance(search, *each, depth);
            going -= each->at == KN_NO_VERTEX;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (walks[i].at == KN_NO_VERTEX) continue;
        bool is_closed = kn_closes(problem, starts[i], walks[i].at);
        all->succeeds[starts[i]] = problem->closure != (is_closed ? KNIGHT_OPEN : KNIGHT_CLOSED);
    }
    return KNIGHT_OK;
}

static knight_status search_each(const survey *all, kn_depth_first *search, const uint32_t *starts,
                                 uint32_t count) {
    for (const uint32_t *start = starts; start < starts + count; start++) {
        if (!kn_fits_step(search, *start)) continue;
        kn_halt halt;
        KN_TRY(kn_depth_first_start(search, *start));
        KN_TRY(kn_depth_first_run(search, UINT64_MAX, &halt));
        all->succeeds[*start] = halt == KN_HALT_TOUR;
        kn_depth_first_retreat(search, 0);
    }
    return KNIGHT_OK;
}

static knight_status take_starts(survey *all) {
    const kn_graph *graph = &all->problem->graph;
    KN_SCOPED(kn_depth_first_close)
    kn_depth_first search = {.problem = all->problem, .options = all->options};
    KN_TRY(kn_depth_first_open(&search, all->job));
    search.meter.stage = NULL;
    KN_SCOPED_BLOCK uint8_t *numbers = NULL;
    if (search.ways && all->options->method == KNIGHT_METHOD_WARNSDORFF &&
        !kn_has_direction(all->problem)) {
        numbers = kn_alloc_raw(all->job, WALKS + 1, graph->count);
        if (!numbers) return kn_no_memory();
        for (uint32_t vertex = 0; vertex < graph->count; vertex++)
            numbers[WALKS * (size_t)graph->count + vertex] = (uint8_t)kn_degree(graph, vertex);
    }
    for (uint64_t first; (first = atomic_fetch_add(&all->taken, WALKS)) < all->count;) {
        uint32_t count = (uint32_t)KN_MIN(WALKS, all->count - first);
        KN_TRY(numbers ? walk_together(all, &search, numbers, all->starts + first, count)
                       : search_each(all, &search, all->starts + first, count));
        KN_TRY(kn_progress(all->job, "trying starts", (double)first / all->count));
    }
    return KNIGHT_OK;
}

static knight_status work(void *shared, unsigned worker) {
    (void)worker;
    survey *all = shared;
    knight_status status = take_starts(all);
    if (status != KNIGHT_OK) all->taken = all->count;
    return status;
}

static bool has_right_colour(const kn_problem *problem, uint32_t start) {
    kn_problem view = *problem;
    view.ends[KN_START] = start;
    return kn_argue_from_colours(kn_colouring_of(&view), view.closure, NULL) == KNIGHT_OK;
}

knight_status kn_try_each_start(knight_job *job, const kn_problem *problem,
                                const knight_tour_options *options, bool *succeeds) {
    assert(options->no_backtrack && !kn_has_end(problem, KN_START));
    uint32_t squares = problem->graph.count;
    KN_SCOPED_BLOCK uint32_t *starts = kn_alloc_raw(job, squares, sizeof *starts);
    if (!starts) return kn_no_memory();
    survey all = {job, problem, options, .succeeds = succeeds, .starts = starts};
    bool heeds_colours = !options->no_proofs && problem->pieces.alternates && squares > 1;
    for (uint32_t start = 0; start < squares; start++) {
        KN_TRY(kn_poll_in_pass(job, start));
        succeeds[start] = false;
        if (!heeds_colours || has_right_colour(problem, start)) starts[all.count++] = start;
    }
    uint64_t worthwhile = 1 + (uint64_t)all.count * squares / MOVES_PER_THREAD;
    return kn_run_workers((unsigned)KN_MIN(job->threads, worthwhile), work, &all);
}
