/* Traces the body along the unblocked route and lists the closed doors and disabled links that it
 * meets. */
#include "library/blocker.h"

#include "base/sort.h"
#include "route/mesh/navmesh.h"

/* u. A hit is put this far before the door, where the navmesh is still open. */
#define STAND_OFF (4 * BN_TOL_ROUND)

typedef struct Hit {
    uint64_t fixture;
    double when; /* the index of the leg, plus the fraction of it */
    BnVec3 at;   /* where the body comes up against it */
} Hit;

typedef struct Sweep {
    const BnSwitches *switches;
    const BnNavmesh *navmesh;
    const BnRoute *route;
    BN_LIST(Hit) hits;
    const int *order; /* of the hits, along the route */
    BnArena *arena, *scratch;
} Sweep;

/* Adds the closed doors that one leg meets. The top of a door's open position is gone while the
 * door is closed, which blocks a body that stood on it. */
static void sweep_doors(Sweep *sweep, const BnVec3 leg[2], double when, const BnLink *link) {
    const BnAgentSpace *agent = sweep->navmesh->agent;
    const BnFixtureVolumes *volumes = &sweep->navmesh->volumes;
    BnTrace trace = {leg[0], leg[1], &agent->body, {0, agent->profile.height}};
    BnRect rect = bn_box_rect(bn_trace_bounds(&trace));
    BN_INDEX_EACH (i, &volumes->index, rect) {
        const BnFixtureVolume *door = &volumes->at[i];
        if (door->role == BN_ROLE_ROOM || !bn_switch_of(sweep->switches, door->fixture).is_closed)
            continue;
        trace.heights.low = door->role == BN_ROLE_AWAY ? -BN_TOL_SEAM : 0;
        BnRange fractions = bn_volume_trace(door, &trace, sweep->scratch);
        if (bn_range_is_empty(fractions)) continue;
        BnVec3 along = bn_sub3(leg[1], leg[0]);
        double before = bn_max(fractions.low - STAND_OFF / bn_max(bn_length3(along), STAND_OFF), 0);
        Hit hit = {door->fixture, when + (link ? 0 : fractions.low),
                   link ? link->from : bn_along3(leg[0], along, before)};
        BN_PUSH(sweep->arena, sweep->hits, hit);
    }
}

static void sweep_link(Sweep *sweep, const BnLink *link, double when) {
    if (link->kind == BN_LINK_TELEPORT)
        sweep_doors(sweep, (BnVec3[]){link->to, link->to}, when, link);
    BnLink legs[2];
    for (int i = 0; link->kind != BN_LINK_TELEPORT && i < bn_link_legs(link, legs); i++) {
        BnVec3 corners[4];
        bn_link_corners(legs[i].from, legs[i].to, legs[i].crest, corners);
        for (int k = 0; k < 3; k++) sweep_doors(sweep, &corners[k], when, link);
    }
    BnSwitch state = bn_switch_of(sweep->switches, link->fixture);
    Hit hit = {link->fixture, when, link->from};
    if (state.is_off || state.is_closed) BN_PUSH(sweep->arena, sweep->hits, hit);
}

static void find_hits(void *context, BnArena *arena, BnArena *scratch) {
    Sweep *sweep = context;
    const BnRoute *route = sweep->route;
    sweep->arena = arena;
    sweep->scratch = scratch;
    for (int i = 0; i < route->n_points; i++) {
        const BnWaypoint *point = &route->points[i], *next = point + (i + 1 < route->n_points);
        if (point->link >= 0)
            sweep_link(sweep, &route->links[point->link], i);
        else
            sweep_doors(sweep, (BnVec3[]){point->at, next->at}, i, NULL);
    }
    double *keys = BN_NEW(arena, double, sweep->hits.count);
    for (int i = 0; i < sweep->hits.count; i++) keys[i] = sweep->hits.at[i].when;
    sweep->order = bn_sort_indices(keys, sweep->hits.count, arena);
}

/* Names the last hit that the agent can get to, or else the first. */
static bool choose_hit(const Sweep *sweep, BnRouter *router, BnVec3 from, BnFixtureBlocker *blocker,
                       GError **error) {
    for (int i = sweep->hits.count; i--;) {
        const Hit *hit = &sweep->hits.at[sweep->order[i]];
        g_autoptr(BnRoute) route = bn_router_route_if_connected(router, from, hit->at, error);
        if (!route) return false;
        bool connects = bn_route_connects(route);
        *blocker =
            (BnFixtureBlocker){hit->fixture, hit->at, connects ? g_steal_pointer(&route) : NULL};
        if (connects) break;
    }
    return true;
}

bool bn_find_fixture_blocker(const BnReadyAgent *agent, BnVec3 from, BnVec3 to,
                             BnFixtureBlocker *blocker, GError **error) {
    *blocker = (BnFixtureBlocker){0};
    g_autoptr(BnRoute) unblocked = bn_router_route_if_connected(agent->plain, from, to, error);
    if (!unblocked || !unblocked->found) return unblocked != NULL;
    Sweep sweep = {agent->switches, bn_router_navmesh(agent->plain), .route = unblocked};
    BnArena arena = {0};
    bool done = bn_run_task(find_hits, &sweep, &arena, error) &&
                choose_hit(&sweep, agent->router, from, blocker, error);
    bn_arena_free(&arena);
    return done;
}
