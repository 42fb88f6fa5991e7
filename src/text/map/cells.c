/* Makes a board from the cells of a map. */
#include "text/map/map.h"

#include <inttypes.h>
#include <string.h>

#include "base/memory.h"
#include "text/marks.h"

typedef struct cutting {
    kn_map *map;
    knight_board *board;
    uint64_t start_line, end_line;
} cutting;

#define BAD_CELL(cut, row, at, ...)                                                                \
    KN_BAD_TEXT(&(cut)->map->reader.lines, (cut)->map->rows[row].number,                           \
                (uint64_t)((at) - (cut)->map->text) - (cut)->map->rows[row].first + 1,             \
                __VA_ARGS__)

static void make_hole(knight_board *board, knight_square square) {
    uint64_t cell = kn_cell_of(board, square);
    board->holes[cell / 64] |= UINT64_C(1) << cell % 64;
    board->hole_count++;
}

static knight_status place_end(cutting *cut, bool is_start, knight_square square,
                               const char *text) {
    uint64_t *line = is_start ? &cut->start_line : &cut->end_line;
    if (*line)
        return BAD_CELL(cut, square.row, text, "a second %s; the first is on line %" PRIu64,
                        is_start ? "start (K or S)" : "finish (F)", *line);
    *line = cut->map->rows[square.row].number;
    return (is_start ? knight_board_set_start : knight_board_set_end)(cut->map->job, cut->board,
                                                                      &square);
}

static knight_status refuse_cell(const cutting *cut, int64_t row, const char *text, size_t size) {
    if (size == 0)
        return BAD_CELL(cut, row, text,
                        "this cell is empty: write . for a free square, and X for a hole");
    if (text[0] == '0')
        return BAD_CELL(cut, row, text,
                        "0 is a free square to some, and a hole to others: name the free "
                        "characters, as in --free 0 or --free 1");
    if (cut->map->layout == KN_SIDE_BY_SIDE && kn_is_digit(text[0]))
        return BAD_CELL(cut, row, text,
                        "a clue needs separated cells; if this digit is none, name the free "
                        "characters with --free");
    return BAD_CELL(cut, row, text,
                    "%s is no square: expected . or O (free), X, # or * (hole), K or S (start), F "
                    "(finish) or a clue; other marks need --free CHARS",
                    kn_quote(&cut->map->reader, text, size).text);
}

static knight_status place_mark(cutting *cut, knight_square square, const char *text, size_t size) {
    const char *free_marks = cut->map->free_marks;
    kn_mark mark = size == 1 ? kn_usual_mark((unsigned char)*text) : KN_MARK_UNKNOWN;
    if (free_marks && size == 1 && strchr(free_marks, *text)) return KNIGHT_OK;
    if (mark == KN_MARK_START || mark == KN_MARK_END)
        return place_end(cut, mark == KN_MARK_START, square, text);
    if (free_marks || mark == KN_MARK_HOLE)
        make_hole(cut->board, square);
    else if (mark == KN_MARK_UNKNOWN)
        return refuse_cell(cut, square.row, text, size);
    return KNIGHT_OK;
}

static knight_status place_token(cutting *cut, knight_square square, const kn_token *token) {
    const char *free_marks = cut->map->free_marks;
    bool is_clue = token->kind == KN_NUMBER && token->value > cut->map->ones_are_holes &&
                   !(free_marks && token->size == 1 && strchr(free_marks, *token->text));
    if (!is_clue) return place_mark(cut, square, token->text, token->size);
    if (token->value > KNIGHT_MAX_MAP_SQUARES)
        return BAD_CELL(cut, square.row, token->text, "a clue may be at most %" PRId64,
                        KNIGHT_MAX_MAP_SQUARES);
    return knight_board_set_clue(cut->map->job, cut->board, square, (uint64_t)token->value);
}

