/* One sweep along a strip without holes, which gives the count for each length as it passes. */
#ifndef KN_GRID_STRIP_H
#define KN_GRID_STRIP_H

#include "count/checkpoint.h"
#include "count/sweep/meet.h"

enum { KN_MAX_PHASES = 8 };

/* The steps repeat after a period of `phases` columns, and the colours of the squares after two. */
enum { KN_REPEATING_PERIODS = 2 };

/* The last column and the edges within the frontier, which finish a board. */
typedef struct kn_cap {
    kn_sweep_layer layer;
    kn_slot_pattern full;
} kn_cap;

/* Slots go round with the columns, so that everything repeats after `phases` of them. */
typedef struct kn_strip {
    const knight_board *board; /* borrowed */
    bool closed;
    kn_pool pool;
    kn_pattern_maker maker;
    unsigned slots;
    kn_census possible_pairings;
    int64_t rows, phases, columns_done;
    kn_step *steps;             /* of the first 2 * phases columns */
    kn_cap caps[KN_MAX_PHASES]; /* each is made when it is first needed */
    kn_sweep_layer layer;
    kn_patterns repeat[KN_REPEATING_PERIODS * KN_MOST_SLOTS]; /* after each of the last steps */
    bool repeats;
} kn_strip;

/* Whether the board's rows, leaper and links allow it; its length does not matter. */
bool kn_can_sweep_strip(const knight_board *board);

/* Counts cycles if `closed`, and otherwise paths. Close it whatever the status. */
knight_status kn_strip_open(kn_strip *strip, knight_job *job, const knight_board *board,
                            bool closed);
void kn_strip_close(kn_strip *strip);

/* By its number from the start. */
static inline const kn_step *kn_strip_step(const kn_strip *strip, uint64_t number) {
    uint64_t period = KN_MAX((uint64_t)(strip->phases * strip->rows), 1);
    return &strip->steps[number < period ? number : period + number % period];
}

/* The share of the work that is done, on a strip of this length. */
double kn_strip_share(const kn_strip *strip, int64_t cols);

/* For a strip that has not begun. It takes about so many seconds. */
knight_status kn_forecast_strip(kn_strip *strip, int64_t cols, bool is_series, double seconds,
                                kn_cost *cost);

/* Sweeps one more column. */
knight_status kn_strip_advance(kn_strip *strip);

/* Once a column is done: adds the count for `columns_done + phases` columns to the sum. */
knight_status kn_strip_count(kn_strip *strip, kn_natural *sum);

void kn_strip_save(const kn_strip *strip, kn_record_file *record);
void kn_strip_load(kn_strip *strip, kn_record_file *record);

#endif
