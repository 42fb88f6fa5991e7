/* Sequential Monte Carlo, with the resampling of Fearnhead and Clifford: a stochastic beam search.
 *
 * An exact sweep would give each state a weight, the number of pasts that lead to it, and after the
 * last turn the one weight left would be the count. Here a successor may be dropped. If it is kept
 * with chance p, and its weight is then divided by p, its expected weight is what it was. So the
 * last weight is right on average, whatever the chances.
 *
 * They only decide the variance. A state's score is its weight times the guess at its completions.
 * Take the threshold to be the sum of all successors' scores over the number that may be kept. One
 * that scores at least that is kept as it is. Any other is kept with chance score / threshold, and
 * then scores the threshold. The draws are systematic: lay the small scores end to end, and keep
 * those that a comb with teeth one threshold apart, put down at random, points at. */
#include "frontier/estimate/beam.h"

#include "base/memory.h"
#include "base/meter.h"
#include "frontier/state.h"

enum {
    SAFE_PRODUCT = 10, /* so many factors of a guess fit a double */
    FEW_OFFERS = 10    /* with more, the states of a turn hardly share their fans */
};

typedef struct branch {
    double gain; /* the successor's score over its parent's */
    kn_taken choice;
} branch;

/* The branches of a state. They depend only on the needs of the square and of its targets, so each
 * fan is worked out once in a turn. */
typedef struct fan {
    double gain; /* of all its branches */
    uint32_t first;
    uint32_t count;
    uint32_t turns_done; /* when it was made, plus 1 */
} fan;

typedef struct generation {
    kn_table states;
    double *scores;
} generation;

typedef struct beam {
    knight_job *job;
    kn_item item;
    const kn_schedule *schedule;
    const kn_guess *guess;
    uint32_t most_states;
    kn_random *random;

    uint32_t source; /* whose turn it is */
    generation parents;
    generation successors;
    uint32_t *fan_of; /* each parent */
    fan *fans;        /* by place_of_fan; a hash table made a run a quarter slower */
    branch *branches;
    size_t branch_count, branch_capacity;
} beam;

static unsigned most_offers(const kn_schedule *schedule) {
    unsigned most = 0;
    for (uint32_t source = 0; source < schedule->squares; source++)
        most = KN_MAX(most, schedule->turns[source].offer_count);
    return most;
}

static size_t most_fans(const kn_schedule *schedule, size_t parents) {
    unsigned offers = most_offers(schedule);
    size_t fans = 3;
    for (unsigned i = 0; i < KN_MIN(offers, FEW_OFFERS); i++) fans *= 3;
    return offers > FEW_OFFERS ? KN_MAX(fans, parents) : fans;
}

/* The needs, as digits in base 3. */
static uint32_t place_of_fan(const kn_turn *turn, const uint8_t *state, uint32_t parent) {
    if (turn->offer_count > FEW_OFFERS) return parent;
    uint32_t digits = kn_need(state, turn->slot);
    for (unsigned i = 0; i < turn->offer_count; i++)
        digits = 3 * digits + kn_need(state, turn->offers[i].slot);
    return digits;
}

static double gain_of(const beam *run, const uint8_t *state, kn_taken choice) {
    const kn_turn *turn = &run->schedule->turns[run->source];
    const kn_offer_guess *guess = kn_guess_of_offers(run->guess, run->schedule, run->source);
    double before = run->guess->turns[run->source].by_need[kn_need(state, turn->slot)];
    double after = 1;
    for (unsigned i = 0; i < turn->offer_count; i++) {
        if (i >= SAFE_PRODUCT) {
            after /= before;
            before = 1;
        }
        unsigned need = kn_need(state, turn->offers[i].slot);
        before *= guess[i].before.by_need[need];
        after *= guess[i].after.by_need[need - (choice >> i & 1)];
    }
    assert(before > 0 && after > 0);
    return after / before;
}

static knight_status make_fan(beam *run, const uint8_t *state, fan *made) {
    kn_taken choices[KN_MOST_CHOICES + 1];
    unsigned count = kn_list_choices(&run->schedule->turns[run->source], state, choices);
    KN_TRY(kn_reserve(run->job, &run->branches, &run->branch_capacity,
                      run->branch_count + count + 1, sizeof *run->branches));
    *made =
        (fan){.first = (uint32_t)run->branch_count, .count = count, .turns_done = run->source + 1};
    for (unsigned i = 0; i < count; i++) {
        double gain = gain_of(run, state, choices[i]);
        run->branches[run->branch_count++] = (branch){.gain = gain, .choice = choices[i]};
        made->gain += gain;
    }
    return KNIGHT_OK;
}

/* Finds each parent's fan, and with that the number of successors and the sum of their scores. */
static knight_status survey(beam *run, uint64_t *successors, double *total) {
    const kn_turn *turn = &run->schedule->turns[run->source];
    uint64_t count = 0;
    double sum = 0;
    run->branch_count = 0;
    for (uint32_t parent = 0; parent < run->parents.states.count; parent++) {
        const uint8_t *state = kn_state_at(&run->parents.states, parent);
        run->fan_of[parent] = place_of_fan(turn, state, parent);
        fan *own = &run->fans[run->fan_of[parent]];
        if (own->turns_done != run->source + 1) KN_TRY(make_fan(run, state, own));
        count += own->count;
        sum += run->parents.scores[parent] * own->gain;
    }
    *successors = count;
    *total = sum;
    return KNIGHT_OK;
}

