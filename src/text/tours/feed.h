/* The lines of a file, or of a text within one of its lines, without their markup. */
#ifndef KN_TEXT_TOURS_FEED_H
#define KN_TEXT_TOURS_FEED_H

#include "text/tokens.h"

typedef struct kn_feed {
    knight_job *job;
    const char *hole_marks; /* these are never taken for markup */
    kn_lines *file;         /* NULL for a text */
    kn_line rest;           /* of the text */
    bool has_escapes;       /* its lines end in "\n", as two characters */

    uint64_t number;  /* in the file, of the last line that was given */
    kn_line held;     /* the line to give next, if there is one */
    bool is_thinking; /* between a model's <think> and </think> */
    bool is_thought;  /* all of the last line is */
    char *clean;
    size_t capacity;
} kn_feed;

/* Its text is NULL past the last line, and valid until the next call. */
knight_status kn_next_line(kn_feed *feed, kn_line *line);

/* Has the line that was read last, by the feed or straight from the file, given again. */
static inline void kn_put_back(kn_feed *feed, kn_line line) { feed->held = line; }

/* Takes the first line off a text. After the last, the rest is NULL. */
kn_line kn_split_line(kn_line *rest, bool has_escapes);

/* markup.c: takes terminal colours out of a line, and blanks its tags, Markdown emphasis and TeX
 * commands. Returns the new size. */
size_t kn_strip_markup(char *text, size_t size, const char *hole_marks);
bool kn_may_hold_markup(kn_line line);

#endif
