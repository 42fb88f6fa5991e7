#include "board/board.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "board/edges.h"

knight_status knight_board_new_infinite(knight_job *job, knight_board **board) {
    *board = kn_alloc(job, 1, sizeof **board);
    if (!*board) return kn_public_status(kn_no_memory());
    kn_keep(*board);
    return knight_board_set_leaper(job, *board, (knight_leaper){1, 2});
}

knight_status knight_board_new(knight_job *job, int64_t rows, int64_t cols, knight_board **board) {
    *board = NULL;
    if (rows < 1 || cols < 1 || rows > KNIGHT_MAX_SIDE || cols > KNIGHT_MAX_SIDE)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "%" PRId64 "x%" PRId64 " is no board: a side must be from 1 to %" PRId64,
                       rows, cols, KNIGHT_MAX_SIDE);
    KN_TRY(knight_board_new_infinite(job, board));
    (*board)->rows = rows;
    (*board)->cols = cols;
    return KNIGHT_OK;
}

static size_t hole_words(const knight_board *board) {
    return (size_t)(kn_cell_count(board) / 64 + 1);
}

static knight_status require_map_size(knight_job *job, const knight_board *board) {
    if (kn_is_infinite(board) || kn_cell_count(board) > KNIGHT_MAX_MAP_SQUARES)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "a board with holes or clues may have at most %" PRId64 " squares",
                       KNIGHT_MAX_MAP_SQUARES);
    return KNIGHT_OK;
}

knight_status kn_board_allocate_holes(knight_job *job, knight_board *board) {
    KN_TRY(require_map_size(job, board));
    board->holes = kn_alloc(job, hole_words(board), sizeof *board->holes);
    kn_keep(board->holes);
    return board->holes ? KNIGHT_OK : kn_no_memory();
}

static knight_status allocate_clues(knight_job *job, knight_board *board) {
    KN_TRY(require_map_size(job, board));
    board->clues = kn_alloc(job, kn_cell_count(board), sizeof *board->clues);
    kn_keep(board->clues);
    return board->clues ? KNIGHT_OK : kn_no_memory();
}

static knight_status copy_contents(knight_job *job, const knight_board *board, knight_board *copy) {
    *copy = *board;
    copy->holes = NULL;
    copy->clues = NULL;
    copy->ends = NULL;
    kn_share_edges(copy->edges);
    memset(copy->links, 0, sizeof copy->links);
    for (size_t rule = 0; rule < KN_LENGTH(board->links); rule++) {
        kn_link_list links = board->links[rule];
        if (links.count == 0) continue;
        knight_link *list = kn_alloc_raw(job, links.count, sizeof *list);
        if (!list) return kn_no_memory();
        kn_keep(list);
        memcpy(list, links.list, links.count * sizeof *list);
        copy->links[rule] = (kn_link_list){list, links.count};
    }
    if (board->hole_count) {
        KN_TRY(kn_board_allocate_holes(job, copy));
        memcpy(copy->holes, board->holes, hole_words(board) * sizeof *board->holes);
    }
    if (board->clue_count) {
        KN_TRY(allocate_clues(job, copy));
        memcpy(copy->clues, board->clues, (size_t)kn_cell_count(board) * sizeof *board->clues);
    }
    if (board->has_end || !board->end_count) return KNIGHT_OK;
    return knight_board_set_ends(job, copy, board->ends, board->end_count);
}

knight_status knight_board_copy(knight_job *job, const knight_board *board, knight_board **copy) {
    KN_TRY(knight_board_new_infinite(job, copy));
    return kn_public_status(kn_board_if_ok(copy_contents(job, board, *copy), copy));
}

void knight_board_free(knight_board *board) {
    if (!board) return;
    kn_free(board->holes);
    kn_free(board->clues);
    kn_free(board->ends);
    kn_release_edges(board->edges);
    for (size_t rule = 0; rule < KN_LENGTH(board->links); rule++) kn_free(board->links[rule].list);
    kn_free(board);
}

