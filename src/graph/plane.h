/* Moves as straight lines between the centres of squares. */
#ifndef KN_GRAPH_PLANE_H
#define KN_GRAPH_PLANE_H

#include "graph/graph.h"

typedef struct kn_centre {
    int32_t row, col;
} kn_centre;

typedef struct kn_segment {
    kn_centre from, to;
} kn_segment;

static inline kn_centre kn_vertex_centre(const kn_graph *graph, uint32_t vertex) {
    knight_square square = kn_graph_square(graph, vertex);
    return (kn_centre){(int32_t)square.row, (int32_t)square.col};
}

static inline kn_segment kn_segment_of(const kn_graph *graph, uint32_t from, uint32_t to) {
    return (kn_segment){kn_vertex_centre(graph, from), kn_vertex_centre(graph, to)};
}

/* Whether each passes through the other, and not just to it. */
bool kn_segments_cross(kn_segment one, kn_segment other);

/* Whether two different moves have a point in common, other than an end of both. */
bool kn_segments_clash(kn_segment one, kn_segment other);

#endif
