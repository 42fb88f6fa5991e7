/* The patterns are swept forwards, which gives the units, and then backwards from those. */
#include "count/sweep/outline.h"

#include "base/scoped.h"
#include "base/workers.h"
#include "count/sweep/schedule.h"

#define PLANNING "planning the count"

void kn_cone_free(kn_sweep_cone *cone) {
    for (size_t i = 0; i < cone->count; i++) kn_patterns_free(&cone->layers[i].patterns);
    kn_free(cone->layers);
    *cone = (kn_sweep_cone){0};
}

/* It takes the patterns over, whatever the status. */
static knight_status add_layer(knight_job *job, kn_sweep_cone *cone, kn_patterns patterns) {
    knight_status status =
        kn_reserve(job, &cone->layers, &cone->capacity, cone->count + 1, sizeof *cone->layers);
    if (status != KNIGHT_OK) kn_patterns_free(&patterns);
    KN_TRY(status);
    kn_cone_layer *layer = &cone->layers[cone->count++];
    layer->patterns = patterns;
    return kn_take_census(job, &patterns, &layer->census);
}

knight_status kn_narrow_cone(kn_pattern_maker *maker, const kn_sweep_side *side,
                             const kn_sweep_cone *wider, size_t first, size_t last, kn_patterns end,
                             kn_sweep_cone *cone) {
    *cone = (kn_sweep_cone){.wider = wider, .last = last};
    KN_TRY(add_layer(maker->job, cone, end));
    for (size_t layer = last; layer-- > first;) {
        const kn_patterns *all = &kn_cone_at(wider, layer)->patterns;
        kn_patterns sources;
        KN_TRY(kn_source_patterns(maker, all, &side->steps[layer],
                                  &kn_cone_at(cone, layer + 1)->patterns, &sources));
        KN_TRY(add_layer(maker->job, cone, sources));
        if (sources.count == all->count) break;
        KN_TRY(kn_poll(maker->job));
    }
    return KNIGHT_OK;
}

/* The patterns of each side's last layer that these units need. It takes the units over. */
static knight_status find_ends(kn_outline *outline, kn_patterns units, kn_patterns ends[2]) {
    ends[KN_LEFT] = units;
    KN_TRY(kn_find_partners(&outline->maker, &outline->middle, &units, &ends[KN_RIGHT]));
    if (!outline->middle.mirror) return KNIGHT_OK;
    kn_patterns both;
    KN_TRY(kn_unite_patterns(&outline->maker, &ends[KN_LEFT], &ends[KN_RIGHT], &both));
    kn_patterns_free(&ends[KN_LEFT]);
    ends[KN_LEFT] = both;
    return KNIGHT_OK;
}

static void free_ends(kn_patterns (*ends)[2]) {
    kn_patterns_free(&(*ends)[KN_LEFT]);
    kn_patterns_free(&(*ends)[KN_RIGHT]);
}

static kn_patterns take_over(kn_patterns *patterns) {
    kn_patterns taken = *patterns;
    *patterns = (kn_patterns){0};
    return taken;
}

static knight_status ends_of_units(kn_outline *outline, kn_range places, kn_patterns ends[2]) {
    kn_patterns units;
    KN_TRY(kn_slice_patterns(&outline->maker, &outline->units, places.first, places.end, &units));
    return find_ends(outline, units, ends);
}

knight_status kn_cones_of_units(kn_outline *outline, kn_range places,
                                const kn_sweep_cone *const wider[2], const size_t first[2],
                                kn_sweep_cone cones[2]) {
    KN_SCOPED(free_ends) kn_patterns ends[2] = {0};
    KN_TRY(ends_of_units(outline, places, ends));
    for (int which = 0; which < outline->side_count; which++) {
        const kn_sweep_side *side = &outline->sides[which];
        KN_TRY(kn_narrow_cone(&outline->maker, side, wider[which], first[which], side->step_count,
                              take_over(&ends[which]), &cones[which]));
    }
    return KNIGHT_OK;
}

/* The two sides are planned at once, each with a maker of its own. */
typedef struct planning {
    const kn_network *network;
    kn_outline *outline;
    kn_pattern_maker makers[2];
    unsigned widths[2];  /* in slots */
    kn_patterns ends[2]; /* of the last layers, those that the units need */
    atomic_size_t steps_done;
} planning;

static void close_planning(planning *work) {
    for (int side = KN_LEFT; side <= KN_RIGHT; side++) {
        work->outline->maker.seconds += work->makers[side].seconds;
        kn_pattern_maker_free(&work->makers[side]);
    }
    free_ends(&work->ends);
}

/* Each step is taken twice: forwards, and backwards. */
static knight_status note_step(planning *work) {
    const kn_sweep_side *sides = work->outline->sides;
    size_t steps = 2 * (sides[KN_LEFT].step_count + sides[KN_RIGHT].step_count);
    return kn_progress(work->outline->maker.job, PLANNING,
                       (double)++work->steps_done / (double)steps);
}

static kn_patterns *patterns_at(kn_sweep_side *side, size_t layer) {
    return &side->cone.layers[side->step_count - layer].patterns;
}

