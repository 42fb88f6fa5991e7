#include "graph/circuit.h"

#include <string.h>

#include "base/meter.h"
#include "base/scoped.h"
#include "graph/ends.h"

/* Counted from the first vertex of the bridge. */
enum { EXIT = KN_START, ENTRY = KN_END, FIRST_SPAN };

void kn_link_in_order(const uint32_t *order, uint32_t count, kn_links *links) {
    for (uint32_t i = 0; i < count; i++) {
        links[order[i]][0] = i > 0 ? order[i - 1] : KN_NO_VERTEX;
        links[order[i]][1] = i + 1 < count ? order[i + 1] : KN_NO_VERTEX;
    }
}

uint32_t kn_follow_links(kn_links *links, uint32_t first, uint32_t *order) {
    uint32_t count = 0, vertex = first;
    uint32_t previous = links[first][links[first][0] != KN_NO_VERTEX];
    do {
        order[count++] = vertex;
        vertex = kn_next_link(links[vertex], previous);
        previous = order[count - 1];
    } while (vertex != KN_NO_VERTEX && vertex != first);
    return count;
}

/* ---- The gadgets ----------------------------------------------------------------------------- */

static knight_status fill_bridged(knight_job *job, const kn_graph *graph, const uint8_t *may_end,
                                  kn_graph *bridged) {
    uint32_t base = graph->count;
    uint32_t last_span = bridged->count - 1;
    uint32_t *heads = bridged->heads;
    uint32_t arcs = 0;
    for (uint32_t vertex = 0; vertex < base; vertex++) {
        KN_TRY(kn_poll_in_pass(job, vertex));
        bridged->first[vertex] = arcs;
        for (uint32_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++)
            heads[arcs++] = graph->heads[arc];
        if (may_end[vertex] >> EXIT & 1) heads[arcs++] = base + EXIT;
        if (may_end[vertex] >> ENTRY & 1) heads[arcs++] = base + ENTRY;
    }
    for (uint32_t side = EXIT; side <= ENTRY; side++) {
        bridged->first[base + side] = arcs;
        heads[arcs++] = side == EXIT ? last_span : base + FIRST_SPAN;
        for (uint32_t vertex = 0; vertex < base; vertex++)
            if (may_end[vertex] >> side & 1) heads[arcs++] = vertex;
        KN_TRY(kn_poll_after_pass(job, base));
    }
    for (uint32_t span = base + FIRST_SPAN; span <= last_span; span++) {
        bridged->first[span] = arcs;
        heads[arcs++] = span - 1;
        heads[arcs++] = span == last_span ? base + EXIT : span + 1;
    }
    bridged->first[bridged->count] = arcs;
    return KNIGHT_OK;
}

knight_status kn_add_bridge(knight_job *job, const kn_graph *graph, const uint8_t *may_end,
                            uint32_t length, kn_graph *bridged) {
    uint64_t edges = length;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        edges += (may_end[vertex] >> EXIT & 1U) + (may_end[vertex] >> ENTRY & 1U);
    KN_TRY(kn_graph_derive(job, graph, (uint64_t)graph->count + length,
                           graph->first[graph->count] + 2 * edges, bridged));
    knight_status status = fill_bridged(job, graph, may_end, bridged);
    if (status != KNIGHT_OK) kn_graph_free(bridged);
    return status;
}

/* The span takes the place of `to` among the neighbours of `from`. */
static void add_span(kn_graph *graph, uint32_t span, uint32_t from, uint32_t to, uint32_t twin) {
    uint32_t arc = graph->first[from];
    while (graph->heads[arc] != to) arc++;
    assert(arc < graph->first[from + 1]);
    graph->heads[arc] = span;
    graph->heads[graph->first[span]] = from;
    graph->heads[graph->first[span] + 1] = twin;
    graph->first[span + 1] = graph->first[span] + 2;
}

/* Each edge gives two spans in a row, and the first is next to its lower vertex. */
knight_status kn_subdivide(knight_job *job, const kn_graph *graph, kn_edges required,
                           kn_graph *subdivided) {
    uint32_t arcs = graph->first[graph->count];
    KN_TRY(kn_graph_derive(job, graph, (uint64_t)graph->count + required.count,
                           arcs + 2 * (uint64_t)required.count, subdivided));
    memcpy(subdivided->first, graph->first, (graph->count + (size_t)1) * sizeof *graph->first);
    memcpy(subdivided->heads, graph->heads, arcs * sizeof *graph->heads);
    uint32_t span = graph->count;
    for (uint32_t i = 0; i < required.count; i++) {
        kn_edge edge = required.list[i];
        if (edge.from > edge.to) continue;
        add_span(subdivided, span, edge.from, edge.to, span + 1);
        add_span(subdivided, span + 1, edge.to, edge.from, span);
        span += 2;
    }
    assert(span == subdivided->count);
    return KNIGHT_OK;
}

