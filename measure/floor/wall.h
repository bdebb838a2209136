/* Links each wall to the next one along the floor's boundary, and finds the reflex vertices: the
 * corners that jut into the floor. */
#pragma once

#include "measure/floor/floor.h"

enum { BN_MOST_CELLS_AROUND = 48 };

/* The fan of cells around one end of a wall, in the order of a walk over the floor. */
typedef struct BnAround {
    int cells[BN_MOST_CELLS_AROUND];
    bool sees_wall[BN_MOST_CELLS_AROUND]; /* false where the wall is hidden (bn_is_hidden_from) */
    int n_cells;
    BnWall *wall; /* the next wall, at which the walk ended; may be NULL */
} BnAround;

void bn_wall_go_round(BnSurveyor *surveyor, const BnWall *wall, bool last_end, BnAround *around);

/* Computes and publishes them. bn_wall_ends calls it when there are none yet. */
const BnWallEnds *bn_find_wall_ends(BnSurveyor *surveyor, BnWall *wall);

static inline const BnWallEnds *bn_wall_ends(BnSurveyor *surveyor, BnWall *wall) {
    bn_note_cell(surveyor, wall->cell);
    const BnWallEnds *ends = bn_published(&wall->ends);
    return ends ? ends : bn_find_wall_ends(surveyor, wall);
}
