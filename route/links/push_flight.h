/* Simulates the flight of a body that a push trigger has launched. */
#pragma once

#include "route/links/device.h"
#include "route/query/locate.h"

/* Where a body that a push has launched can land: where it falls, and where it could steer to from
 * the top of its arc. A polygon may be -1. Sets `crest` to the greatest height of its feet. */
BnLocations bn_simulate_push(const BnNavmesh *navmesh, BnCellLocation start,
                             const BnEntityLink *entity_links, int n_entity_links, double *crest,
                             BnArena *scratch);