knight_status knight_board_set_wrap(knight_job *job, knight_board *board, knight_wrap wrap) {
    if (!knight_wrap_name(wrap)) return KN_FAIL(job, KNIGHT_BAD_INPUT, "%d is no wrap", (int)wrap);
    if (kn_is_infinite(board) && wrap != KNIGHT_WRAP_NONE)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the infinite board has no edges to join");
    if (!kn_is_grid(board) && wrap != KNIGHT_WRAP_NONE)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a box or a graph cannot be wrapped");
    board->wrap = wrap;
    return KNIGHT_OK;
}

knight_status knight_board_set_origin(knight_job *job, knight_board *board, int origin) {
    if (origin != 0 && origin != 1)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "squares count from 0 or from 1, not from %d",
                       origin);
    board->origin = origin;
    return KNIGHT_OK;
}

static bool is_in_range(int64_t coordinate) {
    return coordinate >= -KNIGHT_MAX_COORDINATE && coordinate <= KNIGHT_MAX_COORDINATE;
}

static knight_status require_on_board(knight_job *job, const knight_board *board, const char *role,
                                      knight_square square) {
    if (kn_is_infinite(board)) {
        if (is_in_range(square.row) && is_in_range(square.col)) return KNIGHT_OK;
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the %s %s is more than 10^18 from 0", role,
                       kn_square_name(board, square).text);
    }
    if (kn_is_inside(board, square)) return KNIGHT_OK;
    return KN_FAIL(
        job, KNIGHT_BAD_INPUT, "the %s %s is off the board, which runs from %s to %s", role,
        kn_square_name(board, square).text, kn_square_numbers(board, (knight_square){0, 0}).text,
        kn_square_numbers(board, (knight_square){board->rows - 1, board->cols - 1}).text);
}

knight_status kn_require_free(knight_job *job, const knight_board *board, const char *role,
                              knight_square square) {
    KN_TRY(require_on_board(job, board, role, square));
    if (knight_board_is_free(board, square)) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_BAD_INPUT, "the %s %s is on a hole", role,
                   kn_square_name(board, square).text);
}

static knight_status set_hole(knight_job *job, knight_board *board, knight_square square,
                              bool hole) {
    KN_TRY(require_on_board(job, board, "hole", square));
    if (hole != knight_board_is_free(board, square)) return KNIGHT_OK;
    if ((board->has_start && kn_same_square(square, board->start)) || kn_is_end(board, square) ||
        knight_board_clue(board, square))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "%s is a start, an end or a clue, so no hole",
                       kn_square_name(board, square).text);
    if (!board->holes) KN_TRY(kn_board_allocate_holes(job, board));
    uint64_t cell = kn_cell_of(board, square);
    board->holes[cell / 64] ^= UINT64_C(1) << cell % 64;
    board->hole_count = hole ? board->hole_count + 1 : board->hole_count - 1;
    return KNIGHT_OK;
}

knight_status knight_board_set_hole(knight_job *job, knight_board *board, knight_square square,
                                    bool hole) {
    return kn_public_status(set_hole(job, board, square, hole));
}

knight_status knight_board_set_start(knight_job *job, knight_board *board,
                                     const knight_square *start) {
    if (start) {
        KN_TRY(kn_require_free(job, board, "start", *start));
        board->start = *start;
    }
    board->has_start = start != NULL;
    return KNIGHT_OK;
}

knight_status knight_board_set_end(knight_job *job, knight_board *board, const knight_square *end) {
    if (end) {
        KN_TRY(kn_require_free(job, board, "end", *end));
        board->end = *end;
    }
    board->has_end = end != NULL;
    board->end_count = 0; /* the list stays, since a board that borrows it may come here too */
    return KNIGHT_OK;
}

static int compare_ends(const void *one, const void *other) {
    return kn_compare_squares(*(const knight_square *)one, *(const knight_square *)other);
}

