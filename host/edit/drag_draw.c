/* The drag that draws a new box brush: a room, air, a solid, detail or water. */
#include "host/edit/drag_private.h"

static const BnNewKind KINDS[BN_N_DRAW_MODES] = {
    [BN_MODE_ROOM] = BN_NEW_AIR,         [BN_MODE_AIR] = BN_NEW_AIR,
    [BN_MODE_SOLID] = BN_NEW_STRUCTURAL, [BN_MODE_DETAIL] = BN_NEW_DETAIL,
    [BN_MODE_WATER] = BN_NEW_WATER,
};

/* A box is never thinner than one step of the grid, in the direction that the pointer went. */
static double snapped_side(const BnDrawTool *draw_tool, double from, double to) {
    double side = bn_draw_tool_snap(draw_tool, to) - from;
    return fabs(side) > BN_TOL_LIMIT ? side : copysign(draw_tool->grid, to - from);
}

static BnVec3 snap_box(const BnDrag *drag) {
    const BnDrawTool *draw_tool = drag->editor->draw_tool;
    double height =
        drag->height + bn_draw_tool_snap(draw_tool, drag->grabbed.z - drag->grab_height);
    return (BnVec3){snapped_side(draw_tool, drag->start.x, drag->grabbed.x),
                    snapped_side(draw_tool, drag->start.y, drag->grabbed.y),
                    height != 0 ? height : draw_tool->grid};
}

static BnId owner_of_box(const BnDrag *drag, BnNewTemplate recipe, BnEdit *edit, GError **error) {
    if (drag->room) return drag->room;
    if (g_str_equal(recipe.classname, "worldspawn")) return bn_edit_map(edit)->world->id;
    return bn_edit_add_entity(edit, recipe.classname, NULL, error);
}

static bool apply_box(BnDrag *drag, BnVec3 offset, BnEdit *edit, GError **error) {
    BnNewTemplate recipe = bn_game_new_template(drag->editor->game, KINDS[drag->mode]);
    BnBox box = bn_box_with((BnBox){drag->start, drag->start}, bn_add3(drag->start, offset));
    BnId owner = owner_of_box(drag, recipe, edit, error);
    BnId new_brush =
        owner ? bn_edit_add_box_of_kind(edit, owner, box, recipe.texture, KINDS[drag->mode], error)
              : 0;
    if (!new_brush) return false;
    drag->new_brush = new_brush;
    drag->box = box;
    return true;
}

static char *describe_box(const BnDrag *drag) {
    return bn_box_size_text(drag->box);
}

/* Stores the height and the floor level as defaults: the next box is likely to be as tall, and the
 * next room on the same storey. */
static void remember_box(const BnDrag *drag) {
    BnDrawTool *draw_tool = drag->editor->draw_tool;
    if (draw_tool->mode == drag->mode) bn_draw_tool_set_height(draw_tool, drag->offset.z);
    if (bn_mode_carves(drag->mode)) bn_draw_tool_set_grid_height(draw_tool, drag->start.z);
}

static bool is_room(const BnEditor *editor, const BnEntity *entity) {
    return entity && bn_game_class(editor->game, entity) == BN_CLASS_ROOM;
}

/* The selected room, or else the one in which the drag starts, or else 0. */
static BnId room_to_join(const BnEditor *editor, BnId started_on) {
    g_autoptr(GPtrArray) selected = bn_editor_selected_entities(editor);
    g_ptr_array_add(selected, (gpointer)bn_map_find(editor->map, started_on, NULL));
    for (guint i = 0; i < selected->len; i++)
        if (is_room(editor, selected->pdata[i])) return ((const BnEntity *)selected->pdata[i])->id;
    return 0;
}

/* An air brush that is started on a wall is taken for a doorway, so it starts at the floor. */
static double floor_below(const BnEditor *editor, BnCursorLocation location) {
    if (!location.id || location.normal.z > 0.5) return location.at.z;
    BnRay down = {bn_along3(bn_add3(location.at, location.normal), (BnVec3){0, 0, 1}, 1),
                  {0, 0, -1}};
    BnHit hit = bn_level_pick(editor->level, down,
                              (BnPickFilter){BN_ALL_HEIGHTS, BN_SURFACE_STRUCTURE, NULL});
    return hit.surface ? hit.at.z : location.at.z;
}

BnDrag *bn_drag_to_draw(BnEditor *editor, const BnCursor *cursor) {
    static const BnDragKind kind = {snap_box, apply_box, describe_box, remember_box};
    BnDrawMode mode = editor->draw_tool->mode;
    BnCursorLocation location;
    if (!bn_cursor_location(cursor, editor, &location)) return NULL;
    BnDrag *drag = bn_drag_new(&kind, BN_MODE_INFO[mode].undo_label, editor, cursor, location.at);
    drag->grabbed = location.exact;
    drag->mode = mode;
    drag->height = editor->draw_tool->heights[mode];
    drag->grab_height = location.exact.z;
    if (bn_mode_carves(mode)) drag->start.z = floor_below(editor, location);
    if (mode == BN_MODE_AIR) drag->room = room_to_join(editor, location.id);
    return drag;
}
