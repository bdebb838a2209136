/* Looks up the inspected entities in the editor's current map, and compares their values. */
#include "host/model/inspected_entities.h"

#include "map/placement.h"

BnSubject *bn_subject_new(BnEditor *editor, const GPtrArray *entities) {
    BnSubject *subject = g_rc_box_new(BnSubject);
    *subject = (BnSubject){g_object_ref(editor), editor->n_opened, bn_ids_new()};
    for (guint i = 0; i < entities->len; i++)
        g_array_append_val(subject->ids, ((const BnEntity *)entities->pdata[i])->id);
    bn_ids_settle(subject->ids);
    return subject;
}

BnSubject *bn_subject_ref(BnSubject *subject) {
    return g_rc_box_acquire(subject);
}

static void subject_clear(gpointer data) {
    BnSubject *subject = data;
    g_object_unref(subject->editor);
    g_array_unref(subject->ids);
}

void bn_subject_unref(BnSubject *subject) {
    g_rc_box_release_full(subject, subject_clear);
}

BnIds bn_subject_ids(const BnSubject *subject) {
    return subject->n_opened == subject->editor->n_opened ? bn_ids_view(subject->ids) : (BnIds){0};
}

BnSharedValue bn_subject_value(const BnSubject *subject, const char *key) {
    const BnMap *map = subject->editor->map;
    const char *shared = NULL;
    int n_seen = 0;
    for (int e = 0; e < map->n_entities; e++) {
        if (!bn_ids_contain(subject->ids, map->entities[e].id)) continue;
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

GArray *bn_subject_same_models(const BnSubject *subject) {
    const BnMap *map = subject->editor->map;
    const BnEntity *end = map->entities + map->n_entities;
    g_autoptr(GHashTable) models = g_hash_table_new(g_str_hash, g_str_equal);
    for (const BnEntity *entity = map->entities; entity < end; entity++) {
        const char *model = model_of(subject->editor->game, entity);
        if (model && bn_ids_contain(subject->ids, entity->id))
            g_hash_table_add(models, (gpointer)model);
    }
    GArray *ids = bn_ids_new();
    for (const BnEntity *entity = map->entities; entity < end; entity++) {
        const char *model = model_of(subject->editor->game, entity);
        if (model && g_hash_table_contains(models, model)) g_array_append_val(ids, entity->id);
    }
    bn_ids_settle(ids);
    return ids;
}
