#include "check/walk.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "check/crossing.h"

enum { LONGEST_SUMMED = 1 << 20 };

/* A header may promise more squares than any file holds. Past this, memory follows the path. */
static const uint64_t MOST_BITS = UINT64_C(1) << 33;

kn_square_text kn_spell_square(const kn_walk *walk, knight_square square) {
    kn_square_text name;
    knight_square origin = walk->spelling.origin,
                  written = {square.row + origin.row, square.col + origin.col};
    if (walk->spelling.is_chess && written.col >= 0) {
        char file[16], *first = file + sizeof file - 1;
        *first = '\0';
        for (int64_t rest = written.col + 1; rest > 0; rest = (rest - 1) / 26)
            *--first = (char)('a' + (rest - 1) % 26);
        snprintf(name.text, sizeof name.text, "%s%" PRId64, first, -written.row);
        return name;
    }
    if (origin.row == 0 && origin.col == 0) return kn_square_name(walk->board, square);
    snprintf(name.text, sizeof name.text, "%" PRId64 ",%" PRId64, written.row, written.col);
    return name;
}

void kn_walk_fault(kn_walk *walk, uint64_t step, const knight_square *culprits, size_t count,
                   const char *format, ...) {
    if (walk->fault[0]) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(walk->fault, sizeof walk->fault, format, arguments);
    va_end(arguments);
    walk->fault_step = step;
    assert(count <= KN_LENGTH(walk->two_culprits));
    walk->culprit_count = 0;
    for (size_t i = 0; i < count; i++)
        if (kn_is_inside(walk->board, culprits[i]))
            walk->culprits[walk->culprit_count++] = culprits[i];
}

knight_status kn_walk_open(kn_walk *walk) {
    const knight_board *board = walk->board;
    uint64_t cells = kn_cell_count(board);
    walk->has_squares = true;
    bool is_sparse =
        cells > KN_MOST_DESCRIBED && walk->most_squares && cells / 256 > walk->most_squares;
    walk->seen_cells = kn_table_for(1, 0);
    walk->culprits = walk->two_culprits;
    bool has_sums = kn_is_grid(board) && KN_MAX(board->rows, board->cols) <= LONGEST_SUMMED;
    if (walk->magic && (walk->is_route || !has_sums || walk->magic > KNIGHT_LINES_BOTH))
        return KN_FAIL(
            walk->job, KNIGHT_BAD_INPUT,
            "magic sums are checked for the rows or columns of a tour, with sides up to %d",
            LONGEST_SUMMED);
    if (walk->is_route) return kn_require_no_links(walk->job, board);
    if (board->is_horse || board->end_count)
        return KN_FAIL(walk->job, KNIGHT_BAD_INPUT,
                       "%s has routes, but no tours: check it as a route",
                       board->is_horse ? "the horse" : "a board with several ends");
    if (walk->is_uncrossed) KN_TRY(kn_require_flat(walk->job, board));
    walk->has_squares = walk->keeps_all || cells <= KN_MOST_DESCRIBED;
    if (!is_sparse && cells <= MOST_BITS) {
        walk->seen = kn_alloc(walk->job, cells / 64 + 1, sizeof *walk->seen);
        if (!walk->seen) return kn_no_memory();
    }
    size_t required = board->links[KNIGHT_REQUIRED].count;
    if (required && !(walk->is_made = kn_alloc(walk->job, required, sizeof *walk->is_made)))
        return kn_no_memory();
    if (!has_sums || !(walk->is_described || walk->magic)) return KNIGHT_OK;
    walk->line_sums =
        kn_alloc(walk->job, (uint64_t)(board->rows + board->cols + 2), sizeof *walk->line_sums);
    return walk->line_sums ? KNIGHT_OK : kn_no_memory();
}

void kn_walk_close(kn_walk *walk) {
    kn_free(walk->seen);
    kn_table_free(&walk->seen_cells);
    kn_free(walk->is_made);
    kn_free(walk->squares);
    kn_free(walk->line_sums);
    if (walk->culprits != walk->two_culprits) kn_free(walk->culprits);
}

