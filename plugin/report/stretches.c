/* Follows a route's points for as long as the gait stays the same, and adds up the length. */
#include "plugin/report/stretches.h"

static BnGait gait_from(const BnWaypoint *point) {
    return bn_gait(point->water, point->crouched);
}

/* The length along the ground. Going straight up a riser adds nothing. */
static double leg_length(const BnWaypoint *point) {
    double level = bn_distance2(bn_xy(point[0].at), bn_xy(point[1].at));
    if (point->water == BN_SWIM || bn_at_most(level, 0)) return level;
    return bn_length3(bn_sub3(point[1].at, point[0].at));
}

BnRouteStretch bn_stretch_from(const BnRoute *route, int first) {
    BnRouteStretch stretch = {gait_from(&route->points[first]), first, first, 0};
    for (; stretch.last + 1 < route->n_points; stretch.last++) {
        const BnWaypoint *point = &route->points[stretch.last];
        if (point->link >= 0 || gait_from(point) != stretch.gait) break;
        stretch.length += leg_length(point);
    }
    return stretch;
}
