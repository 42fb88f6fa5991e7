#include "text/graph_file.h"

#include <inttypes.h>
#include <strings.h>

#include "base/scoped.h"
#include "board/edges.h"
#include "text/marks.h"

/* ---- The words of a line ---- */

typedef struct cursor {
    const char *at, *end;
} cursor;

static cursor start_of(const kn_tokenizer *reader) {
    return (cursor){reader->line.text, reader->line.text + reader->line.size};
}

/* A spreadsheet adds commas or semicolons, and quotes. */
static bool is_gap(char c) {
    return c == ' ' || c == '\t' || c == ':' || c == ',' || c == ';' || c == '"';
}

static bool is_over(cursor *line) {
    while (line->at < line->end && is_gap(*line->at)) line->at++;
    return line->at == line->end;
}

static size_t word_size(cursor line) {
    const char *end = line.at;
    while (end < line.end && !is_gap(*end)) end++;
    return (size_t)(end - line.at);
}

/* A map's row is one long word, so this and take_number look at its start before its size. */
static bool take_word(cursor *line, const char *word) {
    size_t size = strlen(word);
    if (is_over(line) || (size_t)(line->end - line->at) < size) return false;
    if (strncasecmp(line->at, word, size) != 0 || word_size(*line) != size) return false;
    line->at += size;
    return true;
}

static bool take_any(cursor *line, const char *const *words) {
    while (*words && !take_word(line, *words)) words++;
    return *words != NULL;
}

static bool take_number(cursor *line, int64_t *number) {
    if (is_over(line) || !(kn_is_digit(*line->at) || *line->at == '-')) return false;
    const char *end = line->at + word_size(*line);
    if (!kn_parse_whole(line->at, end, number)) return false;
    line->at = end;
    return true;
}

/* ---- Telling a graph from a map ---- */

static const char *const REMARKS[] = {"NAME", "COMMENT", NULL};
static const char *const FIXED_EDGES[] = {"FIXED_EDGES_SECTION", "FIXED_EDGES", NULL};
static const char *const TSPLIB_TYPES[] = {"HCP", "TSP", "ATSP", "SOP", "CVRP", "TOUR", NULL};
static const char *const DIMACS_GRAPHS[] = {"edge", "edges", "col", "hcp", "tw", NULL};
static const char *const DIMACS_OTHERS[] = {"sp", "cnf", "max", "min", NULL};

/* NetworkX writes "{}" after each edge. */
static bool is_pair(cursor line, int64_t pair[2]) {
    if (!take_number(&line, &pair[0]) || !take_number(&line, &pair[1])) return false;
    take_word(&line, "{}");
    return is_over(&line);
}

/* Such as "# a graph" or "source,target". */
static bool has_word(cursor line) {
    enum { FEWEST_LETTERS = 3 };
    int letters = 0;
    for (; line.at < line.end && letters < FEWEST_LETTERS; line.at++)
        letters = kn_is_letter(*line.at) ? letters + 1 : 0;
    return letters == FEWEST_LETTERS;
}

static void note_pair(kn_graph_head *head, const int64_t pair[2], uint64_t line) {
    if (head->pair_count++ == 0) {
        memcpy(head->first_pair, pair, sizeof head->first_pair);
        head->first_pair_line = line;
    }
    head->highest = KN_MAX(head->highest, KN_MAX(pair[0], pair[1]));
}

void kn_glance_at_line(kn_graph_head *head, const kn_tokenizer *reader) {
    cursor line = start_of(reader);
    int64_t pair[2];
    if (is_over(&line)) return;
    if (is_pair(line, pair)) {
        note_pair(head, pair, reader->lines.number);
        return;
    }
    head->is_map = head->pair_count > 0;
    if (head->is_map || take_word(&line, "c") || take_any(&line, REMARKS)) return;
    if (take_word(&line, "DIMENSION")) {
        if (take_number(&line, &head->vertices)) head->size_line = reader->lines.number;
        return;
    }
    if (take_word(&line, "p"))
        head->is_graph = head->is_dimacs =
            take_any(&line, DIMACS_GRAPHS) || take_any(&line, DIMACS_OTHERS) || is_pair(line, pair);
    else if (take_word(&line, "TYPE"))
        head->is_graph = take_any(&line, TSPLIB_TYPES);
    else
        head->is_graph =
            take_word(&line, "EDGE_DATA_FORMAT") || take_word(&line, "EDGE_DATA_SECTION");
    head->is_map = !head->is_graph && !has_word(start_of(reader));
}

