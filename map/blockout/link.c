/* Chooses the name, and then writes a key or one of Source's connections. */
#include "map/blockout/link.h"

#include "map/edit/write_vmf.h"
#include "map/read/connections.h"

static const char *value_of(const BnEntity *entity, const char *key) {
    const char *value = bn_entity_value(entity, key);
    return value && *value ? value : NULL;
}

/* Any key may refer to a name, so no value at all may be the same. */
static bool is_used(const BnMap *map, const char *name) {
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities; entity++)
        for (int k = 0; k < entity->n_keys; k++)
            if (g_ascii_strcasecmp(entity->keys[k].value, name) == 0) return true;
    return false;
}

/* "door1" for a func_door. */
static char *fresh_name(const BnMap *map, const BnEntity *entity) {
    const char *prefix_end = strchr(entity->classname, '_');
    for (int n = 1;; n++) {
        char *name = g_strdup_printf("%s%d", prefix_end ? prefix_end + 1 : entity->classname, n);
        if (!is_used(map, name)) return name;
        g_free(name);
    }
}

/* The first of target, target1, target2 and so on that is free, or already holds the name. */
static char *numbered_key(const BnEntity *entity, const char *stem, const char *name) {
    for (int n = 0;; n++) {
        char *key = n ? g_strdup_printf("%s%d", stem, n) : g_strdup(stem);
        const char *value = value_of(entity, key);
        if (!value || g_str_equal(value, name)) return key;
        g_free(key);
    }
}

static bool has_connection(const BnMap *map, const BnEntity *entity, BnLinkRule rule,
                           const char *name) {
    BnArena arena = {0};
    BnConnections all = {0};
    bool found = false;
    bn_entity_connections(map, entity, &arena, &all, NULL);
    for (int i = 0; i < all.count; i++)
        found |= bn_text_is(all.at[i].output, rule.output) && bn_text_is(all.at[i].target, name) &&
                 bn_text_is(all.at[i].input, rule.input);
    bn_arena_free(&arena);
    return found;
}

bool bn_edit_link(BnEdit *edit, const BnCatalogue *catalogue, BnId from, BnId to, GError **error) {
    const BnMap *map = bn_edit_map(edit);
    const BnEntity *source = bn_map_find(map, from, NULL), *target = bn_map_find(map, to, NULL);
    if (!source || !target || source == target || source == map->world || target == map->world)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, NULL, 0,
                             "A link needs two entities, and the world is none.");
    BnLinkRule rule = bn_catalogue_link_rule(catalogue, source->classname, target->classname);
    bool connects = rule.output && map->dialect == BN_DIALECT_VMF;
    if (connects && !rule.input)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, target->line,
                             "the game's entities.ini gives no input for a %s", target->classname);
    const char *known = value_of(target, rule.name_key);
    if (!known && !connects && !rule.is_numbered) known = value_of(source, rule.target_key);
    g_autofree char *name = known ? g_strdup(known) : fresh_name(map, target);
    g_autofree char *key =
        rule.is_numbered ? numbered_key(source, rule.target_key, name) : g_strdup(rule.target_key);
    g_autoptr(BnSplices) splices = bn_splices_new();
    bn_write_key_value(splices, map, target, rule.name_key, name);
    if (!connects)
        bn_write_key_value(splices, map, source, key, name);
    else if (!has_connection(map, source, rule, name))
        bn_vmf_write_connection(splices, &map->text, source, rule.output, name, rule.input);
    return bn_edit_splice(edit, splices, error);
}
