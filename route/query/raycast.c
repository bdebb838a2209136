/* Casts a ray along the navmesh, from polygon to polygon through the portal edges that it
 * touches. */
#include "route/query/queries.h"

typedef struct Visit {
    int polygon;
    double entry; /* the fraction of the ray at which it enters the polygon */
} Visit;

typedef struct Raycast {
    const BnNavmesh *navmesh;
    BnSegment ray;
    double slack; /* BN_TOL_EDGE, as a fraction of the ray */
    BN_LIST(Visit) visits;
    BnIntMap seen; /* its keys are the polygons of the visits */
} Raycast;

/* The first fraction from `entry` on at which the ray touches a portal edge, or -1. */
static double fraction_at_portal(const Raycast *cast, const BnPortalEdge *portal, double entry) {
    BnSegment ahead = bn_segment_part(cast->ray, (BnRange){entry, 1});
    BnSegment gap = bn_segments_gap(ahead, portal->segment);
    return bn_within2(gap.a, gap.b, BN_TOL_LIMIT / 2) ? bn_segment_fraction(cast->ray, gap.a) : -1;
}

static void add_visit(Raycast *cast, Visit visit, BnArena *scratch) {
    bn_int_map_add(&cast->seen, (uint64_t)visit.polygon, 0, scratch);
    BN_PUSH(scratch, cast->visits, visit);
}

/* Every portal edge that the ray touches is followed, since it may run through a vertex or along an
 * edge. */
static void visit_neighbours(Raycast *cast, Visit visit, BnArena *scratch) {
    const BnNavmesh *navmesh = cast->navmesh;
    BnPortalEdges portals = bn_navmesh_portals(navmesh, bn_navmesh_ref(navmesh, visit.polygon));
    for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++) {
        int to = bn_navmesh_index(navmesh, portal->to);
        if (bn_int_map_find(&cast->seen, (uint64_t)to) ||
            bn_navmesh_at(navmesh, portal->to)->is_closed)
            continue;
        double fraction = fraction_at_portal(cast, portal, bn_max(visit.entry - cast->slack, 0));
        if (fraction < -cast->slack) continue;
        add_visit(cast, (Visit){to, bn_clamp(fraction, 0, 1)}, scratch);
    }
}

static bool is_on(const BnNavmesh *navmesh, int polygon, BnCellLocation ground) {
    double z = bn_field_at(bn_navmesh_region(navmesh, polygon)->floor, bn_xy(ground.at));
    return ground.cell >= 0 && bn_at_most(fabs(z - ground.at.z), navmesh->agent->profile.step);
}

BnStraightWalk bn_walk_straight(const BnNavmesh *navmesh, BnLocation start, BnVec3 to,
                                BnArena *scratch) {
    BnCellLocation goal = bn_ground_left(navmesh, bn_ground_under(navmesh->agent, to), scratch);
    BnSegment ray = {bn_xy(start.at), bn_xy(to)};
    if (bn_within2(ray.a, ray.b, BN_TOL_EDGE))
        return (BnStraightWalk){is_on(navmesh, start.polygon, goal), 1, start.at};
    Raycast cast = {navmesh, ray, .slack = BN_TOL_EDGE / bn_segment_length(ray)};
    BnStraightWalk result = {false, 0, start.at};
    add_visit(&cast, (Visit){start.polygon, 0}, scratch);
    for (int next = 0; next < cast.visits.count && !result.is_clear; next++) {
        Visit visit = cast.visits.at[next];
        BnPolygon shape = bn_navmesh_polygon(navmesh, visit.polygon)->shape;
        BnRange over = bn_polygon_crossing(shape, ray, BN_TOL_LIMIT / 2);
        if (bn_range_is_empty(over) || over.high < visit.entry - cast.slack) continue;
        if (over.high >= result.fraction) {
            BnVec2 stop = bn_polygon_nearest(shape, bn_segment_at(ray, over.high));
            result =
                (BnStraightWalk){over.high == 1 && is_on(navmesh, visit.polygon, goal), over.high,
                                 bn_navmesh_location(navmesh, visit.polygon, stop).at};
        }
        visit.entry = bn_max(visit.entry, over.low);
        visit_neighbours(&cast, visit, scratch);
    }
    return result;
}
