/* The forecast of a sweep.
 *
 * The patterns of every layer are known, so only the sizes of their groups are wanted (model.h).
 * A *probe* finds some: it picks a pattern of a late layer, and sweeps just those that lead to it.
 * Every group that it makes is the one that the whole sweep would make. If that would take too
 * long, the probe settles for a pattern of an earlier layer.
 *
 * Their time is reckoned by the model and not by the clock, so that a busy machine gets the same
 * sizes as an idle one. */
#include <math.h>

#include "base/random.h"
#include "base/scoped.h"
#include "count/sweep/sweep.h"

/* The models are fitted, and a probe may be narrowed, at most so often on the way through a side.
 */
enum { MOST_FITS = 64 };

typedef struct probe {
    kn_sweep *sweep;
    int side;
    kn_gauge *gauge;
    kn_random *random;
    double *seconds_left; /* for all the probes of this side */
    double *cone_account; /* from which the time to find its cones is taken */
    kn_sweep_cone cones[MOST_FITS + 1];
    unsigned cone_count;
    kn_sweep_layer layer;
    size_t number; /* of that layer */
} probe;

static void close_probe(probe *self) {
    kn_layer_free(&self->sweep->pool, &self->layer);
    while (self->cone_count > 0) kn_cone_free(&self->cones[--self->cone_count]);
}

static const kn_sweep_cone *cone_of(const probe *self) {
    if (self->cone_count > 0) return &self->cones[self->cone_count - 1];
    return &self->sweep->outline.sides[self->side].cone;
}

/* Most states belong to the few patterns with many ends. So it takes the one with most, of a number
 * of draws that is itself left to chance. */
static kn_slot_pattern draw_pattern(kn_random *random, const kn_patterns *patterns) {
    enum { MOST_DOUBLINGS = 6 };
    int draws = 1 << kn_random_below(random, MOST_DOUBLINGS);
    kn_slot_pattern best = 0;
    for (int i = 0; i < draws; i++) {
        kn_slot_pattern drawn = kn_pattern_at(patterns, kn_random_next(random) % patterns->count);
        if (kn_loose_ends(drawn) >= kn_loose_ends(best)) best = drawn;
    }
    return best;
}

static knight_status aim_at(probe *self, size_t layer) {
    kn_outline *outline = &self->sweep->outline;
    const kn_sweep_cone *wider = cone_of(self);
    const kn_patterns *patterns = &kn_cone_at(wider, layer)->patterns;
    kn_slot_pattern aim = draw_pattern(self->random, patterns);
    kn_patterns end;
    KN_TRY(kn_listed_patterns(&outline->maker, patterns->slots, &aim, 1, &end));
    assert(self->cone_count <= MOST_FITS);
    double before = outline->maker.seconds;
    kn_sweep_cone *cone = &self->cones[self->cone_count++];
    KN_TRY(kn_narrow_cone(&outline->maker, &outline->sides[self->side], wider, self->number + 1,
                          layer, end, cone));
    *self->cone_account -= outline->maker.seconds - before;
    return KNIGHT_OK;
}

static double seconds_of(const probe *self, size_t first, size_t end) {
    const kn_sweep *sweep = self->sweep;
    double seconds = 0;
    for (size_t step = first; step < end; step++)
        seconds += kn_layer_seconds(&sweep->models[self->side][step + 1],
                                    &kn_cone_at(cone_of(self), step + 1)->census,
                                    &sweep->outline.sides[self->side].steps[step]);
    return seconds;
}

static knight_status take_step(probe *self) {
    kn_sweep *sweep = self->sweep;
    size_t step = self->number;
    const kn_step *how = &sweep->outline.sides[self->side].steps[step];
    kn_sweep_layer next;
    kn_layer_tally tally;
    KN_TRY(kn_gauge_layer(self->gauge, &sweep->pool, &self->layer, how,
                          &kn_cone_at(cone_of(self), step + 1)->patterns, &next, &tally));
    kn_layer_free(&sweep->pool, &self->layer);
    self->layer = next;
    kn_note_layer(&sweep->models[self->side][++self->number], &next, &tally);
    return KNIGHT_OK;
}

static knight_status run_probe(probe *self) {
    const kn_sweep_side *side = &self->sweep->outline.sides[self->side];
    self->layer = kn_first_layer(&kn_cone_at(&side->cone, 0)->patterns);
    KN_TRY(aim_at(self, side->step_count));
    while (*self->seconds_left > 0 && self->number < cone_of(self)->last) {
        if (self->number % (1 + side->step_count / MOST_FITS) == 0) {
            kn_fit_models(self->sweep);
            size_t last = cone_of(self)->last;
            if (last > self->number + 1 &&
                seconds_of(self, self->number, last) > *self->seconds_left)
                KN_TRY(aim_at(self, last - (last - self->number + 3) / 4));
        }
        double seconds = seconds_of(self, self->number, self->number + 1);
        *self->seconds_left -= seconds;
        if (*self->seconds_left > 0) KN_TRY(take_step(self));
    }
    return KNIGHT_OK;
}

