#include "text/write/path.h"

#include <inttypes.h>
#include <string.h>

#include "board/moves.h"
#include "text/write/graph.h"
#include "text/write/grid.h"

static bool is_grid(knight_format format) {
    return format == KNIGHT_FORMAT_GRID || format == KNIGHT_FORMAT_CSV;
}

static void close_range(const knight_path *path, knight_write_options *options) {
    if (options->first_step == 0) options->first_step = 1;
    if (options->last_step == 0) options->last_step = path->length;
}

/* What the board lacks for the format, or NULL. A graph's grid would be a row of numbers, which no
 * reader could tell from a list of vertices. */
static const char *lack_of(const knight_board *board, knight_format format) {
    bool is_infinite = kn_is_infinite(board);
    switch (format) {
    case KNIGHT_FORMAT_GRID:
    case KNIGHT_FORMAT_CSV: return is_infinite || board->edges ? "grid" : NULL;
    case KNIGHT_FORMAT_CHESS: return is_infinite || !kn_is_grid(board) ? "chess names" : NULL;
    case KNIGHT_FORMAT_MOVES: return kn_has_letters(board) ? NULL : "letters for its moves";
    case KNIGHT_FORMAT_TSPLIB: return is_infinite ? "numbers for its squares" : NULL;
    default: return NULL;
    }
}

static const char *kind_name(const knight_board *board) {
    if (kn_is_infinite(board)) return "the infinite board";
    if (kn_is_grid(board)) return "this piece";
    return board->edges ? "a graph" : "a box";
}

static knight_status check_options(knight_job *job, const knight_path *path,
                                   const knight_write_options *options) {
    knight_format format = options->format;
    if (format == KNIGHT_FORMAT_DIMACS || format == KNIGHT_FORMAT_DOT)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "dimacs and dot are formats for a graph, not a path");
    KN_TRY(kn_require_choice(job, format, KNIGHT_FORMAT_TSPLIB, "format"));
    const char *lack = lack_of(path->board, format);
    if (lack)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "%s has no %s: use the format squares%s or json",
                       kind_name(path->board), lack, kn_has_letters(path->board) ? ", moves" : "");
    if (options->from_zero && !is_grid(format))
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "only grid and csv have step numbers to count from 0");
    uint64_t farthest = KN_MAX(options->first_step, options->last_step);
    if (farthest && format != KNIGHT_FORMAT_SQUARES)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a range of steps can be written only as squares");
    if (farthest > path->length)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "there is no step %" PRIu64 ": the last is %" PRIu64,
                       farthest, path->length);
    if (options->last_step && options->first_step > options->last_step)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the steps %" PRIu64 "..%" PRIu64 " run backwards",
                       options->first_step, options->last_step);
    return KNIGHT_OK;
}

static uint64_t saturated_product(uint64_t a, uint64_t b) {
    uint64_t product;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static uint64_t saturated_sum(uint64_t a, uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

/* The digits in the numbers from 1 to `last`. */
static uint64_t digit_bytes(uint64_t last) {
    uint64_t bytes = 0;
    for (uint64_t least = 1; least <= last; least *= 10)
        bytes = saturated_sum(bytes, last - least + 1);
    return bytes;
}

/* The letters in the names of the first `files` files: a to z, aa and so on. */
static uint64_t letter_bytes(uint64_t files) {
    uint64_t bytes = 0;
    for (uint64_t least = 1; least <= files; least = least * 26 + 1) bytes += files - least + 1;
    return bytes;
}

/* The least that the two coordinates of all the squares take. A computed path never comes back to a
 * square, so one as long as the board is large names every square. */
static uint64_t coordinate_bytes(const knight_path *path, uint64_t count, bool is_chess) {
    uint64_t rows = (uint64_t)path->board->rows;
    uint64_t cols = (uint64_t)path->board->cols;
    if (!path->kind || count != rows * cols) return saturated_product(count, 2);
    uint64_t across = is_chess ? letter_bytes(cols) : digit_bytes(cols - 1) + 1;
    uint64_t down = is_chess ? digit_bytes(rows) : digit_bytes(rows - 1) + 1;
    return saturated_sum(saturated_product(across, rows), saturated_product(down, cols));
}

static uint64_t min_bytes(const knight_path *path, const knight_write_options *options) {
    uint64_t count = path->length;
    uint64_t punctuation = 0;
    kn_printed_grid grid = {.rows = path->board->rows,
                            .cols = path->board->cols,
                            .largest = count - options->from_zero};
    if (path->board->edges) return 2 * (options->last_step - options->first_step + 1);
    switch (options->format) {
    case KNIGHT_FORMAT_GRID: return kn_grid_min_bytes(&grid, KNIGHT_FORMAT_GRID);
    case KNIGHT_FORMAT_CSV:
        /* Each digit after a number's first adds to the least that a cell takes. */
        return saturated_sum(kn_grid_min_bytes(&grid, KNIGHT_FORMAT_CSV),
                             path->kind && grid.rows ? digit_bytes(grid.largest) - grid.largest
                                                     : 0);
    case KNIGHT_FORMAT_MOVES: return saturated_sum(count, sizeof "1x1 from 0,0");
    case KNIGHT_FORMAT_SQUARES:
        count = options->last_step - options->first_step + 1;
        punctuation = sizeof ",\n" - 1;
        break;
    case KNIGHT_FORMAT_CHESS: punctuation = sizeof " " - 1; break;
    case KNIGHT_FORMAT_JSON: punctuation = sizeof "[,]," - 1; break;
    case KNIGHT_FORMAT_TSPLIB: return saturated_sum(count, digit_bytes(path->kind ? count : 0));
    default: return 0;
    }
    return saturated_sum(saturated_product(count, punctuation),
                         coordinate_bytes(path, count, options->format == KNIGHT_FORMAT_CHESS));
}

uint64_t knight_path_min_bytes(const knight_path *path, const knight_write_options *options) {
    knight_write_options chosen = {0};
    if (options) memcpy(&chosen, options, KN_MIN(options->size, sizeof chosen));
    close_range(path, &chosen);
    if (chosen.first_step > chosen.last_step || chosen.last_step > path->length) return 0;
    if (lack_of(path->board, chosen.format)) return 0;
    return min_bytes(path, &chosen);
}

static knight_status write_path(knight_job *job, const knight_path *path,
                                const knight_write_options *options, knight_sink sink) {
    knight_write_options chosen;
    KN_TRY(kn_read_options(job, options, &chosen, sizeof chosen));
    if (!options && path->board->edges) chosen.format = KNIGHT_FORMAT_SQUARES;
    KN_TRY(check_options(job, path, &chosen));
    if (is_grid(chosen.format)) return kn_write_steps(job, path, &chosen, sink);
    if (chosen.format == KNIGHT_FORMAT_TSPLIB) return kn_write_tsplib_tour(job, path, sink);
    close_range(path, &chosen);
    /* For a short path, working out the size would take as long as writing it. */
    enum { SHORT_PATH = 256 };
    bool is_short = path->length <= SHORT_PATH && path->board->hole_count <= SHORT_PATH;
    return kn_write_list(job, path, &chosen, is_short ? SHORT_PATH : min_bytes(path, &chosen),
                         sink);
}

knight_status knight_path_write(knight_job *job, const knight_path *path,
                                const knight_write_options *options, knight_sink sink) {
    return kn_public_status(write_path(job, path, options, sink));
}
