/* A search that chooses where the fewest edges are left builds stretches all over the board, and
 * learns only at the very end that their lengths do not add up. So choices are made at a *tip*
 * instead: an end of a chain whose step is known, but for the chain's direction. That fills the
 * gaps one by one, each with its right length. The shortest goes first, as it has the fewest
 * fillings.
 *
 * The last gaps get what the others leave, so each link should leave as many covers as it can. */
#include "clues/focus.h"

#include <math.h>

/* The work of a choice, for each vertex. */
enum { VERTEX_WORK = 12 };

/* A gap seems so many times as long while the direction of its tip is in doubt; and by chance, up
 * to so many times. */
static const float DOUBT_FACTOR = 1.5F, MOST_WEIGHT = 2.7F;

/* One fresh start in so many begins where the most choices were made, since that may be a gap which
 * nothing fits. */
enum { EFFORT_ODDS = 4 };

/* The pulls change little from one choice to the next, so a few passes keep up with them. They are
 * kept within bounds, and chance may outweigh the cube of MOST_NOISE. */
enum { BALANCING_PASSES = 2 };
static const float MOST_PULL = 1e6F, MOST_NOISE = 2.3F;

enum { NO_STEP = KN_MOST_STEPS, MANY_STEPS };

typedef struct tip {
    uint32_t vertex;
    uint32_t steps[2]; /* its own, by kn_chain_side; one may be NO_STEP */
} tip;

static float random_factor(kn_random *random, float most) {
    enum { GRADES = 256 };
    return 1 + (most - 1) * (float)kn_random_below(random, GRADES) / GRADES;
}

void kn_focus_open(kn_focus *focus, const kn_chains *chains, kn_random *random) {
    focus->chains = chains;
    focus->random = random;
    for (uint32_t i = 0, gap = 0; i < chains->graph->count; i++) {
        focus->weights[i] = focus->pulls[i] = 1;
        focus->gaps[i] = (uint16_t)gap;
        gap += chains->pinned[i] != KN_NO_VERTEX;
    }
}

void kn_focus_shuffle(kn_focus *focus) {
    bool heeds_efforts = kn_random_below(focus->random, EFFORT_ODDS) == 0;
    for (uint32_t gap = 0; gap <= focus->gaps[focus->chains->graph->count - 1]; gap++) {
        focus->weights[gap] = random_factor(focus->random, MOST_WEIGHT);
        if (heeds_efforts) focus->weights[gap] /= (float)(focus->efforts[gap] + 1);
    }
}

/* The step beyond an end: the one before it if the tour enters there, and else the one after. */
static uint32_t step_beyond(const kn_chains *chains, uint32_t step, kn_chain_side side) {
    if (side == KN_ENTERING) return (step ? step : chains->graph->count) - 1;
    return step + 1 < chains->graph->count ? step + 1 : 0;
}

/* The step that an end is, if the tour passes it on that side; or NO_STEP, or MANY_STEPS. */
static uint32_t only_step(const kn_chains *chains, uint32_t vertex, kn_chain_side side) {
    const uint64_t *set = kn_steps_at(chains, vertex, side);
    uint32_t bit = NO_STEP;
    for (uint32_t word = 0; word < chains->words; word++) {
        if (!set[word]) continue;
        if (bit != NO_STEP || set[word] & (set[word] - 1)) return MANY_STEPS;
        bit = 64 * word + (uint32_t)__builtin_ctzll(set[word]);
    }
    if (bit == NO_STEP) return NO_STEP;
    uint32_t step = chains->alternates ? 2 * bit + (chains->is_odd[vertex] ^ side) : bit;
    return side == KN_ENTERING ? step : step_beyond(chains, step, KN_ENTERING);
}

/* Returns how many there are, and marks the steps at which a gap ends. */
static uint32_t list_tips(const kn_chains *chains, tip *tips, bool *is_placed) {
    uint32_t count = 0;
    for (uint32_t step = 0; step < chains->graph->count; step++)
        is_placed[step] = chains->pinned[step] != KN_NO_VERTEX;
    for (uint32_t vertex = 0; vertex < chains->graph->count; vertex++) {
        if (!chains->ends[vertex].way_count) continue;
        uint32_t entering = only_step(chains, vertex, KN_ENTERING);
        if (entering == MANY_STEPS) continue;
        uint32_t leaving = only_step(chains, vertex, KN_LEAVING);
        if (leaving == MANY_STEPS) continue;
        tips[count++] = (tip){vertex, {entering, leaving}};
        if (entering == NO_STEP) is_placed[leaving] = true;
        if (leaving == NO_STEP) is_placed[entering] = true;
    }
    return count;
}

