/* Goes through the whole map for each word, which is quick enough for what a person types. */
#include "plugin/entities/names.h"

#include "map/io/error.h"
#include "plugin/entities/targets.h"

static GStrv other_name_keys(const BnGame *game) {
    const char *keys = bn_game_key_name(game, BN_KEY_NAME);
    return bn_text_words(keys ? keys : "");
}

static bool has_place(const BnMap *map, const BnEntity *entity) {
    return !entity->omitted && entity != map->world && (entity->has_origin || entity->n_brushes);
}

static bool is_word(const char *value, const char *word) {
    return value && g_ascii_strcasecmp(value, word) == 0;
}

GPtrArray *bn_entities_called(const BnMap *map, const BnGame *game, const char *word) {
    g_auto(GStrv) keys = other_name_keys(game);
    g_autoptr(GPtrArray) named = g_ptr_array_new(), of_class = g_ptr_array_new();
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (!has_place(map, entity)) continue;
        bool is_named = is_word(bn_entity_value(entity, BN_NAME_KEY), word);
        for (char **key = keys; *key; key++)
            is_named |= is_word(bn_entity_value(entity, *key), word);
        if (is_named) g_ptr_array_add(named, (void *)entity);
        if (is_word(entity->classname, word)) g_ptr_array_add(of_class, (void *)entity);
    }
    return g_ptr_array_ref(named->len ? named : of_class);
}

const BnEntity *bn_entity_called(const BnMap *map, const BnGame *game, BnVariants variants,
                                 const char *word) {
    g_autoptr(GPtrArray) all = bn_entities_called(map, game, word);
    for (unsigned i = 0; i < all->len; i++)
        if (bn_game_variants(game, all->pdata[i]) & variants) return all->pdata[i];
    return all->len ? all->pdata[0] : NULL;
}

static void add_word(GPtrArray *words, const char *value) {
    if (value && *value) g_ptr_array_add(words, (void *)value);
}

char *bn_unknown_entity_text(const BnMap *map, const BnGame *game, const char *word) {
    g_auto(GStrv) keys = other_name_keys(game);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (!has_place(map, entity)) continue;
        add_word(words, bn_entity_value(entity, BN_NAME_KEY));
        for (char **key = keys; *key; key++) add_word(words, bn_entity_value(entity, *key));
        add_word(words, entity->classname);
    }
    g_ptr_array_add(words, NULL);
    g_autofree char *hint = bn_name_hint(word, (const char *const *)words->pdata);
    bool is_question = g_str_has_suffix(hint, "?"); /* and not a list of the whole map */
    return g_strdup_printf("no entity has the name or class \"%.60s\"%s%s", word,
                           is_question ? "; " : "", is_question ? hint : "");
}
