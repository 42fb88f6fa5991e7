/* Makes a board from the cells of a map. */
#include "text/map/map.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "base/scoped.h"
#include "text/map/plain.h"

enum { FREE, HOLE, OTHER };

typedef struct cutting {
    kn_map *map;
    knight_board *board;
    uint64_t start_line, end_line;
    bool has_dash, has_free_mark; /* among separated cells */
    knight_square *ends;          /* where there may be several */
    size_t end_count, end_capacity;
    uint8_t kinds[0x100]; /* of each character */
    kn_plain_marks plain; /* those met last; at first NUL, which no plain line holds */
} cutting;

static uint64_t column_of(const kn_map *map, int64_t row, const char *at) {
    return (uint64_t)(at - map->text) - map->rows[row].first + map->rows[row].indent + 1;
}

#define BAD_CELL(cut, row, at, ...)                                                                \
    KN_BAD_TEXT(&(cut)->map->reader.lines, (cut)->map->rows[row].number,                           \
                column_of((cut)->map, row, at), __VA_ARGS__)

static void make_hole(knight_board *board, knight_square square) {
    assert(knight_board_is_free(board, square));
    uint64_t cell = kn_cell_of(board, square);
    board->holes[cell / 64] |= UINT64_C(1) << cell % 64;
    board->hole_count++;
}

static kn_quoted name_mark(const kn_map *map, bool is_start) {
    if (map->marks[0]) return kn_quote(&map->reader, &map->marks[!is_start], 1);
    return is_start ? (kn_quoted){"K or S"} : (kn_quoted){"F"};
}

static knight_status add_end(cutting *cut, knight_square square, const char *text) {
    if (cut->end_count == cut->map->options.most_ends)
        return BAD_CELL(cut, square.row, text, "more than %zu finishes (%s)", cut->end_count,
                        name_mark(cut->map, false).text);
    KN_TRY(kn_reserve(cut->map->job, &cut->ends, &cut->end_capacity, cut->end_count + 1,
                      sizeof square));
    cut->ends[cut->end_count++] = square;
    return KNIGHT_OK;
}

static knight_status place_end(cutting *cut, bool is_start, knight_square square,
                               const char *text) {
    const char *marks = cut->map->marks;
    if (marks[0] && marks[0] == marks[1]) is_start = !cut->start_line;
    uint64_t *line = is_start ? &cut->start_line : &cut->end_line;
    const knight_map_options *options = &cut->map->options;
    if (!is_start && !options->sets_end && options->most_ends > 1)
        return add_end(cut, square, text);
    if (*line && !(is_start ? options->sets_start : options->sets_end))
        return BAD_CELL(cut, square.row, text, "a second %s (%s); the first is on line %" PRIu64,
                        is_start ? "start" : "finish", name_mark(cut->map, is_start).text, *line);
    const knight_square *only = *line ? NULL : &square;
    *line = cut->map->rows[square.row].number;
    return (is_start ? knight_board_set_start : knight_board_set_end)(cut->map->job, cut->board,
                                                                      only);
}

static knight_status refuse_cell(const cutting *cut, int64_t row, const char *text, size_t size) {
    if (size == 0)
        return BAD_CELL(cut, row, text,
                        "this cell is empty, but others mark free squares: write . for a free "
                        "square, and X for a hole");
    if (text[0] == '0')
        return BAD_CELL(
            cut, row, text,
            "0 is a free square to some, and a hole to others: name the free characters");
    if (cut->map->layout == KN_SIDE_BY_SIDE && kn_is_digit(text[0]))
        return BAD_CELL(cut, row, text,
                        "a clue needs separated cells; if this digit is none, name the free "
                        "characters");
    return BAD_CELL(cut, row, text,
                    "%s is no square: expected . or O (free), X, # or * (hole), %s (start), %s "
                    "(finish) or a clue; for other marks, name the free characters",
                    kn_quote(&cut->map->reader, text, size).text, name_mark(cut->map, true).text,
                    name_mark(cut->map, false).text);
}

static void sort_characters(cutting *cut) {
    for (unsigned c = 0; c < sizeof cut->kinds; c++) {
        kn_mark mark = kn_map_mark(cut->map, (char)c);
        bool is_end = mark == KN_MARK_START || mark == KN_MARK_END;
        if (is_end && cut->map->marks[0])
            cut->kinds[c] = OTHER;
        else if (cut->map->free_marks)
            cut->kinds[c] = kn_is_free_mark(cut->map, (char)c) ? FREE : is_end ? OTHER : HOLE;
        else
            cut->kinds[c] = mark == KN_MARK_FREE ? FREE : mark == KN_MARK_HOLE ? HOLE : OTHER;
    }
}

