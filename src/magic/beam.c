/* A beam search. It fills the slots one by one (plan.h), and keeps the sketches that are likeliest
 * to end with the right sums: each band and line owes something, and the normal law says how likely
 * the open slots are to give just that. Noise keeps the sketches from all being alike. */
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/scoped.h"
#include "base/table.h"
#include "best/logarithm.h"
#include "magic/plan.h"

enum { SHORTLIST = 3, BUCKETS = 512, WORK_PER_SKETCH = 128 };
#define HOPELESS 1e6F

/* Found by trial: quartes have few ways on, so they need more variety and less care for corners. */
typedef struct manner {
    float noise, care;
} manner;
static const manner FOR_SQUARES = {0.5F, 1.0F}, FOR_QUARTES = {6.0F, 0.4F};

/* A part of a tour. The arrays lie in one block, which is copied whole. */
typedef struct sketch {
    uint64_t *mark;    /* a hash of all that matters for the rest of the tour */
    int32_t *owed;     /* by each band: the sum of the slots that it has yet to get */
    int16_t *left;     /* the units of each band that are not in a slot */
    int16_t *lean;     /* of each line of quartes: squares from second halves, less first halves */
    uint16_t *strokes; /* in each slot */
    int16_t *ways;     /* of each unit: neighbours that are not shut; negative once it is taken */
} sketch;

/* What it costs to give a line a square from each half of a stroke, by the lean that it has. */
enum { MOST_LEAN = 7 };
typedef struct lean_changes {
    float costs[2][2 * MOST_LEAN + 1];
} lean_changes;

typedef struct child {
    float cost;
    float kept_cost; /* the part that only changes where a stroke is laid: of leans and ways */
    uint32_t parent, stroke;
} child;

typedef struct searcher {
    kn_magic_run *run;
    kn_magic_beam beam;
    manner manner;
    kn_magic_plan plan;
    uint32_t families, bands, leaning_lines, slots;
    lean_changes *lean_changes; /* by the units that the band has left */
    float *way_costs;           /* by a unit's ways */
    float *band_costs;          /* of the sketch at hand */

    size_t size; /* of a sketch */
    char *sketches, *next;
    float *kept_costs;
    uint32_t count;
    kn_table marks; /* of the next sketches */
    child *children;
    uint32_t child_count;
    float cutoff; /* no child that costs more can be among the best */
} searcher;

static sketch sketch_at(const searcher *self, void *block, uint32_t index) {
    sketch view = {.mark = (uint64_t *)block + index * self->size / sizeof(uint64_t)};
    view.owed = (int32_t *)(view.mark + 1);
    view.left = (int16_t *)(view.owed + self->bands);
    view.lean = view.left + self->bands;
    view.strokes = (uint16_t *)(view.lean + self->leaning_lines);
    view.ways = (int16_t *)(view.strokes + self->slots);
    return view;
}

/* ---- What a stroke would cost ---- */

static inline float cost_of(const kn_outlook *outlook, int32_t sum) {
    float off = (float)sum - outlook->mean;
    bool is_possible = sum >= outlook->least && sum <= outlook->most;
    return is_possible ? outlook->base + outlook->steepness * off * off : HOPELESS;
}

static inline int lean_of(uint32_t square) { return square < KN_QUARTE / 2 ? -1 : 1; }

/* A lean moves in steps of 2, and three lines of a band settle the fourth. */
static float cost_of_lean(int left, int lean) {
    if (abs(lean) > KN_MIN(left, MOST_LEAN)) return HOPELESS;
    kn_outlook law = kn_outlook_for(0, left / 4.0);
    return (law.base + law.steepness * (float)(lean * lean) / 4) * 3 / KN_QUARTE;
}

static float cost_of_leans(const searcher *self, sketch from, const kn_stroke *stroke) {
    float cost = 0;
    for (uint32_t family = 0; self->leaning_lines && family < self->families; family++) {
        const lean_changes *changes = &self->lean_changes[from.left[stroke->bands[family]]];
        for (uint32_t i = 0; i < KN_QUARTE; i++)
            cost += changes->costs[lean_of(i) > 0][MOST_LEAN + from.lean[stroke->lines[family][i]]];
    }
    return cost;
}

static inline uint32_t end_of(const searcher *self, uint32_t stroke, int side) {
    const kn_strokes *strokes = self->beam.strokes;
    return strokes->all[stroke].squares[side == KN_SLOT_BEFORE ? 0 : strokes->length - 1];
}

static inline uint32_t unit_of(const searcher *self, uint32_t vertex) {
    return self->beam.strokes->all[(size_t)vertex * self->beam.strokes->ways].unit;
}

