/* Prints the result of one route query, as JSON or as text. */
#pragma once

#include "cli/common/json.h"
#include "plugin/analysis/largest_body.h"

typedef struct BnRouteResult {
    const char *agent;
    BnVec3 from, to;
    const BnRoute *route;
    const BnLargestBody *largest; /* NULL unless it was asked for */
    const BnObstacle *obstacle;   /* at an end with no ground; NULL unless it was looked for */
} BnRouteResult;

/* Adds it as the next element of the open array. */
void bn_route_result_add_json(const BnRouteResult *result, BnJson *json);

void bn_route_result_print(const BnRouteResult *result);
