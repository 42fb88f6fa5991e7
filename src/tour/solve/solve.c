#include "tour/solve/solve.h"

#include "base/memory.h"
#include "tour/proofs/reasons.h"
#include "tour/solve/cycle.h"

static knight_status solve_tiny(knight_job *job, const knight_board *board, knight_closure closure,
                                const uint64_t *seed, knight_path **tour) {
    KN_TRY(kn_tiny_tour(job, board, closure, tour));
    knight_square *squares = (*tour)->squares;
    bool backwards = seed && kn_mix(*seed) % 2;
    if (board->has_start) backwards = !kn_same_square(squares[0], board->start);
    if (board->has_end) backwards = kn_same_square(squares[0], board->end);
    if (backwards) kn_reverse_squares(squares, (size_t)(*tour)->length);
    return KNIGHT_OK;
}

static knight_status solve_circuit(knight_job *job, const knight_board *board,
                                   knight_closure closure, const uint64_t *seed,
                                   knight_path **tour) {
    kn_graph graph;
    kn_cover cover;
    KN_TRY(kn_circuit_build(job, board, closure, &graph));
    knight_status status = kn_cover_open(&cover, job, &graph);
    cover.random = kn_random_new(seed ? *seed : 0, 0);
    if (status == KNIGHT_OK) status = kn_find_cycle(&cover, &graph, closure, seed != NULL);

    /* The tour takes the memory that the edges give up. */
    kn_free(graph.heads);
    graph.heads = NULL;
    if (status == KNIGHT_OK) status = kn_path_stored(job, board, graph.squares, tour);
    if (status == KNIGHT_OK)
        kn_circuit_read(&graph, *cover.links, seed ? &cover.random : NULL, (*tour)->squares);
    kn_cover_close(&cover);
    kn_graph_free(&graph);
    return status;
}

/* The circuit could not demand an open tour, and gave a closed one. With a start it can. */
static knight_status solve_open(knight_job *job, const knight_board *board, const uint64_t *seed,
                                const knight_path *closed, knight_path **tour) {
    knight_board from_there = *board;
    from_there.has_start = true;
    for (uint64_t i = 0; i < closed->length; i++) {
        from_there.start = closed->squares[i];
        knight_status status = solve_circuit(job, &from_there, KNIGHT_OPEN, seed, tour);
        if (status == KNIGHT_OK) (*tour)->board->has_start = false;
        if (status != KNIGHT_IMPOSSIBLE) return status;
        KN_TRY(kn_progress(job, "trying starts", (double)i / (double)closed->length));
    }
    return KN_NO_TOUR(job, board, KNIGHT_OPEN, "an exhaustive search found only closed ones");
}

knight_status kn_solve_tour(knight_job *job, const knight_board *board, knight_closure closure,
                            const uint64_t *seed, knight_path **tour) {
    *tour = NULL;
    if (knight_board_free_squares(board) < 3) return solve_tiny(job, board, closure, seed, tour);
    KN_TRY(solve_circuit(job, board, closure, seed, tour));
    if (closure != KNIGHT_OPEN || !knight_path_is_closed(*tour)) return KNIGHT_OK;
    knight_path *closed = *tour;
    *tour = NULL;
    knight_status status = solve_open(job, board, seed, closed, tour);
    knight_path_free(closed);
    return status;
}
