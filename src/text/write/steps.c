/* A path as a grid of step numbers. Unless the path can tell the step on a square itself, it is
 * turned inside out, for a window of the board at a time. */
#include "base/memory.h"
#include "text/write/digits.h"
#include "text/write/grid.h"
#include "text/write/path.h"

enum {
    SMALL_WINDOW = 256,     /* cells that fit on the stack */
    LARGE_WINDOW = 1 << 19, /* the least that a large board gets */
    MAX_STRETCHES = 1 << 14,
    BATCH = 512
};

/* The box round a stretch of the path, which lets most windows skip that stretch. */
typedef struct box {
    knight_square least, most;
} box;

typedef struct window {
    const knight_path *path;
    uint64_t first, count, capacity; /* cells */
    uint64_t *steps;
    box *boxes; /* NULL if one window holds the whole board */
    uint64_t stretch;
    bool from_zero;
} window;

/* Without a branch, which scattered holes would make unpredictable. */
static void mark_unvisited(const knight_board *source, uint64_t first_cell, size_t count,
                           const uint64_t *steps, uint64_t *cells) {
    static const uint64_t marks[] = {KN_MARK('.'), KN_MARK('X')};
    const knight_board board = *source; /* a copy, which the stores cannot alias */
    for (size_t i = 0; i < count; i++)
        cells[i] = steps[i] | (marks[kn_is_hole(&board, first_cell + i)] & -(uint64_t)!steps[i]);
}

static void fill_from_path(void *user, uint64_t first_cell, size_t count, uint64_t *cells) {
    const knight_path *path = ((const window *)user)->path;
    path->kind->steps(path, first_cell, count, cells);
    if (path->length < kn_cell_count(path->board))
        mark_unvisited(path->board, first_cell, count, cells, cells);
}

/* Backwards, so that a square visited twice shows its first step. */
static void enter_steps(window *view, uint64_t first, uint64_t end) {
    const knight_path *path = view->path;
    const int64_t cols = path->board->cols;
    const uint64_t first_cell = view->first;
    const uint64_t cells = view->count;
    knight_square batch[BATCH];
    while (end > first) {
        size_t count = (size_t)KN_MIN(end - first, BATCH);
        end -= count;
        if (path->kind) path->kind->squares(path, end, count, batch);
        const knight_square *squares = path->kind ? batch : path->squares + end;
        for (size_t i = count; i-- > 0;) {
            uint64_t place = (uint64_t)(squares[i].row * cols + squares[i].col) - first_cell;
            if (place < cells) view->steps[place] = end + i + 1;
        }
    }
}

static bool may_touch(const window *view, const box *bounds) {
    knight_square first = kn_square_of(view->path->board, view->first);
    knight_square last = kn_square_of(view->path->board, view->first + view->count - 1);
    int64_t top = first.row + (bounds->most.col < first.col);
    int64_t bottom = last.row - (bounds->least.col > last.col);
    return KN_MAX(top, bounds->least.row) <= KN_MIN(bottom, bounds->most.row);
}

static void move_window(window *view, uint64_t first_cell) {
    uint64_t length = view->path->length;
    view->first = first_cell;
    view->count = KN_MIN(view->capacity, kn_cell_count(view->path->board) - first_cell);
    memset(view->steps, 0, (size_t)view->count * sizeof *view->steps);
    if (!view->boxes) {
        enter_steps(view, 0, length);
        return;
    }
    for (uint64_t i = (length - 1) / view->stretch + 1; i-- > 0;)
        if (may_touch(view, &view->boxes[i]))
            enter_steps(view, i * view->stretch, KN_MIN((i + 1) * view->stretch, length));
}

static void fill_from_window(void *user, uint64_t first_cell, size_t count, uint64_t *cells) {
    window *view = user;
    if (first_cell + count > view->first + view->count) move_window(view, first_cell);
    mark_unvisited(view->path->board, first_cell, count, view->steps + (first_cell - view->first),
                   cells);
}

static bool knows_steps(const knight_path *path) { return path->kind && path->kind->steps; }

static void fill_steps(void *user, uint64_t first_cell, size_t count, uint64_t *cells) {
    const window *view = user;
    (knows_steps(view->path) ? fill_from_path : fill_from_window)(user, first_cell, count, cells);
    if (!view->from_zero) return;
    for (size_t i = 0; i < count; i++) cells[i] -= cells[i] < KN_MARK(0);
}

static void widen(box *bounds, const knight_square *squares, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bounds->least.row = KN_MIN(bounds->least.row, squares[i].row);
        bounds->least.col = KN_MIN(bounds->least.col, squares[i].col);
        bounds->most.row = KN_MAX(bounds->most.row, squares[i].row);
        bounds->most.col = KN_MAX(bounds->most.col, squares[i].col);
    }
}

static knight_status find_boxes(knight_job *job, window *view) {
    uint64_t length = view->path->length;
    view->stretch = (length / MAX_STRETCHES / BATCH + 1) * BATCH;
    view->boxes = kn_alloc_raw(job, (length - 1) / view->stretch + 1, sizeof *view->boxes);
    if (!view->boxes) return kn_no_memory();
    knight_square batch[BATCH];
    for (uint64_t first = 0; first < length; first += BATCH) {
        size_t count = knight_path_squares(view->path, first + 1, batch, BATCH);
        box *bounds = &view->boxes[first / view->stretch];
        if (first % view->stretch == 0) *bounds = (box){batch[0], batch[0]};
        widen(bounds, batch, count);
        KN_TRY(kn_progress(job, "writing", KN_UNKNOWN));
    }
    return KNIGHT_OK;
}

static knight_status allocate_window(knight_job *job, window *view) {
    /* A stored path has paid for its squares already, so a window of that size is affordable. */
    uint64_t cells = view->capacity;
    uint64_t stored = view->path->kind ? 0 : view->path->length;
    view->capacity = KN_MIN(cells, KN_MAX(LARGE_WINDOW, 2 * stored));
    view->steps = kn_alloc_raw(job, view->capacity, sizeof *view->steps);
    if (!view->steps) return kn_no_memory();
    return view->capacity < cells ? find_boxes(job, view) : KNIGHT_OK;
}

knight_status kn_write_steps(knight_job *job, const knight_path *path,
                             const knight_write_options *options, knight_sink sink) {
    uint64_t small[SMALL_WINDOW];
    window view = {.path = path,
                   .capacity = kn_cell_count(path->board),
                   .steps = small,
                   .from_zero = options->from_zero};
    kn_printed_grid grid = {.rows = path->board->rows,
                            .cols = path->board->cols,
                            .largest = path->length - options->from_zero,
                            .fill = fill_steps,
                            .user = &view,
                            .layer_rows = kn_layer_rows(path->board),
                            .fills_anywhere = knows_steps(path)};
    if (knows_steps(path) || view.capacity <= SMALL_WINDOW)
        return kn_write_grid(job, &grid, options, sink);

    knight_status status = allocate_window(job, &view);
    if (status == KNIGHT_OK) status = kn_write_grid(job, &grid, options, sink);
    kn_free(view.steps);
    kn_free(view.boxes);
    return status;
}
