#include "tour/solve/compass.h"

#include <stdlib.h>

enum { NARROWEST = 48, FARTHEST = 1 << 20 };

bool kn_compass_works_on(const kn_graph *graph) {
    return graph->board && KN_MIN(graph->board->rows, graph->board->cols) >= NARROWEST;
}

static uint64_t squared_distance(knight_square a, knight_square b) {
    uint64_t down = (uint64_t)KN_MIN(llabs(a.row - b.row), FARTHEST),
             across = (uint64_t)KN_MIN(llabs(a.col - b.col), FARTHEST);
    return down * down + across * across;
}

bool kn_compass_aim(kn_compass *compass, const uint32_t *vertices, size_t count, size_t own,
                    bool (*is_wanted)(const void *user, uint32_t vertex), const void *user) {
    const kn_graph *graph = compass->graph;
    uint64_t least = UINT64_MAX;
    compass->count = 0;
    if (vertices[own] >= graph->squares) return false;
    knight_square from = kn_graph_square(graph, vertices[own]);
    /* Forwards first: those behind have mostly been served. */
    for (int way = 1; way >= -1; way -= 2)
        for (size_t i = own + (size_t)way; i < count && vertices[i] < graph->squares;
             i += (size_t)way) {
            knight_square to = kn_graph_square(graph, vertices[i]);
            if (squared_distance(from, (knight_square){to.row, from.col}) >= least) break;
            if ((from.row + from.col + to.row + to.col) % 2 == 0 ||
                squared_distance(from, to) >= least || !is_wanted(user, vertices[i]))
                continue;
            least = squared_distance(from, compass->aim = to);
        }
    return least != UINT64_MAX;
}

void kn_compass_add(kn_compass *compass, uint32_t vertex) {
    const kn_graph *graph = compass->graph;
    knight_square at = vertex < graph->squares ? kn_graph_square(graph, vertex) : compass->aim;
    uint64_t down = (uint64_t)llabs(at.row - compass->aim.row),
             across = (uint64_t)llabs(at.col - compass->aim.col);
    uint64_t entry = (down + across + KN_MAX(down, across)) << 32 | vertex, *heap = compass->heap;
    size_t place = compass->count++;
    for (; place > 0 && heap[(place - 1) / 2] > entry; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = entry;
}

uint32_t kn_compass_take(kn_compass *compass) {
    uint64_t *heap = compass->heap, nearest = heap[0], last = heap[--compass->count];
    size_t place = 0;
    for (size_t child = 1; child < compass->count; place = child, child = 2 * child + 1) {
        child += heap[child + 1] < heap[child];
        if (heap[child] >= last) break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return (uint32_t)nearest;
}
