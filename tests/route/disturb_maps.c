/* Disturbs each map that is given by several errors, and compares its ground and routes with the
 * clean map's. One error in one map counts as one test. */
#include <stdio.h>

#include "bench/level.h"
#include "tests/route/disturb.h"

enum { N_POINTS = 400, N_ROUTES = 100 };

static bool disturb_scene(const char *path, const BnScene *scene, double error) {
    Differences found = disturb_and_compare(scene, (Disturbance){error / 3, N_POINTS, N_ROUTES, 1});
    printf("%s by %g: area %.3f%%%s; %d heights and %d widths of %d, %d routes of %d. %s\n", path,
           error, 100 * found.area, found.leaks ? ", as it leaks" : "", found.heights, found.widths,
           N_POINTS, found.routes, N_ROUTES, found.first);
    /* Where two floors branch, a width can be at a tie, as at up to 0.8% of the points of lq_e1m1.
     * Only upright sides are welded, so seams between slanted faces stay open, and those wider than
     * a hairline are true leaks. The bottom of such a seam can narrow the floor over it, at about
     * 2% of the points of e1m4. */
    if (error > BN_TOL_HAIRLINE)
        return !found.heights && found.widths <= N_POINTS / 25 && found.routes <= N_ROUTES / 10;
    return !found.leaks && found.area < 0.01 && !found.heights && found.widths <= N_POINTS / 100 &&
           !found.routes;
}

int main(int argc, char **argv) {
    static const double errors[] = {1e-6, 1e-4, 1e-3, 0.01, 0.1};
    int passed = 0, failed = 0;
    for (int i = 1; i < argc; i++) {
        g_auto(Level) level = {.for_routes_only = true};
        g_autoptr(GError) error = NULL;
        if (!level_load(&level, argv[i], &error)) {
            puts(error->message);
            failed++;
            continue;
        }
        BnScene *scene = level_scene(&level);
        for (size_t k = 0; k < G_N_ELEMENTS(errors); k++)
            ++*(disturb_scene(argv[i], scene, errors[k]) ? &passed : &failed);
        bn_scene_free(scene);
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed || !passed;
}
