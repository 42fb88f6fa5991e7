/* The readings of a text as lists of squares. Each rule finds the squares that the text mentions;
 * those are cut into pieces, and each piece is read as one tour. */
#include "base/memory.h"
#include "text/tours/lists/mentions.h"

/* Pieces are one family if they are worded alike, or if the later goes straight on. */
static void find_family(kn_contest *contest, const kn_mention *first, bool is_first,
                        kn_reading *reading) {
    const kn_item_line *lines = contest->passage->lines;
    kn_reading *before = is_first ? NULL : &contest->readings[contest->count - 1];
    bool is_alike =
        before && lines[before->last_line].wording == lines[reading->first_line].wording;
    bool touches = before && first->line <= first[-1].line + 1 &&
                   (is_alike || before->standing >= KN_DOUBTFUL || first->line == first[-1].line);
    reading->family = is_alike || touches ? before->family : ++contest->families;
    reading->touches_family = touches;
    if (touches) before->touches_family = true;
}

static knight_status read_pieces(kn_contest *contest, kn_mentions *found, bool is_set) {
    size_t entered = contest->count;
    for (kn_slice piece = {0, 0}; piece.end < found->count; piece.first = piece.end) {
        piece.end = kn_end_of_list(found, piece.first, is_set);
        assert(piece.end > piece.first);
        kn_reading best = {0};
        knight_status status = (is_set ? kn_read_set : kn_read_list)(found, piece, &best);
        if (status != KNIGHT_OK) kn_free(best.tour.cells);
        KN_TRY(status);
        if (!best.tour.cells) continue;
        find_family(contest, &found->all[piece.first], contest->count == entered, &best);
        KN_TRY(kn_enter(contest, best));
    }
    return KNIGHT_OK;
}

/* A record may hold both squares of its move. To take only one would overlook a fault in the other.
 */
static bool leaves_out_half(const kn_mentions *found) {
    enum { FARTHEST = 12, SAMPLE = 8 };
    const kn_lex_item *items = found->contest->passage->items;
    if (found->rule.taken != 1 || found->count < SAMPLE + 2) return false;
    const kn_mention *sample = &found->all[(found->count - SAMPLE) / 2];
    for (size_t apart = 1; apart <= FARTHEST; apart++) {
        size_t forward = 0, backward = 0;
        for (const kn_mention *one = sample, *next = one + 1; one < sample + SAMPLE;
             one++, next++) {
            if (one->last + apart >= next->first) continue;
            forward += items[one->first + apart].value == items[next->first].value &&
                       items[one->last + apart].value == items[next->last].value;
            backward += items[next->first - apart].value == items[one->first].value &&
                        items[next->last - apart].value == items[one->last].value;
        }
        if (4 * KN_MAX(forward, backward) >= 3 * SAMPLE) return true;
    }
    return false;
}

/* Whether nothing but a remark at either end breaks the text. */
static bool is_unbroken(const kn_mentions *found) {
    for (size_t i = 1; i < found->count; i++) {
        bool is_inside = i > KN_MOST_IN_TITLE && i + KN_MOST_IN_TITLE < found->count;
        if (found->all[i].gap >= (is_inside ? KN_WORDS : KN_NEW_LINE)) return false;
    }
    return true;
}

/* Whether some of the first squares come again. One may, by a fault. */
static bool may_start_over(const kn_mentions *found) {
    enum { PROBES = 3 };
    size_t repeated = 0;
    for (size_t probe = KN_MOST_IN_TITLE; probe < KN_MOST_IN_TITLE + 2 * PROBES; probe += 2) {
        size_t i = probe + 2;
        while (i < found->count && !kn_same_mention(&found->all[probe], &found->all[i])) i++;
        repeated += i < found->count;
    }
    return repeated > 1;
}

static bool fills_board(const kn_mentions *found) {
    const kn_inquiry *inquiry = found->contest->inquiry;
    const knight_board *board = kn_known_board(inquiry);
    return board && !kn_accepts_any_path(inquiry) && found->count == kn_cell_count(board);
}

/* Most texts are plainly one piece, and the search for their repeats would double the time. */
static knight_status try_whole(kn_contest *contest, kn_mentions *found, bool *is_done) {
    enum { VERY_LONG = 1 << 12 };
    *is_done = false;
    bool is_plain = found->count < VERY_LONG ? is_unbroken(found) : !may_start_over(found);
    if (!is_plain && !fills_board(found)) return KNIGHT_OK;
    kn_reading whole = {0};
    knight_status status = kn_read_list(found, (kn_slice){0, found->count}, &whole);
    *is_done = status == KNIGHT_OK && whole.standing >= (is_plain ? KN_FAULTY : KN_VALID);
    whole.family = ++contest->families;
    if (*is_done) return kn_enter(contest, whole);
    kn_free(whole.tour.cells);
    return status;
}

