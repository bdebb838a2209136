/* What lies along a route, as a list. */
#pragma once

#include "ui/model/route_test.h"
#include "ui/widgets/location_list.h"

/* "Length 512, cost 640", or the blocker's sentence. Free with g_free. */
char *bn_route_outcome(const BnRoute *route, const BnAgent *agent);

/* Each stretch that is not walked and each link, in order; then the tightest places or the
 * blocker. */
void bn_list_itinerary(BnLocationList *list, const BnRoute *route, const BnQuery *query);

/* A row for each agent, in the colour of its route. */
void bn_list_routes(BnLocationList *list, const BnRouteQuery *answer);
