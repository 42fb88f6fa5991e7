/* Depth first, from both ends at once: steps 1, n, 2, n - 1 and so on. With both ends fixed, every
 * other square needs two ways in, and the steps that are left form one range, which shrinks.
 *
 * A line with k squares left can get no less than the k least steps of that range, and no more than
 * the k greatest. Two things tighten that: the line may be some moves away from the ends, and its
 * steps cannot be consecutive if no move stays within it. All lines are tested at once, each in a
 * lane of a vector. */
#include <string.h>

#include "base/scoped.h"
#include "magic/complete.h"

enum { LANES = 8, FARTHEST = 4, NODE_WORK = 16, MOST_SQUARES = 512 };
typedef int16_t lanes __attribute__((vector_size(LANES * sizeof(int16_t)), aligned(2)));

/* The loops over words and groups vanish where their numbers are known. */
#define SPECIALISED static inline __attribute__((always_inline))

struct kn_inward {
    size_t groups;    /* of lanes, for all the lines */
    int spread_shift; /* 1 if some move stays within a line, and else 0 */
    /* The sums and sizes of the lines; then for each vertex, 1 in the lines through it, and the
     * moves from it into each line, up to FARTHEST. */
    lanes rows[];
};
enum { SUMS, SIZES, FIRST_VERTEX };
enum { MEMBER, MOVES, VERTEX_ROWS };

static size_t row_of(uint32_t vertex, size_t kind) {
    return FIRST_VERTEX + (size_t)vertex * VERTEX_ROWS + kind;
}

static int16_t *numbers_in(kn_inward *tables, size_t row) {
    return (int16_t *)(tables->rows + row * tables->groups);
}

bool kn_can_search_inward(const kn_magic_setting *setting) {
    uint32_t squares = setting->problem->graph.count;
    return squares >= 3 && squares <= MOST_SQUARES &&
           setting->longest * (squares + setting->longest + FARTHEST) <= INT16_MAX;
}

/* Each round takes every distance one move further, so the table is never too high. */
static void measure_moves(const kn_magic_setting *setting, kn_inward *tables) {
    const kn_graph *graph = &setting->problem->graph;
    for (int round = 0; round < FARTHEST; round++)
        for (uint32_t vertex = 0; vertex < graph->count; vertex++)
            for (uint32_t line = 0; line < setting->lines.count; line++) {
                int least = FARTHEST;
                for (uint32_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++) {
                    bool is_in = numbers_in(tables, row_of(graph->heads[arc], MEMBER))[line];
                    int onward = numbers_in(tables, row_of(graph->heads[arc], MOVES))[line];
                    least = KN_MIN(least, is_in ? 1 : 1 + onward);
                    tables->spread_shift |=
                        is_in & numbers_in(tables, row_of(vertex, MEMBER))[line];
                }
                numbers_in(tables, row_of(vertex, MOVES))[line] = (int16_t)least;
            }
}

knight_status kn_prepare_inward(knight_job *job, const kn_magic_setting *setting,
                                kn_inward **made) {
    uint32_t count = setting->problem->graph.count;
    size_t groups = (setting->lines.count + LANES - 1) / LANES;
    kn_inward *tables =
        kn_alloc(job, 1, sizeof *tables + row_of(count, 0) * groups * sizeof(lanes));
    if (!tables) return kn_no_memory();
    tables->groups = groups;
    for (unsigned family = 0; family < setting->lines.family_count; family++)
        for (uint32_t vertex = 0; vertex < count; vertex++) {
            uint32_t line = setting->through[family][vertex];
            numbers_in(tables, SUMS)[line] = (int16_t)setting->lines.families[family].sum;
            numbers_in(tables, SIZES)[line]++;
            numbers_in(tables, row_of(vertex, MEMBER))[line] = 1;
        }
    measure_moves(setting, tables);
    *made = tables;
    return KNIGHT_OK;
}

/* Depth d has d squares placed. The next is step d / 2 + 1 if d is even, and else as far from the
 * end. So the square that it moves from was placed two before, and the other head one before. */
typedef struct descent {
    const kn_inward *tables;
    const uint64_t *neighbours, *takers;
    uint32_t count;
    uint32_t *placed;
    uint64_t *unvisited, *untried; /* a set for each depth */
    lanes *owed, *left;            /* for each depth: the lines' sums, and squares, still to come */
    /* For each depth and vertex: the ways in that it has, from unvisited squares and the other
     * head, less the two that it needs. The numbers are stored bit by bit: one word holds the same
     * bit for 64 vertices, and the last of the WAY_BITS is the sign. */
    uint64_t *spare_ways;
} descent;

enum { WAY_BITS = 6 }; /* for -32 to 31: a square has at most 32 moves */

static inline uint32_t place_at(uint32_t count, uint32_t depth) {
    return depth % 2 ? count - 1 - depth / 2 : depth / 2;
}

