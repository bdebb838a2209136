/* The input of measuring: convex volumes (elements), each with a meaning, and the settings that
 * apply to them. Knows no agent and no game. */
#pragma once

#include <stdint.h>

#include "geom/clip.h"
#include "geom/plane.h"

/* What a surface belongs to. The top of a solid that has no source is not ground. */
typedef enum BnSource { BN_SOURCE_NONE, BN_SOURCE_ROOM, BN_SOURCE_DETAIL, BN_SOURCE_PROP } BnSource;

/* In rising order of harm. */
typedef enum BnLiquid { BN_LIQUID_NONE, BN_LIQUID_WATER, BN_LIQUID_SLIME, BN_LIQUID_LAVA } BnLiquid;

typedef enum BnElementKind {
    BN_ELEMENT_SOLID,    /* blocks and seals; its top is ground unless `source` is none */
    BN_ELEMENT_PLATFORM, /* blocks nothing, but its top is ground: doors, lifts, walkable tops */
    BN_ELEMENT_ROOM,     /* air in a carved world; in both kinds of world it may set travel cost */
    BN_ELEMENT_LIQUID,
} BnElementKind;

typedef struct BnElement {
    BnElementKind kind;
    int n_planes;
    const BnPlane *planes;
    BnSource source;    /* solids and platforms */
    bool box_footprint; /* solids: block their bounding box, unless they are low or sloped */
    unsigned clip;      /* BnClip bits: the agents that it applies to, or 0 for all */
    BnLiquid liquid;    /* liquids */
    double travel_cost; /* rooms: 0 if it sets none; where rooms overlap, the last one wins */
} BnElement;

/* The settings that change what is measured. */
typedef struct BnRules {
    double stair_rise;      /* u: the highest riser within one floor */
    double max_gap;         /* u: the widest crack that counts as floor */
    double max_width;       /* u: where width is capped */
    double min_island_area; /* u^2: ground that is joined to less than this is left out */
} BnRules;

#define BN_RULES_DEFAULT ((BnRules){.stair_rise = 18, .max_gap = 4, .max_width = 256})

/* Degrees from level. A steeper surface is not ground. */
#define BN_STEEPEST_GROUND 46.0

const char *bn_source_name(BnSource source); /* "room", "detail", "prop" */
const char *bn_liquid_name(BnLiquid liquid); /* "none", "water", "slime", "lava" */
