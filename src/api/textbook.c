/* The textbook methods on a board: the order of its moves, their letters in a trace, the words for
 * a dead end, and which of the tours that a search meets belong in a listing. */
#include "textbook/textbook.h"

#include <inttypes.h>

#include "api/relay.h"
#include "api/tour.h"
#include "base/scoped.h"
#include "board/moves.h"
#include "graph/arguments.h"
#include "grid/pose.h"
#include "text/order.h"

static void sort_ways(const knight_board *board, const uint8_t order[KN_MOST_MOVES],
                      kn_graph *graph, uint32_t vertex) {
    uint32_t *ways = graph->heads + graph->first[vertex];
    uint32_t degree = kn_degree(graph, vertex);
    knight_square from = kn_graph_square(graph, vertex);
    uint32_t sorted = 0;
    for (int rank = 0; rank < board->move_count; rank++) {
        knight_square to;
        if (!kn_move(board, from, order[rank], &to)) continue;
        uint32_t place = sorted;
        while (place < degree && graph->cells[ways[place]] != kn_cell_of(board, to)) place++;
        if (place == degree) continue; /* it is forbidden, or an earlier move has led there too */
        KN_SWAP(ways[place], ways[sorted]);
        sorted++;
    }
}

/* Four times the square of the distance from the centre, which makes it a whole number. */
static uint64_t remoteness(const knight_board *board, const kn_graph *graph, uint32_t vertex) {
    int64_t sides[KNIGHT_MAX_SIDES];
    int64_t numbers[KNIGHT_MAX_SIDES];
    size_t count = knight_board_sides(board, sides);
    knight_board_numbers(board, kn_graph_square(graph, vertex), numbers);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t twice = 2 * numbers[i] - (sides[i] - 1);
        sum += (uint64_t)(twice * twice);
    }
    return sum;
}

/* An insertion sort, which keeps the order of the ways that lead equally far out. */
static knight_status sort_outward(knight_job *job, const knight_board *board, kn_graph *graph) {
    KN_SCOPED_BLOCK uint64_t *keys = kn_alloc_raw(job, graph->count, sizeof *keys);
    if (!keys) return kn_no_memory();
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        KN_TRY(kn_poll_in_pass(job, vertex));
        keys[vertex] = remoteness(board, graph, vertex);
    }
    kn_meter meter = kn_meter_for(job, NULL);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        uint32_t *ways = graph->heads + graph->first[vertex];
        KN_TRY(kn_spend(&meter, kn_work_round(graph, graph->most_moves)));
        for (uint32_t sorted = 1; sorted < kn_degree(graph, vertex); sorted++) {
            uint32_t way = ways[sorted];
            uint32_t place = sorted;
            for (; place > 0 && keys[ways[place - 1]] < keys[way]; place--)
                ways[place] = ways[place - 1];
            ways[place] = way;
        }
    }
    return KNIGHT_OK;
}

/* The graph has its arcs in the order of the letters, unless another is asked for. */
static knight_status pose_in_order(knight_job *job, const knight_board *board,
                                   const knight_tour_options *options, kn_problem *problem,
                                   kn_reason *why) {
    KN_TRY(options->no_proofs ? kn_compile(job, board, options->closure, problem)
                              : kn_pose(job, board, options->closure, problem, why));
    uint8_t order[KN_MOST_MOVES];
    KN_TRY(kn_parse_order(job, board, options->order, order));
    for (uint32_t vertex = 0; vertex < problem->graph.count && options->order; vertex++) {
        KN_TRY(kn_poll_in_pass(job, vertex));
        sort_ways(board, order, &problem->graph, vertex);
    }
    if (options->ties == KNIGHT_TIES_OUTWARD) return sort_outward(job, board, &problem->graph);
    /* One move looks three deep without a poll. No piece has so many moves, even in a box. */
    enum { MOST_FOR_LOOKAHEAD = 512 };
    if (options->ties == KNIGHT_TIES_LOOKAHEAD && problem->graph.most_moves > MOST_FOR_LOOKAHEAD)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "to look ahead, a vertex may have at most %d neighbours",
                       MOST_FOR_LOOKAHEAD);
    return KNIGHT_OK;
}

