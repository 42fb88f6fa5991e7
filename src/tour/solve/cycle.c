#include "tour/solve/cycle.h"

#include <inttypes.h>
#include <string.h>

#include "board/pieces.h"
#include "tour/proofs/reasons.h"
#include "tour/search/links.h"
#include "tour/solve/cuts.h"
#include "tour/solve/mend.h"
#include "tour/solve/prune.h"

enum { FIRST_PATIENCE = 10, LONG_PATIENCE = 200, QUICK_CHOICES = 20000 };

/* Hall's condition fails: the vertices that the last search reached need more links than their
 * neighbours, each good for two, can give. */
static knight_status explain_no_cover(kn_cover *cover, knight_closure closure) {
    const kn_graph *graph = cover->graph;
    kn_list_text list = kn_list_vertices(graph, cover->queue, cover->searched);
    kn_explain_none(cover->job, graph->board, closure,
                    "%" PRIu32 " squares cannot all be served: %s. Each needs a way in and a way "
                    "out%s, and their neighbours are too few to give them that, so there is no "
                    "cycle cover",
                    list.count, list.text,
                    graph->count > graph->squares ? ", unless it is an end" : "");
    return kn_blame_vertices(cover->job, graph, cover->queue, cover->searched);
}

static knight_status argue_from_useful_edges(kn_cover *cover, kn_graph *graph,
                                             knight_closure closure) {
    kn_pieces pieces;
    KN_TRY(kn_prune_edges(cover, graph));
    KN_TRY(kn_find_pieces(cover->job, graph, &pieces));
    knight_status status = KNIGHT_OK;
    if (pieces.count > 1) {
        const uint32_t *smallest = pieces.order + pieces.smallest;
        kn_explain_none(
            cover->job, graph->board, closure,
            "a cycle cover exists, but no tour: many moves would leave some square "
            "without a way in or out, and without those moves the board falls into %" PRIu32
            " pieces; the smallest is %s",
            pieces.count, kn_list_vertices(graph, smallest, pieces.smallest_size).text);
        status = kn_blame_vertices(cover->job, graph, smallest, pieces.smallest_size);
    }
    kn_pieces_free(&pieces);
    return status;
}

static bool keep_links(void *user, const uint32_t *links) {
    kn_cover *cover = user;
    memcpy(cover->links, links, cover->graph->count * sizeof *cover->links);
    cover->cycle_count = 1;
    return false;
}

static knight_status backtrack(kn_cover *cover, uint64_t choices) {
    kn_link_search search = {
        .hint = *cover->links, .budget = choices, .visit = keep_links, .user = cover};
    KN_TRY(kn_search_links(cover->job, cover->graph, &search));
    return search.exhausted ? KNIGHT_IMPOSSIBLE : KNIGHT_OK;
}

static knight_status search_completely(kn_cover *cover, bool covered) {
    for (uint64_t choices = QUICK_CHOICES;; choices += choices / 2) {
        KN_TRY(backtrack(cover, choices));
        if (cover->cycle_count != 1 && covered) KN_TRY(kn_mend_cover(cover, LONG_PATIENCE));
        if (cover->cycle_count == 1) return KNIGHT_OK;
#ifdef KN_HAVE_CADICAL
        return kn_solve_by_cuts(cover);
#endif
    }
}

knight_status kn_find_cycle(kn_cover *cover, kn_graph *graph, knight_closure closure,
                            bool shuffled) {
    bool covered = false;
    cover->cycle_count = 0;
    knight_status status = kn_find_cover(cover, shuffled, &covered);
    if (status == KNIGHT_IMPOSSIBLE) return explain_no_cover(cover, closure);
    KN_TRY(status);
    if (covered) KN_TRY(kn_mend_cover(cover, FIRST_PATIENCE));
    if (cover->cycle_count == 1) return KNIGHT_OK;
    if (covered && graph) KN_TRY(argue_from_useful_edges(cover, graph, closure));
    status = search_completely(cover, covered);
    if (status != KNIGHT_IMPOSSIBLE) return status;
    return kn_search_found_none(cover->job, cover->graph->board, closure);
}
