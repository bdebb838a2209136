/* Indexes a map's point entities by name, and notes the names that a `killtarget` removes. */
#include "plugin/entities/targets.h"

struct BnTargets {
    GHashTable *by_name;
    GHashTable *removed; /* a set of names */
};

static void add_name(BnTargets *targets, const BnEntity *entity, const char *key) {
    const char *name = key ? bn_entity_value(entity, key) : NULL;
    if (name && *name) g_hash_table_insert(targets->by_name, (char *)name, (void *)entity);
}

BnTargets *bn_targets_new(const BnMap *map, const char *name_key) {
    BnTargets *targets = g_new(BnTargets, 1);
    targets->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    targets->removed = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = map->n_entities - 1; i >= 0; i--) {
        const BnEntity *entity = &map->entities[i];
        if (entity->omitted) continue;
        const char *kill_target = bn_entity_value(entity, "killtarget");
        if (kill_target && *kill_target) g_hash_table_add(targets->removed, (char *)kill_target);
        if (entity->n_brushes || !entity->has_origin) continue;
        add_name(targets, entity, BN_NAME_KEY);
        add_name(targets, entity, name_key);
    }
    return targets;
}

void bn_targets_free(BnTargets *targets) {
    g_hash_table_unref(targets->by_name);
    g_hash_table_unref(targets->removed);
    g_free(targets);
}

const BnKey *bn_target_key(const BnEntity *entity) {
    const BnKey *key = bn_entity_key(entity, BN_TARGET_KEY);
    return key ? key : bn_entity_key(entity, BN_TARGET_KEY "0");
}

const char *bn_target_name(const BnEntity *entity) {
    const BnKey *key = bn_target_key(entity);
    return key && *key->value ? key->value : NULL;
}

const BnEntity *bn_targets_follow(const BnTargets *targets, const BnEntity *entity) {
    const char *name = bn_target_name(entity);
    return name ? g_hash_table_lookup(targets->by_name, name) : NULL;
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
