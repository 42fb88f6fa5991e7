/* second_count ROWS COLS WRAP METHOD: the closed tours of a wrapped board by one named method,
 * `sweep` or `subsets`, so that each can confirm the other. Exit status 3 if it cannot take the
 * board. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "count/cluster.h"

static knight_status count(knight_job *job, const knight_board *board, bool by_sweep,
                           kn_natural *total) {
    kn_task *task;
    kn_checkpoint none;
    kn_ledger ledger;
    KN_TRY((by_sweep ? kn_sweep_task : kn_subsets_task)(job, board, true, &task));
    if (!task) return KNIGHT_UNDECIDED;
    kn_checkpoint_open(&none, job, NULL, "");
    knight_status status = kn_ledger_open(&ledger, &none, "");
    if (status == KNIGHT_OK) status = kn_ledger_adopt(&ledger, task);
    if (status == KNIGHT_OK) status = kn_lead(NULL, (kn_order){0}, &ledger);
    if (status == KNIGHT_OK) status = kn_ledger_total(&ledger, total);
    kn_ledger_close(&ledger);
    task->release(task);
    return status;
}

int main(int argument_count, char **arguments) {
    if (argument_count != 5) return fputs("usage: second_count ROWS COLS WRAP METHOD\n", stderr), 2;
    knight_job *job = knight_job_new();
    if (!job) return KNIGHT_SYSTEM_ERROR;
    knight_board *board;
    knight_wrap wrap;
    kn_natural total = {0};
    char *digits = NULL;
    knight_status status = knight_board_new(job, strtol(arguments[1], NULL, 10),
                                            strtol(arguments[2], NULL, 10), &board);
    if (status == KNIGHT_OK) status = knight_parse_wrap(job, arguments[3], &wrap);
    if (status == KNIGHT_OK) status = knight_board_set_wrap(job, board, wrap);
    if (status == KNIGHT_OK) status = count(job, board, strcmp(arguments[4], "sweep") == 0, &total);
    if (status == KNIGHT_OK) status = kn_decimal(job, total.limbs, total.count, &digits);
    if (digits) puts(digits);
    knight_string_free(digits);
    kn_free(total.limbs);
    knight_board_free(board);
    knight_job_free(job);
    return (int)status;
}
