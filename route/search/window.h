/* A window is the state of the search: a part of a portal edge, all of which is reached in straight
 * lines from one root. The root is the start, a reflex vertex, a point where cost or slope changes,
 * or the end of an off-mesh link. */
#pragma once

#include "route/search/corridor.h"

typedef struct BnWindow {
    BnVec2 root;
    double cost;                /* from the start to the root */
    BnVec2 ends[2];             /* right and left; both the root if it is a point */
    const BnPortalEdge *portal; /* that it lies on; or else the link that led here; or neither */
    const BnOffMeshLink *link;
    BnBlockRef polygon; /* that it looks into */
    int parent;         /* or -1 */
    int previous;       /* the window that was expanded before it in its polygon, plus 1 */
    int record;         /* where the least cost of its root is kept, plus 1; or 0 */
    bool is_point;      /* the root lies in the polygon, and sees all of it */
    bool bends;         /* see BnLeg */
    bool has_new_root;
    bool reaches[2]; /* whether each end is that of the portal edge */
} BnWindow;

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

/* The end of a window that hides a point of its polygon from the root, or -1 if neither does. */
static inline int bn_window_hiding_end(const BnWindow *window, BnVec2 point) {
    if (window->is_point) return -1;
    BnVec2 way = bn_sub2(point, window->root);
    if (bn_cross2(bn_sub2(window->ends[0], window->root), way) < 0) return 0;
    return bn_cross2(bn_sub2(window->ends[1], window->root), way) > 0 ? 1 : -1;
}

/* From the start, through a window, to a point of its polygon. */
static inline double bn_cost_through(const BnWindow *window, BnMetric metric, BnVec2 point) {
    int end = bn_window_hiding_end(window, point);
    if (end < 0) return window->cost + bn_metric_cost(metric, window->root, point);
    return window->cost + bn_metric_cost(metric, window->root, window->ends[end]) +
           bn_metric_cost(metric, window->ends[end], point);
}

/* Whether `other`, which looks into the same polygon, makes a window needless: it gets to all of it
 * more cheaply, or sees all of it and gets there as cheaply. */
bool bn_window_is_dominated(const BnWindow *window, const BnWindow *other, BnMetric metric);

/* The corridor that ends with a window and goes on to the goal. It lives in `arena`. */
BnCorridor bn_trace_windows(const BnWindow *windows, int last, BnVec2 goal, BnArena *arena);
