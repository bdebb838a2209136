/* Breadth-first searches over the navmesh, forward and backward. */
#include "route/query/reachable.h"

static void add_lane(BnNavPolygonList *lanes, bool *marks, int lane, BnArena *arena) {
    if (marks[lane]) return;
    marks[lane] = true;
    BN_PUSH(arena, *lanes, lane);
}

BnNavPolygonList bn_mark_reachable(const BnNavmesh *mesh, int start, bool *marks, BnArena *arena) {
    BnNavPolygonList lanes = {0};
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

BnNavPolygonList *bn_find_predecessors(const BnNavmesh *mesh, BnArena *arena) {
    BnNavPolygonList *predecessors = BN_NEW0(arena, BnNavPolygonList, mesh->lanes.count);
    for (const BnPortalEdge *door = mesh->quilt.doors.at;
         door < mesh->quilt.doors.at + mesh->quilt.doors.count; door++)
        BN_PUSH(arena, predecessors[door->to], door->from);
    for (const BnOffMeshLink *hop = mesh->hops.at; hop < mesh->hops.at + mesh->hops.count; hop++)
        BN_PUSH(arena, predecessors[hop->to], hop->from);
    return predecessors;
}

void bn_mark_leading_to(const BnNavPolygonList *predecessors, int start, bool *marks,
                        BnArena *arena) {
    BnNavPolygonList lanes = {0};
    add_lane(&lanes, marks, start, arena);
    for (int next = 0; next < lanes.count; next++)
        for (int i = 0; i < predecessors[lanes.at[next]].count; i++)
            add_lane(&lanes, marks, predecessors[lanes.at[next]].at[i], arena);
}
