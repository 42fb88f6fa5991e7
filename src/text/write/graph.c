#include "text/write/graph.h"

#include <inttypes.h>

#include "base/output.h"
#include "base/scoped.h"
#include "board/compile.h"
#include "board/edges.h"
#include "text/write/digits.h"

enum { LINE_ROOM = 128, BATCH = 512 };

static void put_edge(kn_output *out, knight_format format, uint32_t one, uint32_t other) {
    bool is_dot = format == KNIGHT_FORMAT_DOT;
    char *at = kn_output_room(out, LINE_ROOM);
    at = stpcpy(at, is_dot ? "  " : format == KNIGHT_FORMAT_DIMACS ? "e " : "");
    at = stpcpy(kn_spell_number(at, one + 1), is_dot ? " -- " : " ");
    out->at = stpcpy(kn_spell_number(at, other + 1), is_dot ? ";\n" : "\n");
}

static void put_head(kn_output *out, const knight_board *board, const kn_graph *graph,
                     knight_format format) {
    if (format == KNIGHT_FORMAT_TSPLIB) {
        kn_put_format(out,
                      "NAME : %s\nTYPE : HCP\nDIMENSION : %u\nEDGE_DATA_FORMAT : EDGE_LIST\n"
                      "EDGE_DATA_SECTION\n",
                      kn_size_numbers(board).text, graph->count);
    } else if (format == KNIGHT_FORMAT_DIMACS) {
        kn_put_format(out, "p edge %u %u\n", graph->count, graph->first[graph->count] / 2);
    } else {
        kn_put_text(out, "graph {\n");
        for (uint32_t vertex = 0; vertex < graph->count && out->status == KNIGHT_OK; vertex++)
            kn_put_format(out, "  %u [tooltip=\"%s\"];\n", vertex + 1,
                          kn_square_numbers(board, kn_graph_square(graph, vertex)).text);
    }
}

static void put_edges(kn_output *out, const kn_graph *graph, knight_format format) {
    for (uint32_t from = 0; from < graph->count && out->status == KNIGHT_OK; from++)
        for (uint32_t arc = graph->first[from]; arc < graph->first[from + 1]; arc++)
            if (from < graph->heads[arc]) put_edge(out, format, from, graph->heads[arc]);
}

static void put_fixed_edges(kn_output *out, const kn_graph *graph, kn_link_list links) {
    if (links.count == 0) return;
    kn_put_text(out, "-1\nFIXED_EDGES_SECTION\n");
    for (const knight_link *link = links.list; link < links.list + links.count; link++)
        put_edge(out, KNIGHT_FORMAT_TSPLIB, kn_graph_vertex(graph, &link->one),
                 kn_graph_vertex(graph, &link->other));
}

knight_status kn_write_graph(knight_job *job, const knight_board *board, knight_format format,
                             knight_sink sink) {
    if (kn_is_infinite(board))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "the infinite board cannot be written as a graph");
    KN_TRY(kn_require_tour_board(job, board, KNIGHT_OPEN_OR_CLOSED));
    if (board->links[KNIGHT_REQUIRED].count && format != KNIGHT_FORMAT_TSPLIB)
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "only the format tsplib holds required links");
    KN_SCOPED(kn_graph_free) kn_graph graph = {0};
    kn_output out;
    KN_TRY(kn_graph_build(job, board, &graph));
    KN_TRY(kn_output_open(&out, job, sink, 0));
    put_head(&out, board, &graph, format);
    put_edges(&out, &graph, format);
    put_fixed_edges(&out, &graph, board->links[KNIGHT_REQUIRED]);
    if (format == KNIGHT_FORMAT_TSPLIB) kn_put_text(&out, "-1\nEOF\n");
    if (format == KNIGHT_FORMAT_DOT) kn_put_text(&out, "}\n");
    return kn_output_close(&out);
}

knight_status kn_write_graph_map(knight_job *job, const knight_board *board,
                                 const kn_printed_grid *cells, knight_sink sink) {
    const kn_graph *graph = &board->edges->graph;
    kn_output out;
    KN_TRY(kn_output_open(&out, job, sink, 0));
    put_head(&out, board, graph, KNIGHT_FORMAT_TSPLIB);
    put_edges(&out, graph, KNIGHT_FORMAT_TSPLIB);
    put_fixed_edges(&out, graph, board->links[KNIGHT_REQUIRED]);
    kn_put_text(&out, "-1\nMAP_SECTION\n");
    for (uint32_t vertex = 0; vertex < graph->count && out.status == KNIGHT_OK; vertex++) {
        uint64_t cell;
        cells->fill(cells->user, vertex, 1, &cell);
        if (cell < KN_MARK(0))
            kn_put_format(&out, "%u %" PRIu64 "\n", vertex + 1, cell);
        else if (cell != KN_MARK('.'))
            kn_put_format(&out, "%u %c\n", vertex + 1, (char)cell);
    }
    kn_put_text(&out, "-1\nEOF\n");
    return kn_output_close(&out);
}

/* For each word of the board's holes, how many stand before it. */
static uint32_t *count_holes(knight_job *job, const knight_board *board) {
    uint64_t words = board->hole_count ? kn_cell_count(board) / 64 + 1 : 1;
    uint32_t *before = kn_alloc(job, words, sizeof *before);
    for (uint64_t word = 1; before && word < words; word++)
        before[word] = before[word - 1] + (uint32_t)__builtin_popcountll(board->holes[word - 1]);
    return before;
}

static uint64_t vertex_of(const knight_board *board, const uint32_t *holes_before, uint64_t cell) {
    if (!board->hole_count) return cell;
    uint64_t earlier = board->holes[cell / 64] & ((UINT64_C(1) << cell % 64) - 1);
    return cell - holes_before[cell / 64] - (uint64_t)__builtin_popcountll(earlier);
}

knight_status kn_write_tsplib_tour(knight_job *job, const knight_path *path, knight_sink sink) {
    const knight_board *board = path->board;
    for (uint64_t i = 0; board->hole_count && !path->kind && i < path->length; i++)
        if (!knight_board_is_free(board, path->squares[i]))
            return KN_FAIL(job, KNIGHT_BAD_INPUT, "step %" PRIu64 " is a hole, and so no vertex",
                           i + 1);
    KN_SCOPED_BLOCK uint32_t *holes_before = count_holes(job, board);
    if (!holes_before) return kn_no_memory();
    kn_output out;
    KN_TRY(kn_output_open(&out, job, sink, (double)path->length * kn_digit_count(path->length)));
    kn_put_format(&out, "NAME : %s.tour\nTYPE : TOUR\nDIMENSION : %" PRIu64 "\nTOUR_SECTION\n",
                  kn_size_numbers(board).text, path->length);
    knight_square squares[BATCH];
    for (uint64_t step = 1; step <= path->length && out.status == KNIGHT_OK; step += BATCH) {
        size_t count = knight_path_squares(path, step, squares, BATCH);
        for (size_t i = 0; i < count; i++) {
            uint64_t vertex = vertex_of(board, holes_before, kn_cell_of(board, squares[i]));
            out.at = stpcpy(kn_spell_number(kn_output_room(&out, LINE_ROOM), vertex + 1), "\n");
        }
    }
    kn_put_text(&out, "-1\nEOF\n");
    return kn_output_close(&out);
}
