/* Answers the reach query: which polygons of the navmesh an agent can get to from one point, its
 * traps and near misses, and whether it can touch a given box. */
#include "navigator/router/router_private.h"
#include "navigator/router/touch.h"
#include "route/diagnose/near_misses.h"
#include "route/diagnose/traps.h"
#include "route/query/locate.h"

struct BnReach {
    BnRouter *router;
    BnReachSummary summary;
    BnOrigin origin;
    BnArena arena;
    BnMinimax *forward; /* NULL until a blocker is asked for */
    BnArena forward_arena, scratch;
};

typedef struct ReachQuery {
    BnReach *reach;
    BnVec3 from;
    const BnBox *exits;
    int n_exits;
} ReachQuery;

static void mark_exit(const BnRouter *router, BnBox exit, bool *is_exit, BnArena *scratch) {
    BnTouches touches = bn_touches_standing(router->navmesh, exit, scratch);
    bn_add_touches_in_air(router, exit, &touches, scratch);
    for (int i = 0; i < touches.count; i++)
        is_exit[bn_navmesh_island(router->navmesh, touches.at[i].from.polygon)] = true;
}

static void find_reach(void *context, BnArena *arena, BnArena *scratch) {
    const ReachQuery *query = context;
    BnReach *reach = query->reach;
    const BnNavmesh *navmesh = reach->router->navmesh;
    BnCellLocation ground = bn_body_ground(navmesh, query->from, scratch);
    BnLocation start = bn_snap_to_navmesh(navmesh, ground, true, scratch);
    bool *reached = BN_NEW0(arena, bool, navmesh->counts.polygons);
    reach->summary = (BnReachSummary){.start = query->from, .polygons = reached};
    if (start.polygon < 0) return;
    reach->origin = bn_origin_at(navmesh, reach->router->bottlenecks, ground, start.polygon, arena);
    double area = 0;
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        reached[i] = reach->origin.reached[bn_navmesh_island(navmesh, i)];
        if (reached[i]) area += bn_polygon_area(bn_navmesh_polygon(navmesh, i)->shape);
    }
    bool *is_exit = BN_NEW0(scratch, bool, navmesh->islands.count);
    is_exit[bn_navmesh_island(navmesh, start.polygon)] = true;
    for (int i = 0; i < query->n_exits; i++)
        mark_exit(reach->router, query->exits[i], is_exit, scratch);
    BnTraps traps = bn_find_traps(&reach->origin, is_exit, scratch);
    BnNearMisses misses = bn_find_near_misses(&reach->origin, scratch);
    reach->summary = (BnReachSummary){true,
                                      start.at,
                                      area,
                                      reached,
                                      BN_COPY(arena, traps.at, traps.count),
                                      BN_COPY(arena, misses.at, misses.count),
                                      traps.count,
                                      misses.count};
}

BnReach *bn_router_reach(BnRouter *router, BnVec3 from, const BnBox *exits, int n_exits,
                         GError **error) {
    BnReach *reach = g_new0(BnReach, 1);
    reach->router = bn_router_ref(router);
    ReachQuery query = {reach, from, exits, n_exits};
    if (bn_run_task(find_reach, &query, &reach->arena, error)) return reach;
    bn_reach_free(reach);
    return NULL;
}

void bn_reach_free(BnReach *reach) {
    if (!reach) return;
    bn_arena_free(&reach->scratch);
    bn_arena_free(&reach->forward_arena);
    bn_arena_free(&reach->arena);
    bn_router_unref(reach->router);
    g_free(reach);
}

const BnReachSummary *bn_reach_summary(const BnReach *reach) {
    return &reach->summary;
}

typedef struct Touch {
    BnReach *reach;
    BnBox box;
    bool needs_blocker, touches;
    BnBlocker blocker;
} Touch;

typedef BN_LIST(BnTarget) Targets;

/* The locations that touch a box, or else the ground beneath it. */
static Targets targets_of(const BnNavmesh *navmesh, BnBox box, BnLocations locations,
                          BnArena *scratch) {
    Targets targets = {0};
    for (int i = 0; i < locations.count; i++)
        BN_PUSH(scratch, targets,
                (BnTarget){bn_navmesh_cell_location(navmesh, locations.at[i]),
                           locations.at[i].polygon});
    if (targets.count) return targets;
    BnCellLocation ground =
        bn_ground_under(navmesh->agent, bn_with_z(bn_xy(bn_box_centre(box)), box.low.z));
    if (ground.cell >= 0) BN_PUSH(scratch, targets, (BnTarget){ground, -1});
    return targets;
}

static void explain_touch(Touch *touch, Targets targets, BnArena *arena, BnArena *scratch) {
    BnReach *reach = touch->reach;
    if (!reach->forward) reach->forward = bn_forward_search_new(&reach->origin, arena, scratch);
    int chosen;
    touch->blocker = bn_find_blocker(&reach->origin, reach->forward, targets.at, targets.count,
                                     &chosen, scratch);
    /* Nothing blocks the way to the ground beneath the box, so it may hang too high to touch. */
    const BnProfile *profile = &reach->router->navmesh->agent->profile;
    BnVec3 ground = targets.at[chosen].ground.at;
    double above = touch->box.low.z - ground.z, max_height = profile->height + profile->jump_height;
    if (touch->blocker.reason != BN_REASON_NO_GROUND || bn_at_most(above, max_height)) return;
    touch->blocker = bn_blocker_at(BN_REASON_HIGH, ground);
    touch->blocker.measured = above;
    touch->blocker.limit = max_height;
}

static void find_touch(void *context, BnArena *arena, BnArena *scratch) {
    Touch *touch = context;
    const BnNavmesh *navmesh = touch->reach->router->navmesh;
    BnTouches touches = bn_touches_standing(navmesh, touch->box, scratch);
    BnLocations locations = {0};
    for (int i = 0; i < touches.count; i++) BN_PUSH(scratch, locations, touches.at[i].from);
    bn_add_touches_in_air(touch->reach->router, touch->box, &touches, scratch);
    for (int i = 0; i < touches.count; i++)
        touch->touches |= touch->reach->summary.polygons[touches.at[i].from.polygon] &&
                          touches.at[i].to.polygon >= 0;
    if (touch->touches || !touch->needs_blocker) return;
    Targets targets = targets_of(navmesh, touch->box, locations, scratch);
    if (targets.count) explain_touch(touch, targets, arena, scratch);
    touch->blocker.device = bn_find_unused_device(touch->reach->router,
                                                  touch->reach->origin.polygon, locations, scratch);
}

bool bn_reach_touches(BnReach *reach, BnBox box, bool *touches, BnBlocker *blocker,
                      GError **error) {
    bool has_start = reach->summary.has_start;
    Touch touch = {
        reach, box, blocker != NULL, false,
        bn_blocker_at(BN_REASON_NO_GROUND, has_start ? bn_box_centre(box) : reach->summary.start)};
    bn_arena_reset(&reach->scratch);
    if (has_start &&
        !bn_run_task_in(find_touch, &touch, &reach->forward_arena, &reach->scratch, error)) {
        reach->forward = NULL;
        bn_arena_free(&reach->forward_arena);
        return false;
    }
    *touches = touch.touches;
    if (blocker) *blocker = touch.touches ? (BnBlocker){0} : touch.blocker;
    return true;
}
