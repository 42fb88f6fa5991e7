/* The complete search for hard graphs: a SAT solver finds covers, and each cycle that is no tour is
 * cut off by a clause that demands a link out of it. Only in builds with KN_HAVE_CADICAL. */
#ifndef KN_TOUR_CUTS_H
#define KN_TOUR_CUTS_H

#include "tour/solve/cover.h"

/* Starts near the cover's links, whole or not, and leaves a tour in them. KNIGHT_IMPOSSIBLE,
 * without a message, if there is none. */
knight_status kn_solve_by_cuts(kn_cover *cover);

#endif