/* Whether square `i` of the stroke has this partner on that side, or can still get it there. */
static bool may_link(const searcher *self, const kn_filling *filling, sketch from, uint32_t stroke,
                     uint32_t i, int side, uint32_t partner) {
    const kn_stroke *own = &self->beam.strokes->all[stroke];
    if (own->squares[i] != end_of(self, stroke, side))
        return own->squares[side == KN_SLOT_BEFORE ? i - 1 : i + 1] == partner;
    if (filling->beside[side] != KN_NO_SUCH_SLOT)
        return end_of(self, from.strokes[filling->beside[side]], !side) == partner;
    uint32_t unit = unit_of(self, partner);
    return filling->is_open[side] && from.ways[unit] >= 0 && unit != own->unit;
}

/* Whether it leaves room for the required links: its own, and those of the ends that it joins. */
static bool keeps_links(const searcher *self, const kn_filling *filling, sketch from,
                        uint32_t stroke) {
    kn_edges required = self->run->setting->problem->required;
    for (uint32_t i = 0; i < self->beam.strokes->length; i++) {
        kn_edges links = kn_edges_from(required, self->beam.strokes->all[stroke].squares[i]);
        for (const kn_edge *link = links.list; link < links.list + links.count; link++)
            if (!may_link(self, filling, from, stroke, i, KN_SLOT_BEFORE, link->to) &&
                !may_link(self, filling, from, stroke, i, KN_SLOT_AFTER, link->to))
                return false;
    }
    for (int side = 0; side < KN_SLOT_SIDES; side++) {
        if (filling->beside[side] == KN_NO_SUCH_SLOT) continue;
        uint32_t joined = end_of(self, from.strokes[filling->beside[side]], !side);
        kn_edges links = kn_edges_from(required, joined);
        for (const kn_edge *link = links.list; link < links.list + links.count; link++)
            if (from.ways[unit_of(self, link->to)] >= 0 && link->to != end_of(self, stroke, side))
                return false;
    }
    return true;
}

/* Whether the stroke suits the pins and links, and can be joined on both sides, now or later. */
static bool fits(const searcher *self, const kn_filling *filling, sketch from, uint32_t stroke) {
    const kn_magic_setting *setting = self->run->setting;
    const kn_strokes *strokes = self->beam.strokes;
    const kn_graph *graph = &setting->problem->graph;
    if (strokes->all[stroke].is_forbidden) return false;
    for (uint32_t i = 0; kn_has_direction(setting->problem) && i < strokes->length; i++)
        if (!kn_may_take(setting, strokes->all[stroke].squares[i],
                         filling->slot * strokes->length + i))
            return false;
    for (int side = 0; side < KN_SLOT_SIDES; side++) {
        uint32_t end = end_of(self, stroke, side), other = filling->beside[side];
        if (other != KN_NO_SUCH_SLOT &&
            !kn_adjacent(graph, end, end_of(self, from.strokes[other], !side)))
            return false;
        bool has_way = !filling->is_open[side];
        for (uint32_t arc = graph->first[end]; !has_way && arc < graph->first[end + 1]; arc++) {
            uint32_t unit = unit_of(self, graph->heads[arc]);
            has_way = from.ways[unit] >= 0 && unit != strokes->all[stroke].unit;
        }
        if (!has_way) return false;
    }
    return !setting->problem->required.count || keeps_links(self, filling, from, stroke);
}

/* ---- Choosing among the children ---- */

/* Keeps the cheapest, as far as a histogram tells them apart. */
static void thin_out(searcher *self) {
    if (self->child_count <= self->beam.width) return;
    child *children = self->children, *end = children + self->child_count;
    float least = FLT_MAX, most = -FLT_MAX;
    for (const child *one = children; one < end; one++) {
        least = KN_MIN(least, one->cost);
        most = KN_MAX(most, one->cost);
    }
    float scale = (BUCKETS - 1) / (most - least + 1);
    uint32_t counts[BUCKETS] = {0}, last = 0, room = self->beam.width;
    for (const child *one = children; one < end; one++)
        counts[(uint32_t)((one->cost - least) * scale)]++;
    while (counts[last] < room) room -= counts[last++];
    self->child_count = 0;
    for (const child *one = children; one < end; one++) {
        uint32_t bucket = (uint32_t)((one->cost - least) * scale);
        bool takes_room = bucket == last && room;
        room -= takes_room;
        children[self->child_count] = *one;
        self->child_count += bucket < last || takes_room;
    }
    self->cutoff = KN_MIN(self->cutoff, least + (float)(last + 1) / scale);
}

