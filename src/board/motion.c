#include "board/motion.h"

#include "base/memory.h"
#include "base/meter.h"
#include "board/moves.h"

kn_motion kn_compose(kn_motion first, kn_motion second) {
    /* To flip the rows and then transpose is to transpose and then flip the columns. */
    bool flips_one_way = !(first & KN_FLIP_ROWS) != !(first & KN_FLIP_COLS);
    unsigned both = first ^ second;
    if ((second & KN_TRANSPOSE) && flips_one_way) both ^= KN_HALF_TURN;
    return (kn_motion)both;
}

int kn_motions_of_kind(knight_symmetry kind, kn_motion motions[KN_MOST_MOTIONS_OF_KIND]) {
    switch (kind) {
    case KNIGHT_SYMMETRY_HALF_TURN: motions[0] = KN_HALF_TURN; return 1;
    case KNIGHT_SYMMETRY_QUARTER_TURN: motions[0] = KN_TURN_RIGHT; return 1;
    case KNIGHT_SYMMETRY_MIRROR:
        motions[0] = KN_FLIP_COLS;
        motions[1] = KN_FLIP_ROWS;
        return 2;
    default: motions[0] = KN_IDENTITY; return 1;
    }
}

bool kn_find_unmatched_hole(const knight_board *board, kn_motion motion, knight_square *hole) {
    if (!board->hole_count) return false;
    for (uint64_t word = 0; word * 64 < kn_cell_count(board); word++)
        for (uint64_t bits = board->holes[word]; bits; bits &= bits - 1) {
            *hole = kn_square_of(board, word * 64 + (uint64_t)__builtin_ctzll(bits));
            if (!kn_is_hole(board, kn_cell_of(board, kn_image(board, motion, *hole)))) return true;
        }
    return false;
}

bool kn_keeps_squares(const knight_board *board, kn_motion motion) {
    knight_square hole;
    return kn_keeps_outline(board, motion) && !kn_find_unmatched_hole(board, motion, &hole);
}

bool kn_keeps_ends(const knight_board *board, kn_motion motion) {
    size_t count;
    const knight_square *ends = knight_board_ends(board, &count);
    for (size_t i = 0; i < count; i++)
        if (!kn_is_end(board, kn_image(board, motion, ends[i]))) return false;
    return true;
}

static bool keeps_moves_from(const knight_board *board, kn_motion motion, knight_square from) {
    if (kn_is_hole(board, kn_cell_of(board, from))) return true;
    knight_square image = kn_image(board, motion, from);
    knight_square neighbours[KN_MOST_MOVES];
    int count = kn_neighbours(board, from, neighbours);
    for (int i = 0; i < count; i++)
        if (kn_move_between(board, image, kn_image(board, motion, neighbours[i])) < 0) return false;
    return true;
}

static bool keeps_links(const knight_board *board, kn_motion motion, knight_link_rule rule) {
    for (size_t i = 0; i < board->links[rule].count; i++) {
        knight_link link = board->links[rule].list[i];
        if (!kn_has_link(board, rule, kn_image(board, motion, link.one),
                         kn_image(board, motion, link.other)))
            return false;
    }
    return true;
}

bool kn_keeps_board(const knight_board *board, kn_motion motion) {
    if (!kn_keeps_squares(board, motion) || !keeps_links(board, motion, KNIGHT_REQUIRED) ||
        !keeps_links(board, motion, KNIGHT_FORBIDDEN))
        return false;
    if (!(motion & KN_TRANSPOSE) || kn_joins_are_alike(board)) return true;

    /* The wraps differ, but holes or a small size may hide that. */
    for (uint64_t cell = 0; cell < kn_cell_count(board); cell++)
        if (!keeps_moves_from(board, motion, kn_square_of(board, cell))) return false;
    return true;
}

knight_status kn_permute_vertices(knight_job *job, const knight_board *board, const kn_graph *graph,
                                  kn_motion motion, uint32_t **images) {
    *images = kn_alloc_raw(job, graph->count, sizeof **images);
    if (!*images) return kn_no_memory();
    uint32_t *vertices = NULL; /* for each cell, if holes make them differ */
    if (board->hole_count) {
        vertices = kn_alloc_raw(job, kn_cell_count(board), sizeof *vertices);
        if (!vertices) return kn_no_memory();
        for (uint32_t vertex = 0; vertex < graph->count; vertex++)
            vertices[graph->cells[vertex]] = vertex;
    }
    knight_status status = KNIGHT_OK;
    for (uint32_t vertex = 0; vertex < graph->count && status == KNIGHT_OK; vertex++) {
        uint64_t cell = kn_cell_of(board, kn_image(board, motion, kn_graph_square(graph, vertex)));
        (*images)[vertex] = vertices ? vertices[cell] : (uint32_t)cell;
        status = kn_poll_in_pass(job, vertex);
    }
    kn_free(vertices);
    return status;
}
