/* One piece of a text as a list of squares. It is read with and without the remarks at its ends,
 * and in each order that it may mean. */
#include <stdlib.h>

#include "base/memory.h"
#include "text/tours/lists/mentions.h"

/* What one reading is made from: `list` is `piece` without some of its remarks. */
typedef struct draft {
    const kn_mentions *found;
    const kn_inquiry *inquiry;
    const kn_passage *passage;
    kn_slice piece, list;
    kn_ordering order;
    const kn_mention *first;  /* of the list */
    const kn_item_line *line; /* of that */
    size_t count;
} draft;

/* ---- Weighing ---- */

/* The header of PGN or TSPLIB that stands before the piece, as an item; or NULL. */
static const kn_lex_item *header_of(const draft *from, kn_sense sense) {
    enum { LONGEST_HEADER = 64 }; /* items */
    const kn_mention *first = &from->found->all[from->piece.first];
    size_t least = from->piece.first ? first[-1].last + 1 : 0;
    for (size_t i = first->first; i > least && first->first - i < LONGEST_HEADER; i--)
        if (from->passage->items[i - 1].sense == sense) return &from->passage->items[i - 1];
    return NULL;
}

/* The first item of a square that is too far off to reckon with; or SIZE_MAX. */
static size_t find_huge(const draft *from) {
    for (const kn_mention *mention = from->first; mention < from->first + from->count; mention++) {
        if (llabs(mention->square[0]) > KN_FARTHEST_NUMBER) return mention->first;
        if (llabs(mention->square[1]) > KN_FARTHEST_NUMBER) return mention->last;
    }
    return SIZE_MAX;
}

/* A grid whose rows are written as rows must be read by them, with any gaps that they have. */
static bool may_be_flat_grid(const draft *from) {
    const kn_mention *first = from->first, *last = first + from->count - 1;
    bool has_rows = first->line != last->line && first[1].line == first->line;
    return from->order == KN_AS_WRITTEN && !has_rows && !from->line->has_marks;
}

static knight_status weigh_numbers(const draft *from, kn_reading *reading) {
    kn_written *tour = &reading->tour;
    int64_t *numbers = from->found->scratch;
    for (size_t i = 0; i < tour->count; i++) numbers[i] = tour->cells[2 * i];
    size_t squares = tour->count - (tour->count > 1 && numbers[0] == numbers[tour->count - 1]);
    KN_TRY(kn_read_numbers(from->inquiry, numbers, tour->count, may_be_flat_grid(from), tour,
                           &reading->fit));
    if (!reading->fit.is_valid || kn_accepts_any_path(from->inquiry)) return KNIGHT_OK;
    /* Where the text tells how many squares there are, a tour of another board must not pass. */
    const kn_lex_item *dimension = header_of(from, KN_SENSE_DIMENSION);
    if (dimension && dimension->value != (int64_t)squares)
        kn_doubt_item(reading, KN_WRONG_LABEL, (size_t)(dimension - from->passage->items));
    const knight_board *board = kn_known_board(from->inquiry);
    uint64_t places = board ? kn_cell_count(board) : squares;
    if (from->order > KN_AS_LINKS && from->count > places && !from->inquiry->holes->characters['.'])
        kn_doubt_item(reading, KN_UNUSED_STEP, from->first[from->count - 1].first);
    return KNIGHT_OK;
}

static knight_status weigh(const draft *from, kn_reading *reading) {
    size_t huge = find_huge(from);
    if (huge != SIZE_MAX) {
        kn_doubt_item(reading, KN_ODD_ITEM, huge);
        return KNIGHT_OK;
    }
    if (kn_takes_numbers(from->found)) return weigh_numbers(from, reading);
    const kn_lex_item *position =
        reading->tour.notation == KN_AS_CHESS ? header_of(from, KN_SENSE_POSITION) : NULL;
    if (position) {
        reading->tour.rows = position->value % KN_RANKS;
        reading->tour.cols = position->value / KN_RANKS + 1;
    }
    return kn_weigh(from->inquiry, reading->tour, &reading->fit);
}

/* Words that break the pattern, as in "Start: a1, moves: b3 c5", leave no doubt about the squares
 * beside them if those are a move apart. */
