/* The queries other than routes: the summary, height, probe, nearest point, straight walk and
 * random point. */
#include "route/query/queries.h"
#include "library/world.h"
#include "navigator/router/router.h"
#include "navigator/task.h"

static bool find_nothing(BrushnavError *error, const char *what, BrushnavVec3 at) {
    return bn_api_fail(error, BRUSHNAV_ERROR_NO_GROUND, "%s %g %g %g", what, at.x, at.y, at.z);
}

bool brushnav_summary(BrushnavWorld *world, BrushnavSummary *summary, BrushnavError *error) {
    if (!bn_api_check_given("the world", world, error)) return false;
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    g_autoptr(GError) cause = NULL;
    const BnLazyPatches *patches = bn_world_patches(world, snapshot, &cause);
    if (!patches) return bn_api_propagate_error(error, cause);
    const BnGroundSummary *own = bn_ground_summary(snapshot->plain);
    BrushnavSummary result = {.revision = snapshot->revision,
                              .area = bn_lazy_patches_area(patches),
                              .bounds = bn_box_out(bn_lazy_patches_bounds(patches)),
                              .tiles_absent = own->tiles_absent,
                              .leaks = own->leak != NULL,
                              .hole = bn_vec_out(own->leak ? own->leak->hole : (BnVec3){0})};
    return bn_sized_copy_out(BN_SIZED(BrushnavSummary, hole), summary, &result, error);
}

/* `profile` receives the agent's, or NULL for the agent 0. */
static const BnPatch *patch_under(BrushnavWorld *world, BnWorldSnapshot *snapshot,
                                  BrushnavAgent agent, BrushnavVec3 at, const BnProfile **profile,
                                  BrushnavError *error) {
    if (!bn_api_check_given("the world", snapshot, error)) return NULL;
    const BnReadyAgent *ready = agent ? bn_snapshot_agent(snapshot, agent, error) : NULL;
    if ((agent && !ready) || !bn_api_check_point("the point", at, error)) return NULL;
    *profile = ready ? &ready->spec.profile : NULL;
    g_autoptr(GError) cause = NULL;
    bn_world_note_use(world, BN_ASKED_FOR_WIDTH);
    BnLazyPatches *patches = bn_world_patches(world, snapshot, &cause);
    unsigned passes_clip = ready ? ready->spec.profile.passes_clip : 0;
    const BnPatch *patch = NULL;
    if (!patches || !bn_lazy_patches_probe(patches, passes_clip, bn_vec_in(at), &patch, &cause))
        bn_api_propagate_error(error, cause);
    else if (!patch)
        find_nothing(error, "there is no ground under", at);
    return patch;
}

bool brushnav_height(BrushnavWorld *world, BrushnavAgent agent, BrushnavVec3 at, double *height,
                     BrushnavError *error) {
    if (!bn_api_check_given("height", height, error)) return false;
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    const BnProfile *profile = NULL;
    const BnPatch *patch = patch_under(world, snapshot, agent, at, &profile, error);
    if (patch) *height = bn_field_at(patch->floor, (BnVec2){at.x, at.y});
    return patch != NULL;
}

bool brushnav_probe(BrushnavWorld *world, BrushnavAgent agent, BrushnavVec3 at,
                    BrushnavProbe *probe, BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    const BnProfile *profile = NULL;
    const BnPatch *patch = patch_under(world, snapshot, agent, at, &profile, error);
    if (!patch) return false;
    BnSample sample = bn_patch_sample(patch, (BnVec2){at.x, at.y});
    BnVerdict verdict = profile ? bn_verdict(profile, &sample) : (BnVerdict){0};
    BrushnavProbe result = {.z = sample.z,
                            .headroom = sample.headroom,
                            .width = sample.width,
                            .slope = sample.slope,
                            .water_depth = sample.water_depth,
                            .travel_cost = sample.travel_cost,
                            .liquid = (BrushnavLiquid)sample.liquid,
                            .source = (BrushnavSource)sample.source,
                            .reason = (BrushnavReason)verdict.reason,
                            .water = (BrushnavWater)verdict.water,
                            .crouched = verdict.use == BN_CROUCH,
                            .measured = verdict.measured,
                            .limit = verdict.limit,
                            .cost = verdict.cost};
    return bn_sized_copy_out(BN_SIZED(BrushnavProbe, cost), probe, &result, error);
}

