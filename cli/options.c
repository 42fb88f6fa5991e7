#include "options.h"

#include <stdio.h>
#include <string.h>

#include "knight.h"

const command_entry command_table[COMMANDS] = {
    [TOUR] = {.name = "tour",
              .operand = "BOARD",
              .summary = "find a tour, or say why there is none",
              .example = "tour 8 --closed --start a1"},
    [ROUTE] = {.name = "route",
               .operand = "BOARD",
               .summary = "find a shortest route between two squares",
               .example = "route 8 --start a1 --end h8"},
    [COUNT] = {.name = "count",
               .operand = "BOARD",
               .summary = "count the tours, or estimate their number",
               .example = "count 6 --closed"},
    [CHECK] = {.name = "check",
               .operand = "FILE",
               .summary = "check a tour, route or proof; or several files",
               .example = "check tour.txt --closed"},
    [PUZZLE] = {.name = "puzzle",
                .operand = "BOARD",
                .summary = "make a clue puzzle with exactly one solution",
                .example = "puzzle 6 --seed 1"},
    [DRAW] = {.name = "draw",
              .operand = "FILE",
              .summary = "draw a tour",
              .example = "draw tour.txt -o tour.png"},
    [GRAPH] = {.name = "graph",
               .operand = "BOARD",
               .summary = "write the graph of the moves, for other solvers",
               .example = "graph 8 --format dimacs"},
};

