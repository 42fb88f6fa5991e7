/* For a search by links: the steps that each vertex could still be, given the clues. An edge whose
 * ends cannot be consecutive steps is dropped. Steps count from 0, round the whole circuit. */
#ifndef KN_SEARCH_STEPS_H
#define KN_SEARCH_STEPS_H

#include "base/meter.h"
#include "graph/circuit.h"
#include "search/links.h"

typedef struct kn_edges_left {
    uint32_t count;
    uint8_t links;
    bool is_stale; /* a neighbour has lost steps since this vertex was looked at */
} kn_edges_left;

typedef struct kn_steps {
    kn_meter meter;
    const kn_problem *problem;
    const kn_graph *graph; /* its circuit */
    uint32_t *bits;        /* for each step, the bit that stands for it */
    uint32_t bit_count;    /* in one vertex's set of steps */
    size_t words;          /* likewise */
    uint64_t *shared;      /* the bits that stand for more than one step */

    uint64_t *sets; /* of all vertices, for each depth of the search */
    size_t capacity;
    uint32_t depth;

    uint64_t *scratch;
    kn_edges_left *ways;
    uint32_t *heads, *queue;
} kn_steps;

/* Pins the clues, the ends and the bridge of a circuit. Close it whatever the status. */
knight_status kn_steps_open(kn_steps *steps, knight_job *job, const kn_circuit *circuit);
void kn_steps_close(kn_steps *steps);

/* Before the search. A step far from all clues may be let through all the same. */
void kn_steps_forbid(kn_steps *steps, uint32_t vertex, uint32_t step);
void kn_steps_confine(kn_steps *steps, uint32_t vertex, uint32_t first, uint32_t last);

kn_link_filter kn_steps_filter;

/* An upper bound on the words in all sets of one depth, for so many squares and pinned steps. */
uint64_t kn_words_of_steps(uint32_t squares, uint32_t pins);

#endif
