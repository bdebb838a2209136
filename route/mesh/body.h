/* The outline of an agent's body, seen from above. */
#pragma once

#include "geom/polygon.h"
#include "route/profile.h"

enum {
    BN_MOST_QUARTER_SIDES = 64,
    BN_BODY_MAX_LINES = BN_POLYGON_MAX_POINTS + 4 * BN_MOST_QUARTER_SIDES
};

typedef struct BnBody {
    bool box;
    double radius; /* a hair under half its width, so that an exact fit leaves a lane */
    int n_quarter; /* the sides of a quarter of the polygon that stands for a disc */
    double inset;  /* how far out those sides lie, as a share of the radius */
    BnVec2 turns[4 * BN_MOST_QUARTER_SIDES]; /* their normals, counter-clockwise from +X */
} BnBody;

BnBody bn_body_of(const BnProfile *profile);

/* How far it reaches along a direction, times that direction's length. */
static inline double bn_body_reach(const BnBody *body, BnVec2 direction) {
    return body->radius *
           (body->box ? fabs(direction.x) + fabs(direction.y) : bn_length2(direction));
}

/* Its furthest point along a unit direction; the middle of a side that faces that way. */
BnVec2 bn_body_support(const BnBody *body, BnVec2 direction);

/* The point of a segment that the body, growing from `centre`, touches first; and its radius then.
 */
double bn_body_distance(const BnBody *body, BnVec2 centre, BnSegment segment, BnVec2 *touch);

/* The centres at which a body of `share` times its size meets a polygon, as a number of lines. */
int bn_body_grow(const BnBody *body, BnPolygon polygon, double share, BnLine *lines);
