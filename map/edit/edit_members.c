/* The edits that add, duplicate and delete entities and brushes. */
#include "base/atomic_file.h"
#include "geom/hull.h"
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

static double snap(double number) {
    return fabs(number - round(number)) < BN_TOL_ON ? round(number) : number;
}

/* Picks the three points that define a face: the largest triangle on its first edge, clockwise,
 * since rounding tilts that least. */
static void choose_points(const BnHullFace *face, BnVec3 points[3]) {
    const BnVec3 *corners = face->points;
    BnVec3 edge = bn_sub3(corners[1], corners[0]), furthest = corners[2];
    double widest = 0;
    for (int i = 2; i < face->n_points; i++) {
        double width = bn_length3(bn_cross3(edge, bn_sub3(corners[i], corners[0])));
        if (width > widest) furthest = corners[i];
        widest = bn_max(widest, width);
    }
    const BnVec3 chosen[3] = {corners[1], corners[0], furthest};
    for (int i = 0; i < 3; i++)
        points[i] = (BnVec3){snap(chosen[i].x), snap(chosen[i].y), snap(chosen[i].z)};
}

static BnId add_hull(BnEdit *edit, const BnEntity *entity, const BnPlane *planes,
                     const BnHull *hull, BnNewBrush brush, GError **error) {
    const BnMap *map = edit->map;
    g_autofree BnNewFace *faces = g_new(BnNewFace, hull->n_faces);
    for (int i = 0; i < hull->n_faces; i++) {
        faces[i].plane = planes[hull->faces[i].plane];
        choose_points(&hull->faces[i], faces[i].points);
    }
    brush.faces = faces;
    brush.n_faces = hull->n_faces;
    g_autoptr(BnSplices) splices = bn_splices_new();
    bn_write_own_model(splices, map, entity);
    bn_write_brush(splices, map, entity, &brush);
    BnId id = map->last_id + 1;
    bn_splices_add_id(splices, id);
    return bn_edit_splice(edit, splices, error) ? id : 0;
}

BnId bn_edit_add_box_of_kind(BnEdit *edit, BnId entity, BnBox box, const char *texture,
                             BnNewKind kind, GError **error) {
    const BnEntity *owner = find_entity(edit->map, entity, error);
    g_autofree char *encoded = owner ? bn_encode_texture(edit->map, texture, error) : NULL;
    if (!encoded) return 0;
    BnNewBrush brush = {.texture = encoded, .kind = kind};
    BnPlane planes[6];
    bn_box_planes(box, planes);
    BnArena arena = {0};
    BnHull hull;
    BnHullFault fault = bn_hull_build(planes, G_N_ELEMENTS(planes), &arena, &hull);
    BnId id = 0;
    if (fault == BN_HULL_OK)
        id = add_hull(edit, owner, planes, &hull, brush, error);
    else
        bn_input_fail(error, BN_INPUT_ERROR_VALUE, edit->map->path, 0, "the new brush %s",
                      bn_hull_fault_text(fault));
    bn_arena_free(&arena);
    return id;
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
