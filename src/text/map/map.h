/* A map on its way to a board: first its rows are told from what surrounds them, then they are cut
 * into cells. */
#ifndef KN_TEXT_MAP_H
#define KN_TEXT_MAP_H

#include <string.h>

#include "board/board.h"
#include "text/tokens.h"

typedef struct kn_map_line {
    size_t first, size; /* in the map's text */
    uint64_t number;
} kn_map_line;

typedef enum kn_layout {
    KN_SIDE_BY_SIDE, /* a character for each cell */
    KN_SEPARATED,    /* a token for each */
    KN_IN_COLUMNS    /* the same, with blanks for holes, so that only its place tells the column */
} kn_layout;

typedef struct kn_map {
    knight_job *job;
    kn_tokenizer reader;
    char *free_marks; /* plain; NULL for the usual ones */
    char *text;
    size_t text_size, text_capacity;
    kn_map_line *lines; /* those that are not empty */
    size_t line_count, line_capacity;

    const kn_map_line *rows, *size_line; /* the latter may be NULL */
    int64_t row_count;
    int64_t promised[2]; /* by the size line */
    size_t size_tokens;  /* in it */

    kn_layout layout;
    int64_t cols;
    size_t skipped;      /* empty cells, or text columns, before the first cell of each row */
    size_t pitch;        /* text columns from one cell to the next */
    bool ones_are_holes; /* there are several, so they are no clues */
} kn_map;

static inline kn_line kn_map_text(const kn_map *map, const kn_map_line *line) {
    return (kn_line){map->text + line->first, line->size, false};
}

static inline bool kn_is_free_mark(const kn_map *map, char c) {
    return map->free_marks && strchr(map->free_marks, c);
}

static inline knight_status kn_map_tokenize(kn_map *map, const kn_map_line *line) {
    return kn_tokenize(&map->reader, kn_map_text(map, line), map->free_marks);
}

/* Reads the lines, and finds the rows below any title and size. */
knight_status kn_find_rows(kn_map *map);

/* Then fills in the rest, and holds it against the size. */
knight_status kn_find_layout(kn_map *map);

/* The tokens of the last row cut, without the empty ones at its two ends. */
void kn_find_filled(const kn_tokenizer *reader, size_t *first, size_t *end);

/* The characters that are a row's cells, in that layout. */
knight_status kn_map_side_by_side(kn_map *map, int64_t row, kn_line *cells);

#endif
