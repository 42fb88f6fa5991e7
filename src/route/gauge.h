/* Each square's distance to a goal, on any board: by formula, or from a table that a queue search
 * fills. Every question about routes is asked of one of these. */
#ifndef KN_ROUTE_GAUGE_H
#define KN_ROUTE_GAUGE_H

#include "route/formula.h"

typedef struct kn_gauge {
    const knight_board *board; /* borrowed */
    kn_formula formula;
    uint32_t *table; /* distance + 1 in a window of the board, or 0; NULL with a formula */
    knight_square corner, size; /* of the window */
} kn_gauge;

/* True for every square of a finite board. On failure there is nothing to free. */
knight_status kn_gauge_board(knight_job *job, const knight_board *board, knight_square goal,
                             kn_gauge *gauge);

/* The goal is the board's end. True at least on the shortest routes from its start, and elsewhere
 * never too small. KNIGHT_IMPOSSIBLE if there is no route. */
knight_status kn_gauge_route(knight_job *job, const knight_board *board, kn_gauge *gauge);

void kn_gauge_free(kn_gauge *gauge);

/* For a square of the board; -1 if it is a hole or out of reach. */
int64_t kn_gauge_at(const kn_gauge *gauge, knight_square square);

/* Whether the move leads from a square at `distance` to one that is nearer. */
bool kn_gauge_descends(const kn_gauge *gauge, knight_square from, int64_t distance, int move,
                       knight_square *to);

/* KNIGHT_BAD_INPUT unless the board has a start and an end. */
knight_status kn_require_ends(knight_job *job, const knight_board *board);

/* KNIGHT_IMPOSSIBLE, with the best reason that can be seen at a glance. */
knight_status kn_no_route(knight_job *job, const knight_board *board);

#endif
