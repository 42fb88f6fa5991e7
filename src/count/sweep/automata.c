/* Making a set of patterns. The automaton's states are found slot by slot, from the highest. Then,
 * from the lowest slot up, each state gets a node, which it shares with any other that has the same
 * children. */
#include <string.h>

#include "base/meter.h"
#include "base/scoped.h"
#include "count/sweep/patterns.h"

#define REFUSED UINT32_MAX

/* An arrow takes time for each word of its state, and as much again as so many more would. */
static const double SECONDS_PER_WORD = 5e-9;
enum { OVERHEAD_WORDS = 4 };

void kn_pattern_maker_free(kn_pattern_maker *maker) {
    kn_table_free(&maker->states[0]);
    kn_table_free(&maker->states[1]);
    kn_table_free(&maker->distinct);
    kn_free(maker->arrows);
    kn_free(maker->nodes);
    *maker = (kn_pattern_maker){.job = maker->job};
}

static knight_status empty_table(knight_job *job, kn_table *table, size_t words, uint64_t room) {
    table->key_words = table->entry_words = words;
    return kn_table_reset(job, table, room);
}

static knight_status spend_on_arrows(kn_pattern_maker *maker, size_t arrows, size_t words) {
    maker->seconds += SECONDS_PER_WORD * (double)arrows * (double)(words + OVERHEAD_WORDS);
    if (maker->most_seconds == 0 || maker->seconds <= maker->most_seconds) return KNIGHT_OK;
    return KN_FAIL(maker->job, KNIGHT_UNDECIDED, "the board is too wide to plan for");
}

/* Gives each state before this slot an arrow for each degree: the number of the next state, among
 * those after the slot. */
static knight_status read_slot(kn_pattern_maker *maker, const kn_automaton *automaton,
                               unsigned slot, uint32_t *arrows) {
    const kn_table *before = &maker->states[(slot + 1) % 2];
    kn_table *after = &maker->states[slot % 2];
    KN_TRY(empty_table(maker->job, after, automaton->words, KN_DEGREES * (uint64_t)before->count));
    for (uint32_t state = 0; state < before->count; state++) {
        KN_TRY(kn_poll_in_pass(maker->job, state));
        for (unsigned degree = 0; degree < KN_DEGREES; degree++) {
            bool goes_on = automaton->read(automaton->user, slot, degree,
                                           kn_table_entry(before, state), kn_table_draft(after));
            *arrows++ = goes_on ? kn_table_commit(after) : REFUSED;
        }
    }
    return KNIGHT_OK;
}

static kn_pattern_node new_node(const kn_pattern_node *nodes, const uint32_t children[KN_DEGREES]) {
    kn_pattern_node node = {0};
    for (unsigned degree = 0; degree < KN_DEGREES; degree++) {
        node.children[degree] = children[degree];
        node.before[degree + 1] = node.before[degree] + nodes[children[degree]].before[KN_DEGREES];
    }
    return node;
}

/* Puts each state's node in place of its first arrow. The states below have had that done. */
static knight_status give_nodes(kn_pattern_maker *maker, uint32_t *arrows, size_t states,
                                bool is_lowest, uint32_t *node_count) {
    const uint32_t *below = arrows + KN_DEGREES * states;
    uint32_t first = *node_count;
    KN_TRY(empty_table(maker->job, &maker->distinct, 2, states));
    KN_TRY(kn_reserve(maker->job, &maker->nodes, &maker->node_capacity, first + states,
                      sizeof *maker->nodes));
    for (uint32_t *own = arrows; own < below; own += KN_DEGREES) {
        uint32_t children[KN_DEGREES] = {KN_NO_PATTERNS};
        for (unsigned degree = 0; degree < KN_DEGREES; degree++)
            if (own[degree] != REFUSED)
                children[degree] =
                    is_lowest ? KN_END_OF_PATTERN : below[KN_DEGREES * (size_t)own[degree]];
        uint64_t key[] = {(uint64_t)children[0] << 32 | children[1], children[2]};
        *own = key[0] || key[1] ? first + kn_table_put(&maker->distinct, key) : KN_NO_PATTERNS;
        if (*own == *node_count) maker->nodes[(*node_count)++] = new_node(maker->nodes, children);
    }
    return kn_poll_after_pass(maker->job, states);
}

