/* Where one list ends and the next begins. A tour visits no square twice, so the sign of a new one
 * is that squares come again. But a faulty tour repeats some too, and must stay in one piece. So a
 * list is cut only at a break in the text, and only if most of what follows is old ground. */
#include "base/scoped.h"
#include "base/table.h"
#include "text/tours/lists/mentions.h"

/* So many old squares in a row are no slip. */
enum { LONG_REPEAT = 16 };

/* So many squares, in lines of different wording, may be the titles of the tour that follows. */
enum { LONGEST_HEADER = 7 };

knight_status kn_find_repeats(kn_mentions *found) {
    enum { USUAL_TOUR = 256 };
    KN_SCOPED(kn_table_free) kn_table last_seen = kn_table_for(2, 1);
    KN_TRY(kn_table_reserve(found->contest->inquiry->job, &last_seen,
                            KN_MIN(found->count, USUAL_TOUR)));
    for (size_t i = 0; i < found->count; i++) {
        kn_mention *mention = &found->all[i];
        mention->previous = KN_NO_MENTION;
        if (mention->is_again) continue;
        KN_TRY(kn_table_reserve(found->contest->inquiry->job, &last_seen, 1));
        uint64_t *seen =
            kn_table_value(&last_seen, kn_table_put(&last_seen, (uint64_t *)mention->square));
        mention->previous = (uint32_t)*seen - 1;
        *seen = i + 1;
    }
    return KNIGHT_OK;
}

/* The tour in hand: the mentions from `first` up to `end`. */
typedef struct part {
    const kn_mentions *found;
    size_t first, end;
    size_t steps, repeats;
    size_t on_last_line;
} part;

static bool is_old(const part *tour, size_t index) {
    uint32_t previous = tour->found->all[index].previous;
    return previous != KN_NO_MENTION && previous >= tour->first;
}

/* A whole tour, and then its squares all over again. */
static bool starts_over(const part *tour) {
    if (tour->repeats > KN_MOST_IN_TITLE || tour->steps <= KN_MOST_IN_TITLE) return false;
    size_t wanted = KN_MIN(tour->steps - tour->repeats, LONG_REPEAT), i = tour->end;
    for (; wanted && i < tour->found->count; i++) {
        if (tour->found->all[i].is_again) continue;
        if (!is_old(tour, i)) return false;
        wanted--;
    }
    return wanted == 0;
}

/* What follows, up to the next break that is as strong, is another tour if it is mostly old ground.
 * Routes may share no more than their start. A few squares in other words are a remark instead. */
static bool begins_again(const part *tour, kn_break gap, bool is_set) {
    const kn_mention *all = tour->found->all, *next = &all[tour->end];
    size_t steps = 0, old = 0, i = tour->end;
    do {
        steps += !all[i].is_again;
        old += is_old(tour, i) && all[i].previous < tour->end;
    } while (++i < tour->found->count && all[i].gap < gap);

    const kn_item_line *lines = tour->found->contest->passage->lines;
    const kn_item_line *top = &lines[all[tour->first].line], *line = &lines[next->line];
    bool is_uniform = top->wording == lines[next[-1].line].wording;
    bool is_alike =
        is_uniform && top->wording == line->wording && (top != line || !top->words) && !is_set;
    size_t shorter = KN_MIN(steps, tour->steps);
    if (shorter <= (is_alike ? 1 : KN_MOST_IN_TITLE)) return false;
    if (kn_takes_numbers(tour->found) && tour->steps <= 2) return false; /* a size */
    if (!is_uniform && tour->steps <= LONGEST_HEADER) return false;
    if (2 * old > shorter) return true;
    if (!is_alike || !is_old(tour, tour->end)) return false;
    if (!kn_accepts_any_path(tour->found->contest->inquiry))
        return gap == KN_GAP && kn_same_mention(next, &all[tour->first]);
    return gap == KN_GAP || steps == tour->steps || is_old(tour, tour->end + 1);
}

/* A closed tour may name its first square again, and a remark may follow. The next tour begins
 * after those, if the text is broken more strongly there. */
static bool has_more_to_say(const part *tour) {
    const kn_mention *all = tour->found->all, *next = &all[tour->end];
    size_t left = tour->found->count - tour->end;
    for (size_t i = 1; i < KN_MIN(left, KN_MOST_IN_TITLE + 1); i++)
        if (next[i].gap > next->gap) return true;
    if (left < 2 || next->gap == KN_GAP || kn_same_mention(next - 1, &all[tour->first]))
        return false;
    return kn_same_mention(next + 1, &all[tour->first]) &&
           (next->is_again || kn_same_mention(next, next + 1));
}

/* A header sets up each game of PGN, and each tour of TSPLIB. */
static bool follows_header(const part *tour) {
    const kn_mention *next = &tour->found->all[tour->end];
    for (size_t i = next[-1].last + 1; i < next->first; i++)
        if (tour->found->contest->passage->items[i].sense >= KN_SENSE_POSITION) return true;
    return false;
}

static bool is_cut(const part *tour, bool is_set) {
    const kn_mention *next = &tour->found->all[tour->end];
    if (next->gap >= KN_NEW_WORDING && follows_header(tour)) return true;
    bool is_one_line =
        tour->on_last_line > 1 && tour->end - tour->first - tour->on_last_line <= KN_MOST_IN_TITLE;
    bool may_be_whole =
        next->gap >= KN_NEW_WORDING || (next->gap == KN_NEW_LINE && is_one_line && !is_set);
    if (may_be_whole && begins_again(tour, next->gap, is_set))
        return tour->steps <= KN_MOST_IN_TITLE || !has_more_to_say(tour);
    return !is_set &&
           is_old(tour, tour->end + (next->is_again && tour->end + 1 < tour->found->count)) &&
           starts_over(tour) && !has_more_to_say(tour);
}

/* Tours of a board of one square. */
static bool is_all_one_square(const kn_mentions *found, size_t first) {
    const kn_mention *all = found->all;
    return first + 1 < found->count && all[first + 1].gap >= KN_NEW_LINE &&
           kn_same_mention(&all[first], &all[first + 1]) &&
           kn_same_mention(all, &all[found->count - 1]) &&
           kn_same_mention(all, &all[found->count - 2]);
}

size_t kn_end_of_list(const kn_mentions *found, size_t first, bool is_set) {
    part tour = {found, first, first, .steps = 0};
    const kn_item_line *lines = found->contest->passage->lines;
    if (is_all_one_square(found, first)) return first + 1;
    for (size_t run = first; tour.end < found->count; tour.end++) {
        const kn_mention *next = &found->all[tour.end];
        if (tour.end > first && next->gap && is_cut(&tour, is_set)) break;
        tour.on_last_line = next->gap >= KN_NEW_LINE ? 1 : tour.on_last_line + 1;
        tour.steps += !next->is_again;
        if (!is_old(&tour, tour.end)) continue;
        tour.repeats++;
        /* After a tour that was cut short, the next begins on new ground as well as old. It shows
         * once a run without repeats has gone over all the squares before it. */
        run = KN_MAX(run, next->previous + 1);
        bool has_all = tour.end + 1 - run == tour.steps - tour.repeats;
        uint32_t wording = lines[next->line].wording;
        bool is_bare = wording == lines[found->all[first].line].wording && found->all[run].gap;
        if (has_all && is_bare && tour.repeats > KN_MOST_IN_TITLE && !is_set) return run;
    }
    return tour.end;
}
