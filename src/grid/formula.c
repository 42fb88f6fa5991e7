/* Most boards without holes have the distances of the infinite board, which leaper.c works out.
 *
 * Edges. Between two parallel edges that are two long legs apart, the moves of a route can always
 * be put in an order that stays on the board: from any square either every move towards the one
 * edge fits, or every move towards the other. Corners may be in the way, but for the knight only
 * between a1 and b2. On narrower strips the knight's distances are searched near the goal, and
 * repeat beyond. Those two facts about the knight are tested against a search, not proved.
 *
 * Wraps. Unroll the board (its universal cover): copies of it tile a strip or the plane, and each
 * holds an image of the goal. The distance is that to the nearest image, and only the copies within
 * b + 1 of the first can hold it, where b is the longer leg. For let a route go further than b * n
 * to the right, on a board of n columns. More than n of its moves go right, and among any n numbers
 * some sum to a multiple of n. Mirror those moves, and the route ends on a nearer image. */
#include "grid/formula.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Along a strip, every PERIOD squares cost two moves, once the goal is further than SETTLED. */
enum { PERIOD = 4, SETTLED = 16 };

/* A thin board has as many images to try as the leg is long, so wraps take only legs up to here. */
enum { LONGEST_WRAPPED_LEG = 64 };

/* Boards under so many long legs a side have many images in reach, and are soon searched. */
enum { SMALL_SIDE = 16 };

static const int64_t UNREACHED = INT64_MAX;

/* The least distance between two opposite edges that are not joined. */
static int64_t width_of(const knight_board *board) {
    int64_t width = INT64_MAX;
    if (kn_is_infinite(board)) return width;
    if (!kn_wraps_rows(board)) width = board->rows;
    if (!kn_wraps_cols(board)) width = KN_MIN(width, board->cols);
    return width;
}

static bool has_corners(const knight_board *board) {
    return !kn_is_infinite(board) && board->wrap == KNIGHT_WRAP_NONE;
}

bool kn_formula_holds(const knight_board *board) {
    knight_leaper leaper = board->leaper;
    if (board->hole_count || !kn_is_simple(board) || kn_flips_at_top(board)) return false;
    if (kn_is_knight(board)) return true;
    if (leaper.b > KN_LONGEST_FORMULA_LEG || width_of(board) < 2 * leaper.b) return false;
    /* Straight and diagonal leapers steer by each axis apart, so a corner is just two edges. */
    return !has_corners(board) || leaper.a == 0 || leaper.a == leaper.b;
}

bool kn_formula_serves(const knight_board *board) {
    if (!kn_formula_holds(board)) return false;
    if (kn_is_knight(board) || board->wrap == KNIGHT_WRAP_NONE) return true;
    uint64_t small_side = SMALL_SIDE * (uint64_t)board->leaper.b;
    return board->leaper.b <= LONGEST_WRAPPED_LEG && kn_cell_count(board) > small_side * small_side;
}

/* As a square of a strip that lies on its side: the row is across it, the column along it. */
static knight_square on_strip(const kn_formula *formula, knight_square square) {
    return formula->is_upright ? (knight_square){square.col, square.row} : square;
}

static void search_near(kn_formula *formula) {
    const knight_board *board = formula->board;
    knight_square size = on_strip(formula, (knight_square){board->rows, board->cols});
    knight_square goal = on_strip(formula, formula->goal);
    knight_square queue[sizeof formula->near];
    size_t tail = 1;
    int64_t first = goal.col - KN_NEAR;
    memset(formula->near, -1, sizeof formula->near);
    formula->near[goal.row][KN_NEAR] = 0;
    queue[0] = goal;
    for (size_t head = 0; head < tail; head++)
        for (int move = 0; move < KN_MOVES; move++) {
            knight_square from = queue[head];
            knight_square offset = board->offsets[move];
            knight_square to = {from.row + offset.row, from.col + offset.col};
            if (to.row < 0 || to.row >= size.row || llabs(to.col - goal.col) > KN_NEAR) continue;
            if (has_corners(board) && (to.col < 0 || to.col >= size.col)) continue;
            int8_t *distance = &formula->near[to.row][to.col - first];
            if (*distance >= 0) continue;
            *distance = (int8_t)(formula->near[from.row][from.col - first] + 1);
            queue[tail++] = to;
        }
}

