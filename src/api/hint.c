/* Hints. The rules are sound only if there is a solution, so that is made sure of first: a player
 * who has gone wrong should hear so, and not be led on. Where all rules are stuck, the solver plays
 * out each square that a step could take. */
#include <inttypes.h>

#include "api/tour.h"
#include "base/memory.h"
#include "base/phrase.h"
#include "base/scoped.h"
#include "clues/complete.h"
#include "grid/pose.h"
#include "puzzle/deduce.h"
#include "puzzle/mistakes.h"

typedef struct hinter {
    knight_job *job;
    const knight_board *puzzle;
    kn_problem problem;
    kn_sheet sheet;
    uint32_t *solution; /* NULL if the rules alone finish the puzzle */
    uint32_t *other;    /* likewise; room for another */
    uint32_t *varies;   /* for each step: two solutions have it on different squares */
} hinter;

static knight_status require_solution(hinter *hints, knight_closure closure, kn_reason *why) {
    kn_sheet *sheet = &hints->sheet;
    KN_TRY(kn_pose(hints->job, hints->puzzle, closure, &hints->problem, why));
    knight_status status = kn_sheet_open(sheet, hints->job, &hints->problem);
    if (status != KNIGHT_IMPOSSIBLE) {
        KN_TRY(status);
        KN_TRY(kn_deduce_all(sheet, kn_thorough_player(sheet, KNIGHT_DIFFICULTY_MEDIUM)));
        bool is_solved = kn_is_solved(sheet);
        kn_erase_deductions(sheet);
        if (is_solved) return KNIGHT_OK;
    }
    size_t steps = sheet->steps;
    hints->solution = kn_alloc(hints->job, 3 * steps + 1, sizeof *hints->solution);
    if (!hints->solution) return kn_no_memory();
    hints->other = hints->solution + steps;
    hints->varies = hints->other + steps;
    KN_TRY(kn_solve_with_pins(hints->job, &hints->problem, NULL, hints->solution, why));
    return kn_verify_order(hints->job, hints->puzzle, &hints->problem, hints->solution, NULL);
}

/* Looks for a solution with the step on this vertex, and notes how it differs from the first. */
static knight_status try_vertex(hinter *hints, uint32_t step, uint32_t vertex) {
    kn_sheet *sheet = &hints->sheet;
    kn_place(sheet, step, vertex);
    kn_problem guess = hints->problem;
    guess.steps = sheet->step_on;
    guess.pin_count = sheet->placed;
    knight_status status = kn_solve_with_pins(hints->job, &guess, NULL, hints->other, NULL);
    kn_erase(sheet, step);
    for (uint32_t i = 0; i < sheet->steps && status == KNIGHT_OK; i++)
        hints->varies[i + 1] |= hints->other[i] != hints->solution[i];
    return status == KNIGHT_IMPOSSIBLE ? KNIGHT_OK : status;
}

static uint32_t count_empty_neighbours(const kn_sheet *sheet, uint32_t vertex) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < kn_degree(&sheet->graph, vertex); i++)
        count += !sheet->step_on[kn_heads(&sheet->graph, vertex)[i]];
    return count;
}

/* The open step beside the anchor, unless it is known not to be forced; else 0. */
static uint32_t step_to_try(const hinter *hints, uint32_t anchor, kn_direction direction) {
    uint32_t step = kn_open_step_beside(&hints->sheet, anchor, direction);
    return hints->varies[step] ? 0 : step;
}

/* Of the steps beside a placed one that may yet be forced, that with the fewest squares to try. The
 * span is their number. */
static kn_deduction choose_trial(const hinter *hints) {
    const kn_sheet *sheet = &hints->sheet;
    kn_deduction best = {.rule = KNIGHT_RULE_NONE, .span = UINT32_MAX};
    for (uint32_t anchor = 1; anchor <= sheet->steps; anchor++) {
        if (!kn_is_placed(sheet, anchor)) continue;
        kn_deduction trial = {.rule = KNIGHT_RULE_TRIAL};
        trial.span = count_empty_neighbours(sheet, sheet->vertex_of[anchor]);
        if (trial.span >= best.span) continue;
        uint32_t later = step_to_try(hints, anchor, KN_LATER);
        uint32_t earlier = step_to_try(hints, anchor, KN_EARLIER);
        if (later) {
            trial.step = later;
            trial.step_before = anchor;
        } else {
            trial.step = earlier;
            trial.step_after = anchor;
        }
        if (trial.step) best = trial;
    }
    return best;
}

static uint32_t anchor_of(const kn_deduction *found) {
    return found->step_before ? found->step_before : found->step_after;
}

static knight_status deduce_by_trial(hinter *hints, kn_deduction *found) {
    const kn_sheet *sheet = &hints->sheet;
    assert(hints->solution);
    for (*found = choose_trial(hints); found->rule; *found = choose_trial(hints)) {
        found->vertex = hints->solution[found->step - 1];
        uint32_t from = sheet->vertex_of[anchor_of(found)];
        for (uint32_t i = 0; i < kn_degree(&sheet->graph, from) && !hints->varies[found->step];
             i++) {
            uint32_t vertex = kn_heads(&sheet->graph, from)[i];
            if (!sheet->step_on[vertex] && vertex != found->vertex)
                KN_TRY(try_vertex(hints, found->step, vertex));
        }
        if (!hints->varies[found->step]) return KNIGHT_OK;
    }
    return KN_FAIL(hints->job, KNIGHT_UNDECIDED,
                   "several tours fit, and they differ in every step next to a placed one, so no "
                   "next step can be deduced");
}

