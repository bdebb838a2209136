/* Parts of levels for the tests of play/questions/. */
#pragma once

#include "play/playtest.h"
#include "tests/plugin/level.h"

/* Three halls in a row, from x = 0, 272 and 544, joined by doorways that are 64 wide. */
#define THREE_HALLS                                                                                \
    TWO_HALLS DOORWAY(96, 160, 96) ROOM(544, 0, 0, 800, 256, 128) ROOM(528, 96, 0, 544, 160, 96)

/* Each sinks until its top is level with the floor, and stays. */
#define DOOR_KEYS KEY("angle", "-2") KEY("lip", "0") KEY("wait", "-1")
#define FIRST_DOOR(keys) ENTITY("func_door", DOOR_KEYS keys BOX(256, 96, 0, 272, 160, 96, "door"))
#define SECOND_DOOR(keys) ENTITY("func_door", DOOR_KEYS keys BOX(528, 96, 0, 544, 160, 96, "door"))
#define SILVER KEY("spawnflags", "16")
#define GOLD KEY("spawnflags", "8")

#define START POINT("info_player_start", "64 128 24", "")
#define EXIT(keys) ENTITY("trigger_changelevel", keys BOX(768, 96, 0, 800, 160, 96, "trigger"))

static inline BnPlayInput input_for(const Level *level, const BnAgent *agent) {
    return (BnPlayInput){level->map, level->game, level->settings, .agent = agent};
}

static inline BnPlaytest *playtest_of(const Level *level, const char *agent) {
    BnPlayInput input = input_for(level, bn_agents_find(level->agents, agent, NULL));
    BnPlaytest *playtest = bn_playtest_new(&input, NULL);
    ck_assert_ptr_nonnull(playtest);
    return playtest;
}
