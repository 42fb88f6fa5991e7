/* The public calls that set puzzles. Each puzzle of a series has its own seed, so threads can set
 * them side by side; repeats are then dropped in the order of the series. */
#include <inttypes.h>
#include <string.h>

#include "api/tour.h"
#include "base/memory.h"
#include "base/meter.h"
#include "base/pipeline.h"
#include "base/table.h"
#include "board/compile.h"
#include "grid/pose.h"
#include "puzzle/setter.h"

enum {
    /* After so many repeats in a row, the board is taken to have run out of tours; of puzzles. With
     * a tenth of them still unused, that happens about once in 30 series, and once in 10^9. */
    MOST_REPEATED_TOURS = 32,
    MOST_REPEATED_PUZZLES = 200
};

typedef struct slot {
    knight_board *board; /* with the clues */
    knight_path *solution;
    knight_status status; /* KNIGHT_OK or KNIGHT_IMPOSSIBLE */
    kn_reason why;
} slot;

typedef struct series {
    knight_job *job;
    const knight_board *board;
    knight_puzzle_options options; /* with the difficulty and the seed of the grade being set */
    uint64_t count;
    uint64_t grade_end; /* the puzzles up to and with that grade's */
    bool is_ended;      /* by the visitor */
    knight_puzzle_fn *visit;
    void *user;
    slot *kept; /* if not NULL, the puzzle goes here and is not visited */

    kn_problem problem;
    uint32_t *tour; /* that of the options, as an order */
    slot *slots;
    uint64_t under_way, delivered;
    kn_table seen;    /* hashes; two with the same only cost us another puzzle */
    unsigned repeats; /* since the last new puzzle */
    bool shares_tours;

    knight_progress_fn *progress; /* the caller's own */
    void *progress_user;
    double done_of_own; /* of the puzzle that the calling thread is setting */
    double done;
} series;

/* Stands in for the caller's function, so that the searches within report the whole job. */
static bool report_whole(void *user, const char *stage, double done) {
    series *all = user;
    (void)stage;
    (void)done;
    double whole = ((double)all->delivered + all->done_of_own) / (double)all->count;
    all->done = KN_MAX(all->done, KN_MIN(whole, 1));
    const char *name = all->count == 1 ? "setting the puzzle" : "setting the puzzles";
    return all->progress(all->progress_user, name, all->done);
}

static knight_status remember(series *all, uint64_t hash, bool *is_new) {
    KN_TRY(kn_table_reserve(all->job, &all->seen, 1));
    uint32_t before = all->seen.count;
    *is_new = kn_table_put(&all->seen, &hash) == before;
    return KNIGHT_OK;
}

static knight_status is_fresh(series *all, const slot *puzzle, bool *is_new) {
    uint64_t tour_hash = 1;
    uint64_t clue_hash = 2;
    for (uint64_t i = 0; i < puzzle->solution->length; i++) {
        uint64_t cell = kn_cell_of(puzzle->board, puzzle->solution->squares[i]);
        tour_hash = kn_mix(tour_hash + cell);
        clue_hash = kn_mix(clue_hash + (kn_clue_at(puzzle->board, cell) ? cell + 1 : 0));
    }
    if (all->repeats >= MOST_REPEATED_TOURS) all->shares_tours = true;
    KN_TRY(remember(all, tour_hash, is_new));
    if (!*is_new && !all->shares_tours) return KNIGHT_OK;
    return remember(all, clue_hash, is_new);
}

static knight_status prepare(void *shared, kn_item item, kn_supply *supply) {
    series *all = shared;
    (void)item;
    if (all->delivered + all->under_way == all->grade_end)
        *supply = KN_NO_ITEM;
    else
        all->under_way++;
    return KNIGHT_OK;
}

static void empty_slot(slot *own) {
    knight_board_free(own->board);
    knight_path_free(own->solution);
    kn_reason_free(&own->why);
    *own = (slot){0};
}

static knight_status put_on_board(const series *all, const kn_puzzle *puzzle, slot *own) {
    const kn_problem *problem = &puzzle->problem;
    KN_TRY(knight_board_copy(all->job, all->board, &own->board));
    for (uint32_t vertex = 0; vertex < problem->graph.count; vertex++) {
        KN_TRY(kn_poll_in_pass(all->job, vertex));
        knight_square square = kn_graph_square(&problem->graph, vertex);
        KN_TRY(knight_board_set_clue(all->job, own->board, square, problem->steps[vertex]));
    }
    return kn_verify_order(all->job, all->board, problem, puzzle->solution, &own->solution);
}