static bool has_seen(const kn_walk *walk, uint64_t cell) {
    if (walk->seen) return walk->seen[cell / 64] >> cell % 64 & 1;
    return kn_table_find(&walk->seen_cells, &cell) != KN_NO_ENTRY;
}

static void note_in_table(kn_walk *walk, uint64_t cell) {
    walk->status = kn_table_reserve(walk->job, &walk->seen_cells, 1);
    if (walk->status == KNIGHT_OK) kn_table_put(&walk->seen_cells, &cell);
}

static uint64_t step_name(const kn_walk *walk, uint64_t step) {
    return step - 1 + walk->spelling.first_step;
}

static void blame_square(kn_walk *walk, knight_square square, const char *what) {
    kn_walk_fault(walk, walk->length, &square, 1, "step %" PRIu64 ", %s, %s",
                  step_name(walk, walk->length), kn_spell_square(walk, square).text, what);
}

static void blame_repeat(kn_walk *walk, knight_square square) {
    char what[64] = "was visited before";
    for (uint64_t step = walk->has_squares ? walk->length - 1 : 0; step > 0; step--)
        if (kn_same_square(walk->squares[step - 1], square))
            snprintf(what, sizeof what, "was visited before, at step %" PRIu64,
                     step_name(walk, step));
    blame_square(walk, square, what);
}

static void blame_move(kn_walk *walk, knight_square square) {
    const knight_board *board = walk->board;
    kn_phrase move = {0};
    if (board->edges) {
        kn_say(&move, "edge of the graph");
    } else if (board->is_compound || board->is_horse) {
        kn_say(&move, "move of the piece ");
        kn_say_piece(&move, board);
    } else {
        kn_say(&move, kn_has_usual_piece(board) ? "knight's move" : "move of this leaper");
    }
    kn_walk_fault(walk, walk->length, (knight_square[]){walk->last, square}, 2,
                  "step %" PRIu64 " to %" PRIu64 ", from %s to %s, is no %s",
                  step_name(walk, walk->length - 1), step_name(walk, walk->length),
                  kn_spell_square(walk, walk->last).text, kn_spell_square(walk, square).text,
                  move.text);
}

static inline void add_to_lines(const knight_board *board, uint64_t *sums, knight_square square,
                                uint64_t number) {
    uint64_t *cols = sums + board->rows, *diagonals = cols + board->cols;
    sums[square.row] += number;
    cols[square.col] += number;
    if (square.row == square.col) diagonals[0] += number;
    if (square.row + square.col == board->cols - 1) diagonals[1] += number;
}

static inline void mark_tour_square(kn_walk *walk, knight_square square) {
    const knight_board *board = walk->board;
    uint64_t cell = kn_cell_of(board, square), clue = kn_clue_at(board, cell);
    if (has_seen(walk, cell)) blame_repeat(walk, square);
    walk->clues_met += clue != 0;
    if (clue && clue != walk->length)
        kn_walk_fault(walk, walk->length, &square, 1,
                      "%s is step %" PRIu64 ", but its clue says %" PRIu64,
                      kn_spell_square(walk, square).text, walk->length, clue);
    if (!walk->seen)
        note_in_table(walk, cell);
    else
        walk->seen[cell / 64] |= UINT64_C(1) << cell % 64;
    if (walk->line_sums)
        add_to_lines(board, walk->line_sums, square, step_name(walk, walk->length));
}

/* For the link from the last square to this one, which is `step`; 0 for the closing link. */
static void note_link(kn_walk *walk, knight_square square, uint64_t step) {
    const knight_board *board = walk->board;
    const knight_link *required = kn_find_link(board, KNIGHT_REQUIRED, walk->last, square);
    if (required) walk->is_made[required - board->links[KNIGHT_REQUIRED].list] = true;
    if (kn_has_link(board, KNIGHT_FORBIDDEN, walk->last, square))
        kn_walk_fault(walk, step, (knight_square[]){walk->last, square}, 2,
                      "it %s the forbidden move from %s to %s", step ? "makes" : "closes by",
                      kn_spell_square(walk, walk->last).text, kn_spell_square(walk, square).text);
}

