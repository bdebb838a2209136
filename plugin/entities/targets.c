/* Indexes a map's entities by name, and notes the names that a `killtarget` removes. */
#include "plugin/entities/targets.h"

#include <string.h>

#include "map/io/values.h"

struct BnTargets {
    GHashTable *by_name; /* a GPtrArray of entities, in the map's order */
    GHashTable *removed; /* a set of names */
    GArray *versions;
};

static bool add_name(BnTargets *targets, const BnEntity *entity, const char *key) {
    const char *name = bn_entity_value(entity, key);
    if (!name || !*name) return false;
    GPtrArray *named = g_hash_table_lookup(targets->by_name, name);
    if (!named) g_hash_table_insert(targets->by_name, (char *)name, named = g_ptr_array_new());
    if (!named->len || named->pdata[named->len - 1] != entity)
        g_ptr_array_add(named, (void *)entity);
    return true;
}

BnTargets *bn_targets_among(const BnMap *map, const char *name_keys, BnEntityFilter *may_be_named,
                            const void *user) {
    BnTargets *targets = g_new(BnTargets, 1);
    targets->by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    targets->removed = g_hash_table_new(g_str_hash, g_str_equal);
    targets->versions = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_auto(GStrv) keys = bn_text_words(name_keys ? name_keys : "");
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (entity->omitted || (may_be_named && !may_be_named(entity, user))) continue;
        const char *kill_target = bn_entity_value(entity, "killtarget");
        if (kill_target && *kill_target) g_hash_table_add(targets->removed, (char *)kill_target);
        bool is_named = add_name(targets, entity, BN_NAME_KEY);
        for (char **key = keys; *key; key++) is_named |= add_name(targets, entity, *key);
        if (is_named || kill_target) g_array_append_val(targets->versions, entity->version);
    }
    return targets;
}

BnTargets *bn_targets_new(const BnMap *map, const char *name_keys) {
    return bn_targets_among(map, name_keys, NULL, NULL);
}

void bn_targets_free(BnTargets *targets) {
    g_hash_table_unref(targets->by_name);
    g_hash_table_unref(targets->removed);
    g_array_unref(targets->versions);
    g_free(targets);
}

GArray *bn_targets_versions(const BnTargets *targets) {
    return targets->versions;
}

const BnKey *bn_target_key(const BnEntity *entity) {
    const BnKey *key = bn_entity_key(entity, BN_TARGET_KEY);
    return key ? key : bn_entity_key(entity, BN_TARGET_KEY "0");
}

const char *bn_target_name(const BnEntity *entity) {
    const BnKey *key = bn_target_key(entity);
    return key && *key->value ? key->value : NULL;
}

const BnEntity *bn_targets_find(const BnTargets *targets, const char *name) {
    const GPtrArray *named = name ? g_hash_table_lookup(targets->by_name, name) : NULL;
    for (guint i = 0; named && i < named->len; i++) {
        const BnEntity *entity = named->pdata[i];
        if (entity->has_origin && !entity->n_brushes) return entity;
    }
    return NULL;
}

static bool is_target_key(const char *name) {
    size_t length = strlen(BN_TARGET_KEY);
    return g_ascii_strncasecmp(name, BN_TARGET_KEY, length) == 0 &&
           !name[length + strspn(name + length, "0123456789")];
}

bool bn_has_targets(const BnEntity *entity) {
    for (int i = 0; i < entity->n_keys; i++)
        if (is_target_key(entity->keys[i].name)) return true;
    return false;
}

GPtrArray *bn_targets_all(const BnTargets *targets, const BnEntity *entity) {
    GPtrArray *all = g_ptr_array_new();
    for (int i = 0; i < entity->n_keys; i++) {
        const BnKey *key = &entity->keys[i];
        GPtrArray *named =
            is_target_key(key->name) ? g_hash_table_lookup(targets->by_name, key->value) : NULL;
        if (named) g_ptr_array_extend(all, named, NULL, NULL);
    }
    return all;
}

const BnEntity *bn_targets_follow(const BnTargets *targets, const BnEntity *entity) {
    return bn_targets_find(targets, bn_target_name(entity));
}

bool bn_targets_is_removed(const BnTargets *targets, const BnEntity *entity) {
    const char *name = bn_entity_value(entity, BN_NAME_KEY);
    return name && g_hash_table_contains(targets->removed, name);
}

char *bn_target_fault(const BnEntity *entity) {
    const char *name = bn_target_name(entity);
    return name ? g_strdup_printf("no point entity is named \"%s\"", name)
                : g_strdup("it has no " BN_TARGET_KEY);
}
