/* The sweep of the states, depth first.
 *
 * Once a side has decided all its links to a slot of the middle, states that differ there never
 * meet again. So when the layers get large, the units are cut in two at such a slot. The layer in
 * hand is kept, and each half goes on from it with only the patterns that lead to its own units.
 * That repeats no work, and the halves are cut again in their turn:
 *
 *     layer   0 ...... 20   21   22   23   join
 *             ==========+====+====+=====    the first units
 *                       |    |    +=====
 *                       |    +====+=====
 *                       |         +=====
 *                       +====+====+=====    and so on
 *
 * The last layers, which would be by far the largest, are then made in parts that stay small, and
 * use the same memory again and again.
 *
 * A layer may outgrow the memory all the same. If the kept layers have much of that, the largest is
 * given up; otherwise the part gives up its later units. Either way some units start again from an
 * earlier layer, which does repeat work. */
#include "base/scoped.h"
#include "count/sweep/meet.h"
#include "count/sweep/sweep.h"

/* For each thread, between two reports to the ledger. */
enum { JOINED_AT_ONCE = 1 << 14 };

/* The models are fitted at most so often on the way through a side. */
enum { MOST_FITS = 64 };

/* Kept layers that have no more than this share of the room are not what crowds it. */
static const double HARMLESS_SHARE = 0.15;

/* How far the two sides have come. */
typedef struct fronts {
    kn_sweep_layer layers[2];
    size_t numbers[2]; /* of those layers */
    bool owns[2];
} fronts;

typedef struct descent {
    kn_sweep *sweep;
    kn_batch_fn *finished;
    void *user;
    uint64_t next_unit; /* the first that is not done */
    double advance;     /* the share of the whole task that is done here, and not yet reported */
    knight_status last_report; /* of `finished`, whose failure is never a reason to try again */
} descent;

/* A part in hand. A *go* is a narrower branch that starts from its layers. */
typedef struct branch {
    descent *all;
    struct branch *wider; /* which it went on from */
    kn_sweep_part part;
    kn_sweep_cone cones[2]; /* the part's own, unless it has all the units of the wider one */
    fronts at;
    bool has_lost_layer;   /* then the wider branches have to finish its units */
    uint64_t most_units;   /* in one go from its layers */
    double share, seconds; /* of the whole task, and by the models: what is left of the part */
} branch;

static void drop_layer(branch *self, int side) {
    if (self->at.owns[side]) kn_layer_free(&self->all->sweep->pool, &self->at.layers[side]);
    self->at.owns[side] = false;
}

static void close_branch(branch *self) {
    for (int side = KN_LEFT; side <= KN_RIGHT; side++) {
        drop_layer(self, side);
        kn_cone_free(&self->cones[side]);
    }
}

/* Gives the next piece of work its share of the progress. */
static void begin_piece(branch *self, double share) {
    kn_sweep *sweep = self->all->sweep;
    sweep->pool.done = KN_MIN(sweep->task.share_done + KN_MAX(self->all->advance, 0), 1);
    sweep->pool.share = KN_MIN(share, 1 - sweep->pool.done);
}

static void end_piece(branch *self, double share) {
    self->all->advance += share;
    self->share -= share;
}

static knight_status take_step(branch *self, int side) {
    kn_sweep *sweep = self->all->sweep;
    const kn_sweep_side *half = &sweep->outline.sides[side];
    size_t step = self->at.numbers[side];
    double seconds = kn_seconds_of_step(sweep, &self->part, side, step);
    double share = seconds < self->seconds ? self->share * seconds / self->seconds : self->share;
    begin_piece(self, share);

    kn_sweep_layer next;
    kn_layer_tally tally;
    KN_TRY(kn_next_layer(&sweep->pool, &self->at.layers[side], &half->steps[step],
                         &kn_cone_at(self->part.cones[side], step + 1)->patterns, &next, &tally));
    drop_layer(self, side);
    self->at.layers[side] = next;
    self->at.numbers[side]++;
    self->at.owns[side] = true;
    end_piece(self, share);
    self->seconds -= seconds;
    kn_note_layer(&sweep->models[side][step + 1], &next, &tally);
    if (step % (1 + half->step_count / MOST_FITS) != 0) return KNIGHT_OK;
    kn_fit_models(sweep);
    self->seconds = kn_seconds_left(sweep, &self->part, self->at.numbers);
    return KNIGHT_OK;
}

