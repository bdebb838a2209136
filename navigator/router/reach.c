/* Answers the reach query: which polygons of the navmesh an agent can get to from one point, its
 * traps and near misses, and whether it can touch a given box. It rests on one bottleneck search
 * from that point. */
#include "navigator/router/router_private.h"
#include "route/diagnose/near_misses.h"
#include "route/diagnose/traps.h"
#include "route/query/locate.h"

struct BnReach {
    BnRouter *router;
    BnReachSummary summary;
    BnBottleneckSearch search;
    BnArena arena;
};

typedef struct ReachQuery {
    BnReach *reach;
    const BnBottleneckGraph *bottlenecks;
    BnVec3 from;
    const BnBox *exits;
    int n_exits;
} ReachQuery;

static BnZone zone_of(BnBox box, BnVec2 corners[4]) {
    return (BnZone){bn_polygon_of_rect(bn_rect_grown(bn_box_rect(box), BN_TOL_LIMIT), corners),
                    {box.low.z, box.high.z}};
}

static BnLocations locations_touching(const BnNavmesh *navmesh, BnZone zone, BnArena *scratch) {
    return bn_locations_touching(navmesh, zone, 1, navmesh->agent->profile.jump_height, scratch);
}

/* Whether the body touches the zone on an off-mesh link, as it rises, crosses or falls. */
static bool link_touches(const BnAgentSpace *agent, const BnLink *link, BnZone zone, BnRect near) {
    if (link->kind == BN_LINK_TELEPORT || link->kind == BN_LINK_CUSTOM) return false;
    BnSegment segment = {bn_xy(link->from), bn_xy(link->to)};
    if (!bn_rects_meet(bn_segment_rect(segment), near)) return false;
    BnVec2 nearest = bn_segment_nearest(segment, bn_polygon_centre(zone.outline));
    double apex = link->kind == BN_LINK_JUMP
                      ? bn_max(link->from.z + agent->profile.jump_height, link->crest)
                      : link->crest;
    return bn_body_touches(
               agent, bn_with_z(segment.a, bn_clamp(zone.heights.low, link->from.z, link->crest)),
               zone) ||
           bn_body_touches(agent, bn_with_z(nearest, bn_clamp(zone.heights.low, link->crest, apex)),
                           zone) ||
           bn_body_touches(
               agent, bn_with_z(segment.b, bn_clamp(zone.heights.low, link->to.z, link->crest)),
               zone);
}

static void mark_exit(const BnNavmesh *navmesh, BnBox exit, bool *is_exit, BnArena *scratch) {
    BnVec2 corners[4];
    BnZone zone = zone_of(exit, corners);
    BnLocations locations = locations_touching(navmesh, zone, scratch);
    for (int i = 0; i < locations.count; i++) is_exit[locations.at[i].polygon] = true;
}

static void find_reach(void *context, BnArena *arena, BnArena *scratch) {
    const ReachQuery *query = context;
    BnReach *reach = query->reach;
    const BnNavmesh *navmesh = reach->router->navmesh;
    BnCellLocation ground = bn_ground_under(navmesh->agent, query->from);
    BnLocation start = bn_snap_to_navmesh(navmesh, ground, true, scratch);
    bool *reached = BN_NEW0(arena, bool, navmesh->counts.polygons);
    reach->summary = (BnReachSummary){.start = query->from, .polygons = reached};
    if (start.polygon < 0) return;
    reach->search = bn_bottleneck_search(navmesh, query->bottlenecks, ground, start.polygon, arena);
    double area = 0;
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        reached[i] = reach->search.polygons[i].ratio == 0;
        if (reached[i]) area += bn_polygon_area(bn_navmesh_polygon(navmesh, i)->shape);
    }
    bool *is_exit = BN_NEW0(scratch, bool, navmesh->counts.polygons);
    is_exit[start.polygon] = true;
    for (int i = 0; i < query->n_exits; i++) mark_exit(navmesh, query->exits[i], is_exit, scratch);
    BnTraps traps = bn_find_traps(navmesh, reached, is_exit, scratch);
    BnNearMisses misses = bn_find_near_misses(&reach->search, arena);
    reach->summary = (BnReachSummary){
        true,      start.at,    area,        reached, BN_COPY(arena, traps.at, traps.count),
        misses.at, traps.count, misses.count};
}