knight_status knight_board_set_ends(knight_job *job, knight_board *board, const knight_square *ends,
                                    size_t count) {
    if (count <= 1) return knight_board_set_end(job, board, count ? ends : NULL);
    for (size_t i = 0; i < count; i++) KN_TRY(kn_require_free(job, board, "end", ends[i]));
    knight_square *list = kn_alloc_raw(job, count, sizeof *list);
    if (!list) return kn_public_status(kn_no_memory());
    kn_keep(list);
    memcpy(list, ends, count * sizeof *list);
    qsort(list, count, sizeof *list, compare_ends);
    size_t distinct = 1;
    for (size_t i = 1; i < count; i++)
        if (!kn_same_square(list[i], list[distinct - 1])) list[distinct++] = list[i];
    kn_free(board->ends);
    board->ends = list;
    board->end = list[0];
    board->has_end = distinct == 1;
    board->end_count = board->has_end ? 0 : distinct;
    return KNIGHT_OK;
}

const knight_square *knight_board_ends(const knight_board *board, size_t *count) {
    *count = board->has_end ? 1 : board->end_count;
    return board->has_end ? &board->end : board->ends;
}

bool kn_is_end(const knight_board *board, knight_square square) {
    size_t count;
    const knight_square *ends = knight_board_ends(board, &count);
    return count && bsearch(&square, ends, count, sizeof square, compare_ends);
}

static knight_status set_clue(knight_job *job, knight_board *board, knight_square square,
                              uint64_t step) {
    KN_TRY(kn_require_free(job, board, "clue", square));
    if (step > KNIGHT_MAX_MAP_SQUARES)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the clue %" PRIu64 " is past the limit of %" PRId64,
                       step, KNIGHT_MAX_MAP_SQUARES);
    if (step == knight_board_clue(board, square)) return KNIGHT_OK;
    if (!board->clues) KN_TRY(allocate_clues(job, board));
    uint32_t *clue = &board->clues[kn_cell_of(board, square)];
    if (*clue == 0) board->clue_count++;
    if (step == 0) board->clue_count--;
    *clue = (uint32_t)step;
    return KNIGHT_OK;
}

knight_status knight_board_set_clue(knight_job *job, knight_board *board, knight_square square,
                                    uint64_t step) {
    return kn_public_status(set_clue(job, board, square, step));
}

int64_t knight_board_rows(const knight_board *board) { return board->rows; }

int64_t knight_board_cols(const knight_board *board) { return board->cols; }

knight_wrap knight_board_wrap(const knight_board *board) { return board->wrap; }

knight_leaper knight_board_leaper(const knight_board *board) { return board->leaper; }

int knight_board_origin(const knight_board *board) { return board->origin; }

knight_board_kind knight_board_kind_of(const knight_board *board) { return board->kind; }

uint64_t knight_board_free_squares(const knight_board *board) {
    return kn_cell_count(board) - board->hole_count;
}

bool knight_board_is_free(const knight_board *board, knight_square square) {
    if (kn_is_infinite(board)) return true;
    return kn_is_inside(board, square) && !kn_is_hole(board, kn_cell_of(board, square));
}

const knight_square *knight_board_start(const knight_board *board) {
    return board->has_start ? &board->start : NULL;
}

const knight_square *knight_board_end(const knight_board *board) {
    return board->has_end ? &board->end : NULL;
}

uint64_t knight_board_clue(const knight_board *board, knight_square square) {
    return kn_is_inside(board, square) ? kn_clue_at(board, kn_cell_of(board, square)) : 0;
}

uint64_t knight_board_clue_count(const knight_board *board) { return board->clue_count; }

knight_status kn_require_tour_board(knight_job *job, const knight_board *board,
                                    knight_closure closure) {
    if (kn_is_infinite(board))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the infinite board has routes, but no tours");
    if (board->is_horse)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the horse has routes and walks, but no tours");
    if (board->end_count)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a tour has one end, and this board has %zu",
                       board->end_count);
    if (knight_board_free_squares(board) == 0)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the board has no free square");
    KN_TRY(kn_require_choice(job, closure, KNIGHT_OPEN, "closure"));
    return kn_require_true_links(job, board);
}
