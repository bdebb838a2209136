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
    BnBottleneckSearch blame;
    BnArena arena;
};

typedef struct ReachQuery {
    BnReach *reach;
    const BnBottleneckGraph *maze;
    BnVec3 from;
    const BnBox *exits;
    int n_exits;
} ReachQuery;

static BnZone zone_of(BnBox box, BnVec2 corners[4]) {
    return (BnZone){bn_polygon_of_rect(bn_rect_grown(bn_box_rect(box), BN_TOL_LIMIT), corners),
                    {box.low.z, box.high.z}};
}

static BnLocations spots_touching(const BnNavmesh *mesh, BnZone zone, BnArena *scratch) {
    return bn_locations_touching(mesh, zone, 1, mesh->agent->profile.jump_height, scratch);
}

/* Whether the body touches the zone on an off-mesh link, as it rises, crosses or falls. */
static bool link_touches(const BnAgentSpace *walker, const BnLink *link, BnZone zone, BnRect near) {
    if (link->kind == BN_LINK_TELEPORT || link->kind == BN_LINK_CUSTOM) return false;
    BnSegment way = {bn_xy(link->from), bn_xy(link->to)};
    if (!bn_rects_meet(bn_segment_rect(way), near)) return false;
    BnVec2 nearest = bn_segment_nearest(way, bn_polygon_centre(zone.outline));
    double leap = link->kind == BN_LINK_JUMP
                      ? bn_max(link->from.z + walker->profile.jump_height, link->crest)
                      : link->crest;
    return bn_body_touches(walker,
                           bn_with_z(way.a, bn_clamp(zone.heights.low, link->from.z, link->crest)),
                           zone) ||
           bn_body_touches(
               walker, bn_with_z(nearest, bn_clamp(zone.heights.low, link->crest, leap)), zone) ||
           bn_body_touches(
               walker, bn_with_z(way.b, bn_clamp(zone.heights.low, link->to.z, link->crest)), zone);
}

static void mark_exit(const BnNavmesh *mesh, BnBox exit, bool *ways_out, BnArena *scratch) {
    BnVec2 corners[4];
    BnZone zone = zone_of(exit, corners);
    BnLocations spots = spots_touching(mesh, zone, scratch);
    for (int i = 0; i < spots.count; i++) ways_out[spots.at[i].polygon] = true;
}

static void find_reach(void *context, BnArena *arena, BnArena *scratch) {
    const ReachQuery *query = context;
    BnReach *reach = query->reach;
    const BnNavmesh *mesh = reach->router->mesh;
    BnCellLocation ground = bn_ground_under(mesh->agent, query->from);
    BnLocation start = bn_snap_to_navmesh(mesh, ground, true, scratch);
    bool *reached = BN_NEW0(arena, bool, mesh->polygons.count);
    reach->summary = (BnReachSummary){.start = query->from, .lanes = reached};
    if (start.polygon < 0) return;
    reach->blame = bn_bottleneck_search(mesh, query->maze, ground, start.polygon, arena);
    double area = 0;
    for (int i = 0; i < mesh->polygons.count; i++) {
        reached[i] = reach->blame.polygons[i].ratio == 0;
        if (reached[i]) area += bn_polygon_area(bn_navmesh_polygon(mesh, i)->shape);
    }
    bool *ways_out = BN_NEW0(scratch, bool, mesh->polygons.count);
    ways_out[start.polygon] = true;
    for (int i = 0; i < query->n_exits; i++) mark_exit(mesh, query->exits[i], ways_out, scratch);
    BnTraps traps = bn_find_traps(mesh, reached, ways_out, scratch);
    BnNearMisses misses = bn_find_near_misses(&reach->blame, arena);
    reach->summary = (BnReachSummary){
        true,      start.at,    area,        reached, BN_COPY(arena, traps.at, traps.count),
        misses.at, traps.count, misses.count};
}

BnReach *bn_router_reach(BnRouter *router, BnVec3 from, const BnBox *exits, int n_exits,
                         GError **error) {
    BnReach *reach = g_new0(BnReach, 1);
    reach->router = bn_router_ref(router);
    ReachQuery query = {reach, bn_router_maze(router, error), from, exits, n_exits};
    if (query.maze && bn_run_task(find_reach, &query, &reach->arena, error)) return reach;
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
    const BnBottleneckSearch *blame = &touch->reach->blame;
    const BnNavmesh *mesh = blame->navmesh;
    BnVec2 corners[4];
    BnZone zone = zone_of(touch->box, corners);
    BnLocations spots = spots_touching(mesh, zone, scratch);
    BnRect near = bn_rect_grown(bn_box_rect(touch->box), mesh->agent->profile.width);
    const BnLocation *best = NULL;
    for (const BnLocation *spot = spots.at; spot < spots.at + spots.count; spot++)
        if (!best || blame->polygons[spot->polygon].ratio < blame->polygons[best->polygon].ratio)
            best = spot;
    touch->touches = best && blame->polygons[best->polygon].ratio == 0;
    for (const BnOffMeshLink *hop = mesh->links.at;
         !touch->touches && hop < mesh->links.at + mesh->links.count; hop++)
        touch->touches = blame->polygons[hop->from].ratio == 0 &&
                         link_touches(mesh->agent, &hop->link, zone, near);
    if (touch->touches) return;
    BnCellLocation ground =
        best ? bn_navmesh_cell_location(mesh, *best)
             : bn_ground_under(mesh->agent,
                               bn_with_z(bn_polygon_centre(zone.outline), touch->box.low.z));
    if (ground.cell < 0) return;
    const BnMinimaxPath *blamed =
        best ? &blame->polygons[best->polygon] : bn_minimax_path_to(blame, ground);
    touch->blocker = bn_find_blocker(blame, blamed, ground);
    /* Nothing blocks the way to the ground beneath the box, so it may hang too high to touch. */
    const BnProfile *profile = &mesh->agent->profile;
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
