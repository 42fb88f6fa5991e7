/* The public calls, and the question in words, by which a checkpoint is known. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "api/count/counter.h"
#include "api/magic.h"
#include "base/machine.h"
#include "base/meter.h"
#include "base/phrase.h"
#include "base/random.h"
#include "base/scoped.h"
#include "board/edges.h"
#include "grid/strip.h"

/* From here on a strip is swept from end to end: that takes no memory for its length, and can be
 * saved at any column. */
enum { LONG_STRIP = 64 };

static knight_status hash_squares(knight_job *job, const knight_board *board, uint64_t *hash) {
    *hash = 0;
    for (uint64_t cell = 0; cell < kn_cell_count(board); cell++) {
        KN_TRY(kn_poll_in_pass(job, cell));
        uint32_t mark = kn_is_hole(board, cell) ? UINT32_MAX : kn_clue_at(board, cell);
        *hash = kn_mix(*hash + 1 + mark);
    }
    return KNIGHT_OK;
}

static uint64_t hash_links(kn_link_list links) {
    uint64_t hash = 0;
    for (const knight_link *link = links.list; link < links.list + links.count; link++) {
        const int64_t numbers[] = {link->one.row, link->one.col, link->other.row, link->other.col};
        for (size_t i = 0; i < KN_LENGTH(numbers); i++)
            hash = kn_mix(hash + 1 + (uint64_t)numbers[i]);
    }
    return hash;
}

static uint64_t hash_edges(const kn_graph *graph) {
    uint64_t hash = 0;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (uint32_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++)
            hash = kn_mix(hash + ((uint64_t)vertex << 32 | graph->heads[arc]));
    return hash;
}

/* Checkpoints are known by these very words. */
static knight_status word_question(const kn_counter *counter, kn_phrase *question) {
    static const char *const closures[] = {"all", "closed", "open"};
    static const char *const symmetries[] = {"none", "half-turn", "quarter-turn", "mirror"};
    static const char *const rules[] = {
        [KNIGHT_REQUIRED] = "require", [KNIGHT_FORBIDDEN] = "forbid"};
    const knight_board *board = counter->board;
    const knight_count_options *options = &counter->options;
    kn_say(question, "%s", closures[options->closure]);
    if (options->directed && !kn_has_pins(board)) kn_say(question, " directed");
    if (options->distinct) kn_say(question, " distinct");
    kn_say(question, " tours of %" PRId64 "x", board->rows);
    if (counter->is_series)
        kn_say(question, "N");
    else
        kn_say(question, "%" PRId64, board->cols);
    kn_say(question, " wrap %s", knight_wrap_name(board->wrap));
    for (int side = 0; side < board->side_count; side++)
        kn_say(question, "%s%" PRIu32, side ? "x" : " box ", board->sides[side]);
    if (board->edges) kn_say(question, " graph %016" PRIx64, hash_edges(&board->edges->graph));
    kn_say(question, " leaper ");
    kn_say_piece(question, board);
    if (board->has_start)
        kn_say(question, " from %" PRId64 ",%" PRId64, board->start.row, board->start.col);
    if (board->has_end)
        kn_say(question, " to %" PRId64 ",%" PRId64, board->end.row, board->end.col);
    if (options->symmetry) kn_say(question, " symmetry %s", symmetries[options->symmetry]);
    if (board->hole_count || board->clue_count) {
        uint64_t hash;
        KN_TRY(hash_squares(counter->job, board, &hash));
        kn_say(question, " map %016" PRIx64, hash);
    }
    for (size_t rule = 0; rule < KN_LENGTH(rules); rule++)
        if (board->links[rule].count)
            kn_say(question, " %s %016" PRIx64, rules[rule], hash_links(board->links[rule]));
    assert(question->length < KN_QUESTION_SIZE);
    return KNIGHT_OK;
}

/* A question has its ends as a row and a column from 0, whatever the user calls them. Those of
 * another board keep only the origin. */
static kn_phrase name_ends(const void *user, const char *question) {
    const kn_counter *counter = user;
    const char *own = strstr(counter->saved.question, " of "), *other = strstr(question, " of ");
    size_t board_size = (size_t)(strstr(own, "leaper") - own);
    knight_board plane = {.origin = counter->board->origin};
    const knight_board *board =
        other && strncmp(own, other, board_size) == 0 ? counter->board : &plane;
    kn_phrase named = {0};
    for (const char *at; (at = strstr(question, " from ")) || (at = strstr(question, " to "));) {
        const char *numbers = strchr(at + 1, ' ') + 1;
        char *rest;
        knight_square end = {.row = strtoll(numbers, &rest, 10)};
        if (*rest != ',') break;
        end.col = strtoll(rest + 1, &rest, 10);
        kn_say(&named, "%.*s%s", (int)(numbers - question), question,
               kn_square_numbers(board, end).text);
        question = rest;
    }
    kn_say(&named, "%s", question);
    return named;
}

