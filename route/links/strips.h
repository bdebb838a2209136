/* A strip is a row of moves between a part of a ledge and one polygon that is no higher.
 * It is within the profile's limits, but the body may have no room for it. */
#pragma once

#include "route/links/finder.h"
#include "route/links/ledge.h"
#include "route/links/limits.h"

typedef enum BnStripKind {
    BN_STRIP_BELOW,  /* straight out from the ledge, to the nearest part of lower ground */
    BN_STRIP_ACROSS, /* square on to an open edge that faces the ledge */
    BN_STRIP_CORNER, /* one move, the shortest to such an edge */
    BN_STRIP_ASIDE, /* one move, from an end of the ledge to lower ground that lies past that end */

    BN_STRIP_SLANT, /* at a slant to such an edge, where the shortest way is of no use */
    BN_STRIP_FAN,   /* from one point of such an edge or of the ledge, to a part of the other */
} BnStripKind;

typedef enum BnWay { BN_WAY_OUT, BN_WAY_BACK, BN_N_WAYS } BnWay; /* from the ledge, or on to it */

/* A move is known by its fraction, with which all of these vary linearly. */
typedef struct BnStrip {
    BnStripKind kind;
    BnSegment top, foot;
    int top_polygon, foot_polygon;
    const BnNavPolygon *polygons[2]; /* those two */
    BnLedgeEdge top_edge;            /* in a fan, it may lie past an end of the ledge */
    BnBlockRef foot_edge;            /* if it goes over a gap */
    BnRange along;                   /* u along the ledge */
    double gaps[2];                  /* from edge to edge */
    double falls[2];                 /* from level to level */
    BnRange ways[BN_N_WAYS]; /* the fractions that are within the limits; one may be empty */
} BnStrip;

typedef BN_LIST(BnStrip) BnStrips;

/* They live in the finder's `scratch`. */
BnStrips bn_find_strips(BnLinkFinder *finder, const BnBlockResults *edges, const BnLedge *ledge);

/* Fills in the polygons, `along`, the falls and the ways of a strip over a gap. */
void bn_complete_strip(BnStrip *strip, BnLinkFinder *finder, const BnBlockResults *edges);

/* The moves in one unit direction between the two edges of such a strip. False if there are none.
 */
bool bn_strip_along(BnStrip *along, const BnStrip *strip, BnVec2 way, BnLinkFinder *finder,
                    const BnBlockResults *edges);

static inline bool bn_strip_is_over_gap(const BnStrip *strip) {
    return strip->kind != BN_STRIP_BELOW && strip->kind != BN_STRIP_ASIDE;
}

static inline bool bn_strip_has_way(const BnStrip *strip, BnWay way, double fraction) {
    BnRange part = strip->ways[way];
    return !bn_range_is_empty(part) && part.low <= fraction && fraction <= part.high;
}

/* u that its moves cover. */
static inline double bn_strip_length(const BnStrip *strip) {
    return strip->kind == BN_STRIP_FAN
               ? bn_segment_length(strip->top) + bn_segment_length(strip->foot)
               : bn_range_size(strip->along);
}

static inline bool bn_strip_has_moves(const BnStrip *strip) {
    return !bn_range_is_empty(strip->ways[BN_WAY_OUT]) ||
           !bn_range_is_empty(strip->ways[BN_WAY_BACK]);
}

static inline BnMoveType bn_strip_move_type(const BnStrip *strip, BnWay way) {
    return (BnMoveType){strip->polygons[way]->water == BN_SWIM,
                        strip->polygons[!way]->water == BN_SWIM, bn_strip_is_over_gap(strip)};
}

/* One move of a strip. */
typedef struct BnMove {
    BnLocation top, foot;
    double along; /* u along the ledge */
    double length;
} BnMove;

static inline BnMove bn_move_at(const BnStrip *strip, BnVec2 top, BnVec2 foot, double along) {
    BnVec3 from = bn_with_z(top, bn_field_at(strip->polygons[0]->height, top)),
           to = bn_with_z(foot, bn_field_at(strip->polygons[1]->height, foot));
    return (BnMove){{strip->top_polygon, from},
                    {strip->foot_polygon, to},
                    along,
                    bn_length3(bn_sub3(to, from))};
}

static inline BnMove bn_strip_move(const BnStrip *strip, double fraction) {
    return bn_move_at(strip, bn_segment_at(strip->top, fraction),
                      bn_segment_at(strip->foot, fraction),
                      bn_mix(strip->along.low, strip->along.high, fraction));
}