/* The first probe pays for its cones only afterwards. On a wide board they would take all the time,
 * no layer would be seen, and the models would take every group for one state. */
static knight_status probe_side(kn_sweep *sweep, int side, kn_gauge *gauge, double seconds) {
    enum { MOST_PROBES = 128 };
    kn_random random = kn_random_new(0, 0);
    knight_status status = KNIGHT_OK;
    for (int i = 0; i < MOST_PROBES && seconds > 0 && status == KNIGHT_OK; i++) {
        double credit = 0;
        KN_SCOPED(close_probe)
        probe self = {sweep, side, gauge, &random, &seconds, .cone_account = &seconds};
        if (i == 0) self.cone_account = &credit;
        status = run_probe(&self);
        seconds += credit;
    }
    return status == KN_OVER_LIMIT ? KNIGHT_OK : status;
}

/* Where a layer must be cut into more, the parts are too unlike for a few to stand for them. */
enum { MOST_SCOUTED_PARTS = 30 };

/* The descent (descent.c) in thought. It has too many parts to go through, so a few *scouts* go
 * down it, evenly spread over the work, and each stands for an equal share. */
typedef struct rehearsal {
    size_t layers[2];
    double held[2], kept; /* bytes: of each side's own layer, and of those kept for later */
    unsigned scouts;      /* in the part in hand */
    double alike;         /* how many parts like that one they stand for */
    double seconds_left;  /* for each of them to find cones in */
    kn_cost *found;       /* by all scouts; in the model's seconds */
} rehearsal;

static void free_cones(kn_sweep_cone (*cones)[2]) {
    kn_cone_free(&(*cones)[KN_LEFT]);
    kn_cone_free(&(*cones)[KN_RIGHT]);
}

static double bytes_in_use(const rehearsal *so_far) {
    return so_far->kept + so_far->held[KN_LEFT] + so_far->held[KN_RIGHT];
}

/* Takes a side as far as the descent would. Returns the largest of the layers after that. */
static double rehearse_side(const kn_sweep *sweep, const kn_sweep_part *part, int side,
                            rehearsal *so_far) {
    bool has_cut = kn_range_size(part->range) > 1;
    kn_range_cut cut = has_cut ? kn_cut_range(sweep, part->range) : (kn_range_cut){0};
    size_t last = sweep->outline.sides[side].step_count;
    size_t *layer = &so_far->layers[side];
    while (*layer < last && !(has_cut && kn_is_time_to_cut(sweep, part, cut, side, *layer))) {
        double used = bytes_in_use(so_far);
        so_far->held[side] = kn_bytes_of_part(sweep, part, side, ++*layer);
        double peak = used + so_far->held[side];
        if (peak > sweep->room && so_far->kept > 0) { /* those are given up, and made again */
            peak = KN_MAX(peak - so_far->kept, sweep->room);
            so_far->kept = 0;
            double to_get_here = kn_seconds_left(sweep, part, (size_t[]){0, 0}) -
                                 kn_seconds_left(sweep, part, so_far->layers);
            so_far->found->seconds += so_far->alike * to_get_here;
        }
        so_far->found->bytes = KN_MAX(so_far->found->bytes, peak);
    }
    double largest = 0;
    for (size_t later = *layer + 1; later <= last; later++)
        largest = KN_MAX(largest, kn_bytes_of_part(sweep, part, side, later));
    return largest;
}

