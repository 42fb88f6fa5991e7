/* Forecasts, and the refusal of what they show to be hopeless.
 *
 * A forecast goes through the count as usual, but each part adds its cost and no tours. */
#include <math.h>

#include "api/count/counter.h"
#include "base/machine.h"
#include "base/phrase.h"
#include "count/method.h"
#include "search/each.h"

static const double YEAR = 365.25 * 24 * 60 * 60;

/* Nobody waits for longer; unless the count can be stopped and resumed, or given to more ranks. */
static const double LONGEST_WAIT = YEAR, LONGEST_SHARED_WAIT = 100 * YEAR;

/* A forecast of so much may be wrong by a factor of a few. */
static const double MEMORY_MARGIN = 4;

/* In seconds of one core: for all the parts of a forecast, and for the look at a part that might be
 * hopeless. */
static const double FORECAST_TIME = 3, GLANCE_TIME = 0.4;

/* Likewise, for the patterns of a vast part. If they take longer, the guess has to do. */
static const double PLANNING_TIME = 0.5;

/* Of the guess at a sweep's states (graph/order/guess.h): below the first, it is surely within
 * reach, and above the last surely not. The guess is far too low where squares have many moves. */
static const double DOUBTFUL_STATES = 1e10, VAST_STATES = 1e13, HOPELESS_STATES = 1e19;

/* For each guessed state, as on closed 9x10: the time, and the bytes of the largest layer. */
static const double SECONDS_PER_GUESSED_STATE = 3e-8, BYTES_PER_GUESSED_STATE = 3;

/* A search with a cache may take far less than its tree, and cannot be forecast when it is long.
 * But so large a tree has more tours than it can count, or more states than it can cache. */
static const double HOPELESS_CACHED_TREE = 1e26;

/* The first part is the largest, as a rule. */
double kn_time_to_forecast(kn_counter *counter) {
    if (!counter->forecast) return GLANCE_TIME;
    counter->parts_forecast++;
    return FORECAST_TIME / (counter->parts_forecast * (counter->parts_forecast + 1.0));
}

knight_status kn_heed_cost(const kn_counter *counter, kn_cost cost) {
    knight_job *job = counter->job;
    if (counter->forecast) {
        kn_add_cost(counter->forecast, cost);
        return KNIGHT_OK;
    }
    const knight_cluster *cluster = counter->options.cluster;
    double seconds = cost.seconds / (cluster ? cluster->ranks : 1);
    if (seconds > (cluster || counter->options.checkpoint ? LONGEST_SHARED_WAIT : LONGEST_WAIT))
        return KN_FAIL(
            job, KNIGHT_UNDECIDED,
            "this board is too wide or long to count: that would take roughly %.2g years, and "
            "%s of memory",
            seconds / YEAR, kn_size_name(cost.bytes).text);
    if (cost.least_bytes > MEMORY_MARGIN * (double)job->memory_limit)
        return KN_FAIL(job, KN_OVER_LIMIT,
                       "this board is too wide to count: a sweep would need roughly %s of memory "
                       "or more, and the limit is %s",
                       kn_size_name(cost.least_bytes).text,
                       kn_size_name((double)job->memory_limit).text);
    return KNIGHT_OK;
}

static knight_status forecast_listing(const kn_counter *counter, const kn_problem *problem,
                                      kn_cost *cost, double *choices) {
    enum { CHOICES = 1 << 16 };
    knight_job *job = counter->job;
    *choices = 0;
    *cost = (kn_cost){0};
    if (problem->graph.count < 3) return KNIGHT_OK;
    /* A choice under clues takes time for every step. */
    uint64_t budget = problem->pin_count ? 1 + CHOICES * 8 / (problem->graph.count + 8) : CHOICES;
    kn_random random = kn_random_new(0, 0);
    kn_listing listing = {.budget = budget, .random = &random, .estimated_choices = choices};
    double began = kn_now();
    knight_status status = kn_each_tour(job, problem, &listing, NULL);
    if (status != KNIGHT_IMPOSSIBLE) KN_TRY(status);
    *cost = (kn_cost){.seconds = *choices * (kn_now() - began) / (double)budget,
                      .bytes = (double)job->memory_peak};
    return KNIGHT_OK;
}

knight_status kn_weigh_listing(const kn_counter *counter, const kn_problem *problem) {
    kn_cost cost;
    double choices;
    KN_TRY(forecast_listing(counter, problem, &cost, &choices));
    if (cost.seconds > LONGEST_SHARED_WAIT)
        return KN_FAIL(counter->job, KNIGHT_UNDECIDED,
                       "this board is too wide to count: no sweep can take it, and listing its "
                       "tours would take more than a century");
    if (counter->forecast) kn_add_cost(counter->forecast, cost);
    return KNIGHT_OK;
}

/* The planning is done for real, so its time is known. */
static knight_status forecast_task(kn_counter *counter, const kn_problem *problem,
                                   const kn_network *network, const kn_recipe *recipe,
                                   kn_cost *cost) {
    knight_job *job = counter->job;
    double guess = recipe->guessed_states;
    double limit = (double)job->memory_limit;
    double repeats = KN_MAX(guess * BYTES_PER_GUESSED_STATE / limit, 1);
    *cost = (kn_cost){guess * SECONDS_PER_GUESSED_STATE * repeats, limit, 0};
    if (guess > HOPELESS_STATES) return KNIGHT_OK;
    /* A glance shows a vast part to be hopeless. A doubtful one needs a whole forecast, and takes
     * minutes at least, so it can spare the time. */
    bool is_doubtful = !counter->forecast && guess <= VAST_STATES;
    kn_recipe hurried = *recipe;
    hurried.planning_time = is_doubtful ? FORECAST_TIME : 0;
    if (guess > VAST_STATES) hurried.planning_time = PLANNING_TIME;
    double began = kn_now();
    kn_task *task;
    knight_status status = kn_make_task(job, problem, network, &hurried, &task);
    if (status == KNIGHT_UNDECIDED) return kn_poll(job);
    KN_TRY(status);
    assert(task); /* a new recipe always fits its board */
    double planning = kn_now() - began;
    double seconds = is_doubtful ? FORECAST_TIME : kn_time_to_forecast(counter);
    status = kn_forecast_task(task, seconds, cost);
    cost->seconds += planning;
    task->release(task);
    return status;
}

knight_status kn_weigh_recipe(kn_counter *counter, const kn_problem *problem,
                              const kn_network *network, const kn_recipe *recipe) {
    kn_cost cost = {0};
    if (recipe->method == KN_MEMOISED_SEARCH) {
        double choices;
        KN_TRY(forecast_listing(counter, problem, &cost, &choices));
        if (choices > HOPELESS_CACHED_TREE) return kn_heed_cost(counter, cost);
    }
    if (!counter->forecast && recipe->guessed_states < DOUBTFUL_STATES) return KNIGHT_OK;
    KN_TRY(forecast_task(counter, problem, network, recipe, &cost));
    return kn_heed_cost(counter, cost);
}