/* Fills in the next depth, and returns whether every line can still get its sum. */
SPECIALISED bool place(const descent *down, uint32_t depth, uint32_t vertex, size_t words,
                       size_t groups) {
    down->placed[depth] = vertex;
    uint32_t back_depth = depth ? (depth - 1) | 1 : 0;
    const lanes *rows = down->tables->rows, *member = rows + row_of(vertex, MEMBER) * groups;
    const lanes *from_front = rows + row_of(down->placed[depth & ~1U], MOVES) * groups;
    const lanes *from_back = rows + row_of(down->placed[back_depth], MOVES) * groups;
    int16_t step = (int16_t)(place_at(down->count, depth) + 1);
    int16_t front = (int16_t)(depth / 2 + 1), back = (int16_t)(down->count - back_depth / 2);
    lanes slack = {0};
    for (size_t i = 0; i < groups; i++) {
        lanes owed = down->owed[depth * groups + i] - member[i] * step;
        lanes left = down->left[depth * groups + i] - member[i];
        lanes spread = left * (left - 1) >> down->tables->spread_shift;
        slack |= owed - left * (from_front[i] + front) - spread;
        slack |= left * (back - from_back[i]) - spread - owed;
        down->owed[(depth + 1) * groups + i] = owed;
        down->left[(depth + 1) * groups + i] = left;
    }
    for (size_t i = 0; i < words; i++)
        down->unvisited[(depth + 1) * words + i] =
            down->unvisited[depth * words + i] ^ (uint64_t)(vertex / 64 == i) << vertex % 64;
    uint64_t halves[2];
    memcpy(halves, &slack, sizeof halves);
    return !((halves[0] | halves[1]) & UINT64_C(0x8000800080008000));
}

/* The head is left behind, so its neighbours each lose a way in. This is subtraction by hand, with
 * a borrow from bit to bit, for 64 vertices at once. Returns those that now have too few. */
SPECIALISED uint64_t take_way(const descent *down, uint32_t depth, uint64_t near, size_t word,
                              size_t words) {
    const uint64_t *before = down->spare_ways + ((depth - 1) * words + word) * WAY_BITS;
    uint64_t *after = down->spare_ways + (depth * words + word) * WAY_BITS;
    uint64_t borrow = near;
#pragma GCC unroll WAY_BITS
    for (int bit = 0; bit < WAY_BITS; bit++) {
        uint64_t digits = before[bit];
        after[bit] = digits ^ borrow;
        borrow &= ~digits;
    }
    return after[WAY_BITS - 1] & near;
}

/* The head's unvisited neighbours. One that needs the head must come next, and two cannot. */
SPECIALISED void list_choices(const descent *down, uint32_t depth, size_t words) {
    const uint64_t *near = down->neighbours + down->placed[depth - 2] * words;
    const uint64_t *unvisited = down->unvisited + depth * words;
    uint64_t *untried = down->untried + depth * words;
    unsigned needy_count = 0; /* or some number over 1 */
    for (size_t i = 0; i < words; i++) {
        uint64_t needy = take_way(down, depth, near[i], i, words) & unvisited[i];
        needy_count += (unsigned)(needy != 0) + ((needy & (needy - 1)) != 0);
        untried[i] = needy;
    }
    const uint64_t *takers = down->takers + place_at(down->count, depth) * words;
    for (size_t i = 0; i < words; i++) {
        uint64_t all = near[i] & unvisited[i] & -(uint64_t)(needy_count == 0);
        untried[i] = (all | untried[i]) & takers[i] & -(uint64_t)(needy_count <= 1);
    }
}

SPECIALISED uint32_t take_choice(const descent *down, uint32_t depth, size_t words) {
    for (size_t i = 0; i < words; i++) {
        uint64_t untried = down->untried[depth * words + i];
        if (!untried) continue;
        down->untried[depth * words + i] = untried & (untried - 1);
        return (uint32_t)(64 * i) + (uint32_t)__builtin_ctzll(untried);
    }
    return KN_NO_VERTEX;
}

static void offer(kn_magic_run *run, const uint32_t *placed) {
    const kn_graph *graph = &run->setting->problem->graph;
    if (!kn_adjacent(graph, placed[graph->count - 2], placed[graph->count - 1])) return;
    for (uint32_t depth = 0; depth < graph->count; depth++)
        run->order[place_at(graph->count, depth)] = placed[depth];
    kn_offer_magic(run);
}

