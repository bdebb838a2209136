/* The lanes, doors and links that a route goes through. */
#pragma once

#include "route/sight.h"

/* One lane of a corridor, and how it is left: by a door, by a link, or at the goal by neither. */
typedef struct BnLeg {
    int lane;
    int door, hop; /* -1 if not */
    bool at_corner;
    BnVec2 exit;
} BnLeg;

typedef BN_LIST(BnLeg) BnCorridor;

/* Adds the doors of a beam, each left where a straight way crosses it. */
void bn_corridor_follow(BnCorridor *corridor, const BnMesh *mesh, const BnSight *sight, int beam,
                        BnSegment way, BnArena *arena);

/* Adds the doors or the link from an approach to its turn's exit. */
void bn_corridor_turn(BnCorridor *corridor, const BnTurns *turns, const BnApproach *approach,
                      BnArena *arena);
