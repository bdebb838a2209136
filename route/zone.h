/* The space that a trigger, a ladder or a goal takes up. */
#pragma once

#include "geom/polygon.h"

/* An upright prism. */
typedef struct BnZone {
    BnPolygon outline;
    BnRange heights;
} BnZone;
