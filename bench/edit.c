/* Moves a crate about each map that is given, and times the build after each move with and without
 * a cache, on one thread. Fails if the two ever differ. */
#include <stdio.h>

#include "plugin/build.h"

enum { N_MOVES = 21, CRATE = 32 };

static BnMap *with_crate(const BnMap *map, BnVec3 at, GError **error) {
    g_autoptr(GString) text = g_string_new_len(map->text.bytes, (gssize)map->text.size);
    g_string_append(text, "\n{\n\"classname\" \"func_wall\"\n{\n");
    const int low[] = {(int)at.x, (int)at.y, (int)at.z};
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, far = face % 2;
        for (int corner = 0; corner < 3; corner++) {
            int p[] = {low[0], low[1], low[2]};
            p[axis] += far * CRATE;
            if (corner != 1) p[(axis + ((corner == 0) == far ? 1 : 2)) % 3] += CRATE;
            g_string_append_printf(text, "( %d %d %d ) ", p[0], p[1], p[2]);
        }
        g_string_append(text, "crate 0 0 0 1 1\n");
    }
    g_string_append(text, "}\n}\n");
    return bn_map_parse(text->str, text->len, map->path, error);
}

static BnBuild *timed_build(const BnBuildInput *input, double *milliseconds, GError **error) {
    gint64 start = g_get_monotonic_time();
    BnBuild *build = bn_build_run(input, error);
    *milliseconds = (double)(g_get_monotonic_time() - start) / 1000;
    return build;
}

static bool same_patches(const BnGround *a, const BnGround *b) {
    size_t count = bn_ground_summary(a)->n_patches;
    bool same = count == bn_ground_summary(b)->n_patches;
    for (size_t i = 0; same && i < count; i++) {
        const BnPatch *p = bn_ground_patch(a, i), *q = bn_ground_patch(b, i);
        BnVec2 centre = bn_polygon_centre(p->shape);
        same = bn_polygon_area(p->shape) == bn_polygon_area(q->shape) &&
               bn_width_at(&p->width, centre) == bn_width_at(&q->width, centre);
    }
    return same;
}

static int rising(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values) {
    qsort(values, N_MOVES, sizeof *values, rising);
    return values[N_MOVES / 2];
}

static bool time_moves(BnBuildInput input, GError **error) {
    const BnMap *original = input.map;
    g_autoptr(BnBuild) first = bn_build_run(&input, error);
    if (!first) return false;
    const BnGroundSummary *summary = bn_ground_summary(first->ground);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double full[N_MOVES] = {0}, edit[N_MOVES] = {0}, tiles[N_MOVES] = {0};
    for (int i = 0; i < N_MOVES && summary->n_patches; i++) {
        size_t index = (size_t)g_rand_int_range(random, 0, (int)summary->n_patches);
        g_autoptr(BnMap) map =
            with_crate(original, bn_patch_point(bn_ground_patch(first->ground, index), 0), error);
        if (!map) return false;
        input.map = map;
        BnBuildInput uncached = input;
        uncached.cache = NULL;
        g_autoptr(BnBuild) fresh = timed_build(&uncached, &full[i], error);
        g_autoptr(BnBuild) cached = fresh ? timed_build(&input, &edit[i], error) : NULL;
        if (!cached) return false;
        if (!same_patches(fresh->ground, cached->ground)) return false;
        tiles[i] = bn_ground_summary(cached->ground)->tiles_built;
    }
    g_autofree char *name = g_path_get_basename(original->path);
    printf("| %s | %.0f | %.1f | %.0f of %d |\n", name, median(full), median(edit), median(tiles),
           summary->tiles_built);
    return true;
}

static bool time_map(const char *path, GError **error) {
    g_autoptr(BnMap) map = bn_map_read(path, error);
    g_autoptr(BnSettings) settings =
        map ? bn_settings_load(path, (const char *[]){"threads=1", NULL}, error) : NULL;
    g_autoptr(BnGame) game = settings ? bn_settings_game(settings, map, error) : NULL;
    g_autoptr(BnCache) cache = bn_cache_new(BN_CACHE_DEFAULT_SIZE);
    return game &&
           time_moves(
               (BnBuildInput){.map = map, .game = game, .settings = settings, .cache = cache},
               error);
}

int main(int argc, char **argv) {
    puts("| Map | Full build, ms | After a move, ms | Tiles measured |\n|---|--:|--:|--:|");
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        if (time_map(argv[i], &error)) continue;
        fprintf(stderr, "%s: %s\n", argv[i],
                error ? error->message : "the cache changed the patches");
        return 1;
    }
    return 0;
}
