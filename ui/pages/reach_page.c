/* Makes a reach report in a background query, and lists and draws its unreachable goals, traps and
 * near misses. */
#include "ui/pages/reach_page.h"

#include "map/read/instances.h"
#include "plugin/analysis/obstacle.h"
#include "plugin/analysis/reach.h"
#include "plugin/report/wording.h"
#include "ui/overlay/navmesh_layers.h"
#include "ui/overlay/routes.h"

enum { START_DOT = 15, GOAL_DOT = 7, WAY_IN_WIDTH = 3 }; /* pixels */

typedef struct ReachQuery {
    BnQuery query;
    BnRouter *router;
    BnReachReport *report; /* NULL if the map has no start */
    BnObstacle obstacle;   /* if the start has no ground */
} ReachQuery;

static void find_reach(void *data) {
    ReachQuery *request = data;
    BnQuery *query = &request->query;
    const BnBuildJob *job = query->job;
    BnVec3 start;
    if (!bn_find_start(job->map, job->game, &start)) return;
    request->router = bn_query_router(query, query->agent);
    if (request->router)
        request->report =
            bn_reach_report_new(job->map, job->game, request->router, start, &query->error);
    if (!request->report || bn_reach_summary(request->report->reach)->has_start) return;
    BnGatherInput input = {.map = job->map, .game = job->game, .settings = job->settings};
    request->obstacle = bn_find_obstacle(&input, &query->agent->profile, start);
}

static void clear(void *data) {
    ReachQuery *request = data;
    g_clear_pointer(&request->report, bn_reach_report_free);
    g_clear_pointer(&request->router, bn_router_unref);
}

/* ---- The list ---- */

/* Lists the unreachable goals of one kind. If the map has any goal of that kind, adds a count to
 * `summary`. */
static void list_goals(const ReachQuery *answer, BnGoalKind kind, BnLocationList *list,
                       GString *summary) {
    static const char *const names[] = {
        [BN_GOAL_ITEM] = "Items", [BN_GOAL_MONSTER] = "Monsters", [BN_GOAL_EXIT] = "Exits"};
    const BnReachReport *report = answer->report;
    g_autofree char *heading = g_strconcat(names[kind], " out of reach", NULL);
    bn_location_list_add_heading(list, heading);
    int count = 0, n_reached = 0;
    for (const BnGoal *goal = report->goals; goal < report->goals + report->n_goals; goal++) {
        if (goal->kind != kind) continue;
        count++;
        n_reached += goal->reachable;
        if (goal->reachable) continue;
        g_autofree char *why = bn_blocker_text(&goal->blocker, answer->query.agent->name);
        BnListedLocation location =
            bn_listed_point(goal->at, BN_SWATCH_BLOCKED, goal->entity->classname, why);
        location.tag = bn_entity_index_in_file(answer->query.job->map, goal->entity);
        bn_location_list_add(list, bn_listed_with_blocker(location, &goal->blocker));
    }
    if (count > 0)
        g_string_append_printf(summary, "\n%s: %d of %d reached", names[kind], n_reached, count);
}

static void list_traps(const BnReachSummary *summary, BnLocationList *list) {
    bn_location_list_add_heading(list, "Traps, with no way out");
    for (const BnTrap *trap = summary->traps; trap < summary->traps + summary->n_traps; trap++) {
        BnSwatch swatch = bn_link_swatch(trap->way_in.kind);
        g_autofree char *title = g_strdup_printf("%.0f square units", trap->area);
        g_autofree char *detail = g_strconcat("Way in: ", swatch.label, NULL);
        BnListedLocation location = bn_listed_point(trap->at, swatch, title, detail);
        location.bounds = bn_box_with(location.bounds, trap->way_in.to);
        bn_location_list_add(list, location);
    }
}

static void list_near_misses(const BnReachSummary *summary, const char *agent,
                             BnLocationList *list) {
    bn_location_list_add_heading(list, "Near misses");
    for (int i = 0; i < summary->n_near_misses; i++) {
        const BnNearMiss *miss = &summary->near_misses[i];
        g_autofree char *title = g_strdup_printf("Cuts off %.0f square units", miss->area);
        g_autofree char *why = bn_blocker_text(&miss->blocker, agent);
        bn_location_list_add(
            list,
            bn_listed_with_blocker(bn_listed_point(miss->blocker.at, BN_SWATCH_TIGHT, title, why),
                                   &miss->blocker));
    }
}

static char *describe_obstacle(const ReachQuery *answer, BnLocationList *list) {
    const BnObstacle *obstacle = &answer->obstacle;
    g_autofree char *why = bn_obstacle_text(obstacle);
    if (obstacle->kind != BN_OBSTACLE_NONE) {
        BnListedLocation location =
            bn_listed_point(obstacle->at, BN_SWATCH_BLOCKED, obstacle->entity->classname, why);
        location.tag = bn_entity_index_in_file(answer->query.job->map, obstacle->entity);
        bn_location_list_add_heading(list, "At the start");
        bn_location_list_add(list, location);
    }
    return g_strdup_printf("%s has nowhere to stand at the start: %s.", answer->query.agent->name,
                           why);
}

static char *describe(const void *data, BnLocationList *list) {
    const ReachQuery *answer = data;
    const char *agent = answer->query.agent->name;
    if (!answer->report) return g_strdup("The map has no player’s start to set out from.");
    const BnReachSummary *summary = bn_reach_summary(answer->report->reach);
    if (!summary->has_start) return describe_obstacle(answer, list);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Purple ground is what %s cannot reach from the start.", agent);
    list_goals(answer, BN_GOAL_EXIT, list, text);
    list_goals(answer, BN_GOAL_ITEM, list, text);
    list_traps(summary, list);
    list_near_misses(summary, agent, list);
    list_goals(answer, BN_GOAL_MONSTER, list, text); /* last: many are shut away on purpose */
    return g_string_free(text, FALSE);
}

/* ---- The overlay ---- */

static void draw_reach(const void *data, const BnViewState *view_state G_GNUC_UNUSED,
                       BnDrawList *draw_list) {
    const ReachQuery *answer = data;
    const BnReachReport *report = answer->report;
    if (!report) return;
    const BnReachSummary *summary = bn_reach_summary(report->reach);
    if (!summary->has_start) return;
    bn_draw_unreachable(draw_list, answer->router, report->reach);
    for (const BnTrap *trap = summary->traps; trap < summary->traps + summary->n_traps; trap++)
        bn_draw_link(draw_list, &trap->way_in, bn_link_swatch(trap->way_in.kind), WAY_IN_WIDTH);
    for (const BnGoal *goal = report->goals; goal < report->goals + report->n_goals; goal++)
        if (goal->reachable) bn_draw_dot(draw_list, BN_SWATCH_GOOD, GOAL_DOT, goal->at);
    bn_draw_dot(draw_list, BN_SWATCH_GOOD, START_DOT, summary->start);
    bn_draw_caption(draw_list, BN_SWATCH_GOOD, summary->start, "Start");
}

BnReportPage *bn_reach_page_new(BnViewState *view_state) {
    static const BnReportKind kind = {
        .name = "What is out of reach",
        .background_query = {.size = sizeof(ReachQuery), .work = find_reach, .clear = clear},
        .describe = describe,
        .draw = draw_reach,
    };
    return bn_report_page_new(view_state, &kind);
}
