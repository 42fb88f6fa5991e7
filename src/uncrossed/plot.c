#include "uncrossed/plot.h"

#include <stdlib.h>

#include "base/meter.h"
#include "base/scoped.h"

/* ---- The vertices ---------------------------------------------------------------------------- */

typedef struct ranked {
    int64_t ahead, along;
    uint32_t place; /* in the wish */
} ranked;

static int compare_ranks(const void *first, const void *second) {
    const ranked *one = first, *other = second;
    if (one->ahead != other->ahead) return one->ahead < other->ahead ? -1 : 1;
    return (one->along > other->along) - (one->along < other->along);
}

static int64_t product(kn_centre one, kn_centre other) {
    return (int64_t)one.row * other.row + (int64_t)one.col * other.col;
}

/* A given end of a path has room for one link. A cycle has no ends, though it may have a start. */
static unsigned room_at(const kn_plot *plot, kn_links *kept, uint32_t vertex) {
    bool is_end = !plot->is_cycle && kn_is_given_end(plot->problem, vertex);
    return 2 - (unsigned)is_end - kn_links_held(kept[vertex]);
}

static knight_status place_vertices(knight_job *job, const kn_plot_wish *wish, kn_plot *plot) {
    const kn_graph *graph = &plot->problem->graph;
    KN_SCOPED_BLOCK ranked *ranks = kn_alloc_raw(job, wish->count, sizeof *ranks);
    plot->vertices = kn_alloc(job, wish->count + 1, sizeof *plot->vertices);
    plot->places = kn_alloc_raw(job, graph->count, sizeof *plot->places);
    if (!ranks || !plot->vertices || !plot->places) return kn_no_memory();
    for (uint32_t i = 0; i < wish->count; i++) {
        if (room_at(plot, wish->kept, wish->vertices[i]) == 0) continue;
        kn_centre centre = kn_vertex_centre(graph, wish->vertices[i]);
        ranks[plot->count++] =
            (ranked){product(centre, wish->heading.ahead), product(centre, wish->heading.along), i};
    }
    qsort(ranks, plot->count, sizeof *ranks, compare_ranks);
    memset(plot->places, UINT8_MAX, graph->count * sizeof *plot->places);
    for (uint32_t i = 0; i < plot->count; i++) {
        uint32_t vertex = wish->vertices[ranks[i].place];
        plot->places[vertex] = i;
        plot->vertices[i] = (kn_plot_vertex){.vertex = vertex,
                                             .centre = kn_vertex_centre(graph, vertex),
                                             .mate = KN_NO_VERTEX,
                                             /* Until the slots are dealt: whether it gets one. */
                                             .slot = ranks[i].place < wish->count - wish->margin};
    }
    return KNIGHT_OK;
}

static uint32_t other_end_of_chain(kn_links *kept, uint32_t vertex) {
    uint32_t previous = KN_NO_VERTEX;
    for (;;) {
        uint32_t next = kn_next_link(kept[vertex], previous);
        if (next == KN_NO_VERTEX) return vertex;
        previous = vertex;
        vertex = next;
    }
}

/* Makes the strands of the kept links and the given ends, and settles what is left to demand. */
static void note_demands(kn_links *kept, kn_plot *plot) {
    const kn_problem *problem = plot->problem;
    uint32_t known_end = KN_NO_VERTEX;
    plot->free_ends = plot->is_cycle ? 0 : 2;
    for (uint32_t i = 0; i < plot->count; i++) {
        kn_plot_vertex *own = &plot->vertices[i];
        if (room_at(plot, kept, own->vertex) == 2) {
            if (kn_is_given_end(problem, own->vertex)) plot->needed = i;
            continue;
        }
        plot->last_mate = i + 1;
        uint32_t other = other_end_of_chain(kept, own->vertex);
        own->mate = plot->places[other];
        if (own->mate != KN_NO_VERTEX && own->mate != i) continue;
        assert(plot->free_ends > 0);
        own->mate = KN_TO_AN_END;
        known_end = other;
        plot->free_ends--;
    }
    if (problem->closure != KNIGHT_OPEN) return;
    plot->bars_ends = plot->free_ends == 2;
    for (uint32_t i = 0; i < plot->count && plot->free_ends == 1; i++)
        plot->vertices[i].may_not_end = kn_closes(problem, known_end, plot->vertices[i].vertex);
}

