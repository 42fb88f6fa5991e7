/* Checks what a picture asks for, and works out all that painting it will need. */
#include "draw/scene.h"

#include <inttypes.h>

#include "base/memory.h"

/* Past these, squares would be under 8 pixels wide in a picture of any sensible size. */
enum { MOST_LINED_SQUARES = 90000, LONGEST_LINED_SIDE = 1000 };

enum { BATCH = 1024 }; /* steps fetched from a path at once */

static const knight_board *board_of(const knight_picture *picture) {
    if (picture->path) return picture->path->board;
    if (picture->distances) return knight_distances_board(picture->distances);
    return picture->board;
}

static knight_status check_plot(knight_job *job, const knight_picture *picture) {
    if (picture->image != KNIGHT_IMAGE_SVG)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a plot can be written only as SVG");
    if (picture->sheet) return KN_FAIL(job, KNIGHT_BAD_INPUT, "a puzzle cannot be plotted");
    if (picture->title || picture->caption || picture->words)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "a plot is one line and nothing else: it takes no title, caption or words");
    return KNIGHT_OK;
}

static knight_status check_sheet(knight_job *job, const knight_picture *picture) {
    unsigned per_page = picture->per_page;
    KN_TRY(kn_require_choice(job, picture->sheet, KNIGHT_SHEET_KEY, "kind of sheet"));
    KN_TRY(kn_require_choice(job, picture->difficulty, KNIGHT_DIFFICULTY_HARD, "difficulty"));
    if (picture->rules && !picture->sheet)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "only a puzzle's sheet has rules");
    if (picture->sheet == KNIGHT_SHEET_KEY && !picture->path)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "an answer key needs the solution, as its path");
    if (per_page > 2 && per_page != 4 && per_page != 6)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a page holds 1, 2, 4 or 6 pictures, not %u",
                       per_page);
    if (per_page > 1 && (picture->image != KNIGHT_IMAGE_PDF || !picture->paper))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "pictures can share a page only in a PDF, on paper");
    return KNIGHT_OK;
}

static knight_status check_choices(knight_job *job, const knight_picture *picture) {
    if (picture->style == KNIGHT_STYLE_PLOT) KN_TRY(check_plot(job, picture));
    KN_TRY(kn_require_choice(job, picture->style, KNIGHT_STYLE_PLOT, "style"));
    KN_TRY(kn_require_choice(job, picture->paper, KNIGHT_PAPER_A5, "size of paper"));
    if (picture->group_count > 2)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a picture can show two groups of squares at most");
    if (picture->words && !picture->path)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "words need a tour or a route to follow");
    return check_sheet(job, picture);
}

/* The numbers of a key are easier to read without it, so there it must be asked for. */
static bool is_without_line(const knight_picture *picture) {
    if (picture->sheet == KNIGHT_SHEET_KEY)
        return !picture->words && picture->style != KNIGHT_STYLE_LINE;
    return picture->sheet == KNIGHT_SHEET_PUZZLE;
}

/* The holes at the edge of a maze are its walls, and joined edges must stay where they are. */
static bool may_be_shape(const kn_scene *scene) {
    const knight_board *board = scene->board;
    if (!board->hole_count || !kn_is_grid(board) || board->wrap != KNIGHT_WRAP_NONE) return false;
    const knight_picture *picture = &scene->picture;
    if (picture->fault_step || picture->culprit_count) return false; /* a hole may be at fault */
    return picture->sheet || (picture->path && kn_aims_at_all_squares(scene));
}

static knight_status choose_mosaic(kn_scene *scene) {
    const knight_board *board = scene->board;
    bool is_large = kn_cell_count(board) > MOST_LINED_SQUARES ||
                    KN_MAX(scene->plan.rows, scene->plan.cols) > LONGEST_LINED_SIDE;
    scene->is_mosaic = is_large && scene->picture.image != KNIGHT_IMAGE_SVG;
    if (!scene->is_mosaic || scene->picture.style == KNIGHT_STYLE_NUMBERS) return KNIGHT_OK;
    return KN_FAIL(scene->job, KNIGHT_BAD_INPUT,
                   "%s is too large for a line in a PNG or a PDF, which may "
                   "have %d squares, and %d on a side; an SVG may be larger",
                   kn_size_numbers(board).text, MOST_LINED_SQUARES, LONGEST_LINED_SIDE);
}

