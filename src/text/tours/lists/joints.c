/* What lies between the squares of a list: its pattern of words, the labels of its steps, and the
 * squares that are named twice because each move names both of its own. */
#include "base/random.h"
#include "text/tours/lists/mentions.h"

/* Whether the last thing before this mention is the label of a first step. */
static bool is_labelled_first(const kn_passage *passage, const kn_mention *mention) {
    const kn_lex_item *items = passage->items;
    size_t i = mention->first;
    while (i > passage->lines[mention->line].first && kn_is_word(&items[i - 1])) i--;
    return i > passage->lines[mention->line].first && items[i - 1].is_ordinal &&
           items[i - 1].value <= 1;
}

static kn_break break_before(const kn_passage *passage, const kn_mention *mention, size_t line) {
    const kn_mention *before = mention - 1;
    const kn_lex_item *last = &passage->items[before->last];
    bool has_lead = before->last + 1 < mention->first;
    if (last->ends_list || (has_lead && is_labelled_first(passage, mention))) return KN_GAP;
    if (line == mention->line)
        return mention->has_words || last->ends_clause || last->is_label ? KN_WORDS : KN_NO_BREAK;
    while (++line < mention->line)
        if (!passage->lines[line].is_rule) return KN_GAP;
    return passage->lines[before->line].wording == passage->lines[line].wording ? KN_NEW_LINE
                                                                                : KN_NEW_WORDING;
}

static void describe_joint(const kn_passage *passage, bool has_indices, kn_mention *mention) {
    size_t first_line = mention[-1].line;
    while (mention[-1].last >= passage->lines[first_line].end) first_line++;
    uint64_t joint = 0;
    for (size_t i = mention[-1].last + 1, line = first_line; i < mention->first; i++) {
        const kn_lex_item *item = &passage->items[i];
        while (i >= passage->lines[line].end) line++;
        bool is_own = line == first_line || line == mention->line;
        /* R begins each line of a vector with its index, as "[11]". */
        bool is_index = has_indices && i == passage->lines[mention->line].first && item->closes;
        if ((kn_is_value(item) && !is_index) || item->kind == KN_ITEM_NAME)
            joint = kn_mix(joint + 1);
        if (kn_is_word(item) && is_own) joint = kn_mix(joint + (uint64_t)item->value + 2);
        mention->has_words |= kn_is_word(item) && line == mention->line;
    }
    mention->joint = (uint32_t)joint | (joint != 0);
    mention->gap = (uint8_t)break_before(passage, mention, first_line);
}

static bool is_repeat(const kn_mentions *found, size_t index) {
    return index > 0 && index < found->count &&
           kn_same_mention(&found->all[index - 1], &found->all[index]);
}

static bool is_led_by_from(const kn_passage *passage, const kn_mention *mention) {
    const kn_lex_item *first = &passage->items[mention->first];
    return mention->has_words && first[-1].sense == KN_SENSE_FROM && !first[-1].is_label;
}

/* Whether this repeat begins a line, and the next line or the one above begins with a repeat too.
 * A line that ends where it began is a closed tour, though, and any line may be a route. */
static bool takes_up_line(const kn_mentions *found, size_t index) {
    const kn_mention *all = found->all;
    if (all[index].line == all[index - 1].line || kn_accepts_any_path(found->contest->inquiry))
        return false;
    size_t above = index - 1, below = index + 1;
    while (above > 0 && all[above - 1].line == all[index - 1].line) above--;
    while (below < found->count && all[below].line == all[index].line) below++;
    return below > index + 1 && !kn_same_mention(&all[above], &all[index]) &&
           (is_repeat(found, above) || is_repeat(found, below));
}

/* Whether a square is written as the end of a move, as in "a1-b3": the punctuation before it is not
 * that before its start, nor that after it. */
static bool ends_move(const kn_mentions *found, size_t index) {
    const kn_passage *passage = found->contest->passage;
    int leads[3] = {0}; /* 0 where a line begins or the text ends */
    for (size_t i = index - 1; i <= index + 1 && i < found->count; i++) {
        const kn_mention *mention = &found->all[i];
        if (i == 0 || mention->line != mention[-1].line) continue;
        leads[i + 1 - index] = passage->items[mention->first].follows_comma
                                   ? ','
                                   : kn_text_of(passage, mention->first)[-1];
    }
    return leads[1] && leads[1] != leads[0] && leads[1] != leads[2];
}

