/* Some lines of text, cut into items. The lexer refuses nothing and decides nothing about tours:
 * whatever is no number, mark, name or word is punctuation, and is noted on the items beside it. */
#ifndef KN_TEXT_TOURS_PASSAGE_H
#define KN_TEXT_TOURS_PASSAGE_H

#include <assert.h>

#include "text/tours/cells.h"

typedef enum kn_item_kind {
    KN_ITEM_NUMBER,
    KN_ITEM_MARK,   /* a hole or a gap; `value` is its cell, or KN_LAST_STEP */
    KN_ITEM_EMPTY,  /* nothing, between two separators */
    KN_ITEM_LETTER, /* the label of an axis, or a short word; `value` is it, in lower case */
    KN_ITEM_NAME,   /* `value` is KN_RANKS * file + rank, with files from 0 */
    KN_ITEM_WORD    /* `value` is a hash */
} kn_item_kind;

#define KN_RANKS INT64_C(10000000000)
#define KN_FARTHEST_NUMBER (2 * KNIGHT_MAX_COORDINATE) /* any number beyond is held as one more */
#define KN_LAST_STEP INT64_MIN                         /* "end", in place of a grid's last number */

/* The few words that say something about the square after them. */
typedef enum kn_sense {
    KN_SENSE_NONE,
    KN_SENSE_COLUMN,   /* "col" */
    KN_SENSE_FROM,     /* "from", "start" */
    KN_SENSE_TO,       /* "to", "then" */
    KN_SENSE_NOT,      /* "not" */
    KN_SENSE_STEP,     /* "move", "last" */
    KN_SENSE_TITLE,    /* "tour" */
    KN_SENSE_COUNT,    /* "size", "case" */
    KN_SENSE_POSITION, /* a FEN tag; `value` names the far corner, and the knight's name follows */
    KN_SENSE_DIMENSION /* of a TSPLIB tour; `value` is its number of squares */
} kn_sense;

typedef struct kn_lex_item {
    int64_t value;
    uint32_t column; /* from 0 */
    uint8_t width;   /* or UINT8_MAX */
    uint8_t kind, sense;
    bool follows_comma : 1, follows_semicolon : 1;
    bool opens : 1, closes : 1; /* a bracket comes before it; after it */
    bool ends_list : 1;         /* two come after it */
    bool is_ordinal : 1;        /* a number that counts steps or rows, as in "3." or "3:" */
    bool is_label : 1;          /* a colon or an equals sign follows */
    bool ends_clause : 1;
} kn_lex_item;

typedef struct kn_item_line {
    uint32_t text;       /* where it begins in that of the passage */
    uint32_t first, end; /* items; an empty line has none */
    uint32_t numbers, names, words;
    uint32_t wording; /* a hash of the set of its words */
    bool has_marks, has_opening;
    bool is_thought; /* a model's, and so no part of its answer */
    bool is_rule;    /* it has no items, but is not empty: a frame, or a bracket */
    bool ends_open;  /* with a separator, so that an empty cell may follow */
} kn_item_line;

typedef struct kn_passage {
    char *text; /* plain, with a NUL before and after each line */
    size_t size, text_capacity;
    kn_lex_item *items;
    size_t item_count, item_capacity;
    kn_item_line *lines;
    size_t line_count, line_capacity;
    bool is_open; /* a bracket has opened since the last item */
} kn_passage;

/* lexer.c: adds a plain line (tokens.h). */
knight_status kn_lex_line(knight_job *job, const kn_hole_marks *holes, kn_line plain,
                          kn_passage *passage);

/* Keeps only the lines from `first` up to `end`. */
void kn_keep_lines(kn_passage *passage, size_t first, size_t end);
void kn_passage_free(kn_passage *passage);

size_t kn_line_of(const kn_passage *passage, size_t item);
const char *kn_text_of(const kn_passage *passage, size_t item);

/* Whether this item begins something that is a square in any spelling. */
bool kn_square_at(const kn_passage *passage, size_t line, size_t item);

/* In either case; `word` is in lower case. */
bool kn_item_is(const kn_passage *passage, size_t item, const char *word);

/* Whether the line begins with "then", "finally" or the like. "To" begins other sentences too. */
static inline bool kn_leads_on(const kn_passage *passage, size_t line) {
    const kn_lex_item *first = &passage->items[passage->lines[line].first];
    return passage->lines[line].words && first->sense == KN_SENSE_TO && first->width > 2;
}

static inline bool kn_is_blank(const kn_item_line *line) {
    return line->first == line->end && !line->is_rule;
}

static inline bool kn_is_pair(const kn_item_line *line) {
    return line->numbers == 2 && line->end - line->first == 2;
}

/* A number that may be a square, or part of one. */
static inline bool kn_is_value(const kn_lex_item *item) {
    return item->kind == KN_ITEM_NUMBER && !item->is_ordinal;
}

/* A word that numbers may follow which are no square. */
static inline bool kn_is_title(const kn_lex_item *item) {
    return item->sense == KN_SENSE_TITLE || item->sense == KN_SENSE_COUNT;
}

static inline bool kn_is_word(const kn_lex_item *item) {
    return item->kind == KN_ITEM_WORD || item->kind == KN_ITEM_LETTER;
}

#endif
