#include "board/compile.h"

#include <inttypes.h>

#include "base/memory.h"
#include "base/meter.h"
#include "base/workers.h"
#include "board/box.h"
#include "board/edges.h"
#include "board/moves.h"

typedef struct numbering {
    const knight_board *board;
    uint32_t *vertices;           /* for each cell; KN_NO_VERTEX on a hole */
    int64_t steps[KN_MOST_MOVES]; /* from a cell to its neighbours, unless an edge is in the way */
    kn_box_move *box_moves;
    int box_move_count;
} numbering;

/* These store each head and count only the real ones, which is faster than a branch. So they may
 * store one more than they return. Far from the edges a move is one addition. */
static inline uint32_t list_inner(const numbering *map, uint32_t cell, int moves, uint32_t *heads) {
    uint32_t degree = 0;
    for (int move = 0; move < moves; move++) {
        uint32_t head = map->vertices[cell + map->steps[move]];
        heads[degree] = head;
        degree += head != KN_NO_VERTEX;
    }
    return degree;
}

static uint32_t list_near_edge(const numbering *map, knight_square from, uint32_t *heads) {
    const knight_board *board = map->board;
    uint32_t degree = 0;
    for (int move = 0; move < board->move_count; move++) {
        knight_square to = {from.row + board->offsets[move].row,
                            from.col + board->offsets[move].col};
        if (!kn_is_inside(board, to)) continue;
        heads[degree] = map->vertices[kn_cell_of(board, to)];
        degree += heads[degree] != KN_NO_VERTEX;
    }
    return degree;
}

/* Where two moves may lead to one square, or a move to where it began. */
static uint32_t list_in_general(const numbering *map, knight_square from, uint32_t *heads) {
    knight_square found[KN_MOST_MOVES];
    int degree = kn_neighbours(map->board, from, found);
    for (int i = 0; i < degree; i++) heads[i] = map->vertices[kn_cell_of(map->board, found[i])];
    return (uint32_t)degree;
}

static uint32_t list_in_box(const numbering *map, knight_square from, uint32_t *heads) {
    int64_t numbers[KNIGHT_MAX_SIDES];
    knight_board_numbers(map->board, from, numbers);
    const uint32_t *here = map->vertices + kn_cell_of(map->board, from);
    uint32_t degree = 0;
    for (int move = 0; move < map->box_move_count; move++) {
        if (!kn_stays_in_box(map->board, numbers, &map->box_moves[move])) continue;
        heads[degree] = here[map->box_moves[move].step];
        degree += heads[degree] != KN_NO_VERTEX;
    }
    return degree;
}

static uint32_t list_in_graph(const numbering *map, uint32_t from, uint32_t *heads) {
    const kn_graph *given = &map->board->edges->graph;
    uint32_t degree = 0;
    for (uint32_t arc = given->first[from]; arc < given->first[from + 1]; arc++) {
        heads[degree] = map->vertices[given->heads[arc]];
        degree += heads[degree] != KN_NO_VERTEX;
    }
    return degree;
}

/* Whether every move from this square stays on the grid, and leads to a square of its own. */
static bool is_inner(const knight_board *board, knight_square square) {
    int64_t reach = board->reach;
    return kn_is_grid(board) && kn_offsets_differ(board) && square.row >= reach &&
           square.row + reach < board->rows && square.col >= reach &&
           square.col + reach < board->cols;
}

static uint32_t list_heads(const numbering *map, knight_square from, uint32_t *heads) {
    const knight_board *board = map->board;
    if (board->kind == KNIGHT_BOARD_BOX) return list_in_box(map, from, heads);
    if (board->edges) return list_in_graph(map, (uint32_t)from.col, heads);
    if (!kn_offsets_differ(board)) return list_in_general(map, from, heads);
    if (is_inner(board, from))
        return list_inner(map, (uint32_t)kn_cell_of(board, from), board->move_count, heads);
    if (board->wrap == KNIGHT_WRAP_NONE) return list_near_edge(map, from, heads);
    return list_in_general(map, from, heads);
}

static uint32_t drop_forbidden(const kn_graph *graph, const knight_board *board, knight_square from,
                               uint32_t *heads, uint32_t degree) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < degree; i++)
        if (!kn_has_link(board, KNIGHT_FORBIDDEN, from, kn_graph_square(graph, heads[i])))
            heads[kept++] = heads[i];
    return kept;
}

