/* Makes a form a plain graph, in which its tours are the cycles through all vertices.
 *
 * The orbits come first, with one edge for each pair that has an allowed arc. The gadgets of
 * graph/circuit.h then subdivide the forced links, and close a path by a bridge.
 *
 * The solver is at its best where colours alternate. A subdivision keeps that so. The bridge does
 * too, if it has the right length and each end keeps to one colour. */
#include "symmetric/reduce.h"

#include <string.h>

#include "base/meter.h"
#include "base/scoped.h"
#include "cycle/cycle.h"
#include "graph/ends.h"

typedef struct reduction {
    knight_job *job;
    const kn_restriction *part;
    const kn_form *form;
    kn_form_attempt *attempt;
    kn_graph graph; /* with the subdivisions, and without the bridge */
    kn_edges forced;
    size_t forced_capacity;
    kn_links *links;
} reduction;

static bool is_among(const uint32_t *heads, uint32_t count, uint32_t head) {
    bool found = false;
    for (uint32_t i = 0; i < count; i++) found |= heads[i] == head;
    return found;
}

static bool is_forced_to(const reduction *work, uint32_t orbit, uint32_t head) {
    KN_EACH_ARC (slot, work->form, work->part->forced, orbit)
        if (kn_head_of(work->form, orbit, slot) == head) return true;
    return false;
}

/* Lists an orbit's neighbours. The forced ones come last, in the order of the spans that will take
 * their places: first those that earlier orbits have listed. */
static knight_status list_orbit(reduction *work, uint32_t orbit) {
    const kn_form copy = *work->form; /* which the stores cannot alias */
    const kn_form *form = &copy;
    uint32_t *heads = work->graph.heads + work->graph.first[orbit];
    uint32_t degree = 0;
    bool has_forced = kn_next_slot(form, work->part->forced, orbit, 0) != kn_no_slot(form);
    const uint32_t *near = kn_heads(&form->fold->graph, orbit);
    unsigned slots = kn_degree(&form->fold->graph, orbit);
    uint64_t seen = 0; /* a bit for each head, modulo 64, which saves most looking for doubles */
    for (unsigned slot = 0; slot < slots; slot++) {
        uint32_t head = near[slot];
        if (!kn_has_slot(form, work->part->allowed, orbit, slot)) continue;
        if (has_forced && is_forced_to(work, orbit, head)) continue;
        if ((seen >> head % 64 & 1) && is_among(heads, degree, head)) continue;
        seen |= UINT64_C(1) << head % 64;
        heads[degree++] = head;
    }
    uint32_t unforced = degree;
    KN_EACH_ARC (slot, form, work->part->forced, orbit) {
        uint32_t head = kn_head_of(form, orbit, slot);
        uint32_t place = degree++;
        for (; head < orbit && place > unforced && heads[place - 1] > head; place--)
            heads[place] = heads[place - 1];
        heads[place] = head;
        KN_TRY(kn_reserve(work->job, &work->forced.list, &work->forced_capacity,
                          work->forced.count + 1, sizeof *work->forced.list));
        work->forced.list[work->forced.count++] = (kn_edge){orbit, head};
    }
    work->graph.first[orbit + 1] = work->graph.first[orbit] + degree;
    return KNIGHT_OK;
}

static knight_status build_graph(reduction *work) {
    const kn_graph *orbits = &work->form->fold->graph;
    KN_TRY(kn_graph_derive(work->job, orbits, orbits->count, orbits->first[orbits->count],
                           &work->graph));
    work->graph.first[0] = 0;
    for (uint32_t orbit = 0; orbit < orbits->count; orbit++) {
        KN_TRY(kn_poll_in_pass(work->job, orbit));
        KN_TRY(list_orbit(work, orbit));
    }
    if (work->forced.count == 0) return KNIGHT_OK;
    KN_SCOPED(kn_graph_free) kn_graph plain = work->graph;
    return kn_subdivide(work->job, &plain, work->forced, &work->graph);
}

static void link_if_free(reduction *work, uint32_t one, uint32_t other) {
    uint32_t *ones = work->links[one];
    uint32_t *others = work->links[other];
    if (ones[1] != KN_NO_VERTEX || others[1] != KN_NO_VERTEX || ones[0] == other) return;
    kn_add_link(work->links, one, other);
}

static knight_status link_like(reduction *work, const kn_slots *model) {
    const kn_graph *graph = &work->graph;
    memset(work->links, 0xff, graph->count * sizeof *work->links);
    for (uint32_t span = graph->squares; span < graph->count; span++)
        for (int side = 0; side < 2; side++) link_if_free(work, span, kn_heads(graph, span)[side]);
    for (uint32_t orbit = 0; orbit < graph->squares; orbit++) {
        KN_TRY(kn_poll_in_pass(work->job, orbit));
        KN_EACH_ARC (slot, work->form, model, orbit) {
            uint32_t head = kn_head_of(work->form, orbit, slot);
            if (head > orbit && kn_adjacent(graph, orbit, head)) link_if_free(work, orbit, head);
        }
    }
    return KNIGHT_OK;
}

