/* What a list leaves unused in and round its own lines: squares that it has trimmed off, squares in
 * another spelling, and lines that are damaged. This finds the facts; policy.c weighs them. */
#include <stdlib.h>

#include "text/tours/lists/mentions.h"

typedef struct finder {
    const kn_mentions *found;
    const kn_passage *passage;
    kn_slice list;
    kn_reading *reading;
    kn_unused *unused;
    size_t count;
    const kn_mention *ends[2]; /* the first and the last step */
    bool is_whole;             /* it is a tour, and too long to be one by chance */
} finder;

/* Whether a colon or the like follows the item, and it is no key within a square, as in "row=2". */
static bool is_label(const finder *find, size_t index) {
    const kn_lex_item *items = find->passage->items, *item = &items[index];
    const kn_mention *step = find->ends[1];
    for (size_t key = step->first - (step->first > 0); key < step->last; key++)
        if (kn_is_word(&items[key]) && items[key].value == item->value) return false;
    return item->is_label && !item->is_ordinal;
}

/* The sense of the words that lead up to an item. "To" outweighs "start", as in "back to the
 * start", but in a heading not if that or a label comes right before the item. A negation outweighs
 * both, and so does a statement, as in "then check that a1 is first". */
static kn_sense sense_before(const finder *find, size_t line, size_t index) {
    const kn_lex_item *items = find->passage->items;
    size_t first = find->passage->lines[line].first;
    bool has[KN_SENSE_DIMENSION + 1] = {false};
    for (size_t i = index; i > first && kn_is_word(&items[i - 1]) && !items[i - 1].ends_clause;
         i--) {
        has[items[i - 1].sense] = true;
        if (has[KN_SENSE_TO] &&
            (kn_item_is(find->passage, i - 1, "so") || kn_item_is(find->passage, i - 1, "but")))
            break;
        if (items[i - 1].follows_comma || (i > first + 1 && is_label(find, i - 2))) break;
    }
    bool is_subject = index > first + 1 && kn_item_is(find->passage, index - 1, "that") &&
                      !kn_item_is(find->passage, index - 2, "after");
    if (has[KN_SENSE_NOT] || is_subject) return KN_SENSE_NOT;
    bool is_outweighed = has[KN_SENSE_TO] && index <= find->ends[0]->first &&
                         items[index - 1].sense != KN_SENSE_TO &&
                         (items[index - 1].sense == KN_SENSE_FROM || is_label(find, index - 1));
    if (has[KN_SENSE_TO] && !is_outweighed) return KN_SENSE_TO;
    if (has[KN_SENSE_FROM]) return KN_SENSE_FROM;
    /* "Tour: 30" may be the first line of a list that has a line for each step. */
    bool opens_list = has[KN_SENSE_TITLE] && items[index - 1].is_label &&
                      index < find->ends[0]->first && find->ends[0] < find->ends[1] &&
                      find->ends[0][1].gap >= KN_NEW_LINE && !find->reading->has_labels;
    bool is_step = has[KN_SENSE_STEP] && items[index - 1].sense == KN_SENSE_STEP;
    return is_step || opens_list ? KN_SENSE_STEP : KN_SENSE_NONE;
}

static kn_unused *add(finder *find, kn_side side, size_t line, size_t item) {
    const kn_item_line *text = &find->passage->lines[line];
    /* So many are no remark, and the last place may as well be used again. */
    if (find->count == KN_MOST_UNUSED) {
        kn_doubt_item(find->reading, KN_UNUSED_STEP, item);
        find->count--;
    }
    kn_unused *square = &find->unused[find->count++];
    *square = (kn_unused){item, side, .sense = sense_before(find, line, item)};
    /* One negation covers both squares of "cannot go from e1 to a5". */
    const kn_lex_item *word = &find->passage->items[item - (item > 0)];
    if (find->count > 1 && square[-1].sense == KN_SENSE_NOT && square[-1].item + 3 >= item &&
        word->sense == KN_SENSE_TO && word->width == 2)
        square->sense = KN_SENSE_NOT;
    square->is_on_own_line = line >= find->reading->first_line && line <= find->reading->last_line;
    square->is_labelled = item > text->first && is_label(find, item - 1);
    bool may_be_heading =
        text->words > 1 && !square->is_on_own_line && !find->passage->items[text->first].is_ordinal;
    for (size_t i = text->first; may_be_heading && i < text->end; i++)
        square->is_in_heading |= is_label(find, i);
    return square;
}

