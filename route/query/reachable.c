/* Breadth-first searches over the navmesh, forward and backward. */
#include "route/query/reachable.h"

static void add_polygon(BnNavPolygonList *polygons, bool *marks, int polygon, BnArena *arena) {
    if (marks[polygon]) return;
    marks[polygon] = true;
    BN_PUSH(arena, *polygons, polygon);
}

void bn_list_successors(const BnNavmesh *navmesh, int polygon, BnNavPolygonList *successors,
                        BnArena *arena) {
    BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
    successors->count = 0;
    if (bn_navmesh_at(navmesh, ref)->is_closed) return;
    for (BnPortalEdges portals = bn_navmesh_portals(navmesh, ref); portals.at < portals.end;
         portals.at++)
        if (!bn_navmesh_at(navmesh, portals.at->to)->is_closed)
            BN_PUSH(arena, *successors, bn_navmesh_index(navmesh, portals.at->to));
    for (BnOffMeshLinks links = bn_navmesh_links(navmesh, ref); links.at < links.end; links.at++)
        if (bn_link_is_open(navmesh, links.at))
            BN_PUSH(arena, *successors, bn_navmesh_index(navmesh, links.at->to));
}

BnNavPolygonList bn_mark_reachable(const BnNavmesh *navmesh, int start, bool *marks,
                                   BnArena *arena) {
    BnNavPolygonList polygons = {0}, successors = {0};
    add_polygon(&polygons, marks, start, arena);
    for (int next = 0; next < polygons.count; next++) {
        bn_list_successors(navmesh, polygons.at[next], &successors, arena);
        for (int i = 0; i < successors.count; i++)
            add_polygon(&polygons, marks, successors.at[i], arena);
    }
    return polygons;
}

BnNavPolygonList *bn_find_predecessors(const BnNavmesh *navmesh, BnArena *arena) {
    BnNavPolygonList *predecessors = BN_NEW0(arena, BnNavPolygonList, navmesh->counts.polygons);
    BnNavPolygonList successors = {0};
    for (int polygon = 0; polygon < navmesh->counts.polygons; polygon++) {
        bn_list_successors(navmesh, polygon, &successors, arena);
        for (int i = 0; i < successors.count; i++)
            BN_PUSH(arena, predecessors[successors.at[i]], polygon);
    }
    return predecessors;
}

void bn_mark_leading_to(const BnNavPolygonList *predecessors, int start, bool *marks,
                        BnArena *arena) {
    BnNavPolygonList polygons = {0};
    add_polygon(&polygons, marks, start, arena);
    for (int next = 0; next < polygons.count; next++)
        for (int i = 0; i < predecessors[polygons.at[next]].count; i++)
            add_polygon(&polygons, marks, predecessors[polygons.at[next]].at[i], arena);
}