static knight_status rehearse(kn_sweep *sweep, const kn_sweep_part *part, kn_random *random,
                              rehearsal so_far) {
    double seconds = kn_seconds_left(sweep, part, so_far.layers);
    double largest = 0;
    for (int side = 0; side < sweep->outline.side_count; side++)
        largest = fmax(largest, rehearse_side(sweep, part, side, &so_far));
    bool is_past_peak = largest == 0 || bytes_in_use(&so_far) + 2 * largest <= so_far.found->bytes;
    double limit = (double)sweep->task.job->memory_limit;
    bool gives_up =
        !is_past_peak && (so_far.seconds_left <= 0 || largest > MOST_SCOUTED_PARTS * limit);
    if (gives_up) { /* then each part that fits is taken to repeat all the work */
        seconds *= KN_MAX(2 * largest / limit, 1);
        so_far.found->bytes = KN_MAX(so_far.found->bytes, KN_MIN(2 * largest, limit));
    } else if (!is_past_peak) {
        seconds -= kn_seconds_left(sweep, part, so_far.layers);
    }
    so_far.found->seconds += so_far.alike * seconds;
    if (is_past_peak || gives_up) return KNIGHT_OK;

    uint64_t cut = kn_cut_range(sweep, part->range).place;
    kn_sweep_part halves[] = {{.range = {part->range.first, cut}},
                              {.range = {cut, part->range.end}}};
    double first_share = kn_share_within(&sweep->task, halves[0].range, part->range);
    double chance = kn_random_below(random, UINT32_MAX) / (double)UINT32_MAX;
    unsigned first_scouts = (unsigned)(first_share * so_far.scouts + chance);
    for (int i = 0; i < 2; i++) {
        rehearsal next = so_far;
        next.scouts = i == 0 ? first_scouts : so_far.scouts - first_scouts;
        if (next.scouts == 0) continue;
        next.alike *= next.scouts / (so_far.scouts * (i == 0 ? first_share : 1 - first_share));
        if (i == 0) {
            next.kept = bytes_in_use(&so_far);
            next.held[KN_LEFT] = next.held[KN_RIGHT] = 0;
        }
        double before = sweep->outline.maker.seconds;
        KN_SCOPED(free_cones) kn_sweep_cone cones[2] = {0};
        KN_TRY(kn_narrow_part(sweep, part, so_far.layers, cones, &halves[i]));
        next.seconds_left -= (sweep->outline.maker.seconds - before) / next.scouts;
        KN_TRY(rehearse(sweep, &halves[i], random, next));
    }
    return KNIGHT_OK;
}

/* A scout takes about as long as the planning did. If there is no time for even one, it gives up at
 * the first cut. */
static rehearsal first_rehearsal(double planning, double seconds, kn_cost *found) {
    enum { MOST_SCOUTS = 6 };
    unsigned scouts = (unsigned)KN_MIN(1 + seconds / planning, MOST_SCOUTS);
    return (rehearsal){.scouts = scouts,
                       .alike = 1,
                       .seconds_left = planning < 2 * seconds ? 2 * seconds / scouts : 0,
                       .found = found};
}

/* A group is made in one piece, from a few others like it. */
static double least_bytes(const kn_sweep *sweep) {
    enum { GROUPS_AT_ONCE = 3 };
    double most = 0;
    for (int side = 0; side < sweep->outline.side_count; side++) {
        size_t last = sweep->outline.sides[side].step_count;
        const kn_census *patterns = &kn_cone_at(&sweep->outline.sides[side].cone, last)->census;
        for (size_t pairs = 0; pairs <= KN_MOST_PAIRS; pairs++) {
            kn_census one = {0};
            one.by_pairs[pairs] = patterns->by_pairs[pairs] > 0;
            most = KN_MAX(most, kn_layer_bytes(&sweep->models[side][last], &one));
        }
    }
    return GROUPS_AT_ONCE * most;
}

knight_status kn_forecast_sweep(kn_task *task, double seconds, kn_cost *cost) {
    /* Slabs are not filled to the brim, and other ways down hold more than the one rehearsed. */
    static const double SLACK = 1.3;
    kn_sweep *sweep = (kn_sweep *)task;
    knight_job *job = task->job;
    *cost = (kn_cost){.bytes = (double)job->memory_used};
    if (task->units == 0) return KNIGHT_OK;
    kn_gauge gauge = {.threads = job->threads, .shortest = 0.003};
    /* Time that went into the planning is taken from the probes, up to a half. */
    double planning = sweep->outline.maker.seconds;
    seconds = KN_MAX(seconds - planning / 2, seconds / 2);
    sweep->pool.stage = "forecasting";
    for (int side = 0; side < sweep->outline.side_count; side++)
        KN_TRY(probe_side(sweep, side, &gauge, seconds / sweep->outline.side_count));
    kn_drain_pool(&sweep->pool);
    kn_fit_models(sweep);

    kn_sweep_part whole = kn_whole_sweep(sweep);
    kn_cost descent = {0};
    kn_random random = kn_random_new(0, 1);
    KN_TRY(rehearse(sweep, &whole, &random, first_rehearsal(planning, seconds, &descent)));
    double bytes = (double)job->memory_used + SLACK * descent.bytes;
    double limit = (double)job->memory_limit;
    /* With too little memory, each part repeats much of the work. */
    double repeats = KN_MAX(descent.bytes / limit, 1);
    cost->seconds = repeats * kn_gauged_seconds(&gauge, descent.seconds);
    cost->least_bytes = least_bytes(sweep);
    cost->bytes = KN_MAX(KN_MIN(bytes, limit), cost->least_bytes);
    return KNIGHT_OK;
}
