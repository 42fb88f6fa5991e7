/* libknight: tours, shortest routes and exact counts on the knight's graph.
 *
 * Rules that hold for every function:
 *
 * - A call that can fail takes a job first and returns a knight_status. The job then holds the
 *   reason in plain words. Unless the status is KNIGHT_OK, objects to be returned are set to NULL.
 * - An options struct starts with its own size, so that later releases can add fields. Zero is
 *   every field's default, and a NULL pointer means all defaults:
 *       knight_tour_options options = {.size = sizeof options, .closure = KNIGHT_CLOSED};
 * - Enums may gain values. Every knight_..._free function accepts NULL.
 * - The library never prints, exits or keeps global settings. Threads may work at once, each with
 *   its own job, and may share any object that none of them changes. Callbacks run on the thread
 *   that made the call.
 */
#ifndef KNIGHT_H
#define KNIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

#define KNIGHT_VERSION "1.0.0"

/* The longest side of a board, and the longest leg of a leaper. */
#define KNIGHT_MAX_SIDE INT64_C(1000000000)
/* The farthest a start or an end may lie from 0 on the infinite board. */
#define KNIGHT_MAX_COORDINATE INT64_C(1000000000000000000)
/* The most squares, holes included, of a board that has holes or clues. */
#define KNIGHT_MAX_MAP_SQUARES INT64_C(2000000000)

/* The version of the library in use, which may be later than KNIGHT_VERSION. */
const char *knight_version(void);

/* The values are also the exit statuses of the `knight` command. */
typedef enum knight_status {
    KNIGHT_OK = 0,
    KNIGHT_IMPOSSIBLE = 1,  /* proved not to exist, or checked and found invalid */
    KNIGHT_BAD_INPUT = 2,   /* the message names the place and the cause */
    KNIGHT_UNDECIDED = 3,   /* cancelled, or stopped by the time or memory limit */
    KNIGHT_SYSTEM_ERROR = 4 /* out of memory, or a read or write failed */
} knight_status;

/* Rows and columns count from 0 at the top left. */
typedef struct knight_square {
    int64_t row, col;
} knight_square;

/* Frees a string that the library returned through a `char **`. */
void knight_string_free(char *text);

/* ---- Input and output ------------------------------------------------------------------------ */
/* Where output goes. `write` takes all the bytes, or returns false to fail the call. */
typedef struct knight_sink {
    bool (*write)(void *user, const void *bytes, size_t size);
    void *user;
} knight_sink;

/* Where input comes from. `read` returns how many bytes it stored: 0 at the end, -1 on failure.
 * Messages call the input `name`, or "input" if that is NULL. */
typedef struct knight_source {
    ptrdiff_t (*read)(void *user, void *buffer, size_t capacity);
    void *user;
    const char *name;
} knight_source;

/* A sink and a source on an open file, which stays the caller's to flush and close. */
knight_sink knight_file_sink(FILE *file);
knight_source knight_file_source(FILE *file, const char *name);

typedef enum knight_format {
    KNIGHT_FORMAT_GRID = 0,
    KNIGHT_FORMAT_CSV = 1,
    KNIGHT_FORMAT_SQUARES = 2,
    KNIGHT_FORMAT_CHESS = 3,
    KNIGHT_FORMAT_MOVES = 4,
    KNIGHT_FORMAT_JSON = 5
} knight_format;

typedef struct knight_write_options {
    size_t size;
    knight_format format;
    bool colour;         /* shade a grid with terminal escape codes */
    uint64_t first_step; /* with `squares`: only these steps, from 1; 0 leaves that end open */
    uint64_t last_step;
} knight_write_options;

/* ---- Jobs: limits, progress and reasons ------------------------------------------------------ */
typedef struct knight_job knight_job;

/* A job with all cores, no time limit and three quarters of the memory; NULL if out of memory. */
knight_job *knight_job_new(void);
void knight_job_free(knight_job *job);

