/* Counts shortest routes by dynamic programming, a move at a time. A layer holds the squares that
 * may lie on such a route after so many moves, each with the number of ways to get there.
 *
 * That is cubic on a plain board: the layers, their squares and their numbers all grow with the
 * length. There multinomials do the work. If an end lies near an edge, a few layers from each end
 * first take the routes out into the open:
 *
 *     start -- layers --> p  . . . multinomials . . .  q <-- layers -- end
 *
 * Routes that may follow an edge all the way are left to the layers. */
#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/meter.h"
#include "base/scoped.h"
#include "grid/cones.h"
#include "route/multinomials.h"
#include "route/route.h"

/* Even where there is only one route, a layer takes some 100 ns. */
static const int64_t LONGEST_COUNTED = 100000000;

/* Shorter routes are soon counted by layers. Of p and q, more pairs take too long to join. */
enum { SHORTEST_SUMMED = 64, MOST_PAIRS = 1 << 22 };

/* The value of a square in a layer is a long number, and all have as many limbs. */
static size_t limbs_of(const kn_square_map *layer) { return layer->entry_words - KN_SQUARE_WORDS; }

static knight_status add_ways(knight_job *job, kn_square_map *next, knight_square square,
                              const uint64_t *ways, size_t limbs) {
    uint32_t known = next->count;
    uint32_t entry;
    KN_TRY(kn_square_map_add(job, next, square, 0, &entry));
    uint64_t *sum = kn_table_value(next, entry);
    if (entry == known) memset(sum, 0, limbs_of(next) * sizeof *sum);
    kn_add_limbs(sum, limbs_of(next), ways, limbs);
    return KNIGHT_OK;
}

static size_t limbs_after(const kn_square_map *now) {
    /* A square takes at most one number from each of the layer. */
    int spare_bits = 32 - __builtin_clz(now->count);
    uint64_t top = 0;
    for (uint32_t i = 0; i < now->count; i++) top |= kn_table_value(now, i)[limbs_of(now) - 1];
    return limbs_of(now) + (top >> (64 - spare_bits) != 0);
}

static knight_status advance(knight_job *job, const kn_field *field, int64_t moves_left,
                             const kn_square_map *now, kn_square_map *next) {
    size_t limbs = limbs_after(now);
    if (next->room > 0 && limbs == limbs_of(next)) {
        kn_table_clear(next);
    } else {
        next->entry_words = KN_SQUARE_WORDS + limbs;
        KN_TRY(kn_table_reset(job, next, KN_MAX(next->room, (uint32_t)KN_MOVES)));
    }
    kn_meter meter = kn_meter_for(job, NULL);
    uint64_t move_work = KN_ITEM_WORK * (1 + field->perimeter.exit_count) + limbs_of(now);
    for (uint32_t i = 0; i < now->count; i++) {
        knight_square from = kn_square_map_entry(now, i).square;
        for (int move = 0, moves = kn_move_count(field->board, from); move < moves; move++) {
            KN_TRY(kn_spend(&meter, move_work));
            knight_square to;
            if (kn_neighbour(field->board, from, move, &to) &&
                kn_field_within(field, to, moves_left))
                KN_TRY(add_ways(job, next, to, kn_table_value(now, i), limbs_of(now)));
        }
    }
    return KNIGHT_OK;
}

/* Makes `layer` the one after so many moves. Start it as {0}. */
static knight_status find_layer(knight_job *job, const kn_field *field, int64_t moves,
                                kn_square_map *layer) {
    const uint64_t one = 1;
    KN_SCOPED(kn_table_free) kn_square_map spare = kn_table_for(KN_SQUARE_WORDS, 1);
    kn_table_free(layer);
    *layer = spare;
    KN_TRY(add_ways(job, layer, field->board->start, &one, 1));
    for (int64_t done = 0; done < moves; done++) {
        KN_TRY(advance(job, field, field->length - done - 1, layer, &spare));
        KN_SWAP(*layer, spare);
        KN_TRY(kn_progress(job, "counting routes", (double)done / (double)field->length));
    }
    return KNIGHT_OK;
}

/* Only the lowest limb of a square's value is read. */
static knight_status add_stretch(knight_job *job, kn_table *stretches, kn_square_entry p,
                                 kn_square_entry q) {
    kn_open_stretch stretch = {.way = {q.square.row - p.square.row, q.square.col - p.square.col},
                               .least = p.square,
                               .most = p.square};
    uint32_t known = stretches->count;
    uint32_t entry;
    KN_TRY(kn_square_map_add(job, stretches, stretch.way, 0, &entry));
    if (entry < known) memcpy(&stretch, kn_table_entry(stretches, entry), sizeof stretch);
    stretch.least.row = KN_MIN(stretch.least.row, p.square.row);
    stretch.least.col = KN_MIN(stretch.least.col, p.square.col);
    stretch.most.row = KN_MAX(stretch.most.row, p.square.row);
    stretch.most.col = KN_MAX(stretch.most.col, p.square.col);
    kn_double_limb ways = (kn_double_limb)(uint64_t)p.value * (uint64_t)q.value;
    kn_add_limbs(stretch.weight, 2, (uint64_t[]){(uint64_t)ways, (uint64_t)(ways >> 64)}, 2);
    memcpy(kn_table_entry(stretches, entry), &stretch, sizeof stretch);
    return KNIGHT_OK;
}

