/* What a game makes of a class, a texture and a brush. */
#include "map/game_private.h"
#include "map/pattern.h"

int bn_game_meaning(const BnGame *game, BnRuleSet set, const char *name, int fallback) {
    for (unsigned i = 0; i < game->rules[set]->len; i++) {
        const BnRule *rule = &g_array_index(game->rules[set], BnRule, i);
        if (bn_pattern_matches(rule->pattern, name)) return rule->meaning;
    }
    return fallback;
}

BnClass bn_game_class(const BnGame *game, const BnEntity *entity) {
    for (unsigned i = 0; i < game->rules[BN_RULES_FLAGS]->len; i++) {
        const BnRule *flag = &g_array_index(game->rules[BN_RULES_FLAGS], BnRule, i);
        if (bn_entity_flag(entity, flag->pattern)) return (BnClass)flag->meaning;
    }
    return (BnClass)bn_game_meaning(game, BN_RULES_CLASSES, entity->classname, BN_CLASS_OTHER);
}

BnPart bn_game_part(const BnGame *game, const BnEntity *entity) {
    return (BnPart)bn_game_meaning(game, BN_RULES_PARTS, entity->classname, BN_PART_NONE);
}

bool bn_game_is_multiplayer_only(const BnGame *game, const BnEntity *entity) {
    unsigned wanted = game->multiplayer_flags;
    return wanted && (bn_entity_spawnflags(entity) & wanted) == wanted;
}

BnBox bn_game_box(const BnGame *game, const BnEntity *entity) {
    int index = bn_game_meaning(game, BN_RULES_BOXES, entity->classname, -1);
    return index < 0 ? (BnBox){0} : g_array_index(game->boxes, BnBox, index);
}

BnPhysics bn_game_physics(const BnGame *game) {
    BnPhysics set = game->physics;
    return (BnPhysics){.gravity = set.gravity > 0 ? set.gravity : 800,
                       .push_factor = set.push_factor > 0 ? set.push_factor : 10};
}

BnRecipe bn_game_recipe(const BnGame *game, BnNewKind kind) {
    static const BnRecipe defaults[BN_N_NEW_KINDS] = {
        [BN_NEW_AIR] = {"func_room", "air"},        [BN_NEW_STRUCTURAL] = {"worldspawn", "stone"},
        [BN_NEW_DETAIL] = {"func_detail", "stone"}, [BN_NEW_WATER] = {"worldspawn", "*water"},
        [BN_NEW_PROP] = {"prop_model", NULL},       [BN_NEW_START] = {"info_player_start", NULL}};
    char **words = game->recipes[kind];
    return words ? (BnRecipe){words[0], words[1]} : defaults[kind];
}

const BnPropClass *bn_game_prop_class_at(const BnGame *game, unsigned index) {
    return index < game->prop_classes->len ? game->prop_classes->pdata[index] : NULL;
}

const BnPropClass *bn_game_prop_class(const BnGame *game, const char *classname) {
    if (bn_game_meaning(game, BN_RULES_CLASSES, classname, BN_CLASS_OTHER) != BN_CLASS_PROP)
        return NULL;
    const BnPropClass *prop = NULL;
    for (unsigned i = 0; (prop = bn_game_prop_class_at(game, i)); i++)
        if (bn_pattern_matches(prop->classname, classname)) break;
    return prop;
}

BnContents *bn_game_textures(const BnGame *game, const BnMap *map) {
    BnContents *contents = g_new(BnContents, map->n_textures);
    for (int i = 0; i < map->n_textures; i++)
        contents[i] = (BnContents)bn_game_meaning(game, BN_RULES_TEXTURES, map->textures[i],
                                                  BN_CONTENTS_SOLID);
    return contents;
}

/* As in ericw-tools, the first face that means something decides. */
BnContents bn_brush_contents(const BnBrush *brush, const BnContents *textures) {
    for (int i = 0; i < brush->n_planes; i++) {
        BnContents contents = textures[brush->faces[i].texture];
        if (contents != BN_CONTENTS_NOTHING) return contents;
    }
    return brush->n_planes ? BN_CONTENTS_NOTHING : BN_CONTENTS_SOLID;
}
