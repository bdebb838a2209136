/* A crowd's agents and bodies, and the calls that change them. */
#include "crowd/bodies/bodies.h"
#include "route/query/locate.h"

static void unref_router(BnRouter *router, void *user) {
    (void)user;
    bn_router_unref(router);
}

BnCrowd *bn_crowd_new(const BnCrowdOptions *options) {
    BnCrowd *crowd = g_new0(BnCrowd, 1);
    crowd->options = options ? *options : BN_CROWD_OPTIONS_DEFAULT;
    if (!crowd->options.release) crowd->options.release = unref_router;
    crowd->agents = g_array_new(false, false, sizeof(BnCrowdAgent));
    crowd->pathfinder = bn_pathfinder_new(crowd->options.release, crowd->options.user);
    crowd->free_goal = -1;
    for (int i = 0; i < BN_MAX_FIELDS; i++)
        crowd->fields[i] = (BnSharedField){.goal = -1, .agent = -1};
    return crowd;
}

void bn_crowd_free(BnCrowd *crowd) {
    if (!crowd) return;
    for (int i = 0; i < crowd->n_bodies; i++) bn_corridor_free(crowd->bodies[i].corridor);
    for (int i = 0; i < BN_MAX_FIELDS; i++) bn_distance_field_free(crowd->fields[i].field);
    bn_pathfinder_free(crowd->pathfinder);
    for (int i = 0; i < bn_crowd_n_agents(crowd); i++)
        bn_crowd_set_router(crowd, bn_crowd_agent(crowd, i), NULL);
    g_array_unref(crowd->agents);
    g_free(crowd->bodies);
    g_free(crowd->ids);
    g_free(crowd->goals);
    g_free(crowd->buckets);
    bn_arena_free(&crowd->scratch);
    g_free(crowd);
}

/* ---- Agents ---- */

int bn_crowd_n_agents(const BnCrowd *crowd) {
    return (int)crowd->agents->len;
}

uint32_t bn_crowd_agent(const BnCrowd *crowd, int index) {
    return bn_agent_at(crowd, index)->id;
}

static int find_agent(const BnCrowd *crowd, uint32_t id) {
    for (int i = 0; i < bn_crowd_n_agents(crowd); i++)
        if (bn_crowd_agent(crowd, i) == id) return i;
    return -1;
}

BnCrowdResult bn_crowd_set_router(BnCrowd *crowd, uint32_t id, BnRouter *router) {
    int index = find_agent(crowd, id);
    if (index < 0) {
        if (!router) return BN_CROWD_NO_AGENT;
        index = bn_crowd_n_agents(crowd);
        g_array_append_vals(crowd->agents, &(BnCrowdAgent){.id = id}, 1);
    }
    BnCrowdAgent *agent = bn_agent_at(crowd, index);
    if (agent->router == router) return BN_CROWD_OK;
    if (agent->router) crowd->options.release(agent->router, crowd->options.user);
    agent->router = router ? bn_router_ref(router) : NULL;
    agent->navmesh = router ? bn_router_navmesh(router) : NULL;
    agent->has_changed = true;
    return BN_CROWD_OK;
}

/* ---- Bodies ---- */

/* A binary search without branches, since a game asks about every body in every frame. */
static BnCrowdBody *find_body(const BnCrowd *crowd, BnBodyId id) {
    if (!crowd->n_bodies) return NULL;
    int low = 0;
    for (int count = crowd->n_bodies; count > 1; count -= count / 2)
        low += crowd->ids[low + count / 2] <= id ? count / 2 : 0;
    return crowd->ids[low] == id && !crowd->bodies[low].is_removed ? &crowd->bodies[low] : NULL;
}

static bool make_room(BnCrowd *crowd) {
    if (crowd->n_bodies + 1 < crowd->capacity) return true;
    int capacity = crowd->capacity ? 2 * crowd->capacity : 16;
    BnCrowdBody *bodies = g_try_renew(BnCrowdBody, crowd->bodies, capacity);
    if (bodies) crowd->bodies = bodies;
    BnGoal *goals = g_try_renew(BnGoal, crowd->goals, capacity);
    if (goals) crowd->goals = goals;
    int *buckets = g_try_renew(int, crowd->buckets, capacity);
    if (buckets) crowd->buckets = buckets;
    BnBodyId *ids = g_try_renew(BnBodyId, crowd->ids, capacity);
    if (ids) crowd->ids = ids;
    if (!ids || !bodies || !goals || !buckets) return false;
    crowd->capacity = capacity;
    bn_goals_rehash(crowd);
    return true;
}

/* A polygon is crouched only where the body's centre is under the low ceiling. */
static bool is_under_low_ceiling(const BnNavmesh *navmesh, BnLocation location, BnArena *scratch) {
    const BnAgentSpace *agent = navmesh->agent;
    BnVec2 at = bn_xy(location.at);
    BnRange heights = {location.at.z + bn_min(agent->max_climb, agent->min_height),
                       location.at.z + agent->profile.height};
    return !bn_sweep(agent, bn_navmesh_cell_location(navmesh, location).cell, (BnSegment){at, at},
                     heights, scratch)
                .clear;
}

void bn_body_stand(BnCrowd *crowd, BnCrowdBody *body, BnLocation location) {
    const BnNavmesh *navmesh = bn_body_navmesh(crowd, body);
    const BnNavPolygon *polygon = bn_navmesh_polygon(navmesh, location.polygon);
    body->location = location;
    body->crouched =
        polygon->crouched || (body->crouch_height < body->height && polygon->water != BN_SWIM &&
                              is_under_low_ceiling(navmesh, location, &crowd->scratch));
    body->water = polygon->water;
    body->pace = polygon->cost > polygon->travel_cost ? polygon->travel_cost / polygon->cost : 1;
}

