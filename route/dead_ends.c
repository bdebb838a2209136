#include "route/dead_ends.h"

#include <stdlib.h>

typedef BN_LIST(int) Lanes;

static void add_lane(Lanes *lanes, bool *marks, int lane, BnArena *arena) {
    if (marks[lane]) return;
    marks[lane] = true;
    BN_PUSH(arena, *lanes, lane);
}

static Lanes onward(const BnMesh *mesh, int start, bool *marks, BnArena *arena) {
    Lanes lanes = {0};
    add_lane(&lanes, marks, start, arena);
    for (int next = 0; next < lanes.count; next++) {
        int lane = lanes.at[next];
        for (int i = mesh->quilt.first_door[lane]; i < mesh->quilt.first_door[lane + 1]; i++)
            add_lane(&lanes, marks, mesh->quilt.doors.at[i].to, arena);
        for (int i = mesh->first_hop[lane]; i < mesh->first_hop[lane + 1]; i++)
            add_lane(&lanes, marks, mesh->hops.at[i].to, arena);
    }
    return lanes;
}

void bn_mark_onward(const BnMesh *mesh, int lane, bool *marks, BnArena *arena) {
    onward(mesh, lane, marks, arena);
}

/* For each lane, those that lead to it. */
static Lanes *ways_in(const BnMesh *mesh, BnArena *arena) {
    Lanes *before = BN_NEW0(arena, Lanes, mesh->lanes.count);
    for (const BnDoor *door = mesh->quilt.doors.at;
         door < mesh->quilt.doors.at + mesh->quilt.doors.count; door++)
        BN_PUSH(arena, before[door->to], door->from);
    for (const BnHop *hop = mesh->hops.at; hop < mesh->hops.at + mesh->hops.count; hop++)
        BN_PUSH(arena, before[hop->to], hop->from);
    return before;
}

static void mark_backward(const Lanes *before, int start, bool *marks, BnArena *arena) {
    Lanes lanes = {0};
    add_lane(&lanes, marks, start, arena);
    for (int next = 0; next < lanes.count; next++)
        for (int i = 0; i < before[lanes.at[next]].count; i++)
            add_lane(&lanes, marks, before[lanes.at[next]].at[i], arena);
}

static void add_trap(const BnMesh *mesh, const Lanes *lanes, const bool *within,
                     const bool *reached, BnTraps *traps, BnArena *arena) {
    BnTrap trap = {0};
    double largest = 0;
    for (int i = 0; i < lanes->count; i++) {
        BnPolygon shape = bn_mesh_lane(mesh, lanes->at[i])->shape;
        trap.area += bn_polygon_area(shape);
        if (bn_polygon_area(shape) <= largest) continue;
        largest = bn_polygon_area(shape);
        trap.at = bn_mesh_spot(mesh, lanes->at[i], bn_polygon_centre(shape)).at;
    }
    const BnHop *easiest = NULL;
    for (const BnHop *hop = mesh->hops.at; hop < mesh->hops.at + mesh->hops.count; hop++)
        if (within[hop->to] && !within[hop->from] && reached[hop->from] &&
            (!easiest || hop->cost < easiest->cost))
            easiest = hop;
    if (!easiest) return;
    trap.way_in = easiest->link;
    BN_PUSH(arena, *traps, trap);
}

static int larger_first(double a, double b) {
    return (a < b) - (a > b);
}

static int larger_trap_first(const void *a, const void *b) {
    return larger_first(((const BnTrap *)a)->area, ((const BnTrap *)b)->area);
}

/* A level may well go one way. A trap is where it ends: all that one gets to from there leads back
 * there. */
BnTraps bn_find_traps(const BnMesh *mesh, const bool *reached, const bool *ways_out,
                      BnArena *arena) {
    int count = mesh->lanes.count;
    const Lanes *before = ways_in(mesh, arena);
    bool *settled = BN_NEW0(arena, bool, count), *ahead = BN_NEW0(arena, bool, count);
    for (int lane = 0; lane < count; lane++)
        if (ways_out[lane]) mark_backward(before, lane, settled, arena);
    BnTraps traps = {0};
    for (int lane = 0; lane < count; lane++) {
        if (!reached[lane] || settled[lane]) continue;
        /* Nothing ahead of it is settled yet, so what is afterwards leads back here. */
        Lanes lanes = onward(mesh, lane, ahead, arena);
        mark_backward(before, lane, settled, arena);
        bool closed = true;
        for (int i = 0; i < lanes.count; i++) closed &= settled[lanes.at[i]];
        if (closed) add_trap(mesh, &lanes, ahead, reached, &traps, arena);
        for (int i = 0; i < lanes.count; i++) ahead[lanes.at[i]] = false;
    }
    if (traps.count) qsort(traps.at, (size_t)traps.count, sizeof *traps.at, larger_trap_first);
    return traps;
}

static int larger_miss_first(const void *a, const void *b) {
    return larger_first(((const BnNearMiss *)a)->area, ((const BnNearMiss *)b)->area);
}

static bool is_near(BnMiss miss) {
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

BnNearMisses bn_find_near_misses(const BnBlame *blame, BnArena *arena) {
    const BnMesh *mesh = blame->mesh;
    BnNearMisses misses = {0};
    for (int lane = 0; lane < mesh->lanes.count; lane++) {
        const BnBlamed *blamed = &blame->lanes[lane];
        if (blamed->door < 0 || !is_near(blame->maze->tolls[blamed->door].miss)) continue;
        BnPolygon shape = bn_mesh_lane(mesh, lane)->shape;
        BnFoothold place =
            bn_mesh_foothold(mesh, bn_mesh_spot(mesh, lane, bn_polygon_centre(shape)));
        add_near_miss(&misses,
                      (BnNearMiss){bn_blocker(blame, blamed, place), bn_polygon_area(shape)},
                      mesh->walker->profile.width, arena);
    }
    if (misses.count) qsort(misses.at, (size_t)misses.count, sizeof *misses.at, larger_miss_first);
    return misses;
}
