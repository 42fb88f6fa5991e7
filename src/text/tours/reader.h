/* The parts of the tour reader. Lines become rows of cells, rows gather into paragraphs, and a
 * paragraph either goes on with the tour in hand or begins another. */
#ifndef KN_TEXT_READER_H
#define KN_TEXT_READER_H

#include "text/tours/written.h"

/* In a row, a cell is a number as written, or one of the gaps, or a letter, offset by these. */
#define KN_GAP_BASE (-3 * KNIGHT_MAX_COORDINATE)
#define KN_LETTER_BASE (-4 * KNIGHT_MAX_COORDINATE)

typedef struct kn_row {
    size_t first, count; /* cells */
    uint64_t line;
} kn_row;

/* A chess name is a row of two cells. */
typedef struct kn_sheet {
    int64_t *cells;
    size_t cell_count, cell_capacity;
    kn_row *rows;
    size_t row_count, row_capacity;
    bool is_chess;
    bool is_labelled; /* each of its lines began with words and a colon */
} kn_sheet;

typedef struct kn_tour_reader {
    knight_job *job;
    const kn_reading *reading;
    kn_tokenizer text;
    char *hole_marks; /* plain */
    uint64_t tours;

    kn_sheet sheet;
    size_t paragraph; /* its first row; those before are the tour in hand */
    bool follows_gap; /* an empty line came before it */

    /* For moves. */
    kn_line pending; /* read, but part of what comes next */
    uint64_t column;
    bool in_moves;
    uint8_t *moves;
    size_t move_capacity;
} kn_tour_reader;

#define KN_BAD_TOKEN(reader, token, ...)                                                           \
    KN_BAD_TEXT(&(reader)->text.lines, (reader)->text.lines.number,                                \
                kn_column_of(&(reader)->text, token), __VA_ARGS__)

knight_status kn_hand_over(kn_tour_reader *reader, kn_written *tour);

/* Adds the tokenized line's rows to the sheet. */
knight_status kn_read_rows(kn_tour_reader *reader);

knight_status kn_add_cell(kn_tour_reader *reader, int64_t cell, bool starts_row);
knight_status kn_end_paragraph(kn_tour_reader *reader, bool at_gap);

/* Ends the tour in hand. `frame` holds what else is known of it, and may be NULL. */
knight_status kn_end_sheet(kn_tour_reader *reader, const kn_written *frame);

/* Tells whether the sheet's first rows are a grid or a list, and hands them over. It spoils them.
 */
knight_status kn_hand_over_rows(kn_tour_reader *reader, size_t count, kn_written tour);

/* Whether the cells that are not empty count up from 0, 1 or a: the heads of columns. */
bool kn_is_heading(const kn_sheet *sheet, const kn_row *row);

/* Each of these reads a tour that begins on the tokenized line, if that is of its kind. */
bool kn_is_moves_head(const kn_tokenizer *text);
knight_status kn_read_moves_tour(kn_tour_reader *reader);
bool kn_is_json_head(kn_line line);
knight_status kn_read_json_tour(kn_tour_reader *reader, kn_line first);

#endif