static knight_status weigh_odd_joints(const draft *from, kn_reading *reading) {
    if (reading->is_regular || reading->fit.steps < KN_FEWEST_STEPS || !kn_fits_well(reading->fit))
        return KNIGHT_OK;
    if (from->order != KN_AS_WRITTEN || from->found->rule.source > KN_FROM_BRACKETS)
        return KNIGHT_OK;
    /* Where any path will do, nothing shows that such a square is a remark on a valid one. */
    if (kn_accepts_any_path(from->inquiry) && !reading->fit.is_valid) return KNIGHT_OK;
    for (size_t i = from->list.first + 1; i < from->list.end; i++) {
        const kn_mention *to = &from->found->all[i];
        if (to->is_again || !kn_is_odd(from->found, from->list, i)) continue;
        int64_t cells[] = {to[-1].square[0], to[-1].square[1], to->square[0], to->square[1]};
        kn_written move = {reading->tour.notation, .cells = cells, .count = 2};
        kn_fit fit;
        KN_TRY(kn_weigh(from->inquiry, move, &fit));
        if (!fit.legal) return KNIGHT_OK;
    }
    reading->is_regular = true;
    return KNIGHT_OK;
}

/* ---- What its text says of a reading ---- */

/* Bare pairs show themselves by their lines, or by their commas. */
static bool are_plain_pairs(const kn_mentions *found, kn_slice list) {
    const kn_lex_item *items = found->contest->passage->items;
    for (const kn_mention *pair = &found->all[list.first + 1]; pair < &found->all[list.end]; pair++)
        if (pair->gap < KN_NEW_LINE &&
            items[pair->first].follows_comma == items[pair->last].follows_comma &&
            !items[pair->first].follows_semicolon)
            return false;
    return true;
}

/* As "56 41" and "41 35" may be. */
static bool may_be_moves_of_numbers(const draft *from) {
    enum { TWO_DIGITS = 10 };
    bool is_large = false;
    for (const kn_mention *pair = from->first; pair < from->first + from->count; pair++) {
        if (pair > from->first && pair->square[0] != pair[-1].square[1]) return false;
        is_large |= KN_MAX(pair->square[0], pair->square[1]) >= TWO_DIGITS;
    }
    return is_large && kn_accepts_any_path(from->inquiry);
}

/* Whether the text can be nothing but this list, if nothing stands between its squares. */
static bool looks_plain(const draft *from, const kn_reading *reading) {
    const kn_item_line *line = from->line;
    kn_mention_rule rule = from->found->rule;
    bool is_bare = rule.source == KN_FROM_RUNS && rule.width == 2 && !line->words &&
                   from->order == KN_AS_WRITTEN && are_plain_pairs(from->found, from->list);
    if (is_bare && !reading->fit.legal && !reading->fit.is_valid)
        is_bare = !may_be_moves_of_numbers(from);
    if (!is_bare && !reading->is_unmistakable) return false;
    /* Each square may have a label, and the line a count. */
    if (!line->words) return line->numbers + line->names <= from->count * (rule.width + 1) + 1;
    /* As in "Route: a1". */
    if (from->count == 1)
        return kn_accepts_any_path(from->inquiry) &&
               kn_is_title(&from->passage->items[line->first]);
    bool is_one_of_many = from->count <= KN_FEWEST_STEPS && from->count < from->found->count;
    return !is_one_of_many || reading->fit.legal > 0;
}

/* A few squares among words are a title, unless a short path is asked for. So is prose with no path
 * in it. One word between two squares may be a slip instead. */
static bool looks_like_remark(const draft *from, const kn_reading *reading) {
    const kn_item_line *line = from->line;
    if (!line->words) return false;
    if (from->count > KN_MOST_IN_TITLE) return !reading->is_regular && reading->fit.legal < 2;
    bool is_expected = kn_accepts_any_path(from->inquiry) || from->inquiry->layout;
    bool has_slip =
        line->words == 1 && from->count > 1 && !kn_is_word(&from->passage->items[line->first]);
    return !has_slip && !(is_expected && reading->is_plain);
}

static knight_layout layout_of(const draft *from) {
    if (from->order == KN_AS_LINKS) return KNIGHT_LAYOUT_LINKS;
    if (from->order > KN_AS_LINKS) return KNIGHT_LAYOUT_SUCCESSORS;
    if (from->found->rule.source == KN_FROM_NAMES) return KNIGHT_LAYOUT_NAMES;
    return kn_takes_numbers(from->found) ? KNIGHT_LAYOUT_NUMBERS : KNIGHT_LAYOUT_PAIRS;
}

