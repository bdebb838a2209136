#pragma once

#include "measure/column.h"

void bn_find_travel_costs(const BnColumn *column);
