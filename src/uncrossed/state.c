#include "uncrossed/state.h"

#include <string.h>

static inline bool has_bit(const uint64_t *bits, uint32_t bit) {
    return bits[bit / 64] >> bit % 64 & 1;
}

static inline void set_bit(uint64_t *bits, uint32_t bit) {
    bits[bit / 64] |= UINT64_C(1) << bit % 64;
}

/* Where the ends must not be a move apart, each slot has a bit too: the path may not end there. */
static inline uint32_t bar_bit(const kn_plot *plot, uint32_t slot) {
    return plot->move_bits + slot;
}

/* ---- The sweep line -------------------------------------------------------------------------- */

void kn_scan_begin(kn_scan *scan, const kn_plot *plot) {
    assert(plot->fits);
    uint32_t slot_words = (plot->slots + 7) / 8;
    scan->plot = plot;
    scan->words = plot->words;
    scan->key_words = plot->words + slot_words;
    scan->state_words = plot->words + 2 * slot_words;
    scan->turn = UINT32_MAX;
    scan->awake = 0;
    memset(scan->own_bits, 0, sizeof scan->own_bits);
}

static kn_segment segment_of(const kn_plot *plot, const kn_plot_move *move) {
    return (kn_segment){plot->vertices[move->from].centre, plot->vertices[move->to].centre};
}

/* Notes which slots the moves of the awake vertices join. */
static void chart_moves(kn_scan *scan) {
    const kn_plot *plot = scan->plot;
    for (uint32_t slot = 0; slot < plot->slots; slot++)
        memset(scan->moves_at[slot], 0, scan->words * sizeof(uint64_t));
    uint32_t last = plot->vertices[scan->awake].first_move;
    for (uint32_t i = plot->vertices[scan->turn].first_move; i < last; i++) {
        const kn_plot_move *move = &plot->moves[i];
        uint8_t from = plot->vertices[move->from].slot;
        uint8_t to = move->to < scan->awake ? plot->vertices[move->to].slot : 0;
        scan->ends_of[move->bit][0] = from;
        scan->ends_of[move->bit][1] = to;
        set_bit(scan->moves_at[from], move->bit);
        set_bit(scan->moves_at[to], move->bit);
    }
}

/* Whatever it chooses, a vertex's own moves are closed after its turn. */
static void list_options(kn_scan *scan) {
    const kn_plot *plot = scan->plot;
    const kn_plot_vertex *own = &plot->vertices[scan->turn];
    const kn_plot_move *onward = plot->moves + own->first_move;
    const kn_plot_move *last = plot->moves + plot->vertices[scan->awake].first_move;
    uint32_t count = kn_onward_count(plot, scan->turn);
    kn_option *none = scan->options;
    *none = (kn_option){0};
    for (uint32_t i = 0; i < count; i++) set_bit(none->closes, onward[i].bit);
    for (uint32_t i = 0; i < count; i++) {
        kn_option *single = &scan->options[kn_choice_count(i)];
        kn_segment segment = segment_of(plot, &onward[i]);
        *single = *none;
        single->moves = (uint16_t)(1U << i);
        single->count = 1;
        single->slots[0] = plot->vertices[onward[i].to].slot;
        for (const kn_plot_move *other = onward + count; other < last; other++)
            if (kn_segments_clash(segment, segment_of(plot, other)))
                set_bit(single->closes, other->bit);
        for (uint32_t j = 0; j < i; j++) {
            const kn_option *second = &scan->options[kn_choice_count(j)];
            kn_option *pair = single + 1 + j;
            *pair = *single;
            pair->moves |= second->moves;
            pair->count = 2;
            pair->slots[1] = second->slots[0];
            pair->is_crossed = kn_segments_clash(segment, segment_of(plot, &onward[j]));
            for (uint32_t word = 0; word < scan->words; word++)
                pair->closes[word] |= second->closes[word];
        }
    }
    scan->option_count = kn_choice_count(count);
    memcpy(scan->own_bits, none->closes, sizeof scan->own_bits);
}