const option_entry option_table[OPTIONS] = {
    [OPT_BOARD] = {"board", "BOARD", FOR_CHECK | FOR_DRAW,
                   .summary = "the board that the tour should cover", .heading = "The board"},
    [OPT_WRAP] = {"wrap", "NAME", FOR_ALL, .summary = "join edges"}, /* see list_wraps */
    [OPT_LEAPER] = {"leaper", "A,B", FOR_ALL,
                    .summary = "another piece, such as 2,3 or king or 0,3+2,2", .alias = "piece"},
    [OPT_BLOCK] = {"block", "SQUARES", FOR_ALL, .summary = "make these holes: 'e8 g8 2,3'",
                   .is_list = true},
    [OPT_ORIGIN] = {"origin", "N", FOR_ALL, .summary = "ROW,COL counts from", .choices = "0 1"},
    [OPT_FREE] = {"free", "CHARS", FOR_ALL, .summary = "the characters of free squares in a map"},
    [OPT_MARKS] = {"marks", "CHARS", FOR_ALL,
                   .summary = "its marks for the start and the finish, such as SE"},
    [OPT_COLS] = {"cols", "N", FOR_ALL,
                  .summary = "BOARD is a PNG: so many squares wide, and free where dark"},

    [OPT_START] = {"start", "SQUARE", FOR_PATHS,
                   .summary = "the first square, as ROW,COL or a name such as a1",
                   .heading = "Demands"},
    [OPT_END] = {"end", "SQUARE", FOR_PATHS, .summary = "the last square"},
    [OPT_CLOSED] = {"closed", NULL, FOR_PATHS & ~FOR_ROUTE,
                    .summary = "the last square is one move from the first"},
    [OPT_OPEN] = {"open", NULL, FOR_PATHS & ~FOR_ROUTE, .summary = "it is not"},
    [OPT_REQUIRE] = {"require", "LINKS", FOR_GRAPH | FOR_TOUR | FOR_COUNT | FOR_CHECK,
                     .summary = "moves that it makes, either way: 'a1-b3 0,0-1,2'",
                     .is_list = true},
    [OPT_FORBID] = {"forbid", "LINKS", FOR_GRAPH | FOR_TOUR | FOR_COUNT | FOR_CHECK,
                    .summary = "moves that it does not make", .is_list = true},
    [OPT_SYMMETRY] = {"symmetry", "KIND", FOR_TOUR | FOR_COUNT, .summary = "only symmetric tours",
                      .choices = "half-turn quarter-turn mirror"},
    [OPT_VIA] = {"via", "SQUARES", FOR_ROUTE,
                 .summary = "squares to land on, in any order: 'b1 c4'", .is_list = true},
    [OPT_MAGIC] = {"magic", "LINES", FOR_TOUR | FOR_COUNT | FOR_CHECK,
                   .summary = "these lines all have one sum of steps", .choices = "rows cols both"},
    [OPT_ROUTE] = {"route", NULL, FOR_CHECK | FOR_DRAW,
                   .summary = "demand a shortest route instead of a tour"},
    [OPT_FIRST] = {"first", NULL, FOR_CHECK,
                   .summary = "demand the route whose letters come first"},
    [OPT_PARTIAL] = {"partial", NULL, FOR_CHECK | FOR_DRAW,
                     .summary = "let a path leave squares out"},

    [OPT_EXISTS] = {"exists", NULL, FOR_TOUR, .summary = "only the verdict and its reason",
                    .heading = "Other answers"},
    [OPT_STARTS] = {"starts", NULL, FOR_TOUR,
                    .summary = "a map with K wherever such a tour can start"},
    [OPT_PROOF] = {"proof", "FILE", FOR_TOUR, .summary = "if there is none, write a proof there"},
    [OPT_HINT] = {"hint", NULL, FOR_TOUR, .summary = "only a puzzle's next step, and why"},
    [OPT_STEPS] = {"steps", "I..J", FOR_TOUR | FOR_ROUTE,
                   .summary = "only the squares of these steps, from 1"},
    [OPT_STEP_AT] = {"step-at", "SQUARE", FOR_TOUR, .summary = "only the step that lands there"},
    [OPT_DISTANCE] = {"distance", NULL, FOR_ROUTE, .summary = "only the number of moves"},
    [OPT_COUNT] = {"count", NULL, FOR_ROUTE, .summary = "the number of shortest routes"},
    [OPT_MAP] = {"map", NULL, FOR_ROUTE, .summary = "every square's distance from the start"},
    [OPT_MOVES] = {"moves", "K", FOR_ROUTE,
                   .summary = "walks of exactly K moves, with --count or --chance"},
    [OPT_MODULO] = {"modulo", "M", FOR_ROUTE, .summary = "the number of those walks, modulo M"},
    [OPT_CHANCE] = {"chance", NULL, FOR_ROUTE,
                    .summary = "the chance that K random moves stay on free squares"},
    [OPT_DISTINCT] = {"distinct", NULL, FOR_COUNT,
                      .summary = "take rotations and reflections of a tour as one"},
    [OPT_SERIES] = {"series", NULL, FOR_COUNT,
                    .summary = "a line COLS COUNT for each length up to the board's"},
    [OPT_FORECAST] = {"forecast", NULL, FOR_COUNT,
                      .summary = "only the time and memory that the count would take"},
    [OPT_ESTIMATE] = {"estimate", NULL, FOR_COUNT,
                      .summary = "an estimate, with its standard error"},
    [OPT_PRECISION] = {"precision", "PERCENT", FOR_COUNT,
                       .summary = "the error at which an estimate stops; 1 by default"},

    [OPT_FEWEST] = {"fewest", "MEASURE", FOR_TOUR, .summary = "the tour with the fewest",
                    .choices = "turns crossings", .heading = "The best tour"},
    [OPT_MOST] = {"most", "MEASURE", FOR_TOUR, .summary = "the tour with the most",
                  .choices = "turns crossings"},
    [OPT_LONGEST] = {"longest", NULL, FOR_TOUR | FOR_PUZZLE,
                     .summary = "the longest path, even if it is no tour"},
    [OPT_UNCROSSED] = {"uncrossed", NULL, FOR_TOUR | FOR_CHECK | FOR_DRAW,
                       .summary = "the longest path that does not meet itself"},
    [OPT_VALUE] = {"value", NULL, FOR_TOUR, .summary = "only how good the best is"},

    [OPT_SEED] = {"seed", "N", FOR_TOUR | FOR_COUNT | FOR_PUZZLE,
                  .summary = "an unpatterned tour, another for each seed",
                  .heading = "Which, and how many"},
    [OPT_SAMPLES] = {"samples", "N", FOR_TOUR | FOR_PUZZLE, .summary = "so many different ones"},
    [OPT_UNIFORM] = {"uniform", NULL, FOR_TOUR, .summary = "make every tour exactly as likely"},
    [OPT_ALL] = {"all", NULL, FOR_TOUR | FOR_ROUTE, .summary = "every one, once"},
    [OPT_LIMIT] = {"limit", "N", FOR_TOUR | FOR_ROUTE, .summary = "stop --all after so many"},
    [OPT_DIRECTED] = {"directed", NULL, FOR_TOUR | FOR_COUNT,
                      .summary = "take a tour and its reverse as two"},

    [OPT_METHOD] = {"method", "NAME", FOR_TOUR, .summary = "how to search",
                    .choices = "auto backtrack warnsdorff", .heading = "The search"},
    [OPT_ORDER] = {"order", "MOVES", FOR_TOUR | FOR_ROUTE | FOR_CHECK,
                   .summary = "preferred ones first: letters, or '2,1 1,2 -1,2 ...'"},
    [OPT_TIES] = {"ties", "RULE", FOR_TOUR, .summary = "for Warnsdorff's ties",
                  .choices = "order lookahead outward random"},
    [OPT_STATS] = {"stats", NULL, FOR_TOUR,
                   .summary = "count a textbook method's moves and take-backs"},
    [OPT_TRACE] = {"trace", NULL, FOR_TOUR, .summary = "show each of them as it happens"},
    [OPT_NO_BACKTRACK] = {"no-backtrack", NULL, FOR_TOUR,
                          .summary = "stop a textbook method at its first dead end"},
    [OPT_NO_PROOFS] = {"no-proofs", NULL, FOR_TOUR,
                       .summary = "let it search where an argument rules a tour out"},

    [OPT_PAIRS] = {"pairs", "FILE", FOR_ROUTE, .summary = "answer for the two squares on each line",
                   .heading = "Many questions at once"},
    [OPT_JUDGE] = {"judge", NULL, FOR_ROUTE,
                   .summary = "answer a batch of Codeforces Gym 102535 I, from a file or stdin"},
    [OPT_BATCH] = {"batch", "FILE", FOR_CHECK,
                   .summary = "check the answers to this batch of a judge"},
    [OPT_LETTERS] = {"letters", "LETTERS", FOR_ROUTE | FOR_CHECK,
                     .summary = "the judge's moves A to H, in our letters"},

    [OPT_CLUES] = {"clues", "N", FOR_PUZZLE, .summary = "so many clues, for an easier puzzle",
                   .heading = "The puzzle"},
    [OPT_DIFFICULTY] = {"difficulty", "GRADE", FOR_PUZZLE,
                        .summary = "how hard; several, as in easy,hard, share the samples",
                        .choices = "easy medium hard"},
    [OPT_FROM] = {"from", "FILE", FOR_PUZZLE, .summary = "set this tour"},
    [OPT_SOLUTION] = {"solution", "FILE", FOR_PUZZLE, .summary = "write the answer key there"},
    [OPT_PER_PAGE] = {"per-page", "N", FOR_PUZZLE, .summary = "puzzles on a page of a PDF",
                      .choices = "1 2 4 6"},
    [OPT_KEYS_PER_PAGE] = {"keys-per-page", "N", FOR_PUZZLE,
                           .summary = "keys likewise; without --solution, at the back",
                           .choices = "1 2 4 6"},
    [OPT_RULES] = {"rules", "TEXT", FOR_PUZZLE,
                   .summary = "a sheet's words, in place of ours; '' for none"},

    [OPT_AS] = {"as", "LAYOUT", FOR_CHECK | FOR_PUZZLE | FOR_DRAW, .summary = "how to read a tour",
                .choices = "grid pairs names numbers successors links",
                .heading = "Reading a tour"},
    [OPT_HOLES] = {"holes", "MARKS", FOR_CHECK | FOR_PUZZLE | FOR_DRAW,
                   .summary = "further marks of holes in a tour, such as . or -1"},
    [OPT_EACH_LINE] = {"each-line", NULL, FOR_CHECK, .summary = "take every line as one answer"},
    [OPT_STRICT] = {"strict", NULL, FOR_CHECK, .summary = "take one tour, and no word beside it"},

    [OPT_FORMAT] = {"format", "NAME", FOR_ALL & ~FOR_COUNT, .summary = "how to write it",
                    .choices = "grid csv squares chess moves json tsplib svg png pdf gif",
                    .heading = "Output"},
    [OPT_FIRST_STEP] = {"first-step", "N", FOR_PICTURES,
                        .summary = "in a grid, csv or picture, number the steps from",
                        .choices = "0 1"},
    [OPT_OUTPUT] = {"output", "FILE", FOR_ALL,
                    .summary = "write the result there, whole or not at all", .letter = 'o'},
    [OPT_QUIET] = {"quiet", NULL, FOR_ALL, .summary = "no progress bar or summary", .letter = 'q'},
    [OPT_VERBOSE] = {"verbose", NULL, FOR_ALL,
                     .summary = "the summary, even if stderr is no terminal", .letter = 'v'},
    [OPT_HELP] = {"help", NULL, FOR_ALL, .summary = "show this help", .letter = 'h'},

    [OPT_EXPLAIN] = {"explain", "FILE", FOR_TOUR | FOR_ROUTE | FOR_PUZZLE,
                     .summary = "if there is none, draw the reason there", .heading = "Pictures"},
    [OPT_WORDS] = {"words", "TEXT", FOR_PICTURES,
                   .summary = "in a picture, write this along the way"},
    [OPT_STYLE] = {"style", "NAME", FOR_PICTURES, .summary = "how to draw it",
                   .choices = "numbers line ink plot"},
    [OPT_TITLE] = {"title", "TEXT", FOR_PICTURES, .summary = "set this above a picture"},
    [OPT_PAPER] = {"paper", "SIZE", FOR_PICTURES, .summary = "lay a picture out on a page",
                   .choices = "a4 letter a5"},
    [OPT_ANIMATE] = {"animate", NULL, FOR_TOUR | FOR_ROUTE | FOR_DRAW,
                     .summary = "play it in the terminal"},

    [OPT_TIME_LIMIT] = {"time-limit", "SECONDS", FOR_ALL,
                        .summary = "stop then: undecided, or with the best so far",
                        .heading = "Long work"},
    [OPT_MEMORY] = {"memory", "SIZE", FOR_ALL,
                    .summary = "use at most so much, such as 500M or 8G"},
    [OPT_THREADS] = {"threads", "N", FOR_ALL, .summary = "use so many; the result is the same"},
    [OPT_CHECKPOINT] = {"checkpoint", "DIR", FOR_COUNT,
                        .summary = "save progress there, and go on from it"},
};

