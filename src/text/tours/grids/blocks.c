/* Finds the rows of grids: lines, or lists within a list. */
#include "base/memory.h"
#include "text/tours/grids/table.h"

/* Fewer cells than this in a line of words are more likely a size or a square. */
enum { NARROWEST_GRID = 3 };

/* The longest run of a line's items that has no word in it, less any label. */
static kn_row cells_of_line(const kn_passage *passage, size_t index) {
    const kn_item_line *line = &passage->lines[index];
    kn_row longest = {line->first, line->words ? line->first : line->end, (uint32_t)index,
                      line->ends_open};
    for (uint32_t first = line->first, i = first; line->words && i < line->end; i++) {
        if (passage->items[i].kind == KN_ITEM_WORD) first = i + 1;
        if (i + 1 - first >= longest.end - longest.first)
            longest.first = first, longest.end = i + 1;
    }
    const kn_lex_item *first = &passage->items[longest.first];
    for (uint32_t i = 0; i < 2 && longest.first + i + 2 < longest.end; i++)
        if (first[i].is_label && !first[i + 1].is_label) {
            longest.first += i + 1;
            break;
        }
    return longest;
}

static size_t width_of(kn_row row) { return row.end - row.first; }

static bool has_cells(const kn_contest *contest, kn_row row) {
    const kn_passage *passage = contest->passage;
    if (contest->is_settled[row.line] || passage->lines[row.line].names) return false;
    for (size_t i = row.first; i < row.end; i++)
        if (passage->items[i].kind <= KN_ITEM_MARK) return true;
    return false;
}

static knight_status add_row(const kn_contest *contest, kn_row row, kn_block *block) {
    if (block->count == block->capacity)
        KN_TRY(kn_reserve(contest->inquiry->job, &block->rows, &block->capacity, block->count + 1,
                          sizeof row));
    block->rows[block->count++] = row;
    return KNIGHT_OK;
}

/* Semicolons part rows, as in "1 4 7; 6 9 2", unless they part cells. */
static knight_status add_line(const kn_contest *contest, kn_row line, kn_block *block) {
    const kn_lex_item *items = contest->passage->items;
    size_t semicolons = 0;
    for (size_t i = line.first + 1; i < line.end; i++) semicolons += items[i].follows_semicolon;
    for (uint32_t i = line.first + 1;
         semicolons && 2 * semicolons + 1 < width_of(line) && i < line.end; i++) {
        if (!items[i].follows_semicolon) continue;
        KN_TRY(add_row(contest, (kn_row){line.first, i, line.line, false}, block));
        line.first = i;
        semicolons--;
    }
    return add_row(contest, line, block);
}

/* Any words may stand round the cells of a row, if the row above has the same, or as many cells. */
static bool goes_on_with(const kn_passage *passage, kn_row above, kn_row row) {
    return passage->lines[above.line].wording == passage->lines[row.line].wording ||
           (width_of(above) == width_of(row) && width_of(row) >= NARROWEST_GRID);
}

/* Adds the rows from `*line` up to an empty line, or one that is no row. */
static knight_status add_paragraph(const kn_contest *contest, size_t *line, kn_block *block) {
    const kn_passage *passage = contest->passage;
    for (kn_row above = {0}; *line < passage->line_count; ++*line) {
        if (passage->lines[*line].is_rule) continue;
        kn_row row = cells_of_line(passage, *line);
        if (!has_cells(contest, row) || (above.end && !goes_on_with(passage, above, row))) break;
        KN_TRY(add_line(contest, row, block));
        above = row;
    }
    return KNIGHT_OK;
}

typedef struct steps {
    size_t count, ones;
    int64_t most;
} steps;

static steps steps_in(const kn_passage *passage, const kn_row *rows, size_t count) {
    steps found = {0};
    for (const kn_row *row = rows; row < rows + count; row++)
        for (const kn_lex_item *item = passage->items + row->first;
             item < passage->items + row->end; item++) {
            if (item->kind != KN_ITEM_NUMBER || item->value <= 0) continue;
            found.count++;
            found.ones += item->value == 1;
            found.most = KN_MAX(found.most, item->value);
        }
    return found;
}

/* Whether the first of two rows ends a tour, and the second may begin another. Whole tours of one
 * board have a multiple of their last step in steps; a row of sums has larger numbers. */
static bool is_seam_of(const kn_contest *contest, steps above, const kn_row rows[2]) {
    steps last = steps_in(contest->passage, &rows[0], 1);
    steps next = steps_in(contest->passage, &rows[1], 1);
    int64_t most = KN_MAX(above.most, last.most);
    if (kn_accepts_any_path(contest->inquiry) || next.most <= 0 || next.most > most) return false;
    return (above.count + last.count) % (uint64_t)most == 0;
}

/* An empty line does not end a grid whose rows are all spaced out, nor one that has room for the
 * steps after it. */
