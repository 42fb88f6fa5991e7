#include "text/tours/feed.h"

#include <string.h>

#include "base/memory.h"

kn_line kn_split_line(kn_line *rest, bool has_escapes) {
    const char *first = rest->text, *at = first, *end = first + rest->size;
    for (; at < end && *at != '\n'; at++) {
        if (!has_escapes || *at != '\\' || at + 1 == end) continue;
        if (at[1] == 'n') break;
        at++;
    }
    const char *next = at + (at < end) + (at < end && *at == '\\');
    *rest = (kn_line){at < end ? next : NULL, (size_t)(end - next), false};
    return (kn_line){first, (size_t)(at - first), false};
}

static void follow_thoughts(kn_feed *feed, kn_line line) {
    static const char opening[] = "<think>", closing[] = "</think>";
    if (memmem(line.text, KN_MIN(line.size, strlen(opening)), opening, strlen(opening)))
        feed->is_thinking = feed->is_thought = true;
    const char *at = memmem(line.text, line.size, closing, strlen(closing));
    if (!at) return;
    feed->is_thinking = false;
    for (at += strlen(closing); at < line.text + line.size; at++) feed->is_thought &= *at == ' ';
}

knight_status kn_next_line(kn_feed *feed, kn_line *line) {
    *line = feed->held;
    feed->held.text = NULL;
    if (!line->text && feed->file) KN_TRY(kn_read_line(feed->file, line));
    if (!line->text && feed->rest.text) *line = kn_split_line(&feed->rest, feed->has_escapes);
    if (feed->file) feed->number = feed->file->number;
    feed->is_thought = feed->is_thinking;
    if (!line->text || !kn_may_hold_markup(*line)) return KNIGHT_OK;
    if (feed->file) follow_thoughts(feed, *line);
    KN_TRY(kn_reserve(feed->job, &feed->clean, &feed->capacity, line->size, 1));
    line->text = memmove(feed->clean, line->text, line->size);
    line->size = kn_strip_markup(feed->clean, line->size, feed->hole_marks);
    return KNIGHT_OK;
}
