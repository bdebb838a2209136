/* A set of the search's words is a bit mask, and each texture's is worked out once. */
#include "host/model/map_search.h"

#include "host/id_set.h"

typedef guint64 WordMask;
enum { MAX_WORDS = 63 };

typedef struct Search {
    char **words;
    WordMask all;
    WordMask *in_texture; /* the words in each texture's name, by texture index */
} Search;

static WordMask words_in(const Search *search, const char *bytes) {
    g_autofree char *text = bn_text_to_utf8(bytes);
    g_autofree char *lower = g_utf8_strdown(text, -1);
    WordMask found = 0;
    for (int i = 0; search->all >> i; i++)
        if (strstr(lower, search->words[i])) found |= (WordMask)1 << i;
    return found;
}

static WordMask words_in_entity(const Search *search, const BnEntity *entity) {
    WordMask found = 0;
    for (int i = 0; i < entity->n_keys; i++)
        found |= words_in(search, entity->keys[i].name) | words_in(search, entity->keys[i].value);
    return found;
}

static bool brush_matches(const Search *search, const BnBrush *brush, WordMask in_entity) {
    WordMask found = 0;
    for (int i = 0; i < brush->n_planes; i++) found |= search->in_texture[brush->faces[i].texture];
    for (int i = 0; i < brush->n_sheets; i++) found |= search->in_texture[brush->sheets[i].texture];
    return found && (found | in_entity) == search->all;
}

GArray *bn_map_search(const BnMap *map, const char *text) {
    g_autofree char *lower = g_utf8_strdown(text, -1);
    g_auto(GStrv) words = bn_text_words(lower);
    if (!*words) return NULL;
    WordMask *in_texture = g_new(WordMask, map->n_textures);
    Search search = {words, ((WordMask)1 << MIN(g_strv_length(words), MAX_WORDS)) - 1, in_texture};
    for (int i = 0; i < map->n_textures; i++) in_texture[i] = words_in(&search, map->textures[i]);
    GArray *ids = bn_ids_new();
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        WordMask found = words_in_entity(&search, entity);
        guint before = ids->len;
        for (int i = 0; i < entity->n_brushes; i++)
            if (brush_matches(&search, &entity->brushes[i], found))
                g_array_append_val(ids, entity->brushes[i].id);
        if (found == search.all && ids->len == before) g_array_append_val(ids, entity->id);
    }
    g_free(in_texture);
    bn_ids_sort_unique(ids);
    return ids;
}
