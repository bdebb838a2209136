/* Conservative simplification by edge removal: two edges are extended until they meet, and those
 * between them go. That cuts a thin triangle off the region, which no other edge may enter. */
#include "route/polygons/corners.h"

/* u. What a new vertex leaves free between itself and any other edge. */
#define MIN_CLEARANCE (2 * BN_TOL_CORNER)

enum { MAX_REMOVED = 16 };

/* The corner that replaces the edges between `first` and `last`. */
typedef struct Corner {
    int first, last;
    BnVec2 at;
} Corner;

/* False unless the lines of two edges meet just ahead of the first and behind the last. */
static bool find_corner(const BnContours *contours, Corner *corner, BnCornerLimits limits) {
    BnSegment first = bn_contour_edge(contours, corner->first),
              last = bn_contour_edge(contours, corner->last);
    BnVec2 in = bn_sub2(first.b, first.a), out = bn_sub2(last.b, last.a),
           chord = bn_sub2(last.a, first.b);
    double sine = bn_cross2(in, out), cosine = bn_dot2(in, out);
    if (sine >= 0 || cosine <= 0 ||
        cosine * cosine <
            limits.min_cosine * limits.min_cosine * bn_dot2(in, in) * bn_dot2(out, out))
        return false;
    double ahead = bn_cross2(chord, out) / sine, behind = bn_cross2(in, chord) / sine;
    if (ahead < 0 || behind < 0) return false;
    corner->at = bn_along2(first.b, in, ahead);
    BnLine lines[] = {bn_line_left_of(first.a, first.b), bn_line_left_of(last.a, last.b)};
    bool is_shallow = false;
    for (int i = contours->at[corner->first].next; i != corner->last; i = contours->at[i].next) {
        BnSegment edge = bn_contour_edge(contours, i);
        if (bn_min(bn_line_distance(lines[0], edge.b), bn_line_distance(lines[1], edge.a)) <
            -BN_TOL_SHARED)
            return false;
        is_shallow |=
            bn_within2(bn_segment_nearest(edge, corner->at), corner->at, limits.max_depth);
    }
    return is_shallow;
}

static bool is_part_of(const BnContours *contours, const Corner *corner, int edge) {
    int i = corner->first;
    while (i != edge && i != corner->last) i = contours->at[i].next;
    return i == edge;
}

static bool is_clear(const BnContours *contours, const Corner *corner) {
    BnSegment first = bn_contour_edge(contours, corner->first),
              last = bn_contour_edge(contours, corner->last);
    BnRect rect = bn_rect_grown(
        bn_rect_with(bn_segment_rect((BnSegment){first.b, last.a}), corner->at), MIN_CLEARANCE);
    for (int i = 0; i < contours->count; i++) {
        if (contours->at[i].next < 0) continue;
        BnSegment edge = bn_contour_edge(contours, i);
        if (!bn_rects_meet(rect, bn_segment_rect(edge)) || is_part_of(contours, corner, i))
            continue;
        BnLine sides[] = {bn_line_left_of(first.b, first.a), bn_line_left_of(last.b, last.a),
                          bn_line_left_of(first.b, last.a)};
        sides[0].d += MIN_CLEARANCE;
        sides[1].d += MIN_CLEARANCE;
        if (!bn_range_is_empty(bn_segment_inside(edge, sides, 3, 0))) return false;
    }
    return true;
}

static void replace_edges(BnContours *contours, const Corner *corner) {
    BnContourVertex *vertices = contours->at;
    for (int i = vertices[corner->first].next, next; i != corner->last; i = next) {
        next = vertices[i].next;
        vertices[i].next = vertices[i].previous = -1;
    }
    vertices[corner->first].next = corner->last;
    vertices[corner->last].previous = corner->first;
    vertices[corner->last].at = corner->at;
}

/* Removes as many of the edges that follow one as it can. */
static void simplify_after(BnContours *contours, int first, BnCornerLimits limits) {
    const BnContourVertex *vertices = contours->at;
    Corner corners[MAX_REMOVED];
    int count = 0;

    BnVec2 start = vertices[vertices[first].next].at;
    for (int i = vertices[first].next, n = 0; n < MAX_REMOVED && !vertices[i].is_seam; n++) {
        i = vertices[i].next;
        if (vertices[i].next == first || !bn_within2(start, vertices[i].at, limits.max_span)) break;
        corners[count] = (Corner){.first = first, .last = i};
        count += find_corner(contours, &corners[count], limits);
    }
    while (count && !is_clear(contours, &corners[count - 1])) count--;
    if (count) replace_edges(contours, &corners[count - 1]);
}

BnCornerLimits bn_corner_limits(const BnBody *body) {
    /* Two tangents that turn by t are longer than their arc by about t^2 / 12. */
    double turn = sqrt(12 * body->max_excess) + BN_TOL_ROUND / body->radius;
    return (BnCornerLimits){cos(bn_min(turn, BN_PI / 3)), 2 * body->max_excess * body->radius,
                            0.85 * body->radius};
}

void bn_simplify_corners(BnContours *contours, BnCornerLimits limits) {
    for (int i = 0; i < contours->count; i++)
        if (contours->at[i].next >= 0) simplify_after(contours, i, limits);
}
