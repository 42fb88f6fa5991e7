#include "uncrossed/bands.h"

#include "base/scoped.h"

static const kn_heading DOWN = {{1, 0}, {0, 1}}, ACROSS = {{0, 1}, {1, 0}};

kn_heading kn_lengthwise(const kn_graph *graph) {
    return graph->rows >= graph->cols ? DOWN : ACROSS;
}

/* ---- The shapes of one band ------------------------------------------------------------------ */

static knight_status list_tiers(kn_meter *meter, kn_verge *band, unsigned free_ends,
                                uint32_t *last_count) {
    knight_job *job = meter->job;
    const kn_plot *plot = &band->plot;
    KN_SCOPED_BLOCK kn_scan *scan = kn_alloc_raw(job, 1, sizeof *scan);
    if (!scan) return kn_no_memory();
    kn_scan_begin(scan, plot);
    KN_SCOPED(kn_table_free) kn_table states = kn_table_for(scan->key_words, 0);
    KN_SCOPED(kn_table_free) kn_table next = states;
    KN_TRY(kn_table_reserve(job, &states, free_ends + 1));
    for (unsigned ends = 0; ends <= free_ends; ends++) {
        uint64_t first[KN_MOST_STATE_WORDS];
        kn_scan_first_state(scan, ends, first);
        kn_table_put(&states, first);
    }
    for (uint32_t turn = 0; turn < plot->count; turn++) {
        uint64_t before = meter->work;
        KN_TRY(kn_spend(meter, kn_scan_advance(scan)));
        KN_TRY(kn_table_reset(job, &next, 2 * (uint64_t)states.count + KN_MOST_AT_ONCE));
        KN_TRY(kn_extend_tier(meter, scan, &states, &next, &band->tiers[turn]));
        KN_SWAP(states, next);
        if (kn_will_run_out(meter, scan, meter->work - before)) return kn_too_many_states(job);
    }
    *last_count = states.count;
    return KNIGHT_OK;
}

static knight_status sweep_band(kn_meter *meter, kn_verge *band, unsigned free_ends) {
    const kn_plot *plot = &band->plot;
    if (!plot->fits) return kn_too_many_states(meter->job);
    band->tiers = kn_alloc(meter->job, plot->count + 1, sizeof *band->tiers);
    band->worths = kn_alloc(meter->job, plot->count + 1, sizeof *band->worths);
    if (!band->tiers || !band->worths) return kn_no_memory();
    KN_TRY(list_tiers(meter, band, free_ends, &band->tiers[plot->count].count));
    for (uint32_t turn = plot->count + 1; turn-- > 0;) {
        const kn_sweep_tier *tier = &band->tiers[turn];
        band->worths[turn] = kn_alloc(meter->job, tier->count, sizeof **band->worths);
        if (!band->worths[turn]) return kn_no_memory();
        if (turn == plot->count) continue;
        int32_t gains[KN_MOST_OPTIONS] = {0};
        for (uint32_t choice = 0; choice < kn_choice_count(kn_onward_count(plot, turn)); choice++) {
            const kn_plot_move *moves[2];
            for (unsigned i = kn_moves_of_choice(plot, turn, choice, moves); i-- > 0;)
                gains[choice] += kn_gain_of(plot, moves[i]);
        }
        kn_weigh_tier(tier, gains, band->worths[turn + 1], band->worths[turn]);
        KN_TRY(kn_spend(meter, 4 * (uint64_t)tier->count));
    }
    return KNIGHT_OK;
}

static void free_band(kn_verge *band) {
    for (uint32_t turn = 0; band->tiers && band->worths && turn <= band->plot.count; turn++) {
        kn_tier_free(&band->tiers[turn]);
        kn_free(band->worths[turn]);
    }
    kn_free(band->tiers);
    kn_free(band->worths);
    kn_plot_close(&band->plot);
    *band = (kn_verge){0};
}