/* A finished tour counts up to its number of cells, and a maze has only 0 and 1. */
bool kn_may_be_bare_edges(const kn_graph_head *head) {
    int64_t rows = head->pair_count;
    bool has_size = head->first_pair[0] == rows - 1 && head->first_pair[1] == 2;
    return !head->is_map && rows >= 3 && !has_size && head->highest > 1 &&
           head->highest != 2 * rows;
}

/* ---- What both formats share ---- */

typedef struct edge_list {
    uint32_t *ends;
    size_t count, capacity; /* of ends */
} edge_list;

typedef struct graph_reader {
    knight_job *job;
    kn_tokenizer *text;
    cursor line;
    kn_graph_head head;
    edge_list edges, fixed;
    knight_square *ends; /* that the map marks */
    size_t end_count, end_capacity;
} graph_reader;

#define BAD_HERE(in, ...)                                                                          \
    KN_BAD_TEXT(&(in)->text->lines, (in)->text->lines.number,                                      \
                (in)->line.at ? (uint64_t)((in)->line.at - (in)->text->line.text) + 1 : 1,         \
                __VA_ARGS__)

/* Moves to the next word, on any line. At the end of the input, `line.at` is NULL. */
static knight_status find_word(graph_reader *in) {
    while (in->line.at && is_over(&in->line)) {
        KN_TRY(kn_read_plain(in->text));
        in->line = in->text->line.text ? start_of(in->text) : (cursor){0};
    }
    return KNIGHT_OK;
}

static knight_status refuse_word(graph_reader *in, const char *expected) {
    if (is_over(&in->line)) return BAD_HERE(in, "the line ends where %s should follow", expected);
    return BAD_HERE(in, "expected %s, not %s", expected,
                    kn_quote(in->text, in->line.at, word_size(in->line)).text);
}

static knight_status require_size(const graph_reader *in) {
    if (in->head.vertices >= 1 && in->head.vertices <= KN_MOST_VERTICES) return KNIGHT_OK;
    return KN_BAD_TEXT(&in->text->lines, in->head.size_line, 1, "a graph has from 1 to %d vertices",
                       KN_MOST_VERTICES);
}

static knight_status read_size(graph_reader *in) {
    if (in->head.size_line)
        return BAD_HERE(in, "line %" PRIu64 " has given the size already", in->head.size_line);
    if (!take_number(&in->line, &in->head.vertices))
        return refuse_word(in, "the number of vertices");
    in->head.size_line = in->text->lines.number;
    return require_size(in);
}

static knight_status read_vertex(graph_reader *in, uint32_t *vertex) {
    int64_t number;
    cursor after = in->line;
    if (!take_number(&after, &number)) return refuse_word(in, "a vertex");
    if (number < 1 || number > in->head.vertices) {
        is_over(&in->line);
        return BAD_HERE(in, "there is no vertex %s: they run from 1 to %" PRId64,
                        kn_quote(in->text, in->line.at, word_size(in->line)).text,
                        in->head.vertices);
    }
    in->line = after;
    *vertex = (uint32_t)(number - 1);
    return KNIGHT_OK;
}

static knight_status read_edge_from(graph_reader *in, uint32_t from, edge_list *list) {
    uint32_t to = 0;
    KN_TRY(read_vertex(in, &to));
    if (list->count / 2 == KN_MOST_EDGES)
        return BAD_HERE(in, "a graph has at most %d edges", KN_MOST_EDGES);
    KN_TRY(kn_reserve(in->job, &list->ends, &list->capacity, list->count + 2, sizeof to));
    list->ends[list->count++] = from;
    list->ends[list->count++] = to;
    return KNIGHT_OK;
}

/* Both its ends stand on one line, so that a lost number cannot shift all the rest. */
static knight_status read_edge(graph_reader *in, edge_list *list) {
    uint32_t from = 0;
    KN_TRY(read_vertex(in, &from));
    return read_edge_from(in, from, list);
}

static knight_status end_line(graph_reader *in) {
    return is_over(&in->line) ? KNIGHT_OK : refuse_word(in, "the end of the line");
}

/* ---- DIMACS ---- */

