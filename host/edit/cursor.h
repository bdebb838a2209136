/* Picking with the mouse cursor: what is under it, and how a point that it has grabbed follows
 * it. */
#pragma once

#include "host/model/editor.h"

typedef struct BnAim {
    BnCamera camera;
    BnVec2 pixel;
    BnViewSight sight;
} BnAim;

/* The point under the cursor: on a surface, or on the grid plane if `id` is 0. */
typedef struct BnAimedSpot {
    BnVec3 pointed, normal;
    BnVec3 at; /* `exact`, snapped to the grid */
    BnId id;
} BnAimedSpot;

static inline BnRay bn_aim_ray(const BnAim *aim) {
    return bn_camera_ray(&aim->camera, aim->pixel);
}

/* Where the cursor's ray hits an opaque surface or, failing that, the draw tool's grid plane. False
 * if it hits neither. */
bool bn_aim_spot(const BnAim *aim, const BnEditor *editor, BnAimedSpot *spot);

/* The brush or entity that a click selects, or 0. A click on water or a trigger volume that is
 * already selected goes through it. */
BnId bn_aim_choice(const BnAim *aim, const BnEditor *editor);

/* Whether the cursor is over the selection with nothing opaque in front. `at` gets the point hit.
 */
bool bn_aim_holds_selection(const BnAim *aim, const BnEditor *editor, BnVec3 *at);

/* How far a grabbed point moves when the cursor goes from `from` to `to`: within its horizontal
 * plane, or along the unit vector `axis`. */
BnVec3 bn_aim_level_move(const BnAim *from, const BnAim *to, BnVec3 held);
double bn_aim_move_along(const BnAim *from, const BnAim *to, BnVec3 held, BnVec3 axis);

/* The distance along `line` to its closest point to `ray`. The two must not be parallel. */
double bn_nearest_to_ray(BnRay line, BnRay ray);
