/* The chance, by squaring the dense matrix of one move again and again.
 *
 * Each squaring would double the rounding error of the last, and 60 of them leave nothing of a
 * double. So one more state takes in the walks that are lost. Then every row must add up to 1, and
 * is scaled back to that each time. */
#include <string.h>

#include "base/meter.h"
#include "base/scoped.h"
#include "walks/matrix.h"

static void fill(const kn_matrix *matrix, size_t size, double *dense) {
    const kn_graph *graph = &matrix->fold.graph;
    size_t lost = size - 1;
    for (uint32_t state = 0; state < graph->count; state++) {
        double *row = dense + state * size;
        double choices = matrix->facts[state].choices;
        for (uint32_t arc = graph->first[state]; arc < graph->first[state + 1]; arc++)
            row[graph->heads[arc]] += 1 / choices;
        row[lost] = (choices - kn_degree(graph, state)) / choices;
    }
    dense[lost * size + lost] = 1;
}

/* Where a walk may be after the matrix's moves, given where it may be now. */
static void move_on(const double *restrict now, const double *restrict dense, size_t size,
                    double *restrict next) {
    memset(next, 0, size * sizeof *next);
    for (size_t from = 0; from < size; from++) {
        if (now[from] == 0) continue;
        for (size_t to = 0; to < size; to++) next[to] += now[from] * dense[from * size + to];
    }
    double total = 0;
    for (size_t to = 0; to < size; to++) total += next[to];
    for (size_t to = 0; to < size; to++) next[to] /= total;
}

knight_status kn_walk_by_squaring(kn_walks *walks, const kn_matrix *matrix) {
    size_t states = matrix->fold.graph.count;
    size_t size = states + 1;
    KN_SCOPED_BLOCK double *block =
        kn_alloc(walks->job, (2 * (uint64_t)size + 1) * size, sizeof *block);
    if (!block) return kn_no_memory();
    double *power = block;
    double *spare = block + size * size;
    double *places = spare + size * size;
    fill(matrix, size, power);
    for (size_t state = 0; state < states; state++) places[state] = matrix->facts[state].starts;
    kn_meter meter = kn_meter_for(walks->job, "squaring a matrix");
    for (uint64_t moves = walks->moves; moves; moves /= 2) {
        if (moves % 2) {
            move_on(places, power, size, spare);
            memcpy(places, spare, size * sizeof *places);
        }
        for (size_t row = 0; row < size && moves > 1; row++) {
            KN_TRY(kn_spend(&meter, (uint64_t)size * size));
            move_on(power + row * size, power, size, spare + row * size);
        }
        KN_SWAP(power, spare);
    }
    for (size_t state = 0; state < states; state++)
        if (matrix->facts[state].is_end) walks->chance += places[state];
    return KNIGHT_OK;
}
