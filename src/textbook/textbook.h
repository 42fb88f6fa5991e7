/* Backtracking and Warnsdorff's rule, exactly as the manual defines them. Both are a depth-first
 * search. A vertex's arcs are its *ways*, and are tried in the order in which the graph has them.
 * That order also stands for KNIGHT_TIES_OUTWARD: whoever knows the board sorts the ways by it. */
#ifndef KN_TEXTBOOK_TEXTBOOK_H
#define KN_TEXTBOOK_TEXTBOOK_H

#include "base/meter.h"
#include "base/random.h"
#include "graph/problem.h"

typedef struct kn_depth_first kn_depth_first;

/* Is told of a vertex that has just been entered or given up. Any other status ends the search. */
typedef knight_status kn_watch_fn(const void *user, const kn_depth_first *search,
                                  knight_event_kind kind, uint32_t vertex);

/* The fast loop has a bit for each way in a byte. */
enum { KN_FAST_WAYS = 8 };

/* A part of a search. Where a search stands follows from its *trail* alone: the path, and the
 * square beyond it that has just been taken back, if any. So it can go on in another call, or in
 * another process. */
typedef struct kn_search_stretch {
    uint64_t most_moves; /* it pauses before the next one */
    uint64_t starts;     /* the first squares that it has tried, but for the one it went on from */
    /* These say where it goes on from, and then where it has paused. */
    uint32_t trail_length; /* 0 for the beginning; the squares are in the search's `path` */
    bool is_taken_back;    /* whether the last of them is */
} kn_search_stretch;

struct kn_depth_first {
    const kn_problem *problem;
    const knight_tour_options *options; /* of which it heeds the method and what may be skipped */
    kn_watch_fn *watch;                 /* may be NULL */
    const void *watcher;
    kn_search_stretch *stretch; /* NULL for the whole search */

    /* These may be set before it is run. Each tour is then visited, and only one that is answered
     * with false ends the search. */
    kn_order_fn *visit;
    void *visitor;
    uint64_t tours; /* that have been visited */

    kn_meter meter;
    uint32_t (*ways)[KN_FAST_WAYS]; /* for the fast loop, or else NULL; padded with the vertex */
    uint32_t *steps;                /* the step demanded of each vertex, or 0 */
    uint8_t *is_unvisited;

    uint32_t depth;
    uint32_t *path;
    uint32_t *untried; /* for each square of the path: see depth_first.c */
    knight_search_stats stats;
};

typedef enum kn_halt {
    KN_HALT_TOUR,
    KN_HALT_DEAD_END,  /* under `no_backtrack` */
    KN_HALT_EXHAUSTED, /* the start too has been taken back */
    KN_HALT_PAUSED
} kn_halt;

/* Fill in the first five fields, and zero the rest. Close it whatever the status. */
knight_status kn_depth_first_open(kn_depth_first *search, knight_job *job);
void kn_depth_first_close(kn_depth_first *search);

/* For a search that is open. Leaves a tour in its path; or a dead end, under `no_backtrack`. */
knight_status kn_run_textbook(kn_depth_first *search, kn_halt *halt, kn_reason *why);

/* For options with `no_backtrack`: sets a flag for each vertex, whether the search from there ends
 * in a tour (starts.c). */
knight_status kn_try_each_start(knight_job *job, const kn_problem *problem,
                                const knight_tour_options *options, bool *succeeds);

/* ---- Ties ------------------------------------------------------------------------------------ */

/* Whether anything but the order of the ways breaks them. */
static inline bool kn_weighs_ties(const knight_tour_options *options) {
    return options->ties == KNIGHT_TIES_LOOKAHEAD || options->ties == KNIGHT_TIES_RANDOM;
}

/* The lot of a vertex after so many squares; the least wins a random tie. It is a hash, and no draw
 * from a stream, so that branches which are skipped do not change the lots of later ones. */
static inline uint32_t kn_lot(const knight_tour_options *options, uint32_t depth, uint32_t vertex) {
    uint64_t seed = options->seed ? *options->seed : 0;
    return (uint32_t)(kn_random_new(seed, (uint64_t)depth << 32 | vertex).state >> 32);
}

/* ---- The search from one start, which can be paused (depth_first.c) -------------------------- */

/* Whether the vertex could be the next step, as far as the clues and the given end go. */
static inline bool kn_fits_step(const kn_depth_first *search, uint32_t vertex) {
    return search->steps[vertex] == 0 || search->steps[vertex] == search->depth + 1;
}

/* For a path through all squares: whether it is a tour, and the last that is wanted. */
static inline bool kn_ends_search(kn_depth_first *search) {
    if (!kn_is_answer(search->problem, search->path)) return false;
    search->tours += search->visit != NULL;
    return !search->visit || !search->visit(search->visitor, search->path);
}

/* For a vertex a move from the knight: its unvisited neighbours, or -1 unless it may go there. */
int64_t kn_count_onward(const kn_depth_first *search, uint32_t vertex);

/* Puts the knight on the empty board. */
knight_status kn_depth_first_start(kn_depth_first *search, uint32_t start);

/* Goes on, and pauses after `most_moves`. */
knight_status kn_depth_first_run(kn_depth_first *search, uint64_t most_moves, kn_halt *halt);

/* Goes straight to this square, as if all ways before it had been tried: unseen and uncounted.
 * False if the search would never go there. */
bool kn_depth_first_skip_to(kn_depth_first *search, uint32_t next);

/* For a search that has paused: whether the last thing that it did was a take-back. */
bool kn_depth_first_has_returned(const kn_depth_first *search);

/* Takes back all but so many squares, unseen and uncounted. */
void kn_depth_first_retreat(kn_depth_first *search, uint32_t depth);

/* ---- Plain backtracking on a board that fits into one word (bitboard.c) ---------------------- */

/* It counts moves, but cannot show them or pause, and knows no required links. */
bool kn_suits_bitboard(const kn_depth_first *search);

/* The whole search from one start, with the same path and totals as kn_depth_first_run. It leaves
 * the board empty unless it has found a tour. */
knight_status kn_search_bitboard(kn_depth_first *search, uint32_t start, kn_halt *halt);

#endif
