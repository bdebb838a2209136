/* The links that devices offer. */
#pragma once

#include "route/links/device.h"

void bn_find_rides(BnMesh *mesh, const BnRide *rides, int n_rides, BnArena *arena,
                   BnArena *scratch);