static knight_status place_mark(cutting *cut, knight_square square, const char *text, size_t size) {
    int kind = size == 1 ? cut->kinds[(unsigned char)*text] : cut->map->free_marks ? HOLE : OTHER;
    if (kind == HOLE) make_hole(cut->board, square);
    if (kind != OTHER) return KNIGHT_OK;
    kn_mark mark = size == 1 ? kn_map_mark(cut->map, *text) : KN_MARK_UNKNOWN;
    if (mark == KN_MARK_UNKNOWN) return refuse_cell(cut, square.row, text, size);
    return place_end(cut, mark == KN_MARK_START, square, text);
}

/* Hidato files have a dash in each empty cell. Beside another mark for that, it may mean a hole;
 * and side by side, a row of dashes could not be told from a frame. */
static knight_status note_free_cell(cutting *cut, int64_t row, const kn_token *token) {
    *(*token->text == '-' ? &cut->has_dash : &cut->has_free_mark) = true;
    if (cut->has_dash && cut->has_free_mark)
        return BAD_CELL(cut, row, token->text,
                        "beside another mark for a free square, '-' may be a hole: name the free "
                        "characters");
    if (cut->has_dash && cut->map->dashes_line)
        return KN_BAD_TEXT(&cut->map->reader.lines, cut->map->dashes_line, 1,
                           "these dashes may be a rule or a row: name the free characters");
    return KNIGHT_OK;
}

static knight_status place_token(cutting *cut, knight_square square, const kn_token *token) {
    bool is_empty_free = cut->map->layout == KN_SHEET || kn_is_free_mark(cut->map, ' ');
    if (token->kind == KN_EMPTY && is_empty_free) return KNIGHT_OK;
    bool is_free_digit = kn_is_free_digit(cut->map, token);
    if ((token->size == 1 || is_free_digit) && strchr(cut->map->marks, *token->text))
        return place_mark(cut, square, token->text, 1);
    if (is_free_digit) return KNIGHT_OK;
    if (!cut->map->free_marks && token->size == 1 &&
        (*token->text == '-' || cut->kinds[(unsigned char)*token->text] == FREE))
        return note_free_cell(cut, square.row, token);
    bool is_clue = token->kind == KN_NUMBER && token->value > cut->map->ones_are_holes;
    if (!is_clue) return place_mark(cut, square, token->text, token->size);
    if (token->value > KNIGHT_MAX_MAP_SQUARES)
        return BAD_CELL(cut, square.row, token->text, "a clue may be at most %" PRId64,
                        KNIGHT_MAX_MAP_SQUARES);
    return knight_board_set_clue(cut->map->job, cut->board, square, (uint64_t)token->value);
}

/* This and the next leave `at` past the row's last square, and `stop` where the row should end or
 * go on. */
static knight_status place_tokens(cutting *cut, knight_square *at, const char **stop) {
    kn_map *map = cut->map;
    KN_TRY(kn_map_tokenize(map, &map->rows[at->row]));
    size_t end = map->layout == KN_SHEET ? map->reader.count : kn_map_margin(map) + map->cell_count;
    for (size_t i = map->layout == KN_SEPARATED ? map->skipped : 0; i < end; i++) {
        const kn_token *token = &map->reader.tokens[i];
        if (map->layout == KN_IN_COLUMNS) {
            size_t indent = (size_t)kn_column_of(&map->reader, token) - 1;
            int64_t col = (int64_t)((indent + map->pitch - 1 - map->skipped) / map->pitch);
            for (; at->col < KN_MIN(col, map->cols); at->col++) make_hole(cut->board, *at);
        }
        *stop = token->text;
        if (at->col++ == map->cols) break;
        KN_TRY(place_token(cut, (knight_square){at->row, at->col - 1}, token));
        *stop += token->size;
    }
    return KNIGHT_OK;
}

/* Makes the marks of these squares the plain ones. False if a square needs more than a bit. */
static bool learn_marks(cutting *cut, const char *text, int64_t count, uint64_t *holes) {
    kn_plain_marks *plain = &cut->plain;
    *holes = 0;
    for (int64_t i = 0; i < count; i++) {
        uint8_t kind = cut->kinds[(unsigned char)text[i]];
        if (kind == OTHER) return false;
        if (kind == HOLE) {
            plain->hole = text[i];
            *holes |= UINT64_C(1) << i;
        } else if (text[i] != plain->free[0]) {
            plain->free[1] = plain->free[0];
            plain->free[0] = text[i];
        }
    }
    return true;
}

