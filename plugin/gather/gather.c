/* Walks a map's entities, and hands each to the code for brushes, props, plugins and devices. Point
 * entities also become the seeds from which the inside of the level is flooded. */
#include "plugin/gather/gather.h"

#include "map/game/flood.h"
#include "plugin/entities/fields.h"
#include "plugin/gather/fixtures.h"
#include "plugin/gather/gather_private.h"
#include "plugin/gather/plugins.h"
#include "plugin/gather/posed.h"

static bool is_point_entity(const BnEntity *entity) {
    return !entity->n_brushes && !g_str_equal(entity->classname, "worldspawn") &&
           !bn_is_overlay_class(entity->classname);
}

static bool is_seed(const BnEntity *entity, const void *user) {
    const BnGathering *gathering = user;
    BnEntityFacts *facts = &gathering->facts[entity - gathering->map->entities];
    if (!facts->knows_seed)
        facts->is_seed =
            is_point_entity(entity) && bn_game_floods_from(gathering->input->game, entity);
    facts->knows_seed = true;
    return facts->is_seed && bn_is_gathered(gathering, entity);
}

static bool may_be_named(const BnEntity *entity, const void *user) {
    const BnGathering *gathering = user;
    return !gathering->facts[entity - gathering->map->entities].is_nameless;
}

static void gather_seeds(BnGathering *gathering) {
    g_autoptr(GArray) seeds =
        bn_game_flood_seeds(gathering->input->game, gathering->map, is_seed, gathering);
    for (guint i = 0; i < seeds->len; i++) {
        BnFloodSeed seed = g_array_index(seeds, BnFloodSeed, i);
        bn_scene_add_seed(gathering->scene, seed.at,
                          bn_tag_of_origin(gathering->map, (BnElementOrigin){seed.entity, NULL}));
    }
}

static void gather_point_entity(BnGathering *gathering, const BnEntity *entity) {
    const BnKey *origin = bn_entity_key(entity, "origin");
    if (origin && !entity->has_origin)
        bn_gather_bad_value(gathering, entity, origin, "three numbers");
    const BnPropClass *prop_class = bn_game_prop_class(gathering->input->game, entity->classname);
    if (bn_gather_from_plugin(gathering, entity, prop_class)) return;
    if (prop_class) bn_gather_prop(gathering, entity, prop_class);
}

static void gather_parts(BnGathering *gathering, const BnEntity *entity) {
    if (entity->n_brushes)
        bn_gather_brushes(gathering, entity);
    else if (is_point_entity(entity))
        gather_point_entity(gathering, entity);
    bn_gather_device(gathering, entity);
}

BnScene *bn_gather_posed(BnGathering *gathering, const BnEntity *entity, BnEntityPose pose) {
    BnScene *whole = gathering->scene;
    BnScene *own = gathering->scene = bn_scene_new(bn_scene_contents(whole).kind);
    gathering->pose = &pose;
    gather_parts(gathering, entity);
    bn_scene_assign_devices(own, 0, (uint64_t)(entity - gathering->map->entities) + 1);
    gathering->pose = NULL;
    gathering->scene = whole;
    return own;
}

static void gather_entity(BnGathering *gathering, const BnEntity *entity) {
    const BnGatherInput *input = gathering->input;
    unsigned first_device = bn_gathered_devices(gathering);
    gathering->dependence = BN_DEPENDS_ON_ITSELF;
    gathering->n_gathered++;
    if (!(bn_game_variants(input->game, entity) & bn_settings_variants(input->settings))) return;
    gather_parts(gathering, entity);
    if (bn_gathered_devices(gathering) > first_device)
        bn_gather_fixture(gathering, (BnFixture){.kind = BN_FIXTURE_LINK},
                          (BnElementOrigin){entity, NULL}, first_device);
}

void bn_gather(const BnGatherInput *input, BnGathering *gathering) {
    const BnMap *map = input->map;
    *gathering = (BnGathering){
        .input = input,
        .map = map,
        .plugins = bn_geometry_plugins(NULL),
        .scene = bn_scene_new(map->carved ? BN_SCENE_CARVED : BN_SCENE_BUILT),
        .textures = bn_game_textures(input->game, map),
        .facts = g_new0(BnEntityFacts, map->n_entities),
        .starts = g_new(BnSceneMark, map->n_entities + 1),
        .models = input->models ? bn_model_cache_ref(input->models) : bn_model_cache_new(),
        .noted_classes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .fixture_ids = g_array_new(FALSE, FALSE, sizeof(BnFixtureId)),
        .files =
            bn_vfs_new(map->path, input->settings->game_dir, bn_game_base_folders(input->game))};
    bn_scene_hold(gathering->scene, bn_map_ref((BnMap *)map), (GDestroyNotify)bn_map_unref);
    bn_gather_cache_begin(gathering);
    gathering->targets =
        bn_targets_among(map, bn_game_key_name(input->game, BN_KEY_NAME), may_be_named, gathering);
    bn_gather_cache_note_targets(gathering);
    bn_gather_gravity(gathering);
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        gathering->starts[entity - map->entities] = bn_scene_end(gathering->scene);
        if (bn_gather_from_cache(gathering, entity)) continue;
        if (bn_is_gathered(gathering, entity)) gather_entity(gathering, entity);
        bn_gather_cache_note_entity(gathering, entity);
    }
    gathering->starts[map->n_entities] = bn_scene_end(gathering->scene);
    if (!map->carved) gather_seeds(gathering);
    bn_gather_fixture_ids(gathering);
    bn_gather_cache_end(gathering);
}

void bn_gathering_clear(BnGathering *gathering) {
    bn_scene_free(gathering->scene);
    bn_targets_free(gathering->targets);
    g_free(gathering->textures);
    g_free(gathering->facts);
    g_free(gathering->starts);
    bn_model_cache_unref(gathering->models);
    bn_vfs_free(gathering->files);
    g_hash_table_unref(gathering->noted_classes);
    g_array_unref(gathering->fixture_ids);
}
