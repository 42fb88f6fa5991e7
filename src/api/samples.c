/* Many unpatterned tours. Draw number n depends only on the seed and n, so threads may make the
 * draws in any order; the calling thread hands them on in order, and skips any that it has seen.
 *
 * The solver favours some corners and directions. So each tour is moved by a random symmetry of the
 * question, after which a tour and all its images are equally likely. */
#include <inttypes.h>

#include "api/tour.h"
#include "base/memory.h"
#include "base/pipeline.h"
#include "base/table.h"
#include "board/compile.h"
#include "board/motion.h"
#include "check/verify.h"
#include "cycle/cycle.h"

enum {
    BATCH_SQUARES = 1 << 13,   /* some hundred microseconds of work: worth waking a thread for */
    MOST_WORKERS = 64,         /* the caller's thread must visit every tour; more would only wait */
    MOST_REMEMBERED = 1 << 24, /* tours, in 272 MiB */

    /* After so many repeats in a row, the board seems to have no new tours. If one of n tours is
     * still missing, 8n even draws overlook it once in 3,000 times. */
    LEAST_PATIENCE = 32,
    PATIENCE_PER_TOUR = 8,
    MOST_PATIENCE = 2000
};

/* The tours handed on so far. When no new one comes, another round begins, in which each may come
 * once more. */
typedef struct history {
    kn_table hashes;
    uint8_t *rounds; /* the last of each */
    bool was_cleared;
    uint8_t round;
    size_t in_round;
    size_t repeats; /* in a row */
} history;

typedef struct sampler {
    knight_job *job;
    const knight_board *board;
    kn_demand demand;
    knight_path_fn *visit;
    void *user;
    uint64_t wanted;
    uint64_t visited;

    knight_path *model; /* the first tour found, whose board and length all share */
    kn_problem problem;
    kn_circuit circuit; /* empty where each draw needs the whole solver */
    kn_motion motions[KN_MOTIONS];
    uint32_t motion_count;
    history seen;

    size_t per_batch;
    uint64_t delivered; /* batches */
    kn_cover covers[MOST_WORKERS];
    knight_square *batches; /* slot after slot */
} sampler;

static void find_motions(sampler *all) {
    const knight_board *board = all->board;
    all->motions[all->motion_count++] = KN_IDENTITY;
    if (board->clue_count) return;
    for (kn_motion motion = KN_IDENTITY + 1; motion < KN_MOTIONS; motion++)
        if (kn_keeps_board(board, motion) && kn_keeps_ends(board, motion) &&
            (!board->has_start ||
             kn_same_square(kn_image(board, motion, board->start), board->start)))
            all->motions[all->motion_count++] = motion;
}

static void move_at_random(const sampler *all, kn_random *random, knight_path *tour) {
    const knight_board *board = all->board;
    kn_motion motion = all->motions[kn_random_below(random, all->motion_count)];
    for (uint64_t i = 0; i < tour->length; i++)
        tour->squares[i] = kn_image(board, motion, tour->squares[i]);
    if (!kn_has_pins(board) && kn_random_below(random, 2))
        kn_reverse_squares(tour->squares, (size_t)tour->length);
}

/* The solver's quick way, without its set-up. It may fail to find a tour. */
static knight_status draw_quickly(const sampler *all, kn_cover *cover, knight_path *tour,
                                  bool *found) {
    KN_TRY(kn_try_cycle(cover, true, found));
    if (!*found) return KNIGHT_OK;
    uint32_t *order = cover->queue;
    kn_skip_spans(&all->circuit.graph, &all->circuit.subdivided, *cover->links);
    KN_TRY(kn_circuit_read(cover->job, &all->circuit, *cover->links, &cover->random, order));
    kn_place_order(&all->problem.graph, order, tour);
    *found = all->demand.closure != KNIGHT_OPEN || !knight_path_is_closed(tour);
    return KNIGHT_OK;
}

