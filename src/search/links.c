/* Backtracking on edges, with propagation. A choice *takes* an edge as a link, and its alternative
 * *drops* it. Each decision forces others, anywhere in the graph:
 *
 *   - a vertex with two links drops its other edges;
 *   - a vertex with no edge to spare takes all that it has left;
 *   - the edge between the two ends of a chain of links is dropped, unless it completes the cycle.
 *
 * For the last rule, each end of a chain knows the other, its *mate*. All decisions are written on
 * a *trail*, which is both the queue of those whose consequences are still to be drawn and the
 * record for taking them back. */
#include "search/links.h"

#include <string.h>

#include "base/memory.h"
#include "base/meter.h"

/* The work of a choice; of looking at a vertex for it; of drawing a decision's consequences; of
 * handing over a cycle, for each vertex. */
enum { CHOICE_WORK = 100, VERTEX_WORK = 2, DECISION_WORK = 20, VISIT_WORK = 10 };

/* The vertices among which the next choice is sought; looking at all would be quadratic. */
enum { LOOK_AROUND = 512 };

/* So many failures make a vertex seem to have half as many ways, and so draw choices to it. */
static const double FAILURES_TO_HALVE = 16;

/* Chance may outweigh a difference of fewer edges than this, so that a new try goes another way. */
enum { RANK_NOISE = 4 };

typedef struct vertex_state {
    uint32_t taken, open;
    uint32_t failures; /* of choices made here */
    uint32_t mate;     /* at the end of a chain of links: its other end */
} vertex_state;

typedef struct change {
    uint32_t arc, mates[2]; /* of its tail and head, before */
    bool is_choice;         /* taken, and still to be tried dropped */
} change;

typedef struct solver {
    kn_meter meter;
    const kn_graph *graph;
    const uint32_t *twins;
    const uint8_t *wishes;
    uint32_t *neighbours, *arcs, *drops;
    uint8_t *decisions;
    vertex_state *vertices;
    change *trail;
    uint32_t changes, propagated, link_count, last_choice, depth;
} solver;

static uint32_t tail_of(const solver *s, uint32_t arc) { return s->graph->heads[s->twins[arc]]; }

static void set_decision(solver *s, uint32_t arc, kn_decision made) {
    s->decisions[arc] = (uint8_t)made;
    s->decisions[s->twins[arc]] = (uint8_t)made;
}

static void decide(solver *s, uint32_t arc, kn_decision made) {
    assert(s->decisions[arc] == KN_UNDECIDED);
    vertex_state *tail = &s->vertices[tail_of(s, arc)];
    vertex_state *head = &s->vertices[s->graph->heads[arc]];
    s->trail[s->changes++] = (change){.arc = arc, .mates = {tail->mate, head->mate}};
    set_decision(s, arc, made);
    tail->open--;
    head->open--;
}

static void add_link(solver *s, uint32_t vertex, uint32_t arc, uint32_t neighbour) {
    size_t place = 2 * (size_t)vertex + s->vertices[vertex].taken++;
    s->arcs[place] = arc;
    s->neighbours[place] = neighbour;
}

/* False if the link would be a vertex's third, or close a cycle too soon. */
static bool take(solver *s, uint32_t arc) {
    const kn_graph *graph = s->graph;
    uint32_t tail = tail_of(s, arc);
    uint32_t head = graph->heads[arc];
    uint32_t one = s->vertices[tail].mate;
    uint32_t other = s->vertices[head].mate;
    if (s->vertices[tail].taken == 2 || s->vertices[head].taken == 2) return false;
    if (one == head && s->link_count + 1 < graph->count) return false;
    decide(s, arc, KN_TAKEN);
    add_link(s, tail, arc, head);
    add_link(s, head, s->twins[arc], tail);
    s->vertices[one].mate = other;
    s->vertices[other].mate = one;
    s->link_count++;
    if (s->link_count + 1 >= graph->count) return true;
    /* The edge is looked up from the end that has few. */
    uint32_t from = kn_is_hub(graph, one) ? other : one;
    uint32_t to = from == one ? other : one;
    for (uint32_t closing = graph->first[from]; closing < graph->first[from + 1]; closing++)
        if (graph->heads[closing] == to && s->decisions[closing] == KN_UNDECIDED)
            decide(s, closing, KN_DROPPED);
    return true;
}

