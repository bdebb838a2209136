/* The `route` command: finds the cheapest route, or its blocker, for each pair of points. */
#include <stdio.h>

#include "cli/commands/commands.h"
#include "cli/commands/route_output.h"
#include "cli/common/json.h"
#include "cli/common/points.h"
#include "cli/common/progress.h"
#include "cli/common/session.h"

static char *typed_from, *typed_to, *pairs_file;
static gboolean wants_largest;

/* What the queries of one run share. `json` is NULL for text output. */
typedef struct RouteJob {
    const BnSession *session;
    const BnAgent *agent;
    BnRouterOptions options;
    BnRouter *router;
    BnJson *json;
} RouteJob;

static bool gather_ends(BnPointList *ends, GError **error) {
    if (!typed_from != !typed_to || (!typed_from && !pairs_file)) {
        bn_usage_error(error, "route needs --from X,Y,Z and --to X,Y,Z, or --pairs FILE");
        return false;
    }
    if (typed_from && !(bn_points_parse(ends, typed_from, "--from", error) &&
                        bn_points_parse(ends, typed_to, "--to", error)))
        return false;
    return !pairs_file || bn_pairs_read(ends, pairs_file, error);
}

static void print_result(const BnRouteResult *result, bool is_first) {
    BN_PRINTING_TO(stdout);
    if (!is_first) putchar('\n');
    bn_route_result_print(result);
}

static BnExit answer(const RouteJob *job, BnVec3 from, BnVec3 to, bool is_first, GError **error) {
    g_autoptr(BnRoute) route = bn_router_route(job->router, from, to, error);
    BnLargestBody largest;
    if (!route || (wants_largest && !bn_largest_body(job->session->ground, &job->agent->profile,
                                                     &job->options, from, to, &largest, error)))
        return BN_EXIT_BAD_INPUT;
    if (!bn_router_find_narrowest(job->router, route, error)) return BN_EXIT_BAD_INPUT;
    bool finds_obstacle =
        job->session->map && !route->found && route->blocker.reason == BN_REASON_NO_GROUND;
    BnObstacle obstacle =
        finds_obstacle ? bn_session_find_obstacle(job->session, job->agent, route->blocker.at)
                       : (BnObstacle){0};
    BnRouteResult result = {job->agent->name,
                            from,
                            to,
                            route,
                            wants_largest ? &largest : NULL,
                            finds_obstacle ? &obstacle : NULL};
    if (job->json)
        bn_route_result_add_json(&result, job->json);
    else
        print_result(&result, is_first);
    return route->found ? BN_EXIT_DONE : BN_EXIT_NO;
}

static BnExit answer_all(const RouteJob *job, const GArray *ends, GError **error) {
    BN_PHASE("Finding routes");
    BnExit worst = BN_EXIT_DONE;
    for (unsigned i = 0; i < ends->len && worst != BN_EXIT_BAD_INPUT; i += 2) {
        bn_phase_count(i, ends->len);
        BnExit status = answer(job, g_array_index(ends, BnVec3, i),
                               g_array_index(ends, BnVec3, i + 1), i == 0, error);
        worst = MAX(worst, status);
    }
    return worst;
}

static BnExit run(const BnRequest *request, GError **error) {
    g_auto(BnPointList) ends = bn_point_list_new();
    g_auto(BnSession) session = {.needs_agents = true, .for_routes_only = true};
    if (!gather_ends(&ends, error) || !bn_session_open(&session, request, error) ||
        !bn_points_find(&ends, &session, error))
        return BN_EXIT_BAD_INPUT;
    /* Finding what is in an end's way gathers the map again, which is too slow for a list. */
    if (pairs_file) bn_session_drop_map(&session);
    const BnAgent *agent = bn_session_agent(&session);
    BnRouterOptions options = bn_settings_router_options(session.settings);
    g_autoptr(BnRouter) router = bn_session_router(&session, &agent->profile, error);
    if (!router) return BN_EXIT_BAD_INPUT;
    g_autoptr(BnJson) json = request->json ? bn_json_new() : NULL;
    if (json) bn_json_begin_array(json, NULL);
    BnExit status =
        answer_all(&(RouteJob){&session, agent, options, router, json}, ends.points, error);
    if (json && status != BN_EXIT_BAD_INPUT) {
        bn_json_end(json);
        bn_json_print(json);
    }
    return status;
}

const BnCommand bn_route_command = {
    .name = "route",
    .summary = "Find the cheapest route between two points, or what blocks it.",
    .example = "yard.map --from 64,64,0 --to 512,64,0 --agent player",
    .takes_bnav = true,
    .options =
        (const GOptionEntry[]){
            {"from", 0, 0, G_OPTION_ARG_FILENAME, &typed_from,
             "Where it starts: X,Y,Z, or an entity", "POINT"},
            {"to", 0, 0, G_OPTION_ARG_FILENAME, &typed_to, "Where it ends", "POINT"},
            {"pairs", 0, 0, G_OPTION_ARG_FILENAME, &pairs_file,
             "Two points a line; - is standard input", "FILE"},
            {"largest", 0, 0, G_OPTION_ARG_NONE, &wants_largest,
             "Also find the widest and the tallest body that gets there", NULL},
            G_OPTION_ENTRY_NULL},
    .run = run,
};
