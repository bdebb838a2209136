/* The closed doors of a switched navmesh as solids, for what its polygons' flags do not tell. */
#pragma once

#include "route/mesh/navmesh.h"

static inline bool bn_door_is_closed(const BnNavmesh *navmesh, uint64_t fixture) {
    return bn_int_map_find(&navmesh->closed_doors, fixture) != NULL;
}

bool bn_meets_closed_door(const BnNavmesh *navmesh, const BnTrace *trace, BnArena *scratch);

/* Whether a closed door holds any of an upright line, between two heights over a point. */
bool bn_is_in_closed_door(const BnNavmesh *navmesh, BnVec3 at, BnRange heights, BnArena *scratch);

/* Whether the body meets one as it goes up to `crest`, across and down. On its way across, it
 * passes over what is less than `climb` above its feet. */
bool bn_jump_meets_closed_door(const BnNavmesh *navmesh, BnVec3 from, BnVec3 to, double crest,
                               double climb, BnArena *scratch);

/* Whether some ground is the top of a door's open position, and has gone with the door. */
bool bn_ground_is_gone(const BnNavmesh *navmesh, BnCellLocation ground, BnArena *scratch);
