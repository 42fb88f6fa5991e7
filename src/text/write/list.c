/* A path step by step: as squares, chess names, move letters or JSON. */
#include <inttypes.h>

#include "text/write/digits.h"
#include "text/write/items.h"
#include "text/write/json.h"
#include "text/write/path.h"

/* Squares fetched at a time, and the most that a head of `moves` takes. */
enum { BATCH = 1024, HEAD_BYTES = 512, ALPHABET = 26 };

#define SPELL_WORDS(at, words) ((char *)memcpy(at, words, sizeof(words) - 1) + sizeof(words) - 1)

typedef struct list_writer {
    const knight_path *path;
    knight_format format;
} list_writer;

static inline char *spell_pair(char *at, int64_t first, char between, int64_t second) {
    at = kn_spell_coordinate(at, first);
    *at++ = between;
    return kn_spell_coordinate(at, second);
}

/* Files count a to z, then aa: in base 26, with digits from 1 to 26. */
static inline char *spell_file(char *at, int64_t col) {
    uint64_t letters = 0;
    size_t count = 0;
    for (uint32_t rest = (uint32_t)col + 1; rest > 0; rest = (rest - 1) / ALPHABET, count++)
        letters = letters << 8 | ('a' + (rest - 1) % ALPHABET);
    kn_store_word(at, letters);
    return at + count;
}

static char *spell_lines(const knight_square *squares, size_t count, char *at) {
    for (size_t i = 0; i < count; i++) {
        at = spell_pair(at, squares[i].row, ',', squares[i].col);
        *at++ = '\n';
    }
    return at;
}

static char *spell_names(const knight_square *squares, size_t count, int64_t rows, char *at) {
    for (size_t i = 0; i < count; i++) {
        at = kn_spell_coordinate(spell_file(at, squares[i].col), rows - squares[i].row);
        *at++ = ' ';
    }
    return at;
}

static char *spell_arrays(const knight_square *squares, size_t count, char *at) {
    for (size_t i = 0; i < count; i++) {
        *at++ = '[';
        at = SPELL_WORDS(spell_pair(at, squares[i].row, ',', squares[i].col), "],");
    }
    return at;
}

/* For a box or a graph, or a grid that counts from 1. */
static char *spell_any(const list_writer *writer, const knight_square *squares, size_t count,
                       char *at) {
    const knight_board *board = writer->path->board;
    bool is_json = writer->format == KNIGHT_FORMAT_JSON;
    for (size_t i = 0; i < count; i++) {
        at = is_json ? kn_spell_json_square(at, board, squares[i])
                     : kn_spell_numbers(at, board, squares[i], board->origin);
        *at++ = is_json ? ',' : '\n';
    }
    return at;
}

static char *spell_squares(const void *user, uint64_t first, size_t count, char *at) {
    const list_writer *writer = user;
    const knight_path *path = writer->path;
    knight_square batch[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        size_t part = KN_MIN(count - done, (size_t)BATCH);
        if (path->kind) path->kind->squares(path, first + done, part, batch);
        const knight_square *squares = path->kind ? batch : path->squares + first + done;
        if (writer->format == KNIGHT_FORMAT_CHESS)
            at = spell_names(squares, part, path->board->rows, at);
        else if (!kn_is_grid(path->board) || path->board->origin)
            at = spell_any(writer, squares, part, at);
        else if (writer->format == KNIGHT_FORMAT_SQUARES)
            at = spell_lines(squares, part, at);
        else
            at = spell_arrays(squares, part, at);
    }
    /* Nothing parts the last name or array from what follows. */
    return at - (first + count == path->length && writer->format != KNIGHT_FORMAT_SQUARES);
}

static void put_squares(kn_output *out, const knight_path *path,
                        const knight_write_options *options) {
    const knight_board *board = path->board;
    size_t coordinates = kn_is_infinite(board) ? 2 * KN_MAX_DIGITS
                                               : kn_digit_count((uint64_t)board->rows) +
                                                     kn_digit_count((uint64_t)board->cols);
    if (!kn_is_grid(board)) coordinates = KN_LONGEST_SQUARE;
    list_writer writer = {path, options->format};
    kn_put_items(out, &(kn_items){.first = options->first_step - 1,
                                  .count = options->last_step - options->first_step + 1,
                                  .max_bytes = coordinates + sizeof "[,]",
                                  .spell = spell_squares,
                                  .user = &writer});
}

static char *spell_letters(const void *path, uint64_t first, size_t count, char *at) {
    kn_path_letters(path, first, count, at);
    return at + count;
}

static void put_moves(kn_output *out, const knight_path *path) {
    const knight_board *board = path->board;
    knight_square start = kn_path_square(path, 0);
    char *at = kn_output_room(out, HEAD_BYTES);
    at = kn_is_infinite(board) ? SPELL_WORDS(at, "infinite")
                               : spell_pair(at, board->rows, 'x', board->cols);
    at = spell_pair(SPELL_WORDS(at, " from "), start.row, ',', start.col);
    if (board->wrap != KNIGHT_WRAP_NONE)
        at = stpcpy(SPELL_WORDS(at, " wrap "), knight_wrap_name(board->wrap));
    if (board->is_compound || board->is_horse) {
        kn_phrase piece = {0};
        kn_say_piece(&piece, board);
        at = stpcpy(SPELL_WORDS(at, " piece "), piece.text);
    } else if (!kn_is_knight(board)) {
        at = spell_pair(SPELL_WORDS(at, " leaper "), board->leaper.a, ',', board->leaper.b);
    }
    out->at = SPELL_WORDS(at, "\n");
    kn_put_items(
        out, &(kn_items){
                 .count = path->length - 1, .max_bytes = 1, .spell = spell_letters, .user = path});
    kn_put_char(out, '\n');
}

static void put_score(kn_output *out, const knight_score *score) {
    kn_put_format(out, ",\"best\":{\"measure\":\"%s\",\"value\":%" PRId64, score->measure,
                  score->value);
    if (score->bound < 0)
        kn_put_text(out, ",\"bound\":null}");
    else
        kn_put_format(out, ",\"bound\":%" PRId64 "}", score->bound);
}

void kn_open_json(kn_output *out, const knight_path *path) {
    kn_put_text(out, kn_is_simple(path->board) ? "{\"version\":1" : "{\"version\":2");
    kn_put_json_board(out, path->board);
    kn_put_text(out, knight_path_is_closed(path) ? ",\"closed\":true" : ",\"closed\":false");
    if (path->score.measure) put_score(out, &path->score);
    kn_put_text(out, ",\"squares\":[");
    knight_write_options whole = {
        .format = KNIGHT_FORMAT_JSON, .first_step = 1, .last_step = path->length};
    put_squares(out, path, &whole);
    kn_put_char(out, ']');
}

knight_status kn_write_list(knight_job *job, const knight_path *path,
                            const knight_write_options *options, uint64_t bytes, knight_sink sink) {
    kn_output out;
    KN_TRY(kn_output_open(&out, job, sink, (double)bytes));
    if (options->format == KNIGHT_FORMAT_MOVES) {
        put_moves(&out, path);
    } else if (options->format == KNIGHT_FORMAT_JSON) {
        kn_open_json(&out, path);
        kn_put_text(&out, "}\n");
    } else {
        put_squares(&out, path, options);
        if (options->format == KNIGHT_FORMAT_CHESS) kn_put_char(&out, '\n');
    }
    return kn_output_close(&out);
}
