/* Takes a walk through a tour, whichever way that is written. */
#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "base/meter.h"
#include "check/trial.h"

enum { BATCH = 1024 };

#define NOWHERE SIZE_MAX

/* The numbers of a grid, turned inside out. */
typedef struct numbering {
    size_t *cells; /* of each step, from 0 */
    size_t count;
    int64_t repeated; /* the least such number, or -1 */
    size_t repeats[2];
    size_t stray; /* the first cell with a number that no step could have, or NOWHERE */
} numbering;

/* Past a fault, the squares are of use only to a picture. */
static bool goes_on(const kn_walk *walk) { return !walk->fault[0] || walk->keeps_all; }

static knight_square in_grid(const kn_written *grid, size_t cell) {
    return (knight_square){(int64_t)cell / grid->cols, (int64_t)cell % grid->cols};
}

static bool is_step(const kn_trial *trial, size_t cell) {
    int64_t number = trial->written->cells[cell];
    return number > 0 || (number == 0 && !trial->zeros_are_gaps &&
                          knight_board_is_free(trial->board, in_grid(trial->written, cell)));
}

static void blame_numbers(const kn_trial *trial, const numbering *order, kn_walk *walk) {
    size_t missing = 0;
    while (missing < order->count && order->cells[missing] != NOWHERE) missing++;
    char gap[64] = "";
    if (missing < order->count)
        snprintf(gap, sizeof gap, "%" PRIu64 " is missing", missing + trial->spelling.first_step);
    knight_square twice[] = {in_grid(trial->written, order->repeats[0]),
                             in_grid(trial->written, order->repeats[1])};
    if (order->repeated >= 0)
        kn_walk_fault(walk, 0, twice, 2, "%" PRId64 " stands twice, on %s and %s%s%s",
                      order->repeated, kn_spell_square(walk, twice[0]).text,
                      kn_spell_square(walk, twice[1]).text, gap[0] ? ", and " : "", gap);
    /* The square at fault has a number that is too large; or else the path breaks off there. */
    size_t cell = order->stray;
    if (cell == NOWHERE && missing > 0) cell = order->cells[missing - 1];
    twice[0] = in_grid(trial->written, cell == NOWHERE ? 0 : cell);
    if (gap[0]) kn_walk_fault(walk, 0, twice, cell != NOWHERE, "%s", gap);
}

/* The caller frees `order->cells`. */
static knight_status invert_grid(const kn_trial *trial, numbering *order) {
    const kn_written *grid = trial->written;
    size_t cells = (size_t)(grid->rows * grid->cols);
    *order = (numbering){.repeated = -1, .stray = NOWHERE};
    for (size_t cell = 0; cell < cells; cell++) order->count += is_step(trial, cell);
    order->cells = kn_alloc_raw(trial->job, order->count, sizeof *order->cells);
    if (!order->cells) return kn_no_memory();
    memset(order->cells, 0xff, order->count * sizeof *order->cells);
    for (size_t cell = 0; cell < cells; cell++) {
        uint64_t index = (uint64_t)grid->cells[cell] - trial->spelling.first_step;
        if (!is_step(trial, cell)) continue;
        if (index >= order->count) {
            if (index >= knight_board_free_squares(trial->board))
                order->stray = KN_MIN(order->stray, cell);
        } else if (order->cells[index] == NOWHERE) {
            order->cells[index] = cell;
        } else if (order->repeated < 0 || grid->cells[cell] < order->repeated) {
            order->repeated = grid->cells[cell];
            order->repeats[0] = order->cells[index];
            order->repeats[1] = cell;
        }
    }
    return KNIGHT_OK;
}

