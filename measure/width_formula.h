/* The formula that gives the floor's width at each point of a patch. This file only evaluates
 * formulas; measure/width/make_patches.c assigns them to patches. */
#pragma once

#include "geom/polygon.h"

typedef enum BnWidthKind {
    BN_WIDTH_LINEAR,      /* constant, or between two straight edges */
    BN_WIDTH_TWO_CORNERS, /* in the gap between two corners */
    BN_WIDTH_CORNER_EDGE, /* in the gap between a corner and an edge */
} BnWidthKind;

typedef struct BnWidth {
    BnWidthKind kind;
    union {
        BnField linear;
        BnSegment gap; /* the narrowest line: from the corner to the other side */
    };
} BnWidth;

/* Degrees. A disc is held, and can grow no more, when it touches two edges from directions that are
 * this near to opposite. */
#define BN_OPPOSITE_WITHIN (40 + BN_TOL_LIMIT)

enum { BN_WIDTH_MAX_LINES = 4 };

static inline BnWidth bn_width_constant(double value) {
    return (BnWidth){.kind = BN_WIDTH_LINEAR, .linear = bn_field_constant(value)};
}

double bn_width_at(const BnWidth *width, BnVec2 point);
/* The minimum over a polygon. */
double bn_width_min(const BnWidth *width, BnPolygon shape);

/* Writes the half-planes that bound the convex region in which the width is less than `limit`, and
 * returns their number. */
int bn_width_below(const BnWidth *width, double limit, BnLine lines[BN_WIDTH_MAX_LINES]);

/* Whether formula `a` can replace `b` everywhere on a polygon. */
bool bn_widths_agree(const BnWidth *a, const BnWidth *b, BnPolygon shape);