/* Where two orbits are joined more than once, a shuffled search takes the first arc or the last. */
static unsigned choose_slot(const reduction *work, uint32_t orbit, uint32_t head) {
    unsigned first = kn_no_slot(work->form);
    unsigned last = first;
    for (unsigned slot = 0; slot < kn_degree(&work->form->fold->graph, orbit); slot++) {
        if (kn_head_of(work->form, orbit, slot) != head) continue;
        if (!kn_has_slot(work->form, work->part->allowed, orbit, slot)) continue;
        first = KN_MIN(first, slot);
        last = slot;
    }
    assert(first < work->form->first_end);
    if (first == last || !work->attempt->is_shuffled) return first;
    return kn_random_below(&work->attempt->random, 2) ? last : first;
}

static knight_status read_links(const reduction *work, kn_slots *links) {
    const kn_form *form = work->form;
    uint32_t bridge = work->graph.count;
    memcpy(links, work->part->forced, kn_size_of_sets(form));
    for (uint32_t orbit = 0; orbit < kn_orbit_count(form); orbit++) {
        KN_TRY(kn_poll_in_pass(work->job, orbit));
        for (int side = 0; side < 2; side++) {
            uint32_t head = work->links[orbit][side];
            if (head >= bridge)
                kn_toggle_slot(form, links, orbit, form->first_end + head - bridge);
            else if (head > orbit && head < kn_orbit_count(form))
                kn_toggle_link(form, links, orbit, choose_slot(work, orbit, head));
        }
    }
    return KNIGHT_OK;
}

/* Leaves a cycle of the graph in the reduction's links. */
static knight_status find_cycle(reduction *work, const kn_graph *graph, const kn_slots *model) {
    kn_form_attempt *attempt = work->attempt;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        if (kn_degree(graph, vertex) < 2) return KNIGHT_IMPOSSIBLE;
    kn_cycle_request request = {.seed = kn_random_next(&attempt->random),
                                .shuffled = attempt->is_shuffled,
                                .node_limit = attempt->node_limit};
    if (model) {
        KN_TRY(link_like(work, model));
        request.first_links = *work->links;
    }
    KN_TRY(kn_find_cycle(work->job, graph, &request, *work->links));
    attempt->gave_up |= request.gave_up;
    return request.gave_up ? KNIGHT_IMPOSSIBLE : KNIGHT_OK;
}

/* `wanted` has the colour of each end, or KN_ANY_COLOUR. */
static knight_status find_path_between(reduction *work, const uint8_t *colours,
                                       const uint8_t wanted[2]) {
    const kn_form *form = work->form;
    uint8_t *may_end = kn_alloc(work->job, work->graph.count, 1);
    if (!may_end) return kn_no_memory();
    for (uint32_t orbit = 0; orbit < kn_orbit_count(form); orbit++)
        for (kn_end end = KN_START; end <= KN_END; end++)
            if (kn_has_slot(form, work->part->allowed, orbit, form->first_end + end) &&
                (wanted[end] == KN_ANY_COLOUR || wanted[end] == colours[orbit]))
                may_end[orbit] |= (uint8_t)(1U << end);
    bool have_one_colour = wanted[KN_START] != KN_ANY_COLOUR && wanted[KN_START] == wanted[KN_END];
    KN_SCOPED(kn_graph_free) kn_graph bridged = {0};
    knight_status status =
        kn_add_bridge(work->job, &work->graph, may_end,
                      have_one_colour ? KN_SHORT_BRIDGE : KN_LONG_BRIDGE, &bridged);
    kn_free(may_end);
    return status == KNIGHT_OK ? find_cycle(work, &bridged, NULL) : status;
}

/* Where colours alternate, their numbers fix those of the ends, or leave two choices. */
static knight_status find_path(reduction *work) {
    KN_SCOPED(kn_pieces_free) kn_pieces pieces = {0};
    KN_TRY(kn_find_pieces(work->job, &work->graph, &pieces));
    if (pieces.count > 1) return KNIGHT_IMPOSSIBLE;
    if (!pieces.alternates)
        return find_path_between(work, NULL, (uint8_t[]){KN_ANY_COLOUR, KN_ANY_COLOUR});
    uint32_t is_odd = work->graph.count % 2;
    uint32_t first = work->attempt->is_shuffled ? kn_random_below(&work->attempt->random, 2) : 0;
    knight_status status = KNIGHT_IMPOSSIBLE;
    for (uint32_t choice = 0; choice < 2 && status == KNIGHT_IMPOSSIBLE; choice++) {
        uint8_t colour = (uint8_t)(choice ^ first);
        if (pieces.of_colour[colour] == pieces.of_colour[!colour] + is_odd)
            status = find_path_between(work, pieces.colours, (uint8_t[]){colour, colour ^ !is_odd});
    }
    return status;
}

static knight_status solve(reduction *work, const kn_slots *model) {
    KN_TRY(build_graph(work));
    work->links = kn_alloc_raw(work->job, work->graph.count + KN_LONG_BRIDGE, sizeof *work->links);
    if (!work->links) return kn_no_memory();
    return work->form->is_path ? find_path(work) : find_cycle(work, &work->graph, model);
}

knight_status kn_solve_restricted(knight_job *job, const kn_restriction *part,
                                  const kn_slots *model, kn_form_attempt *attempt,
                                  kn_slots *links) {
    assert(kn_orbit_count(part->form) >= 3 && !(model && part->form->is_path));
    reduction work = {.job = job, .part = part, .form = part->form, .attempt = attempt};
    knight_status status = solve(&work, model);
    if (status == KNIGHT_OK) status = read_links(&work, links);
    kn_graph_free(&work.graph);
    kn_free(work.forced.list);
    kn_free(work.links);
    return status;
}
