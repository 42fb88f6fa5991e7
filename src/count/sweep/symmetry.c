/* Candidates are the flips of the board, and its turns round a wrap. Each is checked on the graph.
 */
#include <string.h>

#include "count/sweep/plan.h"

enum { UNASSIGNED = KN_MIDDLE, LONGEST_TURNED = 16 };

typedef struct motion {
    bool flips_rows, flips_cols;
    knight_square shift;
} motion;

static uint32_t image_of(const kn_graph *graph, motion move, uint32_t vertex) {
    const knight_board *board = graph->board;
    if (vertex == graph->count) return vertex;
    knight_square at = kn_graph_square(graph, vertex);
    at.row = ((move.flips_rows ? board->rows - 1 - at.row : at.row) + move.shift.row) % board->rows;
    at.col = ((move.flips_cols ? board->cols - 1 - at.col : at.col) + move.shift.col) % board->cols;
    return knight_board_is_free(board, at) ? kn_graph_vertex(graph, &at) : KN_NO_VERTEX;
}

static bool is_symmetry(const kn_network *network, const kn_plan *plan, motion move, bool swaps) {
    const kn_graph *graph = &network->graph;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++) {
        uint32_t image = image_of(graph, move, vertex);
        unsigned side = plan->sides[vertex];
        if (image == KN_NO_VERTEX ||
            plan->sides[image] != (side == KN_MIDDLE ? side : side ^ swaps))
            return false;
        if ((vertex == network->ends[0] || vertex == network->ends[1]) &&
            image != network->ends[0] && image != network->ends[1])
            return false;
        for (uint32_t arc = graph->first[vertex]; arc < graph->first[vertex + 1]; arc++)
            if (!kn_adjacent(graph, image, image_of(graph, move, graph->heads[arc]))) return false;
    }
    return true;
}

static void add_symmetry(const kn_graph *graph, kn_plan *plan, motion move, bool swaps) {
    kn_symmetry found = {.swaps = swaps};
    for (unsigned slot = 0; slot < plan->middle_size; slot++)
        found.slots[slot] = plan->slots[image_of(graph, move, plan->middle[slot])];
    for (unsigned i = 0; i < plan->symmetry_count && i < KN_MAX_SYMMETRIES; i++)
        if (memcmp(&plan->symmetries[i], &found, sizeof found) == 0) return;
    if (plan->symmetry_count < KN_MAX_SYMMETRIES) plan->symmetries[plan->symmetry_count] = found;
    plan->symmetry_count++;
}

static void list_symmetries(const kn_network *network, kn_plan *plan, bool may_swap,
                            bool may_turn) {
    const knight_board *board = network->graph.board;
    int64_t row_turns =
        may_turn && kn_wraps_rows(board) && board->rows <= LONGEST_TURNED ? board->rows : 1;
    int64_t col_turns =
        may_turn && kn_wraps_cols(board) && board->cols <= LONGEST_TURNED ? board->cols : 1;
    plan->symmetry_count = 0;
    for (int64_t i = 0; i < 4 * row_turns * col_turns; i++) {
        motion move = {i & 1, i >> 1 & 1, {i / 4 % row_turns, i / 4 / row_turns}};
        for (int swaps = 0; swaps <= may_swap; swaps++)
            if (is_symmetry(network, plan, move, swaps))
                add_symmetry(&network->graph, plan, move, swaps);
    }
}

/* Gives an edge to the left, and its images to the sides that the symmetries demand. */
static bool assign_orbit(const kn_plan *plan, uint8_t owners[KN_SLOTS][KN_SLOTS], unsigned from,
                         unsigned to) {
    for (const kn_symmetry *each = plan->symmetries; each < plan->symmetries + plan->symmetry_count;
         each++) {
        unsigned one = each->slots[from], other = each->slots[to];
        if (owners[one][other] == !each->swaps) return false;
        owners[one][other] = owners[other][one] = each->swaps;
    }
    return true;
}

static bool share_edges(const kn_network *network, kn_plan *plan) {
    uint8_t owners[KN_SLOTS][KN_SLOTS];
    memset(owners, UNASSIGNED, sizeof owners);
    plan->edge_counts[KN_LEFT] = plan->edge_counts[KN_RIGHT] = 0;
    for (unsigned from = plan->middle_size - network->has_hub; from-- > 0;) {
        uint32_t near[KN_MOVES + 1];
        for (unsigned i = kn_network_neighbours(network, plan->middle[from], near); i-- > 0;) {
            unsigned to = plan->slots[near[i]];
            if (plan->sides[near[i]] != KN_MIDDLE || near[i] < plan->middle[from]) continue;
            if (owners[from][to] == UNASSIGNED && !assign_orbit(plan, owners, from, to))
                return false;
            int side = owners[from][to];
            plan->edges[side][plan->edge_counts[side]++] = (kn_edge){plan->middle[from], near[i]};
        }
    }
    return true;
}

void kn_find_symmetries(const kn_network *network, kn_plan *plan) {
    /* From the largest group down. One without swaps can always give every edge to the left. */
    for (int tried = 0;; tried++) {
        list_symmetries(network, plan, tried < 2, tried % 2 == 0);
        if (plan->symmetry_count <= KN_MAX_SYMMETRIES && share_edges(network, plan)) break;
    }
    for (unsigned i = plan->symmetry_count; i-- > 0;)
        if (plan->symmetries[i].swaps) plan->mirror = &plan->symmetries[i];
}
