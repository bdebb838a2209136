/* Looks up the inspected entities in the editor's current map, and compares their values. */
#include "host/model/inspected_entities.h"

#include "map/game/placement.h"

BnInspectedEntities *bn_inspected_new(BnEditor *editor, const GPtrArray *entities) {
    BnInspectedEntities *inspected = g_rc_box_new(BnInspectedEntities);
    *inspected = (BnInspectedEntities){g_object_ref(editor), editor->map_generation, bn_ids_new()};
    for (guint i = 0; i < entities->len; i++)
        g_array_append_val(inspected->ids, ((const BnEntity *)entities->pdata[i])->id);
    bn_ids_sort_unique(inspected->ids);
    return inspected;
}

BnInspectedEntities *bn_inspected_ref(BnInspectedEntities *inspected) {
    return g_rc_box_acquire(inspected);
}

static void inspected_clear(gpointer data) {
    BnInspectedEntities *inspected = data;
    g_object_unref(inspected->editor);
    g_array_unref(inspected->ids);
}

void bn_inspected_unref(BnInspectedEntities *inspected) {
    g_rc_box_release_full(inspected, inspected_clear);
}

BnIds bn_inspected_ids(const BnInspectedEntities *inspected) {
    return inspected->map_generation == inspected->editor->map_generation
               ? bn_ids_view(inspected->ids)
               : (BnIds){0};
}

BnSharedValue bn_inspected_value(const BnInspectedEntities *inspected, const char *key) {
    const BnMap *map = inspected->editor->map;
    const char *shared = NULL;
    int n_seen = 0;
    for (int e = 0; e < map->n_entities; e++) {
        if (!bn_ids_contain(inspected->ids, map->entities[e].id)) continue;
        const char *value = bn_entity_value(&map->entities[e], key);
        if (n_seen++ > 0 && g_strcmp0(value, shared) != 0) return (BnSharedValue){NULL, true};
        shared = value;
    }
    return (BnSharedValue){shared, false};
}

static const char *model_of(const BnGame *game, const BnEntity *entity) {
    const BnPropClass *prop_class = bn_game_prop_class(game, entity->classname);
    return prop_class ? bn_game_placement(game, entity, prop_class).model : NULL;
}

GArray *bn_inspected_same_models(const BnInspectedEntities *inspected) {
    const BnMap *map = inspected->editor->map;
    const BnEntity *end = map->entities + map->n_entities;
    g_autoptr(GHashTable) models = g_hash_table_new(g_str_hash, g_str_equal);
    for (const BnEntity *entity = map->entities; entity < end; entity++) {
        const char *model = model_of(inspected->editor->game, entity);
        if (model && bn_ids_contain(inspected->ids, entity->id))
            g_hash_table_add(models, (gpointer)model);
    }
    GArray *ids = bn_ids_new();
    for (const BnEntity *entity = map->entities; entity < end; entity++) {
        const char *model = model_of(inspected->editor->game, entity);
        if (model && g_hash_table_contains(models, model)) g_array_append_val(ids, entity->id);
    }
    bn_ids_sort_unique(ids);
    return ids;
}
