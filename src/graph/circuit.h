/* Every problem as one: a cycle through all the vertices of a graph, its *circuit*. Two gadgets of
 * added vertices do that. A *span* has just two neighbours, so every such cycle passes along it.
 *
 * A path is closed by a bridge, from the squares that may come last to those that may come first:
 *
 *     last square --- ENTRY --- span --- (span) --- EXIT --- first square
 *
 * Where the colours alternate, ENTRY and EXIT are each joined to squares of one colour only, and
 * the number of spans keeps the graph bipartite. A required link is subdivided, likewise by two:
 *
 *     square --- span --- span --- square
 */
#ifndef KN_GRAPH_CIRCUIT_H
#define KN_GRAPH_CIRCUIT_H

#include "base/random.h"
#include "graph/problem.h"

/* The two neighbours of a vertex in a cycle; KN_NO_VERTEX for one that is missing. */
typedef uint32_t kn_links[2];

static inline uint32_t kn_next_link(const kn_links links, uint32_t previous) {
    return links[0] ^ links[1] ^ previous;
}

/* Without a branch, which would be mispredicted half the time. */
static inline bool kn_leads_to(const kn_links links, uint32_t vertex) {
    return (links[0] == vertex) | (links[1] == vertex);
}

/* For two vertices whose second links are missing. */
static inline void kn_add_link(kn_links *links, uint32_t one, uint32_t other) {
    links[one][links[one][0] != KN_NO_VERTEX] = other;
    links[other][links[other][0] != KN_NO_VERTEX] = one;
}

static inline unsigned kn_links_held(const kn_links links) {
    return (unsigned)(links[0] != KN_NO_VERTEX) + (links[1] != KN_NO_VERTEX);
}

/* The vertices along the links from an end, or from anywhere on a cycle, until they end or come
 * round. Returns how many. */
uint32_t kn_follow_links(kn_links *links, uint32_t first, uint32_t *order);

/* The links of a path. Its ends lack one each. */
void kn_link_in_order(const uint32_t *order, uint32_t count, kn_links *links);

/* ---- The gadgets, for any graph -------------------------------------------------------------- */

/* The bridge's vertices follow the graph's, in the order EXIT, ENTRY, and the spans from ENTRY on.
 * So the one at an end of the path is `count + end`. */
enum { KN_SHORT_BRIDGE = 3, KN_LONG_BRIDGE = 4 };

/* `may_end` has, for each vertex, bit KN_START if it may come first and bit KN_END if it may come
 * last. `length` is KN_LONG_BRIDGE if the ends differ in colour. On failure nothing is to be freed.
 */
knight_status kn_add_bridge(knight_job *job, const kn_graph *graph, const uint8_t *may_end,
                            uint32_t length, kn_graph *bridged);

/* Each of the edges, which the graph has, is subdivided. They need not be sorted. An arc keeps its
 * number, and leads to the nearer span. On failure there is nothing to free. */
knight_status kn_subdivide(knight_job *job, const kn_graph *graph, kn_edges required,
                           kn_graph *subdivided);

/* Turns a cycle of the subdivided graph into one of the graph that it was made from. */
void kn_skip_spans(const kn_graph *graph, const kn_graph *subdivided, uint32_t *links);

/* ---- The circuit of a problem ---------------------------------------------------------------- */

typedef struct kn_circuit {
    const kn_problem *problem;
    /* With the bridge, if one is needed. A search that decides edges takes the required at once. */
    kn_graph graph;
    kn_edges required;
    /* With those subdivided too, for a cover, which knows nothing of them. */
    kn_graph subdivided;
} kn_circuit;

/* For three squares or more that kn_rule_out has let pass. An open tour without a given end is more
 * than a circuit can demand: it may come out closed. Close it whatever the status. */
knight_status kn_circuit_open(kn_circuit *circuit, knight_job *job, const kn_problem *problem);
void kn_circuit_close(kn_circuit *circuit);

static inline bool kn_has_bridge(const kn_circuit *circuit) {
    return circuit->graph.count > circuit->graph.squares;
}

/* Whether only one direction of each tour is a cycle of the circuit. */
static inline bool kn_is_one_way(const kn_circuit *circuit) {
    return circuit->graph.count - circuit->graph.squares != KN_SHORT_BRIDGE;
}

/* The rest take the links of a cycle through `graph`. For one with a bridge: whether it is closed.
 */
bool kn_circuit_closes(const kn_circuit *circuit, const uint32_t *links);

/* Makes a tour ready to be read off, whose two ends are linked to the vertex `squares` in place of
 * the bridge. */
void kn_circuit_join_ends(const kn_circuit *circuit, uint32_t *links, uint32_t one, uint32_t other);

/* Reads a cycle off as an order. With `random`, it starts anywhere and runs either way, as far as
 * the ends allow. Without a job it cannot fail. */
knight_status kn_circuit_read(knight_job *job, const kn_circuit *circuit, const uint32_t *links,
                              kn_random *random, uint32_t *order);

#endif