/* All that is known of a reading before it is weighed. */
static kn_reading describe(const draft *from) {
    kn_mention_rule rule = from->found->rule;
    kn_reading reading = {
        .layout = layout_of(from),
        .first_line = from->first->line,
        .last_line = kn_line_of(from->passage, from->first[from->count - 1].last),
        .items_used = from->count * rule.width,
        .is_literal = rule.source <= KN_FROM_CLAUSES && from->order != KN_BY_LABELS,
        .is_unmistakable = rule.source <= KN_FROM_BRACKETS && from->order == KN_AS_WRITTEN};
    reading.is_plain = true;
    kn_check_pattern(from->found, from->list, &reading);
    /* The order of the text means nothing in these. */
    if (from->order == KN_BY_LABELS || from->order == KN_AS_LINKS) reading.doubt = (kn_doubt){0};
    reading.has_labels |= from->order == KN_BY_LABELS;
    return reading;
}

/* ---- Readings that only chance could make right ---- */

static bool lacks_an_index(const draft *from) {
    for (const kn_mention *step = from->first + 1; step < from->first + from->count; step++)
        if (step->first == from->passage->lines[step->line].first) return true;
    return false;
}

/* A few numbers make a path by chance, if they are picked from among others or their board is
 * guessed. To pick single numbers, or pairs from within a line, needs labels that show the records.
 */
static bool is_far_fetched(const draft *from, const kn_reading *reading) {
    kn_mention_rule rule = from->found->rule;
    bool is_short = from->count <= KN_FEWEST_STEPS;
    if (from->inquiry->layout && reading->is_literal) return false;
    if (from->order == KN_AS_LINKS) return is_short || reading->has_labels;
    if (from->order > KN_AS_LINKS) return is_short || !(reading->is_literal || reading->has_labels);
    if (rule.source >= KN_FROM_RECORDS && !reading->has_labels)
        return is_short || rule.width == 1 || from->first[rule.taken].line == from->first->line;
    if (rule.source == KN_FROM_INDEXED && lacks_an_index(from)) return true;
    if (!kn_takes_numbers(from->found) || !is_short) return false;
    bool may_be_pairs = from->line->numbers == 2 && !reading->has_labels;
    bool may_be_row = from->line->has_marks && from->line->end - from->line->first > 2;
    return from->count <= KN_MOST_IN_TITLE || may_be_row || may_be_pairs;
}

/* From items to a reading, which has no squares if there is none. The caller frees its cells. */
static knight_status read_list(const draft *from, kn_reading *reading) {
    kn_written tour = {.notation =
                           from->found->rule.source == KN_FROM_NAMES ? KN_AS_CHESS : KN_AS_PAIRS};
    knight_status status = kn_put_in_order(from->found, from->list, from->order, &tour);
    *reading = kn_cells_in(&tour) ? describe(from) : (kn_reading){0};
    reading->tour = tour;
    if (status != KNIGHT_OK || kn_cells_in(&tour) == 0) return status;
    reading->is_unmistakable |= tour.notation == KN_AS_GRID;
    /* A short piece may yet be the rest of a family. */
    bool is_unlikely = is_far_fetched(from, reading);
    if (is_unlikely && from->count > KN_FEWEST_STEPS) {
        reading->tour.count = 0;
        return KNIGHT_OK;
    }
    KN_TRY(weigh(from, reading));
    if (kn_cells_in(&reading->tour) == 0) return KNIGHT_OK;
    KN_TRY(weigh_odd_joints(from, reading));
    reading->is_plain &= looks_plain(from, reading);
    reading->is_remark = looks_like_remark(from, reading);

    kn_unused unused[KN_MOST_UNUSED];
    size_t count = kn_list_unused(from->found, from->piece, from->list, reading, unused);
    kn_rate(from->inquiry, unused, count, reading);
    /* Any numbers can be read as a set. */
    is_unlikely |= from->order >= KN_AS_LINKS && !from->inquiry->layout &&
                   (reading->standing < KN_DOUBTFUL || reading->fit.steps < KN_FEWEST_STEPS);
    if (is_unlikely) reading->standing = KN_NO_TOUR;
    return KNIGHT_OK;
}

/* ---- Remarks at the ends ---- */