static knight_status draw_surely(const sampler *all, uint64_t seed, knight_path *tour) {
    knight_path *found;
    KN_TRY(kn_search_tour(all->job, all->board, kn_with_seed(all->demand, seed), &found, NULL));
    knight_path_squares(found, 1, tour->squares, SIZE_MAX);
    knight_path_free(found);
    return KNIGHT_OK;
}

static knight_status draw(const sampler *all, kn_cover *cover, uint64_t number, knight_path *tour) {
    kn_random random = kn_random_new(all->demand.seed, number);
    uint64_t seed = kn_random_next(&random);
    bool found = false;
    if (all->circuit.problem) {
        cover->random = (kn_random){seed};
        KN_TRY(draw_quickly(all, cover, tour, &found));
    }
    if (!found) KN_TRY(draw_surely(all, seed, tour));
    if (!all->demand.magic) move_at_random(all, &random, tour); /* which could spoil the sums */
    return kn_verify_tour(all->job, tour, all->demand.closure);
}

static knight_path tour_in_batch(const sampler *all, size_t slot, size_t place) {
    return (knight_path){.board = all->model->board,
                         .length = all->model->length,
                         .squares =
                             all->batches + (slot * all->per_batch + place) * all->model->length};
}

/* No more batches are begun than would do if none of their tours were a repeat. */
static knight_status prepare_batch(void *shared, kn_item item, kn_supply *supply) {
    const sampler *all = shared;
    uint64_t under_way = item.number - all->delivered;
    if (under_way * all->per_batch >= all->wanted - all->visited) *supply = KN_NO_ITEM;
    return KNIGHT_OK;
}

static knight_status draw_batch(void *shared, kn_item item) {
    sampler *all = shared;
    /* On this thread's stack, since neighbours in the array would share a cache line. */
    kn_cover cover = all->covers[item.worker];
    knight_status status = KNIGHT_OK;
    for (size_t i = 0; i < all->per_batch && status == KNIGHT_OK && !kn_is_abandoned(item); i++) {
        knight_path tour = tour_in_batch(all, item.slot, i);
        status = draw(all, &cover, item.number * all->per_batch + i, &tour);
    }
    all->covers[item.worker] = cover;
    return status;
}

static uint64_t hash_tour(const knight_path *tour) {
    uint64_t hash = 0;
    for (uint64_t i = 0; i < tour->length; i++) {
        hash = (hash ^ hash >> 29) * UINT64_C(0x9e3779b97f4a7c15);
        hash += kn_cell_of(tour->board, tour->squares[i]);
    }
    return kn_mix(hash);
}

static knight_status make_room(knight_job *job, history *seen) {
    if (seen->hashes.count < seen->hashes.room) return KNIGHT_OK;
    seen->was_cleared = true;
    return kn_table_reset(job, &seen->hashes, seen->hashes.room);
}

static bool is_new_in_round(history *seen, const knight_path *tour) {
    if (seen->repeats >=
        KN_MIN(LEAST_PATIENCE + PATIENCE_PER_TOUR * seen->in_round, MOST_PATIENCE)) {
        seen->round++;
        seen->in_round = 0;
        seen->repeats = 0;
    }
    uint64_t hash = hash_tour(tour);
    uint32_t known = seen->hashes.count;
    uint32_t number = kn_table_put(&seen->hashes, &hash);
    if (number < known && seen->rounds[number] == seen->round) {
        seen->repeats++;
        return false;
    }
    seen->rounds[number] = seen->round;
    seen->in_round++;
    seen->repeats = 0;
    return true;
}

static knight_status visit_batch(void *shared, kn_item item, kn_sequel *sequel) {
    sampler *all = shared;
    all->delivered++;
    for (size_t i = 0; i < all->per_batch; i++) {
        knight_path tour = tour_in_batch(all, item.slot, i);
        KN_TRY(make_room(all->job, &all->seen));
        if (!is_new_in_round(&all->seen, &tour)) continue;
        all->visited++;
        if (!all->visit(all->user, &tour) || all->visited == all->wanted) {
            *sequel = KN_ENOUGH;
            return KNIGHT_OK;
        }
    }
    return kn_progress(all->job, "drawing tours", (double)all->visited / (double)all->wanted);
}