/* ---- Trimmed mentions ---- */

static int64_t ordinal_on(const kn_passage *passage, size_t line) {
    for (size_t i = passage->lines[line].first; i < passage->lines[line].end; i++)
        if (passage->items[i].is_ordinal) return passage->items[i].value;
    return INT64_MIN;
}

/* Whether a line has the label of the step before the first, or after the last. */
static bool has_next_label(const finder *find, kn_side side, size_t line) {
    const kn_reading *reading = find->reading;
    size_t edge = side == KN_AFTER ? reading->last_line : reading->first_line;
    int64_t own = ordinal_on(find->passage, line), last = ordinal_on(find->passage, edge);
    if (own == INT64_MIN || line == edge) return false;
    if (side == KN_BEFORE) return reading->has_labels && own + 1 == last;
    return own - 1 == last || (find->is_whole && own == (int64_t)reading->fit.steps + 2);
}

/* What parts a line from the nearer end of the list. */
typedef struct distance {
    bool has_blank, has_text;
} distance;

static distance distance_between(const kn_passage *passage, size_t upper, size_t lower) {
    distance found = {false, false};
    for (size_t line = upper + 1; line < lower && !(found.has_blank && found.has_text); line++) {
        found.has_blank |= kn_is_blank(&passage->lines[line]);
        /* A log has its prefix even on an empty line. */
        found.has_text |= passage->lines[line].wording &
                          ~(passage->lines[upper].wording & passage->lines[lower].wording);
    }
    return found;
}

/* Whether the line has a heading of the kind that parts the list, as "Phase 2" may. */
static bool is_next_section(const finder *find, size_t line) {
    enum { LONGEST_SECTION = 100 }; /* lines */
    const kn_item_line *lines = find->passage->lines, *heading = &lines[line - 1];
    if (lines[line].wording != lines[find->reading->last_line].wording) return false;
    heading -= kn_is_blank(heading);
    size_t last = find->reading->last_line;
    for (size_t i = last; i > find->reading->first_line && last - i < LONGEST_SECTION; i--)
        if (i < last && heading->words && lines[i].wording == heading->wording) return true;
    return false;
}

/* Whether a line could go on with the list: it is the line above, or in the paragraph below. An
 * empty line does not part it if the list is spaced out so, or has such lines or such labels,
 * or if the line says that it goes on. */
static bool is_near(const finder *find, kn_side side, size_t line, distance *apart) {
    const kn_passage *passage = find->passage;
    enum { LONGEST_MOVE = 4 }; /* words, as in "then go back to" */
    bool is_after = side == KN_AFTER;
    size_t edge = is_after ? find->reading->last_line : find->reading->first_line;
    *apart = distance_between(passage, KN_MIN(edge, line), KN_MAX(edge, line));
    if (passage->lines[line].is_thought) return false;
    if (apart->has_text) return is_after && (!apart->has_blank || is_next_section(find, line));
    if (!apart->has_blank || passage->lines[line].wording == passage->lines[edge].wording)
        return true;
    if (has_next_label(find, side, line) || (is_after && kn_leads_on(passage, line))) return true;
    bool is_sentence = passage->lines[line].words > passage->lines[edge].words + LONGEST_MOVE;
    if (is_sentence || find->list.end - find->list.first < 5) return false;
    /* A line may hold both squares of a move. */
    const kn_mention *step = is_after ? find->ends[1] - 4 : find->ends[0];
    return distance_between(passage, step[0].line, step[2].line).has_blank &&
           distance_between(passage, step[2].line, step[4].line).has_blank;
}

