/* Simple arguments that there is no tour. Each gives KNIGHT_IMPOSSIBLE with the reason and its
 * culprits, or KNIGHT_OK if it does not apply. They heed the ends, and ignore clues. */
#ifndef KN_TOUR_PROOFS_H
#define KN_TOUR_PROOFS_H

#include "board/pieces.h"

/* Those that take no time or memory, whatever the size of the board. */
knight_status kn_argue_from_shape(knight_job *job, const knight_board *board,
                                  knight_closure closure);

/* Whether one of them rules out this start, on a board that has no ends. It sets no message. */
bool kn_shape_forbids_start(const knight_board *board, knight_closure closure, knight_square start);

/* Those that look at every square: too few neighbours, pieces, colours. */
knight_status kn_argue_from_graph(knight_job *job, const kn_graph *graph, const kn_pieces *pieces,
                                  knight_closure closure);

/* Both kinds. */
knight_status kn_rule_out(knight_job *job, const knight_board *board, knight_closure closure);

#endif
