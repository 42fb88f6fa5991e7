#include "graph/problem.h"

#include <stdlib.h>

#include "base/memory.h"

knight_status kn_problem_open(knight_job *job, kn_graph graph, kn_problem *problem) {
    assert(graph.count > 0 && graph.count == graph.squares);
    *problem = (kn_problem){.graph = graph, .ends = {KN_NO_VERTEX, KN_NO_VERTEX}};
    return kn_find_pieces(job, &problem->graph, &problem->pieces);
}

void kn_problem_free(kn_problem *problem) {
    kn_graph_free(&problem->graph);
    kn_pieces_free(&problem->pieces);
    kn_free(problem->steps);
    kn_free(problem->required.list);
    kn_free(problem->forbidden.list);
    *problem = (kn_problem){0};
}

static int compare_edges(const void *one, const void *other) {
    const kn_edge *a = one;
    const kn_edge *b = other;
    if (a->from != b->from) return a->from < b->from ? -1 : 1;
    return (a->to > b->to) - (a->to < b->to);
}

void kn_sort_edges(kn_edges *edges) {
    if (edges->count) qsort(edges->list, edges->count, sizeof *edges->list, compare_edges);
}

kn_edges kn_edges_from(kn_edges edges, uint32_t vertex) {
    if (edges.count == 0) return edges;
    uint32_t low = 0;
    uint32_t high = edges.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (edges.list[middle].from < vertex)
            low = middle + 1;
        else
            high = middle;
    }
    while (high < edges.count && edges.list[high].from == vertex) high++;
    return (kn_edges){edges.list + low, high - low};
}

static bool has_required_links(const kn_problem *problem, const uint32_t *order) {
    uint32_t count = problem->graph.count;
    uint32_t taken = 0;
    for (uint32_t i = 1; i < count; i++)
        taken += kn_has_edge(problem->required, order[i - 1], order[i]);
    /* Two vertices close by the edge that has been counted. */
    if (problem->closure == KNIGHT_CLOSED && count > 2)
        taken += kn_has_edge(problem->required, order[count - 1], order[0]);
    return 2 * taken == problem->required.count;
}

bool kn_is_answer(const kn_problem *problem, const uint32_t *order) {
    uint32_t count = problem->graph.count;
    uint32_t first = order[0];
    uint32_t last = order[count - 1];
    if (kn_has_end(problem, KN_START) && first != problem->ends[KN_START]) return false;
    if (kn_has_end(problem, KN_END) && last != problem->ends[KN_END]) return false;
    if (problem->closure != KNIGHT_OPEN_OR_CLOSED &&
        kn_closes(problem, first, last) != (problem->closure == KNIGHT_CLOSED))
        return false;
    for (uint32_t i = 0; problem->pin_count && i < count; i++)
        if (problem->steps[order[i]] && problem->steps[order[i]] != i + 1) return false;
    return problem->required.count == 0 || has_required_links(problem, order);
}

void kn_reverse_order(uint32_t *order, size_t count) {
    for (size_t low = 0; 2 * low + 1 < count; low++) KN_SWAP(order[low], order[count - 1 - low]);
}
