/* Looks up the traits of each face, and combines them into a brush's contents as the game's
 * compiler would. */
#include "map/game/contents.h"

#include <string.h>

#include "map/game/game_private.h"

struct BnTextures {
    BnContentsFrom from;
    BnMixing mixing;
    BnTraits traits[];
};

/* The least z of a floor's normal. Every supported game lets a player stand on such a face. */
static const double min_floor_z = 0.7;

static BnTraits traits_of_texture(const BnGame *game, const char *texture) {
    g_autofree char *path = g_strdelimit(g_strdup(texture), "\\", '/');
    const char *name = bn_texture_short_name(path);
    BnTraits named = (BnTraits)bn_game_match_name(game, BN_RULES_TEXTURES, name, BN_TRAIT_SOLID);
    BnTraits defined = 0;
    BnTraits trigger = (BnTraits)bn_game_match_name(game, BN_RULES_TRIGGER_TEXTURES, name, 0);
    if (!game->surfaces || !bn_surfaces_find(game->surfaces, name, &defined))
        return named | trigger;
    /* Doom 3's materials have no keyword for sky, so that still comes from the name. */
    bool is_material = game->options[BN_OPTION_CONTENTS] == BN_FROM_MATERIALS;
    return defined | trigger | (is_material ? named & BN_TRAIT_SKY : 0);
}

BnTextures *bn_game_textures(const BnGame *game, const BnMap *map) {
    BnTextures *textures = g_malloc(sizeof *textures + sizeof(BnTraits) * (size_t)map->n_textures);
    textures->from = (BnContentsFrom)game->options[BN_OPTION_CONTENTS];
    textures->mixing = (BnMixing)game->options[BN_OPTION_MIXING];
    for (int i = 0; i < map->n_textures; i++)
        textures->traits[i] = traits_of_texture(game, map->textures[i]);
    return textures;
}

static BnContents contents_of(BnTraits traits) {
    if (traits & BN_TRAIT_ORIGIN) return BN_CONTENTS_ORIGIN;
    if (traits & BN_TRAIT_SOLID) return traits & BN_TRAIT_SKY ? BN_CONTENTS_SKY : BN_CONTENTS_SOLID;
    if (traits & BN_TRAITS_CLIP) return BN_CONTENTS_CLIP;
    if (traits & BN_TRAIT_LAVA) return BN_CONTENTS_LAVA;
    if (traits & BN_TRAIT_SLIME) return BN_CONTENTS_SLIME;
    return traits & BN_TRAIT_WATER ? BN_CONTENTS_WATER : BN_CONTENTS_NOTHING;
}

static unsigned clip_of(BnTraits traits) {
    /* A bot is stopped by whatever stops a player. */
    if (traits & BN_TRAIT_PLAYER_CLIP) return traits & BN_TRAIT_MONSTER_CLIP ? 0 : BN_CLIP_PLAYER;
    return (traits & BN_TRAIT_MONSTER_CLIP ? BN_CLIP_MONSTER : 0U) |
           (traits & BN_TRAIT_BOT_CLIP ? BN_CLIP_BOT : 0U);
}

static BnContentsInfo info_of(BnTraits traits) {
    BnContents contents = contents_of(traits);
    return (BnContentsInfo){.contents = contents,
                            .clip = contents == BN_CONTENTS_CLIP ? clip_of(traits) : 0,
                            .ladder = traits & BN_TRAIT_LADDER,
                            .detail = traits & BN_TRAIT_DETAIL,
                            .noclip = traits & BN_TRAIT_NOCLIP};
}

BnContentsInfo bn_texture_contents_info(const BnTextures *textures, uint32_t index) {
    return info_of(textures->traits[index]);
}

static BnTraits traits_of_face(const BnBrush *brush, int face, const BnTextures *textures) {
    BnTraits traits = textures->traits[brush->faces[face].texture];
    if (!brush->flags || !brush->flags[face].given) return traits;
    BnFaceFlags flags = brush->flags[face];
    if (textures->from == BN_FROM_FLAGS) return bn_traits_of_flags(flags.contents, flags.surface);
    bool is_detail = textures->from == BN_FROM_SHADERS && flags.contents & BN_CONTENTS_FLAG_DETAIL;
    return is_detail ? traits | BN_TRAIT_DETAIL : traits;
}

/* Of a brush's faces, the first with the highest rank decides. */
static int rank_of(BnTraits face, BnMixing mixing) {
    if (mixing == BN_MIXING_MEANINGFUL)
        return (face & ~(BnTraits)(BN_TRAIT_TRIGGER | BN_TRAIT_NOCLIP)) != 0;
    if (mixing == BN_MIXING_LIQUID) return (face & BN_TRAITS_LIQUID) != 0;
    if (mixing != BN_MIXING_SOFTEST) return 0;
    if (face & BN_TRAITS_LIQUID) return 4;
    if (face & BN_TRAIT_FOG) return 3;
    if (face & BN_TRAIT_PLAYER_CLIP) return 2;
    return !(face & BN_TRAIT_SOLID);
}

/* Combines the traits of a brush's faces. Sky is a property of single faces, and only the top ones
 * decide whether the brush can be stood on. */
