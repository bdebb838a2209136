/* The agents and the hall that most tests of routes start from. */
#pragma once

#include "route/profile.h"
#include "tests/measure/stage.h"

#define SOUTH ((BnVec3){96, 64, 0})
#define NORTH ((BnVec3){96, 448, 0})

/* 192 wide, 512 long and 400 high. */
static inline Stage hall_new(int placement) {
    Stage stage = stage_new(BN_SCENE_CARVED, placement);
    add_box(&stage, ROOM, 0, 0, 0, 192, 512, 400);
    return stage;
}

/* From wall to wall of the hall. */
static inline void add_across(Stage *stage, BnElement element, double y0, double y1, double z0,
                              double z1) {
    add_box(stage, element, 0, y0, z0, 192, y1, z1);
}

/* A wall, 16 thick, across the middle of the hall, with a door in its middle. */
static inline void add_door(Stage *stage, double width) {
    add_box(stage, OBSTACLE, 0, 248, 0, 96 - width / 2, 264, 400);
    add_box(stage, OBSTACLE, 96 + width / 2, 248, 0, 192, 264, 400);
}

static inline BnProfile walker(void) {
    BnProfile profile = BN_PROFILE_DEFAULT;
    profile.width = 32;
    profile.height = 56;
    profile.max_slope = 35;
    profile.step = 18;
    profile.wade_share = 0.5;
    profile.wade_cost = 2;
    return profile;
}

static inline BnProfile boxed(BnProfile profile) {
    profile.shape = BN_SHAPE_BOX;
    return profile;
}

static inline BnProfile crouching(BnProfile profile) {
    profile.crouch_height = 32;
    profile.crouch_cost = 3;
    return profile;
}

static inline BnProfile jumping(BnProfile profile) {
    profile.drop = 128;
    profile.jump_height = 40;
    profile.jump_distance = 64;
    return profile;
}

static inline BnProfile swimming(BnProfile profile) {
    profile.swim = true;
    profile.swim_cost = 4;
    profile.climb_out = 16;
    profile.drop = 128;
    return profile;
}
