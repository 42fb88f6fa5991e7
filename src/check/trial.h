/* One written tour on trial: its board is settled, and then it is walked. */
#ifndef KN_CHECK_TRIAL_H
#define KN_CHECK_TRIAL_H

#include "check/walk.h"
#include "text/tours/written.h"

typedef struct kn_trial {
    knight_job *job;
    const knight_check_options *options;
    const kn_written *written; /* or else */
    const knight_path *path;
    knight_board *board;
    kn_spelling spelling;
    bool zeros_are_gaps;
} kn_trial;

/* Sets the board and the spelling, from the options and from what is written. */
knight_status kn_settle_board(kn_trial *trial);

/* Takes an open walk through the whole tour, and finishes it. Moves can be followed only once. */
knight_status kn_follow_tour(const kn_trial *trial, kn_walk *walk);

#endif
