/* Each command builds a BnEdit of the open map and commits it to the editor. */
#include "host/edit/commands.h"

#include "host/render/level.h"

#define STANDING_HEIGHT 24.0 /* u: games put a player's origin this far above its feet */
#define FLOOR_CLEARANCE 1.0  /* u */
#define WALL_CLEARANCE 16.0  /* u */

/* Commits the edit, or reports `error` if there is one. Frees both. */
static bool commit_or_report(BnEditor *editor, const char *label, BnEdit *edit, GError *error,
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

void bn_select_all(BnEditor *editor) {
    g_autoptr(GArray) ids = bn_ids_new();
    for (int e = 0; e < editor->map->n_entities; e++) {
        const BnEntity *entity = &editor->map->entities[e];
        if (bn_is_point_entity(entity)) g_array_append_val(ids, entity->id);
        for (int b = 0; b < entity->n_brushes && !entity->omitted; b++)
            if (!entity->brushes[b].omitted) g_array_append_val(ids, entity->brushes[b].id);
    }
    bn_editor_select(editor, bn_ids_view(ids));
}

void bn_delete_selection(BnEditor *editor) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_delete(edit, bn_ids_view(editor->selection), &error);
    commit_or_report(editor, "Delete", edit, error, NULL);
}

void bn_duplicate_selection(BnEditor *editor) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    g_autoptr(GArray) copies = bn_ids_new();
    bn_edit_duplicate(edit, bn_ids_view(editor->selection), copies, &error);
    BnIds selected = bn_ids_view(copies);
    commit_or_report(editor, "Duplicate", edit, error, &selected);
}

static void transform_selection(BnEditor *editor, const char *label, BnTransform transform) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_transform(edit, editor->game, bn_ids_view(editor->selection), transform, &error);
    commit_or_report(editor, label, edit, error, NULL);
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
    commit_or_report(editor, "Scale", edit, error, NULL);
}

bool bn_set_key(BnEditor *editor, BnIds ids, const char *name, const char *value) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_set_key(edit, ids, name, value, &error);
    g_autofree char *shown = bn_text_to_utf8(name);
    g_autofree char *label = g_strconcat(value ? "Set " : "Remove ", shown, NULL);
    return commit_or_report(editor, label, edit, error, NULL);
}

bool bn_rename_key(BnEditor *editor, BnIds ids, const char *name, const char *new_name) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    bn_edit_rename_key(edit, ids, name, new_name, &error);
    return commit_or_report(editor, "Rename Key", edit, error, NULL);
}

/* How far above the floor to put an entity's origin. Doom 3 and Source have it at the feet. */
static double standing_height(const BnEditor *editor, const char *classname) {
    BnDialect dialect = editor->map->dialect;
    if (dialect == BN_DIALECT_DOOM_3 || dialect == BN_DIALECT_VMF) return FLOOR_CLEARANCE;
    BnBox box = bn_game_box(editor->game, &(BnEntity){.classname = classname});
    return bn_max(STANDING_HEIGHT, -box.low.z);
}

static BnVec3 origin_on_surface(BnVec3 at, BnVec3 normal, double height) {
    if (normal.z < 0.5) return bn_along3(at, normal, WALL_CLEARANCE);
    return bn_with_z(bn_xy(at), at.z + height);
}

void bn_place_entity(BnEditor *editor, BnVec3 at, BnVec3 normal) {
    const BnDrawTool *draw_tool = editor->draw_tool;
    const BnPropClass *prop_class = bn_game_prop_class(editor->game, draw_tool->classname);
    BnVec3 origin = origin_on_surface(
        at, normal, prop_class ? 0 : standing_height(editor, draw_tool->classname));
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    BnId id = bn_edit_add_entity(edit, draw_tool->classname, &origin, &error);
    if (id && prop_class && prop_class->model_keys[0] && draw_tool->model)
        bn_edit_set_key(edit, BN_ONE_ID(id), prop_class->model_keys[0], draw_tool->model, &error);
    commit_or_report(editor, BN_MODE_INFO[BN_MODE_PLACE].undo_label, edit, error, &BN_ONE_ID(id));
}
