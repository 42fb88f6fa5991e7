/* Checks the answers to a judge's batch. Each is put into our own letters, and goes to the checker
 * with its case as the board. */
#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/meter.h"
#include "base/scoped.h"
#include "text/batch.h"
#include "text/tokens.h"

typedef struct marking {
    knight_job *job;
    kn_lettering lettering;
    kn_batch batch;
    kn_case question;
    kn_case_holes holes; /* of that case alone */

    kn_batch answers; /* for its words alone */
    uint64_t line;    /* on which the answer in hand begins */
    char *answer;
    size_t size, capacity, given; /* of that, and how much the checker has read */

    knight_verdict_fn *visit;
    void *user;
    bool is_stopped;
    kn_phrase first_fault;
} marking;

static void close_marking(marking *run) {
    kn_lines_close(&run->batch.lines);
    kn_lines_close(&run->answers.lines);
    kn_free(run->holes.words);
    kn_free(run->answer);
}

static bool is_word(kn_line word, const char *wanted) {
    return word.size == strlen(wanted) && strncasecmp(word.text, wanted, word.size) == 0;
}

static knight_status refuse_word(const marking *run, kn_line word, const char *expected) {
    const kn_batch *answers = &run->answers;
    uint64_t column =
        word.text ? kn_count_characters(answers->line.text, answers->used - word.size) + 1 : 1;
    return KN_BAD_TEXT(&answers->lines, answers->lines.number + !word.text, column,
                       "expected %s, in the answer to case %" PRIu64, expected,
                       run->batch.cases_read);
}

/* Leaves the size at 0 if the answers have run out. */
static knight_status read_answer(marking *run) {
    static const char NO[] = "Neigh", YES[] = "Whinny\n";
    kn_line word;
    run->size = run->given = 0;
    KN_TRY(kn_batch_word(&run->answers, &word));
    run->line = run->answers.lines.number;
    if (!word.text) return KNIGHT_OK;
    bool has_route = is_word(word, "whinny");
    if (!has_route && !is_word(word, NO)) return refuse_word(run, word, "Whinny or Neigh");
    if (has_route) KN_TRY(kn_batch_word(&run->answers, &word));
    if (!word.text) return refuse_word(run, word, "the letters of a route");
    KN_TRY(kn_reserve(run->job, &run->answer, &run->capacity, sizeof YES + word.size, 1));
    run->size = (size_t)(stpcpy(run->answer, has_route ? YES : NO) - run->answer);
    for (size_t i = 0; has_route && i < word.size; i++) {
        unsigned letter = (unsigned)(word.text[i] - 'A');
        if (letter >= KN_MOVES) return refuse_word(run, word, "the letters A to H");
        run->answer[run->size++] = (char)('A' + run->lettering.move_of[letter]);
    }
    return KNIGHT_OK;
}

static ptrdiff_t give_answer(void *user, void *buffer, size_t capacity) {
    marking *run = user;
    size_t size = KN_MIN(capacity, run->size - run->given);
    memcpy(buffer, run->answer + run->given, size);
    run->given += size;
    return (ptrdiff_t)size;
}

static void report(marking *run, knight_verdict verdict) {
    verdict.line = run->line;
    if (verdict.fault && !run->first_fault.text[0]) kn_say(&run->first_fault, "%s", verdict.fault);
    run->is_stopped = run->visit && !run->visit(run->user, &verdict);
}

static void report_fault(marking *run, const kn_phrase *fault) {
    report(run,
           (knight_verdict){
               .route = true, .brief = true, .fault = fault->text, .turns = -1, .crossings = -1});
}

static bool report_case(void *user, const knight_verdict *given) {
    marking *run = user;
    knight_verdict verdict = *given;
    kn_phrase fault = {0};
    if (verdict.fault) {
        /* What follows a semicolon is advice on other boards, and here the board is certain. */
        kn_say(&fault, "case %" PRIu64 ": %.*s", run->batch.cases_read,
               (int)strcspn(verdict.fault, ";"), verdict.fault);
        verdict.fault = fault.text;
    }
    report(run, verdict);
    return true;
}

static knight_status check_on_board(marking *run, knight_board *board) {
    const kn_case *question = &run->question;
    uint64_t row_bits = question->row_bits;
    for (uint64_t word = 0; 64 * word < (uint64_t)question->rows * row_bits; word++) {
        KN_TRY(kn_poll_in_pass(run->job, word));
        for (uint64_t holes = run->holes.words[word]; holes; holes &= holes - 1) {
            uint64_t bit = 64 * word + (uint64_t)__builtin_ctzll(holes);
            knight_square hole = {(int64_t)(bit / row_bits), (int64_t)(bit % row_bits)};
            KN_TRY(knight_board_set_hole(run->job, board, hole, true));
        }
    }
    KN_TRY(knight_board_set_start(run->job, board, &question->start));
    KN_TRY(knight_board_set_end(run->job, board, &question->end));
    char order[KN_MOVES + 1] = "";
    for (int rank = 0; rank < KN_MOVES; rank++)
        order[rank] = (char)('A' + run->lettering.order[rank]);
    knight_check_options options = {.size = sizeof options,
                                    .route = true,
                                    .board = board,
                                    .brief = true,
                                    .first = run->lettering.demands_first,
                                    .order = run->lettering.demands_first ? order : NULL};
    knight_source answer = {.read = give_answer, .user = run};
    knight_status status = knight_check(run->job, answer, &options, report_case, run);
    return status == KNIGHT_IMPOSSIBLE ? KNIGHT_OK : status;
}

static knight_status check_cases(marking *run) {
    kn_phrase fault = {0};
    while (run->batch.cases_read < run->batch.cases && !run->is_stopped) {
        run->holes.count = 0;
        KN_TRY(kn_batch_read(&run->batch, &run->holes, &run->question));
        KN_TRY(read_answer(run));
        if (run->size == 0) {
            kn_say(&fault, "the answers end before case %" PRIu64 " of %" PRIu64,
                   run->batch.cases_read, run->batch.cases);
            report_fault(run, &fault);
            return KNIGHT_OK;
        }
        knight_board *board;
        KN_TRY(knight_board_new(run->job, run->question.rows, run->question.cols, &board));
        knight_status status = check_on_board(run, board);
        knight_board_free(board);
        KN_TRY(status);
    }
    if (run->is_stopped) return KNIGHT_OK;
    kn_line more;
    KN_TRY(kn_batch_finish(&run->batch));
    KN_TRY(kn_batch_word(&run->answers, &more));
    if (!more.text) return KNIGHT_OK;
    run->line = run->answers.lines.number;
    kn_say(&fault, "the answers go on after the last case, on line %" PRIu64, run->line);
    report_fault(run, &fault);
    return KNIGHT_OK;
}

knight_status knight_check_batch(knight_job *job, knight_source batch, knight_source answers,
                                 const knight_judge_options *options, knight_verdict_fn *visit,
                                 void *user) {
    KN_SCOPED(close_marking) marking run = {.job = job, .visit = visit, .user = user};
    KN_TRY(kn_read_lettering(job, options, &run.lettering));
    kn_lines_open(&run.answers.lines, job, answers);
    KN_TRY(kn_public_status(kn_batch_open(&run.batch, job, batch)));
    KN_TRY(kn_public_status(check_cases(&run)));
    return run.first_fault.text[0] ? KN_FAIL(job, KNIGHT_IMPOSSIBLE, "%s", run.first_fault.text)
                                   : KNIGHT_OK;
}
