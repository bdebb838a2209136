/* The states of the search. Each label is a way across one portal edge, with the funnel of taut
 * lines that leads to all of it. The funnels' vertices form one shortest-path tree, so a label is
 * little more than the two vertices at its portal edge's ends. */
#pragma once

#include "route/search/corridor.h"

/* For the few steps in which a search spends its time. */
#define BN_ALWAYS_INLINE static inline __attribute__((always_inline))

/* A vertex of the tree. Its parent always has a lower index. */
typedef struct BnTreeVertex {
    BnVec2 at;
    BnVec2 direction; /* a unit vector from its parent, or zero if the two are one to rounding */
    double cost;      /* from the start */
    int parent;
} BnTreeVertex;

/* The two chains from `ends`, right and left, up to `apex`. At the start, at a bend and at the end
 * of a link, all three are one vertex, which sees all of its polygon. */
typedef struct BnFunnel {
    int ends[2], apex;
} BnFunnel;

typedef struct BnLabel {
    BnFunnel funnel;
    int parent;                 /* or -1 */
    const BnPortalEdge *portal; /* that it crosses; or else the link that it takes; or neither */
    const BnOffMeshLink *link;
    BnBlockRef polygon; /* that it leads into */
    double surcharge;   /* for slopes that its vertices' costs leave out */
    double bound;       /* on the cost of a whole route through it */
    int rival;          /* the label before it on its portal edge, plus 1 */
    bool bends;         /* see BnLeg */
    bool is_beaten, is_expanded;
} BnLabel;

/* What a straight walk on one polygon costs. */
typedef struct BnMetric {
    double cost;
    BnVec2 gradient;
} BnMetric;

static inline double bn_metric_cost(BnMetric metric, BnVec2 from, BnVec2 to) {
    BnVec2 way = bn_sub2(to, from);
    double rise = bn_dot2(metric.gradient, way);
    return metric.cost * sqrt(bn_dot2(way, way) + rise * rise);
}

/* The vertex of one chain, 0 for the right and 1 for the left, round which the taut line to a point
 * turns last. Not above the apex if there is none. */
static inline int bn_chain_tangent(const BnTreeVertex *tree, BnFunnel funnel, int end,
                                   BnVec2 point) {
    int vertex = funnel.ends[end];
    for (; vertex > funnel.apex; vertex = tree[vertex].parent) {
        double left = bn_cross2(tree[vertex].direction, bn_sub2(point, tree[vertex].at));
        if ((end ? left : -left) > BN_SEARCH_TOLERANCE) break;
    }
    return vertex;
}

/* The last vertex on the taut line through a funnel to a point beyond it. */
static inline int bn_funnel_tangent(const BnTreeVertex *tree, BnFunnel funnel, BnVec2 point) {
    int vertex = bn_chain_tangent(tree, funnel, 0, point);
    return vertex > funnel.apex ? vertex : bn_chain_tangent(tree, funnel, 1, point);
}

/* The cost from the start, through a funnel, to a point beyond it. */
static inline double bn_funnel_cost(const BnTreeVertex *tree, BnFunnel funnel, BnMetric metric,
                                    BnVec2 point) {
    const BnTreeVertex *tangent = &tree[bn_funnel_tangent(tree, funnel, point)];
    return tangent->cost + bn_metric_cost(metric, tangent->at, point);
}

/* One step of the funnel algorithm: moves an end to a point beyond it. `tree` has `count` vertices,
 * and space for one more. */
BN_ALWAYS_INLINE void bn_funnel_advance(BnTreeVertex *tree, int *count, BnFunnel *funnel, int end,
                                        BnMetric metric, BnVec2 point) {
    if (bn_within2(tree[funnel->ends[end]].at, point, BN_TOL_CUT) &&
        funnel->ends[0] != funnel->ends[1])
        return;
    int tangent = bn_chain_tangent(tree, *funnel, end, point);
    if (tangent <= funnel->apex)
        tangent = funnel->apex = bn_chain_tangent(tree, *funnel, !end, point);
    BnVec2 way = bn_sub2(point, tree[tangent].at);
    double length = bn_length2(way), rise = bn_dot2(metric.gradient, way);
    double walked = rise == 0 ? length : sqrt(length * length + rise * rise);
    tree[*count] =
        (BnTreeVertex){point, bn_scale2(way, length > BN_SEARCH_TOLERANCE ? 1 / length : 0),
                       tree[tangent].cost + metric.cost * walked, tangent};
    funnel->ends[end] = (*count)++;
}

/* At one end of its portal edge. */
static inline double bn_label_cost(const BnTreeVertex *tree, const BnLabel *label, int end) {
    return tree[label->funnel.ends[end]].cost + label->surcharge;
}

/* Whether a rival, which may cross the other way, gets to all of a label's portal edge as cheaply.
 * Cost is convex along it, so only a label whose apex is near may still win in the middle. */
static inline bool bn_label_beats(const BnTreeVertex *tree, const BnLabel *rival, bool is_inbound,
                                  const BnLabel *label, BnMetric metric, double slack) {
    double right = bn_label_cost(tree, label, 0), left = bn_label_cost(tree, label, 1);
    double rival_right = bn_label_cost(tree, rival, is_inbound),
           rival_left = bn_label_cost(tree, rival, !is_inbound);
    if (rival_right > right + slack || rival_left > left + slack) return false;
    double length = metric.cost * bn_segment_length(label->portal->segment);
    double dip = bn_clamp((right - left + length) / (2 * length), 0, 1);
    if (bn_mix(rival_right, rival_left, dip) <= right - dip * length + slack) return true;
    BnVec2 at = bn_segment_at(label->portal->segment, dip);
    return bn_funnel_cost(tree, rival->funnel, metric, at) + rival->surcharge <=
           bn_funnel_cost(tree, label->funnel, metric, at) + label->surcharge + slack;
}

/* The corridor that ends with a label and goes on to the goal. It lives in `arena`. */
BnCorridor bn_trace_labels(const BnLabel *labels, int last, const BnTreeVertex *tree, BnVec2 goal,
                           BnArena *arena);