/* For each of these, 0 restores the default. The number of threads never changes a result. The
 * time limit runs from this moment, through all later calls. The memory limit is for each call. */
void knight_job_set_threads(knight_job *job, unsigned threads);
void knight_job_set_time_limit(knight_job *job, double seconds);
void knight_job_set_memory_limit(knight_job *job, uint64_t bytes);

unsigned knight_job_threads(const knight_job *job);
uint64_t knight_job_memory_limit(const knight_job *job);

/* Called about ten times a second during long work. `done` runs from 0 to 1 within a stage, and is
 * negative where the end is unknown. Returning false cancels the job. */
typedef bool knight_progress_fn(void *user, const char *stage, double done);
void knight_job_set_progress(knight_job *job, knight_progress_fn *progress, void *user);

/* Makes long work on this job, now and later, end as KNIGHT_UNDECIDED. Safe to call from any
 * thread and from a signal handler. */
void knight_job_cancel(knight_job *job);

/* Why the last call did not return KNIGHT_OK. The wording may change between releases. This and
 * the culprits are valid until the job's next call. */
const char *knight_job_message(const knight_job *job);

/* After KNIGHT_IMPOSSIBLE: the squares that the proof is about, if it names any. */
const knight_square *knight_job_culprits(const knight_job *job, size_t *count);

/* ---- Boards ---------------------------------------------------------------------------------- */
/* A surface, a piece, holes, clues, and the squares to start and end on. */
typedef struct knight_board knight_board;

typedef enum knight_wrap {
    KNIGHT_WRAP_NONE = 0,
    KNIGHT_WRAP_COLS = 1,   /* left and right edges joined */
    KNIGHT_WRAP_ROWS = 2,   /* top and bottom edges joined */
    KNIGHT_WRAP_TORUS = 3,  /* both */
    KNIGHT_WRAP_MOBIUS = 4, /* left and right joined with a flip */
    KNIGHT_WRAP_KLEIN = 5   /* as mobius, and top and bottom joined without a flip */
} knight_wrap;

/* A piece that moves `a` squares one way and `b` the other. The knight is {1, 2}. */
typedef struct knight_leaper {
    int64_t a, b;
} knight_leaper;

/* A flat board for a knight, without holes. It takes no memory for its squares. */
knight_status knight_board_new(knight_job *job, int64_t rows, int64_t cols, knight_board **board);
/* The infinite board, for routes only. It reports 0 rows and 0 columns. */
knight_status knight_board_new_infinite(knight_job *job, knight_board **board);
/* Reads a map. `free_marks` names the characters of free squares; NULL means the usual ones. */
knight_status knight_board_read(knight_job *job, knight_source source, const char *free_marks,
                                knight_board **board);
knight_status knight_board_copy(knight_job *job, const knight_board *board, knight_board **copy);
void knight_board_free(knight_board *board);

/* A change that fails leaves the board as it was. A hole is never a start, an end or a clue. */
knight_status knight_board_set_wrap(knight_job *job, knight_board *board, knight_wrap wrap);
knight_status knight_board_set_leaper(knight_job *job, knight_board *board, knight_leaper leaper);
knight_status knight_board_set_hole(knight_job *job, knight_board *board, knight_square square,
                                    bool hole);
/* NULL sets that end free again. */
knight_status knight_board_set_start(knight_job *job, knight_board *board,
                                     const knight_square *start);
knight_status knight_board_set_end(knight_job *job, knight_board *board, const knight_square *end);
/* Demands that a tour's `step`, from 1, lands on `square`. Step 0 removes the square's clue. */
knight_status knight_board_set_clue(knight_job *job, knight_board *board, knight_square square,
                                    uint64_t step);

