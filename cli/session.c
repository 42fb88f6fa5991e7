#include "session.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "progress.h"

static knight_job *_Atomic interruptible;
static volatile sig_atomic_t interrupted;

void complain(session *run, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->complaint, sizeof run->complaint, format, arguments);
    va_end(arguments);
}

static void interrupt(int number) {
    knight_job *job = interruptible;
    interrupted = number;
    if (job) knight_job_cancel(job); /* NOLINT(bugprone-signal-handler): it is made for this */
}

/* The first signal stops the work tidily, and breaks off a read that waits; a second one kills. */
static void catch_signals(knight_job *job) {
    static const int stoppers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = (int)SA_RESETHAND}, before;
    interruptible = job;
    for (size_t i = 0; i < sizeof stoppers / sizeof *stoppers; i++) {
        sigaction(stoppers[i], NULL, &before);
        if (stoppers[i] != SIGHUP || before.sa_handler != SIG_IGN)
            sigaction(stoppers[i], &action, NULL);
    }
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
}

static knight_status set_memory_limit(session *run, const char *text) {
    static const char units[] = "KMGT";
    char *end;
    double bytes = strtod(text, &end);
    end += *end == ' ';
    const char *unit = *end ? strchr(units, *end & ~' ') : NULL;
    if (unit && *unit) {
        bytes = ldexp(bytes, 10 * (int)(unit - units + 1));
        end += 1 + (end[1] == 'i');
    }
    if (!(bytes >= 1 && bytes < 0x1p63) || (*end && strcasecmp(end, "B") != 0))
        return MISUSE(run, "--memory needs a size, such as 500M or 8G, and '%.60s' is none", text);
    knight_job_set_memory_limit(run->job, (uint64_t)bytes);
    return KNIGHT_OK;
}

static knight_status set_time_limit(session *run, const char *text) {
    char *end;
    double seconds = strtod(text, &end);
    if (end == text || !(seconds >= 0 && seconds < INFINITY) || (*end && strcmp(end, "s") != 0))
        return MISUSE(run, "--time-limit needs a number of seconds, and '%.60s' is none", text);
    knight_job_set_time_limit(run->job, seconds > 0 ? seconds : 1e-9);
    return KNIGHT_OK;
}

static bool speaks(const session *run) { return !run->cluster || run->cluster->rank == 0; }

knight_status open_session(session *run) {
    uint64_t threads = 0;
    if (!(run->job = knight_job_new())) return FAIL(run, KNIGHT_SYSTEM_ERROR, "out of memory");
    TRY(read_number(run, OPT_THREADS, 1, &threads));
    if (threads)
        knight_job_set_threads(run->job, threads < UINT16_MAX ? (unsigned)threads : UINT16_MAX);
    if (given(run, OPT_MEMORY)) TRY(set_memory_limit(run, run->values[OPT_MEMORY]));
    if (given(run, OPT_TIME_LIMIT)) TRY(set_time_limit(run, run->values[OPT_TIME_LIMIT]));
    bool uses_terminal = given(run, OPT_TRACE) || given(run, OPT_ANIMATE);
    if (isatty(STDERR_FILENO) && !given(run, OPT_QUIET) && !uses_terminal && speaks(run))
        knight_job_set_progress(run->job, show_progress, NULL);
    catch_signals(run->job);
    return KNIGHT_OK;
}

static bool is_mostly_holes(const knight_board *board) {
    return board && 2 * knight_board_free_squares(board) <
                        (uint64_t)(knight_board_rows(board) * knight_board_cols(board));
}

int close_session(session *run, knight_status status) {
    clear_progress();
    if (status == KNIGHT_OK && fflush(stdout) != 0)
        status = FAIL(run, KNIGHT_SYSTEM_ERROR, "cannot write the output");
    if (interrupted && status > KNIGHT_IMPOSSIBLE)
        status = FAIL(run, KNIGHT_UNDECIDED, "stopped before the answer was known");
    bool is_verdict = run->command == CHECK && status == KNIGHT_IMPOSSIBLE;
    if (status != KNIGHT_OK && !is_verdict && speaks(run))
        fprintf(stderr, "knight: %s%s\n", status == KNIGHT_UNDECIDED ? "undecided: " : "",
                run->complaint[0] ? run->complaint : knight_job_message(run->job));
    bool found_none = status == KNIGHT_IMPOSSIBLE || (status == KNIGHT_BAD_INPUT && run->board &&
                                                      !knight_board_free_squares(run->board));
    if (found_none && !is_verdict && is_mostly_holes(run->board) && !given(run, OPT_FREE))
        fputs("knight: most of this map was read as holes; if X, # or * mark its free squares, say "
              "so with --free\n",
              stderr);
    interruptible = NULL;
    knight_board_free(run->board);
    knight_job_free(run->job);
    return (int)status;
}

static void describe_board(const knight_board *board) {
    int64_t rows = knight_board_rows(board), cols = knight_board_cols(board);
    uint64_t holes = (uint64_t)(rows * cols) - knight_board_free_squares(board),
             clues = knight_board_clue_count(board);
    knight_leaper leaper = knight_board_leaper(board);
    const knight_square *start = knight_board_start(board), *end = knight_board_end(board);
    fprintf(stderr, rows ? "%" PRId64 "x%" PRId64 : "the infinite board", rows, cols);
    if (knight_board_wrap(board))
        fprintf(stderr, ", wrap %s", knight_wrap_name(knight_board_wrap(board)));
    if (leaper.a != 1 || leaper.b != 2)
        fprintf(stderr, ", leaper %" PRId64 ",%" PRId64, leaper.a, leaper.b);
    if (holes) fprintf(stderr, ", %s hole%s", group_number(holes).text, holes == 1 ? "" : "s");
    if (clues) fprintf(stderr, ", %s clue%s", group_number(clues).text, clues == 1 ? "" : "s");
    if (start) fprintf(stderr, ", from %" PRId64 ",%" PRId64, start->row, start->col);
    if (end) fprintf(stderr, ", to %" PRId64 ",%" PRId64, end->row, end->col);
    fputs(": ", stderr);
}

void summarise(session *run, const char *format, ...) {
    if (given(run, OPT_QUIET) || !speaks(run) ||
        !(given(run, OPT_VERBOSE) || isatty(STDERR_FILENO)))
        return;
    va_list arguments;
    va_start(arguments, format);
    clear_progress();
    if (run->board) describe_board(run->board);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

grouped group_digits(const char *digits) {
    grouped number = {""};
    size_t left = strlen(digits);
    if (left > sizeof number.text / 2)
        snprintf(number.text, sizeof number.text, "about %c.%.3se%zu", digits[0], digits + 1,
                 left - 1);
    for (char *at = number.text; left > 0 && left <= sizeof number.text / 2;) {
        *at++ = *digits++;
        if (--left % 3 == 0 && left) *at++ = ',';
    }
    return number;
}

grouped group_number(uint64_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    return group_digits(digits);
}
