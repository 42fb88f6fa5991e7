/* Puts the squares of a list in the order of its tour. Solvers give that as a set: of moves in any
 * order, or of each square's successor. */
#include <string.h>

#include "base/scoped.h"
#include "base/table.h"
#include "text/tours/lists/mentions.h"

/* What the table of squares holds for each. A link has two ends: 2 * link, where it starts, and the
 * next number. */
enum { DEGREE, FIRST_END, SECOND_END, SQUARE_WORDS };

enum { LINK_CELLS = 4 };

typedef struct chain {
    const int64_t *links;
    bool is_directed;
    kn_table *squares;
    bool *is_used; /* of each link */
    kn_written *tour;
} chain;

static uint64_t *square_at(const chain *set, size_t end) {
    const uint64_t *key = (const uint64_t *)set->links + 2 * end;
    return kn_table_value(set->squares, kn_table_find(set->squares, key));
}

static void add_square(const chain *set, size_t end) {
    memcpy(set->tour->cells + 2 * set->tour->count++, set->links + 2 * end, 2 * sizeof(int64_t));
}

/* Leaves by this end of an unused link, and goes on as far as the links do. */
static void follow(const chain *set, size_t end) {
    if (set->tour->count && !set->tour->flaw)
        set->tour->flaw = "its moves make several separate paths or cycles";
    add_square(set, end);
    while (!set->is_used[end / 2]) {
        set->is_used[end / 2] = true;
        add_square(set, end ^ 1);
        const uint64_t *square = square_at(set, end ^ 1);
        size_t other = (size_t)square[square[FIRST_END] == (end ^ 1) ? SECOND_END : FIRST_END];
        if (square[DEGREE] > 1 && !(set->is_directed && other % 2)) end = other;
    }
}

static void follow_all(const chain *set, size_t count) {
    for (size_t end = 0; end < 2 * count; end++) {
        const uint64_t *key = (const uint64_t *)set->links + 2 * end;
        uint64_t *square = kn_table_value(set->squares, kn_table_put(set->squares, key));
        if (square[DEGREE] < 2) square[FIRST_END + square[DEGREE]] = end;
        if (++square[DEGREE] > 2) set->tour->flaw = "more than two of its moves meet on one square";
    }
    /* Paths from their starts, then those that are written backwards, and then cycles. */
    for (size_t side = 0; side < (set->is_directed ? 1U : 2U); side++)
        for (size_t end = side; end < 2 * count; end += 2)
            if (!set->is_used[end / 2] && square_at(set, end)[DEGREE] == 1) follow(set, end);
    for (size_t link = 0; link < count; link++)
        if (!set->is_used[link]) follow(set, 2 * link);
}

/* Puts links, each two squares, end to end. If they make several paths or cycles, those follow each
 * other and the tour has a flaw. */
static knight_status chain_links(knight_job *job, const int64_t *links, size_t count,
                                 bool is_directed, kn_written *tour) {
    KN_SCOPED(kn_table_free) kn_table squares = kn_table_for(2, SQUARE_WORDS);
    KN_SCOPED_BLOCK bool *is_used = kn_alloc(job, count, sizeof *is_used);
    if (!is_used) return kn_no_memory();
    KN_TRY(kn_table_reserve(job, &squares, 2 * count));
    assert(tour->count == 0);
    follow_all(&(chain){links, is_directed, &squares, is_used, tour}, count);
    return KNIGHT_OK;
}

/* Each number is the successor of the next square in reading order, and a hole's mark takes a place
 * too. The last square has itself, or a number just outside those of the squares. */
