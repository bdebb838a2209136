/* Asks the level what is drawn under the cursor, and the map what lies there unseen. */
#include "host/edit/selecting.h"

#include "map/game/bounds.h"

static bool is_hidden(const BnEditor *editor, const BnEntity *entity, BnId id) {
    return bn_ids_contain(editor->hidden, id) || bn_ids_contain(editor->hidden, entity->id);
}

/* ---- Clicks ---- */

static void add_once(GArray *ids, BnId id) {
    for (guint i = 0; i < ids->len; i++)
        if (bn_ids_at(ids, i) == id) return;
    g_array_append_val(ids, id);
}

static bool brush_holds(const BnBrush *brush, BnVec3 point) {
    for (int p = 0; p < brush->n_planes; p++)
        if (bn_plane_distance(brush->planes[p], point) > BN_TOL_FLUSH) return false;
    return brush->n_planes > 0 && !brush->omitted;
}

static bool sets_a_field(const BnEditor *editor, const BnEntity *entity) {
    g_autoptr(GPtrArray) fields = bn_editor_fields_of(editor, entity);
    for (guint i = 0; i < fields->len; i++) {
        const char *value = bn_entity_value(entity, ((const BnKeyField *)fields->pdata[i])->key);
        if (value && !bn_text_is(value, "")) return true;
    }
    return false;
}

static bool is_room(const BnEditor *editor, const BnEntity *entity) {
    return entity && entity->n_brushes && !entity->omitted &&
           bn_game_class(editor->game, entity) == BN_CLASS_ROOM;
}

/* Adds the brushes of the rooms over a floor, the last room first: where rooms overlap, the last
 * that sets a key decides it. */
static void add_rooms(GArray *ids, const BnEditor *editor, const BnHit *floor,
                      bool must_set_field) {
    BnVec3 point = bn_along3(floor->at, (BnVec3){0, 0, 1}, BN_TOL_SEAM);
    for (int e = editor->map->n_entities - 1; e >= 0; e--) {
        const BnEntity *entity = &editor->map->entities[e];
        if (!is_room(editor, entity) || (must_set_field && !sets_a_field(editor, entity))) continue;
        for (int b = entity->n_brushes - 1; b >= 0; b--) {
            const BnBrush *brush = &entity->brushes[b];
            if (brush_holds(brush, point) && !is_hidden(editor, entity, brush->id))
                add_once(ids, brush->id);
        }
    }
}

GArray *bn_ids_at_cursor(const BnCursor *cursor, const BnEditor *editor) {
    GArray *ids = bn_ids_new();
    if (!editor->level) return ids;
    g_autoptr(GArray) hits =
        bn_level_pick_all(editor->level, bn_cursor_ray(cursor), cursor->filter);
    for (guint i = 0; i < hits->len; i++) {
        const BnHit *hit = &g_array_index(hits, BnHit, i);
        const BnDrawnSurface *surface = hit->surface;
        const BnEntity *entity = bn_map_find(editor->map, surface->id, NULL);
        bool is_floor = surface->style <= BN_SURFACE_MOVER && surface->normal.z > BN_TOL_LIMIT;
        bool is_air = editor->map->carved && is_room(editor, entity);
        bool is_built = !editor->map->carved && surface->style == BN_SURFACE_STRUCTURE;
        if (is_floor && (is_air || is_built)) add_rooms(ids, editor, hit, true);
        if (is_floor && is_air) add_rooms(ids, editor, hit, false);
        if (entity) add_once(ids, surface->id); /* the level may lag behind the map */
        if (is_floor) add_rooms(ids, editor, hit, false);
    }
    return ids;
}

BnId bn_first_id_at_cursor(const BnCursor *cursor, const BnEditor *editor) {
    g_autoptr(GArray) ids = bn_ids_at_cursor(cursor, editor);
    return ids->len ? bn_ids_at(ids, 0) : 0;
}

void bn_select_at_cursor(BnEditor *editor, const BnCursor *cursor, bool is_repeated) {
    g_autoptr(GArray) ids = bn_ids_at_cursor(cursor, editor);
    guint next = 0;
    for (guint i = 0; is_repeated && editor->selection->len == 1 && i < ids->len; i++)
        if (bn_editor_is_selected(editor, bn_ids_at(ids, i))) next = (i + 1) % ids->len;
    bn_editor_select(editor, BN_ONE_ID(ids->len ? bn_ids_at(ids, next) : 0));
}

/* ---- All brushes and point entities ---- */

/* `brush` is NULL for a point entity. */
typedef bool Filter(const BnEditor *editor, const BnEntity *entity, const BnBrush *brush, BnId id,
                    const void *user);

static GArray *ids_that_pass(const BnEditor *editor, Filter *passes, const void *user) {
    GArray *ids = bn_ids_new();
    for (int e = 0; e < editor->map->n_entities; e++) {
        const BnEntity *entity = &editor->map->entities[e];
        if (bn_is_point_entity(entity) && passes(editor, entity, NULL, entity->id, user))
            g_array_append_val(ids, entity->id);
        for (int b = 0; b < entity->n_brushes && !entity->omitted; b++) {
            const BnBrush *brush = &entity->brushes[b];
            if (!brush->omitted && passes(editor, entity, brush, brush->id, user))
                g_array_append_val(ids, brush->id);
        }
    }
    return ids;
}