static knight_status follow_grid(const kn_trial *trial, kn_walk *walk) {
    const kn_written *grid = trial->written;
    if (grid->rows != walk->board->rows || grid->cols != walk->board->cols)
        kn_walk_fault(walk, 0, NULL, 0,
                      "the grid is %" PRId64 "x%" PRId64 ", but the board is %" PRId64 "x%" PRId64,
                      grid->rows, grid->cols, walk->board->rows, walk->board->cols);
    numbering order;
    KN_TRY(invert_grid(trial, &order));
    blame_numbers(trial, &order, walk);
    for (size_t done = 0, count = BATCH; count == BATCH && goes_on(walk); done += count) {
        int64_t pairs[2 * BATCH];
        for (count = 0;
             count < KN_MIN(order.count - done, BATCH) && order.cells[done + count] != NOWHERE;
             count++) {
            knight_square square = in_grid(grid, order.cells[done + count]);
            pairs[2 * count] = square.row;
            pairs[2 * count + 1] = square.col;
        }
        kn_walk_pairs(walk, pairs, count);
    }
    kn_free(order.cells);
    return kn_poll_after_pass(trial->job, order.count);
}

static knight_square in_list(const kn_trial *trial, size_t index) {
    knight_square at = kn_listed_square(trial->written, index);
    knight_square origin = trial->spelling.origin;
    return (knight_square){at.row - origin.row, at.col - origin.col};
}

/* A closed tour may name its first square again at the end; then it has to be closed. */
static void follow_list(const kn_trial *trial, kn_walk *walk) {
    size_t count = trial->written->count;
    if (trial->written->flaw) kn_walk_fault(walk, 0, NULL, 0, "%s", trial->written->flaw);
    bool returns = !walk->is_route && count > 2 &&
                   kn_same_square(in_list(trial, 0), in_list(trial, count - 1));
    kn_walk_pairs(walk, trial->written->cells, count - returns);
    if (returns && kn_check_link(walk->board, walk->last, walk->first) < 0)
        kn_walk_to(walk, walk->first);
}

static knight_status next_moves(const kn_trial *trial, const uint8_t **moves, size_t *count) {
    kn_recording *kept = trial->recording;
    KN_TRY(kn_read_moves(trial->written->stream, moves, count));
    kept->is_over = *count == 0;
    kept->is_partial |=
        kn_cell_count(trial->board) > KN_MOST_DESCRIBED || kept->count + *count > KN_MOST_DESCRIBED;
    if (kept->is_over || kept->is_partial) return KNIGHT_OK;
    KN_TRY(kn_reserve(trial->job, &kept->moves, &kept->capacity, kept->count + *count, 1));
    memcpy(kept->moves + kept->count, *moves, *count);
    kept->count += *count;
    return KNIGHT_OK;
}

/* The last move of a tour may lead back to its start. So the last is always held back. */
static knight_status follow_moves(const kn_trial *trial, kn_walk *walk) {
    const kn_recording *kept = trial->recording;
    const uint8_t *moves = kept->moves;
    size_t count = kept->count;
    uint8_t held = KN_MOST_MOVES;
    kn_walk_to(walk, trial->written->board->start);
    do {
        if (count > 0) {
            kn_walk_moves(walk, &held, held != KN_MOST_MOVES);
            kn_walk_moves(walk, moves, count - 1);
            held = moves[count - 1];
        }
        if (!kept->is_over) KN_TRY(next_moves(trial, &moves, &count));
    } while (!kept->is_over);
    if (held == KN_MOST_MOVES || walk->fault[0]) return KNIGHT_OK;
    knight_square end;
    bool returns = !walk->is_route && held < walk->board->move_count &&
                   kn_check_move(walk->board, walk->last, held, &end) &&
                   kn_same_square(end, walk->first);
    if (!returns) kn_walk_moves(walk, &held, 1);
    return KNIGHT_OK;
}

static void follow_letters(const kn_trial *trial, kn_walk *walk) {
    kn_walk_to(walk, trial->board->start);
    for (size_t i = 0; i < trial->written->count; i++) {
        uint8_t move = (uint8_t)trial->written->cells[i];
        kn_walk_moves(walk, &move, 1);
    }
}

static knight_status follow_path(const kn_trial *trial, kn_walk *walk) {
    knight_square squares[BATCH];
    uint64_t length = knight_path_length(trial->path);
    for (uint64_t step = 1; step <= length; step += BATCH) {
        size_t count = knight_path_squares(trial->path, step, squares, BATCH);
        for (size_t i = 0; i < count; i++) kn_walk_to(walk, squares[i]);
        KN_TRY(walk->status);
        KN_TRY(kn_progress(trial->job, "checking", (double)step / (double)length));
    }
    return KNIGHT_OK;
}

