#include "check/describe.h"

#include "base/memory.h"

/* The second half of a piece's moves go down, or to the right along a row; each link is kept as one
 * of those. They are taken in groups of four, so a simple leaper has just one. */
enum { GROUP = 4, LINK_SETS = 1 << GROUP, LONGEST_LEG = 8 };

typedef struct link_group {
    knight_square ways[GROUP]; /* 0,0 crosses nothing, and fills the last group */
    uint8_t *links;            /* for each cell, the set of those that leave it */
} link_group;

/* Whether each set holds each link. As a table, so that a row of sets is added in one step. */
static const uint8_t HAS_LINK[GROUP][LINK_SETS] = {
    {0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1},
    {0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1},
    {0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 1},
    {0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1}};

static void find_magic(const kn_walk *walk, knight_verdict *verdict) {
    const knight_board *board = walk->board;
    const uint64_t *rows = walk->line_sums;
    if (!rows || walk->length < 2) return;
    const uint64_t *cols = rows + board->rows, *diagonals = cols + board->cols;
    if (kn_find_other_sum(rows, board->rows) || kn_find_other_sum(cols, board->cols)) return;
    bool is_full = board->rows == board->cols && diagonals[0] == rows[0] && diagonals[1] == rows[0];
    verdict->magic = is_full ? KNIGHT_MAGIC_FULL : KNIGHT_MAGIC_SEMI;
    verdict->magic_sum = rows[0];
}

static uint64_t link_count(const kn_walk *walk) {
    return walk->length - !(walk->is_closed && walk->length > 2);
}

static knight_square after(const kn_walk *walk, uint64_t index) {
    return walk->squares[index + 1 < walk->length ? index + 1 : 0];
}

static int side_of(knight_square from, knight_square way, knight_square point) {
    int64_t area = way.row * (point.col - from.col) - way.col * (point.row - from.row);
    return (area > 0) - (area < 0);
}

/* One move leaves 0,0, and the other leaves `from`. */
static bool cross(knight_square one, knight_square from, knight_square other) {
    knight_square zero = {0, 0}, to = {from.row + other.row, from.col + other.col};
    return side_of(zero, one, from) * side_of(zero, one, to) < 0 &&
           side_of(from, other, zero) * side_of(from, other, one) < 0;
}

/* For each two sets of links, of a square and of the one `apart` from it: how many pairs cross.
 * False if none ever do. */
static bool tabulate_crossings(const link_group *near, const link_group *far, knight_square apart,
                               uint8_t crossed[LINK_SETS][LINK_SETS]) {
    bool any = false;
    for (unsigned one = 0; one < GROUP; one++) {
        uint8_t by_one[LINK_SETS] = {0};
        for (unsigned other = 0; other < GROUP; other++) {
            if (!cross(near->ways[one], apart, far->ways[other])) continue;
            any = true;
            for (unsigned there = 0; there < LINK_SETS; there++)
                by_one[there] += HAS_LINK[other][there];
        }
        for (unsigned here = 0; any && here < LINK_SETS; here++)
            for (unsigned there = 0; HAS_LINK[one][here] && there < LINK_SETS; there++)
                crossed[here][there] += by_one[there];
    }
    return any;
}

/* The crossings between the links of each square and those of the square `apart` from it. */
static int64_t count_crossings_at(const knight_board *board, const link_group *near,
                                  const link_group *far, knight_square apart) {
    uint8_t crossed[LINK_SETS][LINK_SETS] = {{0}};
    if (!tabulate_crossings(near, far, apart, crossed)) return 0;
    int64_t count = 0;
    int64_t rows = kn_wraps_rows(board) ? board->rows : board->rows - apart.row;
    int64_t first = KN_MAX(0, -apart.col), end = board->cols - KN_MAX(0, apart.col);
    for (int64_t row = 0; row < rows; row++) {
        int64_t other_row = row + apart.row;
        if (other_row >= board->rows) other_row -= board->rows;
        const uint8_t *here = near->links + row * board->cols,
                      *there = far->links + other_row * board->cols;
        for (int64_t col = first; col < end; col++)
            count += crossed[here[col]][there[col + apart.col]];
        if (!kn_wraps_cols(board)) continue;
        for (int64_t col = 0; col < first; col++)
            count += crossed[here[col]][there[col + apart.col + board->cols]];
        for (int64_t col = end; col < board->cols; col++)
            count += crossed[here[col]][there[col + apart.col - board->cols]];
    }
    return count;
}

static int64_t count_crossings_of(const knight_board *board, const link_group *near,
                                  const link_group *far) {
    int64_t reach = board->reach;
    int64_t count = 0;
    for (int64_t down = 0; down <= reach; down++)
        for (int64_t across = down ? -2 * reach : 1; across <= 2 * reach; across++)
            count += count_crossings_at(board, near, far, (knight_square){down, across});
    return count;
}

