/* A map, measured, with its game's agents: what the programs that route in real levels share. */
#pragma once

#include "navigator/router.h"
#include "plugin/build.h"

typedef struct Level {
    const char *const *overrides; /* of settings; may be set before loading */
    bool for_routes_only;         /* likewise; and then only for its own agents */
    BnMap *map;
    BnSettings *settings;
    BnGame *game;
    BnAgents *agents;
    BnBuild *build;
} Level;

/* `level` starts otherwise as zeros, and is cleared by the caller either way. */
bool level_load(Level *level, const char *path, GError **error);
void level_clear(Level *level);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

BnBuildInput level_input(const Level *level);

/* A point on the drawn-back ground, each lane being as likely as it is large. `allowed` has a flag
 * for each lane, or is NULL for all. False if there is no such lane. */
bool random_navmesh_point(const BnRouter *router, const bool *allowed, GRand *random,
                          BnVec3 *point);