/* Frees the largest layer that a wider branch keeps and this one has passed, if such layers have
 * more than so many bytes. Returns whether it did. */
static bool give_up_kept_layer(branch *self, double allowed) {
    double kept = 0;
    double largest = 0;
    branch *keeper = NULL;
    int its_side = KN_LEFT;
    for (branch *each = self->wider; each; each = each->wider)
        for (int side = KN_LEFT; side <= KN_RIGHT; side++) {
            if (each->at.numbers[side] == self->at.numbers[side]) continue;
            double bytes = each->at.owns[side] ? kn_slab_bytes(each->at.layers[side].slabs) : 0;
            kept += bytes;
            if (bytes <= largest) continue;
            largest = bytes;
            keeper = each;
            its_side = side;
        }
    if (!keeper || kept <= allowed) return false;
    drop_layer(keeper, its_side);
    /* The branches in between that still stand on that layer have only borrowed it. */
    for (branch *each = self->wider; each != keeper->wider; each = each->wider)
        each->has_lost_layer |= each->at.numbers[its_side] == keeper->at.numbers[its_side];
    return true;
}

/* For what is not cut from slabs. Returns whether it freed anything. */
static bool make_room(branch *self) {
    kn_pool *pool = &self->all->sweep->pool;
    bool has_freed = pool->spare_bytes > 0 || give_up_kept_layer(self, 0);
    kn_drain_pool(pool);
    return has_freed;
}

/* Takes each side to its last layer, or to where the part should be cut. */
static knight_status advance(branch *self, bool *is_at_middle) {
    kn_sweep *sweep = self->all->sweep;
    bool has_cut = kn_range_size(self->part.range) > 1;
    kn_range_cut cut = has_cut ? kn_cut_range(sweep, self->part.range) : (kn_range_cut){0};
    double allowed = has_cut ? HARMLESS_SHARE * sweep->room : 0;
    *is_at_middle = true;
    for (int side = 0; side < sweep->outline.side_count; side++)
        while (self->at.numbers[side] < sweep->outline.sides[side].step_count) {
            if (has_cut &&
                kn_is_time_to_cut(sweep, &self->part, cut, side, self->at.numbers[side])) {
                *is_at_middle = false;
                break;
            }
            knight_status status = take_step(self, side);
            if (status == KN_OVER_LIMIT && give_up_kept_layer(self, allowed)) continue;
            KN_TRY(status);
        }
    return KNIGHT_OK;
}

static knight_status join(branch *self) {
    descent *all = self->all;
    kn_sweep *sweep = all->sweep;
    const kn_outline *outline = &sweep->outline;
    uint64_t most = (uint64_t)JOINED_AT_ONCE * sweep->task.job->threads;
    for (kn_range left = self->part.range; left.first < left.end; left.first += most) {
        kn_range batch = {left.first, KN_MIN(left.first + most, left.end)};
        double share = self->share * kn_share_within(&sweep->task, batch, left);
        begin_piece(self, share);
        KN_TRY(kn_pool_progress(&sweep->pool, 0));
        KN_SCOPED(kn_natural_free) kn_natural sum = {0};
        knight_status status;
        do {
            sum.count = 0; /* a try that failed may have added some units */
            status =
                kn_meet(&sweep->pool, &outline->middle, &self->at.layers[KN_LEFT],
                        &self->at.layers[outline->side_count - 1], &outline->units, batch, &sum);
        } while (status == KN_OVER_LIMIT && make_room(self));
        KN_TRY(status);
        end_piece(self, share);
        all->advance -= kn_task_share(&sweep->task, batch);
        all->next_unit = batch.end;
        all->last_report = all->finished(all->user, batch, &sum);
        KN_TRY(all->last_report);
    }
    return KNIGHT_OK;
}

static knight_status finish(branch *self);

