/* Reads a map of one character a square. */
#include <string.h>

#include "base/memory.h"
#include "board/board.h"
#include "text/input.h"

static knight_status read_all(kn_input *input, char **text, size_t *size) {
    for (size_t capacity = 0, part = 1; part; *size += part) {
        KN_TRY(kn_reserve(input->job, text, &capacity, *size + KN_INPUT_PIECE, 1));
        KN_TRY(kn_input_read(input, *text + *size, capacity - *size - 1, &part));
    }
    (*text)[*size] = '\0';
    return KNIGHT_OK;
}

static knight_status build(kn_input *input, const char *text, size_t size, const char *free_marks,
                           knight_board **board) {
    knight_job *job = input->job;
    size_t cols = strcspn(text, "\r\n"), stride = strcspn(text, "\n") + 1;
    size_t rows = (size + stride - cols) / stride;
    KN_TRY(knight_board_new(job, (int64_t)rows, (int64_t)cols, board));
    for (size_t cell = 0; cell < rows * cols; cell++) {
        knight_square square = kn_square_of(*board, cell);
        char mark = text[cell / cols * stride + cell % cols];
        if (strchr(free_marks ? free_marks : ".Oo", mark)) continue;
        if (strchr("KkSs", mark))
            KN_TRY(knight_board_set_start(job, *board, &square));
        else if (strchr("Ff", mark))
            KN_TRY(knight_board_set_end(job, *board, &square));
        else if (free_marks || strchr("Xx#*", mark))
            KN_TRY(knight_board_set_hole(job, *board, square, true));
        else
            return KN_FAIL(job, KNIGHT_BAD_INPUT, "%s:%zu:%zu: unknown character", input->name,
                           cell / cols + 1, cell % cols + 1);
    }
    return KNIGHT_OK;
}

knight_status knight_board_read(knight_job *job, knight_source source, const char *free_marks,
                                knight_board **board) {
    kn_input input;
    kn_input_open(&input, job, source);
    char *text = NULL;
    size_t size = 0;
    *board = NULL;
    knight_status status = read_all(&input, &text, &size);
    if (status == KNIGHT_OK) status = build(&input, text, size, free_marks, board);
    kn_free(text);
    if (status == KNIGHT_OK) return status;
    knight_board_free(*board);
    *board = NULL;
    return status;
}
