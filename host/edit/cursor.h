/* Picking with the mouse cursor: what is under it, and how a point that it has grabbed follows
 * it. */
#pragma once

#include "host/model/editor.h"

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

/* Where the cursor's ray hits an opaque surface or, failing that, the draw tool's grid plane. False
 * if it hits neither. */
bool bn_cursor_location(const BnCursor *cursor, const BnEditor *editor, BnCursorLocation *location);

/* The brush or entity that a click selects, or 0. A click on water or a trigger volume that is
 * already selected goes through it. */
BnId bn_cursor_pick_id(const BnCursor *cursor, const BnEditor *editor);

/* Whether the cursor is over the selection with nothing opaque in front. `at` gets the point hit.
 */
bool bn_cursor_hits_selection(const BnCursor *cursor, const BnEditor *editor, BnVec3 *at);

/* How far a grabbed point moves when the cursor goes from `from` to `to`: within its horizontal
 * plane, or along the unit vector `axis`. */
BnVec3 bn_cursor_horizontal_move(const BnCursor *from, const BnCursor *to, BnVec3 grabbed);
double bn_cursor_move_along(const BnCursor *from, const BnCursor *to, BnVec3 grabbed, BnVec3 axis);

/* The distance along `line` to its closest point to `ray`. The two must not be parallel. */
double bn_line_closest_to_ray(BnRay line, BnRay ray);
