/* A device with its planes turned into a prism. */
#pragma once

#include "route/query/locate.h"

/* A device as the ground keeps it. */
typedef struct BnRide {
    BnLinkKind kind;
    BnZone zone; /* its outline is empty for a custom link */
    BnVec3 from, to;
    bool two_way;
    double gravity;
    uint64_t fixture;
} BnRide;

/* False if the device's planes close no volume. */
bool bn_ride_of(const BnDevice *device, BnRide *ride, BnArena *arena, BnArena *scratch);
