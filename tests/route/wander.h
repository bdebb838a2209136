/* Lets a body wander over a navmesh, and checks each query of route/query/surface.h on its way:
 * against the brushes, against the straight walk, and against the others. */
#pragma once

#include "route/query/surface.h"
#include "tests/route/sweep.h"

/* Each returns NULL, or the first fault, which the caller frees with g_free. */
char *wander(const BnNavmesh *navmesh, const GArray *volumes, BnLocation start, int n_moves,
             GRand *random);
char *fault_of_standing(const BnNavmesh *navmesh, const GArray *volumes, BnLocation location);

/* In any open polygon, however small, and often on its outline. */
BnLocation any_location(const BnNavmesh *navmesh, GRand *random);
