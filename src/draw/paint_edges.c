/* What stands round the board: its frame, the arrows of joined edges, and the coordinates. */
#include <inttypes.h>
#include <math.h>

#include "draw/paint.h"

enum { ALPHABET = 26 };

/* In pixels. Beside a seam, the labels of crossings stand between the board and its coordinates. */
enum { COORDINATE_SIZE = 13, FLAT_OFFSET = 17, LONG_OFFSET = 27, SEAM_OFFSET = 45 };
enum { LAYER_LABEL_OFFSET = 11 };
enum { ARROW_LENGTH = 8, ARROW_HALF_WIDTH = 6, ARROW_SPACING = 9 };

/* Edges that are joined carry the same arrows, which point the way in which they are glued. */
static void paint_seam(kn_canvas *canvas, kn_point from, kn_point to, int arrows,
                       kn_colour colour) {
    double length = hypot(to.x - from.x, to.y - from.y);
    kn_point way = {(to.x - from.x) / length, (to.y - from.y) / length};
    kn_point side = {ARROW_HALF_WIDTH * way.y, -ARROW_HALF_WIDTH * way.x};
    kn_pen pen = {.colour = colour, .width = 3};
    kn_draw_segment(canvas, from, to, pen);
    for (int i = 0; i < arrows; i++) {
        double along = (length + ARROW_LENGTH) / 2 + ARROW_SPACING * (i - (arrows - 1) / 2.0);
        kn_point tip = {from.x + way.x * along, from.y + way.y * along};
        kn_point back = {tip.x - ARROW_LENGTH * way.x, tip.y - ARROW_LENGTH * way.y};
        kn_point head[] = {
            {back.x + side.x, back.y + side.y}, tip, {back.x - side.x, back.y - side.y}};
        canvas->line(canvas, head, KN_LENGTH(head), pen);
    }
}

static void paint_seams(const kn_scene *scene, kn_canvas *canvas) {
    kn_point top_left = scene->origin;
    kn_point top_right = {top_left.x + scene->extent.x, top_left.y};
    kn_point bottom_left = {top_left.x, top_left.y + scene->extent.y};
    kn_point bottom_right = {top_right.x, bottom_left.y};
    if (kn_wraps_cols(scene->board)) {
        bool flips = kn_flips_at_sides(scene->board);
        paint_seam(canvas, bottom_left, top_left, 1, KN_BLUE);
        paint_seam(canvas, flips ? top_right : bottom_right, flips ? bottom_right : top_right, 1,
                   KN_BLUE);
    }
    if (kn_wraps_rows(scene->board)) {
        bool flips = kn_flips_at_top(scene->board);
        paint_seam(canvas, top_left, top_right, 2, KN_ORANGE);
        paint_seam(canvas, flips ? bottom_right : bottom_left, flips ? bottom_left : bottom_right,
                   2, KN_ORANGE);
    }
}

/* The first of 1, 2, 5, 10, 20, ... at which numbers do not crowd. */
static int64_t round_interval(double cell) {
    static const int64_t leading_digits[] = {1, 2, 5};
    for (int64_t power = 1;; power *= 10)
        for (size_t i = 0; i < KN_LENGTH(leading_digits); i++)
            if ((double)(leading_digits[i] * power) * cell >= 3 * COORDINATE_SIZE)
                return leading_digits[i] * power;
}

/* Chess names while the alphabet lasts; beyond that, and in a box, numbers. */
static void paint_coordinates(const kn_scene *scene, kn_canvas *canvas) {
    const knight_board *board = scene->board;
    const kn_floor_plan *plan = &scene->plan;
    bool is_small = KN_MAX(plan->layer_rows, plan->layer_cols) <= ALPHABET;
    bool as_chess = is_small && kn_is_grid(board);
    int64_t interval =
        as_chess || (is_small && kn_has_detail(scene)) ? 1 : round_interval(scene->cell);
    double offset = is_small ? FLAT_OFFSET : LONG_OFFSET;
    bool has_crossings = scene->picture.path && !scene->picture.hide_moves;
    double left = has_crossings && kn_wraps_cols(board) ? SEAM_OFFSET : offset;
    double below = has_crossings && kn_wraps_rows(board) ? SEAM_OFFSET : offset;
    kn_font font = {.colour = KN_FAINT_INK, .size = COORDINATE_SIZE};
    char name[24];
    for (int64_t place = 0; place < plan->rows; place++) {
        int64_t row = place % (plan->layer_rows + 1);
        if (row == plan->layer_rows || row % interval) continue;
        kn_point at = {scene->origin.x - left,
                       scene->origin.y + ((double)place + 0.5) * scene->cell};
        snprintf(name, sizeof name, "%" PRId64, as_chess ? board->rows - row : row + board->origin);
        canvas->text(canvas, at, name, font);
    }
    for (int64_t place = 0; place < plan->cols; place++) {
        int64_t col = place % (plan->layer_cols + 1);
        if (col == plan->layer_cols || col % interval) continue;
        kn_point at = {scene->origin.x + ((double)place + 0.5) * scene->cell,
                       scene->origin.y + scene->extent.y + below};
        if (as_chess)
            snprintf(name, sizeof name, "%c", 'a' + (int)col);
        else
            snprintf(name, sizeof name, "%" PRId64, col + board->origin);
        canvas->text(canvas, at, name, font);
    }
}

