/* Lets the readings of a passage compete for its lines, and makes findings of the winners. */
#include <stdlib.h>

#include "base/scoped.h"
#include "text/tours/keys.h"
#include "text/tours/reading.h"

/* No other reading can beat a tour of some length, a grid or a plain list that fits well, or a
 * board that is being filled. */
static bool is_beyond_rivals(const kn_inquiry *inquiry, const kn_reading *reading) {
    enum { LONG_LIST = 1000 };
    if (reading->layout == KNIGHT_LAYOUT_GRID)
        return (reading->is_unmistakable && reading->standing == KN_PLAIN) ||
               (reading->standing >= KN_FAULTY && reading->fit.steps > 1);
    /* A looser rule could find the same tour, and overlook the square that is left over. */
    bool has_left_over = reading->fit.is_valid && reading->doubt.kind == KN_UNUSED_STEP &&
                         !kn_accepts_any_path(inquiry);
    if (reading->standing == KN_VALID || has_left_over)
        return reading->fit.steps >= KN_FEWEST_STEPS;
    bool has_wrong_step = reading->is_plain && reading->fit.legal < reading->fit.steps;
    return reading->standing == KN_FAULTY && (has_wrong_step || reading->fit.steps >= LONG_LIST);
}

/* Where names have pairs beside them, those must be read too, since they have to agree. */
static void settle_lines(kn_contest *contest, const kn_reading *reading) {
    for (size_t i = reading->first_line; i <= reading->last_line; i++) {
        const kn_item_line *line = &contest->passage->lines[i];
        contest->is_settled[i] = !line->names || line->numbers < 2 * line->names;
    }
}

knight_status kn_enter(kn_contest *contest, kn_reading reading) {
    assert(reading.family > 0 && reading.first_line <= reading.last_line);
    assert(reading.last_line < contest->passage->line_count);
    knight_job *job = contest->inquiry->job;
    knight_status status =
        kn_reserve(job, &contest->readings, &contest->capacity, contest->count + 1, sizeof reading);
    if (status != KNIGHT_OK) {
        kn_free(reading.tour.cells);
        return status;
    }
    reading.serial = contest->count;
    contest->readings[contest->count++] = reading;
    if (is_beyond_rivals(contest->inquiry, &reading)) settle_lines(contest, &reading);
    return contest->count % 64 ? KNIGHT_OK : kn_poll(job);
}

/* ---- Choosing ---- */

static int compare(size_t one, size_t other) { return (one > other) - (one < other); }

/* Readings are entered in the order of their plainness, so the earlier wins a tie. */
static int by_merit(const void *left, const void *right) {
    const kn_reading *one = left, *other = right;
    int order = kn_is_better(other, one) - kn_is_better(one, other);
    return order ? order : compare(one->serial, other->serial);
}

static int by_place(const void *left, const void *right) {
    const kn_reading *one = left, *other = right;
    int order = compare(one->first_line, other->first_line);
    return order ? order : compare(one->serial, other->serial);
}

typedef struct award {
    kn_contest *contest;
    size_t winners;   /* they are moved to the front of the readings */
    uint32_t *owners; /* for each line, the winner that has it, plus 1 */
    bool *has_won;    /* for each family: one of it fits well, and has won */
} award;

/* Where each step is written both as a name and as a pair, a fault in either is one. */
static void note_rival(kn_reading *winner, const kn_reading *loser) {
    bool is_other_spelling = winner->tour.notation != loser->tour.notation;
    if (winner->standing != KN_VALID || winner->layout == KNIGHT_LAYOUT_GRID) return;
    if (!is_other_spelling || loser->fit.legal == loser->fit.steps) return;
    if (loser->standing < KN_DOUBTFUL) return;
    winner->standing = KN_DOUBTFUL;
    winner->doubt.kind = KN_RIVAL_SPELLING;
}