static knight_status try_rule(kn_contest *contest, kn_mentions *found, kn_mention_rule rule) {
    /* Single numbers may also be a grid or pairs, with nothing between. */
    knight_layout layout = contest->inquiry->layout;
    bool is_other_layout = (rule.source == KN_FROM_NAMES) != (layout == KNIGHT_LAYOUT_NAMES) ||
                           (rule.width == 2 && layout != KNIGHT_LAYOUT_PAIRS);
    if (layout && layout != KNIGHT_LAYOUT_LINKS && is_other_layout) return KNIGHT_OK;
    KN_TRY(kn_find_mentions(found, rule));
    if (found->count == 0 || leaves_out_half(found)) return KNIGHT_OK;
    bool is_done;
    KN_TRY(try_whole(contest, found, &is_done));
    if (is_done) return KNIGHT_OK;
    KN_TRY(kn_find_repeats(found));
    KN_TRY(read_pieces(contest, found, false));
    bool is_settled = contest->is_settled[found->all[found->count / 2].line];
    return is_settled ? KNIGHT_OK : read_pieces(contest, found, true);
}

/* A record holds one square or two, of one number or two, and something else. */
static knight_status try_records(kn_contest *contest, kn_mentions *found, size_t fields) {
    kn_mention_rule rule = {KN_FROM_RECORDS, .fields = fields};
    for (rule.width = 2; rule.width > 0; rule.width--)
        for (rule.taken = 1; rule.taken <= 2 && rule.taken * rule.width < fields; rule.taken++)
            for (rule.offset = 0; rule.offset + rule.taken * rule.width <= fields; rule.offset++)
                KN_TRY(try_rule(contest, found, rule));
    return KNIGHT_OK;
}

static knight_status try_columns(kn_contest *contest, kn_mentions *found) {
    enum { MOST_FIELDS = 4 };
    kn_mention_rule rule = {KN_FROM_COLUMN, .taken = 1};
    for (rule.fields = 2; rule.fields <= MOST_FIELDS; rule.fields++)
        for (rule.width = 2; rule.width > 0; rule.width--)
            for (rule.offset = 0; rule.offset < rule.fields; rule.offset++)
                KN_TRY(try_rule(contest, found, rule));
    return KNIGHT_OK;
}

static bool has_open_numbers(const kn_contest *contest) {
    size_t numbers = contest->inquiry->layout ? 1 : 0;
    for (size_t i = 0; i < contest->passage->line_count && numbers < 2; i++)
        if (!contest->is_settled[i]) numbers += contest->passage->lines[i].numbers;
    return numbers >= 2;
}

static knight_status try_marked(kn_contest *contest, kn_mentions *found) {
    KN_TRY(try_rule(contest, found, (kn_mention_rule){KN_FROM_NAMES, .width = 1}));
    return try_rule(contest, found, (kn_mention_rule){KN_FROM_BRACKETS, .width = 2});
}

static knight_status try_bare(kn_contest *contest, kn_mentions *found) {
    static const kn_mention_rule plainest_first[] = {
        {KN_FROM_RUNS, .width = 2},    /* move 2 of 64 to 1,2 */
        {KN_FROM_RUNS, .width = 1},    /* 0 10 */
        {KN_FROM_CLAUSES, .width = 2}, /* x is 1 and y is 2 */
        {KN_FROM_INDEXED, .width = 1}, /* move 2 to 10 */
    };
    for (size_t i = 0; i < KN_LENGTH(plainest_first); i++) {
        if (!has_open_numbers(contest)) return KNIGHT_OK;
        KN_TRY(try_rule(contest, found, plainest_first[i]));
    }
    uint32_t sizes = kn_record_sizes(contest);
    for (size_t fields = 2; sizes >> fields; fields++)
        if (sizes >> fields & 1) KN_TRY(try_records(contest, found, fields));
    return sizes >> 1 & 1 ? try_columns(contest, found) : KNIGHT_OK;
}

knight_status kn_read_lists(kn_contest *contest, bool are_bare) {
    kn_mentions found = {.contest = contest};
    knight_status status = (are_bare ? try_bare : try_marked)(contest, &found);
    kn_free(found.all);
    kn_free(found.values);
    kn_free(found.scratch);
    return status;
}
