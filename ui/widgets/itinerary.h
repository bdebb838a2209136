/* Describes routes as rows of a location list. */
#pragma once

#include "ui/model/route_test.h"
#include "ui/widgets/location_list.h"

/* "Length 512, cost 640", or the blocker's sentence. Free with g_free. */
char *bn_route_outcome(const BnRoute *route, const BnAgent *agent);

/* Adds a row for each off-mesh link and each stretch that is not plain walking, in order; then the
 * tightest points, or the blocker. */
void bn_list_itinerary(BnLocationList *list, const BnRoute *route, const BnQuery *query);

/* A row for each agent, in the colour of its route. */
void bn_list_routes(BnLocationList *list, const BnRouteQuery *answer);