static knight_status join_paragraphs(const kn_contest *contest, size_t *line, kn_block *block) {
    const kn_passage *passage = contest->passage;
    size_t top = block->count - 1; /* below any size or title */
    while (top > 0 && width_of(block->rows[top - 1]) == width_of(block->rows[top])) top--;
    steps above = steps_in(passage, block->rows + top, block->count - top);
    bool is_spaced = block->count == top + 1;
    for (size_t paragraphs = 1;; paragraphs++) {
        size_t next = *line, count = block->count;
        while (next < passage->line_count && passage->lines[next].first == passage->lines[next].end)
            next++;
        if (next == *line || next == passage->line_count) return KNIGHT_OK;
        KN_TRY(add_paragraph(contest, &next, block));
        if (block->count == count) return KNIGHT_OK;

        const kn_row *first = &block->rows[count];
        steps below = steps_in(passage, first, block->count - count);
        int64_t most = KN_MAX(above.most, below.most);
        bool is_seam =
            paragraphs > 1 && block->count == count + 2 && is_seam_of(contest, above, first);
        is_spaced &= (block->count == count + 1 || is_seam) &&
                     !(paragraphs == 1 && above.ones && below.ones);
        bool has_room = above.count && below.count && above.count + below.count <= (uint64_t)most &&
                        !(above.ones && below.ones);
        if (width_of(first[-1]) != width_of(*first) || !goes_on_with(passage, first[-1], *first) ||
            !(is_spaced || has_room)) {
            block->count = count;
            return KNIGHT_OK;
        }
        above = (steps){above.count + below.count, above.ones + below.ones, most};
        *line = next;
    }
}

/* A short cut: lines of two numbers that soon repeat are a list of squares, however long it is. */
static size_t past_pairs(const kn_passage *passage, size_t first) {
    enum { SAMPLE = 8, FEWEST_REPEATS = 4 };
    size_t end = first, repeats = 0;
    while (end < passage->line_count && end < first + SAMPLE && kn_is_pair(&passage->lines[end]))
        end++;
    if (end < first + SAMPLE) return first;
    const kn_lex_item *numbers = &passage->items[passage->lines[first].first];
    for (size_t i = 0; i < 2 * SAMPLE; i++) {
        size_t earlier = 0;
        while (numbers[earlier].value != numbers[i].value) earlier++;
        repeats += earlier < i && numbers[i].value > 0;
    }
    if (repeats < FEWEST_REPEATS) return first;
    while (end < passage->line_count && kn_is_pair(&passage->lines[end])) end++;
    return end;
}

knight_status kn_next_block_of_lines(const kn_contest *contest, size_t *line, kn_block *block) {
    const kn_passage *passage = contest->passage;
    while (*line < passage->line_count) {
        block->count = 0;
        if (!contest->inquiry->layout) *line = past_pairs(passage, *line);
        KN_TRY(add_paragraph(contest, line, block));
        if (block->count == 0) {
            *line += *line < passage->line_count;
            continue;
        }
        KN_TRY(join_paragraphs(contest, line, block));
        const kn_row *row = block->rows;
        if (!passage->lines[row->line].words || width_of(*row) >= NARROWEST_GRID) return KNIGHT_OK;
    }
    block->count = 0;
    return KNIGHT_OK;
}

/* The end of the cells in the brackets that open at this item; or 0 if they hold anything else. */
static uint32_t end_of_brackets(const kn_passage *passage, size_t first) {
    for (size_t i = first; i < passage->item_count; i++) {
        const kn_lex_item *item = &passage->items[i];
        if (item->kind > KN_ITEM_EMPTY || item->opens != (i == first)) break;
        if (item->closes) return (uint32_t)i + 1;
    }
    return 0;
}

knight_status kn_next_block_in_brackets(const kn_contest *contest, size_t *item, kn_block *block) {
    const kn_passage *passage = contest->passage;
    block->count = 0;
    size_t line = *item < passage->item_count ? kn_line_of(passage, *item) : 0;
    while (*item < passage->item_count) {
        while (*item >= passage->lines[line].end) line++;
        bool is_open = !contest->is_settled[line] && passage->lines[line].has_opening;
        uint32_t end = is_open ? end_of_brackets(passage, *item) : 0;
        /* "[3][4] =" is no row, and neither is "[1][4][7]". */
        bool is_row = end && !passage->items[end - 1].is_label && (block->count || end > *item + 1);
        if (is_row)
            KN_TRY(add_row(contest, (kn_row){(uint32_t)*item, end, (uint32_t)line, false}, block));
        *item = is_row ? end : is_open ? *item + 1 : passage->lines[line].end;
        if (is_row && !passage->items[end - 1].ends_list) continue;
        if (block->count > 1) return KNIGHT_OK;
        block->count = 0;
    }
    if (block->count == 1) block->count = 0;
    return KNIGHT_OK;
}
