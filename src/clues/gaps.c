/* The search gap by gap: backtracking, with the choices of focus.c, and after each the conclusions
 * of chains.c and covers.c.
 *
 * An early mistake takes long to undo, so a *restless* search often starts afresh. But only a
 * *steady* one, which runs to its end, soon shows that no tour fits, or finds one of very few. */
#include "base/memory.h"
#include "clues/attempt.h"
#include "clues/covers.h"
#include "clues/focus.h"

/* The dead ends before the first fresh start. Each later one comes after one more. */
enum { FIRST_PATIENCE = 100 };

struct kn_gap_search {
    kn_circuit circuit;
    kn_chains chains;
    kn_focus focus;
    kn_choice choices[KN_MOST_DEPTHS];
    uint64_t dead_ends, patience;
};

/* A second look at the covers would seldom find more. */
static bool draw_conclusions(kn_chains *chains) {
    if (!kn_chains_settle(chains)) return false;
    return !chains->alternates || (kn_heed_covers(chains) && kn_chains_settle(chains));
}

static void close_side(kn_chains *chains, uint32_t vertex, kn_chain_side side) {
    kn_forbid_steps(chains, vertex, side, kn_steps_at(chains, vertex, side));
}

static knight_status choose(kn_gap_search *search) {
    kn_chains *chains = &search->chains;
    kn_choice made = kn_next_choice(&search->focus);
    assert(chains->depth + 1 < KN_MOST_DEPTHS);
    search->choices[chains->depth] = made;
    KN_TRY(kn_chains_descend(chains));
    if (made.kind == KN_CHOOSE_DIRECTION)
        close_side(chains, made.tip, !made.side);
    else
        kn_take_edge(chains, made.tip, made.head);
    /* The new link is on that side, so the tip's other one is not. */
    if (made.kind == KN_CHOOSE_BOTH) close_side(chains, made.tip, made.side);
    return KNIGHT_OK;
}

/* Takes the last choice back, and forbids it. */
static void retreat(kn_gap_search *search) {
    kn_chains *chains = &search->chains;
    search->dead_ends++;
    kn_chains_return_to(chains, chains->depth - 1);
    kn_choice made = search->choices[chains->depth];
    if (made.kind == KN_CHOOSE_LINK)
        kn_drop_edge(chains, made.tip, made.head);
    else if (made.kind == KN_CHOOSE_DIRECTION)
        close_side(chains, made.tip, made.side);
    else /* the link may yet lie on the tip's other side, so only the head's step is forbidden */
        kn_forbid_steps(chains, made.head, !made.side, kn_steps_at(chains, made.tip, made.side));
}

/* What has been forbidden at depth 0 stays so. */
static void start_afresh(kn_gap_search *search) {
    kn_chains_return_to(&search->chains, 0);
    kn_focus_shuffle(&search->focus);
    search->dead_ends = 0;
    search->patience++;
}

/* Whether the cycle, read one way or the other from the last step, meets every demand. */
static bool read_tour(kn_clue_search *attempt, const kn_chains *chains) {
    uint32_t squares = chains->graph->squares;
    for (int way = 0; way < 2; way++) {
        uint32_t previous = chains->pinned[chains->graph->count - 1];
        uint32_t at = chains->links[previous][way];
        if (at >= squares) continue;
        for (uint32_t step = 0; step < squares; step++) {
            attempt->tour[(step + squares - chains->start) % squares] = at;
            uint32_t next = kn_next_link(chains->links[at], previous);
            previous = at;
            at = next;
        }
        if (kn_is_answer(attempt->pins->problem, attempt->tour)) return true;
    }
    return false;
}

static knight_status open_search(kn_clue_search *attempt, kn_gap_search **kept) {
    kn_gap_search *search = *kept = kn_alloc(attempt->meter.job, 1, sizeof *search);
    if (!search) return kn_no_memory();
    KN_TRY(kn_circuit_open(&search->circuit, attempt->meter.job, attempt->pins->problem));
    KN_TRY(kn_chains_open(&search->chains, &attempt->meter, attempt->pins, &search->circuit));
    kn_focus_open(&search->focus, &search->chains, &attempt->random);
    search->patience = FIRST_PATIENCE;
    return KNIGHT_OK;
}

knight_status kn_fill_gaps(kn_clue_search *attempt, bool is_restless, kn_gap_search **kept) {
    if (!*kept) KN_TRY(open_search(attempt, kept));
    kn_gap_search *search = *kept;
    kn_chains *chains = &search->chains;
    while (kn_has_work_left(&attempt->meter)) {
        bool is_alive = draw_conclusions(chains);
        if (is_alive && chains->link_count < chains->graph->count) {
            if (is_restless && search->dead_ends > search->patience) start_afresh(search);
            KN_TRY(choose(search));
            continue;
        }
        attempt->is_found = is_alive && read_tour(attempt, chains);
        if (attempt->is_found) break;
        if (chains->depth == 0) return KNIGHT_IMPOSSIBLE;
        retreat(search);
    }
    return KNIGHT_OK;
}

void kn_gap_search_free(kn_gap_search *search) {
    if (!search) return;
    kn_chains_close(&search->chains);
    kn_circuit_close(&search->circuit);
    kn_free(search);
}
