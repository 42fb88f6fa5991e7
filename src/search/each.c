/* Each cycle of the circuit stands for one tour or two. A candidate is read off in each direction,
 * and passed on if it meets every demand. */
#include "search/each.h"

#include "base/meter.h"
#include "base/scoped.h"
#include "graph/arguments.h"
#include "search/steps.h"

typedef struct lister {
    const kn_problem *problem;
    kn_listing *listing;
    kn_circuit circuit;
    uint32_t *order;
    uint32_t anchor, anchor_index; /* a vertex whose place in the tour is known */
} lister;

static bool offer(const lister *list) {
    kn_listing *listing = list->listing;
    if (listing->barred_step && list->order[listing->barred_step - 1] == listing->barred_vertex)
        return true;
    if (!kn_is_answer(list->problem, list->order)) return true;
    listing->visited++;
    return listing->visit(listing->user, list->order);
}

static void read_cycle(const lister *list, const uint32_t *links, int way) {
    uint32_t count = list->problem->graph.count;
    uint32_t at = list->anchor;
    uint32_t previous = links[2 * (size_t)at + (size_t)way];
    uint32_t index = list->anchor_index;
    for (uint32_t done = 0; done < count; done++) {
        list->order[index] = at;
        index = index + 1 < count ? index + 1 : 0;
        uint32_t next = kn_next_link(links + 2 * (size_t)at, previous);
        previous = at;
        at = next;
    }
}

static bool runs_backward(const uint32_t *order, uint32_t count) {
    return order[0] > order[count - 1];
}

static bool offer_cycle(void *user, const uint32_t *links, const uint32_t *arcs) {
    (void)arcs;
    const lister *list = user;
    uint32_t count = list->problem->graph.count;
    bool has_direction = kn_has_direction(list->problem);
    bool directed = list->listing->directed;
    if (!kn_has_bridge(&list->circuit)) {
        for (int way = 0; way < 1 + (has_direction || directed); way++) {
            read_cycle(list, links, way);
            if (!offer(list)) return false;
        }
        return true;
    }
    kn_circuit_read(NULL, &list->circuit, links, NULL, list->order);
    if (has_direction) return offer(list);
    if (!kn_is_one_way(&list->circuit)) {
        /* Each tour comes in both directions. The search stays near its hint for a long time, so
         * the direction to keep is the hint's. */
        const uint32_t *hint = list->listing->hint;
        bool is_kept = runs_backward(list->order, count) == (hint && runs_backward(hint, count));
        return (!is_kept && !directed) || offer(list);
    }
    if (!offer(list)) return false;
    kn_reverse_order(list->order, count);
    return !directed || offer(list);
}

static void find_anchor(lister *list) {
    const kn_problem *problem = list->problem;
    uint32_t count = problem->graph.count;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        uint32_t step = kn_pinned_step(problem, vertex);
        if (vertex == problem->ends[KN_START]) step = 1;
        if (vertex == problem->ends[KN_END]) step = count;
        if (step == 0 || step > count) continue;
        list->anchor = vertex;
        list->anchor_index = step - 1;
    }
}

static void wish_edge(const kn_graph *graph, kn_edge edge, kn_wish wish, const uint32_t *twins,
                      uint8_t *wishes) {
    for (uint32_t arc = graph->first[edge.from]; arc < graph->first[edge.from + 1]; arc++)
        if (graph->heads[arc] == edge.to) wishes[arc] = wishes[twins[arc]] = (uint8_t)wish;
}

static knight_status set_wishes(knight_job *job, const lister *list, const uint32_t *twins,
                                uint8_t *wishes) {
    const kn_graph *graph = &list->circuit.graph;
    const uint32_t *hint = list->listing->hint;
    uint32_t squares = graph->squares;
    for (uint32_t i = 1; hint && i < squares; i++) {
        KN_TRY(kn_poll_in_pass(job, i));
        wish_edge(graph, (kn_edge){hint[i - 1], hint[i]}, KN_HINTED, twins, wishes);
    }
    for (kn_end end = KN_START; hint && end <= KN_END; end++) {
        uint32_t ends[] = {hint[0], hint[squares - 1]};
        uint32_t beyond = kn_has_bridge(&list->circuit) ? squares + end : ends[!end];
        wish_edge(graph, (kn_edge){ends[end], beyond}, KN_HINTED, twins, wishes);
    }
    for (uint32_t i = 0; i < list->circuit.required.count; i++)
        wish_edge(graph, list->circuit.required.list[i], KN_REQUIRED, twins, wishes);
    return KNIGHT_OK;
}