/* For a square on the board, reached by `move`, or by none if that is negative. */
static inline void land(kn_walk *walk, knight_square square, int move) {
    if (walk->has_squares) {
        if (walk->length == walk->square_capacity) {
            uint64_t expected = KN_MIN(walk->most_squares, KN_MOST_DESCRIBED);
            walk->status = kn_reserve(walk->job, &walk->squares, &walk->square_capacity,
                                      (size_t)KN_MAX(walk->length + 1, expected), sizeof square);
        }
        if (walk->status != KNIGHT_OK) return;
        walk->squares[walk->length] = square;
        walk->has_squares = walk->keeps_all || walk->length < KN_MOST_DESCRIBED;
    }
    if (++walk->length == 1) walk->first = square;
    if (walk->length == 2) walk->first_move = walk->last_move = move;
    if (walk->length > 1 && move < 0) blame_move(walk, square);
    if (walk->length > 1 && kn_has_link_rules(walk->board)) note_link(walk, square, walk->length);
    walk->turns += walk->length > 2 && move != walk->last_move;
    walk->last_move = move;
    walk->last = square;
    if (kn_is_hole(walk->board, walk->board->hole_count ? kn_cell_of(walk->board, square) : 0))
        blame_square(walk, square, "is a hole");
    if (!walk->is_route) mark_tour_square(walk, square);
}

/* A square that is off a box has no row and column, and so has lost its name. */
static void leave_board(kn_walk *walk, knight_square square) {
    if (walk->board->kind == KNIGHT_BOARD_BOX)
        kn_walk_fault(walk, walk->length + 1, &walk->last, walk->length > 0,
                      "step %" PRIu64 " is off the box", step_name(walk, walk->length + 1));
    kn_walk_fault(walk, walk->length + 1, &walk->last, walk->length > 0,
                  "step %" PRIu64 ", %s, is off the board", step_name(walk, walk->length + 1),
                  kn_spell_square(walk, square).text);
}

void kn_walk_to(kn_walk *walk, knight_square square) {
    if (walk->status != KNIGHT_OK) return;
    if (kn_is_infinite(walk->board) || kn_is_inside(walk->board, square))
        land(walk, square, walk->length ? kn_check_link(walk->board, walk->last, square) : -1);
    else
        leave_board(walk, square);
}

/* Whether a stride may stand in for `land`. */
static bool asks_only_for_moves(const kn_walk *walk) {
    return walk->seen && !walk->board->clue_count && !kn_has_link_rules(walk->board);
}

/* The bulk of a long tour: moves within the edges, to free squares that are new. It does what
 * `land` would, with the state in registers, and returns how many moves it took. */
static size_t stride(kn_walk *walk, const uint8_t *moves, size_t count) {
    const knight_board board = *walk->board;
    uint64_t *seen = walk->seen, *sums = walk->line_sums;
    uint64_t number = step_name(walk, walk->length), turns = 0;
    knight_square at = walk->last;
    int last_move = walk->last_move;
    size_t taken = 0;
    for (; taken < count; taken++) {
        int move = moves[taken];
        if (move >= KN_MOVES) break;
        knight_square to = {at.row + board.offsets[move].row, at.col + board.offsets[move].col};
        if (!kn_is_inside(&board, to)) break;
        uint64_t cell = kn_cell_of(&board, to), bit = UINT64_C(1) << cell % 64;
        if ((seen[cell / 64] & bit) || kn_is_hole(&board, cell)) break;
        seen[cell / 64] |= bit;
        if (sums) add_to_lines(&board, sums, to, ++number);
        turns += move != last_move;
        last_move = move;
        at = to;
    }
    walk->length += taken;
    walk->turns += turns;
    walk->last_move = last_move;
    walk->last = at;
    return taken;
}

