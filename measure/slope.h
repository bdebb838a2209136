/* The slope of a floor, and whether it is too steep to be ground. */
#pragma once

#include "geom/field.h"

/* Degrees from level. */
double bn_slope(BnField height);

/* Whether a surface with this gradient of height is steeper than BN_STEEPEST_GROUND. */
bool bn_is_too_steep(BnVec2 gradient);
