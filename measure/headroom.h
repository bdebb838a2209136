#pragma once

#include "measure/column.h"

void bn_find_ceilings(const BnColumn *column);
