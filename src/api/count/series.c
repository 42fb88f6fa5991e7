/* The count for each length of a strip. Where it can, one sweep runs along the strip and a cap
 * finishes the board at each column; otherwise each length is a count of its own.
 *
 * The checkpoint holds the counts so far, and then the sweep's layers if there are any. */
#include <math.h>

#include "api/count/counter.h"
#include "base/machine.h"
#include "base/scoped.h"
#include "grid/strip.h"

/* Frontiers, in squares. One sweep cannot prune, so a wide one pays only on a long strip. */
enum { NARROW = 12, WIDEST = 14 };

/* Saving may take at most one part in so many of the time, and waits at least so many seconds. */
static const double SAVE_SHARE = 10, SAVE_INTERVAL = 0.5;

/* A strip is weighed before it is counted, if it has such a frontier, or if its length times the
 * square of its rows is more than this. */
enum { DOUBTFUL_FRONTIER = 16, DOUBTFUL_SIZE = 1 << 20 };

enum { PATHS, CYCLES, KINDS };

typedef struct series {
    kn_counter *counter;
    knight_series_fn *visit; /* NULL if only the last length is wanted */
    void *user;
    bool stopped;
    kn_natural *counts; /* kept only for a checkpoint */
    size_t count_capacity, kept;
    int64_t known; /* lengths */
    bool sweeps;
    bool uses[KINDS];
    kn_strip strips[KINDS];
    double next_save;
} series;

static knight_status save(series *run) {
    double began = kn_now();
    kn_record_file record = kn_begin_writing(&run->counter->saved, KN_SERIES_RECORD);
    kn_write_word(&record, run->kept);
    for (size_t i = 0; i < run->kept; i++) kn_write_natural(&record, &run->counts[i]);
    kn_write_word(&record, run->sweeps);
    for (int kind = 0; kind < KINDS && run->sweeps && record.file; kind++)
        if (run->uses[kind]) kn_strip_save(&run->strips[kind], &record);
    knight_status status = kn_end_writing(&record);
    run->next_save = kn_now() + KN_MAX(SAVE_INTERVAL, SAVE_SHARE * (kn_now() - began));
    return status;
}

static knight_status new_count(series *run) {
    KN_TRY(kn_reserve(run->counter->job, &run->counts, &run->count_capacity, run->kept + 1,
                      sizeof *run->counts));
    run->counts[run->kept++] = (kn_natural){0};
    return KNIGHT_OK;
}

static knight_status load(series *run) {
    kn_record_file record = kn_begin_reading(&run->counter->saved, KN_SERIES_RECORD);
    if (!record.file) return record.status;
    for (size_t left = kn_read_count(&record, 1); left > 0 && record.status == KNIGHT_OK; left--) {
        record.status = new_count(run);
        if (record.status != KNIGHT_OK) break;
        kn_read_natural(&record, &run->counts[run->kept - 1]);
        if (record.status != KNIGHT_OK) kn_free(run->counts[--run->kept].limbs);
    }
    bool has_layers = kn_read_word(&record);
    for (int kind = 0; kind < KINDS && has_layers && run->sweeps && record.status == KNIGHT_OK;
         kind++)
        if (run->uses[kind]) kn_strip_load(&run->strips[kind], &record);
    return kn_end_reading(&record);
}

static knight_status announce(series *run, const kn_natural *count) {
    char *text;
    KN_TRY(kn_decimal(run->counter->job, count->limbs, count->count, &text));
    run->known++;
    run->stopped = !run->visit(run->user, run->known, text);
    knight_string_free(text);
    return KNIGHT_OK;
}

static bool is_save_due(const series *run) {
    return run->counter->saved.folder >= 0 && kn_now() >= run->next_save;
}

