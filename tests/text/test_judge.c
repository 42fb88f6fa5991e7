#include <stdlib.h>
#include <string.h>

#include "base/job.h"
#include "respell.h"

enum { MOST_ROWS = 24, MOST_COLS = 140 };

typedef struct maze {
    int rows, cols, start, end;
    char cells[MOST_ROWS * MOST_COLS];
} maze;

static void make_maze(kn_random *random, maze *made) {
    made->rows = 1 + (int)kn_random_below(random, kn_random_below(random, 4) ? 8 : MOST_ROWS);
    made->cols = 2 + (int)kn_random_below(random, kn_random_below(random, 4) ? 8 : MOST_COLS - 1);
    uint32_t size = (uint32_t)(made->rows * made->cols), percent = kn_random_below(random, 60);
    for (uint32_t i = 0; i < size; i++)
        made->cells[i] = kn_random_below(random, 100) < percent ? 'X' : 'O';
    made->start = (int)kn_random_below(random, size);
    made->end = (int)kn_random_below(random, size - 1);
    made->end += made->end >= made->start;
    made->cells[made->start] = 'K';
    made->cells[made->end] = 'F';
}

/* A queue that tries the letters in order reaches each square first by its alphabetical route. */
static void append_answer(capture *answers, const maze *asked, const char *lettering) {
    static const int down[] = {-1, -2, -2, -1, 1, 2, 2, 1}, across[] = {-2, -1, 1, 2, 2, 1, -1, -2};
    static int queue[sizeof asked->cells], parent[sizeof asked->cells];
    char arrival[sizeof asked->cells] = {0}, route[sizeof asked->cells];
    int count = 0;
    queue[count++] = asked->start;
    arrival[asked->start] = '-';
    for (int i = 0; i < count; i++)
        for (int letter = 0; letter < 8; letter++) {
            int row = queue[i] / asked->cols + down[lettering[letter] - 'A'];
            int col = queue[i] % asked->cols + across[lettering[letter] - 'A'];
            int cell = row * asked->cols + col;
            if (row < 0 || row >= asked->rows || col < 0 || col >= asked->cols) continue;
            if (arrival[cell] || asked->cells[cell] == 'X') continue;
            arrival[cell] = (char)('A' + letter);
            parent[cell] = queue[i];
            queue[count++] = cell;
        }
    append(answers, "%s\n", arrival[asked->end] ? "Whinny" : "Neigh");
    if (!arrival[asked->end]) return;
    count = 0;
    for (int cell = asked->end; cell != asked->start; cell = parent[cell])
        route[count++] = arrival[cell];
    while (count > 0) append(answers, "%c", route[--count]);
    append(answers, "\n");
}

static void assert_answers(const char *batch, respelling how, const char *letters,
                           const char *expected) {
    knight_judge_options options = {sizeof options, .letters = letters};
    capture found = {0};
    assert_ok(knight_judge(job, respell(batch, how), &options, capture_sink(&found)));
    assert_string_equal(found.text ? found.text : "", expected);
    free(found.text);
}

static void random_batches_agree_with_a_queue(void **state) {
    kn_cpu best = job->cpu;
    (void)state;
    for (int round = 0; round < rounds(600); round++) {
        kn_random random = kn_random_new(5, (uint64_t)round);
        char letters[] = "ABCDEFGH";
        for (uint32_t i = 1; i < 8 && round % 3 == 0; i++) {
            uint32_t other = kn_random_below(&random, i + 1);
            letters[i] = letters[other];
            letters[other] = (char)('A' + i);
        }
        capture batch = {0}, answers = {0};
        uint32_t cases = 1 + kn_random_below(&random, 20);
        append(&batch, "%u\n", cases);
        for (maze asked; cases > 0; cases--) {
            make_maze(&random, &asked);
            append(&batch, "%d %d\n", asked.rows, asked.cols);
            for (int row = 0; row < asked.rows; row++)
                append(&batch, "%.*s\n", asked.cols, asked.cells + row * asked.cols);
            append_answer(&answers, &asked, letters);
        }
        job->cpu = kn_random_below(&random, 2) ? best : 0;
        knight_job_set_threads(job, 1 + kn_random_below(&random, 3));
        assert_answers(batch.text, (respelling)(round % RESPELLINGS), letters, answers.text);
        free(batch.text);
        free(answers.text);
    }
}

