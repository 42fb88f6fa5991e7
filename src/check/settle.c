/* The board of a written tour: the one given, the one in the file, or the box round its squares. */
#include <string.h>

#include "check/trial.h"
#include "text/squares.h"
#include "text/tokens.h"

static knight_status refuse(const kn_trial *trial, const char *cause) {
    const kn_written *written = trial->written;
    if (!written) return KN_FAIL(trial->job, KNIGHT_BAD_INPUT, "%s", cause);
    return KN_BAD_TEXT(written->lines, written->line, 1, "%s", cause);
}

static void reach_corner(const kn_trial *trial, knight_square *least, knight_square *most) {
    if (!trial->spelling.is_chess && least->row == 1 && least->col == 1) return;
    knight_square corner = {-(int64_t)trial->spelling.is_chess, 0};
    *least = (knight_square){KN_MIN(least->row, corner.row), KN_MIN(least->col, corner.col)};
    *most = (knight_square){KN_MAX(most->row, corner.row), KN_MAX(most->col, corner.col)};
}

enum { MOST_STRAYS = 2, SIDES = 4 };

/* How far out a square lies towards one side: up, left, down or right. */
static int64_t reach_towards(const int64_t *pair, unsigned side) {
    return side < 2 ? -pair[side] : pair[side - 2];
}

/* The squares that lie furthest out on one side, the outermost first. */
static void find_outermost(const kn_written *list, unsigned side, const int64_t **outermost) {
    for (size_t i = 0; i < list->count; i++) {
        const int64_t *pair = list->cells + 2 * i;
        for (size_t place = 0; place <= KN_MIN(i, MOST_STRAYS); place++) {
            const int64_t *other = outermost[place];
            if (place < i && reach_towards(pair, side) <= reach_towards(other, side)) continue;
            outermost[place] = pair;
            pair = other;
        }
    }
}

/* The box round a tour that leaps off its board is too large, and would make it look unfinished. If
 * all but one or two squares fill a smaller box, but for as many places, that is the board. */
static void leave_out_strays(const kn_written *list, knight_square *least, knight_square *most) {
    enum { SMALLEST_BOARD = 12, CHOICES = MOST_STRAYS + 1 };
    double area = (double)(most->row - least->row + 1) * (double)(most->col - least->col + 1);
    if (list->count < SMALLEST_BOARD || area <= (double)list->count + 1) return;
    const int64_t *outermost[SIDES][CHOICES] = {{NULL}};
    for (unsigned side = 0; side < SIDES; side++) find_outermost(list, side, outermost[side]);

    /* Each side may move in past none, one or two of its outermost squares. The fewest strays win.
     */
    bool was_square = most->row - least->row == most->col - least->col;
    size_t fewest = MOST_STRAYS + 1;
    for (unsigned choice = 1; choice < CHOICES * CHOICES * CHOICES * CHOICES; choice++) {
        int64_t edges[SIDES];
        const int64_t *strays[SIDES * MOST_STRAYS];
        size_t count = 0;
        for (unsigned side = 0, rest = choice; side < SIDES; side++, rest /= CHOICES) {
            edges[side] = reach_towards(outermost[side][rest % CHOICES], side);
            for (size_t i = 0; reach_towards(outermost[side][i], side) > edges[side]; i++) {
                size_t known = 0;
                while (known < count && strays[known] != outermost[side][i]) known++;
                if (known == count) strays[count++] = outermost[side][i];
            }
        }
        double inner = (double)(edges[0] + edges[2] + 1) * (double)(edges[1] + edges[3] + 1);
        if (count == 0 || count >= fewest || inner > (double)list->count) continue;
        if (inner + (double)count + 1 < (double)list->count) continue;
        /* A tour of a square board that stops early has often missed most of one edge. */
        if (count > 1 && was_square && edges[0] + edges[2] != edges[1] + edges[3]) continue;
        *least = (knight_square){-edges[0], -edges[1]};
        *most = (knight_square){edges[2], edges[3]};
        fewest = count;
    }
}

