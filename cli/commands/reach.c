/* The `reach` command: lists the items, monsters and exits that an agent cannot reach from the
 * start, the traps, and the near misses. */
#include "plugin/analysis/reach.h"

#include "cli/commands/commands.h"
#include "cli/common/json.h"
#include "cli/common/output.h"
#include "cli/common/points.h"
#include "cli/common/session.h"
#include "plugin/report/wording.h"

static char *typed_from;
static gboolean strict;

static void add_goal(BnJson *json, const BnGoal *goal, const char *agent) {
    bn_json_begin_object(json, NULL);
    bn_json_text(json, "classname", goal->entity->classname);
    bn_json_text(json, "kind", bn_goal_kind_name(goal->kind));
    bn_json_number(json, "line", goal->entity->line);
    bn_json_point(json, "at", goal->at);
    bn_json_bool(json, "reachable", goal->reachable);
    bn_json_blocker(json, goal->reachable ? NULL : &goal->blocker, agent);
    bn_json_end(json);
}

static void add_trap(BnJson *json, const BnTrap *trap) {
    bn_json_begin_object(json, NULL);
    bn_json_point(json, "at", trap->at);
    bn_json_number(json, "area", trap->area);
    bn_json_link(json, "way_in", &trap->way_in);
    bn_json_end(json);
}

static void add_near_miss(BnJson *json, const BnNearMiss *miss, const char *agent) {
    bn_json_begin_object(json, NULL);
    bn_json_number(json, "area", miss->area);
    bn_json_blocker(json, &miss->blocker, agent);
    bn_json_end(json);
}

static void print_json(const BnReachReport *report, const BnObstacle *obstacle, const char *agent) {
    const BnReachSummary *summary = bn_reach_summary(report->reach);
    g_autoptr(BnJson) json = bn_json_new();
    bn_json_begin_object(json, NULL);
    bn_json_text(json, "agent", agent);
    if (summary->has_start)
        bn_json_point(json, "start", summary->start);
    else
        bn_json_null(json, "start");
    bn_json_obstacle(json, "start_obstacle", summary->has_start ? NULL : obstacle);
    bn_json_number(json, "area", summary->area);
    bn_json_begin_array(json, "items");
    for (int i = 0; i < report->n_goals; i++) add_goal(json, &report->goals[i], agent);
    bn_json_end(json);
    bn_json_begin_array(json, "traps");
    for (int i = 0; i < summary->n_traps; i++) add_trap(json, &summary->traps[i]);
    bn_json_end(json);
    bn_json_begin_array(json, "near_misses");
    for (int i = 0; i < summary->n_near_misses; i++)
        add_near_miss(json, &summary->near_misses[i], agent);
    bn_json_end(json);
    bn_json_end(json);
    bn_json_print(json);
}

static void print_goal(const char *path, const BnGoal *goal, const char *agent) {
    g_autofree char *name = bn_text_to_utf8(goal->entity->classname);
    g_autofree char *at = bn_point_text(goal->at);
    g_autofree char *why = bn_placed_blocker_text(&goal->blocker, agent);
    g_autofree char *message = g_strdup_printf("%s at %s is out of reach: %s", name, at, why);
    bn_print_finding(stdout, path, goal->entity->line, message, "unreachable");
}

static void print_obstacle(const char *path, const BnObstacle *obstacle, BnVec3 from,
                           const char *agent) {
    g_autofree char *at = bn_point_text(from), *why = bn_obstacle_text(obstacle);
    g_autofree char *message = g_strdup_printf("%s has nowhere to stand at %s: %s", agent, at, why);
    bn_print_finding(stdout, path, obstacle->line, message, "no-ground");
}

static void print_trap(const char *path, const BnTrap *trap) {
    g_autofree char *message = bn_trap_text(trap);
    bn_print_finding(stdout, path, 0, message, "trap");
}

static void print_near_miss(const char *path, const BnNearMiss *miss, const char *agent) {
    g_autofree char *message = bn_near_miss_text(miss, agent);
    bn_print_finding(stdout, path, 0, message, "near-miss");
}