static void undo(solver *s) {
    const change *last = &s->trail[--s->changes];
    uint32_t ends[] = {tail_of(s, last->arc), s->graph->heads[last->arc]};
    bool was_taken = s->decisions[last->arc] == KN_TAKEN;
    set_decision(s, last->arc, KN_UNDECIDED);
    s->link_count -= was_taken;
    for (int i = 0; i < 2; i++) {
        s->vertices[ends[i]].open++;
        s->vertices[ends[i]].taken -= was_taken;
        if (was_taken) s->vertices[last->mates[i]].mate = ends[i];
    }
}

/* A vertex with two links drops its other edges; one with no edge to spare takes them. */
static bool settle(solver *s, uint32_t vertex) {
    const vertex_state *state = &s->vertices[vertex];
    if (state->taken + state->open < 2) return false;
    bool is_full = state->taken == 2;
    if (!is_full && state->taken + state->open > 2) return true;
    for (uint32_t arc = s->graph->first[vertex]; state->open; arc++) {
        if (s->decisions[arc] != KN_UNDECIDED) continue;
        if (is_full)
            decide(s, arc, KN_DROPPED);
        else if (!take(s, arc))
            return false;
    }
    return true;
}

static bool propagate(solver *s) {
    for (; s->propagated < s->changes; s->propagated++) {
        uint32_t arc = s->trail[s->propagated].arc;
        s->meter.work += DECISION_WORK;
        if (!settle(s, tail_of(s, arc)) || !settle(s, s->graph->heads[arc])) return false;
    }
    return true;
}

/* The vertex with the fewest ways to go on, and the most failures behind it; in a large graph,
 * among those near the last choice. */
static uint32_t tightest_vertex(solver *s) {
    uint32_t best = KN_NO_VERTEX;
    uint32_t count = s->graph->count;
    uint32_t vertex = s->last_choice - KN_MIN(s->last_choice, LOOK_AROUND / 2);
    double least = 0;
    uint32_t seen = 0;
    for (; seen < count && (seen < LOOK_AROUND || best == KN_NO_VERTEX); seen++) {
        const vertex_state *state = &s->vertices[vertex];
        double ways = state->open * (2 - state->taken) / (state->failures + FAILURES_TO_HALVE);
        if (state->open && (best == KN_NO_VERTEX || ways < least)) {
            best = vertex;
            least = ways;
        }
        vertex = vertex + 1 == count ? 0 : vertex + 1;
    }
    s->meter.work += (uint64_t)seen * VERTEX_WORK;
    return best;
}

/* The hinted edge, or else the one to the neighbour with the fewest edges left (Warnsdorff's rule).
 */
static uint32_t best_arc(const solver *s, const kn_link_search *search, uint32_t vertex) {
    uint32_t best = 0;
    uint32_t least = UINT32_MAX;
    for (uint32_t arc = s->graph->first[vertex]; arc < s->graph->first[vertex + 1]; arc++) {
        uint32_t head = s->graph->heads[arc];
        if (s->decisions[arc] != KN_UNDECIDED) continue;
        if (s->wishes[arc] == KN_HINTED) return arc;
        uint32_t rank = s->vertices[head].open + s->vertices[head].taken;
        if (search->random) rank += kn_random_below(search->random, RANK_NOISE);
        if (rank >= least) continue;
        best = arc;
        least = rank;
    }
    return best;
}

