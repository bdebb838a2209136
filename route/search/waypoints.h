/* A route between two spots, as points. */
#pragma once

#include "route/search/corridor.h"

/* All but `narrowest` and `blocker`. Its points and links live in `arena`. */
BnRoute bn_path_through(const BnMesh *mesh, BnCorridor corridor, BnSpot start, BnSpot goal,
                        BnArena *arena, BnArena *scratch);
