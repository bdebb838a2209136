/* The lanes, doors and links that a route goes through. */
#pragma once

#include "route/search/visibility.h"

/* One lane of a corridor, and how it is left: by a door, by a link, or at the goal by neither. */
typedef struct BnLeg {
    int lane;
    int door, hop; /* -1 if not */
    bool at_corner;
    BnVec2 exit;
} BnLeg;

typedef BN_LIST(BnLeg) BnCorridor;

/* Adds the doors of a stride in a turn's sight, and the doors or the link to the next turn's exit.
 */
void bn_corridor_stride(BnCorridor *corridor, const BnTurns *turns, const BnTurn *from,
                        const BnSight *sight, int stride, BnArena *arena);

/* Adds the doors of the beam that falls on the goal, and the last leg. */
void bn_corridor_finish(BnCorridor *corridor, const BnMesh *mesh, const BnTurn *from,
                        const BnSight *sight, int beam, BnSpot goal, BnArena *arena);
