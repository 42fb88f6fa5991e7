/* What every test needs: cmocka, a job, boards from text, and output caught in memory. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "knight.h"

/* The running test's job. It must be charged with no memory when the test ends. */
extern knight_job *job;
int open_job(void **state);
int close_job(void **state);
#define TEST(function) cmocka_unit_test_setup_teardown(function, open_job, close_job)

/* On failure these print the job's message. */
#define assert_status(call, expected) check_status(call, expected, __FILE__, __LINE__)
#define assert_ok(call) assert_status(call, KNIGHT_OK)
#define assert_message_has(part) check_contains(knight_job_message(job), part, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_status(knight_status actual, knight_status expected, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

/* How many rounds of a random test to run: fewer under a sanitizer, and KNIGHT_TEST_SCALE times as
 * many for a soak. */
int rounds(int usual);

knight_board *plain_board(int64_t rows, int64_t cols, knight_wrap wrap);
/* From rows such as "K..X/..../X..F", without the product's reader. */
knight_board *drawn_board(const char *rows);
/* Any wrap, now and then another leaper, and some holes; at least one free square, and no ends. */
knight_board *random_board(kn_random *random, int max_side, int max_free_squares);
/* A compound piece on any wrap, a box, or a graph; likewise with holes. */
knight_board *random_other_board(kn_random *random, int max_free_squares);
knight_square random_free_square(kn_random *random, const knight_board *board);
/* Shows a board, so that a failing random case can be repeated. */
void print_board(const knight_board *board);

/* The number of tours, which must fit. The options need no size. */
uint64_t count_of(const knight_board *board, knight_count_options options);

/* Output caught in memory, ended by a NUL. Start it as {0}, and free `text`. */
typedef struct capture {
    char *text;
    size_t size;
} capture;
knight_sink capture_sink(capture *caught);

/* Input from memory, at most `piece` bytes a read if that is not 0. */
typedef struct feed {
    const char *bytes;
    size_t size, piece;
} feed;
knight_source feed_source(feed *input);

#endif