static BnTraits mixed_traits(const BnBrush *brush, const BnTextures *textures) {
    BnTraits chosen = 0, any = 0, top = 0;
    for (int i = 0, best = -1; i < brush->n_planes; i++) {
        BnTraits face = traits_of_face(brush, i, textures);
        int rank = rank_of(face, textures->mixing);
        if (rank > best) chosen = face;
        best = MAX(best, rank);
        any |= face;
        if (brush->planes[i].n.z >= min_floor_z) top |= face;
    }
    if (any & BN_TRAIT_HINT) return 0;
    if (any & BN_TRAIT_NOCLIP) return (chosen & BN_TRAITS_LIQUID) | BN_TRAIT_NOCLIP;
    if (textures->mixing == BN_MIXING_MEANINGFUL) return chosen;
    if (textures->mixing == BN_MIXING_UNION) chosen = any;
    return (chosen & ~(BnTraits)BN_TRAIT_SKY) | ((top ? top : chosen) & BN_TRAIT_SKY) |
           (any & (BN_TRAIT_LADDER | BN_TRAIT_DETAIL));
}

BnContentsInfo bn_brush_contents_info(const BnBrush *brush, const BnTextures *textures) {
    if (brush->n_sheets) return bn_texture_contents_info(textures, brush->sheets[0].texture);
    return info_of(brush->n_planes ? mixed_traits(brush, textures) : BN_TRAIT_SOLID);
}

static bool find_filling(const BnGame *game, const BnEntity *entity, BnContentsInfo *info) {
    int traits = bn_game_match_entity(game, BN_RULES_FILLINGS, entity, -1);
    int class = bn_game_match_entity(game, BN_RULES_CLASSES, entity, BN_CLASS_OTHER);
    if (traits < 0 && class & BN_CLASS_FILLED) traits = class & ~BN_CLASS_FILLED;
    if (traits >= 0) *info = info_of((BnTraits)traits);
    return traits >= 0;
}

static bool is_all_trigger(const BnBrush *brush, const BnTextures *textures) {
    BnTraits all = BN_TRAIT_TRIGGER;
    for (int i = 0; i < brush->n_planes; i++) all &= textures->traits[brush->faces[i].texture];
    for (int i = 0; i < brush->n_sheets; i++) all &= textures->traits[brush->sheets[i].texture];
    return all;
}

/* Origin brushes do not count. */
static bool has_only_trigger_faces(const BnEntity *entity, const BnTextures *textures) {
    bool has_any = false;
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++) {
        if (brush->omitted || bn_brush_contents(brush, textures) == BN_CONTENTS_ORIGIN) continue;
        if (!is_all_trigger(brush, textures)) return false;
        has_any = true;
    }
    return has_any;
}

static BnTraits traits_of_material(const BnGame *game, const char *material) {
    g_autofree char *name = g_ascii_strdown(material, -1);
    char *extension = strrchr(name, '.');
    if (extension && !strpbrk(extension, "/\\")) *extension = '\0';
    return traits_of_texture(game, name);
}

BnContentsInfo bn_game_material_contents_info(const BnGame *game, const char *material) {
    return info_of(traits_of_material(game, material));
}

bool bn_game_shader_clips_model(const BnGame *game, const char *material) {
    return traits_of_material(game, material) & BN_TRAIT_CLIPS_MODEL;
}

bool bn_game_material_is_collision(const BnGame *game, const char *material) {
    return traits_of_material(game, material) & BN_TRAIT_COLLISION;
}

static BnEntityLiquids entity_liquids(const BnGame *game) {
    if (game->has_entity_liquids) return game->entity_liquids;
    return game->options[BN_OPTION_CONTENTS] == BN_FROM_NAMES ? BN_ENTITY_LIQUIDS_SOLID
                                                              : BN_ENTITY_LIQUIDS_LIQUID;
}

BnEntityContents bn_entity_contents(const BnGame *game, const BnEntity *entity,
                                    const BnTextures *textures) {
    bool is_worldspawn = g_str_equal(entity->classname, "worldspawn");
    BnEntityContents made = {.class = bn_game_class(game, entity),
                             .is_unknown = !is_worldspawn && !bn_game_knows_class(game, entity),
                             .is_passable = !is_worldspawn && !bn_game_collides(game, entity)};
    if (made.is_unknown && has_only_trigger_faces(entity, textures)) made.class = BN_CLASS_NOTHING;
    bool is_mover = made.class == BN_CLASS_DOOR || made.class == BN_CLASS_LIFT;
    made.is_filled = !is_mover && find_filling(game, entity, &made.filling);
    bool holds_liquid =
        made.class == BN_CLASS_WORLD || made.class == BN_CLASS_DETAIL || made.is_filled;
    made.liquids = holds_liquid ? BN_ENTITY_LIQUIDS_LIQUID : entity_liquids(game);
    return made;
}

BnContentsInfo bn_contents_in_entity(const BnEntityContents *entity, BnContentsInfo textured) {
    if (textured.contents == BN_CONTENTS_ORIGIN) return textured;
    BnContentsInfo info = entity->is_filled ? entity->filling : textured;
    info.ladder |= textured.ladder;
    if (info.contents == BN_CONTENTS_ORIGIN) return info;
    if (bn_contents_are_liquid(info.contents)) {
        if (entity->liquids == BN_ENTITY_LIQUIDS_LIQUID) return info;
        info.contents =
            entity->liquids == BN_ENTITY_LIQUIDS_SOLID ? BN_CONTENTS_SOLID : BN_CONTENTS_NOTHING;
    }
    if (entity->is_passable || textured.noclip) info.contents = BN_CONTENTS_NOTHING;
    return info;
}
