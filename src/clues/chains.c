/* The rules of search/links.c and search/steps.c, on chains instead of vertices. Where squares have
 * few moves most links are soon forced, and a set of steps then crosses a whole chain by one shift.
 * It also keeps the two directions apart, so no walk can turn round within a chain. A choice here
 * may be about steps, which a trail of edges could not take back, so each depth saves its state.
 *
 *   - A vertex with two links drops its other edges, and one with no edge to spare takes them.
 *   - The edge between the two ends of a chain is dropped, unless it completes the cycle.
 *   - The tour enters a chain at a step only if it can have left a neighbour just before, and
 *     likewise for leaving. An edge that serves neither is dropped.
 *
 * The ring of steps is cut behind the last. That vertex shifts by a whole ring less, so a set is
 * only ever shifted, and never rotated. */
#include "clues/chains.h"

#include <string.h>

#include "base/memory.h"

enum { WORD_BITS = 64, MOST_WORDS = KN_MOST_STEPS / WORD_BITS + 1 };

/* The work of closing an edge; of looking along one, for each word. Copying words is cheaper. */
enum { EDGE_WORK = 20, WAY_WORK = 2, WORDS_PER_WORK = 4 };

/* The callers are compiled apart for the smallest sets. */
#define FOR_ANY_SIZE static inline __attribute__((always_inline))

/* ---- Depths ---------------------------------------------------------------------------------- */

/* A settled state. The sets of a vertex within a chain are never read again, and are left out. */
struct kn_saved_chains {
    kn_saved_chains *earlier;
    uint32_t link_count;
    uint64_t words[]; /* all the ends; then both sets of each vertex that has an open edge */
};

static_assert(sizeof(kn_chain_end) == sizeof(uint64_t), "an end takes one word");

/* The ring has a place to spare, so the vertex is stored in any case, which saves a branch. */
static inline void make_stale(kn_chains *chains, uint32_t vertex) {
    chains->stale[chains->back % KN_STALE_RING] = (uint16_t)vertex;
    chains->back += !chains->is_stale[vertex];
    chains->is_stale[vertex] = true;
}

static inline void make_neighbours_stale(kn_chains *chains, uint32_t vertex) {
    const kn_way *ways = kn_ways_of(chains, vertex);
    for (uint32_t i = chains->ends[vertex].way_count; i-- > 0;) make_stale(chains, ways[i].head);
}

knight_status kn_chains_descend(kn_chains *chains) {
    assert(chains->touched_count == 0 && chains->front == chains->back);
    size_t count = chains->graph->count;
    size_t pair = 2 * chains->words;
    size_t words = count;
    for (size_t vertex = 0; vertex < count; vertex++)
        words += chains->ends[vertex].way_count ? pair : 0;
    kn_saved_chains *saved =
        kn_alloc_raw(chains->meter->job, 1, sizeof *saved + words * sizeof *saved->words);
    if (!saved) return kn_no_memory();
    saved->earlier = chains->saved;
    saved->link_count = chains->link_count;
    memcpy(saved->words, chains->ends, count * sizeof *chains->ends);
    uint64_t *sets = saved->words + count;
    for (size_t vertex = 0; vertex < count; vertex++) {
        if (!chains->ends[vertex].way_count) continue;
        memcpy(sets, chains->sets + vertex * pair, pair * sizeof *sets);
        sets += pair;
    }
    chains->saved = saved;
    chains->depth++;
    return kn_spend(chains->meter, count * (pair + 1) / WORDS_PER_WORK);
}

static void forget_last_state(kn_chains *chains) {
    kn_saved_chains *last = chains->saved;
    chains->saved = last->earlier;
    chains->depth--;
    kn_free(last);
}

