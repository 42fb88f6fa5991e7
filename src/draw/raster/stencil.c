/* A PNG as a board. The picture is laid on white paper and ruled into squares, and a square is free
 * if more than half of it is dark. A pixel that lies in several squares counts in each by its
 * share.
 */
#include <inttypes.h>

#include "base/memory.h"
#include "base/scoped.h"
#include "draw/raster/cairo_canvas.h"

enum {
    MOST_PIXELS = 64000000, /* cairo decodes them in one call, which cannot be stopped at will */
    LONGEST_SIDE = 32767,   /* cairo's limit */
    MOST_SQUARES = 16000000
};

typedef struct stencil {
    knight_job *job;
    knight_source source;
    const char *name;
    knight_status status; /* of the source and the job, which cairo cannot report */
    unsigned char header[KN_PNG_HEADER];
    size_t header_given; /* to cairo */
    int64_t width, height;

    kn_cairo cairo;
    cairo_surface_t *image;
    kn_colour *line; /* one row of pixels, as it looks on white */
    cairo_surface_t *line_surface;
} stencil;

/* False if the file ends first, or `status` has a failure. */
static bool read_exactly(stencil *png, unsigned char *bytes, size_t size) {
    while (size > 0 && png->status == KNIGHT_OK) {
        ptrdiff_t got = png->source.read(png->source.user, bytes, size);
        if (got == 0) return false;
        if (got < 0) {
            png->status = KN_FAIL(png->job, KNIGHT_SYSTEM_ERROR, "cannot read %.200s", png->name);
            return false;
        }
        bytes += got;
        size -= (size_t)got;
        png->status = kn_poll(png->job);
    }
    return png->status == KNIGHT_OK;
}

/* The header comes first, a second time. */
static cairo_status_t give_bytes(void *user, unsigned char *bytes, unsigned size) {
    stencil *png = user;
    size_t again = KN_MIN(size, KN_PNG_HEADER - png->header_given);
    memcpy(bytes, png->header + png->header_given, again);
    png->header_given += again;
    return read_exactly(png, bytes + again, size - again) ? CAIRO_STATUS_SUCCESS
                                                          : CAIRO_STATUS_READ_ERROR;
}

