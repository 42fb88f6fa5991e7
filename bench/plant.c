/* plant ROWS COLS PERCENT SEED: a map with holes that is sure to have a closed tour. So many
 * percent of the squares are blocked at random. A ring of four squares then grows through the rest,
 * by detours of two squares each, and whatever it does not reach is blocked too. */
#include <stdlib.h>

#include "base/random.h"
#include "board/moves.h"

#define UNUSED UINT32_MAX

typedef struct garden {
    knight_board *board;
    uint32_t *next, *pending; /* round the ring; squares whose link may still take a detour */
    uint32_t pending_count;
    kn_random random;
} garden;

static void link_to(garden *plot, knight_square from, knight_square to) {
    uint32_t cell = (uint32_t)kn_cell_of(plot->board, from);
    plot->next[cell] = (uint32_t)kn_cell_of(plot->board, to);
    plot->pending[plot->pending_count++] = cell;
}

static bool is_spare(const garden *plot, knight_square from, uint32_t move, knight_square *to) {
    return kn_move(plot->board, from, (int)(move % KN_MOVES), to) &&
           plot->next[kn_cell_of(plot->board, *to)] == UNUSED;
}

static void try_detour(garden *plot, uint32_t cell) {
    knight_square from = kn_square_of(plot->board, cell),
                  to = kn_square_of(plot->board, plot->next[cell]), out, back;
    uint32_t first = kn_random_below(&plot->random, KN_MOVES * KN_MOVES);
    for (uint32_t pair = first; pair < first + KN_MOVES * KN_MOVES; pair++) {
        if (!is_spare(plot, from, pair / KN_MOVES, &out) || !is_spare(plot, to, pair, &back))
            continue;
        if (llabs((out.row - back.row) * (out.col - back.col)) != 2) continue;
        link_to(plot, from, out);
        link_to(plot, out, back);
        link_to(plot, back, to);
        return;
    }
}

static void grow(knight_job *job, garden *plot, uint32_t percent) {
    knight_board *board = plot->board;
    int64_t row = board->rows / 2 - 1, col = board->cols / 2;
    knight_square ring[] = {{row, col}, {row + 1, col + 2}, {row + 3, col + 1}, {row + 2, col - 1}};
    for (uint32_t cell = 0; cell < kn_cell_count(board); cell++) {
        plot->next[cell] = UNUSED;
        knight_board_set_hole(job, board, kn_square_of(board, cell),
                              kn_random_below(&plot->random, 100) < percent);
    }
    for (int i = 0; i < 4; i++) link_to(plot, ring[i], ring[(i + 1) % 4]);
    while (plot->pending_count) {
        uint32_t *picked = &plot->pending[kn_random_below(&plot->random, plot->pending_count)],
                 cell = *picked;
        *picked = plot->pending[--plot->pending_count];
        try_detour(plot, cell);
    }
    for (uint32_t cell = 0; cell < kn_cell_count(board); cell++)
        knight_board_set_hole(job, board, kn_square_of(board, cell), plot->next[cell] == UNUSED);
}

int main(int count, char **arguments) {
    long numbers[4] = {0};
    for (int i = 1; i < count && i <= 4; i++) numbers[i - 1] = strtol(arguments[i], NULL, 10);
    if (count != 5 || KN_MIN(numbers[0], numbers[1]) < 6)
        return fputs("usage: plant ROWS COLS PERCENT SEED\n", stderr), 2;
    knight_job *job = knight_job_new();
    size_t cells = (size_t)(numbers[0] * numbers[1]);
    garden plot = {NULL, calloc(cells, sizeof(uint32_t)), calloc(cells, sizeof(uint32_t)), 0,
                   kn_random_new((uint64_t)numbers[3], 0)};
    knight_status status = job && plot.next && plot.pending
                               ? knight_board_new(job, numbers[0], numbers[1], &plot.board)
                               : KNIGHT_SYSTEM_ERROR;
    if (status == KNIGHT_OK) grow(job, &plot, (uint32_t)numbers[2]);
    if (status == KNIGHT_OK)
        status = knight_board_write(job, plot.board, NULL, knight_file_sink(stdout));
    free(plot.next);
    free(plot.pending);
    knight_board_free(plot.board);
    knight_job_free(job);
    return (int)status;
}
