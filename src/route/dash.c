/* No route is shorter than the distance on an empty board. A depth-first search in the order of the
 * moves, which never lets that distance exceed the moves it has left, therefore finds the first
 * route of a given length. It tries the least length, and then the next. */
#include "route/dash.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "route/formula.h"

/* With many holes it would wander, so it may make only so many steps for each one of the route. */
enum { PATIENCE = 2, SPARE_STEPS = 64 };

typedef struct dash {
    const kn_maze *maze;
    uint8_t order[KN_MOVES];
    uint8_t *ranks;  /* in the order, of the moves so far */
    uint8_t *failed; /* a bit for each square, without and with two moves to spare */
    int64_t budget;
} dash;

static int64_t least_moves(const kn_maze *maze, knight_square from) {
    return kn_open_distance(llabs(maze->end.row - from.row), llabs(maze->end.col - from.col));
}

/* The bit of a square with so many moves to spare, or -1 if the knight may not go there. */
static int64_t place_of(const kn_maze *maze, knight_square square, int64_t moves_left) {
    if ((uint64_t)square.row >= (uint64_t)maze->rows ||
        (uint64_t)square.col >= (uint64_t)maze->cols)
        return -1;
    uint64_t cell = (uint64_t)square.row * maze->row_bits + (uint64_t)square.col;
    int64_t spare =
        maze->holes[cell / 64] >> cell % 64 & 1 ? -1 : moves_left - least_moves(maze, square);
    return spare < 0 ? -1 : (int64_t)cell * 2 + spare / 2;
}

static knight_square moved(knight_square from, int move, int way) {
    return (knight_square){from.row + way * kn_knight_moves[move].row,
                           from.col + way * kn_knight_moves[move].col};
}

static bool run(dash *search, int64_t length) {
    knight_square at = search->maze->start;
    int64_t depth = 0;
    for (int rank = 0; depth < length && search->budget > 0;) {
        if (rank == KN_MOVES) {
            if (depth == 0) return false;
            int64_t place = place_of(search->maze, at, length - depth);
            search->failed[place / 8] |= (uint8_t)(1 << place % 8);
            rank = search->ranks[--depth];
            at = moved(at, search->order[rank++], -1);
            continue;
        }
        knight_square to = moved(at, search->order[rank], 1);
        int64_t place = place_of(search->maze, to, length - depth - 1);
        if (place < 0 || search->failed[place / 8] >> place % 8 & 1) {
            rank++;
            continue;
        }
        search->ranks[depth++] = (uint8_t)rank;
        search->budget--;
        at = to;
        rank = 0;
    }
    return depth == length;
}

knight_status kn_dash(knight_job *job, kn_tiles *tiles, const kn_maze *maze,
                      const uint8_t order[KN_MOVES], bool *found) {
    int64_t least = least_moves(maze, maze->start);
    size_t words = (size_t)((uint64_t)maze->rows * maze->row_bits / 32 + 1);
    KN_TRY(kn_reserve(job, &tiles->words, &tiles->word_capacity, words, sizeof *tiles->words));
    KN_TRY(kn_reserve(job, &tiles->moves, &tiles->move_capacity, (size_t)least + 2, 1));
    dash search = {maze,
                   {0},
                   tiles->moves,
                   memset(tiles->words, 0, words * sizeof *tiles->words),
                   PATIENCE * least + SPARE_STEPS};
    memcpy(search.order, order, KN_MOVES);
    tiles->move_count = (size_t)least;
    *found = run(&search, least) || run(&search, (int64_t)(tiles->move_count += 2));
    for (size_t i = 0; *found && i < tiles->move_count; i++)
        tiles->moves[i] = order[tiles->moves[i]];
    return KNIGHT_OK;
}
