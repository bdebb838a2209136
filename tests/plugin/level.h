/* A fixture for tests that need a small level, built and ready for routes. */
#pragma once

#include "plugin/analysis/reach.h"
#include "plugin/build/build.h"
#include "tests/map/fixture.h"

/* The hall, and another like it from x = 272, with 16 of rock between. */
#define TWO_HALLS HALL ROOM(272, 0, 0, 528, 256, 128)
#define DOORWAY(y0, y1, top) ROOM(256, y0, 0, 272, y1, top)

/* The agents are "walker", 32 x 56 with a step of 18, and "dropper", which also drops. */
typedef struct Level {
    BnMap *map;
    BnSettings *settings;
    BnGame *game;
    BnAgents *agents;
    BnBuild *build;
    BnArena arena;
} Level;

Level level_of(const char *text); /* in Quake */

/* The game is guessed if NULL. */
Level level_in(const char *game, const char *text);

/* With other agents, given as the text of an agents.ini. */
Level level_with_agents(const char *game, const char *agents, const char *text);

void level_clear(Level *level);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Level, level_clear)

const BnProfile *level_profile(const Level *level, const char *agent);
BnRouter *level_router(const Level *level, const char *agent);

/* They live as long as the level. */
BnGoals level_goals(Level *level, const BnRouter *router);

/* The message about the first place of the warning or note with this code, or else "". */
const char *level_warning(const Level *level, const char *code);
