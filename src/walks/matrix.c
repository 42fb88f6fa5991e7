#include "walks/matrix.h"

#include "base/meter.h"
#include "base/scoped.h"
#include "board/box.h"
#include "board/edges.h"
#include "board/motion.h"
#include "board/moves.h"

bool kn_counted_move(const kn_walks *walks, knight_square from, int move, knight_square *to) {
    const knight_board *board = walks->board;
    if (!kn_move(board, from, move, to)) return false;
    if (walks->measure == KN_CHANCE || (kn_offsets_differ(board) && kn_moves_land_apart(board)))
        return true;
    return kn_move_between(board, from, *to) == move;
}

kn_motions kn_motions_of_walks(const knight_board *board) {
    /* Where the two wraps differ, a transposition may keep the moves, but not how many coincide. */
    kn_motion end = kn_joins_are_alike(board) ? KN_MOTIONS : KN_TRANSPOSE;
    kn_motions motions = KN_ONLY_IDENTITY;
    for (kn_motion motion = 1; motion < end; motion++)
        if (kn_keeps_squares(board, motion) && kn_keeps_ends(board, motion))
            motions |= 1U << motion;
    return motions;
}

/* Unlike the graph of the tours, this one has loops, double arcs and the horse's directions. */
static knight_status build_graph(const kn_walks *walks, kn_graph *graph) {
    knight_job *job = walks->job;
    const knight_board *board = walks->board;
    uint64_t cells = kn_cell_count(board);
    uint64_t count = knight_board_free_squares(board);
    double arcs = board->edges ? board->edges->graph.first[cells]
                               : (double)count * kn_move_count(board, board->start);
    KN_TRY(kn_require_memory(job, (arcs + (double)cells) * sizeof(uint32_t)));
    if (arcs >= UINT32_MAX)
        return KN_FAIL(job, KNIGHT_UNDECIDED, "this board has too many moves to follow its walks");
    KN_TRY(kn_graph_allocate(job, count, (uint64_t)arcs, 0, graph));
    graph->squares = graph->count;
    graph->rows = (uint32_t)board->rows;
    graph->cols = (uint32_t)board->cols;
    graph->cells = kn_alloc_raw(job, count, sizeof *graph->cells);
    if (!graph->cells) return kn_no_memory();
    KN_SCOPED_BLOCK uint32_t *vertices = kn_alloc_raw(job, cells, sizeof *vertices);
    if (!vertices) return kn_no_memory();
    for (uint32_t cell = 0, vertex = 0; cell < cells; cell++) {
        KN_TRY(kn_poll_in_pass(job, cell));
        if (kn_is_hole(board, cell)) continue;
        vertices[cell] = vertex;
        graph->cells[vertex++] = cell;
    }
    uint32_t arc = 0;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        KN_TRY(kn_poll_in_pass(job, vertex));
        graph->first[vertex] = arc;
        knight_square from = kn_graph_square(graph, vertex);
        knight_square to;
        for (int move = 0, moves = kn_move_count(board, from); move < moves; move++)
            if (kn_counted_move(walks, from, move, &to))
                graph->heads[arc++] = vertices[kn_cell_of(board, to)];
    }
    graph->first[count] = arc;
    return KNIGHT_OK;
}

/* 0 for a graph, where they differ from vertex to vertex. */
static uint32_t count_choices(const knight_board *board) {
    if (board->kind != KNIGHT_BOARD_BOX) return kn_is_grid(board) ? (uint32_t)board->move_count : 0;
    uint32_t choices = 0;
    for (int move = 0; move < kn_box_move_count(board); move++)
        choices += kn_describe_box_move(board, move, &(kn_box_move){0});
    return choices;
}

static knight_status note_facts(const kn_walks *walks, const kn_graph *graph, kn_matrix *matrix) {
    const knight_board *board = walks->board;
    matrix->facts = kn_alloc(walks->job, matrix->fold.graph.count, sizeof *matrix->facts);
    if (!matrix->facts) return kn_no_memory();
    uint32_t choices = count_choices(board);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        KN_TRY(kn_poll_in_pass(walks->job, vertex));
        knight_square square = kn_graph_square(graph, vertex);
        kn_state_facts *facts = &matrix->facts[matrix->fold.orbits[vertex]];
        if (!board->has_start || kn_same_square(square, board->start)) facts->starts++;
        facts->is_end = kn_may_stop_on(board, square);
        facts->choices = choices ? choices : (uint32_t)KN_MAX(kn_move_count(board, square), 1);
    }
    return KNIGHT_OK;
}

knight_status kn_matrix_build(const kn_walks *walks, kn_motions motions, kn_matrix *matrix) {
    KN_SCOPED(kn_graph_free) kn_graph graph = {0};
    KN_SCOPED(kn_action_free) kn_action action = {.keeps_edges = true};
    KN_TRY(build_graph(walks, &graph));
    for (kn_motion motion = 1; motion < KN_MOTIONS; motion++)
        if (kn_has_motion(motions, motion))
            KN_TRY(kn_permute_vertices(walks->job, walks->board, &graph, motion,
                                       &action.images[motion]));
    knight_status status = kn_fold_build(walks->job, &graph, &action, NULL, &matrix->fold);
    matrix->fold.action = (kn_action){0}; /* it was borrowed, and nothing is unfolded */
    KN_TRY(status);
    return note_facts(walks, &graph, matrix);
}

void kn_matrix_free(kn_matrix *matrix) {
    kn_fold_free(&matrix->fold);
    kn_free(matrix->facts);
}
