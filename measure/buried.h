#pragma once

#include "measure/column.h"

void bn_drop_buried_pieces(const BnColumn *column);
