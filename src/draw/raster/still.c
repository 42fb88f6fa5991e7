/* PNG and PDF. */
#include "base/memory.h"
#include "draw/raster/cairo_canvas.h"

/* A small PNG is drawn at twice the size, for print. A PDF counts in points. */
enum { SMALL_PICTURE = 1000 };
static const double POINTS_PER_PIXEL = 0.75;

static cairo_status_t write_bytes(void *user, const unsigned char *bytes, unsigned size) {
    const knight_sink *sink = user;
    return sink->write(sink->user, bytes, size) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static knight_status render_png(const kn_cairo *cairo, const kn_scene *scene, knight_sink sink) {
    double zoom = KN_MAX(scene->size.x, scene->size.y) <= SMALL_PICTURE ? 2 : 1;
    cairo_surface_t *surface = cairo->image_surface_create(
        CAIRO_FORMAT_RGB24, (int)(zoom * scene->size.x), (int)(zoom * scene->size.y));
    knight_status status = kn_paint_surface(cairo, scene, surface, zoom);
    if (status == KNIGHT_OK)
        status = kn_cairo_outcome(cairo, scene->job,
                                  cairo->surface_write_to_png_stream(surface, write_bytes, &sink));
    cairo->surface_destroy(surface);
    return status;
}

static knight_status render_pdf(const kn_cairo *cairo, const kn_scene *scene, knight_sink sink) {
    cairo_surface_t *surface = cairo->pdf_surface_create_for_stream(
        write_bytes, &sink, POINTS_PER_PIXEL * scene->size.x, POINTS_PER_PIXEL * scene->size.y);
    knight_status status = kn_paint_surface(cairo, scene, surface, POINTS_PER_PIXEL);
    cairo->surface_finish(surface);
    if (status == KNIGHT_OK)
        status = kn_cairo_outcome(cairo, scene->job, cairo->surface_status(surface));
    cairo->surface_destroy(surface);
    return status;
}

knight_status kn_render_with_cairo(kn_scene *scene, knight_sink sink) {
    kn_cairo cairo;
    KN_TRY(kn_require_memory(scene->job, scene->size.x * scene->size.y * sizeof(kn_colour)));
    KN_TRY(kn_load_cairo(scene->job, &cairo));
    if (scene->picture.image == KNIGHT_IMAGE_GIF) return kn_render_gif(&cairo, scene, sink);
    return (scene->picture.image == KNIGHT_IMAGE_PNG ? render_png : render_pdf)(&cairo, scene,
                                                                                sink);
}
