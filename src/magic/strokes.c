#include "magic/strokes.h"

#include "base/memory.h"

static_assert(2 * KN_MOST_MAGIC_SQUARES <= UINT16_MAX, "a stroke has a short number");

/* The vertex that follows, going one way or the other round a quarte: the knight's move within the
 * block that changes the second bit of one coordinate, and the first bit of the other. */
static uint32_t next_in_quarte(const kn_graph *graph, uint32_t vertex, bool is_tall) {
    knight_square square = kn_graph_square(graph, vertex);
    return (uint32_t)((square.row ^ (is_tall ? 2 : 1)) * graph->cols +
                      (square.col ^ (is_tall ? 1 : 2)));
}

/* A stroke makes three of the four moves, so one of them may be forbidden. */
static bool can_pass_quarte(const kn_graph *graph, uint32_t vertex) {
    int moves = 0;
    for (int i = 0; i < KN_QUARTE; i++) {
        uint32_t next = next_in_quarte(graph, vertex, i % 2);
        moves += kn_adjacent(graph, vertex, next);
        vertex = next;
    }
    return moves >= KN_QUARTE - 1;
}

/* The condition on a line holds only if colours alternate, as they then do along it. */
static bool has_quartes(const kn_problem *problem) {
    const kn_graph *graph = &problem->graph;
    if (graph->rows % KN_QUARTE || graph->cols % KN_QUARTE || !problem->pieces.alternates ||
        graph->count != graph->rows * graph->cols)
        return false;
    for (uint32_t vertex = 0; vertex < graph->count; vertex++)
        if (!can_pass_quarte(graph, vertex)) return false;
    return true;
}

static void trace(const kn_magic_setting *setting, const kn_strokes *strokes, uint32_t number) {
    const kn_graph *graph = &setting->problem->graph;
    kn_stroke *stroke = &strokes->all[number];
    uint32_t vertex = number / strokes->ways, way = number % strokes->ways;
    for (uint32_t i = 0; i < strokes->length; i++) {
        if (i) vertex = next_in_quarte(graph, vertex, (way + i) % 2);
        if (i && !kn_adjacent(graph, stroke->squares[i - 1], vertex)) stroke->is_forbidden = true;
        stroke->squares[i] = (uint16_t)vertex;
        for (unsigned family = 0; family < setting->lines.family_count; family++) {
            stroke->lines[family][i] = (uint16_t)setting->through[family][vertex];
            stroke->bands[family] = (uint16_t)(stroke->lines[family][i] / strokes->length);
        }
    }
    /* Its last move is of the same kind as its first. */
    stroke->reverse = (uint16_t)(vertex * strokes->ways + way);
}

static uint16_t *unit_at(const kn_strokes *strokes, uint32_t vertex) {
    return &strokes->all[(size_t)vertex * strokes->ways].unit;
}

/* Adds the arcs of the stroke's unit, which is the last so far. */
static void join_unit(const kn_graph *graph, kn_strokes *strokes, const kn_stroke *stroke) {
    kn_graph *units = &strokes->units;
    uint32_t first = units->first[stroke->unit], end = first;
    for (const uint16_t *square = stroke->squares; square < stroke->squares + strokes->length;
         square++)
        for (uint32_t arc = graph->first[*square]; arc < graph->first[*square + 1]; arc++) {
            uint32_t other = *unit_at(strokes, graph->heads[arc]);
            bool is_new = other != stroke->unit;
            for (uint32_t known = first; known < end; known++)
                is_new &= units->heads[known] != other;
            if (is_new) units->heads[end++] = other;
        }
    units->first[stroke->unit + 1] = end;
}

knight_status kn_find_strokes(knight_job *job, const kn_magic_setting *setting, uint32_t length,
                              kn_strokes *strokes) {
    const kn_graph *graph = &setting->problem->graph;
    *strokes = (kn_strokes){length, .ways = length == KN_QUARTE ? 2 : 1};
    if (length == KN_QUARTE && !has_quartes(setting->problem)) return KNIGHT_OK;
    uint32_t count = graph->count * strokes->ways;
    strokes->all = kn_alloc(job, count, sizeof *strokes->all);
    if (!strokes->all) return kn_no_memory();
    KN_TRY(kn_graph_allocate(job, graph->count / length, graph->first[graph->count],
                             graph->most_moves * length, &strokes->units));

    /* A unit is numbered when its least vertex comes. */
    for (uint32_t number = 0, units = 0; number < count; number++) {
        kn_stroke *stroke = &strokes->all[number];
        trace(setting, strokes, number);
        uint32_t least = stroke->squares[0];
        for (uint32_t i = 1; i < length; i++) least = KN_MIN(least, stroke->squares[i]);
        stroke->unit =
            number == least * strokes->ways ? (uint16_t)units++ : *unit_at(strokes, least);
    }
    strokes->units.first[0] = 0;
    for (uint32_t number = 0, units = 0; number < count; number++)
        if (strokes->all[number].unit == units) {
            join_unit(graph, strokes, &strokes->all[number]);
            units++;
        }
    return KNIGHT_OK;
}

void kn_strokes_free(kn_strokes *strokes) {
    kn_free(strokes->all);
    kn_graph_free(&strokes->units);
}
