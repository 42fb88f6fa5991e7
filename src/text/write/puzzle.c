/* A puzzle as a line of JSON: its solution's, with further keys. */
#include <inttypes.h>

#include "base/meter.h"
#include "text/write/json.h"
#include "text/write/path.h"

static void put_clues(kn_output *out, const knight_board *puzzle, const knight_path *solution) {
    int origin = puzzle->edges ? puzzle->origin : 0; /* as in the list of squares */
    const char *comma = "";
    for (uint64_t index = 0; index < solution->length && out->status == KNIGHT_OK; index++) {
        knight_square square = kn_path_square(solution, index);
        if (!kn_is_pinned(puzzle, square)) continue;
        kn_put_format(out, "%s[%" PRIu64 ",", comma, index + 1);
        out->at = kn_spell_numbers(kn_output_room(out, KN_OUTPUT_ROOM), puzzle, square, origin);
        kn_put_char(out, ']');
        comma = ",";
    }
}

static knight_status check_clues(knight_job *job, const knight_board *puzzle,
                                 const knight_path *solution) {
    uint64_t met = 0;
    for (uint64_t index = 0; index < solution->length; index++) {
        KN_TRY(kn_poll_in_pass(job, index));
        met += knight_board_clue(puzzle, kn_path_square(solution, index)) == index + 1;
    }
    if (met == puzzle->clue_count) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_BAD_INPUT, "the solution does not fit the puzzle's clues");
}

static knight_status write_puzzle(knight_job *job, const knight_board *puzzle,
                                  const knight_path *solution, knight_closure closure,
                                  knight_difficulty difficulty, knight_sink sink) {
    static const char *const grades[] = {"null", "\"easy\"", "\"medium\"", "\"hard\""};
    static const char *const closures[] = {"null", "\"closed\"", "\"open\""};
    KN_TRY(kn_require_choice(job, difficulty, KN_LENGTH(grades) - 1, "difficulty"));
    KN_TRY(kn_require_tour_board(job, puzzle, closure));
    KN_TRY(check_clues(job, puzzle, solution));
    kn_output out;
    KN_TRY(kn_output_open(&out, job, sink, (double)solution->length * sizeof "[0,0]"));
    kn_open_json(&out, solution);
    kn_put_text(&out, ",\"clues\":[");
    put_clues(&out, puzzle, solution);
    kn_put_format(&out, "],\"difficulty\":%s,\"demand\":%s}\n", grades[difficulty],
                  closures[closure]);
    return kn_output_close(&out);
}

knight_status knight_puzzle_write_json(knight_job *job, const knight_board *puzzle,
                                       const knight_path *solution, knight_closure closure,
                                       knight_difficulty difficulty, knight_sink sink) {
    return kn_public_status(write_puzzle(job, puzzle, solution, closure, difficulty, sink));
}