static knight_status sweep_forwards(void *shared, size_t which) {
    planning *work = shared;
    kn_sweep_side *side = &work->outline->sides[which];
    kn_pattern_maker *maker = &work->makers[which];
    size_t count = side->step_count + 1;
    kn_cone_layer *layers = kn_alloc(maker->job, count, sizeof *layers);
    if (!layers) return kn_no_memory();
    side->cone = (kn_sweep_cone){NULL, side->step_count, layers, count, count};
    unsigned slots = KN_MAX(work->widths[KN_LEFT], work->widths[KN_RIGHT]);
    KN_TRY(kn_first_patterns(maker, slots, patterns_at(side, 0)));
    for (size_t i = 0; i < side->step_count; i++) {
        KN_TRY(kn_next_patterns(maker, patterns_at(side, i), &side->steps[i],
                                patterns_at(side, i + 1)));
        KN_TRY(note_step(work));
    }
    return KNIGHT_OK;
}

/* Drops the patterns that lead to none of the side's ends. The first layer stays. */
static knight_status sweep_backwards(void *shared, size_t which) {
    planning *work = shared;
    kn_sweep_side *side = &work->outline->sides[which];
    kn_pattern_maker *maker = &work->makers[which];
    kn_patterns kept = take_over(&work->ends[which]);
    for (size_t i = side->step_count; i > 0; i--) {
        kn_cone_layer *layer = &side->cone.layers[side->step_count - i];
        kn_patterns_free(&layer->patterns);
        layer->patterns = kept;
        KN_TRY(kn_take_census(maker->job, &kept, &layer->census));
        KN_TRY(note_step(work));
        if (i > 1)
            KN_TRY(kn_source_patterns(maker, patterns_at(side, i - 1), &side->steps[i - 1],
                                      &layer->patterns, &kept));
    }
    return KNIGHT_OK;
}

/* The hub is linked to all the vertices, and never settles. But the ranges of units are divided by
 * it first, so it must go with the next slot, and some work is done twice. */
static void find_settled(const kn_network *network, const kn_plan *plan, kn_sweep_side *side) {
    size_t own[KN_MOST_SLOTS] = {0};
    for (size_t i = 0; i < side->step_count; i++) {
        kn_slot_pattern touched = 0;
        for (unsigned k = 0; k < side->steps[i].choice_count; k++)
            touched |= side->steps[i].choices[k].mask;
        for (unsigned slot = 0; slot < plan->middle_size; slot++)
            if (kn_degree_in(touched, slot)) own[slot] = i + 1;
    }
    for (unsigned slot = 0; slot < plan->middle_size; slot++)
        side->settled[slot] =
            KN_MAX(own[slot], own[plan->mirror ? plan->mirror->slots[slot] : slot]);
    unsigned hub = plan->middle_size - 1;
    if (kn_has_hub(network) && hub > 0) side->settled[hub] = side->settled[hub - 1];
}

static knight_status schedule_side(void *shared, size_t which) {
    planning *work = shared;
    kn_outline *outline = work->outline;
    kn_sweep_schedule schedule;
    KN_TRY(
        kn_schedule_side(outline->maker.job, work->network, &outline->plan, (int)which, &schedule));
    kn_sweep_side *side = &outline->sides[which];
    side->steps = schedule.steps;
    side->step_count = schedule.count;
    find_settled(work->network, &outline->plan, side);
    work->widths[which] = schedule.width;
    return KNIGHT_OK;
}

knight_status kn_draw_outline(knight_job *job, const kn_network *network, kn_outline *outline) {
    const kn_plan *plan = &outline->plan;
    outline->maker.job = job;
    outline->side_count = plan->mirror ? 1 : 2;
    outline->middle = (kn_middle){.full = 2 * KN_ONES >> 2 * (KN_MOST_SLOTS - plan->middle_size),
                                  .symmetries = plan->symmetries,
                                  .mirror = plan->mirror,
                                  .symmetry_count = plan->symmetry_count};
    size_t sides = (size_t)outline->side_count;
    kn_pattern_maker maker = {.job = job,
                              .most_seconds = outline->maker.most_seconds / (double)sides};
    KN_SCOPED(close_planning) planning work = {network, outline, .makers = {maker, maker}};
    KN_TRY(kn_run_shares(job, sides, schedule_side, &work));
    KN_TRY(kn_run_shares(job, sides, sweep_forwards, &work));

    kn_sweep_side *left = &outline->sides[KN_LEFT];
    kn_sweep_side *right = &outline->sides[outline->side_count - 1];
    KN_TRY(kn_find_units(&outline->maker, &outline->middle, patterns_at(left, left->step_count),
                         patterns_at(right, right->step_count), &outline->units));
    KN_TRY(ends_of_units(outline, (kn_range){0, outline->units.count}, work.ends));
    return kn_run_shares(job, sides, sweep_backwards, &work);
}

void kn_outline_free(kn_outline *outline) {
    for (kn_sweep_side *side = outline->sides; side < outline->sides + KN_LENGTH(outline->sides);
         side++) {
        kn_cone_free(&side->cone);
        kn_free(side->steps);
    }
    kn_patterns_free(&outline->units);
    kn_pattern_maker_free(&outline->maker);
    kn_plan_free(&outline->plan);
}