static void list_bars(kn_scan *scan) {
    const kn_plot *plot = scan->plot;
    const kn_plot_vertex *own = &plot->vertices[scan->turn];
    memset(scan->bars, 0, sizeof scan->bars);
    set_bit(scan->own_bits, bar_bit(plot, own->slot));
    for (uint32_t other = scan->turn + 1; other < scan->awake; other++)
        if (kn_closes(plot->problem, own->vertex, plot->vertices[other].vertex))
            set_bit(scan->bars, bar_bit(plot, plot->vertices[other].slot));
}

uint64_t kn_scan_advance(kn_scan *scan) {
    const kn_plot *plot = scan->plot;
    scan->turn++;
    assert(scan->turn < plot->count);
    scan->woken = scan->awake;
    scan->awake = plot->vertices[scan->turn].awake;
    chart_moves(scan);
    list_options(scan);
    if (plot->bars_ends) list_bars(scan);
    return (uint64_t)(plot->move_bits + 64) * (2 + 3 * kn_onward_count(plot, scan->turn));
}

/* ---- Closing moves, and what follows from that ----------------------------------------------- */

/* A state while it is changed. */
typedef struct change {
    const kn_scan *scan;
    uint64_t *closed;
    uint8_t *mates, *ways;
    uint64_t *pending; /* moves that are closed, but still counted among the ways */
} change;

static inline change begin_change(const kn_scan *scan, uint64_t *state, uint64_t *pending) {
    return (change){scan, state, kn_mates(scan, state), kn_ways_left(scan, state), pending};
}

static inline void close_moves(change *now, const uint64_t *moves) {
    for (uint32_t word = 0; word < now->scan->words; word++) {
        now->pending[word] |= moves[word] & ~now->closed[word];
        now->closed[word] |= moves[word];
    }
}

/* A vertex without a strand and with one way could only be an end. */
static inline void close_if_dead_end(change *now, uint32_t slot) {
    if (now->ways[slot] == 1 && !now->mates[slot] && !(now->mates[0] & KN_ENDS_LEFT))
        close_moves(now, now->scan->moves_at[slot]);
}

static bool spend_end(change *now) {
    if (!(now->mates[0] & KN_ENDS_LEFT)) return false;
    now->mates[0]--;
    for (uint32_t slot = 1; slot < now->scan->plot->slots; slot++) close_if_dead_end(now, slot);
    return true;
}

/* For a vertex whose ways have just been set. False if the state is dead. */
static inline bool review(change *now, uint32_t slot) {
    if (now->ways[slot] > 1) return true;
    if (now->mates[slot]) return now->ways[slot] || spend_end(now);
    close_if_dead_end(now, slot);
    return true;
}

static inline bool lose_way(change *now, uint32_t slot) {
    if (slot == 0) return true;
    assert(now->ways[slot] > 0);
    now->ways[slot]--;
    return review(now, slot);
}

/* False if the state is dead. */
static inline bool settle(change *now) {
    uint32_t words = now->scan->words;
    for (uint32_t word = 0; word < words;) {
        if (!now->pending[word]) {
            word++;
            continue;
        }
        const uint8_t *ends =
            now->scan->ends_of[64 * word + (unsigned)__builtin_ctzll(now->pending[word])];
        now->pending[word] &= now->pending[word] - 1;
        if (!lose_way(now, ends[0]) || !lose_way(now, ends[1])) return false;
        word = 0;
    }
    return true;
}

/* ---- A turn ---------------------------------------------------------------------------------- */

void kn_scan_first_state(const kn_scan *scan, unsigned ends, uint64_t *state) {
    memset(state, 0, scan->state_words * sizeof *state);
    bool has_need = scan->plot->needed != KN_NO_VERTEX;
    kn_mates(scan, state)[0] = (uint8_t)(ends | (has_need ? KN_STILL_NEEDED : 0));
}

static inline uint8_t count_ways(const kn_scan *scan, const uint64_t *closed, uint8_t slot) {
    unsigned ways = 0;
    for (uint32_t word = 0; word < scan->words; word++)
        ways += (unsigned)__builtin_popcountll(scan->moves_at[slot][word] & ~closed[word]);
    return (uint8_t)ways;
}

