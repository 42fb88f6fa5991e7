/* What a scene needs of a renderer. Lengths are in pixels of 1/96 inch, from the top left. */
#ifndef KN_DRAW_CANVAS_H
#define KN_DRAW_CANVAS_H

#include "draw/palette.h"

typedef struct kn_point {
    double x, y;
} kn_point;

typedef struct kn_pen {
    kn_colour colour;
    double width;
    bool dashed;
} kn_pen;

typedef struct kn_font {
    kn_colour colour;
    double size;
    bool bold;
    bool flush_left; /* the text begins at its point, instead of being centred on it */
} kn_font;

/* How far below the middle of a digit its baseline lies, as a share of the size. */
#define KN_BASELINE 0.36

/* The length of a dash, and of the gap after it, in widths of the pen. */
#define KN_DASH 2.5

typedef struct kn_canvas kn_canvas;

struct kn_canvas {
    void (*box)(kn_canvas *canvas, kn_point corner, kn_point size, kn_colour colour);
    void (*disc)(kn_canvas *canvas, kn_point centre, double radius, kn_colour colour);
    void (*polygon)(kn_canvas *canvas, const kn_point *points, size_t count, kn_colour colour);
    /* With round ends and joints. */
    void (*line)(kn_canvas *canvas, const kn_point *points, size_t count, kn_pen pen);
    /* UTF-8 without control characters. */
    void (*text)(kn_canvas *canvas, kn_point at, const char *text, kn_font font);
    /* A pixel for each square, enlarged to `cell`. NULL in a renderer that has no pixels. */
    void (*mosaic)(kn_canvas *canvas, kn_point corner, double cell, kn_colour *colours, int rows,
                   int cols);
    bool is_black_only;
};

/* A renderer passes each colour through this. */
static inline kn_colour kn_as_printed(const kn_canvas *canvas, kn_colour colour) {
    return canvas->is_black_only ? kn_black_or_white(colour) : colour;
}

static inline void kn_draw_segment(kn_canvas *canvas, kn_point from, kn_point to, kn_pen pen) {
    canvas->line(canvas, (kn_point[]){from, to}, 2, pen);
}

static inline void kn_square_box(kn_canvas *canvas, kn_point centre, double side,
                                 kn_colour colour) {
    kn_point corner = {centre.x - side / 2, centre.y - side / 2};
    canvas->box(canvas, corner, (kn_point){side, side}, colour);
}

static inline void kn_draw_rectangle(kn_canvas *canvas, kn_point corner, kn_point size,
                                     kn_pen pen) {
    kn_point far = {corner.x + size.x, corner.y + size.y};
    kn_point round[] = {corner, {far.x, corner.y}, far, {corner.x, far.y}, corner};
    canvas->line(canvas, round, KN_LENGTH(round), pen);
}

static inline void kn_cross(kn_canvas *canvas, kn_point centre, double arm, kn_pen pen) {
    kn_point near = {centre.x - arm, centre.y - arm};
    kn_point far = {centre.x + arm, centre.y + arm};
    kn_draw_segment(canvas, near, far, pen);
    kn_draw_segment(canvas, (kn_point){near.x, far.y}, (kn_point){far.x, near.y}, pen);
}

#endif
