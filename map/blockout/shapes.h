/* The brushes of a ramp, of stairs and of a hollow room, for bn_edit_add_solids. Each function
 * returns an array of BnSimpleSolid. Free it with g_array_unref. */
#pragma once

#include "map/edit/edit.h"

enum { BN_MAX_STEPS = 256 };

/* In each, `up` is the way to the high end: one unit along X or Y. */

/* A wedge that rises from the box's floor to its top. */
GArray *bn_ramp_solids(BnBox box, BnVec2 up);

/* Steps that stand on the box's floor. Each rises by `rise`, but the last, which ends at the box's
 * top. NULL and `error` if there would be too many, or if a tread would be under 1 u deep. */
GArray *bn_stair_solids(BnBox box, BnVec2 up, double rise, GError **error);

/* A floor, a ceiling and four walls around the box, which neither overlap nor leave a gap. */
GArray *bn_wall_solids(BnBox box, double thickness);

/* Just the box. */
GArray *bn_box_solids(BnBox box);
