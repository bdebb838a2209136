/* Follows the boundary from the edges of a strip, and makes strips of what is within reach. */
#include "route/links/slants.h"

#include "route/links/walks.h"

enum { MAX_FAN_STRIPS = 16 };

bool bn_slant_strip(BnStrip *slanted, const BnStrip *strip, double tangent, BnLinkFinder *finder,
                    const BnBlockResults *edges) {
    BnVec2 outward = bn_open_edge(edges, strip->top_edge.ref)->outward;
    if (!bn_strip_along(slanted, strip, bn_unit2(bn_along2(outward, bn_left2(outward), tangent)),
                        finder, edges))
        return false;
    bn_finder_look(finder,
                   bn_rect_union(bn_segment_rect(slanted->top), bn_segment_rect(slanted->foot)));
    return true;
}

BnFan bn_start_fan(const BnStrip *strip, double fraction, bool moves_top, int end) {
    BnFan fan = {*strip, moves_top, end, 0};
    fan.last.kind = BN_STRIP_FAN;
    fan.last.top.b = bn_segment_at(strip->top, fraction);
    fan.last.foot.b = bn_segment_at(strip->foot, fraction);
    return fan;
}

/* Moves along a ledge stand for each other, so a fan does not take it past a door, or into water.
 */
static bool are_alike(const BnNavmesh *navmesh, int polygon, int other) {
    return (bn_navmesh_polygon(navmesh, polygon)->water == BN_SWIM) ==
               (bn_navmesh_polygon(navmesh, other)->water == BN_SWIM) &&
           bn_doors_over(navmesh, bn_navmesh_ref(navmesh, polygon), 0) ==
               bn_doors_over(navmesh, bn_navmesh_ref(navmesh, other), 0);
}

/* False unless the last strip went all the way to the end of its edge, and another edge follows. */
static bool take_next_edge(BnFan *fan, const BnNavmesh *navmesh, const BnBlockResults *edges) {
    BnStrip *strip = &fan->last;
    BnBlockRef *ref = fan->moves_top ? &strip->top_edge.ref : &strip->foot_edge;
    const BnOpenEdge *edge = bn_open_edge(edges, *ref);
    if (!bn_within2(fan->moves_top ? strip->top.b : strip->foot.b,
                    fan->end ? edge->segment.b : edge->segment.a, BN_TOL_SHARED))
        return false;
    *ref = bn_open_edge_beside(navmesh, edges, *ref, fan->end);
    if (ref->slot < 0 || !fan->moves_top) return ref->slot >= 0;
    strip->top_edge.start += fan->end ? edge->length : -bn_open_edge(edges, *ref)->length;
    return are_alike(navmesh, strip->top_polygon, bn_open_edge_polygon(navmesh, edges, *ref));
}

/* The part of an edge from a point on it towards one end, as far as a circle. */
static BnSegment part_within_reach(BnSegment edge, BnVec2 from, int end, BnVec2 centre,
                                   double radius) {
    BnSegment part = {bn_segment_nearest(edge, from), end ? edge.b : edge.a};
    BnVec2 along = bn_sub2(part.b, part.a), offset = bn_sub2(part.a, centre);
    double whole = bn_dot2(along, along), aside = bn_cross2(along, offset);
    double square = radius * radius * whole - aside * aside;
    double last = square > 0 ? (sqrt(square) - bn_dot2(offset, along)) / whole : 0;
    return last < 1 ? (BnSegment){part.a, bn_segment_at(part, bn_max(last, 0))} : part;
}

bool bn_advance_fan(BnFan *fan, BnLinkFinder *finder, const BnBlockResults *edges) {
    const BnNavmesh *navmesh = finder->navmesh;
    if (fan->n_strips == MAX_FAN_STRIPS ||
        (fan->n_strips++ && !take_next_edge(fan, navmesh, edges)))
        return false;
    BnStrip *strip = &fan->last;
    const BnOpenEdge *own = bn_open_edge(edges, strip->top_edge.ref),
                     *other = bn_open_edge(edges, strip->foot_edge),
                     *along = fan->moves_top ? own : other;
    BnSegment *moving = fan->moves_top ? &strip->top : &strip->foot,
              *fixed = fan->moves_top ? &strip->foot : &strip->top;
    double setback = own->setback + other->setback;
    fixed->a = fixed->b;
    if (bn_dot2(bn_sub2(fixed->a, moving->b), along->outward) <= BN_TOL_EDGE) return false;
    *moving = part_within_reach(along->segment, moving->b, fan->end, fixed->a,
                                navmesh->agent->profile.jump_distance + setback);
    bn_finder_look(finder, bn_segment_rect(along->segment));
    strip->gaps[0] = bn_distance2(moving->a, fixed->a) - setback;
    strip->gaps[1] = bn_distance2(moving->b, fixed->a) - setback;
    bn_complete_strip(strip, finder, edges);
    return true;
}

bool bn_turn_corner(BnStrip *strip, bool at_top, const BnNavmesh *navmesh,
                    const BnBlockResults *edges) {
    BnFan fan = {*strip, at_top, 1, 0};
    if (strip->kind != BN_STRIP_CORNER || !take_next_edge(&fan, navmesh, edges)) return false;
    *strip = fan.last;
    return true;
}
