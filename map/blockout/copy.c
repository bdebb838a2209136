/* Writes the text of some of a map's entities and brushes. */
#include "map/blockout/clipboard.h"
#include "map/edit/id_filter.h"
#include "map/edit/write.h"

/* The brushes of a layer, or of a part of a group, are copied as the world's. */
static bool gives_to_world(const BnMap *map, const BnEntity *entity, BnIdFilter *filter) {
    return (entity == map->world && g_str_equal(entity->classname, "worldspawn")) ||
           bn_entity_is_layer(entity) ||
           (bn_entity_key(entity, "_tb_type") && !bn_id_filter_has_all_of(filter, entity));
}

static void append_brushes(GString *text, const BnMap *map, const BnEntity *entity,
                           BnIdFilter *filter) {
    for (int b = 0; b < entity->n_brushes; b++) {
        BnSpan span = entity->brushes[b].span;
        if (!bn_id_filter_has_brush(filter, entity, &entity->brushes[b])) continue;
        g_string_append_len(text, map->text.bytes + span.start, span.end - span.start);
        g_string_append_c(text, '\n');
    }
}

static void append_entity(GString *text, const BnMap *map, const BnEntity *entity,
                          BnIdFilter *filter) {
    g_autoptr(BnSplices) changes = bn_splices_new();
    for (int b = 0; b < entity->n_brushes; b++)
        if (!bn_id_filter_has_brush(filter, entity, &entity->brushes[b]))
            bn_remove_lines(changes, &map->text, bn_whole_span(map, entity->brushes[b].span));
    bn_splices_copy(changes, &map->text, entity->span, text);
    g_string_append_c(text, '\n');
}

char *bn_map_copy_text(const BnMap *map, BnIds ids) {
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    g_autoptr(GString) world = g_string_new(NULL), others = g_string_new(NULL);
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (!bn_id_filter_has_any_of(filter, entity)) continue;
        if (gives_to_world(map, entity, filter))
            append_brushes(world, map, entity, filter);
        else
            append_entity(others, map, entity, filter);
    }
    bool is_vmf = map->dialect == BN_DIALECT_VMF;
    GString *text = g_string_new(map->dialect == BN_DIALECT_DOOM_3 ? "Version 2\n" : "");
    if (world->len || is_vmf)
        g_string_append_printf(
            text, "%s{\n\"classname\" \"worldspawn\"\n%s%s}\n", is_vmf ? "world\n" : "",
            map->texture_axes && !is_vmf ? "\"mapversion\" \"220\"\n" : "", world->str);
    g_autofree char *bytes = g_string_free(g_string_append(text, others->str), FALSE);
    if (g_utf8_validate(bytes, -1, NULL)) return g_steal_pointer(&bytes);
    return g_convert(bytes, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
}