/* Compares a square with the box round the steps. */
static void place(const finder *find, const kn_mention *mention, kn_unused *square) {
    enum { MARGIN = 8 };
    const kn_mention *all = find->found->all;
    int64_t steps = (int64_t)(find->list.end - find->list.first);
    bool is_size = true, is_beyond = false;
    square->is_corner = true;
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t least = INT64_MAX, most = INT64_MIN, own = mention->square[axis];
        for (size_t i = find->list.first; i < find->list.end; i++) {
            least = KN_MIN(least, all[i].square[axis]);
            most = KN_MAX(most, all[i].square[axis]);
        }
        int64_t margin = KN_MAX(MARGIN, most - least);
        square->is_far |= own < least - margin || own > most + margin;
        square->is_corner &= own == least || own == most;
        square->is_outside |= own < least || own > most;
        is_beyond |= own > most;
        is_size &= own == most - least + 1;
    }
    if (square->is_number) {
        is_size = mention->square[0] == steps || mention->square[0] == steps - 1;
        square->is_size = is_size && (square->is_bare || square->is_quantity) &&
                          !square->is_in_pattern &&
                          (square->side == KN_AFTER || !square->is_on_own_line);
    } else if (find->found->rule.source != KN_FROM_NAMES) {
        bool may_close = square->side == KN_AFTER || (square->is_last && !square->is_set_apart);
        bool may_be_move =
            square->side == KN_AFTER && square->is_labelled && mention->last == mention->first + 1;
        bool is_measure = square->is_quantity && !may_be_move;
        bool has_title = mention->first && kn_is_title(&find->passage->items[mention->first - 1]);
        /* A size is bare numbers. In brackets, or as r6c6, it is a square if the board has it. */
        const kn_lex_item *first = &find->passage->items[mention->first];
        bool is_square = !is_beyond &&
                         (first->opens || !kn_is_digit(*kn_text_of(find->passage, mention->first)));
        is_size &=
            (is_beyond && square->side == KN_BEFORE) || square->is_bare || is_measure || has_title;
        square->is_size =
            is_size && !(square->is_in_pattern && (may_close || is_square || !square->is_bare));
    }
}

/* A size or a count on a bare line shows by its length, beside a line of steps. */
static bool stands_out(const finder *find, kn_side side, const kn_mention *mention) {
    const kn_mention *edge = find->ends[side == KN_AFTER];
    const kn_item_line *line = &find->passage->lines[mention->line];
    const kn_item_line *model = &find->passage->lines[edge->line];
    if (line->words || line->names || line->numbers == model->numbers) return false;
    return side == KN_BEFORE ? line->numbers <= 2
                             : line->numbers == 1 && edge->line == find->ends[0]->line;
}

/* Whether a line of its own is written as those of the steps are. The last line of a wrapped list
 * may be too short for the words between its squares. */
static bool is_in_pattern(const finder *find, kn_side side, const kn_mention *mention) {
    const kn_mention *edge = find->ends[side == KN_AFTER];
    const kn_item_line *line = &find->passage->lines[mention->line];
    const kn_item_line *model = &find->passage->lines[edge->line];
    const kn_lex_item *items = find->passage->items;
    bool is_wrapped = side == KN_AFTER && edge > find->ends[0] + 1 && edge[-2].line == edge->line;
    bool has_wording =
        is_wrapped ? !(line->wording & ~model->wording) : line->wording == model->wording;
    bool has_own_key =
        items[line->first].kind == KN_ITEM_LETTER && items[model->first].kind != KN_ITEM_LETTER;
    return line != model && has_wording && !has_own_key && !stands_out(find, side, mention);
}

