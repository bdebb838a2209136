/* The runs of a route that are walked, crawled, waded or swum. */
#pragma once

#include "export/common/palette.h"
#include "route/results.h"

typedef struct BnRouteStretch {
    BnGait gait;
    int first, last; /* among the route's points */
    double length;   /* u, as the route's own length counts */
} BnRouteStretch;

/* The longest run in one gait from the point `first`, which must start a leg that is no link. */
BnRouteStretch bn_stretch_from(const BnRoute *route, int first);
