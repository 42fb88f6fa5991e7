/* One magic tour. Beams and the complete search take turns, and each round has twice the work of
 * the last. So a tour that a beam can find comes early, and "none" is proved in the end. */
#include "base/scoped.h"
#include "magic/beam.h"
#include "magic/tasks.h"

enum { FIRST_WIDTH = 1 << 10, LEAST_BEAMS = 4, QUARTE_BEAMS = 6 };
enum { MOST_KINDS = (QUARTE_BEAMS + 2) * KN_MOST_CHOICES_OF_MOTION };

/* Every second beam of quartes tries a likely structure. Pairs serve large boards, but leave those
 * of a few blocks hardly any tour; there a closed one is found soonest. */
enum { FEWEST_QUARTES_TO_PAIR = 5 * KN_QUARTE };

/* A beam's sketches fill some hundred megabytes at most; past that, there are more beams. */
enum { MOST_SLOTS_IN_BEAM = 1 << 24 };

typedef struct finder {
    knight_job *job;
    kn_magic_tasks tasks;
    kn_strokes quartes, squares;
    kn_magic_beam kinds[MOST_KINDS];
    size_t kind_count;

    uint64_t seed, beams_run;
    uint32_t width;
    uint64_t work, budget; /* of the series that is running; for the complete search */
    uint32_t *order;
    bool is_found;
} finder;

static void close_finder(finder *self) {
    kn_magic_tasks_close(&self->tasks);
    kn_strokes_free(&self->quartes);
    kn_strokes_free(&self->squares);
}

static void add_kinds(finder *self, kn_echo echo, const uint32_t *images) {
    const kn_problem *problem = self->tasks.setting.problem;
    bool may_pair = self->quartes.units.count >= FEWEST_QUARTES_TO_PAIR;
    bool may_close = !may_pair && problem->closure != KNIGHT_OPEN;
    for (int i = 0; self->quartes.units.count && echo != KN_ECHO_BACKWARD && i < QUARTE_BEAMS; i++)
        self->kinds[self->kind_count++] =
            (kn_magic_beam){&self->quartes, echo, images, .is_paired = may_pair && i % 2,
                            .tries_closed = may_close && i % 2};
    self->kinds[self->kind_count++] =
        (kn_magic_beam){.strokes = &self->squares, .echo = echo, .images = images};
}

/* A quarter turn leaves so few tours that the sieve needs no help. */
static void list_kinds(finder *self) {
    const kn_problem *problem = self->tasks.setting.problem;
    const kn_symmetry *symmetry = self->tasks.setting.question->symmetry;
    if (problem->graph.count < 4) return;
    if (!symmetry) add_kinds(self, KN_NO_ECHO, NULL);
    for (int i = 0; symmetry && i < symmetry->count; i++) {
        uint32_t *const *images = symmetry->powers[i].images;
        kn_ways ways = images[2] ? 0 : ~symmetry->ruled_out[i];
        if (ways & 1 << KN_TURNS_CYCLE && problem->closure != KNIGHT_OPEN &&
            problem->graph.count % 2 == 0)
            add_kinds(self, KN_ECHO_HALFWAY, images[1]);
        if (ways & (1 << KN_REVERSES_CYCLE | 1 << KN_REVERSES_PATH))
            add_kinds(self, KN_ECHO_BACKWARD, images[1]);
    }
}

/* Keeps the search's answer, if it has one. Returns whether the series must go on. */
static bool take_answer(finder *self, const kn_magic_yield *yield) {
    self->is_found = yield->answers > 0;
    if (!self->is_found) return true;
    /* A task stands for its images, so the seed picks one of those. */
    const kn_action *motions = &self->tasks.setting.question->motions;
    kn_random random = kn_random_new(self->seed, UINT64_MAX - 1);
    unsigned motion = KN_LARGEST_GROUP;
    while (motion == KN_LARGEST_GROUP || !kn_is_in_action(motions, motion))
        motion = kn_random_below(&random, KN_LARGEST_GROUP);
    uint32_t count = self->tasks.setting.problem->graph.count;
    for (uint32_t place = 0; place < count; place++)
        self->order[place] = kn_act(motions, motion, yield->first[place]);
    if (self->tasks.reverses && kn_random_below(&random, 2)) kn_reverse_order(self->order, count);
    return false;
}