/* As in "Size 8", "8 x 8", "n = 8", "24 moves", or a command above the tour with its arguments. */
static bool is_quantity(const finder *find, const kn_mention *mention, const kn_unused *square) {
    const kn_item_line *line = &find->passage->lines[mention->line];
    const kn_lex_item *first = &find->passage->items[mention->first];
    const kn_lex_item *last = &find->passage->items[mention->last];
    size_t place = mention->first - line->first;
    bool is_second_side =
        place > 1 && (first[-1].value == KN_CELL_HOLE ||
                      (kn_is_value(&first[-1]) && first[-2].sense == KN_SENSE_COUNT));
    bool has_noun = is_second_side || (place > 0 && kn_is_title(&first[-1]));
    bool has_unit = !last->ends_clause && (kn_is_word(last + 1) ? last[1].sense != KN_SENSE_TO
                                                                : last[1].value == KN_CELL_HOLE);
    bool is_input = square->side == KN_BEFORE && !square->is_on_own_line &&
                    (line->words ? line->numbers > 2 : stands_out(find, KN_BEFORE, mention));
    return square->is_labelled || has_noun || has_unit || is_input;
}

/* Two bare numbers that are a decimal, as in "Time: 0,5 s", or a command's last arguments. */
static bool is_no_pair(const finder *find, const kn_mention *mention, const kn_unused *square) {
    const kn_item_line *line = &find->passage->lines[mention->line];
    const kn_lex_item *first = &find->passage->items[mention->first], *last = first + 1;
    if (mention->last != mention->first + 1 || mention->first == line->first) return false;
    if (first->opens || square->is_on_own_line) return false;
    if (!last->follows_comma) return square->side == KN_BEFORE && kn_is_value(&first[-1]);
    return square->is_labelled && !last->ends_clause && last[1].kind != KN_ITEM_NUMBER &&
           last[1].ends_clause;
}

/* Numbers in a heading may count in another way than the steps, or only say how those count. */
static bool may_be_first(const finder *find, const kn_mention *mention) {
    const int64_t *own = mention->square, *first = find->ends[0]->square;
    if (find->found->rule.source == KN_FROM_NAMES) return false;
    if (kn_takes_numbers(find->found)) return own[0] <= 1 || llabs(own[0] - first[0]) == 1;
    bool is_shifted = own[0] - first[0] == own[1] - first[1] && llabs(own[0] - first[0]) == 1;
    bool is_turned = own[0] == first[1] && own[1] == first[0];
    return is_shifted || is_turned || (!own[0] && !own[1]);
}

static void add_trimmed(finder *find, kn_side side, size_t index) {
    const kn_passage *passage = find->passage;
    const kn_mention *mention = &find->found->all[index], *edge = find->ends[side == KN_AFTER];
    const kn_item_line *line = &passage->lines[mention->line];
    /* Where any path will do, only a few squares among words can be told from more of it. */
    size_t further = side == KN_AFTER ? index - find->list.end : find->list.first - 1 - index;
    bool is_remark = line->words && further < KN_MOST_IN_TITLE;
    bool may_go_on = kn_accepts_any_path(find->found->contest->inquiry) && !is_remark;
    distance apart;
    bool is_bare = line->end - line->first == mention->last + 1 - mention->first;
    may_go_on |= is_near(find, side, mention->line, &apart);
    may_go_on |= side == KN_AFTER && is_bare && !apart.has_text && !kn_takes_numbers(find->found);
    if (!may_go_on) return;
    /* The title of the next tour may name its start. */
    if (side == KN_AFTER && index + 1 < find->found->count && mention[1].gap == KN_GAP &&
        mention->line > edge->line && kn_same_mention(mention, mention + 1) &&
        sense_before(find, mention->line, mention->first) == KN_SENSE_FROM)
        return;

    bool follows_size = find->count && find->unused[find->count - 1].is_size;
    bool is_spaced = edge[side == KN_BEFORE].gap == KN_GAP;
    bool has_other_length = mention->last - mention->first != edge->last - edge->first;
    kn_unused *square = add(find, side, mention->line, mention->first);
    square->is_first = kn_same_mention(mention, find->ends[0]);
    square->is_last = kn_same_mention(mention, find->ends[1]);
    square->may_be_first = may_be_first(find, mention);
    square->is_number = kn_takes_numbers(find->found);
    square->is_in_pattern = is_in_pattern(find, side, mention);
    square->has_next_label = has_next_label(find, side, mention->line);
    square->is_bare = is_bare;
    square->is_set_apart = follows_size || (apart.has_blank && !is_spaced) ||
                           (side == KN_BEFORE && edge[1].line == edge->line);
    square->is_respelt = has_other_length && !square->is_in_pattern &&
                         !kn_square_at(passage, mention->line, mention->first);
    square->is_quantity = is_quantity(find, mention, square);
    place(find, mention, square);
    square->is_number |= is_no_pair(find, mention, square);
}

