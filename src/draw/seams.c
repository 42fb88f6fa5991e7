/* A move is a straight line on the surface. Where it reaches a joined edge it goes on from the
 * matching point of the opposite edge, mirrored if the join has a twist. Near a corner it may cross
 * two edges, and so have three pieces:
 *
 *             B
 *       +------\--------+       The move runs from 1 to 2. It leaves at A on the right, comes
 *       |       2       |       back at A on the left, leaves again at B below, and comes back
 *       |            1  |       at B above.
 *     A \             \ |
 *       |\             \ A      Both ends of a crossing get the same letter. Letters that would
 *       +-\-------------+       collide are spread out along their edge.
 *          B
 */
#include "draw/seams.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "board/moves.h"

/* In pixels. */
enum { STUB_LENGTH = 13, LABEL_OFFSET = 22, LABEL_SIZE = 11 };

/* The steepest that a stub may run along its edge: that of a knight. */
static const double STEEPEST_STUB = 2;

typedef enum edge { LEFT, RIGHT, TOP, BOTTOM } edge;

typedef struct kn_crossing_end {
    edge edge;
    size_t number; /* of the crossing, from 0 */
    kn_point point;
    kn_pen pen;
    double place;  /* of the label, along the edge */
    double pushed; /* the same, while labels are being spread */
} crossing_end;

static bool is_upright(edge side) { return side == LEFT || side == RIGHT; }

bool kn_crosses_seam(const knight_board *board, knight_square from, knight_square to) {
    if (board->wrap == KNIGHT_WRAP_NONE) return false;
    knight_board flat = *board;
    flat.wrap = KNIGHT_WRAP_NONE;
    return kn_move_between(&flat, from, to) < 0 && kn_move_between(board, from, to) >= 0;
}

/* `outwards` is the direction in which the line leaves the board at `point`. */
static void add_end(kn_crossings *crossings, kn_point point, kn_point outwards, bool upright,
                    kn_pen pen) {
    crossing_end end = {.number = crossings->count / 2, .point = point, .pen = pen};
    double slope;
    if (upright) {
        end.edge = outwards.x < 0 ? LEFT : RIGHT;
        end.place = point.y;
        slope = outwards.y / fabs(outwards.x);
    } else {
        end.edge = outwards.y < 0 ? TOP : BOTTOM;
        end.place = point.x;
        slope = outwards.x / fabs(outwards.y);
    }
    end.place += STUB_LENGTH * fmax(fmin(slope, STEEPEST_STUB), -STEEPEST_STUB);
    crossings->ends[crossings->count++] = end;
}

/* The share of a move that brings it from `at` to 0 or to `extent`. */
static double share_to_edge(double at, double way, double extent) {
    if (way == 0) return INFINITY;
    return ((way > 0 ? extent : 0) - at) / way;
}

static kn_point in_pixels(const kn_scene *scene, kn_point at) {
    return (kn_point){scene->origin.x + at.x * scene->cell, scene->origin.y + at.y * scene->cell};
}

size_t kn_trace_move(const knight_board *board, knight_square from, knight_square to,
                     kn_move_piece pieces[KN_MOST_MOVE_PIECES]) {
    const double rounding = 1e-9;
    kn_point size = {(double)board->cols, (double)board->rows};
    kn_point at = {(double)from.col + 0.5, (double)from.row + 0.5};
    pieces[0] = (kn_move_piece){.from = at, .to = {(double)to.col + 0.5, (double)to.row + 0.5}};
    if (!kn_crosses_seam(board, from, to)) return 1;
    knight_square offset = board->offsets[kn_move_between(board, from, to)];
    if (llabs(offset.row) / board->rows + llabs(offset.col) / board->cols > KN_MOST_WINDINGS)
        return 1;

    kn_point way = {(double)offset.col, (double)offset.row};
    double share_left = 1;
    for (size_t count = 0;; count++) {
        assert(count < KN_MOST_MOVE_PIECES);
        double to_side = share_to_edge(at.x, way.x, size.x);
        double to_top_or_bottom = share_to_edge(at.y, way.y, size.y);
        double share = fmin(share_left, fmin(to_side, to_top_or_bottom));
        /* A line through a corner crosses both edges at once. */
        bool crosses_side = to_side < share + rounding;
        kn_point exit = {at.x + share * way.x, at.y + share * way.y};
        pieces[count] =
            (kn_move_piece){.from = at, .to = exit, .way = way, .ends_at_side = crosses_side};
        share_left -= share;
        if (share_left < rounding) return count + 1;

        at = exit;
        if (crosses_side) at.x = size.x - at.x;
        if (crosses_side && kn_flips_at_sides(board)) {
            at.y = size.y - at.y;
            way.y = -way.y;
        }
        bool crosses_top = to_top_or_bottom < share + rounding;
        if (crosses_top) at.y = size.y - at.y;
        if (crosses_top && kn_flips_at_top(board)) {
            at.x = size.x - at.x;
            way.x = -way.x;
        }
    }
}

