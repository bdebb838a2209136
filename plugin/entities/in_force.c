/* Follows the decisions of plugin/gather for one entity, and puts each into a sentence. */
#include "plugin/entities/in_force.h"

#include "geom/hull.h"
#include "map/io/values.h"
#include "plugin/entities/fields.h"
#include "plugin/entities/targets.h"
#include "plugin/report/wording.h"
#include "props/shape.h"
#include "props/surfaces.h"

enum { MAX_NAMED_ROOMS = 4 };

void bn_in_force_clear(BnInForce *in_force) {
    g_clear_pointer(&in_force->value, g_free);
    g_clear_pointer(&in_force->source, g_free);
}

static BnInForce role_because(BnRole role, const char *source) {
    return (BnInForce){g_strdup(bn_role_names[MIN(role, BN_ROLE_IGNORE)]), g_strdup(source)};
}

/* `rest` completes "In Quake 3, ". */
static BnInForce by_game(const BnGame *game, const char *value, const char *rest) {
    g_autofree char *title = g_str_equal(bn_game_name(game), BN_GENERAL_GAME)
                                 ? g_strdup("the general rules")
                                 : bn_game_title(bn_game_name(game));
    return (BnInForce){g_strdup(value), g_strdup_printf("In %s, %s.", title, rest)};
}

static BnInForce role_by_game(const BnGame *game, BnRole role, const char *rest) {
    return by_game(game, bn_role_names[MIN(role, BN_ROLE_IGNORE)], rest);
}

static BnRole role_of_key(const BnKey *key) {
    return bn_role_of(&(BnEntity){.keys = key, .n_keys = 1});
}

static BnInForce role_by_default(const BnGame *game, const BnEntity *entity, const BnKey *key) {
    if (key != bn_game_default(game, entity, BN_ROLE_KEY))
        return role_because(role_of_key(key), "The definition of its class says so.");
    return role_by_game(game, role_of_key(key), "that follows from its class and keys");
}

/* ---- The role of a prop ---- */

BnRole bn_role_in_parent(const BnMap *map, const BnGame *game, const char *name) {
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        const BnKey *key =
            bn_entity_first_key(entity, (char *[]){"_targetname", BN_NAME_KEY, NULL});
        if (!entity->n_brushes || !key || !g_str_equal(key->value, name)) continue;
        BnClass class = bn_game_class(game, entity);
        if (class == BN_CLASS_DOOR || class == BN_CLASS_LIFT) return BN_ROLE_WALKABLE_TOP;
        return class == BN_CLASS_NOTHING ? BN_ROLE_IGNORE : BN_ROLE_BOTH;
    }
    return BN_ROLE_IGNORE;
}

/* Why the prop has no effect whatever its role, or NULL. `keyed` has its game's keys too. */
static const char *why_shapeless(const BnInForceInput *input, const BnEntity *keyed,
                                 const BnPropClass *class, BnSurfaceRule rule) {
    static const char unmarked[] =
        "The compiler does not clip it: no flag asks for that, and none of its shaders does.";
    BnPlacement placement = bn_placement_of(keyed, class);
    if (placement.model && bn_model_is_effect(placement.model))
        return "Its model is an effect, which has no shape.";
    if (bn_placement_is_flat(&placement)) return "It is scaled to nothing.";
    const BnKey *bad_key = NULL;
    if (!bn_box_is_empty(bn_prop_own_box(keyed, class, &bad_key)))
        return rule == BN_SURFACES_MARKED ? unmarked : NULL;
    const BnKey *clip = bn_entity_first_key(keyed, class->clip_model_keys);
    const char *name = clip ? clip->value : placement.model;
    const BnModel *model =
        name && input->files ? bn_model_cache_get(input->models, input->files, name, NULL) : NULL;
    if (!model) return "Its model cannot be read.";
    if (!rule || (!model->n_triangles && rule != BN_SURFACES_MARKED)) return NULL;
    g_autofree BnSurfaceCollision *surfaces =
        bn_surface_collisions(input->game, keyed, rule, model, name);
    for (size_t i = 0; i < model->n_triangles; i++)
        if (surfaces[model->material_of[i]].collides) return NULL;
    return rule == BN_SURFACES_MARKED ? unmarked : "None of its model's materials is solid.";
}

