/* Each command builds a BnEdit of the open map and commits it to the editor. */
#include "host/edit/commands.h"

#include "map/blockout/clip.h"
#include "map/blockout/clipboard.h"
#include "map/edit/id_filter.h"
#include "map/game/bounds.h"

bool bn_commit_or_report(BnEditor *editor, const char *label, BnEdit *edit, GError *error,
                         const BnIds *selected) {
    bool succeeded = error == NULL;
    if (succeeded)
        bn_editor_commit(editor, label, edit, selected);
    else
        bn_editor_report_error(editor, error);
    g_clear_error(&error);
    bn_edit_free(edit);
    return succeeded;
}

void bn_delete_selection(BnEditor *editor) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_delete(edit, bn_ids_view(editor->selection), &error);
    bn_commit_or_report(editor, "Delete", edit, error, NULL);
}

void bn_duplicate_selection(BnEditor *editor) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    g_autoptr(GArray) copies = bn_ids_new();
    bn_edit_duplicate(edit, bn_ids_view(editor->selection), copies, &error);
    BnIds selected = bn_ids_view(copies);
    bn_commit_or_report(editor, "Duplicate", edit, error, &selected);
}

static void transform_selection(BnEditor *editor, const char *label, BnTransform transform) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_transform(edit, editor->game, bn_ids_view(editor->selection), transform, &error);
    bn_commit_or_report(editor, label, edit, error, NULL);
}

void bn_move_selection(BnEditor *editor, BnVec3 offset) {
    transform_selection(editor, "Move", (BnTransform){.offset = offset});
}

/* A single point entity turns about its origin. Anything else turns about the centre of its bounds,
 * which is snapped to the grid if a quarter turn would otherwise take brushes off it. */
static BnVec3 pivot_of_selection(const BnEditor *editor, double degrees) {
    g_autoptr(GPtrArray) entities = bn_editor_selected_entities(editor);
    if (entities->len == 1 && bn_is_point_entity(entities->pdata[0]))
        return ((const BnEntity *)entities->pdata[0])->origin;
    BnBox bounds = bn_editor_selection_bounds(editor);
    if (bn_box_is_empty(bounds)) return (BnVec3){0, 0, 0};
    BnVec3 middle = bn_box_centre(bounds);
    BnVec2 corner = bn_add2(bn_xy(middle), bn_left2(bn_xy(bn_sub3(bounds.low, middle))));
    BnVec2 snapped = {bn_draw_tool_snap(editor->draw_tool, corner.x),
                      bn_draw_tool_snap(editor->draw_tool, corner.y)};
    if (fmod(degrees, 90) != 0 || bn_distance2(corner, snapped) < BN_TOL_FLUSH) return middle;
    return (BnVec3){bn_draw_tool_snap(editor->draw_tool, middle.x),
                    bn_draw_tool_snap(editor->draw_tool, middle.y), 0};
}

void bn_turn_selection(BnEditor *editor, double degrees) {
    BnTransform turn = {.pivot = pivot_of_selection(editor, degrees), .degrees = degrees};
    transform_selection(editor, "Turn", turn);
}

void bn_scale_selected_props(BnEditor *editor, double factor) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_scale_props(edit, editor->game, bn_ids_view(editor->selection), factor, &error);
    bn_commit_or_report(editor, "Scale", edit, error, NULL);
}

bool bn_set_key(BnEditor *editor, BnIds ids, const char *name, const char *value) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_set_key(edit, ids, name, value, &error);
    g_autofree char *shown = bn_text_to_utf8(name);
    g_autofree char *label = g_strconcat(value ? "Set " : "Remove ", shown, NULL);
    return bn_commit_or_report(editor, label, edit, error, NULL);
}

bool bn_rename_key(BnEditor *editor, BnIds ids, const char *name, const char *new_name) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_rename_key(edit, ids, name, new_name, &error);
    return bn_commit_or_report(editor, "Rename Key", edit, error, NULL);
}

void bn_hollow_selection(BnEditor *editor) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    g_autoptr(GArray) walls = bn_ids_new();
    bn_edit_hollow(edit, bn_ids_view(editor->selection), editor->draw_tool->grid, walls, &error);
    BnIds selected = bn_ids_view(walls);
    bn_commit_or_report(editor, "Hollow", edit, error, walls->len ? &selected : NULL);
}

/* ---- Size and position ---- */

/* A point entity counts as its origin, or as its box if there is a `game`. */
static BnBox bounds_of(const BnMap *map, BnIds ids, const BnGame *game) {
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    BnBox bounds = BN_BOX_EMPTY;
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (bn_is_point_entity(entity) && bn_id_filter_contains(filter, entity->id)) {
            BnBox box = game ? bn_game_box(game, entity) : (BnBox){0};
            bounds = bn_box_union(bounds, bn_box_moved(box, entity->origin));
        }
        for (int b = 0; b < entity->n_brushes; b++)
            if (bn_id_filter_has_brush(filter, entity, &entity->brushes[b]))
                bounds = bn_box_union(bounds, bn_brush_bounds(&entity->brushes[b]));
    }
    return bounds;
}

BnBox bn_selection_extent(const BnEditor *editor) {
    return bounds_of(editor->map, bn_ids_view(editor->selection), NULL);
}

bool bn_stretch_selection(BnEditor *editor, BnBox box) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_stretch(edit, bn_ids_view(editor->selection), bn_selection_extent(editor), box, &error);
    return bn_commit_or_report(editor, "Set Size and Position", edit, error, NULL);
}

/* ---- The clipboard ---- */

char *bn_selection_text(const BnEditor *editor) {
    return bn_map_copy_text(editor->map, bn_ids_view(editor->selection));
}

/* Along one axis: against a surface that faces that way, or else centred, by steps of the grid. */
static double offset_along(const BnDrawTool *draw_tool, double low, double high, double at,
                           double normal) {
    if (fabs(normal) > G_SQRT2 / 2) return at - (normal > 0 ? low : high);
    return bn_draw_tool_snap(draw_tool, at - (low + high) / 2);
}

static BnVec3 offset_to(const BnDrawTool *draw_tool, BnBox box, const BnCursorLocation *location) {
    BnVec3 at = location->at, n = location->normal;
    return (BnVec3){offset_along(draw_tool, box.low.x, box.high.x, at.x, n.x),
                    offset_along(draw_tool, box.low.y, box.high.y, at.y, n.y),
                    offset_along(draw_tool, box.low.z, box.high.z, at.z, n.z)};
}

void bn_paste(BnEditor *editor, const char *text, const BnCursorLocation *location) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    g_autoptr(GArray) added = bn_ids_new();
    bool is_pasted = bn_edit_paste(edit, text, added, &error);
    BnIds ids = bn_ids_view(added);
    BnBox box = is_pasted ? bounds_of(bn_edit_map(edit), ids, editor->game) : BN_BOX_EMPTY;
    if (location && !bn_box_is_empty(box))
        bn_edit_transform(edit, editor->game, ids,
                          (BnTransform){.offset = offset_to(editor->draw_tool, box, location)},
                          &error);
    bn_commit_or_report(editor, "Paste", edit, error, &ids);
}