kn_walk kn_new_walk(const kn_trial *trial, const knight_board *board) {
    const knight_check_options *options = trial->options;
    const kn_written *written = trial->written;
    kn_walk walk = {.job = trial->job,
                    .board = board,
                    .closure = options->closure,
                    .magic = options->magic,
                    .spelling = trial->spelling,
                    .is_uncrossed = options->uncrossed,
                    .must_close = options->closure == KNIGHT_CLOSED,
                    .is_route = options->route,
                    .gaps_are_holes = options->partial,
                    .must_be_first = options->first,
                    .order = options->order,
                    .keeps_all = options->keep_path || options->first || options->uncrossed,
                    .is_described = !options->brief};
    if (!written) return walk;
    walk.most_squares = written->notation == KN_AS_GRID ? kn_cells_in(written) : written->count;
    /* A file's own claim holds only for its own surface and piece. */
    if (!options->closure && !options->wrap && !options->leaper && !options->piece)
        walk.closure = written->closure;
    /* A list has no marks, so the dot stands for the squares that it leaves out. */
    walk.gaps_are_holes |=
        written->notation != KN_AS_GRID && options->hole_marks && strchr(options->hole_marks, '.');
    return walk;
}

knight_status kn_follow_tour(const kn_trial *trial, kn_walk *walk) {
    if (!trial->written)
        KN_TRY(follow_path(trial, walk));
    else if (trial->written->notation == KN_AS_GRID)
        KN_TRY(follow_grid(trial, walk));
    else if (trial->written->notation == KN_AS_MOVES)
        KN_TRY(follow_moves(trial, walk));
    else if (trial->written->notation == KN_AS_LETTERS)
        follow_letters(trial, walk);
    else
        follow_list(trial, walk);
    return kn_walk_finish(walk);
}

/* All that the reader knows of a legal move. */
static inline bool is_legal(const knight_board *board, knight_square from, knight_square to) {
    if (kn_is_inside(board, from) && kn_is_inside(board, to))
        return kn_check_is_move(board, from, to);
    return kn_check_link(board, from, to) >= 0;
}

static knight_status count_legal_in_grid(const kn_trial *trial, kn_fit *fit) {
    const kn_written *grid = trial->written;
    numbering order;
    KN_TRY(invert_grid(trial, &order));
    uint64_t legal = 0;
    knight_square from = {0, 0};
    for (size_t i = 0; i < order.count; i++) {
        if (order.cells[i] == NOWHERE) continue;
        knight_square to = in_grid(grid, order.cells[i]);
        legal += i > 0 && order.cells[i - 1] != NOWHERE && is_legal(trial->board, from, to);
        from = to;
    }
    *fit = (kn_fit){.steps = order.count - (order.count > 0), .legal = legal};
    kn_free(order.cells);
    return kn_poll_after_pass(trial->job, order.count);
}

knight_status kn_count_legal_steps(const kn_trial *trial, kn_fit *fit) {
    const kn_written *written = trial->written;
    *fit = (kn_fit){0};
    if (written->notation == KN_AS_GRID) return count_legal_in_grid(trial, fit);
    if (written->notation == KN_AS_LETTERS) {
        fit->steps = fit->legal = written->count;
        return KNIGHT_OK;
    }
    const knight_board *board = trial->board;
    bool is_usual = kn_is_knight(board) && board->wrap == KNIGHT_WRAP_NONE;
    kn_fit found = {.steps = written->count - 1};
    knight_square from = in_list(trial, 0);
    for (size_t i = 1; i < written->count; i++) {
        knight_square to = in_list(trial, i);
        if (is_usual ? kn_is_inside(board, to) &&
                           kn_link_of_knight(to.row - from.row, to.col - from.col) >= 0
                     : is_legal(board, from, to))
            found.legal++;
        else
            found.stands_still |= kn_same_square(from, to);
        from = to;
    }
    *fit = found;
    return KNIGHT_OK;
}
