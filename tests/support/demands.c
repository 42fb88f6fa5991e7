#include "demands.h"

knight_closure add_random_demands(kn_random *random, knight_board *board) {
    knight_square start = random_free_square(random, board),
                  end = random_free_square(random, board);
    if (kn_random_below(random, 2)) assert_ok(knight_board_set_start(job, board, &start));
    if (kn_random_below(random, 3) == 0) assert_ok(knight_board_set_end(job, board, &end));
    return (knight_closure)kn_random_below(random, 3);
}

void add_random_clues(kn_random *random, knight_board *board) {
    uint32_t squares = (uint32_t)knight_board_free_squares(board),
             kind = kn_random_below(random, 4);
    uint64_t seed = kn_random_next(random);
    knight_tour_options options = {.size = sizeof options, .seed = &seed};
    knight_path *tour;
    knight_find_tour(job, board, &options, &tour);
    for (uint32_t left = 1 + kn_random_below(random, 4); left > 0; left--) {
        uint64_t step = 1 + kn_random_below(random, squares);
        if (kind == 0 && left <= squares) step = left;
        if (kind == 1 && left <= squares) step = seed % 2 && left == 1 ? 1 : squares + 1 - left;
        knight_square square = random_free_square(random, board);
        if (tour && kn_random_below(random, 12)) knight_path_squares(tour, step, &square, 1);
        assert_ok(knight_board_set_clue(job, board, square, step));
    }
    knight_path_free(tour);
}