void kn_skip_spans(const kn_graph *graph, const kn_graph *subdivided, uint32_t *links) {
    for (uint32_t span = graph->count; span < subdivided->count; span++) {
        const uint32_t *beside = kn_heads(subdivided, span);
        uint32_t *own = links + 2 * (size_t)beside[0];
        own[own[0] != span] = kn_heads(subdivided, beside[1])[0];
    }
}

/* ---- The circuit of a problem ---------------------------------------------------------------- */

static knight_status add_bridge(kn_circuit *circuit, knight_job *job) {
    const kn_graph *graph = &circuit->problem->graph;
    KN_SCOPED_BLOCK uint8_t *may_end = kn_alloc_raw(job, graph->count, 1);
    if (!may_end) return kn_no_memory();
    kn_end_plan plan = kn_plan_ends(circuit->problem);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        may_end[vertex] = (uint8_t)(kn_may_end(&plan, KN_START, vertex) << KN_START |
                                    kn_may_end(&plan, KN_END, vertex) << KN_END);
        KN_TRY(kn_poll_in_pass(job, vertex));
    }
    bool ends_differ = plan.colours[KN_START] != plan.colours[KN_END];
    uint32_t length = ends_differ ? KN_LONG_BRIDGE : KN_SHORT_BRIDGE;
    return kn_add_bridge(job, graph, may_end, length, &circuit->graph);
}

knight_status kn_circuit_open(kn_circuit *circuit, knight_job *job, const kn_problem *problem) {
    assert(problem->graph.count >= 3);
    *circuit = (kn_circuit){.problem = problem, .graph = problem->graph};
    if (!kn_is_plain_cycle(problem)) KN_TRY(add_bridge(circuit, job));
    circuit->subdivided = circuit->graph;
    if (problem->required.count == 0) return KNIGHT_OK;

    kn_edges *required = &circuit->required;
    required->list = kn_alloc_raw(job, problem->required.count, sizeof *required->list);
    if (!required->list) return kn_no_memory();
    for (uint32_t i = 0; i < problem->required.count; i++)
        if (!kn_is_closing_edge(problem, problem->required.list[i]))
            required->list[required->count++] = problem->required.list[i];
    return kn_subdivide(job, &circuit->graph, *required, &circuit->subdivided);
}

/* A graph that needed no gadget is the one before it. */
void kn_circuit_close(kn_circuit *circuit) {
    if (!circuit->problem) return;
    if (circuit->subdivided.first != circuit->graph.first) kn_graph_free(&circuit->subdivided);
    if (circuit->graph.first != circuit->problem->graph.first) kn_graph_free(&circuit->graph);
    kn_free(circuit->required.list);
    *circuit = (kn_circuit){0};
}

/* A place on a cycle, and the vertex behind it. */
typedef struct cursor {
    uint32_t at, previous;
} cursor;

static cursor step(const uint32_t *links, cursor place) {
    return (cursor){kn_next_link(links + 2 * (size_t)place.at, place.previous), place.at};
}

/* The square at that side of the bridge, facing away from it. */
static cursor leave_bridge(const kn_graph *graph, const uint32_t *links, int side) {
    uint32_t span = side == EXIT ? graph->count - 1 : graph->squares + FIRST_SPAN;
    return step(links, (cursor){graph->squares + (uint32_t)side, span});
}

bool kn_circuit_closes(const kn_circuit *circuit, const uint32_t *links) {
    return kn_closes(circuit->problem, leave_bridge(&circuit->graph, links, EXIT).at,
                     leave_bridge(&circuit->graph, links, ENTRY).at);
}

static void link_bridge(uint32_t *links, uint32_t bridge_end, uint32_t span, uint32_t square,
                        uint32_t stand_in) {
    uint32_t *own = links + 2 * (size_t)square;
    own[own[0] != stand_in] = bridge_end;
    links[2 * (size_t)bridge_end] = span;
    links[2 * (size_t)bridge_end + 1] = square;
}