static bool is_bare(const knight_board *board) { return !board->hole_count && !kn_has_pins(board); }

static uint64_t hash_text(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++) hash = kn_mix(hash + (unsigned char)*text);
    return hash;
}

static knight_status open_counter(kn_counter *counter, const knight_count_options *given) {
    knight_job *job = counter->job;
    knight_count_options *options = &counter->options;
    kn_rank *rank = &counter->rank;
    *rank = (kn_rank){.job = job, .make_task = kn_make_part_task, .user = counter};
    KN_TRY(kn_read_options(job, given, options, sizeof *options));
    const knight_cluster *cluster = options->cluster;
    if (cluster && (cluster->rank >= cluster->ranks || !cluster->send || !cluster->receive))
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "a cluster needs a rank below its size, and both callbacks");
    rank->cluster = cluster; /* from here on, the other ranks hear of any failure */

    KN_TRY(kn_require_tour_board(job, counter->board, options->closure));
    if (options->symmetry > KNIGHT_SYMMETRY_MIRROR)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "there is no symmetry with the number %u",
                       (unsigned)options->symmetry);
    if (options->symmetry && counter->board->clue_count)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "symmetric tours cannot be counted with clues");
    bool asks_for_shape = counter->is_series || options->symmetry || options->distinct;
    if (asks_for_shape && !kn_is_grid(counter->board))
        return KN_FAIL(
            job, KNIGHT_BAD_INPUT,
            "series, and symmetric or distinct tours, are not counted for a box or a graph");
    if (counter->is_series && !is_bare(counter->board))
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "a series takes a size, without holes, ends or clues");
    KN_TRY(kn_require_lines(job, counter->board, options->magic));
    if (options->magic &&
        (counter->is_series || options->distinct || options->checkpoint || cluster))
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "magic tours are not counted as a series, as distinct tours, with a "
                       "checkpoint or on a cluster");
    kn_phrase question = {0};
    KN_TRY(word_question(counter, &question));
    rank->question = hash_text(question.text);
    if (kn_is_follower(rank)) return KNIGHT_OK;
    KN_TRY(kn_checkpoint_open(&counter->saved, job, options->checkpoint, question.text, name_ends,
                              counter));
    return kn_gather(rank);
}

/* A bare board with its longer side along the rows, where its wrap allows that. */
static knight_board as_strip(const knight_board *board) {
    knight_board strip = *board;
    if (board->rows <= board->cols || kn_flips(board)) return strip;
    strip.rows = board->cols;
    strip.cols = board->rows;
    if (board->wrap == KNIGHT_WRAP_ROWS) strip.wrap = KNIGHT_WRAP_COLS;
    if (board->wrap == KNIGHT_WRAP_COLS) strip.wrap = KNIGHT_WRAP_ROWS;
    return strip;
}

/* A checkpoint is gone on with in the way that it was begun. */
static bool takes_one_sweep(const kn_counter *counter, const knight_board *strip) {
    if (!is_bare(strip) || !kn_can_sweep_strip(strip)) return false;
    if (kn_has_record(&counter->saved, KN_SERIES_RECORD)) return true;
    for (uint64_t closed = 0; closed < 2; closed++) {
        kn_count_part part = {.cols = (uint64_t)counter->board->cols, .closed = closed};
        if (kn_is_part_saved(counter, part)) return false;
    }
    return strip->cols >= LONG_STRIP;
}

knight_status kn_count_plain(kn_counter *counter, int64_t cols, kn_natural *count) {
    const knight_board *board = counter->board;
    knight_board strip = as_strip(board);
    if (counter->is_series || !takes_one_sweep(counter, &strip))
        return kn_count_board(counter, cols, count);
    bool has_tours;
    KN_TRY(kn_has_tours(counter, board, &has_tours));
    if (!has_tours) return KNIGHT_OK;
    counter->board = &strip;
    knight_status status = kn_count_lengths(counter, NULL, NULL, count);
    counter->board = board;
    return status;
}