knight_status kn_make_patterns(kn_pattern_maker *maker, const kn_automaton *automaton,
                               kn_patterns *made) {
    knight_job *job = maker->job;
    unsigned slots = automaton->slots;
    assert(slots > 0 && slots % 2 == 0 && slots <= KN_MOST_SLOTS);
    *made = (kn_patterns){0};
    KN_TRY(empty_table(job, &maker->states[slots % 2], automaton->words, 1));
    kn_table_put(&maker->states[slots % 2], automaton->start);
    size_t states[KN_MOST_SLOTS]; /* before each slot */
    size_t arrows = 0;
    for (unsigned slot = slots; slot-- > 0; arrows += KN_DEGREES * states[slot]) {
        states[slot] = maker->states[(slot + 1) % 2].count;
        KN_TRY(kn_reserve(job, &maker->arrows, &maker->arrow_capacity,
                          arrows + KN_DEGREES * states[slot], sizeof *maker->arrows));
        KN_TRY(spend_on_arrows(maker, KN_DEGREES * states[slot], automaton->words));
        KN_TRY(read_slot(maker, automaton, slot, maker->arrows + arrows));
    }

    uint32_t count = KN_END_OF_PATTERN + 1;
    KN_TRY(kn_reserve(job, &maker->nodes, &maker->node_capacity, count, sizeof *maker->nodes));
    maker->nodes[KN_NO_PATTERNS] = (kn_pattern_node){0};
    maker->nodes[KN_END_OF_PATTERN] = (kn_pattern_node){.before[KN_DEGREES] = 1};
    for (unsigned slot = 0; slot < slots; slot++) {
        arrows -= KN_DEGREES * states[slot];
        KN_TRY(give_nodes(maker, maker->arrows + arrows, states[slot], slot == 0, &count));
    }
    uint32_t root = maker->arrows[0];
    kn_patterns draft = {maker->nodes, count, root, slots, maker->nodes[root].before[KN_DEGREES]};
    return kn_copy_patterns(job, &draft, made);
}

/* ---- Lists, slices and unions ---------------------------------------------------------------- */

/* The state is a stretch of the list. */
static bool read_listed(const void *user, unsigned slot, unsigned degree, const uint64_t *state,
                        uint64_t *next) {
    const kn_slot_pattern *list = user;
    uint64_t at = state[0];
    while (at < state[1] && kn_degree_in(list[at], slot) < degree) at++;
    next[0] = at;
    while (at < state[1] && kn_degree_in(list[at], slot) == degree) at++;
    next[1] = at;
    return next[0] < next[1];
}

knight_status kn_listed_patterns(kn_pattern_maker *maker, unsigned slots,
                                 const kn_slot_pattern *list, size_t count, kn_patterns *made) {
    const uint64_t start[] = {0, count};
    return kn_make_patterns(
        maker, &(kn_automaton){slots + slots % 2, KN_LENGTH(start), start, read_listed, list},
        made);
}

knight_status kn_first_patterns(kn_pattern_maker *maker, unsigned slots, kn_patterns *made) {
    return kn_listed_patterns(maker, slots, &(kn_slot_pattern){0}, 1, made);
}

/* The state is a node, and a range of places among its endings. */
static bool read_slice(const void *user, unsigned slot, unsigned degree, const uint64_t *state,
                       uint64_t *next) {
    (void)slot;
    const kn_pattern_node *node = (const kn_pattern_node *)user + state[0];
    uint64_t first = KN_MAX(state[1], node->before[degree]);
    uint64_t end = KN_MIN(state[2], node->before[degree + 1]);
    next[0] = node->children[degree];
    next[1] = first - node->before[degree];
    next[2] = end - node->before[degree];
    return first < end;
}

