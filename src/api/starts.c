/* The squares from which a tour can start.
 *
 * On a plain board each square is judged by the simple arguments. Elsewhere each needs a tour of
 * its own, but one tour leads to many, by Pósa's rotation: if the first square a is next to a later
 * square c, the part before c can be reversed, which makes b the start.
 *
 *     a ... b c ... z    =>    b ... a c ... z
 *
 * Only the squares that rotations do not reach are handed to the solver, which adapts the last
 * tour. Once it has refused a few, it is asked about all the remaining squares at once. */
#include "api/tour.h"
#include "base/meter.h"
#include "base/scoped.h"
#include "board/compile.h"
#include "clues/complete.h"
#include "cycle/solve.h"
#include "graph/colours.h"
#include "grid/construct/construct.h"
#include "grid/pose.h"
#include "text/write/grid.h"

/* So many rotations in a row without a new start cost about as much as one call of the solver. */
enum { IDLE_ROTATIONS = 64 };

/* Most boards have only a few squares that the solver refuses, and those are quickest one by one.
 */
enum { REFUSALS_ONE_BY_ONE = 4 };

typedef struct survey {
    knight_job *job;
    knight_board board; /* without its start; it borrows the holes and clues */
    kn_demand demand;
    kn_problem problem;
    bool *can_start;  /* for each cell; NULL on a plain board */
    uint32_t *order;  /* a tour, as vertices */
    uint32_t *places; /* each vertex's place in it */
    kn_random random;
    uint32_t refusals; /* of a start, by the solver */
} survey;

static bool is_marked(const survey *all, uint32_t vertex) {
    return all->can_start[all->problem.graph.cells[vertex]];
}

static void mark(survey *all, uint32_t vertex) {
    all->can_start[all->problem.graph.cells[vertex]] = true;
}

static void put_in_place(survey *all, uint32_t vertex, uint32_t place) {
    all->order[place] = vertex;
    all->places[vertex] = place;
}

/* Whether the tour, rotated to this start, would have the right closure and tell us something. */
static bool is_new_start(const survey *all, uint32_t start) {
    const kn_problem *problem = &all->problem;
    if (is_marked(all, start)) return false;
    if (problem->closure == KNIGHT_OPEN_OR_CLOSED) return true;
    bool is_closed = kn_closes(problem, start, all->order[problem->graph.count - 1]);
    return is_closed == (problem->closure == KNIGHT_CLOSED);
}

/* The place of b for this c. If the link between them is required it is 0, which changes nothing.
 */
static uint32_t place_before(const survey *all, uint32_t vertex) {
    uint32_t place = all->places[vertex] - 1;
    return kn_has_edge(all->problem.required, all->order[place], vertex) ? 0 : place;
}

/* The place of b: one that gives a new start, or else any. */
static uint32_t choose_rotation(survey *all) {
    uint32_t degree = kn_degree(&all->problem.graph, all->order[0]);
    const uint32_t *heads = kn_heads(&all->problem.graph, all->order[0]);
    for (uint32_t i = 0; i < degree; i++) {
        uint32_t place = place_before(all, heads[i]);
        if (is_new_start(all, all->order[place])) return place;
    }
    return place_before(all, heads[kn_random_below(&all->random, degree)]);
}

static void reverse_up_to(survey *all, uint32_t last) {
    for (uint32_t first = 0; first < last; first++, last--) {
        uint32_t was_first = all->order[first];
        put_in_place(all, all->order[last], first);
        put_in_place(all, was_first, last);
    }
}

static knight_status rotate_while_it_pays(survey *all) {
    for (uint32_t i = 0; i < all->problem.graph.count; i++) all->places[all->order[i]] = i;
    for (int idle = 0; idle < IDLE_ROTATIONS; idle++) {
        KN_TRY(kn_progress(all->job, "trying starts", KN_UNKNOWN));
        reverse_up_to(all, choose_rotation(all));
        /* The link that closed the tour is gone, and may have been required. */
        if (!is_new_start(all, all->order[0]) || !kn_is_answer(&all->problem, all->order)) continue;
        mark(all, all->order[0]);
        idle = 0;
    }
    return KNIGHT_OK;
}

/* Without a given end a cycle can start anywhere. But to be a path it is cut there, and not at a
 * required link. */
static void mark_round_cycle(survey *all) {
    const kn_problem *problem = &all->problem;
    for (uint32_t vertex = 0; vertex < problem->graph.count; vertex++)
        if (problem->closure == KNIGHT_CLOSED || kn_edges_from(problem->required, vertex).count < 2)
            mark(all, vertex);
}