void kn_chains_return_to(kn_chains *chains, uint32_t depth) {
    if (depth == chains->depth) return;
    while (chains->depth > depth + 1) forget_last_state(chains);
    size_t count = chains->graph->count;
    size_t pair = 2 * chains->words;
    chains->link_count = chains->saved->link_count;
    memcpy(chains->ends, chains->saved->words, count * sizeof *chains->ends);
    const uint64_t *sets = chains->saved->words + count;
    for (size_t vertex = 0; vertex < count; vertex++) {
        if (!chains->ends[vertex].way_count) continue;
        memcpy(chains->sets + vertex * pair, sets, pair * sizeof *sets);
        sets += pair;
    }
    forget_last_state(chains);
    chains->touched_count = chains->front = chains->back = 0;
    memset(chains->is_stale, false, count * sizeof *chains->is_stale);
}

/* ---- Edges ----------------------------------------------------------------------------------- */

/* Returns the edge's number. It is sought from the back, where the rules take theirs. */
static inline uint32_t close_way(kn_chains *chains, uint32_t vertex, uint32_t head) {
    kn_way *last = kn_ways_of(chains, vertex) + --chains->ends[vertex].way_count;
    kn_way *way = last;
    while (way->head != head) way--;
    assert(way >= kn_ways_of(chains, vertex));
    kn_way closed = *way;
    *way = *last;
    *last = closed;
    chains->touched[chains->touched_count++] = (uint16_t)vertex;
    make_stale(chains, vertex);
    return closed.edge;
}

static void close_edge(kn_chains *chains, uint32_t one, uint32_t other, bool is_taken) {
    close_way(chains, one, other);
    chains->is_in_cover[close_way(chains, other, one)] = is_taken;
    chains->meter->work += EDGE_WORK;
}

void kn_drop_edge(kn_chains *chains, uint32_t one, uint32_t other) {
    close_edge(chains, one, other, false);
}

static bool is_open(const kn_chains *chains, uint32_t one, uint32_t other) {
    bool is_busier = chains->ends[one].way_count > chains->ends[other].way_count;
    uint32_t from = is_busier ? other : one;
    const kn_way *ways = kn_ways_of(chains, from);
    for (uint32_t i = 0; i < chains->ends[from].way_count; i++)
        if (ways[i].head == (one ^ other ^ from)) return true;
    return false;
}

/* Towards later steps, or earlier ones if `bits` is negative. */
FOR_ANY_SIZE void shift_set(uint64_t *to, const uint64_t *from, int bits, size_t words) {
    uint64_t padded[3 * MOST_WORDS + 1];
    for (size_t i = 0; i < words; i++) {
        padded[i] = padded[2 * words + i + 1] = 0;
        padded[words + i] = from[i];
    }
    padded[2 * words] = 0;
    size_t first = (size_t)((int)words * WORD_BITS - bits);
    const uint64_t *source = padded + first / WORD_BITS;
    unsigned rest = first % WORD_BITS;
    /* The higher word moves in two steps, because a shift by 64 is undefined. */
    for (size_t i = 0; i < words; i++)
        to[i] = source[i] >> rest | source[i + 1] << 1 << (63 - rest);
}

/* For a new link between the ends of two chains: their far ends keep the steps that let the tour
 * cross it, one way or the other. */
FOR_ANY_SIZE void join_sets(kn_chains *chains, uint32_t one, uint32_t other, size_t words) {
    const uint32_t tips[] = {one, other};
    uint64_t crossings[2][MOST_WORDS]; /* the step of each tip, if the tour comes by the new link */
    for (int i = 0; i < 2; i++)
        for (size_t word = 0; word < words; word++)
            crossings[i][word] = kn_steps_at(chains, tips[i], KN_ENTERING)[word] &
                                 kn_steps_at(chains, tips[!i], KN_LEAVING)[word];
    for (int i = 0; i < 2; i++) {
        kn_chain_end tip = chains->ends[tips[i]];
        shift_set(kn_steps_at(chains, tip.mate, KN_LEAVING), crossings[i], tip.shift, words);
        shift_set(kn_steps_at(chains, tip.mate, KN_ENTERING), crossings[!i],
                  -chains->ends[tip.mate].shift, words);
    }
}

