#include "progress.h"

#include <string.h>
#include <time.h>

enum { WIDTH = 24, QUIET_CALLS = 5 };

/* There is one terminal, so there is one bar. */
static struct {
    bool is_shown;
    unsigned calls;
    const char *stage;
    double began, first_done;
} bar;

static double now(void) {
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    return (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
}

static void print_duration(double seconds, const char *after) {
    double unit = seconds < 120 ? 1 : seconds < 7200 ? 60 : 3600;
    fprintf(stderr, "%.0f %s%s", seconds / unit, unit == 1 ? "s" : unit == 60 ? "min" : "h", after);
}

bool show_progress(void *user, const char *stage, double done) {
    (void)user;
    if (!bar.stage || strcmp(stage, bar.stage) != 0 || bar.first_done > done) {
        bar.stage = stage;
        bar.began = now();
        bar.first_done = done;
    }
    if (++bar.calls < QUIET_CALLS) return true;
    double spent = now() - bar.began, gained = done - bar.first_done;
    fprintf(stderr, "\r%s ", stage);
    for (int i = 0; i < WIDTH; i++) {
        bool is_lit = done < 0 ? (unsigned)i == bar.calls % WIDTH : i < done * WIDTH;
        fprintf(stderr, "%s%c", i ? "" : "[", is_lit ? '#' : '-');
    }
    fprintf(stderr, done < 0 ? "] " : "] %.0f%% ", 100 * done);
    bool can_guess = done > 0 && bar.first_done >= 0 && gained > 0 && spent > 1;
    print_duration(can_guess ? spent / gained * (1 - done) : spent,
                   can_guess ? " left\033[K" : " so far\033[K");
    bar.is_shown = true;
    return true;
}

void clear_progress(void) {
    if (bar.is_shown) fputs("\r\033[K", stderr);
    bar.is_shown = false;
}
