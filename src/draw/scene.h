/* A picture laid out, ready for any renderer. */
#ifndef KN_DRAW_SCENE_H
#define KN_DRAW_SCENE_H

#include "board/path.h"
#include "draw/palette.h"

/* Short pieces of text, each ended by a NUL. */
typedef struct kn_phrases {
    char *text;
    size_t count, longest; /* the latter in characters */
} kn_phrases;

typedef struct kn_scene {
    knight_job *job;
    knight_picture picture;
    const knight_board *board;
    double cell; /* the side of a square */
    kn_point origin, size;
    bool is_mosaic; /* too large for lines: each square is a patch of colour */
    kn_phrases words, caption;
    int64_t farthest; /* on a distance map */
    uint64_t shown;   /* steps of the path; fewer than all in an animation */
} kn_scene;

static inline kn_point kn_centre_of(const kn_scene *scene, knight_square square) {
    return (kn_point){scene->origin.x + ((double)square.col + 0.5) * scene->cell,
                      scene->origin.y + ((double)square.row + 0.5) * scene->cell};
}

/* Close it whatever the status. */
knight_status kn_scene_open(kn_scene *scene, knight_job *job, const knight_picture *given);
void kn_scene_close(kn_scene *scene);

knight_status kn_paint(const kn_scene *scene, kn_canvas *canvas);

/* The layers of a scene, from the bottom up. */
knight_status kn_paint_board(const kn_scene *scene, kn_canvas *canvas);
knight_status kn_paint_path(const kn_scene *scene, kn_canvas *canvas);

/* The size at which so many characters fit in a width; 0 if that would be too small to read. */
double kn_fitting_size(double width, size_t characters, double largest);

knight_status kn_render_svg(kn_scene *scene, knight_sink sink);
/* PNG, PDF and GIF. */
knight_status kn_render_with_cairo(kn_scene *scene, knight_sink sink);

#endif
