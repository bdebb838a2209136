/* Finds the off-mesh links that one entity offers: a teleporter, a lift, a ladder, a push or a
 * mapper's own link. */
#pragma once

#include "route/links/device.h"
#include "route/links/finder.h"
#include "route/query/locate.h"

/* `used` holds the triggers that a push can throw the body into. What it looks at where a teleport
 * or a custom link arrives may be far away, so that is returned, and not added to the finder's
 * rectangle. */
BnRect bn_add_entity_links(BnLinkFinder *finder, const BnEntityLink *entity_link,
                           const BnEntityLinks *used);

/* The locations from which the body gets into a zone, as it would into a teleporter. */
BnLocations bn_find_entries(BnLinkFinder *finder, BnZone zone, const BnEntityLinks *used);