/* A sketch, while its children are made. */
typedef struct parent {
    sketch view;
    uint32_t index;
    float band_cost, kept_cost; /* as if the slot were filled, by nothing */
    uint32_t needy;             /* the unit that would be left without a way; or KN_NO_VERTEX */
} parent;

static void try_stroke(searcher *self, const kn_filling *filling, const parent *from,
                       uint32_t number) {
    const kn_stroke *all = self->beam.strokes->all, *stroke = &all[number];
    int ways = from->view.ways[stroke->unit];
    if (ways < 0 || (from->needy != KN_NO_VERTEX && from->needy != stroke->unit)) return;
    if (filling->partner != KN_NO_SUCH_SLOT &&
        memcmp(stroke->bands, all[from->view.strokes[filling->partner]].bands,
               sizeof stroke->bands) != 0)
        return;
    float kept_cost = from->kept_cost - self->way_costs[KN_MAX(ways, 1) - 1] +
                      cost_of_leans(self, from->view, stroke);
    float cost = kept_cost + from->band_cost;
    for (uint32_t family = 0; family < self->families; family++) {
        uint32_t band = stroke->bands[family];
        cost += cost_of(&filling->outlooks[from->view.left[band] - 1],
                        from->view.owed[band] - (int32_t)filling->slot) -
                self->band_costs[band];
    }
    if (cost > self->cutoff) return;
    cost += self->manner.noise * (float)(kn_random_next(&self->beam.random) >> 48) / (1 << 16);
    if (cost > self->cutoff || !fits(self, filling, from->view, number)) return;
    if (self->child_count == SHORTLIST * self->beam.width) thin_out(self);
    self->children[self->child_count++] = (child){cost, kept_cost, from->index, number};
}

/* Returns false if the sketch is a dead end. */
static bool weigh_parent(searcher *self, const kn_filling *filling, parent *from) {
    const kn_strokes *strokes = self->beam.strokes;
    for (uint32_t band = 0; band < self->bands; band++) {
        self->band_costs[band] =
            cost_of(&filling->outlooks[from->view.left[band]], from->view.owed[band]);
        from->band_cost += self->band_costs[band];
    }
    if (!filling->shut_count || filling->shut[0] == filling->slot) return true;
    uint32_t shut = strokes->all[from->view.strokes[filling->shut[0]]].unit;
    for (uint32_t arc = strokes->units.first[shut]; arc < strokes->units.first[shut + 1]; arc++) {
        uint32_t unit = strokes->units.heads[arc];
        int ways = from->view.ways[unit];
        if (ways <= 0) continue;
        from->kept_cost += self->way_costs[ways - 1] - self->way_costs[ways];
        if (ways > 2) continue;
        if (from->needy != KN_NO_VERTEX) return false;
        from->needy = unit;
    }
    return true;
}

static uint32_t image_of(const searcher *self, uint32_t stroke) {
    const kn_strokes *strokes = self->beam.strokes;
    /* A flip keeps the kinds of moves, and with them the way round a quarte. */
    uint32_t first = self->beam.images[stroke / strokes->ways];
    uint32_t image = first * strokes->ways + stroke % strokes->ways;
    return self->beam.echo == KN_ECHO_BACKWARD ? strokes->all[image].reverse : image;
}

static void make_children(searcher *self, const kn_filling *filling, uint32_t index) {
    const kn_problem *problem = self->run->setting->problem;
    const kn_strokes *strokes = self->beam.strokes;
    parent from = {sketch_at(self, self->sketches, index), index, 0, self->kept_costs[index],
                   KN_NO_VERTEX};
    if (!weigh_parent(self, filling, &from)) return;
    if (filling->original != KN_NO_SUCH_SLOT) {
        try_stroke(self, filling, &from, image_of(self, from.view.strokes[filling->original]));
        return;
    }
    for (int side = 0; side < KN_SLOT_SIDES; side++) {
        if (filling->beside[side] == KN_NO_SUCH_SLOT) continue;
        uint32_t end = end_of(self, from.view.strokes[filling->beside[side]], !side);
        for (uint32_t arc = problem->graph.first[end]; arc < problem->graph.first[end + 1]; arc++)
            for (uint32_t way = 0; way < strokes->ways; way++) {
                uint32_t away = problem->graph.heads[arc] * strokes->ways + way;
                try_stroke(self, filling, &from,
                           side == KN_SLOT_BEFORE ? away : strokes->all[away].reverse);
            }
        return;
    }
    /* An end, which may lie anywhere if its colour is right. Of equals the first is kept, so they
     * come in another order each time. */
    const uint8_t *colours = problem->pieces.colours;
    uint32_t count = problem->graph.count * strokes->ways;
    uint32_t stroke = kn_random_below(&self->beam.random, count);
    for (uint32_t i = 0; i < count; i++, stroke = stroke + 1 < count ? stroke + 1 : 0)
        if (!filling->slot || !problem->pieces.alternates ||
            (colours[stroke / strokes->ways] ^ colours[from.view.strokes[0] / strokes->ways]) ==
                filling->slot * strokes->length % 2)
            try_stroke(self, filling, &from, stroke);
}