/* In "a1 b3 b3 c5 c5 d7" every second square is a repeat. Tours of two squares look the same. */
void kn_describe_joints(kn_mentions *found) {
    const kn_passage *passage = found->contest->passage;
    kn_mention *all = found->all;
    size_t other = 0, third = 0;
    if (found->count) all->gap = KN_GAP;
    while (other < found->count && kn_same_mention(all, &all[other])) other++;
    for (third = other; third < found->count; third++)
        if (!kn_same_mention(all, &all[third]) && !kn_same_mention(&all[other], &all[third])) break;
    for (size_t i = 1; i < found->count; i++) {
        describe_joint(passage, found->rule.source == KN_FROM_INDEXED, &all[i]);
        if (third == found->count || !is_repeat(found, i)) continue;
        all[i].is_again = is_repeat(found, i - 2) || is_repeat(found, i + 2) ||
                          is_led_by_from(passage, &all[i]) || takes_up_line(found, i);
        /* A route of two moves has only one repeat. */
        if (!all[i].is_again && i >= 2 && i + 1 < found->count &&
            kn_accepts_any_path(found->contest->inquiry))
            all[i].is_again = ends_move(found, i - 1) && ends_move(found, i + 1);
    }
}

/* ---- The pattern ---- */

/* A joint is in the pattern if one in four of those near it is the same. So are the words before
 * each line of a list that is wrapped. */
bool kn_is_odd(const kn_mentions *found, kn_slice list, size_t index) {
    enum { NEAR = 16 };
    const kn_mention *all = found->all, *mention = &all[index];
    assert(index > list.first && index < list.end);
    if (!mention->joint || found->count == 2 ||
        (index > list.first + 2 && mention->joint == mention[-1].joint &&
         mention->joint == mention[-2].joint))
        return false;
    const kn_item_line *lines = found->contest->passage->lines;
    const kn_item_line *line = &lines[mention->line], *above = &lines[mention[-1].line];
    bool is_wrapped =
        line == above + 1 && index > list.first + 1 && mention[-2].line == mention[-1].line;
    uint32_t shared = line->wording & above->wording;
    if (is_wrapped && shared && (shared == above->wording || shared == line->wording)) return false;
    size_t first = index - KN_MIN(index - list.first - 1, NEAR),
           end = KN_MIN(index + NEAR, list.end);
    size_t alike = 0;
    for (size_t i = first; i < end; i++) alike += all[i].joint == mention->joint;
    return alike < 2 || 4 * alike < end - first;
}

/* Where moves name both their squares, each square but the ends stands exactly twice. */
static void check_moves(const kn_mentions *found, kn_slice list, size_t repeats,
                        kn_reading *reading) {
    const kn_mention *all = found->all;
    bool names_both = 3 * repeats >= list.end - list.first - 2;
    for (size_t i = list.first + 2; i < list.end && repeats; i++) {
        bool is_broken = names_both
                             ? all[i].is_again == all[i - 1].is_again
                             : !all[i].is_again && is_led_by_from(found->contest->passage, &all[i]);
        if (is_broken) kn_doubt_item(reading, KN_BROKEN_MOVE, all[i].first);
    }
}

/* ---- Labels ---- */

/* The number that stands so many numbers before a mention, and after the one before; or NULL. */
static const kn_lex_item *number_before(const kn_mentions *found, kn_slice list, size_t index,
                                        size_t skipped) {
    const kn_passage *passage = found->contest->passage;
    const kn_mention *mention = &found->all[index];
    size_t least = index > 0 ? mention[-1].last + 1 : 0;
    if (index == list.first || mention->gap < KN_GAP || passage->lines[mention->line].numbers > 1)
        least = KN_MAX(least, passage->lines[mention->line].first);
    for (size_t i = mention->first; i > least; i--)
        if (passage->items[i - 1].kind == KN_ITEM_NUMBER && skipped-- == 0)
            return &passage->items[i - 1];
    return NULL;
}

const kn_lex_item *kn_number_after(const kn_mentions *found, size_t index, size_t end) {
    const kn_lex_item *items = found->contest->passage->items;
    if (index + 1 < found->count) end = KN_MIN(end, found->all[index + 1].first);
    for (size_t i = found->all[index].last + 1; i < end; i++)
        if (items[i].kind == KN_ITEM_NUMBER) return &items[i];
    return NULL;
}

/* A label is one of the last few numbers before its square, or the first after it on its line. */
enum { PLACE_AFTER = 3 };

static const kn_lex_item *label_at(const kn_mentions *found, kn_slice list, size_t index,
                                   size_t place) {
    const kn_mention *mention = &found->all[index];
    if (place == PLACE_AFTER)
        return kn_number_after(found, index, found->contest->passage->lines[mention->line].end);
    bool has_lead = index == list.first || mention[-1].last + 1 < mention->first;
    return has_lead ? number_before(found, list, index, place) : NULL;
}