void kn_restore_state(const kn_scan *scan, const uint64_t *key, uint64_t *state) {
    for (uint32_t word = 0; word < scan->state_words; word++)
        state[word] = word < scan->key_words ? key[word] : 0;
    for (uint32_t vertex = scan->turn; vertex < scan->woken; vertex++) {
        uint8_t slot = scan->plot->vertices[vertex].slot;
        if (slot) kn_ways_left(scan, state)[slot] = count_ways(scan, key, slot);
    }
}

static void lay_strand(const kn_scan *scan, uint8_t *mates, uint32_t vertex) {
    const kn_plot_vertex *vertices = scan->plot->vertices, *own = &vertices[vertex];
    if (own->mate == KN_TO_AN_END) {
        mates[own->slot] = KN_END_MATE;
    } else if (own->mate != KN_NO_VERTEX && own->mate > vertex) {
        uint8_t other = vertices[own->mate].slot;
        mates[own->slot] = other;
        mates[other] = own->slot;
    }
}

static bool wake(const kn_scan *scan, uint64_t *state) {
    uint64_t pending[KN_MOST_PLOT_WORDS];
    change now = begin_change(scan, state, pending);
    for (uint32_t word = 0; word < scan->words; word++) pending[word] = 0;
    for (uint32_t vertex = scan->woken; vertex < scan->awake; vertex++) {
        uint8_t slot = scan->plot->vertices[vertex].slot;
        if (slot == 0) continue;
        lay_strand(scan, now.mates, vertex);
        now.ways[slot] = count_ways(scan, state, slot);
    }
    for (uint32_t vertex = scan->woken; vertex < scan->awake; vertex++) {
        uint8_t slot = scan->plot->vertices[vertex].slot;
        if (slot && !review(&now, slot)) return false;
    }
    return settle(&now);
}

unsigned kn_scan_choices(const kn_scan *scan, uint64_t *state, uint8_t choices[KN_MOST_OPTIONS]) {
    if (!wake(scan, state)) return 0;
    const kn_plot *plot = scan->plot;
    const kn_plot_vertex *own = &plot->vertices[scan->turn];
    const uint8_t *mates = kn_mates(scan, state);
    uint32_t shut = 0, onward = kn_onward_count(plot, scan->turn);
    for (uint32_t i = 0; i < onward; i++)
        shut |= (uint32_t)has_bit(state, plot->moves[own->first_move + i].bit) << i;

    /* A bit for each number of moves that it may make. */
    enum { NONE = 1, ONE = 2, TWO = 4 };
    bool has_strand = own->slot && mates[own->slot];
    bool may_end =
        (mates[0] & KN_ENDS_LEFT) || (has_strand && !kn_ways_left(scan, state)[own->slot]);
    may_end &= !own->may_not_end && !(plot->bars_ends && has_bit(state, bar_bit(plot, own->slot)));
    unsigned allowed = has_strand ? ONE | (may_end ? NONE : 0) : NONE | TWO | (may_end ? ONE : 0);
    if (own->slot == 0) allowed = NONE | ONE | TWO;
    if (scan->turn == plot->needed && (mates[0] & KN_STILL_NEEDED)) allowed &= ~(unsigned)NONE;

    unsigned count = 0;
    for (uint32_t choice = 0; choice < scan->option_count; choice++) {
        const kn_option *option = &scan->options[choice];
        choices[count] = (uint8_t)choice;
        count += (allowed >> option->count) & !(option->moves & shut) & !option->is_crossed;
    }
    return count;
}

/* Lengthens a strand to a vertex, and returns the far end of what that has joined. */
static inline uint8_t reach(change *now, uint8_t slot) {
    if (slot == 0) return KN_END_MATE;
    const kn_plot *plot = now->scan->plot;
    if ((now->mates[0] & KN_STILL_NEEDED) && plot->needed < now->scan->awake &&
        plot->vertices[plot->needed].slot == slot)
        now->mates[0] &= (uint8_t)~KN_STILL_NEEDED;
    uint8_t far = now->mates[slot];
    now->mates[slot] = far ? 0 : KN_END_MATE;
    if (far) close_moves(now, now->scan->moves_at[slot]);
    return far ? far : slot;
}

