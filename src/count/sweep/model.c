#include "count/sweep/model.h"

#include <math.h>
#include <stdlib.h>

#include "base/machine.h"
#include "count/sweep/join.h"

/* What follows from the layer before counts for as much as so many groups that were seen. */
static const double PRIOR_GROUPS = 2;

/* Two more ends multiply a group's size by at least this power of what the last two did. The ratio
 * grows no faster than it does among full groups. */
static const double RATIO_DAMPING = 0.8;

/* The trends are averages, in which each step has this share against those before it. */
static const double RECENT_SHARE = 0.2;

/* In a group, on average; so that sizes can be divided by one another. */
static const double FEWEST_STATES = 0.5;

/* A group that has this share of all pairings no longer shows how fast the others grow. */
static const double NEARLY_FULL = 0.9;

static double bits_of(const kn_sweep_layer *layer) {
    return 64.0 * (double)(layer->limbs - 1) + log2(2 + (double)layer->top_bits);
}

void kn_note_layer(kn_layer_model *model, const kn_sweep_layer *layer,
                   const kn_layer_tally *tally) {
    for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++) {
        model->seen.groups.by_pairs[pairs] += tally->groups.by_pairs[pairs];
        model->seen.states.by_pairs[pairs] += tally->states.by_pairs[pairs];
    }
    model->seen_bits = KN_MAX(model->seen_bits, bits_of(layer));
}

/* Whether it is part of the plain square grid, in which no two links cross. */
static bool is_planar_grid(const kn_graph *graph) {
    if (!graph->cells) return false;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (uint32_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++) {
            knight_square one = kn_graph_square(graph, vertex);
            knight_square other = kn_graph_square(graph, graph->heads[arc]);
            if (llabs(one.row - other.row) + llabs(one.col - other.col) != 1) return false;
        }
    return true;
}

/* Paths that cannot cross pair their ends in a Catalan number of ways. One that goes to the hub
 * may cross the others. */
kn_census kn_possible_pairings(const kn_network *network) {
    bool is_planar = is_planar_grid(&network->graph);
    kn_census most;
    double all = 1;
    double catalan = 1;
    for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++) {
        double k = (double)pairs;
        double planar = catalan * (kn_has_hub(network) ? k + 1 : 1);
        most.by_pairs[pairs] = is_planar ? fmin(planar, all) : all;
        all *= 2 * k + 1;
        catalan *= (4 * k + 2) / (k + 2);
    }
    return most;
}

/* A group grows towards all the pairings of its ends, as a population does towards its limit: the
 * odds of having a pairing are multiplied by about the same amount for any number of ends. */
static double grown(double size, double most, double growth) {
    return most * size * growth / (most - size + size * growth);
}

static double log_odds(double size, double most) {
    size = KN_MIN(size, NEARLY_FULL * most);
    return log(size / (most - size));
}

/* Returns the logarithm of the growth that the layer shows, or of `growth` if it shows none. */
static double fit_sizes(const kn_layer_model *before, double growth, const kn_census *pairings,
                        kn_layer_model *layer) {
    double *sizes = layer->group_sizes.by_pairs;
    double evidence = 1;
    double sum = log(growth);
    for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++) {
        double old = before->group_sizes.by_pairs[pairs];
        double most = fmax(pairings->by_pairs[pairs], old);
        double prior = grown(old, most, growth);
        if (pairs >= 2) {
            double ratio = sizes[pairs - 1] / sizes[pairs - 2];
            double steepest = ratio * (double)(2 * pairs - 1) / (double)(2 * pairs - 3);
            prior = fmin(prior, sizes[pairs - 1] * fmax(steepest, 1));
            prior = fmax(prior, fmin(sizes[pairs - 1] * pow(ratio, RATIO_DAMPING), most));
        }
        double groups = layer->seen.groups.by_pairs[pairs];
        double states = layer->seen.states.by_pairs[pairs];
        sizes[pairs] =
            fmax((states + PRIOR_GROUPS * prior) / (groups + PRIOR_GROUPS), FEWEST_STATES);
        double weight = states * KN_MAX(NEARLY_FULL - sizes[pairs] / most, 0);
        if (weight <= 0 || old <= 0) continue;
        sum += weight * (log_odds(sizes[pairs], most) - log_odds(old, most));
        evidence += weight;
    }
    return sum / evidence;
}