/* The same for a list, on a flat board with the knight: returns how many squares it took. */
static size_t stride_over_pairs(kn_walk *walk, const int64_t *pairs, size_t count) {
    const knight_board board = *walk->board;
    const knight_square origin = walk->spelling.origin;
    uint64_t *seen = walk->seen, *sums = walk->line_sums;
    uint64_t number = step_name(walk, walk->length), turns = 0;
    knight_square at = walk->last, *kept = walk->squares + walk->length;
    int last_move = walk->last_move;
    size_t taken = 0;
    for (; taken < count; taken++) {
        knight_square to = {pairs[2 * taken] - origin.row, pairs[2 * taken + 1] - origin.col};
        if (!kn_is_inside(&board, to)) break;
        int move = kn_link_of_knight(to.row - at.row, to.col - at.col);
        uint64_t cell = kn_cell_of(&board, to), bit = UINT64_C(1) << cell % 64;
        if (move < 0 || (seen[cell / 64] & bit) || kn_is_hole(&board, cell)) break;
        seen[cell / 64] |= bit;
        if (sums) add_to_lines(&board, sums, to, ++number);
        turns += move != last_move;
        last_move = move;
        at = kept[taken] = to;
    }
    walk->length += taken;
    walk->turns += turns;
    walk->last_move = last_move;
    walk->last = at;
    return taken;
}

void kn_walk_pairs(kn_walk *walk, const int64_t *pairs, size_t count) {
    const knight_board *board = walk->board;
    const knight_square origin = walk->spelling.origin;
    bool may_stride = kn_is_knight(board) && board->wrap == KNIGHT_WRAP_NONE && !walk->is_route &&
                      asks_only_for_moves(walk) && count < KN_MOST_DESCRIBED;
    for (size_t i = 0; i < count && (!walk->fault[0] || walk->keeps_all); i++) {
        bool has_room = walk->has_squares && walk->square_capacity >= walk->length + count - i;
        if (may_stride && has_room && walk->length > 1)
            i += stride_over_pairs(walk, pairs + 2 * i, count - i);
        if (i == count) break;
        kn_walk_to(walk, (knight_square){pairs[2 * i] - origin.row, pairs[2 * i + 1] - origin.col});
    }
}

void kn_walk_moves(kn_walk *walk, const uint8_t *moves, size_t count) {
    const knight_board *board = walk->board;
    /* Two letters may mean one move, which must not count as a turn. */
    bool letters_differ = kn_is_knight(board) && kn_moves_land_apart(board);
    bool may_stride =
        letters_differ && !walk->is_route && !walk->has_squares && asks_only_for_moves(walk);
    for (size_t i = 0; i < count && !walk->fault[0] && walk->status == KNIGHT_OK; i++) {
        if (may_stride && walk->length > 1) i += stride(walk, moves + i, count - i);
        if (i == count) break;
        if (moves[i] >= board->move_count) {
            kn_walk_fault(walk, walk->length + 1, &walk->last, 1, "this piece has no move %c",
                          'A' + moves[i]);
            break;
        }
        knight_square to;
        bool is_far =
            KN_MAX(llabs(walk->last.row), llabs(walk->last.col)) > 2 * KNIGHT_MAX_COORDINATE;
        if (!kn_check_move(board, walk->last, moves[i], &to) || is_far)
            leave_board(walk, to);
        else
            land(walk, to, letters_differ ? moves[i] : kn_check_link(board, walk->last, to));
    }
}

static void check_end(kn_walk *walk, const knight_square *wanted, knight_square found,
                      const char *verb) {
    if (!wanted || kn_same_square(*wanted, found)) return;
    if (!kn_is_infinite(walk->board) && !kn_is_inside(walk->board, *wanted))
        kn_walk_fault(walk, 0, &found, 1, "it %s on %s, and the square asked for is off its board",
                      verb, kn_spell_square(walk, found).text);
    else
        kn_walk_fault(walk, 0, (knight_square[]){found, *wanted}, 2, "it %s on %s, not on %s", verb,
                      kn_spell_square(walk, found).text, kn_spell_square(walk, *wanted).text);
}