static knight_status run_sampler(sampler *all) {
    knight_job *job = all->job;
    uint64_t length = all->model->length;
    all->per_batch = 1;
    if (length >= 3 && !all->board->clue_count && !all->demand.symmetry && !all->demand.magic) {
        KN_TRY(kn_compile(job, all->board, all->demand.closure, &all->problem));
        KN_TRY(kn_circuit_open(&all->circuit, job, &all->problem));
        all->per_batch = (size_t)KN_MIN(BATCH_SQUARES / length + 1, all->wanted);
    }
    find_motions(all);
    KN_TRY(kn_table_resize(job, &all->seen.hashes, KN_MIN(all->wanted, MOST_REMEMBERED)));
    all->seen.rounds = kn_alloc_raw(job, all->seen.hashes.room, sizeof *all->seen.rounds);
    if (!all->seen.rounds) return kn_no_memory();

    /* One search for a magic tour takes all the threads. */
    uint64_t workers = all->demand.magic ? 1 : KN_MIN(job->threads, MOST_WORKERS);
    workers = KN_MIN(workers, all->wanted / all->per_batch);
    kn_pipeline draws = {.shared = all,
                         .workers = (unsigned)workers,
                         .slots = kn_slots_for((unsigned)workers),
                         .prepare = prepare_batch,
                         .process = draw_batch,
                         .deliver = visit_batch};
    for (unsigned worker = 0; all->circuit.problem && worker < workers; worker++)
        KN_TRY(kn_cover_open(&all->covers[worker], job, &all->circuit.subdivided));
    all->batches = kn_alloc_raw(job, draws.slots * all->per_batch * length, sizeof *all->batches);
    return all->batches ? kn_run_pipeline(&draws) : kn_no_memory();
}

static void report_repeats(const sampler *all) {
    size_t different = all->seen.hashes.count;
    if (all->seen.was_cleared || different == all->visited)
        kn_explain(all->job, "%s", "");
    else if (different == 1)
        kn_explain(all->job, "only one tour was found, so all %" PRIu64 " are the same",
                   all->visited);
    else
        kn_explain(all->job,
                   "only %zu different tours were found, so some of the %" PRIu64 " repeat",
                   different, all->visited);
}

static knight_status sample_tours(knight_job *job, const knight_board *board,
                                  const knight_tour_options *options, uint64_t count,
                                  knight_path_fn *visit, void *user) {
    knight_tour_options chosen;
    KN_TRY(kn_read_auto_options(job, board, options, "sampling", &chosen));
    if (chosen.uniform) return kn_sample_uniformly(job, board, &chosen, count, visit, user);
    sampler all = {.job = job,
                   .board = board,
                   .demand = kn_demand_of(&chosen),
                   .visit = visit,
                   .user = user,
                   .wanted = count,
                   .seen.hashes = kn_table_for(1, 0)};
    kn_reason why = {0};
    knight_status status =
        kn_search_tour(job, board, kn_without_seed(all.demand), &all.model, &why);
    KN_TRY(kn_conclude_tours(job, board, &chosen, status, &why));
    if (count) status = run_sampler(&all);
    if (status == KNIGHT_OK) report_repeats(&all);
    kn_free(all.batches);
    for (size_t i = 0; i < KN_LENGTH(all.covers); i++) kn_cover_close(&all.covers[i]);
    kn_table_free(&all.seen.hashes);
    kn_free(all.seen.rounds);
    kn_circuit_close(&all.circuit);
    kn_problem_free(&all.problem);
    knight_path_free(all.model);
    return status;
}

knight_status knight_sample_tours(knight_job *job, const knight_board *board,
                                  const knight_tour_options *options, uint64_t count,
                                  knight_path_fn *visit, void *user) {
    return kn_public_status(sample_tours(job, board, options, count, visit, user));
}
