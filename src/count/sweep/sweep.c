/* Choosing a sweep, and making its task. */
#include "count/sweep/sweep.h"

#include "base/random.h"
#include "base/scoped.h"
#include "count/method.h"

/* Shorter or more numerous ranges would spend most of their time repeating each other's work. */
enum { UNITS_PER_PIECE = 1 << 12, MOST_PIECES = 64 };

/* Each loose end makes a unit about so many times the work. */
static const double WORK_PER_END = 1.7;

static double weight_of_child(const kn_sweep *sweep, uint32_t node, unsigned degree) {
    uint32_t child = sweep->outline.units.nodes[node].children[degree];
    return sweep->weights[child] * (degree == 1 ? WORK_PER_END : 1);
}

static knight_status weigh_units(kn_sweep *sweep) {
    uint32_t count = sweep->outline.units.node_count;
    sweep->weights = kn_alloc(sweep->task.job, count, sizeof *sweep->weights);
    if (!sweep->weights) return kn_no_memory();
    sweep->weights[KN_END_OF_PATTERN] = 1;
    for (uint32_t node = KN_END_OF_PATTERN + 1; node < count; node++)
        for (unsigned degree = 0; degree < KN_DEGREES; degree++)
            sweep->weights[node] += weight_of_child(sweep, node, degree);
    return KNIGHT_OK;
}

static double share_before(const kn_task *task, uint64_t unit) {
    const kn_sweep *sweep = (const kn_sweep *)task;
    const kn_patterns *units = &sweep->outline.units;
    if (unit == units->count) return 1;
    kn_slot_pattern pattern = kn_pattern_at(units, unit);
    double share = 0;
    double scale = 1 / sweep->weights[units->root];
    uint32_t node = units->root;
    for (unsigned slot = units->slots; slot-- > 0;) {
        unsigned degree = kn_degree_in(pattern, slot);
        for (unsigned lower = 0; lower < degree; lower++)
            share += scale * weight_of_child(sweep, node, lower);
        if (degree == 1) scale *= WORK_PER_END;
        node = units->nodes[node].children[degree];
    }
    return share;
}

static knight_status take_fingerprint(kn_task *task) {
    enum { BLOCKS_PER_POLL = 64 };
    const kn_patterns *units = &((kn_sweep *)task)->outline.units;
    for (uint64_t first = 0; first < units->count; first += KN_BLOCK) {
        kn_slot_pattern list[KN_BLOCK];
        size_t count = kn_list_patterns(units, first, units->count, list);
        for (size_t i = 0; i < count; i++) task->fingerprint = kn_mix(task->fingerprint + list[i]);
        if (first / KN_BLOCK % BLOCKS_PER_POLL == 0)
            KN_TRY(kn_progress(task->job, "numbering the parts",
                               (double)first / (double)units->count));
    }
    return KNIGHT_OK;
}

static void release(kn_task *task) {
    kn_sweep *sweep = (kn_sweep *)task;
    kn_pool_close(&sweep->pool);
    kn_free(sweep->models[KN_LEFT]);
    kn_free(sweep->models[KN_RIGHT]);
    kn_free(sweep->weights);
    kn_outline_free(&sweep->outline);
    kn_free(sweep);
}

static knight_status prepare(kn_sweep *sweep, const kn_network *network) {
    kn_task *task = &sweep->task;
    kn_outline *outline = &sweep->outline;
    KN_TRY(kn_draw_outline(task->job, network, outline));
    outline->maker.most_seconds = 0;
    task->units = outline->units.count;
    task->pieces = KN_MIN(task->units / UNITS_PER_PIECE + 1, MOST_PIECES);
    KN_TRY(weigh_units(sweep));
    for (int side = 0; side < outline->side_count; side++) {
        sweep->models[side] =
            kn_alloc(task->job, outline->sides[side].step_count + 1, sizeof(kn_layer_model));
        if (!sweep->models[side]) return kn_no_memory();
    }
    sweep->possible_pairings = kn_possible_pairings(network);
    kn_fit_models(sweep);
    sweep->room = (double)kn_memory_left(task->job);
    return kn_pool_open(&sweep->pool, task->job);
}

