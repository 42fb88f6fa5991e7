#include "animate.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "results.h"

/* In microseconds. A long search gathers speed. */
enum { LONGEST_PAUSE = 90000, WHOLE_PATH = 6000000, SHORTEST_PAUSE = 500, EVENTS_TO_HALVE = 300 };

#define KNIGHT_STYLE "\033[1;30;43m"
#define TAKEN_BACK_STYLE "\033[1;31m"
#define VISITED_STYLE "\033[36m"

/* The cursor rests at the start of the line below the board. */
static void put_cell(const animation *play, knight_square square, uint64_t step, const char *mark,
                     const char *style) {
    int up = (int)(knight_board_rows(play->board) - square.row);
    printf("\033[%dA\033[%dG%s", up, (int)square.col * (play->width + 1) + 1,
           play->colour ? style : "");
    if (mark)
        printf("%*s", play->width, mark);
    else
        printf("%*" PRIu64, play->width, step);
    printf("%s\033[%dB\r", play->colour ? "\033[0m" : "", up);
}

knight_status begin_animation(session *run, const knight_board *board, animation *play) {
    int64_t rows = knight_board_rows(board), cols = knight_board_cols(board);
    struct winsize screen = {0};
    *play = (animation){board, snprintf(NULL, 0, "%" PRIu64, knight_board_free_squares(board)),
                        .colour = wants_colour()};
    if (!isatty(STDOUT_FILENO))
        return MISUSE(run, "--animate needs a terminal; -o FILE.gif makes a film");
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &screen) != 0 || !screen.ws_row)
        screen = (struct winsize){.ws_row = 24, .ws_col = 80};
    if (rows == 0 || rows >= screen.ws_row || cols * (play->width + 1) > screen.ws_col)
        return MISUSE(run, "this board does not fit in the terminal, of %d lines and %d columns",
                      screen.ws_row, screen.ws_col);
    if (!(play->squares = calloc((size_t)(rows * cols) + 1, sizeof *play->squares)))
        return FAIL(run, KNIGHT_SYSTEM_ERROR, "out of memory");
    for (int64_t cell = 0; cell < rows * cols; cell++)
        printf("%*s%c", play->width,
               knight_board_is_free(board, (knight_square){cell / cols, cell % cols}) ? "." : "X",
               (cell + 1) % cols ? ' ' : '\n');
    fputs("\033[?25l", stdout);
    return KNIGHT_OK;
}

static bool pause_after(animation *play) {
    uint64_t pause = WHOLE_PATH / knight_board_free_squares(play->board);
    if (pause > LONGEST_PAUSE) pause = LONGEST_PAUSE;
    if (play->is_search)
        pause = SHORTEST_PAUSE + pause * EVENTS_TO_HALVE / (EVENTS_TO_HALVE + play->events++);
    fflush(stdout);
    return nanosleep(&(struct timespec){0, (long)pause * 1000}, NULL) == 0;
}

bool show_event(void *user, const knight_event *event) {
    animation *play = user;
    uint64_t step = event->step;
    bool enters = event->kind != KNIGHT_EVENT_TAKE_BACK;
    if (event->kind == KNIGHT_EVENT_START && play->events)
        put_cell(play, play->squares[0], 0, ".", "");
    if (step > 1)
        put_cell(play, play->squares[step - 2], step - 1, NULL,
                 enters ? VISITED_STYLE : KNIGHT_STYLE);
    put_cell(play, play->squares[step - 1] = event->square, step, enters ? NULL : "-",
             enters ? KNIGHT_STYLE : TAKEN_BACK_STYLE);
    play->stats.moves += event->kind == KNIGHT_EVENT_MOVE;
    play->stats.take_backs += !enters;
    if (play->is_search)
        printf("%" PRIu64 " moves, %" PRIu64 " take-backs\033[K\r", play->stats.moves,
               play->stats.take_backs);
    bool goes_on = pause_after(play);
    if (!enters) put_cell(play, event->square, 0, ".", "");
    return goes_on;
}

void end_animation(animation *play) {
    printf("%s\033[?25h", play->is_search ? "\n" : "");
    fflush(stdout);
    free(play->squares);
}

knight_status animate_path(session *run, const knight_path *path) {
    const knight_board *board = knight_path_board(path);
    animation play;
    TRY(begin_animation(run, board, &play));
    knight_event event = {.kind = KNIGHT_EVENT_MOVE, .step = 1};
    uint64_t cells = (uint64_t)(knight_board_rows(board) * knight_board_cols(board));
    bool goes_on = true;
    for (;
         goes_on && event.step <= cells && knight_path_squares(path, event.step, &event.square, 1);
         event.step++)
        goes_on = show_event(&play, &event);
    end_animation(&play);
    return goes_on ? KNIGHT_OK : FAIL(run, KNIGHT_UNDECIDED, "stopped");
}
