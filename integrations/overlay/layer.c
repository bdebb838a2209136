/* Appends the overlay's layer and entity to a map's text, and parses the result. */
#include "integrations/overlay/layer.h"

#include "map/read/read.h"
#include "plugin/entities/fields.h"

const BnEntity *bn_map_overlay(const BnMap *map) {
    for (int i = 0; i < map->n_entities; i++)
        if (bn_is_overlay_class(map->entities[i].classname)) return &map->entities[i];
    return NULL;
}

/* One more than the highest value that any entity has for `key`, and at least `minimum`. */
static gint64 next_number(const BnMap *map, const char *key, gint64 minimum) {
    for (int i = 0; i < map->n_entities; i++) {
        const char *value = bn_entity_value(&map->entities[i], key);
        gint64 number = value ? g_ascii_strtoll(value, NULL, 10) : -1;
        if (number >= minimum && number < G_MAXINT64) minimum = number + 1;
    }
    return minimum;
}

BnMap *bn_map_with_overlay(const BnMap *map, const char *model, GError **error) {
    if (map->dialect >= BN_DIALECT_DOOM_3 || map->text.encoding != BN_ENCODING_BYTES) {
        bn_input_fail(error, BN_INPUT_ERROR_UNSUPPORTED, map->path, 0,
                      "it gets no layer, since TrenchBroom cannot open a map of this format");
        return NULL;
    }
    gint64 id = next_number(map, "_tb_id", 1);
    g_autoptr(GString) added = g_string_new(NULL);
    g_string_printf(added,
                    "\n{\n\"classname\" \"func_group\"\n\"_tb_type\" \"_tb_layer\"\n"
                    "\"_tb_name\" \"Navigation\"\n\"_tb_id\" \"%" G_GINT64_FORMAT "\"\n"
                    "\"_tb_layer_sort_index\" \"%" G_GINT64_FORMAT "\"\n"
                    "\"_tb_layer_locked\" \"1\"\n\"_tb_layer_omit_from_export\" \"1\"\n}\n"
                    "{\n\"classname\" \"" BN_OVERLAY_CLASS "\"\n\"origin\" \"0 0 0\"\n"
                    "\"model\" \"%s\"\n\"_tb_layer\" \"%" G_GINT64_FORMAT "\"\n}",
                    id, next_number(map, "_tb_layer_sort_index", 0), model, id);
    if (strstr(map->text.bytes, "\r\n")) g_string_replace(added, "\n", "\r\n", 0);
    g_autoptr(GString) text = g_string_new_len(map->text.bytes, (gssize)map->text.size);
    g_string_insert(text, map->entities[map->n_entities - 1].span.end, added->str);
    return bn_map_parse(text->str, text->len, map->path, error);
}