/* Above each layer stand the numbers that its squares have in common. */
static void paint_layer_labels(const kn_scene *scene, kn_canvas *canvas) {
    const knight_board *board = scene->board;
    kn_font font = {.colour = KN_INK, .size = COORDINATE_SIZE};
    double width = (double)scene->plan.layer_cols * scene->cell;
    for (int64_t layer = 0; layer < scene->plan.layers; layer++) {
        knight_square corner = {layer * scene->plan.layer_rows, 0};
        int64_t numbers[KNIGHT_MAX_SIDES];
        knight_board_numbers(board, corner, numbers);
        kn_phrase label = {0};
        if (kn_speaks_english(scene) && width > kn_text_width("layer 0,0,0,0", font))
            kn_say(&label, "layer ");
        for (int i = 0; i < board->side_count - 2; i++)
            kn_say(&label, "%s%" PRId64, i ? "," : "", numbers[i] + board->origin);
        kn_point centre = kn_centre_of(scene, corner);
        kn_point at = {centre.x + (width - scene->cell) / 2,
                       centre.y - scene->cell / 2 - LAYER_LABEL_OFFSET};
        canvas->text(canvas, at, label.text, font);
    }
}

static bool is_ruled(const kn_scene *scene, int64_t row, int64_t col) {
    knight_square square;
    if (!kn_square_in_place(&scene->plan, (knight_square){row, col}, &square)) return false;
    return !kn_is_shaped(scene) || knight_board_is_free(scene->board, square);
}

/* Each line of the plan is followed, and each run of it that is wanted is one stroke. */
static void paint_borders_one_way(const kn_scene *scene, kn_canvas *canvas, bool are_upright,
                                  int sides, kn_pen pen) {
    int64_t lines = are_upright ? scene->plan.cols : scene->plan.rows;
    int64_t length = are_upright ? scene->plan.rows : scene->plan.cols;
    for (int64_t line = 0; line <= lines; line++) {
        kn_point start = {0};
        bool is_in_run = false;
        for (int64_t along = 0; along <= length; along++) {
            int64_t row = are_upright ? along : line;
            int64_t col = are_upright ? line : along;
            int ruled =
                is_ruled(scene, row, col) + is_ruled(scene, row - !are_upright, col - are_upright);
            kn_point at = {scene->origin.x + (double)col * scene->cell,
                           scene->origin.y + (double)row * scene->cell};
            if (is_in_run && ruled != sides) kn_draw_segment(canvas, start, at, pen);
            if (!is_in_run) start = at;
            is_in_run = ruled == sides;
        }
    }
}

void kn_paint_borders(const kn_scene *scene, kn_canvas *canvas, int sides, kn_pen pen) {
    paint_borders_one_way(scene, canvas, false, sides, pen);
    paint_borders_one_way(scene, canvas, true, sides, pen);
}

static bool has_coordinates(const kn_scene *scene) {
    if (kn_shares_page(scene) || !kn_speaks_english(scene)) return false;
    if (scene->outside && scene->picture.sheet) return false;
    if (!kn_is_grid(scene->board) && !kn_has_detail(scene)) return false;
    return !kn_is_bare_line(scene) || scene->caption.count; /* a caption may name squares */
}

void kn_paint_edges(const kn_scene *scene, kn_canvas *canvas) {
    kn_pen pen = {.colour = KN_HOLE, .width = scene->picture.sheet ? 2.5 : 1.5};
    if (kn_is_grid(scene->board) && !scene->outside)
        kn_draw_rectangle(canvas, scene->origin, scene->extent, pen);
    bool has_outlines = kn_is_shaped(scene) || !kn_is_grid(scene->board);
    if (has_outlines && !scene->is_mosaic) kn_paint_borders(scene, canvas, 1, pen);
    paint_seams(scene, canvas);
    if (has_coordinates(scene)) paint_coordinates(scene, canvas);
    if (!kn_is_grid(scene->board) && kn_has_detail(scene)) paint_layer_labels(scene, canvas);
}