static knight_status count_crossings(const kn_walk *walk, int64_t *count) {
    const knight_board *board = walk->board;
    if (!kn_links_are_straight(board) || board->reach > LONGEST_LEG) return KNIGHT_OK;
    int lines = board->move_count / 2;
    size_t group_count = (size_t)(lines + GROUP - 1) / GROUP;
    link_group groups[KN_MOST_MOVES / 2 / GROUP] = {0};
    uint8_t *links = kn_alloc(walk->job, kn_cell_count(board), group_count);
    if (!links) return kn_no_memory();
    for (size_t i = 0; i < group_count; i++) groups[i].links = links + i * kn_cell_count(board);
    for (int line = 0; line < lines; line++)
        groups[line / GROUP].ways[line % GROUP] = board->offsets[lines + line];
    for (uint64_t i = 0; i < link_count(walk); i++) {
        int move = kn_check_link(board, walk->squares[i], after(walk, i));
        /* An index in place of a branch, which would be wrong half the time. */
        uint64_t ends[] = {kn_cell_of(board, after(walk, i)), kn_cell_of(board, walk->squares[i])};
        unsigned goes_down = move >= lines;
        unsigned line = (unsigned)move - goes_down * (unsigned)lines;
        links[line / GROUP * kn_cell_count(board) + ends[goes_down]] |=
            (uint8_t)(1 << line % GROUP);
    }
    *count = 0;
    for (size_t near = 0; near < group_count; near++)
        for (size_t far = 0; far < group_count; far++)
            *count += count_crossings_of(board, &groups[near], &groups[far]);
    kn_free(links);
    return KNIGHT_OK;
}

/* A motion may swap rows with columns, and then flip either. */
enum { FLIP_ROWS = 1, FLIP_COLS = 2, HALF_TURN = FLIP_ROWS | FLIP_COLS, SWAP = 4, MOTIONS = 8 };

static knight_square reflected(const knight_board *board, knight_square square, unsigned motion) {
    if (motion & SWAP) square = (knight_square){square.col, square.row};
    return (knight_square){motion & FLIP_ROWS ? board->rows - 1 - square.row : square.row,
                           motion & FLIP_COLS ? board->cols - 1 - square.col : square.col};
}

static bool keeps_links(const kn_walk *walk, const uint64_t *steps, unsigned motion) {
    const knight_board *board = walk->board;
    if ((motion & SWAP) && board->rows != board->cols) return false;
    for (uint64_t i = 0; i < link_count(walk); i++) {
        uint64_t one = steps[kn_cell_of(board, reflected(board, walk->squares[i], motion))];
        uint64_t other = steps[kn_cell_of(board, reflected(board, after(walk, i), motion))];
        uint64_t apart = KN_MAX(one, other) - KN_MIN(one, other);
        if (!one || !other || (apart != 1 && !(walk->is_closed && apart == walk->length - 1)))
            return false;
    }
    return true;
}

/* Two reflections always make a half-turn. */
static const char *name_of_group(const bool has[MOTIONS]) {
    bool mirror = has[FLIP_ROWS] || has[FLIP_COLS], diagonal = has[SWAP] || has[SWAP | HALF_TURN];
    if (mirror && diagonal) return "full";
    if (mirror) return has[HALF_TURN] ? "two mirrors" : "mirror";
    if (diagonal) return has[HALF_TURN] ? "two diagonals" : "diagonal";
    if (has[SWAP | FLIP_ROWS]) return "quarter-turn";
    return has[HALF_TURN] ? "half-turn" : "none";
}

static knight_status name_symmetry(const kn_walk *walk, const char **name) {
    uint64_t *steps = kn_alloc(walk->job, kn_cell_count(walk->board), sizeof *steps);
    if (!steps) return kn_no_memory();
    for (uint64_t i = 0; i < walk->length; i++)
        steps[kn_cell_of(walk->board, walk->squares[i])] = i + 1;
    bool has[MOTIONS];
    for (unsigned motion = 1; motion < MOTIONS; motion++)
        has[motion] = keeps_links(walk, steps, motion);
    kn_free(steps);
    *name = name_of_group(has);
    return KNIGHT_OK;
}

knight_status kn_describe(const kn_walk *walk, knight_verdict *verdict) {
    if (!walk->board->edges) verdict->turns = (int64_t)walk->turns;
    if (!kn_is_grid(walk->board)) return KNIGHT_OK;
    find_magic(walk, verdict);
    if (kn_cell_count(walk->board) > KN_MOST_DESCRIBED) return KNIGHT_OK;
    KN_TRY(count_crossings(walk, &verdict->crossings));
    return name_symmetry(walk, &verdict->symmetry);
}
