#include "board/path.h"

#include <string.h>

#include "base/memory.h"
#include "board/moves.h"

/* Squares fetched at a time from a path that may be computed. */
enum { BATCH = 512 };

static knight_status new_path(knight_job *job, const knight_board *board, uint64_t length,
                              knight_path **path) {
    *path = NULL;
    knight_board *copy;
    KN_TRY(knight_board_copy(job, board, &copy));
    *path = kn_alloc(job, 1, sizeof **path);
    if (!*path) {
        knight_board_free(copy);
        return kn_no_memory();
    }
    kn_keep(*path);
    **path = (knight_path){.board = copy, .length = length};
    return KNIGHT_OK;
}

knight_status kn_path_stored(knight_job *job, const knight_board *board, uint64_t length,
                             knight_path **path) {
    *path = NULL;
    knight_square *squares = kn_alloc_raw(job, length, sizeof *squares);
    if (!squares) return kn_no_memory();
    knight_status status = new_path(job, board, length, path);
    if (status != KNIGHT_OK) {
        kn_free(squares);
        return status;
    }
    kn_keep(squares);
    (*path)->squares = squares;
    return KNIGHT_OK;
}

knight_status kn_path_computed(knight_job *job, const knight_board *board, uint64_t length,
                               const kn_path_kind *kind, void *state, knight_path **path) {
    knight_status status = new_path(job, board, length, path);
    if (status != KNIGHT_OK) {
        if (kind->free_state) kind->free_state(state);
        return status;
    }
    (*path)->kind = kind;
    (*path)->state = state;
    return KNIGHT_OK;
}

/* A route on the infinite board may stray a little past the range of its ends. */
static bool can_hold(const knight_board *board, knight_square square) {
    const int64_t far = 2 * KNIGHT_MAX_COORDINATE;
    if (!kn_is_infinite(board)) return kn_is_inside(board, square);
    return square.row >= -far && square.row <= far && square.col >= -far && square.col <= far;
}

static knight_status copy_squares(knight_job *job, const knight_board *board,
                                  const knight_square *squares, size_t count, knight_path **path) {
    *path = NULL;
    if (count == 0) return KN_FAIL(job, KNIGHT_BAD_INPUT, "a path needs at least one square");
    for (size_t i = 0; i < count; i++)
        if (!can_hold(board, squares[i]))
            return KN_FAIL(job, KNIGHT_BAD_INPUT, "step %zu, %s, is off the board", i + 1,
                           kn_square_name(board, squares[i]).text);
    KN_TRY(kn_path_stored(job, board, count, path));
    memcpy((*path)->squares, squares, count * sizeof *squares);
    return KNIGHT_OK;
}

knight_status knight_path_new(knight_job *job, const knight_board *board,
                              const knight_square *squares, size_t count, knight_path **path) {
    return kn_public_status(copy_squares(job, board, squares, count, path));
}

void knight_path_free(knight_path *path) {
    if (!path) return;
    if (path->kind && path->kind->free_state) path->kind->free_state(path->state);
    knight_board_free(path->board);
    kn_free(path->squares);
    kn_free(path);
}

const knight_board *knight_path_board(const knight_path *path) { return path->board; }

uint64_t knight_path_length(const knight_path *path) { return path->length; }

size_t knight_path_squares(const knight_path *path, uint64_t first_step, knight_square *squares,
                           size_t capacity) {
    if (first_step == 0 || first_step > path->length || capacity == 0) return 0;
    uint64_t first = first_step - 1;
    size_t count = (size_t)KN_MIN(capacity, path->length - first);
    if (path->kind)
        path->kind->squares(path, first, count, squares);
    else
        memcpy(squares, path->squares + first, count * sizeof *squares);
    return count;
}

knight_square kn_path_square(const knight_path *path, uint64_t index) {
    knight_square square = {0, 0};
    knight_path_squares(path, index + 1, &square, 1);
    return square;
}

bool knight_path_is_closed(const knight_path *path) {
    knight_square last = kn_path_square(path, path->length - 1);
    return kn_move_between(path->board, last, kn_path_square(path, 0)) >= 0;
}

uint64_t knight_path_step_at(const knight_path *path, knight_square square) {
    if (!can_hold(path->board, square)) return 0;
    if (path->kind && path->kind->steps && !kn_is_infinite(path->board)) {
        uint64_t step;
        path->kind->steps(path, kn_cell_of(path->board, square), 1, &step);
        return step;
    }
    knight_square batch[BATCH];
    for (uint64_t step = 1; step <= path->length; step += BATCH) {
        size_t count = knight_path_squares(path, step, batch, BATCH);
        for (size_t i = 0; i < count; i++)
            if (kn_same_square(batch[i], square)) return step + i;
    }
    return 0;
}

void kn_path_letters(const knight_path *path, uint64_t first, size_t count, char *letters) {
    if (count && path->kind && path->kind->letters) {
        path->kind->letters(path, first, count, letters);
        return;
    }
    knight_square batch[BATCH + 1];
    for (size_t done = 0; done < count; done += BATCH) {
        size_t squares = knight_path_squares(path, first + done + 1, batch,
                                             KN_MIN(count - done, (size_t)BATCH) + 1);
        kn_letters_along(path->board, batch, squares, letters + done);
    }
}

void kn_reverse_squares(knight_square *squares, size_t count) {
    for (size_t low = 0; 2 * low + 1 < count; low++)
        KN_SWAP(squares[low], squares[count - 1 - low]);
}
