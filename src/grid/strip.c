/* The transfer-matrix method, for a strip. One sweep goes along it, column by column. To get the
 * count for a length, its states are joined with those of a *cap*: a small sweep from the other
 * end, which finishes the last column and decides the links within the frontier.
 *
 *     swept        frontier   cap
 *     . . . . . .   o o        x         a knight on three rows
 *     . . . . . .   o o        x
 *     . . . . . .   o o        x
 *
 * A square's slot depends on its row, and on its column modulo the number of *phases*, which is one
 * more than the piece's longer step. So the steps and the caps repeat with that period, and are all
 * read off a short board once. */
#include "grid/strip.h"

#include "base/scoped.h"
#include "board/compile.h"
#include "count/sweep/model.h"

/* The short board has at most so many periods: a start, one to repeat, and room for their moves. */
enum { MOST_PERIODS = 4, MOST_SQUARES = MOST_PERIODS * KN_MOST_SLOTS };

bool kn_can_sweep_strip(const knight_board *board) {
    int64_t phases = board->reach + 1;
    if (!kn_is_simple(board) || kn_flips(board)) return false;
    if (kn_has_link_rules(board)) return false; /* every column must be like the one before */
    return !kn_wraps_cols(board) && phases <= KN_MAX_PHASES && board->rows * phases < KN_MOST_SLOTS;
}

static knight_status begin_sweep(kn_strip *strip, kn_sweep_layer *layer) {
    kn_patterns first;
    KN_TRY(kn_first_patterns(&strip->maker, strip->slots, &first));
    *layer = kn_first_layer(&first);
    return KNIGHT_OK;
}

/* A strip's layers own their patterns. */
static void free_layer(kn_strip *strip, kn_sweep_layer *layer) {
    kn_patterns_free(&layer->patterns);
    kn_layer_free(&strip->pool, layer);
}

/* It takes over the patterns of the next layer. */
static knight_status take_step(kn_strip *strip, const kn_step *step, kn_patterns patterns,
                               kn_sweep_layer *layer) {
    kn_sweep_layer next;
    kn_layer_tally tally;
    knight_status status = kn_next_layer(&strip->pool, layer, step, &patterns, &next, &tally);
    if (status != KNIGHT_OK) kn_patterns_free(&patterns);
    KN_TRY(status);
    free_layer(strip, layer);
    *layer = next;
    return KNIGHT_OK;
}

/* A short board that stands for the strip, and one side of a sweep on it. */
typedef struct model {
    knight_board board;
    kn_problem problem;
    kn_network network;
    uint8_t slots[MOST_SQUARES + 1];
    uint32_t turns[MOST_SQUARES + KN_MAX_MIDDLE_EDGES];
    kn_star *stars;
    kn_course course;
} model;

static void close_model(model *small) {
    kn_free(small->stars);
    kn_network_free(&small->network);
    kn_problem_free(&small->problem);
}

static knight_status open_model(const kn_strip *strip, int64_t cols, model *small) {
    small->board = *strip->board;
    small->board.cols = cols;
    small->course = (kn_course){.turns = small->turns, .slots = small->slots};
    for (int64_t row = 0; row < strip->rows; row++)
        for (int64_t col = 0; col < cols; col++)
            small->slots[row * cols + col] = (uint8_t)(col % strip->phases * strip->rows + row);
    small->slots[strip->rows * cols] = (uint8_t)(strip->rows * strip->phases); /* the hub's */
    knight_closure closure = strip->closed ? KNIGHT_CLOSED : KNIGHT_OPEN_OR_CLOSED;
    KN_TRY(kn_compile(strip->pool.job, &small->board, closure, &small->problem));
    return kn_network_build(strip->pool.job, &small->problem, &small->network);
}

static void add_column(model *small, int64_t col) {
    for (int64_t row = 0; row < small->board.rows; row++)
        small->turns[small->course.count++] = (uint32_t)(row * small->board.cols + col);
}

/* Adds the edges within the frontier that lies just before the last column, and gives its slots. */
static knight_status add_frontier(const kn_strip *strip, model *small, kn_slot_pattern *full) {
    kn_step_edge edges[KN_MAX_MIDDLE_EDGES];
    size_t count = 0;
    uint32_t hub = kn_hub(&small->network);
    uint32_t cols = (uint32_t)small->board.cols;
    uint32_t first = cols - (uint32_t)strip->phases;
    *full = kn_has_hub(&small->network) ? kn_in_slot(small->slots[hub], 2) : 0;
    for (uint32_t vertex = 0; vertex < hub; vertex++) {
        if (vertex % cols < first || vertex % cols == cols - 1) continue;
        *full |= kn_in_slot(small->slots[vertex], 2);
        for (uint32_t i = kn_link_count(&small->network, vertex); i-- > 0;) {
            kn_network_link link = kn_link_at(&small->network, vertex, i);
            uint32_t to = link.to;
            bool is_within = to % cols >= first && to % cols < cols - 1;
            if (to == hub || (to > vertex && is_within))
                edges[count++] = (kn_step_edge){vertex, link};
        }
    }
    small->course.stars = small->stars = kn_alloc(strip->pool.job, count, sizeof *small->stars);
    if (!small->stars) return kn_no_memory();
    size_t stars = kn_list_stars(edges, count, small->stars);
    for (uint32_t i = 0; i < stars; i++) small->turns[small->course.count++] = hub + i;
    return KNIGHT_OK;
}

