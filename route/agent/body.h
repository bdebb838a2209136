/* The outline of an agent's body from above: a disc, or an axis-aligned square. */
#pragma once

#include "geom/polygon.h"
#include "route/profile.h"

enum {
    BN_MAX_QUARTER_SIDES = 64,
    BN_BODY_MAX_LINES = BN_POLYGON_MAX_POINTS + 4 * BN_MAX_QUARTER_SIDES
};

typedef struct BnBody {
    bool box;
    double radius; /* just under half its width, so that an exact fit still leaves a polygon */
    int n_quarter; /* a disc is taken as a regular polygon with this many sides per quarter */
    double inset;  /* the distance of those sides from the centre, as a fraction of the radius */
    BnVec2 normals[4 * BN_MAX_QUARTER_SIDES]; /* of those sides, counter-clockwise from +X */
    /* Where there is room, a disc rounds a corner by fewer sides, which lie outside its circle. */
    double max_turn;   /* radians, from one of those sides to the next */
    double max_excess; /* the fraction by which they are longer than the arc */
    double bulge;      /* the fraction of the radius by which they reach further; 0 for a box */
} BnBody;

BnBody bn_body_of(const BnProfile *profile);

/* The same body, but a disc is taken as a polygon round it with so many sides per quarter. */
BnBody bn_body_around(const BnBody *body, int n_quarter);

/* How far the body extends from its centre along a direction, times that direction's length. */
static inline double bn_body_extent(const BnBody *body, BnVec2 direction) {
    return body->radius *
           (body->box ? fabs(direction.x) + fabs(direction.y) : bn_length2(direction));
}

/* u. Erosion takes nothing that is further than this, along X or Y, from a barrier with this
 * margin. */
static inline double bn_barrier_reach(const BnBody *body, double margin) {
    return margin * body->radius * (1 + body->bulge) + 2 * BN_TOL_CORNER;
}

/* The support point: the body's furthest point along a unit direction, relative to its centre. If a
 * side faces that way, the middle of that side. */
BnVec2 bn_body_support(const BnBody *body, BnVec2 direction);

/* The radius at which a body at `centre` would first touch a segment: the Euclidean distance for a
 * disc, the Chebyshev distance for a box. Sets `touch` to the point of contact. */
double bn_body_distance(const BnBody *body, BnVec2 centre, BnSegment segment, BnVec2 *touch);

/* The Minkowski sum of a polygon and the body scaled by `scale`: all centres at which the two
 * overlap. Writes its bounding lines, at most BN_BODY_MAX_LINES, and returns their number. */
int bn_body_minkowski_sum(const BnBody *body, BnPolygon polygon, double scale, BnLine *lines);