/* To a shape, it is all one where a strand leads. */
static void note_strands(kn_links *kept, kn_plot *plot) {
    for (kn_plot_vertex *own = plot->vertices; own < plot->vertices + plot->count; own++)
        if (own->slot && room_at(plot, kept, own->vertex) == 1) own->mate = KN_TO_AN_END;
}

/* ---- The moves ------------------------------------------------------------------------------- */

typedef struct segments {
    kn_segment *list;
    size_t count, capacity;
} segments;

static void free_segments(segments *near) { kn_free(near->list); }

/* The kept links that come into the rectangle round the plot. */
static knight_status list_near(knight_job *job, const kn_plot *plot, kn_links *kept,
                               segments *near) {
    const kn_graph *graph = &plot->problem->graph;
    kn_centre least = {INT32_MAX, INT32_MAX}, most = {0, 0};
    for (uint32_t i = 0; i < plot->count; i++) {
        kn_centre centre = plot->vertices[i].centre;
        least = (kn_centre){KN_MIN(least.row, centre.row), KN_MIN(least.col, centre.col)};
        most = (kn_centre){KN_MAX(most.row, centre.row), KN_MAX(most.col, centre.col)};
    }
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (unsigned side = 0; side < 2; side++) {
            uint32_t other = kept[vertex][side];
            if (other == KN_NO_VERTEX || other < vertex) continue;
            kn_segment link = kn_segment_of(graph, vertex, other);
            if (link.to.row < least.row || link.from.row > most.row) continue;
            if (KN_MAX(link.from.col, link.to.col) < least.col) continue;
            if (KN_MIN(link.from.col, link.to.col) > most.col) continue;
            KN_TRY(kn_reserve(job, &near->list, &near->capacity, near->count + 1, sizeof link));
            near->list[near->count++] = link;
        }
    return KNIGHT_OK;
}

static bool clashes_with_any(kn_segment move, const segments *near) {
    for (size_t i = 0; i < near->count; i++)
        if (kn_segments_clash(move, near->list[i])) return true;
    return false;
}

static knight_status list_moves(knight_job *job, kn_links *kept, kn_plot *plot) {
    const kn_graph *graph = &plot->problem->graph;
    KN_SCOPED(free_segments) segments near = {0};
    KN_TRY(list_near(job, plot, kept, &near));
    plot->moves = kn_alloc_raw(job, kn_work_round(graph, plot->count) / 2, sizeof *plot->moves);
    if (!plot->moves) return kn_no_memory();
    kn_meter meter = kn_meter_for(job, NULL);
    uint32_t count = 0;
    for (uint32_t from = 0; from < plot->count; from++) {
        const kn_plot_vertex *own = &plot->vertices[from];
        for (uint32_t i = 0; i < kn_degree(graph, own->vertex); i++) {
            uint32_t head = kn_heads(graph, own->vertex)[i], to = plot->places[head];
            if (to == KN_NO_VERTEX || to < from) continue;
            if (!own->slot && !plot->vertices[to].slot) continue;
            if (kept[own->vertex][0] == head) continue;
            if (clashes_with_any((kn_segment){own->centre, plot->vertices[to].centre}, &near))
                continue;
            plot->moves[count++] = (kn_plot_move){.from = from, .to = to};
        }
        plot->vertices[from + 1].first_move = count;
        assert(kn_onward_count(plot, from) <= KN_MOST_ONWARD);
        KN_TRY(kn_spend(&meter, kn_work_round(graph, near.count + 1)));
    }
    return KNIGHT_OK;
}

/* ---- Slots and bits -------------------------------------------------------------------------- */

/* The furthest vertex that a turn concerns. An end bars the squares that a move would join to it,
 * even if that move is not open. */
