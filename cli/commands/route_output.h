/* Prints the result of one route query, as JSON or as text. */
#pragma once

#include "cli/common/json.h"
#include "plugin/largest.h"

typedef struct BnRouteReport {
    const char *agent;
    BnVec3 from, to;
    const BnRoute *route;
    const BnLargestBody *largest; /* NULL unless it was asked for */
} BnRouteReport;

/* Adds it as the next element of the open array. */
void bn_route_report_add(const BnRouteReport *report, BnJson *json);

void bn_route_report_print(const BnRouteReport *report);
