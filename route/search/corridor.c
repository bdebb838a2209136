/* Turns edges of the visibility graph into a corridor, by following each edge's view cone back
 * through its portal edges. */
#include "route/search/corridor.h"

/* The corridor follows a reflex vertex's fan to its last polygon, and the next edge may lead back
 * from there. Such a step back cancels the leg before it. */
static void add_door(BnCorridor *corridor, const BnNavmesh *mesh, BnLeg leg, BnArena *arena) {
    const BnPortalEdge *door = &mesh->quilt.doors.at[leg.door];
    BnLeg last = corridor->count ? corridor->at[corridor->count - 1] : (BnLeg){.door = -1};
    leg.lane = door->from;
    leg.hop = -1;
    if (last.door >= 0 && last.lane == door->to && !mesh->n_samples[leg.door])
        corridor->count--;
    else
        BN_PUSH(arena, *corridor, leg);
}

/* Where a line crosses a portal edge. `done` is the fraction of the line that is already behind,
 * and never decreases, even for a portal edge that is collinear with it. */
static BnVec2 crossing_of(BnSegment door, BnSegment way, double *done) {
    BnVec2 ahead = bn_sub2(way.b, way.a);
    double a = bn_cross2(ahead, bn_sub2(door.a, way.a)),
           b = bn_cross2(ahead, bn_sub2(door.b, way.a)), square = bn_dot2(ahead, ahead);
    if (square == 0) return bn_segment_nearest(door, way.a);
    bool in_line = (a - b) * (a - b) <= BN_TOL_SHARED * BN_TOL_SHARED * square;
    BnVec2 at = bn_segment_at(door, in_line ? 0 : bn_clamp(a / (a - b), 0, 1));
    double share = bn_segment_fraction(way, at);
    if (in_line || share < *done || share > 1) {
        at = bn_segment_nearest(door, !in_line && share > 1 ? way.b : bn_segment_at(way, *done));
        share = bn_segment_fraction(way, at);
    }
    *done = bn_clamp(share, *done, 1);
    return at;
}

static void follow_beam(BnCorridor *corridor, const BnNavmesh *mesh, const BnNeighbours *sight,
                        int beam, BnSegment way, BnArena *arena) {
    int count = 0;
    for (int i = beam; i > 0; i = sight->beams[i].parent) count++;
    int *doors = BN_NEW(arena, int, count);
    for (int i = beam, k = count; i > 0; i = sight->beams[i].parent)
        doors[--k] = sight->beams[i].door;
    double done = 0;
    for (int i = 0; i < count; i++) {
        BnVec2 exit = crossing_of(mesh->quilt.doors.at[doors[i]].segment, way, &done);
        add_door(corridor, mesh, (BnLeg){.door = doors[i], .exit = exit}, arena);
    }
}

static void take_turn(BnCorridor *corridor, const BnVisNodes *turns, const BnApproach *approach,
                      BnArena *arena) {
    const BnVisNode *turn = &turns->all[approach->turn];
    if (turn->hop >= 0)
        BN_PUSH(arena, *corridor, (BnLeg){approach->lane, -1, turn->hop, false, turn->entry});
    while (approach && approach->door >= 0) {
        add_door(corridor, turns->mesh,
                 (BnLeg){.door = approach->door, .at_corner = turn->hand, .exit = turn->entry},
                 arena);
        approach = approach->next < 0 ? NULL : &turns->steps[approach->next];
    }
}

void bn_corridor_add_edge(BnCorridor *corridor, const BnVisNodes *turns, const BnVisNode *from,
                          const BnNeighbours *sight, int stride, BnArena *arena) {
    BnVisEdgePath trail = sight->trails[stride];
    BnSegment way = {from->exit, turns->all[sight->strides[stride].turn].entry};
    follow_beam(corridor, turns->mesh, sight, trail.beam, way, arena);
    take_turn(corridor, turns, &turns->approaches[trail.approach], arena);
}

void bn_corridor_finish(BnCorridor *corridor, const BnNavmesh *mesh, const BnVisNode *from,
                        const BnNeighbours *sight, int beam, BnLocation goal, BnArena *arena) {
    follow_beam(corridor, mesh, sight, beam, (BnSegment){from->exit, bn_xy(goal.at)}, arena);
    BN_PUSH(arena, *corridor, (BnLeg){goal.lane, -1, -1, false, bn_xy(goal.at)});
}