/* Where an option means something narrower in one command. */
static const struct {
    command which;
    option flag;
    const char *summary;
    const char *choices;
    const char *heading;
} variants[] = {
    {COUNT, OPT_SEED, .summary = "another estimate for each seed"},
    {PUZZLE, OPT_SEED, .summary = "another puzzle for each seed"},
    {CHECK, OPT_UNCROSSED, .summary = "demand a path that does not meet itself",
     .heading = "Demands"},
    {DRAW, OPT_UNCROSSED, .summary = "demand a path that does not meet itself",
     .heading = "Demands"},
    {CHECK, OPT_FORMAT, .summary = "for programs, in place of words", .choices = "json"},
    {GRAPH, OPT_FORMAT, .choices = "tsplib dimacs dot"},
    {PUZZLE, OPT_FORMAT, .choices = "grid csv json svg png pdf gif"},
    {PUZZLE, OPT_LONGEST, .summary = "first cut the squares that the longest path leaves out"},
};

/* The choices of --wrap are the library's. */
static const char *list_wraps(void) {
    static char names[256];
    *names = '\0';
    for (knight_wrap wrap = 0; knight_wrap_name(wrap); wrap++) {
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? " " : "",
                 knight_wrap_name(wrap));
    }
    return names;
}

option_entry option_in(command which, option flag) {
    option_entry entry = option_table[flag];
    if (flag == OPT_WRAP) entry.choices = list_wraps();
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        if (variants[i].which != which || variants[i].flag != flag) continue;
        if (variants[i].summary) entry.summary = variants[i].summary;
        if (variants[i].choices) entry.choices = variants[i].choices;
        if (variants[i].heading) entry.heading = variants[i].heading;
    }
    return entry;
}
