/* Finds the nearest location on the navmesh, by searching the spatial index in ever larger
 * squares. */
#include "route/query/queries.h"

/* u. Half the side of the first square that is searched. */
#define FIRST_REACH 64.0

static BnLocation nearest_within(const BnNavmesh *mesh, BnVec3 point, double radius) {
    BnLocation best = {-1, point};
    BnVec2 at = bn_xy(point);
    double least = radius + BN_TOL_LIMIT;
    BN_INDEX_EACH (lane, &mesh->index, bn_rect_grown((BnRect){at, at}, least)) {
        BnLocation spot =
            bn_navmesh_location(mesh, lane, bn_polygon_nearest(mesh->quilt.shapes.at[lane], at));
        double distance = bn_length3(bn_sub3(spot.at, point));
        if (distance >= least) continue;
        best = spot;
        least = distance;
    }
    return best;
}

BnLocation bn_nearest_location(const BnNavmesh *mesh, BnVec3 point, double radius) {
    radius = bn_min(radius, 2 * BN_VOID_HEIGHT);
    double reach = FIRST_REACH;
    for (;;) {
        BnLocation spot = nearest_within(mesh, point, bn_min(reach, radius));
        if (spot.lane >= 0 || reach >= radius) return spot;
        reach *= 4;
    }
}
