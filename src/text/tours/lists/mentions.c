#include "text/tours/lists/mentions.h"

#include "base/memory.h"

/* A line with more numbers is a row or a list, and no single step. */
enum { LONGEST_RECORD = 12, LONGEST_INLINE_RECORD = 5 };

static inline knight_status add(kn_mentions *found, size_t line, size_t first, size_t last) {
    const kn_passage *passage = found->contest->passage;
    const kn_lex_item *items = passage->items;
    /* Room for all at once saves copying a long list; memory is used only once it is touched. */
    assert(found->count < passage->item_count / found->rule.width);
    if (found->count == found->capacity)
        KN_TRY(kn_reserve(found->contest->inquiry->job, &found->all, &found->capacity,
                          passage->item_count / found->rule.width + 1, sizeof *found->all));
    if (found->count) line = KN_MAX(line, found->all[found->count - 1].line);
    while (first >= passage->lines[line].end) line++;
    kn_mention *mention = &found->all[found->count++];
    *mention = (kn_mention){
        {items[first].value, 0}, (uint32_t)first, (uint32_t)last, .line = (uint32_t)line};
    if (items[first].kind == KN_ITEM_NAME) {
        mention->square[0] = -(items[first].value % KN_RANKS);
        mention->square[1] = items[first].value / KN_RANKS;
    } else if (items[first].kind == KN_ITEM_LETTER) {
        mention->square[0] = -items[last].value;
        mention->square[1] = items[first].value - 'a';
    } else if (last != first) {
        bool col_is_first =
            first > passage->lines[line].first && items[first - 1].sense == KN_SENSE_COLUMN;
        mention->square[col_is_first] = items[first].value;
        mention->square[!col_is_first] = items[last].value;
    }
    return KNIGHT_OK;
}

/* As in "{a, 1}". */
static bool is_split_name(const kn_lex_item *item) {
    return item->kind == KN_ITEM_LETTER && item->opens && !item->ends_clause &&
           kn_is_value(&item[1]) && item[1].closes;
}

static knight_status find_names(kn_mentions *found, size_t line) {
    const kn_passage *passage = found->contest->passage;
    for (size_t i = passage->lines[line].first; i < passage->lines[line].end; i++) {
        if (passage->items[i].kind == KN_ITEM_NAME) KN_TRY(add(found, line, i, i));
        if (is_split_name(&passage->items[i])) KN_TRY(add(found, line, i, i + 1));
    }
    return KNIGHT_OK;
}

/* The brackets may close on a later line. */
static knight_status find_in_brackets(kn_mentions *found, size_t line) {
    const kn_passage *passage = found->contest->passage;
    const kn_lex_item *items = passage->items;
    for (size_t opening = passage->lines[line].first; opening < passage->lines[line].end;
         opening++) {
        size_t numbers[2], count = 0;
        for (size_t i = opening; i < passage->item_count && items[i].opens == (i == opening); i++) {
            if (items[i].kind == KN_ITEM_NUMBER && count == 2) break;
            if (items[i].kind == KN_ITEM_NUMBER) numbers[count++] = i;
            if (items[i].closes && count == 2) KN_TRY(add(found, line, numbers[0], numbers[1]));
            if (items[i].closes) break;
        }
    }
    return KNIGHT_OK;
}

/* ---- Numbers without brackets ---- */

static knight_status take_all(kn_mentions *found, size_t line, const uint32_t *values,
                              size_t count) {
    size_t width = found->rule.width;
    for (size_t i = count % width; i < count; i += width)
        KN_TRY(add(found, line, values[i], values[i + width - 1]));
    return KNIGHT_OK;
}

/* The word "column" is part of a square. An odd one out may be a count too, as in "4,4 25 Felder".
 */
static knight_status take_runs(kn_mentions *found, size_t line, const uint32_t *values,
                               size_t count) {
    const kn_lex_item *items = found->contest->passage->items;
    for (size_t first = 0, end = 1; first < count; end++) {
        bool goes_on = end < count;
        for (size_t i = values[end - 1] + 1; goes_on && i < values[end]; i++)
            goes_on = items[i].sense == KN_SENSE_COLUMN || items[i].value == KN_CELL_DASH ||
                      items[i].value == KN_CELL_DOT;
        if (goes_on) continue;
        const kn_lex_item *last = &items[values[end - 1]];
        bool ends_with_count = (end - first) % 2 && end - first > 1 && !last->ends_clause &&
                               kn_is_word(&last[1]) && last->value > last[-1].value &&
                               !last->follows_comma;
        KN_TRY(take_all(found, line, values + first, end - first - ends_with_count));
        first = end;
    }
    return KNIGHT_OK;
}

