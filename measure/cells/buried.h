/* Removes the parts of a floor face that have no air on them. */
#pragma once

#include "measure/cells/column.h"

/* Also removes the parts that lose to another flush face. Not for the abyss. */
void bn_drop_buried_pieces(const BnColumn *column);
