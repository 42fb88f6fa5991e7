/* The cover grows by the solver's augmenting walks. If the search from a square runs dry, all that
 * it reached are a Hall set: together they lack as many links in every cover. No later walk can
 * pass through them either, so they stay marked, and all the searches that fail take linear time.
 */
#include "longest/partial.h"

#include <string.h>

#include "base/memory.h"
#include "cycle/augment.h"

enum { MOST_ANCHORS = 2 };

/* In arcs. Near pairs go first, as in the solver. */
enum { FIRST_BUDGET = 256, BUDGET_GROWTH = 8 };

/* Vertices in reading order are covered faster, and it pays to sort them from this share on. */
enum { SORTED_SHARE = 16 };

knight_status kn_partial_open(knight_job *job, const kn_graph *whole, kn_partial *part) {
    uint64_t capacity = (uint64_t)whole->count + MOST_ANCHORS;
    *part = (kn_partial){.whole = whole};
    KN_TRY(kn_graph_allocate(job, capacity, whole->first[whole->count] + 3 * MOST_ANCHORS,
                             whole->most_moves, &part->graph));
    KN_TRY(kn_cover_open_for(&part->cover, job, &part->graph, capacity));
    part->outer = kn_alloc_raw(job, capacity, sizeof *part->outer);
    part->inner = kn_alloc_raw(job, capacity, sizeof *part->inner);
    part->lacking = kn_alloc_raw(job, 2 * capacity, sizeof *part->lacking);
    if (!part->outer || !part->inner || !part->lacking) return kn_no_memory();
    memset(part->inner, 0xff, (size_t)capacity * sizeof *part->inner);
    part->graph.squares = 0;
    return KNIGHT_OK;
}

void kn_partial_close(kn_partial *part) {
    kn_graph_free(&part->graph);
    kn_cover_close(&part->cover);
    kn_free(part->outer);
    kn_free(part->inner);
    kn_free(part->lacking);
}

static void number_squares(kn_partial *part, kn_vertices vertices) {
    for (uint32_t i = 0; i < part->graph.squares; i++) part->inner[part->outer[i]] = KN_NO_VERTEX;
    part->graph.squares = vertices.count;
    for (uint32_t i = 0; i < vertices.count; i++) {
        part->outer[i] = vertices.items[i];
        part->inner[vertices.items[i]] = i;
    }
    if (vertices.count < part->whole->count / SORTED_SHARE) return;
    uint32_t count = 0;
    for (uint32_t vertex = 0; count < vertices.count; vertex++) {
        if (part->inner[vertex] == KN_NO_VERTEX) continue;
        part->outer[count] = vertex;
        part->inner[vertex] = count++;
    }
}

static bool has_spans(const kn_partial *part) { return part->whole->squares < part->whole->count; }

/* The two ends are not linked to each other: in a cycle the anchors stand for that link. */
static bool link_spans(kn_partial *part, uint32_t start, uint32_t end) {
    kn_cover *cover = &part->cover;
    for (uint32_t span = 0; span < part->graph.squares; span++) {
        if (!kn_keeps_links(part, span)) continue;
        uint32_t outer = part->outer[span];
        for (int side = 0; side < 2; side++) {
            uint32_t near = kn_heads(part->whole, outer)[side];
            uint32_t head = part->inner[near];
            if (head == KN_NO_VERTEX || kn_is_linked(cover, span, head)) continue;
            if ((outer == start && near == end) || (outer == end && near == start)) continue;
            if (!kn_lacks_link(cover, span) || !kn_lacks_link(cover, head)) return false;
            kn_make_link(cover, span, head);
        }
    }
    return true;
}

