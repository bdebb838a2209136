/* The calls that find a route and copy it into the public header's form. Where a switch is why
 * there is none, they name the fixture. */
#include "library/barred.h"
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

/* A link has a point for each of its legs. Returns how many points it wrote. */
static int put_waypoints(const BnRoute *route, const BnWaypoint *own, BrushnavWaypoint *points) {
    points[0] = (BrushnavWaypoint){
        .at = bn_vec_out(own->at), .crouched = own->crouched, .water = (BrushnavWater)own->water};
    if (own->link < 0) return 1;
    BnLink legs[2];
    int count = bn_link_legs(&route->links[own->link], legs);
    for (int i = 0; i < count; i++) {
        points[i] = points[0];
        if (i) points[i].at = bn_vec_out(legs[i].from);
        points[i].link = (BrushnavLinkKind)(legs[i].kind + 1);
        points[i].crest = legs[i].crest;
        points[i].fixture = legs[i].fixture;
    }
    return count;
}

static Answer *answer_of(const BnRoute *route) {
    size_t most = (size_t)route->n_points + (size_t)route->n_links;
    Answer *answer = g_malloc(sizeof *answer + most * sizeof *answer->points);
    const BnBlocker *own = &route->blocker;
    answer->route =
        (BrushnavRoute){route->found ? NULL : &answer->blocker, 0, route->length, route->cost};
    answer->blocker = (BrushnavBlocker){(BrushnavReason)own->reason, bn_vec_out(own->at),
                                        own->measured, own->limit, NULL};
    answer->fixtures = NULL;
    for (int i = 0; i < route->n_points; i++)
        answer->route.n_points +=
            put_waypoints(route, &route->points[i], answer->points + answer->route.n_points);
    return answer;
}

/* Takes the blocker's route. */
static Answer *blocked_answer(const BnWorldSnapshot *snapshot, BnFixtureBlocker blocker,
                              BrushnavReason reason) {
    Answer *answer = answer_of(blocker.route ? blocker.route : &(BnRoute){0});
    bn_route_free(blocker.route);
    answer->blocker = (BrushnavBlocker){.reason = reason, .at = bn_vec_out(blocker.at)};
    answer->route.blocker = &answer->blocker;
    if (!blocker.fixture) return answer;
    answer->fixtures = bn_fixtures_with_id(snapshot, blocker.fixture);
    answer->blocker.fixture = brushnav_fixtures_at(answer->fixtures, 0);
    return answer;
}

/* Takes `route`, which may be NULL. */
static Answer *take_answer(BnRoute *route) {
    Answer *answer = route ? answer_of(route) : NULL;
    bn_route_free(route);
    return answer;
}

/* Most routes are found, so a switch is looked for only once the ends prove to be apart. */
static Answer *find_switched_route(const BnWorldSnapshot *snapshot, const BnReadyAgent *agent,
                                   BnVec3 from, BnVec3 to, GError **error) {
    BnRoute *route = bn_router_route_if_connected(agent->router, from, to, error);
    if (!route || bn_route_connects(route)) return take_answer(route);
    bn_route_free(route);
    BnFixtureBlocker blocker;
    bool is_barred;
    if (!bn_find_barred(agent, from, to, &is_barred, &blocker, error)) return NULL;
    if (is_barred) return blocked_answer(snapshot, blocker, BRUSHNAV_REASON_BARRED);
    if (!bn_find_fixture_blocker(agent, from, to, &blocker, error)) return NULL;
    if (!blocker.fixture) return take_answer(bn_router_route(agent->router, from, to, error));
    bool is_door = bn_switch_of(agent->switches, blocker.fixture).is_closed;
    return blocked_answer(snapshot, blocker,
                          is_door ? BRUSHNAV_REASON_DOOR_CLOSED : BRUSHNAV_REASON_LINK_OFF);
}

static Answer *find_route(const BnWorldSnapshot *snapshot, const BnReadyAgent *agent, BnVec3 from,
                          BnVec3 to, GError **error) {
    return agent->router == agent->plain
               ? take_answer(bn_router_route(agent->router, from, to, error))
               : find_switched_route(snapshot, agent, from, to, error);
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
    const BrushnavBlocker *blocker = answer ? answer->route.blocker : NULL;
    if (blocker && blocker->reason < BRUSHNAV_REASON_SEARCH_LIMIT &&
        blocker->reason != BRUSHNAV_REASON_NO_GROUND)
        bn_world_note_use(world, BN_ASKED_FOR_BLOCKERS);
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
