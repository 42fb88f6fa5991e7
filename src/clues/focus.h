/* For the search gap by gap: which choice to make next. */
#ifndef KN_CLUES_FOCUS_H
#define KN_CLUES_FOCUS_H

#include "base/random.h"
#include "clues/chains.h"

typedef enum kn_choice_kind {
    KN_CHOOSE_LINK,      /* the two vertices are linked */
    KN_CHOOSE_DIRECTION, /* the tour passes `tip`, the end of a chain, on that side */
    KN_CHOOSE_BOTH,      /* `tip` has no link yet, and gets this one on that side */
} kn_choice_kind;

typedef struct kn_choice {
    kn_choice_kind kind;
    uint32_t tip, head;
    kn_chain_side side;
} kn_choice;

typedef struct kn_focus {
    const kn_chains *chains;
    kn_random *random;
    uint16_t gaps[KN_MOST_STEPS];    /* for each step: the number of its gap */
    float weights[KN_MOST_STEPS];    /* for each gap: how much longer than it is it seems */
    uint64_t efforts[KN_MOST_STEPS]; /* likewise: the choices that were made in it */
    float pulls[KN_MOST_STEPS];      /* for each vertex: how much it needs its edges */
} kn_focus;

/* Start it as {0}. */
void kn_focus_open(kn_focus *focus, const kn_chains *chains, kn_random *random);

/* Makes the next search take the gaps in a somewhat different order. */
void kn_focus_shuffle(kn_focus *focus);

/* For a settled state with an open edge. */
kn_choice kn_next_choice(kn_focus *focus);

#endif
