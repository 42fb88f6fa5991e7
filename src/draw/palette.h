/* The colours. Both scales run steadily from dark to light, so they read in grey, and to readers
 * who confuse red and green; nothing else is told by colour alone. */
#ifndef KN_DRAW_PALETTE_H
#define KN_DRAW_PALETTE_H

#include "draw/canvas.h"

enum {
    KN_PAPER = 0xffffff,
    KN_LIGHT_SQUARE = 0xfaf6ee,
    KN_DARK_SQUARE = 0xe9e0ce,
    KN_HOLE = 0x4a4f5a,
    KN_INK = 0x20242c,
    KN_FAINT_INK = 0x6d7280,
    KN_THREAD = 0xb9ae98,
    KN_ALARM = 0xd1381b,
    KN_ALARM_GROUND = 0xffcdb8,
    KN_SIDE_SEAM = 0x0072b2,
    KN_TOP_SEAM = 0xc26a00
};

/* For shares from 0 to 1. The first stops short of colours too light for a line on the board. */
kn_colour kn_path_shade(double share);
kn_colour kn_heat_shade(double share);

/* White or dark, whichever reads better on this ground. */
kn_colour kn_ink_on(kn_colour ground);

kn_colour kn_blend(kn_colour from, kn_colour to, double share);

#endif
