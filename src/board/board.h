/* The board, as the library sees it. A cell is a square's place in reading order, holes included.
 */
#ifndef KN_BOARD_BOARD_H
#define KN_BOARD_BOARD_H

#include <assert.h>

#include "base/phrase.h"
#include "board/wraps.h"

/* Those of a simple leaper, and the most that any piece has on a grid. */
enum { KN_MOVES = 8, KN_MOST_MOVES = 32 };

/* Sorted as knight_board_links says. */
typedef struct kn_link_list {
    knight_link *list;
    size_t count;
} kn_link_list;

struct knight_board {
    int64_t rows, cols; /* both 0 on the infinite board */
    knight_wrap wrap;
    knight_board_kind kind;
    int origin;

    /* The piece, which piece.c sets. Its moves run clockwise, so the second half are the opposites
     * of the first. They all differ, except that a simple leaper on a grid always has eight. */
    knight_leaper leaper; /* a <= b; of a compound piece, only its first part */
    bool is_compound, is_horse;
    int64_t reach; /* the longest leg */
    int move_count;
    knight_square offsets[KN_MOST_MOVES];

    int side_count; /* of a box */
    uint32_t sides[KNIGHT_MAX_SIDES];
    struct kn_shared_graph *edges; /* of a graph; see edges.h */

    uint64_t *holes; /* bit `cell` is set on a hole; may be NULL if hole_count is 0 */
    uint64_t hole_count;
    uint32_t *clues; /* the step pinned to each cell, or 0; may be NULL if clue_count is 0 */
    uint64_t clue_count;

    bool has_start, has_end;
    knight_square start, end;
    knight_square *ends; /* in reading order, where there are several; then has_end is false */
    size_t end_count;    /* of those: 0, or 2 or more */

    kn_link_list links[2]; /* by knight_link_rule */
};

static inline bool kn_same_square(knight_square a, knight_square b) {
    return a.row == b.row && a.col == b.col;
}

/* By reading order. */
static inline int kn_compare_squares(knight_square a, knight_square b) {
    if (a.row != b.row) return a.row < b.row ? -1 : 1;
    return (a.col > b.col) - (a.col < b.col);
}

static inline bool kn_has_any_end(const knight_board *board) {
    return board->has_end || board->end_count;
}

/* Whether the square is the end, or one of several. */
bool kn_is_end(const knight_board *board, knight_square square);

/* Whether an end or a clue tells a tour from its reverse. */
static inline bool kn_has_pins(const knight_board *board) {
    return board->has_start || board->has_end || board->clue_count;
}

/* Whether a puzzle gives the square's step: its ends are clues like the rest. */
static inline bool kn_is_pinned(const knight_board *board, knight_square square) {
    return knight_board_clue(board, square) ||
           (board->has_start && kn_same_square(square, board->start)) ||
           (board->has_end && kn_same_square(square, board->end));
}

static inline bool kn_is_infinite(const knight_board *board) { return board->rows == 0; }

static inline bool kn_is_grid(const knight_board *board) {
    return board->kind == KNIGHT_BOARD_GRID;
}

/* The horse among holes, some of whose moves have no way back. Without holes it is a knight. */
static inline bool kn_is_lame(const knight_board *board) {
    return board->is_horse && board->hole_count;
}

/* One leaper on a grid: what every formula, construction and argument from `leaper` is about. */
static inline bool kn_is_simple(const knight_board *board) {
    return kn_is_grid(board) && !board->is_compound && !kn_is_lame(board);
}

/* The knight, on a grid or in a box. */
static inline bool kn_has_usual_piece(const knight_board *board) {
    return board->leaper.a == 1 && board->leaper.b == 2 && !board->is_compound && !board->is_horse;
}

/* The knight, on a grid. */
static inline bool kn_is_knight(const knight_board *board) {
    return board->leaper.a == 1 && board->leaper.b == 2 && kn_is_simple(board);
}

static inline uint64_t kn_cell_count(const knight_board *board) {
    return (uint64_t)board->rows * (uint64_t)board->cols;
}

/* The rows in each layer of a box; 0 for any other board. */
static inline int64_t kn_layer_rows(const knight_board *board) {
    return board->side_count ? board->sides[board->side_count - 2] : 0;
}

static inline uint64_t kn_cell_of(const knight_board *board, knight_square square) {
    return (uint64_t)(square.row * board->cols + square.col);
}

static inline knight_square kn_square_of(const knight_board *board, uint64_t cell) {
    return (knight_square){(int64_t)cell / board->cols, (int64_t)cell % board->cols};
}

static inline bool kn_is_hole(const knight_board *board, uint64_t cell) {
    return board->hole_count && (board->holes[cell / 64] >> cell % 64 & 1);
}

