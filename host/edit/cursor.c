/* Casts the cursor's ray against the level and the grid plane, and projects its movement onto a
 * horizontal plane or an axis. */
#include "host/edit/cursor.h"

#define END_ON 0.95      /* an axis more nearly parallel to the ray is unusable */
#define GRAZING 0.02     /* a ray that is more nearly level misses a horizontal plane */
#define FLOOR_UPNESS 0.5 /* a flatter surface counts as a floor */

static BnHit pick(const BnLevel *level, const BnAim *aim, BnLook last_look) {
    if (!level) return (BnHit){.distance = INFINITY};
    return bn_level_pick(level, bn_aim_ray(aim), (BnViewSight){aim->sight.heights, last_look});
}

/* The top view is orthographic, so there the plane may lie behind the start of the ray. */
static bool meet_level_plane(const BnAim *aim, double height, BnVec3 *at) {
    BnRay ray = bn_aim_ray(aim);
    if (fabs(ray.direction.z) < GRAZING) return false;
    double distance = (height - ray.from.z) / ray.direction.z;
    *at = bn_with_z(bn_xy(bn_along3(ray.from, ray.direction, distance)), height);
    return distance > 0 || aim->camera.view == BN_VIEW_TOP;
}

/* Snaps two coordinates, and takes the third from the surface. */
static BnVec3 snapped_on_surface(const BnPen *pen, BnVec3 at, BnVec3 normal) {
    BnVec3 snapped = {bn_pen_snap(pen, at.x), bn_pen_snap(pen, at.y), bn_pen_snap(pen, at.z)};
    BnVec3 free = fabs(normal.z) >= FLOOR_UPNESS    ? (BnVec3){0, 0, 1}
                  : fabs(normal.x) > fabs(normal.y) ? (BnVec3){1, 0, 0}
                                                    : (BnVec3){0, 1, 0};
    double off = bn_dot3(normal, bn_sub3(at, snapped)) / bn_dot3(normal, free);
    return bn_along3(snapped, free, round(off / BN_TOL_FLUSH) * BN_TOL_FLUSH);
}

bool bn_aim_spot(const BnAim *aim, const BnEditor *editor, BnAimedSpot *spot) {
    BnHit hit = pick(editor->level, aim, BN_LAST_OPAQUE_LOOK);
    *spot = (BnAimedSpot){.normal = {0, 0, 1}};
    if (hit.surface)
        *spot = (BnAimedSpot){hit.at, hit.surface->normal, .id = hit.surface->id};
    else if (!meet_level_plane(aim, editor->pen->sheet_height, &spot->pointed))
        return false;
    spot->at = snapped_on_surface(editor->pen, spot->pointed, spot->normal);
    return true;
}

BnId bn_aim_choice(const BnAim *aim, const BnEditor *editor) {
    BnHit first = pick(editor->level, aim, aim->sight.last_look);
    BnHit opaque = pick(editor->level, aim, BN_LAST_OPAQUE_LOOK);
    if (!first.surface) return 0;
    bool goes_through = opaque.surface && bn_editor_is_selected(editor, first.surface->id);
    return (goes_through ? opaque : first).surface->id;
}

bool bn_aim_holds_selection(const BnAim *aim, const BnEditor *editor, BnVec3 *at) {
    g_autoptr(BnLevel) sketch = bn_editor_sketch_selection(editor);
    BnHit held = pick(sketch, aim, BN_LOOK_VOLUME);
    BnHit opaque = pick(editor->level, aim, BN_LAST_OPAQUE_LOOK);
    *at = held.at;
    return held.surface && (!opaque.surface || bn_at_most(held.distance, opaque.distance) ||
                            bn_editor_is_selected(editor, opaque.surface->id));
}

BnVec3 bn_aim_level_move(const BnAim *from, const BnAim *to, BnVec3 held) {
    BnVec3 start, end;
    bool meets = meet_level_plane(from, held.z, &start) && meet_level_plane(to, held.z, &end);
    return meets ? bn_sub3(end, start) : (BnVec3){0, 0, 0};
}

double bn_nearest_to_ray(BnRay line, BnRay ray) {
    BnVec3 across =
        bn_along3(line.direction, ray.direction, -bn_dot3(line.direction, ray.direction));
    return bn_dot3(bn_sub3(ray.from, line.from), across) / bn_dot3(across, across);
}

static bool is_end_on(const BnAim *aim, BnVec3 axis) {
    return fabs(bn_dot3(bn_aim_ray(aim).direction, axis)) > END_ON;
}

/* Along an axis that points at the viewer, as Z does in the top view, the point follows the
 * cursor's movement up the screen instead. */
double bn_aim_move_along(const BnAim *from, const BnAim *to, BnVec3 held, BnVec3 axis) {
    if (is_end_on(from, axis) || is_end_on(to, axis)) {
        double up = (from->pixel.y - to->pixel.y) * bn_camera_pixel_size(&to->camera, held);
        return axis.z < 0 ? -up : up;
    }
    BnRay line = {held, axis};
    return bn_nearest_to_ray(line, bn_aim_ray(to)) - bn_nearest_to_ray(line, bn_aim_ray(from));
}
