/* Loads and builds a map, with its game's agents, for the benchmarks that run on real levels. */
#pragma once

#include "navigator/router/router.h"
#include "plugin/build/build.h"

typedef struct Level {
    const char *const *overrides; /* of settings; may be set before loading */
    bool for_routes_only;         /* likewise; builds only what its own agents' routes need */
    BnMap *map;
    BnSettings *settings;
    BnGame *game;
    BnAgents *agents;
    BnBuild *build;
} Level;

/* Other members of `level` must be zero. The caller clears it, even on failure. */
bool level_load(Level *level, const char *path, GError **error);
void level_clear(Level *level);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

BnBuildInput level_input(const Level *level);

/* Gathers its scene again. Free with bn_scene_free. */
BnScene *level_scene(const Level *level);

/* A random point on the navmesh, choosing each polygon in proportion to its area. `allowed` has a
 * flag for each polygon, or is NULL for all. False if there is no such polygon. */
bool random_navmesh_point(const BnRouter *router, const bool *allowed, GRand *random,
                          BnVec3 *point);

/* Reads a line of six numbers from standard input. False at its end. */
bool read_pair(BnVec3 *from, BnVec3 *to);
