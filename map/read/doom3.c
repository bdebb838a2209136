/* Finishes a Doom 3 map once all of it is parsed: moves brushes from their entity's frame to the
 * map's, and adds the "textures/" that old versions imply. */
#include "map/read/reader_private.h"

static bool place_brushes(BnReader *reader, const BnEntity *entity) {
    BnFrame of_planes = bn_entity_frame(reader->map, entity, BN_SYNTAX_BRUSH_DEF_3);
    BnFrame of_points = bn_entity_frame(reader->map, entity, BN_SYNTAX_PATCH);
    BnBrush *brushes = (BnBrush *)entity->brushes; /* the map is not yet shared */
    for (BnBrush *brush = brushes; brush < brushes + entity->n_brushes; brush++) {
        const BnFrame *frame = brush->syntax == BN_SYNTAX_BRUSH_DEF_3 ? &of_planes : &of_points;
        if (!bn_frame_is_identity(frame) && !bn_frame_move_brush(frame, brush, reader->tables))
            return bn_reader_fail_limit(reader, brush->line, BN_TOO_FAR_TEXT);
    }
    return true;
}

static void add_implied_folder(BnReader *reader) {
    static const char folder[] = "textures/";
    for (int i = 0; i < reader->textures.count; i++) {
        const char **name = &reader->textures.at[i];
        if (g_str_has_prefix(*name, folder)) continue;
        GString *whole = g_string_append(g_string_assign(reader->texture_name, folder), *name);
        *name = bn_reader_strndup(reader, whole->str, whole->len);
    }
}

bool bn_finish_doom_3(BnReader *reader) {
    if (reader->hints.version < 2) add_implied_folder(reader);
    for (int i = 0; i < reader->entities.count; i++)
        if (reader->entities.at[i].n_brushes && !place_brushes(reader, &reader->entities.at[i]))
            return false;
    return true;
}
