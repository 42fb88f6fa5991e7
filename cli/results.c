#include "results.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "animate.h"

static const char *const text_formats[] = {"grid",  "csv",  "squares", "chess",
                                           "moves", "json", NULL};
static const char *const picture_formats[] = {"svg", "png", "pdf", "gif", NULL};

static int find_name(const char *const *names, const char *name) {
    for (int i = 0; name && names[i]; i++)
        if (strcasecmp(names[i], name) == 0) return i;
    return -1;
}

static knight_status choose_format(results *to, const char *file, const char *format,
                                   const char *usual) {
    const char *ending = file ? strrchr(file, '.') : NULL;
    if (!format)
        format = ending && find_name(picture_formats, ending + 1) >= 0 ? ending + 1 : usual;
    int text = find_name(text_formats, format), image = find_name(picture_formats, format);
    if (text < 0 && image < 0)
        return MISUSE(to->run, "'%.60s' is no format: choose among %s", format,
                      option_table[OPT_FORMAT].choices);
    to->is_picture = image >= 0;
    if (to->is_picture)
        to->picture.image = (knight_image)image;
    else
        to->text.format = (knight_format)text;
    return to->is_picture && to->run->board
               ? knight_can_draw(to->run->job, to->run->board, to->picture.image)
               : KNIGHT_OK;
}

bool wants_colour(void) {
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}

knight_status open_results(session *run, const char *file, const char *format, const char *usual,
                           results *to) {
    *to = (results){run, .picture.size = sizeof to->picture, .text.size = sizeof to->text,
                    .limit = UINT64_MAX, .expected = 1};
    TRY(choose_format(to, file, format, usual));
    TRY(open_destination(run, file, &to->out));
    to->text.colour = to->out.is_terminal && wants_colour();
    if (!to->is_picture || to->picture.image == KNIGHT_IMAGE_SVG || !to->out.is_terminal)
        return KNIGHT_OK;
    return close_results(
        to, MISUSE(run, "this picture is no text for a terminal: name a file with -o"));
}

knight_status open_main_results(session *run, const char *usual, results *to) {
    TRY(require_with(run, OPT_LIMIT, given(run, OPT_ALL), "--all"));
    TRY(allow_one_of(run, (option[]){OPT_ANIMATE, OPT_OUTPUT, OPTIONS}));
    TRY(open_results(run, run->values[OPT_OUTPUT], run->values[OPT_FORMAT], usual, to));
    to->picture.words = run->values[OPT_WORDS];
    knight_status status = read_steps(run, &to->text);
    if (status == KNIGHT_OK) status = read_number(run, OPT_LIMIT, 1, &to->limit);
    if (status == KNIGHT_OK)
        status = require_with(run, OPT_WORDS, to->is_picture, "a picture, as with -o tour.svg");
    if (status == KNIGHT_OK)
        status = require_with(run, OPT_STEPS, !to->is_picture, "the format squares");
    return status == KNIGHT_OK ? status : close_results(to, status);
}

knight_status close_results(results *to, knight_status status) {
    if (status == KNIGHT_OK) status = to->status;
    return close_destination(&to->out, status, status == KNIGHT_OK);
}

knight_status require_text(results *to, const char *what) {
    if (!to->is_picture && !given(to->run, OPT_ANIMATE)) return KNIGHT_OK;
    return MISUSE(to->run, "%s cannot be drawn or played", what);
}

knight_status put_path(results *to, const knight_path *path) {
    knight_job *job = to->run->job;
    if (given(to->run, OPT_ANIMATE)) return animate_path(to->run, path);
    to->picture.path = path;
    if (to->is_picture) return knight_draw(job, &to->picture, destination_sink(&to->out));
    if (to->count++ == 0)
        TRY(require_space(&to->out,
                          (double)knight_path_min_bytes(path, &to->text) * (double)to->expected));
    else if (to->text.format <= KNIGHT_FORMAT_SQUARES)
        TRY(put_line(&to->out, ""));
    return knight_path_write(job, path, &to->text, destination_sink(&to->out));
}

bool put_next_path(void *user, const knight_path *path) {
    results *to = user;
    to->status = put_path(to, path);
    return to->status == KNIGHT_OK && to->count < to->limit;
}

/* A job of its own keeps the reason and the culprits from being overwritten. */
knight_status explain(session *run, knight_status status) {
    if (status != KNIGHT_IMPOSSIBLE || !given(run, OPT_EXPLAIN) || !run->board) return status;
    session painter = {.job = knight_job_new(), .board = run->board};
    if (!painter.job) return FAIL(run, KNIGHT_SYSTEM_ERROR, "out of memory");
    results to;
    knight_status drawing = open_results(&painter, run->values[OPT_EXPLAIN], NULL, "svg", &to);
    if (drawing == KNIGHT_OK) {
        to.picture.board = run->board;
        to.picture.caption = knight_job_message(run->job);
        to.picture.culprits = knight_job_culprits(run->job, &to.picture.culprit_count);
        drawing =
            close_results(&to, knight_draw(painter.job, &to.picture, destination_sink(&to.out)));
    }
    if (drawing != KNIGHT_OK)
        complain(run, "%.700s\nknight: --explain failed: %.400s", knight_job_message(run->job),
                 painter.complaint[0] ? painter.complaint : knight_job_message(painter.job));
    knight_job_free(painter.job);
    return drawing == KNIGHT_OK ? status : drawing;
}
