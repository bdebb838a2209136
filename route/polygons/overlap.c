/* Projects each edge that is nearly collinear with the segment on to it. */
#include "route/polygons/overlap.h"

BnRange bn_edge_overlap_within(BnPolygon shape, BnSegment segment, bool same_direction,
                               double within) {
    BnVec2 along = bn_sub2(segment.b, segment.a);
    double square = bn_dot2(along, along), tolerance = within * sqrt(square);
    BnRange found = BN_RANGE_EMPTY;
    double next = shape.count ? bn_cross2(along, bn_sub2(shape.points[0], segment.a)) : 0;
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        double first = next;
        next = bn_cross2(along, bn_sub2(edge.b, segment.a));
        /* Most edges lie to one side of the segment, or cross it steeply. */
        int is_aside = bn_max(bn_min(first, next), -bn_max(first, next)) > tolerance;
        int is_steep = 2 * fabs(next - first) >=
                       (same_direction ? 1 : -1) * bn_dot2(bn_sub2(edge.b, edge.a), along);
        if (is_aside | is_steep) continue;
        BnVec2 a = bn_sub2(same_direction ? edge.a : edge.b, segment.a);
        BnVec2 b = bn_sub2(same_direction ? edge.b : edge.a, segment.a);
        BnRange own = {bn_dot2(a, along), bn_dot2(b, along)};
        BnRange common = bn_range_common(own, (BnRange){0, square});
        if (bn_range_is_empty(common)) continue;
        double aside = bn_cross2(along, a),
               drift = (bn_cross2(along, b) - aside) / bn_range_size(own);
        if (fabs(aside + drift * (common.low - own.low)) <= tolerance &&
            fabs(aside + drift * (common.high - own.low)) <= tolerance)
            found = bn_range_hull(found, (BnRange){common.low / square, common.high / square});
    }
    return found;
}
