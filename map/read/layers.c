/* Links TrenchBroom's layers and groups, whose members name them by _tb_id, and marks all that lies
 * in an omitted layer. */
#include "map/read/reader_private.h"

static GHashTable *index_by_id(BnEntity *entities, int count) {
    GHashTable *by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < count; i++) {
        const char *id = bn_entity_value(&entities[i], "_tb_id");
        if (id) g_hash_table_insert(by_id, (char *)id, &entities[i]);
    }
    return by_id;
}

static const BnEntity *named_parent(const BnEntity *entity, GHashTable *by_id) {
    const char *id = bn_entity_value(entity, "_tb_group");
    if (!id || !*id) id = bn_entity_value(entity, "_tb_layer");
    return id ? g_hash_table_lookup(by_id, id) : NULL;
}

/* Follows parents only up to the limit on nesting: a longer cycle is later refused as too deep. */
static bool lies_within(const BnEntity *entities, int inner, int outer) {
    for (int depth = 0; inner >= 0 && depth <= BN_MAP_MAX_NESTING; depth++) {
        if (inner == outer) return true;
        inner = entities[inner].parent;
    }
    return false;
}

static bool inherit_omission(BnEntity *entities, BnEntity *entity) {
    int depth = 0;
    for (int above = entity->parent; above >= 0; above = entities[above].parent) {
        if (++depth > BN_MAP_MAX_NESTING) return false;
        entity->omitted |= entities[above].omitted;
    }
    return true;
}

bool bn_link_layers(BnEntity *entities, int count, const char *path, GError **error) {
    g_autoptr(GHashTable) by_id = index_by_id(entities, count);
    for (int i = 0; i < count; i++) {
        const BnEntity *parent = named_parent(&entities[i], by_id);
        if (parent && !lies_within(entities, (int)(parent - entities), i))
            entities[i].parent = (int)(parent - entities);
        entities[i].omitted |= bn_entity_flag(&entities[i], "_tb_layer_omit_from_export");
    }
    /* The default layer is worldspawn, and holds all that is neither a layer nor in one. */
    bool omit_default = entities[0].omitted && g_str_equal(entities[0].classname, "worldspawn");
    for (int i = 0; omit_default && i < count; i++)
        if (entities[i].parent < 0 &&
            g_strcmp0(bn_entity_value(&entities[i], "_tb_type"), "_tb_layer") != 0)
            entities[i].omitted = true;
    for (int i = 0; i < count; i++)
        if (!inherit_omission(entities, &entities[i]))
            return bn_input_fail(error, BN_INPUT_ERROR_LIMIT, path, entities[i].line,
                                 "groups are nested deeper than the limit of %d",
                                 BN_MAP_MAX_NESTING);
    return true;
}
