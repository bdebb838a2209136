/* Groups the unreached polygons by their blocker, where that fails by at most BN_NEAR_MISS. */
#include "route/diagnose/near_misses.h"

#include <stdlib.h>

static int larger_area_first(const void *a, const void *b) {
    const BnNearMiss *first = a, *second = b;
    return (first->area < second->area) - (first->area > second->area);
}

static bool is_near(BnViolation miss) {
    return (miss.reason == BN_REASON_NARROW || miss.reason == BN_REASON_LOW ||
            miss.reason == BN_REASON_STEP) &&
           bn_at_most(fabs(miss.measured - miss.limit), BN_NEAR_MISS);
}

static void add_near_miss(BnNearMisses *misses, BnNearMiss miss, double same_within,
                          BnArena *arena) {
    for (BnNearMiss *known = misses->at; known < misses->at + misses->count; known++) {
        if (known->blocker.reason != miss.blocker.reason ||
            bn_length3(bn_sub3(known->blocker.at, miss.blocker.at)) > same_within)
            continue;
        known->area += miss.area;
        return;
    }
    BN_PUSH(arena, *misses, miss);
}

BnNearMisses bn_find_near_misses(const BnBottleneckSearch *search, BnArena *arena) {
    const BnNavmesh *navmesh = search->navmesh;
    BnNearMisses misses = {0};
    for (int polygon = 0; polygon < navmesh->counts.polygons; polygon++) {
        const BnMinimaxPath *path = &search->polygons[polygon];
        if (path->portal < 0 || !is_near(search->graph->bottlenecks[path->portal].violation))
            continue;
        BnPolygon shape = bn_navmesh_polygon(navmesh, polygon)->shape;
        BnCellLocation target = bn_navmesh_cell_location(
            navmesh, bn_navmesh_location(navmesh, polygon, bn_polygon_centre(shape)));
        add_near_miss(&misses,
                      (BnNearMiss){bn_find_blocker(search, path, target), bn_polygon_area(shape)},
                      navmesh->agent->profile.width, arena);
    }
    if (misses.count) qsort(misses.at, (size_t)misses.count, sizeof *misses.at, larger_area_first);
    return misses;
}
