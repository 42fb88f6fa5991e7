/* The board of a written tour: the one given, the one in the file, or the box round its squares. */
#include <inttypes.h>

#include "check/trial.h"

static void find_box(const kn_written *list, knight_square *least, knight_square *most) {
    *least = *most = (knight_square){list->cells[0], list->cells[1]};
    for (const int64_t *pair = list->cells; pair < list->cells + 2 * list->count; pair += 2) {
        *least = (knight_square){KN_MIN(least->row, pair[0]), KN_MIN(least->col, pair[1])};
        *most = (knight_square){KN_MAX(most->row, pair[0]), KN_MAX(most->col, pair[1])};
    }
}

static knight_status settle_list(kn_trial *trial) {
    const knight_board *board = trial->board;
    knight_square least, most, *origin = &trial->spelling.origin;
    find_box(trial->written, &least, &most);
    trial->spelling.is_chess = trial->written->notation == KN_AS_CHESS;
    if (!board) {
        *origin = least;
        knight_square size = {most.row - least.row + 1, most.col - least.col + 1};
        if (KN_MAX(size.row, size.col) <= KNIGHT_MAX_SIDE)
            return knight_board_new(trial->job, size.row, size.col, &trial->board);
        return KN_FAIL(trial->job, KNIGHT_BAD_INPUT,
                       "the squares from line %" PRIu64 " on lie more than %" PRId64 " apart",
                       trial->written->line, KNIGHT_MAX_SIDE);
    }
    bool counts_from_one =
        KN_MIN(least.row, least.col) >= 1 && (most.row == board->rows || most.col == board->cols);
    if (counts_from_one && !trial->written->board) *origin = (knight_square){1, 1};
    if (trial->spelling.is_chess) *origin = (knight_square){-board->rows, 0};
    return KNIGHT_OK;
}

/* Several zeros are gaps, unless a number is missing that one of them could have been meant for. */
static void settle_numbering(kn_trial *trial) {
    const kn_written *grid = trial->written;
    const knight_board *board = trial->board;
    bool fits = board->rows == grid->rows && board->cols == grid->cols;
    int64_t zeros = 0, numbers = 0, most = 0;
    for (int64_t cell = 0; cell < grid->rows * grid->cols; cell++) {
        zeros += grid->cells[cell] == 0 && !(fits && kn_is_hole(board, (uint64_t)cell));
        numbers += grid->cells[cell] > 0;
        most = KN_MAX(most, grid->cells[cell]);
    }
    trial->zeros_are_gaps = zeros == 0 || zeros > 2 || (zeros == 2 && numbers == most);
    trial->spelling.first_step = trial->zeros_are_gaps;
}

static knight_status settle_grid(kn_trial *trial) {
    const kn_written *grid = trial->written;
    if (!trial->board) KN_TRY(knight_board_new(trial->job, grid->rows, grid->cols, &trial->board));
    for (int64_t cell = 0; cell < grid->rows * grid->cols && !trial->options->board; cell++) {
        knight_square square = {cell / grid->cols, cell % grid->cols};
        if (grid->cells[cell] == KN_CELL_HOLE && kn_is_inside(trial->board, square))
            KN_TRY(knight_board_set_hole(trial->job, trial->board, square, true));
    }
    settle_numbering(trial);
    return KNIGHT_OK;
}

/* A square is read as the file spells its own. One that is off the board is a demand that fails. */
static knight_status read_end(const kn_trial *trial, const char *text, bool *has,
                              knight_square *end) {
    if (!text) return KNIGHT_OK;
    knight_board ranks = *trial->board;
    knight_square origin = trial->spelling.origin;
    bool is_name = false;
    for (const char *at = text; *at; at++) is_name |= kn_is_letter(*at);
    if (trial->spelling.is_chess) ranks.rows = KN_MAX(-origin.row, 1);
    KN_TRY(knight_parse_square(trial->job, &ranks, text, end));
    if (is_name == trial->spelling.is_chess)
        *end = (knight_square){end->row - (is_name ? 0 : origin.row), end->col - origin.col};
    *has = true;
    return KNIGHT_OK;
}

knight_status kn_settle_board(kn_trial *trial) {
    const knight_check_options *options = trial->options;
    const kn_written *written = trial->written;
    const knight_board *own = written ? written->board : knight_path_board(trial->path);
    trial->spelling.first_step = 1;
    if (options->board || own)
        KN_TRY(knight_board_copy(trial->job, options->board ? options->board : own, &trial->board));
    if (written && written->notation == KN_AS_GRID) KN_TRY(settle_grid(trial));
    if (written && (written->notation == KN_AS_PAIRS || written->notation == KN_AS_CHESS))
        KN_TRY(settle_list(trial));

    /* A map says nothing of the surface or the piece, so the file's own word on those stands. */
    knight_board *board = trial->board;
    if (own && board->wrap == KNIGHT_WRAP_NONE && !kn_is_infinite(board)) board->wrap = own->wrap;
    if (own && kn_is_knight(board)) KN_TRY(knight_board_set_leaper(trial->job, board, own->leaper));
    if (options->wrap) KN_TRY(knight_board_set_wrap(trial->job, board, *options->wrap));
    if (options->leaper) KN_TRY(knight_board_set_leaper(trial->job, board, *options->leaper));
    KN_TRY(read_end(trial, options->start, &board->has_start, &board->start));
    KN_TRY(read_end(trial, options->end, &board->has_end, &board->end));
    if (options->route || !kn_is_infinite(board)) return KNIGHT_OK;
    return KN_FAIL(trial->job, KNIGHT_BAD_INPUT,
                   "the infinite board has routes, but no tours: check it with --route");
}
