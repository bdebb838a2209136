/* The edits that add, duplicate and delete entities and brushes. */
#include "base/atomic_file.h"
#include "map/edit/edit_private.h"
#include "map/edit/id_filter.h"
#include "map/edit/write_vmf.h"

static const BnEntity *find_entity(const BnMap *map, BnId id, GError **error) {
    const BnEntity *entity = bn_map_find(map, id, NULL);
    if (!entity)
        bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0, "the entity is no longer there");
    return entity;
}

/* ---- Adding ---- */

BnId bn_edit_add_entity(BnEdit *edit, const char *classname, const BnVec3 *origin, GError **error) {
    const BnMap *map = edit->map;
    if (bn_text_is(classname, "") || bn_text_is(classname, "worldspawn"))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0,
                             "a new entity needs a class other than worldspawn");
    g_autofree char *encoded = bn_encode_key_value(map, classname, error);
    if (!encoded) return 0;
    g_autoptr(BnSplices) splices = bn_splices_new();
    BnLines lines = bn_lines_begin(splices, &map->text, bn_last_entity(map).end);
    bn_write_entity(&lines, map, encoded, origin);
    bn_lines_end(&lines);
    BnId id = map->last_id + 1;
    bn_splices_add_id(splices, id);
    return bn_edit_splice(edit, splices, error) ? id : 0;
}

BnId bn_edit_add_solids(BnEdit *edit, BnId entity, const BnSimpleSolid *solids, size_t count,
                        const char *texture, BnNewKind kind, GError **error) {
    const BnMap *map = edit->map;
    const BnEntity *owner = find_entity(map, entity, error);
    g_autofree char *encoded = owner ? bn_encode_texture(map, texture, error) : NULL;
    if (!encoded) return 0;
    g_autoptr(BnSplices) splices = bn_splices_new();
    bn_write_own_model(splices, map, owner);
    gint64 last_block = map->dialect == BN_DIALECT_VMF ? bn_vmf_last_id(&map->text) : 0;
    BnSpan after = bn_last_member(map, owner);
    BnId first = map->last_id + 1;
    for (size_t i = 0; i < count; i++) {
        BnNewFace faces[G_N_ELEMENTS(solids->planes)];
        BnNewBrush brush = {faces, .texture = encoded, .kind = kind, .last_block = &last_block,
                            .after = after};
        BnHullFault fault =
            bn_new_faces(solids[i].planes, solids[i].n_planes, faces, NULL, &brush.n_faces);
        if (fault != BN_HULL_OK)
            return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0, "the new brush %s",
                                 bn_hull_fault_text(fault));
        bn_write_brush(splices, map, owner, &brush);
        bn_splices_add_id(splices, first + (BnId)i);
    }
    return bn_edit_splice(edit, splices, error) ? first : 0;
}

BnId bn_edit_add_box_of_kind(BnEdit *edit, BnId entity, BnBox box, const char *texture,
                             BnNewKind kind, GError **error) {
    BnSimpleSolid solid = {.n_planes = 6};
    bn_box_planes(box, solid.planes);
    return bn_edit_add_solids(edit, entity, &solid, 1, texture, kind, error);
}

BnId bn_edit_add_box(BnEdit *edit, BnId entity, BnBox box, const char *texture, GError **error) {
    return bn_edit_add_box_of_kind(edit, entity, box, texture, BN_NEW_STRUCTURAL, error);
}

/* ---- Copying ---- */

static void copy_changed(BnLines *lines, const BnMap *map, BnSpan span, const BnSplices *changes) {
    span = bn_whole_span(map, span);
    bn_splices_copy(changes, &map->text, span, bn_lines_add(lines, &map->text, span.start));
}

typedef struct Copier {
    const BnMap *map;
    BnIdFilter *filter;
    BnSplices *splices;
    BnId last_id;
    BnSerials serials;
    uint32_t end_of_entities;
    GArray *copies;
} Copier;

static void name_copy(Copier *copier) {
    bn_splices_add_id(copier->splices, ++copier->last_id);
    g_array_append_val(copier->copies, copier->last_id);
}

static void copy_entity(Copier *copier, const BnEntity *entity) {
    g_autoptr(BnSplices) changes = bn_splices_new();
    bn_write_unique_serials(changes, copier->map, entity, &copier->serials);
    BnLines lines = bn_lines_begin(copier->splices, &copier->map->text, copier->end_of_entities);
    copy_changed(&lines, copier->map, entity->span, changes);
    bn_lines_end(&lines);
    name_copy(copier);
    for (int i = 0; i < entity->n_brushes; i++)
        bn_splices_add_id(copier->splices, ++copier->last_id);
}

static void copy_brushes(Copier *copier, const BnEntity *entity) {
    const BnText *text = &copier->map->text;
    BnLines lines = bn_lines_begin(copier->splices, text, bn_last_member(copier->map, entity).end);
    for (int i = 0; i < entity->n_brushes; i++) {
        const BnBrush *brush = &entity->brushes[i];
        if (!bn_id_filter_has_brush(copier->filter, entity, brush)) continue;
        g_autoptr(BnSplices) changes = bn_splices_new();
        if (brush->syntax == BN_SYNTAX_SOLID)
            bn_vmf_renumber(changes, text, brush->span, &copier->serials.block);
        copy_changed(&lines, copier->map, brush->span, changes);
        name_copy(copier);
    }
    bn_lines_end(&lines);
}

bool bn_edit_duplicate(BnEdit *edit, BnIds ids, GArray *copies, GError **error) {
    const BnMap *map = edit->map;
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    guint n_before = copies->len;
    Copier copier = {
        map, filter, splices, map->last_id, bn_serials_of(map), bn_last_entity(map).end, copies};
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (entity != map->world && bn_id_filter_contains(filter, entity->id))
            copy_entity(&copier, entity);
        else if (entity->n_brushes && bn_id_filter_has_any_of(filter, entity))
            copy_brushes(&copier, entity);
    }
    if (bn_edit_splice(edit, splices, error)) return true;
    g_array_set_size(copies, n_before);
    return false;
}

/* ---- Removing ---- */

static void remove_whole(BnSplices *splices, const BnMap *map, BnSpan span) {
    bn_remove_lines(splices, &map->text, bn_whole_span(map, span));
}

static bool stays_when_empty(const BnMap *map, const BnEntity *entity) {
    if (!bn_entity_key(entity, "_tb_id")) return false;
    if (g_strcmp0(bn_entity_value(entity, "_tb_type"), "_tb_layer") == 0) return true;
    for (int i = 0; i < map->n_entities; i++)
        if (map->entities[i].parent == entity - map->entities) return true;
    return false;
}

static void remove_brushes(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                           BnIdFilter *filter) {
    if (entity != map->world && bn_id_filter_has_all_of(filter, entity) &&
        !stays_when_empty(map, entity)) {
        remove_whole(splices, map, entity->span);
        return;
    }
    for (int i = 0; i < entity->n_brushes; i++)
        if (bn_id_filter_has_brush(filter, entity, &entity->brushes[i]))
            remove_whole(splices, map, entity->brushes[i].span);
}

bool bn_edit_delete(BnEdit *edit, BnIds ids, GError **error) {
    const BnMap *map = edit->map;
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (entity != map->world && bn_id_filter_contains(filter, entity->id))
            remove_whole(splices, map, entity->span);
        else
            remove_brushes(splices, map, entity, filter);
    }
    return bn_edit_splice(edit, splices, error);
}
