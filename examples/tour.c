#include <knight.h>
#include <stdio.h>

int main(void) {
    knight_job *job = knight_job_new();
    if (!job) return KNIGHT_SYSTEM_ERROR;

    knight_board *board = NULL;
    knight_path *tour = NULL;
    knight_tour_options options = {.size = sizeof options, .closure = KNIGHT_CLOSED};

    knight_status status = knight_board_new(job, 8, 8, &board);
    if (status == KNIGHT_OK) status = knight_find_tour(job, board, &options, &tour);
    if (status == KNIGHT_OK) status = knight_path_write(job, tour, NULL, knight_file_sink(stdout));
    if (status != KNIGHT_OK) fprintf(stderr, "%s\n", knight_job_message(job));

    knight_path_free(tour);
    knight_board_free(board);
    knight_job_free(job);
    return (int)status;
}