/* ---- From one slot to the next ---- */

/* What the stroke adds to a mark: its unit, its sums, and the ends that are open. */
static uint64_t mark_of(const searcher *self, const kn_filling *filling, uint32_t number,
                        sketch from) {
    enum { UNIT = 1 << 16, BAND = 2 << 16, LINE = 3 << 16, END = 4 << 16 };
    const kn_stroke *stroke = &self->beam.strokes->all[number];
    uint64_t mark = kn_mix(UNIT + stroke->unit);
    for (uint32_t family = 0; family < self->families; family++) {
        mark += filling->slot * kn_mix(BAND + stroke->bands[family]);
        for (uint32_t i = 0; self->leaning_lines && i < KN_QUARTE / 2; i++)
            mark += kn_mix(LINE + stroke->lines[family][i]);
    }
    for (int side = 0; side < KN_SLOT_SIDES; side++) {
        uint64_t other = filling->beside[side], own = filling->slot;
        if (filling->is_open[side]) mark += kn_mix(END + end_of(self, number, side) + (own << 32));
        if (other != KN_NO_SUCH_SLOT)
            mark -= kn_mix(END + end_of(self, from.strokes[other], !side) + (other << 32));
    }
    return mark;
}

static void lay(const searcher *self, const kn_filling *filling, uint32_t number, sketch on) {
    const kn_strokes *strokes = self->beam.strokes;
    const kn_stroke *stroke = &strokes->all[number];
    on.strokes[filling->slot] = (uint16_t)number;
    on.ways[stroke->unit] = -1;
    for (uint32_t family = 0; family < self->families; family++) {
        on.owed[stroke->bands[family]] -= (int32_t)filling->slot;
        on.left[stroke->bands[family]]--;
        for (uint32_t i = 0; self->leaning_lines && i < KN_QUARTE; i++) {
            int16_t *lean = &on.lean[stroke->lines[family][i]];
            *lean = (int16_t)(*lean + lean_of(i));
        }
    }
    for (unsigned i = 0; i < filling->shut_count; i++) {
        uint32_t shut = strokes->all[on.strokes[filling->shut[i]]].unit;
        for (uint32_t arc = strokes->units.first[shut]; arc < strokes->units.first[shut + 1]; arc++)
            on.ways[strokes->units.heads[arc]]--;
    }
}

static knight_status fill_slot(searcher *self, const kn_filling *filling) {
    self->child_count = 0;
    self->cutoff = HOPELESS / 2;
    for (uint32_t i = 0; i < self->count; i++) {
        make_children(self, filling, i);
        bool is_end = filling->slot == self->slots - 1;
        KN_TRY(kn_spend(&self->run->meter, WORK_PER_SKETCH + (is_end ? 16 : 1) * self->slots / 4));
    }
    thin_out(self);
    /* Sketches with one mark have one future, and would crowd the others out. */
    KN_TRY(kn_table_reset(self->run->meter.job, &self->marks, self->child_count + 1));
    for (const child *one = self->children; one < self->children + self->child_count; one++) {
        sketch from = sketch_at(self, self->sketches, one->parent);
        uint64_t mark = *from.mark + mark_of(self, filling, one->stroke, from);
        uint32_t index = self->marks.count;
        if (kn_table_put(&self->marks, &mark) < index) continue;
        sketch made = sketch_at(self, self->next, index);
        memcpy(made.mark, from.mark, self->size);
        *made.mark = mark;
        lay(self, filling, one->stroke, made);
        self->kept_costs[index] = one->kept_cost;
    }
    char *spent = self->sketches;
    self->sketches = self->next;
    self->next = spent;
    self->count = self->marks.count;
    return KNIGHT_OK;
}

