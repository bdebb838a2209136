/* The largest free discs that rest on one straight wall, or on one corner.
 *
 * Each disc has a parameter t: the distance along the wall, or the tangent of half its angle about
 * the corner. The size at which it would touch any other edge or corner is then a quadratic in t,
 * and the largest free disc is the lower envelope of those. Its centres trace the floor's medial
 * axis, with no global structure that one degenerate place could spoil. */
#pragma once

#include "base/arena.h"
#include "geom/line.h"

/* Where discs rest. On a wall, `axis` runs along it with the floor on its left. On a corner, it
 * points to the middle of the directions in which discs can lie. */
typedef struct BnRest {
    BnVec2 origin, axis;
    BnRange span;
    bool is_corner;
} BnRest;

typedef enum BnLimitKind { BN_LIMIT_CAP, BN_LIMIT_CORNER, BN_LIMIT_EDGE } BnLimitKind;

/* What stops a disc from growing. */
typedef struct BnLimit {
    BnLimitKind kind;
    BnVec2 point;  /* the corner, or any point of the edge */
    BnVec2 inward; /* of the edge */
} BnLimit;

typedef struct BnQuadratic {
    double a, b, c;
} BnQuadratic;

/* A stretch of t with one limit. */
typedef struct BnArc {
    BnRange span;
    BnQuadratic size; /* the radius on a wall; -(1 + t^2) / radius on a corner */
    BnLimit limit;
} BnArc;

typedef BN_LIST(BnArc) BnArcs;

typedef struct BnEnvelope {
    BnRest rest;
    BnArcs arcs, spare; /* in order, covering the rest's span */
    BnArena *arena;
} BnEnvelope;

typedef struct BnDisc {
    BnVec2 centre;
    double radius;
    BnVec2 foot, touch; /* on the rest, and on the limit */
} BnDisc;

BnEnvelope bn_envelope_start(BnRest rest, double max_radius, BnArena *arena);

/* Each limits only the discs in `span`. An edge limits those on its `inward` side. */
void bn_envelope_add_corner(BnEnvelope *envelope, BnVec2 corner, BnRange span);
void bn_envelope_add_edge(BnEnvelope *envelope, BnSegment edge, BnVec2 inward, BnRange span);

/* The least part of `span` that holds all discs which cross a segment from its `inward` side. */
BnRange bn_envelope_crossing(const BnEnvelope *envelope, BnSegment segment, BnVec2 inward,
                             BnRange span);

/* Joins neighbouring arcs that have the same limit. */
void bn_envelope_tidy(BnEnvelope *envelope);

/* The parameter of the disc whose radius from the rest passes through a point. */
double bn_rest_parameter(const BnRest *rest, BnVec2 point);

BnDisc bn_arc_disc(const BnRest *rest, const BnArc *arc, double t);

static inline BnRect bn_rect_with_radii(BnRect rect, BnDisc disc) {
    return bn_rect_with(bn_rect_with(bn_rect_with(rect, disc.foot), disc.centre), disc.touch);
}

/* The part of an arc where the rest and the limit are within BN_OPPOSITE_WITHIN of opposite. */
BnRange bn_arc_opposed(const BnRest *rest, const BnArc *arc);
