/* Answers a judge's batch of routes. The cases go through a pipeline: they are read in order,
 * solved on any thread, and written in order, so those before a damaged one are all answered.
 *
 * A contest's whole batch takes milliseconds, and on a busy machine so does waiting for a thread.
 * So one thread first does all by itself, and calls more once the work has proved long. */
#include <string.h>

#include "base/machine.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/pipeline.h"
#include "board/moves.h"
#include "grid/maze/maze.h"
#include "text/batch.h"

/* One thread reads for all, and keeps no more solvers busy than this. */
enum { MOST_SOLVERS = 8, MOST_SLOTS = 2 * MOST_SOLVERS };

/* Handing a small case to another thread costs more than solving it. So cases go in bundles, each
 * of which ends once it has so many squares. */
enum { BUNDLE_SQUARES = 1 << 16 };

/* Tiny and narrow cases take many bytes for a square. So a bundle also ends at so many bytes, or at
 * such a share of the memory that all the slots together stay a small part of it. */
enum { BUNDLE_BYTES = 1 << 17, BUNDLES_IN_MEMORY = 32 * MOST_SLOTS };

/* Seconds of solving after which more threads are called: about one time slice of the scheduler. A
 * bundle of so many squares may take as long by itself. */
static const double LONG_WORK = 0.003;
enum { LONG_BUNDLE = 1 << 22 };

typedef struct bundle {
    kn_case *cases;
    size_t case_count, case_capacity;
    kn_case_holes holes;
    int64_t squares;

    char *answers; /* as they are written */
    size_t answer_size, answer_capacity;
    knight_status status; /* of the first case that has no answer there */
} bundle;

typedef struct judge {
    knight_job *job;
    kn_lettering lettering;
    kn_batch batch;
    kn_output out;
    bool is_damaged;
    bool holds_bundle; /* the first slot has one that waits for the helpers */
    bundle slots[MOST_SLOTS];
    kn_maze_solver solvers[MOST_SOLVERS];
} judge;

static bool has_more(const judge *run) {
    return run->batch.cases_read < run->batch.cases && !run->is_damaged;
}

static knight_status add_case(judge *run, bundle *some) {
    KN_TRY(kn_reserve(run->job, &some->cases, &some->case_capacity, some->case_count + 1,
                      sizeof *some->cases));
    kn_case *next = &some->cases[some->case_count];
    KN_TRY(kn_batch_read(&run->batch, &some->holes, next));
    some->case_count++;
    some->squares += next->rows * next->cols;
    return KNIGHT_OK;
}

static bool is_full(const judge *run, const bundle *some) {
    size_t bytes =
        some->case_count * sizeof *some->cases + some->holes.count * sizeof *some->holes.words;
    return some->squares >= BUNDLE_SQUARES || bytes > BUNDLE_BYTES ||
           bytes > run->job->memory_limit / BUNDLES_IN_MEMORY;
}

static void fill_bundle(judge *run, bundle *some) {
    some->case_count = 0;
    some->holes.count = 0;
    some->squares = 0;
    while (has_more(run) && !is_full(run, some)) {
        some->status = add_case(run, some);
        run->is_damaged = some->status != KNIGHT_OK;
    }
}

static void spell(kn_lettering lettering, const uint8_t *restrict moves, size_t count,
                  char *restrict letters) {
    for (size_t i = 0; i < count; i++) letters[i] = lettering.letter_of[moves[i]];
}

/* `route` is the solver that found one, or NULL if there is none. */
static knight_status add_answer(const judge *run, bundle *some, const kn_maze_solver *route) {
    static const char YES[] = "Whinny\n", NO[] = "Neigh\n";
    size_t size = route ? strlen(YES) + route->move_count + 1 : strlen(NO);
    KN_TRY(
        kn_reserve(run->job, &some->answers, &some->answer_capacity, some->answer_size + size, 1));
    char *answer = some->answers + some->answer_size;
    some->answer_size += size;
    if (route) {
        memcpy(answer, YES, sizeof YES - 1);
        spell(run->lettering, route->moves, route->move_count, answer + strlen(YES));
        answer[size - 1] = '\n';
    } else {
        memcpy(answer, NO, size);
    }
    return KNIGHT_OK;
}

