/* SVG, written directly, so that text stays text. */
#include <inttypes.h>
#include <math.h>

#include "base/output.h"
#include "draw/scene.h"

typedef struct svg {
    kn_canvas canvas;
    kn_output out;
} svg;

static kn_output *output_of(kn_canvas *canvas) { return &((svg *)canvas)->out; }

/* To a tenth, and with a point whatever the locale. */
static void put_number(kn_output *out, const char *before, double value) {
    long tenths = lround(fabs(value) * 10);
    kn_put_format(out, tenths % 10 ? "%s%s%ld.%ld" : "%s%s%ld", before, value < 0 ? "-" : "",
                  tenths / 10, tenths % 10);
}

static void put_colour(kn_output *out, const char *name, kn_colour colour) {
    kn_put_format(out, "\" %s=\"#%06" PRIx32 "\"", name, colour);
}

static void box(kn_canvas *canvas, kn_point corner, kn_point size, kn_colour colour) {
    kn_output *out = output_of(canvas);
    put_number(out, "<rect x=\"", corner.x);
    put_number(out, "\" y=\"", corner.y);
    put_number(out, "\" width=\"", size.x);
    put_number(out, "\" height=\"", size.y);
    put_colour(out, "fill", colour);
    kn_put_text(out, "/>\n");
}

static void disc(kn_canvas *canvas, kn_point centre, double radius, kn_colour colour) {
    kn_output *out = output_of(canvas);
    put_number(out, "<circle cx=\"", centre.x);
    put_number(out, "\" cy=\"", centre.y);
    put_number(out, "\" r=\"", radius);
    put_colour(out, "fill", colour);
    kn_put_text(out, "/>\n");
}

static void line(kn_canvas *canvas, const kn_point *points, size_t count, kn_pen pen) {
    kn_output *out = output_of(canvas);
    for (size_t i = 0; i < count; i++) {
        put_number(out, i ? "L" : "<path d=\"M", points[i].x);
        put_number(out, " ", points[i].y);
    }
    put_number(out, "\" stroke-width=\"", pen.width);
    if (pen.dashed) put_number(out, "\" stroke-dasharray=\"", 2.5 * pen.width);
    put_colour(out, "stroke", pen.colour);
    kn_put_text(out, "/>\n");
}

static void text(kn_canvas *canvas, kn_point centre, const char *words, kn_font font) {
    kn_output *out = output_of(canvas);
    put_number(out, "<text x=\"", centre.x);
    put_number(out, "\" y=\"", centre.y + KN_BASELINE * font.size);
    put_number(out, "\" font-size=\"", font.size);
    put_colour(out, "fill", font.colour);
    kn_put_text(out, font.bold ? " font-weight=\"bold\">" : ">");
    for (; *words; words++) {
        const char *escape = *words == '<'   ? "&lt;"
                             : *words == '>' ? "&gt;"
                             : *words == '&' ? "&amp;"
                                             : NULL;
        if (escape)
            kn_put_text(out, escape);
        else
            kn_put_char(out, *words);
    }
    kn_put_text(out, "</text>\n");
}

knight_status kn_render_svg(kn_scene *scene, knight_sink sink) {
    svg picture = {.canvas = {box, disc, line, text, NULL}};
    long width = lround(scene->size.x), height = lround(scene->size.y);
    KN_TRY(kn_output_open(&picture.out, scene->job, sink, 0));
    kn_put_format(&picture.out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%ld\" height=\"%ld\" "
                  "viewBox=\"0 0 %ld %ld\" role=\"img\" fill=\"none\" "
                  "stroke-linecap=\"round\" stroke-linejoin=\"round\" text-anchor=\"middle\" "
                  "font-family=\"DejaVu Sans, Verdana, sans-serif\">\n"
                  "<title>A board of %" PRId64 " by %" PRId64 " squares</title>\n",
                  width, height, width, height, scene->board->rows, scene->board->cols);
    knight_status status = kn_paint(scene, &picture.canvas);
    kn_put_text(&picture.out, "</svg>\n");
    knight_status writing = kn_output_close(&picture.out);
    return status != KNIGHT_OK ? status : writing;
}
