/* Gives each tour its verdict, and an invalid one a hint where other options would make it valid.
 */
#include <string.h>

#include "check/describe.h"
#include "check/trial.h"

typedef struct court {
    knight_job *job;
    knight_check_options options;
    knight_verdict_fn *visit;
    void *user;
    bool stopped;
    char first_fault[KN_FAULT_SIZE];
} court;

static kn_walk new_walk(const kn_trial *trial, const knight_board *board) {
    const knight_check_options *options = trial->options;
    const kn_written *written = trial->written;
    bool has_no_gaps = written && written->notation != KN_AS_GRID;
    return (kn_walk){.job = trial->job,
                     .board = board,
                     .closure = options->closure || !written || options->wrap ? options->closure
                                                                              : written->closure,
                     .spelling = trial->spelling,
                     .is_route = options->route,
                     .gaps_are_holes =
                         has_no_gaps && options->hole_marks && strchr(options->hole_marks, '.'),
                     .keeps_all = options->keep_path};
}

static knight_status would_pass(const kn_trial *trial, knight_wrap wrap, bool gaps_are_holes,
                                bool *passes) {
    knight_board board = *trial->board;
    board.wrap = wrap;
    kn_walk walk = new_walk(trial, &board);
    walk.gaps_are_holes |= gaps_are_holes;
    knight_status status = kn_walk_open(&walk);
    if (status == KNIGHT_OK) status = kn_follow_tour(trial, &walk);
    *passes = !walk.fault[0];
    kn_walk_close(&walk);
    return status;
}

/* The marks of a grid's gaps, as --holes takes them. A list shows none, and takes the dot. */
static void list_gap_marks(const kn_trial *trial, char marks[32]) {
    const kn_written *grid = trial->written;
    strcpy(marks, grid->notation == KN_AS_GRID ? "" : ".");
    for (int64_t cell = 0; grid->notation == KN_AS_GRID && cell < grid->rows * grid->cols; cell++) {
        const char *mark =
            grid->cells[cell] < trial->zeros_are_gaps ? kn_gap_mark(grid->cells[cell]) : NULL;
        if (mark && !strstr(marks, mark)) stpcpy(marks + strlen(marks), mark);
    }
}

static void add_hint(kn_walk *walk, const kn_trial *trial, knight_wrap wrap, bool gaps_are_holes) {
    char marks[32], holes[64] = "";
    list_gap_marks(trial, marks);
    if (gaps_are_holes)
        snprintf(holes, sizeof holes, " --holes%s%s", marks[0] == '-' ? "=" : " ",
                 marks[0] ? marks : "MARKS");
    size_t used = strlen(walk->fault);
    bool wraps = wrap != trial->board->wrap;
    snprintf(walk->fault + used, sizeof walk->fault - used, "; it would be valid with%s%s%s%s",
             wraps ? " --wrap " : "", wraps ? knight_wrap_name(wrap) : "", holes,
             gaps_are_holes ? ", if the squares left out are holes" : "");
}

static knight_status look_for_hint(const kn_trial *given, kn_walk *walk) {
    const kn_written *written = given->written;
    bool may_have_holes = !given->options->board && !given->options->route;
    if (!written || kn_is_infinite(given->board)) return KNIGHT_OK;
    if (written->notation == KN_AS_MOVES) {
        bool is_unfinished =
            !walk->fault_step && walk->length < knight_board_free_squares(given->board);
        if (is_unfinished && may_have_holes && !walk->gaps_are_holes)
            add_hint(walk, given, given->board->wrap, true);
        return KNIGHT_OK;
    }
    bool may_wrap =
        !given->options->wrap && given->board->wrap == KNIGHT_WRAP_NONE && walk->fault_step;
    for (int leniency = 0; leniency <= 2 * may_have_holes; leniency++) {
        kn_trial trial = *given;
        if (leniency == 2 && (written->notation != KN_AS_GRID || trial.zeros_are_gaps)) break;
        if (leniency == 2) trial.spelling.first_step = trial.zeros_are_gaps = true;
        for (knight_wrap wrap = trial.board->wrap;
             wrap <= (may_wrap ? KNIGHT_WRAP_KLEIN : trial.board->wrap); wrap++) {
            bool passes;
            KN_TRY(would_pass(&trial, wrap, leniency > 0, &passes));
            if (!passes) continue;
            add_hint(walk, &trial, wrap, leniency > 0);
            return KNIGHT_OK;
        }
    }
    return KNIGHT_OK;
}

static knight_status pronounce(court *all, const kn_trial *trial, kn_walk *walk) {
    knight_path *path = NULL;
    KN_TRY(kn_walk_open(walk));
    KN_TRY(kn_follow_tour(trial, walk));
    bool valid = !walk->fault[0];
    knight_verdict verdict = {valid,
                              walk->is_closed,
                              walk->is_route,
                              valid ? NULL : walk->fault,
                              walk->fault_step,
                              walk->culprits,
                              walk->culprit_count,
                              walk->length,
                              .turns = -1,
                              .crossings = -1};
    if (!valid) KN_TRY(look_for_hint(trial, walk));
    if (!valid && !all->first_fault[0]) memcpy(all->first_fault, walk->fault, sizeof walk->fault);
    if (!all->visit) return KNIGHT_OK;
    if (valid && !walk->is_route) KN_TRY(kn_describe(walk, &verdict));
    if (all->options.keep_path && walk->length)
        KN_TRY(knight_path_new(all->job, trial->board, walk->squares, (size_t)walk->length, &path));
    verdict.path = path;
    all->stopped = !all->visit(all->user, &verdict);
    knight_path_free(path);
    return all->stopped ? KNIGHT_UNDECIDED : KNIGHT_OK;
}

static knight_status hold_trial(court *all, kn_trial trial) {
    knight_status status = kn_settle_board(&trial);
    if (status == KNIGHT_OK) {
        kn_walk walk = new_walk(&trial, trial.board);
        status = pronounce(all, &trial, &walk);
        kn_walk_close(&walk);
    }
    knight_board_free(trial.board);
    return status;
}

static knight_status try_written(void *user, const kn_written *written) {
    court *all = user;
    return hold_trial(all, (kn_trial){all->job, &all->options, .written = written});
}

static knight_status open_court(court *all, const knight_check_options *options) {
    KN_TRY(kn_read_options(all->job, options, &all->options, sizeof all->options));
    if ((unsigned)all->options.closure <= KNIGHT_OPEN) return KNIGHT_OK;
    return KN_FAIL(all->job, KNIGHT_BAD_INPUT, "%d is no closure", (int)all->options.closure);
}

static knight_status close_court(const court *all, knight_status status) {
    if (status != KNIGHT_OK && !all->stopped) return status;
    return all->first_fault[0] ? KN_FAIL(all->job, KNIGHT_IMPOSSIBLE, "%s", all->first_fault)
                               : KNIGHT_OK;
}

knight_status knight_check(knight_job *job, knight_source source,
                           const knight_check_options *options, knight_verdict_fn *visit,
                           void *user) {
    court all = {.job = job, .visit = visit, .user = user};
    KN_TRY(open_court(&all, options));
    kn_reading reading = {all.options.hole_marks, all.options.route, try_written, &all};
    return close_court(&all, kn_read_tours(job, source, &reading));
}

knight_status knight_check_path(knight_job *job, const knight_path *path,
                                const knight_check_options *options, knight_verdict_fn *visit,
                                void *user) {
    court all = {.job = job, .visit = visit, .user = user};
    KN_TRY(open_court(&all, options));
    return close_court(&all, hold_trial(&all, (kn_trial){job, &all.options, .path = path}));
}
