/* What all kinds of drag share. Whenever the snapped offset changes, the whole edit is made anew
 * from the committed map and previewed, so rounding does not add up. */
#include "host/edit/drag_private.h"
#include "host/edit/guide.h"

BnDrag *bn_drag_new(const BnDragKind *kind, const char *label, BnEditor *editor,
                    const BnCursor *cursor, BnVec3 start) {
    BnDrag drag = {kind, label, editor, *cursor, start, start, .box = BN_BOX_EMPTY};
    return g_memdup2(&drag, sizeof drag);
}

static void move_grabbed_point(BnDrag *drag, const BnCursor *cursor, bool vertical) {
    BnVec3 axis = vertical && bn_length3(drag->axis) == 0 ? (BnVec3){0, 0, 1} : drag->axis;
    BnVec3 move =
        bn_length3(axis) > 0
            ? bn_scale3(axis, bn_cursor_move_along(&drag->cursor, cursor, drag->grabbed, axis))
            : bn_cursor_move_in_plane(&drag->cursor, cursor, drag->grabbed);
    drag->grabbed = bn_add3(drag->grabbed, move);
    drag->cursor = *cursor;
}

void bn_drag_update(BnDrag *drag, const BnCursor *cursor, bool vertical) {
    move_grabbed_point(drag, cursor, vertical);
    BnVec3 offset = drag->kind->snap(drag);
    g_clear_error(&drag->error);
    if (drag->edit && bn_length3(bn_sub3(offset, drag->offset)) == 0) return;
    g_autoptr(BnEdit) edit = bn_editor_begin(drag->editor);
    if (!drag->kind->apply(drag, offset, edit, &drag->error)) return;
    g_clear_pointer(&drag->edit, bn_edit_free);
    drag->edit = g_steal_pointer(&edit);
    drag->offset = offset;
    bn_editor_preview(drag->editor, drag->edit);
    g_free(drag->hint);
    drag->hint = drag->kind->describe(drag);
}

const char *bn_drag_hint(const BnDrag *drag) {
    return drag->hint;
}

/* Their box would not show which way a ramp or stairs go. */
static BnRenderMesh *guide_of_added(const BnDrag *drag) {
    BnGuide guide = bn_guide_new();
    for (guint i = 0; i < drag->added->len; i++) {
        const BnBrush *brush = NULL;
        bn_map_find(bn_edit_map(drag->edit), bn_ids_at(drag->added, i), &brush);
        bn_guide_add_solid(&guide, brush->planes, brush->n_planes);
    }
    return bn_guide_finish(&guide);
}

BnRenderMesh *bn_drag_guide(const BnDrag *drag) {
    if (drag->edit && bn_mode_slopes(drag->mode)) return guide_of_added(drag);
    if (drag->faces)
        return bn_face_guide(drag->editor->map, g_array_index(drag->faces, BnBrushFace, 0));
    return bn_box_is_empty(drag->box) ? NULL : bn_render_mesh_of_box_guide(drag->box);
}

static void drag_free(BnDrag *drag) {
    g_clear_pointer(&drag->edit, bn_edit_free);
    g_clear_pointer(&drag->faces, g_array_unref);
    g_clear_pointer(&drag->added, g_array_unref);
    g_clear_error(&drag->error);
    g_free(drag->hint);
    g_free(drag);
}

void bn_drag_finish(BnDrag *drag) {
    if (drag->edit) {
        BnIds added = drag->added ? bn_ids_view(drag->added) : (BnIds){0};
        bn_editor_commit(drag->editor, drag->label, drag->edit, drag->added ? &added : NULL);
        if (drag->kind->finished) drag->kind->finished(drag);
    } else if (drag->error) {
        bn_editor_report_error(drag->editor, drag->error);
    }
    drag_free(drag);
}

void bn_drag_cancel(BnDrag *drag) {
    bn_editor_preview(drag->editor, NULL);
    drag_free(drag);
}