static bool choose(solver *s, const kn_link_search *search) {
    s->last_choice = tightest_vertex(s);
    uint32_t arc = best_arc(s, search, s->last_choice);
    uint32_t place = s->changes;
    if (take(s, arc)) {
        s->trail[place].is_choice = true;
        s->depth++;
    } else {
        decide(s, arc, KN_DROPPED);
    }
    return propagate(s);
}

static knight_status apply_filter(solver *s, const kn_link_search *search) {
    for (uint32_t count = 1; count;) {
        KN_TRY(search->filter(search->filter_user, s->decisions, s->depth, s->drops, &count));
        for (uint32_t i = 0; i < count; i++) decide(s, s->drops[i], KN_DROPPED);
        if (!propagate(s)) return KNIGHT_IMPOSSIBLE;
    }
    return KNIGHT_OK;
}

/* Turns the last choice round; false if none is left. */
static bool retreat(solver *s) {
    while (s->changes) {
        undo(s);
        if (!s->trail[s->changes].is_choice) continue;
        s->propagated = s->changes;
        s->depth--;
        s->last_choice = tail_of(s, s->trail[s->changes].arc);
        decide(s, s->trail[s->changes].arc, KN_DROPPED);
        return true;
    }
    return false;
}

/* For assertions: the trail holds just the edges that are decided, and every count agrees. */
__attribute__((unused)) static bool is_sound(const solver *s) {
    uint32_t arcs[] = {[KN_UNDECIDED] = 0, [KN_TAKEN] = 0, [KN_DROPPED] = 0};
    for (uint32_t vertex = 0; vertex < s->graph->count; vertex++) {
        uint32_t open = arcs[KN_UNDECIDED];
        uint32_t taken = arcs[KN_TAKEN];
        for (uint32_t arc = s->graph->first[vertex]; arc < s->graph->first[vertex + 1]; arc++)
            arcs[s->decisions[arc]]++;
        const vertex_state *state = &s->vertices[vertex];
        if (state->open != arcs[KN_UNDECIDED] - open) return false;
        if (state->taken != arcs[KN_TAKEN] - taken) return false;
        if (state->taken == 1 && s->vertices[state->mate].mate != vertex) return false;
    }
    uint32_t choices = 0;
    for (const change *made = s->trail; made < s->trail + s->changes; made++) {
        if (s->decisions[made->arc] == KN_UNDECIDED) return false;
        choices += made->is_choice;
    }
    return choices == s->depth && arcs[KN_TAKEN] == 2 * s->link_count &&
           arcs[KN_TAKEN] + arcs[KN_DROPPED] == 2 * s->changes;
}

static bool take_required(solver *s) {
    const uint8_t *end = s->wishes + s->graph->first[s->graph->count];
    for (const uint8_t *at = s->wishes; (at = memchr(at, KN_REQUIRED, (size_t)(end - at))); at++) {
        uint32_t arc = (uint32_t)(at - s->wishes);
        if (s->decisions[arc] == KN_DROPPED) return false;
        if (s->decisions[arc] == KN_UNDECIDED && !take(s, arc)) return false;
    }
    return true;
}

/* Tosses a coin at each choice, until a cycle or a dead end. A node after d choices stands for 2^d
 * like it. */
static knight_status dive(solver *s, kn_link_search *search, uint64_t *turns, double *nodes) {
    static const double COUNTLESS = 1e100;
    bool alive = true;
    double alike = 1;
    while (alike < COUNTLESS) {
        KN_TRY(kn_spend(&s->meter, CHOICE_WORK));
        ++*turns;
        *nodes += alike;
        knight_status status = alive && search->filter ? apply_filter(s, search) : KNIGHT_OK;
        if (status != KNIGHT_IMPOSSIBLE) KN_TRY(status);
        alive = alive && status == KNIGHT_OK;
        if (!alive || s->link_count == s->graph->count) break;
        uint32_t depth = s->depth;
        alive = choose(s, search);
        if (s->depth == depth) continue; /* there was no choice after all */
        alike *= 2;
        if (kn_random_below(search->random, 2)) alive = retreat(s) && propagate(s);
    }
    if (!alive) s->vertices[s->last_choice].failures++;
    return KNIGHT_OK;
}