int64_t knight_board_rows(const knight_board *board);
int64_t knight_board_cols(const knight_board *board);
knight_wrap knight_board_wrap(const knight_board *board);
/* The shorter leg comes first. */
knight_leaper knight_board_leaper(const knight_board *board);
/* The number of squares that are not holes; 0 on the infinite board. */
uint64_t knight_board_free_squares(const knight_board *board);
/* Whether the square is on the board and no hole. */
bool knight_board_is_free(const knight_board *board, knight_square square);
/* NULL where that end is free. Valid until the board changes. */
const knight_square *knight_board_start(const knight_board *board);
const knight_square *knight_board_end(const knight_board *board);
/* The step pinned to a square, or 0; and how many squares have one. */
uint64_t knight_board_clue(const knight_board *board, knight_square square);
uint64_t knight_board_clue_count(const knight_board *board);

/* Makes the move with this letter; false if it leaves the board or lands on a hole.
 * As (row, column), A is (-1,-2), B (-2,-1), C (-2,1), D (-1,2), and E to H are their opposites. */
bool knight_board_move(const knight_board *board, knight_square from, char letter,
                       knight_square *to);

/* Writes the board as a map that knight_board_read takes back, in `grid` or `csv`. */
knight_status knight_board_write(knight_job *job, const knight_board *board,
                                 const knight_write_options *options, knight_sink sink);

/* Read what people type: "8", "8x10" or "8×10"; "2,3", "(2, 3)" or "a1"; "torus"; "2,3". A chess
 * name needs the board, for its height; the square is not checked to lie on it. */
knight_status knight_parse_size(knight_job *job, const char *text, int64_t *rows, int64_t *cols);
knight_status knight_parse_square(knight_job *job, const knight_board *board, const char *text,
                                  knight_square *square);
knight_status knight_parse_wrap(knight_job *job, const char *text, knight_wrap *wrap);
knight_status knight_parse_leaper(knight_job *job, const char *text, knight_leaper *leaper);
/* NULL for a value that is no wrap. */
const char *knight_wrap_name(knight_wrap wrap);

/* ---- Paths: tours and routes as values ------------------------------------------------------- */
/* A sequence of squares with its own copy of the board. Steps count from 1. A path on a plain board
 * may be computed on demand, and so be far longer than memory. */
typedef struct knight_path knight_path;

/* Any sequence of one or more squares on the board; knight_check_path tells if it is a tour. */
knight_status knight_path_new(knight_job *job, const knight_board *board,
                              const knight_square *squares, size_t count, knight_path **path);
void knight_path_free(knight_path *path);

const knight_board *knight_path_board(const knight_path *path);
/* The number of squares, which is one more than the number of moves. */
uint64_t knight_path_length(const knight_path *path);
/* Whether the last square is one move from the first. */
bool knight_path_is_closed(const knight_path *path);
/* Stores up to `capacity` squares, from `first_step` on, and returns how many. */
size_t knight_path_squares(const knight_path *path, uint64_t first_step, knight_square *squares,
                           size_t capacity);
/* The first step that lands on the square, or 0. */
uint64_t knight_path_step_at(const knight_path *path, knight_square square);

knight_status knight_path_write(knight_job *job, const knight_path *path,
                                const knight_write_options *options, knight_sink sink);
/* At once, a number of bytes that knight_path_write would write at least; at most UINT64_MAX. */
uint64_t knight_path_min_bytes(const knight_path *path, const knight_write_options *options);

/* Receives each path of a series, valid during the call. Returning false ends the series early,
 * which is no failure. */
typedef bool knight_path_fn(void *user, const knight_path *path);

/* ---- Tours ----------------------------------------------------------------------------------- */
typedef enum knight_closure {
    KNIGHT_OPEN_OR_CLOSED = 0,
    KNIGHT_CLOSED = 1, /* the last square is one move from the first */
    KNIGHT_OPEN = 2    /* it is not */
} knight_closure;

