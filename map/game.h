/* What a game's classes and textures mean, read from games/NAME/game.ini (docs/games.md). A game
 * never changes, so any thread may read it. */
#pragma once

#include "map/document.h"

typedef enum BnContents {
    BN_CONTENTS_SOLID,
    BN_CONTENTS_CLIP, /* solid, but unseen */
    BN_CONTENTS_SKY,
    BN_CONTENTS_WATER,
    BN_CONTENTS_SLIME,
    BN_CONTENTS_LAVA,
    BN_CONTENTS_NOTHING,
    BN_CONTENTS_ORIGIN, /* marks a pivot, and is no part of its entity's shape */
} BnContents;

typedef enum BnClass {
    BN_CLASS_OTHER,  /* a point entity, or a brush entity that is solid */
    BN_CLASS_WORLD,  /* structural */
    BN_CLASS_DETAIL, /* merged into the world */
    BN_CLASS_NOTHING,
    BN_CLASS_DOOR,
    BN_CLASS_LIFT,
    BN_CLASS_ROOM,
    BN_CLASS_PROP,
} BnClass;

/* What an entity does in play, whatever its brushes are. */
typedef enum BnPart {
    BN_PART_NONE,
    BN_PART_START,
    BN_PART_SPARE_START, /* where the player begins in a map that has no start */
    BN_PART_ITEM,
    BN_PART_MONSTER,
    BN_PART_FLOATING_MONSTER, /* flies or swims, so it does not fall to the floor */
    BN_PART_EXIT,
    BN_PART_TELEPORTER,
    BN_PART_LADDER,
    BN_PART_JUMP_PAD,
    BN_PART_SLIDING_DOOR,
    BN_PART_TRAIN,
} BnPart;

typedef struct BnPhysics {
    double gravity;     /* u/s^2 */
    double push_factor; /* the velocity that a jump pad gives, as a multiple of its `speed` */
} BnPhysics;

/* What stands in for a prop's model. */
typedef enum BnPropShape {
    BN_PROP_ALIGNED, /* the axis-aligned box around the placed model */
    BN_PROP_TURNED,  /* the model's own box, turned with it */
    BN_PROP_MESH,    /* its triangles */
} BnPropShape;

/* By shape, ending with NULL. */
extern const char *const bn_prop_shape_names[];

/* A class of point entity that shows a model. Each list of keys ends with NULL, and the first key
 * that an entity has counts. */
typedef struct BnPropClass {
    char *classname; /* a pattern */
    char **model_keys, **scale_keys, **angle_keys;
    char **clip_model_keys;                     /* name another model to collide with */
    char **mins_keys, **maxs_keys, **size_keys; /* give a box to collide with */
    BnPropShape shape;                          /* as the game collides with it */
    bool pitches_up;                            /* a positive pitch lifts the model's front */
} BnPropClass;

/* What an editor can add to a map. */
typedef enum BnNewKind {
    BN_NEW_AIR,
    BN_NEW_STRUCTURAL,
    BN_NEW_DETAIL,
    BN_NEW_WATER,
    BN_NEW_PROP,
    BN_NEW_START, /* where the player begins */
    BN_N_NEW_KINDS,
} BnNewKind;

typedef struct BnRecipe {
    const char *classname; /* "worldspawn" for a brush of the world */
    const char *texture;   /* NULL for a point entity */
} BnRecipe;

#define BN_GENERAL_GAME "general"

typedef struct BnGame BnGame;

/* `name` is a shipped or user's game, or the path of a folder that holds a game.ini. */
BnGame *bn_game_load(const char *name, GError **error);

/* Falls back on the general game. */
BnGame *bn_game_guess(const BnMap *map, GError **error);

BnGame *bn_game_ref(BnGame *game);
void bn_game_unref(BnGame *game);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnGame, bn_game_unref)

/* Every pointer that these return lives as long as the game. */
const char *bn_game_name(const BnGame *game);

/* Why it was guessed, as in 'the map has a "wad" key'; NULL if it was asked for by name. */
const char *bn_game_evidence(const BnGame *game);

/* The path of a file in the game's folder, or in that of a game it is based on; NULL if there is
 * none. Free with g_free. */
char *bn_game_find_file(const BnGame *game, const char *name);

BnClass bn_game_class(const BnGame *game, const BnEntity *entity);

BnPart bn_game_part(const BnGame *game, const BnEntity *entity);

/* Whether its spawnflags leave it out of the single-player game. */
bool bn_game_is_multiplayer_only(const BnGame *game, const BnEntity *entity);

/* The box that a point entity collides with, around its origin; a point if the game gives none. */
BnBox bn_game_box(const BnGame *game, const BnEntity *entity);

/* Quake's, where the game does not say. */
BnPhysics bn_game_physics(const BnGame *game);

/* A game that does not say gets plain defaults. */
BnRecipe bn_game_recipe(const BnGame *game, BnNewKind kind);

/* NULL if the class is no prop. */
const BnPropClass *bn_game_prop_class(const BnGame *game, const char *classname);

/* NULL past the last. */
const BnPropClass *bn_game_prop_class_at(const BnGame *game, unsigned index);

/* The meaning of each of the map's textures, by index. Free with g_free. */
BnContents *bn_game_textures(const BnGame *game, const BnMap *map);

/* What a brush holds, going by the `textures` from bn_game_textures alone. */
BnContents bn_brush_contents(const BnBrush *brush, const BnContents *textures);

static inline bool bn_contents_are_liquid(BnContents contents) {
    return contents >= BN_CONTENTS_WATER && contents <= BN_CONTENTS_LAVA;
}