static void join_chains(kn_chains *chains, uint32_t one, uint32_t other) {
    if (chains->words == 2)
        join_sets(chains, one, other, 2);
    else
        join_sets(chains, one, other, chains->words);
    const kn_chain_end tips[] = {chains->ends[one], chains->ends[other]};
    for (int i = 0; i < 2; i++) {
        kn_chain_end *end = &chains->ends[tips[i].mate];
        end->mate = tips[!i].mate;
        end->shift = (int16_t)(end->shift + tips[!i].shift);
        make_stale(chains, tips[i].mate);
        make_neighbours_stale(chains, tips[i].mate);
    }
    if (chains->link_count + 1 < chains->graph->count &&
        is_open(chains, tips[0].mate, tips[1].mate))
        kn_drop_edge(chains, tips[0].mate, tips[1].mate);
}

bool kn_take_edge(kn_chains *chains, uint32_t one, uint32_t other) {
    kn_chain_end *ends = chains->ends;
    if (ends[one].links == 2 || ends[other].links == 2) return false;
    close_edge(chains, one, other, true);
    chains->links[one][ends[one].links++] = other;
    chains->links[other][ends[other].links++] = one;
    chains->link_count++;
    assert((ends[one].mate == other) == (chains->link_count == chains->graph->count));
    if (ends[one].mate != other) join_chains(chains, one, other);
    return true;
}

/* ---- The rules ------------------------------------------------------------------------------- */

/* The first rule. The second is part of join_chains. */
static bool force_edges(kn_chains *chains) {
    while (chains->touched_count) {
        uint32_t vertex = chains->touched[--chains->touched_count];
        const kn_chain_end *end = &chains->ends[vertex];
        if (end->links + end->way_count < 2) return false;
        while (end->way_count && (end->links == 2 || end->links + end->way_count == 2)) {
            uint32_t head = kn_ways_of(chains, vertex)[end->way_count - 1].head;
            if (end->links == 2)
                kn_drop_edge(chains, vertex, head);
            else if (!kn_take_edge(chains, vertex, head))
                return false;
        }
    }
    return true;
}

/* After an end has lost steps: its mate loses those that go with them. */
FOR_ANY_SIZE void pass_on_loss(kn_chains *chains, uint32_t vertex, size_t words) {
    kn_chain_end end = chains->ends[vertex];
    const uint64_t *own = chains->sets + 2 * words * vertex;
    uint64_t *mates = chains->sets + 2 * words * end.mate;
    uint64_t moved[2 * MOST_WORDS];
    shift_set(moved, own + words, -chains->ends[end.mate].shift, words);
    shift_set(moved + words, own, end.shift, words);
    for (size_t word = 0; word < 2 * words; word++) mates[word] &= moved[word];
    make_stale(chains, end.mate);
    make_neighbours_stale(chains, vertex);
    if (end.mate != vertex) make_neighbours_stale(chains, end.mate);
}

void kn_forbid_steps(kn_chains *chains, uint32_t vertex, kn_chain_side side,
                     const uint64_t *steps) {
    uint64_t *set = kn_steps_at(chains, vertex, side);
    for (size_t word = 0; word < chains->words; word++) set[word] &= ~steps[word];
    make_stale(chains, vertex);
    pass_on_loss(chains, vertex, chains->words);
}

/* The third rule. A set for leaving holds the step *after* the end's own, so the tour can pass from
 * one end to another at just the steps that the one's leaving and the other's entering share. */
