/* Times the first agent's router in each map that is given: making it, following an end that is
 * dragged across the level, and finding all that can be reached from the player's start. */
#include <stdio.h>

#include "bench/level.h"

enum { N_STOPS = 10, MOVES_BETWEEN_STOPS = 20 };

static double milliseconds_since(gint64 start) {
    return (double)(g_get_monotonic_time() - start) / 1000;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_median_and_worst(GArray *times) {
    g_array_sort(times, ascending);
    if (times->len == 0)
        printf(" none |");
    else
        printf(" %.2f, %.2f |", g_array_index(times, double, times->len / 2),
               g_array_index(times, double, times->len - 1));
}

static bool find_start(const BnMap *map, BnVec3 *start) {
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities; entity++)
        if (entity->has_origin && g_str_equal(entity->classname, "info_player_start")) {
            *start = entity->origin;
            return true;
        }
    return false;
}

/* Drags the end between random points. As with a mouse, positions with no ground under them are
 * skipped. */
static void time_drag(const BnGround *ground, BnRouter *router, BnVec3 start) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) blocked = g_array_new(FALSE, FALSE, sizeof(double));
    BnVec3 last = start, next;
    for (int stop = 0; stop < N_STOPS && random_navmesh_point(router, NULL, random, &next);
         stop++) {
        for (int i = 1; i <= MOVES_BETWEEN_STOPS; i++) {
            BnVec3 end = bn_along3(last, bn_sub3(next, last), (double)i / MOVES_BETWEEN_STOPS);
            end.z += 1;
            if (!bn_ground_probe(ground, end)) continue;
            gint64 before = g_get_monotonic_time();
            g_autoptr(BnRoute) route = bn_router_route(router, start, end, NULL);
            double time = milliseconds_since(before);
            g_array_append_val(route && route->found ? found : blocked, time);
        }
        last = next;
    }
    print_median_and_worst(found);
    print_median_and_worst(blocked);
}

static bool time_map(const char *path, GError **error) {
    g_auto(Level) level = {0};
    BnVec3 start;
    if (!level_load(&level, path, error) || !find_start(level.map, &start)) return false;
    gint64 before = g_get_monotonic_time();
    g_autoptr(BnRouter) router = bn_router_new(level.build->ground, &level.agents->at->profile,
                                               &BN_ROUTER_OPTIONS_DEFAULT, error);
    if (!router) return false;
    double making = milliseconds_since(before);
    /* Before the routes, so that it gains nothing from what they cache. */
    before = g_get_monotonic_time();
    g_autoptr(BnReach) reach = bn_router_reach(router, start, NULL, 0, error);
    if (!reach) return false;
    double reaching = milliseconds_since(before);
    g_autofree char *name = g_path_get_basename(path);
    printf("| %s | %.0f | %.0f |", name, making, reaching);
    time_drag(level.build->ground, router, start);
    putchar('\n');
    return true;
}

int main(int argc, char **argv) {
    puts(
        "| Map | Router, ms | Reach, ms | Found: median, worst, ms | Blocked: median, worst, ms |\n"
        "|---|--:|--:|--:|--:|");
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        if (time_map(argv[i], &error)) continue;
        fprintf(stderr, "%s: %s\n", argv[i], error ? error->message : "there is no player's start");
        return 1;
    }
    return 0;
}
