#include "graph/plane.h"

/* 1 or -1 for the two sides of the segment's line, and 0 on it. */
static int side_of(kn_segment line, kn_centre centre) {
    int64_t area = (int64_t)(line.to.row - line.from.row) * (centre.col - line.from.col) -
                   (int64_t)(line.to.col - line.from.col) * (centre.row - line.from.row);
    return (area > 0) - (area < 0);
}

/* For a centre on the line: whether the ends lie in opposite directions from it. */
static bool is_between(kn_segment line, kn_centre centre) {
    return (int64_t)(line.from.row - centre.row) * (line.to.row - centre.row) +
               (int64_t)(line.from.col - centre.col) * (line.to.col - centre.col) <
           0;
}

static bool passes_through(kn_segment line, kn_centre centre) {
    return is_between(line, centre) && side_of(line, centre) == 0;
}

static bool separates(kn_segment line, kn_segment other) {
    return side_of(line, other.from) * side_of(line, other.to) < 0;
}

static bool lies_left_of(kn_segment one, kn_segment other) {
    return KN_MAX(one.from.col, one.to.col) < KN_MIN(other.from.col, other.to.col);
}

static bool lies_above(kn_segment one, kn_segment other) {
    return KN_MAX(one.from.row, one.to.row) < KN_MIN(other.from.row, other.to.row);
}

bool kn_segments_cross(kn_segment one, kn_segment other) {
    return separates(one, other) && separates(other, one);
}

bool kn_segments_clash(kn_segment one, kn_segment other) {
    if (lies_left_of(one, other) || lies_left_of(other, one)) return false;
    if (lies_above(one, other) || lies_above(other, one)) return false;
    if (kn_segments_cross(one, other)) return true;
    return passes_through(one, other.from) || passes_through(one, other.to) ||
           passes_through(other, one.from) || passes_through(other, one.to);
}
