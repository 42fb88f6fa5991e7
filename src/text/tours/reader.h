/* The parts of the tour reader. A line is a note, or becomes rows of cells on a sheet. Rows gather
 * into paragraphs, and a paragraph either goes on with the tour in hand or begins another. Only a
 * whole tour shows whether its rows are a grid or a list of squares. */
#ifndef KN_TEXT_READER_H
#define KN_TEXT_READER_H

#include "text/tours/cells.h"

typedef struct kn_row {
    size_t first, count; /* cells */
    uint64_t line;
    uint32_t column, end_column; /* of its first cell, and past its last */
} kn_row;

/* A chess name is a row of two cells. */
typedef struct kn_sheet {
    int64_t *cells;
    size_t cell_count, cell_capacity;
    kn_row *rows;
    size_t row_count, row_capacity;
    bool is_chess;

    size_t paragraph; /* its first row; those before are the tour in hand */
    bool follows_gap; /* an empty line or a note came before it */
    kn_tally in_hand;
    size_t paragraphs_in_hand, gaps_in_hand;
} kn_sheet;

/* A note that is a damaged first row if the next row has as many cells as it has tokens, or
 * numbers. */
typedef struct kn_suspect {
    uint64_t line, column; /* the line is 0 if there is none */
    size_t width, numbers;
    kn_quoted word;
} kn_suspect;

typedef struct kn_tour_reader {
    knight_job *job;
    const kn_reading *reading;
    kn_tokenizer text;
    kn_hole_marks holes;
    uint64_t tours;

    kn_sheet sheet;
    kn_suspect suspect;
    bool rows_are_labelled; /* the last began as "Step 3:" does */
    size_t table_lines;     /* lines in a row that hold a bar */
    size_t depth;           /* of square brackets and braces */
    bool row_goes_on;       /* the last row's bracket is still open */

    /* For moves. */
    kn_line pending; /* read, but part of what comes next */
    uint64_t column; /* characters of this line that earlier pieces held */
    bool in_moves;
    uint8_t *moves;
    size_t move_capacity;
} kn_tour_reader;

#define KN_BAD_TOKEN(reader, token, ...)                                                           \
    KN_BAD_TEXT(&(reader)->text.lines, (reader)->text.lines.number,                                \
                kn_column_of(&(reader)->text, token), __VA_ARGS__)

#define KN_NO_CELL_ADVICE                                                                          \
    "is no number, hole (X) or gap (.); other marks for holes need --holes MARKS"

/* reader.c */
knight_status kn_hand_over(kn_tour_reader *reader, kn_written *tour);

/* notes.c: the tokens of a line, without its label and the empty cells at its end. */
typedef struct kn_census {
    const kn_token *first, *end;
    const kn_token *stranger; /* the first that is no cell and no name */
    size_t numbers, marks, letters, names, strangers;
    bool is_labelled; /* by a word */
} kn_census;

kn_census kn_take_census(const kn_tour_reader *reader);

/* Whether the line is a title or a remark, and no part of a tour. It may set the suspect. */
bool kn_is_note(kn_tour_reader *reader, const kn_census *line);

/* rows.c: adds the tokenized line's rows to the sheet. */
knight_status kn_read_rows(kn_tour_reader *reader);

/* sheet.c. `token` is the cell's place, and may be NULL. */
knight_status kn_add_cell(kn_tour_reader *reader, int64_t cell, bool starts_row,
                          const kn_token *token);
knight_status kn_add_square(kn_tour_reader *reader, const int64_t square[2], const kn_token *token);
knight_status kn_end_paragraph(kn_tour_reader *reader, bool at_gap);
void kn_clear_sheet(kn_sheet *sheet);

/* Ends the tour in hand. `frame` holds what else is known of it, and may be NULL. */
knight_status kn_end_sheet(kn_tour_reader *reader, const kn_written *frame);

/* shape.c: hands the sheet's first rows over as a grid or a list, and spoils them. */
knight_status kn_hand_over_rows(kn_tour_reader *reader, size_t count, kn_written tour);

/* Whether the cells that are not empty count up from 0, 1 or a: the heads of columns. */
bool kn_is_heading(const kn_sheet *sheet, const kn_row *row);

/* moves.c and json.c: each reads a tour that begins on this line, if that is of its kind. */
bool kn_is_moves_head(const kn_tokenizer *text);
knight_status kn_read_moves_tour(kn_tour_reader *reader);
bool kn_is_json_head(kn_line line);
knight_status kn_read_json_tour(kn_tour_reader *reader, kn_line first);

#endif
