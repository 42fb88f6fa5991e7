/* Turns a cover into one cycle by local changes, if it can. */
#ifndef KN_TOUR_MEND_H
#define KN_TOUR_MEND_H

#include "tour/solve/cover.h"

/* Merges and shakes, and gives up after `patience` rounds that bring no gain. It has succeeded if
 * the cover's `cycle_count` is 1; otherwise the labels are current. */
knight_status kn_mend_cover(kn_cover *cover, unsigned patience);

#endif