/* Remarks are looked for so far from an end, and cut off at so many places. */
enum { LONGEST_REMARK = 24, MOST_TRIMS = 7 };

typedef struct trims {
    size_t count, at[MOST_TRIMS];
} trims;

/* A size or a start may stand above a list, on a bare line like any other. Only a square that is
 * named again soon, or lies beyond all others, can be one. */
static bool may_end_header(const kn_mentions *found, kn_slice piece, size_t index) {
    const kn_mention *all = found->all, *header = &all[index - 1];
    const kn_item_line *lines = found->contest->passage->lines;
    if (index > piece.first + 2) return false;
    const kn_item_line *above = &lines[header->line], *below = &lines[all[index].line];
    if (kn_same_mention(header, header + 1) || above->numbers != below->numbers ||
        above->names != below->names)
        return true;
    for (size_t i = index; i < piece.end; i++)
        if (all[i].square[0] > header->square[0] || all[i].square[1] > header->square[1])
            return false;
    return true;
}

/* A remark may end where the pattern is broken. */
static bool may_part_at(const kn_mentions *found, kn_slice piece, size_t index) {
    const kn_mention *mention = &found->all[index];
    const kn_item_line *lines = found->contest->passage->lines;
    if (mention->gap == KN_NO_BREAK) return false;
    if (mention->gap == KN_WORDS) return !mention->joint || kn_is_odd(found, piece, index);
    const kn_item_line *line = &lines[mention->line], *above = &lines[mention[-1].line];
    bool is_last_number = index + 1 == piece.end && line->numbers == 1 && above->numbers > 2;
    const kn_lex_item *items = found->contest->passage->items;
    bool has_key = items[above->first].kind == KN_ITEM_LETTER && above->numbers == 1;
    return may_end_header(found, piece, index) || is_last_number || has_key ||
           line->wording != above->wording ||
           (mention->gap == KN_GAP && mention[-1].gap != KN_GAP && mention[-2].gap != KN_GAP);
}

static trims find_trims(const kn_mentions *found, kn_slice piece, kn_side side) {
    trims places = {1, {side == KN_BEFORE ? piece.first : piece.end}};
    const kn_lex_item *first = &found->contest->passage->items[found->all[piece.first].first];
    /* The knight of a FEN tag is the start, and no remark. */
    if (side == KN_BEFORE && found->all[piece.first].first && first[-1].sense == KN_SENSE_POSITION)
        return places;
    for (size_t i = 1;
         i < KN_MIN(piece.end - piece.first, LONGEST_REMARK) && places.count < MOST_TRIMS; i++) {
        size_t index = side == KN_BEFORE ? piece.first + i : piece.end - i;
        if (may_part_at(found, piece, index)) places.at[places.count++] = index;
    }
    return places;
}

/* A whole tour with a square left over is in doubt, however well that square would fit in. Of two
 * that are as good, the one without a title has the fewer faults. */
static bool is_preferred(const kn_inquiry *inquiry, const kn_reading *reading,
                         const kn_reading *best) {
    if (!best->tour.cells) return true;
    if (!reading->standing) return false;
    bool may_doubt =
        !kn_accepts_any_path(inquiry) && !inquiry->layout && reading->standing < KN_VALID;
    const kn_reading *whole = reading->fit.is_valid ? reading : best;
    if (may_doubt && reading->fit.is_valid != best->fit.is_valid &&
        whole->doubt.kind == KN_UNUSED_STEP)
        return whole == reading;
    if (kn_is_better(best, reading)) return false;
    return kn_is_better(reading, best) ||
           (reading->fit.legal && reading->fit.steps < best->fit.steps);
}

/* Keeps the reading if it is the best so far, and tells how it fits. */
static knight_status try_list(draft from, kn_slice list, kn_reading *best, kn_fit *fit) {
    *fit = (kn_fit){0};
    bool is_trimmed = list.first > from.piece.first || list.end < from.piece.end;
    if (is_trimmed && list.first + 2 > list.end) return KNIGHT_OK;
    from.list = list;
    from.first = &from.found->all[list.first];
    from.line = &from.passage->lines[from.first->line];
    from.count = list.end - list.first;
    kn_reading reading;
    knight_status status = read_list(&from, &reading);
    bool is_better = status == KNIGHT_OK && kn_cells_in(&reading.tour) &&
                     is_preferred(from.inquiry, &reading, best);
    kn_free(is_better ? best->tour.cells : reading.tour.cells);
    if (is_better) *best = reading;
    *fit = reading.fit;
    return status;
}

