/* The squares that a text mentions, under one idea of what a square looks like. Only mentions.c
 * knows how a square is spelt; all other parts take it as two numbers. */
#ifndef KN_TEXT_TOURS_LISTS_MENTIONS_H
#define KN_TEXT_TOURS_LISTS_MENTIONS_H

#include "text/tours/reading.h"

typedef enum kn_mention_source {
    KN_FROM_NAMES,
    KN_FROM_BRACKETS, /* that hold two numbers */
    KN_FROM_RUNS,     /* numbers with no word between them; an odd one out is an index */
    KN_FROM_CLAUSES,  /* all numbers of a line or a sentence, likewise */
    KN_FROM_INDEXED,  /* all but the first of a line, where those count the lines or the steps */
    KN_FROM_RECORDS,  /* some fields of a line, or of each record on it */
    KN_FROM_COLUMN    /* the same, with a line for each field */
} kn_mention_source;

typedef struct kn_mention_rule {
    kn_mention_source source;
    size_t width;                 /* the items that make a square */
    size_t fields, offset, taken; /* of a record: its numbers; before its squares; its squares */
} kn_mention_rule;

/* How strongly the text is broken before a mention. */
typedef enum kn_break { KN_NO_BREAK, KN_WORDS, KN_NEW_LINE, KN_NEW_WORDING, KN_GAP } kn_break;

#define KN_NO_MENTION UINT32_MAX

typedef struct kn_mention {
    int64_t square[2];    /* as a kn_written holds it; or a single number, and 0 */
    uint32_t first, last; /* items */
    uint32_t line;        /* of the first */
    uint32_t previous;    /* the last mention of the same square, once cuts.c has looked */

    /* What lies between the mention before and this one. */
    uint32_t joint; /* a hash of its words, and of how many numbers and names it has; or 0 */
    uint8_t gap;    /* a kn_break */
    bool has_words; /* on this line */
    bool is_again;  /* it is no step, but where the move from the last one starts */
} kn_mention;

typedef struct kn_mentions {
    const kn_contest *contest;
    kn_mention_rule rule;
    kn_mention *all;
    size_t count, capacity;
    size_t in_records; /* of them; other lines give their squares as runs */
    uint32_t *values;  /* scratch: the items of one clause */
    size_t value_capacity;
    int64_t *scratch; /* for the orders, and for single numbers */
    size_t scratch_capacity;
} kn_mentions;

/* Some that follow each other. */
typedef struct kn_slice {
    size_t first, end;
} kn_slice;

/* A title names a start and an end, and perhaps a size. */
enum { KN_MOST_IN_TITLE = 3 };

static inline bool kn_same_mention(const kn_mention *one, const kn_mention *other) {
    return one->square[0] == other->square[0] && one->square[1] == other->square[1];
}

static inline bool kn_takes_numbers(const kn_mentions *found) {
    return found->rule.width == 1 && found->rule.source != KN_FROM_NAMES;
}

/* ---- mentions.c ---- */

/* On the lines that are not settled. */
knight_status kn_find_mentions(kn_mentions *found, kn_mention_rule rule);

/* The numbers of fields that a record may have, as bits: those that the lines suggest. */
uint32_t kn_record_sizes(const kn_contest *contest);

/* ---- joints.c ---- */

/* Fills in what lies between the mentions. */
void kn_describe_joints(kn_mentions *found);

/* Sets whether a list keeps to one pattern, and doubts it if its labels or its moves disagree. */
void kn_check_pattern(const kn_mentions *found, kn_slice list, kn_reading *reading);

/* Whether the joint before this mention is out of the pattern of its neighbours in the list. */
bool kn_is_odd(const kn_mentions *found, kn_slice list, size_t index);

/* The first number after a mention, before the next one and before the item `end`; or NULL. */
const kn_lex_item *kn_number_after(const kn_mentions *found, size_t index, size_t end);

/* If each square has its step number beside it, in any order, stores the mention of each step. */
bool kn_order_by_labels(const kn_mentions *found, kn_slice list, uint32_t *order);

/* ---- cuts.c ---- */

knight_status kn_find_repeats(kn_mentions *found);

/* Where the tour that begins with this mention ends. A set of moves ends only at a gap. */
size_t kn_end_of_list(const kn_mentions *found, size_t first, bool is_set);

/* ---- unused.c ---- */

enum { KN_MOST_UNUSED = 48 };

/* Lists the squares that a reading of `list` leaves unused, in and round the `piece` that holds it,
 * and returns their number. A damaged line there becomes the reading's, and a doubt. */
size_t kn_list_unused(const kn_mentions *found, kn_slice piece, kn_slice list, kn_reading *reading,
                      kn_unused unused[KN_MOST_UNUSED]);

/* ---- list.c ---- */

/* Each replaces `best` with any better reading of the piece: as a list, or as a set of moves. The
 * caller frees its cells, whatever the status. */
knight_status kn_read_list(kn_mentions *found, kn_slice piece, kn_reading *best);
knight_status kn_read_set(kn_mentions *found, kn_slice piece, kn_reading *best);

/* ---- orders.c ---- */

typedef enum kn_ordering {
    KN_AS_WRITTEN,
    KN_BY_LABELS,
    KN_AS_LINKS,
    KN_AS_SUCCESSORS_FROM_0,
    KN_AS_SUCCESSORS_FROM_1
} kn_ordering;

/* What any order but the first needs of `scratch`, for each mention and one more. */
enum { KN_SCRATCH_FOR_EACH = 4 };

/* Gives the tour its cells, and no squares if the list cannot be in that order. */
knight_status kn_put_in_order(const kn_mentions *found, kn_slice list, kn_ordering order,
                              kn_written *tour);

/* ---- numbers.c ---- */

/* One number for each square, as a square's number or as a grid without its line breaks. Finds the
 * board on which they fit best, and stores that reading; the tour has room for 2 * count cells. It
 * is left with none if there is no such board. */
knight_status kn_read_numbers(const kn_inquiry *inquiry, const int64_t *numbers, size_t count,
                              bool may_be_grid, kn_written *tour, kn_fit *fit);

#endif