void kn_formula_init(kn_formula *formula, const knight_board *board, knight_square goal) {
    assert(kn_formula_holds(board));
    formula->board = board;
    formula->goal = goal;
    formula->leaper = kn_leaper_formula_of(board->leaper);
    formula->is_narrow = kn_is_knight(board) && width_of(board) <= KN_NARROW;
    formula->is_upright = has_corners(board) ? board->cols < board->rows : kn_wraps_rows(board);
    if (formula->is_narrow) search_near(formula);
}

static int64_t strip_distance(const kn_formula *formula, knight_square square) {
    int64_t along = square.col - on_strip(formula, formula->goal).col;
    int64_t periods = KN_MAX(llabs(along) - SETTLED + PERIOD - 1, 0) / PERIOD;
    along += (along < 0 ? PERIOD : -PERIOD) * periods;
    int8_t near = formula->near[square.row][along + KN_NEAR];
    return near < 0 ? -1 : near + 2 * periods;
}

/* From a square of the unrolled board to the goal itself. */
static int64_t unrolled_distance(const kn_formula *formula, knight_square square) {
    if (formula->is_narrow) return strip_distance(formula, on_strip(formula, square));
    int64_t down = llabs(square.row - formula->goal.row);
    int64_t across = llabs(square.col - formula->goal.col);
    if (kn_is_knight(formula->board)) return kn_knight_distance(down, across);
    return kn_leaper_distance(&formula->leaper, down, across);
}

/* The lesser of `best` and the distance from the image in one copy of the board. */
static int64_t try_image(const kn_formula *formula, knight_square square, knight_square copy,
                         int64_t best) {
    const knight_board *board = formula->board;
    if (kn_flips_at_sides(board) && copy.col % 2) square.row = board->rows - 1 - square.row;
    square.row += copy.row * board->rows;
    square.col += copy.col * board->cols;
    int64_t way =
        KN_MAX(llabs(square.row - formula->goal.row), llabs(square.col - formula->goal.col));
    if (best != UNREACHED && way > (best - 1) * board->leaper.b) return best;
    int64_t distance = unrolled_distance(formula, square);
    return distance < 0 ? best : KN_MIN(best, distance);
}

/* Copies are tried in the order 0, 1, -1, 2, -2, ... */
static int64_t next_copy(int64_t copy) { return copy > 0 ? -copy : 1 - copy; }

/* Whether a copy, along an axis that is joined or not, may hold an image nearer than `best`. */
static bool is_in_reach(int64_t copy, bool is_joined, int64_t side, int64_t leg, int64_t best) {
    if (!is_joined) return copy == 0;
    int64_t between = llabs(copy) - 1;
    return between <= leg && (best == UNREACHED || between * side < best * leg);
}

/* By symmetry, it is the square that has the images here, and not the goal. */
static int64_t wrapped_distance(const kn_formula *formula, knight_square square) {
    const knight_board *board = formula->board;
    int64_t leg = board->leaper.b;
    int64_t best = UNREACHED;
    for (int64_t col = 0; is_in_reach(col, kn_wraps_cols(board), board->cols, leg, best);
         col = next_copy(col))
        for (int64_t row = 0; is_in_reach(row, kn_wraps_rows(board), board->rows, leg, best);
             row = next_copy(row))
            best = try_image(formula, square, (knight_square){row, col}, best);
    return best == UNREACHED ? -1 : best;
}

static bool is_corner(const knight_board *board, knight_square square) {
    return (square.row == 0 || square.row == board->rows - 1) &&
           (square.col == 0 || square.col == board->cols - 1);
}

static bool is_a1_to_b2(const kn_formula *formula, knight_square square) {
    const knight_board *board = formula->board;
    knight_square goal = formula->goal;
    return llabs(square.row - goal.row) == 1 && llabs(square.col - goal.col) == 1 &&
           has_corners(board) && (is_corner(board, square) || is_corner(board, goal));
}

int64_t kn_formula_at(const kn_formula *formula, knight_square square) {
    if (formula->board->wrap != KNIGHT_WRAP_NONE) return wrapped_distance(formula, square);
    if (kn_is_knight(formula->board) && !formula->is_narrow && is_a1_to_b2(formula, square))
        return 4;
    return unrolled_distance(formula, square);
}
