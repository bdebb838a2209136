/* Tests against one polygon's outline, which the queries of surface.h share. */
#pragma once

#include "route/query/surface.h"

/* False on the outline itself, so that a polygon with no area holds nothing. */
static inline bool bn_is_well_inside(BnPolygon shape, BnVec2 at) {
    double least = INFINITY;
    for (int i = 0, last = shape.count - 1; i < shape.count; last = i++)
        least = bn_min(least, bn_cross2(bn_sub2(shape.points[i], shape.points[last]),
                                        bn_sub2(at, shape.points[last])));
    return least > 0;
}

/* Lists the walls of one polygon that face a point and come within `radius` of it. */
typedef struct BnWallScan {
    const BnNavmesh *navmesh;
    BnPolygon shape;
    BnPortalEdges portals;
    BnVec2 centre;
    double radius;
    int edge;
    double done; /* u along that edge */
} BnWallScan;

static inline BnWallScan bn_scan_walls(const BnNavmesh *navmesh, BnBlockRef polygon, BnVec2 centre,
                                       double radius) {
    return (BnWallScan){navmesh, bn_navmesh_at(navmesh, polygon)->shape,
                        bn_navmesh_portals(navmesh, polygon), centre, .radius = radius};
}

bool bn_next_wall(BnWallScan *scan, BnSegment *wall);
