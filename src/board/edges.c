#include "board/edges.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/meter.h"

void kn_share_edges(kn_shared_graph *edges) {
    if (edges) atomic_fetch_add(&edges->owners, 1);
}

void kn_release_edges(kn_shared_graph *edges) {
    if (!edges || atomic_fetch_sub(&edges->owners, 1) > 1) return;
    kn_graph_free(&edges->graph);
    kn_free(edges);
}

bool kn_has_same_edges(const kn_shared_graph *one, const kn_shared_graph *other) {
    const kn_graph *a = &one->graph;
    const kn_graph *b = &other->graph;
    return a->count == b->count &&
           memcmp(a->first, b->first, (a->count + 1) * sizeof *a->first) == 0 &&
           memcmp(a->heads, b->heads, a->first[a->count] * sizeof *a->heads) == 0;
}

static int compare_vertices(const void *first, const void *second) {
    uint32_t one = *(const uint32_t *)first;
    uint32_t other = *(const uint32_t *)second;
    return (one > other) - (one < other);
}

int kn_find_edge(const kn_shared_graph *edges, uint32_t from, uint32_t to) {
    const uint32_t *heads = kn_heads(&edges->graph, from);
    const uint32_t *found =
        bsearch(&to, heads, kn_degree(&edges->graph, from), sizeof to, compare_vertices);
    return found ? (int)(found - heads) : -1;
}

/* A counting sort of the arcs by their tails. */
static void place_arcs(kn_graph *graph, const uint32_t *ends, size_t arcs) {
    for (uint32_t vertex = 0; vertex <= graph->count; vertex++) graph->first[vertex] = 0;
    for (size_t i = 0; i < arcs; i++) graph->first[ends[i]]++;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        graph->first[vertex + 1] += graph->first[vertex];
    for (size_t i = 0; i < arcs; i++) graph->heads[--graph->first[ends[i]]] = ends[i ^ 1];
}

static knight_status drop_loops_and_repeats(knight_job *job, kn_graph *graph) {
    kn_meter meter = kn_meter_for(job, NULL);
    uint32_t kept = 0;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        uint32_t *heads = graph->heads + graph->first[vertex];
        uint32_t degree = kn_degree(graph, vertex);
        qsort(heads, degree, sizeof *heads, compare_vertices);
        graph->first[vertex] = kept;
        uint32_t previous = vertex;
        for (uint32_t i = 0; i < degree; i++) {
            uint32_t head = heads[i];
            if (head != vertex && head != previous) graph->heads[kept++] = head;
            previous = head;
        }
        graph->most_moves = KN_MAX(graph->most_moves, kept - graph->first[vertex]);
        KN_TRY(kn_spend(&meter, (uint64_t)(degree + 1) * KN_ITEM_WORK));
    }
    graph->first[graph->count] = kept;
    return KNIGHT_OK;
}

static knight_status fill_graph(knight_job *job, const uint32_t *ends, size_t edges,
                                knight_board *board) {
    board->kind = KNIGHT_BOARD_GRAPH;
    board->leaper = (knight_leaper){0, 0};
    board->reach = 0;
    board->move_count = 0;
    board->edges = kn_alloc(job, 1, sizeof *board->edges);
    if (!board->edges) return kn_no_memory();
    kn_keep(board->edges);
    atomic_init(&board->edges->owners, 1);
    kn_graph *graph = &board->edges->graph;
    KN_TRY(kn_graph_allocate(job, (uint64_t)board->cols, 2 * edges, 1, graph));
    kn_keep(graph->first);
    kn_keep(graph->heads);
    graph->squares = graph->count;
    place_arcs(graph, ends, 2 * edges);
    return drop_loops_and_repeats(job, graph);
}

knight_status knight_board_new_graph(knight_job *job, uint64_t vertices, const uint32_t *ends,
                                     size_t edges, knight_board **board) {
    *board = NULL;
    if (vertices < 1 || vertices > KN_MOST_VERTICES || edges > KN_MOST_EDGES)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "a graph has from 1 to %d vertices, and at most %d edges", KN_MOST_VERTICES,
                       KN_MOST_EDGES);
    for (size_t i = 0; i < 2 * edges; i++)
        if (ends[i] >= vertices)
            return KN_FAIL(job, KNIGHT_BAD_INPUT,
                           "edge %zu has the vertex %" PRIu32 ", but they run from 0 to %" PRIu64,
                           i / 2, ends[i], vertices - 1);
    KN_TRY(knight_board_new(job, 1, (int64_t)vertices, board));
    return kn_public_status(kn_board_if_ok(fill_graph(job, ends, edges, *board), board));
}