static void begin(searcher *self, uint32_t longest) {
    const kn_magic_setting *setting = self->run->setting;
    const kn_strokes *strokes = self->beam.strokes;
    for (int left = 1; self->leaning_lines && left <= (int)longest; left++)
        for (int lean = -MOST_LEAN; lean <= MOST_LEAN; lean++)
            for (int half = 0; half < 2; half++)
                self->lean_changes[left].costs[half][MOST_LEAN + lean] =
                    cost_of_lean(left - 1, lean + 2 * half - 1) - cost_of_lean(left, lean);
    /* A unit with w ways can be entered in about w - 1 of them. */
    for (uint32_t ways = 0; ways <= strokes->units.most_moves; ways++)
        self->way_costs[ways] = -self->manner.care * kn_logarithm((float)KN_MAX(ways, 1) - 0.7F);

    sketch empty = sketch_at(self, self->sketches, 0);
    memset(self->sketches, 0, self->size);
    for (uint32_t unit = 0; unit < self->slots; unit++)
        empty.ways[unit] = (int16_t)kn_degree(&strokes->units, unit);
    for (uint32_t i = 0; i < self->families; i++) {
        kn_line_family family = setting->lines.families[i];
        for (uint32_t line = family.first; line < family.first + family.count; line++) {
            /* Slot s has the steps from s * length + 1 to (s + 1) * length. */
            uint64_t units = setting->sizes[line], length = strokes->length;
            empty.left[line / length] = (int16_t)units;
            empty.owed[line / length] = (int32_t)((family.sum - units * (length + 1) / 2) / length);
        }
    }
    self->kept_costs[0] = 0;
    self->count = 1;
}

static void offer_sketches(searcher *self) {
    const kn_strokes *strokes = self->beam.strokes;
    for (uint32_t i = 0; i < self->count; i++) {
        const uint16_t *laid = sketch_at(self, self->sketches, i).strokes;
        for (uint32_t place = 0; place < self->slots * strokes->length; place++)
            self->run->order[place] =
                strokes->all[laid[place / strokes->length]].squares[place % strokes->length];
        kn_offer_magic(self->run);
    }
}

static void close_searcher(searcher *self) {
    kn_magic_plan_free(&self->plan);
    kn_table_free(&self->marks);
    void *blocks[] = {self->lean_changes, self->way_costs,  self->band_costs, self->sketches,
                      self->next,         self->kept_costs, self->children};
    for (size_t i = 0; i < KN_LENGTH(blocks); i++) kn_free(blocks[i]);
}

knight_status kn_run_magic_beam(kn_magic_run *run, kn_magic_beam beam) {
    knight_job *job = run->meter.job;
    const kn_magic_setting *setting = run->setting;
    bool has_quartes = beam.strokes->length == KN_QUARTE;
    KN_SCOPED(close_searcher)
    searcher self = {run,
                     beam,
                     has_quartes ? FOR_QUARTES : FOR_SQUARES,
                     .families = setting->lines.family_count,
                     .bands = setting->lines.count / beam.strokes->length,
                     .leaning_lines = has_quartes ? setting->lines.count : 0,
                     .slots = beam.strokes->units.count,
                     .marks = kn_table_for(1, 0)};
    /* Long boards do better with less care, and square ones with more. */
    if (!has_quartes && kn_random_below(&self.beam.random, 2)) self.manner.care /= 3;
    size_t shorts = 3 * (size_t)self.bands + self.leaning_lines + 2 * (size_t)self.slots;
    self.size = (1 + (shorts + 3) / 4) * sizeof(uint64_t);
    bool is_closed = setting->problem->closure == KNIGHT_CLOSED || beam.tries_closed ||
                     beam.echo == KN_ECHO_HALFWAY;
    KN_TRY(kn_plan_beam(job, &beam, is_closed, setting->longest, &self.plan));
    self.lean_changes = kn_alloc_raw(job, setting->longest + 1, sizeof *self.lean_changes);
    self.way_costs = kn_alloc_raw(job, beam.strokes->units.most_moves + 1, sizeof(float));
    self.band_costs = kn_alloc_raw(job, self.bands, sizeof(float));
    self.sketches = kn_alloc_raw(job, beam.width, self.size);
    self.next = kn_alloc_raw(job, beam.width, self.size);
    self.kept_costs = kn_alloc_raw(job, beam.width, sizeof(float));
    self.children = kn_alloc_raw(job, beam.width, SHORTLIST * sizeof(child));
    if (!self.lean_changes || !self.way_costs || !self.band_costs || !self.sketches || !self.next ||
        !self.kept_costs || !self.children)
        return kn_no_memory();

    begin(&self, setting->longest);
    for (uint32_t i = 0; i < self.slots; i++) {
        if (!self.count || kn_is_abandoned(beam.item)) return KNIGHT_OK;
        KN_TRY(fill_slot(&self, &self.plan.fillings[i]));
    }
    offer_sketches(&self);
    return KNIGHT_OK;
}
