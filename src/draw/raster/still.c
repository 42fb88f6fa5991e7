/* PNG and PDF, and the choice between them and a GIF. */
#include "base/scoped.h"
#include "draw/raster/film.h"
#include "draw/render.h"

/* In pixels. A picture up to this size becomes a PNG of twice the size, which prints better. */
enum { SMALL_PICTURE = 1000 };

static const double PRINTER_ZOOM = 300.0 / 96; /* a page has 300 dots to the inch */
static const double POINTS_PER_PIXEL = 0.75;

static cairo_status_t write_bytes(void *user, const unsigned char *bytes, unsigned size) {
    return kn_encoder_write(user, bytes, size) ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

/* Our own reason for refusing a write comes before cairo's report of it. */
static knight_status outcome(const kn_cairo *cairo, const kn_encoder_sink *out,
                             cairo_status_t status) {
    return out->status != KNIGHT_OK ? out->status : kn_cairo_outcome(cairo, out->job, status);
}

static double png_zoom(const kn_scene *scene) {
    if (scene->picture.paper) return PRINTER_ZOOM;
    return KN_MAX(scene->size.x, scene->size.y) <= SMALL_PICTURE ? 2 : 1;
}

typedef struct printed_png {
    kn_encoder_sink *out;
    size_t written;
} printed_png;

/* cairo states no resolution, so a chunk that does is slipped in after the file's header. */
static cairo_status_t write_with_resolution(void *user, const unsigned char *bytes, unsigned size) {
    static const unsigned char chunk[] = {
        0,    0,    0,    9,    'p', 'H', 'Y',  's',     /* its length and its kind */
        0,    0,    0x2e, 0x23, 0,   0,   0x2e, 0x23, 1, /* 11,811 dots to the metre, both ways */
        0x78, 0xa5, 0x3f, 0x76                           /* its CRC */
    };
    printed_png *png = user;
    size_t before = png->written;
    png->written += size;
    if (before < KN_PNG_HEADER && png->written >= KN_PNG_HEADER) {
        unsigned head = (unsigned)(KN_PNG_HEADER - before);
        kn_encoder_write(png->out, bytes, head);
        kn_encoder_write(png->out, chunk, sizeof chunk);
        bytes += head;
        size -= head;
    }
    return write_bytes(png->out, bytes, size);
}

static knight_status render_png(const kn_cairo *cairo, const kn_scene *scene, knight_sink sink) {
    kn_encoder_sink out = {.job = scene->job, .sink = sink};
    kn_bitmap bitmap;
    knight_status status = kn_bitmap_open(&bitmap, cairo, scene, png_zoom(scene));
    if (status == KNIGHT_OK)
        status = kn_paint_surface(cairo, scene, bitmap.surface, png_zoom(scene));
    if (status == KNIGHT_OK) {
        printed_png png = {.out = &out};
        cairo_status_t written =
            scene->picture.paper
                ? cairo->surface_write_to_png_stream(bitmap.surface, write_with_resolution, &png)
                : cairo->surface_write_to_png_stream(bitmap.surface, write_bytes, &out);
        status = outcome(cairo, &out, written);
    }
    kn_bitmap_close(&bitmap, cairo);
    return status;
}

/* cairo holds all of a page in memory of its own until the page is shown. These are the bytes that
 * it was measured to take, rounded up. */
static double page_memory(const kn_scene *scene) {
    enum { PER_PATCH = 5, PER_MOVE = 100, PER_SHAPE = 800, SHAPES_PER_SQUARE = 4 };
    double squares = (double)kn_cell_count(scene->board);
    if (scene->is_mosaic) return PER_PATCH * squares;
    if (!kn_has_detail(scene)) return (PER_PATCH + PER_MOVE) * squares;
    return SHAPES_PER_SQUARE * PER_SHAPE * squares;
}

static knight_status paint_tile(const kn_cairo *cairo, const kn_scene *scene,
                                cairo_surface_t *pdf) {
    KN_TRY(kn_check_font(scene));
    KN_TRY(kn_require_memory(scene->job, (scene->tile + 1) * page_memory(scene)));
    return kn_paint_surface(cairo, scene, pdf, POINTS_PER_PIXEL);
}

/* Takes the picture at `*next`, and as many of those after it as can share its page. */
static knight_status add_page(const kn_cairo *cairo, knight_job *job,
                              const knight_picture *const *pictures, size_t count, size_t *next,
                              cairo_surface_t *pdf) {
    KN_SCOPED(kn_scene_close) kn_scene first = {0};
    KN_TRY(kn_scene_open(&first, job, pictures[(*next)++]));
    cairo->pdf_surface_set_size(pdf, POINTS_PER_PIXEL * first.size.x,
                                POINTS_PER_PIXEL * first.size.y);
    KN_TRY(paint_tile(cairo, &first, pdf));
    for (unsigned tile = 1; tile < first.picture.per_page && *next < count; tile++, (*next)++) {
        KN_SCOPED(kn_scene_close) kn_scene other = {.tile = tile};
        KN_TRY(kn_scene_open(&other, job, pictures[*next]));
        if (!kn_can_share_page(&first, &other)) break;
        KN_TRY(paint_tile(cairo, &other, pdf));
    }
    cairo->surface_show_page(pdf);
    return KNIGHT_OK;
}

static knight_status render_pdf(const kn_cairo *cairo, knight_job *job,
                                const knight_picture *const *pictures, size_t count,
                                knight_sink sink) {
    kn_encoder_sink out = {.job = job, .sink = sink};
    cairo_surface_t *pdf = cairo->pdf_surface_create_for_stream(write_bytes, &out, 1, 1);
    for (size_t next = 0; next < count && out.status == KNIGHT_OK;) {
        knight_status status = add_page(cairo, job, pictures, count, &next, pdf);
        if (status != KNIGHT_OK) out.status = status; /* which also stops all further writing */
    }
    cairo->surface_finish(pdf);
    knight_status status = outcome(cairo, &out, cairo->surface_status(pdf));
    cairo->surface_destroy(pdf);
    return status;
}

knight_status kn_render_with_cairo(knight_job *job, knight_image image,
                                   const knight_picture *const *pictures, size_t count,
                                   knight_sink sink) {
    kn_cairo cairo;
    KN_TRY(kn_load_cairo(job, &cairo));
    if (image == KNIGHT_IMAGE_PDF) return render_pdf(&cairo, job, pictures, count, sink);
    KN_SCOPED(kn_scene_close) kn_scene scene = {0};
    KN_TRY(kn_scene_open(&scene, job, pictures[0]));
    KN_TRY(kn_check_font(&scene));
    return image == KNIGHT_IMAGE_PNG ? render_png(&cairo, &scene, sink)
                                     : kn_film_path(&scene, sink);
}