typedef struct labels {
    size_t count, ordinals;
    size_t by_steps, by_one, by_both, same; /* how each goes on from the one before */
    size_t stray;                           /* the first item that does not go on with the steps */
} labels;

static labels survey_labels(const kn_mentions *found, kn_slice list, size_t place) {
    labels seen = {0};
    const kn_lex_item *before = NULL;
    int64_t steps = 0;
    for (size_t i = list.first; i < list.end; i++) {
        steps += !found->all[i].is_again;
        const kn_lex_item *label = label_at(found, list, i, place);
        if (!label) continue;
        int64_t rise = before ? label->value - before->value : 0;
        seen.by_steps += before && rise == steps;
        seen.by_one += rise == 1;
        seen.by_both += rise == 1 && steps == 1;
        seen.same += before && rise == 0;
        if (before && rise != steps && !seen.stray)
            seen.stray = (size_t)(label - found->contest->passage->items);
        seen.ordinals += label->is_ordinal;
        seen.count++;
        before = label;
        steps = 0;
    }
    return seen;
}

/* Labels count the steps, or else lines or pairs of steps. Numbers that mostly count, or are
 * written as ordinals, must do so always. Returns how many count up. */
static size_t check_labels(const kn_mentions *found, kn_slice list, kn_reading *reading) {
    size_t stray = 0;
    for (size_t place = 0; place <= PLACE_AFTER && !(stray && place == PLACE_AFTER); place++) {
        labels seen = survey_labels(found, list, place);
        if (seen.count < 2) {
            place = KN_MAX(place, PLACE_AFTER - 1);
            continue;
        }
        size_t rises = seen.count - 1;
        if (seen.by_steps == rises || (seen.by_one == rises && !seen.by_both)) return seen.count;
        bool are_labels = 2 * seen.ordinals > seen.count + 1 ||
                          (rises > 2 && 2 * KN_MAX(seen.by_steps, seen.by_one) > rises);
        if (are_labels && seen.same < rises && !stray) stray = seen.stray;
    }
    if (stray) kn_doubt_item(reading, KN_WRONG_LABEL, stray);
    return 0;
}

bool kn_order_by_labels(const kn_mentions *found, kn_slice list, uint32_t *order) {
    size_t count = list.end - list.first;
    for (int is_after = 0; is_after < 2; is_after++) {
        size_t placed = 0;
        /* The steps count from 0 or from 1, so there is one place to spare. */
        for (size_t step = 0; step <= count; step++) order[step] = KN_NO_MENTION;
        for (size_t i = list.first; i < list.end; i++, placed++) {
            const kn_lex_item *label =
                is_after ? kn_number_after(found, i, found->contest->passage->item_count)
                         : number_before(found, list, i, 0);
            if (!label || (uint64_t)label->value > count || order[label->value] != KN_NO_MENTION)
                break;
            order[label->value] = (uint32_t)i;
        }
        bool is_from_one = order[0] == KN_NO_MENTION;
        if (placed < count || (!is_from_one && order[count] != KN_NO_MENTION)) continue;
        for (size_t step = 0; step < count; step++) order[step] = order[step + is_from_one];
        return true;
    }
    return false;
}

void kn_check_pattern(const kn_mentions *found, kn_slice list, kn_reading *reading) {
    const kn_mention *all = found->all;
    size_t repeats = 0, joints = 0, changes = 0;
    bool has_leads = false;
    reading->is_regular = true;
    for (size_t i = list.first + 1; i < list.end; i++) {
        repeats += all[i].is_again;
        joints += all[i].joint != 0;
        changes +=
            i > list.first + 1 && all[i].joint != all[i - 1].joint && all[i].gap != KN_NEW_LINE;
        has_leads |= all[i - 1].last + 1 < all[i].first;
        if (all[i].joint && reading->is_regular) reading->is_regular = !kn_is_odd(found, list, i);
    }
    check_moves(found, list, repeats, reading);
    size_t labelled = has_leads ? check_labels(found, list, reading) : 0;
    reading->items_used += labelled;
    reading->has_labels = labelled > 0;
    const kn_lex_item *last = &found->contest->passage->items[all[list.end - 1].last];
    reading->spells_moves = repeats > 0;
    reading->is_in_sentence = !last->ends_clause && kn_is_word(last + 1);
    reading->is_plain &= joints == 0;
    reading->is_unmistakable &= changes <= KN_MOST_IN_TITLE;
    reading->is_unmistakable |= repeats > KN_MOST_IN_TITLE && !reading->doubt.kind;
}
