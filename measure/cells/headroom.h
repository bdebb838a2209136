/* Finds the ceiling over each piece of a floor face, which decides its headroom. */
#pragma once

#include "measure/cells/column.h"

/* Splits the pieces until each has one ceiling, and along the outlines of platforms overhead. In a
 * carved world it removes those that have no room over them. */
void bn_find_ceilings(const BnColumn *column);