/* Readings of one family never hold the same items, though they may share a line. */
static void try_to_win(award *prizes, size_t index) {
    kn_reading *readings = prizes->contest->readings, reading = readings[index];
    assert(index >= prizes->winners);
    /* A damaged line at its edge may be another's, and must not hide the rest. */
    size_t edge = reading.layout == KNIGHT_LAYOUT_GRID && reading.doubt.kind == KN_ODD_ITEM &&
                  reading.last_line > reading.first_line + 1;
    for (size_t line = reading.first_line + edge; line <= reading.last_line - edge; line++) {
        kn_reading *owner = prizes->owners[line] ? &readings[prizes->owners[line] - 1] : NULL;
        if (!owner || owner->family == reading.family) continue;
        note_rival(owner, &reading);
        return;
    }
    readings[index] = readings[prizes->winners];
    readings[prizes->winners++] = reading;
    for (size_t line = reading.first_line; line <= reading.last_line; line++)
        prizes->owners[line] = (uint32_t)prizes->winners;
    prizes->has_won[reading.family] |= reading.standing >= KN_DOUBTFUL;
}

/* Above the tours, a few bare numbers may be what its program was given: a size and a start. */
static bool may_be_input(const award *prizes, const kn_reading *reading) {
    enum { LONGEST_INPUT = 4 };
    const kn_inquiry *inquiry = prizes->contest->inquiry;
    if (reading->first_line > 0 && prizes->owners[reading->first_line - 1]) return false;
    return reading->layout == KNIGHT_LAYOUT_NUMBERS && reading->tour.count <= LONGEST_INPUT &&
           !inquiry->layout && !kn_accepts_any_path(inquiry);
}

/* The rest of a winner's family shares its reading, however short or faulty it is. */
static bool follows_family(const award *prizes, kn_reading *reading) {
    bool is_sound = reading->fit.legal >= 2 && 4 * reading->fit.legal >= 3 * reading->fit.steps;
    if (!prizes->has_won[reading->family] || !(reading->touches_family || is_sound)) return false;
    bool is_certain =
        reading->is_regular && !reading->doubt.kind && (is_sound || !may_be_input(prizes, reading));
    if (reading->standing < KN_DOUBTFUL) reading->standing = is_certain ? KN_PLAIN : KN_MUDDLED;
    return true;
}

/* The best go first, and each class takes its families along before the next has its turn. */
static void choose_winners(award *prizes) {
    static const kn_standing classes[] = {KN_FAULTY, KN_DOUBTFUL, KN_MUDDLED};
    kn_reading *readings = prizes->contest->readings;
    size_t count = prizes->contest->count;
    for (size_t turn = 0; turn < KN_LENGTH(classes); turn++) {
        size_t next = prizes->winners;
        qsort(readings + next, count - next, sizeof *readings, by_merit);
        for (; next < count && readings[next].standing >= classes[turn]; next++)
            try_to_win(prizes, next);
        for (; next < count; next++)
            if (follows_family(prizes, &readings[next])) try_to_win(prizes, next);
    }
    qsort(readings, prizes->winners, sizeof *readings, by_place);
}

/* Moves the winners that get a verdict to the front, and returns their number. The lines of the
 * others have no owner, but for those of a draft, which agrees with a later tour. */
static size_t keep_attempts(const award *prizes, bool has_company) {
    const kn_inquiry *inquiry = prizes->contest->inquiry;
    kn_reading *winners = prizes->contest->readings;
    size_t count = prizes->winners, largest = 0, kept = 0;
    for (size_t i = 0; i < count; i++) {
        winners[i].touches_family &= prizes->has_won[winners[i].family];
        has_company |= winners[i].is_kept = kn_is_attempt(winners, count, i);
        largest = KN_MAX(largest, winners[i].items_used);
    }
    for (size_t i = 0; i < count; i++) {
        /* Where nothing has a move in it, the answer is whatever is more than a title. */
        winners[i].is_kept |= !has_company && 2 * winners[i].items_used >= largest;
        bool is_draft = kn_is_draft(inquiry, winners, count, i);
        for (size_t line = winners[i].first_line; line <= winners[i].last_line; line++)
            prizes->owners[line] = winners[i].is_kept || is_draft;
        winners[i].is_kept &= !is_draft;
    }
    for (size_t i = 0; i < count; i++) {
        if (!winners[i].is_kept) continue;
        kn_reading reading = winners[i];
        winners[i] = winners[kept];
        winners[kept++] = reading;
    }
    return kept;
}

