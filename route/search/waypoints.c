/* Walks a straightened corridor to make waypoints with heights, leaves out collinear ones, and sums
 * the length and the cost. */
#include "route/search/waypoints.h"

#include "route/search/bypass.h"
#include "route/search/funnel.h"
#include "route/search/slide.h"

enum { MAX_BYPASSES = 4 };

typedef struct Builder {
    const BnNavmesh *navmesh;
    BnRoute route;
    BN_LIST(BnWaypoint) points;
    BN_LIST(BnLink) links;
    BnWalk *walks;
    BnArena *arena;
} Builder;

static inline bool is_between(BnVec3 before, BnVec3 point, BnVec3 after) {
    BnVec3 first = bn_sub3(point, before), second = bn_sub3(after, point);
    BnVec3 aside = bn_cross3(first, second), whole = bn_sub3(after, before);
    return bn_dot3(first, second) > 0 &&
           bn_dot3(aside, aside) <= BN_TOL_CUT * BN_TOL_CUT * bn_dot3(whole, whole);
}

static bool is_same_place(BnVec3 a, BnVec3 b) {
    BnVec3 apart = bn_sub3(a, b);
    return bn_dot3(apart, apart) <= BN_TOL_SHARED * BN_TOL_SHARED;
}

static inline void add_point(Builder *builder, const BnNavPolygon *own, BnVec3 at) {
    BnWaypoint *points = builder->points.at;
    int count = builder->points.count;
    if (count && points[count - 1].link < 0) {
        const BnWaypoint *last = &points[count - 1];
        if (is_same_place(last->at, at) ||
            (count > 1 && last[-1].link < 0 && last[-1].crouched == last->crouched &&
             last[-1].water == last->water && is_between(last[-1].at, last->at, at)))
            builder->points.count--;
    }
    /* The vertical move into deep water counts as swimming. */
    if (own->water == BN_SWIM && count && builder->points.count == count &&
        points[count - 1].link < 0)
        points[count - 1].water = BN_SWIM;
    BN_PUSH(builder->arena, builder->points, (BnWaypoint){at, own->crouched, own->water, -1});
}

static void add_walk(Builder *builder, const BnLeg *leg, const BnNavPolygon *own, BnVec2 from) {
    builder->walks[builder->route.n_walks++] =
        (BnWalk){{from, leg->exit}, bn_navmesh_index(builder->navmesh, leg->polygon)};
    double length = bn_walk_length(own, from, leg->exit);
    builder->route.length += length;
    builder->route.cost += own->cost * length;
}

static inline void add_point_on(Builder *builder, const BnNavPolygon *own, BnVec2 at) {
    add_point(builder, own, bn_with_z(at, bn_field_at(own->height, at)));
}

/* Crosses a portal edge. A crack or bevel there costs as the polygon before it does. Returns where
 * the next polygon is entered. */
static BnVec2 cross_portal(Builder *builder, const BnLeg *leg) {
    const BnPortalEdge *portal = leg->portal;
    if (!bn_portal_edge_has_crack(portal)) return leg->exit;
    BnSegment far = bn_portal_edge_far(portal);
    BnVec2 way = bn_sub2(leg[1].exit, leg->exit);
    double a = bn_cross2(way, bn_sub2(far.a, leg->exit)),
           b = bn_cross2(way, bn_sub2(far.b, leg->exit));
    BnVec2 entry = a < b ? bn_segment_at(far, bn_clamp(a / (a - b), 0, 1))
                         : bn_segment_nearest(far, leg->exit);
    double length = bn_distance2(leg->exit, entry);
    builder->route.length += length;
    builder->route.cost += length * bn_navmesh_at(builder->navmesh, leg->polygon)->cost;
    return entry;
}

static BnVec2 take_link(Builder *builder, const BnOffMeshLink *off_mesh) {
    builder->points.at[builder->points.count - 1].link = builder->links.count;
    BN_PUSH(builder->arena, builder->links, off_mesh->link);
    builder->route.length += off_mesh->length;
    builder->route.cost += bn_link_cost(builder->navmesh, off_mesh);
    return bn_xy(off_mesh->link.to);
}

