#pragma once

#include "geom/field.h"

/* Degrees from level. */
double bn_slope(BnField height);

bool bn_is_too_steep(BnVec2 gradient);
