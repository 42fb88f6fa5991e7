#include "text/tours/passage.h"

#include <string.h>
#include <strings.h>

#include "base/memory.h"

void kn_keep_lines(kn_passage *passage, size_t first, size_t end) {
    assert(first <= end && end <= passage->line_count);
    if (first == end) {
        passage->size = passage->item_count = passage->line_count = 0;
        passage->is_open = false;
        return;
    }
    const kn_item_line top = passage->lines[first];
    size_t text_end = end < passage->line_count ? passage->lines[end].text : passage->size;
    passage->size = 1 + text_end - top.text;
    passage->item_count = passage->lines[end - 1].end - top.first;
    passage->line_count = end - first;
    if (first == 0) return;
    memmove(passage->text + 1, passage->text + top.text, passage->size - 1);
    memmove(passage->items, passage->items + top.first, passage->item_count * sizeof(kn_lex_item));
    for (size_t i = 0; i < passage->line_count; i++) {
        passage->lines[i] = passage->lines[first + i];
        passage->lines[i].text -= top.text - 1;
        passage->lines[i].first -= top.first;
        passage->lines[i].end -= top.first;
    }
}

void kn_passage_free(kn_passage *passage) {
    kn_free(passage->text);
    kn_free(passage->items);
    kn_free(passage->lines);
}

size_t kn_line_of(const kn_passage *passage, size_t item) {
    assert(item < passage->item_count);
    size_t low = 0, high = passage->line_count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (item < passage->lines[middle].end)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

const char *kn_text_of(const kn_passage *passage, size_t item) {
    const kn_item_line *line = &passage->lines[kn_line_of(passage, item)];
    return passage->text + line->text + passage->items[item].column;
}

bool kn_item_is(const kn_passage *passage, size_t item, const char *word) {
    return passage->items[item].width == strlen(word) &&
           strncasecmp(kn_text_of(passage, item), word, strlen(word)) == 0;
}

bool kn_square_at(const kn_passage *passage, size_t index, size_t first) {
    const kn_item_line *line = &passage->lines[index];
    const kn_lex_item *item = &passage->items[first];
    if (item->kind == KN_ITEM_NAME) return true;
    if (item->kind != KN_ITEM_NUMBER || item->ends_clause) return false;
    if (item[1].sense == KN_SENSE_COLUMN ||
        (item[1].kind == KN_ITEM_LETTER && item[1].value == 'y'))
        return !item[1].ends_clause && item[2].kind == KN_ITEM_NUMBER;
    if (item[1].kind != KN_ITEM_NUMBER || item[1].opens) return false;
    if (item->opens && item[1].closes) return true;
    bool is_pair = item[1].ends_clause || item[1].is_label || item[2].kind != KN_ITEM_NUMBER;
    if (first == line->first) return line->end == first + 2 && item[1].follows_comma;
    bool is_in_run = kn_is_value(&item[-1]) && !item[-1].closes;
    if (!is_pair || is_in_run || kn_is_title(&item[-1])) return false;
    bool has_comma = item[1].follows_comma && item[1].width < 3; /* and is no "1,000" */
    return has_comma || item[-1].is_label || item[-1].sense == KN_SENSE_TO ||
           item[-1].sense == KN_SENSE_FROM;
}