void kn_circuit_join_ends(const kn_circuit *circuit, uint32_t *links, uint32_t one,
                          uint32_t other) {
    const kn_graph *graph = &circuit->graph;
    const uint32_t *given = circuit->problem->ends;
    bool is_reversed = other == given[KN_START] || one == given[KN_END];
    uint32_t base = graph->squares;
    link_bridge(links, base + EXIT, graph->count - 1, is_reversed ? other : one, base);
    link_bridge(links, base + ENTRY, base + FIRST_SPAN, is_reversed ? one : other, base);
}

/* Where a tour is to start and end, each facing inwards. */
static void find_ends(const kn_circuit *circuit, const uint32_t *links, kn_random *random,
                      cursor ends[2]) {
    const kn_graph *graph = &circuit->graph;
    const kn_problem *problem = circuit->problem;
    bool has_start = kn_has_end(problem, KN_START);
    bool has_end = kn_has_end(problem, KN_END);
    bool turns = random && kn_random_below(random, 2);
    if (kn_has_bridge(circuit)) {
        bool is_reversed = turns && !has_start && !has_end;
        ends[is_reversed] = leave_bridge(graph, links, EXIT);
        ends[!is_reversed] = leave_bridge(graph, links, ENTRY);
        return;
    }
    uint32_t anchor = random ? kn_random_below(random, graph->count) : 0;
    if (has_start) anchor = problem->ends[KN_START];
    if (has_end) anchor = problem->ends[KN_END];
    uint32_t beside = links[2 * (size_t)anchor + turns];
    ends[has_end] = (cursor){anchor, beside};
    ends[!has_end] = (cursor){beside, anchor};
}

/* On a large board each step of a tour waits for memory. But a square's links are mostly near it.
 * Then its *bend*, their sum less twice its own number, tells the way in two bytes in place of
 * eight. */
enum { FEWEST_FOR_BENDS = 1 << 17, FAR_BEND = INT16_MIN };

/* Returns whether nearly all fit. */
static bool list_bends(const uint32_t *links, uint32_t count, int16_t *bends) {
    uint32_t far = 0;
    for (size_t vertex = 0; vertex < count; vertex++) {
        uint32_t bend = links[2 * vertex] + links[2 * vertex + 1] - 2 * (uint32_t)vertex;
        bool fits = bend + INT16_MAX <= 2 * INT16_MAX;
        bends[vertex] = (int16_t)(fits ? (int32_t)bend : FAR_BEND);
        far += !fits;
    }
    return far < count / 16;
}

/* Steps on, and asks memory early for where the same move would lead if it were repeated: tours
 * tend to keep their direction. `bends` may be NULL. */
static inline cursor step_quickly(const kn_graph *graph, const uint32_t *links,
                                  const int16_t *bends, cursor place) {
    enum { REPEATS = 3 }; /* about as many as pass while memory answers */
    cursor next = {.previous = place.at};
    if (bends && bends[place.at] != FAR_BEND)
        next.at = (uint32_t)(2 * (int64_t)place.at - place.previous + bends[place.at]);
    else
        next = step(links, place);
    size_t guess = next.at + REPEATS * (next.at - place.previous);
    if (guess < graph->squares)
        __builtin_prefetch(bends ? (const void *)(bends + guess) : links + 2 * guess);
    return next;
}

/* The tour is followed from both ends at once, so that their waits for memory overlap. */
knight_status kn_circuit_read(knight_job *job, const kn_circuit *circuit, const uint32_t *links,
                              kn_random *random, uint32_t *order) {
    const kn_graph *graph = &circuit->graph;
    KN_SCOPED_BLOCK int16_t *room = NULL;
    if (job && graph->squares >= FEWEST_FOR_BENDS) {
        room = kn_alloc_raw(job, graph->squares, sizeof *room);
        if (!room) return kn_no_memory();
    }
    const int16_t *bends = room && list_bends(links, graph->squares, room) ? room : NULL;
    cursor ends[2];
    find_ends(circuit, links, random, ends);
    cursor front = ends[0];
    cursor back = ends[1];
    for (uint32_t i = 0; 2 * i < graph->squares; i++) {
        if (job) KN_TRY(kn_poll_in_pass(job, i));
        order[i] = front.at;
        order[graph->squares - 1 - i] = back.at;
        front = step_quickly(graph, links, bends, front);
        back = step_quickly(graph, links, bends, back);
    }
    return KNIGHT_OK;
}
