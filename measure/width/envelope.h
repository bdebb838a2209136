/* The largest empty discs that touch one site: a straight wall, or a corner.
 *
 * Each disc has a parameter t: the distance along the wall, or the tangent of half its angle about
 * the corner. The size at which it would touch any other edge or corner is then a quadratic in t,
 * and the largest empty disc is the lower envelope of those quadratics. The centres of these discs
 * trace the site's part of the floor's medial axis. Each site is computed alone, so there is no
 * global Voronoi diagram that one degenerate place could spoil. */
#pragma once

#include "measure/floor/floor.h"

/* A site's local coordinates. On a wall, `axis` runs along it with the floor on its left. On a
 * corner, it bisects the directions in which discs can lie. */
typedef struct BnSiteFrame {
    BnVec2 origin, axis;
    BnRange span; /* of t */
    bool is_corner;
} BnSiteFrame;

/* What stops a disc from growing: another site, or the cap that `max_width` sets. */
typedef struct BnLimit {
    BnWall *wall; /* NULL for the cap */
    BnSiteKind kind;
} BnLimit;

static inline bool bn_limit_is_corner(BnLimit limit) {
    return limit.kind != BN_SITE_RUN;
}

/* The corner, or a point of the wall. */
static inline BnVec2 bn_limit_point(BnLimit limit) {
    return limit.kind == BN_SITE_LAST_END ? limit.wall->segment.b : limit.wall->segment.a;
}

/* a t^2 + b t + c. */
typedef struct BnQuadratic {
    double a, b, c;
} BnQuadratic;

/* One piece of the envelope: an interval of t that has one limit. */
typedef struct BnArc {
    BnRange span;
    BnQuadratic size; /* the radius on a wall; -(1 + t^2) / radius on a corner */
    BnLimit limit;
} BnArc;

typedef BN_LIST(BnArc) BnArcs;

typedef struct BnEnvelope {
    BnSiteFrame frame;
    BnArcs arcs, spare; /* `arcs` cover the site's span in order; `spare` is a buffer */
    BnArena *arena;
} BnEnvelope;

typedef struct BnDisc {
    BnVec2 centre;
    double radius;
    BnVec2 foot, touch; /* where it touches the site, and the limit */
} BnDisc;

/* An envelope that only `max_radius` limits so far. */
BnEnvelope bn_envelope_start(BnSiteFrame frame, double max_radius, BnArena *arena);

/* Limits the discs in `span` by a wall, if they are in front of it, and by its reflex vertices. */
void bn_envelope_add_wall(BnEnvelope *envelope, BnWall *wall, const BnWallEnds *ends, BnRange span);

/* The smallest part of `span` that holds all discs which cross a segment from its `inward` side. */
BnRange bn_envelope_crossing(const BnEnvelope *envelope, BnSegment segment, BnVec2 inward,
                             BnRange span);

/* Joins neighbouring arcs that have the same limit, and removes spikes that rounding has left. */
void bn_envelope_merge_arcs(BnEnvelope *envelope);

/* The t of the disc whose radius to the site passes through a point, clamped to the site's span. */
double bn_site_parameter(const BnSiteFrame *frame, BnVec2 point);

BnDisc bn_arc_disc(const BnSiteFrame *frame, const BnArc *arc, double t);

/* Grows a rectangle to hold a disc's centre and both points of contact. */
static inline BnRect bn_rect_with_radii(BnRect rect, BnDisc disc) {
    return bn_rect_with(bn_rect_with(bn_rect_with(rect, disc.foot), disc.centre), disc.touch);
}

/* The part of an arc where the disc's two contacts are within BN_OPPOSITE_WITHIN of opposite. That
 * part is a neck. */
BnRange bn_arc_opposed(const BnSiteFrame *frame, const BnArc *arc);
