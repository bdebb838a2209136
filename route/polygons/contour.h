/* The contours of a region: closed loops of edges, with the region on their left. An outline runs
 * counter-clockwise, and a hole clockwise. */
#pragma once

#include "geom/polygon.h"

/* A vertex, and the edge that starts at it. */
typedef struct BnContourVertex {
    BnVec2 at;
    int next, previous; /* both -1 once it is removed */
    bool is_seam;       /* another region may lie beyond the edge, so it has to stay where it is */
} BnContourVertex;

typedef BN_LIST(BnContourVertex) BnContours;

/* A part of a region's outline. */
typedef struct BnContourEdge {
    BnSegment segment;
    bool is_seam;
    bool is_inner_crack; /* a crack lies beyond it, and then the region goes on */
} BnContourEdge;

/* Joins edges end to start, and leaves out vertices that rounding has put on a straight edge. A
 * hole that is nothing but cracks is floor, so it is left out too, and then `has_cracks` is set.
 * False if the edges do not close round about `area`. */
bool bn_trace_contours(const BnContourEdge *edges, int n_edges, double area, BnContours *contours,
                       bool *has_cracks, BnArena *scratch);

static inline BnSegment bn_contour_edge(const BnContours *contours, int vertex) {
    return (BnSegment){contours->at[vertex].at, contours->at[contours->at[vertex].next].at};
}