static knight_status number_squares(knight_job *job, const knight_board *source, kn_graph *graph,
                                    uint32_t *vertices) {
    const knight_board board = *source; /* a copy, which the stores cannot alias */
    uint32_t *cells = graph->cells;
    uint32_t next = 0;
    for (uint64_t cell = 0; cell < kn_cell_count(&board); cell++) {
        KN_TRY(kn_poll_in_pass(job, cell));
        uint32_t is_free = !kn_is_hole(&board, cell);
        vertices[cell] = next | (is_free - 1); /* KN_NO_VERTEX on a hole, without a branch */
        cells[next] = (uint32_t)cell;
        next += is_free;
    }
    return KNIGHT_OK;
}

/* Returns the most moves that a square can have. */
static uint32_t prepare_moves(numbering *map) {
    const knight_board *board = map->board;
    for (int move = 0; move < board->move_count; move++)
        map->steps[move] = board->offsets[move].row * board->cols + board->offsets[move].col;
    if (kn_is_grid(board)) return (uint32_t)board->move_count;
    if (board->edges) return board->edges->graph.most_moves;
    for (int move = 0; move < kn_box_move_count(board); move++)
        map->box_move_count +=
            kn_describe_box_move(board, move, &map->box_moves[map->box_move_count]);
    return (uint32_t)map->box_move_count;
}

/* Fills in the inner squares from this vertex on, up to a cell and to the next poll. Returns the
 * vertex after them. With a constant number of moves, their loop is unrolled. */
static uint32_t fill_inner_run(const numbering *map, kn_graph *graph, uint32_t vertex,
                               int64_t end_cell) {
    const numbering own = *map; /* a copy, which the stores cannot alias */
    uint32_t end = KN_MIN(graph->count, (vertex + 1) | (KN_ITEMS_PER_POLL - 1));
    uint32_t arcs = graph->first[vertex];
    for (; vertex < end && graph->cells[vertex] < end_cell; vertex++) {
        arcs += list_inner(&own, graph->cells[vertex], KN_MOVES, graph->heads + arcs);
        graph->first[vertex + 1] = arcs;
    }
    return vertex;
}

static knight_status fill(knight_job *job, const numbering *map, kn_graph *graph) {
    const knight_board *board = map->board;
    KN_TRY(number_squares(job, board, graph, map->vertices));

    bool has_forbidden = board->links[KNIGHT_FORBIDDEN].count;
    graph->first[0] = 0;
    knight_square at = {0, 0};
    int64_t row_start = 0; /* the first cell of that row */
    for (uint32_t vertex = 0; vertex < graph->count;) {
        KN_TRY(kn_poll_in_pass(job, vertex));
        for (; graph->cells[vertex] >= row_start + board->cols; at.row++) row_start += board->cols;
        at.col = graph->cells[vertex] - row_start;
        if (board->move_count == KN_MOVES && !has_forbidden && is_inner(board, at)) {
            vertex = fill_inner_run(map, graph, vertex, row_start + board->cols - board->reach);
            continue;
        }
        uint32_t *heads = graph->heads + graph->first[vertex];
        uint32_t degree = list_heads(map, at, heads);
        if (has_forbidden) degree = drop_forbidden(graph, board, at, heads, degree);
        graph->first[vertex + 1] = graph->first[vertex] + degree;
        vertex++;
    }
    return KNIGHT_OK;
}

knight_status kn_graph_build(knight_job *job, const knight_board *board, kn_graph *graph) {
    uint64_t cells = kn_cell_count(board);
    uint64_t count = knight_board_free_squares(board);
    *graph = (kn_graph){0};
    kn_box_move box_moves[KN_MOST_BOX_MOVES];
    numbering map = {.board = board, .box_moves = box_moves};
    uint32_t most_moves = prepare_moves(&map);
    double arcs = board->edges ? board->edges->graph.first[cells] : (double)count * most_moves;
    KN_TRY(kn_require_memory(job, (arcs + 2 * (double)count + (double)cells) * sizeof(uint32_t)));
    /* A bridge adds four arcs for each square. */
    if (arcs + 4 * (double)count >= UINT32_MAX)
        return KN_FAIL(job, KNIGHT_UNDECIDED, "a search takes at most %" PRIu32 " squares",
                       UINT32_MAX / (most_moves + 4));
    KN_TRY(kn_graph_allocate(job, count, (uint64_t)arcs, most_moves, graph));
    graph->rows = (uint32_t)board->rows;
    graph->cols = (uint32_t)board->cols;
    graph->squares = graph->count;
    graph->cells = kn_alloc_raw(job, count + 1, sizeof *graph->cells);
    if (graph->cells) map.vertices = kn_alloc_raw(job, cells, sizeof *map.vertices);
    knight_status status = map.vertices ? fill(job, &map, graph) : kn_no_memory();
    kn_free(map.vertices);
    if (status != KNIGHT_OK) kn_graph_free(graph);
    return status;
}

