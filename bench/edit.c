/* Moves a crate about each map that is given, on one thread, and times each move up to the new fill
 * of a 32 x 56 agent. Fails if the ground at the end differs from a fresh build's. */
#include <stdio.h>
#include <time.h>

#include "bench/level.h"
#include "navigator/live/navigator.h"
#include "plugin/gather/gather.h"

enum { N_MOVES = 101, N_BUILDS = 5, LEVEL = 0, CRATE = 1 };

static const BnProfile walker = {.width = 32, .height = 56, .max_slope = 45, .step = 18};

static BnScene *with_crate(BnScene *scene, BnVec3 at) {
    BnPlane planes[6];
    bn_box_planes((BnBox){at, bn_add3(at, (BnVec3){32, 32, 32})}, planes);
    BnElement crate = {.planes = planes, .n_planes = 6, .source = BN_SOURCE_PROP};
    bn_scene_add(scene, &crate, 0);
    return scene;
}

static BnScene *scene_of(const Level *level) {
    BnBuildInput input = level_input(level);
    BnGatherInput gather_input = bn_build_gather_input(&input);
    BnGathering gathering;
    bn_gather(&gather_input, &gathering);
    BnScene *scene = g_steal_pointer(&gathering.scene);
    int n_warnings = 0;
    BnWarning *warnings = bn_findings_finish(&gathering.findings, &n_warnings);
    bn_warnings_free(warnings, n_warnings);
    bn_gathering_clear(&gathering);
    return scene;
}

static void add_area(const BnPatch *part, const BnVerdict *verdict, void *area) {
    if (verdict->use != BN_UNUSABLE) *(double *)area += bn_polygon_area(part->shape);
}

/* Computes the fill of the blocks that are newer than `stamp`, and returns how many there are. */
static int fill(BnNavigator *navigator, uint64_t *stamp) {
    g_autoptr(BnTileParts) parts = bn_navigator_parts(navigator, walker.passes_clip);
    uint64_t known = *stamp;
    double area = 0;
    int count = 0;
    for (const BnTilePart *part = parts->at; part < parts->at + parts->count; part++) {
        if (part->stamp <= known) continue;
        *stamp = MAX(*stamp, part->stamp);
        for (int i = 0; i < part->n_patches; i++)
            bn_fill_patch(&part->patches[i], &walker, add_area, &area);
        count++;
    }
    return count;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(double *values, size_t count, double fraction) {
    qsort(values, count, sizeof *values, ascending);
    return values[(size_t)(fraction * (double)(count - 1))];
}

/* Processor time, which on one thread is the time that passes on an idle machine. */
static double milliseconds_since(clock_t start) {
    return (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
}

/* The median time of a full build. Unlike a move, it includes reading the map, but not starting a
 * process. */
static double time_full_build(const Level *model, const char *path) {
    double times[N_BUILDS];
    for (int i = 0; i < N_BUILDS; i++) {
        clock_t start = clock();
        g_auto(Level) level = {.overrides = model->overrides};
        level_load(&level, path, NULL);
        times[i] = milliseconds_since(start);
    }
    return quantile(times, N_BUILDS, 0.5);
}

static bool equals_fresh_build(BnNavigator *navigator, const Level *level,
                               const BnMeasureOptions *options, BnVec3 crate) {
    BnScene *scene = with_crate(scene_of(level), crate);
    g_autoptr(BnGround) fresh = bn_measure(scene, options, NULL);
    g_autoptr(BnGround) kept = bn_navigator_ground(navigator, NULL);
    bn_scene_free(scene);
    bool same =
        fresh && kept && bn_ground_summary(fresh)->n_patches == bn_ground_summary(kept)->n_patches;
    for (size_t i = 0; same && i < bn_ground_summary(fresh)->n_patches; i++) {
        const BnPatch *a = bn_ground_patch(fresh, i), *b = bn_ground_patch(kept, i);
        BnVec2 centre = bn_polygon_centre(a->shape);
        same = bn_polygon_area(a->shape) == bn_polygon_area(b->shape) &&
               bn_width_at(&a->width, centre) == bn_width_at(&b->width, centre);
    }
    return same;
}

/* Each random position gets two moves: one to get there, which is not counted, and one 8 units
 * further, as in a drag. */
static bool time_moves(BnNavigator *navigator, const BnRouter *router, double *times,
                       double *n_parts, BnVec3 *at) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint64_t stamp = 0;
    for (int i = 0; i < 2 * N_MOVES; i++) {
        if (i % 2 == 0 && !random_navmesh_point(router, NULL, random, at)) return false;
        *at = (BnVec3){round(at->x) + 8 * (i % 2), round(at->y), round(at->z)};
        clock_t start = clock();
        bn_navigator_move(navigator, CRATE, (BnPose){.offset = *at});
        if (!bn_navigator_wait(navigator, INFINITY, BN_NEVER_CANCEL, BN_NO_PROGRESS, NULL))
            return false;
        n_parts[i / 2] = fill(navigator, &stamp);
        times[i / 2] = milliseconds_since(start);
    }
    return true;
}

static bool time_map(const char *path, GError **error) {
    g_auto(Level) level = {.overrides = (const char *[]){"threads=1", NULL}};
    if (!level_load(&level, path, error)) return false;
    BnNavigatorOptions options = {.measure = bn_measure_defaults(),
                                  .scene_kind =
                                      level.map->carved ? BN_SCENE_CARVED : BN_SCENE_BUILT};
    options.measure.threads = 1;
    options.measure.variants = 1U << walker.passes_clip;
    BnMeasureOptions uncached = options.measure;
    g_autoptr(BnCache) cache = bn_cache_new(BN_CACHE_DEFAULT_SIZE);
    options.measure.cache = cache;
    g_autoptr(BnRouter) router =
        bn_router_new(level.build->ground, &walker, &BN_ROUTER_OPTIONS_DEFAULT, error);
    g_autoptr(BnNavigator) navigator = router ? bn_navigator_new(&options, error) : NULL;
    if (!navigator) return false;
    BnVec3 at = {0, 0, 0};
    bn_navigator_put(navigator, LEVEL, scene_of(&level));
    bn_navigator_put(navigator, CRATE, with_crate(bn_scene_new(options.scene_kind), at));
    double times[N_MOVES], n_parts[N_MOVES];
    if (!time_moves(navigator, router, times, n_parts, &at) ||
        !equals_fresh_build(navigator, &level, &uncached, at))
        return false;
    double full = time_full_build(&level, path), move = quantile(times, N_MOVES, 0.5);
    g_autofree char *name = g_path_get_basename(path);
    printf("| %s | %.0f | %.2f | %.2f | 1/%.0f | %.0f |\n", name, full, move,
           quantile(times, N_MOVES, 0.9), full / move, quantile(n_parts, N_MOVES, 0.5));
    return true;
}

int main(int argc, char **argv) {
    puts("| Map | Full build, ms | A move, ms | Nine in ten, ms | Share | Blocks filled |\n"
         "|---|--:|--:|--:|--:|--:|");
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        if (time_map(argv[i], &error)) continue;
        fprintf(stderr, "%s: %s\n", argv[i],
                error ? error->message : "it has no ground, or moving changed it for good");
        return 1;
    }
    return 0;
}
