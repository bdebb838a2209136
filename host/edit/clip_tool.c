/* Two points give the plane that runs straight into the view, or into the surface that the first
 * was put on. Its back is the side below it, so that a sloping cut leaves a ramp. */
#include "host/edit/clip_tool.h"

#include "host/edit/commands.h"
#include "host/edit/entity_commands.h"
#include "map/blockout/clip.h"

enum { GRAB_PIXELS = 8 };
#define THIRD_POINT_DISTANCE 64.0

int bn_clip_point_at(const BnEditor *editor, const BnCursor *cursor) {
    const BnClipPoints *clip = &editor->draw_tool->clip;
    for (int i = 0; i < clip->count; i++)
        if (bn_distance2(bn_camera_project(&cursor->camera, clip->at[i]), cursor->pixel) <=
            GRAB_PIXELS)
            return i;
    return -1;
}

/* So that the third point is on the grid too. */
static BnVec3 nearest_axis(BnVec3 n) {
    if (fabs(n.z) >= bn_max(fabs(n.x), fabs(n.y))) return (BnVec3){0, 0, 1};
    return fabs(n.x) >= fabs(n.y) ? (BnVec3){1, 0, 0} : (BnVec3){0, 1, 0};
}

int bn_clip_add_point(BnEditor *editor, const BnCursor *cursor) {
    BnClipPoints clip = editor->draw_tool->clip;
    BnCursorLocation location;
    if (!bn_cursor_location(cursor, editor, &location)) return -1;
    clip.count %= 3;
    if (clip.count == 0)
        clip.along = nearest_axis(bn_camera_is_orthographic(&cursor->camera)
                                      ? bn_camera_forward(&cursor->camera)
                                      : location.normal);
    clip.at[clip.count++] = location.at;
    bn_draw_tool_set_clip(editor->draw_tool, clip);
    return clip.count - 1;
}

void bn_clip_move_point(BnEditor *editor, int index, const BnCursor *cursor) {
    BnClipPoints clip = editor->draw_tool->clip;
    BnCursorLocation location;
    if (index >= clip.count || !bn_cursor_location(cursor, editor, &location) ||
        bn_length3(bn_sub3(location.at, clip.at[index])) == 0)
        return;
    clip.at[index] = location.at;
    bn_draw_tool_set_clip(editor->draw_tool, clip);
}

/* What lies behind the plane stays, unless both sides do. */
static bool find_plane(const BnDrawTool *draw_tool, BnVec3 points[3], BnPlane *plane) {
    const BnClipPoints *clip = &draw_tool->clip;
    if (clip->count < 2) return false;
    points[0] = clip->at[0];
    points[1] = clip->at[1];
    points[2] =
        clip->count == 3 ? clip->at[2] : bn_along3(clip->at[0], clip->along, THIRD_POINT_DISTANCE);
    if (!bn_plane_through(points[0], points[1], points[2], plane)) return false;
    if ((plane->n.z < 0) == (draw_tool->clip_side == BN_KEEP_FRONT)) return true;
    points[0] = clip->at[1];
    points[1] = clip->at[0];
    return bn_plane_through(points[0], points[1], points[2], plane);
}

bool bn_clip_is_ready(const BnEditor *editor) {
    BnVec3 points[3];
    BnPlane plane;
    return find_plane(editor->draw_tool, points, &plane) && bn_selection_has_brushes(editor);
}

static void preview_brush(BnGuide *guide, const BnBrush *brush, BnPlane plane, bool keeps_both) {
    BnPlane *planes = g_new(BnPlane, brush->n_planes + 1);
    memcpy(planes, brush->planes, sizeof *planes * (size_t)brush->n_planes);
    planes[brush->n_planes] = plane;
    bn_guide_add_solid(guide, planes, brush->n_planes + 1);
    planes[brush->n_planes] = (BnPlane){bn_scale3(plane.n, -1), -plane.d};
    if (keeps_both) bn_guide_add_solid(guide, planes, brush->n_planes + 1);
    g_free(planes);
}

void bn_clip_preview(const BnEditor *editor, const BnCamera *camera, BnGuide *guide) {
    const BnDrawTool *draw_tool = editor->draw_tool;
    const BnClipPoints *clip = &draw_tool->clip;
    for (int i = 0; i < clip->count; i++) {
        bn_guide_add_point(guide, camera, clip->at[i]);
        bn_guide_add_line(guide, clip->at[i], clip->at[(i + 1) % clip->count]);
    }
    BnVec3 points[3];
    BnPlane plane;
    if (!find_plane(draw_tool, points, &plane)) return;
    g_autoptr(GPtrArray) entities = bn_editor_selected_entities(editor);
    for (guint i = 0; i < entities->len; i++) {
        const BnEntity *entity = entities->pdata[i];
        for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
             brush++)
            if (brush->n_planes && !brush->n_sheets &&
                (bn_editor_is_selected(editor, entity->id) ||
                 bn_editor_is_selected(editor, brush->id)))
                preview_brush(guide, brush, plane, draw_tool->clip_side == BN_KEEP_BOTH);
    }
}

void bn_clip_apply(BnEditor *editor) {
    BnVec3 points[3];
    BnPlane plane;
    if (!find_plane(editor->draw_tool, points, &plane)) return;
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    g_autoptr(GArray) front = bn_ids_new(), kept = bn_ids_new();
    bn_edit_split(edit, bn_ids_view(editor->selection), points, front, kept, &error);
    if (editor->draw_tool->clip_side == BN_KEEP_BOTH)
        g_array_append_vals(kept, front->data, front->len);
    else if (!error && kept->len == 0)
        bn_input_fail(&error, BN_INPUT_ERROR_VALUE, NULL, 0,
                      "Nothing would be left of the selection. Move the plane, or keep the other "
                      "side.");
    else if (!error)
        bn_edit_delete(edit, bn_ids_view(front), &error);
    BnIds selected = bn_ids_view(kept);
    if (bn_commit_or_report(editor, BN_MODE_INFO[BN_MODE_CLIP].undo_label, edit, error, &selected))
        bn_draw_tool_set_clip(editor->draw_tool, (BnClipPoints){0});
}
