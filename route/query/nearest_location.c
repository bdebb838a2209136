/* Finds the nearest location on the navmesh, by searching the spatial index in ever larger
 * squares. */
#include "route/query/queries.h"

/* u. Half the side of the first square that is searched. */
#define FIRST_RADIUS 64.0

static BnLocation nearest_within(const BnNavmesh *navmesh, BnVec3 point, double radius) {
    BnLocation best = {-1, point};
    BnVec2 at = bn_xy(point);
    double least = radius + BN_TOL_LIMIT;
    BN_EACH_POLYGON (scan, navmesh, bn_rect_grown((BnRect){at, at}, least)) {
        int polygon = scan.polygon;
        BnLocation location = bn_navmesh_location(
            navmesh, polygon, bn_polygon_nearest(bn_navmesh_polygon(navmesh, polygon)->shape, at));
        double distance = bn_length3(bn_sub3(location.at, point));
        if (distance >= least) continue;
        best = location;
        least = distance;
    }
    return best;
}

BnLocation bn_nearest_location(const BnNavmesh *navmesh, BnVec3 point, double radius) {
    radius = bn_min(radius, 2 * BN_VOID_HEIGHT);
    double search_radius = FIRST_RADIUS;
    for (;;) {
        BnLocation location = nearest_within(navmesh, point, bn_min(search_radius, radius));
        if (location.polygon >= 0 || search_radius >= radius) return location;
        search_radius *= 4;
    }
}
