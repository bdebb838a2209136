/* The calls on a distance field. */
#include "crowd/field.h"
#include "library/paths.h"
#include "library/query.h"

enum { CORNERS_ON_STACK = 16 };

struct BrushnavField {
    BrushnavQuery *query; /* places the goal */
    BnDistanceField *field;
    BrushnavAgent agent; /* 0 until it has a goal */
};

BrushnavField *brushnav_field_new(BrushnavWorld *world, BrushnavError *error) {
    BrushnavQuery *query = brushnav_query_new(world, error);
    if (!query) return NULL;
    BrushnavField *field = g_new(BrushnavField, 1);
    *field = (BrushnavField){query, bn_distance_field_new(bn_world_release_router, world), 0};
    return field;
}

void brushnav_field_free(BrushnavField *field) {
    if (!field) return;
    bn_distance_field_free(field->field);
    brushnav_query_free(field->query);
    g_free(field);
}

BrushnavPathStatus brushnav_field_update(BrushnavField *field, BrushnavLocation *goal, int budget,
                                         BrushnavError *error) {
    BnPlaced placed;
    if (!bn_api_check_given("the field", field, error) ||
        !bn_api_check_range("budget", budget, 0, INT_MAX, error) ||
        !bn_query_begin(field->query, error) ||
        !bn_query_place(field->query, "goal", goal, &placed, error))
        return BRUSHNAV_PATH_FAILED;
    if (goal->agent != field->agent) bn_distance_field_reset(field->field);
    field->agent = goal->agent;
    int left = budget ? budget : INT_MAX;
    BnFieldStatus status =
        bn_distance_field_update(field->field, placed.agent->router, placed.location, &left);
    if (status == BN_FIELD_NO_MEMORY) {
        bn_api_fail(error, BRUSHNAV_ERROR_MEMORY, "there is not enough memory for the field");
        return BRUSHNAV_PATH_FAILED;
    }
    if (status == BN_FIELD_STARTING) return BRUSHNAV_PATH_SEARCHING;
    return status == BN_FIELD_BEHIND ? BRUSHNAV_PATH_PARTIAL : BRUSHNAV_PATH_WHOLE;
}

typedef struct Asking {
    const BrushnavField *field;
    BnPlaced from;
    BrushnavPath *path;
    BnFieldWay way;
} Asking;

static void ask_into(Asking *asking, BnCorner *corners) {
    BrushnavPath *path = asking->path;
    asking->way = bn_distance_field_way(asking->field->field, asking->from.navmesh,
                                        asking->from.location, corners, path ? path->room : 0);
    if (path) bn_path_out(path, corners, asking->way.n_corners, asking->way.has_more);
}

static void ask_for_many(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Asking *asking = context;
    ask_into(asking, BN_NEW(scratch, BnCorner, asking->path->room));
}

static bool check_agent(BrushnavAgent agent, const BrushnavLocation *from, BrushnavError *error) {
    return !agent || from->agent == agent ||
           bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                       "the location is of agent %u, and the field's goal of agent %u",
                       (unsigned)from->agent, (unsigned)agent);
}

BrushnavPathStatus brushnav_field_way(BrushnavQuery *query, const BrushnavField *field,
                                      BrushnavLocation *from, double *cost, BrushnavPath *path,
                                      BrushnavError *error) {
    Asking asking = {field, .path = path};
    if (cost) *cost = INFINITY;
    if (!bn_api_check_path(path, error) || !bn_api_check_given("the field", field, error) ||
        !bn_query_begin(query, error))
        return BRUSHNAV_PATH_FAILED;
    if (query->world != field->query->world) {
        bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the query and the field are of two worlds");
        return BRUSHNAV_PATH_FAILED;
    }
    if (!bn_query_place(query, "from", from, &asking.from, error) ||
        !check_agent(field->agent, from, error))
        return BRUSHNAV_PATH_FAILED;
    BnCorner corners[CORNERS_ON_STACK];
    if (!path || path->room <= CORNERS_ON_STACK)
        ask_into(&asking, corners);
    else if (!bn_query_run(query, ask_for_many, &asking, error))
        return BRUSHNAV_PATH_FAILED;
    *from = bn_location_out(query->snapshot, from->agent, asking.way.from);
    if (cost) *cost = asking.way.cost;
    if (!asking.way.n_corners && !asking.way.has_more) return BRUSHNAV_PATH_SEARCHING;
    return isinf(asking.way.cost) ? BRUSHNAV_PATH_PARTIAL : BRUSHNAV_PATH_WHOLE;
}
