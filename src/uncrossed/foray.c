#include "uncrossed/foray.h"

#include <stdlib.h>

#include "base/scoped.h"

enum {
    /* A wide beam gains far less than windows do for the same work. */
    FRESH_SHARE = 16,
    NARROWEST_BEAM = 24,
    TRIES_PER_STATE = 3, /* about */

    /* A window reaches a move and so many squares from its middle, and up to so many more. */
    LEAST_RADIUS = 1,
    RADII = 4,
    LONGEST_IN_RECTANGLE = 4, /* it would hold too few moves of a longer leaper */
    SMALLEST_REGION = 100,
    WINDOW_WORK = 1 << 20,
    /* The moves that the line in hand may lack, so that it can get away from a local best. */
    SLACK = 3
};

/* The vertices of one sweep. */
typedef struct region {
    uint32_t *list;
    uint32_t count;
    bool *has;
} region;

typedef struct workspace {
    kn_foray *foray;
    const kn_graph *graph;
    region area;
    kn_trace line;     /* in hand; it may be a little short of the best */
    kn_links *links;   /* the kept ones, and then the new line */
    uint32_t *parents; /* of a breadth-first search */
    int32_t reach;
} workspace;

static void close_workspace(workspace *all) {
    kn_free(all->area.list);
    kn_free(all->area.has);
    kn_free(all->line.links);
    kn_free(all->links);
    kn_free(all->parents);
}

uint32_t kn_count_links(const kn_graph *graph, kn_links *links) {
    uint32_t ends = 0;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) ends += kn_links_held(links[vertex]);
    return ends / 2;
}

static uint32_t draw_below(workspace *all, uint32_t bound) {
    return kn_random_below(&all->foray->random, bound);
}

/* ---- Regions --------------------------------------------------------------------------------- */

static void clear_region(region *area) {
    while (area->count) area->has[area->list[--area->count]] = false;
}

static void include(region *area, uint32_t vertex) {
    if (!area->has[vertex]) area->list[area->count++] = vertex;
    area->has[vertex] = true;
}

/* Breadth first, until it has so many vertices. */
static void widen(workspace *all, uint32_t size) {
    region *area = &all->area;
    for (uint32_t done = 0; done < area->count && area->count < size; done++)
        for (uint32_t i = 0; i < kn_degree(all->graph, area->list[done]); i++) {
            uint32_t head = kn_heads(all->graph, area->list[done])[i];
            if (!area->has[head]) all->parents[head] = area->list[done];
            include(area, head);
        }
}

static bool is_demanded(const kn_foray *foray, uint32_t vertex) {
    return kn_is_given_end(foray->problem, vertex) || kn_links_held(foray->required[vertex]);
}

/* For a first path on a board too wide to sweep: round the shortest ways between all that it must
 * visit. */
static void choose_corridor(workspace *all) {
    region *area = &all->area;
    uint32_t count = all->graph->count, root = draw_below(all, count);
    for (uint32_t tried = 0; tried < count && !is_demanded(all->foray, root); tried++)
        root = (root + 1) % count;
    memset(all->parents, UINT8_MAX, count * sizeof *all->parents);
    include(area, root);
    widen(all, count);
    clear_region(area);
    include(area, root);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (!is_demanded(all->foray, vertex)) continue;
        for (uint32_t at = vertex; at != KN_NO_VERTEX && !area->has[at]; at = all->parents[at])
            include(area, at);
    }
    widen(all, SMALLEST_REGION + area->count * (2 + draw_below(all, 16)));
}

static uint32_t nearest_on_line(const workspace *all, uint32_t vertex) {
    kn_centre target = kn_vertex_centre(all->graph, vertex);
    uint32_t nearest = vertex;
    int32_t least = INT32_MAX;
    for (uint32_t other = 0; other < all->graph->count; other++) {
        if (!kn_links_held(all->line.links[other])) continue;
        kn_centre centre = kn_vertex_centre(all->graph, other);
        int32_t distance = abs(centre.row - target.row) + abs(centre.col - target.col);
        if (distance < least) nearest = other;
        least = KN_MIN(least, distance);
    }
    return nearest;
}

/* A window round a vertex of the line. On a large board that draws it into the empty parts. */
static void choose_window(workspace *all) {
    const kn_graph *graph = all->graph;
    uint32_t seed = draw_below(all, graph->count);
    if (kn_is_vast_for_forays(graph)) seed = nearest_on_line(all, seed);
    while (!kn_links_held(all->line.links[seed])) seed = (seed + 1) % graph->count;
    include(&all->area, seed);
    if (all->reach > LONGEST_IN_RECTANGLE) {
        widen(all, SMALLEST_REGION);
        return;
    }
    kn_centre middle = kn_vertex_centre(graph, seed);
    int32_t down = LEAST_RADIUS + all->reach + (int32_t)draw_below(all, RADII);
    int32_t across = LEAST_RADIUS + all->reach + (int32_t)draw_below(all, RADII);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        kn_centre centre = kn_vertex_centre(graph, vertex);
        if (abs(centre.row - middle.row) <= down && abs(centre.col - middle.col) <= across)
            include(&all->area, vertex);
    }
}

/* ---- Sweeping a region ----------------------------------------------------------------------- */

/* A slanting line meets the edges of the board at two places only. So the hard choices come a few
 * at a time, and not all at once along the first row and the last. */
static kn_heading draw_heading(workspace *all) {
    static const kn_centre SLANTS[] = {{1, 1}, {1, 1}, {1, 1}, {1, 1}, {3, 2}, {2, 3}};
    kn_centre ahead = SLANTS[draw_below(all, KN_LENGTH(SLANTS))];
    if (draw_below(all, 2)) ahead.row = -ahead.row;
    if (draw_below(all, 2)) ahead.col = -ahead.col;
    return (kn_heading){ahead, {0, draw_below(all, 2) ? 1 : -1}};
}

