/* From a text of pairs to a line of answer for each. */
#include <string.h>

#include "base/memory.h"
#include "base/output.h"
#include "route/route.h"
#include "text/pairs.h"
#include "text/write/digits.h"

/* Pairs read at a time: enough that starting the threads for them costs nothing to speak of. */
enum { BATCH = 1 << 14, SMALL_BATCH = 64 };

typedef struct answering {
    knight_job *job;
    const knight_board *board;
    knight_pairs_options options;
    kn_pair_reader pairs;
    kn_output out;
    knight_status writing;

    size_t capacity, count; /* pairs */
    knight_square *ends;
    int64_t *moves;
} answering;

/* A sink that makes one line of a route's text. It leaves a blank at the end. */
static bool put_unbroken(void *user, const void *bytes, size_t size) {
    kn_output *out = user;
    const char *text = bytes;
    for (size_t i = 0; i < size; i++) kn_put_char(out, (char)(text[i] == '\n' ? ' ' : text[i]));
    return out->status == KNIGHT_OK;
}

static bool put_route(void *user, const knight_path *route) {
    answering *run = user;
    if (!route) {
        kn_put_text(&run->out, "none\n");
        return run->out.status == KNIGHT_OK;
    }
    knight_write_options options = {.size = sizeof options, .format = KNIGHT_FORMAT_SQUARES};
    if (run->pairs.begins_with_name) options.format = KNIGHT_FORMAT_CHESS;
    if (run->options.format) options.format = *run->options.format;
    knight_sink sink = {.write = put_unbroken, .user = &run->out};
    run->writing = knight_path_write(run->job, route, &options, sink);
    if (run->out.status != KNIGHT_OK) run->writing = run->out.status;
    if (run->writing != KNIGHT_OK) return false;
    run->out.at[-1] = '\n';
    return true;
}

static knight_status put_routes(answering *run) {
    knight_route_options options = {.size = sizeof options, .order = run->options.order};
    KN_TRY(
        knight_pair_routes(run->job, run->board, run->ends, run->count, &options, put_route, run));
    return run->writing;
}

static knight_status put_distances(answering *run) {
    KN_TRY(knight_pair_distances(run->job, run->board, run->ends, run->count, run->moves));
    for (size_t i = 0; i < run->count; i++) {
        char *at = kn_output_room(&run->out, KN_MAX_DIGITS + KN_SCRIBBLE);
        run->out.at =
            run->moves[i] < 0 ? stpcpy(at, "none") : kn_spell_coordinate(at, run->moves[i]);
        kn_put_char(&run->out, '\n');
    }
    return KNIGHT_OK;
}

static knight_status put_counts(answering *run) {
    knight_board board = *run->board;
    for (size_t i = 0; i < run->count && run->out.status == KNIGHT_OK; i++) {
        char *count;
        KN_TRY(knight_board_set_start(run->job, &board, &run->ends[2 * i]));
        KN_TRY(knight_board_set_end(run->job, &board, &run->ends[2 * i + 1]));
        KN_TRY(knight_count_routes(run->job, &board, &count));
        kn_put_text(&run->out, strcmp(count, "0") == 0 ? "none" : count);
        kn_put_char(&run->out, '\n');
        knight_string_free(count);
    }
    return KNIGHT_OK;
}

static knight_status put_answers(answering *run) {
    if (run->options.answer == KNIGHT_PAIR_DISTANCE) return put_distances(run);
    if (run->options.answer == KNIGHT_PAIR_COUNT) return put_counts(run);
    return put_routes(run);
}

static knight_status read_batch(answering *run) {
    for (run->count = 0; run->count < run->capacity; run->count++) {
        bool found;
        KN_TRY(kn_read_pair(&run->pairs, run->ends + 2 * run->count, &found));
        if (!found) break;
    }
    return KNIGHT_OK;
}

static knight_status answer_all(answering *run) {
    enum { PAIR_BYTES = 2 * sizeof(knight_square) + sizeof(int64_t) };
    run->capacity = kn_memory_left(run->job) / 8 / PAIR_BYTES < BATCH ? SMALL_BATCH : BATCH;
    run->ends = kn_alloc_raw(run->job, 2 * run->capacity, sizeof *run->ends);
    if (run->ends) run->moves = kn_alloc_raw(run->job, run->capacity, sizeof *run->moves);
    if (!run->moves) return kn_no_memory();
    do {
        knight_status reading = read_batch(run);
        KN_TRY(put_answers(run));
        KN_TRY(run->out.status);
        KN_TRY(reading);
    } while (run->count == run->capacity);
    return KNIGHT_OK;
}

static knight_status check_options(knight_job *job, const knight_board *board,
                                   const knight_pairs_options *options) {
    const knight_format *format = options->format;
    KN_TRY(kn_require_choice(job, options->answer, KNIGHT_PAIR_COUNT, "kind of answer"));
    if (format && (*format == KNIGHT_FORMAT_GRID || *format == KNIGHT_FORMAT_CSV))
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "each pair gets one line, which holds no grid: use the format squares, "
                       "chess, moves or json");
    knight_route_options wishes = {.size = sizeof wishes, .order = options->order};
    return kn_read_route_order(job, board, &wishes, &(kn_move_order){0});
}

static knight_status answer_pairs(answering *run, knight_source pairs,
                                  const knight_pairs_options *options, knight_sink sink) {
    KN_TRY(kn_read_options(run->job, options, &run->options, sizeof run->options));
    KN_TRY(check_options(run->job, run->board, &run->options));
    KN_TRY(kn_output_open(&run->out, run->job, sink, 0));
    kn_pairs_open(&run->pairs, run->job, run->board, pairs);
    knight_status status = answer_all(run);
    kn_pairs_close(&run->pairs);
    kn_free(run->ends);
    kn_free(run->moves);
    knight_status closing = kn_output_close(&run->out);
    return status != KNIGHT_OK ? status : closing;
}

knight_status knight_answer_pairs(knight_job *job, const knight_board *board, knight_source pairs,
                                  const knight_pairs_options *options, knight_sink sink) {
    answering run = {.job = job, .board = board};
    return kn_public_status(answer_pairs(&run, pairs, options, sink));
}
