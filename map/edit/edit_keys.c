/* The edits that set, rename and remove keys. */
#include "map/edit/edit_private.h"
#include "map/edit/id_filter.h"
#include "map/edit/write.h"

/* A file of mixed encodings may hold the name as it was given, and not as we would encode it. */
static const char *name_in(const BnEntity *entity, const char *given, const char *encoded) {
    return !encoded || bn_entity_key(entity, given) ? given : encoded;
}

/* Renames every key of this name, or removes them if `new_name` is NULL. */
static void rename_all(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                       const char *name, const char *new_name) {
    for (int i = 0; i < entity->n_keys; i++) {
        const BnKey *key = &entity->keys[i];
        if (g_ascii_strcasecmp(key->name, name) != 0) continue;
        if (new_name)
            bn_write_key_name(splices, map, key, new_name);
        else
            bn_remove_lines(splices, &map->text, key->span);
    }
}

/* No compiler takes an entity without a class, nor a map without its world. */
static bool check_class(const BnMap *map, const BnEntity *entity, const char *name,
                        const char *value, GError **error) {
    if (g_ascii_strcasecmp(name, "classname") != 0) return true;
    if (!value || bn_text_is(value, ""))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, entity->line,
                             "an entity needs a classname");
    bool is_world = g_str_equal(entity->classname, "worldspawn");
    bool has_world = g_str_equal(map->world->classname, "worldspawn");
    if (bn_text_is(value, "worldspawn") ? is_world || !has_world
                                        : !is_world || entity != map->world)
        return true;
    return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, entity->line,
                         "a map has exactly one worldspawn");
}

static bool rename_or_remove(BnEdit *edit, BnIds ids, const char *name, const char *new_name,
                             GError **error) {
    const BnMap *map = edit->map;
    g_autofree char *encoded = bn_encode_for(map, name, NULL);
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        const BnKey *key = bn_entity_key(entity, name_in(entity, name, encoded));
        if (!key || !bn_id_filter_has_any_of(filter, entity)) continue;
        if (!check_class(map, entity, name, NULL, error)) return false;
        const BnKey *existing = new_name ? bn_entity_key(entity, new_name) : NULL;
        if (existing && existing != key)
            return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, existing->line,
                                 "the entity already has a key \"%s\"", new_name);
        rename_all(splices, map, entity, key->name, new_name);
    }
    return bn_edit_splice(edit, splices, error);
}

bool bn_edit_rename_key(BnEdit *edit, BnIds ids, const char *name, const char *new_name,
                        GError **error) {
    g_autofree char *encoded = bn_encode_key_name(edit->map, new_name, error);
    return encoded && rename_or_remove(edit, ids, name, encoded, error);
}

bool bn_edit_set_key(BnEdit *edit, BnIds ids, const char *name, const char *value, GError **error) {
    if (!value) return rename_or_remove(edit, ids, name, NULL, error);
    const BnMap *map = edit->map;
    g_autofree char *encoded_name = bn_encode_key_name(map, name, error);
    g_autofree char *encoded = encoded_name ? bn_encode_key_value(map, value, error) : NULL;
    if (!encoded) return false;
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (!bn_id_filter_has_any_of(filter, entity)) continue;
        const char *own_name = name_in(entity, name, encoded_name);
        const BnKey *key = bn_entity_key(entity, own_name);
        if (!check_class(map, entity, name, value, error)) return false;
        if (key && !bn_check_value_fits(map, key, encoded, error)) return false;
        bn_write_key_value(splices, map, entity, own_name, encoded);
        if (bn_text_is(name, "name")) bn_write_renamed_model(splices, map, entity, encoded);
    }
    return bn_edit_splice(edit, splices, error);
}