SPECIALISED knight_status descend(kn_magic_run *run, const descent down, size_t words,
                                  size_t groups) {
    enum { NODES_PER_CHARGE = 256 };
    list_choices(&down, 2, words);
    for (uint32_t depth = 2, nodes = 0; depth >= 2;) {
        uint32_t vertex = take_choice(&down, depth, words);
        if (vertex == KN_NO_VERTEX) {
            depth--;
            continue;
        }
        if (!place(&down, depth, vertex, words, groups)) continue;
        if (depth + 1 == down.count) {
            offer(run, down.placed);
            continue;
        }
        list_choices(&down, ++depth, words);
        if (++nodes % NODES_PER_CHARGE) continue;
        KN_TRY(kn_spend(&run->meter, (uint64_t)NODES_PER_CHARGE * NODE_WORK * groups));
        if (!kn_run_goes_on(run)) break;
    }
    return KNIGHT_OK;
}

static void close_descent(descent *down) {
    kn_free(down->placed);
    kn_free(down->unvisited);
    kn_free(down->owed);
    kn_free(down->spare_ways);
}

static void count_ways(const descent *down, const kn_graph *graph, size_t words) {
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        assert(kn_degree(graph, vertex) < 2 + (1 << (WAY_BITS - 1)));
        uint64_t spare = (uint64_t)kn_degree(graph, vertex) - 2;
        uint64_t *bits = down->spare_ways + (words + vertex / 64) * WAY_BITS; /* at depth 1 */
        for (int bit = 0; bit < WAY_BITS; bit++) bits[bit] |= (spare >> bit & 1) << vertex % 64;
    }
}

/* Places both ends. KNIGHT_IMPOSSIBLE if that spoils a line already. */
static knight_status open_descent(descent *down, const kn_magic_run *run, const kn_inward *tables,
                                  kn_edge ends) {
    const kn_magic_setting *setting = run->setting;
    size_t count = setting->problem->graph.count, words = setting->words, groups = tables->groups;
    *down = (descent){tables, setting->neighbours, setting->takers, .count = (uint32_t)count};
    down->placed = kn_alloc(run->meter.job, count, sizeof *down->placed);
    down->unvisited = kn_alloc(run->meter.job, 2 * (count + 1) * words, sizeof *down->unvisited);
    down->owed = kn_alloc_raw(run->meter.job, 2 * (count + 1) * groups, sizeof *down->owed);
    down->spare_ways = kn_alloc(run->meter.job, count * words, WAY_BITS * sizeof(uint64_t));
    if (!down->placed || !down->unvisited || !down->owed || !down->spare_ways)
        return kn_no_memory();
    count_ways(down, &setting->problem->graph, words);
    down->untried = down->unvisited + (count + 1) * words;
    down->left = down->owed + (count + 1) * groups;
    for (size_t vertex = 0; vertex < count; vertex++)
        down->unvisited[vertex / 64] |= UINT64_C(1) << vertex % 64;
    memcpy(down->owed, tables->rows + SUMS * groups, groups * sizeof(lanes));
    memcpy(down->left, tables->rows + SIZES * groups, groups * sizeof(lanes));
    place(down, 0, ends.from, words, groups); /* the bounds need both ends */
    return place(down, 1, ends.to, words, groups) ? KNIGHT_OK : KNIGHT_IMPOSSIBLE;
}

knight_status kn_search_inward(kn_magic_run *run, const kn_inward *tables, kn_edge ends) {
    KN_SCOPED(close_descent) descent down = {0};
    size_t words = run->setting->words, groups = tables->groups;
    knight_status status = open_descent(&down, run, tables, ends);
    if (status != KNIGHT_OK) return status == KNIGHT_IMPOSSIBLE ? KNIGHT_OK : status;
    if (words == 1 && groups == 1) return descend(run, down, 1, 1);
    if (words == 1 && groups == 2) return descend(run, down, 1, 2);
    return descend(run, down, words, groups);
}

knight_status kn_probe_inward(kn_magic_run *run, const kn_inward *tables, kn_edge ends,
                              kn_random *random, double *work) {
    KN_SCOPED(close_descent) descent down = {0};
    size_t words = run->setting->words, groups = tables->groups;
    knight_status status = open_descent(&down, run, tables, ends);
    *work = 0;
    double like_nodes = 1;
    for (uint32_t depth = 2; depth < down.count && status == KNIGHT_OK; depth++) {
        *work += like_nodes * NODE_WORK * (double)groups;
        list_choices(&down, depth, words);
        uint32_t chosen = KN_NO_VERTEX, choices = 0;
        for (uint32_t vertex; (vertex = take_choice(&down, depth, words)) != KN_NO_VERTEX;)
            if (place(&down, depth, vertex, words, groups) && !kn_random_below(random, ++choices))
                chosen = vertex;
        if (!choices) break;
        place(&down, depth, chosen, words, groups);
        like_nodes *= choices;
        status = kn_spend(&run->meter, (uint64_t)choices * NODE_WORK * (groups + words));
    }
    return status == KNIGHT_IMPOSSIBLE ? KNIGHT_OK : status;
}
