/* Input line by line, whether lines end in LF, CRLF or CR. Memory grows only with the longest line
 * that is really there. */
#ifndef KN_TEXT_LINES_H
#define KN_TEXT_LINES_H

#include "text/input.h"

/* This many bytes after a line may be read, so that vectors need no special case for its end. */
enum { KN_LINE_SLACK = 64 };

typedef struct kn_line {
    const char *text; /* NULL at the end of the input; valid until the next read */
    size_t size;      /* without the line's ending */
    bool goes_on;     /* only a piece: the next read gives more of this line */
} kn_line;

typedef struct kn_lines {
    kn_input input;
    uint64_t number; /* of the last line read, from 1 */
    char *buffer;
    size_t capacity, at, filled;
    char ending; /* 0 until the first one is met */
    bool ended, mid_line;
} kn_lines;

void kn_lines_open(kn_lines *lines, knight_job *job, knight_source source);
void kn_lines_close(kn_lines *lines);

knight_status kn_read_line(kn_lines *lines, kn_line *line);

/* The same in constant memory: a long line comes in pieces. */
knight_status kn_read_piece(kn_lines *lines, kn_line *piece);

/* The text after the last line, as far as it has come in, for a reader that knows how its next
 * lines look. It is empty if lines end in CR alone. KN_LINE_SLACK zeros follow any other. */
static inline kn_line kn_text_at_hand(const kn_lines *lines) {
    if (lines->ending != '\n' || lines->mid_line) return (kn_line){0};
    return (kn_line){.text = lines->buffer + lines->at, .size = lines->filled - lines->at};
}

/* Counts so many whole lines of that text as read. */
static inline void kn_pass_lines(kn_lines *lines, uint64_t count, size_t size) {
    lines->at += size;
    lines->number += count;
}

enum { KN_LONGEST_INPUT_NAME = 300 };

/* Sets the message "NAME:LINE:COLUMN: cause". */
void kn_explain_at(const kn_lines *lines, uint64_t line, uint64_t column, const char *format, ...)
    KN_PRINTF(4);
#define KN_BAD_TEXT(...) (kn_explain_at(__VA_ARGS__), KNIGHT_BAD_INPUT)

#endif