/* The leader's work. A series has `visit`, and a single count has `count`. */
static knight_status lead(kn_counter *counter, knight_series_fn *visit, void *user, char **count) {
    KN_SCOPED(kn_natural_free) kn_natural total = {0};
    if (counter->is_series) return kn_count_lengths(counter, visit, user, &total);
    if (counter->options.magic)
        return kn_count_magic_tours(counter->job, counter->board, &counter->options, count);
    int64_t cols = counter->board->cols;
    KN_TRY(kn_asks_about_symmetry(counter) ? kn_count_by_symmetry(counter, cols, NULL, &total)
                                           : kn_count_plain(counter, cols, &total));
    return kn_decimal(counter->job, total.limbs, total.count, count);
}

static kn_counter new_counter(knight_job *job, const knight_board *board, bool is_series) {
    return (kn_counter){.job = job, .board = board, .saved.folder = -1, .is_series = is_series};
}

static knight_status answer(knight_job *job, const knight_board *board,
                            const knight_count_options *options, knight_series_fn *visit,
                            void *user, char **count) {
    kn_counter counter = new_counter(job, board, !count);
    knight_status status = open_counter(&counter, options);
    if (kn_is_follower(&counter.rank)) return kn_follow_leader(&counter.rank, status, count);
    if (status == KNIGHT_OK) status = lead(&counter, visit, user, count);
    kn_checkpoint_close(&counter.saved);
    return kn_dismiss(&counter.rank, status, count ? *count : NULL);
}

static bool ignore_count(void *user, int64_t cols, const char *count) {
    (void)user, (void)cols, (void)count;
    return true;
}

static knight_status lead_in_silence(kn_counter *counter) {
    char *count = NULL;
    knight_status status = lead(counter, ignore_count, NULL, &count);
    knight_string_free(count);
    return status;
}

/* No model is as good as a clock, so a count that takes only a moment is simply timed. */
static knight_status forecast(knight_job *job, const knight_board *board,
                              const knight_count_options *given, bool is_series,
                              knight_forecast *found) {
    static const double MOMENT = 0.6, PROGRAM_BYTES = 4 << 20;
    *found = (knight_forecast){0};
    kn_counter counter = new_counter(job, board, is_series);
    KN_TRY(kn_read_options(job, given, &counter.options, sizeof counter.options));
    if (counter.options.checkpoint || counter.options.cluster)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "a forecast is for a whole count on one machine, and takes no checkpoint "
                       "or cluster");
    if (counter.options.magic)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "there is no forecast for a count of magic tours");
    KN_TRY(open_counter(&counter, given));
    job->memory_peak = job->memory_used;
    kn_time_trial trial = kn_begin_trial(job, MOMENT);
    knight_status status = lead_in_silence(&counter);
    kn_cost cost = {kn_now() - trial.began, (double)job->memory_peak, 0};
    bool is_finished;
    status = kn_end_trial(trial, status, &is_finished);
    if (status != KNIGHT_OK && status != KN_OVER_LIMIT && status != KNIGHT_UNDECIDED) return status;
    if (!is_finished) {
        cost = (kn_cost){0};
        counter.forecast = &cost;
        KN_TRY(kn_poll(job));
        KN_TRY(lead_in_silence(&counter));
        cost.seconds = KN_MAX(cost.seconds, MOMENT);
        cost.bytes = KN_MAX(cost.bytes, (double)job->memory_used);
    }
    *found = (knight_forecast){cost.seconds, cost.bytes + PROGRAM_BYTES};
    return KNIGHT_OK;
}

knight_status knight_forecast_count(knight_job *job, const knight_board *board,
                                    const knight_count_options *options, knight_forecast *found) {
    return kn_public_status(forecast(job, board, options, false, found));
}

knight_status knight_forecast_series(knight_job *job, const knight_board *board,
                                     const knight_count_options *options, knight_forecast *found) {
    return kn_public_status(forecast(job, board, options, true, found));
}

knight_status knight_count_tours(knight_job *job, const knight_board *board,
                                 const knight_count_options *options, char **count) {
    *count = NULL;
    knight_status status = answer(job, board, options, NULL, NULL, count);
    if (status == KNIGHT_OK) return status;
    knight_string_free(*count);
    *count = NULL;
    return kn_public_status(status);
}

knight_status knight_count_series(knight_job *job, const knight_board *board,
                                  const knight_count_options *options, knight_series_fn *visit,
                                  void *user) {
    return kn_public_status(answer(job, board, options, visit, user, NULL));
}
