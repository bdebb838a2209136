/* Runs a piece of work for each cell, on as many threads as its maker has. */
#pragma once

#include "base/arena.h"

/* Writes only its own cell's results. `arena` lasts as long as the router, `scratch` for the call.
 */
typedef void BnCellWork(void *context, int cell, BnArena *arena, BnArena *scratch);

typedef struct BnGang {
    /* Returns when all is done, or jumps as an arena does if memory ran out. */
    void (*each_cell)(void *user, BnCellWork *work, void *context, int n_cells);
    void *user;
} BnGang;