static knight_status count_by_sweep(series *run, int64_t cols, kn_natural *count) {
    const knight_board *board = run->counter->board;
    const kn_strip *strip = &run->strips[run->uses[CYCLES] ? CYCLES : PATHS];
    while (strip->columns_done + strip->phases < cols) {
        if (is_save_due(run)) KN_TRY(save(run));
        for (int kind = 0; kind < KINDS; kind++) {
            run->strips[kind].pool.done = kn_strip_share(strip, board->cols);
            if (run->uses[kind]) KN_TRY(kn_strip_advance(&run->strips[kind]));
        }
    }
    KN_SCOPED(kn_natural_free) kn_natural paths = {0};
    KN_SCOPED(kn_natural_free) kn_natural cycles = {0};
    if (run->uses[PATHS]) KN_TRY(kn_strip_count(&run->strips[PATHS], &paths));
    if (run->uses[CYCLES]) KN_TRY(kn_strip_count(&run->strips[CYCLES], &cycles));
    return kn_combine_counts(run->counter, (uint64_t)(board->rows * cols), &cycles, &paths, count);
}

static void close_strips(series *run) {
    for (int kind = 0; kind < KINDS; kind++) kn_strip_close(&run->strips[kind]);
    run->sweeps = false;
}

/* A sweep that outgrows the memory gives way to single counts, which can be cut into chunks. */
static knight_status unless_too_large(series *run, knight_status status) {
    if (!run->visit || status != KN_OVER_LIMIT) return status;
    close_strips(run);
    return KNIGHT_OK;
}

static knight_status count_length(series *run, int64_t cols, kn_natural *count) {
    const knight_board *board = run->counter->board;
    if (run->sweeps && run->counter->forecast) return KNIGHT_OK;
    bool has_room_for_cap = cols > board->reach + 1 && cols * board->rows >= 3;
    if (run->sweeps && has_room_for_cap) {
        KN_TRY(unless_too_large(run, count_by_sweep(run, cols, count)));
        if (run->sweeps) return KNIGHT_OK;
        count->count = 0;
    }
    return kn_count_board(run->counter, cols, count);
}

/* Distinct tours need the plain count, and symmetric ones do not. */
static knight_status answer_length(series *run, int64_t cols, kn_natural *count) {
    kn_counter *counter = run->counter;
    if (!kn_asks_about_symmetry(counter)) return count_length(run, cols, count);
    if (counter->options.symmetry) return kn_count_by_symmetry(counter, cols, NULL, count);
    KN_SCOPED(kn_natural_free) kn_natural all_tours = {0};
    KN_TRY(count_length(run, cols, &all_tours));
    return kn_count_by_symmetry(counter, cols, &all_tours, count);
}

/* A length that is too short for a required link has no tours. Any other is counted on a board of
 * its own, with the links that it has room for. */
static knight_status answer_with_links(series *run, int64_t cols, kn_natural *count) {
    const knight_board *whole = run->counter->board;
    if (!kn_has_link_rules(whole)) return answer_length(run, cols, count);
    knight_board cut = kn_cut_board(whole, cols);
    knight_board *shorter;
    KN_TRY(kn_copy_reduced(run->counter->job, &cut, &shorter));
    bool has_room = shorter->links[KNIGHT_REQUIRED].count == whole->links[KNIGHT_REQUIRED].count;
    run->counter->board = shorter;
    knight_status status = has_room ? answer_length(run, cols, count) : KNIGHT_OK;
    run->counter->board = whole;
    knight_board_free(shorter);
    return status;
}

static knight_status open_strips(series *run) {
    const kn_counter *counter = run->counter;
    const knight_board *board = counter->board;
    int64_t frontier = board->rows * board->reach;
    bool pays = frontier <= NARROW || (frontier <= WIDEST && board->cols >= 2 * board->rows);
    run->uses[PATHS] = counter->options.closure != KNIGHT_CLOSED;
    run->uses[CYCLES] = counter->options.closure != KNIGHT_OPEN_OR_CLOSED;
    run->sweeps = !run->visit || (pays && !counter->options.symmetry && kn_can_sweep_strip(board));
    for (int kind = 0; kind < KINDS && run->sweeps; kind++)
        if (run->uses[kind])
            KN_TRY(kn_strip_open(&run->strips[kind], counter->job, board, kind == CYCLES));
    return KNIGHT_OK;
}

