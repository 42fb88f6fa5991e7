/* What kind of tour a valid one is. */
#ifndef KN_CHECK_DESCRIBE_H
#define KN_CHECK_DESCRIBE_H

#include "check/walk.h"

/* Fills in the turns, crossings, symmetry and magic. */
knight_status kn_describe(const kn_walk *walk, knight_verdict *verdict);

#endif
