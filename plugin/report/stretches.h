/* Divides a route into stretches that are each walked, crawled, waded or swum. */
#pragma once

#include "export/common/palette.h"
#include "route/results.h"

typedef struct BnRouteStretch {
    BnGait gait;
    int first, last; /* among the route's points */
    double length;   /* u, measured as the route's own length is */
} BnRouteStretch;

/* The longest stretch in one gait from the point `first`, at which no link may start. */
BnRouteStretch bn_stretch_from(const BnRoute *route, int first);
