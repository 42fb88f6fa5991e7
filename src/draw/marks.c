/* Decides which squares are singled out, and writes the legend that explains them. */
#include <inttypes.h>

#include "base/memory.h"
#include "draw/scene.h"
#include "draw/type.h"

static knight_status add_legend(kn_scene *scene, kn_highlight mark, const char *label,
                                uint64_t count) {
    char text[256];
    snprintf(text, sizeof text, "%.200s: %" PRIu64 " square%s", label ? label : "marked", count,
             count == 1 ? "" : "s");
    kn_legend_entry *entry = &scene->legend[scene->legend_count++];
    entry->mark = mark;
    return kn_cut_lines(scene->job, text, KN_TEXT_FONT, scene->text_width - KN_LEGEND_INDENT,
                        &entry->lines);
}

static knight_status mark_groups(kn_scene *scene) {
    const knight_picture *picture = &scene->picture;
    uint64_t shared = 0;
    for (size_t i = 0; i < picture->group_count; i++) {
        const knight_group *group = &picture->groups[i];
        kn_highlight own = i == 0 ? KN_FIRST_GROUP : KN_SECOND_GROUP;
        for (size_t k = 0; k < group->count; k++) {
            if (!kn_is_inside(scene->board, group->squares[k])) continue;
            uint8_t *mark = &scene->marks[kn_cell_of(scene->board, group->squares[k])];
            bool is_shared = own == KN_SECOND_GROUP && *mark == KN_FIRST_GROUP;
            *mark = (uint8_t)(is_shared ? KN_BOTH_GROUPS : own);
            shared += is_shared;
        }
        KN_TRY(add_legend(scene, own, group->label, group->count));
    }
    return shared ? add_legend(scene, KN_BOTH_GROUPS, "counted in both", shared) : KNIGHT_OK;
}

/* The caption says what they are. */
static knight_status mark_culprits(kn_scene *scene) {
    for (size_t i = 0; i < scene->picture.culprit_count; i++) {
        KN_TRY(kn_poll_in_pass(scene->job, i));
        knight_square square = scene->picture.culprits[i];
        if (kn_is_inside(scene->board, square))
            scene->marks[kn_cell_of(scene->board, square)] = KN_CULPRIT;
    }
    return KNIGHT_OK;
}

static knight_status mark_starts(kn_scene *scene) {
    uint64_t count = 0;
    for (uint64_t cell = 0; cell < kn_cell_count(scene->board); cell++) {
        KN_TRY(kn_poll_in_pass(scene->job, cell));
        if (!scene->picture.starts[cell]) continue;
        scene->marks[cell] = KN_POSSIBLE_START;
        count++;
    }
    return add_legend(scene, KN_POSSIBLE_START, "a tour can start here", count);
}

/* Marks all free squares, and then clears those of the path. */
static knight_status mark_left_out(kn_scene *scene) {
    const knight_board *board = scene->board;
    const knight_path *path = scene->picture.path;
    uint64_t count = knight_board_free_squares(board);
    for (uint64_t cell = 0; cell < kn_cell_count(board); cell++) {
        KN_TRY(kn_poll_in_pass(scene->job, cell));
        if (!kn_is_hole(board, cell)) scene->marks[cell] = KN_LEFT_OUT;
    }
    for (uint64_t index = 0; index < path->length; index++) {
        KN_TRY(kn_poll_in_pass(scene->job, index));
        uint8_t *mark = &scene->marks[kn_cell_of(board, kn_path_square(path, index))];
        count -= *mark == KN_LEFT_OUT;
        *mark = KN_UNMARKED;
    }
    scene->left_out = count;
    return count ? add_legend(scene, KN_LEFT_OUT, "left out", count) : KNIGHT_OK;
}

static knight_status mark_clues(kn_scene *scene, const knight_board *puzzle) {
    const knight_board *board = scene->board;
    if (puzzle->rows != board->rows || puzzle->cols != board->cols)
        return KN_FAIL(scene->job, KNIGHT_BAD_INPUT, "the puzzle and its solution differ in size");
    uint64_t count = 0;
    for (uint64_t cell = 0; cell < kn_cell_count(board); cell++) {
        KN_TRY(kn_poll_in_pass(scene->job, cell));
        if (!kn_is_pinned(puzzle, kn_square_of(board, cell))) continue;
        scene->marks[cell] = KN_CLUE;
        count++;
    }
    if (kn_shares_page(scene) || !kn_speaks_english(scene)) return KNIGHT_OK;
    return add_legend(scene, KN_CLUE, "given in the puzzle", count);
}

knight_status kn_assign_marks(kn_scene *scene) {
    const knight_picture *picture = &scene->picture;
    bool has_clues = picture->sheet == KNIGHT_SHEET_KEY && !picture->words;
    bool has_left_out = picture->mark_left_out && picture->path;
    if (!has_clues && !has_left_out && !picture->starts && !picture->culprit_count &&
        !picture->group_count)
        return KNIGHT_OK;
    scene->marks = kn_alloc(scene->job, kn_cell_count(scene->board), sizeof *scene->marks);
    if (!scene->marks) return kn_no_memory();

    /* A later mark covers an earlier one. */
    if (has_left_out) KN_TRY(mark_left_out(scene));
    if (has_clues) KN_TRY(mark_clues(scene, picture->board ? picture->board : scene->board));
    if (picture->starts) KN_TRY(mark_starts(scene));
    KN_TRY(mark_culprits(scene));
    return mark_groups(scene);
}