static int count_findings(const BnReachReport *report) {
    const BnReachSummary *summary = bn_reach_summary(report->reach);
    return report->n_goals - report->n_reachable + summary->n_traps + summary->n_near_misses;
}

static void print_tally(const BnReachReport *report, BnGoalKind kind) {
    static const char *const headings[BN_N_GOAL_KINDS] = {"Items", "Monsters", "Exits"};
    BnGoalTally tally = bn_reach_tally(report, kind);
    if (tally.all)
        printf(BN_HEADING "%d of %d reached\n", headings[kind], tally.reached, tally.all);
}

static void print_report(const char *path, const BnReachReport *report, BnVec3 from,
                         const BnObstacle *obstacle, const char *agent) {
    const BnReachSummary *summary = bn_reach_summary(report->reach);
    /* Without a start, every goal is out of reach for this one cause. */
    if (!summary->has_start) print_obstacle(path, obstacle, from, agent);
    for (int i = 0; summary->has_start && i < report->n_goals; i++)
        if (!report->goals[i].reachable) print_goal(path, &report->goals[i], agent);
    for (int i = 0; i < summary->n_traps; i++) print_trap(path, &summary->traps[i]);
    for (int i = 0; i < summary->n_near_misses; i++)
        print_near_miss(path, &summary->near_misses[i], agent);
    if (!summary->has_start || count_findings(report)) putchar('\n');
    g_autofree char *start = bn_point_text(summary->has_start ? summary->start : from);
    printf(BN_HEADING "%s %s %s\n", "Start", agent,
           summary->has_start ? "at" : "has nowhere to stand at", start);
    printf(BN_HEADING "%.0f square units reached\n", "Ground", summary->area);
    for (int kind = 0; kind < BN_N_GOAL_KINDS; kind++) print_tally(report, (BnGoalKind)kind);
    printf(BN_HEADING "%d\n", "Traps", summary->n_traps);
    printf(BN_HEADING "%d\n", "Near misses", summary->n_near_misses);
}

static bool find_start(const BnSession *session, BnVec3 *from, GError **error) {
    if (typed_from) return bn_point_parse(from, typed_from, "--from", 0, error);
    return bn_find_start(session->map, session->game, from) ||
           bn_input_fail(error, BN_INPUT_ERROR_VALUE, session->map->path, 0,
                         "the map has no player's start; add an %s, or give --from X,Y,Z",
                         bn_game_new_template(session->game, BN_NEW_START).classname);
}

static BnExit run(const BnRequest *request, GError **error) {
    g_auto(BnSession) session = {.for_routes_only = true};
    BnVec3 from = {0};
    if (!bn_session_build(&session, request, error) || !find_start(&session, &from, error))
        return BN_EXIT_BAD_INPUT;
    bn_session_print_warnings(&session, request);
    const BnAgent *agent = bn_session_agent(&session);
    g_autoptr(BnRouter) router = bn_session_router(&session, &agent->profile, error);
    g_autoptr(BnReachReport) report =
        router ? bn_session_reach(&session, router, from, error) : NULL;
    if (!report) return BN_EXIT_BAD_INPUT;
    bool has_start = bn_reach_summary(report->reach)->has_start;
    BnObstacle obstacle =
        has_start ? (BnObstacle){0} : bn_session_find_obstacle(&session, agent, from);
    if (request->json)
        print_json(report, &obstacle, agent->name);
    else
        print_report(request->path, report, from, &obstacle, agent->name);
    bool is_no = !has_start || (strict && count_findings(report));
    return is_no ? BN_EXIT_NO : BN_EXIT_DONE;
}

const BnCommand bn_reach_command = {
    .name = "reach",
    .summary = "List what cannot be reached from the start, traps and near misses.",
    .example = "yard.map --agent player",
    .options = (const GOptionEntry[]){{"from", 0, 0, G_OPTION_ARG_FILENAME, &typed_from,
                                       "Start here, not at the player's start", "X,Y,Z"},
                                      {"strict", 0, 0, G_OPTION_ARG_NONE, &strict,
                                       "Exit with 1 if there is a finding", NULL},
                                      G_OPTION_ENTRY_NULL},
    .run = run,
};