FOR_ANY_SIZE void narrow(kn_chains *chains, uint32_t vertex, size_t words) {
    const kn_way *ways = kn_ways_of(chains, vertex);
    uint64_t *entering = chains->sets + 2 * words * vertex;
    uint64_t *left = entering + words;
    uint64_t ins[MOST_WORDS], outs[MOST_WORDS];
    kn_chain_end end = chains->ends[vertex];
    for (size_t word = 0; word < words; word++) ins[word] = outs[word] = 0;
    for (uint32_t i = end.way_count; i-- > 0;) {
        const uint64_t *theirs = chains->sets + 2 * words * ways[i].head;
        uint64_t any = 0;
        for (size_t word = 0; word < words; word++) {
            uint64_t in = entering[word] & theirs[words + word];
            uint64_t out = left[word] & theirs[word];
            ins[word] |= in;
            outs[word] |= out;
            any |= in | out;
        }
        if (!any) kn_drop_edge(chains, vertex, ways[i].head);
    }
    chains->meter->work += (end.way_count + 2U) * words * WAY_WORK;
    uint64_t lost = 0;
    for (size_t word = 0; word < words; word++)
        lost |= (entering[word] ^ ins[word]) | (left[word] ^ outs[word]);
    if (!lost) return;
    for (size_t word = 0; word < words; word++) {
        entering[word] = ins[word];
        left[word] = outs[word];
    }
    pass_on_loss(chains, vertex, words);
}

FOR_ANY_SIZE bool settle(kn_chains *chains, size_t words) {
    for (;;) {
        if (chains->touched_count && !force_edges(chains)) return false;
        if (chains->front == chains->back) return true;
        uint32_t vertex = chains->stale[chains->front++ % KN_STALE_RING];
        chains->is_stale[vertex] = false;
        /* The bridge has many edges, and no step to lose. */
        if (chains->ends[vertex].way_count && vertex < chains->graph->squares)
            narrow(chains, vertex, words);
    }
}

bool kn_chains_settle(kn_chains *chains) {
    switch (chains->words) {
    case 1: return settle(chains, 1);
    case 2: return settle(chains, 2);
    case 3: return settle(chains, 3);
    case 4: return settle(chains, 4);
    default: return settle(chains, chains->words);
    }
}

/* ---- Setting up ------------------------------------------------------------------------------ */

/* Returns the step of the tour's first square. The bridge's EXIT comes last, or else some clue. */
static uint32_t number_steps(kn_chains *chains, const kn_pins *pins) {
    const kn_graph *graph = chains->graph;
    uint32_t start = 0;
    if (graph->count == graph->squares)
        while (pins->vertices[graph->count - 1 - start] == KN_NO_VERTEX) start++;
    for (uint32_t index = 0; index < graph->squares; index++)
        chains->pinned[(start + index) % graph->count] = pins->vertices[index];
    /* The bridge is crossed from ENTRY on, in the order of its vertices (graph/circuit.h). */
    for (uint32_t step = graph->squares; step < graph->count; step++)
        chains->pinned[step] = step + 1 < graph->count ? step + 1 : graph->squares + KN_START;
    return start;
}

static void colour_vertices(kn_chains *chains, const kn_pins *pins) {
    const kn_graph *graph = chains->graph;
    const uint8_t *colours = pins->problem->pieces.colours;
    uint32_t first = 0;
    while (chains->pinned[first] == KN_NO_VERTEX) first++;
    for (uint32_t vertex = 0; vertex < graph->squares; vertex++)
        chains->is_odd[vertex] = (colours[vertex] ^ colours[chains->pinned[first]] ^ first) & 1;
    for (uint32_t step = graph->squares; step < graph->count; step++)
        chains->is_odd[chains->pinned[step]] = step % 2;
}

static void allow_step(kn_chains *chains, uint32_t vertex, uint32_t step) {
    if (chains->alternates && step % 2 != chains->is_odd[vertex]) return;
    uint32_t bit = step >> chains->alternates;
    kn_steps_at(chains, vertex, KN_ENTERING)[bit / WORD_BITS] |= UINT64_C(1) << bit % WORD_BITS;
}

