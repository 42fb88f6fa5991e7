/* A set of patterns, as a decision diagram.
 *
 * The diagram reads a pattern's degrees from the highest slot down. Each node stands for a set of
 * endings, and has a child for each degree; equal sets share a node. The sets that a sweep meets
 * are so regular that ten million patterns take about ten thousand nodes. So the patterns of all
 * layers are found in moments, before any state is, and cost no memory to speak of.
 *
 * A node also knows how many endings come before each child's. Adding those up along a pattern's
 * way gives its *place* in ascending order, by which a layer finds its group. */
#ifndef KN_COUNT_PATTERNS_H
#define KN_COUNT_PATTERNS_H

#include "base/table.h"
#include "count/sweep/step.h"

enum { KN_DEGREES = 3 };

/* Every diagram begins with these two nodes: no endings, and the one of no slots. */
enum { KN_NO_PATTERNS, KN_END_OF_PATTERN };

/* Two bits can also spell a degree of 3. That leads nowhere, and all endings come before it. */
typedef struct kn_pattern_node {
    uint32_t children[KN_DEGREES + 1];
    uint64_t before[KN_DEGREES + 1];
} kn_pattern_node;

typedef struct kn_patterns {
    kn_pattern_node *nodes; /* children before their parents */
    uint32_t node_count, root;
    unsigned slots; /* an even number */
    uint64_t count;
} kn_patterns;

void kn_patterns_free(kn_patterns *patterns);
knight_status kn_copy_patterns(knight_job *job, const kn_patterns *patterns, kn_patterns *copy);

/* Equal sets that were made in different ways may seem unlike. */
bool kn_is_same_diagram(const kn_patterns *one, const kn_patterns *other);

static inline unsigned kn_degree_in(kn_slot_pattern pattern, unsigned slot) {
    return pattern >> 2 * slot & 3;
}

/* ---- Reading a set --------------------------------------------------------------------------- */

#define KN_NO_PLACE UINT64_MAX

uint64_t kn_find_pattern(const kn_patterns *patterns, kn_slot_pattern pattern);
uint64_t kn_patterns_below(const kn_patterns *patterns, kn_slot_pattern pattern);
kn_slot_pattern kn_pattern_at(const kn_patterns *patterns, uint64_t place);

/* The patterns that are read at once. Their sources stay in the cache until they are merged. */
enum { KN_BLOCK = 256 };

/* Lists those from this place on, up to a block of them, and returns how many. */
size_t kn_list_patterns(const kn_patterns *patterns, uint64_t first, uint64_t end,
                        kn_slot_pattern list[KN_BLOCK]);

/* The diagram again, for finding many places at once: it reads two slots at a time, and one word
 * has both the child and the endings before it. For fewer than 2^32 patterns. */
typedef struct kn_pattern_index {
    const kn_patterns *patterns;
    uint64_t *hops; /* for kn_free */
} kn_pattern_index;

knight_status kn_index_patterns(knight_job *job, const kn_patterns *patterns,
                                kn_pattern_index *index);

/* It reads so many at once, so both lists must have room for that many more than there are. */
enum { KN_FOUND_AT_ONCE = 4 };
#define KN_NOT_FOUND UINT32_MAX

/* Finds the places of some ascending patterns. */
void kn_find_patterns(const kn_pattern_index *index, kn_slot_pattern *list, size_t count,
                      uint32_t *places);

/* A number for each number of pairs of loose ends. */
enum { KN_MOST_PAIRS = KN_MOST_SLOTS / 2 };
typedef struct kn_census {
    double by_pairs[KN_MOST_PAIRS + 1];
} kn_census;

knight_status kn_take_census(knight_job *job, const kn_patterns *patterns, kn_census *census);

/* ---- Making a set ---------------------------------------------------------------------------- */

/* Scratch memory, kept from one set to the next. Start it with the job, and the rest 0. */
typedef struct kn_pattern_maker {
    knight_job *job;
    kn_table states[2], distinct;
    uint32_t *arrows;
    kn_pattern_node *nodes;
    size_t arrow_capacity, node_capacity;
    double seconds;      /* that its sets have taken, as reckoned from their work */
    double most_seconds; /* past which it gives KNIGHT_UNDECIDED; 0 for no limit */
} kn_pattern_maker;

void kn_pattern_maker_free(kn_pattern_maker *maker);

/* Every set is made from an automaton that reads a pattern as the diagram does. Its state is a few
 * words. `read` gives the state after one more degree, or returns false to refuse the pattern. */
typedef struct kn_automaton {
    unsigned slots;
    size_t words;
    const uint64_t *start;
    bool (*read)(const void *user, unsigned slot, unsigned degree, const uint64_t *state,
                 uint64_t *next);
    const void *user;
} kn_automaton;

/* On failure of any of these there is nothing to free. */
knight_status kn_make_patterns(kn_pattern_maker *maker, const kn_automaton *automaton,
                               kn_patterns *made);

/* The list is ascending. */
knight_status kn_listed_patterns(kn_pattern_maker *maker, unsigned slots,
                                 const kn_slot_pattern *list, size_t count, kn_patterns *made);

/* The one pattern before the first step. */
knight_status kn_first_patterns(kn_pattern_maker *maker, unsigned slots, kn_patterns *made);

/* What the step makes of these. */
knight_status kn_next_patterns(kn_pattern_maker *maker, const kn_patterns *from,
                               const kn_step *step, kn_patterns *made);

/* Those of `from` that the step can take to one of `to`. */
knight_status kn_source_patterns(kn_pattern_maker *maker, const kn_patterns *from,
                                 const kn_step *step, const kn_patterns *to, kn_patterns *made);

/* Those at the places from `first` up to `end`. */
knight_status kn_slice_patterns(kn_pattern_maker *maker, const kn_patterns *patterns,
                                uint64_t first, uint64_t end, kn_patterns *made);

knight_status kn_unite_patterns(kn_pattern_maker *maker, const kn_patterns *one,
                                const kn_patterns *other, kn_patterns *made);

#endif
