/* A dash for the end, which on an open board finds the route after looking at little else. */
#ifndef KN_ROUTE_DASH_H
#define KN_ROUTE_DASH_H

#include "route/tiles.h"

/* As kn_tiles_route, if it sets `*found`. It gives up at a fraction of that function's cost. */
knight_status kn_dash(knight_job *job, kn_tiles *tiles, const kn_maze *maze,
                      const uint8_t order[KN_MOVES], bool *found);

#endif