/* With so many layers from each end. */
static knight_status sum_between_layers(knight_job *job, const kn_field *field, int64_t layers,
                                        kn_natural *sum, bool *is_done) {
    knight_board reverse = *field->board;
    reverse.start = field->board->end;
    reverse.end = field->board->start;
    KN_SCOPED(kn_field_close) kn_field back;
    KN_TRY(kn_field_open(job, &reverse, &back));
    KN_SCOPED(kn_table_free) kn_square_map head = {0};
    KN_SCOPED(kn_table_free) kn_square_map tail = {0};
    KN_TRY(find_layer(job, field, layers, &head));
    KN_TRY(find_layer(job, &back, layers, &tail));
    if ((uint64_t)head.count * tail.count > MOST_PAIRS) return KNIGHT_OK;
    KN_SCOPED(kn_table_free)
    kn_table stretches =
        kn_table_for(KN_SQUARE_WORDS, sizeof(kn_open_stretch) / sizeof(uint64_t) - KN_SQUARE_WORDS);
    for (uint32_t p = 0; p < head.count; p++)
        for (uint32_t q = 0; q < tail.count; q++) {
            KN_TRY(kn_poll_in_pass(job, (uint64_t)p * tail.count + q));
            KN_TRY(add_stretch(job, &stretches, kn_square_map_entry(&head, p),
                               kn_square_map_entry(&tail, q)));
        }
    return kn_sum_multinomials(job, field->board, &stretches, field->length - 2 * layers, sum,
                               is_done);
}

static knight_status sum_in_the_open(knight_job *job, const kn_field *field, kn_natural *sum,
                                     bool *is_done) {
    const knight_board *board = field->board;
    if (!kn_is_open(board) || field->length < SHORTEST_SUMMED) return KNIGHT_OK;
    KN_TRY(sum_between_layers(job, field, 0, sum, is_done));
    if (*is_done || kn_is_infinite(board)) return KNIGHT_OK;
    /* As many layers as keep all their ways within one limb. */
    int bits_per_move = 32 - __builtin_clz((unsigned)board->move_count - 1);
    return sum_between_layers(job, field, 63 / bits_per_move, sum, is_done);
}

/* In nanoseconds, for a grid without holes. The rarer of the two main moves sets how broad a layer
 * grows, and how long its numbers. */
static double forecast_layers(const knight_board *board, double length) {
    enum { SQUARE_WORK = 300, LIMB_WORK = 4 };
    knight_square way = {llabs(board->end.row - board->start.row),
                         llabs(board->end.col - board->start.col)};
    if (kn_wraps_rows(board)) way.row = KN_MIN(way.row, board->rows - way.row);
    if (kn_wraps_cols(board)) way.col = KN_MIN(way.col, board->cols - way.col);
    kn_cones cones;
    kn_find_cones(board, &cones);
    const kn_cone *cone = kn_cone_of(&cones, way);
    double rarer =
        (double)KN_MIN(kn_share_of(cone, 0, way), kn_share_of(cone, 1, way)) / (double)cone->area;
    double width = kn_is_infinite(board) ? rarer : (double)KN_MIN(board->rows, board->cols);
    bool has_choices = rarer >= 1 && width > (double)board->reach;
    double mean_limbs = has_choices ? rarer * log2(length / rarer) / 64 : 0;
    return length * (1 + fmin(rarer, width) / 2) * (SQUARE_WORK + LIMB_WORK * mean_limbs);
}

static knight_status sum_last_layer(knight_job *job, const kn_field *field, kn_natural *sum) {
    const knight_board *board = field->board;
    if (kn_is_grid(board) && !board->hole_count && board->has_end &&
        field->length >= SHORTEST_SUMMED)
        KN_TRY(kn_require_hope(job, "counting these routes",
                               forecast_layers(board, (double)field->length)));
    if (field->length > LONGEST_COUNTED && field->kind != KN_BY_TABLE)
        return KN_FAIL(job, KNIGHT_UNDECIDED,
                       "these routes have %" PRId64
                       " moves, and they are counted only up to %" PRId64,
                       field->length, LONGEST_COUNTED);
    KN_SCOPED(kn_table_free) kn_square_map last = {0};
    KN_TRY(find_layer(job, field, field->length, &last));
    for (uint32_t end = 0; end < last.count; end++)
        KN_TRY(kn_add_product(job, sum, kn_table_value(&last, end), limbs_of(&last), 1, 0));
    return KNIGHT_OK;
}

static knight_status count_routes(knight_job *job, const knight_board *board, char **count) {
    *count = NULL;
    KN_TRY(kn_require_ends(job, board));
    KN_SCOPED(kn_field_close) kn_field field;
    knight_status status = kn_field_open(job, board, &field);
    if (status == KNIGHT_IMPOSSIBLE) return kn_decimal(job, NULL, 0, count);
    KN_TRY(status);
    KN_SCOPED(kn_natural_free) kn_natural sum = {0};
    bool is_done = false;
    KN_TRY(sum_in_the_open(job, &field, &sum, &is_done));
    if (!is_done) KN_TRY(sum_last_layer(job, &field, &sum));
    return kn_decimal(job, sum.limbs, sum.count, count);
}

knight_status knight_count_routes(knight_job *job, const knight_board *board, char **count) {
    return kn_public_status(count_routes(job, board, count));
}
