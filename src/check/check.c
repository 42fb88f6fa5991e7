/* Gives each tour its verdict, and tells the reader how well each of its readings fits. */
#include <inttypes.h>
#include <string.h>

#include "base/scoped.h"
#include "board/path.h"
#include "check/claim.h"
#include "check/describe.h"
#include "check/proof/tree.h"
#include "check/trial.h"

/* One call of knight_check. */
typedef struct checking {
    knight_job *job;
    knight_check_options options;
    knight_verdict_fn *visit;
    void *user;
    bool stopped;
    char first_fault[KN_FAULT_SIZE];
    char first_refusal[KN_MESSAGE_SIZE];
} checking;

static knight_status report(checking *all, knight_verdict *verdict) {
    if (!verdict->valid && !all->first_fault[0])
        snprintf(all->first_fault, sizeof all->first_fault, "%.*s", KN_FAULT_SIZE - 1,
                 verdict->fault);
    verdict->brief = all->options.brief;
    all->stopped = all->visit && !all->visit(all->user, verdict);
    return all->stopped ? KNIGHT_UNDECIDED : KNIGHT_OK;
}

/* A demand may name any square, but the ends of a board that is handed out are free ones. */
static knight_status make_path(const kn_walk *walk, knight_path **path) {
    knight_board board = *walk->board;
    board.has_start &= knight_board_is_free(&board, board.start);
    board.has_end &= knight_board_is_free(&board, board.end);
    return knight_path_new(walk->job, &board, walk->squares, (size_t)walk->length, path);
}

static knight_status report_walk(checking *all, const kn_trial *trial, kn_walk *walk) {
    bool valid = !walk->fault[0];
    bool is_tour = valid && !walk->is_route;
    knight_verdict verdict = {.valid = valid,
                              .closed = walk->is_closed,
                              .route = walk->is_route,
                              .from_zero = walk->spelling.first_step == 0,
                              .fault = valid ? NULL : walk->fault,
                              .fault_step = walk->fault_step,
                              .culprits = walk->culprits,
                              .culprit_count = walk->culprit_count,
                              .length = walk->length,
                              .turns = -1,
                              .crossings = -1,
                              .line = trial->written ? trial->written->line : 0};
    if (trial->written) {
        verdict.skipped = trial->written->skipped;
        verdict.skipped_count = trial->written->skipped_count;
    }
    verdict.partial =
        is_tour && all->options.partial && walk->length < knight_board_free_squares(walk->board);
    if (!valid && !walk->is_uncrossed) KN_TRY(kn_add_hint(trial, walk));
    if (all->visit && is_tour && walk->is_described) KN_TRY(kn_describe(walk, &verdict));

    knight_path *path = NULL;
    if (all->visit && all->options.keep_path && walk->length) KN_TRY(make_path(walk, &path));
    if (path && walk->is_uncrossed) {
        path->is_uncrossed = true;
        path->hides_closing_move = !walk->is_closed;
    }
    verdict.path = path;
    knight_status status = report(all, &verdict);
    knight_path_free(path);
    return status;
}

typedef enum reporting { NEVER, IF_IT_FITS, ALWAYS } reporting;

static bool is_certain(kn_fit fit) { return kn_fits_well(fit) && !fit.stands_still; }

static knight_status walk_through(checking *all, const kn_trial *trial, reporting when,
                                  kn_fit *fit) {
    KN_SCOPED(kn_walk_close) kn_walk walk = kn_new_walk(trial, trial->board);
    walk.is_described &= when != NEVER;
    KN_TRY(kn_walk_open(&walk));
    KN_TRY(kn_follow_tour(trial, &walk));
    fit->is_valid = !walk.fault[0];
    fit->is_closed = walk.is_closed;
    if (when == IF_IT_FITS && !fit->is_valid) KN_TRY(kn_count_legal_steps(trial, fit));
    bool is_reported = when == ALWAYS || (when == IF_IT_FITS && is_certain(*fit));
    return is_reported ? report_walk(all, trial, &walk) : KNIGHT_OK;
}

/* A judge's answer may be that there is no route. */
static knight_status report_denial(checking *all, const kn_trial *trial) {
    uint64_t distance;
    knight_status status = knight_route_distance(all->job, trial->board, &distance);
    if (status > KNIGHT_IMPOSSIBLE) return status;
    char fault[KN_FAULT_SIZE];
    knight_verdict verdict = {.route = true, .turns = -1, .crossings = -1};
    verdict.line = trial->written->line;
    verdict.valid = status == KNIGHT_IMPOSSIBLE;
    if (verdict.valid) {
        verdict.claim = "there is no route";
    } else {
        snprintf(fault, sizeof fault, "there is a route, of length %" PRIu64, distance);
        verdict.fault = fault;
    }
    return report(all, &verdict);
}

static knight_status try_tour(checking *all, kn_trial trial, reporting when, kn_fit *fit) {
    kn_recording recording = {0};
    trial.job = all->job;
    trial.options = &all->options;
    trial.recording = &recording;
    *fit = (kn_fit){0};

    knight_status status = kn_settle_board(&trial);
    if (status == KNIGHT_OK && when == NEVER) status = kn_count_legal_steps(&trial, fit);
    if (status == KNIGHT_OK && trial.written && trial.written->denies_route)
        status = when == ALWAYS ? report_denial(all, &trial) : KNIGHT_OK;
    else if (status == KNIGHT_OK && fit->legal == fit->steps)
        status = walk_through(all, &trial, when, fit);
    kn_free(recording.moves);
    knight_board_free(trial.board);
    /* A reading that makes no board is only a bad guess. */
    return status == KNIGHT_BAD_INPUT && when != ALWAYS ? KNIGHT_OK : status;
}

