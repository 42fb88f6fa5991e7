#include "text/tours/reader.h"

#include <string.h>

#include "base/memory.h"

knight_status kn_hand_over(kn_tour_reader *reader, kn_written *tour) {
    reader->tours++;
    tour->reader = reader;
    return reader->reading->visit(reader->reading->user, tour);
}

knight_status kn_add_cell(kn_tour_reader *reader, int64_t cell, bool starts_row) {
    kn_sheet *sheet = &reader->sheet;
    if (starts_row) {
        KN_TRY(kn_reserve(reader->job, &sheet->rows, &sheet->row_capacity, sheet->row_count + 1,
                          sizeof *sheet->rows));
        sheet->rows[sheet->row_count++] = (kn_row){sheet->cell_count, 0, reader->text.lines.number};
    }
    if (sheet->cell_count == sheet->cell_capacity)
        KN_TRY(kn_reserve(reader->job, &sheet->cells, &sheet->cell_capacity, sheet->cell_count + 1,
                          sizeof cell));
    sheet->cells[sheet->cell_count++] = cell;
    sheet->rows[sheet->row_count - 1].count++;
    return KNIGHT_OK;
}

typedef struct numbers {
    int64_t least, most;
    uint64_t count;
} numbers;

static numbers numbers_in(const int64_t *cells, size_t count) {
    numbers found = {INT64_MAX, -1, 0};
    for (size_t i = 0; i < count; i++)
        if (cells[i] > 0)
            found = (numbers){KN_MIN(found.least, cells[i]), KN_MAX(found.most, cells[i]),
                              found.count + 1};
    return found;
}

/* A grid begins again if it has a second 1; or, row by row, once its numbers are complete. */
static bool numbers_begin_again(const kn_sheet *sheet, size_t paragraph) {
    size_t split = sheet->rows[paragraph].first, rows = sheet->row_count - paragraph;
    if ((paragraph == 1 && kn_is_heading(sheet, sheet->rows)) ||
        (rows == 1 && kn_is_heading(sheet, &sheet->rows[paragraph])))
        return false;
    if (paragraph == 1 && sheet->rows[0].count < sheet->rows[1].count) return false;
    numbers before = numbers_in(sheet->cells, split),
            after = numbers_in(sheet->cells + split, sheet->cell_count - split);
    if (before.least != 1) return false;
    return (after.least == 1 && rows > 1) ||
           (before.count == (uint64_t)before.most && after.least <= before.most);
}

/* Without an empty line, only a list as long as the one before can be another tour. */
static bool squares_begin_again(const kn_sheet *sheet, size_t paragraph, bool follows_gap) {
    size_t split = sheet->rows[paragraph].first, rows = sheet->row_count - paragraph;
    if (rows != paragraph && (rows == 1 || !follows_gap)) return false;
    for (size_t i = 0; i + 1 < split; i += 2)
        if (memcmp(sheet->cells + i, sheet->cells + split, 2 * sizeof *sheet->cells) == 0)
            return true;
    return false;
}

static bool begins_again(const kn_tour_reader *reader) {
    const kn_sheet *sheet = &reader->sheet;
    size_t paragraph = reader->paragraph;
    bool is_list = sheet->rows[paragraph].count == 2 && sheet->rows[paragraph - 1].count == 2;
    if (is_list && squares_begin_again(sheet, paragraph, reader->follows_gap)) return true;
    if (sheet->is_chess || !reader->follows_gap) return false;
    /* Two columns may be a grid too, but only a complete one. */
    numbers before =
        numbers_in(sheet->cells, is_list ? KN_MIN(sheet->rows[paragraph].first, 1 << 12) : 0);
    return (!is_list || (before.count == (uint64_t)before.most && before.count > 2)) &&
           numbers_begin_again(sheet, paragraph);
}

knight_status kn_end_paragraph(kn_tour_reader *reader, bool at_gap) {
    kn_sheet *sheet = &reader->sheet;
    size_t paragraph = reader->paragraph;
    if (paragraph == sheet->row_count) {
        reader->follows_gap |= at_gap;
        return KNIGHT_OK;
    }
    if (paragraph > 0 && begins_again(reader)) {
        size_t split = sheet->rows[paragraph].first;
        KN_TRY(kn_hand_over_rows(reader, paragraph, (kn_written){0}));
        memmove(sheet->cells, sheet->cells + split,
                (sheet->cell_count -= split) * sizeof *sheet->cells);
        memmove(sheet->rows, sheet->rows + paragraph,
                (sheet->row_count -= paragraph) * sizeof *sheet->rows);
        for (size_t i = 0; i < sheet->row_count; i++) sheet->rows[i].first -= split;
    }
    reader->paragraph = sheet->row_count;
    reader->follows_gap = at_gap;
    return KNIGHT_OK;
}

knight_status kn_end_sheet(kn_tour_reader *reader, const kn_written *frame) {
    kn_sheet *sheet = &reader->sheet;
    KN_TRY(kn_end_paragraph(reader, true));
    if (sheet->row_count)
        KN_TRY(kn_hand_over_rows(reader, sheet->row_count, frame ? *frame : (kn_written){0}));
    reader->paragraph = sheet->row_count = sheet->cell_count = 0;
    return KNIGHT_OK;
}

static knight_status read_line(kn_tour_reader *reader, kn_line raw) {
    if (kn_is_json_head(raw)) {
        KN_TRY(kn_end_sheet(reader, NULL));
        return kn_read_json_tour(reader, raw);
    }
    KN_TRY(kn_make_plain(&reader->text, raw));
    if (kn_is_rule(reader->text.line)) return KNIGHT_OK;
    KN_TRY(kn_tokenize(&reader->text, reader->text.line, NULL));
    if (!kn_is_moves_head(&reader->text)) return kn_read_rows(reader);
    KN_TRY(kn_end_sheet(reader, NULL));
    return kn_read_moves_tour(reader);
}

static knight_status read_all(kn_tour_reader *reader) {
    const char *marks = reader->reading->hole_marks ? reader->reading->hole_marks : "";
    KN_TRY(kn_make_plain(&reader->text, (kn_line){marks, strlen(marks), false}));
    if (!(reader->hole_marks = kn_alloc(reader->job, reader->text.line.size + 1, 1)))
        return kn_no_memory(reader->job);
    memcpy(reader->hole_marks, reader->text.line.text, reader->text.line.size);
    for (;;) {
        kn_line raw = reader->pending;
        reader->pending.text = NULL;
        if (!raw.text) KN_TRY(kn_read_line(&reader->text.lines, &raw));
        if (!raw.text) break;
        KN_TRY(read_line(reader, raw));
    }
    KN_TRY(kn_end_sheet(reader, NULL));
    if (reader->tours) return KNIGHT_OK;
    return KN_BAD_TEXT(&reader->text.lines, 1, 1,
                       "there is no tour here: expected a grid of numbers, chess names, pairs of "
                       "coordinates, moves or JSON");
}

knight_status kn_read_tours(knight_job *job, knight_source source, const kn_reading *reading) {
    kn_tour_reader reader = {.job = job, .reading = reading};
    kn_tokenizer_open(&reader.text, job, source);
    knight_status status = read_all(&reader);
    kn_tokenizer_close(&reader.text);
    kn_free(reader.hole_marks);
    kn_free(reader.sheet.cells);
    kn_free(reader.sheet.rows);
    kn_free(reader.moves);
    return status;
}
