/* Tries an invalid tour again on other surfaces, and with its gaps as holes. */
#include <string.h>

#include "check/trial.h"

enum { LONGEST_MARKS = 32 };

typedef enum leniency { STRICT, GAPS_ARE_HOLES, ZERO_IS_A_HOLE } leniency;

static knight_status would_pass(const kn_trial *trial, knight_wrap wrap, leniency allowed,
                                bool *passes) {
    knight_board board = *trial->board;
    board.wrap = wrap;
    kn_walk walk = kn_new_walk(trial, &board);
    walk.keeps_all = walk.must_be_first;
    walk.gaps_are_holes |= allowed != STRICT;
    knight_status status = kn_walk_open(&walk);
    if (status == KNIGHT_OK) status = kn_follow_tour(trial, &walk);
    *passes = !walk.fault[0];
    kn_walk_close(&walk);
    return status;
}

/* Saves a walk on each surface where the first fault would plainly stay. Moves lead to other
 * squares there, but a list or a grid names the same ones. */
static bool may_mend(const kn_trial *trial, const kn_walk *walk, knight_wrap wrap) {
    if (trial->written->notation == KN_AS_MOVES || walk->fault_step == 0) return true;
    knight_board board = *trial->board;
    board.wrap = wrap;
    return walk->culprit_count == 2 &&
           kn_check_link(&board, walk->culprits[0], walk->culprits[1]) >= 0;
}

/* The marks of a grid's gaps, as the hole marks are given. Numbers go last, lest a dash be their
 * sign. */
static void list_gap_marks(const kn_trial *trial, char marks[LONGEST_MARKS]) {
    const kn_written *grid = trial->written;
    bool has[1 - KN_CELL_OTHER] = {[-KN_CELL_DOT] = grid->notation != KN_AS_GRID};
    for (size_t cell = 0; grid->notation == KN_AS_GRID && cell < kn_cells_in(grid); cell++)
        if (grid->cells[cell] < trial->zeros_are_gaps) has[-grid->cells[cell]] = true;
    has[-KN_CELL_DOT] |= has[-KN_CELL_EMPTY];
    char *end = stpcpy(marks, has[0] ? "0" : "");
    for (int64_t kind = KN_CELL_DOT; kind > KN_CELL_OTHER; kind--)
        if (has[-kind]) end = stpcpy(end, kn_gap_mark(kind));
    if (has[-KN_CELL_OTHER]) stpcpy(marks, "MARKS");
}

static void write_hint(const kn_trial *trial, knight_wrap wrap, leniency allowed, kn_walk *walk) {
    char marks[LONGEST_MARKS], wraps[32] = "", holes[112] = "";
    if (wrap != trial->board->wrap)
        snprintf(wraps, sizeof wraps, " the wrap %s", knight_wrap_name(wrap));
    if (allowed != STRICT) {
        list_gap_marks(trial, marks);
        snprintf(holes, sizeof holes, "%s the hole marks %s, if the squares left out are holes",
                 wraps[0] ? " and" : "", marks);
    }
    size_t used = strlen(walk->fault);
    snprintf(walk->fault + used, sizeof walk->fault - used, "; it would be valid with%s%s", wraps,
             holes);
}

knight_status kn_add_hint(const kn_trial *given, kn_walk *walk) {
    const knight_check_options *options = given->options;
    knight_wrap own = given->board->wrap;
    if (!given->written || given->written->notation == KN_AS_LETTERS) return KNIGHT_OK;
    if (kn_is_infinite(given->board)) return KNIGHT_OK;
    /* A board that the user gave is taken to show all its holes. */
    leniency most = options->board || options->route ? STRICT : GAPS_ARE_HOLES;
    if (walk->lacks_only_squares && most != STRICT) {
        write_hint(given, own, GAPS_ARE_HOLES, walk);
        return KNIGHT_OK;
    }
    if (given->recording->is_partial) return KNIGHT_OK;
    if (most != STRICT && given->written->notation == KN_AS_GRID && !given->zeros_are_gaps)
        most = ZERO_IS_A_HOLE;
    bool may_wrap = !options->wrap && own == KNIGHT_WRAP_NONE && kn_is_grid(given->board);

    kn_trial trial = *given;
    for (leniency allowed = STRICT; allowed <= most; allowed++) {
        if (allowed == ZERO_IS_A_HOLE) trial.spelling.first_step = trial.zeros_are_gaps = true;
        for (knight_wrap wrap = own; wrap == own || (may_wrap && knight_wrap_name(wrap)); wrap++) {
            bool passes = false;
            if (allowed == ZERO_IS_A_HOLE || (wrap != own && may_mend(given, walk, wrap)))
                KN_TRY(would_pass(&trial, wrap, allowed, &passes));
            if (!passes) continue;
            write_hint(&trial, wrap, allowed, walk);
            return KNIGHT_OK;
        }
    }
    return KNIGHT_OK;
}
