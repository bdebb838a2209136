#include "plugin/fields.h"

#include "plugin/build.h"
#include "props/role.h"

static const BnKeyChoice ROLES[] = {
    [BN_ROLE_OBSTACLE] = {"obstacle", "Solid. Its top is not ground."},
    [BN_ROLE_WALKABLE_TOP] = {"walkable_top", "Its top is ground. It blocks nothing."},
    [BN_ROLE_BOTH] = {"both", "Solid, and its top is ground."},
    [BN_ROLE_IGNORE] = {"ignore", "Agents pass through it."},
};

const BnKeyField bn_role_field = {
    .size = sizeof(BnKeyField),
    .key = BN_ROLE_KEY,
    .label = "Navigation role",
    .help = "What the prop is to agents.",
    .fallback = "ignored, with a warning",
    .choices = ROLES,
    .n_choices = G_N_ELEMENTS(ROLES),
    .section = BN_NAVIGATION_SECTION,
};

const BnKeyField bn_brush_role_field = {
    .size = sizeof(BnKeyField),
    .key = BN_ROLE_KEY,
    .label = "Navigation role",
    .help = "What its brushes are to agents.",
    .fallback = "its class and textures decide",
    .choices = ROLES,
    .n_choices = G_N_ELEMENTS(ROLES),
    .section = BN_NAVIGATION_SECTION,
};

static const BnKeyChoice SHAPES[] = {
    {"aligned", "The axis-aligned box around the model."},
    {"turned", "The model's own box, which turns with it."},
};

const BnKeyField bn_shape_field = {
    .size = sizeof(BnKeyField),
    .key = BN_SHAPE_KEY,
    .label = "Navigation shape",
    .help = "The box that stands in for the model: aligned or turned.",
    .fallback = "the game's choice",
    .choices = SHAPES,
    .n_choices = G_N_ELEMENTS(SHAPES),
    .section = BN_NAVIGATION_SECTION,
};

const BnKeyField bn_travel_cost_field = {
    .size = sizeof(BnKeyField),
    .key = BN_TRAVEL_COST_KEY,
    .label = "Travel cost",
    .help =
        "A multiple of distance, for the whole room: agents seek out less than 1 and avoid more.",
    .fallback = "1",
    .least = BN_LEAST_TRAVEL_COST,
    .most = BN_MOST_TRAVEL_COST,
    .section = BN_NAVIGATION_SECTION,
};
