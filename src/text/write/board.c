/* A board as a map. Without clues the cells stand side by side; with them it is a grid. If a reader
 * could take some of the clues for a size, for labels or for edges, the true size stands above
 * them; so does a box's. */
#include "board/board.h"
#include "base/phrase.h"
#include "text/write/graph.h"
#include "text/write/grid.h"

static void mark_end(const knight_board *board, const knight_square *end, char letter,
                     uint64_t first_cell, size_t count, uint64_t *cells) {
    if (!end) return;
    uint64_t place = kn_cell_of(board, *end) - first_cell;
    if (place < count && cells[place] >= KN_MARK(0)) cells[place] = KN_MARK(letter);
}

/* A clue hides a start or an end on its square, and a start hides an end. */
static void fill_map(void *user, uint64_t first_cell, size_t count, uint64_t *cells) {
    const knight_board *board = *(const knight_board **)user;
    for (size_t i = 0; i < count; i++) {
        uint32_t clue = kn_clue_at(board, first_cell + i);
        cells[i] = clue ? clue : KN_MARK(kn_is_hole(board, first_cell + i) ? 'X' : '.');
    }
    for (size_t i = 0; i < count && board->end_count; i++)
        if (cells[i] == KN_MARK('.') && kn_is_end(board, kn_square_of(board, first_cell + i)))
            cells[i] = KN_MARK('F');
    mark_end(board, knight_board_end(board), 'F', first_cell, count, cells);
    mark_end(board, knight_board_start(board), 'K', first_cell, count, cells);
}

/* Whether so many squares, `stride` cells apart, have clues that count up from 1, or down to it. */
static bool counts(const knight_board *board, int64_t first, int64_t stride, int64_t count) {
    bool descends = board->clues[first] != 1;
    for (int64_t i = 0; i < count; i++)
        if (board->clues[first + i * stride] != (descends ? count - i : i + 1)) return false;
    return true;
}

/* Labels are an edge that counts: on two sides, or as the only clues. In a single column, a number
 * such as 123 may pass for three. */
static bool may_have_labels(const knight_board *board) {
    enum { FEWEST_LABELS = 3, FEWEST_ALONE = 4, FEWEST_SIDE_BY_SIDE = 123 };
    int64_t rows = board->rows;
    int64_t cols = board->cols;
    int64_t last_row = (rows - 1) * cols;
    if (rows < 2) return false;
    if (cols == 1) return KN_MAX(board->clues[0], board->clues[last_row]) >= FEWEST_SIDE_BY_SIDE;
    bool across =
        cols >= FEWEST_LABELS && (counts(board, 0, 1, cols) || counts(board, last_row, 1, cols));
    bool down = rows >= FEWEST_LABELS &&
                (counts(board, 0, cols, rows) || counts(board, cols - 1, cols, rows));
    uint64_t ones = 0;
    for (uint64_t cell = 0; (across || down) && cell < kn_cell_count(board); cell++)
        ones += board->clues[cell] == 1;
    uint64_t labels = (uint64_t)(across ? cols : rows);
    return ones > 1 || (ones == 1 && board->clue_count == labels && labels >= FEWEST_ALONE);
}

/* Whether the first row spells the size of the rest, and no later clue shows that it is needed. */
static bool may_begin_with_size(const knight_board *board) {
    int64_t rows = board->rows - 1;
    if (rows < 1 || board->clues[0] == 0) return false;
    bool has_two = board->cols == 2 && board->clues[1] != 0;
    bool has_rows = board->clues[0] == rows || (has_two && board->clues[1] == rows);
    if (has_two && has_rows && rows > 2 && (counts(board, 2, 2, rows) || counts(board, 3, 2, rows)))
        return true; /* the size of a labelled column */
    if (board->clues[0] != rows) return false;
    if (board->cols == 1) return rows == 1;
    if (board->cols != 2 || board->clues[1] != 2) return false;
    uint64_t highest = 0;
    for (uint64_t cell = 2; cell < kn_cell_count(board); cell++)
        highest = KN_MAX(highest, board->clues[cell]);
    return highest + 2 <= kn_cell_count(board) || highest > kn_cell_count(board);
}

/* See kn_may_be_bare_edges. */
static bool may_be_edges(const knight_board *board) {
    return board->cols == 2 && board->rows > 2 && board->clue_count == kn_cell_count(board) &&
           knight_board_highest_clue(board) != board->clue_count;
}

static bool needs_size(const knight_board *board) {
    if (!kn_is_grid(board)) return true;
    return board->clue_count &&
           (may_begin_with_size(board) || may_have_labels(board) || may_be_edges(board));
}

knight_status knight_board_write(knight_job *job, const knight_board *board,
                                 const knight_write_options *options, knight_sink sink) {
    knight_write_options chosen;
    KN_TRY(kn_read_options(job, options, &chosen, sizeof chosen));
    if (chosen.format >= KNIGHT_FORMAT_TSPLIB && chosen.format <= KNIGHT_FORMAT_DOT)
        return kn_public_status(kn_write_graph(job, board, chosen.format, sink));
    if (chosen.from_zero)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a map's clues count from 1, since 0 is no clue");
    kn_printed_grid grid = {.rows = board->rows,
                            .cols = board->cols,
                            .packed = board->clue_count == 0,
                            .fill = fill_map,
                            .user = &board,
                            .layer_rows = kn_layer_rows(board)};
    if (board->edges && chosen.format != KNIGHT_FORMAT_GRID)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a graph's map has only the format grid");
    if (board->edges) return kn_public_status(kn_write_graph_map(job, board, &grid, sink));
    kn_phrase size = {0};
    if (needs_size(board)) kn_say(&size, "%s\n", kn_size_numbers(board).text);
    grid.heading = size.text;
    if (!grid.packed) {
        /* As wide as the solution, so that a puzzle and its key line up. */
        grid.largest = knight_board_free_squares(board);
        for (uint64_t cell = 0; cell < kn_cell_count(board); cell++)
            grid.largest = KN_MAX(grid.largest, board->clues[cell]);
    }
    return kn_public_status(kn_write_grid(job, &grid, options, sink));
}
