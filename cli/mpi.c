/* knight-mpi: `knight count`, shared among MPI ranks. */
#include <limits.h>
#include <mpi.h>
#include <string.h>

#include "session.h"

static bool send_message(void *user, unsigned to, const void *message, size_t size) {
    (void)user;
    return size <= INT_MAX &&
           MPI_Send(message, (int)size, MPI_BYTE, (int)to, 0, MPI_COMM_WORLD) == MPI_SUCCESS;
}

static ptrdiff_t receive_message(void *user, unsigned *from, void *buffer, size_t capacity) {
    MPI_Status envelope;
    int has_come, size;
    (void)user;
    if (MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &envelope) != MPI_SUCCESS)
        return -1;
    if (!has_come) return 0;
    MPI_Get_count(&envelope, MPI_BYTE, &size);
    *from = (unsigned)envelope.MPI_SOURCE;
    if ((size_t)size > capacity) return size;
    return MPI_Recv(buffer, size, MPI_BYTE, envelope.MPI_SOURCE, 0, MPI_COMM_WORLD, &envelope) ==
                   MPI_SUCCESS
               ? size
               : -1;
}

static knight_status agree(session *run, knight_status status) {
    int own = (int)status, worst;
    MPI_Allreduce(&own, &worst, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    if (status != KNIGHT_OK || worst == KNIGHT_OK) return status;
    return FAIL(run, worst,
                "another rank could not start; every rank must be able to read the map");
}

/* Ranks on one machine divide its cores and memory, unless the options say what each may use. */
static void share_machine(const session *run) {
    MPI_Comm machine;
    int ranks;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks);
    MPI_Comm_free(&machine);
    if (!given(run, OPT_THREADS))
        knight_job_set_threads(run->job, (knight_job_threads(run->job) - 1) / (unsigned)ranks + 1);
    if (!given(run, OPT_MEMORY))
        knight_job_set_memory_limit(run->job, knight_job_memory_limit(run->job) / (unsigned)ranks);
}

static knight_status count_together(session *run) {
    if (run->command != COUNT)
        return MISUSE(run, "knight-mpi only counts; use knight for the rest");
    if (strcmp(run->operand, "-") == 0)
        return MISUSE(run, "every rank must read the map, so it cannot come from stdin");
    TRY(open_session(run));
    share_machine(run);
    return run_count(run);
}

int main(int count, char **arguments) {
    int support, rank, ranks;
    MPI_Init_thread(&count, &arguments, MPI_THREAD_FUNNELED, &support);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    knight_cluster cluster = {(unsigned)rank, (unsigned)ranks, send_message, receive_message, NULL};
    session run = {.cluster = &cluster, .agree = agree};
    knight_status status = read_arguments(&run, count, arguments);
    if (status == KNIGHT_OK && run.command < COMMANDS) status = count_together(&run);
    int exit_status = close_session(&run, status);
    MPI_Finalize();
    return rank == 0 ? exit_status : 0;
}