static uint32_t furthest_from(const kn_plot *plot, uint32_t from) {
    const kn_plot_vertex *own = &plot->vertices[from];
    uint32_t furthest = from;
    for (uint32_t move = own->first_move; move < own[1].first_move; move++)
        furthest = KN_MAX(furthest, plot->moves[move].to);
    if (!plot->bars_ends) return furthest;
    const kn_graph *graph = &plot->problem->graph;
    kn_edges forbidden = kn_edges_from(plot->problem->forbidden, own->vertex);
    for (uint32_t i = 0; i < kn_degree(graph, own->vertex) + forbidden.count; i++) {
        uint32_t head = i < forbidden.count ? forbidden.list[i].to
                                            : kn_heads(graph, own->vertex)[i - forbidden.count];
        if (plot->places[head] != KN_NO_VERTEX) furthest = KN_MAX(furthest, plot->places[head]);
    }
    return furthest;
}

/* Deals out numbers, and takes them back for others. */
typedef struct dealer {
    uint32_t dealt, spare_count;
    uint16_t spare[64 * KN_MOST_PLOT_WORDS + KN_MOST_ONWARD];
} dealer;

static uint32_t deal(dealer *numbers) {
    return numbers->spare_count ? numbers->spare[--numbers->spare_count] : numbers->dealt++;
}

static void take_back(dealer *numbers, uint32_t number) {
    numbers->spare[numbers->spare_count++] = (uint16_t)number;
}

/* The two ends of a strand get their slots together, when the first of them wakes. */
static void deal_slots_and_bits(kn_plot *plot) {
    dealer slots = {.dealt = 1}, bits = {0};
    uint32_t awake = 0;
    for (uint32_t turn = 0; turn < plot->count; turn++) {
        for (uint32_t furthest = furthest_from(plot, turn); awake <= furthest; awake++) {
            kn_plot_vertex *own = &plot->vertices[awake];
            if (own->slot && own->mate > awake) own->slot = (uint8_t)deal(&slots);
            if (own->mate > awake && own->mate < plot->count)
                plot->vertices[own->mate].slot = (uint8_t)deal(&slots);
            for (uint32_t move = own->first_move; move < own[1].first_move; move++)
                plot->moves[move].bit = deal(&bits);
            plot->words = (bits.dealt + (plot->bars_ends ? slots.dealt : 0)) / 64 + 1;
            if (slots.dealt > KN_MOST_PLOT_SLOTS || plot->words > KN_MOST_PLOT_WORDS) return;
        }
        kn_plot_vertex *own = &plot->vertices[turn];
        own->awake = awake;
        if (own->slot) take_back(&slots, own->slot);
        for (uint32_t move = own->first_move; move < own[1].first_move; move++)
            take_back(&bits, plot->moves[move].bit);
    }
    plot->slots = slots.dealt;
    plot->move_bits = bits.dealt;
    plot->fits = true;
}

knight_status kn_plot_open(knight_job *job, const kn_problem *problem, const kn_plot_wish *wish,
                           kn_plot *plot) {
    *plot = (kn_plot){.problem = problem,
                      .is_cycle = problem->closure == KNIGHT_CLOSED,
                      .is_part = wish->is_part,
                      .needed = KN_NO_VERTEX,
                      .words = 1};
    KN_TRY(place_vertices(job, wish, plot));
    if (wish->is_part)
        note_strands(wish->kept, plot);
    else
        note_demands(wish->kept, plot);
    KN_TRY(list_moves(job, wish->kept, plot));
    deal_slots_and_bits(plot);
    return KNIGHT_OK;
}

void kn_plot_close(kn_plot *plot) {
    kn_free(plot->vertices);
    kn_free(plot->moves);
    kn_free(plot->places);
    *plot = (kn_plot){0};
}

unsigned kn_moves_of_choice(const kn_plot *plot, uint32_t vertex, uint32_t choice,
                            const kn_plot_move *moves[2]) {
    if (choice == 0) return 0;
    const kn_plot_move *onward = plot->moves + plot->vertices[vertex].first_move;
    uint32_t last = 0;
    while (kn_choice_count(last + 1) <= choice) last++;
    moves[0] = onward + last;
    if (choice == kn_choice_count(last)) return 1;
    moves[1] = onward + (choice - kn_choice_count(last) - 1);
    return 2;
}

uint32_t kn_choice_of_moves(uint32_t moves) {
    if (moves == 0) return 0;
    uint32_t last = 31 - (uint32_t)__builtin_clz(moves), first = (uint32_t)__builtin_ctz(moves);
    return kn_choice_count(last) + (first == last ? 0 : 1 + first);
}