static knight_status trace(const void *user, const kn_depth_first *search, knight_event_kind kind,
                           uint32_t vertex) {
    const knight_board *board = user;
    const kn_graph *graph = &search->problem->graph;
    knight_event event = {.kind = kind,
                          .square = kn_graph_square(graph, vertex),
                          .step = search->depth + (kind == KNIGHT_EVENT_TAKE_BACK)};
    if (event.step > 1 && kn_has_letters(board)) {
        knight_square before = kn_graph_square(graph, search->path[event.step - 2]);
        event.letter = (char)('A' + kn_move_between(board, before, event.square));
    }
    knight_square at = kn_graph_square(graph, search->path[search->depth - 1]);
    for (int move = 0; move < (int)KN_LENGTH(event.onward); move++) {
        knight_square to;
        bool is_move = move < kn_move_count(board, at) && kn_move(board, at, move, &to);
        int64_t onward = is_move ? kn_count_onward(search, kn_graph_vertex(graph, &to)) : -1;
        event.onward[move] = (int8_t)KN_MIN(onward, INT8_MAX);
    }
    if (search->options->trace(search->options->trace_user, &event)) return KNIGHT_OK;
    return KN_FAIL(search->meter.job, KNIGHT_UNDECIDED, "stopped before the answer was known");
}

static kn_depth_first new_search(const knight_board *board, const kn_problem *problem,
                                 const knight_tour_options *options) {
    return (kn_depth_first){problem, options, options->trace ? trace : NULL, .watcher = board};
}

typedef struct listing {
    kn_relay *relay;
    const knight_board *board;
    const kn_problem *problem;
    bool is_directed;
    uint32_t *seconds; /* the second squares of the cycles so far, each once */
    uint32_t second_count;
} listing;

/* Without ends or clues the search meets a path from both its ends, and a cycle in both directions
 * from every start. */
static bool is_first_meeting(listing *all, const uint32_t *order) {
    const kn_problem *problem = all->problem;
    uint32_t count = problem->graph.count;
    if (kn_has_direction(problem) || count == 1) return true;
    if (problem->closure != KNIGHT_CLOSED) return all->is_directed || order[0] < order[count - 1];
    if (order[0] != 0) return false;
    uint32_t *seconds = all->seconds;
    if (all->second_count == 0 || seconds[all->second_count - 1] != order[1])
        seconds[all->second_count++] = order[1];
    for (uint32_t i = 0; i + 1 < all->second_count && !all->is_directed; i++)
        if (seconds[i] == order[count - 1]) return false;
    return true;
}

static bool pass_on(void *user, const uint32_t *order) {
    listing *all = user;
    kn_relay *relay = all->relay;
    if (!relay->stored) relay->verdict = kn_relay_open(relay, all->board, all->problem->closure);
    if (relay->verdict != KNIGHT_OK) return false;
    return !is_first_meeting(all, order) || kn_relay_order(relay, order);
}

knight_status kn_textbook_list(kn_relay *relay, const knight_board *board,
                               const knight_tour_options *options, kn_reason *why) {
    knight_job *job = relay->job;
    if (options->no_backtrack)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "to list all tours, a search must take moves back");
    KN_SCOPED(kn_problem_free) kn_problem problem = {0};
    KN_TRY(pose_in_order(job, board, options, &problem, why));
    KN_SCOPED_BLOCK uint32_t *seconds =
        kn_alloc(job, 1 + (uint64_t)problem.graph.most_moves, sizeof *seconds);
    if (!seconds) return kn_no_memory();
    listing all = {relay, board, &problem, options->directed, .seconds = seconds};
    KN_SCOPED(kn_depth_first_close)
    kn_depth_first search = new_search(board, &problem, options);
    search.visit = pass_on;
    search.visitor = &all;
    kn_halt halt;
    KN_TRY(kn_depth_first_open(&search, job));
    knight_status status = kn_run_textbook(&search, &halt, why);
    if (options->stats) *options->stats = search.stats;
    return status;
}

