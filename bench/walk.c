/* The part of bench/compare.py that makes routers straight from a map, on one thread.
 *
 *   walk pairs MAP PROFILES         seeded random pairs on the first agent's largest island
 *   walk polygons MAP PROFILES      the number of polygons in the first agent's navmesh
 *   walk ready MAP PROFILES < PAIR  prepares each agent's router as the library does, and asks it
 *                                   for that route */
#include <stdio.h>

#include "bench/level.h"
#include "cli/common/huge_pages.h"

enum { N_PAIRS = 1000 };

/* A flag for each navmesh polygon. Free with g_free. */
static bool *largest_island(const BnRouter *router) {
    int count = bn_router_n_polygons(router), largest = 0;
    double *areas = g_new0(double, count);
    for (int i = 0; i < count; i++) {
        int island = bn_router_island(router, i);
        areas[island] += bn_polygon_area(bn_router_polygon(router, i)->shape);
        if (areas[island] > areas[largest]) largest = island;
    }
    g_free(areas);
    bool *allowed = g_new(bool, count);
    for (int i = 0; i < count; i++) allowed[i] = bn_router_island(router, i) == largest;
    return allowed;
}

static void print_pairs(const BnRouter *router) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    bool *allowed = largest_island(router);
    BnVec3 at;
    for (int i = 0; i < 2 * N_PAIRS && random_navmesh_point(router, allowed, random, &at); i++)
        printf("%.4f %.4f %.4f%c", at.x, at.y, at.z, i % 2 ? '\n' : ' ');
    g_free(allowed);
}

static BnRouter *router_for(const Level *level, int agent, GError **error) {
    BnRouterOptions options = bn_settings_router_options(level->settings);
    return bn_router_new(level->build->ground, &level->agents->at[agent].profile, &options, error);
}

static bool route_each(const Level *level, GError **error) {
    BnVec3 from, to;
    if (!read_pair(&from, &to)) return false;
    for (int i = 0; i < level->agents->count; i++) {
        g_autoptr(BnRouter) router = router_for(level, i, error);
        if (!router || !bn_router_prepare(router, error)) return false;
        g_autoptr(BnRoute) route = bn_router_route(router, from, to, error);
        if (!route) return false;
        puts(route->found ? "found" : "none");
    }
    return true;
}

static bool run(const char *mode, const char *map, const char *profiles, GError **error) {
    g_autofree char *setting = g_strconcat("profiles=", profiles, NULL);
    g_auto(Level) level = {.overrides = (const char *[]){setting, "threads=1", NULL},
                           .for_routes_only = true};
    if (!level_load(&level, map, error)) return false;
    if (g_str_equal(mode, "ready")) return route_each(&level, error);
    g_autoptr(BnRouter) router = router_for(&level, 0, error);
    if (!router) return false;
    if (g_str_equal(mode, "pairs"))
        print_pairs(router);
    else if (g_str_equal(mode, "polygons"))
        printf("%d\n", bn_router_n_polygons(router));
    else
        return false;
    return true;
}

int main(int argc, char **argv) {
    bn_use_huge_pages(); /* the same heap as the command line, which this stands in for */
    g_autoptr(GError) error = NULL;
    if (argc == 4 && run(argv[1], argv[2], argv[3], &error)) return 0;
    fprintf(stderr, "%s\n",
            error ? error->message : "usage: walk pairs|polygons|ready MAP PROFILES");
    return 2;
}