static knight_status check_coverage(kn_walk *walk) {
    const knight_board *board = walk->board;
    uint64_t missed = knight_board_free_squares(board) - walk->length;
    bool meets_clues = walk->clues_met == board->clue_count;
    if (missed == 0 || (walk->gaps_are_holes && meets_clues)) return KNIGHT_OK;
    walk->culprits =
        kn_alloc_raw(walk->job, KN_MIN(missed, KN_MOST_CULPRITS), sizeof *walk->culprits);
    if (!walk->culprits) return kn_no_memory();
    /* This fault goes before those of the ends, which it may well explain. */
    walk->lacks_only_squares = !walk->fault[0] && meets_clues;
    walk->fault[0] = '\0';
    walk->is_closed = false;
    size_t found = 0;
    for (uint64_t cell = 0; found < KN_MIN(missed, KN_MOST_CULPRITS); cell++)
        if (!kn_is_hole(board, cell) && !has_seen(walk, cell))
            walk->culprits[found++] = kn_square_of(board, cell);
    kn_walk_fault(walk, 0, NULL, 0,
                  "it is unfinished: %" PRIu64 " of the %" PRIu64 " squares %s unvisited%s %s",
                  missed, knight_board_free_squares(board), missed == 1 ? "is" : "are",
                  missed == 1 ? "," : ", the first of them",
                  kn_spell_square(walk, walk->culprits[0]).text);
    walk->culprit_count = found;
    return KNIGHT_OK;
}

/* For a shortest route. */
static knight_status check_letters(kn_walk *walk, const knight_board *between) {
    knight_route_options options = {.size = sizeof options, .order = walk->order};
    knight_path *first;
    KN_TRY(knight_find_route(walk->job, between, &options, &first));
    for (uint64_t step = 2; step <= walk->length && !walk->fault[0]; step++) {
        knight_square squares[2] = {walk->squares[step - 1]};
        knight_path_squares(first, step, &squares[1], 1);
        if (kn_same_square(squares[0], squares[1])) continue;
        kn_walk_fault(walk, step, squares, 2,
                      "it is a shortest route, but not the first: step %" PRIu64
                      " is %s, and not %s",
                      step_name(walk, step), kn_spell_square(walk, squares[0]).text,
                      kn_spell_square(walk, squares[1]).text);
    }
    knight_path_free(first);
    return KNIGHT_OK;
}

static knight_status check_length(kn_walk *walk) {
    knight_board between = *walk->board;
    uint64_t shortest;
    KN_TRY(knight_board_set_start(walk->job, &between, &walk->first));
    if (!between.end_count) KN_TRY(knight_board_set_end(walk->job, &between, &walk->last));
    KN_TRY(knight_route_distance(walk->job, &between, &shortest));
    if (shortest < walk->length - 1)
        kn_walk_fault(walk, 0, (knight_square[]){walk->first, walk->last}, 2,
                      "it takes %" PRIu64 " moves, but the shortest route takes %" PRIu64,
                      walk->length - 1, shortest);
    return walk->must_be_first && !walk->fault[0] ? check_letters(walk, &between) : KNIGHT_OK;
}

static void check_closure(kn_walk *walk) {
    walk->is_closed = kn_check_link(walk->board, walk->last, walk->first) >= 0;
    if (walk->closure == (walk->is_closed ? KNIGHT_OPEN : KNIGHT_CLOSED))
        kn_walk_fault(walk, 0, (knight_square[]){walk->first, walk->last}, 2,
                      "it is not %s: its last square, %s, is %sone move from its first, %s",
                      walk->is_closed ? "open" : "closed", kn_spell_square(walk, walk->last).text,
                      walk->is_closed ? "" : "not ", kn_spell_square(walk, walk->first).text);
}

static void count_closing_turns(kn_walk *walk) {
    if (!walk->is_closed || walk->length < 2) return;
    int closing = kn_check_link(walk->board, walk->last, walk->first);
    walk->turns += (uint64_t)(closing != walk->last_move) + (closing != walk->first_move);
}

