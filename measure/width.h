/* How the floor's width varies over a patch. */
#pragma once

#include "geom/polygon.h"

typedef enum BnWidthKind {
    BN_WIDTH_EVEN,        /* constant, or between two straight edges */
    BN_WIDTH_TWO_CORNERS, /* in the gap between two corners */
    BN_WIDTH_CORNER_EDGE, /* in the gap between a corner and an edge */
} BnWidthKind;

typedef struct BnWidth {
    BnWidthKind kind;
    union {
        BnField even;
        BnSegment gap; /* from the corner to the nearest point of the other side */
    };
} BnWidth;

/* Degrees. Two edges this near to opposite hold a disc. */
#define BN_OPPOSITE_WITHIN (40 + BN_TOL_LIMIT)

enum { BN_WIDTH_MAX_LINES = 4 };

static inline BnWidth bn_width_constant(double value) {
    return (BnWidth){.kind = BN_WIDTH_EVEN, .even = bn_field_constant(value)};
}

double bn_width_at(const BnWidth *width, BnVec2 point);
double bn_width_least(const BnWidth *width, BnPolygon shape);

/* The convex region in which the width is less than `limit`, as the number of lines written. */
int bn_width_below(const BnWidth *width, double limit, BnLine lines[BN_WIDTH_MAX_LINES]);

/* Whether `a` may stand for `b` all over a shape. */
bool bn_widths_agree(const BnWidth *a, const BnWidth *b, BnPolygon shape);
