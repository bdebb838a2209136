/* Finds the doors and links of the cheapest route. */
#pragma once

#include "route/mesh.h"

/* One lane of a corridor, and how it is left: by a door, by a link, or at the goal by neither. */
typedef struct BnLeg {
    int lane;
    int door, hop; /* -1 if not */
    BnVec2 exit;
} BnLeg;

typedef BN_LIST(BnLeg) BnCorridor;

/* Empty if there is no route. */
BnCorridor bn_search(const BnMesh *mesh, BnSpot start, BnSpot goal, BnArena *scratch);
