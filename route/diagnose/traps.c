/* Finds traps as the sink strongly connected components of the navmesh that are reached and hold no
 * way out, by forward and backward searches. */
#include "route/diagnose/traps.h"

#include <stdlib.h>

#include "route/query/reachable.h"

static void add_trap(const BnNavmesh *navmesh, const BnNavPolygonList *polygons, const bool *within,
                     const bool *reached, BnTraps *traps, BnArena *arena) {
    BnTrap trap = {0};
    double largest = 0;
    for (int i = 0; i < polygons->count; i++) {
        BnPolygon shape = bn_navmesh_polygon(navmesh, polygons->at[i])->shape;
        trap.area += bn_polygon_area(shape);
        if (bn_polygon_area(shape) <= largest) continue;
        largest = bn_polygon_area(shape);
        trap.at = bn_navmesh_location(navmesh, polygons->at[i], bn_polygon_centre(shape)).at;
    }
    const BnOffMeshLink *easiest = NULL;
    for (int i = 0; i < navmesh->counts.links; i++) {
        const BnOffMeshLink *link = bn_navmesh_link(navmesh, i);
        int from = bn_navmesh_index(navmesh, link->from);
        if (within[bn_navmesh_index(navmesh, link->to)] && !within[from] && reached[from] &&
            bn_link_is_open(navmesh, link) &&
            (!easiest || bn_link_cost(navmesh, link) < bn_link_cost(navmesh, easiest)))
            easiest = link;
    }
    if (!easiest) return;
    trap.way_in = easiest->link;
    BN_PUSH(arena, *traps, trap);
}

static int larger_trap_first(const void *a, const void *b) {
    const BnTrap *first = a, *second = b;
    return (first->area < second->area) - (first->area > second->area);
}

/* One-way progress is no trap in itself. A trap is where it ends: all that can be reached from
 * there leads back there. */
BnTraps bn_find_traps(const BnNavmesh *navmesh, const bool *reached, const bool *ways_out,
                      BnArena *arena) {
    int count = navmesh->counts.polygons;
    const BnNavPolygonList *predecessors = bn_find_predecessors(navmesh, arena);
    bool *settled = BN_NEW0(arena, bool, count), *ahead = BN_NEW0(arena, bool, count);
    for (int polygon = 0; polygon < count; polygon++)
        if (ways_out[polygon]) bn_mark_leading_to(predecessors, polygon, settled, arena);
    BnTraps traps = {0};
    for (int polygon = 0; polygon < count; polygon++) {
        if (!reached[polygon] || settled[polygon]) continue;
        /* No polygon ahead is settled yet, so those that the backward search settles are those that
         * lead back here. */
        BnNavPolygonList polygons = bn_mark_reachable(navmesh, polygon, ahead, arena);
        bn_mark_leading_to(predecessors, polygon, settled, arena);
        bool closed = true;
        for (int i = 0; i < polygons.count; i++) closed &= settled[polygons.at[i]];
        if (closed) add_trap(navmesh, &polygons, ahead, reached, &traps, arena);
        for (int i = 0; i < polygons.count; i++) ahead[polygons.at[i]] = false;
    }
    if (traps.count) qsort(traps.at, (size_t)traps.count, sizeof *traps.at, larger_trap_first);
    return traps;
}