BnLocation bn_crowd_locate(BnCrowd *crowd, int agent, BnVec3 at) {
    const BnNavmesh *navmesh = bn_agent_at(crowd, agent)->navmesh;
    const BnProfile *profile = &navmesh->agent->profile;
    BnLocation found = bn_locate_on_plain(navmesh, at);
    if (found.polygon >= 0) return found;
    BnVec3 extent = {profile->width, profile->width, profile->height};
    found = bn_locate_in_box(navmesh, at, extent, &crowd->scratch);
    if (found.polygon >= 0) return found;
    /* A player that is being chased may be in the air, or where the agent does not fit. */
    return bn_locate_in_box(navmesh, at, bn_scale3(extent, 4), &crowd->scratch);
}

typedef struct Order {
    BnCrowd *crowd;
    BnCrowdBody *body;
    BnVec3 at;
    bool has_ground;
} Order;

static BnCrowdResult give(void (*work)(void *), BnCrowd *crowd, BnCrowdBody *body, BnVec3 at) {
    if (!body) return BN_CROWD_NO_BODY;
    if (!bn_body_navmesh(crowd, body)) return BN_CROWD_NO_AGENT;
    Order order = {crowd, body, at, false};
    if (!bn_arena_try(work, &order)) return BN_CROWD_NO_MEMORY;
    return order.has_ground ? BN_CROWD_OK : BN_CROWD_NO_GROUND;
}

static void place(void *context) {
    Order *order = context;
    BnCrowdBody *body = order->body;
    BnLocation location = bn_crowd_locate(order->crowd, body->agent, order->at);
    order->has_ground = location.polygon >= 0;
    if (!order->has_ground) return;
    bn_body_stand(order->crowd, body, location);
    body->velocity = (BnVec3){0};
    body->yield = (BnYield){0};
    body->is_stranded = body->has_settled = false;
    body->way.count = 0;
    if (body->corridor) bn_corridor_reset(body->corridor);
    bn_body_wake(body);
}

BnCrowdResult bn_crowd_add(BnCrowd *crowd, uint32_t agent, BnVec3 at, double speed, BnBodyId *id) {
    int index = find_agent(crowd, agent);
    if (index < 0 || !bn_agent_at(crowd, index)->navmesh) return BN_CROWD_NO_AGENT;
    if (crowd->last_id == UINT32_MAX || !make_room(crowd)) return BN_CROWD_NO_MEMORY;
    const BnProfile *profile = &bn_agent_at(crowd, index)->navmesh->agent->profile;
    BnCrowdBody *body = &crowd->bodies[crowd->n_bodies];
    *body = (BnCrowdBody){.agent = index,
                          .goal = -1,
                          .field = -1,
                          .speed = speed,
                          .radius = profile->width / 2,
                          .height = profile->height,
                          .crouch_height = bn_profile_min_height(profile)};
    BnCrowdResult result = give(place, crowd, body, at);
    if (result != BN_CROWD_OK) return result;
    *id = body->id = ++crowd->last_id;
    crowd->ids[crowd->n_bodies++] = *id;
    return BN_CROWD_OK;
}

void bn_crowd_remove(BnCrowd *crowd, BnBodyId id) {
    BnCrowdBody *body = find_body(crowd, id);
    if (!body) return;
    bn_goal_leave(crowd, body);
    g_clear_pointer(&body->corridor, bn_corridor_free);
    body->is_removed = true;
    crowd->n_removed++;
}

BnCrowdResult bn_crowd_place(BnCrowd *crowd, BnBodyId id, BnVec3 at) {
    return give(place, crowd, find_body(crowd, id), at);
}

static void join(void *context) {
    Order *order = context;
    order->has_ground = bn_goal_join(order->crowd, order->body, order->at);
}

static void start_anew(BnCrowdBody *body) {
    body->has_settled = false;
    body->way.count = 0;
    if (body->location.polygon >= 0) bn_body_wake(body);
}

BnCrowdResult bn_crowd_go(BnCrowd *crowd, BnBodyId id, BnVec3 target, double radius) {
    BnCrowdBody *body = find_body(crowd, id);
    if (!body) return BN_CROWD_NO_BODY;

    bool is_new = body->goal < 0 || radius != body->stop_radius ||
                  bn_distance_between(target, body->has_settled ? body->settled_for
                                                                : body->target) > 4 * body->radius;
    BnCrowdResult result = give(join, crowd, body, target);
    if (result != BN_CROWD_OK) return result;
    body->target = target;
    body->stop_radius = radius;
    body->steering = (BnVec2){0};
    if (is_new) start_anew(body);
    return BN_CROWD_OK;
}

BnCrowdResult bn_crowd_steer(BnCrowd *crowd, BnBodyId id, BnVec2 velocity) {
    BnCrowdBody *body = find_body(crowd, id);
    if (!body) return BN_CROWD_NO_BODY;
    bn_goal_leave(crowd, body);
    body->steering = velocity;
    start_anew(body);
    return BN_CROWD_OK;
}

BnCrowdResult bn_crowd_state(const BnCrowd *crowd, BnBodyId id, BnBodyState *state) {
    const BnCrowdBody *body = find_body(crowd, id);
    if (!body) return BN_CROWD_NO_BODY;
    *state = (BnBodyState){body->status,           body->location.at, body->velocity,
                           body->location.polygon, body->crouched,    body->water};
    return BN_CROWD_OK;
}