static bool must_fill_board(const knight_check_options *options) {
    return !options->route && !options->partial &&
           !(options->hole_marks && strchr(options->hole_marks, '.'));
}

/* What the user says the first row and column are called, or -1. */
static int given_origin(const knight_check_options *options) {
    if (options->origin) return *options->origin;
    return options->board && options->board->origin ? 1 : -1;
}

static knight_status settle_list(kn_trial *trial) {
    const kn_written *list = trial->written;
    if (!trial->board && list->rows)
        KN_TRY(knight_board_new(trial->job, list->rows, list->cols, &trial->board));
    if (trial->board && trial->board->kind == KNIGHT_BOARD_BOX)
        trial->board->origin |= list->box_origin;
    const knight_board *board = trial->board;
    knight_square least, most, *origin = &trial->spelling.origin;
    trial->spelling.is_chess = trial->written->notation == KN_AS_CHESS;
    /* Our JSON, and numbers that have been made into pairs, count from 0 whatever the user says. */
    bool counts_from_zero = list->counts_from_zero || (list->board && !list->board->origin);
    bool has_own_origin = counts_from_zero || trial->spelling.is_chess;
    int given = has_own_origin ? -1 : given_origin(trial->options);
    if (board && has_own_origin) {
        if (trial->spelling.is_chess) *origin = (knight_square){-board->rows, 0};
        return KNIGHT_OK;
    }
    kn_find_box(list, &least, &most);
    if (!board) {
        /* One square says nothing of a board, unless it is the first: 0,0, 1,1 or a1. */
        if (trial->written->count == 1 && !trial->options->route)
            reach_corner(trial, &least, &most);
        if (must_fill_board(trial->options)) leave_out_strays(list, &least, &most);
        if (given >= 0) {
            least = (knight_square){given, given};
            most = (knight_square){KN_MAX(most.row, given), KN_MAX(most.col, given)};
        }
        *origin = least;
        knight_square size = {most.row - least.row + 1, most.col - least.col + 1};
        if (KN_MAX(size.row, size.col) <= KNIGHT_MAX_SIDE)
            return knight_board_new(trial->job, size.row, size.col, &trial->board);
        return refuse(
            trial,
            "these squares lie too far apart for a board; a route may use the infinite board");
    }
    bool counts_from_one =
        KN_MIN(least.row, least.col) >= 1 && (most.row == board->rows || most.col == board->cols);
    if (given >= 0 ? given : counts_from_one) *origin = (knight_square){1, 1};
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

/* On a board that the user gave, only the user can add holes, and none where it makes a demand. */
static bool is_new_hole(const kn_trial *trial, int64_t cell, knight_square square) {
    const knight_board *board = trial->board;
    bool is_demanded = knight_board_clue(board, square) ||
                       (board->has_start && kn_same_square(square, board->start)) ||
                       kn_is_end(board, square);
    return kn_is_inside(board, square) && !is_demanded &&
           (cell == KN_CELL_NAMED_HOLE || (cell == KN_CELL_HOLE && !trial->options->board));
}

static knight_status settle_grid(kn_trial *trial) {
    const kn_written *grid = trial->written;
    if (!trial->board) KN_TRY(knight_board_new(trial->job, grid->rows, grid->cols, &trial->board));
    for (int64_t cell = 0; cell < grid->rows * grid->cols; cell++) {
        if (grid->cells[cell] >= 0) continue;
        knight_square square = {cell / grid->cols, cell % grid->cols};
        if (is_new_hole(trial, grid->cells[cell], square))
            KN_TRY(knight_board_set_hole(trial->job, trial->board, square, true));
    }
    settle_numbering(trial);
    return KNIGHT_OK;
}

/* A square is read as the file spells its own. */
static knight_status read_square(const void *user, const char *text, knight_square *square) {
    const kn_trial *trial = user;
    if (!kn_is_grid(trial->board))
        return knight_parse_square(trial->job, trial->board, text, square);
    knight_board ranks = *trial->board;
    knight_square origin = trial->spelling.origin;
    bool is_name = false;
    for (const char *at = text; *at; at++) is_name |= kn_is_letter(*at);
    /* Pairs that count from 1 have that in their spelling. */
    if (origin.row && !trial->spelling.is_chess) ranks.origin = 0;
    if (trial->spelling.is_chess) ranks.rows = KN_MAX(-origin.row, 1);
    KN_TRY(knight_parse_square(trial->job, &ranks, text, square));
    if (!is_name && !trial->spelling.is_chess) square->row -= origin.row;
    if (!is_name || trial->spelling.is_chess) square->col -= origin.col;
    return KNIGHT_OK;
}

/* An end that is off the board is a demand that fails. */
static knight_status read_end(const kn_trial *trial, const char *text, bool *has,
                              knight_square *end) {
    *has |= text != NULL;
    return text ? read_square(trial, text, end) : KNIGHT_OK;
}

static knight_status read_links(const kn_trial *trial, knight_link_rule rule, const char *text) {
    if (!text) return KNIGHT_OK;
    return kn_parse_links(trial->job, trial->board, rule, text, read_square, trial);
}

static knight_status adopt_piece(const kn_trial *trial, const knight_board *own) {
    knight_board *board = trial->board;
    if (!kn_has_usual_piece(board) || kn_has_usual_piece(own)) return KNIGHT_OK;
    knight_piece piece = knight_board_piece(own);
    return knight_board_set_piece(trial->job, board, &piece);
}

/* The squares of one box or graph would be other squares on another. */
static knight_status require_same_kind(const kn_trial *trial, const knight_board *own) {
    const knight_board *board = trial->board;
    if (board->kind == own->kind && memcmp(board->sides, own->sides, sizeof own->sides) == 0)
        return KNIGHT_OK;
    return refuse(trial, "this tour is of another kind of board, or of a box with other sides");
}

knight_status kn_settle_board(kn_trial *trial) {
    const knight_check_options *options = trial->options;
    const kn_written *written = trial->written;
    const knight_board *own = written ? written->board : knight_path_board(trial->path);
    trial->spelling.first_step = 1;
    if (options->board || own)
        KN_TRY(knight_board_copy(trial->job, options->board ? options->board : own, &trial->board));
    if (options->board && own) KN_TRY(require_same_kind(trial, own));
    if (written && written->notation == KN_AS_GRID) KN_TRY(settle_grid(trial));
    if (written && (written->notation == KN_AS_PAIRS || written->notation == KN_AS_CHESS))
        KN_TRY(settle_list(trial));

    /* A map says nothing of the surface or the piece, so the file's own word on those stands. */
    knight_board *board = trial->board;
    if (own && board->wrap == KNIGHT_WRAP_NONE && !kn_is_infinite(board)) board->wrap = own->wrap;
    if (own) KN_TRY(adopt_piece(trial, own));
    if (options->origin) KN_TRY(knight_board_set_origin(trial->job, board, *options->origin));
    if (options->wrap) KN_TRY(knight_board_set_wrap(trial->job, board, *options->wrap));
    KN_TRY(kn_set_given_piece(trial->job, board, options->piece, options->leaper));
    KN_TRY(read_end(trial, options->start, &board->has_start, &board->start));
    KN_TRY(read_end(trial, options->end, &board->has_end, &board->end));
    if (board->has_end) board->end_count = 0;
    KN_TRY(read_links(trial, KNIGHT_REQUIRED, options->require));
    KN_TRY(read_links(trial, KNIGHT_FORBIDDEN, options->forbid));
    if (written && written->notation == KN_AS_LETTERS && !kn_is_grid(board))
        return refuse(trial, "a box or a graph has no letters for its moves");
    if (written && written->notation == KN_AS_LETTERS && !board->has_start)
        return refuse(trial, "these moves have no start: mark one in the map, or demand one");
    if (options->route || !kn_is_infinite(board)) return KNIGHT_OK;
    return refuse(trial, "the infinite board has routes, but no tours: check it as a route");
}