/* Letters, unless there are too many, or the text has hyphens or a word for each square. */
static knight_status cut_words(kn_scene *scene) {
    knight_job *job = scene->job;
    const char *text = scene->picture.words;
    uint64_t length = scene->picture.path->length;
    kn_snippets *words = &scene->words;
    KN_TRY(kn_cut_letters(job, text, words));
    bool letters_fit = words->count <= length && !strchr(text, '-');
    KN_TRY(kn_cut_syllables(job, text, words));
    if (letters_fit && words->count != length) KN_TRY(kn_cut_letters(job, text, words));

    if (words->count > length)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "the text has %zu words or syllables, but there are only %" PRIu64
                       " squares",
                       words->count, length);
    if (kn_fitting_size(0.9 * scene->cell, words->longest, scene->cell) > 0) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_BAD_INPUT,
                   "a piece of %zu letters does not fit on a square: part the syllables with - or "
                   "blanks, or use a smaller board",
                   words->longest);
}

static knight_status measure_distances(kn_scene *scene) {
    for (int64_t row = 0; row < scene->board->rows; row++) {
        for (int64_t col = 0; col < scene->board->cols; col++) {
            knight_square square = {row, col};
            int64_t distance = knight_distances_at(scene->picture.distances, square);
            scene->farthest = KN_MAX(scene->farthest, distance);
        }
        KN_TRY(kn_poll(scene->job));
    }
    return KNIGHT_OK;
}

static knight_status shade_path(kn_scene *scene) {
    const knight_path *path = scene->picture.path;
    scene->shades = kn_alloc(scene->job, kn_cell_count(scene->board), sizeof *scene->shades);
    if (!scene->shades) return kn_no_memory();
    for (int shade = 1; shade <= UINT8_MAX; shade++)
        scene->shade_colours[shade] = kn_path_shade((shade - 1.0) / (UINT8_MAX - 1));
    knight_square squares[BATCH];
    for (uint64_t first = 0; first < path->length; first += BATCH) {
        size_t count = knight_path_squares(path, first + 1, squares, BATCH);
        for (size_t i = 0; i < count; i++) {
            uint64_t shade = 1 + (first + i) * UINT8_MAX / path->length;
            scene->shades[kn_cell_of(scene->board, squares[i])] = (uint8_t)shade;
        }
        KN_TRY(kn_progress(scene->job, "drawing", KN_UNKNOWN));
    }
    return KNIGHT_OK;
}

knight_status kn_scene_open(kn_scene *scene, knight_job *job, const knight_picture *given) {
    scene->job = job;
    knight_picture *picture = &scene->picture;
    KN_TRY(kn_read_options(job, given, picture, sizeof *picture));
    scene->board = board_of(picture);
    if (!scene->board)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "a picture needs a path, distances or a board");
    KN_TRY(knight_can_draw(job, scene->board, picture->image));
    KN_TRY(check_choices(job, picture));
    if (picture->path) {
        picture->distances = NULL;
        scene->shown = picture->path->length;
    }
    if (picture->path && picture->path->score.measure && !picture->path->is_uncrossed)
        picture->mark_left_out = true;
    if (is_without_line(picture)) picture->hide_moves = true;

    scene->plan = kn_floor_plan_of(scene->board, picture->paper != KNIGHT_PAPER_NONE);
    if (may_be_shape(scene)) KN_TRY(kn_find_outside(job, scene->board, &scene->outside));
    KN_TRY(choose_mosaic(scene));
    kn_lay_out_width(scene);
    if (picture->words) KN_TRY(cut_words(scene));
    KN_TRY(kn_assign_marks(scene));
    KN_TRY(kn_lay_out_height(scene));
    if (picture->distances) KN_TRY(measure_distances(scene));
    if (picture->path && scene->is_mosaic) KN_TRY(shade_path(scene));
    return KNIGHT_OK;
}

bool kn_can_share_page(const kn_scene *first, const kn_scene *other) {
    return first->picture.per_page == other->picture.per_page &&
           first->picture.paper == other->picture.paper &&
           first->picture.sheet == other->picture.sheet &&
           kn_speaks_english(first) == kn_speaks_english(other) &&
           kn_same_snippets(&first->title, &other->title) &&
           kn_same_snippets(&first->rules, &other->rules);
}

void kn_scene_close(kn_scene *scene) {
    kn_free(scene->outside);
    kn_free(scene->marks);
    kn_free(scene->shades);
    kn_free(scene->words.text);
    kn_free(scene->title.text);
    kn_free(scene->rules.text);
    kn_free(scene->caption.text);
    for (size_t i = 0; i < scene->legend_count; i++) kn_free(scene->legend[i].lines.text);
}
