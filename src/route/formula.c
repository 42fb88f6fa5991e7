#include "route/formula.h"

#include <stdlib.h>
#include <string.h>

/* Along a strip, every PERIOD squares cost two moves, once the goal is further than SETTLED. */
enum { PERIOD = 4, SETTLED = 16 };

int64_t kn_open_distance(int64_t down, int64_t across) {
    /* A move gains at most 2 along the longer way and 3 in all, and changes the colour. */
    int64_t longer = KN_MAX(down, across), shorter = KN_MIN(down, across);
    if (longer == 1 && shorter == 0) return 3;
    if (longer == 2 && shorter == 2) return 4;
    int64_t least = KN_MAX((longer + 1) / 2, (longer + shorter + 2) / 3);
    return least + ((least ^ longer ^ shorter) & 1);
}

static bool is_corner(const kn_formula *formula, knight_square square) {
    return formula->rows && (square.row == 0 || square.row == formula->rows - 1) &&
           (square.col == 0 || square.col == formula->cols - 1);
}

/* As a square of a strip that lies on its side: the row is across it, the column along it. */
static knight_square on_strip(const kn_formula *formula, knight_square square) {
    return formula->upright ? (knight_square){square.col, square.row} : square;
}

static void search_near(kn_formula *formula, const knight_board *board) {
    knight_square size = on_strip(formula, (knight_square){board->rows, board->cols});
    knight_square goal = on_strip(formula, formula->goal), queue[sizeof formula->near] = {goal};
    int64_t first = goal.col - KN_NEAR;
    memset(formula->near, -1, sizeof formula->near);
    formula->near[goal.row][KN_NEAR] = 0;
    for (size_t head = 0, tail = 1; head < tail; head++)
        for (int move = 0; move < KN_MOVES; move++) {
            knight_square from = queue[head], offset = board->offsets[move];
            knight_square to = {from.row + offset.row, from.col + offset.col};
            if (to.row < 0 || to.row >= size.row || to.col < 0 || to.col >= size.col) continue;
            if (llabs(to.col - goal.col) > KN_NEAR) continue;
            int8_t *distance = &formula->near[to.row][to.col - first];
            if (*distance >= 0) continue;
            *distance = (int8_t)(formula->near[from.row][from.col - first] + 1);
            queue[tail++] = to;
        }
}

void kn_formula_init(kn_formula *formula, const knight_board *board, knight_square goal) {
    *formula = (kn_formula){.rows = board->rows, .cols = board->cols, .goal = goal};
    formula->narrow = !kn_is_infinite(board) && KN_MIN(board->rows, board->cols) <= KN_NARROW;
    formula->upright = board->cols < board->rows;
    if (formula->narrow) search_near(formula, board);
}

static int64_t strip_distance(const kn_formula *formula, knight_square square) {
    int64_t along = square.col - on_strip(formula, formula->goal).col;
    int64_t periods = KN_MAX(llabs(along) - SETTLED + PERIOD - 1, 0) / PERIOD;
    along += (along < 0 ? PERIOD : -PERIOD) * periods;
    int8_t near = formula->near[square.row][along + KN_NEAR];
    return near < 0 ? -1 : near + 2 * periods;
}

int64_t kn_formula_at(const kn_formula *formula, knight_square square) {
    if (formula->narrow) return strip_distance(formula, on_strip(formula, square));
    int64_t down = llabs(square.row - formula->goal.row);
    int64_t across = llabs(square.col - formula->goal.col);
    /* From five squares wide, the edges are in the way only between a1 and b2. */
    if (down == 1 && across == 1 &&
        (is_corner(formula, square) || is_corner(formula, formula->goal)))
        return 4;
    return kn_open_distance(down, across);
}
