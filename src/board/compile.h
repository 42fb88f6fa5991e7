/* Between a board and the engines: a board becomes a problem, and an answer becomes a path. */
#ifndef KN_BOARD_COMPILE_H
#define KN_BOARD_COMPILE_H

#include "board/path.h"
#include "graph/problem.h"

/* Its vertices are the free squares in reading order, and its arcs their moves in the order of the
 * letters, but for the forbidden ones. On failure there is nothing to free. */
knight_status kn_graph_build(knight_job *job, const knight_board *board, kn_graph *graph);

/* For a board that kn_require_tour_board has let pass. Free the problem whatever the status. */
knight_status kn_compile(knight_job *job, const knight_board *board, knight_closure closure,
                         kn_problem *problem);

/* A stored path along so many vertices of the board's graph. The second refills one. */
knight_status kn_path_of_order(knight_job *job, const knight_board *board, const kn_graph *graph,
                               const uint32_t *order, uint32_t length, knight_path **path);
void kn_place_order(const kn_graph *graph, const uint32_t *order, knight_path *path);

/* The other way: the vertices of a path, whose squares are all free. */
knight_status kn_order_of_path(knight_job *job, const kn_graph *graph, const knight_path *path,
                               uint32_t *order);

#endif
