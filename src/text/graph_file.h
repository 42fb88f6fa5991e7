/* The files of graphs: TSPLIB's Hamiltonian cycle problems, and DIMACS. Either may be given where a
 * map is expected, so the reader of maps shows each of its first lines here. */
#ifndef KN_TEXT_GRAPH_FILE_H
#define KN_TEXT_GRAPH_FILE_H

#include "board/board.h"
#include "text/tokens.h"

/* What the lines so far have said. Start it as {0}. */
typedef struct kn_graph_head {
    bool is_graph, is_map; /* both false while it could be either */
    bool is_dimacs, has_adjacency;
    int64_t vertices;
    uint64_t size_line; /* that gave them, or 0 */

    /* Lines of just two numbers, which may be edges without a header. */
    int64_t pair_count, first_pair[2], highest;
    uint64_t first_pair_line;
} kn_graph_head;

/* For the reader's plain line. A title may begin with "c" or "NAME:" too, so only a line that no
 * map has makes it a graph. */
void kn_glance_at_line(kn_graph_head *head, const kn_tokenizer *reader);

/* After the last line: whether the text has such pairs alone, and is not plainly a map. */
bool kn_may_be_bare_edges(const kn_graph_head *head);

/* Reads on from that line. Vertices count from 1, and TSPLIB's fixed edges are required links.
 * Free the board whatever the status. */
knight_status kn_read_graph(kn_tokenizer *reader, kn_graph_head head, knight_board **board);

#endif
