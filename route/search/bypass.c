/* Nudges a stuck bend in the direction that lowers the cost, walks to and from the new point in
 * straight lines, and takes those polygons if they are cheaper. */
#include "route/search/bypass.h"

/* u. How far a bend is moved, and the distance from it beyond which the corridor is kept. */
#define NUDGE 0.125
#define CLEAR 1.0

/* The fraction of the nudge that a bypass must save. Less is not worth straightening again. */
#define LEAST_GAIN 0.02

enum { MOST_LEGS = 12 };

/* Legs that replace those from `first` up to `last`, whose own exit stays. */
typedef struct Detour {
    const BnNavmesh *mesh;
    int first, last;
    BnLeg legs[MOST_LEGS];
    int count, lane;
} Detour;

static int door_crossed(const BnNavmesh *mesh, int lane, BnSegment way, BnVec2 *at) {
    BnVec2 ahead = bn_sub2(way.b, way.a);
    for (int i = mesh->quilt.first_door[lane]; i < mesh->quilt.first_door[lane + 1]; i++) {
        const BnPortalEdge *door = &mesh->quilt.doors.at[i];
        double a = bn_cross2(ahead, bn_sub2(door->segment.a, way.a)),
               b = bn_cross2(ahead, bn_sub2(door->segment.b, way.a));
        if (a > 0 || b <= 0 || bn_portal_edge_has_crack(door)) continue;
        *at = bn_segment_at(door->segment, a / (a - b));
        return i;
    }
    return -1;
}

static bool walk(Detour *detour, BnSegment way) {
    const BnAdjacency *quilt = &detour->mesh->quilt;
    while (!bn_within2(bn_polygon_nearest(quilt->shapes.at[detour->lane], way.b), way.b,
                       BN_TOL_SHARED)) {
        BnVec2 exit;
        int door = door_crossed(detour->mesh, detour->lane, way, &exit);
        if (door < 0 || detour->count == MOST_LEGS) return false;
        detour->legs[detour->count++] = (BnLeg){detour->lane, door, -1, false, exit};
        detour->lane = quilt->doors.at[door].to;
    }
    return true;
}

static double cost_through(const BnNavmesh *mesh, BnVec2 at, const BnLeg *legs, int count,
                           const BnLeg *last) {
    double cost = 0;
    for (int i = 0; i < count; at = legs[i++].exit)
        cost += bn_walk_cost(bn_navmesh_polygon(mesh, legs[i].lane), at, legs[i].exit);
    return cost + bn_walk_cost(bn_navmesh_polygon(mesh, last->lane), at, last->exit);
}

static bool is_plain_door(const BnNavmesh *mesh, const BnLeg *leg) {
    return leg->door >= 0 && !bn_portal_edge_has_crack(&mesh->quilt.doors.at[leg->door]);
}

static bool is_stuck(const BnNavmesh *mesh, const BnLeg *leg) {
    if (!is_plain_door(mesh, leg) || !mesh->n_samples[leg->door]) return false;
    BnSegment door = mesh->quilt.doors.at[leg->door].segment;
    return bn_within2(leg->exit, door.a, BN_VIS_TOLERANCE) ||
           bn_within2(leg->exit, door.b, BN_VIS_TOLERANCE);
}

static bool find_detour(Detour *detour, BnVec2 start, const BnLeg *legs, int bend) {
    const BnNavmesh *mesh = detour->mesh;
    BnVec2 at = legs[bend].exit;
    int first = bend, last = bend + 1;
    for (; first && is_plain_door(mesh, &legs[first - 1]); first--)
        if (!bn_within2(legs[first - 1].exit, at, CLEAR)) break;
    while (is_plain_door(mesh, &legs[last]) && bn_within2(legs[last].exit, at, CLEAR)) last++;
    if (first && !is_plain_door(mesh, &legs[first - 1])) return false;
    BnVec2 from = first ? legs[first - 1].exit : start, to = legs[last].exit;
    if (bn_within2(from, at, CLEAR) || bn_within2(to, at, CLEAR)) return false;

    /* The direction of steepest descent: each side pulls the bend towards itself in proportion to
     * its cost. */
    double before = bn_navmesh_polygon(mesh, legs[first].lane)->cost,
           after = bn_navmesh_polygon(mesh, legs[last].lane)->cost;
    BnVec2 pull =
        bn_along2(bn_scale2(bn_unit2(bn_sub2(from, at)), before), bn_unit2(bn_sub2(to, at)), after);
    double least_gain = LEAST_GAIN * bn_min(before, after);
    if (bn_length2(pull) < least_gain) return false;
    double old = cost_through(mesh, from, legs + first, last - first, &legs[last]);
    BnVec2 moved = bn_along2(at, bn_unit2(pull), NUDGE);
    *detour = (Detour){mesh, first, last, .lane = legs[first].lane};
    return walk(detour, (BnSegment){from, moved}) && walk(detour, (BnSegment){moved, to}) &&
           detour->lane == legs[last].lane &&
           cost_through(mesh, from, detour->legs, detour->count, &legs[last]) <
               old - least_gain * NUDGE;
}

bool bn_bypass_stuck_bends(const BnNavmesh *mesh, BnVec2 start, BnCorridor *corridor,
                           BnArena *scratch) {
    BnCorridor changed = {0};
    int done = 0;
    for (int bend = 0; bend < corridor->count; bend++) {
        Detour detour;
        detour.mesh = mesh;
        if (!is_stuck(mesh, &corridor->at[bend]) ||
            !find_detour(&detour, start, corridor->at, bend) || detour.first < done + (done > 0))
            continue;
        for (; done < detour.first; done++) BN_PUSH(scratch, changed, corridor->at[done]);
        for (int i = 0; i < detour.count; i++) BN_PUSH(scratch, changed, detour.legs[i]);
        bend = done = detour.last;
    }
    if (!done) return false;
    for (; done < corridor->count; done++) BN_PUSH(scratch, changed, corridor->at[done]);
    *corridor = changed;
    return true;
}
