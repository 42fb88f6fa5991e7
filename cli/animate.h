/* Plays a path, or a textbook search, on the terminal. */
#ifndef CLI_ANIMATE_H
#define CLI_ANIMATE_H

#include "session.h"

typedef struct animation {
    const knight_board *board;
    int width; /* of a number */
    bool colour, is_search;
    uint64_t events;
    knight_search_stats stats;
    knight_square *squares; /* of the steps so far */
} animation;

/* Shows the empty board. Refuses one that does not fit, and a stdout that is no terminal. */
knight_status begin_animation(session *run, const knight_board *board, animation *play);

/* Shows one event and pauses. A signal cuts the pause short, and gives false. */
knight_event_fn show_event;

/* Leaves the last frame on the screen, and the cursor below it. */
void end_animation(animation *play);

knight_status animate_path(session *run, const knight_path *path);

#endif
