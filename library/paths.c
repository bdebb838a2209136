/* The calls that give a path as corners: whole, sliced over frames, or from a corridor. A sliced
 * search ends on the snapshot that it began on, and a corridor brings its result up to date. */
#include "library/paths.h"

#include <limits.h>

#include "crowd/corridor.h"
#include "library/query.h"
#include "route/mesh/islands.h"
#include "route/search/waypoints.h"

typedef struct Sliced {
    BnSearcher *searcher;
    BnPathCorridor *corridor;
    bool has_begun;
    BrushnavLocation from, to;
    BnWorldSnapshot *snapshot; /* that it began on, until it ends */
    const BnSearchGraph *graph;
    uint64_t serial; /* of the graph, which may be gone */
} Sliced;

/* What a query keeps for paths. */
typedef struct Memory {
    BnArena arena;
    BnSearcher *searcher;
    BnPathfinder *pathfinder;
    Sliced sliced;
} Memory;

struct BrushnavCorridor {
    BnPathCorridor *own;
    const BrushnavWorld *world;
    BrushnavAgent agent;
};

typedef struct Call {
    BrushnavQuery *query;
    Memory *memory;
    BnPlaced from, to;
    int budget;
    BrushnavPath *path; /* may be NULL */
    BnPathCorridor *corridor;
    BrushnavPathStatus status;
} Call;

bool bn_api_check_path(BrushnavPath *path, BrushnavError *error) {
    if (!path) return true;
    path->count = 0;
    path->has_more = false;
    return bn_api_check_range("the path's room", path->room, 0, INT_MAX, error) &&
           (!path->room || bn_api_check_given("the path's corners", path->corners, error));
}

static void add_corner(BrushnavPath *path, BnVec3 at, const BnLink *link) {
    path->has_more = path->count == path->room;
    if (path->has_more) return;
    path->corners[path->count++] = (BrushnavCorner){
        bn_vec_out(at), link ? (BrushnavLinkKind)(link->kind + 1) : BRUSHNAV_LINK_NONE,
        link ? link->fixture : 0};
}

void bn_path_out(BrushnavPath *path, const BnCorner *corners, int count, bool has_more) {
    for (const BnCorner *corner = corners; corner < corners + count; corner++)
        add_corner(path, corner->location.at, corner->link ? &corner->link->link : NULL);
    path->has_more = has_more;
}

/* As seen from above. A point that is in the same place as the next is left to that one. */
static bool is_turn(BnVec2 before, BnVec2 at, BnVec2 after) {
    return !bn_within2(bn_segment_nearest((BnSegment){before, after}, at), at, BN_SEARCH_TOLERANCE);
}

static void put_route(BrushnavPath *path, const BnRoute *route) {
    BnVec2 before = bn_xy(route->points[0].at);
    for (int i = 0; i < route->n_points && !path->has_more; i++) {
        const BnWaypoint *point = &route->points[i];
        if (point->link < 0 && i + 1 < route->n_points && !(i > 0 && point[-1].link >= 0) &&
            !is_turn(before, bn_xy(point->at), bn_xy(point[1].at)))
            continue;
        add_corner(path, point->at, point->link < 0 ? NULL : &route->links[point->link]);
        before = bn_xy(point->at);
    }
}

static void put_result(Call *call, BnSearcher *searcher, BnArena *scratch) {
    BnSearchResult result = bn_search_result(searcher, scratch);
    call->status = result.is_whole ? BRUSHNAV_PATH_WHOLE : BRUSHNAV_PATH_PARTIAL;
    if (!call->path) return;
    BnRoute route = bn_route_from_corridor(call->from.navmesh, result.corridor, call->from.location,
                                           result.end, scratch, scratch);
    put_route(call->path, &route);
}

static void put_corridor(const Call *call, BnArena *scratch) {
    if (!call->path) return;
    int room = call->path->room;
    BnCorner *corners = BN_NEW(scratch, BnCorner, room);
    bool has_more;
    int count = bn_corridor_corners(call->corridor, corners, room, &has_more);
    bn_path_out(call->path, corners, count, has_more);
}

static void free_memory(void *data) {
    Memory *memory = data;
    bn_pathfinder_free(memory->pathfinder);
    bn_corridor_free(memory->sliced.corridor);
    bn_snapshot_unref(memory->sliced.snapshot);
    bn_arena_free(&memory->arena);
    g_free(memory);
}

static Memory *memory_of(BrushnavQuery *query) {
    if (query->search) return query->search;
    Memory *memory = query->search = g_new0(Memory, 1);
    query->free_search = free_memory;
    memory->pathfinder = bn_pathfinder_new(bn_world_release_router, query->world);
    memory->sliced.corridor = bn_corridor_new();
    return memory;
}

static bool begin_call(Call *call, BrushnavError *error) {
    if (!bn_api_check_path(call->path, error) || !bn_query_begin(call->query, error) ||
        !bn_api_check_range("the budget", call->budget, 0, INT_MAX, error))
        return false;
    call->memory = memory_of(call->query);
    if (!call->budget) call->budget = INT_MAX;
    return true;
}

static bool place_ends(Call *call, BrushnavLocation *from, BrushnavLocation *to,
                       BrushnavError *error) {
    if (!bn_query_place(call->query, "the start", from, &call->from, error) ||
        !bn_query_place(call->query, "the goal", to, &call->to, error))
        return false;
    return from->agent == to->agent ||
           bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                       "the start is a location of agent %u, but the goal is one of agent %u",
                       (unsigned)from->agent, (unsigned)to->agent);
}

