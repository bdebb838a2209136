/* A coarse cap is a few evenly spaced tangents, from one barrier's margin round to the next one's.
 * Growing convex obstacles parts no ground unless it makes two of them meet, so it is safe unless
 * another barrier's margin lies just beyond the arc. In each cap the bounding lines come first,
 * which keeps the cuts short. */
#include "route/polygons/end_caps.h"

/* The part of a circle from one unit direction clockwise to another, which is at most a half. */
typedef struct Arc {
    BnVec2 centre, first, last;
    double margin, radius;
    BnVec2 end; /* the next barrier's first point, which rounding may have parted from the centre */
} Arc;

static BnLine tangent(BnVec2 n, BnVec2 centre, double radius) {
    return (BnLine){n, bn_dot2(n, centre) + radius};
}

static BnVec2 right_of(BnVec2 direction) {
    return (BnVec2){direction.y, -direction.x};
}

static BnVec2 turned_right(BnVec2 direction, BnVec2 cosine_and_sine) {
    return bn_along2(bn_scale2(direction, cosine_and_sine.x), right_of(direction),
                     cosine_and_sine.y);
}

static Arc arc_at(const BnBody *body, const BnNearbyBarrier *own, bool last) {
    const BnBarrier *barrier = own->barrier, *next = last ? own->next : NULL;
    BnVec2 centre = last ? barrier->segment.b : barrier->segment.a;
    BnVec2 first = bn_scale2(barrier->inward, last ? 1 : -1);
    Arc arc = {centre, first, bn_scale2(first, -1), barrier->margin, barrier->margin * body->radius,
               centre};
    if (!next || bn_cross2(first, next->inward) >= 0) return arc;
    arc.last = next->inward;
    arc.end = next->segment.a;
    return arc;
}

static int fine_lines(const BnBody *body, const Arc *arc, BnLine *lines) {
    BnVec2 first = body->box ? (BnVec2){1, 0} : arc->first, ahead = right_of(first);
    int count = 0;
    lines[count++] = tangent(bn_scale2(ahead, -1), arc->centre, body->box ? arc->radius : 0);
    lines[count++] = tangent(ahead, arc->centre, arc->radius);
    lines[count++] = tangent(first, arc->centre, arc->radius);
    lines[count++] = tangent(bn_scale2(first, -1), arc->centre, arc->radius);
    for (int i = 0; !body->box && i < 2 * body->n_quarter; i++)
        lines[count++] =
            tangent(turned_right(first, body->normals[i]), arc->centre, arc->radius * body->inset);
    return count;
}

static bool may_close_a_passage(const BnBody *body, const Arc *arc,
                                const BnNearbyBarriers *others) {
    for (const BnNearbyBarrier *other = others->at; other < others->at + others->count; other++) {
        double both = (arc->margin + other->barrier->margin) * body->radius;
        BnVec2 nearest = bn_segment_nearest(other->barrier->segment, arc->centre);
        if (!bn_within2(nearest, arc->centre, both * (1 + body->bulge) + 2 * BN_TOL_CORNER) ||
            bn_within2(nearest, arc->centre, bn_max(both - 2 * BN_TOL_ROUND - BN_TOL_CORNER, 0)))
            continue;
        BnVec2 way = bn_sub2(nearest, arc->centre);
        if (bn_max(bn_cross2(arc->first, way), bn_cross2(way, arc->last)) < -BN_TOL_STRAIGHT * both)
            return true;
    }
    return false;
}

/* How far inside the circle the inner sides lie. */
static double inset_of(const Arc *arc) {
    return bn_min(BN_TOL_ROUND, arc->radius / 64);
}

static int count_vertices(const BnBody *body, const Arc *arc, double angle) {
    int count = (int)bn_max(ceil(angle / body->max_turn - BN_TOL_FLUSH_ANGLE), 1);
    double longest = (1 + body->max_excess) * arc->radius * angle + BN_TOL_LIMIT;
    while (2 * tan(angle / count / 2) * (count * arc->radius - (count - 1) * inset_of(arc)) >
           longest)
        count++;
    return count;
}

static int coarse_lines(const BnBody *body, const Arc *arc, BnLine *lines) {
    BnVec2 first = arc->first, last = arc->last, back = bn_scale2(first, -1);
    double angle = atan2(fabs(bn_cross2(first, last)), bn_dot2(first, last));
    int n_vertices = count_vertices(body, arc, angle), count = 0;
    lines[count++] = tangent(bn_left2(first), arc->centre, 0);
    lines[count++] = tangent(first, arc->centre, arc->radius);
    lines[count++] = tangent(last, arc->end, arc->radius);
    if (angle > BN_PI / 2 + BN_TOL_FLUSH_ANGLE)
        lines[count++] = tangent(right_of(first), arc->centre, arc->radius * (1 + body->bulge));
    BnVec2 turn = {cos(angle / n_vertices), sin(angle / n_vertices)}, n = first;
    for (int i = 1; i < n_vertices; i++) {
        n = turned_right(n, turn);
        lines[count++] = tangent(n, arc->centre, arc->radius - inset_of(arc));
    }
    /* Two chords take in most of the rest of the half disc, which the next barrier covers too. */
    BnVec2 middle = bn_unit2(bn_add2(bn_add2(last, back), right_of(bn_add2(first, last))));
    n = bn_unit2(bn_add2(last, middle));
    lines[count++] = tangent(n, arc->end, arc->radius * bn_dot2(n, last));
    n = bn_unit2(bn_add2(middle, back));
    lines[count++] = tangent(n, arc->centre, arc->radius * bn_dot2(n, back) + BN_TOL_CORNER);
    return count;
}

int bn_end_cap_lines(const BnBody *body, const BnNearbyBarrier *own, bool last,
                     const BnNearbyBarriers *others, BnLine *lines) {
    Arc arc = arc_at(body, own, last);
    return body->box || !others || may_close_a_passage(body, &arc, others)
               ? fine_lines(body, &arc, lines)
               : coarse_lines(body, &arc, lines);
}