static void say_why(kn_phrase *words, const kn_deduction *found) {
    unsigned anchor = anchor_of(found);
    unsigned goal = found->step_before ? found->step_after : 0;
    unsigned span = found->span;
    if (found->rule == KNIGHT_RULE_TWO_WAYS)
        kn_say(words,
               "that square has only two ways left in or out, so it must use both, and one of them "
               "leads to %u",
               anchor);
    else if (found->rule == KNIGHT_RULE_ONLY_STEP)
        kn_say(words, "that square must be visited, and no chain of moves over empty squares "
                      "reaches it at any other step");
    else if (found->rule == KNIGHT_RULE_TRIAL)
        kn_say(words,
               "no rule applies, but of the %u empty squares a move from %u, trial shows that only "
               "this one does not lead to a dead end",
               span, anchor);
    else if (goal && span == 1)
        kn_say(words, "no other empty square is a move from both %u and %u", anchor, goal);
    else if (goal)
        kn_say(words, "every chain of %u moves over empty squares from %u to %u has it there",
               span + 1, anchor, goal);
    else if (span == 1)
        kn_say(words, "no other empty square is a move from %u", anchor);
    else
        kn_say(words, "every chain of %u moves over empty squares %s from %u has it there", span,
               found->step_before ? "on" : "back", anchor);
}

static knight_difficulty difficulty_of(knight_rule rule) {
    if (rule == KNIGHT_RULE_SHORT_CHAIN) return KNIGHT_DIFFICULTY_EASY;
    return rule == KNIGHT_RULE_TRIAL ? KNIGHT_DIFFICULTY_HARD : KNIGHT_DIFFICULTY_MEDIUM;
}

static void put_in_words(const hinter *hints, const kn_deduction *found, knight_hint *hint) {
    *hint = (knight_hint){.rule = found->rule,
                          .difficulty = difficulty_of(found->rule),
                          .step = found->step,
                          .square = kn_graph_square(&hints->problem.graph, found->vertex),
                          .step_before = found->step_before,
                          .step_after = found->step_after};
    kn_phrase words = {0};
    kn_say(&words, "Step %" PRIu32 " is on %s: ", found->step,
           kn_square_name(hints->puzzle, hint->square).text);
    say_why(&words, found);
    snprintf(hint->sentence, sizeof hint->sentence, "%.*s.", (int)sizeof hint->sentence - 2,
             words.text);
}

static void name_suspects(const hinter *hints, kn_suspects suspects, knight_square *squares) {
    kn_phrase words = {0};
    kn_say(&words, "%s. Without ", knight_job_message(hints->job));
    for (uint32_t i = 0; i < suspects.count; i++) {
        uint32_t vertex = suspects.vertices[i];
        squares[i] = kn_graph_square(&hints->problem.graph, vertex);
        if (i < KN_NAMED_SQUARES)
            kn_say(&words, "%sstep %" PRIu32 " on %s", i ? " or " : "",
                   hints->problem.steps[vertex], kn_square_name(hints->puzzle, squares[i]).text);
    }
    if (suspects.count > KN_NAMED_SQUARES) kn_say(&words, " or another");
    kn_say(&words, ", %s", suspects.leave_one_tour ? "exactly one tour fits" : "several tours fit");
    knight_reason reason = knight_job_reason(hints->job);
    kn_explain(hints->job, "%s", words.text);
    kn_blame(hints->job, reason, squares, suspects.count);
}

/* The verdict stands even if a limit stops the search for the mistake. */
static knight_status report_mistake(hinter *hints, knight_closure closure, kn_reason *why) {
    kn_suspects suspects;
    KN_SCOPED_BLOCK knight_square *squares = NULL;
    knight_status status = kn_find_suspects(hints->job, &hints->problem, &suspects);
    if (status == KNIGHT_OK && suspects.count) {
        squares = kn_alloc_raw(hints->job, suspects.count, sizeof *squares);
        if (!squares) status = kn_no_memory();
    }
    if (status != KNIGHT_SYSTEM_ERROR) status = KNIGHT_IMPOSSIBLE;
    kn_report_reason(hints->job, hints->puzzle, (kn_demand){.closure = closure}, status, why);
    if (squares) name_suspects(hints, suspects, squares);
    kn_free(suspects.vertices);
    return status;
}

static knight_status find_hint(hinter *hints, knight_closure closure, knight_hint *hint) {
    kn_sheet *sheet = &hints->sheet;
    const knight_board *puzzle = hints->puzzle;
    KN_TRY(kn_require_tour_board(hints->job, puzzle, closure));
    if (!kn_has_pins(puzzle))
        return KN_FAIL(hints->job, KNIGHT_BAD_INPUT,
                       "a hint needs a puzzle: this board has no step placed to reason from");
    kn_reason why = {0};
    knight_status status = require_solution(hints, closure, &why);
    if (status == KNIGHT_IMPOSSIBLE) return report_mistake(hints, closure, &why);
    KN_TRY(status);
    if (sheet->placed == sheet->steps) {
        *hint = (knight_hint){.sentence = "The puzzle is finished: every step is in its place."};
        return KNIGHT_OK;
    }
    kn_deduction found;
    KN_TRY(kn_simplest_deduction(sheet, &found));
    if (!found.rule) KN_TRY(deduce_by_trial(hints, &found));
    put_in_words(hints, &found, hint);
    return KNIGHT_OK;
}

knight_status knight_find_hint(knight_job *job, const knight_board *puzzle, knight_closure closure,
                               knight_hint *hint) {
    hinter hints = {.job = job, .puzzle = puzzle};
    *hint = (knight_hint){0};
    knight_status status = find_hint(&hints, closure, hint);
    kn_sheet_close(&hints.sheet);
    kn_problem_free(&hints.problem);
    kn_free(hints.solution);
    return kn_public_status(status);
}
