/* The calls on locations: to locate, to slide, the raycast, walls and reachability. */
#include "library/query.h"
#include "route/mesh/islands.h"

/* The arguments and the results of whichever call it is. */
typedef struct Call {
    BnPlaced from;
    BnVec3 extent;
    double radius;
    int goal, room, count;
    BrushnavWall *walls;
    BnWallHit hit;
    bool leads;
} Call;

static bool begin_at(BrushnavQuery *query, BrushnavLocation *location, BnPlaced *placed,
                     BrushnavError *error) {
    return bn_query_begin(query, error) &&
           bn_query_place(query, "the location", location, placed, error);
}

static void locate(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Call *call = context;
    call->from.location =
        bn_locate_in_box(call->from.navmesh, call->from.location.at, call->extent, scratch);
}

bool brushnav_locate(BrushnavQuery *query, BrushnavAgent agent, BrushnavVec3 at,
                     BrushnavVec3 extent, BrushnavLocation *location, BrushnavError *error) {
    if (!bn_query_begin(query, error) || !bn_api_check_given("the location", location, error) ||
        !bn_api_check_point("the point", at, error) ||
        !bn_api_check_range("the extent along X", extent.x, 0, BN_MAX_COORDINATE, error) ||
        !bn_api_check_range("the extent along Y", extent.y, 0, BN_MAX_COORDINATE, error) ||
        !bn_api_check_range("the extent along Z", extent.z, 0, BN_MAX_COORDINATE, error))
        return false;
    const BnReadyAgent *ready = bn_snapshot_agent(query->snapshot, agent, error);
    if (!ready) return false;
    Call call = {.from = {ready, bn_router_navmesh(ready->router), {-1, bn_vec_in(at)}},
                 .extent = bn_vec_in(extent)};
    if (!bn_query_run(query, locate, &call, error)) return false;
    if (call.from.location.polygon < 0)
        return bn_api_fail(error, BRUSHNAV_ERROR_NO_GROUND,
                           "the agent has nowhere to stand so near %g %g %g", at.x, at.y, at.z);
    *location = bn_location_out(query->snapshot, agent, call.from.location);
    return true;
}

bool brushnav_slide(BrushnavQuery *query, BrushnavLocation *location, BrushnavVec3 to,
                    BrushnavError *error) {
    BnPlaced from;
    if (!bn_api_check_point("to", to, error) || !begin_at(query, location, &from, error))
        return false;
    *location = bn_location_out(query->snapshot, location->agent,
                                bn_slide(from.navmesh, from.location, (BnVec2){to.x, to.y}));
    return true;
}

static bool hit_out(const BrushnavQuery *query, BrushnavAgent agent, BnWallHit own,
                    BrushnavHit *hit, BrushnavError *error) {
    BrushnavHit result = {.is_hit = own.is_hit,
                          .distance = own.distance,
                          .normal = {own.normal.x, own.normal.y, 0},
                          .stop = bn_location_out(query->snapshot, agent, own.stop)};
    return bn_sized_copy_out(BN_SIZED(BrushnavHit, stop), hit, &result, error);
}

bool brushnav_raycast(BrushnavQuery *query, BrushnavLocation *from, BrushnavVec3 to,
                      BrushnavHit *hit, BrushnavError *error) {
    BnPlaced start;
    return bn_api_check_point("to", to, error) && begin_at(query, from, &start, error) &&
           hit_out(query, from->agent,
                   bn_raycast(start.navmesh, start.location, (BnVec2){to.x, to.y}), hit, error);
}

static void find_nearest_wall(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Call *call = context;
    call->hit = bn_nearest_wall(call->from.navmesh, call->from.location, call->radius, scratch);
}

bool brushnav_nearest_wall(BrushnavQuery *query, BrushnavLocation *from, double radius,
                           BrushnavHit *hit, BrushnavError *error) {
    Call call = {.radius = radius};
    return bn_api_check_range("the radius", radius, 0, INFINITY, error) &&
           begin_at(query, from, &call.from, error) &&
           bn_query_run(query, find_nearest_wall, &call, error) &&
           hit_out(query, from->agent, call.hit, hit, error);
}

static void find_walls(void *context, BnArena *arena, BnArena *scratch) {
    Call *call = context;
    BnNearWall *walls = BN_NEW(arena, BnNearWall, call->room);
    call->count = bn_find_walls(call->from.navmesh, call->from.location, call->radius, walls,
                                call->room, scratch);
    for (int i = 0; i < call->count; i++)
        call->walls[i] =
            (BrushnavWall){bn_vec_out(bn_with_z(walls[i].segment.a, walls[i].heights[0])),
                           bn_vec_out(bn_with_z(walls[i].segment.b, walls[i].heights[1]))};
}

int brushnav_walls(BrushnavQuery *query, BrushnavLocation *from, double radius, BrushnavWall *walls,
                   int room, BrushnavError *error) {
    Call call = {.radius = radius, .walls = walls, .room = room};
    bool is_done = bn_api_check_range("the radius", radius, 0, INFINITY, error) &&
                   bn_api_check_range("room", room, 0, INT_MAX, error) &&
                   (!room || bn_api_check_given("walls", walls, error)) &&
                   begin_at(query, from, &call.from, error) &&
                   bn_query_run(query, find_walls, &call, error);
    return is_done ? call.count : -1;
}

static void look_up(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Call *call = context;
    call->leads = bn_leads_to(call->from.navmesh, call->from.location.polygon, call->goal, scratch);
}

bool brushnav_reachable(BrushnavQuery *query, BrushnavLocation *from, BrushnavLocation *to) {
    Call call = {0};
    if (!to || !begin_at(query, from, &call.from, NULL)) return false;
    /* The goal of another agent is put on this one's navmesh, and stays as it is. */
    BrushnavLocation copy = *to;
    copy.agent = from->agent;
    BnPlaced goal;
    if (!bn_query_place(query, "to", to->agent == from->agent ? to : &copy, &goal, NULL))
        return false;
    call.goal = goal.location.polygon;
    return bn_query_run(query, look_up, &call, NULL) && call.leads;
}
