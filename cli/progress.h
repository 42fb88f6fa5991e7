/* The progress bar, on stderr. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "knight.h"

knight_progress_fn show_progress;

/* Wipes the bar, before anything else is written to the terminal. */
void clear_progress(void);

#endif