/* From a tour of a view of the problem, which is in `order`. */
static knight_status learn_from(survey *all, const kn_problem *view) {
    const kn_problem *problem = &all->problem;
    uint32_t first = all->order[0];
    uint32_t last = all->order[problem->graph.count - 1];
    KN_TRY(kn_verify_order(all->job, &all->board, view, all->order, NULL));
    bool is_reversible = !kn_has_direction(problem);
    /* A cut or a rotation would spoil a symmetry. */
    bool may_cut = problem->closure == KNIGHT_OPEN_OR_CLOSED && !all->demand.symmetry;
    bool is_cycle =
        problem->closure == KNIGHT_CLOSED || (may_cut && kn_adjacent(&problem->graph, first, last));
    if (is_reversible && is_cycle) {
        mark_round_cycle(all);
        return KNIGHT_OK;
    }
    if (kn_is_answer(problem, all->order)) mark(all, first);
    if (is_reversible) mark(all, last);
    if (problem->graph.count < 3 || problem->pin_count || all->demand.symmetry) return KNIGHT_OK;
    return rotate_while_it_pays(all);
}

static knight_status find_symmetric(survey *all, uint32_t start, kn_reason *why) {
    const kn_graph *graph = &all->problem.graph;
    knight_board board = all->board;
    board.has_start = start != KN_NO_VERTEX;
    if (board.has_start) board.start = kn_graph_square(graph, start);
    knight_path *tour;
    KN_TRY(kn_search_tour(all->job, &board, all->demand, &tour, why));
    knight_status status = kn_order_of_path(all->job, graph, tour, all->order);
    knight_path_free(tour);
    return status;
}

/* A tour from a given start is adapted from the last one, where the solver can do that. */
static knight_status try_tour(survey *all, const kn_problem *view, kn_reason *why) {
    if (all->demand.symmetry)
        KN_TRY(find_symmetric(all, view->ends[KN_START], why));
    else if (kn_has_end(view, KN_START) && !view->pin_count)
        KN_TRY(kn_solve(all->job, view, NULL, all->order, all->order, why));
    else
        KN_TRY(kn_solve_with_pins(all->job, view, NULL, all->order, why));
    return learn_from(all, view);
}

/* The squares from `first` on that are not known to be starts, and may be. Returns how many there
 * are. */
static uint32_t list_unsettled(const survey *all, uint32_t first, uint32_t *list) {
    uint32_t count = 0;
    for (uint32_t vertex = first; vertex < all->problem.graph.count; vertex++) {
        if (is_marked(all, vertex) || vertex == all->problem.ends[KN_END]) continue;
        if (kn_edges_from(all->problem.required, vertex).count < 2) list[count++] = vertex;
    }
    return count;
}

/* Finds starts among the squares from `first` on, until none is left or the search gives up. */
static knight_status settle_together(survey *all, uint32_t first, bool *gave_up) {
    KN_SCOPED_BLOCK uint32_t *list = kn_alloc_raw(all->job, all->problem.graph.count, sizeof *list);
    if (!list) return kn_no_memory();
    knight_status status = KNIGHT_OK;
    *gave_up = false;
    while (status == KNIGHT_OK && !*gave_up) {
        kn_candidates starts = {list, list_unsettled(all, first, list)};
        if (starts.count == 0) break;
        status = kn_start_among(all->job, &all->problem, starts, all->order, gave_up);
        if (status == KNIGHT_OK && !*gave_up) status = learn_from(all, &all->problem);
    }
    return status == KNIGHT_IMPOSSIBLE ? KNIGHT_OK : status;
}

static knight_status try_start(survey *all, uint32_t start, bool *is_last) {
    kn_problem view = all->problem;
    view.ends[KN_START] = start;
    if (view.pieces.alternates)
        KN_TRY(kn_argue_from_colours(kn_colouring_of(&view), view.closure, NULL));
    knight_status status = try_tour(all, &view, NULL);
    if (status != KNIGHT_IMPOSSIBLE || view.pin_count || all->demand.symmetry) return status;

    /* A closed tour can start anywhere, or else on a few squares next to the given end. */
    if (++all->refusals != REFUSALS_ONE_BY_ONE || view.closure == KNIGHT_CLOSED) return status;
    bool gave_up = false;
    KN_TRY(settle_together(all, start + 1, &gave_up));
    *is_last = !gave_up;
    return KNIGHT_OK;
}