/* A closing move that meets another is a fault only if it is demanded. Otherwise the path is open.
 */
static knight_status check_crossing(kn_walk *walk) {
    if (walk->fault[0]) return KNIGHT_OK;
    kn_crossing found;
    const knight_square *squares = walk->squares;
    uint64_t length = walk->length;
    KN_TRY(kn_find_crossing(walk->job, walk->board, squares, length, length - !walk->is_closed,
                            &found));
    if (!found.exists) return KNIGHT_OK;
    uint64_t next = (found.later + 1) % length;
    if (next == 0) walk->is_closed = false;
    if (next == 0 && !walk->must_close) return KNIGHT_OK;
    kn_walk_fault(
        walk, next ? next + 1 : 0, (knight_square[]){squares[found.later], squares[next]}, 2,
        "step %" PRIu64 " to %" PRIu64 ", from %s to %s, meets the move from step %" PRIu64
        " to %" PRIu64,
        step_name(walk, found.later + 1), step_name(walk, next + 1),
        kn_spell_square(walk, squares[found.later]).text, kn_spell_square(walk, squares[next]).text,
        step_name(walk, found.earlier + 1), step_name(walk, found.earlier + 2));
    return KNIGHT_OK;
}

static void check_links(kn_walk *walk) {
    if (kn_has_closing_link(walk->closure, walk->length)) note_link(walk, walk->first, 0);
    kn_link_list required = walk->board->links[KNIGHT_REQUIRED];
    for (size_t i = 0; i < required.count; i++) {
        if (walk->is_made[i]) continue;
        knight_link link = required.list[i];
        kn_walk_fault(walk, 0, (knight_square[]){link.one, link.other}, 2,
                      "it lacks the required move between %s and %s",
                      kn_spell_square(walk, link.one).text, kn_spell_square(walk, link.other).text);
    }
}

static void check_sums(kn_walk *walk, knight_lines lines) {
    bool is_rows = lines == KNIGHT_LINES_ROWS;
    if (!(walk->magic & lines)) return;
    const uint64_t *sums = walk->line_sums + (is_rows ? 0 : walk->board->rows);
    int64_t other = kn_find_other_sum(sums, is_rows ? walk->board->rows : walk->board->cols);
    if (!other) return;
    knight_square heads[] = {{0, 0}, {is_rows ? other : 0, is_rows ? 0 : other}};
    kn_walk_fault(walk, 0, heads, 2,
                  "it is not magic: the %s of %s adds up to %" PRIu64
                  ", and that of %s to %" PRIu64,
                  is_rows ? "row" : "column", kn_spell_square(walk, heads[0]).text, sums[0],
                  kn_spell_square(walk, heads[1]).text, sums[other]);
}

knight_status kn_walk_finish(kn_walk *walk) {
    KN_TRY(walk->status);
    if (walk->length == 0) kn_walk_fault(walk, 0, NULL, 0, "it has no numbered square");
    if (walk->fault[0]) return KNIGHT_OK;
    check_end(walk, knight_board_start(walk->board), walk->first, "starts");
    check_end(walk, knight_board_end(walk->board), walk->last, "ends");
    if (walk->board->end_count && !kn_is_end(walk->board, walk->last))
        kn_walk_fault(walk, 0, &walk->last, 1, "it ends on %s, which is none of the %zu finishes",
                      kn_spell_square(walk, walk->last).text, walk->board->end_count);
    if (walk->is_route) return walk->fault[0] ? KNIGHT_OK : check_length(walk);
    check_closure(walk);
    if (walk->is_uncrossed) KN_TRY(check_crossing(walk));
    count_closing_turns(walk);
    check_links(walk);
    KN_TRY(check_coverage(walk));
    check_sums(walk, KNIGHT_LINES_ROWS);
    check_sums(walk, KNIGHT_LINES_COLS);
    return KNIGHT_OK;
}
