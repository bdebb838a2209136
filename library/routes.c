/* The calls that find a route and copy it into the public header's form. Where a switch is why
 * there is none, they name the fixture. */
#include "library/blocker.h"
#include "library/fixtures.h"
#include "library/world.h"

/* One allocation. The caller gets a pointer to its first member. */
typedef struct Answer {
    BrushnavRoute route;
    BrushnavBlocker blocker;
    BrushnavFixtures *fixtures; /* or NULL */
    BrushnavWaypoint points[];
} Answer;

static BrushnavWaypoint waypoint_of(const BnRoute *route, const BnWaypoint *own) {
    BrushnavWaypoint point = {
        .at = bn_vec_out(own->at), .crouched = own->crouched, .water = (BrushnavWater)own->water};
    if (own->link < 0) return point;
    const BnLink *link = &route->links[own->link];
    point.link = (BrushnavLinkKind)(link->kind + 1);
    point.crest = link->crest;
    point.fixture = link->fixture;
    return point;
}

static Answer *answer_of(const BnRoute *route) {
    Answer *answer = g_malloc(sizeof *answer + (size_t)route->n_points * sizeof *answer->points);
    const BnBlocker *own = &route->blocker;
    answer->route = (BrushnavRoute){route->found ? NULL : &answer->blocker, route->n_points,
                                    route->length, route->cost};
    answer->blocker = (BrushnavBlocker){(BrushnavReason)own->reason, bn_vec_out(own->at),
                                        own->measured, own->limit, NULL};
    answer->fixtures = NULL;
    for (int i = 0; i < route->n_points; i++)
        answer->points[i] = waypoint_of(route, &route->points[i]);
    return answer;
}

static Answer *answer_with_fixture(const BnWorldSnapshot *snapshot, BnFixtureBlocker blocker) {
    Answer *answer = answer_of(blocker.route ? blocker.route : &(BnRoute){0});
    bool is_door = bn_switch_of(snapshot->switches, blocker.fixture).is_closed;
    answer->fixtures = bn_fixtures_with_id(snapshot, blocker.fixture);
    answer->blocker = (BrushnavBlocker){
        is_door ? BRUSHNAV_REASON_DOOR_CLOSED : BRUSHNAV_REASON_LINK_OFF, bn_vec_out(blocker.at),
        .fixture = brushnav_fixtures_at(answer->fixtures, 0)};
    answer->route.blocker = &answer->blocker;
    return answer;
}

static Answer *find_route(const BnWorldSnapshot *snapshot, const BnReadyAgent *agent, BnVec3 from,
                          BnVec3 to, GError **error) {
    BnFixtureBlocker blocker = {0};
    bool is_switched = agent->router != agent->plain;
    bool connects = true;
    if (is_switched && !bn_router_connects(agent->router, from, to, &connects, error)) return NULL;
    if (!connects && !bn_find_fixture_blocker(snapshot, agent, from, to, &blocker, error))
        return NULL;
    g_autoptr(BnRoute) route =
        blocker.fixture ? blocker.route : bn_router_route(agent->router, from, to, error);
    if (blocker.fixture) return answer_with_fixture(snapshot, blocker);
    return route ? answer_of(route) : NULL;
}

BrushnavRoute *brushnav_route(BrushnavWorld *world, BrushnavAgent agent, BrushnavVec3 from,
                              BrushnavVec3 to, BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    const BnReadyAgent *ready = bn_snapshot_agent(snapshot, agent, error);
    if (!ready || !bn_api_check_point("from", from, error) || !bn_api_check_point("to", to, error))
        return NULL;
    g_autoptr(GError) cause = NULL;
    Answer *answer = find_route(snapshot, ready, bn_vec_in(from), bn_vec_in(to), &cause);
    if (!answer) bn_api_propagate_error(error, cause);
    return (BrushnavRoute *)answer;
}

const BrushnavWaypoint *brushnav_route_point(const BrushnavRoute *route, int index) {
    return route && index >= 0 && index < route->n_points ? &((const Answer *)route)->points[index]
                                                          : NULL;
}

void brushnav_route_free(BrushnavRoute *route) {
    if (route) brushnav_fixtures_free(((Answer *)route)->fixtures);
    g_free(route);
}