static knight_status try_trims(kn_mentions *found, kn_slice piece, kn_ordering order,
                               kn_reading *best) {
    const kn_contest *contest = found->contest;
    if (best->standing == KN_VALID) return KNIGHT_OK;
    size_t count = piece.end - piece.first;
    if (order != KN_AS_WRITTEN || kn_takes_numbers(found))
        KN_TRY(kn_reserve(contest->inquiry->job, &found->scratch, &found->scratch_capacity,
                          KN_SCRATCH_FOR_EACH * (count + 1), sizeof *found->scratch));
    draft from = {found, contest->inquiry, contest->passage, piece, .order = order};
    trims heads = find_trims(found, piece, KN_BEFORE);
    trims tails = find_trims(found, piece, KN_AFTER);
    size_t choices = heads.count * tails.count;
    kn_fit whole, middle;
    KN_TRY(try_list(from, piece, best, &whole));
    /* If not even the middle of a piece is much like a path, no remark is to blame. */
    if (choices > MOST_TRIMS && best->standing < KN_DOUBTFUL) {
        kn_slice inner = {heads.at[heads.count - 1], tails.at[tails.count - 1]};
        KN_TRY(try_list(from, inner, best, &middle));
        if (middle.steps < KN_FEWEST_STEPS) middle = whole;
        if (3 * middle.legal < middle.steps || (!middle.steps && count > LONGEST_REMARK))
            return KNIGHT_OK;
    }
    for (size_t i = 1; i < choices && best->standing < KN_VALID; i++) {
        kn_slice list = {heads.at[i % heads.count], tails.at[i / heads.count]};
        KN_TRY(try_list(from, list, best, &middle));
    }
    return KNIGHT_OK;
}

/* ---- The orders ---- */

/* Whether other items stand between the squares, in the middle of the piece. */
static bool may_have_labels(const kn_mentions *found, kn_slice piece) {
    const kn_mention *middle = &found->all[(piece.first + piece.end) / 2];
    return piece.end - piece.first > 2 && middle[-1].last + 1 < middle->first;
}

knight_status kn_read_list(kn_mentions *found, kn_slice piece, kn_reading *best) {
    knight_layout layout = found->contest->inquiry->layout;
    if (layout < KNIGHT_LAYOUT_SUCCESSORS) KN_TRY(try_trims(found, piece, KN_AS_WRITTEN, best));
    if (layout < KNIGHT_LAYOUT_SUCCESSORS && may_have_labels(found, piece))
        KN_TRY(try_trims(found, piece, KN_BY_LABELS, best));
    bool may_be_successors =
        layout ? layout == KNIGHT_LAYOUT_SUCCESSORS
               : found->rule.source == KN_FROM_RUNS && best->standing != KN_FAULTY;
    if (!may_be_successors || !kn_takes_numbers(found)) return KNIGHT_OK;
    KN_TRY(try_trims(found, piece, KN_AS_SUCCESSORS_FROM_0, best));
    return try_trims(found, piece, KN_AS_SUCCESSORS_FROM_1, best);
}

/* A set of moves names each square about twice. Moves that mostly follow each other are in order,
 * and a break among them is a fault. */
static bool may_be_set(const kn_mentions *found, kn_slice piece) {
    size_t count = piece.end - piece.first, in_a_row = 0, old = 0;
    for (size_t i = piece.first + 1; i < piece.end; i++) {
        const kn_mention *mention = &found->all[i];
        in_a_row += kn_same_mention(mention - 1, mention);
        old += mention->is_again ||
               (mention->previous != KN_NO_MENTION && mention->previous >= piece.first);
    }
    return count / 2 > KN_FEWEST_STEPS && 4 * in_a_row < count && 3 * old > count &&
           3 * old < 2 * count;
}

knight_status kn_read_set(kn_mentions *found, kn_slice piece, kn_reading *best) {
    knight_layout layout = found->contest->inquiry->layout;
    bool is_wanted = layout ? layout == KNIGHT_LAYOUT_LINKS : may_be_set(found, piece);
    return is_wanted ? try_trims(found, piece, KN_AS_LINKS, best) : KNIGHT_OK;
}
