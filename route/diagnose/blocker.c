/* Solves the bottleneck (minimax) path problem from one start, by Dijkstra's algorithm with the
 * maximum in place of the sum. */
#include "route/diagnose/blocker.h"

#include "base/heap.h"
#include "route/query/reachable.h"

/* The navmesh's polygons and the bottleneck graph's parts are searched as one graph. A move on the
 * navmesh is no violation, whatever the bottleneck graph says. */
typedef struct Searcher {
    BnBottleneckSearch search;
    BnHeap queue; /* its items number the polygons first, and then the parts */
    BnNavPolygonList *parts_of_polygon, *polygons_of_part, successors;
    BnArena *arena;
} Searcher;

static void relax(Searcher *searcher, BnMinimaxPath *target, BnMinimaxPath candidate) {
    if (candidate.ratio >= target->ratio) return;
    *target = candidate;
    bn_heap_push(&searcher->queue, candidate.ratio, (int)(target - searcher->search.polygons),
                 searcher->arena);
}

/* Pairs the polygon and the part that lie at each anchor of a block. */
static void match_parts(Searcher *searcher, int block) {
    const BnNavmesh *navmesh = searcher->search.navmesh;
    const BnSpaceBlock *own = &navmesh->agent->space->blocks[block];
    int slot = navmesh->agent->slots.of_block[block];
    const BnBlockMesh *mesh = navmesh->blocks[slot].mesh;
    for (int i = 0; mesh->n_regions && i < mesh->first_anchor[own->block.n_cells]; i++) {
        const BnAnchor *anchor = &mesh->anchors[i];
        BnVec2 nearest;
        int part = bn_part_graph_nearest_part(&searcher->search.graph->adjacency,
                                              own->first_cell + anchor->cell, anchor->at, &nearest);
        int polygon =
            bn_nearest_in_region(navmesh, (BnBlockRef){slot, anchor->region}, anchor->at).polygon;
        if (part < 0 || bn_navmesh_polygon(navmesh, polygon)->is_closed) continue;
        BN_PUSH(searcher->arena, searcher->parts_of_polygon[polygon], part);
        BN_PUSH(searcher->arena, searcher->polygons_of_part[part], polygon);
    }
}

static void expand_polygon(Searcher *searcher, int polygon) {
    BnMinimaxPath *polygons = searcher->search.polygons, candidate = polygons[polygon];
    bn_list_successors(searcher->search.navmesh, polygon, &searcher->successors, searcher->arena);
    for (int i = 0; i < searcher->successors.count; i++)
        relax(searcher, &polygons[searcher->successors.at[i]], candidate);
    if (candidate.ratio == 0) candidate = (BnMinimaxPath){1, -1, polygon};
    const BnNavPolygonList *parts = &searcher->parts_of_polygon[polygon];
    for (int i = 0; i < parts->count; i++)
        relax(searcher, &searcher->search.parts[parts->at[i]], candidate);
}

static void expand_part(Searcher *searcher, int part) {
    const BnBottleneckGraph *graph = searcher->search.graph;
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
    /* A path that left the navmesh and met no violation may not return to it: the bottleneck graph
     * has then missed whatever separates the two polygons. */
    if (own.portal < 0 && own.last_polygon >= 0) return;
    const BnNavPolygonList *polygons = &searcher->polygons_of_part[part];
    for (int i = 0; i < polygons->count; i++)
        relax(searcher, &searcher->search.polygons[polygons->at[i]], own);
}

static int part_under(const BnBottleneckSearch *search, BnCellLocation ground) {
    BnVec2 nearest;
    return ground.cell < 0 ? -1
                           : bn_part_graph_nearest_part(&search->graph->adjacency, ground.cell,
                                                        bn_xy(ground.at), &nearest);
}

BnBottleneckSearch bn_bottleneck_search(const BnNavmesh *navmesh, const BnBottleneckGraph *graph,
                                        BnCellLocation start, int polygon, BnArena *arena) {
    int n_polygons = navmesh->counts.polygons, count = n_polygons + graph->adjacency.shapes.count;
    BnMinimaxPath *all = BN_NEW(arena, BnMinimaxPath, count + 1);
    for (int i = 0; i <= count; i++) all[i] = (BnMinimaxPath){INFINITY, -1, -1};
    /* A spare entry lies between the two arrays, so that parts[-1] stands for ground that is in no
     * part. */
    Searcher searcher = {{navmesh, graph, start, all, all + n_polygons + 1},
                         .parts_of_polygon = BN_NEW0(arena, BnNavPolygonList, n_polygons),
                         BN_NEW0(arena, BnNavPolygonList, graph->adjacency.shapes.count),
                         .arena = arena};
    for (int i = 0; i < navmesh->agent->space->n_blocks; i++) match_parts(&searcher, i);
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
    const BnPartGraph *adjacency = &search->graph->adjacency;
    const BnPartEdge *portal = &adjacency->portals.at[index];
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
