/* Finds the liquid over each piece of a floor face, which decides its water depth. */
#pragma once

#include "measure/cells/column.h"

void bn_find_liquids(const BnColumn *column);