bool kn_partial_choose(kn_partial *part, kn_vertices vertices, uint32_t start, uint32_t end) {
    kn_graph *graph = &part->graph;
    number_squares(part, vertices);
    uint32_t ends[MOST_ANCHORS];
    uint32_t anchors = 0;
    if (start != KN_NO_VERTEX) ends[anchors++] = part->inner[start];
    if (end != KN_NO_VERTEX) ends[anchors++] = part->inner[end];
    graph->count = graph->squares + anchors;
    memset(part->cover.links, 0xff, graph->count * sizeof *part->cover.links);

    uint32_t arcs = 0;
    for (uint32_t square = 0; square < graph->squares; square++) {
        graph->first[square] = arcs;
        const uint32_t *heads = kn_heads(part->whole, part->outer[square]);
        for (uint32_t i = kn_degree(part->whole, part->outer[square]); i > 0; i--) {
            graph->heads[arcs] = part->inner[*heads++];
            arcs += graph->heads[arcs] != KN_NO_VERTEX;
        }
        for (uint32_t i = 0; i < anchors; i++)
            if (ends[i] == square) graph->heads[arcs++] = graph->squares + i;
    }
    for (uint32_t i = 0; i < anchors; i++) {
        graph->first[graph->squares + i] = arcs;
        graph->heads[arcs++] = ends[i];
        if (anchors == MOST_ANCHORS) graph->heads[arcs++] = graph->squares + !i;
        kn_make_link(&part->cover, graph->squares + i, ends[i]);
    }
    if (anchors == MOST_ANCHORS) kn_make_link(&part->cover, graph->squares, graph->squares + 1);
    graph->first[graph->count] = arcs;
    return !has_spans(part) || link_spans(part, start, end);
}

/* The earliest neighbour has the fewest chances left. */
static uint32_t choose_partner(kn_cover *cover, uint32_t square, bool is_shuffled) {
    uint32_t partner = KN_NO_VERTEX;
    uint32_t choices = 0;
    for (uint32_t i = 0; i < kn_degree(cover->graph, square); i++) {
        uint32_t head = kn_heads(cover->graph, square)[i];
        if (!kn_lacks_link(cover, head) || kn_is_linked(cover, square, head)) continue;
        if (is_shuffled ? kn_random_below(&cover->random, ++choices) == 0 : head < partner)
            partner = head;
    }
    return partner;
}

void kn_partial_link_greedily(kn_partial *part, bool is_shuffled) {
    kn_cover *cover = &part->cover;
    for (uint32_t square = 0; square < part->graph.squares; square++)
        while (kn_lacks_link(cover, square)) {
            uint32_t partner = choose_partner(cover, square, is_shuffled);
            if (partner == KN_NO_VERTEX) break;
            kn_make_link(cover, square, partner);
        }
}

/* Tries a walk from each listed square, and keeps those for which the budget was too small. */
static knight_status walk_from_each(kn_partial *part, uint64_t budget, uint32_t *count) {
    kn_cover *cover = &part->cover;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++) {
        uint32_t root = part->lacking[i];
        if (!kn_lacks_link(cover, root) || cover->via[root]) continue;
        kn_walk_outcome outcome = kn_augment(cover, root, budget);
        if (outcome == KN_WALK_TOO_LONG) part->lacking[kept++] = root;
        for (uint32_t j = 0; j < cover->reached && outcome == KN_WALK_EXHAUSTED; j++)
            cover->via[cover->queue[j]] = true;
        KN_TRY(kn_cover_spend(cover, 1, "covering the board"));
    }
    *count = kept;
    return KNIGHT_OK;
}

static uint32_t missing_links(const kn_cover *cover, uint32_t square) {
    return 2 - kn_links_held(cover->links[square]);
}

knight_status kn_partial_fill(kn_partial *part, uint32_t *most_links) {
    kn_cover *cover = &part->cover;
    const kn_graph *graph = &part->graph;
    uint32_t count = 0;
    for (uint32_t square = 0; square < graph->squares; square++)
        for (uint32_t i = missing_links(cover, square); i > 0; i--) part->lacking[count++] = square;

    /* As if they had been reached already, so that no walk takes their links. */
    memset(cover->via + graph->squares, true, graph->count - graph->squares);
    for (uint32_t square = 0; has_spans(part) && square < graph->squares; square++)
        cover->via[square] = kn_keeps_links(part, square);
    knight_status status = KNIGHT_OK;
    for (uint64_t budget = FIRST_BUDGET; count && status == KNIGHT_OK; budget *= BUDGET_GROWTH)
        status = walk_from_each(part, budget, &count);

    uint32_t link_ends = 2 * graph->squares - (graph->count - graph->squares);
    for (uint32_t square = 0; square < graph->squares; square++)
        if (cover->via[square]) link_ends -= missing_links(cover, square);
    *most_links = link_ends / 2;
    memset(cover->via, 0, graph->count);
    return status;
}
