/* A state of the sweep, and how one turn changes it.
 *
 * The moves that were made form *strands*, pieces of the path to be. All that matters for the
 * future is which moves are closed, and where the strands end:
 *
 *     closed   a bit for each move of an awake vertex: it was made, or crosses one that was, or
 *              leads to a vertex that is full, or could only lead into a dead end
 *     mates    a byte for each slot: the slot at the other end of the vertex's strand, or
 *              KN_END_MATE if that is an end of the path; 0 without a strand. Slot 0 has the flags
 *     ways     a byte for each slot: the vertex's open moves. It follows from the rest
 *
 * A state does not say why a move is closed, nor whether a vertex without ways was visited. So very
 * many pasts come to one state, and only the longest is kept.
 *
 * A *shape* is a state that has forgotten which strand is which: every mate is KN_END_MATE. Shapes
 * are far fewer. They allow rings beside the path, so they can only overrate its length. */
#ifndef KN_UNCROSSED_STATE_H
#define KN_UNCROSSED_STATE_H

#include "base/table.h"
#include "uncrossed/plot.h"

enum {
    KN_END_MATE = UINT8_MAX,
    /* The flags: how many ends may yet be placed, and that the needed vertex is not yet visited. A
     * strand without ways must end the path, and has its end already. */
    KN_ENDS_LEFT = 3,
    KN_STILL_NEEDED = 4,
    KN_FREE_FLAG = 8, /* this bit and those above it are the caller's */
    KN_MOST_STATE_WORDS = KN_MOST_PLOT_WORDS + 2 * (KN_MOST_PLOT_SLOTS + 7) / 8
};

/* A choice (plot.h) at the turn in hand. */
typedef struct kn_option {
    uint16_t moves; /* a bit for each of the onward moves */
    uint8_t count;
    uint8_t slots[2]; /* that the moves lead to */
    bool is_crossed;  /* the two overlap */
    uint64_t closes[KN_MOST_PLOT_WORDS];
} kn_option;

/* The sweep line, at one vertex's turn. */
typedef struct kn_scan {
    const kn_plot *plot;
    uint32_t words, key_words, state_words; /* up to the end of `closed`, `mates` and `ways` */

    uint32_t turn;
    uint32_t woken, awake; /* the vertices in this range have just woken */
    uint32_t option_count;
    kn_option options[KN_MOST_OPTIONS];
    uint64_t own_bits[KN_MOST_PLOT_WORDS]; /* that are free after this turn */
    uint64_t bars[KN_MOST_PLOT_WORDS];     /* that an end here would set */

    /* For each bit, the slots at the ends of its move; 0 for one that is asleep. */
    uint8_t ends_of[64 * KN_MOST_PLOT_WORDS][2];
    uint64_t moves_at[KN_MOST_PLOT_SLOTS][KN_MOST_PLOT_WORDS];
} kn_scan;

/* Sets it before the first turn. It is large: allocate it. */
void kn_scan_begin(kn_scan *scan, const kn_plot *plot);

/* Goes on to the next turn, and returns the work that that took. */
uint64_t kn_scan_advance(kn_scan *scan);

static inline uint8_t *kn_mates(const kn_scan *scan, uint64_t *state) {
    return (uint8_t *)(state + scan->words);
}

static inline uint8_t *kn_ways_left(const kn_scan *scan, uint64_t *state) {
    return (uint8_t *)(state + scan->key_words);
}

/* What it takes to make a choice and file the result, in a meter's units. */
static inline uint64_t kn_choice_work(const kn_plot *plot) {
    return 32 + 2 * plot->words + plot->slots / 2;
}

void kn_scan_first_state(const kn_scan *scan, unsigned ends, uint64_t *state);

/* Makes a whole state of the key of one that the last turn left. Where states are many, only their
 * keys are stored. */
void kn_restore_state(const kn_scan *scan, const uint64_t *key, uint64_t *state);

/* Brings a state that the last turn left up to this one, and lists the choices that it may have.
 * Returns how many. */
unsigned kn_scan_choices(const kn_scan *scan, uint64_t *state, uint8_t choices[KN_MOST_OPTIONS]);

typedef enum kn_outcome {
    KN_LEADS_NOWHERE,
    KN_GOES_ON,
    KN_COMPLETE /* the path or cycle is whole, and meets all demands; never so for a shape */
} kn_outcome;

/* Makes one of those choices. `next` is the new state if it goes on. */
kn_outcome kn_scan_choose(const kn_scan *scan, const uint64_t *state, unsigned choice,
                          uint64_t *next);

/* For the key of a state that the turn in hand has left: its like so many turns earlier, in a plot
 * that repeats itself by that shift. */
void kn_move_state_back(const kn_scan *scan, uint64_t *state, uint32_t shift, uint64_t *moved);

#endif
