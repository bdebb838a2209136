/* The top of a mover is ground that blocks nothing, so a body can pass through it. */
#pragma once

#include "route/links/falls.h"
#include "route/zone.h"

/* A place on a hatch under which the body has room. */
typedef struct BnHatchway {
    BnLocation top;
    BnShaft shaft;
} BnHatchway;

typedef BN_LIST(BnHatchway) BnHatchways;

/* They live in the finder's `scratch`. */
BnHatchways bn_find_hatchways(BnLinkFinder *finder, BnZone hatch);

/* Adds the drops through a hatch, and the jumps and climbs up through it. */
void bn_add_hatch_links(BnLinkFinder *finder, BnZone hatch);
