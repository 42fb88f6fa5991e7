#include "count/sweep/schedule.h"

#include "base/scoped.h"

/* The memory for each state of the largest layer: its own, and that of the layers beside it and of
 * those that are kept. */
static const double BYTES_PER_HELD_STATE = 50;

/* The slots that the symmetries take a slot to. */
static uint64_t images_of(const kn_plan *plan, unsigned slot) {
    uint64_t images = 0;
    for (unsigned i = 0; i < plan->symmetry_count; i++)
        images |= UINT64_C(1) << plan->symmetries[i].slots[slot];
    return images;
}

/* The ranges of units are divided by the highest slots first. */
static void list_dividers(const kn_network *network, const kn_plan *plan, kn_side_wish *wish) {
    unsigned top = plan->middle_size - kn_has_hub(network);
    if (top <= network->needs_odd) return;
    unsigned lowest_image = top;
    for (unsigned slot = top; slot-- > network->needs_odd; wish->divider_count++) {
        lowest_image = KN_MIN(lowest_image, plan->mirror ? plan->mirror->slots[slot] : slot);
        wish->dividers[wish->divider_count] = plan->middle[slot];
        wish->can_divide_after[wish->divider_count] = lowest_image >= slot;
    }
    if (plan->symmetry_count > (plan->mirror ? 2 : 1))
        wish->symmetric_after = top - (unsigned)__builtin_ctzll(images_of(plan, top - 1));
}

static knight_status improve(knight_job *job, const kn_network *network, const kn_plan *plan,
                             const kn_course *course, size_t stars) {
    static_assert((int)KN_LARGEST_STAR <= (int)KN_LARGEST_BUNDLE, "a star is a bundle");
    KN_SCOPED_BLOCK kn_bundle *bundles = kn_alloc(job, stars, sizeof *bundles);
    if (!bundles) return kn_no_memory();
    for (size_t i = 0; i < stars; i++) {
        const kn_star *star = &course->stars[i];
        bundles[i] = (kn_bundle){.centre = star->centre, .count = star->count};
        for (unsigned k = 0; k < star->count; k++) bundles[i].ends[k] = star->links[k].to;
    }
    kn_side_wish wish = {.count = (uint32_t)course->count,
                         .bundles = bundles,
                         .room = (double)job->memory_limit / BYTES_PER_HELD_STATE};
    list_dividers(network, plan, &wish);
    kn_two_sweeps sweeps = kn_sweeps_of(network);
    return kn_order_side(job, &sweeps, &wish, course->turns);
}

/* The plan's own order: its vertices, and then the stars. */
static void list_turns(const kn_plan *plan, int side, uint32_t first_star,
                       const kn_course *course) {
    uint32_t vertices = plan->counts[side];
    memcpy(course->turns, kn_swept_by(plan, side), vertices * sizeof *course->turns);
    for (uint32_t i = vertices; i < course->count; i++)
        course->turns[i] = first_star + i - vertices;
}

knight_status kn_schedule_side(knight_job *job, const kn_network *network, const kn_plan *plan,
                               int side, kn_sweep_schedule *schedule) {
    const kn_graph *graph = &network->graph;
    size_t edges = plan->edge_counts[side];
    KN_SCOPED_BLOCK kn_star *stars = kn_alloc(job, edges, sizeof *stars);
    if (!stars) return kn_no_memory();
    KN_SCOPED_BLOCK uint32_t *turns = kn_alloc(job, plan->counts[side] + edges, sizeof *turns);
    if (!turns) return kn_no_memory();
    KN_SCOPED_BLOCK uint8_t *slots = kn_alloc(job, graph->count + (uint64_t)1, 2); /* and scratch */
    if (!slots) return kn_no_memory();
    uint8_t *scratch = slots + graph->count + 1;
    memcpy(slots, plan->slots, graph->count + 1);

    size_t star_count = kn_list_stars(plan->edges[side], edges, stars);
    kn_course course = {turns, plan->counts[side] + star_count, stars, slots};
    list_turns(plan, side, graph->count, &course);
    KN_TRY(improve(job, network, plan, &course, star_count));
    schedule->width = kn_assign_slots(graph, plan->middle_size, &course, scratch).width;
    if (schedule->width > KN_MOST_SLOTS) {
        list_turns(plan, side, graph->count, &course);
        schedule->width = kn_assign_slots(graph, plan->middle_size, &course, scratch).width;
    }
    assert(schedule->width <= KN_MOST_SLOTS);
    schedule->count = course.count;
    return kn_build_steps(job, network, &course, &schedule->steps);
}