/* Up to a word of squares at once. False if one needs more than a bit. */
static bool place_in_bulk(cutting *cut, uint64_t cell, const char *text, int64_t count) {
    assert(count > 0 && cell % 64 + (uint64_t)count <= 64);
    uint64_t holes;
    if (kn_read_plain_marks(cut->map->job->cpu, cut->plain, text, (size_t)count, &holes) != 0 &&
        !learn_marks(cut, text, count, &holes))
        return false;
    cut->board->holes[cell / 64] |= holes << cell % 64;
    cut->board->hole_count += (uint64_t)__builtin_popcountll(holes);
    return true;
}

static knight_status place_characters(cutting *cut, knight_square *at, const char **stop) {
    kn_map *map = cut->map;
    kn_line cells = {0};
    KN_TRY(kn_map_side_by_side(map, at->row, &cells));
    for (int64_t end = KN_MIN((int64_t)cells.size, map->cols); at->col < end;) {
        uint64_t cell = kn_cell_of(cut->board, *at);
        int64_t word_end = KN_MIN(end, at->col + 64 - (int64_t)(cell % 64));
        if (place_in_bulk(cut, cell, cells.text + at->col, word_end - at->col)) at->col = word_end;
        for (; at->col < word_end; at->col++) KN_TRY(place_mark(cut, *at, cells.text + at->col, 1));
    }
    *stop = cells.text + at->col;
    at->col = (int64_t)cells.size;
    return KNIGHT_OK;
}

static knight_status place_row(cutting *cut, int64_t row) {
    const kn_map *map = cut->map;
    knight_square at = {row, 0};
    const char *stop = map->text + map->rows[row].first;
    KN_TRY(map->layout == KN_SIDE_BY_SIDE ? place_characters(cut, &at, &stop)
                                          : place_tokens(cut, &at, &stop));
    if (map->layout == KN_SHEET && at.col < map->cols)
        return BAD_CELL(cut, row, stop, "this row is too short: others have %" PRId64 " cells",
                        map->cols);
    for (; map->free_marks && at.col < map->cols; at.col++) make_hole(cut->board, at);
    if (at.col == map->cols) return KNIGHT_OK;
    return BAD_CELL(cut, row, stop,
                    "this row is too %s: the first, on line %" PRIu64 ", has %" PRId64 " squares",
                    at.col < map->cols ? "short" : "long", map->rows[0].number, map->cols);
}

/* The characters as the map's lines will have them, with room for the ends' marks; for kn_free. */
static knight_status make_plain(kn_map *map, const char *given, char **plain) {
    char *marks = kn_alloc(map->job, KN_UTF8_ROOM(strlen(given)) + sizeof map->marks, 1);
    if (!marks) return kn_no_memory();
    *plain = marks;
    KN_TRY(kn_decode_string(map->job, given, marks));
    KN_TRY(kn_make_plain(&map->reader, (kn_line){.text = marks, .size = strlen(marks)}));
    memmove(marks, map->reader.line.text, map->reader.line.size);
    marks[map->reader.line.size] = '\0';
    return KNIGHT_OK;
}

static knight_status read_marks(kn_map *map) {
    const knight_map_options *options = &map->options;
    if (options->free_marks) KN_TRY(make_plain(map, options->free_marks, &map->free_marks));
    if (!options->marks) return KNIGHT_OK;
    KN_SCOPED_BLOCK char *marks = NULL;
    KN_TRY(make_plain(map, options->marks, &marks));
    if (strlen(marks) != 2 || strpbrk(marks, " \t"))
        return KN_FAIL(map->job, KNIGHT_BAD_INPUT,
                       "the marks '%.40s' must be two characters, for the start and the finish, "
                       "such as SE",
                       options->marks);
    memcpy(map->marks, marks, sizeof map->marks);
    if (map->free_marks) memcpy(strchr(map->free_marks, '\0'), marks, sizeof map->marks);
    return KNIGHT_OK;
}

/* The same rows can make another box. Gaps that part them otherwise show that one was meant. */
static knight_status check_layers(const kn_map *map, int64_t layer_rows) {
    const kn_map_line *stray = NULL;
    bool has_joined_layers = false;
    for (int64_t row = 1; layer_rows > 0 && row < map->row_count; row++) {
        bool has_gap = map->rows[row].number > map->rows[row - 1].number + 1;
        if (row % layer_rows == 0)
            has_joined_layers |= !has_gap;
        else if (has_gap && !stray)
            stray = &map->rows[row];
    }
    if (!stray || !has_joined_layers) return KNIGHT_OK;
    return KN_BAD_TEXT(&map->reader.lines, stray->number, 1,
                       "no layer begins here: each has %" PRId64
                       " rows, since the last two sides span it",
                       layer_rows);
}

