/* Nudges a stuck bend in the direction that lowers the cost, walks to and from the new point in
 * straight lines, and takes those polygons if they are cheaper. */
#include "route/search/bypass.h"

/* u. How far a bend is moved, and the distance from it beyond which the corridor is kept. */
#define NUDGE 0.125
#define KEEP_BEYOND 1.0

/* The fraction of the nudge that a bypass must save. Less is not worth straightening again. */
#define MIN_GAIN 0.02

enum { MAX_LEGS = 12 };

/* Legs that replace those from `first` up to `last`, whose own exit stays. */
typedef struct Bypass {
    const BnNavmesh *navmesh;
    int first, last;
    BnLeg legs[MAX_LEGS];
    int count;
    BnBlockRef polygon;
} Bypass;

static const BnPortalEdge *portal_crossed(const BnNavmesh *navmesh, BnBlockRef polygon,
                                          BnSegment way, BnVec2 *at) {
    BnVec2 ahead = bn_sub2(way.b, way.a);
    BnPortalEdges portals = bn_navmesh_portals(navmesh, polygon);
    for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++) {
        double a = bn_cross2(ahead, bn_sub2(portal->segment.a, way.a)),
               b = bn_cross2(ahead, bn_sub2(portal->segment.b, way.a));
        if (a > 0 || b <= 0 || bn_portal_edge_has_crack(portal) ||
            bn_navmesh_at(navmesh, portal->to)->is_closed)
            continue;
        *at = bn_segment_at(portal->segment, a / (a - b));
        return portal;
    }
    return NULL;
}

static bool walk(Bypass *bypass, BnSegment way) {
    const BnNavPolygon *own = bn_navmesh_at(bypass->navmesh, bypass->polygon);
    while (!bn_within2(bn_polygon_nearest(own->shape, way.b), way.b, BN_TOL_SHARED)) {
        BnLeg leg = {.polygon = bypass->polygon};
        leg.portal = portal_crossed(bypass->navmesh, bypass->polygon, way, &leg.exit);
        if (!leg.portal || bypass->count == MAX_LEGS) return false;
        const BnNavPolygon *next = bn_navmesh_at(bypass->navmesh, leg.portal->to);
        leg.bends = bn_bends_between(own, next);
        bypass->legs[bypass->count++] = leg;
        bypass->polygon = leg.portal->to;
        own = next;
    }
    return true;
}

static double cost_through(const BnNavmesh *navmesh, BnVec2 at, const BnLeg *legs, int count,
                           const BnLeg *last) {
    double cost = 0;
    for (int i = 0; i < count; at = legs[i++].exit)
        cost += bn_walk_cost(bn_navmesh_at(navmesh, legs[i].polygon), at, legs[i].exit);
    return cost + bn_walk_cost(bn_navmesh_at(navmesh, last->polygon), at, last->exit);
}

static bool is_plain_portal(const BnLeg *leg) {
    return leg->portal && !bn_portal_edge_has_crack(leg->portal);
}

static bool is_stuck(const BnLeg *leg) {
    return leg->bends && is_plain_portal(leg) &&
           (bn_within2(leg->exit, leg->portal->segment.a, BN_SEARCH_TOLERANCE) ||
            bn_within2(leg->exit, leg->portal->segment.b, BN_SEARCH_TOLERANCE));
}

static bool find_bypass(Bypass *bypass, BnVec2 start, const BnLeg *legs, int bend) {
    const BnNavmesh *navmesh = bypass->navmesh;
    BnVec2 at = legs[bend].exit;
    int first = bend, last = bend + 1;
    for (; first && is_plain_portal(&legs[first - 1]); first--)
        if (!bn_within2(legs[first - 1].exit, at, KEEP_BEYOND)) break;
    while (is_plain_portal(&legs[last]) && bn_within2(legs[last].exit, at, KEEP_BEYOND)) last++;
    if (first && !is_plain_portal(&legs[first - 1])) return false;
    BnVec2 from = first ? legs[first - 1].exit : start, to = legs[last].exit;
    if (bn_within2(from, at, KEEP_BEYOND) || bn_within2(to, at, KEEP_BEYOND)) return false;

    /* The direction of steepest descent: each side pulls the bend towards itself in proportion to
     * its cost. */
    double before = bn_navmesh_at(navmesh, legs[first].polygon)->cost,
           after = bn_navmesh_at(navmesh, legs[last].polygon)->cost;
    BnVec2 pull =
        bn_along2(bn_scale2(bn_unit2(bn_sub2(from, at)), before), bn_unit2(bn_sub2(to, at)), after);
    double min_gain = MIN_GAIN * bn_min(before, after);
    if (bn_length2(pull) < min_gain) return false;
    double old = cost_through(navmesh, from, legs + first, last - first, &legs[last]);
    BnVec2 moved = bn_along2(at, bn_unit2(pull), NUDGE);
    *bypass = (Bypass){navmesh, first, last, .polygon = legs[first].polygon};
    return walk(bypass, (BnSegment){from, moved}) && walk(bypass, (BnSegment){moved, to}) &&
           bn_refs_equal(bypass->polygon, legs[last].polygon) &&
           cost_through(navmesh, from, bypass->legs, bypass->count, &legs[last]) <
               old - min_gain * NUDGE;
}

bool bn_bypass_stuck_bends(const BnNavmesh *navmesh, BnVec2 start, BnCorridor *corridor,
                           BnArena *scratch) {
    BnCorridor changed = {0};
    int done = 0;
    for (int bend = 0; bend < corridor->count; bend++) {
        Bypass bypass;
        bypass.navmesh = navmesh;
        if (!is_stuck(&corridor->at[bend]) || !find_bypass(&bypass, start, corridor->at, bend) ||
            bypass.first < done + (done > 0))
            continue;
        for (; done < bypass.first; done++) BN_PUSH(scratch, changed, corridor->at[done]);
        for (int i = 0; i < bypass.count; i++) BN_PUSH(scratch, changed, bypass.legs[i]);
        bend = done = bypass.last;
    }
    if (!done) return false;
    for (; done < corridor->count; done++) BN_PUSH(scratch, changed, corridor->at[done]);
    *corridor = changed;
    return true;
}
