/* Our side of bench/compare.py, on one thread.
 *
 *   walk pairs MAP PROFILES           seeded random pairs on the first agent's largest island
 *   walk time MAP PROFILES < PAIRS    for each pair: microseconds, length from above and the
 *                                     height at its start, or "none"
 *   walk quick MAP PROFILES < PAIRS   the same, with quick_routes
 *   walk each MAP PROFILES < PAIRS    makes each agent's router, and asks it for the first pair */
#include <stdio.h>
#include <time.h>

#include "bench/level.h"
#include "cli/common/huge_pages.h"

enum { N_PAIRS = 200, REPEATS = 5 };

static bool read_pair(BnVec3 *from, BnVec3 *to) {
    char line[256], *at = line;
    if (!fgets(line, sizeof line, stdin)) return false;
    double *const numbers[] = {&from->x, &from->y, &from->z, &to->x, &to->y, &to->z};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) *numbers[i] = g_ascii_strtod(at, &at);
    return true;
}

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

/* GLib's clock counts whole microseconds. */
static double microseconds_since(struct timespec before) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec - before.tv_sec) * 1e6 +
           (double)(now.tv_nsec - before.tv_nsec) / 1e3;
}

static void print_time(BnRouter *router, BnVec3 from, BnVec3 to) {
    g_autoptr(BnRoute) route = bn_router_route(router, from, to, NULL);
    if (!route || !route->found) {
        puts("none");
        return;
    }
    double best = INFINITY, length = 0;
    for (int i = 0; i < REPEATS; i++) {
        struct timespec before;
        timespec_get(&before, TIME_UTC);
        G_GNUC_UNUSED g_autoptr(BnRoute) again = bn_router_route(router, from, to, NULL);
        best = bn_min(best, microseconds_since(before));
    }
    for (int i = 1; i < route->n_points; i++)
        length += bn_length2(bn_xy(bn_sub3(route->points[i].at, route->points[i - 1].at)));
    printf("%.3f %.3f %.4f\n", best, length, route->points[0].at.z);
}

static BnRouter *router_for(const Level *level, int agent, bool quick_routes, GError **error) {
    BnRouterOptions options = bn_settings_router_options(level->settings);
    BnProfile profile = level->agents->at[agent].profile;
    profile.quick_routes = quick_routes;
    return bn_router_new(level->build->ground, &profile, &options, error);
}

static bool route_each(const Level *level, GError **error) {
    BnVec3 from = {0}, to = {0};
    bool has_pair = read_pair(&from, &to);
    for (int i = 0; i < level->agents->count; i++) {
        g_autoptr(BnRouter) router = router_for(level, i, false, error);
        if (!router) return false;
        g_autoptr(BnRoute) route = has_pair ? bn_router_route(router, from, to, NULL) : NULL;
        puts(route && route->found ? "found" : "none");
    }
    return true;
}

static bool run(const char *mode, const char *map, const char *profiles, GError **error) {
    g_autofree char *setting = g_strconcat("profiles=", profiles, NULL);
    g_auto(Level) level = {.overrides = (const char *[]){setting, "threads=1", NULL},
                           .for_routes_only = g_str_equal(mode, "each")};
    if (!level_load(&level, map, error)) return false;
    if (g_str_equal(mode, "each")) return route_each(&level, error);
    g_autoptr(BnRouter) router = router_for(&level, 0, g_str_equal(mode, "quick"), error);
    if (!router) return false;
    if (g_str_equal(mode, "pairs"))
        print_pairs(router);
    else
        for (BnVec3 from, to; read_pair(&from, &to);) print_time(router, from, to);
    return true;
}

int main(int argc, char **argv) {
    bn_use_huge_pages(); /* the same heap as the command line, which this stands in for */
    g_autoptr(GError) error = NULL;
    if (argc == 4 && run(argv[1], argv[2], argv[3], &error)) return 0;
    fprintf(stderr, "%s\n",
            error ? error->message : "usage: walk pairs|time|quick|each MAP PROFILES");
    return 1;
}
