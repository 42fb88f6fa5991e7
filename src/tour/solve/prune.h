/* Drops the edges that lie in no cover, and so in no tour. */
#ifndef KN_TOUR_PRUNE_H
#define KN_TOUR_PRUNE_H

#include "tour/solve/cover.h"

/* `graph` is the cover's own. Overwrites the labels. */
knight_status kn_prune_edges(kn_cover *cover, kn_graph *graph);

#endif
