#include <string.h>

#include "destination.h"
#include "input.h"

typedef struct report {
    destination out;
    knight_write_options options;
    knight_status status;
    uint64_t tours, valid;
} report;

static bool put_verdict(void *user, const knight_verdict *verdict) {
    report *all = user;
    all->tours++;
    all->valid += verdict->valid;
    all->status = knight_verdict_write(all->out.run->job, verdict, &all->options,
                                       destination_sink(&all->out));
    return all->status == KNIGHT_OK;
}

knight_status run_check(session *run) {
    const char *format = run->values[OPT_FORMAT];
    report all = {.options = {.size = sizeof all.options,
                              .format = format ? KNIGHT_FORMAT_JSON : KNIGHT_FORMAT_GRID}};
    if (format && strcmp(format, "json") != 0)
        return MISUSE(run, "a verdict is in words, or with --format json in JSON; the tour's own "
                           "format is recognised");
    if (given(run, OPT_BOARD)) TRY(read_board(run, run->values[OPT_BOARD], &run->board));
    TRY(open_destination(run, run->values[OPT_OUTPUT], &all.out));
    knight_status status = check_file(run, run->operand, false, put_verdict, &all);
    if (all.status != KNIGHT_OK) status = all.status;
    status = close_destination(&all.out, status, status <= KNIGHT_IMPOSSIBLE);
    if (status <= KNIGHT_IMPOSSIBLE)
        summarise(run, "%s checked, %s valid", group_number(all.tours).text,
                  group_number(all.valid).text);
    return status;
}