/* ---- Findings ---- */

/* Under `strict`, every word, name and number of the passage must be part of the one tour. */
static void require_nothing_else(const kn_passage *passage, kn_reading *reading) {
    size_t items = 0, odd = SIZE_MAX;
    bool has_holes =
        reading->layout == KNIGHT_LAYOUT_GRID || reading->layout == KNIGHT_LAYOUT_SUCCESSORS;
    for (size_t i = 0; i < passage->item_count; i++) {
        const kn_lex_item *item = &passage->items[i];
        items += item->kind != KN_ITEM_MARK && item->kind != KN_ITEM_EMPTY;
        bool is_stray_mark =
            item->kind == KN_ITEM_MARK && !has_holes && kn_is_letter(*kn_text_of(passage, i));
        if (item->kind == KN_ITEM_WORD || is_stray_mark) odd = KN_MIN(odd, i);
    }
    if (odd == SIZE_MAX && items == reading->items_used) return;
    reading->standing = KN_MUDDLED;
    reading->doubt = (kn_doubt){KN_MORE_THAN_TOUR, .item = odd};
}

/* In any spelling; or in bare numbers, if the list beside it is written so. */
static bool names_square(const kn_passage *passage, size_t index, const kn_reading *beside) {
    const kn_item_line *line = &passage->lines[index];
    knight_layout layout = beside && beside->tour.count ? beside->layout : KNIGHT_LAYOUT_ANY;
    for (size_t i = line->first; i < line->end; i++) {
        const kn_lex_item *item = &passage->items[i];
        if (kn_square_at(passage, index, i)) return true;
        if (layout == KNIGHT_LAYOUT_NUMBERS && kn_is_value(item) &&
            (uint64_t)item->value <= beside->tour.count)
            return true;
        bool ends_pair = line->numbers == 2 && i > line->first + 1 && kn_is_value(item - 1) &&
                         item->kind == KN_ITEM_NUMBER && item->width < 3;
        if (layout == KNIGHT_LAYOUT_PAIRS && ends_pair && item[-2].sense != KN_SENSE_COUNT)
            return true;
    }
    return layout == KNIGHT_LAYOUT_PAIRS && kn_is_pair(line);
}

static knight_status note_lines(const award *prizes, kn_setting setting, size_t first, size_t end,
                                const kn_reading *beside, kn_findings *found) {
    const kn_contest *contest = prizes->contest;
    for (size_t i = first; i < end; i++)
        if (!prizes->owners[i] && names_square(contest->passage, i, beside))
            KN_TRY(kn_note_skipped(contest->inquiry->job, kn_line_number(setting, i), found));
    return KNIGHT_OK;
}

