/* A picture laid out, ready for any renderer. From the top it has a title, a heading and rules; the
 * board within its margin; and a legend, a counter and a caption. Any but the board may be missing.
 * Where several share a page, each has a tile of it. The first paints the title and the rules for
 * all, and each heading goes down into its tile. */
#ifndef KN_DRAW_SCENE_H
#define KN_DRAW_SCENE_H

#include "base/meter.h"
#include "board/path.h"
#include "draw/plan.h"
#include "draw/snippets.h"

/* What a square is singled out as. Each has a ground and a symbol of its own. */
typedef enum kn_highlight {
    KN_UNMARKED,
    KN_FIRST_GROUP,
    KN_SECOND_GROUP,
    KN_BOTH_GROUPS,
    KN_CULPRIT,
    KN_POSSIBLE_START,
    KN_LEFT_OUT,
    KN_CLUE, /* on a key */
    KN_MARKS
} kn_highlight;

typedef struct kn_legend_entry {
    kn_highlight mark;
    kn_snippets lines;
} kn_legend_entry;

/* What changes from one frame of a film to the next, besides the steps shown. */
typedef struct kn_film_frame {
    bool shows_knight;             /* on the last step shown */
    const knight_square *given_up; /* the square just taken back, or NULL */
    const char *counter;           /* a line of ASCII, or NULL; set before the layout is made */
} kn_film_frame;

typedef struct kn_scene {
    knight_job *job;
    knight_picture picture;
    const knight_board *board;
    kn_floor_plan plan;
    unsigned tile;  /* from 0, in reading order */
    uint64_t shown; /* steps of the path; fewer than all in a film */
    kn_film_frame frame;

    bool is_mosaic;  /* too large for lines: each square is a patch of colour */
    uint8_t *marks;  /* a kn_highlight for each cell; NULL if there are none */
    uint8_t *shades; /* in a mosaic of a path: from 1 to 255 along it, and 0 off it */
    kn_colour shade_colours[UINT8_MAX + 1]; /* of those numbers */
    bool *outside;     /* the holes that are left blank, as kn_find_outside gives them */
    uint64_t left_out; /* the squares that are so marked */
    int64_t farthest;  /* on a distance map */

    kn_snippets words, title, rules, caption;
    kn_legend_entry legend[KN_MARKS];
    size_t legend_count;

    kn_point size;                /* of the picture */
    kn_point origin, extent;      /* of the board */
    double cell;                  /* the side of a square */
    kn_font font;                 /* of the rules and the caption */
    double head_left, head_width; /* of the title and the rules */
    double text_left, text_width; /* of all other text */
    double head_top, heading_top, rules_top, foot_top;
} kn_scene;

static inline kn_point kn_centre_of(const kn_scene *scene, knight_square square) {
    knight_square place = kn_place_of(&scene->plan, square);
    return (kn_point){scene->origin.x + ((double)place.col + 0.5) * scene->cell,
                      scene->origin.y + ((double)place.row + 0.5) * scene->cell};
}

static inline kn_highlight kn_mark_at(const kn_scene *scene, uint64_t cell) {
    return scene->marks ? (kn_highlight)scene->marks[cell] : KN_UNMARKED;
}

/* Whether the path is drawn as a line and nothing else. */
static inline bool kn_is_bare_line(const kn_scene *scene) {
    const knight_picture *picture = &scene->picture;
    return picture->style != KNIGHT_STYLE_NUMBERS && picture->path && !picture->words &&
           !picture->sheet && !picture->hide_moves;
}

/* Whether the path is a tour, or as near to one as could be had; and so no route. */
static inline bool kn_aims_at_all_squares(const kn_scene *scene) {
    return scene->picture.mark_left_out ||
           scene->picture.path->length == knight_board_free_squares(scene->board);
}

/* On a square of fewer pixels, only its colour can be made out. */
static inline bool kn_has_detail(const kn_scene *scene) { return scene->cell >= 16; }

static inline bool kn_is_ink(const kn_scene *scene) {
    return scene->picture.style == KNIGHT_STYLE_INK;
}

static inline bool kn_shares_page(const kn_scene *scene) { return scene->picture.per_page > 1; }

/* Not so on a sheet whose editor has given the rules, perhaps in another language. */
static inline bool kn_speaks_english(const kn_scene *scene) { return !scene->picture.rules; }

/* Whether a sheet has a line with its kind, its number or its grade. */
static inline bool kn_has_heading(const kn_scene *scene) {
    const knight_picture *picture = &scene->picture;
    if (!picture->sheet) return false;
    return picture->number || picture->difficulty || (picture->paper && kn_speaks_english(scene));
}

static inline bool kn_has_name_line(const kn_scene *scene) {
    const knight_picture *picture = &scene->picture;
    return picture->sheet == KNIGHT_SHEET_PUZZLE && picture->paper && kn_speaks_english(scene);
}

/* Whether lines go round the free squares alone, so that a hole is no box to write in. */
static inline bool kn_is_shaped(const kn_scene *scene) {
    return scene->outside || (scene->picture.sheet && scene->board->hole_count);
}

/* Painting a square or a step, for a meter. */
enum { KN_PAINT_WORK = 1024 };

/* Reads and checks the picture, and lays it out. Start the scene as {0}, but for its `tile` or its
 * frame's `counter`, and close it whatever the status. */
knight_status kn_scene_open(kn_scene *scene, knight_job *job, const knight_picture *given);
void kn_scene_close(kn_scene *scene);

/* Whether the first scene's page, with its title and its rules, is right for the other too. */
bool kn_can_share_page(const kn_scene *first, const kn_scene *other);

/* The stages of opening, for scene.c. */
void kn_lay_out_width(kn_scene *scene);
knight_status kn_assign_marks(kn_scene *scene);
knight_status kn_lay_out_height(kn_scene *scene);

#endif