typedef enum knight_method {
    KNIGHT_METHOD_AUTO = 0,      /* the fastest complete method; its tour is fixed in a release */
    KNIGHT_METHOD_BACKTRACK = 1, /* depth first, moves in order; its tour is fixed for good */
    KNIGHT_METHOD_WARNSDORFF = 2 /* the same, fewest onward squares first */
} knight_method;

typedef enum knight_event_kind {
    KNIGHT_EVENT_START = 0, /* the knight is put on a first square, of an empty board */
    KNIGHT_EVENT_MOVE = 1,
    KNIGHT_EVENT_TAKE_BACK = 2
} knight_event_kind;

/* One thing that a textbook method did. Later releases may add fields at the end. */
typedef struct knight_event {
    knight_event_kind kind;
    char letter;          /* the move made or taken back; 0 for a start */
    knight_square square; /* the square entered, or given up */
    uint64_t step;        /* that square's step */
    /* For moves A to H from where the knight now stands: the number of unvisited squares that it
     * could go on to from there, or -1 where the move is not open to it. */
    int8_t onward[8];
} knight_event;

/* Returning false ends the search as KNIGHT_UNDECIDED. */
typedef bool knight_event_fn(void *user, const knight_event *event);

typedef struct knight_search_stats {
    uint64_t moves, take_backs;
} knight_search_stats;

typedef struct knight_tour_options {
    size_t size;
    knight_closure closure;
    knight_method method;
    const uint64_t *seed; /* asks for an unpatterned tour, the same on every machine */
    bool directed;        /* for knight_list_tours: as in knight_count_options */

    /* The rest is for the two textbook methods. */
    bool no_backtrack;          /* stop at the first dead end */
    bool no_proofs;             /* search even where a simple argument rules a tour out */
    const char *order;          /* the letters A to H, preferred moves first */
    knight_search_stats *stats; /* filled in whatever the status */
    knight_event_fn *trace;
    void *trace_user;
} knight_tour_options;

/* Finds a tour that fits the board's ends and clues, or proves that there is none. At a dead end
 * under `no_backtrack` the status is KNIGHT_UNDECIDED, and `*tour` is the path so far. */
knight_status knight_find_tour(knight_job *job, const knight_board *board,
                               const knight_tour_options *options, knight_path **tour);

/* The verdict alone. The job's message gives the reason after KNIGHT_OK too. */
knight_status knight_tour_exists(knight_job *job, const knight_board *board,
                                 const knight_tour_options *options);

/* Writes the board as a map with K on each square where such a tour can start. If there is no such
 * square, the map is still written and the status is KNIGHT_IMPOSSIBLE. */
knight_status knight_write_starts(knight_job *job, const knight_board *board,
                                  const knight_tour_options *options, knight_sink sink);

/* Visits `count` unpatterned tours: varied, but not drawn uniformly. No seed means seed 0. */
knight_status knight_sample_tours(knight_job *job, const knight_board *board,
                                  const knight_tour_options *options, uint64_t count,
                                  knight_path_fn *visit, void *user);

/* Visits each tour that knight_count_tours counts, once. KNIGHT_IMPOSSIBLE if there is none. */
knight_status knight_list_tours(knight_job *job, const knight_board *board,
                                const knight_tour_options *options, knight_path_fn *visit,
                                void *user);

/* ---- Routes ---------------------------------------------------------------------------------- */
/* A route runs from the board's start to its end, and pays no heed to clues. */
typedef struct knight_route_options {
    size_t size;
    const char *order; /* the letters A to H, preferred moves first */
} knight_route_options;

/* The shortest route, and of several the one whose letters come first. */
knight_status knight_find_route(knight_job *job, const knight_board *board,
                                const knight_route_options *options, knight_path **route);
/* Visits every shortest route, in the order of their letters. */
knight_status knight_list_routes(knight_job *job, const knight_board *board,
                                 const knight_route_options *options, knight_path_fn *visit,
                                 void *user);