static int64_t big_endian(const unsigned char *bytes) {
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static knight_status refuse_damaged(const stencil *png) {
    KN_TRY(png->status);
    return KN_FAIL(png->job, KNIGHT_BAD_INPUT, "%.200s: this PNG is damaged, or cut short",
                   png->name);
}

/* A small file can hold a huge picture, so its size is checked before cairo takes the memory. */
static knight_status read_header(stencil *png) {
    enum { KIND_AT = 12, WIDTH_AT = 16, HEIGHT_AT = 20, DEPTH_AT = 24 };
    bool is_whole = read_exactly(png, png->header, sizeof png->header);
    KN_TRY(png->status);
    if (memcmp(png->header, "\x89PNG", 4) != 0)
        return KN_FAIL(png->job, KNIGHT_BAD_INPUT,
                       "%.200s is no PNG, the only kind of picture that can be a board", png->name);
    png->width = big_endian(png->header + WIDTH_AT);
    png->height = big_endian(png->header + HEIGHT_AT);
    if (!is_whole || memcmp(png->header + KIND_AT, "IHDR", 4) != 0 || !png->width || !png->height)
        return refuse_damaged(png);
    if (KN_MAX(png->width, png->height) > LONGEST_SIDE || png->width * png->height > MOST_PIXELS)
        return KN_FAIL(png->job, KNIGHT_BAD_INPUT,
                       "%.200s is too large: it has %" PRId64 " by %" PRId64
                       " pixels, and may have %d, and %d on a side",
                       png->name, png->width, png->height, MOST_PIXELS, LONGEST_SIDE);
    double pixel_bytes = png->header[DEPTH_AT] > 8 ? 4 * sizeof(float) : sizeof(kn_colour);
    return kn_require_memory(png->job, pixel_bytes * (double)(png->width * png->height));
}

/* cairo reports most damage as a lack of memory, so its status tells nothing more. */
static knight_status decode(stencil *png) {
    KN_TRY(kn_load_cairo(png->job, &png->cairo));
    png->image = png->cairo.image_surface_create_from_png_stream(give_bytes, png);
    if (png->cairo.surface_status(png->image) != CAIRO_STATUS_SUCCESS) return refuse_damaged(png);
    png->line = kn_alloc_raw(png->job, (uint64_t)png->width, sizeof *png->line);
    if (!png->line) return kn_no_memory();
    png->line_surface = png->cairo.image_surface_create_for_data(
        (unsigned char *)png->line, CAIRO_FORMAT_RGB24, (int)png->width, 1,
        (int)png->width * (int)sizeof *png->line);
    return KNIGHT_OK;
}

/* Painting it also spares us the several ways in which cairo may store the pixels. */
static knight_status fetch_line(const stencil *png, int64_t y) {
    const kn_cairo *cairo = &png->cairo;
    cairo_t *context = cairo->create(png->line_surface);
    cairo->set_source_rgb(context, 1, 1, 1);
    cairo->paint(context);
    cairo->set_source_surface(context, png->image, 0, (double)-y);
    cairo->paint(context);
    cairo_status_t status = cairo->status(context);
    cairo->destroy(context);
    cairo->surface_flush(png->line_surface);
    return kn_cairo_outcome(cairo, png->job, status);
}

/* Along a side of so many pixels and squares, a pixel is `squares` long and a square `pixels` long,
 * so that all lengths are whole. This is the length that the two have in common. */
static int64_t overlap(int64_t pixel, int64_t pixels, int64_t square, int64_t squares) {
    return KN_MIN((pixel + 1) * squares, (square + 1) * pixels) -
           KN_MAX(pixel * squares, square * pixels);
}

/* Adds the dark area of the line, which is so high within this row, to each of the row's squares.
 */
static void add_line(const stencil *png, int64_t high, int64_t cols, int64_t *dark) {
    for (int64_t col = 0; col < cols; col++)
        for (int64_t x = col * png->width / cols; x * cols < (col + 1) * png->width; x++)
            if (kn_is_dark(png->line[x] & 0xffffff))
                dark[col] += high * overlap(x, png->width, col, cols);
}

static knight_status cut_holes(const stencil *png, knight_board *board) {
    int64_t rows = board->rows;
    int64_t cols = board->cols;
    KN_SCOPED_BLOCK int64_t *dark = kn_alloc_raw(png->job, (uint64_t)cols, sizeof *dark);
    if (!dark) return kn_no_memory();
    for (int64_t row = 0; row < rows; row++) {
        memset(dark, 0, (size_t)cols * sizeof *dark);
        for (int64_t y = row * png->height / rows; y * rows < (row + 1) * png->height; y++) {
            KN_TRY(fetch_line(png, y));
            add_line(png, overlap(y, png->height, row, rows), cols, dark);
            KN_TRY(kn_poll(png->job));
        }
        for (int64_t col = 0; col < cols; col++)
            if (2 * dark[col] <= png->width * png->height)
                KN_TRY(knight_board_set_hole(png->job, board, (knight_square){row, col}, true));
    }
    if (knight_board_free_squares(board) > 0) return KNIGHT_OK;
    return KN_FAIL(png->job, KNIGHT_BAD_INPUT,
                   "%.200s: no square is mostly dark and opaque; a light shape must be inverted "
                   "first, and thin lines need more columns",
                   png->name);
}

static knight_status read_board(stencil *png, int64_t cols, knight_board **board) {
    if (cols < 1) return KN_FAIL(png->job, KNIGHT_BAD_INPUT, "a board needs at least one column");
    KN_TRY(read_header(png));
    cols = KN_MIN(cols, MOST_SQUARES + 1);
    int64_t rows = KN_MAX((2 * cols * png->height + png->width) / (2 * png->width), 1);
    if (rows > MOST_SQUARES / cols)
        return KN_FAIL(png->job, KNIGHT_BAD_INPUT,
                       "too many columns: a board from a picture may have %d squares",
                       MOST_SQUARES);
    KN_TRY(decode(png));
    KN_TRY(knight_board_new(png->job, rows, cols, board));
    return cut_holes(png, *board);
}

knight_status knight_board_read_png(knight_job *job, knight_source source, int64_t cols,
                                    knight_board **board) {
    stencil png = {.job = job, .source = source, .name = source.name ? source.name : "the input"};
    *board = NULL;
    knight_status status = read_board(&png, cols, board);
    if (png.line_surface) png.cairo.surface_destroy(png.line_surface);
    if (png.image) png.cairo.surface_destroy(png.image);
    kn_free(png.line);
    return kn_public_status(kn_board_if_ok(status, board));
}
