/* Programs name their keys as they like. One that is not ours sets no board and makes no demand,
 * since its conventions are unknown; but a tour that it contradicts is not called valid. */
#include "text/tours/keys.h"

#include <string.h>

/* In any case, and with or without underscores. `keys` has a blank on both sides of each. */
static bool is_one_of(kn_line key, const char *keys) {
    enum { LONGEST = 12 };
    char word[LONGEST + 3] = " ";
    size_t size = 1;
    for (size_t i = 0; i < key.size; i++) {
        if (!kn_is_alphanumeric(key.text[i])) continue;
        if (size > LONGEST) return false;
        word[size++] = (char)(key.text[i] | ' ');
    }
    word[size] = ' ';
    return strstr(keys, word) != NULL;
}

static bool is_side_key(kn_line key) {
    if (key.size == 1) return *key.text == 'N';
    return is_one_of(key, " size boardsize gridsize dimension width height rows cols columns"
                          " boardwidth boardheight numrows numcols nrows ncols ");
}

static bool is_closed_key(kn_line key) {
    return is_one_of(key, " closed isclosed closedtour isclosedtour ");
}

bool kn_is_telling_key(kn_line key) { return is_side_key(key) || is_closed_key(key); }

/* Of its board, or else of the box round it. */
static knight_square sides_of(const kn_inquiry *inquiry, const kn_written *tour) {
    const knight_board *board = kn_known_board(inquiry);
    if (board) return (knight_square){board->rows, board->cols};
    if (tour->rows) return (knight_square){tour->rows, tour->cols};
    knight_square least, most;
    kn_find_box(tour, &least, &most);
    return (knight_square){most.row - least.row + 1, most.col - least.col + 1};
}

/* Nobody agrees on which side is the width. */
static bool is_side(const kn_inquiry *inquiry, const kn_written *tour, int64_t number) {
    knight_square sides = sides_of(inquiry, tour);
    bool may_be_larger = kn_accepts_any_path(inquiry) || inquiry->holes->characters['.'];
    return may_be_larger || number == sides.row || number == sides.col ||
           (double)number == (double)sides.row * (double)sides.col;
}

knight_status kn_key_agrees(const kn_inquiry *inquiry, const kn_written *tour, kn_line key,
                            int64_t value, bool *agrees) {
    *agrees = !is_side_key(key) || is_side(inquiry, tour, value);
    if (value != 1 || !is_closed_key(key)) return KNIGHT_OK;
    kn_inquiry closed = *inquiry;
    kn_fit fit = {0};
    closed.closure = KNIGHT_CLOSED;
    knight_status status = kn_weigh(&closed, *tour, &fit);
    *agrees = fit.is_valid;
    return status;
}

/* Whether the first step of a grid stands there, or the last. */
static bool is_end_of_grid(const kn_written *grid, knight_square square, bool is_last) {
    if (square.row < 0 || square.row >= grid->rows || square.col < 0 || square.col >= grid->cols)
        return false;
    kn_tally steps = kn_tally_of(grid);
    int64_t step = grid->cells[square.row * grid->cols + square.col];
    return step == (is_last ? steps.most : steps.zeros != 1);
}

static bool is_end(const kn_written *tour, knight_square square, bool is_last) {
    if (tour->notation == KN_AS_GRID)
        return is_end_of_grid(tour, square, is_last) ||
               is_end_of_grid(tour, (knight_square){square.row - 1, square.col - 1}, is_last);
    const int64_t *end = tour->cells + (is_last ? 2 * (tour->count - 1) : 0);
    return end[0] == square.row && end[1] == square.col;
}

bool kn_square_agrees(const kn_inquiry *inquiry, const kn_written *tour, kn_line key,
                      knight_square square) {
    bool is_start = key.size >= strlen("start") &&
                    is_one_of((kn_line){key.text, strlen("start"), false}, " start ");
    if (is_end(tour, square, false)) return true;
    return !is_start && (is_end(tour, square, true) || (is_side(inquiry, tour, square.row) &&
                                                        is_side(inquiry, tour, square.col)));
}

knight_status kn_find_false_key(const kn_inquiry *inquiry, const kn_passage *passage, size_t index,
                                const kn_written *tour, size_t *found) {
    const kn_item_line *line = &passage->lines[index];
    const char *text = passage->text + line->text;
    if (!line->words || !line->has_opening || !strchr(text, '{')) return KNIGHT_OK;
    for (size_t i = line->first; i + 1 < line->end; i++) {
        const kn_lex_item *item = &passage->items[i];
        if (item->kind != KN_ITEM_WORD || !item->is_label || item[1].opens) continue;
        bool is_true = kn_item_is(passage, i + 1, "true"), agrees;
        if (!is_true && item[1].kind != KN_ITEM_NUMBER) continue;
        kn_line key = {text + item->column, item->width, false};
        while (key.text[-1] == '_' || kn_is_letter(key.text[-1])) key.text--, key.size++;
        KN_TRY(kn_key_agrees(inquiry, tour, key, is_true ? 1 : item[1].value, &agrees));
        if (!agrees) *found = i;
    }
    return KNIGHT_OK;
}