/* The strips are in memory together. */
static knight_status weigh_strips(series *run) {
    kn_counter *counter = run->counter;
    kn_cost sum = {0};
    for (int kind = 0; kind < KINDS; kind++) {
        kn_cost cost = {0};
        if (run->uses[kind])
            KN_TRY(kn_forecast_strip(&run->strips[kind], counter->board->cols, run->visit,
                                     kn_time_to_forecast(counter), &cost));
        sum = (kn_cost){sum.seconds + cost.seconds, sum.bytes + cost.bytes, sum.bytes + cost.bytes};
    }
    return kn_heed_cost(counter, sum);
}

/* Sets the time of this length and the one before, since every other length may have no tours. */
static knight_status forecast_lengths(series *run, int64_t cols, double *seconds) {
    kn_cost *sum = run->counter->forecast;
    double before = sum->seconds;
    for (int64_t length = cols; length > KN_MAX(cols - 2, 0); length--) {
        KN_SCOPED(kn_natural_free) kn_natural count = {0};
        KN_TRY(answer_with_links(run, length, &count));
    }
    *seconds = sum->seconds - before;
    sum->seconds = before;
    return KNIGHT_OK;
}

/* Where each length is a count of its own, their times are taken to be a power of the length. */
static knight_status forecast_series(series *run) {
    kn_counter *counter = run->counter;
    if (run->sweeps) KN_TRY(weigh_strips(run));
    if (!run->visit || (run->sweeps && !kn_asks_about_symmetry(counter))) return KNIGHT_OK;
    int64_t cols = counter->board->cols;
    int64_t fewer = cols * 3 / 4 - 1;
    double last;
    double earlier;
    KN_TRY(forecast_lengths(run, cols, &last));
    KN_TRY(forecast_lengths(run, fewer, &earlier));
    double power =
        last > earlier && earlier > 0 ? log(last / earlier) / log((double)cols / (double)fewer) : 0;
    counter->forecast->seconds += last * KN_MAX((double)cols / 2 / (power + 1), 1);
    return KNIGHT_OK;
}

static knight_status run_series(series *run, kn_natural *count) {
    kn_counter *counter = run->counter;
    int64_t cols = counter->board->cols;
    KN_TRY(unless_too_large(run, open_strips(run)));
    if (counter->forecast) return forecast_series(run);
    /* A series is never hopeless: it gives its first counts, and can be stopped. */
    int64_t rows = counter->board->rows;
    bool is_doubtful = run->sweeps && (rows * counter->board->reach >= DOUBTFUL_FRONTIER ||
                                       cols > DOUBTFUL_SIZE / rows / rows);
    if (!run->visit && is_doubtful) KN_TRY(weigh_strips(run));
    KN_TRY(unless_too_large(run, load(run)));
    if (!run->visit) return count_length(run, cols, count);
    while (run->known < KN_MIN(cols, (int64_t)run->kept) && !run->stopped)
        KN_TRY(announce(run, &run->counts[run->known]));
    while (run->known < cols && !run->stopped) {
        count->count = 0;
        KN_TRY(answer_with_links(run, run->known + 1, count));
        if (counter->saved.folder >= 0) {
            KN_TRY(new_count(run));
            KN_TRY(kn_add_natural(counter->job, &run->counts[run->kept - 1], count, 1));
            bool is_last = run->known + 1 == cols;
            /* Lengths that took parts are saved now, since their records are about to go. */
            bool took_parts = !run->sweeps || run->known <= KN_MAX_PHASES;
            if (is_last || took_parts) KN_TRY(save(run));
            kn_forget_parts(counter, run->known + 1);
        }
        KN_TRY(announce(run, count));
    }
    return KNIGHT_OK;
}

knight_status kn_count_lengths(kn_counter *counter, knight_series_fn *visit, void *user,
                               kn_natural *count) {
    series run = {.counter = counter, .visit = visit, .user = user};
    knight_status status = run_series(&run, count);
    close_strips(&run);
    for (size_t i = 0; i < run.kept; i++) kn_free(run.counts[i].limbs);
    kn_free(run.counts);
    return status;
}
