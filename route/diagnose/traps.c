/* Finds traps as the sink strongly connected components of the navmesh that are reached and hold no
 * way out, by forward and backward searches. */
#include "route/diagnose/traps.h"

#include <stdlib.h>

#include "route/query/reachable.h"

static void add_trap(const BnNavmesh *mesh, const BnNavPolygonList *lanes, const bool *within,
                     const bool *reached, BnTraps *traps, BnArena *arena) {
    BnTrap trap = {0};
    double largest = 0;
    for (int i = 0; i < lanes->count; i++) {
        BnPolygon shape = bn_navmesh_polygon(mesh, lanes->at[i])->shape;
        trap.area += bn_polygon_area(shape);
        if (bn_polygon_area(shape) <= largest) continue;
        largest = bn_polygon_area(shape);
        trap.at = bn_navmesh_location(mesh, lanes->at[i], bn_polygon_centre(shape)).at;
    }
    const BnOffMeshLink *easiest = NULL;
    for (const BnOffMeshLink *hop = mesh->hops.at; hop < mesh->hops.at + mesh->hops.count; hop++)
        if (within[hop->to] && !within[hop->from] && reached[hop->from] &&
            (!easiest || hop->cost < easiest->cost))
            easiest = hop;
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
BnTraps bn_find_traps(const BnNavmesh *mesh, const bool *reached, const bool *ways_out,
                      BnArena *arena) {
    int count = mesh->lanes.count;
    const BnNavPolygonList *predecessors = bn_find_predecessors(mesh, arena);
    bool *settled = BN_NEW0(arena, bool, count), *ahead = BN_NEW0(arena, bool, count);
    for (int lane = 0; lane < count; lane++)
        if (ways_out[lane]) bn_mark_leading_to(predecessors, lane, settled, arena);
    BnTraps traps = {0};
    for (int lane = 0; lane < count; lane++) {
        if (!reached[lane] || settled[lane]) continue;
        /* No polygon ahead is settled yet, so those that the backward search settles are those that
         * lead back here. */
        BnNavPolygonList lanes = bn_mark_reachable(mesh, lane, ahead, arena);
        bn_mark_leading_to(predecessors, lane, settled, arena);
        bool closed = true;
        for (int i = 0; i < lanes.count; i++) closed &= settled[lanes.at[i]];
        if (closed) add_trap(mesh, &lanes, ahead, reached, &traps, arena);
        for (int i = 0; i < lanes.count; i++) ahead[lanes.at[i]] = false;
    }
    if (traps.count) qsort(traps.at, (size_t)traps.count, sizeof *traps.at, larger_trap_first);
    return traps;
}
