/* People write tours in more ways than rules could tell apart, but a wrong reading of a text is
 * almost never a chain of knight's moves. So nothing decides what a text is. Each way of reading it
 * (grids/, lists/) turns items into a tour, and says what it left unused. The checker counts the
 * legal steps of each, and the policy (policy.c) judges by those two things alone. */
#ifndef KN_TEXT_TOURS_READING_H
#define KN_TEXT_TOURS_READING_H

#include "text/tours/inquiry.h"

/* Why a reading may not be what the writer meant. doubts.c has the words. */
typedef enum kn_doubt_kind {
    KN_NO_DOUBT,
    KN_UNUSED_STEP,    /* the item could be a step, and is none */
    KN_WRONG_LABEL,    /* it is a step's number, or a count, and disagrees with the steps */
    KN_FALSE_KEY,      /* it is the key of an object, and its value is not true of the tour */
    KN_BROKEN_MOVE,    /* a move starts there, but the one before it ends elsewhere */
    KN_ODD_ITEM,       /* it stands where a square or a cell should */
    KN_RAGGED_ROW,     /* the row that it begins or ends has `cells`, unlike that of `model` */
    KN_NO_COORDINATE,  /* one is missing after it */
    KN_MORE_THAN_TOUR, /* under `strict` */
    KN_RIVAL_SPELLING, /* each step is written in two ways, and the other is no tour */
    KN_BLANK_CELLS,    /* which nobody has called holes */
    KN_MAP_BESIDE,     /* the left half of the grid may be one */
    KN_NO_GRID,        /* any rectangle of numbers can be read as one */
    KN_NUMBERS_REPEAT,
    KN_NUMBERS_WRAP /* they may have lost their hundreds */
} kn_doubt_kind;

typedef struct kn_doubt {
    kn_doubt_kind kind;
    size_t item, model;
    size_t cells, model_cells;
} kn_doubt;

/* How good a reading is, from worst to best. */
typedef enum kn_standing {
    KN_NO_TOUR,  /* nothing suggests that it was meant for one */
    KN_MUDDLED,  /* it looks like one, but few steps are legal and its layout is in doubt */
    KN_PLAIN,    /* few steps are legal, but its layout is certain */
    KN_DOUBTFUL, /* most are legal, but it does not account for all of its text */
    KN_FAULTY,   /* most are legal, and it does */
    KN_VALID
} kn_standing;

typedef struct kn_reading {
    kn_written tour; /* its cells are its own */
    kn_fit fit;
    knight_layout layout;
    size_t first_line, last_line; /* of the passage */
    size_t items_used;            /* as squares, cells, or labels that count up */
    kn_doubt doubt;               /* the first */

    bool is_regular;      /* all of its text keeps to one pattern */
    bool is_literal;      /* it takes every square of its kind, and picks none */
    bool is_plain;        /* it is a bare grid or list, which can mean nothing else */
    bool is_unmistakable; /* only squares are written so */
    bool is_remark;       /* a few squares among words */
    bool spells_moves;    /* its moves name both their squares */
    bool is_in_sentence;  /* that goes on after it */
    bool has_labels;      /* that agree with its steps */

    /* Readings that cut one pattern into several tours are a family. */
    size_t family;
    bool touches_family; /* no empty line or title parts it from the one before or after */

    /* The policy sets these. */
    kn_standing standing;
    bool skips_own_square; /* on one of its lines, where that cannot be a step */
    size_t aside;          /* that item */

    /* The contest sets these. */
    size_t serial;
    bool is_kept;
} kn_reading;

static inline void kn_doubt_item(kn_reading *reading, kn_doubt_kind kind, size_t item) {
    if (!reading->doubt.kind) reading->doubt = (kn_doubt){kind, .item = item};
}

typedef enum kn_side { KN_BEFORE, KN_WITHIN, KN_AFTER } kn_side;

/* A square that a list left unused, in its own lines or in a line that could go on with them. */
typedef struct kn_unused {
    size_t item;
    kn_side side;
    kn_sense sense;                  /* of the words that lead up to it */
    bool is_first, is_last, is_size; /* it is that square of the tour; or its rows and columns */
    bool is_corner, is_outside;      /* of the board */
    bool may_be_first;               /* if it counts from 0 or 1 unlike the steps, or is turned */
    bool is_far;                     /* from the board */
    bool is_on_own_line;             /* with steps of the tour */
    bool is_in_pattern;              /* it is written just as the steps are */
    bool has_next_label;             /* that of the step after the last, or before the first */
    bool is_bare;                    /* its line holds nothing else */
    bool is_set_apart;               /* from them, by an empty line or a size */
    bool is_labelled;                /* as in "End: a2" */
    bool is_in_heading;              /* a line of its own, with several words and a colon */
    bool is_respelt;                 /* a name among pairs, or the like */
    bool is_number;                  /* a single one, which may be any quantity */
    bool is_quantity;                /* a word follows it, or a colon leads up to it */
} kn_unused;

/* The readings of one passage. Start it with the first two fields. */
typedef struct kn_contest {
    const kn_inquiry *inquiry;
    const kn_passage *passage;
    bool *is_settled; /* for each line: its reading is found, and no other need be tried */
    kn_reading *readings;
    size_t count, capacity;
    size_t families;
} kn_contest;

/* grids/grids.c and lists/lists.c enter all readings of their kind. */
knight_status kn_read_grids(kn_contest *contest);
/* Of bare numbers; or else of names and of pairs in brackets. */
knight_status kn_read_lists(kn_contest *contest, bool are_bare);

/* ---- policy.c ---- */

/* Sets the standing of a reading that has been weighed. `unused` is in the order of the text. */
void kn_rate(const kn_inquiry *inquiry, const kn_unused *unused, size_t count, kn_reading *reading);
bool kn_is_better(const kn_reading *one, const kn_reading *other);

/* Whether a reading that has won its lines gets a verdict, where other tours stand beside it. */
bool kn_is_attempt(const kn_reading *winners, size_t count, size_t index);

/* ---- contest.c ---- */

/* Takes over the reading's cells, whatever the status. */
knight_status kn_enter(kn_contest *contest, kn_reading reading);

/* Where a passage stands in its file. */
typedef struct kn_setting {
    uint64_t first_number; /* of its first line */
    bool is_one_line;      /* all its lines lie within that one */
    bool has_company;      /* there are tours before or after it */
    bool goes_on;          /* so its last tour may be unfinished, and is left for later */
} kn_setting;

static inline uint64_t kn_line_number(kn_setting setting, size_t line) {
    return setting.first_number + (setting.is_one_line ? 0 : line);
}

/* Adds what the passage holds, and sets how many of its lines that accounts for. */
knight_status kn_judge_passage(const kn_inquiry *inquiry, const kn_passage *passage,
                               kn_setting setting, kn_findings *found, size_t *lines_done);

/* ---- drafts.c ---- */

/* Whether this one of the winners only leads up to a later one: a map, a puzzle, or the board or
 * the list after some move. */
bool kn_is_draft(const kn_inquiry *inquiry, const kn_reading *winners, size_t count, size_t index);

/* ---- doubts.c ---- */

/* Sets the message that says why a reading gets no verdict. */
void kn_explain_doubt(const kn_inquiry *inquiry, const kn_passage *passage, kn_setting setting,
                      const kn_reading *reading);

#endif
