/* The closed doors of a switched navmesh as solids, for what its polygons' flags do not tell. */
#pragma once

#include "route/mesh/navmesh.h"

static inline bool bn_door_is_closed(const BnNavmesh *navmesh, uint64_t fixture) {
    return bn_int_map_find(&navmesh->closed_doors, fixture) != NULL;
}

/* Whether some door takes a polygon away when it closes. */
bool bn_navmesh_has_door(const BnNavmesh *navmesh, int polygon);

bool bn_meets_closed_door(const BnNavmesh *navmesh, const BnTrace *trace, BnArena *scratch);

/* Whether some ground is the top of a door's open position, and has gone with the door. */
bool bn_ground_is_gone(const BnNavmesh *navmesh, BnCellLocation ground, BnArena *scratch);