/* KNIGHT_IMPOSSIBLE if a pin lies outside its stage. */
static knight_status open_steps(knight_job *job, const lister *list, kn_steps *steps) {
    const kn_listing *listing = list->listing;
    KN_SCOPED_BLOCK kn_interval *found = NULL;
    if (!listing->knows_stages) KN_TRY(kn_find_stages(job, list->problem, &found, NULL));
    const kn_interval *stages = found ? found : listing->stages;
    KN_TRY(kn_steps_open(steps, job, &list->circuit));
    if (listing->barred_step)
        kn_steps_forbid(steps, listing->barred_vertex, listing->barred_step - 1);
    for (uint32_t vertex = 0; stages && vertex < list->problem->graph.count; vertex++)
        kn_steps_confine(steps, vertex, stages[vertex].first, stages[vertex].last);
    return KNIGHT_OK;
}

static knight_status search_circuit(knight_job *job, lister *list) {
    kn_listing *listing = list->listing;
    const kn_graph *graph = &list->circuit.graph;
    KN_TRY(kn_circuit_open(&list->circuit, job, list->problem));
    KN_SCOPED_BLOCK uint32_t *twins = NULL;
    KN_TRY(kn_find_twins(job, graph, &twins));
    KN_SCOPED_BLOCK uint8_t *wishes = kn_alloc(job, graph->first[graph->count], sizeof *wishes);
    if (!wishes) return kn_no_memory();
    KN_TRY(set_wishes(job, list, twins, wishes));
    find_anchor(list);
    kn_link_search search = {.stage = "searching",
                             .random = listing->random,
                             .budget = listing->budget ? listing->budget : UINT64_MAX,
                             .estimated_choices = listing->estimated_choices,
                             .visit = offer_cycle,
                             .user = list};
    KN_SCOPED(kn_steps_close) kn_steps steps = {0};
    if (list->problem->pin_count) {
        KN_TRY(open_steps(job, list, &steps));
        search.filter = kn_steps_filter;
        search.filter_user = &steps;
    }
    KN_TRY(kn_search_links(job, graph, twins, wishes, &search));
    listing->exhausted = search.exhausted;
    listing->work = search.work + steps.meter.work;
    return KNIGHT_OK;
}

static void list_tiny(lister *list) {
    const kn_problem *problem = list->problem;
    uint32_t count = problem->graph.count;
    for (uint32_t vertex = 0; vertex < count; vertex++) list->order[vertex] = vertex;
    if (!offer(list)) return;
    /* The cycle of two squares is its own reverse. */
    bool is_directed = list->listing->directed && problem->closure != KNIGHT_CLOSED;
    kn_reverse_order(list->order, count);
    list->listing->exhausted =
        count == 1 || !(kn_has_direction(problem) || is_directed) || offer(list);
}

knight_status kn_each_tour(knight_job *job, const kn_problem *problem, kn_listing *listing,
                           kn_reason *why) {
    listing->visited = 0;
    listing->exhausted = false;
    KN_TRY(kn_rule_out(job, problem, why));
    KN_SCOPED_BLOCK uint32_t *order = kn_alloc_raw(job, problem->graph.count, sizeof *order);
    if (!order) return kn_no_memory();
    lister list = {.problem = problem, .listing = listing, .order = order};
    knight_status status = KNIGHT_OK;
    if (problem->graph.count < 3)
        list_tiny(&list);
    else
        status = search_circuit(job, &list);
    kn_circuit_close(&list.circuit);
    if (status != KNIGHT_IMPOSSIBLE) return status;
    listing->exhausted = true;
    return KNIGHT_OK;
}
