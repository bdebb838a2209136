/* All that a request loads: the map or .bnav, its settings, game and agents, and its ground. */
#pragma once

#include "cli/command.h"

typedef struct BnSession {
    bool needs_agents;    /* set before opening: load them for a .bnav even if none is chosen */
    bool for_any_agent;   /* likewise: see BnBuildInput */
    bool for_routes_only; /* the same */
    BnCache *cache;       /* likewise, to keep one between sessions; owned, and may be NULL */
    BnModelCache *models; /* the same */
    BnSettings *settings;
    BnMap *map;           /* NULL for a .bnav */
    BnGame *game;         /* may be NULL for a .bnav */
    BnAgents *agents;     /* likewise */
    const BnAgent *agent; /* NULL unless one was chosen */
    BnBuild *build;       /* NULL for a .bnav */
    BnGround *ground;
} BnSession;

/* Reads a map and what goes with it, and measures nothing. */
bool bn_session_read(BnSession *session, const BnRequest *request, GError **error);

/* Reads a map and measures it. */
bool bn_session_build(BnSession *session, const BnRequest *request, GError **error);

/* Reads another version of a session's map, and measures it with that session's settings and game.
 * It gets no agents. */
bool bn_session_build_like(BnSession *session, const char *path, const BnSession *model,
                           GError **error);

/* Gets the ground of a map, a .bnav or some sectors. Mentions a map's warnings. */
bool bn_session_open(BnSession *session, const BnRequest *request, GError **error);

/* Fails if the ground, which is from the .bnav at `path`, cannot serve the agent. */
bool bn_session_check_suits(const BnSession *session, const BnAgent *agent, const char *path,
                            GError **error);

/* Frees `map` and `build`, so that what comes next can use their memory. */
void bn_session_drop_map(BnSession *session);

/* A line for each kind, on standard error, unless the request is a script's. */
void bn_session_mention_warnings(const BnSession *session, const BnRequest *request);

/* The one that was chosen, or else the first. */
const BnAgent *bn_session_agent(const BnSession *session);

/* The ground as the chosen agent finds it. With none, all clip is solid. */
const BnGround *bn_session_view(const BnSession *session);

void bn_session_clear(BnSession *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnSession, bn_session_clear)