static knight_status process(void *shared, kn_item item) {
    series *all = shared;
    slot *own = &all->slots[item.slot];
    knight_puzzle_options options = all->options;
    /* Not the seed plus the number: booklets from neighbouring seeds would share their puzzles. */
    if (item.number) options.seed = kn_random_new(options.seed, item.number + 1).state;
    double unreported;
    double *done = item.worker == 0 ? &all->done_of_own : &unreported;
    kn_puzzle puzzle;
    empty_slot(own);
    own->status =
        kn_set_puzzle(all->job, &all->problem, &options, all->tour, done, &puzzle, &own->why);
    if (own->status == KNIGHT_OK) own->status = put_on_board(all, &puzzle, own);
    kn_free(puzzle.solution);
    *done = 0;
    return own->status == KNIGHT_IMPOSSIBLE ? KNIGHT_OK : own->status;
}

static knight_status deliver(void *shared, kn_item item, kn_sequel *sequel) {
    series *all = shared;
    slot *own = &all->slots[item.slot];
    kn_demand demand = {.closure = all->options.closure};
    KN_TRY(kn_report_reason(all->job, all->board, demand, own->status, &own->why));
    all->under_way--;
    if (all->kept) {
        *all->kept = *own;
        *own = (slot){0};
        *sequel = KN_ENOUGH;
        return KNIGHT_OK;
    }
    bool is_new;
    KN_TRY(is_fresh(all, own, &is_new));
    all->repeats = is_new ? 0 : all->repeats + 1;
    if (all->repeats == MOST_REPEATED_PUZZLES)
        return KN_FAIL(all->job, KNIGHT_UNDECIDED,
                       "only %" PRIu64 " of %" PRIu64 " different puzzles could be found",
                       all->delivered, all->count);
    if (!is_new) return KNIGHT_OK;
    all->delivered++;
    all->is_ended = !all->visit(all->user, own->board, own->solution);
    if (all->is_ended) *sequel = KN_ENOUGH;
    return KNIGHT_OK;
}

static knight_status check_given_tour(const series *all) {
    const knight_path *given = all->options.tour;
    knight_check_options demands = {.size = sizeof demands, .closure = all->options.closure};
    knight_path *tour;
    KN_TRY(kn_path_stored(all->job, all->board, given->length, &tour));
    knight_path_squares(given, 1, tour->squares, SIZE_MAX);
    knight_status status = knight_check_path(all->job, tour, &demands, NULL, NULL);
    knight_path_free(tour);
    if (status != KNIGHT_IMPOSSIBLE) return status;
    return KN_FAIL(all->job, status, "the tour to be set is invalid: %s",
                   knight_job_message(all->job));
}

/* Each grade draws its own tours from a seed, or a mixed booklet would repeat every answer. The
 * page undoes this, since its addresses hold seeds and must keep their puzzles. */
static uint64_t seed_for_grade(uint64_t seed, knight_difficulty grade) {
    enum { FIRST_GRADE_BIT = 40 };
    return grade == KNIGHT_DIFFICULTY_HARD ? seed : seed ^ (uint64_t)grade << FIRST_GRADE_BIT;
}

static knight_status check_grades(const series *all) {
    const knight_puzzle_options *options = &all->options;
    unsigned seen = 0;
    if (options->grade_count && options->difficulty)
        return KN_FAIL(all->job, KNIGHT_BAD_INPUT, "give one difficulty or a list, not both");
    for (size_t i = 0; i < options->grade_count; i++) {
        knight_difficulty grade = options->grades[i];
        KN_TRY(kn_require_choice(all->job, grade, KNIGHT_DIFFICULTY_HARD, "difficulty"));
        if (seen >> grade & 1)
            return KN_FAIL(all->job, KNIGHT_BAD_INPUT, "each difficulty may be listed only once");
        seen |= 1U << grade;
    }
    if (all->count == 0 || all->count >= options->grade_count) return KNIGHT_OK;
    return KN_FAIL(all->job, KNIGHT_BAD_INPUT, "%zu difficulties need at least as many puzzles",
                   options->grade_count);
}

static uint64_t share_of_grade(const knight_puzzle_options *options, uint64_t count, size_t grade) {
    size_t grades = KN_MAX(options->grade_count, 1);
    return count / grades + (grade < count % grades);
}

