/* Seeded random scenes with doors and rooms that can be switched, each in the square room. */
#pragma once

#include "navigator/router/router.h"
#include "tests/route/random_scenes.h"

typedef enum DoorTheme {
    DOORS_SLIDING,
    DOORS_RISING, /* or sinking */
    DOORS_HANGING,
    DOORS_LOW,
    DOORS_TURNED,
    DOORS_DOUBLE_AND_BARS,
    DOORS_BY_STAIRS,
    DOORS_HATCHES,
    DOORS_BRIDGES,
    DOORS_UNDER_WATER,
    DOORS_HATCH_UNDER_WATER,
    DOORS_ROOMS,
    N_DOOR_THEMES,
} DoorTheme;

/* Adds one brush of a door, as a map gives it: closed between two heights, and moved by `travel`
 * when it is open. The stage must be in its first placement. */
void add_door_brush(Stage *stage, uint64_t id, Outline outline, BnRange heights, BnVec3 travel);

Outline outline_of(double x0, double y0, double x1, double y1);

/* With one fixture in another state than its default. */
BnRouter *switched_router_on(Stage *stage, BnProfile profile, BnSwitch state);

typedef struct DoorPlan {
    DoorTheme theme;
    int seed;
    bool is_cluttered; /* doors may overlap or crowd each other, and hang over slopes */
    bool is_switched;  /* closed doors are added as the plain solids that they then are */
} DoorPlan;

/* Gives most of the fixtures a state in `switches`. */
Stage door_scene_new(DoorPlan plan, BnSwitches *switches);
