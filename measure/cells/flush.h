/* Puts the floors of a block in one order, from the lowest up, at every point.
 *
 * "Nearly flush" is not transitive, so floors that were compared in pairs with a tolerance could
 * each bury the next, and leave a hole. Instead each volume gets one bias, by which its tops count
 * as lower, and biased heights are compared exactly. So exactly one floor is the highest. */
#pragma once

#include "measure/cells/column.h"

/* The bias of each of `n_volumes`, by its order. It is just enough to put a volume under the floors
 * that are flush with it and come before it (bn_column_wins), and is 0 for most. */
const double *bn_find_biases(const BnColumnParts *floors, int n_volumes, BnArena *arena);

/* The bias, at most 0, that puts `floor` over all of `tops` that are flush with it. */
double bn_bias_to_win(const BnColumnPart *floor, const BnColumnParts *tops);
