/* The symbols on marked squares. Each mark has a shape as well as a colour, so that it survives in
 * black and white. */
#include <math.h>

#include "draw/paint.h"

enum {
    SMALLEST_FRAME = 8,  /* in pixels, so that a culprit can be found on a large board */
    SMALLEST_CROSS = 20, /* the side of the square that it would suit, likewise */
    MOST_FRAMES = 4096 /* or crosses: more would cover such a board, and their grounds show them */
};

kn_colour kn_mark_ground(kn_highlight mark) {
    static const kn_colour grounds[KN_MARKS] = {
        [KN_UNMARKED] = KN_LIGHT_SQUARE,       [KN_FIRST_GROUP] = KN_ORANGE_GROUND,
        [KN_SECOND_GROUP] = KN_BLUE_GROUND,    [KN_CULPRIT] = KN_ALARM_GROUND,
        [KN_POSSIBLE_START] = KN_GREEN_GROUND, [KN_LEFT_OUT] = KN_ALARM_GROUND,
        [KN_BOTH_GROUPS] = KN_BLUE_GROUND,     [KN_CLUE] = KN_DARK_SQUARE};
    return grounds[mark];
}

void kn_paint_knight(kn_canvas *canvas, kn_point centre, double side, kn_colour colour) {
    /* Facing left, in hundredths of the side: the base, the mane, the ears, the face, the chest. */
    static const kn_point outline[] = {
        {-32, 46},  {36, 46}, {36, 36},  {30, 33},  {33, 12},   {31, -8},   {24, -24},
        {13, -34},  {3, -38}, {-2, -49}, {-8, -38}, {-15, -46}, {-17, -33}, {-25, -23},
        {-31, -11}, {-42, 3}, {-41, 10}, {-33, 15}, {-27, 11},  {-20, 5},   {-10, 1},
        {-3, -6},   {-5, 7},  {-16, 20}, {-25, 33}, {-32, 36},  {-32, 46}};
    double unit = side / 100;
    kn_point points[KN_LENGTH(outline)];
    for (size_t i = 0; i < KN_LENGTH(outline); i++)
        points[i] = (kn_point){centre.x + unit * outline[i].x, centre.y + unit * outline[i].y};
    canvas->line(canvas, points, KN_LENGTH(points),
                 (kn_pen){.colour = KN_PAPER, .width = 7 * unit});
    canvas->polygon(canvas, points, KN_LENGTH(points), colour);
    canvas->disc(canvas, (kn_point){centre.x - 16 * unit, centre.y - 19 * unit}, 3 * unit,
                 KN_PAPER);
}

static void paint_ring(kn_canvas *canvas, kn_point centre, double radius, kn_pen pen,
                       kn_colour inside) {
    canvas->disc(canvas, centre, radius, pen.colour);
    canvas->disc(canvas, centre, radius - pen.width, inside);
}

static void paint_frame(kn_canvas *canvas, kn_point centre, double side) {
    kn_pen pen = {.colour = KN_ALARM, .width = fmax(side / 20, 1.5)};
    double inner = side - pen.width;
    kn_point corner = {centre.x - inner / 2, centre.y - inner / 2};
    kn_draw_rectangle(canvas, corner, (kn_point){inner, inner}, pen);
}

void kn_paint_symbol(kn_canvas *canvas, kn_highlight mark, kn_point centre, double side) {
    double stroke = fmax(0.06 * side, 1.8);
    switch (mark) {
    case KN_FIRST_GROUP: canvas->disc(canvas, centre, 0.2 * side, KN_ORANGE); break;
    case KN_SECOND_GROUP:
        paint_ring(canvas, centre, 0.2 * side, (kn_pen){.colour = KN_BLUE, .width = stroke},
                   KN_PAPER);
        break;
    case KN_BOTH_GROUPS:
        kn_paint_symbol(canvas, KN_SECOND_GROUP, centre, 1.4 * side);
        kn_paint_symbol(canvas, KN_FIRST_GROUP, centre, 0.7 * side);
        break;
    case KN_POSSIBLE_START: kn_paint_knight(canvas, centre, 0.66 * side, KN_GREEN); break;
    case KN_LEFT_OUT:
        kn_cross(canvas, centre, 0.18 * side, (kn_pen){.colour = KN_ALARM, .width = stroke});
        break;
    case KN_CLUE:
        paint_ring(canvas, centre, 0.39 * side, (kn_pen){.colour = KN_INK, .width = stroke / 2.5},
                   KN_PAPER);
        break;
    default: break; /* unmarked, or a culprit, which has a frame instead */
    }
}

/* A label keeps the middle of its square, marked or not: the lines of moves are wiped from there,
 * and a symbol goes in a corner. */
static void paint_mark(const kn_scene *scene, kn_canvas *canvas, knight_square square,
                       kn_highlight mark) {
    kn_point centre = kn_centre_of(scene, square);
    double side = scene->cell;
    if (kn_has_label(scene, square)) {
        canvas->disc(canvas, centre, 0.27 * side, kn_ground_of(scene, square));
        centre = (kn_point){centre.x + 0.3 * side, centre.y - 0.3 * side};
        side /= 2;
    }
    kn_paint_symbol(canvas, mark, centre, side);
}

/* On squares too small for other symbols. */
static knight_status paint_small_crosses(const kn_scene *scene, kn_canvas *canvas) {
    bool are_few = scene->left_out <= MOST_FRAMES;
    if (scene->is_mosaic && !are_few) return KNIGHT_OK;
    double side = are_few ? fmax(2 * scene->cell, SMALLEST_CROSS) : 2 * scene->cell;
    kn_pen pen = {.colour = KN_ALARM, .width = 0.08 * side};
    for (uint64_t cell = 0; cell < kn_cell_count(scene->board); cell++) {
        KN_TRY(kn_poll_in_pass(scene->job, cell));
        if (kn_mark_at(scene, cell) != KN_LEFT_OUT) continue;
        kn_point centre = kn_centre_of(scene, kn_square_of(scene->board, cell));
        /* A cross alone would be lost among lines, or dark patches. */
        if (are_few) canvas->disc(canvas, centre, 0.33 * side, KN_ALARM_GROUND);
        kn_cross(canvas, centre, 0.18 * side, pen);
    }
    return KNIGHT_OK;
}

knight_status kn_paint_marks(const kn_scene *scene, kn_canvas *canvas) {
    const knight_board *board = scene->board;
    const knight_picture *picture = &scene->picture;
    bool has_symbols = scene->marks && kn_has_detail(scene);
    kn_meter meter = kn_meter_for(scene->job, "drawing");
    for (uint64_t cell = 0; has_symbols && cell < kn_cell_count(board); cell++) {
        KN_TRY(kn_spend(&meter, KN_PAINT_WORK));
        paint_mark(scene, canvas, kn_square_of(board, cell), kn_mark_at(scene, cell));
    }
    if (scene->left_out && !has_symbols) KN_TRY(paint_small_crosses(scene, canvas));
    /* A culprit may be a hole, or belong to a group as well. */
    for (size_t i = 0; i < KN_MIN(picture->culprit_count, MOST_FRAMES); i++) {
        if (!kn_is_inside(board, picture->culprits[i])) continue;
        kn_point centre = kn_centre_of(scene, picture->culprits[i]);
        paint_frame(canvas, centre, fmax(scene->cell, SMALLEST_FRAME));
    }
    return KNIGHT_OK;
}
