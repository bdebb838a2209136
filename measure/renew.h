/* Carries a floor over from one space to the next, and touches only the cells that differ. */
#pragma once

#include "measure/floor.h"

/* With room for many edits if it is to `remember`. All of it lives in `arena`. */
BnFloor bn_floor_new(const BnSpace *space, BnRules rules, bool remember, BnArena *arena);

/* How many numbers its cells can have. */
static inline int bn_floor_room(const BnFloor *floor) {
    return floor->memory ? floor->memory->room : floor->space->n_cells;
}

/* For a floor that remembers, while no other thread uses it. Its old space must still be there.
 * False if it has no room left, and is then of no more use. */
bool bn_floor_renew(BnFloor *floor, const BnSpace *space, BnSurveyor *surveyor);
