/* Answers one route query. It locates both ends on the navmesh, checks that they are connected,
 * finds the corridor by A* search, and turns that into a path. If there is no
 * route, it finds the blocker, and the route up to it. A limit on nodes bounds all of that. */
#include <limits.h>

#include "navigator/ground/storage.h"
#include "navigator/router/router_private.h"
#include "route/mesh/islands.h"
#include "route/query/locate.h"
#include "route/search/waypoints.h"

/* How `max_search_nodes` bounds the rest of the work. */
enum {
    POLYGONS_FOR_A_NODE = 16, /* in sight or not */
    SPARE_POLYGONS = 256,
    REGIONS_FOR_A_NODE = 4, /* all of which are sorted before a blocker is looked for */
    NODES_FOR_A_STEP = 16,  /* of the search for a blocker */
    NODES_FOR_A_DEVICE = 16,
};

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

/* Makes the route to a goal, or as far as the search got. False if it gave up. */
static bool search_to(const RouteQuery *query, BnLocation goal, bool connects, BnArena *arena,
                      BnArena *scratch) {
    BnSearcher *searcher = query->query_context->searcher;
    BnLocation start = query->locations[0];
    int max_nodes = query->router->options.max_search_nodes;
    int budget = (int)bn_min((double)max_nodes * POLYGONS_FOR_A_NODE + SPARE_POLYGONS, INT_MAX);
    bn_search_begin(searcher, query->router->graph,
                    (BnSearchRequest){start, goal, connects, max_nodes});
    BnSearchStatus status = bn_search_finish(searcher, max_nodes ? &budget : NULL);
    if (status == BN_SEARCH_EXHAUSTED && connects) return true;
    BnSearchResult result = bn_search_result(searcher, scratch);
    *query->route = bn_route_from_corridor(query->router->navmesh, result.corridor, start,
                                           result.end, arena, scratch);
    query->route->found = status == BN_SEARCH_FOUND;
    return status != BN_SEARCH_GAVE_UP;
}

static void refuse(BnRoute *route, BnReason reason, BnVec3 at, double measured, double limit) {
    route->found = false;
    route->blocker = bn_blocker_at(reason, at);
    route->blocker.measured = measured;
    route->blocker.limit = limit;
}

static void give_up(const RouteQuery *query) {
    BnRoute *route = query->route;
    int max_nodes = query->router->options.max_search_nodes;
    refuse(route, BN_REASON_SEARCH_LIMIT,
           route->n_points ? route->points[route->n_points - 1].at : query->points[0],
           max_nodes + 1.0, max_nodes);
}

static void locate_ends(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    RouteQuery *query = context;
    const BnNavmesh *navmesh = query->router->navmesh;
    for (int i = 1; i >= 0; i--) {
        query->locations[i] = bn_locate_on_plain(navmesh, query->points[i]);
        if (query->locations[i].polygon >= 0) continue;
        BnCellLocation ground = bn_body_ground(navmesh, query->points[i], scratch);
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
    BnRoute *route = query->route;
    if (!search_to(query, query->locations[1], true, arena, scratch)) give_up(query);
    double length = route->length, max_length = query->router->options.max_route_length;
    if (!route->found || max_length == 0 || bn_at_most(length, max_length)) return;
    *route = (BnRoute){.narrowest.value = INFINITY, .lowest.value = INFINITY};
    refuse(route, BN_REASON_LENGTH_LIMIT, query->locations[1].at, length, max_length);
}

static BnExplanation explain(const RouteQuery *query, BnArena *scratch) {
    const BnNavmesh *navmesh = query->router->navmesh;
    int max_nodes = query->router->options.max_search_nodes;
    if (max_nodes && navmesh->counts.regions / REGIONS_FOR_A_NODE > max_nodes)
        return (BnExplanation){.blocker.reason = BN_REASON_SEARCH_LIMIT};
    BnCellLocation ground[2];
    for (int i = 0; i < 2; i++) ground[i] = bn_body_ground(navmesh, query->points[i], scratch);
    return bn_explain_route_within(navmesh, query->router->bottlenecks, ground, query->locations,
                                   max_nodes ? max_nodes / NODES_FOR_A_STEP : INT_MAX, scratch);
}

static void find_blocker(void *context, BnArena *arena, BnArena *scratch) {
    RouteQuery *query = context;
    BnExplanation explanation = explain(query, scratch);
    if (explanation.blocker.reason == BN_REASON_SEARCH_LIMIT) {
        if (query->locations[0].polygon >= 0)
            search_to(query, (BnLocation){-1, query->points[1]}, false, arena, scratch);
        give_up(query);
        return;
    }
    if (explanation.last.polygon >= 0) search_to(query, explanation.last, true, arena, scratch);
    query->route->found = false;
    query->route->blocker = explanation.blocker;
    int max_nodes = query->router->options.max_search_nodes;
    if (max_nodes &&
        bn_router_ground(query->router)->n_entity_links > max_nodes / NODES_FOR_A_DEVICE)
        return;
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