static knight_status solve_case(const judge *run, bundle *some, const kn_case *question,
                                kn_maze_solver *solver) {
    kn_maze maze = {.rows = question->rows,
                    .cols = question->cols,
                    .holes = some->holes.words + question->first_word,
                    .row_bits = question->row_bits,
                    .start = question->start,
                    .end = question->end};
    kn_maze_solver_forget(solver);
    knight_status status = kn_solve_maze(run->job, solver, &maze, run->lettering.order);
    if (status != KNIGHT_IMPOSSIBLE) KN_TRY(status);
    return add_answer(run, some, status == KNIGHT_OK ? solver : NULL);
}

static void solve_bundle(const judge *run, bundle *some, kn_maze_solver *solver) {
    knight_status status = KNIGHT_OK;
    some->answer_size = 0;
    for (size_t i = 0; i < some->case_count && status == KNIGHT_OK; i++)
        status = solve_case(run, some, &some->cases[i], solver);
    if (status != KNIGHT_OK) some->status = status;
}

static knight_status put_answers(judge *run, const bundle *some) {
    if (some->answer_size) kn_put_bytes(&run->out, some->answers, some->answer_size);
    KN_TRY(run->out.status);
    return some->status;
}

static knight_status prepare(void *shared, kn_item item, kn_supply *supply) {
    judge *run = shared;
    assert(!run->holds_bundle || item.slot == 0);
    if (run->holds_bundle)
        run->holds_bundle = false;
    else if (has_more(run))
        fill_bundle(run, &run->slots[item.slot]);
    else
        *supply = KN_NO_ITEM;
    return KNIGHT_OK;
}

static knight_status process(void *shared, kn_item item) {
    judge *run = shared;
    solve_bundle(run, &run->slots[item.slot], &run->solvers[item.worker]);
    return KNIGHT_OK;
}

static knight_status deliver(void *shared, kn_item item, kn_sequel *sequel) {
    judge *run = shared;
    *sequel = KN_NEXT_ITEM;
    return put_answers(run, &run->slots[item.slot]);
}

static knight_status run_solvers(judge *run, unsigned solvers) {
    kn_pipeline pipeline = {.shared = run,
                            .workers = solvers,
                            .slots = kn_slots_for(solvers),
                            .prepare = prepare,
                            .process = process,
                            .deliver = deliver};
    assert(pipeline.slots <= MOST_SLOTS);
    return kn_run_pipeline(&pipeline);
}

/* Until the batch ends, or a bundle is held for the helpers. */
static knight_status work_alone(judge *run) {
    bundle *some = &run->slots[0];
    double solving_time = 0;
    while (has_more(run)) {
        fill_bundle(run, some);
        bool is_long = solving_time > LONG_WORK || some->squares >= LONG_BUNDLE;
        run->holds_bundle = is_long && run->job->threads > 1 && has_more(run);
        if (run->holds_bundle) break;
        double begun = kn_now();
        solve_bundle(run, some, &run->solvers[0]);
        solving_time += kn_now() - begun;
        KN_TRY(put_answers(run, some));
    }
    return KNIGHT_OK;
}

static knight_status answer_cases(judge *run, knight_source batch) {
    KN_TRY(kn_batch_open(&run->batch, run->job, batch));
    KN_TRY(work_alone(run));
    if (run->holds_bundle) KN_TRY(run_solvers(run, KN_MIN(run->job->threads, MOST_SOLVERS)));
    return kn_batch_finish(&run->batch);
}

static knight_status judge_batch(knight_job *job, knight_source batch,
                                 const knight_judge_options *options, knight_sink sink) {
    judge run = {.job = job};
    KN_TRY(kn_read_lettering(job, options, &run.lettering));
    KN_TRY(kn_output_open(&run.out, job, sink, 0));
    knight_status status = answer_cases(&run, batch);
    for (size_t i = 0; i < MOST_SLOTS; i++) {
        kn_free(run.slots[i].cases);
        kn_free(run.slots[i].holes.words);
        kn_free(run.slots[i].answers);
    }
    for (size_t i = 0; i < MOST_SOLVERS; i++) kn_maze_solver_free(&run.solvers[i]);
    kn_lines_close(&run.batch.lines);
    knight_status writing = kn_output_close(&run.out);
    return status != KNIGHT_OK ? status : writing;
}

knight_status knight_judge(knight_job *job, knight_source batch,
                           const knight_judge_options *options, knight_sink sink) {
    return kn_public_status(judge_batch(job, batch, options, sink));
}
