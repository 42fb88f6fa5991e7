#include "grid/maze/rows.h"

#include <string.h>

#include "base/memory.h"

knight_status kn_make_room(knight_job *job, kn_words *array, size_t words) {
    if (words <= array->capacity) return KNIGHT_OK;
    kn_free(array->words);
    *array = (kn_words){.words = kn_alloc_raw(job, words, sizeof *array->words)};
    if (!array->words) return kn_no_memory();
    array->capacity = words;
    return KNIGHT_OK;
}

static void lay_row(const kn_maze *maze, int64_t row, uint64_t *restrict words) {
    uint64_t first_bit = (uint64_t)row * maze->row_bits;
    const uint64_t *holes = maze->holes + first_bit / 64;
    unsigned shift = first_bit % 64;
    size_t last = kn_row_words(maze) - 1;
    /* The higher word moves in two steps, because a shift by 64 is undefined. */
    for (size_t i = 0; i < last; i++)
        words[i] = ~(holes[i] >> shift | holes[i + 1] << 1 << (63 - shift));
    unsigned left_over = (unsigned)((uint64_t)maze->cols - 64 * last);
    uint64_t last_holes = holes[last] >> shift;
    if (shift + left_over > 64) last_holes |= holes[last + 1] << (64 - shift);
    words[last] = ~last_holes & UINT64_MAX >> (64 - left_over);
    words[last + 1] = 0;
}

knight_status kn_lay_rows(knight_job *job, kn_maze_solver *solver, const kn_maze *maze) {
    if (solver->has_rows) return KNIGHT_OK;
    KN_TRY(kn_make_room(job, &solver->rows, kn_rows_size(maze)));
    uint64_t *words = solver->rows.words;
    size_t stride = kn_row_stride(maze);
    memset(words, 0, KN_ROWS_ABOVE * stride * sizeof *words);
    memset(words + kn_row_at(maze, maze->rows), 0, KN_ROWS_BELOW * stride * sizeof *words);
    kn_meter meter = kn_maze_meter(job);
    const kn_maze shape = *maze; /* which no store to a row can change */
    for (int64_t row = 0; row < shape.rows; row++) {
        lay_row(&shape, row, words + kn_row_at(&shape, row));
        KN_TRY(kn_spend(&meter, stride));
    }
    solver->has_rows = true;
    return KNIGHT_OK;
}