knight_status kn_paint_seam_move(const kn_scene *scene, kn_canvas *canvas, knight_square from,
                                 knight_square to, kn_pen pen, kn_crossings *crossings) {
    kn_move_piece pieces[KN_MOST_MOVE_PIECES];
    size_t count = kn_trace_move(scene->board, from, to, pieces);
    for (const kn_move_piece *piece = pieces; piece < pieces + count; piece++) {
        kn_draw_segment(canvas, in_pixels(scene, piece->from), in_pixels(scene, piece->to), pen);
        const kn_move_piece *next = piece + 1;
        if (next == pieces + count || !crossings || !kn_has_detail(scene)) continue;
        KN_TRY(kn_reserve(scene->job, &crossings->ends, &crossings->capacity, crossings->count + 2,
                          sizeof *crossings->ends));
        kn_point way_back = {-next->way.x, -next->way.y};
        add_end(crossings, in_pixels(scene, piece->to), piece->way, piece->ends_at_side, pen);
        add_end(crossings, in_pixels(scene, next->from), way_back, piece->ends_at_side, pen);
    }
    return KNIGHT_OK;
}

typedef struct letters {
    char text[16];
} letters;

/* A, B, ... Z, AA, AB, ..., without I and O, which would pass for numbers. */
static letters letters_of(size_t number) {
    static const char alphabet[] = "ABCDEFGHJKLMNPQRSTUVWXYZ";
    const size_t base = sizeof alphabet - 1;
    letters name = {""};
    for (size_t rest = number + 1; rest > 0; rest = (rest - 1) / base) {
        memmove(name.text + 1, name.text, sizeof name.text - 2);
        name.text[0] = alphabet[(rest - 1) % base];
    }
    return name;
}

static int compare_ends(const void *first, const void *second) {
    const crossing_end *a = first;
    const crossing_end *b = second;
    if (a->edge != b->edge) return a->edge < b->edge ? -1 : 1;
    if (a->place != b->place) return a->place < b->place ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* Parts the sorted labels of one edge by `spacing`, between two limits; false if they do not fit.
 * Pushing them all forwards parts them, and so does pushing them back; the mean of the two does
 * too, and moves each the least. */
static bool spread(crossing_end *ends, size_t count, double spacing, double low, double high) {
    if ((double)(count - 1) * spacing > high - low) return false;
    double forwards = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        forwards = fmax(ends[i].place, forwards + spacing);
        ends[i].pushed = forwards;
    }
    double backwards = INFINITY;
    for (size_t i = count; i-- > 0;) {
        backwards = fmin(ends[i].place, backwards - spacing);
        double mean = (ends[i].pushed + backwards) / 2;
        double least = low + (double)i * spacing;
        double most = high - (double)(count - 1 - i) * spacing;
        ends[i].place = fmin(fmax(mean, least), most);
    }
    return true;
}

static bool spread_all(const kn_scene *scene, kn_crossings *crossings) {
    size_t longest = strlen(letters_of(crossings->count / 2 - 1).text);
    crossing_end *ends = crossings->ends;
    qsort(ends, crossings->count, sizeof *ends, compare_ends);
    for (size_t first = 0, count; first < crossings->count; first += count) {
        count = 1;
        while (first + count < crossings->count && ends[first + count].edge == ends[first].edge)
            count++;
        bool upright = is_upright(ends[first].edge);
        double spacing = upright ? LABEL_SIZE + 1 : 0.8 * LABEL_SIZE * (double)longest + 6;
        double low = upright ? scene->origin.y : scene->origin.x;
        double high = low + (upright ? scene->extent.y : scene->extent.x);
        if (!spread(ends + first, count, spacing, low - STUB_LENGTH, high + STUB_LENGTH))
            return false;
    }
    return true;
}

/* At the label's place along the edge, and so far outside the board. */
static kn_point outside(const crossing_end *end, double distance) {
    double sign = end->edge == LEFT || end->edge == TOP ? -1 : 1;
    if (is_upright(end->edge)) return (kn_point){end->point.x + sign * distance, end->place};
    return (kn_point){end->place, end->point.y + sign * distance};
}

void kn_label_crossings(const kn_scene *scene, kn_canvas *canvas, kn_crossings *crossings) {
    if (crossings->count == 0 || !spread_all(scene, crossings)) return;
    for (size_t i = 0; i < crossings->count; i++) {
        const crossing_end *end = &crossings->ends[i];
        kn_pen pen = {.colour = end->pen.colour, .width = fmin(end->pen.width, 1.2)};
        kn_font font = {.colour = is_upright(end->edge) ? KN_BLUE : KN_ORANGE, .size = LABEL_SIZE};
        kn_draw_segment(canvas, end->point, outside(end, STUB_LENGTH), pen);
        canvas->text(canvas, outside(end, LABEL_OFFSET), letters_of(end->number).text, font);
    }
}
