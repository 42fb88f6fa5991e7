#include "tour/proofs/reasons.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 4, MOST_BLAMED = 1 << 20 };

void kn_explain_none(knight_job *job, const knight_board *board, knight_closure closure,
                     const char *format, ...) {
    static const char *const kinds[] = {"", "closed ", "open "};
    if (!job) return;
    char reason[KN_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    kn_explain(job, "there is no %stour%s%s%s%s: %s", kinds[closure],
               board->has_start ? " from " : "",
               board->has_start ? kn_square_name(board, board->start).text : "",
               board->has_end ? " to " : "",
               board->has_end ? kn_square_name(board, board->end).text : "", reason);
}

knight_status kn_search_found_none(knight_job *job, const knight_board *board,
                                   knight_closure closure) {
    return KN_NO_TOUR(job, board, closure, "an exhaustive search found none");
}

kn_list_text kn_list_vertices(const kn_graph *graph, const uint32_t *vertices, uint32_t count) {
    kn_list_text list = {{0}, 0};
    for (uint32_t i = 0; i < count; i++) list.count += vertices[i] < graph->squares;
    char *at = list.text;
    for (uint32_t i = 0, named = 0; i < count && named < MOST_NAMED; i++) {
        if (vertices[i] >= graph->squares) continue;
        if (named++) at = stpcpy(at, named == list.count ? " and " : "; ");
        at = stpcpy(at, kn_square_name(graph->board, kn_graph_square(graph, vertices[i])).text);
    }
    if (list.count > MOST_NAMED)
        snprintf(at, sizeof list.text - (size_t)(at - list.text), " and %" PRIu32 " more",
                 list.count - MOST_NAMED);
    return list;
}

knight_status kn_blame_vertices(knight_job *job, const kn_graph *graph, const uint32_t *vertices,
                                uint32_t count) {
    count = KN_MIN(count, MOST_BLAMED);
    knight_square *squares = malloc((count + 1) * sizeof *squares);
    size_t blamed = 0;
    for (uint32_t i = 0; squares && i < count; i++)
        if (vertices[i] < graph->squares) squares[blamed++] = kn_graph_square(graph, vertices[i]);
    kn_blame(job, squares, blamed);
    free(squares);
    return KNIGHT_IMPOSSIBLE;
}
