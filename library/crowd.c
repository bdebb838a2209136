/* The calls on a crowd and its bodies. */
#include "crowd/crowd.h"

#include "library/query.h"

/* u/s */
#define MIN_SPEED 0.01
#define MAX_SPEED 1e5

struct BrushnavCrowd {
    BrushnavWorld *world;
    BrushnavCrowdOptions options;
    BnWorldSnapshot *snapshot; /* whose routers `crowd` has */
    BnCrowd *crowd;
};

G_STATIC_ASSERT((int)BRUSHNAV_LINK_REFUSE == (int)BN_ACTION_REFUSE);
G_STATIC_ASSERT((int)BRUSHNAV_BODY_FALLING == (int)BN_BODY_FALLING);

static BrushnavCrowdOptions default_options(void) {
    return (BrushnavCrowdOptions){.budget = BN_CROWD_OPTIONS_DEFAULT.budget};
}

void brushnav_crowd_options_init(BrushnavCrowdOptions *options, size_t size) {
    BrushnavCrowdOptions own = default_options();
    bn_sized_fill(options, size, &own, sizeof own);
}

static BnLinkAction on_link(const BnTraversal *traversal, BnVec3 *feet, void *user) {
    const BrushnavCrowd *crowd = user;
    const BnLink *link = &traversal->link;
    BrushnavTraversal theirs = {.body = traversal->body,
                                .kind = (BrushnavLinkKind)(link->kind + BRUSHNAV_LINK_DROP),
                                .fixture = link->fixture,
                                .from = bn_vec_out(link->from),
                                .to = bn_vec_out(link->to),
                                .crest = link->crest,
                                .seconds = traversal->seconds};
    BrushnavVec3 moved = bn_vec_out(*feet);
    BrushnavLinkAction action = crowd->options.on_link(&theirs, &moved, crowd->options.user);
    *feet = bn_vec_in(moved);
    return (BnLinkAction)action;
}

static void release(BnRouter *router, void *user) {
    bn_world_release_router(router, ((BrushnavCrowd *)user)->world);
}

BrushnavCrowd *brushnav_crowd_new(BrushnavWorld *world, const BrushnavCrowdOptions *options,
                                  BrushnavError *error) {
    BrushnavCrowdOptions own = default_options();
    if (!bn_api_check_given("the world", world, error) ||
        (options &&
         !bn_sized_copy_in(BN_SIZED(BrushnavCrowdOptions, user), &own, options, error)) ||
        !bn_api_check_range("budget", own.budget, 0, INFINITY, error))
        return NULL;
    BrushnavCrowd *crowd = g_new0(BrushnavCrowd, 1);
    crowd->world = world;
    crowd->options = own;
    crowd->crowd = bn_crowd_new(&(BnCrowdOptions){.budget = own.budget,
                                                  .on_link = own.on_link ? on_link : NULL,
                                                  .release = release,
                                                  .user = crowd});
    return crowd;
}

void brushnav_crowd_free(BrushnavCrowd *crowd) {
    if (!crowd) return;
    bn_crowd_free(crowd->crowd);
    bn_snapshot_unref(crowd->snapshot);
    g_free(crowd);
}

/* Begins a call. */
static bool follow_world(BrushnavCrowd *crowd, BrushnavError *error) {
    if (!crowd) return bn_api_check_given("the crowd", crowd, error);
    if (!bn_world_follow(crowd->world, &crowd->snapshot)) return true;
    for (int i = 0; i < bn_crowd_n_agents(crowd->crowd); i++) {
        BrushnavAgent id = bn_crowd_agent(crowd->crowd, i);
        const BnReadyAgent *agent = bn_snapshot_agent(crowd->snapshot, id, NULL);
        bn_crowd_set_router(crowd->crowd, id, agent ? agent->router : NULL);
    }
    return true;
}

