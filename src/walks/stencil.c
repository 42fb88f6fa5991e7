/* On a grid, a move adds up the same few neighbours for every square, so a row of w(k + 1) is the
 * sum of a few shifted rows of w(k). Two things spare most of that work.
 *
 * Colours. Where they alternate, only one colour can lead back to the start in the moves that are
 * left. So each row is kept as two *halves*, its even columns and its odd ones, and a move fills in
 * just one of them.
 *
 * Reach. Only squares that are near enough both to the start and to the end are filled in. The
 * others are either still 0, or never read.
 *
 * A large board does not fit in the cache. So one sweep down a flat board makes several moves, a
 * band of rows at a time (time skewing). Two threads take a *zone* each, above and below a cut, and
 * keep one more leg away from it with each move. The wedge between them is filled in last.
 *
 * A margin of one leg surrounds the board. It stays 0, or beyond a join gets a copy of the squares
 * on the other side. */
#include "walks/stencil.h"

#include <string.h>

#include "base/meter.h"
#include "base/scoped.h"
#include "base/workers.h"
#include "grid/cones.h"
#include "route/search.h"
#include "walks/kernel.h"

enum { BAND_ROWS = 16, MOVES_PER_SWEEP = 16, STRIDE_BYTES = 256 };

/* Squares times moves. A smaller sweep is over before a thread has started. */
enum { WORK_FOR_THREADS = 1 << 21 };

typedef struct copied_lane {
    size_t from, to;
} copied_lane;

typedef struct stencil {
    const kn_walks *walks;
    knight_square leaps[KN_MOST_MOVES];
    int leap_count;
    bool has_one_colour;
    kn_lane_kind kind;
    size_t lane_bytes, lanes; /* in a vector */
    int64_t left_margin;      /* in columns; a whole number of vectors in each half */
    size_t half_lanes, plane_lanes;

    char *planes;
    size_t plane_count; /* two take turns; but in one, the two colours may */
    uint8_t *free_lanes;
    copied_lane *copies;
    size_t copy_count, copy_capacity;
} stencil;

static void close_stencil(stencil *run) {
    kn_free(run->planes);
    kn_free(run->free_lanes);
    kn_free(run->copies);
}

bool kn_stencil_serves(const kn_walks *walks) {
    /* Shorter rows leave most lanes empty, and a longer leg makes the margins larger than the
     * board. */
    enum { SHORTEST_ROW = 16 };
    const knight_board *board = walks->board;
    return walks->measure != KN_EXACT_COUNT && walks->modulus <= INT64_MAX && kn_is_grid(board) &&
           !kn_is_lame(board) && board->cols >= SHORTEST_ROW &&
           KN_MIN(board->rows, board->cols) > 2 * board->reach && kn_moves_land_apart(board);
}

/* For a square of the board or its margin. */
static size_t lane_of(const stencil *run, int64_t row, int64_t col) {
    size_t padded_col = (size_t)(col + run->left_margin);
    size_t half = 2 * (size_t)(row + run->walks->board->reach) + padded_col % 2;
    return half * run->half_lanes + padded_col / 2;
}

static char *lane_at(const stencil *run, uint64_t moves, size_t lane) {
    return run->planes +
           ((moves & (run->plane_count - 1)) * run->plane_lanes + lane) * run->lane_bytes;
}

static knight_status allocate(stencil *run) {
    const kn_walks *walks = run->walks;
    const knight_board *board = walks->board;
    run->kind = walks->modulus <= INT32_MAX ? KN_SHORT_LANES : KN_LONG_LANES;
    if (walks->measure == KN_CHANCE) run->kind = KN_REAL_LANES;
    run->lane_bytes = run->kind == KN_SHORT_LANES ? sizeof(uint32_t) : sizeof(uint64_t);
    run->lanes = KN_VECTOR_BYTES / run->lane_bytes;
    int64_t span = 2 * (int64_t)run->lanes; /* the columns of a vector in each half */
    run->left_margin = (board->reach + span - 1) / span * span;
    int64_t half_lanes = (2 * run->left_margin + board->cols + span - 1) / span * span / 2;
    /* A load waits for an earlier store that lies a whole number of pages away. So long halves take
     * an odd number of strides, which keeps a few rows on either side well apart. */
    int64_t stride = STRIDE_BYTES / (int64_t)run->lane_bytes;
    if (half_lanes > 4 * stride) half_lanes = ((half_lanes + stride - 1) / stride | 1) * stride;
    /* One more row stays empty, for a sum that has fewer terms than the kernel. */
    int64_t halves = 2 * (board->rows + 2 * board->reach + 1);
    KN_TRY(kn_require_memory(walks->job,
                             2.0 * (double)halves * (double)half_lanes * (double)run->lane_bytes));
    run->half_lanes = (size_t)half_lanes;
    run->plane_lanes = (size_t)(halves * half_lanes);
    run->plane_count = run->has_one_colour ? 1 : 2;
    run->planes =
        kn_alloc(walks->job, (uint64_t)run->plane_count * run->plane_lanes, run->lane_bytes);
    if (run->planes) run->free_lanes = kn_alloc(walks->job, run->plane_lanes / run->lanes, 1);
    return run->free_lanes ? KNIGHT_OK : kn_no_memory();
}

