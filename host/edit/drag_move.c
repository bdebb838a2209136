/* The drags that move the selection, and that move one of its faces along its normal. */
#include "host/edit/drag_private.h"

/* ---- Moving ---- */

static BnVec3 snap_move(const BnDrag *drag) {
    const BnDrawTool *draw_tool = drag->editor->draw_tool;
    BnVec3 offset = bn_sub3(drag->grabbed, drag->start);
    return (BnVec3){bn_draw_tool_snap(draw_tool, offset.x), bn_draw_tool_snap(draw_tool, offset.y),
                    bn_draw_tool_snap(draw_tool, offset.z)};
}

static bool apply_move(BnDrag *drag, BnVec3 offset, BnEdit *edit, GError **error) {
    const BnEditor *editor = drag->editor;
    return bn_edit_transform(edit, editor->game, bn_ids_view(editor->selection),
                             (BnTransform){.offset = offset}, error);
}

static char *describe_move(const BnDrag *drag) {
    return g_strdup_printf("X %+g   Y %+g   Z %+g", drag->offset.x, drag->offset.y, drag->offset.z);
}

BnDrag *bn_drag_to_move(BnEditor *editor, const BnCursor *cursor) {
    static const BnDragKind kind = {snap_move, apply_move, describe_move, NULL};
    BnVec3 at;
    if (!bn_cursor_hits_selection(cursor, editor, &at)) return NULL;
    return bn_drag_new(&kind, "Move", editor, cursor, at);
}

/* ---- Pulling a face ---- */

/* An axis-aligned face snaps to grid lines. Any other moves by whole steps of the grid. */
static BnVec3 snap_pull(const BnDrag *drag) {
    const BnDrawTool *draw_tool = drag->editor->draw_tool;
    BnVec3 n = drag->axis;
    double distance = bn_dot3(bn_sub3(drag->grabbed, drag->start), n);
    bool is_axis_aligned = bn_max(bn_max(fabs(n.x), fabs(n.y)), fabs(n.z)) == 1;
    double from = is_axis_aligned ? bn_dot3(drag->start, n) : 0;
    if (bn_draw_tool_snap(draw_tool, distance) == 0) return (BnVec3){0, 0, 0};
    return bn_scale3(n, bn_draw_tool_snap(draw_tool, from + distance) - from);
}

static bool apply_pull(BnDrag *drag, BnVec3 offset, BnEdit *edit, GError **error) {
    double distance = bn_dot3(offset, drag->axis);
    for (guint i = 0; i < drag->faces->len && distance != 0; i++) {
        BnBrushFace face = g_array_index(drag->faces, BnBrushFace, i);
        if (!bn_edit_move_face(edit, face.brush, face.plane, distance, error)) return false;
    }
    return true;
}

static char *describe_pull(const BnDrag *drag) {
    g_autofree char *size = bn_box_size_text(bn_editor_selection_bounds(drag->editor));
    return g_strdup_printf("%+.5g   %s", bn_dot3(drag->offset, drag->axis) + 0.0, size);
}

BnDrag *bn_drag_to_pull_face(BnEditor *editor, const BnCursor *cursor) {
    static const BnDragKind kind = {snap_pull, apply_pull, describe_pull, NULL};
    BnFaceHandle handle;
    if (!bn_face_handle_find(cursor, editor, &handle)) return NULL;
    BnVec3 on_plane =
        bn_along3(handle.at, handle.plane.n, -bn_plane_distance(handle.plane, handle.at));
    BnDrag *drag = bn_drag_new(&kind, "Move Face", editor, cursor, on_plane);
    drag->axis = handle.plane.n;
    drag->faces = bn_face_handle_faces(&handle, editor);
    return drag;
}
