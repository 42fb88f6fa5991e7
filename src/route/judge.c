/* Answers a judge's batch of routes. The cases go through a pipeline: they are read in order,
 * solved on any thread, and written in order, so those before a damaged one are all answered.
 *
 * A contest's whole batch takes milliseconds, and on a busy machine so does waiting for a thread.
 * So one thread first does all by itself, and calls more once the work has proved long. */
#include "base/machine.h"
#include "base/memory.h"
#include "base/output.h"
#include "base/pipeline.h"
#include "board/moves.h"
#include "grid/maze/maze.h"
#include "text/batch.h"

/* One thread reads for all, and keeps no more solvers busy than this. */
enum { MOST_SOLVERS = 8, MOST_SLOTS = 2 * MOST_SOLVERS };

/* Below so many squares, handing a case to another thread costs more than solving it. */
enum { WORTH_A_THREAD = 1 << 14 };

/* Seconds of solving after which more threads are called: about one time slice of the scheduler. A
 * case of so many squares may take as long by itself. */
static const double LONG_WORK = 0.003;
enum { LONG_CASE = 1 << 22 };

typedef struct slot {
    kn_case question;
    bool has_route;
    char *letters;
    size_t letter_count, letter_capacity;
} slot;

typedef struct judge {
    knight_job *job;
    kn_lettering lettering;
    kn_batch batch;
    kn_output out;
    bool holds_case; /* the first slot has one that waits for the helpers */
    slot slots[MOST_SLOTS];
    kn_maze_solver solvers[MOST_SOLVERS];
} judge;

static knight_status read_case(void *shared, kn_item item, kn_supply *supply) {
    judge *run = shared;
    kn_case *question = &run->slots[item.slot].question;
    if (run->holds_case) {
        assert(item.slot == 0);
        run->holds_case = false;
        return KNIGHT_OK;
    }
    if (run->batch.cases_read == run->batch.cases) {
        *supply = KN_NO_ITEM;
        return KNIGHT_OK;
    }
    KN_TRY(kn_batch_read(&run->batch, question));
    if (question->rows * question->cols < WORTH_A_THREAD) *supply = KN_SMALL_ITEM;
    return KNIGHT_OK;
}

static void spell(kn_lettering lettering, const uint8_t *restrict moves, size_t count,
                  char *restrict letters) {
    for (size_t i = 0; i < count; i++) letters[i] = lettering.letter_of[moves[i]];
}

static knight_status solve(const judge *run, slot *next, kn_maze_solver *solver) {
    kn_maze maze = {.rows = next->question.rows,
                    .cols = next->question.cols,
                    .holes = next->question.holes,
                    .row_bits = next->question.row_bits,
                    .start = next->question.start,
                    .end = next->question.end};
    kn_maze_solver_forget(solver);
    knight_status status = kn_solve_maze(run->job, solver, &maze, run->lettering.order);
    next->has_route = status == KNIGHT_OK;
    if (status == KNIGHT_IMPOSSIBLE) return KNIGHT_OK;
    KN_TRY(status);
    next->letter_count = solver->move_count;
    KN_TRY(kn_reserve(run->job, &next->letters, &next->letter_capacity, next->letter_count, 1));
    spell(run->lettering, solver->moves, next->letter_count, next->letters);
    return KNIGHT_OK;
}

static knight_status solve_case(void *shared, kn_item item) {
    judge *run = shared;
    return solve(run, &run->slots[item.slot], &run->solvers[item.worker]);
}

static knight_status put_answer(judge *run, const slot *next) {
    if (next->has_route) {
        kn_put_text(&run->out, "Whinny\n");
        kn_put_bytes(&run->out, next->letters, next->letter_count);
        kn_put_char(&run->out, '\n');
    } else {
        kn_put_text(&run->out, "Neigh\n");
    }
    return run->out.status;
}

static knight_status write_answer(void *shared, kn_item item, kn_sequel *sequel) {
    judge *run = shared;
    *sequel = KN_NEXT_ITEM;
    return put_answer(run, &run->slots[item.slot]);
}

static knight_status run_solvers(judge *run, unsigned solvers) {
    kn_pipeline pipeline = {.shared = run,
                            .workers = solvers,
                            .slots = kn_slots_for(solvers),
                            .prepare = read_case,
                            .process = solve_case,
                            .deliver = write_answer};
    assert(pipeline.slots <= MOST_SLOTS);
    return kn_run_pipeline(&pipeline);
}

/* Until the batch ends, or a case is held for the helpers. */
static knight_status work_alone(judge *run) {
    const kn_case *next = &run->slots[0].question;
    double solving_time = 0; /* of the cases that are worth a thread */
    while (run->batch.cases_read < run->batch.cases) {
        KN_TRY(kn_batch_read(&run->batch, &run->slots[0].question));
        bool is_last = run->batch.cases_read == run->batch.cases;
        bool may_share =
            run->job->threads > 1 && !is_last && next->rows * next->cols >= WORTH_A_THREAD;
        run->holds_case =
            may_share && (solving_time > LONG_WORK || next->rows * next->cols >= LONG_CASE);
        if (run->holds_case) break;
        double begun = may_share ? kn_now() : 0;
        KN_TRY(solve(run, &run->slots[0], &run->solvers[0]));
        if (may_share) solving_time += kn_now() - begun;
        KN_TRY(put_answer(run, &run->slots[0]));
    }
    return KNIGHT_OK;
}

static knight_status answer_cases(judge *run, knight_source batch) {
    KN_TRY(kn_batch_open(&run->batch, run->job, batch));
    KN_TRY(work_alone(run));
    if (run->holds_case) KN_TRY(run_solvers(run, KN_MIN(run->job->threads, MOST_SOLVERS)));
    return kn_batch_finish(&run->batch);
}

static knight_status judge_batch(knight_job *job, knight_source batch,
                                 const knight_judge_options *options, knight_sink sink) {
    judge run = {.job = job};
    KN_TRY(kn_read_lettering(job, options, &run.lettering));
    KN_TRY(kn_output_open(&run.out, job, sink, 0));
    knight_status status = answer_cases(&run, batch);
    for (size_t i = 0; i < MOST_SLOTS; i++) {
        kn_free(run.slots[i].question.holes);
        kn_free(run.slots[i].letters);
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