/* A tour with stages has a bridge, so its steps are its indices. */
static void fill_sets(kn_chains *chains, const kn_pins *pins) {
    const kn_graph *graph = chains->graph;
    bool is_pinned[KN_MOST_STEPS] = {false};
    for (uint32_t step = 0; step < graph->count; step++) {
        if (chains->pinned[step] == KN_NO_VERTEX) continue;
        allow_step(chains, chains->pinned[step], step);
        is_pinned[chains->pinned[step]] = true;
    }
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        kn_interval stage = {0, graph->squares - 1};
        if (pins->stages && vertex < graph->squares) stage = pins->stages[vertex];
        for (uint32_t step = stage.first; step <= stage.last && !is_pinned[vertex]; step++)
            if (chains->pinned[step] == KN_NO_VERTEX) allow_step(chains, vertex, step);
        int shift = chains->alternates ? chains->is_odd[vertex] : 1;
        if (vertex == chains->pinned[graph->count - 1])
            shift -= (int)(graph->count >> chains->alternates);
        chains->ends[vertex] = (kn_chain_end){.mate = (uint16_t)vertex, .shift = (int16_t)shift};
        shift_set(kn_steps_at(chains, vertex, KN_LEAVING), kn_steps_at(chains, vertex, KN_ENTERING),
                  shift, chains->words);
    }
}

/* The bridge may offer an end to squares of the wrong colour. Those edges are left out. */
static void list_ways(kn_chains *chains) {
    const kn_graph *graph = chains->graph;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        for (uint32_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++) {
            uint32_t head = graph->heads[arc];
            if (head < vertex) continue;
            if (chains->alternates && chains->is_odd[head] == chains->is_odd[vertex]) continue;
            kn_ways_of(chains, vertex)[chains->ends[vertex].way_count++] =
                (kn_way){(uint16_t)head, arc};
            kn_ways_of(chains, head)[chains->ends[head].way_count++] =
                (kn_way){(uint16_t)vertex, arc};
        }
        chains->touched[chains->touched_count++] = (uint16_t)vertex;
        make_stale(chains, vertex);
    }
}

knight_status kn_chains_open(kn_chains *chains, kn_meter *meter, const kn_pins *pins,
                             const kn_circuit *circuit) {
    knight_job *job = meter->job;
    const kn_graph *graph = &circuit->graph;
    uint64_t count = graph->count;
    uint64_t arcs = graph->first[count];
    assert(graph->squares <= KN_MOST_CHAINED);
    bool alternates = pins->problem->pieces.alternates && count % 2 == 0;
    *chains = (kn_chains){.meter = meter,
                          .graph = graph,
                          .alternates = alternates,
                          .words = ((graph->count >> alternates) + WORD_BITS - 1) / WORD_BITS};
    chains->sets = kn_alloc(job, 2 * count * chains->words, sizeof *chains->sets);
    chains->ways = kn_alloc_raw(job, arcs, sizeof *chains->ways);
    chains->is_in_cover = kn_alloc(job, arcs, sizeof *chains->is_in_cover);
    chains->touched = kn_alloc_raw(job, count + arcs, sizeof *chains->touched);
    if (!chains->sets || !chains->ways || !chains->is_in_cover || !chains->touched)
        return kn_no_memory();
    chains->start = number_steps(chains, pins);
    if (alternates) colour_vertices(chains, pins);
    fill_sets(chains, pins);
    list_ways(chains);
    for (uint32_t i = 0; i < circuit->required.count; i++) {
        kn_edge edge = circuit->required.list[i];
        if (edge.from > edge.to) continue;
        if (!is_open(chains, edge.from, edge.to) || !kn_take_edge(chains, edge.from, edge.to))
            return KNIGHT_IMPOSSIBLE;
    }
    return kn_spend(meter, count * count);
}

void kn_chains_close(kn_chains *chains) {
    while (chains->saved) forget_last_state(chains);
    kn_free(chains->ways);
    kn_free(chains->is_in_cover);
    kn_free(chains->sets);
    kn_free(chains->touched);
}
