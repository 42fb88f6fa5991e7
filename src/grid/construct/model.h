/* A tour of a small board that stands for one of a large board.
 *
 * A band is a run of the model's rows, or of its columns, that the tour only ever passes through:
 * each strand leaves by the far side, exactly one band's size further on than it came in. The band
 * can therefore be repeated any number of times, and each strand with it. */
#ifndef KN_GRID_CONSTRUCT_MODEL_H
#define KN_GRID_CONSTRUCT_MODEL_H

#include "board/path.h"
#include "graph/demand.h"

enum { KN_ROWS, KN_COLS };

/* One on each side of the start. */
enum { KN_MAX_BANDS = 2 };

typedef struct kn_band {
    int64_t first, size, copies;
} kn_band;

typedef struct kn_axis {
    int64_t size;                /* in the model */
    kn_band bands[KN_MAX_BANDS]; /* in order */
    int band_count;
    int64_t shift; /* the large tour is moved this far round a wrapped axis */
} kn_axis;

/* The tour starts outside all bands. A strand of the inner axis stays within one strand of the
 * outer axis, or outside them all. */
typedef struct kn_model {
    kn_axis axes[2];
    int outer;
    knight_square *squares; /* room for the whole model board; for kn_free */
    size_t count;
} kn_model;

static inline int64_t kn_along(knight_square square, int axis) {
    return axis == KN_ROWS ? square.row : square.col;
}

static inline void kn_set_along(knight_square *square, int axis, int64_t along) {
    if (axis == KN_ROWS)
        square->row = along;
    else
        square->col = along;
}

static inline knight_square kn_square_along(int axis, int64_t along, int64_t across) {
    return axis == KN_ROWS ? (knight_square){along, across} : (knight_square){across, along};
}

/* The first attempt takes the solver's usual tours, and each later one others. */
static inline kn_demand kn_attempt_demand(knight_closure closure, uint64_t attempt) {
    return (kn_demand){.closure = closure, .is_seeded = attempt > 0, .seed = attempt};
}

/* Each of these builds a model for a plain board that has such a tour, from its start if the tour
 * is not to be closed. Attempts differ in their tours. KNIGHT_IMPOSSIBLE means only that this one
 * failed. The first is for boards at least five squares each way, the second for the rest. */
knight_status kn_model_blocks(knight_job *job, const knight_board *board, knight_closure closure,
                              uint64_t attempt, kn_model *model);
knight_status kn_model_strip(knight_job *job, const knight_board *board, knight_closure closure,
                             uint64_t attempt, kn_model *model);

/* The large board's tour, as a computed path. A closed one is turned to begin on the board's start.
 */
knight_status kn_stretch_model(knight_job *job, const knight_board *board, const kn_model *model,
                               knight_path **tour);

#endif
