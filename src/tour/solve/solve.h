/* The complete solver for any finite board. It heeds the ends, and ignores clues. */
#ifndef KN_TOUR_SOLVE_H
#define KN_TOUR_SOLVE_H

#include "board/path.h"

/* The simple arguments: colours, squares with too few neighbours, a board in pieces. Gives
 * KNIGHT_IMPOSSIBLE with the reason and its culprits, or KNIGHT_OK if none of them applies. It
 * takes linear time, and on a board without holes first tries those that need no memory. */
knight_status kn_rule_out(knight_job *job, const knight_board *board, knight_closure closure);

/* A stored tour, or a proof that there is none: kn_rule_out, then cover and merge, then complete
 * search. With a seed the tour is unpatterned, and starts anywhere unless a start is given. */
knight_status kn_solve_tour(knight_job *job, const knight_board *board, knight_closure closure,
                            const uint64_t *seed, knight_path **tour);

#endif