/* ---- Squares in another spelling ---- */

/* Looks at the items from `first` up to `end`, which hold no mention. Returns whether it found any.
 */
static bool add_respelt(finder *find, kn_side side, size_t first, size_t end) {
    const kn_passage *passage = find->passage;
    size_t count = find->count;
    for (size_t i = first, line = first < end ? kn_line_of(passage, first) : 0; i < end; i++) {
        distance apart;
        while (i >= passage->lines[line].end) line++;
        if (!kn_square_at(passage, line, i)) continue;
        if (side != KN_WITHIN && !is_near(find, side, line, &apart)) continue;
        kn_unused *square = add(find, side, line, i);
        square->is_respelt = true;
        square->has_next_label =
            side == KN_AFTER && square->sense != KN_SENSE_FROM && has_next_label(find, side, line);
        square->is_in_pattern =
            side == KN_AFTER && !square->is_on_own_line && !passage->lines[line].words;
    }
    return find->count > count;
}

/* ---- Damaged lines ---- */

static void blame_line(finder *find, size_t index, size_t model_index) {
    const kn_passage *passage = find->passage;
    const kn_item_line *line = &passage->lines[index], *model = &passage->lines[model_index];
    size_t items = line->end - line->first, wanted = model->end - model->first;
    if (find->reading->doubt.kind) return;
    if (find->found->rule.width == 1 || items == wanted)
        kn_doubt_item(find->reading, KN_ODD_ITEM, line->first);
    else if (line->ends_open && items == 1)
        kn_doubt_item(find->reading, KN_NO_COORDINATE, line->first);
    else
        find->reading->doubt =
            (kn_doubt){KN_RAGGED_ROW, items < wanted ? line->end - 1 : line->first, model->first,
                       items, wanted};
}

/* The one item in which a line differs from a line of steps, if it has a slip; or SIZE_MAX. "Tour
 * 1" is a title, though, and no pair. */
static size_t find_slip(const kn_passage *passage, const kn_item_line *line,
                        const kn_item_line *model) {
    size_t count = line->end - line->first, slips = 0, slip = SIZE_MAX;
    const kn_lex_item *own = &passage->items[line->first], *wanted = &passage->items[model->first];
    if (count != model->end - model->first || line->numbers + line->names == 0) return SIZE_MAX;
    if (count < 2 || (count == 2 && !own[1].follows_comma)) return SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        if (own[i].kind == wanted[i].kind &&
            (own[i].kind != KN_ITEM_WORD || own[i].value == wanted[i].value))
            continue;
        slips++;
        slip = line->first + i;
    }
    return slips == 1 ? slip : SIZE_MAX;
}