knight_status kn_textbook_starts(knight_job *job, const knight_board *board,
                                 const knight_tour_options *options, bool *can_start,
                                 kn_reason *why) {
    KN_SCOPED(kn_problem_free) kn_problem problem = {0};
    KN_TRY(pose_in_order(job, board, options, &problem, why));
    if (!options->no_proofs) KN_TRY(kn_rule_out(job, &problem, why));
    const kn_graph *graph = &problem.graph;
    KN_SCOPED_BLOCK bool *succeeds = kn_alloc_raw(job, graph->count, sizeof *succeeds);
    if (!succeeds) return kn_no_memory();
    KN_TRY(kn_try_each_start(job, &problem, options, succeeds));
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        can_start[kn_cell_of(board, kn_graph_square(graph, vertex))] = succeeds[vertex];
    return KNIGHT_OK;
}

knight_status kn_textbook_tour(knight_job *job, const knight_board *board,
                               const knight_tour_options *options, knight_path **tour,
                               kn_reason *why) {
    KN_SCOPED(kn_problem_free) kn_problem problem = {0};
    KN_SCOPED(kn_depth_first_close)
    kn_depth_first search = new_search(board, &problem, options);
    const kn_graph *graph = &problem.graph;
    kn_halt halt = KN_HALT_PAUSED;
    knight_status status = pose_in_order(job, board, options, &problem, why);
    if (status == KNIGHT_OK) status = kn_depth_first_open(&search, job);
    if (status == KNIGHT_OK) status = kn_run_textbook(&search, &halt, why);
    if (options->stats) *options->stats = search.stats;
    KN_TRY(status);
    KN_TRY(kn_path_of_order(job, board, graph, search.path, search.depth, tour));
    if (halt == KN_HALT_TOUR) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_UNDECIDED,
                   "a dead end on %s, after %" PRIu32 " of %" PRIu32
                   " squares%s; a tour may still exist",
                   kn_square_name(board, (*tour)->squares[search.depth - 1]).text, search.depth,
                   graph->count, search.depth < graph->count ? "" : ", with the wrong kind of end");
}

static knight_status lay_trail(const knight_board *board, const knight_square *squares,
                               kn_depth_first *search) {
    const kn_graph *graph = &search->problem->graph;
    for (uint32_t index = 0; index < search->stretch->trail_length; index++) {
        if (index == graph->count || !knight_board_is_free(board, squares[index]))
            return KN_FAIL(search->meter.job, KNIGHT_BAD_INPUT,
                           "that position does not fit the board");
        search->path[index] = kn_graph_vertex(graph, &squares[index]);
    }
    return KNIGHT_OK;
}

knight_status kn_textbook_stretch(knight_job *job, const knight_board *board,
                                  const knight_tour_options *given, const knight_square *from,
                                  kn_search_stretch *stretch, knight_path **path, bool *is_paused) {
    knight_tour_options options;
    KN_TRY(kn_read_tour_options(job, board, given, &options));
    assert(options.method != KNIGHT_METHOD_AUTO && options.stats && !options.no_backtrack);
    KN_SCOPED(kn_problem_free) kn_problem problem = {0};
    KN_SCOPED(kn_depth_first_close)
    kn_depth_first search = new_search(board, &problem, &options);
    search.stretch = stretch;
    kn_halt halt = KN_HALT_PAUSED;
    kn_reason why = {0};
    knight_status status = pose_in_order(job, board, &options, &problem, &why);
    if (status == KNIGHT_OK) status = kn_depth_first_open(&search, job);
    if (status == KNIGHT_OK) status = lay_trail(board, from, &search);
    if (status == KNIGHT_OK) status = kn_run_textbook(&search, &halt, &why);
    *options.stats = search.stats;
    *is_paused = halt == KN_HALT_PAUSED;
    KN_TRY(kn_conclude_tours(job, board, &options, status, &why));
    if (!*is_paused) return kn_verify_order(job, board, &problem, search.path, path);
    return kn_path_of_order(job, board, &problem.graph, search.path, stretch->trail_length, path);
}
