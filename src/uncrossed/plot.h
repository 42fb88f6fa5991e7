/* A plot is a part of the problem, laid out for a sweep: its vertices in the order of their turns,
 * and the moves that are still open among them.
 *
 * Some links may be *kept*: the required ones, or the rest of a path that is being improved here.
 * They are no moves of the plot. What they cross is left out, and each chain of them becomes a
 * strand (state.h) that is there from the start.
 *
 * The order is that in which a straight line meets the vertices. So a move can cross only moves
 * that begin before it ends, and a state need know only the vertices up to the furthest that a move
 * has reached. Those are *awake*. Each has a slot in the state while it is, and each of its moves a
 * bit.
 */
#ifndef KN_UNCROSSED_PLOT_H
#define KN_UNCROSSED_PLOT_H

#include "graph/circuit.h"
#include "graph/plane.h"

enum {
    KN_MOST_ONWARD = 16, /* moves from a vertex to later ones */
    KN_MOST_PLOT_SLOTS = 254,
    KN_MOST_PLOT_WORDS = 32
};

/* The mate of a vertex whose strand leads to an end of the path. */
#define KN_TO_AN_END (KN_NO_VERTEX - 1)

/* The line meets the vertices in rising order of their product with `ahead`, and then `along`. */
typedef struct kn_heading {
    kn_centre ahead, along;
} kn_heading;

typedef struct kn_plot_wish {
    const uint32_t *vertices; /* of the problem, in any order */
    uint32_t count;
    kn_heading heading;
    kn_links *kept; /* for each vertex of the problem; they do not clash, and form no ring */

    /* Only for the shapes of a part (bands.h). The last so many vertices are a margin, where a
     * strand may begin or stop at will. A move between it and the rest counts half. */
    bool is_part;
    uint32_t margin;
} kn_plot_wish;

typedef struct kn_plot_vertex {
    uint32_t vertex; /* of the problem */
    kn_centre centre;
    uint32_t first_move;
    uint32_t awake; /* at its turn, the vertices before this one are awake */
    uint32_t mate;  /* by kept links: a vertex of the plot, KN_TO_AN_END or KN_NO_VERTEX */
    uint8_t slot;   /* from 1; 0 in the margin */
    bool may_not_end;
} kn_plot_vertex;

typedef struct kn_plot_move {
    uint32_t from, to; /* from < to */
    uint32_t bit;
} kn_plot_move;

typedef struct kn_plot {
    const kn_problem *problem;
    kn_plot_vertex *vertices; /* with one more, for its `first_move` */
    uint32_t count;
    kn_plot_move *moves; /* in rising order of `from` */
    uint32_t *places;    /* for each vertex of the problem, the plot's or KN_NO_VERTEX */

    bool fits; /* if it is too wide for a state, the rest means nothing */
    bool is_cycle, is_part;
    bool bars_ends;     /* the two free ends must not be a move apart */
    uint8_t free_ends;  /* that the sweep has to place */
    uint32_t needed;    /* a vertex that must be visited, or KN_NO_VERTEX */
    uint32_t last_mate; /* no vertex from this one on has a mate */
    uint32_t slots;     /* with slot 0 */
    uint32_t move_bits;
    uint32_t words; /* for the bits */
} kn_plot;

/* Close it whatever the status. */
knight_status kn_plot_open(knight_job *job, const kn_problem *problem, const kn_plot_wish *wish,
                           kn_plot *plot);
void kn_plot_close(kn_plot *plot);

static inline uint32_t kn_onward_count(const kn_plot *plot, uint32_t vertex) {
    return plot->vertices[vertex + 1].first_move - plot->vertices[vertex].first_move;
}

/* In half moves. */
static inline uint8_t kn_gain_of(const kn_plot *plot, const kn_plot_move *move) {
    return (uint8_t)((plot->vertices[move->from].slot != 0) + (plot->vertices[move->to].slot != 0));
}

/* ---- What a vertex does at its turn ---------------------------------------------------------- */

/* It makes at most two of its onward moves. These choices are numbered:
 * {}, {0}, {1}, {0,1}, {2}, {0,2}, {1,2}, {3}, ... */
enum { KN_MOST_OPTIONS = 1 + KN_MOST_ONWARD * (KN_MOST_ONWARD + 1) / 2 };

static inline uint32_t kn_choice_count(uint32_t onward) { return 1 + onward * (onward + 1) / 2; }

/* Lists the moves of a choice, and returns how many. */
unsigned kn_moves_of_choice(const kn_plot *plot, uint32_t vertex, uint32_t choice,
                            const kn_plot_move *moves[2]);

/* The choice of those onward moves that have a bit; there are at most two. */
uint32_t kn_choice_of_moves(uint32_t moves);

#endif
