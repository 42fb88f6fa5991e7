/* Random questions about tours. */
#ifndef TESTS_DEMANDS_H
#define TESTS_DEMANDS_H

#include "support.h"

/* Gives the board a start, an end, both or neither, and returns a closure. */
knight_closure add_random_demands(kn_random *random, knight_board *board);

/* Adds a few clues: mostly from a real tour, now and then an opening, or one that is arbitrary. */
void add_random_clues(kn_random *random, knight_board *board);

#endif
