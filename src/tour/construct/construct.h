/* Tours of plain boards, built from blocks and not searched for. */
#ifndef KN_TOUR_CONSTRUCT_H
#define KN_TOUR_CONSTRUCT_H

#include "board/path.h"

/* A knight on a flat board, a cylinder or a torus, with no holes, clues or given end. */
bool kn_is_plain(const knight_board *board);

/* For a plain board of any size, at once: KNIGHT_OK if it has such a tour from its start, else
 * KNIGHT_IMPOSSIBLE. The message gives the reason either way. */
knight_status kn_plain_verdict(knight_job *job, const knight_board *board, knight_closure closure);

/* The same verdict for another start, without words, and quick enough to ask of every square. */
bool kn_plain_can_start(const knight_board *board, knight_closure closure, knight_square start);

/* A computed tour of a plain board, or the verdict's reason why there is none. */
knight_status kn_construct_tour(knight_job *job, const knight_board *board, knight_closure closure,
                                knight_path **tour);

#endif