/* Sweeps the region round `links`, with about so much work, and takes a line of at least so many
 * moves. */
static knight_status sweep_region(workspace *all, uint64_t work, uint32_t least) {
    kn_foray *foray = all->foray;
    const kn_graph *graph = all->graph;
    KN_SCOPED(kn_plot_close) kn_plot plot = {0};
    kn_plot_wish wish = {.vertices = all->area.list,
                         .count = all->area.count,
                         .heading = draw_heading(all),
                         .kept = all->links};
    KN_TRY(kn_plot_open(foray->meter.job, foray->problem, &wish, &plot));
    KN_TRY(kn_spend(&foray->meter, (uint64_t)KN_ITEM_WORK * (graph->count + 64 * plot.count)));
    if (!plot.fits) return KNIGHT_OK;

    uint32_t kept = kn_count_links(graph, all->links);
    uint64_t width = work / (plot.count + 1) / TRIES_PER_STATE / kn_choice_work(&plot);
    kn_beam beam = {.least = KN_MAX(least, kept) - kept,
                    .width = (uint32_t)KN_MAX(width, NARROWEST_BEAM),
                    .seed = kn_random_next(&foray->random)};
    knight_status status = kn_sweep_plot(&foray->meter, &plot, &beam, all->links);
    foray->is_longest = beam.is_exhaustive && all->area.count == graph->count;
    if (!beam.has_path) return status;
    kn_copy_trace(graph, &all->line, (kn_trace){all->links, kn_count_links(graph, all->links)});
    if (all->line.moves >= foray->line.moves) kn_copy_trace(graph, &foray->line, all->line);
    return status;
}

static knight_status sweep_afresh(workspace *all, uint64_t work) {
    memcpy(all->links, all->foray->required, all->graph->count * sizeof *all->links);
    clear_region(&all->area);
    for (uint32_t vertex = 0; vertex < all->graph->count; vertex++) include(&all->area, vertex);
    KN_TRY(sweep_region(all, work, 0));
    if (all->foray->line.moves || all->foray->is_longest) return KNIGHT_OK;
    clear_region(&all->area);
    choose_corridor(all);
    return sweep_region(all, work, 0);
}

/* Keeps the line's links but those within the region. False if that leaves nothing to choose. */
static bool clear_window(workspace *all) {
    const kn_foray *foray = all->foray;
    bool is_open = false;
    memcpy(all->links, foray->required, all->graph->count * sizeof *all->links);
    for (uint32_t vertex = 0; vertex < all->graph->count; vertex++)
        for (unsigned side = 0; side < 2; side++) {
            uint32_t other = all->line.links[vertex][side];
            if (other == KN_NO_VERTEX || other < vertex) continue;
            if (kn_leads_to(foray->required[vertex], other)) continue;
            if (all->area.has[vertex] && all->area.has[other])
                is_open = true;
            else
                kn_add_link(all->links, vertex, other);
        }
    return is_open;
}

/* Takes a vertex that was cleared out of the region, so that the line must go another way. */
static bool shut_a_vertex(workspace *all) {
    region *area = &all->area;
    uint32_t place = draw_below(all, area->count), vertex = area->list[place];
    if (kn_links_held(all->links[vertex]) || is_demanded(all->foray, vertex)) return false;
    area->has[vertex] = false;
    area->list[place] = area->list[--area->count];
    return true;
}

static knight_status sweep_window(workspace *all, uint64_t work) {
    clear_region(&all->area);
    choose_window(all);
    KN_TRY(kn_spend(&all->foray->meter, (uint64_t)KN_ITEM_WORK * all->graph->count));
    if (!clear_window(all)) return KNIGHT_OK;
    if (!shut_a_vertex(all)) return sweep_region(all, work, all->line.moves);
    return sweep_region(all, work, all->foray->line.moves - KN_MIN(all->foray->line.moves, SLACK));
}

static int32_t longest_leg(const kn_graph *graph) {
    int32_t leg = 0;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (uint32_t i = 0; i < kn_degree(graph, vertex); i++) {
            kn_segment move = kn_segment_of(graph, vertex, kn_heads(graph, vertex)[i]);
            leg = KN_MAX(leg, KN_MAX(move.to.row - move.from.row, move.to.col - move.from.col));
        }
    return leg;
}

knight_status kn_run_foray(kn_foray *foray) {
    knight_job *job = foray->meter.job;
    const kn_graph *graph = &foray->problem->graph;
    KN_SCOPED(close_workspace)
    workspace all = {.foray = foray, .graph = graph, .reach = longest_leg(graph)};
    all.area.list = kn_alloc_raw(job, graph->count, sizeof *all.area.list);
    all.area.has = kn_alloc(job, graph->count, sizeof *all.area.has);
    all.links = kn_alloc_raw(job, graph->count, sizeof *all.links);
    all.parents = kn_alloc_raw(job, graph->count, sizeof *all.parents);
    all.line.links = kn_alloc_raw(job, graph->count, sizeof *all.links);
    if (!all.line.links || !all.area.list || !all.area.has || !all.links || !all.parents)
        return kn_no_memory();

    kn_copy_trace(graph, &all.line, foray->line);
    uint64_t work = foray->meter.limit;
    if (foray->line.moves == 0) KN_TRY(sweep_afresh(&all, work / FRESH_SHARE));
    while (foray->line.moves && !foray->is_longest && kn_has_work_left(&foray->meter))
        KN_TRY(sweep_window(&all, KN_MIN(work / FRESH_SHARE, WINDOW_WORK)));
    return KNIGHT_OK;
}