static void place_free_square(stencil *run, knight_square square) {
    size_t lane = lane_of(run, square.row, square.col);
    run->free_lanes[lane / run->lanes] |= (uint8_t)(1U << lane % run->lanes);
    if (!kn_may_stop_on(run->walks->board, square)) return;
    void *value = lane_at(run, 0, lane);
    switch (run->kind) {
    case KN_SHORT_LANES: *(uint32_t *)value = 1; break;
    case KN_LONG_LANES: *(uint64_t *)value = 1; break;
    case KN_REAL_LANES: *(double *)value = KN_CHANCE_SCALE; break;
    }
}

static knight_status lay_out(stencil *run) {
    const knight_board *board = run->walks->board;
    kn_meter meter = kn_meter_for(run->walks->job, NULL);
    for (int64_t row = -board->reach; row < board->rows + board->reach; row++)
        for (int64_t col = -board->reach; col < board->cols + board->reach; col++) {
            KN_TRY(kn_spend(&meter, KN_ITEM_WORK));
            knight_square square = {row, col};
            if (kn_is_inside(board, square)) {
                if (!kn_is_hole(board, kn_cell_of(board, square))) place_free_square(run, square);
            } else if (kn_wrap_square(board, &square)) {
                KN_TRY(kn_reserve(meter.job, &run->copies, &run->copy_capacity, run->copy_count + 1,
                                  sizeof *run->copies));
                run->copies[run->copy_count++] =
                    (copied_lane){lane_of(run, square.row, square.col), lane_of(run, row, col)};
            }
        }
    return KNIGHT_OK;
}

static void narrow(int64_t *first, int64_t *size, int64_t centre, int64_t radius) {
    int64_t end = KN_MIN(*first + *size, centre + radius + 1);
    *first = KN_MAX(*first, centre - radius);
    *size = end - *first;
}

static void keep_within(const knight_board *board, kn_box *box, knight_square centre,
                        uint64_t moves) {
    int64_t radius = (int64_t)KN_MIN(moves, KNIGHT_MAX_SIDE) * board->reach;
    narrow(&box->corner.row, &box->size.row, centre.row, radius);
    narrow(&box->corner.col, &box->size.col, centre.col, radius);
}

/* Fills in w(moves) for the vectors of one half, from the one that begins in this column. A piece
 * with many moves takes several sums, each of which begins with the one before. */
static void fill_half(const stencil *run, uint64_t moves, int64_t row, int64_t col,
                      size_t vectors) {
    size_t lane = lane_of(run, row, col);
    const char *empty = lane_at(run, 0, run->plane_lanes - run->half_lanes);
    kn_row_sum sum = {.kind = run->kind,
                      .modulus = run->walks->modulus,
                      .vectors = vectors,
                      .free_lanes = run->free_lanes + lane / run->lanes,
                      .sums = lane_at(run, moves, lane)};
    for (int leap = 0; leap < run->leap_count;) {
        size_t count = 0;
        if (leap > 0) sum.terms[count++] = sum.sums;
        for (; count < KN_SUMMED_ROWS && leap < run->leap_count; leap++)
            sum.terms[count++] =
                lane_at(run, moves - 1,
                        lane_of(run, row + run->leaps[leap].row, col + run->leaps[leap].col));
        while (count < KN_SUMMED_ROWS) sum.terms[count++] = empty;
        sum.share = leap == run->leap_count ? 1.0 / run->leap_count : 1;
        kn_sum_rows(run->walks->job->cpu, &sum);
    }
}

/* The squares on which w(moves) matters. */
static kn_box box_within_reach(const kn_walks *walks, uint64_t moves) {
    const knight_board *board = walks->board;
    kn_box box = kn_whole_board(board);
    if (board->wrap == KNIGHT_WRAP_NONE && board->has_start)
        keep_within(board, &box, board->start, walks->moves - moves);
    if (board->wrap == KNIGHT_WRAP_NONE && board->has_end)
        keep_within(board, &box, board->end, moves);
    return box;
}

/* Fills in w(moves) for those rows of a band that matter, and returns the work. */
static uint64_t fill_band(const stencil *run, uint64_t moves, int64_t first_row, int64_t end_row) {
    const knight_board *board = run->walks->board;
    uint64_t moves_before = run->walks->moves - moves;
    kn_box box = box_within_reach(run->walks, moves);
    if (box.size.col <= 0) return KN_ITEM_WORK;
    int64_t span = 2 * (int64_t)run->lanes;
    int64_t first_col = box.corner.col / span * span;
    size_t vectors = (size_t)((box.corner.col + box.size.col - first_col + span - 1) / span);
    int64_t colour = board->start.row + board->start.col + (int64_t)(moves_before % 2);
    end_row = KN_MIN(end_row, box.corner.row + box.size.row);
    for (int64_t row = KN_MAX(first_row, box.corner.row); row < end_row; row++)
        for (int64_t half = 0; half < 2; half++)
            if (!run->has_one_colour || (row + half + colour) % 2 == 0)
                fill_half(run, moves, row, first_col + half, vectors);
    return BAND_ROWS * (vectors + 1) * (uint64_t)run->leap_count;
}