BnReach *bn_router_reach(BnRouter *router, BnVec3 from, const BnBox *exits, int n_exits,
                         GError **error) {
    BnReach *reach = g_new0(BnReach, 1);
    reach->router = bn_router_ref(router);
    ReachQuery query = {reach, bn_router_bottleneck_graph(router, error), from, exits, n_exits};
    if (query.bottlenecks && bn_run_task(find_reach, &query, &reach->arena, error)) return reach;
    bn_reach_free(reach);
    return NULL;
}

void bn_reach_free(BnReach *reach) {
    if (!reach) return;
    bn_arena_free(&reach->arena);
    bn_router_unref(reach->router);
    g_free(reach);
}

const BnReachSummary *bn_reach_summary(const BnReach *reach) {
    return &reach->summary;
}

typedef struct Touch {
    const BnReach *reach;
    BnBox box;
    bool touches;
    BnBlocker blocker;
} Touch;

static void find_touch(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Touch *touch = context;
    const BnBottleneckSearch *search = &touch->reach->search;
    const BnNavmesh *navmesh = search->navmesh;
    BnVec2 corners[4];
    BnZone zone = zone_of(touch->box, corners);
    BnLocations locations = locations_touching(navmesh, zone, scratch);
    BnRect near = bn_rect_grown(bn_box_rect(touch->box), navmesh->agent->profile.width);
    const BnLocation *best = NULL;
    for (const BnLocation *location = locations.at; location < locations.at + locations.count;
         location++)
        if (!best ||
            search->polygons[location->polygon].ratio < search->polygons[best->polygon].ratio)
            best = location;
    touch->touches = best && search->polygons[best->polygon].ratio == 0;
    for (int i = 0; !touch->touches && i < navmesh->counts.links; i++) {
        const BnOffMeshLink *link = bn_navmesh_link(navmesh, i);
        touch->touches = search->polygons[bn_navmesh_index(navmesh, link->from)].ratio == 0 &&
                         bn_link_is_open(navmesh, link) &&
                         link_touches(navmesh->agent, &link->link, zone, near);
    }
    if (touch->touches) return;
    BnCellLocation ground =
        best ? bn_navmesh_cell_location(navmesh, *best)
             : bn_ground_under(navmesh->agent,
                               bn_with_z(bn_polygon_centre(zone.outline), touch->box.low.z));
    if (ground.cell < 0) return;
    const BnMinimaxPath *path =
        best ? &search->polygons[best->polygon] : bn_minimax_path_to(search, ground);
    touch->blocker = bn_find_blocker(search, path, ground);
    /* Nothing blocks the way to the ground beneath the box, so it may hang too high to touch. */
    const BnProfile *profile = &navmesh->agent->profile;
    double above = touch->box.low.z - ground.at.z,
           max_height = profile->height + profile->jump_height;
    if (touch->blocker.reason != BN_REASON_NO_GROUND || bn_at_most(above, max_height)) return;
    touch->blocker = bn_blocker_at(BN_REASON_HIGH, ground.at);
    touch->blocker.measured = above;
    touch->blocker.limit = max_height;
}

bool bn_reach_touches(BnReach *reach, BnBox box, bool *touches, BnBlocker *blocker,
                      GError **error) {
    bool has_start = reach->summary.has_start;
    Touch touch = {
        reach, box, false,
        bn_blocker_at(BN_REASON_NO_GROUND, has_start ? bn_box_centre(box) : reach->summary.start)};
    if (has_start && !bn_run_task(find_touch, &touch, &reach->arena, error)) return false;
    *touches = touch.touches;
    if (blocker) *blocker = touch.touches ? (BnBlocker){0} : touch.blocker;
    return true;
}