/* The strand in hand is whole. It is the answer if there is no other, and nothing is lacking. */
static kn_outcome complete(const change *now) {
    const kn_scan *scan = now->scan;
    if (scan->awake < scan->plot->last_mate || (now->mates[0] & KN_STILL_NEEDED))
        return KN_LEADS_NOWHERE;
    for (uint32_t slot = 1; slot < scan->plot->slots; slot++)
        if (now->mates[slot]) return KN_LEADS_NOWHERE;
    return KN_COMPLETE;
}

kn_outcome kn_scan_choose(const kn_scan *scan, const uint64_t *state, unsigned choice,
                          uint64_t *next) {
    const kn_option *option = &scan->options[choice];
    uint8_t slot = scan->plot->vertices[scan->turn].slot;
    uint64_t pending[KN_MOST_PLOT_WORDS];
    for (uint32_t word = 0; word < scan->words; word++) {
        pending[word] = option->closes[word] & ~state[word];
        next[word] = option->closes[word] | state[word];
    }
    for (uint32_t word = scan->words; word < scan->state_words; word++) next[word] = state[word];
    change now = begin_change(scan, next, pending);

    /* The far ends of the strand that now runs through the vertex. */
    uint8_t far[2] = {KN_END_MATE, KN_END_MATE};
    unsigned sides = 0;
    if (slot && now.mates[slot]) {
        far[sides++] = now.mates[slot];
        now.mates[slot] = 0;
    }
    if (scan->turn == scan->plot->needed) now.mates[0] &= (uint8_t)~KN_STILL_NEEDED;
    for (unsigned i = 0; i < option->count; i++) far[sides++] = reach(&now, option->slots[i]);

    if (sides && !scan->plot->is_part) {
        bool is_ring = option->count && far[0] == option->slots[option->count - 1];
        is_ring &= far[1] == (option->count == 1 ? slot : option->slots[0]);
        if (is_ring) return scan->plot->is_cycle ? complete(&now) : KN_LEADS_NOWHERE;
        if (far[0] == KN_END_MATE && far[1] == KN_END_MATE) return complete(&now);
        if (far[0] != KN_END_MATE) now.mates[far[0]] = far[1];
        if (far[1] != KN_END_MATE) now.mates[far[1]] = far[0];
    }
    if (sides == 1 && slot) {
        if (now.ways[slot] && !spend_end(&now)) return KN_LEADS_NOWHERE;
        for (uint32_t word = 0; word < scan->words && scan->plot->bars_ends; word++)
            next[word] |= scan->bars[word];
    }
    if (!settle(&now)) return KN_LEADS_NOWHERE;
    for (uint32_t word = 0; word < scan->words; word++) next[word] &= ~scan->own_bits[word];
    return KN_GOES_ON;
}

/* ---- The same state at another place --------------------------------------------------------- */

void kn_move_state_back(const kn_scan *scan, uint64_t *state, uint32_t shift, uint64_t *moved) {
    const kn_plot *plot = scan->plot;
    const kn_plot_vertex *first = &plot->vertices[scan->turn + 1],
                         *last = &plot->vertices[scan->awake];
    memset(moved, 0, scan->key_words * sizeof *moved);
    uint32_t move_shift = first->first_move - (first - shift)->first_move;
    for (uint32_t move = first->first_move; move < last->first_move; move++)
        if (has_bit(state, plot->moves[move].bit))
            set_bit(moved, plot->moves[move - move_shift].bit);

    uint8_t slots[UINT8_MAX + 1] = {[KN_END_MATE] = KN_END_MATE};
    for (const kn_plot_vertex *own = first; own < last; own++)
        slots[own->slot] = (own - shift)->slot;
    kn_mates(scan, moved)[0] = kn_mates(scan, state)[0];
    for (const kn_plot_vertex *own = first; own < last; own++) {
        uint8_t slot = slots[own->slot];
        kn_mates(scan, moved)[slot] = slots[kn_mates(scan, state)[own->slot]];
        if (plot->bars_ends && has_bit(state, bar_bit(plot, own->slot)))
            set_bit(moved, bar_bit(plot, slot));
    }
}