/* The search learns where to choose, so the dives of the first half of the budget are not counted.
 */
static knight_status estimate(solver *s, kn_link_search *search) {
    uint64_t turns = 0;
    for (uint64_t half = 1; half <= 2; half++) {
        double nodes = 0;
        double dives = 0;
        do {
            /* A dive begins one level down, so that the filter keeps what it knows of the root. */
            s->depth = 0;
            if (search->filter) KN_TRY(apply_filter(s, search));
            uint32_t root = s->changes;
            s->depth = 1;
            KN_TRY(dive(s, search, &turns, &nodes));
            while (s->changes > root) undo(s);
            s->propagated = root;
            *search->estimated_choices = nodes / ++dives;
        } while (turns < search->budget / 2 * half);
    }
    return KNIGHT_OK;
}

static knight_status explore(solver *s, kn_link_search *search) {
    for (uint32_t vertex = 0; vertex < s->graph->count; vertex++) {
        s->vertices[vertex] = (vertex_state){.open = kn_degree(s->graph, vertex), .mate = vertex};
        KN_TRY(kn_spend(&s->meter, VERTEX_WORK));
    }
    bool alive = take_required(s);
    for (uint32_t vertex = 0; vertex < s->graph->count && alive; vertex++) {
        alive = settle(s, vertex) && propagate(s);
        KN_TRY(kn_spend(&s->meter, VERTEX_WORK));
    }
    if (search->estimated_choices) return alive ? estimate(s, search) : KNIGHT_OK;
    for (uint64_t turn = 1; turn <= search->budget; turn++) {
        KN_TRY(kn_spend(&s->meter, CHOICE_WORK));
        if (alive && search->filter) {
            knight_status status = apply_filter(s, search);
            alive = status != KNIGHT_IMPOSSIBLE;
            if (alive) KN_TRY(status);
        }
        if (alive && s->link_count < s->graph->count) {
            alive = choose(s, search);
            continue;
        }
        if (alive) s->meter.work += (uint64_t)s->graph->count * VISIT_WORK;
        if (alive && !search->visit(search->user, s->neighbours, s->arcs)) break;
        s->vertices[s->last_choice].failures += !alive;
        search->exhausted = !retreat(s);
        assert(is_sound(s));
        if (search->exhausted) break;
        alive = propagate(s);
    }
    return KNIGHT_OK;
}

knight_status kn_search_links(knight_job *job, const kn_graph *graph, const uint32_t *twins,
                              const uint8_t *wishes, kn_link_search *search) {
    solver s = {.meter = kn_meter_for(job, search->stage),
                .graph = graph,
                .twins = twins,
                .wishes = wishes};
    uint32_t arcs = graph->first[graph->count];
    search->exhausted = false;
    bool ready = (s.neighbours = kn_alloc_raw(job, graph->count, 2 * sizeof *s.neighbours)) &&
                 (s.arcs = kn_alloc_raw(job, graph->count, 2 * sizeof *s.arcs)) &&
                 (s.drops = kn_alloc_raw(job, arcs / 2, sizeof *s.drops)) &&
                 (s.decisions = kn_alloc(job, arcs, sizeof *s.decisions)) &&
                 (s.vertices = kn_alloc_raw(job, graph->count, sizeof *s.vertices)) &&
                 (s.trail = kn_alloc_raw(job, arcs / 2, sizeof *s.trail));
    knight_status status = ready ? explore(&s, search) : kn_no_memory();
    search->work = s.meter.work;
    kn_free(s.neighbours);
    kn_free(s.arcs);
    kn_free(s.drops);
    kn_free(s.decisions);
    kn_free(s.vertices);
    kn_free(s.trail);
    return status;
}