static inline uint32_t kn_clue_at(const knight_board *board, uint64_t cell) {
    return board->clue_count ? board->clues[cell] : 0;
}

/* Whether the square lies within the edges of a finite board. */
static inline bool kn_is_inside(const knight_board *board, knight_square square) {
    return (uint64_t)square.row < (uint64_t)board->rows &&
           (uint64_t)square.col < (uint64_t)board->cols;
}

/* Whether the left and right edges are joined; and the top and bottom. */
static inline bool kn_wraps_cols(const knight_board *board) {
    return kn_wrap_table[board->wrap].cols != KN_UNJOINED;
}

static inline bool kn_wraps_rows(const knight_board *board) {
    return kn_wrap_table[board->wrap].rows != KN_UNJOINED;
}

/* Whether that join has a flip; and whether either has. */
static inline bool kn_flips_at_sides(const knight_board *board) {
    return kn_wrap_table[board->wrap].cols == KN_FLIPPED;
}

static inline bool kn_flips_at_top(const knight_board *board) {
    return kn_wrap_table[board->wrap].rows == KN_FLIPPED;
}

static inline bool kn_flips(const knight_board *board) {
    return kn_flips_at_sides(board) || kn_flips_at_top(board);
}

/* Then a transposition keeps the moves. */
static inline bool kn_joins_are_alike(const knight_board *board) {
    return kn_wrap_table[board->wrap].cols == kn_wrap_table[board->wrap].rows;
}

/* Whether different offsets of a grid surely lead to different squares. Moves may meet round a
 * short wrap, and round a corner between two flips. */
static inline bool kn_moves_land_apart(const knight_board *board) {
    if (kn_flips_at_sides(board) && kn_flips_at_top(board)) return false;
    return (!kn_wraps_rows(board) || board->rows > 2 * board->reach) &&
           (!kn_wraps_cols(board) || board->cols > 2 * board->reach);
}

/* Whether each link is one straight line, which crossings need. */
static inline bool kn_links_are_straight(const knight_board *board) {
    return !kn_flips(board) && kn_moves_land_apart(board);
}

static inline bool kn_has_link_rules(const knight_board *board) {
    return board->links[KNIGHT_REQUIRED].count || board->links[KNIGHT_FORBIDDEN].count;
}

/* The link between the two squares, or NULL if it is not under the rule. */
const knight_link *kn_find_link(const knight_board *board, knight_link_rule rule, knight_square one,
                                knight_square other);

static inline bool kn_has_link(const knight_board *board, knight_link_rule rule, knight_square one,
                               knight_square other) {
    return kn_find_link(board, rule, one, other) != NULL;
}

/* KNIGHT_BAD_INPUT, with a message that calls the square by its role, unless it is free. */
knight_status kn_require_free(knight_job *job, const knight_board *board, const char *role,
                              knight_square square);

/* For a question about routes, which would pass over the rules without a word. */
knight_status kn_require_no_links(knight_job *job, const knight_board *board);

/* " that makes the 2 required moves and avoids the forbidden move", or a part of it, or nothing. */
void kn_say_links(kn_phrase *phrase, const knight_board *board);

/* KNIGHT_BAD_INPUT if a link under either rule is no move. */
knight_status kn_require_true_links(knight_job *job, const knight_board *board);

/* Passes the status on. Unless that is KNIGHT_OK, it frees the board and leaves NULL. */
static inline knight_status kn_board_if_ok(knight_status status, knight_board **board) {
    if (status == KNIGHT_OK) return status;
    knight_board_free(*board);
    *board = NULL;
    return status;
}

/* For options that may give either or neither; the piece goes first. */
knight_status kn_set_given_piece(knight_job *job, knight_board *board, const knight_piece *piece,
                                 const knight_leaper *leaper);

/* Gives the board an empty hole bitset, for a caller that fills it in and sets hole_count. */
knight_status kn_board_allocate_holes(knight_job *job, knight_board *board);

/* KNIGHT_BAD_INPUT for a question about tours that makes no sense: the infinite board, a board of
 * nothing but holes, a link that is no move, or a closure that is none of the three. */
knight_status kn_require_tour_board(knight_job *job, const knight_board *board,
                                    knight_closure closure);

/* For messages: "7,1 (b1)", or just its numbers where chess names do not help. */
typedef struct kn_square_text {
    char text[96];
} kn_square_text;
kn_square_text kn_square_name(const knight_board *board, knight_square square);
/* Without the chess name. */
kn_square_text kn_square_numbers(const knight_board *board, knight_square square);

/* "5x6", "4x4x4", or a graph's number of vertices. */
kn_square_text kn_size_numbers(const knight_board *board);

/* As an argument spells it: "1,2", or "0,1+1,1". */
void kn_say_piece(kn_phrase *phrase, const knight_board *board);

#endif
