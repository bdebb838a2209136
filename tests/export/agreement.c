/* agreement AGENT[,AGENT] MAP...: exports each level for these agents together, and checks that the
 * router, Detour and Godot's rule agree on whether there is a route between random locations. */
#include <stdio.h>

#include "bench/level.h"
#include "export/export.h"
#include "tests/export/detour_loader.h"
#include "tests/export/godot_reader.h"
#include "tests/export/locations.h"

enum { N_PAIRS = 1000, MAX_DIFFERING = N_PAIRS / 100 };

typedef struct Trial {
    BnExportAgent agents[BN_EXPORT_MAX_AGENTS];
    int n_agents;
    BnExportOptions detour_options, godot_options;
    BnExport *detour_export, *godot_export;
    Detour *detour;
    GodotMap godot[2]; /* at each cell size */
} Trial;

static void clear_trial(Trial *trial) {
    for (int i = 0; i < trial->n_agents; i++) bn_router_unref(trial->agents[i].router);
    for (int i = 0; i < 2; i++) godot_clear(&trial->godot[i]);
    detour_free(trial->detour);
    bn_export_free(trial->detour_export);
    bn_export_free(trial->godot_export);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, clear_trial)

static bool prepare(Trial *trial, const Level *level, char **names, GError **error) {
    BnRouterOptions options = bn_settings_router_options(level->settings);
    for (; *names && trial->n_agents < BN_EXPORT_MAX_AGENTS; names++) {
        const BnAgent *agent = bn_agents_find(level->agents, *names, error);
        BnRouter *router =
            agent ? bn_router_new(level->build->ground, &agent->profile, &options, error) : NULL;
        if (!router) return false;
        trial->agents[trial->n_agents++] = (BnExportAgent){agent->name, router};
    }
    trial->detour_options = trial->godot_options = BN_EXPORT_OPTIONS_DEFAULT;
    trial->godot_options.axes = (BnAxes){{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}, 1.0 / 32};
    trial->detour_export = bn_export_navmesh("a.bin", BN_MESH_DETOUR, trial->agents,
                                             trial->n_agents, &trial->detour_options, error);
    if (!trial->detour_export) return false;
    trial->godot_export = bn_export_navmesh("a.tscn", BN_MESH_GODOT, trial->agents, trial->n_agents,
                                            &trial->godot_options, error);
    if (!trial->godot_export) return false;
    const GString *set = g_array_index(trial->detour_export->files, BnExportFile, 0).bytes;
    const GString *scene = g_array_index(trial->godot_export->files, BnExportFile, 0).bytes;
    for (int i = 0; i < 2; i++) trial->godot[i] = godot_read(scene->str, i ? 0.025F : 0.25F);
    trial->detour = detour_load(set->str, set->len);
    if (!trial->detour)
        g_set_error(error, BN_EXPORT_ERROR, BN_EXPORT_ERROR_FILE, "Detour refuses the set");
    return trial->detour != NULL;
}

static bool detour_has_way(const Trial *trial, BnVec3 from, BnVec3 to, int agent) {
    BnVec3 a = bn_axes_apply(&trial->detour_options.axes, from),
           b = bn_axes_apply(&trial->detour_options.axes, to);
    return detour_path(trial->detour, (float[]){(float)a.x, (float)a.y, (float)a.z},
                       (float[]){(float)b.x, (float)b.y, (float)b.z}, 8,
                       BN_DETOUR_FIRST_AGENT << agent)
        .found;
}

static Location random_location(BnRouter *router, GRand *random) {
    BnVec3 point = {0};
    random_navmesh_point(router, NULL, random, &point);
    return location_at(router, point);
}

static bool agrees(const Trial *trial, const char *path) {
    if (!trial->n_agents) return false;
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    const BnAxes *axes = &trial->godot_options.axes;
    int n_found = 0, differing[2] = {0}, faults = 0;
    for (int i = 0; i < N_PAIRS; i++) {
        int agent = i % trial->n_agents;
        BnRouter *router = trial->agents[agent].router;
        Location start = random_location(router, random), end = random_location(router, random);
        BnVec3 from = start.ground, to = end.ground;
        bool found;
        if (!bn_router_connects(router, from, to, &found, NULL)) g_error("out of memory");
        n_found += found;
        bool differs = detour_has_way(trial, from, to, agent) != found;
        if (differs && differing[0]++ < MAX_DIFFERING)
            printf("  only %s has a way for %s from %g,%g,%g to %g,%g,%g\n",
                   found ? "the router" : "Detour", trial->agents[agent].name, from.x, from.y,
                   from.z, to.x, to.y, to.z);
        differing[1] += godot_has_way(&trial->godot[i / 4 % 2], bn_axes_apply(axes, start.feet),
                                      bn_axes_apply(axes, end.feet), 1U << agent) != found;
    }
    for (int i = 0; i < 2; i++) faults += trial->godot[i].n_crowded + trial->godot[i].n_misjoined;
    DetourCounts counts = detour_counts(trial->detour);
    printf("%s: %d of %d pairs have a route, on %d polygons. "
           "Detour differs on %d (%d polygons, %d clockwise, %d loose links), "
           "Godot's rule on %d (%d triangles, %d upturned, %d edges wrongly merged)\n",
           path, n_found, N_PAIRS, bn_router_n_polygons(trial->agents->router), differing[0],
           counts.polygons, counts.clockwise, counts.loose_connections, differing[1],
           trial->godot_export->n_polygons, trial->godot->n_upturned, faults);
    bool has_warned = false;
    for (guint i = 0; i < trial->godot_export->warnings->len; i++)
        has_warned |= g_str_equal(
            g_array_index(trial->godot_export->warnings, BnExportWarning, i).code, "edge-merge");
    fflush(stdout);
    return MAX(differing[0], differing[1]) <= MAX_DIFFERING && !counts.loose_connections &&
           !counts.clockwise && has_warned == (faults > 0);
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: agreement AGENT[,AGENT] MAP...\n", stderr);
        return 2;
    }
    g_auto(GStrv) names = g_strsplit(argv[1], ",", -1);
    int passed = 0;
    for (int i = 2; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        g_auto(Level) level = {.for_routes_only = true};
        g_auto(Trial) trial = {0};
        if (level_load(&level, argv[i], &error) && prepare(&trial, &level, names, &error))
            passed += agrees(&trial, argv[i]);
        else
            printf("%s: %s\n", argv[i], error->message);
    }
    printf("%d passed, %d failed\n", passed, argc - 2 - passed);
    return passed != argc - 2;
}
