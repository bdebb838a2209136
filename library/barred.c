/* Goes back along the route without the rules, to the last point that the agent can get to with
 * them. The two navmeshes have the same polygons. */
#include "library/barred.h"

#include "route/mesh/islands.h"
#include "route/query/queries.h"
#include "route/switching/rules.h"

/* u between the points that are tried. */
#define SPACING 2.0

typedef struct Retreat {
    const BnReadyAgent *agent;
    const BnNavmesh *unruled;
    const BnRoute *route;
    BnFixtureBlocker *blocker;
    int start; /* a polygon */
    bool can_start;
} Retreat;

static int polygon_at(const Retreat *retreat, BnVec3 at) {
    return bn_nearest_location(retreat->unruled, at, SPACING).polygon;
}

/* If not, it notes the fixture that bars the point. */
static bool gets_to(Retreat *retreat, BnVec3 at, BnArena *scratch) {
    const BnNavmesh *navmesh = bn_router_navmesh(retreat->agent->router);
    int polygon = polygon_at(retreat, at);
    retreat->blocker->at = at;
    if (polygon < 0) return false;
    if (bn_navmesh_polygon(navmesh, polygon)->is_closed) {
        retreat->blocker->fixture = bn_barring_fixture(navmesh, retreat->agent->switches, polygon);
        return false;
    }
    BnArenaMark mark = bn_arena_mark(scratch);
    retreat->can_start =
        retreat->start >= 0 && bn_leads_to(navmesh, retreat->start, polygon, scratch);
    bn_arena_rewind(scratch, mark);
    return retreat->can_start;
}

static void go_back(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Retreat *retreat = context;
    const BnRoute *route = retreat->route;
    retreat->start = polygon_at(retreat, route->points[0].at);
    if (gets_to(retreat, route->points[route->n_points - 1].at, scratch)) return;
    for (int i = route->n_points - 1; i--;) {
        const BnWaypoint *point = &route->points[i];
        BnVec3 along = bn_sub3(point[1].at, point->at);
        int n_parts = point->link < 0 ? 1 + (int)(bn_length3(along) / SPACING) : 1;
        uint64_t device = point->link < 0 ? 0 : route->links[point->link].fixture;
        if (device) retreat->blocker->fixture = device;
        for (int k = n_parts; k--;)
            if (gets_to(retreat, bn_along3(point->at, along, (double)k / n_parts), scratch)) return;
    }
}

bool bn_find_barred(const BnReadyAgent *agent, BnVec3 from, BnVec3 to, bool *is_barred,
                    BnFixtureBlocker *blocker, GError **error) {
    *is_barred = false;
    if (!bn_switches_have_rules(agent->switches)) return true;
    g_autoptr(BnSwitches) states = bn_switches_with_rules(agent->switches, NULL, 0);
    g_autoptr(BnRouter) unruled = bn_router_switched(agent->plain, states, error);
    g_autoptr(BnRoute) route =
        unruled ? bn_router_route_if_connected(unruled, from, to, error) : NULL;
    if (!route || !bn_route_connects(route)) return route != NULL;
    *is_barred = true;
    *blocker = (BnFixtureBlocker){.at = from};
    if (!route->found) return true;
    Retreat retreat = {agent, bn_router_navmesh(unruled), route, .blocker = blocker};
    if (!bn_run_task(go_back, &retreat, NULL, error)) return false;
    if (!retreat.can_start) return true;
    blocker->route = bn_router_route_if_connected(agent->router, from, blocker->at, error);
    return blocker->route != NULL;
}
