/* Walks of K moves. Every method goes backwards. Let w(k, u) be the number of walks of k moves from
 * the square u to an end. Then w(0, u) is 1 on an end, and w(k + 1, u) is the sum of w(k, v) over
 * the moves from u to v. For a chance, that sum is divided by the moves to choose from. */
#ifndef KN_WALKS_WALKS_H
#define KN_WALKS_WALKS_H

#include "base/bignum.h"
#include "board/board.h"

typedef enum kn_walk_measure { KN_EXACT_COUNT, KN_RESIDUE, KN_CHANCE } kn_walk_measure;

typedef struct kn_walks {
    knight_job *job;
    const knight_board *board;
    uint64_t moves;
    kn_walk_measure measure;
    uint64_t modulus; /* of a residue: 2 or more */

    /* The answer, by the measure. Each starts as 0. */
    kn_natural count;
    uint64_t residue;
    double chance;
} kn_walks;

/* The stage of the methods that go a move at a time. */
#define KN_FOLLOWING_WALKS "following walks"

/* Chances are carried at this multiple, so that none that matters falls below a double's range. */
static const double KN_CHANCE_SCALE = 0x1p900;

static inline bool kn_may_stop_on(const knight_board *board, knight_square square) {
    return !kn_has_any_end(board) || kn_is_end(board, square);
}

/* Sets `*cropped` to a smaller flat board with the same answer, or to NULL if it has none to offer.
 * KNIGHT_IMPOSSIBLE, without a message, if no end is in reach. Free it whatever the status. */
knight_status kn_crop_walks(const kn_walks *walks, knight_board **cropped);

static inline uint64_t kn_add_modulo(uint64_t one, uint64_t other, uint64_t modulus) {
    uint64_t gap = modulus - other;
    return one - gap + (modulus & -(uint64_t)(one < gap));
}

static inline uint64_t kn_multiply_modulo(uint64_t one, uint64_t other, uint64_t modulus) {
    return (uint64_t)((kn_double_limb)one * other % modulus);
}

#endif
