/* Loads a level as the command line does, and picks or reads the points to ask about. */
#include "bench/level.h"

#include <stdio.h>

#include "map/read/read.h"
#include "plugin/gather/gather.h"

BnBuildInput level_input(const Level *level) {
    return (BnBuildInput){.map = level->map,
                          .game = level->game,
                          .settings = level->settings,
                          .agents = level->for_routes_only ? level->agents : NULL,
                          .for_routes_only = level->for_routes_only};
}

bool level_load(Level *level, const char *path, GError **error) {
    level->map = bn_map_read(path, error);
    if (level->map) level->settings = bn_settings_load(path, level->overrides, error);
    if (level->settings) level->game = bn_settings_game(level->settings, level->map, error);
    if (level->game) level->agents = bn_agents_load(level->settings, level->game, error);
    BnBuildInput input = level_input(level);
    if (level->agents) level->build = bn_build_run(&input, error);
    return level->build != NULL;
}

void level_clear(Level *level) {
    g_clear_pointer(&level->build, bn_build_free);
    g_clear_pointer(&level->agents, bn_agents_unref);
    g_clear_pointer(&level->game, bn_game_unref);
    g_clear_pointer(&level->settings, bn_settings_unref);
    g_clear_pointer(&level->map, bn_map_unref);
}

static double area_of(const BnRouter *router, const bool *allowed, int polygon) {
    return !allowed || allowed[polygon] ? bn_polygon_area(bn_router_polygon(router, polygon)->shape)
                                        : 0;
}

static BnVec3 random_point_on(const BnNavPolygon *polygon, GRand *random) {
    BnVec2 corner = polygon->shape.points[g_rand_int_range(random, 0, polygon->shape.count)];
    BnVec2 at = bn_mix2(bn_polygon_centre(polygon->shape), corner, g_rand_double(random));
    return bn_with_z(at, bn_field_at(polygon->height, at));
}

bool random_navmesh_point(const BnRouter *router, const bool *allowed, GRand *random,
                          BnVec3 *point) {
    int count = bn_router_n_polygons(router);
    double area = 0;
    for (int i = 0; i < count; i++) area += area_of(router, allowed, i);
    area *= g_rand_double(random);
    for (int i = 0; i < count; i++) {
        area -= area_of(router, allowed, i);
        if (area >= 0) continue;
        *point = random_point_on(bn_router_polygon(router, i), random);
        return true;
    }
    return false;
}

BnScene *level_scene(const Level *level) {
    BnBuildInput input = level_input(level);
    BnGatherInput gather_input = bn_build_gather_input(&input);
    BnGathering gathering;
    bn_gather(&gather_input, &gathering);
    BnScene *scene = bn_scene_ref(gathering.scene);
    int n_warnings;
    BnWarning *warnings = bn_findings_finish(&gathering.findings, &n_warnings);
    bn_warnings_free(warnings, n_warnings);
    bn_gathering_clear(&gathering);
    return scene;
}

bool read_pair(BnVec3 *from, BnVec3 *to) {
    char line[256], *at = line;
    if (!fgets(line, sizeof line, stdin)) return false;
    double *const numbers[] = {&from->x, &from->y, &from->z, &to->x, &to->y, &to->z};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) *numbers[i] = g_ascii_strtod(at, &at);
    return true;
}
