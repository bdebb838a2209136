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

void bn_shared_implied_clear(BnSharedImplied *implied) {
    g_clear_pointer(&implied->value, g_free);
    g_clear_pointer(&implied->source, g_free);
}

static char *valid_copy(const char *text) {
    return text ? g_utf8_make_valid(text, -1) : NULL;
}

BnSharedImplied bn_inspected_implied(const BnInspectedEntities *inspected,
                                     const BnKeyField *field) {
    enum { MOST_ASKED = 32 }; /* an addon may look through the whole map for each */
    const BnMap *map = inspected->editor->map;
    BnSharedImplied shared = {0};
    if (!field->implied || !bn_inspected_ids(inspected).count) return shared;
    if (inspected->ids->len > MOST_ASKED)
        return (BnSharedImplied){NULL, g_strdup("Select fewer to see what holds for them.")};
    for (int e = 0, n_asked = 0; e < map->n_entities; e++) {
        if (!bn_ids_contain(inspected->ids, map->entities[e].id)) continue;
        BnImpliedValue given = {0};
        if (!field->implied(e, &given, field->user)) given = (BnImpliedValue){0};
        g_auto(BnSharedImplied) own = {valid_copy(given.value), valid_copy(given.source)};
        if (n_asked++ == 0) {
            shared = (BnSharedImplied){g_steal_pointer(&own.value), g_steal_pointer(&own.source)};
        } else if (g_strcmp0(own.value, shared.value) != 0) {
            bn_shared_implied_clear(&shared);
            return (BnSharedImplied){NULL, g_strdup("What holds differs among the selected.")};
        } else if (g_strcmp0(own.source, shared.source) != 0) {
            g_free(shared.source);
            shared.source = g_strdup("The reason differs among the selected.");
        }
    }
    return shared;
}

BnSharedFlags bn_inspected_flags(const BnInspectedEntities *inspected) {
    const BnMap *map = inspected->editor->map;
    BnSharedFlags flags = {~0U, 0};
    for (int e = 0; e < map->n_entities; e++) {
        if (!bn_ids_contain(inspected->ids, map->entities[e].id)) continue;
        flags.of_all &= bn_entity_spawnflags(&map->entities[e]);
        flags.of_any |= bn_entity_spawnflags(&map->entities[e]);
    }
    return flags;
}

void bn_inspected_set_flag(const BnInspectedEntities *inspected, unsigned flag, bool on) {
    BnEditor *editor = inspected->editor;
    if (!bn_inspected_ids(inspected).count) return;
    g_autoptr(BnEdit) edit = bn_editor_begin(editor);
    g_autoptr(GError) error = NULL;
    /* Each call parses the map again, so entities that end with the same flags share one. */
    g_autoptr(GHashTable) by_flags =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (int e = 0; e < editor->map->n_entities; e++) {
        const BnEntity *entity = &editor->map->entities[e];
        unsigned before = bn_entity_spawnflags(entity), after = on ? before | flag : before & ~flag;
        if (after == before || !bn_ids_contain(inspected->ids, entity->id)) continue;
        g_autofree char *value = g_strdup_printf("%u", after);
        if (!g_hash_table_contains(by_flags, value))
            g_hash_table_insert(by_flags, g_strdup(value), bn_ids_new());
        g_array_append_val(g_hash_table_lookup(by_flags, value), entity->id);
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_flags);
    for (gpointer value, ids; !error && g_hash_table_iter_next(&each, &value, &ids);)
        bn_edit_set_key(edit, bn_ids_view(ids), BN_SPAWNFLAGS_KEY, value, &error);
    if (error)
        bn_editor_report_error(editor, error);
    else
        bn_editor_commit(editor, on ? "Set Flag" : "Clear Flag", edit, NULL);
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
