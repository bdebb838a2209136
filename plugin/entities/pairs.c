/* Makes the keys for a new link or promise, with a target name that the map does not use yet. */
#include "plugin/entities/pairs.h"

#include "plugin/report/wording.h"

static char *unused_name(const BnMap *map, const char *stem) {
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities; entity++)
        for (int i = 0; i < entity->n_keys; i++)
            g_hash_table_add(used, (char *)entity->keys[i].value);
    for (int number = 1;; number++) {
        g_autofree char *name = g_strdup_printf("%s_%d", stem, number);
        if (!g_hash_table_contains(used, name)) return g_steal_pointer(&name);
    }
}

static GStrvBuilder *begin_entity(const char *classname, BnVec3 at) {
    g_autofree char *origin = g_strdelimit(bn_point_text(at), ",", ' ');
    GStrvBuilder *keys = g_strv_builder_new();
    g_strv_builder_add_many(keys, "classname", classname, "origin", origin, NULL);
    return keys;
}

static BnEntityPair finish_pair(GStrvBuilder *start, BnVec3 to, const BnMap *map,
                                const char *stem) {
    g_autofree char *name = unused_name(map, stem);
    g_autoptr(GStrvBuilder) end = begin_entity(BN_END_CLASS, to);
    g_strv_builder_add_many(start, BN_TARGET_KEY, name, NULL);
    g_strv_builder_add_many(end, BN_NAME_KEY, name, NULL);
    return (BnEntityPair){g_strv_builder_end(start), g_strv_builder_end(end)};
}

BnEntityPair bn_new_link(const BnMap *map, BnVec3 from, BnVec3 to, bool two_way) {
    g_autoptr(GStrvBuilder) start = begin_entity(BN_LINK_CLASS, from);
    g_strv_builder_add_many(start, BN_TWO_WAY_KEY, two_way ? "1" : "0", NULL);
    return finish_pair(start, to, map, "link");
}

BnEntityPair bn_new_promise(const BnMap *map, BnVec3 from, BnVec3 to, const char *agent, bool can,
                            double max_cost) {
    g_autoptr(GStrvBuilder) start = begin_entity(BN_PROMISE_CLASS, from);
    g_strv_builder_add_many(start, BN_AGENT_KEY, agent, BN_EXPECT_KEY, can ? "can" : "cannot",
                            NULL);
    if (can && isfinite(max_cost))
        g_strv_builder_add_many(start, BN_MAX_COST_KEY, bn_number_text(max_cost).text, NULL);
    return finish_pair(start, to, map, "promise");
}

void bn_entity_pair_clear(BnEntityPair *pair) {
    g_clear_pointer(&pair->start, g_strfreev);
    g_clear_pointer(&pair->end, g_strfreev);
}