static uint32_t length_beyond(const kn_chains *chains, const bool *is_placed, uint32_t step,
                              kn_chain_side side) {
    uint32_t length = 1;
    while (!is_placed[step = step_beyond(chains, step, side)]) length++;
    return length;
}

/* Of the two tips of a gap, the one with fewer edges. The chain through the last step has tips. */
static kn_choice choose_tip(kn_focus *focus) {
    const kn_chains *chains = focus->chains;
    tip tips[KN_MOST_STEPS];
    bool is_placed[KN_MOST_STEPS];
    uint32_t count = list_tips(chains, tips, is_placed);
    kn_choice best = {0};
    float least = INFINITY;
    uint32_t fewest = 0;
    uint32_t best_gap = 0;
    for (const tip *own = tips; own < tips + count; own++)
        for (kn_chain_side side = KN_ENTERING; side <= KN_LEAVING; side++) {
            if (own->steps[side] == NO_STEP) continue;
            kn_chain_end end = chains->ends[own->vertex];
            kn_choice made = {.tip = own->vertex, .side = side};
            uint32_t gap = focus->gaps[step_beyond(chains, own->steps[side], side)];
            float length = focus->weights[gap] *
                           (float)length_beyond(chains, is_placed, own->steps[side], side);
            if (end.links == 0) {
                made.kind = KN_CHOOSE_BOTH;
            } else if (own->steps[!side] != NO_STEP) {
                made.kind = KN_CHOOSE_DIRECTION;
                length *= DOUBT_FACTOR;
            }
            if (length > least || (length == least && end.way_count >= fewest)) continue;
            best = made;
            best_gap = gap;
            least = length;
            fewest = end.way_count;
        }
    assert(fewest > 0);
    focus->efforts[best_gap]++;
    return best;
}

/* Sinkhorn's scaling. Let the odds of an edge be the product of its ends' pulls. When each vertex
 * then expects just the links that it lacks, those are about the odds among all covers. */
static void balance_pulls(kn_focus *focus) {
    const kn_chains *chains = focus->chains;
    for (uint32_t vertex = 0; vertex < chains->graph->count; vertex++) {
        kn_chain_end end = chains->ends[vertex];
        if (!end.way_count) continue;
        float pull = focus->pulls[vertex];
        float expected = 0;
        for (uint32_t i = 0; i < end.way_count; i++) {
            float odds = pull * focus->pulls[kn_ways_of(chains, vertex)[i].head];
            expected += odds / (1 + odds);
        }
        pull *= (float)(2 - end.links) / expected;
        focus->pulls[vertex] = KN_MIN(KN_MAX(pull, 1 / MOST_PULL), MOST_PULL);
    }
}

static bool may_cross(const kn_chains *chains, kn_choice made, uint32_t head) {
    const uint64_t *own = kn_steps_at(chains, made.tip, made.side);
    const uint64_t *theirs = kn_steps_at(chains, head, !made.side);
    for (size_t word = 0; word < chains->words; word++)
        if (own[word] & theirs[word]) return true;
    return false;
}

kn_choice kn_next_choice(kn_focus *focus) {
    const kn_chains *chains = focus->chains;
    chains->meter->work += (uint64_t)chains->graph->count * VERTEX_WORK;
    kn_choice made = choose_tip(focus);
    if (made.kind == KN_CHOOSE_DIRECTION) {
        made.side = kn_random_below(focus->random, 2);
        return made;
    }
    for (int pass = 0; pass < BALANCING_PASSES; pass++) balance_pulls(focus);
    float strongest = 0;
    for (uint32_t i = 0; i < chains->ends[made.tip].way_count; i++) {
        uint32_t head = kn_ways_of(chains, made.tip)[i].head;
        float noise = random_factor(focus->random, MOST_NOISE);
        float pull = focus->pulls[head] * noise * noise * noise;
        if (pull <= strongest || !may_cross(chains, made, head)) continue;
        made.head = head;
        strongest = pull;
    }
    assert(strongest > 0);
    return made;
}
