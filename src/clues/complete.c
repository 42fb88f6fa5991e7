/* No one method suits all densities of clues, so five take turns (an algorithm portfolio):
 *
 *     method                     suits                           complete
 *     waypoints.c                up to 1 step in 15              no
 *     repair.c                   up to 1 in 4                    no
 *     shortlist.c                more                            yes, with nothing left out
 *     search/links.c             small boards                    yes
 *     gaps.c                     sparse clues, and few moves     yes
 *
 * Each round allows more work than the last, so the answer takes only a few times as long as the
 * best method would need alone. Work is counted, not timed, and so a seed always gives one tour. */
#include "clues/complete.h"

#include <string.h>

#include "base/memory.h"
#include "clues/attempt.h"
#include "clues/chains.h"
#include "cycle/solve.h"
#include "graph/arguments.h"
#include "search/each.h"
#include "search/steps.h"

/* The work for a whole share of the first round. Each later round gets a third more. */
enum { FIRST_ALLOWANCE = 16000000, GROWTH = 3 };

/* The work of finding a tour without clues, for each square. */
enum { SOLVER_WORK = 500 };

/* The work of a choice in the search by links, for each word of its sets of steps. */
enum { WORD_WORK = 30 };

/* Its first choice narrows all sets from scratch, which costs as much as so many later ones. */
enum { FIRST_CHOICE_COST = 8 };

/* The words that it may hold, which is 128 MiB. */
enum { MOST_WORDS = 1 << 24 };

/* For charge_debts: the work of a choice gap by gap, for each square; that of a trellis, for each
 * move; and the moves at which one is given up. */
enum { GAP_CHOICE_WORK = 30, DEBT_PER_MOVE = 35, DEBT_MOVES = 1 << 21 };

/* One in so many turns of the waypoints begins with any tour at all. */
enum { TURNS_PER_ANY_TOUR = 4 };

typedef enum method { WAYPOINTS, REPAIR, SHORTLIST, LINKS, GAPS } method;

typedef struct turn {
    method method;
    unsigned eighths; /* of the round's allowance */
} turn;

enum { TURNS = 5 };

/* The turns of a round. On a small board the search by links is quickest at any density. */
enum { SMALL_BOARD = 100 };
static const turn WHEN_SMALL[TURNS] = {
    {LINKS, 4}, {GAPS, 16}, {SHORTLIST, 2}, {REPAIR, 2}, {WAYPOINTS, 2}};

/* Density goes by the gaps, since a long run of clues leaves the other steps as free as ever. With
 * one step in n given at random, a gap has n steps on average. */
static const struct {
    uint32_t steps_per_gap; /* at least */
    turn turns[TURNS];
} BY_DENSITY[] = {{15, {{WAYPOINTS, 8}, {GAPS, 1}, {LINKS, 1}, {REPAIR, 4}, {SHORTLIST, 1}}},
                  {8, {{REPAIR, 8}, {GAPS, 2}, {LINKS, 1}, {WAYPOINTS, 2}, {SHORTLIST, 2}}},
                  {4, {{REPAIR, 8}, {SHORTLIST, 6}, {LINKS, 1}, {GAPS, 1}, {WAYPOINTS, 0}}},
                  {0, {{SHORTLIST, 12}, {REPAIR, 4}, {LINKS, 1}, {GAPS, 0}, {WAYPOINTS, 0}}}};

/* Squares have few moves if they average less than this, as the knight's do up to 15x15. The search
 * gap by gap then earns a full share of the sparsest clues. */
static const double FEW_MOVES = 6.5;
static const turn WHEN_FEW_MOVES[TURNS] = {
    {WAYPOINTS, 8}, {GAPS, 8}, {LINKS, 1}, {REPAIR, 2}, {SHORTLIST, 1}};

/* If there are few squares too, the board has too few tours for the waypoints, and that search
 * earns most of the work in the first two rows. Not so with stages: a fault in one would be sought
 * among the choices of another. */
enum { FEW_SQUARES = 256 };
static const turn WHEN_FEW_TOURS[TURNS] = {
    {GAPS, 32}, {WAYPOINTS, 4}, {REPAIR, 1}, {LINKS, 1}, {SHORTLIST, 1}};

typedef struct portfolio {
    kn_clue_search attempt;
    kn_interval *stages;
    unsigned waypoint_turns;
    kn_shortlist shortlist;
    bool has_tried_links; /* on a board too large for it */
    kn_gap_search *restless, *steady;
    int64_t credits[TURNS]; /* by method: the work that it may still do; negative if it overran */
} portfolio;

