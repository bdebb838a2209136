/* Everything that one run of a command loads: the map or .bnav, its settings, game and agents, and
 * its ground. */
#pragma once

#include "cli/common/command.h"
#include "navigator/router/cache.h"
#include "play/playtest.h"
#include "plugin/analysis/obstacle.h"
#include "plugin/analysis/reach.h"

typedef struct BnSession {
    /* The caller sets these before loading. */
    bool needs_agents;      /* load them for a .bnav even if none is chosen */
    bool for_any_agent;     /* see BnBuildInput */
    bool for_routes_only;   /* likewise */
    bool packs_geometry;    /* likewise */
    BnCache *cache;         /* to share one between sessions; owned, and may be NULL */
    BnModelCache *models;   /* likewise */
    BnRouterCache *routers; /* likewise; a build leaves the routers of its promises there */

    /* Loading fills these. */
    BnSettings *settings;
    BnMap *map;           /* NULL for a .bnav */
    BnGame *game;         /* may be NULL for a .bnav */
    BnAgents *agents;     /* likewise */
    const BnAgent *agent; /* NULL unless one was chosen */
    BnBuild *build;       /* NULL for a .bnav */
    BnGround *ground;
} BnSession;

/* Loads a map with its settings, game and agents, but measures nothing. */
bool bn_session_read(BnSession *session, const BnRequest *request, GError **error);

/* Reads a map and measures it. */
bool bn_session_build(BnSession *session, const BnRequest *request, GError **error);

/* Reads another version of the map of `reference`, and measures it with that session's settings and
 * game. It loads no agents. */
bool bn_session_build_like(BnSession *session, const char *path, const BnSession *reference,
                           GError **error);

/* Gets the ground from a map, a .bnav or sector files. For a map, also prints its warnings. */
bool bn_session_open(BnSession *session, const BnRequest *request, GError **error);

/* Fails if the ground, read from the .bnav at `path`, lacks the clip variant that the agent needs.
 */
bool bn_session_check_clip_variant(const BnSession *session, const BnAgent *agent, const char *path,
                                   GError **error);

/* Frees `map` and `build`, so that what comes next can use their memory. */
void bn_session_drop_map(BnSession *session);

/* Prints a line for each kind of warning, and the notes, on standard error, except with --json. */
void bn_session_print_warnings(const BnSession *session, const BnRequest *request);

/* A new reference, from `routers` if the session has that cache. */
BnRouter *bn_session_router(const BnSession *session, const BnProfile *profile, GError **error);

/* Fails unless the map has a player's start. */
bool bn_session_check_start(const BnSession *session, GError **error);

/* Needs the map, which it borrows with the game, the settings and the agent. */
BnPlayInput bn_session_play_input(const BnSession *session, const BnAgent *agent);
BnPlaytest *bn_session_playtest(const BnSession *session, const BnAgent *agent, GError **error);

/* bn_playtest_play, with a progress line. */
const BnPlayVerdict *bn_session_play(BnPlaytest *playtest, GError **error);

/* Why the agent has nowhere to stand at `feet`. Needs the map, and gathers it again. */
BnObstacle bn_session_find_obstacle(const BnSession *session, const BnAgent *agent, BnVec3 feet);

/* The agent that was chosen, or else the first. */
const BnAgent *bn_session_agent(const BnSession *session);

/* The ground's clip variant for the chosen agent. With no agent chosen, all clip is solid. */
const BnGround *bn_session_clip_variant(const BnSession *session);

void bn_session_clear(BnSession *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnSession, bn_session_clear)
