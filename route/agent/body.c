/* Support points, distances and Minkowski sums for a disc or a square. */
#include "route/agent/body.h"

static void set_sides(BnBody *body, int n_quarter) {
    double side = BN_PI / 2 / n_quarter;
    body->n_quarter = n_quarter;
    body->inset = cos(side / 2);
    for (int i = 0; i < 4 * n_quarter; i++)
        body->normals[i] = (BnVec2){cos((i + 0.5) * side), sin((i + 0.5) * side)};
}

/* A quarter circle gets four vertices, or five if it would be over 1% longer. For quick routes it
 * gets two, unless the agent has jumps, whose gaps are measured from the corners. */
static void set_corners(BnBody *body, const BnProfile *profile) {
    bool is_coarse = profile->quick_routes && profile->jump_distance == 0;
    body->max_turn = BN_PI / (is_coarse ? 4 : 8);
    body->max_excess = is_coarse ? 0.06 : 0.01;
    body->bulge = body->box ? 0 : 1 / cos(body->max_turn / 2) - 1;
}

BnBody bn_body_of(const BnProfile *profile) {
    BnBody body = {.box = profile->shape == BN_SHAPE_BOX,
                   .radius = bn_max(profile->width / 2 - BN_TOL_LIMIT, BN_TOL_LIMIT)};
    double half_side = acos(bn_max(1 - BN_TOL_ROUND / body.radius, 0));
    set_sides(&body, (int)bn_min(ceil(BN_PI / 4 / half_side), BN_MAX_QUARTER_SIDES));
    set_corners(&body, profile);
    return body;
}

BnBody bn_body_around(const BnBody *body, int n_quarter) {
    BnBody coarse = {.box = body->box, .radius = body->radius, .n_quarter = n_quarter, .inset = 1};
    for (int i = 0; i < 4 * n_quarter; i++)
        coarse.normals[i] =
            (BnVec2){cos(i * BN_PI / 2 / n_quarter), sin(i * BN_PI / 2 / n_quarter)};
    return coarse;
}

static double sign_of(double component) {
    return (component > BN_TOL_STRAIGHT) - (component < -BN_TOL_STRAIGHT);
}

BnVec2 bn_body_support(const BnBody *body, BnVec2 direction) {
    return bn_scale2(body->box ? (BnVec2){sign_of(direction.x), sign_of(direction.y)} : direction,
                     body->radius);
}

double bn_body_distance(const BnBody *body, BnVec2 centre, BnSegment segment, BnVec2 *touch) {
    *touch = bn_segment_nearest(segment, centre);
    if (!body->box) return bn_distance2(*touch, centre);
    /* A square first touches an end of the segment, or touches it with a corner, or with a side at
     * the nearest point. */
    BnVec2 from = bn_sub2(segment.a, centre), along = bn_sub2(segment.b, segment.a);
    double least = bn_max(fabs(touch->x - centre.x), fabs(touch->y - centre.y));
    for (int sign = -1; sign <= 1; sign += 2) {
        double slope = along.x + sign * along.y;
        if (slope == 0) continue;
        BnVec2 at = bn_along2(from, along, bn_clamp(-(from.x + sign * from.y) / slope, 0, 1));
        double distance = bn_max(fabs(at.x), fabs(at.y));
        if (distance >= least - BN_TOL_ON) continue;
        least = distance;
        *touch = bn_add2(centre, at);
    }
    return least;
}

static BnLine tangent(BnPolygon polygon, BnVec2 n, double margin) {
    return (BnLine){n, bn_polygon_range(polygon, (BnField){n, 0}).high + margin};
}

int bn_body_minkowski_sum(const BnBody *body, BnPolygon polygon, double scale, BnLine *lines) {
    int count = 0;
    for (int i = 0; i < polygon.count; i++) {
        BnSegment edge = bn_polygon_edge(polygon, i);
        if (bn_within2(edge.a, edge.b, BN_TOL_SHARED)) continue;
        BnVec2 n = bn_scale2(bn_segment_inward(edge), -1);
        lines[count++] = tangent(polygon, n, scale * bn_body_extent(body, n));
    }
    static const BnVec2 axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < (body->box ? 4 : 4 * body->n_quarter); i++)
        lines[count++] =
            body->box ? tangent(polygon, axes[i], scale * body->radius)
                      : tangent(polygon, body->normals[i], scale * body->radius * body->inset);
    return count;
}
