/* The search spreads from the end until it meets the start; the route then walks back down.
 *
 * A square's neighbours lie one move nearer or one further, never level with it, because colours
 * alternate. So the second bit of each distance is enough to tell which, and the search keeps just
 * two planes of reached squares, one for each value of that bit. */
#include "route/tiles.h"

#include <string.h>

#include "base/memory.h"
#include "route/dash.h"
#include "route/spread.h"

enum { TILE = 8, PLANES = 5, POLL_INTERVAL = 1 << 18 };

typedef struct search {
    kn_level level;
    uint64_t *reached[2];
} search;

static size_t tile_of(const search *run, knight_square square) {
    return (size_t)(square.row + TILE) / TILE * run->level.width +
           (size_t)(square.col + TILE) / TILE;
}

static uint64_t bit_of(knight_square square) {
    return UINT64_C(1) << ((uint64_t)square.row % TILE * TILE + (uint64_t)square.col % TILE);
}

/* The free squares among up to 64 of a row, from `col` on. */
static uint64_t free_squares(const kn_maze *maze, int64_t row, int64_t col) {
    if (row >= maze->rows) return 0;
    uint64_t first = (uint64_t)row * maze->row_bits + (uint64_t)col, shift = first % 64;
    uint64_t count = (uint64_t)KN_MIN(maze->cols - col, 64);
    uint64_t holes = maze->holes[first / 64] >> shift;
    if (shift + count > 64) holes |= maze->holes[first / 64 + 1] << (64 - shift);
    return ~holes & UINT64_MAX >> (64 - count);
}

/* No knight jumps two full lines of holes. Looking for them nearly always ends at a line's first
 * word. */
static bool has_wall_across(const kn_maze *maze) {
    int thickness = 0;
    for (int64_t row = KN_MIN(maze->start.row, maze->end.row);
         row < KN_MAX(maze->start.row, maze->end.row) && thickness < 2; row++) {
        int64_t col = 0;
        while (col < maze->cols && !free_squares(maze, row, col)) col += 64;
        thickness = col < maze->cols ? 0 : thickness + 1;
    }
    return thickness == 2;
}

static bool has_wall_down(const kn_maze *maze) {
    int64_t last = KN_MAX(maze->start.col, maze->end.col);
    for (int64_t col = KN_MIN(maze->start.col, maze->end.col); col < last; col += 63) {
        uint64_t walls = (UINT64_C(1) << KN_MIN(last - col, 63)) - 1;
        for (int64_t row = 0; row < maze->rows && walls; row++) {
            uint64_t open = free_squares(maze, row, col);
            walls &= ~(open | open >> 1);
        }
        if (walls) return true;
    }
    return false;
}

/* Turns eight rows of eight bytes into eight tiles, by swapping ever smaller quarters. */
static void transpose_bytes(uint64_t words[TILE]) {
    static const uint64_t masks[] = {UINT64_C(0x00ff00ff00ff00ff), UINT64_C(0x0000ffff0000ffff),
                                     UINT64_C(0x00000000ffffffff)};
    for (unsigned stage = 0, step = 1; step < TILE; stage++, step *= 2)
        for (unsigned i = 0; i < TILE; i++) {
            if (i & step) continue;
            uint64_t swapped = (words[i] >> 8 * step ^ words[i + step]) & masks[stage];
            words[i] ^= swapped << 8 * step;
            words[i + step] ^= swapped;
        }
}

static void lay_tiles(const search *run, const kn_maze *maze) {
    for (int64_t row = 0; row < maze->rows; row += TILE)
        for (int64_t col = 0; col < maze->cols; col += 64) {
            uint64_t words[TILE];
            for (int i = 0; i < TILE; i++) words[i] = free_squares(maze, row + i, col);
            transpose_bytes(words);
            uint64_t *tiles = run->level.unseen + tile_of(run, (knight_square){row, col});
            for (int64_t i = 0; i < TILE && col + i * TILE < maze->cols; i++) tiles[i] = words[i];
        }
}

