/* The public calls: what can be drawn, and by which renderer. */
#include <inttypes.h>

#include "base/scoped.h"
#include "draw/render.h"

knight_status knight_can_draw(knight_job *job, const knight_board *board, knight_image image) {
    static const struct {
        const char *name;
        int64_t side, squares;
        const char *advice;
    } limits[] = {
        [KNIGHT_IMAGE_SVG] = {"an SVG", 2000, 250000, "a PNG may be larger"},
        [KNIGHT_IMAGE_PNG] = {"a PNG", 8000, 16000000, "use a text format, such as moves"},
        [KNIGHT_IMAGE_PDF] = {"a PDF", 8000, 16000000, "use a text format, such as moves"},
        [KNIGHT_IMAGE_GIF] = {"a GIF", 100, 2500, "a still picture, such as a PNG, may be larger"}};
    KN_TRY(kn_require_choice(job, image, KN_LENGTH(limits) - 1, "kind of picture"));
    if (kn_is_infinite(board))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the infinite board cannot be drawn: give a size");
    if (board->kind == KNIGHT_BOARD_GRAPH)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "a graph cannot be drawn, since its vertices have no places; use a text "
                       "format, such as squares");
    kn_floor_plan plan = kn_floor_plan_of(board, true);
    if (KN_MAX(plan.rows, plan.cols) <= limits[image].side &&
        board->rows * board->cols <= limits[image].squares)
        return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_BAD_INPUT,
                   "%s is too large for %s, which may have %" PRId64 " squares, and %" PRId64
                   " on a side; %s",
                   kn_size_numbers(board).text, limits[image].name, limits[image].squares,
                   limits[image].side, limits[image].advice);
}

#ifdef __wasm__
/* WebAssembly has no cairo, and is built without raster/. */
static knight_status refuse_raster(knight_job *job) {
    return KN_FAIL(job, KNIGHT_BAD_INPUT,
                   "only SVG can be drawn here; the knight command also draws PNG, PDF and GIF");
}
#define kn_render_with_cairo(job, image, pictures, count, sink) ((void)(sink), refuse_raster(job))
#define kn_check_font(scene) refuse_raster((scene)->job)
#endif

static knight_status check_picture(knight_job *job, const knight_picture *given) {
    knight_picture picture;
    KN_TRY(kn_read_options(job, given, &picture, sizeof picture));
    const char *words = picture.words;
    if (!picture.path && picture.style != KNIGHT_STYLE_PLOT) picture.words = NULL;
    if (!picture.path && picture.sheet == KNIGHT_SHEET_KEY) {
        picture.sheet = KNIGHT_SHEET_PUZZLE;
        picture.rules = ""; /* like a key, it then has all the room for its board */
    }
    KN_SCOPED(kn_scene_close) kn_scene scene = {0};
    KN_TRY(kn_scene_open(&scene, job, &picture));
    if (words && !picture.path) KN_TRY(kn_cut_letters(job, words, &scene.words));
    return picture.image == KNIGHT_IMAGE_SVG ? KNIGHT_OK : kn_check_font(&scene);
}

knight_status knight_check_picture(knight_job *job, const knight_picture *picture) {
    return kn_public_status(check_picture(job, picture));
}

static knight_status draw_svg(knight_job *job, const knight_picture *picture, knight_sink sink) {
    KN_SCOPED(kn_scene_close) kn_scene scene = {0};
    KN_TRY(kn_scene_open(&scene, job, picture));
    return (scene.picture.style == KNIGHT_STYLE_PLOT ? kn_render_plot : kn_render_svg)(&scene,
                                                                                       sink);
}

knight_status knight_draw(knight_job *job, const knight_picture *picture, knight_sink sink) {
    knight_picture chosen;
    KN_TRY(kn_read_options(job, picture, &chosen, sizeof chosen));
    if (chosen.image == KNIGHT_IMAGE_SVG) return kn_public_status(draw_svg(job, picture, sink));
    return kn_public_status(kn_render_with_cairo(job, chosen.image, &picture, 1, sink));
}

knight_status knight_draw_pages(knight_job *job, const knight_picture *const *pictures,
                                size_t count, knight_sink sink) {
    if (count == 0) return KN_FAIL(job, KNIGHT_BAD_INPUT, "a booklet needs at least one page");
    for (size_t i = 0; i < count; i++) {
        knight_picture page;
        KN_TRY(kn_read_options(job, pictures[i], &page, sizeof page));
        if (page.image != KNIGHT_IMAGE_PDF)
            return KN_FAIL(job, KNIGHT_BAD_INPUT, "only a PDF can have several pages");
    }
    return kn_public_status(kn_render_with_cairo(job, KNIGHT_IMAGE_PDF, pictures, count, sink));
}
