#include "plugin/gather.h"
#include "plugin/fields.h"

#include "plugin/hooks.h"

/* The entity's index, and under it one more than the brush's. */
static uint64_t tag_of(const BnMap *map, BnElementOrigin origin) {
    uint64_t brush = origin.brush ? (uint64_t)(origin.brush - origin.entity->brushes) + 1 : 0;
    return (uint64_t)(origin.entity - map->entities) << 32 | brush;
}

BnElementOrigin bn_origin_of_tag(const BnMap *map, uint64_t tag) {
    const BnEntity *entity = &map->entities[tag >> 32];
    uint32_t brush = (uint32_t)tag;
    return (BnElementOrigin){entity, brush ? &entity->brushes[brush - 1] : NULL};
}

void bn_gather_element(BnGathering *gathering, const BnElement *element, BnElementOrigin origin) {
    bool is_room = element->kind == BN_ELEMENT_ROOM;
    gathering->n_surfaces +=
        gathering->map->carved ? is_room : !is_room && element->kind != BN_ELEMENT_LIQUID;
    bn_scene_add(gathering->scene, element, tag_of(gathering->map, origin));
    if (gathering->shapes) bn_gather_shape(gathering);
}

/* A key that the game gave is not in the map. */
static BnWarningPlace place_of_key(const BnGathering *gathering, const BnEntity *entity,
                                   const BnKey *key) {
    return key->line ? bn_place_of_key(gathering->map, entity, key)
                     : bn_place_of_entity(gathering->map, entity);
}

BnRole bn_gather_role(BnGathering *gathering, const BnEntity *entity) {
    const BnKey *key = bn_game_key(gathering->input->game, entity, BN_ROLE_KEY);
    BnRole role = key ? bn_role_of(&(BnEntity){.keys = key, .n_keys = 1}) : BN_ROLE_UNMARKED;
    if (role != BN_ROLE_UNKNOWN) return role;
    g_autofree char *hint = bn_name_hint(key->value, bn_role_names);
    bn_findings_add(&gathering->findings, BN_FINDING_BAD_NAV_ROLE,
                    place_of_key(gathering, entity, key),
                    "nav_role \"%s\" is unknown and acts as ignore; %s", key->value, hint);
    return role;
}

void bn_gather_bad_value(BnGathering *gathering, const BnEntity *entity, const BnKey *key,
                         const char *expected) {
    bn_findings_add(&gathering->findings, BN_FINDING_BAD_VALUE,
                    place_of_key(gathering, entity, key), "%s \"%s\" was left out: it should be %s",
                    key->name, key->value, expected);
}

double bn_gather_number(BnGathering *gathering, const BnEntity *entity, const char *name,
                        double fallback) {
    const BnGame *game = gathering->input->game;
    const BnKey *key = name ? bn_game_key(game, entity, name) : NULL;
    double number = 0;
    if (!key) return fallback;
    if (bn_parse_number(key->value, &number))
        return number != 0 || bn_game_default(game, entity, name) ? number : fallback;
    bn_gather_bad_value(gathering, entity, key, "a number");
    return fallback;
}

const BnEntity *bn_gather_target(BnGathering *gathering, const BnEntity *entity) {
    const BnEntity *target = bn_targets_follow(gathering->targets, entity);
    const BnBuildInput *input = gathering->input;
    if (!target && input->target_elsewhere) target = input->target_elsewhere(entity, input->user);
    if (target) return target;
    g_autofree char *fault = bn_target_fault(entity);
    bn_findings_add(&gathering->findings, BN_FINDING_DANGLING_TARGET,
                    bn_place_of_entity(gathering->map, entity), "%s leads nowhere: %s",
                    entity->classname, fault);
    return NULL;
}

BnVec3 bn_gather_heading(BnGathering *gathering, const BnEntity *entity, BnKeyUse use) {
    enum { UP = -1, DOWN = -2 }; /* Quake's yaws for the two ways that have none */
    const BnGame *game = gathering->input->game;
    const char *name = bn_game_key_name(game, use);
    const BnKey *own = name ? bn_game_key(game, entity, name) : NULL;
    const BnKey *key = own ? own : bn_entity_key(entity, "angles");
    double angles[3] = {0, 0, 0};
    bool is_yaw = own && bn_parse_number(own->value, &angles[1]);
    if (!is_yaw && (!key || bn_parse_numbers(key->value, angles, 3) != 3)) {
        if (key) bn_gather_bad_value(gathering, entity, key, "three numbers");
        angles[0] = 0;
        angles[1] = bn_gather_number(gathering, entity, "angle", 0);
    }
    if (angles[0] == 0 && angles[1] == UP) return (BnVec3){0, 0, 1};
    if (angles[0] == 0 && angles[1] == DOWN) return (BnVec3){0, 0, -1};
    BnVec2 pitch = bn_direction_of(angles[0]);
    return bn_with_z(bn_scale2(bn_direction_of(angles[1]), pitch.x), -pitch.y);
}

static void gather_point_entity(BnGathering *gathering, const BnEntity *entity) {
    const BnMap *map = gathering->map;
    const BnKey *origin = bn_entity_key(entity, "origin");
    if (origin && !entity->has_origin)
        bn_gather_bad_value(gathering, entity, origin, "three numbers");
    if (entity->has_origin && !map->carved &&
        !bn_game_may_lie_outside(gathering->input->game, entity))
        bn_scene_add_seed(gathering->scene, entity->origin,
                          tag_of(map, (BnElementOrigin){entity, NULL}));
    const BnPropClass *prop_class = bn_game_prop_class(gathering->input->game, entity->classname);
    if (bn_gather_from_plugin(gathering, entity, prop_class)) return;
    if (prop_class) bn_gather_prop(gathering, entity, prop_class);
}

void bn_gather(const BnBuildInput *input, BnGathering *gathering) {
    const BnMap *map = input->map;
    *gathering = (BnGathering){
        .input = input,
        .map = map,
        .plugins = bn_geometry_plugins(NULL),
        .scene = bn_scene_new(map->carved ? BN_WORLD_CARVED : BN_WORLD_BUILT),
        .targets = bn_targets_new(map, bn_game_key_name(input->game, BN_KEY_NAME)),
        .textures = bn_game_textures(input->game, map),
        .models = input->models ? bn_model_cache_ref(input->models) : bn_model_cache_new(),
        .files =
            bn_files_new(map->path, input->settings->game_dir, bn_game_base_folders(input->game))};
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (!bn_is_gathered(gathering, entity)) continue;
        unsigned first_device = bn_gathered_devices(gathering);
        if (entity->n_brushes)
            bn_gather_brushes(gathering, entity);
        else if (!g_str_equal(entity->classname, "worldspawn") &&
                 !bn_is_overlay_class(entity->classname))
            gather_point_entity(gathering, entity);
        bn_gather_device(gathering, entity);
        if (bn_gathered_devices(gathering) > first_device)
            bn_gather_fixture(gathering, (BnFixture){.kind = BN_FIXTURE_LINK},
                              (BnElementOrigin){entity, NULL}, first_device);
    }
}

void bn_gathering_clear(BnGathering *gathering) {
    bn_scene_free(gathering->scene);
    bn_targets_free(gathering->targets);
    g_free(gathering->textures);
    bn_model_cache_unref(gathering->models);
    bn_files_free(gathering->files);
}