void kn_fit_model(kn_layer_model *layers, size_t count, unsigned slots, const kn_census *pairings) {
    for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++)
        layers[0].group_sizes.by_pairs[pairs] = 1;
    layers[0].bits = 1;
    double log_growth = 0;
    double bits_per_step = 0;
    size_t unseen = 0;
    for (size_t i = 1; i < count; i++) {
        kn_layer_model *layer = &layers[i];
        bool is_seen = layer->seen_bits > 0;
        /* Groups stop growing once the frontier has been renewed, even where they are not full. */
        unseen = is_seen ? 0 : unseen + 1;
        double shown =
            fit_sizes(layer - 1, unseen > slots ? 1 : exp(KN_MAX(log_growth, 0)), pairings, layer);
        if (is_seen) log_growth += RECENT_SHARE * (shown - log_growth);
        /* A few groups need not have the layer's largest number. */
        bool shows_bits = layer->seen_bits >= layer[-1].bits;
        size_t halfway = i / 2;
        if (shows_bits)
            bits_per_step = (layer->seen_bits - layers[halfway].bits) / (double)(i - halfway);
        layer->bits = shows_bits ? layer->seen_bits : layer[-1].bits + KN_MAX(bits_per_step, 0);
    }
}

static kn_entry_form form_in(const kn_layer_model *model, size_t pairs) {
    enum { HEADROOM = 8 }; /* bits, which a step must be able to add */
    double bits = model->bits + HEADROOM;
    return kn_form_of(2 * (unsigned)pairs, 1 + (size_t)(bits / 64), bits < KN_PACKED_WAYS_BITS);
}

double kn_layer_bytes(const kn_layer_model *model, const kn_census *patterns) {
    double bytes = 0;
    for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++) {
        double words = model->group_sizes.by_pairs[pairs] * (double)form_in(model, pairs).words;
        bytes += patterns->by_pairs[pairs] * (sizeof(kn_group) + sizeof(uint64_t) * words);
    }
    return bytes;
}

/* In nanoseconds, as measured in steps of about seven choices. */
static double time_to_make(kn_entry_form form) {
    enum { PACKED = 4, RANKED = 8, LISTED = 18, PER_LIMB = 3 };
    if (form.is_packed) return PACKED;
    return (form.is_ranked ? RANKED : LISTED) + PER_LIMB * (double)form.limbs;
}

double kn_layer_seconds(const kn_layer_model *model, const kn_census *patterns,
                        const kn_step *step) {
    enum { PER_GROUP = 60, USUAL_CHOICES = 7 };
    double time = 0;
    for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++) {
        double per_group = model->group_sizes.by_pairs[pairs] * time_to_make(form_in(model, pairs));
        time += patterns->by_pairs[pairs] * (PER_GROUP + per_group);
    }
    return 1e-9 * time * sqrt((double)step->choice_count / USUAL_CHOICES);
}

double kn_meeting_seconds(const kn_layer_model *left, const kn_layer_model *right,
                          const kn_census *units) {
    static const double CYCLES_PER_SECOND = 3e9;
    enum { PER_UNIT = 400 }; /* cycles */
    double cycles = 0;
    for (size_t pairs = 1; pairs <= KN_MOST_PAIRS; pairs++) {
        double one = left->group_sizes.by_pairs[pairs];
        double other = right->group_sizes.by_pairs[pairs];
        kn_entry_form form = form_in(left, pairs);
        double digits = form.is_packed ? 1 : ceil(left->bits / 32);
        double join = kn_join_cycles(form.ends, KN_MIN(one, other), KN_MAX(one, other));
        double products = form.limbs > 1 ? KN_MAX(one, other) * 4 * (double)form.limbs : 0;
        cycles += units->by_pairs[pairs] * (PER_UNIT + digits * (join + products));
    }
    return cycles / CYCLES_PER_SECOND;
}

knight_status kn_gauge_layer(kn_gauge *gauge, kn_pool *pool, const kn_sweep_layer *before,
                             const kn_step *step, const kn_patterns *to, kn_sweep_layer *after,
                             kn_layer_tally *tally) {
    double began = kn_now();
    KN_TRY(kn_next_layer(pool, before, step, to, after, tally));
    double measured = kn_now() - began;
    kn_layer_model exact = {.bits = bits_of(after)};
    for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++)
        exact.group_sizes.by_pairs[pairs] =
            tally->states.by_pairs[pairs] / KN_MAX(tally->groups.by_pairs[pairs], 1);
    double modelled = kn_layer_seconds(&exact, &tally->groups, step);
    if (modelled < gauge->shortest) return KNIGHT_OK;
    gauge->measured += measured;
    gauge->modelled += modelled;
    return KNIGHT_OK;
}

double kn_gauged_seconds(const kn_gauge *gauge, double modelled) {
    static const double PRIOR = 0.05; /* seconds, for which the model is taken at its word */
    return modelled * (gauge->measured + PRIOR / gauge->threads) / (gauge->modelled + PRIOR);
}
