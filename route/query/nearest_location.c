/* Finds the nearest location on the navmesh, by searching the spatial index in ever larger
 * squares. */
#include "route/query/queries.h"

/* u. Half the side of the first square that is searched. */
#define FIRST_REACH 64.0

static BnSpot nearest_within(const BnMesh *mesh, BnVec3 point, double radius) {
    BnSpot best = {-1, point};
    BnVec2 at = bn_xy(point);
    double least = radius + BN_TOL_LIMIT;
    BN_INDEX_EACH (lane, &mesh->index, bn_rect_grown((BnRect){at, at}, least)) {
        BnSpot spot = bn_mesh_spot(mesh, lane, bn_polygon_nearest(mesh->quilt.shapes.at[lane], at));
        double distance = bn_length3(bn_sub3(spot.at, point));
        if (distance >= least) continue;
        best = spot;
        least = distance;
    }
    return best;
}

BnSpot bn_nearest_spot(const BnMesh *mesh, BnVec3 point, double radius) {
    radius = bn_min(radius, 2 * BN_VOID_HEIGHT);
    double reach = FIRST_REACH;
    for (;;) {
        BnSpot spot = nearest_within(mesh, point, bn_min(reach, radius));
        if (spot.lane >= 0 || reach >= radius) return spot;
        reach *= 4;
    }
}
