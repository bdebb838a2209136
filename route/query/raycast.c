/* Casts a ray along the navmesh, from polygon to polygon through the portal edges that it
 * touches. */
#include "route/query/queries.h"

typedef struct Stay {
    int lane;
    double entry; /* the fraction of the ray at which it enters the polygon */
} Stay;

typedef struct Walk {
    const BnNavmesh *mesh;
    BnSegment way;
    double slack; /* BN_TOL_EDGE, as a fraction of the ray */
    BN_LIST(Stay) stays;
    bool *seen;
} Walk;

/* The first fraction from `entry` on at which the ray touches a portal edge, or -1. */
static double share_at_door(const Walk *walk, const BnPortalEdge *door, double entry) {
    BnSegment ahead = bn_segment_part(walk->way, (BnRange){entry, 1});
    BnSegment gap = bn_segments_gap(ahead, door->segment);
    return bn_within2(gap.a, gap.b, BN_TOL_LIMIT / 2) ? bn_segment_fraction(walk->way, gap.a) : -1;
}

/* Every portal edge that the ray touches is followed, since it may run through a vertex or along an
 * edge. */
static void leave_lane(Walk *walk, Stay stay, BnArena *scratch) {
    const BnAdjacency *quilt = &walk->mesh->quilt;
    for (int i = quilt->first_door[stay.lane]; i < quilt->first_door[stay.lane + 1]; i++) {
        const BnPortalEdge *door = &quilt->doors.at[i];
        if (walk->seen[door->to]) continue;
        double share = share_at_door(walk, door, bn_max(stay.entry - walk->slack, 0));
        if (share < -walk->slack) continue;
        walk->seen[door->to] = true;
        BN_PUSH(scratch, walk->stays, (Stay){door->to, bn_clamp(share, 0, 1)});
    }
}

static bool is_on(const BnNavmesh *mesh, int lane, BnCellLocation ground) {
    double z = bn_field_at(bn_navmesh_cell(mesh, lane)->floor, bn_xy(ground.at));
    return ground.cell >= 0 && bn_at_most(fabs(z - ground.at.z), mesh->walker->profile.step);
}

BnStraightWalk bn_walk_straight(const BnNavmesh *mesh, BnLocation start, BnVec3 to,
                                BnArena *scratch) {
    BnCellLocation goal = bn_ground_under(mesh->walker, to);
    BnSegment way = {bn_xy(start.at), bn_xy(to)};
    if (bn_within2(way.a, way.b, BN_TOL_EDGE))
        return (BnStraightWalk){is_on(mesh, start.lane, goal), 1, start.at};
    Walk walk = {mesh, way, BN_TOL_EDGE / bn_segment_length(way),
                 .seen = BN_NEW0(scratch, bool, mesh->lanes.count)};
    BnStraightWalk result = {false, 0, start.at};
    walk.seen[start.lane] = true;
    BN_PUSH(scratch, walk.stays, (Stay){start.lane, 0});
    for (int next = 0; next < walk.stays.count && !result.is_clear; next++) {
        Stay stay = walk.stays.at[next];
        BnPolygon shape = mesh->quilt.shapes.at[stay.lane];
        BnRange over = bn_polygon_crossing(shape, way, BN_TOL_LIMIT / 2);
        if (bn_range_is_empty(over) || over.high < stay.entry - walk.slack) continue;
        if (over.high >= result.share) {
            BnVec2 stop = bn_polygon_nearest(shape, bn_segment_at(way, over.high));
            result = (BnStraightWalk){over.high == 1 && is_on(mesh, stay.lane, goal), over.high,
                                      bn_navmesh_location(mesh, stay.lane, stop).at};
        }
        stay.entry = bn_max(stay.entry, over.low);
        leave_lane(&walk, stay, scratch);
    }
    return result;
}
