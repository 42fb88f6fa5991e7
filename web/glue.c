/* The library as the page calls it; site/js/engine/library.js is the other half.
 *
 * The page opens a board, marks it, and asks one question. Only numbers and strings cross over, so
 * JavaScript need not know the layout of any struct. A square is its cell: its place in reading
 * order. Each exported function returns a knight_status, and hands back all else as named parts. */
#include <string.h>

#include "board/board.h"
#include "draw/scene.h"
#include "knight.h"

#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name)))
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name)))
#else
#define EXPORT(name)
#define IMPORT(name)
#endif

/* Both append to the part of that name. */
IMPORT(giveNumber) void give_number(const char *part, int32_t number);
IMPORT(giveText) void give_text(const char *part, const char *text, size_t size);
/* `onward` has four bits for each move, A lowest: its onward count plus 1, or 0 if it is barred. */
IMPORT(giveEvent)
bool give_event(knight_event_kind kind, int32_t cell, int32_t step, uint32_t onward);

EXPORT(open) knight_status page_open(const char *size, const char *wrap, const char *piece);
EXPORT(mark) knight_status page_mark(const char *role, const char *name);
EXPORT(pin) knight_status page_pin(uint32_t cell, uint32_t step);
EXPORT(describe) knight_status page_describe(void);
EXPORT(tour) knight_status page_tour(knight_closure closure, uint32_t seed);
EXPORT(trace) knight_status page_trace(knight_closure closure, knight_method method);
EXPORT(route) knight_status page_route(void);
EXPORT(draw)
knight_status page_draw(const uint32_t *cells, size_t length, size_t culprit_count,
                        const char *caption);

/* Larger boards have squares too small to click. */
enum { LONGEST_SIDE = 100, MOST_CELLS = LONGEST_SIDE * LONGEST_SIDE, NO_CELL = -1 };

static knight_job *job;
static knight_board *board;

static int32_t cell_of(const knight_square *square) {
    return square ? (int32_t)kn_cell_of(board, *square) : NO_CELL;
}

static void give_string(const char *part, const char *text) { give_text(part, text, strlen(text)); }

static knight_status explained(knight_status status) {
    if (status == KNIGHT_OK) return status;
    give_string("message", knight_job_message(job));
    size_t count;
    const knight_square *culprits = knight_job_culprits(job, &count);
    for (size_t i = 0; i < count; i++) give_number("culprits", cell_of(&culprits[i]));
    return status;
}

/* Frees the path, which may be NULL. */
static knight_status answered(knight_status status, knight_path *path) {
    knight_square square;
    for (uint64_t step = 1; path && knight_path_squares(path, step, &square, 1); step++)
        give_number("path", cell_of(&square));
    knight_path_free(path);
    return explained(status);
}

static knight_status build_board(const char *size, const char *wrap_name, const char *piece) {
    int64_t rows, cols;
    knight_wrap wrap;
    knight_leaper leaper;
    KN_TRY(knight_parse_size(job, size, &rows, &cols));
    KN_TRY(knight_parse_wrap(job, wrap_name, &wrap));
    KN_TRY(knight_parse_leaper(job, piece, &leaper));
    if (KN_MAX(rows, cols) > LONGEST_SIDE)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "'%.60s' is too large for this page, where a side is at most %d; the knight "
                       "command takes larger boards",
                       size, LONGEST_SIDE);
    KN_TRY(knight_board_new(job, rows, cols, &board));
    KN_TRY(knight_board_set_wrap(job, board, wrap));
    return knight_board_set_leaper(job, board, leaper);
}

knight_status page_open(const char *size, const char *wrap, const char *piece) {
    knight_board_free(board);
    board = NULL;
    knight_job_free(job);
    job = knight_job_new();
    return job ? explained(build_board(size, wrap, piece)) : KNIGHT_SYSTEM_ERROR;
}

knight_status page_mark(const char *role, const char *name) {
    knight_square square;
    KN_TRY(explained(knight_parse_square(job, board, name, &square)));
    if (strcmp(role, "start") == 0) return explained(knight_board_set_start(job, board, &square));
    if (strcmp(role, "finish") == 0) return explained(knight_board_set_end(job, board, &square));
    return explained(knight_board_set_hole(job, board, square, true));
}

