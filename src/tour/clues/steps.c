#include "tour/clues/steps.h"

#include <string.h>

#include "base/memory.h"
#include "tour/solve/circuit.h"

enum { POLL_WORK = 1 << 18 };

/* The sets at one depth. Beside each vertex's steps stand the steps just after them and just before
 * them, which are what its neighbours could be. */
typedef struct table {
    const kn_graph *graph;
    const uint8_t *decisions;
    size_t words;
    uint64_t *own, *after, *before, *once, *twice, *taken;
    bool changed;
} table;

/* The callers are compiled apart for sets of one word and of two, which most puzzles have. */
#define FOR_ANY_SIZE static inline __attribute__((always_inline))

static uint64_t *set_of(const kn_steps *steps, uint32_t vertex) {
    return steps->sets + vertex * steps->words;
}

static void pin(kn_steps *steps, uint32_t vertex, uint32_t step) {
    uint64_t *set = set_of(steps, vertex);
    for (size_t word = 0; word < steps->words; word++)
        set[word] &= (uint64_t)(word == step / 64) << step % 64;
}

void kn_steps_forbid(kn_steps *steps, uint32_t vertex, uint32_t step) {
    set_of(steps, vertex)[step / 64] &= ~(UINT64_C(1) << step % 64);
}

knight_status kn_steps_open(kn_steps *steps, knight_job *job, const kn_graph *graph) {
    const knight_board *board = graph->board;
    size_t words = (graph->count + 63) / 64;
    *steps = (kn_steps){.job = job, .graph = graph, .words = words};
    KN_TRY(kn_require_memory(job, 3.0 * graph->count * (double)words * sizeof(uint64_t)));
    KN_TRY(kn_reserve(job, &steps->sets, &steps->capacity, graph->count * words, sizeof(uint64_t)));
    steps->scratch = kn_alloc_raw(job, (2 * (uint64_t)graph->count + 3) * words, sizeof(uint64_t));
    if (!steps->scratch) return kn_no_memory(job);
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        uint64_t *set = memset(set_of(steps, vertex), 0xff, words * sizeof *set);
        set[words - 1] >>= -graph->count % 64;
        if (vertex >= graph->squares)
            pin(steps, vertex,
                vertex == graph->squares + KN_BRIDGE_EXIT ? graph->count - 1 : vertex - 1);
        else if (kn_clue_at(board, graph->cells[vertex]))
            pin(steps, vertex, kn_clue_at(board, graph->cells[vertex]) - 1);
    }
    if (board->has_start) pin(steps, kn_graph_vertex(graph, &board->start), 0);
    if (board->has_end) pin(steps, kn_graph_vertex(graph, &board->end), graph->squares - 1);
    return KNIGHT_OK;
}

void kn_steps_close(kn_steps *steps) {
    kn_free(steps->sets);
    kn_free(steps->scratch);
}

FOR_ANY_SIZE void rotate(const table *sets, size_t words, uint32_t vertex) {
    const uint64_t *own = sets->own + vertex * words;
    uint64_t *after = sets->after + vertex * words, *before = sets->before + vertex * words;
    unsigned top = (sets->graph->count - 1) % 64;
    for (size_t word = 0; word < words; word++) {
        after[word] = own[word] << 1 | (word ? own[word - 1] >> 63 : own[words - 1] >> top);
        before[word] =
            own[word] >> 1 | (word + 1 < words ? own[word + 1] << 63 : (own[0] & 1) << top);
    }
}

/* The steps for which two neighbours could come before and after, the linked ones among them. */
FOR_ANY_SIZE uint64_t supported(const table *sets, size_t words, uint32_t vertex, size_t word) {
    uint64_t entered = 0, left = 0, passed = 0, linked_in = 0, linked_out = 0;
    int links = 0;
    for (uint32_t arc = sets->graph->first[vertex]; arc < sets->graph->first[vertex + 1]; arc++) {
        size_t at = sets->graph->heads[arc] * words + word;
        uint64_t is_open = -(uint64_t)(sets->decisions[arc] == KN_UNDECIDED);
        uint64_t is_link = -(uint64_t)(sets->decisions[arc] == KN_TAKEN);
        uint64_t in = sets->after[at], out = sets->before[at];
        passed |= ((entered & out) | (left & in)) & is_open;
        entered |= in & is_open;
        left |= out & is_open;
        passed |= ((linked_in & out) | (linked_out & in)) & is_link;
        linked_in |= in & is_link;
        linked_out |= out & is_link;
        links -= (int)is_link;
    }
    return links == 1 ? (linked_in & left) | (linked_out & entered) : passed;
}