knight_status knight_route_distance(knight_job *job, const knight_board *board, uint64_t *moves);
/* The number of shortest routes, in decimal; "0", with KNIGHT_OK, where there is none. */
knight_status knight_count_routes(knight_job *job, const knight_board *board, char **count);

/* Every square's distance from the board's start. */
typedef struct knight_distances knight_distances;

knight_status knight_find_distances(knight_job *job, const knight_board *board,
                                    knight_distances **distances);
void knight_distances_free(knight_distances *distances);
const knight_board *knight_distances_board(const knight_distances *distances);
/* -1 for a hole, a square out of reach or one off the board. */
int64_t knight_distances_at(const knight_distances *distances, knight_square square);
/* In `grid` or `csv`. */
knight_status knight_distances_write(knight_job *job, const knight_distances *distances,
                                     const knight_write_options *options, knight_sink sink);

typedef struct knight_judge_options {
    size_t size;
    const char *letters; /* the judge's lettering: its A is our letters[0], and so on */
    const char *order;   /* preferred moves first, in the judge's lettering */
} knight_judge_options;

/* Answers a batch of routes in the format of Codeforces Gym 102535 I. */
knight_status knight_judge(knight_job *job, knight_source batch,
                           const knight_judge_options *options, knight_sink sink);

/* ---- Counts ---------------------------------------------------------------------------------- */
/* Lets several processes of one release share a count; each makes the same call. Messages between
 * two ranks must arrive whole and in order. Rank 0 alone uses the checkpoint. */
typedef struct knight_cluster {
    unsigned rank, ranks;
    /* Returns false on failure. */
    bool (*send)(void *user, unsigned to, const void *message, size_t size);
    /* Without waiting: the size of the next message, which is stored and taken off the queue only
     * if it fits; 0 if there is none; -1 on failure. */
    ptrdiff_t (*receive)(void *user, unsigned *from, void *buffer, size_t capacity);
    void *user;
} knight_cluster;

typedef struct knight_count_options {
    size_t size;
    knight_closure closure;
    bool directed;          /* without ends or clues: count a tour and its reverse apart */
    const char *checkpoint; /* a directory to save progress in, and to go on from */
    const knight_cluster *cluster;
} knight_count_options;

/* The number of tours, in decimal. With KNIGHT_CLOSED and neither ends nor clues it counts cycles;
 * otherwise sequences of squares. "0" comes with KNIGHT_OK. */
knight_status knight_count_tours(knight_job *job, const knight_board *board,
                                 const knight_count_options *options, char **count);

/* Receives a count as soon as it is known. Returning false ends the series early. */
typedef bool knight_series_fn(void *user, int64_t cols, const char *count);

/* Counts for each width from 1 column to the board's, which has no holes, ends or clues. In a
 * cluster, only rank 0 is given the counts. */
knight_status knight_count_series(knight_job *job, const knight_board *board,
                                  const knight_count_options *options, knight_series_fn *visit,
                                  void *user);

/* ---- Checks ---------------------------------------------------------------------------------- */
typedef enum knight_magic {
    KNIGHT_MAGIC_NONE = 0,
    KNIGHT_MAGIC_SEMI = 1, /* all rows have one sum, and all columns */
    KNIGHT_MAGIC_FULL = 2  /* so have both diagonals of a square board */
} knight_magic;

/* What a check found. Later releases may add fields at the end. */
typedef struct knight_verdict {
    bool valid;
    bool closed;
    bool route;          /* it was checked as a route, not as a tour */
    const char *fault;   /* the first fault in words; NULL if valid */
    uint64_t fault_step; /* the step, from 1, at which the path goes wrong; 0 if none does */
    const knight_square *culprits; /* the squares at fault; not all, if there are very many */
    size_t culprit_count;
    uint64_t length;
    const knight_path *path; /* with `keep_path`: the squares as far as they can be followed */

    /* These describe a valid tour. */
    int64_t turns;        /* squares on which the direction changes */
    int64_t crossings;    /* pairs of moves that cross; -1 where not worked out */
    const char *symmetry; /* as the manual lists them; NULL where not worked out */
    knight_magic magic;
    uint64_t magic_sum; /* of a row */

    bool from_zero; /* the input numbers its steps from 0, and so does `fault` */
} knight_verdict;

