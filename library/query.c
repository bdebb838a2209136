/* A query holds a snapshot until a later call finds that the world has published another. */
#include "library/query.h"

BrushnavQuery *brushnav_query_new(BrushnavWorld *world, BrushnavError *error) {
    if (!bn_api_check_given("the world", world, error)) return NULL;
    BrushnavQuery *query = g_new0(BrushnavQuery, 1);
    query->world = world;
    return query;
}

void brushnav_query_free(BrushnavQuery *query) {
    if (!query) return;
    if (query->search) query->free_search(query->search);
    bn_snapshot_unref(query->snapshot);
    bn_arena_free(&query->scratch);
    g_free(query);
}

bool bn_query_begin(BrushnavQuery *query, BrushnavError *error) {
    if (!query) return bn_api_check_given("the query", query, error);
    bn_world_follow(query->world, &query->snapshot);
    bn_arena_reset(&query->scratch);
    return true;
}

bool bn_query_run(BrushnavQuery *query, BnTask *task, void *context, BrushnavError *error) {
    return bn_run_task_in(task, context, &query->scratch, &query->scratch, NULL) ||
           bn_api_fail(error, BRUSHNAV_ERROR_MEMORY, "out of memory");
}

static void relocate(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    BnPlaced *placed = context;
    placed->location = bn_relocate(placed->navmesh, placed->location, scratch);
}

bool bn_query_place(BrushnavQuery *query, const char *name, BrushnavLocation *location,
                    BnPlaced *placed, BrushnavError *error) {
    if (!bn_api_check_given(name, location, error) ||
        !bn_api_check_point(name, location->at, error))
        return false;
    const BnReadyAgent *agent = bn_snapshot_agent(query->snapshot, location->agent, error);
    if (!agent) return false;
    *placed = (BnPlaced){agent, bn_router_navmesh(agent->router),
                         (BnLocation){location->polygon, bn_vec_in(location->at)}};
    if (location->revision == query->snapshot->revision &&
        bn_location_holds(placed->navmesh, placed->location))
        return true;
    if (!bn_query_run(query, relocate, placed, error)) return false;
    if (placed->location.polygon < 0)
        return bn_api_fail(error, BRUSHNAV_ERROR_NO_GROUND, "%s has no ground at %g %g %g", name,
                           location->at.x, location->at.y, location->at.z);
    *location = bn_location_out(query->snapshot, location->agent, placed->location);
    return true;
}