static knight_status build_cap(kn_strip *strip, int64_t phase) {
    kn_cap *cap = &strip->caps[phase];
    KN_SCOPED_BLOCK kn_step *steps = NULL;
    KN_SCOPED(close_model) model small = {0};
    KN_TRY(open_model(strip, 2 * strip->phases + phase, &small));
    add_column(&small, small.board.cols - 1);
    KN_TRY(add_frontier(strip, &small, &cap->full));
    KN_TRY(kn_build_steps(strip->pool.job, &small.network, &small.course, &steps));
    KN_TRY(begin_sweep(strip, &cap->layer));
    for (size_t i = 0; i < small.course.count; i++) {
        kn_patterns next;
        KN_TRY(kn_next_patterns(&strip->maker, &cap->layer.patterns, &steps[i], &next));
        KN_TRY(take_step(strip, &steps[i], next, &cap->layer));
    }
    return KNIGHT_OK;
}

knight_status kn_strip_open(kn_strip *strip, knight_job *job, const knight_board *board,
                            bool closed) {
    *strip = (kn_strip){.board = board,
                        .closed = closed,
                        .rows = board->rows,
                        .phases = board->reach + 1,
                        .maker.job = job};
    strip->slots = (unsigned)(strip->rows * strip->phases) + !closed;
    KN_TRY(kn_pool_open(&strip->pool, job));
    KN_SCOPED(close_model) model small = {0};
    KN_TRY(open_model(strip, MOST_PERIODS * strip->phases, &small));
    strip->possible_pairings = kn_possible_pairings(&small.network);
    for (int64_t col = 0; col < 2 * strip->phases; col++) add_column(&small, col);
    KN_TRY(kn_build_steps(job, &small.network, &small.course, &strip->steps));
    return begin_sweep(strip, &strip->layer);
}

void kn_strip_close(kn_strip *strip) {
    for (size_t i = 0; i < KN_MAX_PHASES; i++) free_layer(strip, &strip->caps[i].layer);
    free_layer(strip, &strip->layer);
    for (size_t i = 0; i < KN_LENGTH(strip->repeat); i++) kn_patterns_free(&strip->repeat[i]);
    kn_pool_close(&strip->pool);
    kn_pattern_maker_free(&strip->maker);
    kn_free(strip->steps);
    strip->steps = NULL;
}

/* Once a step gives the patterns that it gave a repeat earlier, so will all the later ones. */
static knight_status find_patterns(kn_strip *strip, uint64_t step, kn_patterns *patterns) {
    uint64_t period = (uint64_t)(strip->phases * strip->rows);
    kn_patterns *known = &strip->repeat[step % (KN_REPEATING_PERIODS * period)];
    if (!strip->repeats) {
        kn_patterns next;
        KN_TRY(kn_next_patterns(&strip->maker, &strip->layer.patterns, kn_strip_step(strip, step),
                                &next));
        strip->repeats =
            step >= (KN_REPEATING_PERIODS + 1) * period && kn_is_same_diagram(&next, known);
        kn_patterns_free(known);
        *known = next;
    }
    return kn_copy_patterns(strip->pool.job, known, patterns);
}

knight_status kn_strip_advance(kn_strip *strip) {
    uint64_t first = (uint64_t)(strip->columns_done * strip->rows);
    for (uint64_t step = first; step < first + (uint64_t)strip->rows; step++) {
        kn_patterns next;
        KN_TRY(find_patterns(strip, step, &next));
        KN_TRY(take_step(strip, kn_strip_step(strip, step), next, &strip->layer));
    }
    strip->columns_done++;
    return KNIGHT_OK;
}

/* A column takes time for the limbs of its numbers, which grow in step with the length. */
double kn_strip_share(const kn_strip *strip, int64_t cols) {
    static const double FIXED_WORK = 3; /* in limbs */
    double done = (double)strip->columns_done / (double)cols;
    double limbs = (double)strip->layer.limbs - 1;
    if (limbs == 0) return done;
    return done * (FIXED_WORK + limbs / 2) / (FIXED_WORK + limbs / done / 2);
}

