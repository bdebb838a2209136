/* The flight of a body that is pushed. */
#pragma once

#include "route/links/device.h"

/* Where a body that a push has launched comes down, if it does nothing or if it steers. */
BnSpots bn_fly(const BnMesh *mesh, BnFoothold start, const BnRide *rides, int n_rides,
               double *crest, BnArena *scratch);
