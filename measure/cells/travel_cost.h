/* Gives each piece of a floor face the travel cost of the room that it lies in. */
#pragma once

#include "measure/cells/column.h"

void bn_find_travel_costs(const BnColumn *column);