static BnInForce role_of_prop(const BnInForceInput *input, const BnEntity *entity,
                              const BnPropClass *prop_class) {
    static const char *const rules[] = {
        [BN_SURFACES_SOLID] = "its flags have the compiler clip the model's solid surfaces",
        [BN_SURFACES_MARKED] = "its shaders have the compiler clip the surfaces that use them",
        [BN_SURFACES_COLLISION] = "a model collides where its materials are solid"};
    const BnGame *game = input->game;
    const BnKey *key = bn_game_key(game, entity, BN_ROLE_KEY);
    BnSurfaceRule rule = bn_surface_rule_of(game, entity);
    if (key && !rule && role_of_key(key) >= BN_ROLE_IGNORE)
        return role_by_default(game, entity, key);
    if (!key)
        return role_because(BN_ROLE_IGNORE,
                            "Neither the map nor the game gives it a role, so each build warns.");
    g_autoptr(GArray) keys = bn_game_all_keys(game, entity);
    BnEntity keyed = bn_entity_with_keys(entity, keys);
    BnPropClass class = bn_prop_class_in_map(game, input->map, prop_class);
    const char *shapeless = why_shapeless(input, &keyed, &class, rule);
    if (shapeless) return role_because(BN_ROLE_IGNORE, shapeless);
    if (!rule) return role_by_default(game, entity, key);
    const BnKey *parent = bn_entity_first_key(&keyed, class.parent_keys);
    if (!parent) return role_by_game(game, BN_ROLE_BOTH, rules[rule]);
    return role_by_game(game, bn_role_in_parent(input->map, game, parent->value),
                        "it is part of the brush entity that it names, or else is left out");
}

/* ---- The role of a brush entity ---- */

static bool is_removable(const BnInForceInput *input, const BnEntity *entity) {
    g_autoptr(BnTargets) targets =
        bn_targets_new(input->map, bn_game_key_name(input->game, BN_KEY_NAME));
    return bn_targets_is_removed(targets, entity) ||
           (bn_game_variants(input->game, entity) & input->variants) != input->variants ||
           bn_game_part(input->game, entity) == BN_PART_BREAKABLE;
}

static BnInForce role_of_brushes(const BnInForceInput *input, const BnEntity *entity) {
    const BnGame *game = input->game;
    const BnKey *key = bn_game_key(game, entity, BN_ROLE_KEY);
    if (key) return role_by_default(game, entity, key);
    g_autofree BnTextures *textures = bn_game_textures(game, input->map);
    BnEntityContents contents = bn_entity_contents(game, entity, textures);
    if (contents.class == BN_CLASS_NOTHING)
        return role_by_game(game, BN_ROLE_IGNORE, "such an entity is not solid");
    bool is_solid = false, is_liquid = false, stops_all = false;
    for (int i = 0; i < entity->n_brushes; i++) {
        BnContentsInfo matter =
            bn_contents_in_entity(&contents, bn_brush_contents_info(&entity->brushes[i], textures));
        is_solid |= matter.contents <= BN_CONTENTS_SKY;
        stops_all |= matter.contents <= BN_CONTENTS_SKY && !matter.clip;
        is_liquid |= bn_contents_are_liquid(matter.contents);
    }
    if (!is_solid && is_liquid) return by_game(game, NULL, "its brushes are liquid");
    if (!is_solid) return role_by_game(game, BN_ROLE_IGNORE, "none of its brushes is solid");
    if (contents.class == BN_CLASS_DOOR || contents.class == BN_CLASS_LIFT)
        return role_by_game(game, BN_ROLE_WALKABLE_TOP,
                            "this class moves out of the way, and its top is ground");
    if (!stops_all)
        return by_game(game, NULL, "its brushes are clip, which stops only some agents");
    if (contents.class == BN_CLASS_OTHER && is_removable(input, entity))
        return by_game(game, NULL,
                       "it is solid only some of the time, as it breaks or can be absent");
    return contents.is_unknown
               ? role_because(BN_ROLE_BOTH, "Its class is unknown, and its textures are solid.")
               : role_by_game(game, BN_ROLE_BOTH, "its class and its textures are solid");
}

