/* Compares windows, and follows them back from the goal. */
#include "route/search/window.h"

/* Costs that differ by less are equal. It is more than tolerances add to the cost of a corner. */
#define TIE (4 * BN_SEARCH_TOLERANCE)

/* The cost that a link must save over walking. Links start only at sampled points, so a smaller
 * gain means nothing. */
#define MIN_LINK_GAIN 1.0

/* Along a line, the difference of the distances to two points has at most one extreme: where the
 * line through both meets it, once they are mirrored to one side. False unless that is a minimum
 * for `root`, and lies within the window. */
static bool find_best_point(const BnWindow *window, BnVec2 rival, BnVec2 *best) {
    BnVec2 along = bn_sub2(window->ends[1], window->ends[0]),
           own = bn_sub2(window->root, window->ends[0]), other = bn_sub2(rival, window->ends[0]);
    double near = fabs(bn_cross2(along, own)), far = fabs(bn_cross2(along, other));
    if (near >= far) return false;
    double fraction = (bn_dot2(along, own) * far - bn_dot2(along, other) * near) /
                      ((far - near) * bn_dot2(along, along));
    *best = bn_along2(window->ends[0], along, fraction);
    return fraction > 0 && fraction < 1;
}

bool bn_window_is_dominated(const BnWindow *window, const BnWindow *other, BnMetric metric) {
    int end = bn_window_hiding_end(other, window->ends[0]);
    if (end < 0) end = bn_window_hiding_end(other, window->ends[1]);
    BnVec2 rival = end < 0 ? other->root : other->ends[end];
    double lead = window->cost - other->cost;
    if (end >= 0) lead -= bn_metric_cost(metric, other->root, rival);
    lead += window->link ? MIN_LINK_GAIN : (end < 0 ? BN_TOL_ROUNDING * window->cost : -TIE);
    if (window->is_point) {
        /* A point sees more than a window does, so only another point can stand in for it. */
        if (!window->link && !other->is_point && end < 0) lead -= TIE;
        return lead >= bn_metric_cost(metric, rival, window->root);
    }
    BnVec2 points[3] = {window->ends[0], window->ends[1]};
    for (int i = 0; i < 2 || (i == 2 && find_best_point(window, rival, &points[2])); i++)
        if (lead + bn_metric_cost(metric, window->root, points[i]) <
            bn_metric_cost(metric, rival, points[i]))
            return false;
    return true;
}

/* Where the cheapest way from a window's root to a point of its polygon crosses it. */
static BnLeg leg_through(const BnWindow *window, BnVec2 target) {
    BnLeg leg = {.portal = window->portal,
                 .link = window->link,
                 .exit = window->link ? bn_xy(window->link->link.from) : window->root,
                 .bends = window->bends};
    if (window->is_point) {
        leg.at_corner = window->portal && !window->bends;
        return leg;
    }
    BnVec2 way = bn_sub2(target, window->root);
    double a = bn_cross2(way, bn_sub2(window->ends[0], window->root)),
           b = bn_cross2(way, bn_sub2(window->ends[1], window->root));
    leg.at_corner = a >= 0 || b <= 0;
    leg.exit = leg.at_corner ? window->ends[a < 0]
                             : bn_mix2(window->ends[0], window->ends[1], a / (a - b));
    return leg;
}

BnCorridor bn_trace_windows(const BnWindow *windows, int last, BnVec2 goal, BnArena *arena) {
    int count = 0;
    for (int i = last; i >= 0; i = windows[i].parent) count++;
    BnCorridor corridor = {BN_NEW(arena, BnLeg, count), count, count};
    BnLeg leg = {.exit = goal};
    for (int i = last; i >= 0; i = windows[i].parent) {
        leg.polygon = windows[i].polygon;
        corridor.at[--count] = leg;
        leg = leg_through(&windows[i], leg.exit);
    }
    return corridor;
}