static knight_status weigh(void *user, const kn_written *written, kn_fit *fit) {
    return try_tour(user, (kn_trial){.written = written}, NEVER, fit);
}

static knight_status give_verdict(void *user, const kn_written *written) {
    kn_fit fit;
    return try_tour(user, (kn_trial){.written = written}, ALWAYS, &fit);
}

static knight_status judge_if_it_fits(void *user, const kn_written *written, bool *is_judged) {
    kn_fit fit;
    knight_status status = try_tour(user, (kn_trial){.written = written}, IF_IT_FITS, &fit);
    *is_judged = is_certain(fit);
    return status;
}

static knight_status refuse(void *user, uint64_t line) {
    checking *all = user;
    if (!all->options.keep_going && !all->options.each_line) return KNIGHT_BAD_INPUT;
    char reason[KN_MESSAGE_SIZE];
    snprintf(reason, sizeof reason, "%s", knight_job_message(all->job));
    if (!all->first_refusal[0]) memcpy(all->first_refusal, reason, sizeof reason);
    knight_verdict verdict = {
        .unreadable = true, .fault = reason, .turns = -1, .crossings = -1, .line = line};
    return report(all, &verdict);
}

static knight_status try_proof(void *user, kn_lines *lines, kn_line first, bool *is_proof) {
    checking *all = user;
    *is_proof = kn_is_proof_head(first);
    if (!*is_proof) return KNIGHT_OK;
    uint64_t line = lines->number;
    if (all->options.strict) {
        kn_explain_at(lines, line, 1, "this is a proof, and a strict reading takes one tour");
        return refuse(all, line);
    }
    kn_phrase words;
    knight_verdict verdict;
    KN_TRY(kn_judge_proof(lines, first, &all->options, &words, &verdict));
    verdict.line = line;
    return report(all, &verdict);
}

/* A slip in an option must not be blamed on each tour in turn. */
static knight_status require_square(knight_job *job, const knight_board *board, const char *text) {
    const knight_board widest = {.rows = KNIGHT_MAX_SIDE, .cols = KNIGHT_MAX_SIDE};
    knight_square square;
    if (!text) return KNIGHT_OK;
    if (board && !kn_is_grid(board)) return knight_parse_square(job, board, text, &square);
    /* The input may yet bring a box or a graph of its own. */
    bool is_numbers = *text && strspn(text, "0123456789,") == strlen(text);
    if (!board && is_numbers) return KNIGHT_OK;
    return knight_parse_square(job, &widest, text, &square);
}

static knight_status begin_checking(checking *all, const knight_check_options *given) {
    const knight_check_options *options = &all->options;
    KN_TRY(kn_read_options(all->job, given, &all->options, sizeof all->options));
    KN_TRY(kn_require_choice(all->job, options->closure, KNIGHT_OPEN, "closure"));
    KN_TRY(kn_require_choice(all->job, options->layout, KNIGHT_LAYOUT_LINKS, "layout"));
    if ((options->first && !options->route) || (options->order && !options->first))
        return KN_FAIL(all->job, KNIGHT_BAD_INPUT,
                       "only a route can be demanded to be first, and only that takes an order");
    if (options->uncrossed && options->route)
        return KN_FAIL(all->job, KNIGHT_BAD_INPUT, "a route cannot be asked to be uncrossed");
    all->options.partial |= options->uncrossed;
    KN_TRY(require_square(all->job, options->board, options->start));
    return require_square(all->job, options->board, options->end);
}

static knight_status end_checking(const checking *all, knight_status status) {
    if (status != KNIGHT_OK && !all->stopped) return kn_public_status(status);
    if (all->first_refusal[0] && !all->options.each_line)
        return KN_FAIL(all->job, KNIGHT_BAD_INPUT, "%s", all->first_refusal);
    if (all->first_fault[0]) return KN_FAIL(all->job, KNIGHT_IMPOSSIBLE, "%s", all->first_fault);
    return KNIGHT_OK;
}

knight_status knight_check(knight_job *job, knight_source source,
                           const knight_check_options *options, knight_verdict_fn *visit,
                           void *user) {
    checking all = {.job = job, .visit = visit, .user = user};
    KN_TRY(begin_checking(&all, options));
    kn_checker checker = {.options = &all.options,
                          .user = &all,
                          .weigh = weigh,
                          .give_verdict = give_verdict,
                          .judge_if_it_fits = judge_if_it_fits,
                          .refuse = refuse,
                          .offer_input = try_proof};
    return end_checking(&all, kn_read_tours(job, source, &checker));
}

knight_status knight_check_path(knight_job *job, const knight_path *path,
                                const knight_check_options *options, knight_verdict_fn *visit,
                                void *user) {
    checking all = {.job = job, .visit = visit, .user = user};
    KN_TRY(begin_checking(&all, options));
    kn_fit fit;
    return end_checking(&all, try_tour(&all, (kn_trial){.path = path}, ALWAYS, &fit));
}