knight_status kn_slice_patterns(kn_pattern_maker *maker, const kn_patterns *patterns,
                                uint64_t first, uint64_t end, kn_patterns *made) {
    const uint64_t start[] = {patterns->root, first, end};
    kn_automaton slice = {patterns->slots, KN_LENGTH(start), start, read_slice, patterns->nodes};
    return kn_make_patterns(maker, &slice, made);
}

/* The state is a node of each set. */
static bool read_either(const void *user, unsigned slot, unsigned degree, const uint64_t *state,
                        uint64_t *next) {
    (void)slot;
    const kn_patterns *sets = user;
    next[0] = sets[0].nodes[state[0]].children[degree];
    next[1] = sets[1].nodes[state[1]].children[degree];
    return next[0] != KN_NO_PATTERNS || next[1] != KN_NO_PATTERNS;
}

knight_status kn_unite_patterns(kn_pattern_maker *maker, const kn_patterns *one,
                                const kn_patterns *other, kn_patterns *made) {
    const kn_patterns sets[] = {*one, *other};
    const uint64_t start[] = {one->root, other->root};
    return kn_make_patterns(
        maker, &(kn_automaton){one->slots, KN_LENGTH(start), start, read_either, sets}, made);
}

/* ---- Across a step --------------------------------------------------------------------------- */

/* A pattern is on one side of a step if some choice relates it to a pattern of the set on the other
 * side. A choice treats each slot apart. So the state has, for each choice, the node of that set
 * which the related pattern has reached; and last, the node of the set to be chosen from.
 *
 * Below some slot, many choices do the same. It then makes no difference which of them has which
 * node, so their nodes are kept in descending order, each once. That makes many states one. */
typedef struct crossing {
    const kn_patterns *other_side, *within; /* the second may be NULL */
    unsigned choices;
    uint8_t related[KN_MOST_SLOTS][KN_DEGREES][KN_MAX_CHOICES]; /* degrees; KN_DEGREES for none */
    /* Chains of the choices that are alike below each slot: the first of them, and the next. */
    uint16_t first_alike[KN_MOST_SLOTS][KN_MAX_CHOICES], next_alike[KN_MOST_SLOTS][KN_MAX_CHOICES];
} crossing;

enum { MOST_CROSSING_WORDS = KN_MAX_CHOICES / 2 + 1 };

static uint32_t node_in(const uint64_t *state, unsigned number) {
    uint32_t node;
    memcpy(&node, (const char *)state + number * sizeof node, sizeof node);
    return node;
}

static void set_node(uint64_t *state, unsigned number, uint32_t node) {
    memcpy((char *)state + number * sizeof node, &node, sizeof node);
}

static void insert_node(const crossing *step, unsigned slot, unsigned choice, uint32_t node,
                        uint64_t *state) {
    for (unsigned at = step->first_alike[slot][choice]; node != KN_NO_PATTERNS;
         at = step->next_alike[slot][at]) {
        uint32_t other = node_in(state, at);
        if (other == node) return;
        set_node(state, at, KN_MAX(node, other));
        node = KN_MIN(node, other);
    }
}

static bool read_across(const void *user, unsigned slot, unsigned degree, const uint64_t *state,
                        uint64_t *next) {
    const crossing *step = user;
    const unsigned choices = step->choices;
    memset(next, 0, (choices / 2 + 1) * sizeof *next);
    if (step->within) {
        uint32_t child = step->within->nodes[node_in(state, choices)].children[degree];
        if (child == KN_NO_PATTERNS) return false;
        set_node(next, choices, child);
    }
    const kn_pattern_node *nodes = step->other_side->nodes;
    const uint8_t *related = step->related[slot][degree];
    uint32_t any = KN_NO_PATTERNS;
    for (unsigned choice = 0; choice < choices; choice++) {
        uint32_t child = nodes[node_in(state, choice)].children[related[choice]];
        insert_node(step, slot, choice, child, next);
        any |= child;
    }
    return any != KN_NO_PATTERNS;
}