static void keep(beam *run, uint32_t parent, kn_taken choice, double score) {
    generation *next = &run->successors;
    uint32_t known = next->states.count;
    uint32_t number = kn_add_successor(&next->states, run->schedule, run->source,
                                       kn_state_at(&run->parents.states, parent), choice);
    if (number == KN_NO_ENTRY) return;
    if (number == known) next->scores[number] = 0;
    next->scores[number] += score;
}

/* Scores are multiplied by `scale`, and the threshold is in those terms; if it is 0, all are kept.
 */
static knight_status resample(beam *run, double scale, double threshold) {
    double to_next_tooth = threshold * ldexp((double)(kn_random_next(run->random) >> 11), -53);
    for (uint32_t parent = 0; parent < run->parents.states.count; parent++) {
        if (parent == 0 || kn_is_due_in_pass(parent)) {
            KN_TRY(kn_progress(run->job, "estimating", KN_UNKNOWN));
            if (kn_is_abandoned(run->item)) return KNIGHT_UNDECIDED;
        }
        const fan *own = &run->fans[run->fan_of[parent]];
        double parent_score = run->parents.scores[parent] * scale;
        for (uint32_t i = own->first; i < own->first + own->count; i++) {
            double score = parent_score * run->branches[i].gain;
            if (score < threshold) {
                to_next_tooth -= score;
                if (to_next_tooth >= 0) continue;
                to_next_tooth += threshold;
                score = threshold;
            }
            keep(run, parent, run->branches[i].choice, score);
        }
    }
    return KNIGHT_OK;
}

/* The comb can have one tooth more than its share, and rounding may add another. */
static size_t room_for(uint32_t most_states) { return (size_t)most_states + 2; }

/* `result->count` is the unit of the scores, and takes up the scale that keeps their sum near 1. */
static knight_status take_turn(beam *run, kn_run *result) {
    uint64_t successors;
    double total;
    KN_TRY(survey(run, &successors, &total));
    int shift;
    double scaled_total = frexp(total, &shift);
    result->count.exponent += shift;
    bool all_fit = successors <= run->most_states;
    result->is_exact &= all_fit;
    size_t room = all_fit ? (size_t)successors : room_for(run->most_states);
    KN_TRY(kn_table_reset(run->job, &run->successors.states, room));
    KN_TRY(resample(run, ldexp(1, -shift), all_fit ? 0 : scaled_total / run->most_states));
    KN_SWAP(run->parents, run->successors);
    return KNIGHT_OK;
}

static knight_status sweep(beam *run, kn_run *result) {
    KN_TRY(kn_begin_states(run->job, &run->parents.states, run->schedule));
    run->parents.scores[0] = 1;
    *result = (kn_run){.count = run->guess->at_first, .states = run->most_states, .is_exact = true};
    for (run->source = 0; run->source < run->schedule->squares; run->source++)
        KN_TRY(take_turn(run, result));
    assert(run->parents.states.count <= 1);
    double last_score = run->parents.states.count ? run->parents.scores[0] : 0;
    result->count = kn_scaled_times(result->count, last_score);
    return KNIGHT_OK;
}

knight_status kn_run_beam(knight_job *job, const kn_schedule *schedule, const kn_guess *guess,
                          uint32_t most_states, kn_random *random, kn_item item, kn_run *result) {
    beam run = {.job = job,
                .item = item,
                .schedule = schedule,
                .guess = guess,
                .most_states = most_states,
                .random = random,
                .parents.states = kn_table_of_states(schedule),
                .successors.states = kn_table_of_states(schedule)};
    run.parents.scores = kn_alloc_raw(job, room_for(most_states), sizeof(double));
    run.successors.scores = kn_alloc_raw(job, room_for(most_states), sizeof(double));
    run.fan_of = kn_alloc_raw(job, room_for(most_states), sizeof *run.fan_of);
    run.fans = kn_alloc(job, most_fans(schedule, room_for(most_states)), sizeof *run.fans);
    bool has_memory = run.parents.scores && run.successors.scores && run.fan_of && run.fans;
    knight_status status = has_memory ? sweep(&run, result) : kn_no_memory();
    kn_table_free(&run.parents.states);
    kn_table_free(&run.successors.states);
    kn_free(run.parents.scores);
    kn_free(run.successors.scores);
    kn_free(run.fan_of);
    kn_free(run.fans);
    kn_free(run.branches);
    return status;
}

double kn_beam_bytes(const kn_schedule *schedule, uint32_t most_states) {
    /* A hash table has up to four places for a state. An array that grows may be twice what is
     * needed, and while it moves its old self exists too. */
    double per_state = (double)kn_state_size(schedule) + 4 * sizeof(uint32_t);
    double growing = 3 * 2 * per_state;
    double fixed = 2 * sizeof(double) + sizeof(uint32_t);
    double fans = (double)most_fans(schedule, room_for(most_states));
    /* A fan of few offers has a few branches on average; any other may have all pairs. */
    double offers = most_offers(schedule);
    double per_fan =
        offers > FEW_OFFERS ? offers * offers / 2 : schedule->problem->graph.most_moves;
    double branches = 3 * KN_MIN(fans, (double)most_states) * per_fan * sizeof(branch);
    return (double)room_for(most_states) * (growing + fixed) + fans * sizeof(fan) + branches;
}
