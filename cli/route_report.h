/* The answer for one pair of points, for a script or for a person. */
#pragma once

#include "cli/json.h"
#include "plugin/largest.h"

typedef struct BnRouteReport {
    const char *agent;
    BnVec3 from, to;
    const BnRoute *route;
    const BnLargestBody *largest; /* NULL unless it was asked for */
} BnRouteReport;

/* As the open array's next element. */
void bn_route_report_add(const BnRouteReport *report, BnJson *json);

void bn_route_report_print(const BnRouteReport *report);
