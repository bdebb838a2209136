/* The least headroom along a route. */
#pragma once

#include "route/mesh/navmesh.h"

/* `route` must be one that was found on this navmesh. */
BnRouteMinimum bn_find_lowest(const BnNavmesh *navmesh, const BnRoute *route);