static knight_status new_box(const kn_map *map, int64_t rows, int64_t cols, knight_board **board) {
    knight_status status =
        knight_board_new_box(map->job, map->box_sides, map->box_side_count, board);
    if (status == KNIGHT_BAD_INPUT)
        return KN_BAD_TEXT(&map->reader.lines, map->lines->number, 1, "%s",
                           knight_job_message(map->job));
    KN_TRY(status);
    if ((*board)->rows == rows && (*board)->cols == cols)
        return check_layers(map, kn_layer_rows(*board));
    return KN_BAD_TEXT(&map->reader.lines, map->lines->number, 1,
                       "this box has %" PRId64 " rows of %" PRId64
                       " squares, but the map below has %" PRId64 " of %" PRId64,
                       (*board)->rows, (*board)->cols, rows, cols);
}

static knight_status apply_options(const kn_map *map, knight_board *board) {
    if (map->options.origin) KN_TRY(knight_board_set_origin(map->job, board, *map->options.origin));
    if (map->options.wrap) KN_TRY(knight_board_set_wrap(map->job, board, *map->options.wrap));
    return kn_set_given_piece(map->job, board, map->options.piece, map->options.leaper);
}

knight_status kn_map_new_board(const kn_map *map, int64_t rows, int64_t cols,
                               knight_board **board) {
    KN_TRY(map->box_side_count ? new_box(map, rows, cols, board)
                               : knight_board_new(map->job, rows, cols, board));
    return apply_options(map, *board);
}

static knight_status read_map(cutting *cut, const knight_map_options *options) {
    kn_map *map = cut->map;
    KN_TRY(kn_read_options(map->job, options, &map->options, sizeof map->options));
    KN_TRY(read_marks(map));
    sort_characters(cut);
    KN_TRY(kn_find_rows(map));
    if (map->graph.is_graph) {
        if (map->marks[0])
            return KN_FAIL(map->job, KNIGHT_BAD_INPUT, "a graph's file has no marks for its ends");
        if (map->free_marks)
            return KN_FAIL(map->job, KNIGHT_BAD_INPUT,
                           "a graph's file has no characters for free squares");
        KN_TRY(kn_read_graph(&map->reader, map->graph, &cut->board));
        return apply_options(map, cut->board);
    }
    if (!map->rows) return kn_read_position(map, &cut->board);
    KN_TRY(kn_find_layout(map));
    assert(map->row_count > 0);
    if (map->cols < 1)
        return KN_BAD_TEXT(&map->reader.lines, map->rows->number, 1, "this row has no squares");
    if (KN_MAX(map->row_count, map->cols) > KNIGHT_MAX_SIDE ||
        map->row_count * map->cols > KNIGHT_MAX_MAP_SQUARES)
        return KN_BAD_TEXT(&map->reader.lines, map->rows->number, 1,
                           "a map may have at most %" PRId64 " squares", KNIGHT_MAX_MAP_SQUARES);
    KN_TRY(kn_map_new_board(map, map->row_count, map->cols, &cut->board));
    KN_TRY(kn_board_allocate_holes(map->job, cut->board));
    for (int64_t row = 0; row < map->row_count; row++) KN_TRY(place_row(cut, row));
    if (cut->ends) KN_TRY(knight_board_set_ends(map->job, cut->board, cut->ends, cut->end_count));
    return KNIGHT_OK;
}

knight_status knight_board_read_map(knight_job *job, knight_source source,
                                    const knight_map_options *options, knight_board **board) {
    kn_map map = {.job = job};
    cutting cut = {.map = &map};
    kn_tokenizer_open(&map.reader, job, source);
    knight_status status = read_map(&cut, options);
    *board = status == KNIGHT_OK ? cut.board : NULL;
    if (status != KNIGHT_OK) knight_board_free(cut.board);
    kn_tokenizer_close(&map.reader);
    kn_free(cut.ends);
    kn_free(map.free_marks);
    kn_free(map.text);
    kn_free(map.lines);
    kn_free(map.empty_lines);
    kn_free(map.sheet_rows);
    return kn_public_status(status);
}

knight_status knight_board_read(knight_job *job, knight_source source, const char *free_marks,
                                knight_board **board) {
    knight_map_options options = {.size = sizeof options, .free_marks = free_marks};
    return knight_board_read_map(job, source, &options, board);
}
