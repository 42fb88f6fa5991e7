/* A sweep decides the edges of a graph step by step, and counts the ways to get each state.
 *
 * The frontier is the vertices that have some of their edges decided. Each has a slot. A state is a
 * pattern, which gives each slot's degree so far, and a pairing, which says how the loose ends (the
 * slots of degree 1) are joined by paths. Tours with two ends become cycles through a hub, a
 * virtual vertex that is joined to every square that may be an end. */
#ifndef KN_COUNT_STEP_H
#define KN_COUNT_STEP_H

#include "base/words.h"
#include "board/graph.h"

enum { KN_SLOTS = 32, KN_NO_SLOT = KN_SLOTS, KN_MAX_CHOICES = 1 + 9 + 9 * 8 / 2 };

/* Two bits for each slot. */
typedef uint64_t kn_pattern;
#define KN_ONES UINT64_C(0x5555555555555555)

static inline kn_pattern kn_in_slot(unsigned slot, unsigned degree) {
    return (kn_pattern)degree << 2 * slot;
}

static inline unsigned kn_loose_ends(kn_pattern pattern) {
    /* Not every processor can count bits, and the compiler's stand-in is a call. */
    kn_pattern fours = (pattern & KN_EACH_BYTE(0x11)) + (pattern >> 2 & KN_EACH_BYTE(0x11));
    kn_pattern bytes = (fours + (fours >> 4)) & KN_EACH_BYTE(0x0f);
    return (unsigned)(bytes * KN_EACH_BYTE(1) >> 56);
}

/* One way to take a step. It is open to the patterns with (pattern & mask) == value. Its effect on
 * the pairing is that of one new path, from slot `from` to slot `to`. */
typedef struct kn_choice {
    kn_pattern mask, value, change;
    uint8_t from, to; /* KN_NO_SLOT if it adds no edge */
} kn_choice;

/* Decides all the edges that a vertex has left, and takes it off the frontier; or a single edge. */
typedef struct kn_step {
    kn_pattern need_one, need_two; /* afterwards, in slots that have few edges to come */
    unsigned choice_count;
    kn_choice choices[KN_MAX_CHOICES];
} kn_step;

/* The graph of a board, and the hub, whose number is the graph's count. */
typedef struct kn_network {
    kn_graph graph;
    bool has_hub;
    uint32_t ends[2]; /* the board's given ends, or KN_NO_VERTEX */
} kn_network;

knight_status kn_network_build(knight_job *job, const knight_board *board, bool has_hub,
                               kn_network *network);

/* Lists a square's neighbours, and the hub last if it is one. Returns how many. */
unsigned kn_network_neighbours(const kn_network *network, uint32_t vertex,
                               uint32_t found[KN_MOVES + 1]);

typedef struct kn_edge {
    uint32_t from, to;
} kn_edge;

/* What one side of a sweep does: it finishes some vertices in order, then decides single edges. */
typedef struct kn_course {
    const uint32_t *vertices;
    size_t vertex_count;
    const kn_edge *edges;
    size_t edge_count;
    const uint8_t *slots; /* for each vertex, and the hub */
} kn_course;

/* A step for each vertex and each edge of the course; for kn_free. */
knight_status kn_build_steps(knight_job *job, const kn_network *network, const kn_course *course,
                             kn_step **steps);

#endif