static knight_status run_beam(void *user, kn_magic_run *run, kn_item item) {
    const finder *self = user;
    kn_magic_beam beam = self->kinds[item.number % self->kind_count];
    /* Where there are quartes, single squares are the long shot. */
    bool is_long_shot = beam.strokes == &self->squares && self->quartes.units.count;
    beam.width = is_long_shot ? self->width / (4 * KN_QUARTE) : self->width;
    beam.random = kn_random_new(self->seed, self->beams_run + item.number);
    beam.item = item;
    return kn_run_magic_beam(run, beam);
}

static bool review_beam(void *user, size_t number, const kn_magic_yield *yield) {
    finder *self = user;
    (void)number;
    self->work += yield->meter.work;
    return take_answer(self, yield);
}

static knight_status run_task(void *user, kn_magic_run *run, kn_item item) {
    const finder *self = user;
    run->meter.limit = self->budget;
    return kn_run_magic_task(run, &self->tasks, (size_t)item.number);
}

static bool review_task(void *user, size_t task, const kn_magic_yield *yield) {
    finder *self = user;
    self->tasks.list[task].is_done = kn_has_work_left(&yield->meter);
    self->work += yield->meter.work;
    return take_answer(self, yield) && self->work < self->budget;
}

/* Runs tasks until the budget is spent, and drops those that came to their end. */
static knight_status try_tasks(finder *self) {
    kn_magic_tasks *tasks = &self->tasks;
    kn_magic_series series = {&tasks->setting, "searching", tasks->count, run_task,
                              review_task,     self,        true};
    self->work = 0;
    KN_TRY(kn_run_magic_series(self->job, &series));
    size_t kept = 0;
    for (size_t i = 0; i < tasks->count; i++)
        if (!tasks->list[i].is_done) tasks->list[kept++] = tasks->list[i];
    tasks->count = kept;
    return KNIGHT_OK;
}

/* The complete search is the better hope on four lines, and a poor one beside quartes. */
static uint64_t budget_after_beams(const finder *self, size_t beams) {
    if (beams == 0) return UINT64_MAX;
    uint64_t work = KN_MAX(self->work, (uint64_t)beams * self->width * KN_ITEM_WORK);
    if (self->tasks.roles) return 16 * work;
    return self->quartes.units.count ? work / 8 : work;
}

static void shuffle_tasks(kn_magic_tasks *tasks, kn_random random) {
    for (size_t i = 1; i < tasks->count; i++) {
        kn_magic_task *other = &tasks->list[kn_random_below(&random, (uint32_t)i + 1)];
        kn_magic_task moved = *other;
        *other = tasks->list[i];
        tasks->list[i] = moved;
    }
}

knight_status kn_find_magic(knight_job *job, const kn_magic_question *question, uint64_t seed,
                            uint32_t *order) {
    KN_SCOPED(close_finder) finder self = {job, .seed = seed, .width = FIRST_WIDTH};
    self.order = order;
    KN_TRY(kn_magic_tasks_open(&self.tasks, job, question, true));
    const kn_magic_setting *setting = &self.tasks.setting;
    KN_TRY(kn_find_strokes(job, setting, KN_QUARTE, &self.quartes));
    KN_TRY(kn_find_strokes(job, setting, 1, &self.squares));
    list_kinds(&self);
    shuffle_tasks(&self.tasks, kn_random_new(seed, UINT64_MAX));

    size_t beams = self.kind_count ? KN_MAX(self.kind_count, LEAST_BEAMS) : 0;
    while (self.tasks.count) {
        kn_magic_series series = {setting, "searching", beams, run_beam, review_beam, &self, true};
        self.work = 0;
        KN_TRY(kn_run_magic_series(job, &series));
        if (self.is_found) return KNIGHT_OK;
        self.beams_run += beams;

        self.budget = budget_after_beams(&self, beams);
        KN_TRY(try_tasks(&self));
        if (self.is_found) return KNIGHT_OK;
        if ((uint64_t)self.width * question->problem->graph.count < MOST_SLOTS_IN_BEAM)
            self.width *= 2;
        else
            beams *= 2;
    }
    return KNIGHT_IMPOSSIBLE;
}
