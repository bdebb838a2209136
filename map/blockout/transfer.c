/* Copies a brush's text where the dialects agree, and writes its faces anew where they do not. */
#include "map/blockout/transfer.h"

#include "map/edit/id_filter.h"
#include "map/edit/write_vmf.h"

#define DOOM_FOLDER "textures/"

static void copy_text(BnTransfer *transfer, const BnEntity *from, const BnBrush *brush,
                      const BnEntity *to) {
    const BnMap *map = transfer->map, *source = transfer->source;
    g_autoptr(BnSplices) changes = bn_splices_new();
    if (source->dialect == BN_DIALECT_DOOM_3) /* whose numbers are relative to the entity */
        bn_write_moved_brush(changes, source, brush, BN_FRAME_IDENTITY, from, to);
    if (brush->syntax == BN_SYNTAX_SOLID)
        bn_vmf_renumber(changes, &source->text, brush->span, &transfer->last_block);
    for (int i = 0; transfer->texture && i < brush->n_planes; i++) {
        BnSpan span = bn_face_texture_span(source, brush, i);
        if (span.start < span.end)
            g_string_append(bn_splices_replace(changes, span), transfer->texture);
    }
    g_autoptr(GString) text = g_string_new(NULL);
    bn_splices_copy(changes, &source->text, brush->span, text);
    BnLines lines = bn_lines_begin(transfer->splices, &map->text, transfer->after.end);
    bn_lines_add_text(&lines, &map->text, transfer->after.start, text->str);
    bn_lines_end(&lines);
}

/* Doom 3 names a material with the folder that the other games leave out. */
static char *texture_for(const BnTransfer *transfer, const BnBrush *brush, int face,
                         GError **error) {
    if (transfer->texture) return g_strdup(transfer->texture);
    g_autofree char *own = bn_face_texture(transfer->source, brush, face);
    bool has_folder = g_str_has_prefix(own, DOOM_FOLDER);
    bool needs_folder = transfer->map->dialect == BN_DIALECT_DOOM_3;
    g_autofree char *name = g_strconcat(needs_folder ? DOOM_FOLDER : "",
                                        own + (has_folder ? strlen(DOOM_FOLDER) : 0), NULL);
    return bn_encode_texture(transfer->map, name, error);
}

static bool write_anew(BnTransfer *transfer, const BnBrush *brush, const BnEntity *to,
                       GError **error) {
    const char *path = transfer->source->path;
    if (brush->n_sheets || !brush->n_planes)
        return bn_input_fail(error, BN_INPUT_ERROR_UNSUPPORTED, path, brush->line,
                             "this map's format cannot hold a %s",
                             brush->syntax == BN_SYNTAX_SOLID ? "displacement" : "curved patch");
    g_autofree BnNewFace *faces = g_new(BnNewFace, brush->n_planes);
    g_autofree int *indices = g_new(int, brush->n_planes);
    g_autofree BnFaceSurface *surfaces = g_new0(BnFaceSurface, brush->n_planes);
    BnNewBrush copy = {faces, .surfaces = surfaces, .kind = BN_NEW_STRUCTURAL,
                       .last_block = &transfer->last_block, .after = transfer->after};
    BnHullFault fault = bn_new_faces(brush->planes, brush->n_planes, faces, indices, &copy.n_faces);
    if (fault != BN_HULL_OK)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, path, brush->line, "the brush %s",
                             bn_hull_fault_text(fault));
    g_autoptr(GPtrArray) textures = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < copy.n_faces; i++) {
        char *texture = texture_for(transfer, brush, indices[i], error);
        if (!texture) return false;
        g_ptr_array_add(textures, texture);
        surfaces[i].texture = texture;
        if (brush->flags) surfaces[i].flags = brush->flags[indices[i]];
    }
    bn_write_brush(transfer->splices, transfer->map, to, &copy);
    return true;
}

bool bn_transfer_brush(BnTransfer *transfer, const BnEntity *from, const BnBrush *brush,
                       const BnEntity *to, GError **error) {
    if (to != transfer->last_owner) transfer->after = bn_last_member(transfer->map, to);
    transfer->last_owner = to;
    if (bn_brush_text_suits(transfer->map, to, transfer->source, brush))
        copy_text(transfer, from, brush, to);
    else if (!write_anew(transfer, brush, to, error))
        return false;
    bn_splices_add_id(transfer->splices, ++transfer->last_id);
    g_array_append_val(transfer->ids, transfer->last_id);
    return true;
}

bool bn_edit_move_brushes(BnEdit *edit, BnIds ids, BnId entity, const char *texture, GArray *moved,
                          GError **error) {
    BnMap *map = bn_edit_map(edit);
    const BnEntity *to = bn_map_find(map, entity, NULL);
    if (!to)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0,
                             "the entity is no longer there");
    g_autofree char *encoded = texture ? bn_encode_texture(map, texture, error) : NULL;
    if (texture && !encoded) return false;
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    g_autoptr(GArray) originals = g_array_new(FALSE, FALSE, sizeof(BnId));
    BnTransfer transfer = {splices,     map, map, encoded, map->last_id, bn_serials_of(map).block,
                           .ids = moved};
    bn_write_own_model(splices, map, to);
    for (const BnEntity *from = map->entities; from < map->entities + map->n_entities; from++)
        for (int b = 0; b < from->n_brushes; b++) {
            const BnBrush *brush = &from->brushes[b];
            if (!bn_id_filter_has_brush(filter, from, brush)) continue;
            g_array_append_val(from == to ? moved : originals, brush->id);
            if (from != to && !bn_transfer_brush(&transfer, from, brush, to, error)) return false;
        }
    g_autoptr(BnEdit) steps = bn_edit_new(map);
    if (!bn_edit_splice(steps, splices, error) ||
        !bn_edit_delete(steps, (BnIds){(const void *)originals->data, originals->len}, error))
        return false;
    bn_edit_append(edit, steps);
    return true;
}
