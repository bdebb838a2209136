/* Sweeps random routes in each map that is given, for each of its game's agents, both exact and
 * quick, and compares the two. One agent in one map counts as one test. */
#include <stdio.h>

#include "bench/level.h"
#include "plugin/gather/gather.h"
#include "tests/route/sweep.h"

enum { ROUTES_FROM_A_START = 25, MAX_FAULTS_SHOWN = 5 };

typedef struct AgentRun {
    const BnMap *map;
    const GArray *volumes;
    const BnAgent *agent;
    BnRouter *router, *quick;
    GRand *random;
    int n_asked, n_found, n_faults;
    double excess, worst_excess; /* of quick routes, as fractions; the first is a sum */
} AgentRun;

static int line_of(const BnMap *map, const Volume *volume) {
    if (!volume || volume->tag == ROCK_TAG) return 0;
    BnElementOrigin origin = bn_origin_of_tag(map, volume->tag);
    return origin.brush ? bn_place_of_brush(map, origin.entity, origin.brush).line
                        : bn_place_of_entity(map, origin.entity).line;
}

static void sweep_found(AgentRun *run, BnVec3 from, BnVec3 to, const BnRoute *route) {
    SweepFault fault;
    if (sweep_route(run->volumes, &run->agent->profile, route, &fault)) return;
    if (run->n_faults++ >= MAX_FAULTS_SHOWN) return;
    g_autofree char *text = sweep_fault_text(&fault);
    int link = route->points[fault.point].link;
    printf("%s:%d: %s from %.3f,%.3f,%.3f to %.3f,%.3f,%.3f (%s): %s\n", run->map->path,
           line_of(run->map, fault.volume), run->agent->name, from.x, from.y, from.z, to.x, to.y,
           to.z, link < 0 ? "no link" : bn_link_name(route->links[link].kind), text);
}

/* A route this short, in widths of the body, is mostly the moving of its ends. */
#define SHORTEST_COMPARED 1

static void sweep_one(AgentRun *run, BnVec3 from, BnVec3 to) {
    g_autoptr(BnRoute) route = bn_router_route_if_connected(run->router, from, to, NULL);
    g_autoptr(BnRoute) quick = bn_router_route_if_connected(run->quick, from, to, NULL);
    run->n_asked++;
    if (!route || !route->found) return;
    run->n_found++;
    sweep_found(run, from, to, route);
    if (quick && quick->found) sweep_found(run, from, to, quick);
    if (route->length < SHORTEST_COMPARED * run->agent->profile.width) return;
    double excess = quick && quick->found ? quick->cost / route->cost - 1 : INFINITY;
    run->excess += excess;
    run->worst_excess = bn_max(run->worst_excess, excess);
    if (excess > 0.1 && run->n_faults++ < MAX_FAULTS_SHOWN)
        printf("%s: %s from %.3f,%.3f,%.3f to %.3f,%.3f,%.3f: the quick route costs %.1f%% more\n",
               run->map->path, run->agent->name, from.x, from.y, from.z, to.x, to.y, to.z,
               100 * excess);
}

/* The goals are among what the start reaches, so that most routes exist. */
static bool sweep_from_a_start(AgentRun *run, int count) {
    BnVec3 from, to;
    if (!random_navmesh_point(run->router, NULL, run->random, &from)) return false;
    g_autoptr(BnReach) reach = bn_router_reach(run->router, from, NULL, 0, NULL);
    if (!reach) return false;
    for (int i = 0; i < count; i++) {
        to = from;
        random_navmesh_point(run->router, bn_reach_summary(reach)->polygons, run->random, &to);
        sweep_one(run, from, to);
    }
    return true;
}

static bool sweep_agent(const Level *level, const GArray *volumes, const BnAgent *agent,
                        int n_routes) {
    BnRouterOptions options = bn_settings_router_options(level->settings);
    g_autoptr(BnRouter) router =
        bn_router_new(level->build->ground, &agent->profile, &options, NULL);
    BnProfile hasty = agent->profile;
    hasty.quick_routes = true;
    g_autoptr(BnRouter) quick = bn_router_new(level->build->ground, &hasty, &options, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    AgentRun run = {level->map, volumes, agent, router, quick, .random = random};
    for (bool going = router && quick; going && run.n_asked < n_routes;)
        going = sweep_from_a_start(&run, MIN(ROUTES_FROM_A_START, n_routes - run.n_asked));
    printf("%s: %s: %d of %d routes found, %d with a fault; quick ones cost %.2f%% more, at worst "
           "%.1f%%\n",
           level->map->path, agent->name, run.n_found, run.n_asked, run.n_faults,
           100 * run.excess / MAX(run.n_found, 1), 100 * run.worst_excess);
    fflush(stdout);
    return run.n_faults == 0 && 2 * run.n_found > n_routes && run.excess <= 0.01 * run.n_found;
}

static GArray *volumes_of_level(const Level *level) {
    BnScene *scene = level_scene(level);
    GArray *volumes = volumes_of(scene);
    bn_scene_free(scene);
    return volumes;
}

/* Shared by the threads, which take a map each. */
typedef struct Score {
    int n_routes;
    const char *agent; /* NULL for all */
    int passed, failed;
} Score;

static void sweep_map(void *path, void *user) {
    Score *score = user;
    g_auto(Level) level = {0};
    g_autoptr(GError) error = NULL;
    if (!level_load(&level, path, &error)) {
        puts(error->message);
        g_atomic_int_inc(&score->failed);
        return;
    }
    g_autoptr(GArray) volumes = volumes_of_level(&level);
    bool has_agent = false;
    for (int i = 0; i < level.agents->count; i++) {
        if (score->agent && !g_str_equal(level.agents->at[i].name, score->agent)) continue;
        has_agent = true;
        bool passed = sweep_agent(&level, volumes, &level.agents->at[i], score->n_routes);
        g_atomic_int_inc(passed ? &score->passed : &score->failed);
    }
    if (has_agent) return;
    printf("%s: there is no such agent\n", level.map->path);
    g_atomic_int_inc(&score->failed);
}

int main(int argc, char **argv) {
    int n_routes = 1000;
    g_autofree char *agent = NULL;
    const GOptionEntry entries[] = {
        {"routes", 'n', 0, G_OPTION_ARG_INT, &n_routes, "For each agent in each map (1000)", "N"},
        {"agent", 0, 0, G_OPTION_ARG_STRING, &agent, "Only this agent", "NAME"},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new("MAP...");
    g_autoptr(GError) error = NULL;
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &error) || argc < 2) {
        fprintf(stderr, "%s\n", error ? error->message : "usage: sweep_maps [OPTION...] MAP...");
        return 2;
    }
    Score score = {.n_routes = n_routes, .agent = agent};
    GThreadPool *pool =
        g_thread_pool_new(sweep_map, &score, (int)g_get_num_processors(), FALSE, NULL);
    for (int i = 1; i < argc; i++) g_thread_pool_push(pool, argv[i], NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
    printf("%d passed, %d failed\n", score.passed, score.failed);
    return score.failed > 0;
}
