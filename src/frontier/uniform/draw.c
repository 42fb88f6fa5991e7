/* The draws of covers.h. A draw holds a number below its pattern's weight, all equally likely. In a
 * turn, random bits extend that to the next tier's unit. The branches' weights are laid end to
 * end, and the number points into one of them, or past them all.
 *
 * The weights fill far more than the cache. So many draws take each turn together, and the weights
 * that one will need are fetched while those before it are served. */
#include "base/scoped.h"
#include "frontier/uniform/covers.h"

enum {
    LOOK_AHEAD = 16, /* draws; about as many misses as a core can have under way */
    STATE_SIZE = 32
};
_Static_assert((int)STATE_SIZE >= (int)KN_WIDEST_PATTERN + KN_STATE_WORD - 2, "a state must fit");

typedef struct draw {
    kn_needs pattern;
    uint32_t rank;
    uint32_t number; /* among the draws */
} draw;

typedef struct drawing {
    const kn_schedule *schedule;
    const kn_tier *tiers;
    kn_random random;
    uint32_t count;
    uint32_t alive; /* the first so many draws are not yet rejected */
    draw *draws;
    uint8_t *states;   /* by the draw's number */
    kn_taken *choices; /* turn after turn, likewise */
} drawing;

/* A draw's branches in the present turn, and where their weights are. */
typedef struct outlook {
    kn_fan fan;
    uint32_t places[KN_WIDEST_PATTERN * (KN_WIDEST_PATTERN - 1) / 2];
} outlook;

static inline void look_ahead(const kn_tier *tier, const uint32_t *later, kn_needs pattern,
                              outlook *seen) {
    kn_fan fan = kn_fan_of(tier, pattern);
    uint32_t *place = seen->places;
    for (const kn_fan_branch *branch = fan.first; branch < fan.end; branch++, place++) {
        *place = kn_place_in_tier(tier + 1, kn_after_branch(&fan, branch));
        __builtin_prefetch(&later[*place]);
    }
    seen->fan = fan;
}

/* The branch that `*rank` points into, and the rank within it; the fan's end if there is none. */
static inline const kn_fan_branch *pick_branch(const outlook *seen, const uint32_t *later,
                                               uint64_t *rank) {
    const kn_fan_branch *branch = seen->fan.first;
    for (const uint32_t *place = seen->places; branch < seen->fan.end; branch++, place++) {
        if (*rank < later[*place]) break;
        *rank -= later[*place];
    }
    return branch;
}

static void take_turn(drawing *all, uint32_t source) {
    const kn_schedule *schedule = all->schedule;
    const kn_tier *tier = &all->tiers[source];
    const uint32_t *later = tier[1].weights;
    unsigned shift = tier->shift;
    uint64_t new_bits = ((uint64_t)1 << shift) - 1;
    kn_taken *choices = all->choices + (size_t)source * all->count;
    draw *draws = all->draws;
    uint32_t alive = all->alive;

    outlook ahead[LOOK_AHEAD];
    for (uint32_t i = 0; i < KN_MIN(alive, LOOK_AHEAD); i++)
        look_ahead(tier, later, draws[i].pattern, &ahead[i]);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < alive; i++) {
        outlook *seen = &ahead[i % LOOK_AHEAD];
        uint32_t number = draws[i].number;
        uint64_t rank =
            (uint64_t)draws[i].rank << shift | (kn_random_next(&all->random) & new_bits);
        const kn_fan_branch *branch = pick_branch(seen, later, &rank);
        if (branch < seen->fan.end &&
            kn_make_choice(schedule, source, branch->choice, all->states + number * STATE_SIZE)) {
            choices[number] = branch->choice;
            draws[kept++] = (draw){.pattern = kn_after_branch(&seen->fan, branch),
                                   .rank = (uint32_t)rank,
                                   .number = number};
        }
        if (i + LOOK_AHEAD < alive) look_ahead(tier, later, draws[i + LOOK_AHEAD].pattern, seen);
    }
    all->alive = kept;
}

/* Goes through a draw's choices again, now to join the ports. */
static void join_links(const drawing *all, uint32_t number, kn_exit *exits) {
    const kn_schedule *schedule = all->schedule;
    bool has_link[STATE_SIZE] = {false};
    if (schedule->hubs == 2) memset(has_link, true, 2);
    for (uint32_t source = 0; source < schedule->squares; source++) {
        const kn_turn *turn = &schedule->turns[source];
        kn_taken choice = all->choices[(size_t)source * all->count + number];
        for (unsigned rest = choice; rest; rest &= rest - 1) {
            uint8_t slot = turn->offers[__builtin_ctz(rest)].slot;
            kn_join_ports(exits, kn_joint_of(schedule, source, rest, !has_link[slot]));
            has_link[slot] = true;
        }
        has_link[turn->slot] = false;
    }
}

knight_status kn_draw_covers(knight_job *job, const kn_schedule *schedule, const kn_tier *tiers,
                             kn_random *random, kn_tour_batch *batch, uint64_t *turns) {
    assert(kn_state_size(schedule) <= STATE_SIZE);
    uint32_t count = (uint32_t)batch->capacity;
    KN_SCOPED_BLOCK draw *draws = kn_alloc_raw(job, count, sizeof *draws);
    KN_SCOPED_BLOCK uint8_t *states = kn_alloc_raw(job, count, STATE_SIZE);
    KN_SCOPED_BLOCK kn_taken *choices =
        kn_alloc_raw(job, count, schedule->squares * sizeof *choices);
    if (!draws || !states || !choices) return kn_no_memory();
    for (uint32_t i = 0; i < count; i++) {
        uint32_t rank = (uint32_t)kn_exactly_below(random, tiers[0].weights[0]);
        draws[i] = (draw){.rank = rank, .number = i};
        kn_first_state(schedule, states + i * STATE_SIZE);
    }
    drawing all = {schedule, tiers, *random, count, .alive = count, draws, states, choices};
    for (uint32_t source = 0; source < schedule->squares && all.alive; source++) {
        *turns += all.alive;
        take_turn(&all, source);
    }
    *random = all.random;
    for (uint32_t i = 0; i < all.alive; i++) {
        join_links(&all, draws[i].number, batch->exits);
        kn_add_random_tour(batch, schedule, random);
    }
    return kn_poll(job);
}