static size_t list_successors(const kn_mentions *found, kn_slice list, int64_t base,
                              int64_t *links) {
    const kn_passage *passage = found->contest->passage;
    size_t count = 0, item = passage->lines[found->all[list.first].line].first;
    int64_t place = base;
    for (size_t i = list.first; i < list.end; i++, place++) {
        int64_t next = found->all[i].square[0];
        for (; item < found->all[i].first; item++)
            place += passage->items[item].kind == KN_ITEM_MARK &&
                     passage->items[item].value >= KN_CELL_NAMED_HOLE;
        if ((next >= base || next < -1) && next != place)
            memcpy(links + LINK_CELLS * count++, (int64_t[]){place, 0, next, 0},
                   LINK_CELLS * sizeof *links);
    }
    for (int64_t *link = links; link < links + LINK_CELLS * count; link += LINK_CELLS)
        if (link[2] == place) {
            memmove(link, links + LINK_CELLS * --count, LINK_CELLS * sizeof *links);
            break;
        }
    return count;
}

static void put(kn_written *tour, const kn_mention *mention) {
    memcpy(tour->cells + 2 * tour->count++, mention->square, sizeof mention->square);
}

/* A program that prints each square in turn, as in "board[0][1] = 14", gives a grid, whatever its
 * numbers are. The tour holds the squares as they are written, and is left empty if it is none. */
static void put_in_grid(const kn_mentions *found, kn_slice list, kn_written *tour) {
    const kn_passage *passage = found->contest->passage;
    const kn_mention *first = &found->all[list.first];
    knight_square least, most;
    kn_find_box(tour, &least, &most);
    int64_t count = (int64_t)tour->count;
    int64_t rows = most.row - least.row + 1, cols = most.col - least.col + 1;
    tour->count = 0;
    if (KN_MIN(rows, cols) < 2 || count % cols || count / cols != rows) return;
    bool is_by_rows = first[0].square[0] == first[1].square[0];
    for (int64_t i = 0; i < count; i++) {
        int64_t row = is_by_rows ? i / cols : i % rows, col = is_by_rows ? i % cols : i / rows;
        const kn_lex_item *step =
            kn_number_after(found, list.first + (size_t)i, passage->lines[first[i].line].end);
        if (!step || first[i].square[0] != least.row + row || first[i].square[1] != least.col + col)
            return;
        tour->cells[row * cols + col] =
            kn_cell_of_number(found->contest->inquiry->holes, step->value);
    }
    *tour = (kn_written){KN_AS_GRID, .cells = tour->cells, .rows = rows, .cols = cols};
}

knight_status kn_put_in_order(const kn_mentions *found, kn_slice list, kn_ordering order,
                              kn_written *tour) {
    knight_job *job = found->contest->inquiry->job;
    size_t count = list.end - list.first;
    /* At worst, each link is a path of its own. */
    tour->cells =
        kn_alloc_raw(job, (order > KN_AS_LINKS ? LINK_CELLS : 2) * count, sizeof *tour->cells);
    if (!tour->cells) return kn_no_memory();
    if (order == KN_AS_WRITTEN) {
        for (size_t i = list.first; i < list.end; i++)
            if (i == list.first || !found->all[i].is_again) put(tour, &found->all[i]);
        /* TSPLIB ends a tour with -1, and its last with another. */
        while (kn_takes_numbers(found) && tour->count > 1 && tour->cells[2 * tour->count - 2] == -1)
            tour->count--;
    } else if (order == KN_BY_LABELS) {
        uint32_t *steps = (uint32_t *)found->scratch;
        bool has_order = kn_order_by_labels(found, list, steps);
        for (size_t i = 0; i < count; i++)
            put(tour, &found->all[has_order ? steps[i] : list.first + i]);
        if (!has_order) put_in_grid(found, list, tour);
    } else if (order == KN_AS_LINKS) {
        kn_written ends = {.cells = found->scratch};
        for (size_t i = list.first; i < list.end; i++) put(&ends, &found->all[i]);
        if (count % 2 == 0) return chain_links(job, ends.cells, count / 2, false, tour);
    } else {
        count = list_successors(found, list, order == KN_AS_SUCCESSORS_FROM_1, found->scratch);
        if (count) return chain_links(job, found->scratch, count, true, tour);
    }
    return KNIGHT_OK;
}
