#include "draw/raster/cairo_canvas.h"

#include <dlfcn.h>
#include <math.h>
#include <string.h>

#ifdef __APPLE__
#define CAIRO_LIBRARY "libcairo.2.dylib"
#else
#define CAIRO_LIBRARY "libcairo.so.2"
#endif

static bool find_call(void *library, const char *name, void *pointer) {
    void *address = dlsym(library, name);
    memcpy(pointer, &address, sizeof address);
    return address != NULL;
}

/* The library stays loaded: its font caches do not survive being unloaded. */
knight_status kn_load_cairo(knight_job *job, kn_cairo *cairo) {
    void *library = dlopen(CAIRO_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    bool found = library != NULL;
#define FIND(name) found = found && find_call(library, "cairo_" #name, &cairo->name);
    KN_CAIRO_CALLS(FIND)
#undef FIND
    if (found) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_SYSTEM_ERROR,
                   "this kind of picture needs cairo (" CAIRO_LIBRARY
                   "), which could not be loaded; SVG does not");
}

knight_status kn_cairo_outcome(const kn_cairo *cairo, knight_job *job, cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_SYSTEM_ERROR, "the picture could not be made: %s",
                   cairo->status_to_string(status));
}

typedef struct painter {
    kn_canvas canvas;
    const kn_cairo *cairo;
    cairo_t *context;
} painter;

static const painter *with_colour(kn_canvas *canvas, kn_colour colour) {
    const painter *p = (painter *)canvas;
    p->cairo->new_path(p->context);
    p->cairo->set_source_rgb(p->context, (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0,
                             (colour & 0xff) / 255.0);
    return p;
}

static void box(kn_canvas *canvas, kn_point corner, kn_point size, kn_colour colour) {
    const painter *p = with_colour(canvas, colour);
    p->cairo->rectangle(p->context, corner.x, corner.y, size.x, size.y);
    p->cairo->fill(p->context);
}

static void disc(kn_canvas *canvas, kn_point centre, double radius, kn_colour colour) {
    const painter *p = with_colour(canvas, colour);
    p->cairo->arc(p->context, centre.x, centre.y, radius, 0, 2 * M_PI);
    p->cairo->fill(p->context);
}

static void line(kn_canvas *canvas, const kn_point *points, size_t count, kn_pen pen) {
    const painter *p = with_colour(canvas, pen.colour);
    p->cairo->set_line_width(p->context, pen.width);
    p->cairo->set_dash(p->context, &(double){2.5 * pen.width}, pen.dashed, 0);
    for (size_t i = 0; i < count; i++) p->cairo->line_to(p->context, points[i].x, points[i].y);
    p->cairo->stroke(p->context);
}

static void text(kn_canvas *canvas, kn_point centre, const char *words, kn_font font) {
    const painter *p = with_colour(canvas, font.colour);
    cairo_text_extents_t extents;
    p->cairo->select_font_face(p->context, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                               font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    p->cairo->set_font_size(p->context, font.size);
    p->cairo->text_extents(p->context, words, &extents);
    p->cairo->move_to(p->context, centre.x - extents.x_advance / 2,
                      centre.y + KN_BASELINE * font.size);
    p->cairo->show_text(p->context, words);
}

static void mosaic(kn_canvas *canvas, kn_point corner, double cell, kn_colour *colours, int rows,
                   int cols) {
    const painter *p = (painter *)canvas;
    cairo_surface_t *patches = p->cairo->image_surface_create_for_data(
        (unsigned char *)colours, CAIRO_FORMAT_RGB24, cols, rows, cols * (int)sizeof *colours);
    p->cairo->save(p->context);
    p->cairo->translate(p->context, corner.x, corner.y);
    p->cairo->scale(p->context, cell, cell);
    p->cairo->set_source_surface(p->context, patches, 0, 0);
    p->cairo->pattern_set_filter(p->cairo->get_source(p->context), CAIRO_FILTER_NEAREST);
    p->cairo->paint(p->context);
    p->cairo->restore(p->context);
    p->cairo->surface_finish(patches);
    p->cairo->surface_destroy(patches);
}

knight_status kn_paint_surface(const kn_cairo *cairo, const kn_scene *scene,
                               cairo_surface_t *surface, double zoom) {
    painter p = {{box, disc, line, text, mosaic}, cairo, cairo->create(surface)};
    cairo->scale(p.context, zoom, zoom);
    cairo->set_line_cap(p.context, CAIRO_LINE_CAP_ROUND);
    cairo->set_line_join(p.context, CAIRO_LINE_JOIN_ROUND);
    knight_status status = kn_paint(scene, &p.canvas);
    if (status == KNIGHT_OK) status = kn_cairo_outcome(cairo, scene->job, cairo->status(p.context));
    cairo->destroy(p.context);
    cairo->surface_flush(surface);
    return status;
}