/* Goes on from a branch's layers with its units up to `end`, and finishes at least some of them.
 * Unless the branch keeps those layers, they are freed as soon as they have served. */
static knight_status branch_off(branch *from, uint64_t end, bool keeps_layers) {
    kn_sweep *sweep = from->all->sweep;
    kn_range left = {from->all->next_unit, from->part.range.end};
    KN_SCOPED(close_branch)
    branch self = {.all = from->all,
                   .wider = from,
                   .part = from->part,
                   .at = from->at,
                   .most_units = sweep->task.units};
    self.part.range = (kn_range){left.first, end};
    for (int side = KN_LEFT; side <= KN_RIGHT; side++)
        (keeps_layers ? &self.at : &from->at)->owns[side] = false;
    KN_TRY(kn_narrow_part(sweep, &from->part, self.at.numbers, self.cones, &self.part));
    self.share = from->share * kn_share_within(&sweep->task, self.part.range, left);
    self.seconds = kn_seconds_left(sweep, &self.part, self.at.numbers);
    from->share -= self.share;
    knight_status status = finish(&self);
    from->share += self.share;
    return status;
}

/* Where a go of about so many units ends: at the highest slot's cut that is near. */
static uint64_t end_of_go(const kn_sweep *sweep, kn_range left, uint64_t units) {
    if (units + units / 4 >= kn_range_size(left)) return left.end;
    uint64_t end = left.first + units;
    if (units < 4) return end;
    return kn_cut_range(sweep, (kn_range){end - units / 4, end + units / 4}).place;
}

/* Finishes the units up to `end`, in as many goes from the branch's layers as memory demands. */
static knight_status finish_up_to(branch *self, uint64_t end) {
    descent *all = self->all;
    while (all->next_unit < end && !self->has_lost_layer) {
        uint64_t first = all->next_unit;
        uint64_t reach = end_of_go(all->sweep, (kn_range){first, end}, self->most_units);
        KN_TRY(branch_off(self, reach, true));
        /* A go that fitted lets the next one try more. */
        uint64_t done = all->next_unit - first;
        self->most_units =
            all->next_unit < reach ? done : KN_MAX(self->most_units, done + done / 2 + 1);
    }
    return KNIGHT_OK;
}

/* It may leave the later units undone. */
static knight_status finish(branch *self) {
    kn_sweep *sweep = self->all->sweep;
    kn_range range = self->part.range;
    bool is_at_middle;
    knight_status status = advance(self, &is_at_middle);
    if (status == KN_OVER_LIMIT && kn_range_size(range) > 1) {
        kn_drain_pool(&sweep->pool);
        return branch_off(self, end_of_go(sweep, range, kn_range_size(range) / 2), false);
    }
    KN_TRY(status);
    if (is_at_middle) return join(self);
    KN_TRY(finish_up_to(self, kn_cut_range(sweep, range).place));
    /* If the first half needed several goes, the second may too. */
    bool is_short = self->most_units < sweep->task.units || self->has_lost_layer;
    return is_short ? finish_up_to(self, range.end) : branch_off(self, range.end, false);
}

knight_status kn_descend(kn_task *task, kn_range range, kn_batch_fn *finished, void *user) {
    kn_sweep *sweep = (kn_sweep *)task;
    descent all = {.sweep = sweep, .finished = finished, .user = user, .next_unit = range.first};
    branch root = {.all = &all, .part = kn_whole_sweep(sweep), .most_units = task->units};
    root.share = kn_task_share(task, (kn_range){range.first, task->units});
    for (int side = 0; side < sweep->outline.side_count; side++)
        root.at.layers[side] = kn_first_layer(&kn_cone_at(root.part.cones[side], 0)->patterns);
    for (;;) {
        knight_status status = finish_up_to(&root, range.end);
        if (status != KN_OVER_LIMIT || all.last_report != KNIGHT_OK || root.most_units == 1)
            return status;
        /* Layers that were made for more units left too little room for even one. */
        kn_drain_pool(&sweep->pool);
        root.most_units = KN_MAX(KN_MIN(root.most_units, range.end - all.next_unit) / 4, 1);
    }
}
