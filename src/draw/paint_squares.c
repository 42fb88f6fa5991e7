/* The squares: their colours, the holes, the rules between them, and the labels of a board that has
 * no path. */
#include <inttypes.h>

#include "base/scoped.h"
#include "draw/paint.h"
#include "text/write/digits.h"

enum {
    /* The squares in one strip of a mosaic: a few milliseconds of work, and a megabyte. */
    STRIP_SQUARES = 1 << 18,
    HATCHES = 5 /* lines each way along one side of a hole, in ink */
};

static int64_t distance_at(const kn_scene *scene, knight_square square) {
    return scene->picture.distances ? knight_distances_at(scene->picture.distances, square) : -1;
}

/* The colour of most squares. */
static kn_colour light_ground(const kn_scene *scene) {
    return scene->picture.sheet ? KN_PAPER : KN_LIGHT_SQUARE;
}

static kn_colour hole_ground(const kn_scene *scene) {
    bool is_hatched_or_outlined = kn_is_ink(scene) && (kn_has_detail(scene) || scene->outside);
    if (is_hatched_or_outlined) return light_ground(scene);
    return kn_is_bare_line(scene) || scene->picture.sheet ? KN_PALE_HOLE : KN_HOLE;
}

/* As on a chessboard, a1 is dark. A bare line has no dark squares, which would spoil its symmetry.
 */
static bool is_dark(const kn_scene *scene, knight_square square) {
    if (scene->is_mosaic || kn_is_bare_line(scene) || kn_is_ink(scene)) return false;
    int64_t numbers[KNIGHT_MAX_SIDES] = {0};
    knight_board_numbers(scene->board, square, numbers);
    int64_t sum = scene->plan.layer_rows;
    for (size_t i = 0; i < KN_LENGTH(numbers); i++) sum += numbers[i];
    return sum % 2 != 0;
}

/* Inline for a mosaic, which asks it of millions of squares. */
static inline __attribute__((always_inline)) kn_colour ground_of(const kn_scene *scene,
                                                                 knight_square square) {
    uint64_t cell = kn_cell_of(scene->board, square);
    if (scene->outside && scene->outside[cell]) return KN_PAPER;
    if (kn_is_hole(scene->board, cell)) return hole_ground(scene);
    kn_highlight mark = kn_mark_at(scene, cell);
    if (mark != KN_UNMARKED) {
        /* Arguments about groups often turn on the colours too, so these stay in sight. */
        bool is_in_group = mark <= KN_BOTH_GROUPS;
        bool is_shaded = is_in_group && is_dark(scene, square);
        kn_colour tint = mark == KN_FIRST_GROUP ? KN_ORANGE : KN_BLUE;
        return kn_blend(kn_mark_ground(mark), tint, is_shaded ? 0.2 : 0);
    }
    if (scene->shades && scene->shades[cell]) return scene->shade_colours[scene->shades[cell]];
    int64_t distance = distance_at(scene, square);
    if (distance >= 0 && !kn_is_ink(scene))
        return kn_heat_shade((double)distance / (double)KN_MAX(scene->farthest, 1));
    if (!is_dark(scene, square)) return light_ground(scene);
    return scene->picture.sheet ? KN_SHEET_SQUARE : KN_DARK_SQUARE;
}

kn_colour kn_ground_of(const kn_scene *scene, knight_square square) {
    return ground_of(scene, square);
}

static kn_colour ground_in_place(const kn_scene *scene, knight_square place) {
    if (scene->plan.layers == 1) return ground_of(scene, place);
    knight_square square;
    return kn_square_in_place(&scene->plan, place, &square) ? kn_ground_of(scene, square)
                                                            : KN_PAPER;
}

/* Strips keep the memory small, and let a job stop between them. They overlap by a row, or a PDF
 * viewer might show a hairline there. */
static knight_status paint_mosaic(const kn_scene *scene, kn_canvas *canvas) {
    const kn_floor_plan *plan = &scene->plan;
    int64_t height = KN_MIN(STRIP_SQUARES / plan->cols, plan->rows);
    uint64_t capacity = (uint64_t)((height + 1) * plan->cols);
    KN_SCOPED_BLOCK kn_colour *colours = kn_alloc_raw(scene->job, capacity, sizeof *colours);
    if (!colours) return kn_no_memory();
    for (int64_t top = 0; top < plan->rows; top += height) {
        int64_t rows = KN_MIN(height + 1, plan->rows - top);
        kn_colour *next = colours;
        for (int64_t row = top; row < top + rows; row++)
            for (int64_t col = 0; col < plan->cols; col++)
                *next++ = kn_as_printed(canvas, ground_in_place(scene, (knight_square){row, col}));
        kn_point corner = {scene->origin.x, scene->origin.y + (double)top * scene->cell};
        canvas->mosaic(canvas, corner, scene->cell, colours, (int)rows, (int)plan->cols);
        KN_TRY(kn_progress(scene->job, "drawing", (double)top / (double)plan->rows));
    }
    return KNIGHT_OK;
}

/* Both ways, so that it looks the same however the board is turned. Each pass is one closed line
 * that bounces round the square, like a ball on a table. */
