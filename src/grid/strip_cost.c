/* The forecast of a strip. Its first columns are swept, for as long as there is time. After a few
 * of them the layers repeat, but for the length of their numbers, which grows steadily. */
#include <math.h>

#include "base/scoped.h"
#include "count/sweep/model.h"
#include "grid/strip.h"

/* The layers have settled after so many. */
enum { MODELLED_PERIODS = 6 };

typedef struct strip_layer {
    kn_patterns patterns;
    kn_census census;
} strip_layer;

typedef struct strip_model {
    kn_strip *strip;
    size_t count, period; /* of the layers after the first that are modelled, and of their repeat */
    strip_layer *layers;
    kn_layer_model *models;
    kn_gauge gauge;
} strip_model;

static void close_model(strip_model *model) {
    for (size_t i = 0; model->layers && i <= model->count; i++)
        kn_patterns_free(&model->layers[i].patterns);
    kn_free(model->layers);
    kn_free(model->models);
}

/* If the time runs out, the last column that was reached stands for all the later ones. */
static knight_status find_patterns(strip_model *model, double seconds) {
    kn_strip *strip = model->strip;
    knight_job *job = strip->pool.job;
    model->layers = kn_alloc(job, model->count + 1, sizeof *model->layers);
    if (!model->layers) return kn_no_memory();
    model->models = kn_alloc(job, model->count + 1, sizeof *model->models);
    if (!model->models) return kn_no_memory();
    KN_TRY(kn_first_patterns(&strip->maker, strip->slots, &model->layers[0].patterns));
    for (size_t i = 0; i < model->count; i++) {
        strip_layer *next = &model->layers[i + 1];
        KN_TRY(kn_next_patterns(&strip->maker, &next[-1].patterns, kn_strip_step(strip, i),
                                &next->patterns));
        KN_TRY(kn_take_census(job, &next->patterns, &next->census));
        KN_TRY(kn_poll(job));
        if (strip->maker.seconds < seconds || i < (size_t)strip->rows) continue;
        model->count = i + 1;
        model->period = (size_t)strip->rows;
    }
    return KNIGHT_OK;
}

/* The modelled layer that the one after this step is like. */
static size_t like(const strip_model *model, uint64_t step) {
    if (step < model->count) return (size_t)step + 1;
    return model->count - model->period + 1 + (size_t)((step - model->count) % model->period);
}

static knight_status sweep(strip_model *model, uint64_t steps) {
    kn_pool *pool = &model->strip->pool;
    kn_sweep_layer layer = kn_first_layer(&model->layers[0].patterns);
    knight_status status = KNIGHT_OK;
    for (uint64_t step = 0; step < steps && status == KNIGHT_OK; step++) {
        kn_sweep_layer next;
        kn_layer_tally tally;
        status = kn_gauge_layer(&model->gauge, pool, &layer, kn_strip_step(model->strip, step),
                                &model->layers[like(model, step)].patterns, &next, &tally);
        kn_layer_free(pool, &layer);
        layer = next;
        if (status == KNIGHT_OK && step < model->count)
            kn_note_layer(&model->models[step + 1], &layer, &tally);
    }
    kn_layer_free(pool, &layer);
    return status == KN_OVER_LIMIT ? KNIGHT_OK : status;
}

/* The first columns of a wide strip show little of how full its groups will get. In the end a
 * pattern has about as many pairings as the root of the patterns' number, and surely this share. */
static void fill_unseen_groups(kn_layer_model *layer, const kn_census *census) {
    static const double LEAST_SHARE = 0.125;
    if (layer->seen_bits > 0) return;
    double patterns = 0;
    double states = 0;
    for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++) {
        patterns += census->by_pairs[pairs];
        states += census->by_pairs[pairs] * layer->group_sizes.by_pairs[pairs];
    }
    double growth = fmax(LEAST_SHARE * patterns * sqrt(patterns) / fmax(states, 1), 1);
    for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++)
        layer->group_sizes.by_pairs[pairs] *= growth;
}

/* The mean time of the steps of one repeat, from this step on, and their largest layer. */
static kn_cost cost_at(const strip_model *model, uint64_t first, bool is_series) {
    /* A length's join takes about as long as so many steps. Its digits take time for each pair of
     * limbs. */
    static const double STEPS_TO_JOIN = 2, SECONDS_PER_LIMB_PAIR = 5e-9;
    const kn_layer_model *last = &model->models[model->count];
    double bits_per_step =
        (last->bits - last[-(ptrdiff_t)model->period].bits) / (double)model->period;
    double rows = (double)model->strip->rows;
    kn_cost cost = {0};
    for (uint64_t step = first; step < first + model->period; step++) {
        size_t number = like(model, step);
        const kn_census *census = &model->layers[number].census;
        kn_layer_model layer = model->models[number];
        fill_unseen_groups(&layer, census);
        layer.bits += KN_MAX(bits_per_step, 0) * (double)(step + 1 - number);
        double seconds = kn_layer_seconds(&layer, census, kn_strip_step(model->strip, step));
        seconds =
            kn_gauged_seconds(&model->gauge, seconds) * (1 + is_series * STEPS_TO_JOIN / rows);
        seconds += is_series * SECONDS_PER_LIMB_PAIR * layer.bits / 64 * layer.bits / 64 / rows;
        cost.seconds += seconds / (double)model->period;
        cost.bytes = KN_MAX(cost.bytes, kn_layer_bytes(&layer, census));
    }
    return cost;
}

knight_status kn_forecast_strip(kn_strip *strip, int64_t cols, bool is_series, double seconds,
                                kn_cost *cost) {
    enum { SAMPLES = 32 }; /* along the strip */
    knight_job *job = strip->pool.job;
    size_t period = (size_t)(strip->phases * strip->rows);
    KN_SCOPED(close_model)
    strip_model model = {.strip = strip,
                         .count = MODELLED_PERIODS * period,
                         .period = KN_REPEATING_PERIODS * period,
                         .gauge.threads = job->threads};
    KN_TRY(find_patterns(&model, seconds));
    double bytes = (double)job->memory_used;
    uint64_t steps = (uint64_t)(KN_MAX(cols - strip->phases, 1) * strip->rows);
    bool is_finished;
    kn_time_trial trial = kn_begin_trial(job, seconds);
    KN_TRY(kn_end_trial(trial, sweep(&model, KN_MAX(steps, model.count)), &is_finished));
    kn_fit_model(model.models, model.count + 1, strip->slots, &strip->possible_pairings);

    *cost = (kn_cost){0};
    for (uint64_t i = 0; i < SAMPLES; i++) {
        uint64_t middle = steps * (2 * i + 1) / (2 * SAMPLES);
        kn_cost part = cost_at(&model, middle - KN_MIN(middle, model.period / 2), is_series);
        part.seconds *= (double)steps / SAMPLES;
        kn_add_cost(cost, part);
    }
    cost->least_bytes = cost->bytes = bytes + 2 * cost->bytes;
    return KNIGHT_OK;
}
