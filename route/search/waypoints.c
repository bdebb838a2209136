/* Walks a straightened corridor to make waypoints with heights, leaves out collinear ones, and sums
 * the length and the cost. */
#include "route/search/waypoints.h"

#include "route/search/bypass.h"
#include "route/search/funnel.h"

enum { USUAL_POINTS = 32, MOST_SIDESTEPS = 4 };

typedef struct Tracer {
    const BnNavmesh *mesh;
    BnRoute route;
    BN_LIST(BnWaypoint) points;
    BN_LIST(BnLink) links;
    BnArena *arena;
} Tracer;

static bool is_between(BnVec3 before, BnVec3 point, BnVec3 after) {
    BnVec3 first = bn_sub3(point, before), second = bn_sub3(after, point);
    BnVec3 aside = bn_cross3(first, second), whole = bn_sub3(after, before);
    return bn_dot3(first, second) > 0 &&
           bn_dot3(aside, aside) <= BN_TOL_CUT * BN_TOL_CUT * bn_dot3(whole, whole);
}

static bool is_same_place(BnVec3 a, BnVec3 b) {
    BnVec3 apart = bn_sub3(a, b);
    return bn_dot3(apart, apart) <= BN_TOL_SHARED * BN_TOL_SHARED;
}

static void add_point(Tracer *tracer, int lane, BnVec3 at) {
    const BnNavPolygon *own = bn_navmesh_polygon(tracer->mesh, lane);
    BnWaypoint *points = tracer->points.at;
    int count = tracer->points.count;
    if (count && points[count - 1].link < 0) {
        const BnWaypoint *last = &points[count - 1];
        if (is_same_place(last->at, at) ||
            (count > 1 && last[-1].link < 0 && last[-1].crouched == last->crouched &&
             last[-1].water == last->water && is_between(last[-1].at, last->at, at)))
            tracer->points.count--;
    }
    /* The vertical move into deep water counts as swimming. */
    if (own->water == BN_SWIM && count && tracer->points.count == count &&
        points[count - 1].link < 0)
        points[count - 1].water = BN_SWIM;
    BN_PUSH(tracer->arena, tracer->points, (BnWaypoint){at, own->crouched, own->water, -1});
    const BnCell *cell = bn_navmesh_cell(tracer->mesh, lane);
    double headroom = bn_field_at(bn_field_sub(cell->ceiling, cell->floor), bn_xy(at));
    if (!bn_cell_has_sky(cell) && headroom < tracer->route.lowest.value - BN_TOL_SHARED)
        tracer->route.lowest = (BnRouteMinimum){headroom, at};
}

static void go(Tracer *tracer, int lane, BnVec2 from, BnVec2 to) {
    add_point(tracer, lane, bn_navmesh_location(tracer->mesh, lane, from).at);
    add_point(tracer, lane, bn_navmesh_location(tracer->mesh, lane, to).at);
    const BnNavPolygon *own = bn_navmesh_polygon(tracer->mesh, lane);
    double length = bn_walk_length(own, from, to);
    tracer->route.length += length;
    tracer->route.cost += own->cost * length;
}

/* Crosses a portal edge. A crack or bevel there costs as the polygon before it does. Returns where
 * the next polygon is entered. */
static BnVec2 go_through(Tracer *tracer, const BnLeg *leg) {
    const BnPortalEdge *door = &tracer->mesh->quilt.doors.at[leg->door];
    if (!bn_portal_edge_has_crack(door)) return leg->exit;
    BnSegment far = bn_portal_edge_far(door);
    BnVec2 way = bn_sub2(leg[1].exit, leg->exit);
    double a = bn_cross2(way, bn_sub2(far.a, leg->exit)),
           b = bn_cross2(way, bn_sub2(far.b, leg->exit));
    BnVec2 entry = a < b ? bn_segment_at(far, bn_clamp(a / (a - b), 0, 1))
                         : bn_segment_nearest(far, leg->exit);
    double length = bn_distance2(leg->exit, entry);
    tracer->route.length += length;
    tracer->route.cost += length * bn_navmesh_polygon(tracer->mesh, leg->lane)->cost;
    return entry;
}

static BnVec2 take_link(Tracer *tracer, const BnOffMeshLink *hop) {
    tracer->points.at[tracer->points.count - 1].link = tracer->links.count;
    BN_PUSH(tracer->arena, tracer->links, hop->link);
    tracer->route.length += hop->length;
    tracer->route.cost += hop->cost;
    return bn_xy(hop->link.to);
}

static BnVec3 on_ground(const BnNavmesh *mesh, BnLocation spot) {
    return bn_with_z(bn_xy(spot.at),
                     bn_field_at(bn_navmesh_cell(mesh, spot.lane)->floor, bn_xy(spot.at)));
}

BnRoute bn_route_from_corridor(const BnNavmesh *mesh, BnCorridor corridor, BnLocation start,
                               BnLocation goal, BnArena *arena, BnArena *scratch) {
    Tracer tracer = {.mesh = mesh,
                     .route = {.narrowest.value = INFINITY, .lowest.value = INFINITY},
                     .arena = arena};
    BnVec2 at = bn_xy(start.at);
    BN_RESERVE(arena, tracer.points, USUAL_POINTS);
    bn_straighten_corridor(mesh, at, &corridor, scratch);
    for (int i = 0; i < MOST_SIDESTEPS && bn_bypass_stuck_bends(mesh, at, &corridor, scratch); i++)
        bn_straighten_corridor(mesh, at, &corridor, scratch);
    add_point(&tracer, start.lane, on_ground(mesh, start));
    for (const BnLeg *leg = corridor.at; leg < corridor.at + corridor.count; leg++) {
        go(&tracer, leg->lane, at, leg->exit);
        if (leg->door >= 0) at = go_through(&tracer, leg);
        if (leg->hop >= 0) at = take_link(&tracer, &mesh->hops.at[leg->hop]);
    }
    add_point(&tracer, goal.lane, on_ground(mesh, goal));
    if (tracer.points.count == 1) BN_PUSH(arena, tracer.points, tracer.points.at[0]);
    tracer.route.found = true;
    tracer.route.points = tracer.points.at;
    tracer.route.n_points = tracer.points.count;
    tracer.route.links = tracer.links.at;
    tracer.route.n_links = tracer.links.count;
    return tracer.route;
}
