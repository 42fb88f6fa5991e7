/* Plays a path, or a textbook search, on a terminal. */
#ifndef CLI_ANIMATE_H
#define CLI_ANIMATE_H

#include "knight.h"

typedef struct animation animation;

/* NULL if the board can be played on `terminal`; otherwise why not, in words. */
const char *animation_obstacle(const knight_board *board, FILE *terminal);

/* Shows the empty board. NULL if out of memory. */
animation *animation_begin(const knight_board *board, FILE *terminal, bool colour);

/* A knight_event_fn: shows one event and pauses. A signal cuts the pause short and gives false. */
bool animation_show_event(void *playing, const knight_event *event);

/* Shows the path step by step; false if a signal cut it short. */
bool animation_play_path(animation *playing, const knight_path *path);

/* Leaves the last frame on the screen, and the cursor visible below it. Accepts NULL. */
void animation_end(animation *playing);

#endif
