/* Creates a floor, and updates an incremental one for the space that an edit has made. */
#pragma once

#include "measure/floor/floor.h"

/* An incremental floor tracks dependencies, and has spare ids for many edits. All of it lives in
 * `arena`. */
BnFloor bn_floor_new(const BnSpace *space, BnRules rules, bool incremental, BnArena *arena);

/* How many ids its cells can have. */
static inline int bn_floor_capacity(const BnFloor *floor) {
    return floor->memo ? floor->memo->capacity : floor->space->n_cells;
}

/* Moves an incremental floor to a new space, and invalidates the results that depend on changed
 * cells. No other thread may be using it, and its old space must still exist. False if it has run
 * out of ids; it cannot be used after that. */
bool bn_floor_update(BnFloor *floor, const BnSpace *space, BnWidthContext *context);
