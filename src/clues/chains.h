/* The state of the search gap by gap: the edges that are still open, and the chains of links, each
 * with the steps at which it could lie. A vertex without links is a chain by itself. */
#ifndef KN_CLUES_CHAINS_H
#define KN_CLUES_CHAINS_H

#include "base/meter.h"
#include "graph/circuit.h"
#include "search/pins.h"

/* Squares. A depth of the search saves up to twice the square of their number in bits. */
enum { KN_MOST_CHAINED = 1024, KN_MOST_STEPS = KN_MOST_CHAINED + KN_LONG_BRIDGE };

/* Each depth adds a link, or gives a chain its direction. */
enum { KN_MOST_DEPTHS = 2 * KN_MOST_STEPS };

/* A power of two, with a place to spare. */
enum { KN_STALE_RING = 2 * KN_MOST_CHAINED };

/* An open edge, seen from one end. Both ends give it the same number. */
typedef struct kn_way {
    uint16_t head;
    uint32_t edge;
} kn_way;

typedef struct kn_chain_end {
    uint16_t links, way_count;
    uint16_t mate; /* the other end of its chain */
    int16_t shift; /* the bits by which a tour moves on, if it enters here and crosses the chain */
} kn_chain_end;

/* The two sets of an end: its own step if the tour enters the chain there, and the step after its
 * own if the tour leaves there. */
typedef enum kn_chain_side { KN_ENTERING, KN_LEAVING } kn_chain_side;

typedef struct kn_saved_chains kn_saved_chains;

typedef struct kn_chains {
    kn_meter *meter;
    const kn_graph *graph; /* a circuit */
    /* Steps count from 0, and the last is pinned. If colours alternate, a vertex has only even
     * steps or only odd ones, so two steps share a bit. */
    uint32_t pinned[KN_MOST_STEPS]; /* for each step its vertex, or KN_NO_VERTEX */
    uint32_t start;                 /* the step of the tour's first square */
    bool alternates;
    bool is_odd[KN_MOST_STEPS]; /* for each vertex; false unless they alternate */
    size_t words;               /* in a set */

    /* A vertex's open edges come first, and a closed one moves behind them. So to go back to an
     * earlier depth it is enough to have that depth's counts. The same holds for the links. */
    kn_way *ways;
    kn_links links[KN_MOST_STEPS];
    bool *is_in_cover; /* for each edge: see covers.c */

    kn_chain_end ends[KN_MOST_STEPS]; /* for each vertex; within a chain only its counts hold */
    uint64_t *sets;                   /* see kn_steps_at */
    uint32_t link_count;

    kn_saved_chains *saved; /* a stack: those three as they were at each earlier depth */
    uint32_t depth;

    uint16_t *touched; /* a stack of the vertices that have lost an edge */
    uint32_t touched_count;
    uint16_t stale[KN_STALE_RING]; /* a ring of those whose steps may have lost their support */
    bool is_stale[KN_MOST_STEPS];
    uint32_t front, back;
} kn_chains;

/* For the circuit of the pins' problem, with at most KN_MOST_CHAINED squares. KNIGHT_IMPOSSIBLE if
 * the required links clash. Close it whatever the status. */
knight_status kn_chains_open(kn_chains *chains, kn_meter *meter, const kn_pins *pins,
                             const kn_circuit *circuit);
void kn_chains_close(kn_chains *chains);

static inline kn_way *kn_ways_of(const kn_chains *chains, uint32_t vertex) {
    return chains->ways + chains->graph->first[vertex];
}

static inline uint64_t *kn_steps_at(const kn_chains *chains, uint32_t vertex, kn_chain_side side) {
    return chains->sets + (2 * (size_t)vertex + side) * chains->words;
}

/* Saves the settled state, and goes one deeper; and goes back to a state that was saved. */
knight_status kn_chains_descend(kn_chains *chains);
void kn_chains_return_to(kn_chains *chains, uint32_t depth);

/* For an open edge. Taking is false, and the state is dead, if the link would be an end's third. */
bool kn_take_edge(kn_chains *chains, uint32_t one, uint32_t other);
void kn_drop_edge(kn_chains *chains, uint32_t one, uint32_t other);

/* Takes the steps of a set, which may be that very one, out of one of an end's two. */
void kn_forbid_steps(kn_chains *chains, uint32_t vertex, kn_chain_side side, const uint64_t *steps);

/* Draws all conclusions. False at a dead end. */
bool kn_chains_settle(kn_chains *chains);

#endif
