/* Chooses between two methods. A decision diagram rejects nothing, so it serves narrow
 * boards of great length, but it is too large from about six rows on. Covers (covers.h) reach eight
 * rows, as long as enough of them are tours. The choice depends only on the question, and batch
 * number n only on the seed and n. So a seed means the same on every machine, and fewer samples are
 * the beginning of more. */
#include "frontier/uniform/uniform.h"

#include "base/bignum.h"
#include "base/meter.h"
#include "base/scoped.h"
#include "frontier/diagram.h"
#include "frontier/uniform/covers.h"

/* What is out of reach must be refused within a second or so, and these bound the work before. */
enum {
    WIDEST_DIAGRAM = 64,
    CHOICES_PER_TURN = 1 << 18,
    MOST_CHOICES = 1 << 23,
    MOST_LIMBS = 1 << 26,  /* for all nodes together: 512 MiB */
    TRIAL_TURNS = 1 << 24, /* if draws of covers find no tour in so many turns, they are too slow */

    /* The share of tours among covers falls exponentially with the length. Past so many squares the
     * trial hardly ever finds one, and the weights that it needs would take seconds. */
    MOST_COVERED_SQUARES = 640
};

/* 4 GiB of weights, which take some ten seconds. */
static const double MOST_PATTERNS = 1 << 30;

/* Squares in a batch. Covers need many draws side by side; ranks should not waste a single tour's
 * time on many. */
enum { COVER_BATCH = 1 << 18, RANK_BATCH = 1 << 14 };

typedef struct sampler {
    knight_job *job;
    const kn_uniform_request *request;
    kn_schedule schedule;
    bool has_diagram; /* if not, covers are drawn */
    kn_diagram diagram;
    kn_tier *tiers;
} sampler;

knight_status kn_refuse_uniform(knight_job *job, const char *excess) {
    return KN_FAIL(job, KNIGHT_UNDECIDED,
                   "exactly uniform tours are out of reach: this board is too %s", excess);
}

/* ---- From a diagram -------------------------------------------------------------------------- */

static bool is_below(const uint64_t *a, const uint64_t *b, size_t limbs) {
    size_t top = limbs - 1;
    while (top > 0 && a[top] == b[top]) top--;
    return a[top] < b[top];
}

/* Draws numbers with as many bits as the bound until one is below it, as half of them are. */
static void draw_below(kn_random *random, const uint64_t *bound, size_t limbs, uint64_t *number) {
    size_t top = limbs - 1;
    while (bound[top] == 0) top--;
    memset(number, 0, limbs * sizeof *number);
    do {
        for (size_t i = 0; i <= top; i++) number[i] = kn_random_next(random);
        number[top] >>= __builtin_clzll(bound[top]);
    } while (!is_below(number, bound, limbs));
}

/* At each node, the walks that take its link have the lower ranks. */
static void follow_rank(const kn_diagram *diagram, uint64_t *rank, kn_exit *exits) {
    for (uint32_t at = diagram->root; at != KN_DONE;) {
        const kn_node *node = &diagram->nodes[at];
        const uint64_t *taking = diagram->walks + node->taken * diagram->limbs;
        if (is_below(rank, taking, diagram->limbs)) {
            kn_join_ports(exits, node->link);
            at = node->taken;
        } else {
            kn_subtract_limbs(rank, diagram->limbs, taking, diagram->limbs);
            at = node->skipped;
        }
    }
}

/* Picks a number below the count of walks, and finds the walk of that rank (unranking, or the
 * recursive method of Nijenhuis and Wilf). It does so as often as the batch could hold tours. */
static knight_status draw_ranks(const sampler *all, kn_random *random, kn_tour_batch *batch) {
    const kn_diagram *diagram = &all->diagram;
    KN_SCOPED_BLOCK uint64_t *rank = kn_alloc_raw(all->job, diagram->limbs, sizeof *rank);
    if (!rank) return kn_no_memory();
    for (size_t i = 0; i < batch->capacity; i++) {
        draw_below(random, diagram->walks + diagram->root * diagram->limbs, diagram->limbs, rank);
        follow_rank(diagram, rank, batch->exits);
        kn_add_random_tour(batch, &all->schedule, random);
    }
    return kn_poll(all->job);
}