void kn_bands_free(kn_bands *bands) {
    for (unsigned i = 0; i < KN_MOST_BANDS; i++) free_band(&bands->bands[i]);
}

/* ---- The bands of a board -------------------------------------------------------------------- */

enum { MIDDLE = KN_MOST_BANDS };

/* The first two run down the longer sides. */
static unsigned band_of(const kn_graph *graph, uint32_t depth, uint32_t vertex) {
    kn_centre centre = kn_vertex_centre(graph, vertex);
    bool is_tall = graph->rows >= graph->cols;
    uint32_t width = KN_MIN(graph->rows, graph->cols), length = KN_MAX(graph->rows, graph->cols);
    uint32_t across = (uint32_t)(is_tall ? centre.col : centre.row);
    uint32_t down = (uint32_t)(is_tall ? centre.row : centre.col);
    if (across < depth) return 0;
    if (across + depth >= width) return 1;
    if (down < depth) return 2;
    return down + depth >= length ? 3 : MIDDLE;
}

static knight_status plot_band(knight_job *job, const kn_plot *whole, kn_links *kept,
                               uint32_t depth, unsigned band, kn_plot *plot) {
    const kn_graph *graph = &whole->problem->graph;
    KN_SCOPED_BLOCK uint32_t *vertices = kn_alloc_raw(job, graph->count, sizeof *vertices);
    if (!vertices) return kn_no_memory();
    kn_heading heading = kn_lengthwise(graph);
    if (band >= KN_BOARD_HALVES) heading = (kn_heading){heading.along, heading.ahead};
    kn_plot_wish wish = {.vertices = vertices, .heading = heading, .kept = kept, .is_part = true};
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        if (band_of(graph, depth, vertex) == band) vertices[wish.count++] = vertex;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        bool is_beside = false;
        for (uint32_t i = 0; i < kn_degree(graph, vertex); i++)
            is_beside |= band_of(graph, depth, kn_heads(graph, vertex)[i]) == band;
        if (!is_beside || band_of(graph, depth, vertex) == band) continue;
        vertices[wish.count++] = vertex;
        wish.margin++;
    }
    KN_TRY(kn_poll_after_pass(job, graph->count));
    return kn_plot_open(job, whole->problem, &wish, plot);
}

/* In half moves. */
static int64_t worth_of_middle(const kn_plot *whole, uint32_t depth) {
    const kn_graph *graph = &whole->problem->graph;
    int64_t worth = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        const kn_plot_vertex *own = &whole->vertices[i];
        if (band_of(graph, depth, own->vertex) != MIDDLE) continue;
        worth += KN_MIN(kn_degree(graph, own->vertex), own->mate == KN_NO_VERTEX ? 2U : 1U);
    }
    return worth;
}

knight_status kn_sweep_bands(kn_meter *meter, const kn_plot *whole, kn_links *kept, uint32_t depth,
                             kn_bands *bands) {
    const kn_graph *graph = &whole->problem->graph;
    *bands = (kn_bands){.are_halves = 2 * depth >= KN_MIN(graph->rows, graph->cols)};
    /* For each number of ends, the most that the parts so far give with no more than that. */
    int64_t middle = worth_of_middle(whole, depth), sums[] = {middle, middle, middle};
    for (unsigned i = 0; i < (bands->are_halves ? KN_BOARD_HALVES : KN_MOST_BANDS); i++) {
        kn_verge *band = &bands->bands[i];
        KN_TRY(plot_band(meter->job, whole, kept, depth, i, &band->plot));
        KN_TRY(sweep_band(meter, band, whole->free_ends));
        for (unsigned ends = whole->free_ends + 1U; ends-- > 0;) {
            int64_t most = INT64_MIN;
            for (unsigned here = 0; here <= ends; here++)
                most = KN_MAX(most, sums[ends - here] + band->worths[0][here]);
            sums[ends] = most;
        }
        if (!bands->are_halves) free_band(band);
    }
    bands->most_moves = sums[whole->free_ends] / 2;
    return KNIGHT_OK;
}
