/* Where the pointer aims, and how a point that it holds follows it. */
#pragma once

#include "host/model/editor.h"

typedef struct BnAim {
    BnCamera camera;
    BnVec2 pixel;
    BnViewSight sight;
} BnAim;

/* A point on a surface, or in the void if `id` is 0. */
typedef struct BnAimedSpot {
    BnVec3 pointed, normal;
    BnVec3 at; /* the nearest point of the grid */
    BnId id;
} BnAimedSpot;

static inline BnRay bn_aim_ray(const BnAim *aim) {
    return bn_camera_ray(&aim->camera, aim->pixel);
}

/* Where the pointer meets something opaque or else the pen's sheet. False if it meets neither. */
bool bn_aim_spot(const BnAim *aim, const BnEditor *editor, BnAimedSpot *spot);

/* The brush or entity that a click selects, or 0. A click on water or a volume that is selected
 * already goes through it. */
BnId bn_aim_choice(const BnAim *aim, const BnEditor *editor);

/* Whether the pointer is on the selection, with nothing opaque before it, and where. */
bool bn_aim_holds_selection(const BnAim *aim, const BnEditor *editor, BnVec3 *at);

/* How far a held point moves, in its own level plane or along a line, as the aim changes. */
BnVec3 bn_aim_level_move(const BnAim *from, const BnAim *to, BnVec3 held);
double bn_aim_move_along(const BnAim *from, const BnAim *to, BnVec3 held, BnVec3 axis);

/* How far along a line, which must not be parallel to the ray, it comes nearest to it. */
double bn_nearest_to_ray(BnRay line, BnRay ray);