/* A tour that heeds only the first step and the last. If there is none, that is the answer. */
static knight_status find_any_tour(portfolio *all) {
    kn_clue_search *attempt = &all->attempt;
    const kn_pins *pins = attempt->pins;
    uint32_t count = pins->graph->count;
    kn_problem view = *pins->problem;
    view.pin_count = 0;
    view.ends[KN_START] = pins->vertices[0];
    view.ends[KN_END] = pins->vertices[count - 1];
    uint64_t seed = kn_random_next(&attempt->random);
    KN_TRY(kn_solve(attempt->meter.job, &view, &seed, NULL, attempt->tour, NULL));
    return kn_spend(&attempt->meter, (uint64_t)count * SOLVER_WORK);
}

/* Short legs are by far the better beginning, but they may block the doors of a floor plan. */
static knight_status try_waypoints(portfolio *all) {
    bool is_laid = false;
    if (++all->waypoint_turns % TURNS_PER_ANY_TOUR)
        KN_TRY(kn_lay_short_legs(&all->attempt, &is_laid));
    if (!is_laid) KN_TRY(find_any_tour(all));
    return kn_fit_waypoints(&all->attempt);
}

static bool keep_tour(void *user, const uint32_t *order) {
    kn_clue_search *attempt = user;
    memcpy(attempt->tour, order, attempt->pins->graph->count * sizeof *order);
    attempt->is_found = true;
    return false;
}

/* How deep a search by links may go. Each depth has the sets, and a word for each square. */
static uint64_t most_depths(const kn_pins *pins) {
    return MOST_WORDS / (kn_words_of_steps(pins->graph->count, pins->count) + pins->graph->count);
}

static knight_status search_links(kn_clue_search *attempt, kn_listing *listing) {
    listing->visit = keep_tour;
    listing->user = attempt;
    listing->random = &attempt->random;
    listing->knows_stages = true;
    listing->stages = attempt->pins->stages;
    KN_TRY(kn_each_tour(attempt->meter.job, attempt->pins->problem, listing, NULL));
    return listing->exhausted && !attempt->is_found ? KNIGHT_IMPOSSIBLE : KNIGHT_OK;
}

static knight_status try_links(portfolio *all) {
    kn_clue_search *attempt = &all->attempt;
    const kn_graph *graph = attempt->pins->graph;
    uint64_t words = kn_words_of_steps(graph->count, attempt->pins->count);
    uint64_t choice_work = words * WORD_WORK;
    uint64_t budget = (attempt->meter.limit - attempt->meter.work) / choice_work;
    if (budget < FIRST_CHOICE_COST || all->has_tried_links) return KNIGHT_OK;
    /* Each depth of the search has sets of its own. Where those of a whole tour would not fit, it
     * gets one turn, to find the contradictions that need few choices or none. */
    uint64_t depths = most_depths(attempt->pins);
    all->has_tried_links = depths < graph->count;
    if (depths == 0) return KNIGHT_OK;
    if (all->has_tried_links) budget = KN_MIN(budget, depths);
    KN_TRY(search_links(attempt, &(kn_listing){.budget = budget}));
    return kn_spend(&attempt->meter, budget * choice_work);
}

/* Its two kinds get half of the work each. */
static knight_status try_gaps(portfolio *all) {
    kn_clue_search *attempt = &all->attempt;
    if (attempt->pins->graph->count > KN_MOST_CHAINED) return KNIGHT_OK;
    uint64_t limit = attempt->meter.limit;
    attempt->meter.limit -= (limit - attempt->meter.work) / 2;
    KN_TRY(kn_fill_gaps(attempt, true, &all->restless));
    attempt->meter.limit = limit;
    return attempt->is_found ? KNIGHT_OK : kn_fill_gaps(attempt, false, &all->steady);
}

static knight_status try_method(portfolio *all, method chosen) {
    switch (chosen) {
    case WAYPOINTS: return try_waypoints(all);
    case REPAIR: return kn_repair_walk(&all->attempt);
    case SHORTLIST: return kn_search_shortlists(&all->attempt, &all->shortlist);
    case GAPS: return try_gaps(all);
    default: return try_links(all);
    }
}

static knight_status take_turn(portfolio *all, turn own, uint64_t allowance) {
    kn_meter *meter = &all->attempt.meter;
    int64_t *credit = &all->credits[own.method];
    *credit += (int64_t)(allowance / 8 * own.eighths);
    if (*credit <= 0) return KNIGHT_OK;
    uint64_t before = meter->work;
    meter->limit = before + (uint64_t)*credit;
    knight_status status = try_method(all, own.method);
    *credit -= (int64_t)(meter->work - before);
    return status;
}

