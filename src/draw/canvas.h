/* What a scene needs of a renderer. Lengths are in pixels, from the top left. */
#ifndef KN_DRAW_CANVAS_H
#define KN_DRAW_CANVAS_H

#include "base/job.h"

typedef uint32_t kn_colour; /* 0xRRGGBB */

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
} kn_font;

/* How far below the middle of a digit its baseline lies, as a share of the size. */
#define KN_BASELINE 0.36

typedef struct kn_canvas kn_canvas;

struct kn_canvas {
    void (*box)(kn_canvas *canvas, kn_point corner, kn_point size, kn_colour colour);
    void (*disc)(kn_canvas *canvas, kn_point centre, double radius, kn_colour colour);
    /* With round ends and joints. */
    void (*line)(kn_canvas *canvas, const kn_point *points, size_t count, kn_pen pen);
    /* UTF-8 without control characters, centred on the point. */
    void (*text)(kn_canvas *canvas, kn_point centre, const char *text, kn_font font);
    /* A pixel for each square, stretched over a box. NULL in a renderer that takes no such boards.
     */
    void (*mosaic)(kn_canvas *canvas, kn_point corner, double cell, kn_colour *colours, int rows,
                   int cols);
};

#endif
