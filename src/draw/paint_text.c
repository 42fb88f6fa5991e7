/* The text above the board and below it. A painter of lines returns the top of what comes next. */
#include <inttypes.h>
#include <math.h>

#include "base/phrase.h"
#include "draw/paint.h"
#include "draw/type.h"

static double paint_lines(kn_canvas *canvas, const kn_snippets *lines, kn_point top, kn_font font,
                          double leading) {
    const char *line = lines->text;
    for (size_t i = 0; i < lines->count; i++) {
        canvas->text(canvas, (kn_point){top.x, top.y + leading / 2}, line, font);
        line = kn_next_snippet(line);
        top.y += leading;
    }
    return top.y;
}

static kn_font flush_left(kn_font font) {
    font.flush_left = true;
    return font;
}

/* From `left` to the right margin. */
static void paint_name_line(const kn_scene *scene, kn_canvas *canvas, double left, double y) {
    left = fmax(left, scene->head_left + 0.46 * scene->head_width);
    double rule_left = left + kn_text_width("Name ", scene->font) + 4;
    double rule_y = y + KN_BASELINE * scene->font.size + 2;
    canvas->text(canvas, (kn_point){left, y}, "Name", flush_left(scene->font));
    kn_draw_segment(canvas, (kn_point){rule_left, rule_y},
                    (kn_point){scene->head_left + scene->head_width, rule_y},
                    (kn_pen){.colour = KN_INK, .width = 0.8});
}

/* Three rings, of which the grade fills one, two or all: they read in any language. Its name
 * follows if there is room. Returns where it ends. */
static double paint_grade(const kn_scene *scene, kn_canvas *canvas, kn_point at) {
    static const char *const names[] = {"", "easy", "medium", "hard"};
    knight_difficulty difficulty = scene->picture.difficulty;
    double radius = 0.3 * scene->font.size;
    for (unsigned ring = KNIGHT_DIFFICULTY_EASY; ring <= KNIGHT_DIFFICULTY_HARD; ring++) {
        kn_point centre = {at.x + radius, at.y};
        canvas->disc(canvas, centre, radius, KN_INK);
        if (ring > difficulty) canvas->disc(canvas, centre, 0.75 * radius, KN_PAPER);
        at.x += 2.6 * radius;
    }
    double end = at.x + radius + kn_text_width(names[difficulty], scene->font);
    if (!kn_speaks_english(scene) || end > scene->text_left + scene->text_width) return at.x;
    canvas->text(canvas, (kn_point){at.x + radius, at.y}, names[difficulty],
                 flush_left(scene->font));
    return end;
}

static kn_phrase heading_of(const kn_scene *scene) {
    const knight_picture *picture = &scene->picture;
    bool is_key = picture->sheet == KNIGHT_SHEET_KEY;
    kn_phrase heading = {0};
    if (kn_speaks_english(scene))
        kn_say(&heading, "%s%s", is_key ? "Key" : "Puzzle",
               !picture->number ? ""
               : is_key         ? " to Puzzle "
                                : " ");
    if (picture->number) kn_say(&heading, "%" PRIu64, picture->number);
    return heading;
}

static void paint_heading(const kn_scene *scene, kn_canvas *canvas) {
    kn_phrase heading = heading_of(scene);
    kn_font font = {
        .colour = KN_INK, .size = 1.2 * scene->font.size, .bold = true, .flush_left = true};
    double width = kn_text_width(heading.text, font) + font.size / 2;
    kn_point at = {scene->text_left, scene->heading_top + 0.55 * KN_HEADING_HEIGHT};
    if (kn_shares_page(scene)) {
        /* Flush with the board, unless that is so narrow that the grade would leave the tile. */
        double latest = scene->text_left + scene->text_width - width - 7 * font.size;
        at.x = fmax(fmin(scene->origin.x, latest), scene->text_left);
        at.y = scene->heading_top + 0.75 * KN_TILE_HEADING_HEIGHT;
    }
    if (heading.length) {
        canvas->text(canvas, at, heading.text, font);
        at.x += width;
    }
    if (scene->picture.difficulty) at.x = paint_grade(scene, canvas, at);
    if (kn_has_name_line(scene) && !kn_shares_page(scene))
        paint_name_line(scene, canvas, at.x + font.size, at.y);
}

/* The entries are flush left with one another, and centred as a block. */
static double paint_legend(const kn_scene *scene, kn_canvas *canvas, double top) {
    double widest = 0;
    for (size_t i = 0; i < scene->legend_count; i++) {
        const kn_snippets *lines = &scene->legend[i].lines;
        const char *line = lines->text;
        for (size_t k = 0; k < lines->count; k++, line = kn_next_snippet(line))
            widest = fmax(widest, kn_text_width(line, KN_TEXT_FONT));
    }
    double left = floor(scene->text_left + (scene->text_width - widest - KN_LEGEND_INDENT) / 2);
    for (size_t i = 0; i < scene->legend_count; i++) {
        const kn_legend_entry *entry = &scene->legend[i];
        kn_point swatch = {left + KN_LEGEND_SWATCH / 2.0, top + KN_TEXT_LEADING / 2.0};
        kn_square_box(canvas, swatch, KN_LEGEND_SWATCH, kn_mark_ground(entry->mark));
        kn_paint_symbol(canvas, entry->mark, swatch, KN_LEGEND_SWATCH);
        top = paint_lines(canvas, &entry->lines, (kn_point){left + KN_LEGEND_INDENT, top},
                          flush_left(KN_TEXT_FONT), KN_TEXT_LEADING);
        top += KN_LEGEND_GAP;
    }
    return top;
}

void kn_paint_text(const kn_scene *scene, kn_canvas *canvas) {
    double leading = kn_leading(scene->font);
    if (scene->tile == 0) {
        paint_lines(canvas, &scene->title, (kn_point){scene->size.x / 2, scene->head_top},
                    KN_TITLE_FONT, KN_TITLE_LEADING);
        if (kn_has_name_line(scene) && kn_shares_page(scene))
            paint_name_line(scene, canvas, 0, scene->rules_top - KN_NAME_HEIGHT / 2.0);
        paint_lines(canvas, &scene->rules, (kn_point){scene->head_left, scene->rules_top},
                    flush_left(scene->font), leading);
    }
    if (kn_has_heading(scene)) paint_heading(scene, canvas);

    double middle = scene->text_left + scene->text_width / 2;
    double top = paint_legend(scene, canvas, scene->foot_top);
    if (scene->frame.counter) {
        canvas->text(canvas, (kn_point){middle, top + KN_TEXT_LEADING / 2.0}, scene->frame.counter,
                     KN_TEXT_FONT);
        top += KN_TEXT_LEADING;
    }
    paint_lines(canvas, &scene->caption, (kn_point){middle, top}, scene->font, leading);
}
