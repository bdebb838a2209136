/* Lists a scene's entities, and gives each a stable id. */
#include "plugin/gather/entities.h"

#include "base/hash.h"
#include "map/game/bounds.h"
#include "plugin/gather/gather_private.h"

static bool is_part_of_world(const BnGathering *gathering, const BnEntity *entity) {
    if (g_str_equal(entity->classname, "worldspawn")) return true;
    if (!entity->n_brushes || bn_entity_key(entity, BN_NAME_KEY)) return false;
    BnClass class = bn_entity_contents(gathering->input->game, entity, gathering->textures).class;
    return class == BN_CLASS_WORLD || class == BN_CLASS_DETAIL;
}

/* Whether it is a brush entity or a prop of the level that is gathered. */
static bool has_shape(const BnGathering *gathering, const BnEntity *entity) {
    const BnGatherInput *input = gathering->input;
    return bn_is_gathered(gathering, entity) &&
           bn_game_variants(input->game, entity) & bn_settings_variants(input->settings) &&
           (entity->n_brushes || bn_game_prop_class(input->game, entity->classname));
}

/* As with a fixture, no edit elsewhere changes it, and the text must never change. Those that are
 * alike in all of this go by their order in the map. `copies` counts them. */
static uint64_t id_of(const BnGathering *gathering, const BnEntity *entity, GHashTable *copies) {
    BnVec3 at =
        entity->n_brushes ? bn_brush_position(gathering->map, entity->brushes) : entity->origin;
    char *usual = g_strdup_printf("%s\n%s\nentity %lld %lld %lld", entity->classname,
                                  bn_gather_name(gathering, entity, 1), llround(at.x),
                                  llround(at.y), llround(at.z));
    guint copy = GPOINTER_TO_UINT(g_hash_table_lookup(copies, usual));
    g_autofree char *text = g_strdup_printf("%s %u", usual, copy);
    g_hash_table_insert(copies, usual, GUINT_TO_POINTER(copy + 1));
    return bn_checksum(text, strlen(text)) | UINT64_C(1) << 63;
}

/* Entities that are left out count as copies too, so that the layers of a map share no id. */
GArray *bn_gathered_entities(const BnGathering *gathering) {
    GArray *entities = bn_scene_entities_new();
    g_autoptr(GHashTable) copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const BnFixture *fixtures = bn_scene_contents(gathering->scene).fixtures;
    for (int i = 0; i < gathering->map->n_entities; i++) {
        const BnEntity *entity = &gathering->map->entities[i];
        if (entity->omitted || is_part_of_world(gathering, entity)) continue;
        BnSceneEntity own = {.id = id_of(gathering, entity, copies),
                             .name = bn_gather_name(gathering, entity, INT_MAX),
                             .classname = entity->classname,
                             .line = entity->line,
                             .start = gathering->starts[i],
                             .end = gathering->starts[i + 1]};
        if (own.end.fixtures > own.start.fixtures) own.id = fixtures[own.start.fixtures].id;
        if (bn_scene_entity_is_empty(&own)) {
            if (!*own.name || !has_shape(gathering, entity)) continue;
            own.bounds = entity->n_brushes ? bn_entity_bounds(entity, gathering->textures)
                                           : (BnBox){entity->origin, entity->origin};
        }
        g_array_append_val(entities, own);
    }
    return entities;
}
