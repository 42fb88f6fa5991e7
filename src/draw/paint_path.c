/* The path: its moves, shaded from first to last, and then its steps. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "board/moves.h"
#include "draw/scene.h"
#include "text/write/digits.h"

enum { POLL_INTERVAL = 1 << 12, OVERHANG = 7 };

static const double STEP_RADIUS = 0.27, LINE_WIDTH = 0.055;

static kn_colour shade_of(const kn_scene *scene, uint64_t index) {
    return kn_path_shade((double)index / (double)KN_MAX(scene->picture.path->length - 1, 1));
}

/* How much of a move fits before it has crossed the edge. */
static double share_inside(double from, double way, double first, double extent) {
    if (way == 0) return 1;
    return KN_MIN(((way > 0 ? first + extent + OVERHANG : first - OVERHANG) - from) / way, 1);
}

static void paint_stub(const kn_scene *scene, kn_canvas *canvas, knight_square square,
                       knight_square offset, kn_pen pen) {
    kn_point from = kn_centre_of(scene, square),
             way = {(double)offset.col * scene->cell, (double)offset.row * scene->cell};
    double share = fmin(
        share_inside(from.x, way.x, scene->origin.x, (double)scene->board->cols * scene->cell),
        share_inside(from.y, way.y, scene->origin.y, (double)scene->board->rows * scene->cell));
    canvas->line(canvas, (kn_point[]){from, {from.x + share * way.x, from.y + share * way.y}}, 2,
                 pen);
}

/* A move over a seam is two stubs: one leaves the board, and the other comes back onto it. */
static void paint_move(const kn_scene *scene, kn_canvas *canvas, knight_square from,
                       knight_square to, kn_pen pen) {
    const knight_board *board = scene->board;
    knight_board flat = *board;
    flat.wrap = KNIGHT_WRAP_NONE;
    int move = kn_move_between(board, from, to);
    if (move < 0 || kn_move_between(&flat, from, to) >= 0) {
        canvas->line(canvas, (kn_point[]){kn_centre_of(scene, from), kn_centre_of(scene, to)}, 2,
                     pen);
        return;
    }
    knight_square offset = board->offsets[move];
    int64_t crossings = (from.col + offset.col - to.col) / board->cols;
    paint_stub(scene, canvas, from, offset, pen);
    paint_stub(
        scene, canvas, to,
        (knight_square){kn_flips(board) && crossings % 2 ? offset.row : -offset.row, -offset.col},
        pen);
}

static knight_status paint_moves(const kn_scene *scene, kn_canvas *canvas) {
    const knight_path *path = scene->picture.path;
    double width = KN_MAX(LINE_WIDTH * scene->cell, 1.4);
    knight_square first = kn_path_square(path, 0), from = first;
    for (uint64_t index = 1; index < scene->shown; index++) {
        knight_square to = kn_path_square(path, index);
        kn_pen pen = {shade_of(scene, index), width, false};
        if (scene->words.count) pen = (kn_pen){KN_THREAD, width / 2, false};
        if (index + 1 == scene->picture.fault_step) pen = (kn_pen){KN_ALARM, 1.5 * width, true};
        paint_move(scene, canvas, from, to, pen);
        from = to;
        if (index % POLL_INTERVAL == 0)
            KN_TRY(kn_progress(scene->job, "drawing", (double)index / (double)scene->shown));
    }
    if (scene->shown == knight_board_free_squares(scene->board) && scene->shown > 2 &&
        knight_path_is_closed(path))
        paint_move(scene, canvas, from, first,
                   (kn_pen){scene->words.count ? KN_THREAD : KN_FAINT_INK, 0.6 * width, true});
    return KNIGHT_OK;
}

/* The start has a round frame, and the end a square one. */
static void paint_end(kn_canvas *canvas, kn_point centre, double radius, bool is_start,
                      kn_colour colour) {
    for (int ring = 0; ring < 2; ring++) {
        double half = radius * (ring ? 1.16 : 1.32) * (is_start ? 1 : 0.94);
        if (is_start)
            canvas->disc(canvas, centre, half, ring ? KN_PAPER : colour);
        else
            canvas->box(canvas, (kn_point){centre.x - half, centre.y - half},
                        (kn_point){2 * half, 2 * half}, ring ? KN_PAPER : colour);
    }
}

static void paint_step(const kn_scene *scene, kn_canvas *canvas, uint64_t index, const char *word) {
    uint64_t length = scene->picture.path->length;
    kn_point centre = kn_centre_of(scene, kn_path_square(scene->picture.path, index));
    unsigned digits = kn_digit_count(length);
    double radius = (word ? 0.35 : digits > 2 ? 0.33 : STEP_RADIUS) * scene->cell;
    double size = word
                      ? kn_fitting_size(0.9 * scene->cell, scene->words.longest, 0.42 * scene->cell)
                      : kn_fitting_size(1.7 * radius, digits, 1.05 * radius);
    kn_colour shade = word ? KN_PAPER : shade_of(scene, index);
    bool is_end = index == 0 || index + 1 == scene->shown;
    if (size == 0 || (scene->words.count && !word))
        radius = is_end ? KN_MAX(0.3 * scene->cell, 5) : 0.12 * scene->cell;
    if (is_end) paint_end(canvas, centre, radius, index == 0, KN_INK);
    if (radius >= 1.5) canvas->disc(canvas, centre, radius, shade);
    char number[24];
    snprintf(number, sizeof number, "%" PRIu64, index + !scene->picture.from_zero);
    if (size > 0 && (word || !scene->words.count))
        canvas->text(canvas, centre, word ? word : number,
                     (kn_font){kn_ink_on(shade), size, !word});
}

knight_status kn_paint_path(const kn_scene *scene, kn_canvas *canvas) {
    const char *word = scene->words.text;
    if (!scene->picture.hide_moves) KN_TRY(paint_moves(scene, canvas));
    for (uint64_t index = 0; index < scene->shown; index++) {
        paint_step(scene, canvas, index, index < scene->words.count ? word : NULL);
        if (index < scene->words.count) word += strlen(word) + 1;
    }
    return KNIGHT_OK;
}