static knight_status take_records(kn_mentions *found, size_t line, const uint32_t *values,
                                  size_t count) {
    kn_mention_rule rule = found->rule;
    size_t size = rule.taken * rule.width;
    for (size_t first = rule.offset; first + size <= count; first += rule.fields) {
        KN_TRY(take_all(found, line, values + first, size));
        found->in_records += rule.taken;
    }
    return KNIGHT_OK;
}

/* The first value of a line, and how many it has. */
static size_t count_values(const kn_passage *passage, size_t line, int64_t *first) {
    size_t count = 0;
    for (size_t i = passage->lines[line].end; i-- > passage->lines[line].first;) {
        if (!kn_is_value(&passage->items[i])) continue;
        *first = passage->items[i].value;
        count++;
    }
    return count;
}

/* Whether the first value of the later line goes on from that of the earlier: by a line, or by the
 * squares on it. */
static bool counts_on(const kn_passage *passage, size_t earlier, size_t later) {
    int64_t one = 0, next = 0;
    if (earlier >= passage->line_count || later >= passage->line_count) return false;
    size_t count = count_values(passage, earlier, &one);
    return count > 1 && count_values(passage, later, &next) > 1 &&
           (next == one + 1 || next == one + (int64_t)count - 1);
}

/* A list that numbers its squares from 0 may also follow its length. */
static bool has_index(const kn_passage *passage, size_t line, const uint32_t *values,
                      size_t count) {
    size_t above = line - 1, below = line + 1;
    above -= above < line && passage->lines[above].numbers == 0;
    below += below < passage->line_count && passage->lines[below].numbers == 0;
    if (counts_on(passage, above, line) || counts_on(passage, line, below)) return true;
    bool has_zero = false;
    for (size_t i = 1; i < count; i++) has_zero |= passage->items[values[i]].value == 0;
    return has_zero && count > LONGEST_RECORD &&
           passage->items[*values].value == (int64_t)count - 1;
}

/* Of many records on one line, the first or the last field must count them. A few may be the
 * columns in which a list is set. */
static bool are_records(const kn_mentions *found, size_t count) {
    enum { MOST_COLUMNS = 4 };
    const kn_lex_item *items = found->contest->passage->items;
    size_t fields = found->rule.fields;
    if (count == fields) return true;
    if (count % fields || found->rule.taken > 1) return false;
    size_t i = (found->rule.offset ? 0 : fields - 1) + fields;
    while (i < count && items[found->values[i]].value == items[found->values[i - fields]].value + 1)
        i += fields;
    return i >= count || count <= MOST_COLUMNS * fields;
}

static knight_status take_clause(kn_mentions *found, size_t line, size_t count, bool is_first) {
    kn_mention_rule rule = found->rule;
    const uint32_t *values = found->values;
    if (rule.source == KN_FROM_INDEXED && is_first &&
        has_index(found->contest->passage, line, values, count))
        return take_all(found, line, values + 1, count - 1);
    if (rule.source == KN_FROM_RECORDS && are_records(found, count))
        return take_records(found, line, values, count);
    bool is_whole = rule.source == KN_FROM_CLAUSES || rule.width == 1 ||
                    (rule.source == KN_FROM_RECORDS && count == rule.width);
    return (is_whole ? take_all : take_runs)(found, line, values, count);
}

static knight_status add_value(kn_mentions *found, size_t place, size_t item) {
    if (place == found->value_capacity)
        KN_TRY(kn_reserve(found->contest->inquiry->job, &found->values, &found->value_capacity,
                          place + 1, sizeof *found->values));
    found->values[place] = (uint32_t)item;
    return KNIGHT_OK;
}

/* A label ends a clause where a list follows it, as in "a 5 by 5 board: 0 7 4", but not in
 * "row: 1, col: 2". */
