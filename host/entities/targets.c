/* Indexes the entities by name, and looks up each name that an entity gives. */
#include "host/entities/targets.h"

#include "map/read/connections.h"

typedef struct Search {
    const BnMap *map;
    const BnLogicRules *rules;
    BnEntityFilter *is_wanted;
    const void *user;
    bool ignores_case;
    bool *wanted;      /* for each entity */
    GHashTable *named; /* from a name to a GPtrArray of BnEntity */
    GArray *found;
    guint first_of_entity; /* the index in `found` at which the entity being read began */
    BnArena arena;
} Search;

static BnTexts words_of(Search *search, BnEntityRule rule, const BnEntity *entity) {
    if (!search->rules) return (BnTexts){0};
    return bn_logic_words(search->rules, rule, entity, &search->arena);
}

static char *name_as_compared(const Search *search, const char *name) {
    return search->ignores_case ? g_ascii_strdown(name, -1) : g_strdup(name);
}

static void index_name(Search *search, const BnEntity *entity, const char *name) {
    if (!name || !*name) return;
    g_autofree char *key = name_as_compared(search, name);
    GPtrArray *entities = g_hash_table_lookup(search->named, key);
    if (!entities) {
        entities = g_ptr_array_new();
        g_hash_table_insert(search->named, g_steal_pointer(&key), entities);
    }
    g_ptr_array_add(entities, (gpointer)entity);
}

static void add(Search *search, BnTarget target) {
    const BnEntity *first = search->map->entities;
    if (target.from == target.to || target.to->omitted ||
        (!search->wanted[target.from - first] && !search->wanted[target.to - first]))
        return;
    for (guint i = search->first_of_entity; i < search->found->len; i++) {
        const BnTarget *known = &g_array_index(search->found, BnTarget, i);
        if (known->from == target.from && known->to == target.to &&
            known->removes == target.removes)
            return;
    }
    g_array_append_val(search->found, target);
}

/* Puts each of the entities at whichever end of `target` is NULL. False if there are none. */
static bool add_each(Search *search, BnTarget target, const GPtrArray *entities) {
    for (guint i = 0; entities && i < entities->len; i++)
        add(search, (BnTarget){target.from ? target.from : entities->pdata[i],
                               target.to ? target.to : entities->pdata[i], target.removes});
    return entities != NULL;
}

static bool add_named(Search *search, BnTarget target, const char *name) {
    if (!name) return false;
    g_autofree char *key = name_as_compared(search, name);
    return add_each(search, target, g_hash_table_lookup(search->named, key));
}

static void add_class(Search *search, BnTarget target, const char *pattern) {
    for (int e = 0; e < search->map->n_entities; e++) {
        target.to = &search->map->entities[e];
        if (g_pattern_match_simple(pattern, target.to->classname)) add(search, target);
    }
}

/* As in Half-Life's multi_manager: each key is a name, perhaps with "#2", and its value a delay. */
static void add_keys(Search *search, BnTarget target) {
    for (int k = 0; k < target.from->n_keys; k++) {
        const BnKey *key = &target.from->keys[k];
        g_autofree char *name = g_strndup(key->name, strcspn(key->name, "#"));
        double delay;
        if (bn_parse_number(key->value, &delay)) add_named(search, target, name);
    }
}

static void add_rule(Search *search, const BnEntity *entity, BnEntityRule rule) {
    static const char of_class[] = "@class:";
    BnTarget target = {.from = entity, .removes = rule == BN_ENTITY_REMOVES};
    if (rule == BN_ENTITY_MASTER) target = (BnTarget){.to = entity};
    BnTexts words = words_of(search, rule, entity);
    for (int i = 0; i < words.count; i++) {
        if (target.from && g_str_equal(words.at[i], "@keys"))
            add_keys(search, target);
        else if (target.from && g_str_has_prefix(words.at[i], of_class))
            add_class(search, target, words.at[i] + strlen(of_class));
        else
            add_named(search, target, words.at[i]);
    }
}

/* An output aims at a name, or at the start of names, or failing those at a class. */
static void add_output(Search *search, const BnEntity *entity, const BnConnection *connection) {
    BnTarget target = {.from = entity, .removes = !g_ascii_strcasecmp(connection->input, "kill")};
    g_autofree char *aim = g_ascii_strdown(connection->target, -1);
    size_t length = strcspn(aim, "*");
    bool is_named = !aim[length] && add_named(search, target, connection->target);
    GHashTableIter names;
    g_hash_table_iter_init(&names, search->named);
    for (gpointer name, named; aim[length] && g_hash_table_iter_next(&names, &name, &named);)
        if (!g_ascii_strncasecmp(name, aim, length)) is_named |= add_each(search, target, named);
    if (!is_named) add_class(search, target, aim);
}

static bool removes_anything(const Search *search) {
    for (guint i = search->first_of_entity; i < search->found->len; i++)
        if (g_array_index(search->found, BnTarget, i).removes) return true;
    return false;
}

static void add_entity(Search *search, const BnEntity *entity) {
    search->first_of_entity = search->found->len;
    add_rule(search, entity, BN_ENTITY_REMOVES);
    /* A train's path and a teleporter's destination are not fired, so the rules leave them out. */
    if (!removes_anything(search))
        add_named(search, (BnTarget){.from = entity}, bn_entity_value(entity, "target"));
    add_rule(search, entity, BN_ENTITY_TARGETS);
    add_rule(search, entity, BN_ENTITY_MASTER);
    BnConnections connections = {0};
    bn_entity_connections(search->map, entity, &search->arena, &connections, NULL);
    for (int i = 0; i < connections.count; i++) add_output(search, entity, &connections.at[i]);
}

static void find_targets(void *data) {
    Search *search = data;
    const BnMap *map = search->map;
    search->wanted = BN_NEW(&search->arena, bool, map->n_entities);
    for (int e = 0; e < map->n_entities; e++) {
        const BnEntity *entity = &map->entities[e];
        search->wanted[e] = search->is_wanted(entity, search->user);
        if (entity->omitted) continue;
        BnTexts names = words_of(search, BN_ENTITY_NAMES, entity);
        for (int i = 0; i < names.count; i++) index_name(search, entity, names.at[i]);
        if (!names.count) index_name(search, entity, bn_entity_value(entity, "targetname"));
    }
    for (int e = 0; e < map->n_entities; e++)
        if (!map->entities[e].omitted) add_entity(search, &map->entities[e]);
}

GArray *bn_targets_of(const BnMap *map, const BnLogicRules *rules, BnEntityFilter *is_wanted,
                      const void *user) {
    g_autoptr(GHashTable) named =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    Search search = {map,
                     rules,
                     is_wanted,
                     user,
                     !g_strcmp0(bn_entity_rule(rules, BN_ENTITY_IGNORES_CASE, map->world), "true"),
                     .named = named,
                     .found = g_array_new(FALSE, FALSE, sizeof(BnTarget))};
    bn_arena_try(find_targets, &search);
    bn_arena_free(&search.arena);
    return search.found;
}
