/* What a brush is made of, by its faces' textures and flags and by the game's rules for them. */
#pragma once

#include "geom/clip.h"
#include "map/game/game.h"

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

typedef struct BnContentsInfo {
    BnContents contents;
    unsigned clip; /* BnClip: whom alone it stops, or 0 for everybody */
    bool ladder;
    bool detail; /* even in the world */
} BnContentsInfo;

/* The meaning of each of a map's textures. It never changes, so any thread may read it. */
typedef struct BnTextures BnTextures;

/* Reads no file. Free with g_free. */
BnTextures *bn_game_textures(const BnGame *game, const BnMap *map);

/* Of the map's texture with this index, as on a patch. */
BnContentsInfo bn_texture_contents_info(const BnTextures *textures, uint32_t index);

/* Of a patch or a displaced solid, that of its first sheet. */
BnContentsInfo bn_brush_contents_info(const BnBrush *brush, const BnTextures *textures);

static inline BnContents bn_brush_contents(const BnBrush *brush, const BnTextures *textures) {
    return bn_brush_contents_info(brush, textures).contents;
}

/* Whether the entity's class decides what its brushes are made of, whatever their textures. */
bool bn_game_class_contents_info(const BnGame *game, const BnEntity *entity, BnContentsInfo *info);

/* Whether a liquid stays one outside the world and its detail. In Quake it turns solid. */
bool bn_game_entities_hold_liquid(const BnGame *game);

static inline bool bn_contents_are_liquid(BnContents contents) {
    return contents >= BN_CONTENTS_WATER && contents <= BN_CONTENTS_LAVA;
}