static knight_status read_problem_line(graph_reader *in, int64_t *edges) {
    take_word(&in->line, "p");
    cursor ahead = in->line;
    if (take_any(&ahead, DIMACS_OTHERS))
        return refuse_word(in, "'edge', for a graph without directions");
    take_any(&in->line, DIMACS_GRAPHS);
    KN_TRY(read_size(in));
    if (!take_number(&in->line, edges)) return refuse_word(in, "the number of edges");
    if (*edges < 0 || *edges > KN_MOST_EDGES)
        return BAD_HERE(in, "a graph has at most %d edges", KN_MOST_EDGES);
    return end_line(in);
}

static knight_status read_dimacs(graph_reader *in) {
    int64_t promised;
    KN_TRY(read_problem_line(in, &promised));
    for (;;) {
        KN_TRY(find_word(in));
        if (!in->line.at) break;
        if (take_word(&in->line, "e") || kn_is_digit(*in->line.at)) {
            KN_TRY(read_edge(in, &in->edges));
            take_word(&in->line, "{}");
            KN_TRY(end_line(in));
        } else if (take_word(&in->line, "c") || take_word(&in->line, "n")) {
            in->line.at = in->line.end; /* a comment, or the weight of a vertex */
        } else {
            return refuse_word(in, "an edge, as in 'e 1 2'");
        }
    }
    if ((uint64_t)promised == in->edges.count / 2) return KNIGHT_OK;
    return KN_BAD_TEXT(&in->text->lines, in->head.size_line, 1,
                       "this line promises %" PRId64 " edges, but the file has %zu", promised,
                       in->edges.count / 2);
}

/* ---- TSPLIB ---- */

/* Takes the -1 that ends a list, if that comes next. Many files have only EOF after their last. */
static knight_status reach_item(graph_reader *in, bool *is_ended) {
    KN_TRY(find_word(in));
    if (!in->line.at)
        return BAD_HERE(in, "the file ends in a list, without -1 or EOF: it may be cut short");
    cursor ahead = in->line;
    *is_ended = take_word(&in->line, "-1") || take_word(&ahead, "EOF");
    return KNIGHT_OK;
}

/* Each vertex is followed by its neighbours, and by -1. */
static knight_status read_neighbours(graph_reader *in) {
    uint32_t from = 0;
    KN_TRY(read_vertex(in, &from));
    for (;;) {
        bool is_ended;
        KN_TRY(reach_item(in, &is_ended));
        if (is_ended) return KNIGHT_OK;
        KN_TRY(read_edge_from(in, from, &in->edges));
    }
}

static knight_status read_section(graph_reader *in, edge_list *list) {
    if (!in->head.size_line) return BAD_HERE(in, "the DIMENSION must come before the edges");
    for (;;) {
        bool is_ended;
        KN_TRY(reach_item(in, &is_ended));
        if (is_ended) return KNIGHT_OK;
        KN_TRY(list == &in->edges && in->head.has_adjacency ? read_neighbours(in)
                                                            : read_edge(in, list));
    }
}

static knight_status read_entry(graph_reader *in, bool *has_edges) {
    cursor *line = &in->line;
    if (take_any(line, REMARKS)) {
        line->at = line->end;
    } else if (take_word(line, "TYPE")) {
        if (!take_word(line, "HCP")) return refuse_word(in, "HCP, the type of a graph's file");
    } else if (take_word(line, "DIMENSION")) {
        KN_TRY(read_size(in));
    } else if (take_word(line, "EDGE_DATA_FORMAT")) {
        in->head.has_adjacency = take_word(line, "ADJ_LIST");
        if (!in->head.has_adjacency && !take_word(line, "EDGE_LIST"))
            return refuse_word(in, "EDGE_LIST or ADJ_LIST");
    } else if (take_word(line, "EDGE_DATA_SECTION")) {
        *has_edges = true;
        return read_section(in, &in->edges);
    } else if (take_any(line, FIXED_EDGES)) {
        return read_section(in, &in->fixed);
    } else {
        return refuse_word(in, "a keyword of an HCP file");
    }
    return end_line(in);
}

/* Up to the end, or to the map. */
static knight_status read_tsplib(graph_reader *in) {
    bool has_edges = false;
    if (in->head.size_line) KN_TRY(require_size(in));
    for (;;) {
        KN_TRY(find_word(in));
        cursor ahead = in->line;
        if (!ahead.at || take_word(&ahead, "EOF") || take_word(&ahead, "MAP_SECTION")) break;
        KN_TRY(read_entry(in, &has_edges));
    }
    return has_edges ? KNIGHT_OK : BAD_HERE(in, "the graph ends without an EDGE_DATA_SECTION");
}