/* A line with no square in it, right beside the list. Above a whole tour any may stand. */
static void check_beside(finder *find, kn_side side, const kn_mention *neighbour) {
    const kn_passage *passage = find->passage;
    kn_reading *reading = find->reading;
    size_t *edge = side == KN_AFTER ? &reading->last_line : &reading->first_line;
    size_t index = side == KN_AFTER ? *edge + 1 : *edge - 1;
    if (index >= passage->line_count || (neighbour && neighbour->line == index) ||
        reading->doubt.kind)
        return;
    if (side == KN_BEFORE && find->is_whole) return;
    const kn_item_line *line = &passage->lines[index];
    size_t slip = find_slip(passage, line, &passage->lines[*edge]);
    bool is_lone =
        line->numbers == 1 && line->end == line->first + 1 && find->found->rule.width == 2;
    if (slip != SIZE_MAX)
        kn_doubt_item(reading, KN_ODD_ITEM, slip);
    else if (is_lone && ((line->ends_open && !passage->lines[*edge].ends_open) ||
                         (!reading->fit.is_valid && side == KN_BEFORE &&
                          passage->items[line->first].value > (int64_t)reading->fit.steps + 1)))
        blame_line(find, index, *edge);
    if (!reading->doubt.kind) return;
    *edge = index;
    reading->is_plain |= reading->is_literal;
}

/* Within the list, a joint that is out of pattern must hold no square, nor a number that no word or
 * label explains. A lone word there may be a slip, which matters only if the list is no tour. */
static void check_joint(finder *find, size_t index) {
    const kn_passage *passage = find->passage;
    const kn_mention *mention = &find->found->all[index];
    size_t first = mention[-1].last + 1, line = mention[-1].line;
    for (size_t i = first; i < mention->first; i++) {
        while (i >= passage->lines[line].end) line++;
        bool is_own = line == mention->line || line == mention[-1].line;
        if (!kn_is_value(&passage->items[i]) || passage->lines[line].words) continue;
        if (!is_own) blame_line(find, line, mention->line);
        if (is_own && !find->reading->has_labels) kn_doubt_item(find->reading, KN_ODD_ITEM, i);
    }
    add_respelt(find, KN_WITHIN, first, mention->first);
    if (find->is_whole || find->reading->is_regular || find->found->contest->inquiry->layout)
        return;
    for (size_t i = first; i < mention->first && mention->first - first <= 2; i++)
        if (kn_is_word(&passage->items[i])) kn_doubt_item(find->reading, KN_ODD_ITEM, i);
}

/* A number after the last step is a field of its record, if the same word leads up to it in the one
 * before. */
static void check_last_record(const finder *find) {
    const kn_lex_item *items = find->passage->items;
    const kn_mention *last = find->ends[1];
    if (find->found->rule.source < KN_FROM_INDEXED || last == find->ends[0]) return;
    /* One number under a table may be a count as well as a step. */
    const kn_item_line *line = &find->passage->lines[last->line];
    kn_fit fit = find->reading->fit;
    if (line->end == line->first + 1 && find->reading->has_labels && fit.legal + 1 >= fit.steps &&
        !fit.is_valid)
        kn_doubt_item(find->reading, KN_WRONG_LABEL, last->first);
    if (find->found->rule.source == KN_FROM_INDEXED) return;
    size_t end = find->passage->lines[find->reading->last_line].end;
    if (find->list.end < find->found->count) end = KN_MIN(end, last[1].first);
    for (size_t i = last->last + 2; i < end; i++) {
        if (!kn_is_value(&items[i]) || !kn_is_word(&items[i - 1])) continue;
        size_t same = last[-1].last + 1;
        while (same < last->first && items[same].value != items[i - 1].value) same++;
        if (same == last->first) kn_doubt_item(find->reading, KN_UNUSED_STEP, i);
    }
}

