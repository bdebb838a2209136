/* Simulates the flight of a body that a push trigger has launched. */
#pragma once

#include "route/links/device.h"
#include "route/links/finder.h"
#include "route/query/locate.h"

typedef struct BnPushEnds {
    /* Where it could steer to from the top of its arc, and where it falls. A polygon may be -1. */
    BnLocations ends;
    const BnEntityLink *teleport; /* that it flies into instead of falling, or NULL */
    double crest;                 /* the greatest height of its feet */
} BnPushEnds;

/* The ends live in the finder's `scratch`. */
BnPushEnds bn_simulate_push(BnLinkFinder *finder, BnCellLocation start,
                            const BnEntityLinks *triggers);