/* Receives each verdict, valid during the call. Returning false ends the checking early. */
typedef bool knight_verdict_fn(void *user, const knight_verdict *verdict);

typedef struct knight_check_options {
    size_t size;
    knight_closure closure;
    bool route;     /* demand any shortest route, instead of a tour */
    bool keep_path; /* fill in the verdict's path, which takes memory for each square */
    /* Each of these, if given, overrides what the input says. */
    const knight_board *board; /* its ends and clues are demands too */
    const knight_wrap *wrap;
    const knight_leaper *leaper;
    const char *start, *end; /* as text, since a chess name needs the input's board */
    const char *hole_marks;  /* marks in a grid that are holes, besides X, # and * */
} knight_check_options;

/* Reads tours in any text format, or as people write them, and checks each. KNIGHT_IMPOSSIBLE if
 * any is invalid, with the first fault as the message. `visit` may be NULL. */
knight_status knight_check(knight_job *job, knight_source source,
                           const knight_check_options *options, knight_verdict_fn *visit,
                           void *user);
/* The same for a path in memory, against its own board unless the options give another. */
knight_status knight_check_path(knight_job *job, const knight_path *path,
                                const knight_check_options *options, knight_verdict_fn *visit,
                                void *user);
/* As one line of JSON if that is the format, and otherwise in words. */
knight_status knight_verdict_write(knight_job *job, const knight_verdict *verdict,
                                   const knight_write_options *options, knight_sink sink);

/* ---- Puzzles --------------------------------------------------------------------------------- */
typedef struct knight_puzzle_options {
    size_t size;
    knight_closure closure;
    uint64_t seed;
    uint64_t clues;          /* this many in all; 0 for a puzzle with none to spare */
    const knight_path *tour; /* the solution to set; NULL picks one by the seed */
} knight_puzzle_options;

/* Adds clues to a copy of the board until exactly one tour fits. `solution` may be NULL.
 * KNIGHT_UNDECIDED if the clues cannot be brought down to the number asked for. */
knight_status knight_make_puzzle(knight_job *job, const knight_board *board,
                                 const knight_puzzle_options *options, knight_board **puzzle,
                                 knight_path **solution);

/* ---- Pictures -------------------------------------------------------------------------------- */
/* All but SVG load cairo when they are first drawn; KNIGHT_SYSTEM_ERROR if it is missing. */
typedef enum knight_image {
    KNIGHT_IMAGE_SVG = 0,
    KNIGHT_IMAGE_PNG = 1,
    KNIGHT_IMAGE_PDF = 2,
    KNIGHT_IMAGE_GIF = 3 /* animated */
} knight_image;

/* What to draw: a path, a distance map, or a board alone, which with clues is a worksheet. */
typedef struct knight_picture {
    size_t size;
    knight_image image;
    bool hide_moves; /* leave the line out, for the reader to find */
    bool from_zero;  /* number the steps from 0 */
    const knight_path *path;
    const knight_distances *distances;
    const knight_board *board;
    const knight_square *culprits; /* squares to mark as at fault */
    size_t culprit_count;
    uint64_t fault_step; /* mark the move that arrives at this step of the path */
    const char *caption; /* UTF-8, set below the board */
    const char *words;   /* UTF-8, written along the path in place of the numbers */
} knight_picture;

knight_status knight_draw(knight_job *job, const knight_picture *picture, knight_sink sink);

/* KNIGHT_BAD_INPUT, with advice, if the board is too large to draw: ask before a long search. */
knight_status knight_can_draw(knight_job *job, const knight_board *board, knight_image image);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
