/* The kernels of spread.c never branch, and count on many tiles to keep the processor busy. With
 * one or two, each level would wait for the stores of the last. Here we branch on everything
 * instead: along a corridor the same few cases come round again and again, and the processor runs
 * ahead. */
#include "grid/maze/corridor.h"

#include "base/words.h"

#define INLINE static inline __attribute__((always_inline))

/* A level is kept in a short list, and not in a plane. Each tile may land in nine. */
typedef struct frontier {
    size_t tiles[9 * KN_CORRIDOR_TILES];
    uint64_t squares[9 * KN_CORRIDOR_TILES];
} frontier;

typedef struct spreading {
    uint64_t *unseen;
    size_t width;
    frontier *next;
    size_t count; /* of its tiles */
} spreading;

INLINE void enter(spreading *run, size_t tile, uint64_t squares) {
    uint64_t fresh = squares & run->unseen[tile];
    if (!fresh) return;
    run->unseen[tile] ^= fresh;
    for (size_t i = 0; i < run->count; i++)
        if (run->next->tiles[i] == tile) {
            run->next->squares[i] |= fresh;
            return;
        }
    run->next->tiles[run->count] = tile;
    run->next->squares[run->count++] = fresh;
}

/* `one` and `two` have moved that many columns, into `tile`; here they make the rest of the move.
 */
INLINE void enter_column(spreading *run, size_t tile, uint64_t from, uint64_t one, uint64_t two) {
    enter(run, tile, one << 16 | one >> 16 | two << 8 | two >> 8);
    if (from << 48) enter(run, tile - run->width, one << 48 | two << 56);
    if (from >> 48) enter(run, tile + run->width, one >> 48 | two >> 56);
}

INLINE void spread_tile(spreading *run, size_t tile, uint64_t from) {
    enter_column(run, tile, from,
                 (from << 1 & KN_EACH_BYTE(0xfe)) | (from >> 1 & KN_EACH_BYTE(0x7f)),
                 (from << 2 & KN_EACH_BYTE(0xfc)) | (from >> 2 & KN_EACH_BYTE(0x3f)));
    if (from & KN_EACH_BYTE(0x03))
        enter_column(run, tile - 1, from, from << 7 & KN_EACH_BYTE(0x80),
                     from << 6 & KN_EACH_BYTE(0xc0));
    if (from & KN_EACH_BYTE(0xc0))
        enter_column(run, tile + 1, from, from >> 7 & KN_EACH_BYTE(0x01),
                     from >> 6 & KN_EACH_BYTE(0x03));
}

void kn_follow_corridor(const kn_level *level, kn_corridor *corridor) {
    frontier lists[2];
    frontier *now = &lists[0];
    spreading run = {.unseen = level->unseen, .width = level->width, .next = &lists[1]};
    size_t count = corridor->queued;
    int64_t distance = corridor->distance;
    if (count == 0) return;
    for (size_t i = 0; i < count; i++) {
        now->tiles[i] = level->queue[i];
        now->squares[i] = level->frontier[level->queue[i]];
        level->frontier[level->queue[i]] = 0;
    }
    const kn_corridor given = *corridor; /* which no store to a plane can change */
    do {
        uint64_t *reached = distance & 2 ? given.reached[1] : given.reached[0];
        run.count = 0;
        /* The first tile stands apart, so that its code knows that the list is empty. */
        reached[now->tiles[0]] |= now->squares[0];
        spread_tile(&run, now->tiles[0], now->squares[0]);
        for (size_t i = 1; i < count; i++) {
            reached[now->tiles[i]] |= now->squares[i];
            spread_tile(&run, now->tiles[i], now->squares[i]);
        }
        frontier *done = now;
        now = run.next;
        run.next = done;
        count = run.count;
    } while (++distance < given.last_distance && count > 0 && count <= KN_CORRIDOR_TILES &&
             (*given.goal_tile & given.goal_bit));
    for (size_t i = 0; i < count; i++) {
        level->queue[i] = (uint32_t)now->tiles[i];
        level->frontier[now->tiles[i]] = now->squares[i];
    }
    corridor->queued = count;
    corridor->distance = distance;
}
