/* Solves the bottleneck (minimax) path problem from one start, by Dijkstra's algorithm with the
 * maximum in place of the sum. */
#include "route/diagnose/blocker.h"

#include "base/heap.h"

/* The navmesh's polygons and the bottleneck graph's parts are searched as one graph. A move on the
 * navmesh is no violation, whatever the bottleneck graph says. */
typedef struct Blamer {
    BnBottleneckSearch blame;
    BnHeap queue; /* its items number the polygons first, and then the parts */
    int *part_of_lane;
    BnArena *arena;
} Blamer;

static void offer(Blamer *blamer, BnMinimaxPath *place, BnMinimaxPath way) {
    if (way.ratio >= place->ratio) return;
    *place = way;
    bn_heap_push(&blamer->queue, way.ratio, (int)(place - blamer->blame.lanes), blamer->arena);
}

static int part_of(Blamer *blamer, int lane) {
    const BnAdjacency *lanes = &blamer->blame.mesh->quilt;
    BnVec2 nearest;
    if (!blamer->part_of_lane[lane])
        blamer->part_of_lane[lane] =
            1 + bn_adjacency_nearest_part(&blamer->blame.maze->quilt, lanes->cells.at[lane],
                                          bn_polygon_centre(lanes->shapes.at[lane]), &nearest);
    return blamer->part_of_lane[lane] - 1;
}

static void leave_lane(Blamer *blamer, int lane) {
    const BnNavmesh *mesh = blamer->blame.mesh;
    BnMinimaxPath *lanes = blamer->blame.lanes, way = lanes[lane];
    for (int i = mesh->quilt.first_door[lane]; i < mesh->quilt.first_door[lane + 1]; i++)
        offer(blamer, &lanes[mesh->quilt.doors.at[i].to], way);
    for (int i = mesh->first_hop[lane]; i < mesh->first_hop[lane + 1]; i++)
        offer(blamer, &lanes[mesh->hops.at[i].to], way);
    if (way.ratio == 0) way = (BnMinimaxPath){1, -1, lane};
    offer(blamer, &blamer->blame.parts[part_of(blamer, lane)], way);
}

static void leave_part(Blamer *blamer, int part) {
    const BnBottleneckGraph *maze = blamer->blame.maze;
    const BnAdjacency *lanes = &blamer->blame.mesh->quilt;
    BnMinimaxPath own = blamer->blame.parts[part];
    for (int i = maze->quilt.first_door[part]; i < maze->quilt.first_door[part + 1]; i++) {
        BnMinimaxPath way = own;
        /* Of equal violations, keep the first on the path. */
        if (maze->tolls[i].miss.ratio > own.ratio + BN_TOL_PARALLEL) {
            way.ratio = maze->tolls[i].miss.ratio;
            way.door = i;
        }
        offer(blamer, &blamer->blame.parts[maze->quilt.doors.at[i].to], way);
    }
    int cell = maze->quilt.cells.at[part];
    /* A path that left the navmesh and met no violation may not return to it: the bottleneck graph
     * has then missed whatever separates the two polygons. */
    if (own.door < 0 && own.last_lane >= 0) return;
    for (int lane = lanes->first_of_cell[cell]; lane < lanes->first_of_cell[cell + 1]; lane++)
        if (part_of(blamer, lane) == part) offer(blamer, &blamer->blame.lanes[lane], own);
}

static int part_under(const BnBottleneckSearch *blame, BnCellLocation ground) {
    BnVec2 nearest;
    return ground.cell < 0 ? -1
                           : bn_adjacency_nearest_part(&blame->maze->quilt, ground.cell,
                                                       bn_xy(ground.at), &nearest);
}

BnBottleneckSearch bn_bottleneck_search(const BnNavmesh *mesh, const BnBottleneckGraph *maze,
                                        BnCellLocation start, int lane, BnArena *arena) {
    int n_lanes = mesh->lanes.count, count = n_lanes + maze->quilt.shapes.count;
    BnMinimaxPath *all = BN_NEW(arena, BnMinimaxPath, count + 1);
    for (int i = 0; i <= count; i++) all[i] = (BnMinimaxPath){INFINITY, -1, -1};
    /* A spare entry lies between the two arrays, so that parts[-1] stands for ground that is in no
     * part. */
    Blamer blamer = {{mesh, maze, start, all, all + n_lanes + 1},
                     .part_of_lane = BN_NEW0(arena, int, n_lanes),
                     .arena = arena};
    int part = part_under(&blamer.blame, start);
    if (lane >= 0)
        offer(&blamer, &all[lane], (BnMinimaxPath){0, -1, -1});
    else if (part >= 0)
        offer(&blamer, &blamer.blame.parts[part], (BnMinimaxPath){1, -1, -1});
    while (blamer.queue.count) {
        BnHeapEntry next = bn_heap_pop(&blamer.queue);
        if (next.key > all[next.item].ratio) continue;
        if (next.item < n_lanes)
            leave_lane(&blamer, next.item);
        else
            leave_part(&blamer, next.item - n_lanes - 1);
    }
    return blamer.blame;
}

const BnMinimaxPath *bn_minimax_path_to(const BnBottleneckSearch *blame, BnCellLocation ground) {
    return &blame->parts[part_under(blame, ground)];
}

static BnBlocker blocker_of(BnViolation miss, BnVec3 at) {
    return (BnBlocker){miss.reason, at, miss.measured, miss.limit, {at, at}};
}

static BnBlocker blocker_at_door(const BnBottleneckSearch *blame, int index) {
    const BnAdjacency *quilt = &blame->maze->quilt;
    const BnPortalEdge *door = &quilt->doors.at[index];
    const BnBottleneck *toll = &blame->maze->tolls[index];
    BnField floor = bn_space_cell(blame->mesh->walker->space, quilt->cells.at[door->from])->floor;
    BnVec2 middle = bn_segment_at(door->segment, 0.5);
    double z = bn_field_at(floor, middle);
    if (toll->miss.reason != BN_REASON_NARROW) return blocker_of(toll->miss, bn_with_z(middle, z));
    BnBlocker blocker = blocker_of(toll->miss, bn_with_z(bn_segment_at(toll->gap, 0.5), z));
    blocker.gap[0] = bn_with_z(toll->gap.a, z);
    blocker.gap[1] = bn_with_z(toll->gap.b, z);
    return blocker;
}

BnBlocker bn_find_blocker(const BnBottleneckSearch *blame, const BnMinimaxPath *blamed,
                          BnCellLocation place) {
    if (blamed->ratio == INFINITY) return bn_blocker_at(BN_REASON_APART, place.at);
    BnBlocker blocker =
        blamed->door < 0
            ? bn_blocker_at(BN_REASON_NO_GROUND, blamed->last_lane < 0 ? blame->start.at : place.at)
            : blocker_at_door(blame, blamed->door);
    double worst = blamed->ratio;
    const BnCellLocation ends[] = {blame->start, place};
    for (int i = blamed->last_lane < 0 ? 0 : 1; i < 2; i++) {
        BnViolation miss = bn_point_violation(blame->mesh->walker, ends[i].cell, bn_xy(ends[i].at));
        if (miss.ratio <= worst + BN_TOL_PARALLEL) continue;
        worst = miss.ratio;
        blocker = blocker_of(miss, ends[i].at);
    }
    return blocker;
}
