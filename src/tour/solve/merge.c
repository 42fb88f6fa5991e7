/* Two cycles become one if a link of each can be swapped for two links between them:
 *
 *     a --- a'        a     a'
 *               =>    |     |
 *     b --- b'        b     b'
 */
#include <string.h>

#include "base/memory.h"
#include "tour/solve/cover.h"

static knight_status label_cycles(kn_cover *cover) {
    uint32_t *labels = cover->labels, count = 0;
    memset(labels, 0xff, cover->graph->count * sizeof *labels);
    cover->largest = 0;
    for (uint32_t first = 0; first < cover->graph->count; first++) {
        if (labels[first] != KN_NO_VERTEX) continue;
        uint32_t size = 0;
        for (uint32_t at = first, previous = cover->links[first][0]; !size || at != first; size++) {
            uint32_t next = kn_next_link(cover->links[at], previous);
            labels[at] = count;
            previous = at;
            at = next;
        }
        KN_TRY(kn_reserve(cover->job, &cover->cycles, &cover->cycle_capacity, count + 1,
                          sizeof *cover->cycles));
        cover->cycles[count] = (kn_cycle){.parent = count, .size = size};
        if (size > cover->cycles[cover->largest].size) cover->largest = count;
        count++;
    }
    cover->labelled = cover->cycle_count = count;
    return KNIGHT_OK;
}

static bool swap_links(kn_cover *cover, uint32_t a, uint32_t b) {
    for (int choice = 0; choice < 4; choice++) {
        uint32_t after_a = cover->links[a][choice & 1], after_b = cover->links[b][choice >> 1];
        if (!kn_adjacent(cover->graph, after_a, after_b)) continue;
        kn_relink(cover, a, after_a, b);
        kn_relink(cover, b, after_b, a);
        kn_relink(cover, after_a, a, after_b);
        kn_relink(cover, after_b, b, after_a);
        return true;
    }
    return false;
}

static uint32_t unite(kn_cover *cover, uint32_t one, uint32_t other) {
    kn_cycle *cycles = cover->cycles;
    uint32_t larger = cycles[one].size > cycles[other].size ? one : other;
    uint32_t smaller = one ^ other ^ larger;
    cycles[smaller].parent = larger;
    cycles[larger].size += cycles[smaller].size;
    if (cycles[larger].size > cycles[cover->largest].size) cover->largest = larger;
    cover->cycle_count--;
    return larger;
}

/* Also draws one contact of each cycle at random, for the case that nothing merges. */
static void merge_at(kn_cover *cover, uint32_t vertex) {
    uint32_t own = kn_cycle_of(cover, vertex);
    const kn_graph *graph = cover->graph;

    for (uint32_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++) {
        if (own == cover->largest) return;
        uint32_t other = kn_cycle_of(cover, graph->heads[arc]);
        if (other == own) continue;
        kn_cycle *cycle = &cover->cycles[own];
        if (kn_random_below(&cover->random, ++cycle->contacts) == 0) {
            cycle->contact = vertex;
            cycle->across = graph->heads[arc];
        }
        if (swap_links(cover, vertex, graph->heads[arc])) own = unite(cover, own, other);
    }
}

knight_status kn_merge_cycles(kn_cover *cover) {
    KN_TRY(label_cycles(cover));
    /* Only the vertices outside the largest cycle need another look. */
    uint32_t *outside = cover->queue, count = cover->graph->count;
    for (uint32_t vertex = 0; vertex < count; vertex++) outside[vertex] = vertex;
    for (uint32_t before = 0; cover->cycle_count > 1 && cover->cycle_count != before;) {
        uint32_t kept = 0;
        before = cover->cycle_count;
        for (uint32_t i = 0; i < cover->labelled; i++) cover->cycles[i].contacts = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (kn_cycle_of(cover, outside[i]) == cover->largest) continue;
            merge_at(cover, outside[kept++] = outside[i]);
        }
        KN_TRY(kn_cover_poll(cover, (uint64_t)count * KN_MOVES, "merging cycles"));
        count = kept;
    }
    return KNIGHT_OK;
}
