/* Reads a judge's batch: the number of cases, then for each its size and its map. */
#ifndef KN_TEXT_BATCH_H
#define KN_TEXT_BATCH_H

#include "board/board.h"
#include "text/lines.h"

typedef struct kn_batch {
    kn_lines lines;
    uint64_t cases, cases_read;
    kn_line line; /* the line being read, and how much of it is used */
    size_t used;
} kn_batch;

/* The holes of some cases, one after another. Start it as {0}, and free `words`. */
typedef struct kn_case_holes {
    uint64_t *words;
    size_t count, capacity;
} kn_case_holes;

typedef struct kn_case {
    int64_t rows, cols;
    knight_square start, end;
    size_t first_word; /* of its holes; from there, bit `row * row_bits + col` is set on a hole */
    uint64_t row_bits;
} kn_case;

/* Between a judge's letters and our moves. */
typedef struct kn_lettering {
    uint8_t move_of[KN_MOVES]; /* for each of its letters, from A */
    char letter_of[KN_MOVES];
    uint8_t order[KN_MOVES]; /* our moves, those that it prefers first */
    bool demands_first;
} kn_lettering;

knight_status kn_read_lettering(knight_job *job, const knight_judge_options *given,
                                kn_lettering *lettering);

/* Reads the number of cases. Close `lines` afterwards, whatever the status. */
knight_status kn_batch_open(kn_batch *batch, knight_job *job, knight_source source);
/* Appends the case's holes to those that are there. */
knight_status kn_batch_read(kn_batch *batch, kn_case_holes *holes, kn_case *next);
/* After the last case: KNIGHT_BAD_INPUT if anything follows it. */
knight_status kn_batch_finish(kn_batch *batch);

/* For the answers to a batch, of which only `lines` is opened: the next word, whose text is NULL at
 * the end. */
knight_status kn_batch_word(kn_batch *answers, kn_line *word);

#endif