static knight_status place_tokens(cutting *cut, knight_square *at, const char **stop) {
    const kn_tokenizer *reader = &cut->map->reader;
    size_t first, end;
    KN_TRY(kn_map_tokenize(cut->map, &cut->map->rows[at->row]));
    kn_find_filled(reader, &first, &end);
    for (size_t i = cut->map->layout == KN_SEPARATED ? cut->map->skipped : 0; i < end;
         i++, at->col++) {
        const kn_token *token = &reader->tokens[i];
        if (cut->map->layout == KN_IN_COLUMNS) {
            size_t past_first =
                kn_column_of(reader, token) + cut->map->pitch - 2 - cut->map->skipped;
            for (; at->col < (int64_t)(past_first / cut->map->pitch); at->col++)
                make_hole(cut->board, *at);
        }
        *stop = token->text;
        if (at->col == cut->map->cols) {
            at->col++;
            break;
        }
        KN_TRY(place_token(cut, *at, token));
        *stop += token->size;
    }
    return KNIGHT_OK;
}

static knight_status place_characters(cutting *cut, knight_square *at, const char **stop) {
    kn_line cells = {0};
    KN_TRY(kn_map_side_by_side(cut->map, at->row, &cells));
    for (; at->col < KN_MIN((int64_t)cells.size, cut->map->cols); at->col++)
        KN_TRY(place_mark(cut, *at, cells.text + at->col, 1));
    *stop = cells.text + at->col;
    at->col = (int64_t)cells.size;
    return KNIGHT_OK;
}

static knight_status place_row(cutting *cut, int64_t row) {
    const kn_map *map = cut->map;
    knight_square at = {row, 0};
    const char *stop = map->text + map->rows[row].first;
    KN_TRY(cut->map->layout == KN_SIDE_BY_SIDE ? place_characters(cut, &at, &stop)
                                               : place_tokens(cut, &at, &stop));
    for (; map->free_marks && at.col < cut->map->cols; at.col++) make_hole(cut->board, at);
    if (at.col == cut->map->cols) return KNIGHT_OK;
    return BAD_CELL(cut, row, stop,
                    "this row is too %s: the first, on line %" PRIu64 ", has %" PRId64 " squares",
                    at.col < cut->map->cols ? "short" : "long", map->rows[0].number,
                    cut->map->cols);
}

static knight_status read_map(cutting *cut, const char *free_marks) {
    kn_map *map = cut->map;
    if (free_marks) {
        KN_TRY(kn_make_plain(&map->reader, (kn_line){free_marks, strlen(free_marks), false}));
        if (!(map->free_marks = kn_alloc(map->job, map->reader.line.size + 1, 1)))
            return kn_no_memory(map->job);
        memcpy(map->free_marks, map->reader.line.text, map->reader.line.size);
    }
    KN_TRY(kn_find_rows(map));
    KN_TRY(kn_find_layout(map));
    if (cut->map->cols < 1)
        return KN_BAD_TEXT(&map->reader.lines, map->rows->number, 1, "this row has no squares");
    KN_TRY(knight_board_new(map->job, map->row_count, cut->map->cols, &cut->board));
    KN_TRY(kn_board_allocate_holes(map->job, cut->board));
    for (int64_t row = 0; row < map->row_count; row++) KN_TRY(place_row(cut, row));
    return KNIGHT_OK;
}

knight_status knight_board_read(knight_job *job, knight_source source, const char *free_marks,
                                knight_board **board) {
    kn_map map = {.job = job};
    cutting cut = {.map = &map};
    kn_tokenizer_open(&map.reader, job, source);
    knight_status status = read_map(&cut, free_marks);
    *board = status == KNIGHT_OK ? cut.board : NULL;
    if (status != KNIGHT_OK) knight_board_free(cut.board);
    kn_tokenizer_close(&map.reader);
    kn_free(map.free_marks);
    kn_free(map.text);
    kn_free(map.lines);
    return status;
}