/* Lines that end in CRLF are read one by one, and others by a short cut. */
static void the_short_cut_reads_damage_alike(void **state) {
    static const char *const lines[] = {"2", "3 4", "KOXO", "OOFO", "XOOO", "2 3", "KOO", "OOF"};
    static const char damage[] = "OXKF1 x?\n";
    (void)state;
    for (size_t choice = 0; choice < KN_LENGTH(lines) * 5 * strlen(damage); choice++) {
        capture outcomes[2] = {0};
        for (int is_crlf = 0; is_crlf < 2; is_crlf++) {
            const char *ending = is_crlf ? "\r\n" : "\n";
            capture batch = {0};
            for (size_t i = 0; i < KN_LENGTH(lines); i++)
                for (size_t at = 0; at <= strlen(lines[i]); at++) {
                    char c = lines[i][at];
                    if (i > 0 && choice / strlen(damage) == 5 * i + at)
                        c = damage[choice % strlen(damage)];
                    append(&batch, "%s", c && c != '\n' ? (char[]){c, 0} : ending);
                }
            feed input = {batch.text, strlen(batch.text), 0};
            knight_sink sink = capture_sink(&outcomes[is_crlf]);
            if (knight_judge(job, feed_source(&input), NULL, sink) != KNIGHT_OK)
                append(&outcomes[is_crlf], "%s", knight_job_message(job));
            free(batch.text);
        }
        assert_string_equal(outcomes[0].text, outcomes[1].text);
        free(outcomes[0].text);
        free(outcomes[1].text);
    }
}

static void one_batch_in_many_spellings(void **state) {
    static const char *const batches[] = {
        "1\n2 3\nKOO\nOOF\n",
        "\n 1 \n\n2\t3\n\nk..\n.#f  \n\n\n",
        "1,,\n2,3,\n\"K\",O,O\nO,O,F\n",
        "Sample input 1\n\n１\n2 3\nK O O\nO O F\n",
    };
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(batches); i++)
        for (respelling how = 0; how < RESPELLINGS; how++)
            assert_answers(batches[i], how, NULL, "Whinny\nE\n");
    assert_answers("1\n2 3\nKXF\nOOO\n", AS_IT_IS, NULL, "Neigh\n");
    assert_answers("0\n", AS_IT_IS, NULL, "");
}

static void bad_batches_are_named(void **state) {
    static const char *const cases[][2] = {
        {"", "1:1: the batch is empty"},
        {"one\n1 2\nKF\n", "1:1: expected the number of cases"},
        {"-1\n", "1:1: expected the number of cases"},
        {"1\n0 2\n", "2:1: the number of rows must be from 1"},
        {"1\n1 1000000001\nKF\n", "2:3: the number of columns must be from 1"},
        {"1\n1 2x\nKF\n", "2:4: expected the number of columns, and found 'x'"},
        {"1\n1000000000 1000000000\nKF\n", "2:1: a map may have at most"},
        {"1\n40000 40000\nKF\n", "3:3: this row is too short: line 2 promises 40000"},
        {"1\n2 2\nKF\nOOO\n", "4:3: this row is too long"},
        {"1\n2 2\nKF\nO?\n", "4:2: '?' is no square"},
        {"1\n2 2\nKF\nOK\n", "4:2: a second start"},
        {"1\n2 2\nKF\nFO\n", "4:1: a second finish"},
        {"1\n1 2\nOF\n", "2:1: case 1 has no start"},
        {"1\n1 2\nKO\n", "2:1: case 1 has no finish"},
        {"1\n2 2\nKF\n", "4:1: the batch ends in case 1 of 1"},
        {"2\n1 2\nKF\n", "4:1: the batch ends in case 2 of 2"},
        {"1\n1 2\nKF\nOO\n", "4:1: the batch goes on"},
    };
    (void)state;
    /* Far less than the largest of them promises. */
    knight_job_set_memory_limit(job, 8 << 20);
    for (size_t i = 0; i < KN_LENGTH(cases); i++)
        for (respelling how = 0; how < RESPELLINGS; how++) {
            capture found = {0};
            assert_status(knight_judge(job, respell(cases[i][0], how), NULL, capture_sink(&found)),
                          KNIGHT_BAD_INPUT);
            assert_message_has(cases[i][1]);
            free(found.text);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_batches_agree_with_a_queue), TEST(the_short_cut_reads_damage_alike),
        TEST(one_batch_in_many_spellings), TEST(bad_batches_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
