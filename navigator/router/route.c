/* Answers one route query. It locates both ends on the navmesh, checks that they are connected,
 * finds the corridor in the hub tables or by A* search, and turns that into a path. If there is no
 * route, it finds the blocker, and the route up to it. */
#include "navigator/ground/storage.h"
#include "navigator/router/router_private.h"
#include "route/query/reachable.h"
#include "route/search/waypoints.h"

typedef struct Answer {
    BnRoute route;
    BnArena arena;
} Answer;

typedef struct Question {
    const BnRouter *router;
    BnDesk *desk;
    const BnBottleneckGraph *maze;
    BnVec3 points[2];
    BnCellLocation ground[2];
    BnLocation spots[2];
    bool connects;
    BnRoute *route;
} Question;

static BnSearchResult search_to(const Question *question, BnLocation goal, BnArena *scratch) {
    BnDesk *desk = question->desk;
    const BnRouter *router = question->router;
    const BnTables *tables = router->tables;
    if (tables) {
        if (!desk->reader) desk->reader = bn_table_reader_new(router->chart, tables, &desk->arena);
        BnCorridor corridor = bn_look_up(desk->reader, question->spots[0], goal, scratch);
        if (corridor.count) return (BnSearchResult){.corridor = corridor};
    }
    if (!desk->searcher) desk->searcher = bn_searcher_new(router->chart, &desk->arena);
    return bn_search(desk->searcher, question->spots[0], goal, router->max_search_nodes, scratch);
}

static void refuse(BnRoute *route, BnReason reason, BnVec3 at, double measured, double limit) {
    route->found = false;
    route->blocker = bn_blocker_at(reason, at);
    route->blocker.measured = measured;
    route->blocker.limit = limit;
}

/* Whether one polygon can be reached from another. Much quicker than a search that fails. */
static bool leads_to(const BnNavmesh *mesh, int from, int to, BnArena *scratch) {
    if (mesh->islands[from] == mesh->islands[to]) return true;
    bool *reached = BN_NEW0(scratch, bool, mesh->polygons.count);
    bn_mark_reachable(mesh, from, reached, scratch);
    return reached[to];
}

static void place_ends(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Question *question = context;
    const BnNavmesh *mesh = question->router->mesh;
    for (int i = 1; i >= 0; i--) {
        question->ground[i] = bn_ground_under(mesh->agent, question->points[i]);
        question->spots[i] = bn_snap_to_navmesh(mesh, question->ground[i], false, scratch);
        if (question->ground[i].cell < 0)
            question->route->blocker = bn_blocker_at(BN_REASON_NO_GROUND, question->points[i]);
    }
    BnLocation start = question->spots[0], goal = question->spots[1];
    question->connects = start.polygon >= 0 && goal.polygon >= 0 &&
                         leads_to(mesh, start.polygon, goal.polygon, scratch);
}

bool bn_router_connects(BnRouter *router, BnVec3 from, BnVec3 to, bool *connects, GError **error) {
    Question question = {.router = router, .points = {from, to}, .route = &(BnRoute){0}};
    bool done = bn_router_run(router, place_ends, &question, error);
    *connects = question.connects;
    return done;
}

static void find_route(void *context, BnArena *arena, BnArena *scratch) {
    Question *question = context;
    place_ends(question, arena, scratch);
    if (!question->connects) return;
    const BnNavmesh *mesh = question->router->mesh;
    BnLocation start = question->spots[0], goal = question->spots[1];
    BnRoute *route = question->route;
    BnSearchResult finding = search_to(question, goal, scratch);
    int most_nodes = question->router->max_search_nodes;
    double longest = question->router->max_route_length;
    if (finding.gave_up)
        refuse(route, BN_REASON_SEARCH_LIMIT, finding.nearest.at, most_nodes + 1.0, most_nodes);
    if (!finding.corridor.count) return;
    BnRoute whole = bn_route_from_corridor(mesh, finding.corridor, start, goal, arena, scratch);
    if (longest > 0 && !bn_at_most(whole.length, longest))
        refuse(route, BN_REASON_LENGTH_LIMIT, goal.at, whole.length, longest);
    else
        *route = whole;
}

static void find_blocker(void *context, BnArena *arena, BnArena *scratch) {
    Question *question = context;
    const BnNavmesh *mesh = question->router->mesh;
    BnBottleneckSearch blame = bn_bottleneck_search(mesh, question->maze, question->ground[0],
                                                    question->spots[0].polygon, scratch);
    int goal = question->spots[1].polygon;
    const BnMinimaxPath *blamed =
        goal >= 0 ? &blame.polygons[goal] : bn_minimax_path_to(&blame, question->ground[1]);
    BnBlocker blocker = bn_find_blocker(
        &blame, blamed,
        goal >= 0 ? bn_navmesh_cell_location(mesh, question->spots[1]) : question->ground[1]);
    if (blamed->last_polygon >= 0) {
        BnVec2 end = bn_polygon_nearest(bn_navmesh_polygon(mesh, blamed->last_polygon)->shape,
                                        bn_xy(blocker.at));
        BnLocation last = bn_navmesh_location(mesh, blamed->last_polygon, end);
        BnCorridor corridor = search_to(question, last, scratch).corridor;
        if (corridor.count)
            *question->route =
                bn_route_from_corridor(mesh, corridor, question->spots[0], last, arena, scratch);
        question->route->found = false;
    }
    question->route->blocker = blocker;
}

static bool answer_at_desk(BnRouter *router, Question *question, BnArena *arena, GError **error) {
    BnArena *scratch = &question->desk->scratch;
    if (!bn_run_task_in(find_route, question, arena, scratch, error)) return false;
    if (question->route->found || question->route->blocker.reason) return true;
    question->maze = bn_router_maze(router, error);
    return question->maze && bn_run_task_in(find_blocker, question, arena, scratch, error);
}

BnRoute *bn_router_route(BnRouter *router, BnVec3 from, BnVec3 to, GError **error) {
    BnDesk *desk = bn_router_take_desk(router, error);
    if (!desk) return NULL;
    Answer *answer = g_new0(Answer, 1);
    g_autoptr(BnRoute) route = &answer->route;
    route->narrowest.value = route->lowest.value = INFINITY;
    Question question = {.router = router, .desk = desk, .points = {from, to}, .route = route};
    if (!answer_at_desk(router, &question, &answer->arena, error)) {
        bn_desk_free(desk);
        return NULL;
    }
    bn_router_return_desk(router, desk);
    return g_steal_pointer(&route);
}

void bn_route_free(BnRoute *route) {
    if (route) bn_arena_free(&((Answer *)route)->arena);
    g_free(route);
}