knight_status kn_strip_count(kn_strip *strip, kn_natural *sum) {
    int64_t phase = strip->columns_done % strip->phases;
    kn_cap *cap = &strip->caps[phase];
    if (!cap->layer.groups) KN_TRY(build_cap(strip, phase));
    const kn_patterns *patterns = &strip->layer.patterns;
    return kn_meet(&strip->pool, &(kn_middle){.full = cap->full}, &strip->layer, &cap->layer,
                   patterns, (kn_range){0, patterns->count}, sum);
}

/* A checkpoint holds every entry in the listed form. */
static void save_group(const kn_strip *strip, size_t place, kn_record_file *record) {
    kn_group group = strip->layer.groups[place];
    kn_entry_form form = kn_form_in(&strip->layer, kn_pattern_at(&strip->layer.patterns, place));
    kn_write_word(record, group.count);
    const uint64_t *pairings = NULL;
    if (form.is_ranked && group.count) {
        pairings = kn_ranked_pairings(strip->pool.ranks, form.ends);
        if (!pairings) record->status = kn_no_memory();
    }
    for (size_t i = 0; i < group.count && record->status == KNIGHT_OK; i++) {
        const uint64_t *entry = group.entries + i * form.words;
        uint64_t spare;
        kn_write_words(record, kn_entry_pairing(form, pairings, entry),
                       kn_pairing_words(form.ends));
        kn_write_words(record, kn_entry_ways(form, entry, &spare), form.limbs);
    }
}

void kn_strip_save(const kn_strip *strip, kn_record_file *record) {
    kn_write_word(record, (uint64_t)strip->columns_done);
    kn_write_word(record, strip->layer.top_bits);
    kn_write_word(record, strip->layer.limbs);
    const kn_patterns *patterns = &strip->layer.patterns;
    kn_write_word(record, patterns->count);
    for (size_t place = 0; place < patterns->count; place++)
        kn_write_word(record, kn_pattern_at(patterns, place));
    for (size_t place = 0; place < patterns->count && record->status == KNIGHT_OK; place++)
        save_group(strip, place, record);
}

static void load_group(kn_strip *strip, size_t place, kn_arena *arena, kn_record_file *record) {
    kn_sweep_layer *layer = &strip->layer;
    kn_entry_form form = kn_form_in(layer, kn_pattern_at(&strip->layer.patterns, place));
    size_t count = kn_read_count(record, form.words);
    if (record->status == KNIGHT_OK) record->status = kn_arena_room(arena, count * form.words);
    if (record->status != KNIGHT_OK) return;
    kn_read_words(record, arena->at, count * form.words);
    layer->groups[place] = (kn_group){arena->at, count};
    layer->states += count;
    for (; count > 0; count--, arena->at += form.words) {
        if (!kn_is_pairing(arena->at, form.ends))
            kn_refuse_record(record, "is damaged: it holds an impossible state");
        else if (form.is_ranked)
            *arena->at = kn_rank_of(*arena->at, form.ends);
    }
}

static void load_patterns(kn_strip *strip, size_t count, kn_record_file *record) {
    kn_patterns *patterns = &strip->layer.patterns;
    KN_SCOPED_BLOCK kn_slot_pattern *list = kn_alloc(strip->pool.job, count, sizeof *list);
    if (!list) record->status = kn_no_memory();
    if (record->status == KNIGHT_OK) kn_read_words(record, list, count);
    if (record->status == KNIGHT_OK)
        record->status = kn_listed_patterns(&strip->maker, strip->slots, list, count, patterns);
    for (size_t place = 0; place < count && record->status == KNIGHT_OK; place++)
        if (patterns->count != count || kn_pattern_at(patterns, place) != list[place])
            kn_refuse_record(record, "is damaged: it holds an impossible state");
}

void kn_strip_load(kn_strip *strip, kn_record_file *record) {
    free_layer(strip, &strip->layer);
    strip->columns_done = (int64_t)(kn_read_word(record) & INT32_MAX);
    strip->layer.top_bits = kn_read_word(record);
    strip->layer.limbs = (size_t)(kn_read_word(record) & INT32_MAX);
    size_t count = kn_read_count(record, 2);
    if (strip->layer.limbs == 0) kn_refuse_record(record, "is damaged: its numbers have no digits");
    if (record->status != KNIGHT_OK) return;
    load_patterns(strip, count, record);
    kn_arena arena;
    if (record->status == KNIGHT_OK)
        record->status =
            kn_begin_layer(&strip->pool, &strip->layer.patterns, &strip->layer, &arena);
    for (size_t place = 0; place < count && record->status == KNIGHT_OK; place++)
        load_group(strip, place, &arena, record);
}