static bool ends_clause(const kn_lex_item *item) {
    if (item->ends_clause || !item->is_label) return item->ends_clause;
    return item->kind == KN_ITEM_WORD && item->sense != KN_SENSE_COLUMN &&
           item[1].kind == KN_ITEM_NUMBER && !item[1].ends_clause && kn_is_value(&item[2]);
}

/* A square goes on to the next line if that gives its column. Then this moves `*line` there. */
static knight_status find_in_clauses(kn_mentions *found, size_t *line) {
    const kn_passage *passage = found->contest->passage;
    const kn_item_line *text = &passage->lines[*line];
    bool goes_on = *line + 1 < passage->line_count && text->numbers == 1 && text[1].numbers == 1 &&
                   passage->items[text[1].first].sense == KN_SENSE_COLUMN;
    bool is_first = true;
    for (size_t i = text->first, count = 0; i < text[goes_on].end; i++) {
        if (kn_is_value(&passage->items[i])) KN_TRY(add_value(found, count++, i));
        if (count == 0 || !ends_clause(&passage->items[i]) || (goes_on && i < text->end)) continue;
        KN_TRY(take_clause(found, *line, count, is_first));
        is_first = false;
        count = 0;
    }
    *line += goes_on;
    return KNIGHT_OK;
}

/* Lines of one number each, whose wording comes again with each record. Moves `*line` to the last.
 */
static knight_status find_in_column(kn_mentions *found, size_t *line) {
    const kn_passage *passage = found->contest->passage;
    uint32_t wordings[LONGEST_INLINE_RECORD] = {0};
    size_t count = 0, fields = found->rule.fields, first = *line;
    assert(fields > 0 && fields <= LONGEST_INLINE_RECORD);
    for (size_t i = first, field = 0; i < passage->line_count && !found->contest->is_settled[i];
         i++) {
        const kn_item_line *text = &passage->lines[i];
        if (text->numbers == 0 && !kn_is_blank(text)) continue;
        if (text->numbers != 1 || (count >= fields && wordings[field] != text->wording)) break;
        size_t item = text->first;
        while (passage->items[item].kind != KN_ITEM_NUMBER) item++;
        wordings[field] = text->wording;
        field = field + 1 < fields ? field + 1 : 0;
        KN_TRY(add_value(found, count++, item));
        if (count > 2 * fields) *line = i;
    }
    return count > 2 * fields ? take_records(found, first, found->values, count) : KNIGHT_OK;
}

knight_status kn_find_mentions(kn_mentions *found, kn_mention_rule rule) {
    const kn_passage *passage = found->contest->passage;
    found->rule = rule;
    found->count = 0;
    found->in_records = 0;
    for (size_t line = 0; line < passage->line_count; line++) {
        const kn_item_line *text = &passage->lines[line];
        if (found->contest->is_settled[line]) continue;
        if (rule.source == KN_FROM_NAMES)
            KN_TRY(text->names || text->has_opening ? find_names(found, line) : KNIGHT_OK);
        else if (rule.source == KN_FROM_BRACKETS)
            KN_TRY(text->has_opening ? find_in_brackets(found, line) : KNIGHT_OK);
        else if (rule.source == KN_FROM_COLUMN)
            KN_TRY(text->numbers == 1 ? find_in_column(found, &line) : KNIGHT_OK);
        else if (text->numbers)
            KN_TRY(find_in_clauses(found, &line));
    }
    /* A rule whose records are the exception adds nothing to the others. */
    if (rule.fields && 2 * found->in_records < found->count) found->count = 0;
    kn_describe_joints(found);
    return KNIGHT_OK;
}

uint32_t kn_record_sizes(const kn_contest *contest) {
    uint32_t seen = 0, sizes = 0;
    for (size_t line = 0, count = 0; line < contest->passage->line_count; line++) {
        const kn_item_line *text = &contest->passage->lines[line];
        for (size_t i = text->first; i < text->end && text->numbers && !contest->is_settled[line];
             i++) {
            count += kn_is_value(&contest->passage->items[i]);
            if (count == 0 || !ends_clause(&contest->passage->items[i])) continue;
            uint32_t size = count <= LONGEST_RECORD ? 1U << count : 0;
            sizes |= seen & size;
            seen |= size;
            for (size_t fields = 2; fields <= LONGEST_INLINE_RECORD && fields < count; fields++)
                sizes |= (uint32_t)(count % fields == 0) << fields;
            count = 0;
        }
    }
    return sizes;
}
