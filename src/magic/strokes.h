/* What a beam builds a tour from. The squares are parted into *units* of one size. A *stroke* is
 * one way through a unit, and a tour is a stroke in each of its *slots*.
 *
 * A unit is one square, or a *quarte*. Each block of 4x4 squares is four quartes: cycles of four
 * knight's moves, with a square in each row and each column of the block.
 *
 *     a b c d
 *     c d a b
 *     b a d c
 *     d c b a
 *
 * Most known magic tours are made of them. A *band* is the lines of a row of blocks, or of a
 * column. All of them get the same slots, so the band as a whole must get its share of those.
 * Beyond that, each line only needs as many squares from the first halves of strokes as from the
 * second.
 *
 * With single squares, each line is a band. */
#ifndef KN_MAGIC_STROKES_H
#define KN_MAGIC_STROKES_H

#include "magic/lines.h"

enum { KN_QUARTE = 4 };

typedef struct kn_stroke {
    uint16_t squares[KN_QUARTE];
    uint16_t unit;
    uint16_t reverse;                   /* a stroke */
    uint16_t bands[KN_AXES];            /* in each family */
    uint16_t lines[KN_AXES][KN_QUARTE]; /* of each square, likewise */
    bool is_forbidden;                  /* one of its moves is */
} kn_stroke;

typedef struct kn_strokes {
    uint32_t length; /* of a stroke */
    uint32_t ways;   /* so many start on each vertex; they are numbered in that order */
    kn_stroke *all;
    kn_graph units; /* next to each other if a move joins them; empty if there are none */
} kn_strokes;

/* Of 1 square or KN_QUARTE. Free them whatever the status. */
knight_status kn_find_strokes(knight_job *job, const kn_magic_setting *setting, uint32_t length,
                              kn_strokes *strokes);
void kn_strokes_free(kn_strokes *strokes);

#endif