static size_t tiles_along(int64_t squares) { return (size_t)(squares + TILE - 1) / TILE + 2; }

static size_t plane_words(const kn_maze *maze) {
    return tiles_along(maze->cols) * tiles_along(maze->rows) + 1;
}

static knight_status prepare(knight_job *job, kn_tiles *tiles, const kn_maze *maze, search *run) {
    size_t width = tiles_along(maze->cols), plane = plane_words(maze),
           queue = plane + KN_QUEUE_SLACK;
    KN_TRY(kn_reserve(job, &tiles->queues, &tiles->queue_capacity, 2 * queue, sizeof(uint32_t)));
    uint64_t *words = memset(tiles->words, 0, PLANES * plane * sizeof *words);
    *run = (search){.level = {.width = width,
                              .unseen = words,
                              .frontier = words + plane,
                              .next = words + 2 * plane,
                              .queue = tiles->queues,
                              .next_queue = tiles->queues + queue},
                    .reached = {words + 3 * plane, words + 4 * plane}};
    lay_tiles(run, maze);
    return KNIGHT_OK;
}

static void advance(kn_level *level) {
    kn_level old = *level;
    level->frontier = old.next;
    level->next = old.frontier;
    level->queue = old.next_queue;
    level->next_queue = old.queue;
}

static knight_status measure(knight_job *job, search *run, const kn_maze *maze, size_t *distance) {
    kn_spread_fn *spread = kn_choose_spread(job->cpu);
    kn_level *level = &run->level;
    size_t first = tile_of(run, maze->end), goal = tile_of(run, maze->start);
    level->unseen[first] ^= level->frontier[first] = bit_of(maze->end);
    level->queue[0] = (uint32_t)first;
    *distance = 0;
    for (size_t count = 1, work = 0; level->unseen[goal] & bit_of(maze->start); ++*distance) {
        if (count == 0) return KNIGHT_IMPOSSIBLE;
        if ((work += count) > POLL_INTERVAL) {
            work = 0;
            KN_TRY(kn_poll(job));
        }
        level->reached = run->reached[*distance >> 1 & 1];
        count = spread(level, count);
        advance(level);
    }
    return KNIGHT_OK;
}

static void walk(const search *run, knight_square at, const uint8_t order[KN_MOVES],
                 kn_tiles *tiles) {
    for (size_t step = 0; step < tiles->move_count; step++) {
        const uint64_t *nearer = run->reached[(tiles->move_count - step - 1) >> 1 & 1];
        for (const uint8_t *move = order;; move++) {
            knight_square to = {at.row + kn_knight_moves[*move].row,
                                at.col + kn_knight_moves[*move].col};
            if (!(nearer[tile_of(run, to)] & bit_of(to))) continue;
            tiles->moves[step] = *move;
            at = to;
            break;
        }
    }
}

knight_status kn_tiles_route(knight_job *job, kn_tiles *tiles, const kn_maze *maze,
                             const uint8_t order[KN_MOVES]) {
    bool found;
    if (has_wall_across(maze) || has_wall_down(maze)) return KNIGHT_IMPOSSIBLE;
    KN_TRY(kn_reserve(job, &tiles->words, &tiles->word_capacity, PLANES * plane_words(maze),
                      sizeof(uint64_t)));
    KN_TRY(kn_dash(job, tiles, maze, order, &found));
    if (found) return KNIGHT_OK;
    search run;
    KN_TRY(prepare(job, tiles, maze, &run));
    KN_TRY(measure(job, &run, maze, &tiles->move_count));
    KN_TRY(kn_reserve(job, &tiles->moves, &tiles->move_capacity, tiles->move_count, 1));
    walk(&run, maze->start, order, tiles);
    return KNIGHT_OK;
}

void kn_tiles_free(kn_tiles *tiles) {
    kn_free(tiles->words);
    kn_free(tiles->queues);
    kn_free(tiles->moves);
    *tiles = (kn_tiles){0};
}
