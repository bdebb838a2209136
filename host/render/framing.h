/* Chooses where the camera and the height cut go, so that a level or a part of it is seen. */
#pragma once

#include "host/render/picking.h"

/* The yaw, in degrees, at which one sees furthest from `eye`. */
double bn_level_most_open_yaw(const BnLevel *level, BnVec3 eye);

/* The height cut at which the level's rooms show from above. INFINITY unless the level leaks, since
 * only then is the top of its roof drawn. */
double bn_level_initial_cut_height(const BnLevel *level);

/* Keeps the camera's direction, and fills its screen with the level. */
void bn_level_frame(const BnLevel *level, BnCamera *camera);

/* Frames a box, and widens the filter's heights to hold it. If the level still hides the box, the
 * cut comes down towards its top, and then the camera looks down more steeply. */
void bn_level_reveal(const BnLevel *level, BnBox box, BnCamera *camera, BnPickFilter *filter);