static void check_within(finder *find) {
    const kn_mention *all = find->found->all, *last = find->ends[1];
    const kn_inquiry *inquiry = find->found->contest->inquiry;
    for (size_t i = find->list.first + 1; i < find->list.end; i++)
        if (all[i].joint && kn_is_odd(find->found, find->list, i)) check_joint(find, i);
    /* The last numbers of a title may happen to be a square that the list lacks. */
    const kn_mention *first = find->ends[0];
    const kn_item_line *top = &find->passage->lines[first->line];
    if (first < last && first[1].gap == KN_GAP &&
        top->wording != find->passage->lines[first[1].line].wording && top->words &&
        top->numbers > find->found->rule.width &&
        sense_before(find, first->line, first->first) != KN_SENSE_FROM)
        kn_doubt_item(find->reading, KN_ODD_ITEM, first->first);
    /* One word after a bare square, where the next should be. */
    const kn_lex_item *item = &find->passage->items[last->last];
    if (!find->is_whole && !inquiry->layout && !last->joint && !item->ends_clause &&
        item[1].ends_clause && kn_is_word(item + 1))
        kn_doubt_item(find->reading, KN_ODD_ITEM, last->last + 1);
    /* A number there may be what is left of a square, as in "c-3", and so gets a note. */
    const kn_lex_item *scrap =
        kn_number_after(find->found, find->list.end - 1, find->passage->lines[last->line].end);
    bool follows_word = scrap && scrap[-1].kind == KN_ITEM_WORD && scrap[-1].width > 1;
    if (scrap && !follows_word && last > first + 1 && !last->joint && !last[-1].joint) {
        find->reading->skips_own_square = true;
        find->reading->aside = (size_t)(scrap - find->passage->items);
    }
    /* A further square that is cut off, as "(2,", or has a number too many. */
    bool opens_next = item->closes && !item->ends_clause && !item->ends_list && item[1].opens &&
                      kn_is_value(&item[1]) && !item[1].closes;
    if (opens_next && !last->joint && find->list.end == find->found->count &&
        (item[1].ends_clause || kn_is_value(&item[2])))
        kn_doubt_item(find->reading, KN_ODD_ITEM, last->last + 1);
}

size_t kn_list_unused(const kn_mentions *found, kn_slice piece, kn_slice list, kn_reading *reading,
                      kn_unused unused[KN_MOST_UNUSED]) {
    enum { LONGEST_REMARK = 8 }; /* lines */
    const kn_passage *passage = found->contest->passage;
    const kn_mention *all = found->all;
    assert(piece.first <= list.first && list.first < list.end && list.end <= piece.end);
    finder find = {found,   passage, list,
                   reading, unused,  .ends = {&all[list.first], &all[list.end - 1]}};
    find.is_whole = reading->fit.is_valid && reading->fit.steps >= KN_FEWEST_STEPS &&
                    !kn_accepts_any_path(found->contest->inquiry);
    const kn_mention *before = list.first > 0 ? find.ends[0] - 1 : NULL;
    const kn_mention *after = list.end < found->count ? find.ends[1] + 1 : NULL;

    size_t top = passage->lines[reading->first_line - (reading->first_line > 0)].first;
    for (size_t i = piece.first; i < list.first; i++) add_trimmed(&find, KN_BEFORE, i);
    add_respelt(&find, KN_BEFORE, KN_MAX(top, before ? before->last + 1 : 0), find.ends[0]->first);
    check_within(&find);
    check_last_record(&find);

    /* Each step may be spelt twice, and then so is the last. */
    size_t count = find.count, first = find.ends[1]->last + 1;
    const kn_mention *next =
        find.ends[1] - (list.end - list.first > 2 && find.ends[1][-1].is_again);
    if (next > find.ends[0] && add_respelt(&find, KN_WITHIN, next[-1].last + 1, next->first))
        first = passage->lines[reading->last_line].end;
    find.count = count;
    size_t bottom =
        passage->lines[KN_MIN(reading->last_line + LONGEST_REMARK, passage->line_count - 1)].end;
    add_respelt(&find, KN_AFTER, first, KN_MIN(bottom, after ? after->first : bottom));
    for (size_t i = list.end; i < piece.end; i++) add_trimmed(&find, KN_AFTER, i);

    check_beside(&find, KN_AFTER, after);
    check_beside(&find, KN_BEFORE, before);
    return find.count;
}