static knight_status compile_links(knight_job *job, const kn_graph *graph, kn_link_list links,
                                   kn_edges *edges) {
    if (links.count == 0) return KNIGHT_OK;
    edges->list = kn_alloc_raw(job, 2 * links.count, sizeof *edges->list);
    if (!edges->list) return kn_no_memory();
    for (size_t i = 0; i < links.count; i++) {
        uint32_t one = kn_graph_vertex(graph, &links.list[i].one);
        uint32_t other = kn_graph_vertex(graph, &links.list[i].other);
        edges->list[edges->count++] = (kn_edge){one, other};
        edges->list[edges->count++] = (kn_edge){other, one};
    }
    kn_sort_edges(edges);
    return KNIGHT_OK;
}

static knight_status compile_clues(knight_job *job, const knight_board *board,
                                   kn_problem *problem) {
    const kn_graph *graph = &problem->graph;
    if (board->clue_count == 0) return KNIGHT_OK;
    problem->steps = kn_alloc_raw(job, graph->count, sizeof *problem->steps);
    if (!problem->steps) return kn_no_memory();
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        problem->steps[vertex] = board->clues[graph->cells[vertex]];
    problem->pin_count = (uint32_t)board->clue_count;
    return kn_poll_after_pass(job, graph->count);
}

knight_status kn_compile(knight_job *job, const knight_board *board, knight_closure closure,
                         kn_problem *problem) {
    kn_graph built;
    *problem = (kn_problem){0};
    KN_TRY(kn_graph_build(job, board, &built));
    KN_TRY(kn_problem_open(job, built, problem));
    const kn_graph *graph = &problem->graph;
    problem->closure = closure;
    problem->ends[KN_START] = kn_graph_vertex(graph, knight_board_start(board));
    problem->ends[KN_END] = kn_graph_vertex(graph, knight_board_end(board));
    knight_square first = kn_graph_square(graph, 0);
    problem->has_loop = kn_move_between(board, first, first) >= 0;
    KN_TRY(compile_clues(job, board, problem));
    KN_TRY(compile_links(job, graph, board->links[KNIGHT_REQUIRED], &problem->required));
    return compile_links(job, graph, board->links[KNIGHT_FORBIDDEN], &problem->forbidden);
}

void kn_place_order(const kn_graph *graph, const uint32_t *order, knight_path *path) {
    for (uint64_t i = 0; i < path->length; i++) path->squares[i] = kn_graph_square(graph, order[i]);
}

knight_status kn_order_of_path(knight_job *job, const kn_graph *graph, const knight_path *path,
                               uint32_t *order) {
    for (uint64_t i = 0; i < path->length; i++) {
        knight_square square = kn_path_square(path, i);
        order[i] = kn_graph_vertex(graph, &square);
        KN_TRY(kn_poll_in_pass(job, i));
    }
    return KNIGHT_OK;
}

/* A share is long enough to be worth a thread. */
enum { STEPS_PER_SHARE = 1 << 17 };

typedef struct placing {
    knight_job *job;
    const kn_graph *graph;
    const uint32_t *order;
    knight_path *path;
} placing;

static knight_status place_share(void *user, size_t share) {
    const placing *all = user;
    uint64_t first = (uint64_t)share * STEPS_PER_SHARE;
    uint64_t end = KN_MIN(first + STEPS_PER_SHARE, all->path->length);
    for (uint64_t i = first; i < end; i++)
        all->path->squares[i] = kn_graph_square(all->graph, all->order[i]);
    return kn_poll_after_pass(all->job, end - first);
}

knight_status kn_path_of_order(knight_job *job, const knight_board *board, const kn_graph *graph,
                               const uint32_t *order, uint32_t length, knight_path **path) {
    KN_TRY(kn_path_stored(job, board, length, path));
    placing all = {.job = job, .graph = graph, .order = order, .path = *path};
    return kn_path_if_ok(kn_run_shares(job, length / STEPS_PER_SHARE + 1, place_share, &all), path);
}