knight_status page_pin(uint32_t cell, uint32_t step) {
    return explained(knight_board_set_clue(job, board, kn_square_of(board, cell), step));
}

/* With the target of every move from every cell, so that the page needs no rules of its own. */
knight_status page_describe(void) {
    give_number("size", (int32_t)board->rows);
    give_number("size", (int32_t)board->cols);
    give_string("wrap", knight_wrap_name(board->wrap));
    give_number("legs", (int32_t)board->leaper.a);
    give_number("legs", (int32_t)board->leaper.b);
    give_number("ends", cell_of(knight_board_start(board)));
    give_number("ends", cell_of(knight_board_end(board)));
    for (int move = 0; move < KN_MOVES; move++) {
        give_number("rowOffsets", (int32_t)board->offsets[move].row);
        give_number("colOffsets", (int32_t)board->offsets[move].col);
    }
    for (uint64_t cell = 0; cell < kn_cell_count(board); cell++) {
        knight_square from = kn_square_of(board, cell), to;
        if (kn_is_hole(board, cell)) give_number("holes", (int32_t)cell);
        for (int move = 0; move < KN_MOVES; move++) {
            bool lands = knight_board_move(board, from, (char)('A' + move), &to);
            give_number("targets", cell_of(lands ? &to : NULL));
        }
    }
    return KNIGHT_OK;
}

static knight_status find_tour(const knight_tour_options *options) {
    knight_path *tour;
    knight_status status = knight_find_tour(job, board, options, &tour);
    return answered(status, tour);
}

/* Seed 0 asks for the library's usual tour. */
knight_status page_tour(knight_closure closure, uint32_t seed) {
    uint64_t wide_seed = seed;
    return find_tour(&(knight_tour_options){
        .size = sizeof(knight_tour_options), .closure = closure, .seed = seed ? &wide_seed : NULL});
}

static bool pass_event_on(void *user, const knight_event *event) {
    (void)user;
    uint32_t onward = 0;
    for (int move = 0; move < KN_MOVES; move++)
        onward |= (uint32_t)(event->onward[move] + 1) << 4 * move;
    return give_event(event->kind, cell_of(&event->square), (int32_t)event->step, onward);
}

knight_status page_trace(knight_closure closure, knight_method method) {
    return find_tour(&(knight_tour_options){.size = sizeof(knight_tour_options),
                                            .closure = closure,
                                            .method = method,
                                            .trace = pass_event_on});
}

knight_status page_route(void) {
    knight_path *route;
    knight_status status = knight_find_route(job, board, NULL, &route);
    return answered(status, route);
}

static bool write_svg(void *user, const void *bytes, size_t size) {
    (void)user;
    give_text("svg", bytes, size);
    return true;
}

/* `cells` holds the path, which may be empty, and then the culprits. */
knight_status page_draw(const uint32_t *cells, size_t length, size_t culprit_count,
                        const char *caption) {
    static knight_square squares[2 * MOST_CELLS];
    if (length + culprit_count > KN_LENGTH(squares))
        return explained(KN_FAIL(job, KNIGHT_BAD_INPUT, "there are too many squares to draw"));
    for (size_t i = 0; i < length + culprit_count; i++) squares[i] = kn_square_of(board, cells[i]);

    knight_path *path = NULL;
    if (length) KN_TRY(explained(knight_path_new(job, board, squares, length, &path)));
    knight_picture picture = {.size = sizeof picture,
                              .path = path,
                              .board = board,
                              .culprits = squares + length,
                              .culprit_count = culprit_count,
                              .caption = *caption ? caption : NULL};
    knight_status status = knight_draw(job, &picture, (knight_sink){write_svg, NULL});
    knight_path_free(path);
    return explained(status);
}

/* Stands in for src/draw/raster, which needs cairo. */
knight_status kn_render_with_cairo(kn_scene *scene, knight_sink sink) {
    (void)sink;
    return KN_FAIL(scene->job, KNIGHT_BAD_INPUT,
                   "this page draws only SVG; the knight command also draws PNG, PDF and GIF");
}