static BrushnavPathStatus run(Call *call, BnTask *task, BrushnavError *error) {
    return bn_query_run(call->query, task, call, error) ? call->status : BRUSHNAV_PATH_FAILED;
}

static const BnSearchGraph *graph_of(const Call *call) {
    const BnSearchGraph *graph = bn_router_search_graph(call->from.agent->router, NULL);
    if (!graph) bn_arena_unwind();
    return graph;
}

static void begin_search(const Call *call, BnSearcher **searcher, BnArena *scratch) {
    BnLocation from = call->from.location, to = call->to.location;
    if (!*searcher) *searcher = bn_searcher_new(&call->memory->arena);
    bool connects = bn_leads_to(call->from.navmesh, from.polygon, to.polygon, scratch);
    bn_search_begin(*searcher, graph_of(call), (BnSearchRequest){from, to, .connects = connects});
}

static void find_path(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Call *call = context;
    begin_search(call, &call->memory->searcher, scratch);
    bn_search_finish(call->memory->searcher, &call->budget);
    put_result(call, call->memory->searcher, scratch);
}

BrushnavPathStatus brushnav_path(BrushnavQuery *query, BrushnavLocation *from, BrushnavLocation *to,
                                 int budget, BrushnavPath *path, BrushnavError *error) {
    Call call = {query, .budget = budget, .path = path};
    if (!begin_call(&call, error) || !place_ends(&call, from, to, error))
        return BRUSHNAV_PATH_FAILED;
    return run(&call, find_path, error);
}

static void update_corridor(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Call *call = context;
    call->status = (BrushnavPathStatus)bn_corridor_update(
        call->corridor, call->memory->pathfinder, call->from.agent->router, call->from.location,
        call->to.location, &call->budget);
    put_corridor(call, scratch);
}

static void end_sliced(Sliced *sliced) {
    g_clear_pointer(&sliced->snapshot, bn_snapshot_unref);
    sliced->has_begun = false;
}

static void begin_sliced(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Call *call = context;
    Sliced *sliced = &call->memory->sliced;
    begin_search(call, &sliced->searcher, scratch);
    sliced->graph = graph_of(call);
    sliced->serial = sliced->graph->serial;
    sliced->snapshot = bn_snapshot_ref(call->query->snapshot);
    sliced->has_begun = true;
}

bool brushnav_search_begin(BrushnavQuery *query, BrushnavLocation *from, BrushnavLocation *to,
                           BrushnavError *error) {
    Call call = {.query = query};
    if (!begin_call(&call, error)) return false;
    Sliced *sliced = &call.memory->sliced;
    end_sliced(sliced);
    if (!place_ends(&call, from, to, error)) return false;
    sliced->from = *from;
    sliced->to = *to;
    return bn_query_run(query, begin_sliced, &call, error);
}

static void step_sliced(void *context, BnArena *arena, BnArena *scratch) {
    Call *call = context;
    Sliced *sliced = &call->memory->sliced;
    call->corridor = sliced->corridor;
    if (sliced->snapshot) {
        bool is_running = bn_search_step(sliced->searcher, &call->budget) == BN_SEARCH_RUNNING;
        if (!is_running || call->path)
            bn_corridor_take(call->corridor, call->memory->pathfinder, call->from.agent->router,
                             call->from.location, call->to.location,
                             (BnSearched){sliced->graph, sliced->searcher, !is_running});
        if (is_running) {
            call->status = BRUSHNAV_PATH_SEARCHING;
            put_corridor(call, scratch);
            return;
        }
        g_clear_pointer(&sliced->snapshot, bn_snapshot_unref);
    }
    if (graph_of(call)->serial == sliced->serial)
        put_result(call, sliced->searcher, scratch);
    else
        update_corridor(call, arena, scratch);
}

BrushnavPathStatus brushnav_search_step(BrushnavQuery *query, int budget, BrushnavPath *path,
                                        BrushnavError *error) {
    Call call = {query, .budget = budget, .path = path};
    if (!begin_call(&call, error)) return BRUSHNAV_PATH_FAILED;
    Sliced *sliced = &call.memory->sliced;
    if (!sliced->has_begun)
        bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the query has begun no search");
    else if (place_ends(&call, &sliced->from, &sliced->to, error) && run(&call, step_sliced, error))
        return call.status;
    end_sliced(sliced);
    return BRUSHNAV_PATH_FAILED;
}

BrushnavCorridor *brushnav_corridor_new(void) {
    BrushnavCorridor *corridor = g_new0(BrushnavCorridor, 1);
    corridor->own = bn_corridor_new();
    return corridor;
}

void brushnav_corridor_free(BrushnavCorridor *corridor) {
    if (corridor) bn_corridor_free(corridor->own);
    g_free(corridor);
}

BrushnavPathStatus brushnav_corridor_update(BrushnavQuery *query, BrushnavCorridor *corridor,
                                            BrushnavLocation *body, BrushnavLocation *target,
                                            int budget, BrushnavPath *path, BrushnavError *error) {
    Call call = {query, .budget = budget, .path = path};
    if (!begin_call(&call, error) || !bn_api_check_given("the corridor", corridor, error) ||
        !place_ends(&call, body, target, error))
        return BRUSHNAV_PATH_FAILED;
    if (corridor->world != query->world || corridor->agent != body->agent)
        bn_corridor_reset(corridor->own);
    corridor->world = query->world;
    corridor->agent = body->agent;
    call.corridor = corridor->own;
    call.from.location =
        bn_corridor_settle(call.corridor, call.from.agent->router, call.from.location);
    *body = bn_location_out(query->snapshot, body->agent, call.from.location);
    return run(&call, update_corridor, error);
}