/* The row of BY_DENSITY. */
static size_t density_of(const kn_clue_search *attempt) {
    const kn_pins *pins = attempt->pins;
    /* Only the waypoints can always go on, so they must then have a share. */
    if (attempt->has_no_trellis) return 0;
    uint32_t steps_per_gap = (pins->graph->count - pins->count) / kn_count_gaps(pins);
    size_t row = 0;
    while (steps_per_gap < BY_DENSITY[row].steps_per_gap) row++;
    return row;
}

static const turn *turns_for(const kn_clue_search *attempt) {
    if (attempt->pins->graph->count <= SMALL_BOARD) return WHEN_SMALL;
    size_t row = density_of(attempt);
    if (!attempt->has_few_moves || row > 1) return BY_DENSITY[row].turns;
    if (attempt->pins->graph->count <= FEW_SQUARES && !attempt->pins->stages) return WHEN_FEW_TOURS;
    return row == 0 ? WHEN_FEW_MOVES : BY_DENSITY[row].turns;
}

/* Some methods cannot stop before they have done much work, which may be more than the others need
 * in all. Those begin in debt: the search gap by gap, and with sparse clues those that build a
 * trellis. */
static void charge_debts(portfolio *all) {
    const kn_graph *graph = all->attempt.pins->graph;
    if (graph->count <= SMALL_BOARD) return;
    uint64_t squares = KN_MIN(graph->count, MOST_WORDS);
    all->credits[GAPS] = -(int64_t)(squares * squares * GAP_CHOICE_WORK);
    if (density_of(&all->attempt) > 0) return;
    uint64_t arcs = graph->first[graph->count];
    uint64_t moves = KN_MIN(arcs * squares, DEBT_MOVES);
    all->credits[REPAIR] = all->credits[SHORTLIST] = -(int64_t)(moves * DEBT_PER_MOVE);
}

static knight_status run_rounds(portfolio *all) {
    kn_clue_search *attempt = &all->attempt;
    const kn_graph *graph = attempt->pins->graph;
    attempt->has_few_moves = graph->first[graph->count] < FEW_MOVES * graph->count;
    charge_debts(all);
    for (uint64_t allowance = FIRST_ALLOWANCE; !attempt->is_found;) {
        const turn *turns = turns_for(attempt);
        for (int i = 0; i < TURNS && !attempt->is_found; i++)
            KN_TRY(take_turn(all, turns[i], allowance));
        allowance += allowance / GROWTH;
    }
    return KNIGHT_OK;
}

static knight_status fit_pins(portfolio *all, kn_pins *pins, bool is_seeded, kn_reason *why) {
    bool has_one_gap = pins->graph->count >= 3 && kn_count_gaps(pins) <= 1;
    if (!has_one_gap)
        KN_TRY(kn_find_stages(all->attempt.meter.job, pins->problem, &all->stages, why));
    pins->stages = all->stages;
    knight_status status =
        has_one_gap ? kn_fill_one_gap(&all->attempt, is_seeded) : run_rounds(all);
    if (status != KNIGHT_IMPOSSIBLE) return status;
    return kn_refute(why, kn_because(has_one_gap ? KN_CLUES_LEAVE_NO_TOUR : KN_CLUES_SEARCHED));
}

knight_status kn_solve_with_pins(knight_job *job, const kn_problem *problem, const uint64_t *seed,
                                 uint32_t *order, kn_reason *why) {
    if (problem->pin_count == 0) return kn_solve(job, problem, seed, NULL, order, why);
    kn_pins pins;
    portfolio all = {.attempt = {.meter = kn_meter_for(job, "searching"),
                                 .random = kn_random_new(seed ? *seed : 0, 0),
                                 .pins = &pins,
                                 .tour = order}};
    knight_status status = kn_list_pins(job, problem, &pins, why);
    if (status == KNIGHT_OK) status = kn_rule_out(job, problem, why);
    if (status == KNIGHT_OK) status = fit_pins(&all, &pins, seed != NULL, why);
    assert(status != KNIGHT_OK || kn_is_answer(problem, order));
    kn_shortlist_free(&all.shortlist);
    kn_free(all.stages);
    kn_gap_search_free(all.restless);
    kn_gap_search_free(all.steady);
    kn_free(pins.vertices);
    return status;
}
