#include "grid/geometry.h"

#include "base/memory.h"
#include "base/meter.h"
#include "board/moves.h"
#include "graph/plane.h"

static const kn_grid_geometry *grid_of(const kn_geometry *geometry) {
    return (const kn_grid_geometry *)geometry;
}

static int move_between(const kn_geometry *geometry, uint32_t from, uint32_t to) {
    const kn_grid_geometry *grid = grid_of(geometry);
    return kn_move_between(grid->board, kn_graph_square(grid->graph, from),
                           kn_graph_square(grid->graph, to));
}

/* ---- Lines ----------------------------------------------------------------------------------- */

static unsigned list_in_line(const kn_geometry *geometry, uint32_t vertex, int direction,
                             uint32_t found[2]) {
    const kn_grid_geometry *grid = grid_of(geometry);
    knight_square from = kn_graph_square(grid->graph, vertex);
    unsigned count = 0;
    for (int move = direction; move < grid->board->move_count; move += (int)geometry->directions) {
        knight_square to;
        if (kn_move(grid->board, from, move, &to)) found[count++] = kn_vertex_on_grid(grid, to);
    }
    return count;
}

static unsigned list_beside(const kn_geometry *geometry, uint32_t vertex,
                            uint32_t found[KN_MOST_BESIDE]) {
    static const knight_square SIDES[] = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};
    const kn_grid_geometry *grid = grid_of(geometry);
    knight_square here = kn_graph_square(grid->graph, vertex);
    unsigned count = 0;
    for (size_t i = 0; i < KN_LENGTH(SIDES); i++) {
        knight_square side = {here.row + SIDES[i].row, here.col + SIDES[i].col};
        if (kn_wrap_to_free(grid->board, &side)) found[count++] = kn_vertex_on_grid(grid, side);
    }
    return count;
}

/* ---- Crossings ------------------------------------------------------------------------------- */

/* One move leaves 0,0, and the other leaves row,col. */
static bool moves_cross(knight_square one, knight_square other, int row, int col) {
    return kn_segments_cross(
        (kn_segment){{0, 0}, {(int32_t)one.row, (int32_t)one.col}},
        (kn_segment){{row, col}, {row + (int32_t)other.row, col + (int32_t)other.col}});
}

/* Each line of moves is taken once, though a piece may have two letters for it. */
static bool is_new_line(const knight_board *board, int move) {
    for (int earlier = 0; earlier < move; earlier++)
        if (kn_same_square(board->offsets[earlier], board->offsets[move]) ||
            kn_same_square(board->offsets[(earlier + board->move_count / 2) % board->move_count],
                           board->offsets[move]))
            return false;
    return true;
}

/* Returns their number, though it stores no more than KN_MOST_CROSSERS. */
static unsigned find_crossers(const knight_board *board, int move, struct kn_crosser *crossers) {
    assert(board->reach <= KN_LONGEST_MEASURED_LEG);
    int reach = 2 * (int)board->reach;
    unsigned count = 0;
    for (int other = 0; other < board->move_count; other++) {
        if (!is_new_line(board, other)) continue;
        for (int row = -reach; row <= reach; row++)
            for (int col = -reach; col <= reach; col++) {
                if (!moves_cross(board->offsets[move], board->offsets[other], row, col)) continue;
                if (count < KN_MOST_CROSSERS)
                    crossers[count] = (struct kn_crosser){
                        .row = (int8_t)row, .col = (int8_t)col, .move = (uint8_t)other};
                count++;
            }
    }
    return count;
}

static unsigned list_crossers(const kn_geometry *geometry, kn_edge move,
                              kn_edge found[KN_MOST_CROSSERS]) {
    const kn_grid_geometry *grid = grid_of(geometry);
    knight_square here = kn_graph_square(grid->graph, move.from);
    int number = move_between(geometry, move.from, move.to);
    const struct kn_crosser *crossers = grid->crossers[number];
    unsigned count = 0;
    for (unsigned i = 0; i < grid->crosser_counts[number]; i++) {
        knight_square from = {here.row + crossers[i].row, here.col + crossers[i].col};
        knight_square to;
        if (kn_wrap_to_free(grid->board, &from) &&
            kn_move(grid->board, from, crossers[i].move, &to))
            found[count++] = (kn_edge){kn_vertex_on_grid(grid, from), kn_vertex_on_grid(grid, to)};
    }
    return count;
}

/* Give each move of a knight the parallelogram of area 1 that has the move as its long diagonal,
 * and two sides along the grid. Two of these overlap only if their moves cross, and then by at most
 * a half. All lie within the centres of the outer squares. (Mamano and others, 2026.) */
static int64_t least_crossings(const knight_board *board, bool is_closed) {
    if (!kn_is_knight(board) || board->wrap != KNIGHT_WRAP_NONE) return 0;
    int64_t moves = (int64_t)knight_board_free_squares(board) - !is_closed;
    int64_t room = (board->rows - 1) * (board->cols - 1);
    return KN_MAX(0, 2 * (moves - room));
}

/* ---- The whole ------------------------------------------------------------------------------- */

knight_status kn_grid_geometry_open(knight_job *job, const knight_board *board,
                                    const kn_graph *graph, bool with_crossings,
                                    kn_grid_geometry *grid) {
    grid->geometry = (kn_geometry){
        .move_between = move_between,
        .list_crossers = list_crossers,
        .least_crossings = {least_crossings(board, false), least_crossings(board, true)},
        .directions = kn_is_grid(board) ? (unsigned)board->move_count / 2 : 0,
        .list_in_line = list_in_line,
        .list_beside = list_beside};
    grid->board = board;
    grid->graph = graph;
    for (int move = 0; move < board->move_count && with_crossings; move++) {
        grid->crosser_counts[move] = find_crossers(board, move, grid->crossers[move]);
        grid->geometry.most_crossers =
            KN_MAX(grid->geometry.most_crossers, grid->crosser_counts[move]);
    }
    if (grid->geometry.most_crossers > KN_MOST_CROSSERS)
        return KN_FAIL(job, KNIGHT_BAD_INPUT,
                       "a move of this piece can cross %u others, and the search takes at most %d",
                       grid->geometry.most_crossers, KN_MOST_CROSSERS);
    grid->vertices = kn_alloc_raw(job, kn_cell_count(board), sizeof *grid->vertices);
    if (!grid->vertices) return kn_no_memory();
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        grid->vertices[graph->cells[vertex]] = vertex;
    return kn_poll_after_pass(job, graph->count);
}

void kn_grid_geometry_close(kn_grid_geometry *grid) { kn_free(grid->vertices); }
