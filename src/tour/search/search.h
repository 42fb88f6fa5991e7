/* Searches that go move by move or link by link. All heed the board's ends and clues. */
#ifndef KN_TOUR_SEARCH_H
#define KN_TOUR_SEARCH_H

#include "board/path.h"

/* The textbook method that the options name. The caller has tried the proofs, if they are wanted.
 */
knight_status kn_textbook_tour(knight_job *job, const knight_board *board,
                               const knight_tour_options *options, knight_path **tour);

/* A complete search with forced links, for small boards and for builds without CaDiCaL. */
knight_status kn_search_tour(knight_job *job, const knight_board *board, knight_closure closure,
                             const uint64_t *seed, knight_path **tour);

/* Completes a board with clues, or explains the clash. */
knight_status kn_complete_clues(knight_job *job, const knight_board *board, knight_closure closure,
                                const uint64_t *seed, knight_path **tour);

/* Visits each tour once, in the sense of a count. KNIGHT_IMPOSSIBLE if there is none. */
knight_status kn_each_tour(knight_job *job, const knight_board *board, knight_closure closure,
                           bool directed, knight_path_fn *visit, void *user);

#endif