static knight_status read_ending(graph_reader *in) {
    KN_TRY(find_word(in));
    bool has_eof = take_word(&in->line, "EOF");
    KN_TRY(find_word(in));
    return in->line.at ? refuse_word(in, has_eof ? "nothing after EOF" : "EOF") : KNIGHT_OK;
}

/* ---- Our own MAP_SECTION: on each line a vertex, and what a map would have in its cell ---- */

/* Gives the board's refusal its place in the file. */
static knight_status locate(const graph_reader *in, knight_status status) {
    if (status != KNIGHT_BAD_INPUT) return status;
    return BAD_HERE(in, "%s", knight_job_message(in->job));
}

static knight_status read_cell(graph_reader *in, knight_board *board, knight_square square) {
    int64_t step;
    cursor ahead = in->line;
    if (take_number(&ahead, &step) && step > 0) {
        if (knight_board_clue(board, square)) return BAD_HERE(in, "this vertex has a clue already");
        in->line = ahead;
        return locate(in, knight_board_set_clue(in->job, board, square, (uint64_t)step));
    }
    bool is_mark = !is_over(&in->line) && word_size(in->line) == 1;
    kn_mark mark = is_mark ? kn_usual_mark((unsigned char)*in->line.at) : KN_MARK_UNKNOWN;
    if (mark == KN_MARK_UNKNOWN) return refuse_word(in, "a step from 1, or X, K or F");
    if (mark == KN_MARK_START && board->has_start) return BAD_HERE(in, "a second start");
    in->line.at++;
    if (mark == KN_MARK_HOLE)
        return locate(in, knight_board_set_hole(in->job, board, square, true));
    if (mark == KN_MARK_START) return locate(in, knight_board_set_start(in->job, board, &square));
    if (mark == KN_MARK_FREE) return KNIGHT_OK;
    KN_TRY(kn_reserve(in->job, &in->ends, &in->end_capacity, in->end_count + 1, sizeof square));
    in->ends[in->end_count++] = square;
    return KNIGHT_OK;
}

static knight_status read_map_section(graph_reader *in, knight_board *board) {
    for (;;) {
        bool is_ended;
        uint32_t vertex = 0;
        KN_TRY(reach_item(in, &is_ended));
        if (is_ended) break;
        KN_TRY(read_vertex(in, &vertex));
        KN_TRY(read_cell(in, board, (knight_square){0, vertex}));
        KN_TRY(end_line(in));
    }
    if (in->end_count == 0) return KNIGHT_OK;
    return locate(in, knight_board_set_ends(in->job, board, in->ends, in->end_count));
}

/* ---- The board ---- */

static knight_status require_fixed_edges(const graph_reader *in, knight_board *board) {
    size_t count = in->fixed.count / 2;
    KN_SCOPED_BLOCK knight_link *links = kn_alloc_raw(in->job, count + 1, sizeof *links);
    if (!links) return kn_no_memory();
    for (size_t i = 0; i < count; i++)
        links[i] = (knight_link){{0, in->fixed.ends[2 * i]}, {0, in->fixed.ends[2 * i + 1]}};
    return locate(in, knight_board_add_links(in->job, board, KNIGHT_REQUIRED, links, count));
}

static knight_status read_board(graph_reader *in, knight_board **board) {
    KN_TRY(in->head.is_dimacs ? read_dimacs(in) : read_tsplib(in));
    KN_TRY(knight_board_new_graph(in->job, (uint64_t)in->head.vertices, in->edges.ends,
                                  in->edges.count / 2, board));
    (*board)->origin = 1;
    KN_TRY(require_fixed_edges(in, *board));
    if (take_word(&in->line, "MAP_SECTION")) KN_TRY(read_map_section(in, *board));
    return read_ending(in);
}

knight_status kn_read_graph(kn_tokenizer *reader, kn_graph_head head, knight_board **board) {
    graph_reader in = {reader->lines.input.job, reader, start_of(reader), .head = head};
    knight_status status = read_board(&in, board);
    kn_free(in.edges.ends);
    kn_free(in.fixed.ends);
    kn_free(in.ends);
    return status;
}
