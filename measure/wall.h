/* How the edges of the floor meet each other. */
#pragma once

#include "measure/floor.h"

enum { BN_MOST_CELLS_AROUND = 48 };

/* The cells met on going round one end of a wall, over the floor, and the wall that ends it. */
typedef struct BnAround {
    int cells[BN_MOST_CELLS_AROUND];
    bool sees_wall[BN_MOST_CELLS_AROUND];
    int n_cells;
    BnWall *wall;
} BnAround;

void bn_wall_go_round(BnSurveyor *surveyor, const BnWall *wall, bool last_end, BnAround *around);

const BnWallEnds *bn_find_wall_ends(BnSurveyor *surveyor, BnWall *wall);

static inline const BnWallEnds *bn_wall_ends(BnSurveyor *surveyor, BnWall *wall) {
    bn_note_cell(surveyor, wall->cell);
    const BnWallEnds *ends = bn_published(&wall->ends);
    return ends ? ends : bn_find_wall_ends(surveyor, wall);
}