bool brushnav_nearest(BrushnavWorld *world, BrushnavAgent agent, BrushnavVec3 at, double radius,
                      BrushnavVec3 *nearest, BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    const BnReadyAgent *ready = bn_snapshot_agent(snapshot, agent, error);
    if (!ready || !bn_api_check_given("nearest", nearest, error) ||
        !bn_api_check_point("the point", at, error) ||
        !bn_api_check_range("the radius", radius, 0, INFINITY, error))
        return false;
    BnLocation location =
        bn_nearest_location(bn_router_navmesh(ready->router), bn_vec_in(at), radius);
    if (location.polygon < 0)
        return find_nothing(error, "the agent has nowhere to stand so near", at);
    *nearest = bn_vec_out(location.at);
    return true;
}

/* A query whose start is put on the navmesh as a route's would be. */
typedef struct MeshQuery {
    void (*answer)(struct MeshQuery *query, BnArena *scratch);
    BnVec3 from, to;
    double radius;
    uint64_t *seed;
    const BnNavmesh *mesh;
    BnLocation start, found;
    BnStraightWalk walk;
} MeshQuery;

static void locate_and_answer(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    MeshQuery *query = context;
    const BnNavmesh *mesh = query->mesh;
    query->start = bn_locate_on_plain(mesh, query->from);
    if (query->start.polygon < 0)
        query->start =
            bn_snap_to_navmesh(mesh, bn_body_ground(mesh, query->from, scratch), false, scratch);
    if (query->start.polygon >= 0) query->answer(query, scratch);
}

static bool run_query(BrushnavWorld *world, BrushnavAgent agent, MeshQuery *query,
                      BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    const BnReadyAgent *ready = bn_snapshot_agent(snapshot, agent, error);
    if (!ready || !bn_api_check_point("from", bn_vec_out(query->from), error)) return false;
    query->mesh = bn_router_navmesh(ready->router);
    g_autoptr(GError) cause = NULL;
    BnArena unused = {0};
    if (!bn_run_task(locate_and_answer, query, &unused, &cause))
        return bn_api_propagate_error(error, cause);
    return query->start.polygon >= 0 ||
           find_nothing(error, "the agent has nowhere to stand at", bn_vec_out(query->from));
}

static void walk_straight(MeshQuery *query, BnArena *scratch) {
    query->walk = bn_walk_straight(query->mesh, query->start, query->to, scratch);
}

bool brushnav_walk(BrushnavWorld *world, BrushnavAgent agent, BrushnavVec3 from, BrushnavVec3 to,
                   BrushnavWalk *walk, BrushnavError *error) {
    MeshQuery query = {.answer = walk_straight, .from = bn_vec_in(from), .to = bn_vec_in(to)};
    if (!bn_api_check_point("to", to, error) || !run_query(world, agent, &query, error))
        return false;
    BrushnavWalk result = {.is_clear = query.walk.is_clear,
                           .share = query.walk.fraction,
                           .stop = bn_vec_out(query.walk.stop)};
    return bn_sized_copy_out(BN_SIZED(BrushnavWalk, stop), walk, &result, error);
}

static void pick_random_point(MeshQuery *query, BnArena *scratch) {
    query->found = bn_random_location(query->mesh, query->start, bn_xy(query->from), query->radius,
                                      query->seed, scratch);
}

bool brushnav_random_point(BrushnavWorld *world, BrushnavAgent agent, BrushnavVec3 from,
                           double radius, uint64_t *seed, BrushnavVec3 *point,
                           BrushnavError *error) {
    MeshQuery query = {
        .answer = pick_random_point, .from = bn_vec_in(from), .radius = radius, .seed = seed};
    if (!bn_api_check_given("the seed", seed, error) ||
        !bn_api_check_given("point", point, error) ||
        !bn_api_check_range("the radius", radius, 0, INFINITY, error) ||
        !run_query(world, agent, &query, error))
        return false;
    if (query.found.polygon < 0)
        return find_nothing(error, "the agent can get to nothing so near", from);
    *point = bn_vec_out(query.found.at);
    return true;
}
