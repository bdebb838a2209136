/* Solves the bottleneck (minimax) path problem from one start, by Dijkstra's algorithm with the
 * maximum in place of the sum. */
#include "route/diagnose/blocker.h"

#include "base/heap.h"

/* The navmesh's polygons and the bottleneck graph's parts are searched as one graph. A move on the
 * navmesh is no violation, whatever the bottleneck graph says. */
typedef struct Searcher {
    BnBottleneckSearch search;
    BnHeap queue; /* its items number the polygons first, and then the parts */
    int *part_of_polygon;
    BnArena *arena;
} Searcher;

static void relax(Searcher *searcher, BnMinimaxPath *target, BnMinimaxPath candidate) {
    if (candidate.ratio >= target->ratio) return;
    *target = candidate;
    bn_heap_push(&searcher->queue, candidate.ratio, (int)(target - searcher->search.polygons),
                 searcher->arena);
}

static int part_of(Searcher *searcher, int polygon) {
    const BnAdjacency *polygons = &searcher->search.navmesh->adjacency;
    BnVec2 nearest;
    if (!searcher->part_of_polygon[polygon])
        searcher->part_of_polygon[polygon] =
            1 + bn_adjacency_nearest_part(
                    &searcher->search.graph->adjacency, polygons->cells.at[polygon],
                    bn_polygon_centre(polygons->shapes.at[polygon]), &nearest);
    return searcher->part_of_polygon[polygon] - 1;
}

static void expand_polygon(Searcher *searcher, int polygon) {
    const BnNavmesh *navmesh = searcher->search.navmesh;
    BnMinimaxPath *polygons = searcher->search.polygons, candidate = polygons[polygon];
    for (int i = navmesh->adjacency.first_portal[polygon];
         i < navmesh->adjacency.first_portal[polygon + 1]; i++)
        relax(searcher, &polygons[navmesh->adjacency.portals.at[i].to], candidate);
    for (int i = navmesh->first_link[polygon]; i < navmesh->first_link[polygon + 1]; i++)
        relax(searcher, &polygons[navmesh->links.at[i].to], candidate);
    if (candidate.ratio == 0) candidate = (BnMinimaxPath){1, -1, polygon};
    relax(searcher, &searcher->search.parts[part_of(searcher, polygon)], candidate);
}

static void expand_part(Searcher *searcher, int part) {
    const BnBottleneckGraph *graph = searcher->search.graph;
    const BnAdjacency *polygons = &searcher->search.navmesh->adjacency;
    BnMinimaxPath own = searcher->search.parts[part];
    for (int i = graph->adjacency.first_portal[part]; i < graph->adjacency.first_portal[part + 1];
         i++) {
        BnMinimaxPath candidate = own;
        /* Of equal violations, keep the first on the path. */
        if (graph->bottlenecks[i].violation.ratio > own.ratio + BN_TOL_PARALLEL) {
            candidate.ratio = graph->bottlenecks[i].violation.ratio;
            candidate.portal = i;
        }
        relax(searcher, &searcher->search.parts[graph->adjacency.portals.at[i].to], candidate);
    }
    int cell = graph->adjacency.cells.at[part];
    /* A path that left the navmesh and met no violation may not return to it: the bottleneck graph
     * has then missed whatever separates the two polygons. */
    if (own.portal < 0 && own.last_polygon >= 0) return;
    for (int polygon = polygons->first_of_cell[cell]; polygon < polygons->first_of_cell[cell + 1];
         polygon++)
        if (part_of(searcher, polygon) == part)
            relax(searcher, &searcher->search.polygons[polygon], own);
}

static int part_under(const BnBottleneckSearch *search, BnCellLocation ground) {
    BnVec2 nearest;
    return ground.cell < 0 ? -1
                           : bn_adjacency_nearest_part(&search->graph->adjacency, ground.cell,
                                                       bn_xy(ground.at), &nearest);
}

BnBottleneckSearch bn_bottleneck_search(const BnNavmesh *navmesh, const BnBottleneckGraph *graph,
                                        BnCellLocation start, int polygon, BnArena *arena) {
    int n_polygons = navmesh->polygons.count, count = n_polygons + graph->adjacency.shapes.count;
    BnMinimaxPath *all = BN_NEW(arena, BnMinimaxPath, count + 1);
    for (int i = 0; i <= count; i++) all[i] = (BnMinimaxPath){INFINITY, -1, -1};
    /* A spare entry lies between the two arrays, so that parts[-1] stands for ground that is in no
     * part. */
    Searcher searcher = {{navmesh, graph, start, all, all + n_polygons + 1},
                         .part_of_polygon = BN_NEW0(arena, int, n_polygons),
                         .arena = arena};
    int part = part_under(&searcher.search, start);
    if (polygon >= 0)
        relax(&searcher, &all[polygon], (BnMinimaxPath){0, -1, -1});
    else if (part >= 0)
        relax(&searcher, &searcher.search.parts[part], (BnMinimaxPath){1, -1, -1});
    while (searcher.queue.count) {
        BnHeapEntry next = bn_heap_pop(&searcher.queue);
        if (next.key > all[next.item].ratio) continue;
        if (next.item < n_polygons)
            expand_polygon(&searcher, next.item);
        else
            expand_part(&searcher, next.item - n_polygons - 1);
    }
    return searcher.search;
}

const BnMinimaxPath *bn_minimax_path_to(const BnBottleneckSearch *search, BnCellLocation ground) {
    return &search->parts[part_under(search, ground)];
}

static BnBlocker blocker_of(BnViolation violation, BnVec3 at) {
    return (BnBlocker){violation.reason, at, violation.measured, violation.limit, {at, at}};
}

static BnBlocker blocker_at_portal(const BnBottleneckSearch *search, int index) {
    const BnAdjacency *adjacency = &search->graph->adjacency;
    const BnPortalEdge *portal = &adjacency->portals.at[index];
    const BnBottleneck *bottleneck = &search->graph->bottlenecks[index];
    BnField floor =
        bn_space_cell(search->navmesh->agent->space, adjacency->cells.at[portal->from])->floor;
    BnVec2 middle = bn_segment_at(portal->segment, 0.5);
    double z = bn_field_at(floor, middle);
    if (bottleneck->violation.reason != BN_REASON_NARROW)
        return blocker_of(bottleneck->violation, bn_with_z(middle, z));
    BnBlocker blocker =
        blocker_of(bottleneck->violation, bn_with_z(bn_segment_at(bottleneck->gap, 0.5), z));
    blocker.gap[0] = bn_with_z(bottleneck->gap.a, z);
    blocker.gap[1] = bn_with_z(bottleneck->gap.b, z);
    return blocker;
}

BnBlocker bn_find_blocker(const BnBottleneckSearch *search, const BnMinimaxPath *path,
                          BnCellLocation target) {
    if (path->ratio == INFINITY) return bn_blocker_at(BN_REASON_APART, target.at);
    BnBlocker blocker = path->portal < 0
                            ? bn_blocker_at(BN_REASON_NO_GROUND,
                                            path->last_polygon < 0 ? search->start.at : target.at)
                            : blocker_at_portal(search, path->portal);
    double worst = path->ratio;
    const BnCellLocation ends[] = {search->start, target};
    for (int i = path->last_polygon < 0 ? 0 : 1; i < 2; i++) {
        BnViolation violation =
            bn_point_violation(search->navmesh->agent, ends[i].cell, bn_xy(ends[i].at));
        if (violation.ratio <= worst + BN_TOL_PARALLEL) continue;
        worst = violation.ratio;
        blocker = blocker_of(violation, ends[i].at);
    }
    return blocker;
}
