/* The drag that draws a box, and fills it with brushes as the mode says. A built map has no air
 * brushes, so there a room is six walls, and air is cut out of the world. */
#include "geom/pose.h"
#include "host/edit/drag_private.h"
#include "map/blockout/clip.h"
#include "map/blockout/shapes.h"

#define WALL_THICKNESS 16.0
#define DEFAULT_DEPTH 64.0 /* of a box that is drawn in a side view with nothing selected */

/* A box is never thinner than one step of the grid, in the direction that the pointer went. */
static double snapped_side(const BnDrawTool *draw_tool, double from, double to) {
    double side = bn_draw_tool_snap(draw_tool, to) - from;
    return fabs(side) > BN_TOL_LIMIT ? side : copysign(draw_tool->grid, to - from);
}

static BnVec3 snap_box(const BnDrag *drag) {
    const BnDrawTool *draw_tool = drag->editor->draw_tool;
    BnVec3 start = drag->start, grabbed = drag->grabbed, depth = drag->depth;
    double height =
        bn_length3(depth) > 0
            ? snapped_side(draw_tool, start.z, grabbed.z)
            : drag->height + bn_draw_tool_snap(draw_tool, grabbed.z - drag->grab_height);
    return (BnVec3){depth.x != 0 ? depth.x : snapped_side(draw_tool, start.x, grabbed.x),
                    depth.y != 0 ? depth.y : snapped_side(draw_tool, start.y, grabbed.y),
                    height != 0 ? height : draw_tool->grid};
}

/* ---- Filling the box ---- */

/* A slope leads away from where the drag began, along its longer side: up, or down if the height
 * is negative. */
static BnVec2 way_up(const BnDrag *drag, BnVec3 offset) {
    BnAscent ascent = drag->editor->draw_tool->ascent;
    if (ascent != BN_ASCENT_AS_DRAGGED) return bn_direction_of(90.0 * (ascent - BN_ASCENT_EAST));
    BnVec3 way = bn_scale3(bn_sub3(offset, drag->depth), copysign(1, offset.z));
    return fabs(way.x) >= fabs(way.y) ? (BnVec2){copysign(1, way.x), 0}
                                      : (BnVec2){0, copysign(1, way.y)};
}

/* Frees `solids`, which may be NULL after an error. */
static bool add_solids(const BnDrag *drag, BnEdit *edit, GArray *solids, BnNewKind kind,
                       GArray *added, GError **error) {
    g_autoptr(GArray) owned = solids;
    if (!owned) return false;
    BnNewTemplate recipe = bn_game_new_template(drag->editor->game, kind);
    BnId owner = kind == BN_NEW_AIR ? drag->room : 0;
    if (!owner && g_str_equal(recipe.classname, "worldspawn")) owner = bn_edit_map(edit)->world->id;
    if (!owner) owner = bn_edit_add_entity(edit, recipe.classname, NULL, error);
    BnId first = owner ? bn_edit_add_solids(edit, owner, (const void *)owned->data, owned->len,
                                            recipe.texture, kind, error)
                       : 0;
    for (BnId id = first; first && id < first + owned->len; id++) g_array_append_val(added, id);
    return first != 0;
}

static bool cut_out_of_world(const BnEditor *editor, BnEdit *edit, BnBox box, GError **error) {
    const BnMap *map = bn_edit_map(edit);
    g_autofree BnTextures *textures = bn_game_textures(editor->game, map);
    g_autoptr(GArray) walls = bn_ids_new(), pieces = bn_ids_new();
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        if (!entity->n_brushes || entity->omitted ||
            bn_game_class(editor->game, entity) != BN_CLASS_WORLD)
            continue;
        for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
             brush++)
            if (!bn_contents_are_liquid(bn_brush_contents(brush, textures)) &&
                !bn_ids_contain(editor->hidden, brush->id))
                g_array_append_val(walls, brush->id);
    }
    BnPlane planes[6];
    bn_box_planes(box, planes);
    return bn_edit_subtract(edit, bn_ids_view(walls), planes, 6, pieces, error);
}

/* In a carved map only detail has ground on top, and a slope down into the rock needs air over it.
 */