static BnVec3 on_ground(const BnNavmesh *navmesh, BnLocation location) {
    return bn_with_z(
        bn_xy(location.at),
        bn_field_at(bn_navmesh_region(navmesh, location.polygon)->floor, bn_xy(location.at)));
}

static bool are_alike(const BnNavPolygon *a, const BnNavPolygon *b) {
    return (a->height.base == b->height.base) & (a->height.gradient.x == b->height.gradient.x) &
           (a->height.gradient.y == b->height.gradient.y) & (a->crouched == b->crouched) &
           (a->water == b->water);
}

static bool turns_at(BnVec2 before, BnVec2 point, BnVec2 after) {
    BnVec2 first = bn_sub2(point, before), second = bn_sub2(after, point),
           whole = bn_sub2(after, before);
    double aside = bn_cross2(first, second);
    return (aside * aside > BN_TOL_CUT * BN_TOL_CUT * bn_dot2(whole, whole)) ||
           (bn_dot2(first, second) < 0);
}

/* Most portal edges are crossed in a straight line on to like ground, and need no point. */
static void add_legs(Builder *builder, const BnCorridor *corridor, BnVec2 at) {
    const BnNavPolygon *own = bn_navmesh_at(builder->navmesh, corridor->at->polygon), *next;
    add_point_on(builder, own, at);
    for (const BnLeg *leg = corridor->at; leg->portal || leg->link; leg++, own = next) {
        next = bn_navmesh_at(builder->navmesh, leg[1].polygon);
        bool runs_on =
            leg->portal && !bn_portal_edge_has_crack(leg->portal) && are_alike(own, next);
        bool turns = leg->bends | turns_at(bn_xy(builder->points.at[builder->points.count - 1].at),
                                           leg->exit, leg[1].exit);
        if (runs_on & !turns & (leg->polygon.slot == leg[1].polygon.slot) &
            (own->region == next->region))
            continue;
        add_walk(builder, leg, own, at);
        at = leg->exit;
        if (!runs_on | turns) add_point_on(builder, own, at);
        if (runs_on) continue;
        at = leg->portal ? cross_portal(builder, leg) : take_link(builder, leg->link);
        add_point_on(builder, next, at);
    }
    const BnLeg *last = &corridor->at[corridor->count - 1];
    add_walk(builder, last, own, at);
    add_point_on(builder, own, last->exit);
}

BnRoute bn_route_from_corridor(const BnNavmesh *navmesh, BnCorridor corridor, BnLocation start,
                               BnLocation goal, BnArena *arena, BnArena *scratch) {
    Builder builder = {.navmesh = navmesh,
                       .route = {.narrowest.value = INFINITY, .lowest.value = INFINITY},
                       .arena = arena};
    BnVec2 at = bn_xy(start.at);
    BN_RESERVE(arena, builder.points, corridor.count + 4);

    bn_straighten_corridor(navmesh, at, &corridor, scratch);
    for (int i = 0; i < MAX_BYPASSES && bn_bypass_stuck_bends(navmesh, at, &corridor, scratch); i++)
        bn_straighten_corridor(navmesh, at, &corridor, scratch);
    bn_slide_links(navmesh, at, &corridor, scratch);
    builder.route.walks = builder.walks = BN_NEW(arena, BnWalk, corridor.count);
    add_point(&builder, bn_navmesh_polygon(navmesh, start.polygon), on_ground(navmesh, start));
    add_legs(&builder, &corridor, at);
    add_point(&builder, bn_navmesh_polygon(navmesh, goal.polygon), on_ground(navmesh, goal));
    if (builder.points.count == 1) BN_PUSH(arena, builder.points, builder.points.at[0]);
    builder.route.found = true;
    builder.route.points = builder.points.at;
    builder.route.n_points = builder.points.count;
    builder.route.links = builder.links.at;
    builder.route.n_links = builder.links.count;
    return builder.route;
}
