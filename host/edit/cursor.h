/* Picking with the mouse cursor: what is under it, and how a point that it has grabbed follows
 * it. */
#pragma once

#include "host/model/editor.h"
#include "host/render/picking.h"

typedef struct BnCursor {
    BnCamera camera;
    BnVec2 pixel;
    BnPickFilter filter;
} BnCursor;

/* The point under the cursor: on a surface, or on the grid plane if `id` is 0. */
typedef struct BnCursorLocation {
    BnVec3 exact, normal;
    BnVec3 at; /* `exact`, snapped to the grid */
    BnId id;
} BnCursorLocation;

static inline BnRay bn_cursor_ray(const BnCursor *cursor) {
    return bn_camera_ray(&cursor->camera, cursor->pixel);
}

static inline bool bn_cursor_looks_level(const BnCursor *cursor) {
    return bn_camera_is_orthographic(&cursor->camera) && cursor->camera.view != BN_VIEW_TOP;
}

/* Where the cursor's ray hits an opaque surface or, failing that, the draw tool's grid plane. False
 * if it hits neither. In a side view, it is at the depth of the selection's near side, or else of
 * the camera's target. */
bool bn_cursor_location(const BnCursor *cursor, const BnEditor *editor, BnCursorLocation *location);

/* Whether the cursor is over the selection with nothing opaque in front. `at` gets the point hit.
 */
bool bn_cursor_hits_selection(const BnCursor *cursor, const BnEditor *editor, BnVec3 *at);

/* How far a grabbed point moves when the cursor goes from `from` to `to`: within its horizontal
 * plane, or that of a side view; or along the unit vector `axis`. */
BnVec3 bn_cursor_move_in_plane(const BnCursor *from, const BnCursor *to, BnVec3 grabbed);
double bn_cursor_move_along(const BnCursor *from, const BnCursor *to, BnVec3 grabbed, BnVec3 axis);

/* The distance along `line` to its closest point to `ray`. The two must not be parallel. */
double bn_line_closest_to_ray(BnRay line, BnRay ray);
