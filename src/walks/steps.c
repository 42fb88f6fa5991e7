/* Multiplies a vector by the matrix, once for each move. Each measure has two vectors in one block,
 * and they take turns. */
#include <math.h>
#include <string.h>

#include "base/meter.h"
#include "base/scoped.h"
#include "walks/matrix.h"

static uint64_t work_of_step(const kn_graph *graph) {
    return (uint64_t)graph->first[graph->count] + graph->count;
}

void kn_step_residues(const kn_graph *graph, uint32_t states, uint64_t modulus, const uint64_t *now,
                      uint64_t *next) {
    for (uint32_t state = 0; state < states; state++) {
        uint64_t sum = 0;
        for (uint32_t arc = graph->first[state]; arc < graph->first[state + 1]; arc++)
            sum = kn_add_modulo(sum, now[graph->heads[arc]], modulus);
        next[state] = sum;
    }
}

/* Stores the residues for each number of moves from `first` to `last`. */
static knight_status step_residues(const kn_walks *walks, const kn_matrix *matrix, uint64_t first,
                                   uint64_t last, uint64_t *residues) {
    const kn_graph *graph = &matrix->fold.graph;
    size_t states = graph->count;
    KN_SCOPED_BLOCK uint64_t *vectors = kn_alloc_raw(walks->job, 2 * states, sizeof *vectors);
    if (!vectors) return kn_no_memory();
    for (size_t state = 0; state < states; state++) vectors[state] = matrix->facts[state].is_end;
    kn_meter meter = kn_meter_for(walks->job, KN_FOLLOWING_WALKS);
    for (uint64_t done = 0;; done++) {
        const uint64_t *now = vectors + done % 2 * states;
        if (done >= first) {
            kn_double_limb sum = 0;
            for (size_t state = 0; state < states; state++)
                sum += (kn_double_limb)now[state] * matrix->facts[state].starts;
            residues[done - first] = (uint64_t)(sum % walks->modulus);
        }
        if (done == last) return KNIGHT_OK;
        kn_step_residues(graph, graph->count, walks->modulus, now,
                         vectors + (done + 1) % 2 * states);
        KN_TRY(kn_spend_towards(&meter, work_of_step(graph), done, last));
    }
}

knight_status kn_list_residues(const kn_walks *walks, const kn_matrix *matrix, size_t count,
                               uint64_t *residues) {
    return step_residues(walks, matrix, 0, count - 1, residues);
}

static knight_status step_chances(kn_walks *walks, const kn_matrix *matrix) {
    const kn_graph *graph = &matrix->fold.graph;
    size_t states = graph->count;
    KN_SCOPED_BLOCK double *vectors = kn_alloc_raw(walks->job, 2 * states, sizeof *vectors);
    if (!vectors) return kn_no_memory();
    for (size_t state = 0; state < states; state++)
        vectors[state] = matrix->facts[state].is_end ? KN_CHANCE_SCALE : 0;
    kn_meter meter = kn_meter_for(walks->job, KN_FOLLOWING_WALKS);
    for (uint64_t done = 0; done < walks->moves; done++) {
        const double *now = vectors + done % 2 * states;
        double *next = vectors + (done + 1) % 2 * states;
        for (uint32_t state = 0; state < states; state++) {
            double sum = 0;
            for (uint32_t arc = graph->first[state]; arc < graph->first[state + 1]; arc++)
                sum += now[graph->heads[arc]];
            next[state] = sum / matrix->facts[state].choices;
        }
        KN_TRY(kn_spend_towards(&meter, work_of_step(graph), done, walks->moves));
    }
    for (size_t state = 0; state < states; state++)
        if (matrix->facts[state].starts)
            walks->chance = vectors[walks->moves % 2 * states + state] / KN_CHANCE_SCALE;
    return KNIGHT_OK;
}

/* Enough for the number of walks of so many moves from one square. */
static size_t limbs_after(uint64_t moves, double bits_per_move) {
    return (size_t)(((double)moves * bits_per_move + 1) / 64) + 1;
}

static knight_status step_counts(kn_walks *walks, const kn_matrix *matrix) {
    const kn_graph *graph = &matrix->fold.graph;
    size_t states = graph->count;
    double bits_per_move = log2(KN_MAX(kn_highest_degree(graph), 1));
    size_t room = limbs_after(walks->moves, bits_per_move);
    KN_TRY(kn_require_memory(walks->job, 2.0 * (double)states * (double)room * sizeof(uint64_t)));
    KN_SCOPED_BLOCK uint64_t *vectors =
        kn_alloc(walks->job, 2 * (uint64_t)states * room, sizeof *vectors);
    if (!vectors) return kn_no_memory();
    for (size_t state = 0; state < states; state++) vectors[state] = matrix->facts[state].is_end;
    /* The numbers lie side by side, each in as many limbs as that move may need. */
    kn_meter meter = kn_meter_for(walks->job, KN_FOLLOWING_WALKS);
    size_t limbs = 1;
    for (uint64_t done = 0; done < walks->moves; done++) {
        const uint64_t *now = vectors + done % 2 * states * room;
        uint64_t *sum = vectors + (done + 1) % 2 * states * room;
        size_t next_limbs = limbs_after(done + 1, bits_per_move);
        for (uint32_t state = 0; state < states; state++, sum += next_limbs) {
            memset(sum, 0, next_limbs * sizeof *sum);
            for (uint32_t arc = graph->first[state]; arc < graph->first[state + 1]; arc++)
                kn_add_limbs(sum, next_limbs, now + graph->heads[arc] * limbs, limbs);
            KN_TRY(kn_spend_towards(&meter, (kn_degree(graph, state) + 1) * limbs, done,
                                    walks->moves));
        }
        limbs = next_limbs;
    }
    const uint64_t *last = vectors + walks->moves % 2 * states * room;
    for (size_t state = 0; state < states; state++)
        if (matrix->facts[state].starts)
            KN_TRY(kn_add_product(walks->job, &walks->count, last + state * limbs, limbs,
                                  matrix->facts[state].starts, 0));
    return KNIGHT_OK;
}

knight_status kn_walk_by_steps(kn_walks *walks, const kn_matrix *matrix) {
    if (walks->measure == KN_CHANCE) return step_chances(walks, matrix);
    if (walks->measure == KN_EXACT_COUNT) return step_counts(walks, matrix);
    return step_residues(walks, matrix, walks->moves, walks->moves, &walks->residue);
}