static knight_status try_diagram(sampler *all) {
    kn_diagram_limits limits = {.per_turn = CHOICES_PER_TURN, .in_all = MOST_CHOICES};
    KN_TRY(kn_diagram_build(all->job, &all->schedule, limits, &all->diagram));
    if (all->diagram.root == KN_DEAD_END) return KNIGHT_OK;
    for (size_t limbs = 1; all->diagram.count * limbs <= MOST_LIMBS; limbs *= 2) {
        KN_TRY(kn_count_walks(all->job, &all->diagram, limbs, &all->has_diagram));
        if (all->has_diagram) return KNIGHT_OK;
    }
    kn_diagram_free(&all->diagram);
    return KNIGHT_OK;
}

/* ---- From covers, and either way ------------------------------------------------------------- */

static size_t draws_per_batch(const sampler *all) {
    return (all->has_diagram ? RANK_BATCH : COVER_BATCH) / all->schedule.squares + 1;
}

/* Its draws are the same for every seed, so that a board is in reach for all seeds or for none. */
static knight_status run_trial(sampler *all) {
    KN_SCOPED(kn_tour_batch_close) kn_tour_batch batch = {0};
    KN_TRY(kn_tour_batch_open(all->job, &all->schedule, draws_per_batch(all), &batch));
    kn_random random = {0};
    for (uint64_t turns = 0; turns < TRIAL_TURNS;) {
        KN_TRY(kn_draw_covers(all->job, &all->schedule, all->tiers, &random, &batch, &turns));
        if (batch.count) return KNIGHT_OK;
    }
    return kn_refuse_uniform(all->job, "long");
}

static knight_status prepare_covers(sampler *all) {
    if (all->schedule.width > KN_WIDEST_PATTERN) return kn_refuse_uniform(all->job, "wide");
    if (all->schedule.squares > MOST_COVERED_SQUARES) return kn_refuse_uniform(all->job, "long");
    double patterns = kn_pattern_count(&all->schedule);
    if (patterns > MOST_PATTERNS) return kn_refuse_uniform(all->job, "large");
    KN_TRY(kn_require_memory(all->job, patterns * sizeof(uint32_t)));
    KN_TRY(kn_weigh_covers(all->job, &all->schedule, &all->tiers));
    return run_trial(all);
}

static knight_status draw_batch(void *user, kn_item item, kn_tour_batch *batch) {
    const sampler *all = user;
    kn_random random = kn_random_new(all->request->seed, item.number);
    if (all->has_diagram) return draw_ranks(all, &random, batch);
    uint64_t turns = 0;
    return kn_draw_covers(all->job, &all->schedule, all->tiers, &random, batch, &turns);
}

static knight_status sample(sampler *all, const kn_problem *problem) {
    kn_order_wish wish = {.widest = WIDEST_DIAGRAM};
    KN_TRY(kn_schedule_build(all->job, problem, wish, &all->schedule));
    if (!all->schedule.fits) return kn_refuse_uniform(all->job, "wide");
    if (!all->request->needs_covers) KN_TRY(try_diagram(all));
    if (!all->has_diagram) KN_TRY(prepare_covers(all));
    size_t draws = draws_per_batch(all);
    kn_batch_series series = {
        .schedule = &all->schedule,
        .receiver = &all->request->receiver,
        .stage = "drawing tours",
        .workers = (unsigned)KN_MIN(all->job->threads - 1, all->request->count / draws) + 1,
        .capacity = draws,
        .batches = UINT64_MAX, /* nobody knows how many draws will be rejected */
        .tours = all->request->count,
        .fill = draw_batch,
        .user = all};
    return kn_run_batches(all->job, &series);
}

/* One or two squares make no cycle. Their only tour may run either way, unless an end is given. */
static knight_status sample_tiny(knight_job *job, const kn_problem *problem,
                                 const kn_uniform_request *request) {
    const uint32_t orders[2][2] = {{0, 1}, {problem->graph.count - 1, 0}};
    kn_random random = kn_random_new(request->seed, 0);
    for (uint64_t i = 0; i < request->count; i++) {
        bool is_reversed = kn_has_direction(problem) ? !kn_is_answer(problem, orders[0])
                                                     : kn_random_below(&random, 2);
        if (!request->receiver.visit(request->receiver.user, orders[is_reversed], NULL)) break;
        KN_TRY(kn_poll_in_pass(job, i));
    }
    return KNIGHT_OK;
}

knight_status kn_visit_uniform(knight_job *job, const kn_problem *problem,
                               const kn_uniform_request *request) {
    if (request->count == 0) return KNIGHT_OK;
    if (problem->graph.count < 3) return sample_tiny(job, problem, request);
    sampler all = {.job = job, .request = request};
    knight_status status = sample(&all, problem);
    kn_tiers_free(&all.schedule, all.tiers);
    kn_diagram_free(&all.diagram);
    kn_schedule_free(&all.schedule);
    return status;
}