/* Narrows each vertex by its neighbours, and notes who could take each step. */
FOR_ANY_SIZE bool narrow(table *sets, size_t words, bool backwards) {
    uint32_t count = sets->graph->count;
    memset(sets->once, 0, 3 * words * sizeof *sets->once);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = backwards ? count - 1 - i : i;
        uint64_t *own = sets->own + vertex * words, lost = 0, choices = 0;
        for (size_t word = 0; word < words; word++) {
            if (!own[word]) continue;
            uint64_t kept = own[word] & supported(sets, words, vertex, word);
            lost |= own[word] ^ kept;
            own[word] = kept;
            choices += (uint64_t)(kept != 0) + ((kept & (kept - 1)) != 0);
            sets->twice[word] |= sets->once[word] & kept;
            sets->once[word] |= kept;
        }
        if (choices == 0) return false;
        for (size_t word = 0; word < words && choices == 1; word++) {
            if (sets->taken[word] & own[word]) return false;
            sets->taken[word] |= own[word];
        }
        if (lost) rotate(sets, words, vertex);
        sets->changed |= lost != 0;
    }
    for (size_t word = 0; word < words; word++)
        if (~sets->once[word] << (word + 1 < words ? 0 : -count % 64)) return false;
    return true;
}

/* A step that only one vertex can take is that vertex's; a step that is taken is nobody else's. */
FOR_ANY_SIZE void share_out(table *sets, size_t words) {
    for (uint32_t vertex = 0; vertex < sets->graph->count; vertex++) {
        uint64_t *own = sets->own + vertex * words, alone = 0, lost = 0, choices = 0;
        for (size_t word = 0; word < words; word++) {
            alone |= own[word] & ~sets->twice[word];
            choices += (uint64_t)(own[word] != 0) + ((own[word] & (own[word] - 1)) != 0);
        }
        for (size_t word = 0; word < words && choices > 1; word++) {
            uint64_t barred = alone ? sets->twice[word] : sets->taken[word];
            lost |= own[word] & barred;
            own[word] &= ~barred;
        }
        if (lost) rotate(sets, words, vertex);
        sets->changed |= lost != 0;
    }
}

FOR_ANY_SIZE uint32_t list_drops(const table *sets, size_t words, uint32_t *drops) {
    const kn_graph *graph = sets->graph;
    uint32_t count = 0;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        for (uint32_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++) {
            size_t head = graph->heads[arc];
            uint64_t fits = (sets->decisions[arc] != KN_UNDECIDED) | (head < vertex);
            for (size_t word = 0; word < words && (words == 1 || !fits); word++)
                fits |= sets->own[vertex * words + word] &
                        (sets->after[head * words + word] | sets->before[head * words + word]);
            if (!fits) drops[count++] = arc;
        }
    return count;
}

FOR_ANY_SIZE knight_status settle(kn_steps *steps, table *sets, size_t words, uint32_t *drops,
                                  uint32_t *drop_count) {
    for (uint32_t vertex = 0; vertex < sets->graph->count; vertex++) rotate(sets, words, vertex);
    for (bool backwards = false; sets->changed; backwards = !backwards) {
        sets->changed = false;
        if (!narrow(sets, words, backwards)) return KNIGHT_IMPOSSIBLE;
        share_out(sets, words);
        if ((steps->work += sets->graph->count * words) < POLL_WORK) continue;
        steps->work = 0;
        KN_TRY(kn_progress(steps->job, "searching", KN_UNKNOWN));
    }
    *drop_count = list_drops(sets, words, drops);
    return KNIGHT_OK;
}

knight_status kn_steps_filter(void *user, const uint8_t *decisions, uint32_t depth, uint32_t *drops,
                              uint32_t *drop_count) {
    kn_steps *steps = user;
    size_t words = steps->words, size = steps->graph->count * words;
    KN_TRY(kn_reserve(steps->job, &steps->sets, &steps->capacity, (depth + 1) * size,
                      sizeof(uint64_t)));
    uint64_t *own = steps->sets + depth * size, *sums = steps->scratch + 2 * size;
    if (depth > steps->depth) memcpy(own, own - size, size * sizeof *own);
    steps->depth = depth;
    table sets = {
        steps->graph, decisions,        words, own, steps->scratch, steps->scratch + size, sums,
        sums + words, sums + 2 * words, true};
    if (words == 1) return settle(steps, &sets, 1, drops, drop_count);
    if (words == 2) return settle(steps, &sets, 2, drops, drop_count);
    return settle(steps, &sets, words, drops, drop_count);
}
