/* The links by which a lift, a train or a sliding door carries a body. */
#pragma once

#include "route/links/device.h"
#include "route/links/finder.h"

/* From stop to stop, and between each stop and the ground that the mover passes. */
void bn_add_rides(BnLinkFinder *finder, const BnEntityLink *lift);