static bool is_shown(const BnEditor *editor, const BnEntity *entity,
                     const BnBrush *brush G_GNUC_UNUSED, BnId id, const void *user G_GNUC_UNUSED) {
    return !is_hidden(editor, entity, id);
}

void bn_select_all(BnEditor *editor) {
    g_autoptr(GArray) ids = ids_that_pass(editor, is_shown, NULL);
    bn_editor_select(editor, bn_ids_view(ids));
}

/* ---- A rectangle ---- */

typedef struct Rectangle {
    const BnCursor *cursor;
    BnRect pixels;
    GArray *drawn,
        *shown; /* sets of the ids that have surfaces, and of those that the view shows */
} Rectangle;

static bool encloses(const Rectangle *rectangle, BnVec3 point) {
    const BnCamera *camera = &rectangle->cursor->camera;
    BnVec2 pixel = bn_camera_project(camera, point);
    return bn_camera_pixel_size(camera, point) > 0 &&
           bn_rects_meet(rectangle->pixels, (BnRect){pixel, pixel});
}

static bool encloses_brush(const Rectangle *rectangle, const BnBrush *brush) {
    BnBox bounds = bn_brush_bounds(brush);
    BnRange heights = rectangle->cursor->filter.heights;
    if (bn_box_is_empty(bounds) || bounds.low.z > heights.high || bounds.high.z < heights.low)
        return false;
    BnPlane box[6];
    bn_box_planes(bounds, box);
    BnArena arena = {0};
    BnHull hull;
    bool has_hull = !brush->n_sheets &&
                    bn_hull_build(brush->planes, brush->n_planes, &arena, &hull) == BN_HULL_OK;
    if (!has_hull) has_hull = bn_hull_build(box, 6, &arena, &hull) == BN_HULL_OK;
    bool is_inside =
        has_hull || (encloses(rectangle, bounds.low) && encloses(rectangle, bounds.high));
    for (int f = 0; has_hull && f < hull.n_faces; f++)
        for (int i = 0; is_inside && i < hull.faces[f].n_points; i++)
            is_inside = encloses(rectangle, hull.faces[f].points[i]);
    bn_arena_free(&arena);
    return is_inside;
}

/* A brush that is buried has no surfaces, and is taken along with those around it. */
static bool is_in_rectangle(const BnEditor *editor, const BnEntity *entity, const BnBrush *brush,
                            BnId id, const void *user) {
    const Rectangle *rectangle = user;
    if (is_hidden(editor, entity, id) ||
        (bn_ids_contain(rectangle->drawn, id) && !bn_ids_contain(rectangle->shown, id)))
        return false;
    return brush ? encloses_brush(rectangle, brush) : encloses(rectangle, entity->origin);
}

void bn_select_in_rectangle(BnEditor *editor, const BnCursor *cursor, BnVec2 corner, bool adds) {
    g_autoptr(GArray) drawn = bn_ids_new(), shown = bn_ids_new();
    for (int i = 0; editor->level && i < editor->level->surfaces.count; i++) {
        const BnDrawnSurface *surface = &editor->level->surfaces.at[i];
        if (surface->style != BN_SURFACE_SKY) g_array_append_val(drawn, surface->id);
        if (bn_level_shows(cursor->filter, surface)) g_array_append_val(shown, surface->id);
    }
    bn_ids_sort_unique(drawn);
    bn_ids_sort_unique(shown);
    Rectangle rectangle = {cursor, bn_rect_with((BnRect){corner, corner}, cursor->pixel), drawn,
                           shown};
    g_autoptr(GArray) ids = ids_that_pass(editor, is_in_rectangle, &rectangle);
    if (adds) g_array_append_vals(ids, editor->selection->data, editor->selection->len);
    bn_editor_select(editor, bn_ids_view(ids));
}

/* ---- Hiding ---- */

static bool is_selected(const BnEditor *editor, const BnEntity *entity, BnId id) {
    return bn_editor_is_selected(editor, id) || bn_editor_is_selected(editor, entity->id);
}

static bool is_hidden_or_selected(const BnEditor *editor, const BnEntity *entity,
                                  const BnBrush *brush G_GNUC_UNUSED, BnId id,
                                  const void *user G_GNUC_UNUSED) {
    return is_hidden(editor, entity, id) || is_selected(editor, entity, id);
}

static bool is_not_selected(const BnEditor *editor, const BnEntity *entity,
                            const BnBrush *brush G_GNUC_UNUSED, BnId id,
                            const void *user G_GNUC_UNUSED) {
    return !is_selected(editor, entity, id);
}

void bn_hide_selection(BnEditor *editor) {
    g_autoptr(GArray) ids = ids_that_pass(editor, is_hidden_or_selected, NULL);
    bn_editor_select(editor, (BnIds){0});
    bn_editor_set_hidden(editor, bn_ids_view(ids));
}

void bn_isolate_selection(BnEditor *editor) {
    g_autoptr(GArray) ids = ids_that_pass(editor, is_not_selected, NULL);
    bn_editor_set_hidden(editor, bn_ids_view(ids));
}

void bn_show_all(BnEditor *editor) {
    bn_editor_set_hidden(editor, (BnIds){0});
}