static knight_status search_starts(survey *all, kn_reason *why) {
    knight_job *job = all->job;
    KN_TRY(all->demand.symmetry
               ? kn_compile(job, &all->board, all->demand.closure, &all->problem)
               : kn_pose(job, &all->board, all->demand.closure, &all->problem, why));
    uint32_t count = all->problem.graph.count;
    all->order = kn_alloc_raw(job, 2 * (uint64_t)count, sizeof *all->order);
    if (!all->order) return kn_no_memory();
    all->places = all->order + count;
    KN_TRY(try_tour(all, &all->problem, why));

    /* One closed tour would settle every square. */
    kn_problem closed = all->problem;
    closed.closure = KNIGHT_CLOSED;
    if (all->demand.closure == KNIGHT_OPEN_OR_CLOSED && !all->demand.symmetry) {
        knight_status status = try_tour(all, &closed, NULL);
        if (status != KNIGHT_IMPOSSIBLE) KN_TRY(status);
    }
    bool is_last = false;
    for (uint32_t start = 0; start < count && !is_last; start++) {
        if (is_marked(all, start)) continue;
        knight_status status = try_start(all, start, &is_last);
        if (status != KNIGHT_IMPOSSIBLE) KN_TRY(status);
        KN_TRY(kn_progress(job, "trying starts", (double)start / count));
    }
    return KNIGHT_OK;
}

static knight_status find_starts(survey *all, const knight_tour_options *options, kn_reason *why) {
    if (kn_is_plain(&all->board) && !options->symmetry && !options->method)
        return kn_argue_from_shape(&all->board, options->closure, why);
    all->can_start = kn_alloc(all->job, kn_cell_count(&all->board), sizeof *all->can_start);
    if (!all->can_start) return kn_no_memory();
    if (!options->method) return search_starts(all, why);
    return kn_textbook_starts(all->job, &all->board, options, all->can_start, why);
}

static bool can_start(const survey *all, uint64_t cell) {
    if (all->can_start) return all->can_start[cell];
    knight_board pinned = all->board;
    pinned.has_start = true;
    pinned.start = kn_square_of(&all->board, cell);
    return kn_argue_from_shape(&pinned, all->demand.closure, NULL) == KNIGHT_OK;
}

static void fill_marks(void *user, uint64_t first_cell, size_t count, uint64_t *marks) {
    const survey *all = user;
    for (size_t i = 0; i < count; i++) {
        if (kn_is_hole(&all->board, first_cell + i))
            marks[i] = KN_MARK('X');
        else
            marks[i] = KN_MARK(can_start(all, first_cell + i) ? 'K' : '.');
    }
}

static knight_status write_map(survey *all, void *sink) {
    kn_printed_grid grid = {all->board.rows,
                            all->board.cols,
                            .packed = true,
                            .fill = fill_marks,
                            .layer_rows = kn_layer_rows(&all->board),
                            .user = all};
    return kn_write_grid(all->job, &grid, NULL, *(knight_sink *)sink);
}

static knight_status store_flags(survey *all, void *user) {
    bool *flags = user;
    for (uint64_t cell = 0; cell < kn_cell_count(&all->board); cell++) {
        KN_TRY(kn_poll_in_pass(all->job, cell));
        flags[cell] = !kn_is_hole(&all->board, cell) && can_start(all, cell);
    }
    return KNIGHT_OK;
}

typedef knight_status delivery_fn(survey *all, void *user);

/* The survey is delivered even if no square is a start. */
static knight_status survey_starts(knight_job *job, const knight_board *board,
                                   const knight_tour_options *options, delivery_fn *deliver,
                                   void *user) {
    knight_tour_options chosen;
    KN_TRY(kn_read_tour_options(job, board, options, &chosen));
    if (chosen.method && (!chosen.no_backtrack || chosen.stats || chosen.trace))
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "the survey of starts takes a textbook method only without take-backs, "
                       "totals or a trace");
    if (chosen.magic)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the survey of starts is not for magic tours");
    survey all = {.job = job, .board = *board, .demand = kn_without_seed(kn_demand_of(&chosen))};
    all.board.has_start = false;
    kn_reason why = {0};
    knight_status status = find_starts(&all, &chosen, &why);
    if (status == KNIGHT_OK || status == KNIGHT_IMPOSSIBLE) {
        knight_status delivery = deliver(&all, user);
        if (delivery != KNIGHT_OK) status = delivery;
    }
    if (status == KNIGHT_OK && chosen.method)
        kn_explain(job, "%s",
                   memchr(all.can_start, true, (size_t)kn_cell_count(board))
                       ? ""
                       : "the method comes to a dead end from every start; a tour may still exist");
    kn_free(all.can_start);
    kn_free(all.order);
    kn_problem_free(&all.problem);
    return kn_conclude_tours(job, &all.board, &chosen, status, &why);
}

knight_status knight_write_starts(knight_job *job, const knight_board *board,
                                  const knight_tour_options *options, knight_sink sink) {
    return kn_public_status(survey_starts(job, board, options, write_map, &sink));
}

knight_status knight_find_starts(knight_job *job, const knight_board *board,
                                 const knight_tour_options *options, bool *can_start) {
    return kn_public_status(survey_starts(job, board, options, store_flags, can_start));
}