/* From w(done) to w(done + moves). */
typedef struct pass {
    const stencil *run;
    uint64_t done, moves;
    int64_t cut; /* the first row of the lower zone */
} pass;

enum { UPPER_ZONE, LOWER_ZONE, WEDGE };

/* Each band lags a leg behind that of the move before. So all that it reads is there, and what it
 * overwrites is no longer needed. */
static knight_status sweep_zone(void *user, size_t zone) {
    const pass *all = user;
    const kn_walks *walks = all->run->walks;
    int64_t reach = walks->board->reach;
    int64_t last_lag = (int64_t)(all->moves - 1) * reach;
    kn_meter meter = kn_meter_for(walks->job, NULL);
    int64_t top = zone == UPPER_ZONE ? 0 : all->cut;
    int64_t bottom = zone == UPPER_ZONE ? all->cut : walks->board->rows + last_lag;
    if (zone == WEDGE) bottom = all->cut + 2 * last_lag;
    for (int64_t row = top; row < bottom; row += BAND_ROWS)
        for (uint64_t move = 0; move < all->moves; move++) {
            int64_t lag = (int64_t)move * reach;
            int64_t first_row = row - lag;
            int64_t end_row = KN_MIN(row + BAND_ROWS, bottom) - lag;
            if (zone == LOWER_ZONE) first_row = KN_MAX(first_row, all->cut + lag);
            if (zone == WEDGE) end_row = KN_MIN(end_row, all->cut + lag);
            KN_TRY(kn_spend(&meter, fill_band(all->run, all->done + move + 1, first_row, end_row)));
        }
    return KNIGHT_OK;
}

/* The zones make the same sums in any order, so the number of threads does not show. */
static knight_status sweep(const stencil *run, uint64_t done, uint64_t moves, kn_meter *meter) {
    for (size_t i = 0; i < run->copy_count; i++)
        memcpy(lane_at(run, done, run->copies[i].to), lane_at(run, done, run->copies[i].from),
               run->lane_bytes);
    kn_box box = box_within_reach(run->walks, done + 1);
    pass all = {run, done, moves, .cut = box.corner.row + box.size.row / 2};
    uint64_t work = moves * (uint64_t)(KN_MAX(box.size.row, 1) * KN_MAX(box.size.col, 1));
    if (work >= WORK_FOR_THREADS) {
        KN_TRY(kn_run_shares(meter->job, WEDGE, sweep_zone, &all));
    } else {
        KN_TRY(sweep_zone(&all, UPPER_ZONE));
        KN_TRY(sweep_zone(&all, LOWER_ZONE));
    }
    KN_TRY(sweep_zone(&all, WEDGE));
    return kn_spend_towards(meter, work, done, run->walks->moves);
}

static void add_to_answer(const stencil *run, knight_square start, kn_walks *walks) {
    const void *value = lane_at(run, walks->moves, lane_of(run, start.row, start.col));
    if (run->kind == KN_REAL_LANES) {
        walks->chance = *(const double *)value / KN_CHANCE_SCALE;
        return;
    }
    uint64_t residue =
        run->kind == KN_SHORT_LANES ? *(const uint32_t *)value : *(const uint64_t *)value;
    walks->residue = kn_add_modulo(walks->residue, residue, walks->modulus);
}

knight_status kn_walk_by_stencil(kn_walks *walks) {
    const knight_board *board = walks->board;
    KN_SCOPED(close_stencil) stencil run = {.walks = walks};
    run.leap_count = kn_distinct_leaps(board, run.leaps);
    run.has_one_colour = board->has_start && kn_colours_alternate(board);
    KN_TRY(allocate(&run));
    KN_TRY(lay_out(&run));
    kn_meter meter = kn_meter_for(walks->job, KN_FOLLOWING_WALKS);
    uint64_t per_sweep = board->wrap == KNIGHT_WRAP_NONE ? MOVES_PER_SWEEP : 1;
    for (uint64_t done = 0; done < walks->moves; done += per_sweep)
        KN_TRY(sweep(&run, done, KN_MIN(per_sweep, walks->moves - done), &meter));
    if (board->has_start) add_to_answer(&run, board->start, walks);
    for (uint64_t cell = 0; !board->has_start && cell < kn_cell_count(board); cell++) {
        KN_TRY(kn_poll_in_pass(walks->job, cell));
        add_to_answer(&run, kn_square_of(board, cell), walks);
    }
    return KNIGHT_OK;
}
