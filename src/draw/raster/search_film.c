/* A film of a textbook search, made while the search runs.
 *
 * A search may take a hundred moves or a hundred million, and nobody knows which beforehand. So the
 * film shows the first events one by one, and then ever fewer of them: its length grows only with
 * the logarithm of the search's. A counter under the board tells how much has been skipped. */
#include <inttypes.h>

#include "draw/raster/film.h"
#include "draw/render.h"

enum {
    /* So many events have a frame each: enough to reach the first dead ends of a chessboard. */
    FULLY_SHOWN = 160,
    /* After those, each frame skips this fraction of the events so far: 37 frames to a tenfold. */
    SKIPPED_FRACTION = 16,
    TAKE_BACK_DELAY = 24 /* in hundredths of a second: longer than a move, so that it is noticed */
};

typedef struct camera {
    const knight_tour_options *options; /* the caller's, which may have a trace of their own */
    knight_path *path;                  /* its first `scene.shown` squares are the search's */
    kn_scene scene;
    kn_film *film;
    knight_status status; /* of the filming */
    knight_search_stats stats;
    uint64_t events, next_filmed;
    knight_square given_up;
    char counter[80];
} camera;

static knight_status add_frame(camera *view, unsigned delay) {
    knight_search_stats stats = view->stats;
    snprintf(view->counter, sizeof view->counter, "%" PRIu64 " move%s, %" PRIu64 " take-back%s",
             stats.moves, stats.moves == 1 ? "" : "s", stats.take_backs,
             stats.take_backs == 1 ? "" : "s");
    return kn_film_add_frame(view->film, delay);
}

static bool film_event(void *user, const knight_event *event) {
    camera *view = user;
    const knight_tour_options *options = view->options;
    if (options->trace && !options->trace(options->trace_user, event)) return false;

    bool is_take_back = event->kind == KNIGHT_EVENT_TAKE_BACK;
    view->stats.moves += event->kind == KNIGHT_EVENT_MOVE;
    view->stats.take_backs += is_take_back;
    view->path->squares[event->step - 1] = event->square;
    view->scene.shown = is_take_back ? event->step - 1 : event->step;
    view->events++;
    if (view->events < view->next_filmed) return true;

    if (view->events >= FULLY_SHOWN)
        view->next_filmed = view->events + view->events / SKIPPED_FRACTION;
    view->given_up = event->square;
    view->scene.frame.given_up = is_take_back ? &view->given_up : NULL;
    view->scene.frame.shows_knight = true;
    view->status = add_frame(view, is_take_back ? TAKE_BACK_DELAY : KN_STEP_DELAY);
    return view->status == KNIGHT_OK;
}

static knight_status open_camera(camera *view, knight_job *job, const knight_board *board,
                                 const knight_picture *given, knight_sink sink) {
    knight_picture chosen;
    KN_TRY(kn_read_options(job, given, &chosen, sizeof chosen));
    KN_TRY(knight_can_draw(job, board, KNIGHT_IMAGE_GIF));
    KN_TRY(kn_require_tour_board(job, board, view->options->closure));
    if (view->options->method == KNIGHT_METHOD_AUTO)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "only a textbook method has a search to film");
    KN_TRY(kn_path_stored(job, board, knight_board_free_squares(board), &view->path));
    knight_picture picture = {.size = sizeof picture,
                              .image = KNIGHT_IMAGE_GIF,
                              .path = view->path,
                              .from_zero = chosen.from_zero,
                              .caption = chosen.caption,
                              .style = chosen.style,
                              .paper = chosen.paper,
                              .title = chosen.title};
    view->scene.frame.counter = view->counter;
    KN_TRY(kn_scene_open(&view->scene, job, &picture));
    KN_TRY(kn_check_font(&view->scene));
    return kn_film_open(&view->film, &view->scene, sink);
}

/* Without a tour, the film ends with the knight where the search left it. */
static knight_status add_last_frame(camera *view, bool has_tour) {
    view->scene.frame.given_up = NULL;
    view->scene.frame.shows_knight = !has_tour;
    return add_frame(view, KN_LAST_DELAY);
}

knight_status knight_draw_search(knight_job *job, const knight_board *board,
                                 const knight_tour_options *options, const knight_picture *picture,
                                 knight_sink sink, knight_path **tour, bool *is_filmed) {
    *tour = NULL;
    *is_filmed = false;
    knight_tour_options given;
    KN_TRY(kn_read_options(job, options, &given, sizeof given));
    camera view = {.options = &given};
    knight_tour_options filmed = given;
    filmed.trace = film_event;
    filmed.trace_user = &view;

    knight_status found = open_camera(&view, job, board, picture, sink);
    if (found == KNIGHT_OK) found = knight_find_tour(job, board, &filmed, tour);
    bool has_ended = view.events > 0 && (found <= KNIGHT_IMPOSSIBLE || *tour);
    if (has_ended) view.status = add_last_frame(&view, found == KNIGHT_OK);
    /* The search has put its own words over those of a failed write. */
    if (!has_ended && view.status == KNIGHT_SYSTEM_ERROR)
        kn_explain(job, "the picture could not be written");
    if (!has_ended && view.status == KNIGHT_OK) view.status = found;

    knight_status status = kn_film_close(view.film, view.status);
    kn_scene_close(&view.scene);
    knight_path_free(view.path);
    *is_filmed = has_ended && status == KNIGHT_OK;
    if (*is_filmed || status == KNIGHT_OK) return found;
    return kn_public_status(kn_path_if_ok(status, tour));
}
