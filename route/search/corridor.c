/* Turns edges of the visibility graph into a corridor, by following each edge's view cone back
 * through its portal edges. */
#include "route/search/corridor.h"

/* The corridor follows a reflex vertex's fan to its last polygon, and the next edge may lead back
 * from there. Such a step back cancels the leg before it. */
static void add_portal(BnCorridor *corridor, const BnNavmesh *navmesh, BnLeg leg, BnArena *arena) {
    const BnPortalEdge *portal = &navmesh->adjacency.portals.at[leg.portal];
    BnLeg last = corridor->count ? corridor->at[corridor->count - 1] : (BnLeg){.portal = -1};
    leg.polygon = portal->from;
    leg.link = -1;
    if (last.portal >= 0 && last.polygon == portal->to && !navmesh->n_samples[leg.portal])
        corridor->count--;
    else
        BN_PUSH(arena, *corridor, leg);
}

BnVec2 bn_portal_crossing(BnSegment portal, BnSegment line, double *done) {
    const double shallow = 0.05; /* a sine */
    BnVec2 ahead = bn_sub2(line.b, line.a);
    double square = bn_dot2(ahead, ahead);
    if (square == 0) return bn_segment_nearest(portal, line.a);
    double a = bn_cross2(ahead, bn_sub2(portal.a, line.a)),
           b = bn_cross2(ahead, bn_sub2(portal.b, line.a));
    BnVec2 along = bn_sub2(portal.b, portal.a), behind = bn_segment_at(line, *done);
    BnVec2 at = bn_segment_at(portal, a == b ? 0 : bn_clamp(a / (a - b), 0, 1));
    if ((a - b) * (a - b) <= shallow * shallow * square * bn_dot2(along, along)) {
        /* Rounding could put the crossing anywhere along it, even past the next portal edge. */
        double slack = 2 * BN_VIS_TOLERANCE * sqrt(square);
        BnRange near = bn_range_below_zero((BnRange){0, 1}, a - slack, b - slack);
        near = bn_range_below_zero(near, -a - slack, -b - slack);
        at = bn_segment_nearest(bn_range_is_empty(near) ? portal : bn_segment_part(portal, near),
                                bn_range_is_empty(near) && a != b ? at : behind);
    }
    double fraction = bn_segment_fraction(line, at);
    if (fraction < *done || fraction > 1) {
        at = bn_segment_nearest(portal, fraction > 1 ? line.b : behind);
        fraction = bn_segment_fraction(line, at);
    }
    *done = bn_clamp(fraction, *done, 1);
    return at;
}

static void follow_cone(BnCorridor *corridor, const BnNavmesh *navmesh,
                        const BnNeighbours *neighbours, int cone, BnSegment line, BnArena *arena) {
    int count = 0;
    for (int i = cone; i > 0; i = neighbours->cones[i].parent) count++;
    int *portals = BN_NEW(arena, int, count);
    for (int i = cone, k = count; i > 0; i = neighbours->cones[i].parent)
        portals[--k] = neighbours->cones[i].portal;
    double done = 0;
    for (int i = 0; i < count; i++) {
        BnVec2 exit =
            bn_portal_crossing(navmesh->adjacency.portals.at[portals[i]].segment, line, &done);
        add_portal(corridor, navmesh, (BnLeg){.portal = portals[i], .exit = exit}, arena);
    }
}

static void take_node(BnCorridor *corridor, const BnVisNodes *nodes, const BnApproach *approach,
                      BnArena *arena) {
    const BnVisNode *node = &nodes->all[approach->node];
    if (node->link >= 0)
        BN_PUSH(arena, *corridor, (BnLeg){approach->polygon, -1, node->link, false, node->entry});
    while (approach && approach->portal >= 0) {
        add_portal(
            corridor, nodes->navmesh,
            (BnLeg){.portal = approach->portal, .at_corner = node->side, .exit = node->entry},
            arena);
        approach = approach->next < 0 ? NULL : &nodes->steps[approach->next];
    }
}

void bn_corridor_add_edge(BnCorridor *corridor, const BnVisNodes *nodes, const BnVisNode *from,
                          const BnNeighbours *neighbours, int edge, BnArena *arena) {
    BnVisEdgePath path = neighbours->paths[edge];
    BnSegment line = {from->exit, nodes->all[neighbours->edges[edge].node].entry};
    follow_cone(corridor, nodes->navmesh, neighbours, path.cone, line, arena);
    take_node(corridor, nodes, &nodes->approaches[path.approach], arena);
}

void bn_corridor_finish(BnCorridor *corridor, const BnNavmesh *navmesh, const BnVisNode *from,
                        const BnNeighbours *neighbours, int cone, BnLocation goal, BnArena *arena) {
    follow_cone(corridor, navmesh, neighbours, cone, (BnSegment){from->exit, bn_xy(goal.at)},
                arena);
    BN_PUSH(arena, *corridor, (BnLeg){goal.polygon, -1, -1, false, bn_xy(goal.at)});
}
