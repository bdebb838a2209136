/* A route between two spots, as points. */
#pragma once

#include "route/mesh.h"

/* All but `narrowest` and `blocker`. Its points and links live in `arena`. */
BnRoute bn_find_path(const BnMesh *mesh, BnSpot start, BnSpot goal, BnArena *arena,
                     BnArena *scratch);
