#include "support.h"

#include <stdlib.h>
#include <string.h>

#include "base/job.h"

knight_job *job;

int open_job(void **state) {
    (void)state;
    job = knight_job_new();
    return job ? 0 : -1;
}

int close_job(void **state) {
    (void)state;
    uint64_t leaked = job->memory_used;
    if (leaked)
        print_error("%llu bytes are still charged to the job\n", (unsigned long long)leaked);
    knight_job_free(job);
    return leaked ? -1 : 0;
}

void check_status(knight_status actual, knight_status expected, const char *file, int line) {
    if (actual == expected) return;
    print_error("status %d, not %d: %s\n", actual, expected, knight_job_message(job));
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" lacks \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

int rounds(int usual) {
    const char *scale = getenv("KNIGHT_TEST_SCALE");
    if (scale) return (int)(usual * strtod(scale, NULL)) + 1;
#ifdef KN_SANITIZE
    return usual / 5 + 1;
#else
    return usual;
#endif
}

knight_board *plain_board(int64_t rows, int64_t cols, knight_wrap wrap) {
    knight_board *board;
    assert_ok(knight_board_new(job, rows, cols, &board));
    assert_ok(knight_board_set_wrap(job, board, wrap));
    return board;
}

knight_board *drawn_board(const char *rows) {
    int64_t width = (int64_t)strcspn(rows, "/"), size = (int64_t)strlen(rows);
    knight_board *board = plain_board((size + 1) / (width + 1), width, KNIGHT_WRAP_NONE);
    for (int64_t i = 0; i < size; i++) {
        knight_square square = {i / (width + 1), i % (width + 1)};
        if (rows[i] == 'X') assert_ok(knight_board_set_hole(job, board, square, true));
        if (rows[i] == 'K') assert_ok(knight_board_set_start(job, board, &square));
        if (rows[i] == 'F') assert_ok(knight_board_set_end(job, board, &square));
    }
    return board;
}

knight_square random_free_square(kn_random *random, const knight_board *board) {
    for (;;) {
        knight_square square;
        square.row = kn_random_below(random, (uint32_t)knight_board_rows(board));
        square.col = kn_random_below(random, (uint32_t)knight_board_cols(board));
        if (knight_board_is_free(board, square)) return square;
    }
}

knight_board *random_board(kn_random *random, int max_side, int max_free_squares) {
    static const knight_leaper others[] = {{0, 1}, {1, 1}, {0, 2}, {1, 3}, {2, 3}, {1, 4}, {0, 3}};
    int64_t rows = 1 + kn_random_below(random, (uint32_t)max_side);
    int64_t cols = 1 + kn_random_below(random, (uint32_t)max_side);
    knight_board *board = plain_board(rows, cols, kn_random_below(random, KNIGHT_WRAP_KLEIN + 1));
    if (kn_random_below(random, 4) == 0)
        assert_ok(knight_board_set_leaper(job, board,
                                          others[kn_random_below(random, KN_LENGTH(others))]));
    int64_t keep = rows * cols - kn_random_below(random, 4);
    keep = KN_MAX(1, KN_MIN(keep, max_free_squares));
    while ((int64_t)knight_board_free_squares(board) > keep)
        assert_ok(knight_board_set_hole(job, board, random_free_square(random, board), true));
    return board;
}

static knight_board *random_graph(kn_random *random, int most_vertices) {
    enum { MOST_EDGES = 128 };
    uint32_t ends[2 * MOST_EDGES];
    uint32_t vertices = 1 + kn_random_below(random, (uint32_t)most_vertices);
    size_t edges = kn_random_below(random, KN_MIN(4 * vertices, MOST_EDGES));
    for (size_t i = 0; i < 2 * edges; i++) ends[i] = kn_random_below(random, vertices);
    knight_board *board;
    assert_ok(knight_board_new_graph(job, vertices, ends, edges, &board));
    assert_ok(knight_board_set_origin(job, board, (int)kn_random_below(random, 2)));
    return board;
}

static knight_board *random_box(kn_random *random, size_t count, int most_cells) {
    int64_t sides[KNIGHT_MAX_SIDES];
    int64_t cells;
    do {
        cells = 1;
        for (size_t i = 0; i < count; i++) cells *= sides[i] = 1 + kn_random_below(random, 6);
    } while (cells > most_cells);
    knight_piece piece = {.count = (count == 2 ? 2U : 1U) + kn_random_below(random, 3)};
    for (size_t i = 0; i < piece.count; i++)
        piece.parts[i] =
            (knight_leaper){kn_random_below(random, 3), 1 + kn_random_below(random, 3)};
    knight_board *board;
    assert_ok(knight_board_new_box(job, sides, count, &board));
    assert_ok(knight_board_set_piece(job, board, &piece));
    if (count == 2 && kn_random_below(random, 2))
        assert_ok(
            knight_board_set_wrap(job, board, kn_random_below(random, KNIGHT_WRAP_KLEIN + 1)));
    return board;
}

knight_board *random_other_board(kn_random *random, int max_free_squares) {
    static const size_t side_counts[] = {1, 1, 2, 2, 3, 3, 4};
    size_t count = side_counts[kn_random_below(random, KN_LENGTH(side_counts))];
    knight_board *board = count == 1 ? random_graph(random, max_free_squares)
                                     : random_box(random, count, max_free_squares);
    while (knight_board_free_squares(board) > 1 && kn_random_below(random, 3) == 0)
        assert_ok(knight_board_set_hole(job, board, random_free_square(random, board), true));
    return board;
}

static void print_links(const knight_board *board, knight_link_rule rule, const char *option) {
    size_t count;
    const knight_link *links = knight_board_links(board, rule, &count);
    for (size_t i = 0; i < count; i++)
        print_error(" %s %d,%d-%d,%d", option, (int)links[i].one.row, (int)links[i].one.col,
                    (int)links[i].other.row, (int)links[i].other.col);
}

void print_board(const knight_board *board) {
    enum { LARGEST_SHOWN = 60 };
    long long rows = knight_board_rows(board), cols = knight_board_cols(board);
    knight_leaper leaper = knight_board_leaper(board);
    const knight_square *start = knight_board_start(board), *end = knight_board_end(board);
    print_error("%lldx%lld --wrap %s --leaper %lld,%lld", rows, cols,
                knight_wrap_name(knight_board_wrap(board)), (long long)leaper.a,
                (long long)leaper.b);
    if (start) print_error(" --start %lld,%lld", (long long)start->row, (long long)start->col);
    if (end) print_error(" --end %lld,%lld", (long long)end->row, (long long)end->col);
    print_links(board, KNIGHT_REQUIRED, "--require");
    print_links(board, KNIGHT_FORBIDDEN, "--forbid");
    print_error("\n");
    if (rows > LARGEST_SHOWN || cols > LARGEST_SHOWN) return;
    for (knight_square at = {0, 0}; at.row < rows; at.row++) {
        for (at.col = 0; at.col < cols; at.col++) {
            if (knight_board_clue(board, at))
                print_error("%d ", (int)knight_board_clue(board, at));
            else
                print_error("%c ", knight_board_is_free(board, at) ? '.' : 'X');
        }
        print_error("\n");
    }
}

static bool append(void *user, const void *bytes, size_t size) {
    capture *caught = user;
    char *text = realloc(caught->text, caught->size + size + 1);
    if (!text) return false;
    memcpy(text + caught->size, bytes, size);
    caught->text = text;
    caught->size += size;
    text[caught->size] = '\0';
    return true;
}

knight_sink capture_sink(capture *caught) { return (knight_sink){append, caught}; }

static ptrdiff_t take(void *user, void *buffer, size_t capacity) {
    feed *input = user;
    size_t size = KN_MIN(capacity, input->size);
    if (input->piece) size = KN_MIN(size, input->piece);
    memcpy(buffer, input->bytes, size);
    input->bytes += size;
    input->size -= size;
    return (ptrdiff_t)size;
}

knight_source feed_source(feed *input) { return (knight_source){take, input, "sample"}; }

uint64_t count_of(const knight_board *board, knight_count_options options) {
    char *digits;
    options.size = sizeof options;
    assert_ok(knight_count_tours(job, board, &options, &digits));
    uint64_t count = strtoull(digits, NULL, 10);
    knight_string_free(digits);
    return count;
}
