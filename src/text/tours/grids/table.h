/* Rows of items as a rectangle of cells, and the tours in such a rectangle. */
#ifndef KN_TEXT_TOURS_GRIDS_TABLE_H
#define KN_TEXT_TOURS_GRIDS_TABLE_H

#include "text/tours/reading.h"

typedef struct kn_row {
    uint32_t first, end; /* the items that may be cells */
    uint32_t line;
    bool ends_open; /* an empty cell may follow */
} kn_row;

/* One way to read some rows as a table. */
typedef struct kn_table_plan {
    const kn_row *rows;
    size_t count;
    size_t prefix, suffix; /* items of each row that are no cells */
    bool by_position;      /* a cell's column is where it stands, and not its place in the row */
} kn_table_plan;

typedef enum kn_grid_axis { KN_DOWN, KN_ACROSS } kn_grid_axis;

/* Rows and columns, each from `first` up to `end`. */
typedef struct kn_region {
    size_t first[2], end[2];
} kn_region;

/* Start it as {0}, and free its arrays. */
typedef struct kn_cell_table {
    int64_t *cells; /* as a kn_written holds them, but all blanks are KN_CELL_EMPTY */
    size_t rows, cols, capacity;
    size_t numbers; /* the items that are in it */
    kn_tally tally;
    kn_doubt doubt;

    kn_region *parts; /* one for each tour */
    size_t part_count, part_capacity;
} kn_cell_table;

/* table.c: leaves no rows if the plan makes no table. */
knight_status kn_fill_table(const kn_inquiry *inquiry, const kn_passage *passage,
                            const kn_table_plan *plan, kn_cell_table *table);

/* parts.c: finds the parts of a table, which may be only the whole. */
knight_status kn_cut_table(const kn_inquiry *inquiry, kn_cell_table *table);

/* A part as a grid with cells of its own, which is tallied. */
knight_status kn_cut_out(const kn_inquiry *inquiry, const kn_cell_table *table, kn_region part,
                         kn_written *grid, kn_tally *tally);

/* blocks.c: lines that could be the rows of one grid, or of several with nothing between them. */
typedef struct kn_block {
    kn_row *rows;
    size_t count, capacity;
} kn_block;

/* Each finds the next block from `*line` on, and moves that past it; no rows if there is none. */
knight_status kn_next_block_of_lines(const kn_contest *contest, size_t *line, kn_block *block);
knight_status kn_next_block_in_brackets(const kn_contest *contest, size_t *item, kn_block *block);

#endif
