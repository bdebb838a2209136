#pragma once

#include "measure/column.h"

void bn_find_liquids(const BnColumn *column);
