/* Every tour is a cover (cycle/cover.h). The rules of chains.c look at one vertex at a time; this
 * counts the links that any set of vertices needs, as in Régin's filter for matchings. On a board
 * that is narrow for its piece it decides most edges at once.
 *
 * One cover is kept from call to call, and mended. Direct its edges from odd to even, and all
 * others from even to odd. A path then mends a lack at each of its ends, if its edges change sides;
 * and a cycle leads to another cover. So an edge between two strongly connected components is in
 * all covers or in none.
 *
 * cycle/augment.c and usable.c do the same for any graph, but know nothing of links that must stay.
 * Building a graph for them at each node of the search would cost more than all the rest. */
#include "clues/covers.h"

#include <string.h>

/* The work of looking round a vertex. */
enum { VERTEX_WORK = 10 };

/* A vertex's mark. Those of the components follow. */
enum { UNSEEN, REACHED, FIRST_COMPONENT };

typedef struct filter {
    kn_chains *chains;
    uint16_t open[KN_MOST_STEPS + 1]; /* the vertices with open edges */
    uint32_t open_count;
    int16_t lacks[KN_MOST_STEPS];
    uint16_t marks[KN_MOST_STEPS];
    uint16_t queue[KN_MOST_STEPS + 1];
    kn_way came_by[KN_MOST_STEPS + 1]; /* for each place in the queue; its head is a place too */
} filter;

/* Breadth first over the vertices that have the mark `old`, which get `new`. Returns how many. If
 * `mends`, it stops with a count that ends at the first odd one that lacks a link. */
static inline __attribute__((always_inline)) uint32_t
spread(filter *run, uint32_t root, bool is_forward, uint16_t old, uint16_t new, bool mends) {
    const kn_chains *chains = run->chains;
    uint32_t count = 1;
    run->queue[0] = (uint16_t)root;
    run->marks[root] = new;
    for (uint32_t place = 0; place < count; place++) {
        uint32_t vertex = run->queue[place];
        if (mends && chains->is_odd[vertex] && run->lacks[vertex]) return place + 1;
        bool wants_cover = chains->is_odd[vertex] == is_forward;
        const kn_way *way = kn_ways_of(chains, vertex);
        for (const kn_way *end = way + chains->ends[vertex].way_count; way < end; way++) {
            /* Each head is stored, and only some are counted, which is faster than a branch. */
            uint16_t mark = run->marks[way->head];
            bool is_new = (chains->is_in_cover[way->edge] == wants_cover) & (mark == old);
            run->queue[count] = way->head;
            if (mends) run->came_by[count] = (kn_way){(uint16_t)place, way->edge};
            run->marks[way->head] = (uint16_t)(mark + (new - old) * is_new);
            count += is_new;
        }
    }
    chains->meter->work += count * VERTEX_WORK;
    return count;
}

static void clear_marks(filter *run) {
    memset(run->marks, UNSEEN, run->chains->graph->count * sizeof *run->marks);
}

/* Leaves no vertex with too many edges of the cover. */
static void count_lacks(filter *run) {
    const kn_chains *chains = run->chains;
    for (uint32_t i = 0; i < run->open_count; i++) {
        uint32_t vertex = run->open[i];
        const kn_way *ways = kn_ways_of(chains, vertex);
        int lack = 2 - chains->ends[vertex].links;
        for (uint32_t way = 0; way < chains->ends[vertex].way_count; way++)
            lack -= chains->is_in_cover[ways[way].edge];
        for (; lack < 0; ways++) {
            if (!chains->is_in_cover[ways->edge]) continue;
            chains->is_in_cover[ways->edge] = false;
            lack++;
            if (ways->head < vertex) run->lacks[ways->head]++;
        }
        run->lacks[vertex] = (int16_t)lack;
    }
}

/* There are as many even vertices as odd ones, so once those have their links, all have. */
static bool mend_cover(filter *run) {
    const kn_chains *chains = run->chains;
    for (uint32_t i = 0; i < run->open_count; i++) {
        uint32_t root = run->open[i];
        while (run->lacks[root] && !chains->is_odd[root]) {
            clear_marks(run);
            uint32_t place = spread(run, root, true, UNSEEN, REACHED, true) - 1;
            uint32_t last = run->queue[place];
            if (!chains->is_odd[last] || !run->lacks[last]) return false;
            run->lacks[root]--;
            run->lacks[last]--;
            for (; place > 0; place = run->came_by[place].head)
                chains->is_in_cover[run->came_by[place].edge] ^= true;
        }
    }
    return true;
}

/* A component is what its root reaches and is reached from. Returns whether there are several. */
static bool mark_components(filter *run) {
    uint16_t component = FIRST_COMPONENT;
    clear_marks(run);
    for (uint32_t i = 0; i < run->open_count; i++) {
        uint32_t root = run->open[i];
        if (run->marks[root] != UNSEEN) continue;
        uint32_t reached = spread(run, root, true, UNSEEN, REACHED, false);
        if (spread(run, root, false, REACHED, component++, false) == reached) continue;
        for (uint32_t later = i; later < run->open_count; later++) {
            uint16_t *mark = &run->marks[run->open[later]];
            *mark = *mark == REACHED ? UNSEEN : *mark;
        }
    }
    return component > FIRST_COMPONENT + 1;
}

/* Decides the vertex's edges to other components. Taking one may close a second edge of this
 * vertex, so `i` may come to lie behind those that are still open. */
static bool decide_edges(filter *run, uint32_t vertex) {
    kn_chains *chains = run->chains;
    for (uint32_t i = chains->ends[vertex].way_count; i-- > 0;) {
        kn_way way = kn_ways_of(chains, vertex)[i];
        if (run->marks[way.head] == run->marks[vertex] || i >= chains->ends[vertex].way_count)
            continue;
        if (!chains->is_in_cover[way.edge])
            kn_drop_edge(chains, vertex, way.head);
        else if (!kn_take_edge(chains, vertex, way.head))
            return false;
    }
    return true;
}

bool kn_heed_covers(kn_chains *chains) {
    filter run; /* too large to clear */
    run.chains = chains;
    run.open_count = 0;
    for (uint32_t vertex = 0; vertex < chains->graph->count; vertex++) {
        run.open[run.open_count] = (uint16_t)vertex;
        run.open_count += chains->ends[vertex].way_count > 0;
    }
    chains->meter->work += chains->graph->count + run.open_count * VERTEX_WORK;
    count_lacks(&run);
    if (!mend_cover(&run)) return false;
    if (!mark_components(&run)) return true;
    for (uint32_t i = 0; i < run.open_count; i++)
        if (chains->is_odd[run.open[i]] && !decide_edges(&run, run.open[i])) return false;
    return true;
}
