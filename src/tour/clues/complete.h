/* Completes a board with clues, or explains the clash. */
#ifndef KN_TOUR_COMPLETE_H
#define KN_TOUR_COMPLETE_H

#include "board/path.h"

knight_status kn_complete_clues(knight_job *job, const knight_board *board, knight_closure closure,
                                const uint64_t *seed, knight_path **tour);

#endif
