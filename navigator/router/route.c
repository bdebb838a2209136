/* Answers one route query. It locates both ends on the navmesh, checks that they are connected,
 * finds the corridor by A* search, and turns that into a path. If there is no
 * route, it finds the blocker, and the route up to it. */
#include "navigator/ground/storage.h"
#include "navigator/router/router_private.h"
#include "route/mesh/islands.h"
#include "route/query/locate.h"
#include "route/search/waypoints.h"

typedef struct OwnedRoute {
    BnRoute route;
    BnArena arena;
} OwnedRoute;

typedef struct RouteQuery {
    const BnRouter *router;
    BnQueryContext *query_context;
    BnVec3 points[2];

    BnLocation locations[2];
    bool connects, needs_blocker;
    BnRoute *route;
} RouteQuery;

static BnSearchResult search_to(const RouteQuery *query, BnLocation goal, BnArena *scratch) {
    return bn_search(query->query_context->searcher, query->locations[0], goal,
                     query->router->options.max_search_nodes, scratch);
}

static void refuse(BnRoute *route, BnReason reason, BnVec3 at, double measured, double limit) {
    route->found = false;
    route->blocker = bn_blocker_at(reason, at);
    route->blocker.measured = measured;
    route->blocker.limit = limit;
}

static void locate_ends(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    RouteQuery *query = context;
    const BnNavmesh *navmesh = query->router->navmesh;
    for (int i = 1; i >= 0; i--) {
        query->locations[i] = bn_locate_on_plain(navmesh, query->points[i]);
        if (query->locations[i].polygon >= 0) continue;
        BnCellLocation ground = bn_ground_under(navmesh->agent, query->points[i]);
        query->locations[i] = bn_snap_to_navmesh(navmesh, ground, false, scratch);
        if (ground.cell < 0)
            query->route->blocker = bn_blocker_at(BN_REASON_NO_GROUND, query->points[i]);
    }
    BnLocation start = query->locations[0], goal = query->locations[1];
    query->connects = start.polygon >= 0 && goal.polygon >= 0 &&
                      bn_leads_to(navmesh, start.polygon, goal.polygon, scratch);
}

bool bn_router_connects(BnRouter *router, BnVec3 from, BnVec3 to, bool *connects, GError **error) {
    RouteQuery query = {.router = router, .points = {from, to}, .route = &(BnRoute){0}};
    bool done = bn_router_run(router, locate_ends, &query, error);
    *connects = query.connects;
    return done;
}

static void find_route(void *context, BnArena *arena, BnArena *scratch) {
    RouteQuery *query = context;
    locate_ends(query, arena, scratch);
    if (!query->connects) return;
    const BnNavmesh *navmesh = query->router->navmesh;
    BnLocation start = query->locations[0], goal = query->locations[1];
    BnRoute *route = query->route;
    BnSearchResult result = search_to(query, goal, scratch);
    int max_nodes = query->router->options.max_search_nodes;
    double max_length = query->router->options.max_route_length;
    if (result.gave_up)
        refuse(route, BN_REASON_SEARCH_LIMIT, result.nearest.at, max_nodes + 1.0, max_nodes);
    if (!result.corridor.count) return;
    BnRoute whole = bn_route_from_corridor(navmesh, result.corridor, start, goal, arena, scratch);
    if (max_length > 0 && !bn_at_most(whole.length, max_length))
        refuse(route, BN_REASON_LENGTH_LIMIT, goal.at, whole.length, max_length);
    else
        *route = whole;
}

static void find_blocker(void *context, BnArena *arena, BnArena *scratch) {
    RouteQuery *query = context;
    const BnNavmesh *navmesh = query->router->navmesh;
    BnCellLocation ground[2];
    for (int i = 0; i < 2; i++) ground[i] = bn_ground_under(navmesh->agent, query->points[i]);
    BnExplanation explanation =
        bn_explain_route(navmesh, query->router->bottlenecks, ground, query->locations, scratch);
    BnLocation last = explanation.last;
    if (last.polygon >= 0) {
        BnCorridor corridor = search_to(query, last, scratch).corridor;
        if (corridor.count)
            *query->route = bn_route_from_corridor(navmesh, corridor, query->locations[0], last,
                                                   arena, scratch);
        query->route->found = false;
    }
    query->route->blocker = explanation.blocker;
    query->route->blocker.device =
        bn_find_unused_device(query->router, query->locations[0].polygon,
                              (BnLocations){&query->locations[1], 1, 1}, scratch);
}

static bool answer_in_context(RouteQuery *query, BnArena *arena, GError **error) {
    BnArena *scratch = &query->query_context->scratch;
    if (!bn_run_task_in(find_route, query, arena, scratch, error)) return false;
    if (query->route->found || query->route->blocker.reason || !query->needs_blocker) return true;
    return bn_run_task_in(find_blocker, query, arena, scratch, error);
}

static BnRoute *answer(BnRouter *router, BnVec3 from, BnVec3 to, bool needs_blocker,
                       GError **error) {
    BnQueryContext *query_context = bn_router_acquire_context(router, error);
    if (!query_context) return NULL;
    OwnedRoute *owned = g_new0(OwnedRoute, 1);
    g_autoptr(BnRoute) route = &owned->route;
    route->narrowest.value = route->lowest.value = INFINITY;
    RouteQuery query = {.router = router,
                        .query_context = query_context,
                        .points = {from, to},
                        .needs_blocker = needs_blocker,
                        .route = route};
    if (!answer_in_context(&query, &owned->arena, error)) {
        bn_query_context_free(query_context);
        return NULL;
    }
    bn_router_release_context(router, query_context);
    return g_steal_pointer(&route);
}

BnRoute *bn_router_route(BnRouter *router, BnVec3 from, BnVec3 to, GError **error) {
    return answer(router, from, to, true, error);
}

BnRoute *bn_router_route_if_connected(BnRouter *router, BnVec3 from, BnVec3 to, GError **error) {
    return answer(router, from, to, false, error);
}

void bn_route_free(BnRoute *route) {
    if (route) bn_arena_free(&((OwnedRoute *)route)->arena);
    g_free(route);
}
