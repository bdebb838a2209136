/* Seeded random scenes for routes: one square room, furnished by a theme. */
#pragma once

#include "tests/measure/stage.h"

#define SIDE 320.0

typedef enum Theme {
    THEME_PILLARS,
    THEME_PITS,
    THEME_BEAMS,
    THEME_COSTS,
    THEME_WATER,
    THEME_STAIRS, /* this and the next lead to a gallery over the floor */
    THEME_RAMP,
    N_THEMES,
} Theme;

enum { N_CORNERS = 4 };

/* Counter-clockwise. */
typedef struct Outline {
    BnVec2 at[N_CORNERS];
} Outline;

/* A rectangle somewhere in the room, turned or on a grid of 16, with sides up to `longest`. */
Outline random_outline(GRand *random, bool on_grid, double longest);
void add_outline(Stage *stage, BnElement element, Outline outline, double low, double high);

/* The room alone. */
Stage square_room_new(int placement);
void furnish(Stage *stage, Theme theme, GRand *random);
