#include "session.h"

int main(int count, char **arguments) {
    static knight_status (*const commands[COMMANDS])(session *) = {
        [TOUR] = run_tour,   [ROUTE] = run_route,   [COUNT] = run_count,
        [CHECK] = run_check, [PUZZLE] = run_puzzle, [DRAW] = run_draw};
    session run = {0};
    knight_status status = read_arguments(&run, count, arguments);
    bool has_work = status == KNIGHT_OK && run.command < COMMANDS;
    if (has_work) status = open_session(&run);
    if (has_work && status == KNIGHT_OK) status = commands[run.command](&run);
    return close_session(&run, status);
}
