/* Follows the labels and the tree back from the goal together. The tree gives the taut line, and
 * each label's portal edge is crossed where that meets it. */
#include "route/search/labels.h"

static BnVec2 crossing(BnSegment portal, BnVec2 from, BnVec2 to) {
    BnVec2 way = bn_sub2(to, from);
    double a = bn_cross2(way, bn_sub2(portal.a, from)), b = bn_cross2(way, bn_sub2(portal.b, from));
    /* Along a portal edge that it runs on or nearly so, rounding could put the crossing anywhere.
     */
    if ((b - a) * (b - a) <= 4 * BN_SEARCH_TOLERANCE * BN_SEARCH_TOLERANCE * bn_dot2(way, way))
        return bn_segment_nearest(portal, to);
    return bn_segment_at(portal, bn_clamp(a / (a - b), 0, 1));
}

BnCorridor bn_trace_labels(const BnLabel *labels, int last, const BnTreeVertex *tree, BnVec2 goal,
                           BnArena *arena) {
    int count = 0;
    for (int i = last; i >= 0; i = labels[i].parent) count++;
    BnCorridor corridor = {BN_NEW(arena, BnLeg, count), count, count};
    BnLeg leg = {.exit = goal};
    int vertex = bn_funnel_tangent(tree, labels[last].funnel, goal);
    for (const BnLabel *label = &labels[last];; label = &labels[label->parent]) {
        leg.polygon = label->polygon;
        corridor.at[--count] = leg;
        if (label->parent < 0) return corridor;
        const int *ends = label->funnel.ends;
        BnVec2 target = leg.exit;
        for (; vertex > ends[0] && vertex > ends[1]; vertex = tree[vertex].parent)
            if (leg.at_corner) target = tree[vertex].at;
        leg = (BnLeg){.portal = label->portal, .link = label->link, .bends = label->bends};
        leg.at_corner = ends[0] != ends[1] && (vertex == ends[0] || vertex == ends[1]);
        if (label->link)
            leg.exit = bn_xy(label->link->link.from);
        else if (label->bends)
            leg.exit = tree[vertex].at;
        else if (leg.at_corner && bn_portal_edge_has_crack(label->portal))
            leg.exit =
                crossing(label->portal->segment, tree[tree[vertex].parent].at, tree[vertex].at);
        else if (leg.at_corner)
            leg.exit = vertex == ends[0] ? label->portal->segment.a : label->portal->segment.b;
        else
            leg.exit = crossing(label->portal->segment, tree[vertex].at, target);
    }
}
