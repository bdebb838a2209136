/* Breadth-first searches over the navmesh, forward and backward. */
#include "route/query/reachable.h"

static void add_polygon(BnNavPolygonList *polygons, bool *marks, int polygon, BnArena *arena) {
    if (marks[polygon]) return;
    marks[polygon] = true;
    BN_PUSH(arena, *polygons, polygon);
}

BnNavPolygonList bn_mark_reachable(const BnNavmesh *navmesh, int start, bool *marks,
                                   BnArena *arena) {
    BnNavPolygonList polygons = {0};
    add_polygon(&polygons, marks, start, arena);
    for (int next = 0; next < polygons.count; next++) {
        int polygon = polygons.at[next];
        for (int i = navmesh->adjacency.first_portal[polygon];
             i < navmesh->adjacency.first_portal[polygon + 1]; i++)
            add_polygon(&polygons, marks, navmesh->adjacency.portals.at[i].to, arena);
        for (int i = navmesh->first_link[polygon]; i < navmesh->first_link[polygon + 1]; i++)
            add_polygon(&polygons, marks, navmesh->links.at[i].to, arena);
    }
    return polygons;
}

BnNavPolygonList *bn_find_predecessors(const BnNavmesh *navmesh, BnArena *arena) {
    BnNavPolygonList *predecessors = BN_NEW0(arena, BnNavPolygonList, navmesh->polygons.count);
    for (const BnPortalEdge *portal = navmesh->adjacency.portals.at;
         portal < navmesh->adjacency.portals.at + navmesh->adjacency.portals.count; portal++)
        BN_PUSH(arena, predecessors[portal->to], portal->from);
    for (const BnOffMeshLink *off_mesh = navmesh->links.at;
         off_mesh < navmesh->links.at + navmesh->links.count; off_mesh++)
        BN_PUSH(arena, predecessors[off_mesh->to], off_mesh->from);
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
