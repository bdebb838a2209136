/* Links each wall to the next one along the floor's boundary, and finds the reflex vertices: the
 * corners that jut into the floor. */
#pragma once

#include "measure/floor/floor.h"

enum { BN_MAX_FAN_CELLS = 48 };

/* The fan of cells around one end of a wall, in the order of a walk over the floor. */
typedef struct BnCornerFan {
    int cells[BN_MAX_FAN_CELLS];
    bool sees_wall[BN_MAX_FAN_CELLS]; /* false where the wall is hidden (bn_is_hidden_from) */
    int n_cells;
    BnWall *wall; /* the next wall, at which the walk ended; may be NULL */
} BnCornerFan;

void bn_find_corner_fan(BnWidthContext *context, const BnWall *wall, bool last_end,
                        BnCornerFan *fan);

/* Computes and publishes them. bn_wall_ends calls it when there are none yet. */
const BnWallEnds *bn_find_wall_ends(BnWidthContext *context, BnWall *wall);

static inline const BnWallEnds *bn_wall_ends(BnWidthContext *context, BnWall *wall) {
    bn_depend_on_cell(context, wall->cell);
    const BnWallEnds *ends = bn_published(&wall->ends);
    return ends ? ends : bn_find_wall_ends(context, wall);
}