static bool check_result(BnCrowdResult result, BrushnavBody body, BrushnavVec3 at,
                         BrushnavError *error) {
    switch (result) {
    case BN_CROWD_OK: return true;
    case BN_CROWD_NO_BODY:
        return bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the crowd has no body %u", body);
    case BN_CROWD_NO_AGENT:
        return bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the agent of body %u has been removed",
                           body);
    case BN_CROWD_NO_GROUND:
        return bn_api_fail(error, BRUSHNAV_ERROR_NO_GROUND,
                           "there is no ground for the agent near %g,%g,%g", at.x, at.y, at.z);
    default: return bn_api_fail(error, BRUSHNAV_ERROR_MEMORY, "the crowd has run out of memory");
    }
}

BrushnavBody brushnav_body_add(BrushnavCrowd *crowd, BrushnavAgent agent, BrushnavVec3 at,
                               double speed, BrushnavError *error) {
    if (!follow_world(crowd, error) || !bn_api_check_point("at", at, error) ||
        !bn_api_check_range("speed", speed, MIN_SPEED, MAX_SPEED, error))
        return 0;
    const BnReadyAgent *ready = bn_snapshot_agent(crowd->snapshot, agent, error);
    if (!ready) return 0;
    BnBodyId body = 0;
    bn_crowd_set_router(crowd->crowd, agent, ready->router);
    check_result(bn_crowd_add(crowd->crowd, agent, bn_vec_in(at), speed, &body), 0, at, error);
    return body;
}

void brushnav_body_remove(BrushnavCrowd *crowd, BrushnavBody body) {
    if (crowd) bn_crowd_remove(crowd->crowd, body);
}

bool brushnav_body_place(BrushnavCrowd *crowd, BrushnavBody body, BrushnavVec3 at,
                         BrushnavError *error) {
    return follow_world(crowd, error) && bn_api_check_point("at", at, error) &&
           check_result(bn_crowd_place(crowd->crowd, body, bn_vec_in(at)), body, at, error);
}

bool brushnav_body_go(BrushnavCrowd *crowd, BrushnavBody body, BrushnavVec3 target, double radius,
                      BrushnavError *error) {
    return follow_world(crowd, error) && bn_api_check_point("target", target, error) &&
           bn_api_check_range("radius", radius, 0, BN_MAX_COORDINATE, error) &&
           check_result(bn_crowd_go(crowd->crowd, body, bn_vec_in(target), radius), body, target,
                        error);
}

bool brushnav_body_steer(BrushnavCrowd *crowd, BrushnavBody body, BrushnavVec3 velocity,
                         BrushnavError *error) {
    return follow_world(crowd, error) &&
           bn_api_check_range("velocity.x", velocity.x, -MAX_SPEED, MAX_SPEED, error) &&
           bn_api_check_range("velocity.y", velocity.y, -MAX_SPEED, MAX_SPEED, error) &&
           check_result(bn_crowd_steer(crowd->crowd, body, bn_xy(bn_vec_in(velocity))), body,
                        velocity, error);
}

bool brushnav_crowd_step(BrushnavCrowd *crowd, double seconds, BrushnavError *error) {
    return follow_world(crowd, error) &&
           bn_api_check_range("seconds", seconds, 0, G_MAXDOUBLE, error) &&
           check_result(bn_crowd_step(crowd->crowd, seconds), 0, (BrushnavVec3){0}, error);
}

bool brushnav_body_state(const BrushnavCrowd *crowd, BrushnavBody body, BrushnavBodyState *state,
                         BrushnavError *error) {
    BnBodyState found;
    if (!crowd) return bn_api_check_given("the crowd", crowd, error);
    if (!check_result(bn_crowd_state(crowd->crowd, body, &found), body, (BrushnavVec3){0}, error))
        return false;
    BrushnavBodyState own = {.status = (BrushnavBodyStatus)found.status,
                             .at = bn_vec_out(found.at),
                             .velocity = bn_vec_out(found.velocity),
                             .crouched = found.crouched,
                             .water = (BrushnavWater)found.water};
    return bn_sized_copy_out(BN_SIZED(BrushnavBodyState, water), state, &own, error);
}