static knight_status add_finding(const kn_contest *contest, kn_setting setting, kn_reading *reading,
                                 kn_findings *found) {
    const kn_inquiry *inquiry = contest->inquiry;
    kn_written tour = reading->tour;
    tour.line = kn_line_number(setting, reading->first_line);
    if (reading->skips_own_square) {
        size_t line = kn_line_of(contest->passage, reading->aside);
        KN_TRY(kn_note_skipped(inquiry->job, kn_line_number(setting, line), found));
    }
    size_t key = SIZE_MAX;
    for (size_t i = reading->first_line; i <= reading->last_line && reading->fit.is_valid; i++)
        KN_TRY(kn_find_false_key(inquiry, contest->passage, i, &tour, &key));
    if (key != SIZE_MAX) {
        reading->doubt = (kn_doubt){KN_FALSE_KEY, .item = key};
    } else if (reading->standing == KN_PLAIN || reading->standing >= KN_FAULTY) {
        assert(!reading->doubt.kind); /* the rule: a verdict accounts for all of its text */
        reading->tour.cells = NULL;
        return kn_find_tour(inquiry, tour, reading->fit, found);
    }
    kn_explain_doubt(inquiry, contest->passage, setting, reading);
    KN_TRY(kn_find_unreadable(inquiry, tour.line, found));
    found->all[found->count - 1].fit = reading->fit;
    return KNIGHT_OK;
}

/* The last tour of a passage that goes on waits for the rest, and so does all that depends on it:
 * the scraps after it, and what shares its lines. Returns how many need not wait. */
static size_t count_finished(const kn_reading *attempts, size_t count) {
    size_t last = count - (count > 0);
    while (last > 0 && attempts[last].standing < KN_DOUBTFUL && !attempts[last].is_plain) last--;
    if (last > 0 && !attempts[last].fit.legal) last--;
    while (last > 0 && attempts[last - 1].last_line >= attempts[last].first_line) last--;
    return last;
}

static knight_status add_findings(kn_contest *contest, kn_setting setting, kn_findings *found,
                                  size_t *lines_done) {
    knight_job *job = contest->inquiry->job;
    const kn_passage *passage = contest->passage;
    KN_SCOPED_BLOCK uint32_t *owners = kn_alloc(job, passage->line_count, sizeof *owners);
    KN_SCOPED_BLOCK bool *has_won = kn_alloc(job, contest->families + 1, sizeof *has_won);
    if (!owners || !has_won) return kn_no_memory();
    award prizes = {contest, .owners = owners, .has_won = has_won};
    if (contest->count) choose_winners(&prizes);
    size_t count = keep_attempts(&prizes, setting.has_company || setting.goes_on);
    if (setting.goes_on) count = count_finished(contest->readings, count);
    if (contest->inquiry->options->strict && count == 1)
        require_nothing_else(passage, contest->readings);
    *lines_done = 0;
    kn_reading *reading = NULL;
    for (size_t i = 0; i < count; i++) {
        reading = &contest->readings[i];
        KN_TRY(note_lines(&prizes, setting, *lines_done, reading->first_line, reading, found));
        KN_TRY(add_finding(contest, setting, reading, found));
        *lines_done = KN_MAX(*lines_done, reading->last_line + 1);
    }
    if (setting.goes_on) return KNIGHT_OK;
    KN_TRY(note_lines(&prizes, setting, *lines_done, passage->line_count, reading, found));
    *lines_done = passage->line_count;
    return KNIGHT_OK;
}

static void contest_free(kn_contest *contest) {
    for (size_t i = 0; i < contest->count; i++) kn_free(contest->readings[i].tour.cells);
    kn_free(contest->readings);
    kn_free(contest->is_settled);
}

knight_status kn_judge_passage(const kn_inquiry *inquiry, const kn_passage *passage,
                               kn_setting setting, kn_findings *found, size_t *lines_done) {
    *lines_done = passage->line_count;
    if (passage->item_count == 0) return KNIGHT_OK;
    KN_SCOPED(contest_free) kn_contest contest = {inquiry, passage, .count = 0};
    contest.is_settled = kn_alloc(inquiry->job, passage->line_count, sizeof *contest.is_settled);
    if (!contest.is_settled) return kn_no_memory();
    for (size_t i = 0; i < passage->line_count; i++)
        contest.is_settled[i] = passage->lines[i].is_thought;
    KN_TRY(kn_read_lists(&contest, false));
    KN_TRY(kn_read_grids(&contest));
    KN_TRY(kn_read_lists(&contest, true));
    return add_findings(&contest, setting, found, lines_done);
}