static void paint_hatching(kn_canvas *canvas, kn_point centre, double side) {
    double half = side / 2;
    for (int i = 0; i < HATCHES; i++) {
        double along = side * (i + 0.5) / HATCHES - half;
        kn_point round[] = {{centre.x + along, centre.y - half},
                            {centre.x + half, centre.y - along},
                            {centre.x - along, centre.y + half},
                            {centre.x - half, centre.y + along},
                            {centre.x + along, centre.y - half}};
        canvas->line(canvas, round, KN_LENGTH(round), (kn_pen){.colour = KN_INK, .width = 0.5});
    }
}

/* The cross keeps a hole apart from the dark end of a heat map. Under a line it would confuse. */
static void paint_hole(const kn_scene *scene, kn_canvas *canvas, kn_point centre) {
    double arm = 0.13 * scene->cell;
    if (kn_is_ink(scene)) {
        paint_hatching(canvas, centre, scene->cell);
    } else if (!kn_is_bare_line(scene) && !scene->picture.sheet) {
        kn_colour colour = kn_blend(KN_HOLE, KN_PAPER, 0.35);
        kn_cross(canvas, centre, arm, (kn_pen){.colour = colour, .width = arm / 4});
    }
}

/* What is painted under the whole plan, so that most squares need no shape of their own. */
static kn_colour underlay(const kn_scene *scene) {
    return scene->plan.layers > 1 || scene->outside ? KN_PAPER : light_ground(scene);
}

static knight_status paint_each_square(const kn_scene *scene, kn_canvas *canvas) {
    const knight_board *board = scene->board;
    kn_meter meter = kn_meter_for(scene->job, "drawing");
    for (uint64_t cell = 0; cell < kn_cell_count(board); cell++) {
        KN_TRY(kn_spend(&meter, KN_PAINT_WORK));
        if (scene->outside && scene->outside[cell]) continue;
        knight_square square = kn_square_of(board, cell);
        kn_point centre = kn_centre_of(scene, square);
        kn_colour ground = kn_ground_of(scene, square);
        if (ground != underlay(scene)) kn_square_box(canvas, centre, scene->cell, ground);
        if (kn_is_hole(board, cell) && kn_has_detail(scene)) paint_hole(scene, canvas, centre);
    }
    return KNIGHT_OK;
}

/* Where squares are not told apart by their colours, or are to be written in. */
static void paint_grid(const kn_scene *scene, kn_canvas *canvas) {
    kn_pen pen = {.colour = KN_GRID, .width = kn_is_ink(scene) ? 0.4 : 0.8};
    if (scene->picture.sheet) pen = (kn_pen){.colour = KN_FAINT_INK, .width = 1};
    kn_paint_borders(scene, canvas, 2, pen);
}

knight_status kn_paint_squares(const kn_scene *scene, kn_canvas *canvas) {
    bool is_detailed = kn_has_detail(scene);
    canvas->box(canvas, scene->origin, scene->extent, underlay(scene));
    if (!is_detailed && canvas->mosaic) return paint_mosaic(scene, canvas);
    KN_TRY(paint_each_square(scene, canvas));
    if (is_detailed && (scene->picture.sheet || kn_is_bare_line(scene) || kn_is_ink(scene)))
        paint_grid(scene, canvas);
    return KNIGHT_OK;
}

typedef struct label {
    char text[24];
} label;

/* A distance, a clue or an end. A sheet gives the ends as numbers, like any other clue. */
static label label_of(const kn_scene *scene, knight_square square) {
    const knight_board *board = scene->board;
    bool is_start = board->has_start && kn_same_square(square, board->start);
    bool is_end = kn_is_end(board, square);
    int64_t number = distance_at(scene, square);
    uint64_t clue = knight_board_clue(board, square);
    if (scene->picture.sheet && is_end) clue = knight_board_free_squares(board);
    if (scene->picture.sheet && is_start) clue = 1;
    if (number < 0 && clue) number = (int64_t)clue - scene->picture.from_zero;

    label found = {""};
    if (is_end) found.text[0] = 'F';
    if (is_start) found.text[0] = 'K';
    if (number >= 0) snprintf(found.text, sizeof found.text, "%" PRId64, number);
    return found;
}

bool kn_has_label(const kn_scene *scene, knight_square square) {
    return !scene->picture.path && label_of(scene, square).text[0];
}

knight_status kn_paint_labels(const kn_scene *scene, kn_canvas *canvas) {
    const knight_board *board = scene->board;
    uint64_t largest = knight_board_free_squares(board);
    if (scene->picture.distances) largest = (uint64_t)scene->farthest;
    double size = kn_fitting_size(0.8 * scene->cell, kn_digit_count(largest), 0.42 * scene->cell);
    kn_meter meter = kn_meter_for(scene->job, "drawing");
    for (uint64_t cell = 0; cell < kn_cell_count(board) && size > 0; cell++) {
        KN_TRY(kn_spend(&meter, KN_PAINT_WORK));
        knight_square square = kn_square_of(board, cell);
        label found = label_of(scene, square);
        if (!found.text[0]) continue;
        kn_font font = {.colour = kn_ink_on(kn_ground_of(scene, square)),
                        .size = size,
                        .bold = distance_at(scene, square) <= 0};
        canvas->text(canvas, kn_centre_of(scene, square), found.text, font);
    }
    return KNIGHT_OK;
}
