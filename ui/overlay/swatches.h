/* The colours of the markers and routes that are drawn over the fill. */
#pragma once

#include "export/common/palette.h"
#include "route/results.h"

#define BN_SWATCH_PLAIN ((BnSwatch){NULL, 255, 255, 255})
#define BN_SWATCH_GOOD ((BnSwatch){NULL, 126, 240, 190})
#define BN_SWATCH_TIGHT ((BnSwatch){NULL, 255, 206, 110})
#define BN_SWATCH_UNCHANGED ((BnSwatch){NULL, 176, 184, 190})

/* How the agent moves on from a waypoint, unless it takes an off-mesh link. */
static inline BnGait bn_gait_of(const BnWaypoint *point) {
    return bn_gait(point->water, point->crouched);
}

/* Tells agents apart when their routes are shown together. */
static inline BnSwatch bn_agent_swatch(int index) {
    static const BnSwatch swatches[] = {
        {NULL, 255, 255, 255}, {NULL, 255, 160, 40},  {NULL, 90, 170, 255},  {NULL, 255, 240, 110},
        {NULL, 230, 120, 255}, {NULL, 140, 250, 230}, {NULL, 255, 150, 170}, {NULL, 180, 230, 90}};
    return swatches[index % (int)(sizeof swatches / sizeof *swatches)];
}