/* The slot's degree after the choice; KN_DEGREES if that is not open, or starves the slot. */
static unsigned degree_after(const kn_step *step, const kn_step_choice *choice, unsigned slot,
                             unsigned degree) {
    unsigned value = kn_degree_in(choice->value, slot);
    unsigned after = degree - value + kn_degree_in(choice->value + choice->change, slot);
    bool is_open = (degree & kn_degree_in(choice->mask, slot)) == value;
    return is_open && after >= kn_degree_in(step->need_one, slot) &&
                   after >= kn_degree_in(step->need_two, slot)
               ? after
               : KN_DEGREES;
}

static bool are_alike_in(const crossing *across, unsigned slot, unsigned one, unsigned other) {
    for (unsigned degree = 0; degree < KN_DEGREES; degree++)
        if (across->related[slot][degree][one] != across->related[slot][degree][other])
            return false;
    return true;
}

/* Below the lowest slot all are alike; each slot then splits the chains of the one before. */
static void find_alike(crossing *across, unsigned slots) {
    for (unsigned slot = 0; slot < slots; slot++) {
        uint16_t *first = across->first_alike[slot];
        uint16_t last[KN_MAX_CHOICES];
        for (unsigned choice = 0; choice < across->choices; choice++) {
            uint16_t alike = slot == 0 ? 0 : across->first_alike[slot - 1][choice];
            while (slot > 0 && !are_alike_in(across, slot - 1, alike, choice))
                alike = across->next_alike[slot - 1][alike];
            first[choice] = alike;
            if (alike != choice) across->next_alike[slot][last[alike]] = (uint16_t)choice;
            last[alike] = (uint16_t)choice;
        }
    }
}

/* It goes backwards if it is given a set to choose from. */
static knight_status cross(kn_pattern_maker *maker, const kn_step *step,
                           const kn_patterns *other_side, const kn_patterns *within,
                           kn_patterns *made) {
    KN_SCOPED_BLOCK crossing *across = kn_alloc_raw(maker->job, 1, sizeof *across);
    if (!across) return kn_no_memory();
    across->other_side = other_side;
    across->within = within;
    across->choices = step->choice_count;
    for (unsigned slot = 0; slot < other_side->slots; slot++) {
        memset(across->related[slot], KN_DEGREES, sizeof across->related[slot]);
        for (unsigned choice = 0; choice < step->choice_count; choice++)
            for (unsigned before = 0; before < KN_DEGREES; before++) {
                unsigned after = degree_after(step, &step->choices[choice], slot, before);
                if (after == KN_DEGREES) continue;
                across->related[slot][within ? before : after][choice] =
                    (uint8_t)(within ? after : before);
            }
    }
    find_alike(across, other_side->slots);
    uint64_t start[MOST_CROSSING_WORDS] = {0};
    for (unsigned choice = 0; choice < step->choice_count; choice++)
        set_node(start, choice, other_side->root);
    if (within) set_node(start, step->choice_count, within->root);
    size_t words = step->choice_count / 2 + 1;
    return kn_make_patterns(
        maker, &(kn_automaton){other_side->slots, words, start, read_across, across}, made);
}

knight_status kn_next_patterns(kn_pattern_maker *maker, const kn_patterns *from,
                               const kn_step *step, kn_patterns *made) {
    return cross(maker, step, from, NULL, made);
}

knight_status kn_source_patterns(kn_pattern_maker *maker, const kn_patterns *from,
                                 const kn_step *step, const kn_patterns *to, kn_patterns *made) {
    return cross(maker, step, to, from, made);
}
