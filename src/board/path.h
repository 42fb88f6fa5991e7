/* A tour or route as a value: either stored square by square, or computed on demand. Inside the
 * library a place in a path is an index, from 0; a step is an index plus 1. */
#ifndef KN_BOARD_PATH_H
#define KN_BOARD_PATH_H

#include "board/board.h"

/* How a computed path answers. None of these can fail or change the state, and several threads may
 * call them at once. Ranges lie within the path or the board, and are not empty. */
typedef struct kn_path_kind {
    void (*squares)(const knight_path *path, uint64_t first, size_t count, knight_square *squares);

    /* The rest may be NULL. */
    /* The letters of the moves that leave indices first, first + 1, ... */
    void (*letters)(const knight_path *path, uint64_t first, size_t count, char *letters);
    /* The steps on `count` cells in reading order, with 0 where the path does not go. */
    void (*steps)(const knight_path *path, uint64_t first_cell, size_t count, uint64_t *steps);
    void (*free_state)(void *state);
} kn_path_kind;

struct knight_path {
    knight_board *board;
    uint64_t length;
    knight_square *squares;   /* NULL if computed */
    const kn_path_kind *kind; /* NULL if stored */
    void *state;
    knight_score score; /* its measure is NULL unless the path was searched for as the best */
    /* For pictures of a path that does not meet itself. They mark no squares as left out, and show
     * no closing move that is not a part of the line. */
    bool is_uncrossed, hides_closing_move;
};

/* A stored path, whose squares the caller fills in. It may lower the length, and may refill one
 * path for each of a series. */
knight_status kn_path_stored(knight_job *job, const knight_board *board, uint64_t length,
                             knight_path **path);

/* A computed path. It owns `state` from here on, even on failure; see kn_keep. */
knight_status kn_path_computed(knight_job *job, const knight_board *board, uint64_t length,
                               const kn_path_kind *kind, void *state, knight_path **path);

/* Passes the status on. Unless that is KNIGHT_OK, it frees the path and leaves NULL. */
static inline knight_status kn_path_if_ok(knight_status status, knight_path **path) {
    if (status == KNIGHT_OK) return status;
    knight_path_free(*path);
    *path = NULL;
    return status;
}

void kn_reverse_squares(knight_square *squares, size_t count);

knight_square kn_path_square(const knight_path *path, uint64_t index);

/* The letters of the moves that leave indices first, first + 1, ...; '?' where there is no move. */
void kn_path_letters(const knight_path *path, uint64_t first, size_t count, char *letters);

#endif