/* Leaves the split 0 unless the recipe lists every vertex once. */
static knight_status read_order(knight_job *job, const kn_network *network, const kn_recipe *recipe,
                                kn_split_order *order) {
    uint32_t count = network->graph.count;
    kn_two_sweeps sweeps = kn_sweeps_of(network);
    if (recipe->count == 0) return kn_order_by_lines(job, &sweeps, order);
    if (recipe->count != count + (size_t)1 || recipe->words[0] > count) return KNIGHT_OK;
    KN_SCOPED_BLOCK bool *is_listed = kn_alloc(job, count, sizeof *is_listed);
    if (!is_listed) return kn_no_memory();
    for (uint32_t i = 0; i < count; i++) {
        uint64_t vertex = recipe->words[1 + i];
        if (vertex >= count || is_listed[vertex]) return KNIGHT_OK;
        is_listed[vertex] = true;
        order->vertices[i] = (uint32_t)vertex;
    }
    order->split = (uint32_t)recipe->words[0];
    return KNIGHT_OK;
}

static knight_status make_plan(knight_job *job, const kn_network *network, const kn_recipe *recipe,
                               kn_plan *plan) {
    KN_SCOPED_BLOCK uint32_t *vertices = kn_alloc(job, network->graph.count, sizeof *vertices);
    if (!vertices) return kn_no_memory();
    kn_split_order order = {.vertices = vertices};
    KN_TRY(read_order(job, network, recipe, &order));
    plan->width = KN_MOST_SLOTS + 1;
    return order.split ? kn_plan_sweep(job, network, order, recipe->count == 0, plan) : KNIGHT_OK;
}

static bool can_sweep(const kn_network *network) { return kn_most_links(network) <= KN_MOST_LINKS; }

knight_status kn_sweep_task(knight_job *job, const kn_network *network, const kn_recipe *recipe,
                            kn_task **task) {
    *task = NULL;
    if (!can_sweep(network)) return KNIGHT_OK;
    kn_sweep *sweep = kn_alloc(job, 1, sizeof *sweep);
    if (!sweep) return kn_no_memory();
    sweep->task = (kn_task){.job = job,
                            .repeats = 1,
                            .run = kn_descend,
                            .release = release,
                            .share_before = share_before,
                            .take_fingerprint = take_fingerprint,
                            .forecast = kn_forecast_sweep};
    sweep->outline.maker.most_seconds = recipe->planning_time;
    knight_status status = make_plan(job, network, recipe, &sweep->outline.plan);
    bool fits = sweep->outline.plan.width <= KN_MOST_SLOTS;
    if (status == KNIGHT_OK && fits) status = prepare(sweep, network);
    if (status == KNIGHT_OK && fits)
        *task = &sweep->task;
    else
        release(&sweep->task);
    return status;
}

static knight_status write_order(knight_job *job, kn_split_order order, uint32_t count,
                                 kn_recipe *recipe) {
    uint64_t *words = kn_alloc(job, count + (uint64_t)1, sizeof *words);
    if (!words) return kn_no_memory();
    words[0] = order.split;
    for (uint32_t i = 0; i < count; i++) words[1 + i] = order.vertices[i];
    *recipe = (kn_recipe){.method = KN_SWEEP, .words = words, .count = count + (size_t)1};
    return KNIGHT_OK;
}

knight_status kn_choose_sweep(knight_job *job, const kn_network *network, double rival,
                              kn_recipe *recipe) {
    if (!can_sweep(network)) return KNIGHT_OK;
    uint32_t count = network->graph.count;
    KN_SCOPED_BLOCK uint32_t *vertices = kn_alloc(job, count, sizeof *vertices);
    if (!vertices) return kn_no_memory();
    kn_split_order order = {.vertices = vertices};
    double states;
    kn_two_sweeps sweeps = kn_sweeps_of(network);
    KN_TRY(kn_order_two_ways(job, &sweeps, rival, &order, &states));
    if (states >= rival) return KNIGHT_OK;
    KN_TRY(kn_sort_middle(job, network, order));
    KN_TRY(write_order(job, order, count, recipe));
    recipe->guessed_states = states;
    return KNIGHT_OK;
}