static bool add_slope(const BnDrag *drag, BnVec3 offset, BnBox box, BnEdit *edit, GArray *added,
                      GError **error) {
    bool is_carved = drag->editor->map->carved;
    if (offset.z < 0 && is_carved &&
        !add_solids(drag, edit, bn_box_solids(box), BN_NEW_AIR, added, error))
        return false;
    BnVec2 up = way_up(drag, offset);
    GArray *solids = drag->mode == BN_MODE_RAMP
                         ? bn_ramp_solids(box, up)
                         : bn_stair_solids(box, up, drag->editor->draw_tool->rise, error);
    return add_solids(drag, edit, solids, is_carved ? BN_NEW_DETAIL : BN_NEW_STRUCTURAL, added,
                      error);
}

static bool fill_box(const BnDrag *drag, BnVec3 offset, BnBox box, BnEdit *edit, GArray *added,
                     GError **error) {
    static const BnNewKind kinds[BN_N_DRAW_MODES] = {
        [BN_MODE_ROOM] = BN_NEW_AIR,         [BN_MODE_AIR] = BN_NEW_AIR,
        [BN_MODE_SOLID] = BN_NEW_STRUCTURAL, [BN_MODE_DETAIL] = BN_NEW_DETAIL,
        [BN_MODE_WATER] = BN_NEW_WATER,
    };
    bool is_built = !drag->editor->map->carved;
    if (bn_mode_slopes(drag->mode)) return add_slope(drag, offset, box, edit, added, error);
    if (is_built && drag->mode == BN_MODE_AIR)
        return cut_out_of_world(drag->editor, edit, box, error);
    if (is_built && drag->mode == BN_MODE_ROOM)
        return add_solids(drag, edit, bn_wall_solids(box, WALL_THICKNESS), BN_NEW_STRUCTURAL, added,
                          error);
    return add_solids(drag, edit, bn_box_solids(box), kinds[drag->mode], added, error);
}

static bool apply_box(BnDrag *drag, BnVec3 offset, BnEdit *edit, GError **error) {
    BnBox box = bn_box_with((BnBox){drag->start, drag->start}, bn_add3(drag->start, offset));
    g_autoptr(GArray) added = bn_ids_new();
    if (!fill_box(drag, offset, box, edit, added, error)) return false;
    g_clear_pointer(&drag->added, g_array_unref);
    drag->added = g_steal_pointer(&added);
    drag->box = box;
    return true;
}

static char *describe_box(const BnDrag *drag) {
    g_autofree char *size = bn_box_size_text(drag->box);
    if (drag->mode != BN_MODE_RAMP) return g_steal_pointer(&size);
    double run = fabs(bn_dot2(bn_xy(drag->offset), way_up(drag, drag->offset)));
    return g_strdup_printf("%s   %.1f°", size, bn_degrees(atan2(fabs(drag->offset.z), run)));
}

/* ---- Starting and finishing ---- */

/* Stores the height and the floor level as defaults: the next box is likely to be as tall, and the
 * next room on the same storey. */
static void remember_box(const BnDrag *drag) {
    BnDrawTool *draw_tool = drag->editor->draw_tool;
    if (draw_tool->mode == drag->mode) bn_draw_tool_set_height(draw_tool, drag->offset.z);
    if (bn_mode_makes_air(drag->mode)) bn_draw_tool_set_grid_height(draw_tool, drag->start.z);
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

/* A box in a side view is as deep as the selection. */
static BnVec3 depth_from_side(const BnEditor *editor, const BnCursor *cursor) {
    BnVec3 forward = bn_camera_forward(&cursor->camera);
    forward = (BnVec3){round(forward.x), round(forward.y), 0};
    BnBox selected = bn_editor_selection_bounds(editor);
    double depth = bn_box_is_empty(selected)
                       ? 0
                       : fabs(bn_dot3(bn_sub3(selected.high, selected.low), forward));
    return bn_scale3(forward, depth > 0 ? depth : DEFAULT_DEPTH);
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
    if (bn_mode_makes_air(mode)) drag->start.z = floor_below(editor, location);
    if (bn_cursor_looks_level(cursor)) drag->depth = depth_from_side(editor, cursor);
    if (mode != BN_MODE_ROOM) drag->room = room_to_join(editor, location.id);
    return drag;
}