BnInForce bn_role_in_force(const BnInForceInput *input, const BnEntity *entity) {
    if (entity->omitted)
        return role_because(BN_ROLE_IGNORE, "It is hidden, or its layer is left out of the game.");
    if (!(bn_game_variants(input->game, entity) & input->variants))
        return role_because(BN_ROLE_IGNORE, "It is absent in the chosen mode and skill.");
    const BnPropClass *prop_class = bn_game_prop_class(input->game, entity->classname);
    return !entity->n_brushes && prop_class ? role_of_prop(input, entity, prop_class)
                                            : role_of_brushes(input, entity);
}

BnInForce bn_shape_in_force(const BnInForceInput *input, const BnEntity *prop) {
    const BnPropClass *prop_class = bn_game_prop_class(input->game, prop->classname);
    if (!prop_class) return by_game(input->game, NULL, "this class has no model");
    g_autoptr(GArray) keys = bn_game_all_keys(input->game, prop);
    BnEntity keyed = bn_entity_with_keys(prop, keys);
    BnPropClass class = bn_prop_class_in_map(input->game, input->map, prop_class);
    const BnKey *bad_key = NULL;
    return by_game(input->game, bn_prop_shape_names[bn_prop_shape(&keyed, &class, &bad_key)],
                   "this class collides in that way");
}

/* ---- The travel cost of a room ---- */

static bool brushes_overlap(const BnBrush *a, const BnBrush *b) {
    BnPlane *planes = g_new(BnPlane, a->n_planes + b->n_planes);
    memcpy(planes, a->planes, a->n_planes * sizeof *planes);
    memcpy(planes + a->n_planes, b->planes, b->n_planes * sizeof *planes);
    BnBox common;
    BnHullFault fault = bn_hull_bounds(planes, a->n_planes + b->n_planes, &common);
    g_free(planes);
    return fault == BN_HULL_OK;
}

static bool rooms_overlap(const BnEntity *a, const BnEntity *b) {
    for (int i = 0; i < a->n_brushes; i++)
        for (int j = 0; j < b->n_brushes; j++)
            if (a->brushes[i].n_planes && b->brushes[j].n_planes &&
                brushes_overlap(&a->brushes[i], &b->brushes[j]))
                return true;
    return false;
}

static void append_room(GString *text, const BnEntity *room, const char *value) {
    double cost = 1;
    if (bn_parse_number(value, &cost))
        cost = bn_clamp(cost, BN_MIN_TRAVEL_COST, BN_MAX_TRAVEL_COST);
    const BnKey *name = bn_entity_first_key(room, (char *[]){"name", BN_NAME_KEY, NULL});
    g_autofree char *shown =
        name ? bn_text_to_utf8(name->value) : g_strdup_printf("the room at line %d", room->line);
    g_string_append_printf(text, "%s (%s)", shown, bn_number_text(cost).text);
}

BnInForce bn_travel_cost_in_force(const BnInForceInput *input, const BnEntity *room) {
    const BnMap *map = input->map;
    GString *source = g_string_new("This room sets no cost.");
    int n_others = 0;
    for (const BnEntity *other = map->entities; other < map->entities + map->n_entities; other++) {
        const char *cost = bn_entity_value(other, BN_TRAVEL_COST_KEY);
        if (!cost || other == room || other->omitted ||
            bn_game_class(input->game, other) != BN_CLASS_ROOM || !rooms_overlap(room, other) ||
            ++n_others > MAX_NAMED_ROOMS)
            continue;
        g_string_append(source, n_others == 1 ? " Where others overlap it, theirs holds: " : ", ");
        append_room(source, other, cost);
    }
    if (n_others > MAX_NAMED_ROOMS)
        g_string_append_printf(source, " and %d more", n_others - MAX_NAMED_ROOMS);
    if (n_others) g_string_append_c(source, '.');
    return (BnInForce){g_strdup("1"), g_string_free(source, FALSE)};
}