knight_difficulty knight_series_difficulty(const knight_puzzle_options *options, uint64_t count,
                                           uint64_t index) {
    knight_puzzle_options chosen = {0};
    if (options) memcpy(&chosen, options, KN_MIN(options->size, sizeof chosen));
    for (size_t grade = 0; grade < chosen.grade_count; grade++) {
        uint64_t share = share_of_grade(&chosen, count, grade);
        if (index < share) return chosen.grades[grade];
        index -= share;
    }
    return chosen.difficulty;
}

static knight_status read_options(series *all, const knight_puzzle_options *given) {
    knight_job *job = all->job;
    knight_puzzle_options *options = &all->options;
    KN_TRY(kn_read_options(job, given, options, sizeof *options));
    KN_TRY(kn_require_tour_board(job, all->board, options->closure));
    KN_TRY(kn_require_choice(job, options->difficulty, KNIGHT_DIFFICULTY_HARD, "difficulty"));
    KN_TRY(check_grades(all));
    uint64_t squares = knight_board_free_squares(all->board);
    if (options->clues > squares)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the board has only %" PRIu64 " squares for clues",
                       squares);
    all->shares_tours = options->tour != NULL;
    return options->tour ? check_given_tour(all) : KNIGHT_OK;
}

static knight_status pose(series *all) {
    kn_demand demand = {.closure = all->options.closure};
    kn_reason why = {0};
    knight_status status = kn_pose(all->job, all->board, demand.closure, &all->problem, &why);
    KN_TRY(kn_report_reason(all->job, all->board, demand, status, &why));
    if (!all->options.tour) return KNIGHT_OK;
    all->tour = kn_alloc_raw(all->job, all->problem.graph.count, sizeof *all->tour);
    if (!all->tour) return kn_no_memory();
    return kn_order_of_path(all->job, &all->problem.graph, all->options.tour, all->tour);
}

static knight_status run_pipeline(series *all) {
    knight_job *job = all->job;
    unsigned workers = (unsigned)KN_MIN(job->threads, all->count);
    kn_pipeline pipeline = {.shared = all,
                            .workers = workers,
                            .slots = kn_slots_for(workers),
                            .prepare = prepare,
                            .process = process,
                            .deliver = deliver};
    all->slots = kn_alloc(job, pipeline.slots, sizeof *all->slots);
    if (!all->slots) return kn_no_memory();

    all->progress = job->progress;
    all->progress_user = job->progress_user;
    if (all->progress) knight_job_set_progress(job, report_whole, all);
    knight_status status = kn_run_pipeline(&pipeline);
    knight_job_set_progress(job, all->progress, all->progress_user);

    for (size_t i = 0; i < pipeline.slots; i++) empty_slot(&all->slots[i]);
    kn_free(all->slots);
    return status;
}

/* The grades remember each other's puzzles, so that no solution comes twice. */
static knight_status run_grades(series *all) {
    knight_puzzle_options *options = &all->options;
    uint64_t seed = options->seed;
    for (size_t grade = 0; all->grade_end < all->count && !all->is_ended; grade++) {
        if (options->grade_count) options->difficulty = options->grades[grade];
        options->seed = seed_for_grade(seed, options->difficulty);
        all->grade_end += share_of_grade(options, all->count, grade);
        KN_TRY(run_pipeline(all));
    }
    return KNIGHT_OK;
}

static knight_status run_series(series *all, const knight_puzzle_options *options) {
    KN_TRY(read_options(all, options));
    if (all->count == 0) return KNIGHT_OK;
    all->seen = kn_table_for(1, 0);
    knight_status status = pose(all);
    if (status == KNIGHT_OK) status = run_grades(all);
    kn_table_free(&all->seen);
    kn_free(all->tour);
    kn_problem_free(&all->problem);
    return status;
}

knight_status knight_make_puzzles(knight_job *job, const knight_board *board,
                                  const knight_puzzle_options *options, uint64_t count,
                                  knight_puzzle_fn *visit, void *user) {
    series all = {.job = job, .board = board, .count = count, .visit = visit, .user = user};
    return kn_public_status(run_series(&all, options));
}

knight_status knight_make_puzzle(knight_job *job, const knight_board *board,
                                 const knight_puzzle_options *options, knight_board **puzzle,
                                 knight_path **solution) {
    slot made = {0};
    series all = {.job = job, .board = board, .count = 1, .kept = &made};
    knight_status status = run_series(&all, options);
    assert((status == KNIGHT_OK) == (made.board != NULL));
    *puzzle = made.board;
    if (solution)
        *solution = made.solution;
    else
        knight_path_free(made.solution);
    return kn_public_status(status);
}
