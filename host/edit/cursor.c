/* Casts the cursor's ray against the level and the grid plane, and projects its movement onto a
 * plane or an axis. */
#include "host/edit/cursor.h"

#define MAX_AXIS_COSINE 0.95   /* an axis more nearly parallel to the ray is unusable */
#define MIN_PLANE_SINE 0.02    /* a ray that is more nearly level misses a horizontal plane */
#define MIN_FLOOR_NORMAL_Z 0.5 /* a flatter surface counts as a floor */

static BnHit pick(const BnLevel *level, const BnCursor *cursor, BnSurfaceStyle last_style) {
    if (!level) return (BnHit){.distance = INFINITY};
    BnPickFilter filter = cursor->filter;
    filter.last_style = last_style;
    return bn_level_pick(level, bn_cursor_ray(cursor), filter);
}

/* The top view is orthographic, so there the plane may lie behind the start of the ray. */
static bool hit_horizontal_plane(const BnCursor *cursor, double height, BnVec3 *at) {
    BnRay ray = bn_cursor_ray(cursor);
    if (fabs(ray.direction.z) < MIN_PLANE_SINE) return false;
    double distance = (height - ray.from.z) / ray.direction.z;
    *at = bn_with_z(bn_xy(bn_along3(ray.from, ray.direction, distance)), height);
    return distance > 0 || cursor->camera.view == BN_VIEW_TOP;
}

/* Snaps two coordinates, and takes the third from the surface. */
static BnVec3 snapped_on_surface(const BnDrawTool *draw_tool, BnVec3 at, BnVec3 normal) {
    BnVec3 snapped = {bn_draw_tool_snap(draw_tool, at.x), bn_draw_tool_snap(draw_tool, at.y),
                      bn_draw_tool_snap(draw_tool, at.z)};
    BnVec3 free_axis = fabs(normal.z) >= MIN_FLOOR_NORMAL_Z ? (BnVec3){0, 0, 1}
                       : fabs(normal.x) > fabs(normal.y)    ? (BnVec3){1, 0, 0}
                                                            : (BnVec3){0, 1, 0};
    double error = bn_dot3(normal, bn_sub3(at, snapped)) / bn_dot3(normal, free_axis);
    return bn_along3(snapped, free_axis, round(error / BN_TOL_FLUSH) * BN_TOL_FLUSH);
}

/* Where the ray of an orthographic camera passes `point`. */
static BnVec3 at_depth_of(const BnCursor *cursor, BnVec3 point) {
    BnRay ray = bn_cursor_ray(cursor);
    return bn_along3(ray.from, ray.direction, bn_dot3(bn_sub3(point, ray.from), ray.direction));
}

static BnCursorLocation location_from_side(const BnCursor *cursor, const BnEditor *editor) {
    BnBox selected = bn_editor_selection_bounds(editor);
    BnVec3 forward = bn_camera_forward(&cursor->camera), target = cursor->camera.target;
    BnVec3 near = forward.x + forward.y > 0 ? selected.low : selected.high;
    if (bn_box_is_empty(selected))
        near = (BnVec3){bn_draw_tool_snap(editor->draw_tool, target.x),
                        bn_draw_tool_snap(editor->draw_tool, target.y), 0};
    BnVec3 exact = at_depth_of(cursor, near);
    return (BnCursorLocation){
        exact, {0, 0, 1}, .at = snapped_on_surface(editor->draw_tool, exact, forward)};
}

bool bn_cursor_location(const BnCursor *cursor, const BnEditor *editor,
                        BnCursorLocation *location) {
    if (bn_cursor_looks_level(cursor)) {
        *location = location_from_side(cursor, editor);
        return true;
    }
    BnHit hit = pick(editor->level, cursor, BN_LAST_OPAQUE_SURFACE);
    *location = (BnCursorLocation){.normal = {0, 0, 1}};
    if (hit.surface)
        *location = (BnCursorLocation){hit.at, hit.surface->normal, .id = hit.surface->id};
    else if (!hit_horizontal_plane(cursor, editor->draw_tool->grid_height, &location->exact))
        return false;
    location->at = snapped_on_surface(editor->draw_tool, location->exact, location->normal);
    return true;
}

static bool is_on_selected_icon(const BnCursor *cursor, const BnEditor *editor, BnVec3 *at) {
    if (!editor->level) return false;
    g_autoptr(GArray) hits =
        bn_level_pick_all(editor->level, bn_cursor_ray(cursor), cursor->filter);
    const BnHit *first = hits->len ? &g_array_index(hits, BnHit, 0) : NULL;
    if (first) *at = first->at;
    return first && bn_editor_is_selected(editor, first->surface->id);
}

/* A side view looks through the level, so there nothing is in the way. */
bool bn_cursor_hits_selection(const BnCursor *cursor, const BnEditor *editor, BnVec3 *at) {
    g_autoptr(BnLevel) subset = bn_editor_selection_level(editor);
    BnCursor unfiltered = *cursor;
    unfiltered.filter.visibility = NULL;
    BnHit grabbed = pick(subset, &unfiltered, BN_SURFACE_VOLUME);
    BnHit opaque = pick(editor->level, cursor, BN_LAST_OPAQUE_SURFACE);
    *at = grabbed.at;
    if (grabbed.surface && (!opaque.surface || bn_cursor_looks_level(cursor) ||
                            bn_at_most(grabbed.distance, opaque.distance) ||
                            bn_editor_is_selected(editor, opaque.surface->id)))
        return true;
    return is_on_selected_icon(cursor, editor, at);
}

BnVec3 bn_cursor_move_in_plane(const BnCursor *from, const BnCursor *to, BnVec3 grabbed) {
    if (bn_cursor_looks_level(to))
        return bn_sub3(at_depth_of(to, grabbed), at_depth_of(from, grabbed));
    BnVec3 start, end;
    bool hits =
        hit_horizontal_plane(from, grabbed.z, &start) && hit_horizontal_plane(to, grabbed.z, &end);
    return hits ? bn_sub3(end, start) : (BnVec3){0, 0, 0};
}

double bn_line_closest_to_ray(BnRay line, BnRay ray) {
    BnVec3 across =
        bn_along3(line.direction, ray.direction, -bn_dot3(line.direction, ray.direction));
    return bn_dot3(bn_sub3(ray.from, line.from), across) / bn_dot3(across, across);
}

static bool is_along_ray(const BnCursor *cursor, BnVec3 axis) {
    return fabs(bn_dot3(bn_cursor_ray(cursor).direction, axis)) > MAX_AXIS_COSINE;
}

/* Along an axis that points at the viewer, as Z does in the top view, the point follows the
 * cursor's movement up the screen instead. */
double bn_cursor_move_along(const BnCursor *from, const BnCursor *to, BnVec3 grabbed, BnVec3 axis) {
    if (is_along_ray(from, axis) || is_along_ray(to, axis)) {
        double up = (from->pixel.y - to->pixel.y) * bn_camera_pixel_size(&to->camera, grabbed);
        return axis.z < 0 ? -up : up;
    }
    BnRay line = {grabbed, axis};
    return bn_line_closest_to_ray(line, bn_cursor_ray(to)) -
           bn_line_closest_to_ray(line, bn_cursor_ray(from));
}
