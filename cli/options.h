/* The one table of commands and options, which drives parsing, help and completion. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdbool.h>
#include <stdio.h>

typedef enum command { TOUR, ROUTE, COUNT, CHECK, PUZZLE, DRAW, GRAPH, COMMANDS } command;

/* Sets of commands. */
enum {
    FOR_TOUR = 1 << TOUR,
    FOR_ROUTE = 1 << ROUTE,
    FOR_COUNT = 1 << COUNT,
    FOR_CHECK = 1 << CHECK,
    FOR_PUZZLE = 1 << PUZZLE,
    FOR_DRAW = 1 << DRAW,
    FOR_GRAPH = 1 << GRAPH,
    FOR_PICTURES = FOR_TOUR | FOR_ROUTE | FOR_PUZZLE | FOR_DRAW,
    FOR_ALL = (1 << COMMANDS) - 1,
    FOR_PATHS = FOR_ALL & ~FOR_GRAPH /* those that ask about tours or routes */
};

/* By topic, in the order of the help. */
typedef enum option {
    OPT_BOARD,
    OPT_WRAP,
    OPT_LEAPER,
    OPT_BLOCK,
    OPT_ORIGIN,
    OPT_FREE,
    OPT_MARKS,
    OPT_COLS,

    OPT_START,
    OPT_END,
    OPT_CLOSED,
    OPT_OPEN,
    OPT_REQUIRE,
    OPT_FORBID,
    OPT_SYMMETRY,
    OPT_VIA,
    OPT_MAGIC,
    OPT_ROUTE,
    OPT_FIRST,
    OPT_PARTIAL,

    OPT_EXISTS,
    OPT_STARTS,
    OPT_PROOF,
    OPT_HINT,
    OPT_STEPS,
    OPT_STEP_AT,
    OPT_DISTANCE,
    OPT_COUNT,
    OPT_MAP,
    OPT_MOVES,
    OPT_MODULO,
    OPT_CHANCE,
    OPT_DISTINCT,
    OPT_SERIES,
    OPT_FORECAST,
    OPT_ESTIMATE,
    OPT_PRECISION,

    OPT_FEWEST,
    OPT_MOST,
    OPT_LONGEST,
    OPT_UNCROSSED,
    OPT_VALUE,

    OPT_SEED,
    OPT_SAMPLES,
    OPT_UNIFORM,
    OPT_ALL,
    OPT_LIMIT,
    OPT_DIRECTED,

    OPT_METHOD,
    OPT_ORDER,
    OPT_TIES,
    OPT_STATS,
    OPT_TRACE,
    OPT_NO_BACKTRACK,
    OPT_NO_PROOFS,

    OPT_PAIRS,
    OPT_JUDGE,
    OPT_BATCH,
    OPT_LETTERS,

    OPT_CLUES,
    OPT_DIFFICULTY,
    OPT_FROM,
    OPT_SOLUTION,
    OPT_PER_PAGE,
    OPT_KEYS_PER_PAGE,
    OPT_RULES,

    OPT_AS,
    OPT_HOLES,
    OPT_EACH_LINE,
    OPT_STRICT,

    OPT_FORMAT,
    OPT_FIRST_STEP,
    OPT_OUTPUT,
    OPT_QUIET,
    OPT_VERBOSE,
    OPT_HELP,

    OPT_EXPLAIN,
    OPT_WORDS,
    OPT_STYLE,
    OPT_TITLE,
    OPT_PAPER,
    OPT_ANIMATE,

    OPT_TIME_LIMIT,
    OPT_MEMORY,
    OPT_THREADS,
    OPT_CHECKPOINT,

    OPTIONS
} option;

typedef struct command_entry {
    const char *name;
    const char *operand;
    const char *summary;
    const char *example;
} command_entry;

typedef struct option_entry {
    const char *name;
    const char *value; /* what the help calls its value; NULL for a flag */
    unsigned commands; /* those that take it */
    const char *summary;
    const char *choices; /* its values, with spaces between, if they are few */
    char letter;         /* its short form, or 0 */
    const char *heading; /* only on the first option of a topic */
    const char *alias;   /* another name for it, or NULL */
    bool is_list;        /* if it is repeated, its values add up */
} option_entry;

extern const command_entry command_table[COMMANDS];
extern const option_entry option_table[OPTIONS];

static inline bool takes(command which, option flag) {
    return option_table[flag].commands >> which & 1;
}

/* The entry with the summary and choices that the option has in this command. COMMANDS gives those
 * that it has in general. */
option_entry option_in(command which, option flag);

#endif
