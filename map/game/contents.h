/* The contents of brushes (solid, clip, liquid, sky...), from their faces' textures and flags and
 * the game's rules. */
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
    BN_CONTENTS_ORIGIN, /* an origin brush: marks a pivot, and is not part of its entity's shape */
} BnContents;

typedef struct BnContentsInfo {
    BnContents contents;
    unsigned clip; /* BnClip: the only agents that it stops, or 0 for all */
    bool ladder;
    bool detail; /* detail, even if it belongs to worldspawn */
    bool noclip; /* it collides with nothing, whatever its entity's class */
} BnContentsInfo;

/* The contents of each of a map's textures. Immutable, so any thread may read it. */
typedef struct BnTextures BnTextures;

/* Reads no file. Free with g_free. */
BnTextures *bn_game_textures(const BnGame *game, const BnMap *map);

/* The contents of the map's texture with this index, as they would be on a curved patch. */
BnContentsInfo bn_texture_contents_info(const BnTextures *textures, uint32_t index);

/* For a curved patch or a displaced solid, those of its first sheet. */
BnContentsInfo bn_brush_contents_info(const BnBrush *brush, const BnTextures *textures);

static inline BnContents bn_brush_contents(const BnBrush *brush, const BnTextures *textures) {
    return bn_brush_contents_info(brush, textures).contents;
}

/* These three are about a model's material, whose name may have an extension. */
BnContentsInfo bn_game_material_contents_info(const BnGame *game, const char *material);

/* Whether its shader makes the triangles that have it solid, by q3map_clipModel. */
bool bn_game_shader_clips_model(const BnGame *game, const char *material);

/* Whether it is one of Doom 3's collision materials, which stand in for the rest of a model. */
bool bn_game_material_is_collision(const BnGame *game, const char *material);

/* What a liquid brush is in entities other than worldspawn and detail. */
typedef enum BnEntityLiquids {
    BN_ENTITY_LIQUIDS_SOLID, /* as in Quake */
    BN_ENTITY_LIQUIDS_LIQUID,
    BN_ENTITY_LIQUIDS_NOTHING, /* as in Half-Life */
} BnEntityLiquids;

/* What an entity's class and keys make of all its brushes. */
typedef struct BnEntityContents {
    BnClass class;
    bool is_unknown; /* the game lists no such class, so `class` goes by its textures */
    bool is_passable, is_filled;
    BnEntityLiquids liquids;
    BnContentsInfo filling; /* if is_filled, what its brushes hold whatever their textures */
} BnEntityContents;

BnEntityContents bn_entity_contents(const BnGame *game, const BnEntity *entity,
                                    const BnTextures *textures);

/* What a brush of that entity holds in the game, given what its textures say. */
BnContentsInfo bn_contents_in_entity(const BnEntityContents *entity, BnContentsInfo textured);

static inline bool bn_contents_are_liquid(BnContents contents) {
    return contents >= BN_CONTENTS_WATER && contents <= BN_CONTENTS_LAVA;
}
