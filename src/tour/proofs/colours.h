/* The argument from colours, for a board on which every move changes the colour. */
#ifndef KN_TOUR_COLOURS_H
#define KN_TOUR_COLOURS_H

#include "board/board.h"

typedef struct kn_colouring {
    uint64_t of_colour[2];
    int start, end; /* the colours of the board's ends, where it has them */
} kn_colouring;

/* The job may be NULL. */
knight_status kn_argue_from_colours(knight_job *job, const knight_board *board,
                                    knight_closure closure, kn_colouring colours);

#endif
