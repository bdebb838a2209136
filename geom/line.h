/* Half-planes, segments and intervals in the XY plane. */
#pragma once

#include "geom/field.h"
#include "geom/tolerance.h"

/* A half-plane: the inside is dot(n, p) <= d. Either |n| = 1, or n = 0 for everywhere or
 * nowhere. */
typedef struct BnLine {
    BnVec2 n;
    double d;
} BnLine;

typedef struct BnSegment {
    BnVec2 a, b;
} BnSegment;

/* Empty unless low < high. */
typedef struct BnRange {
    double low, high;
} BnRange;

#define BN_RANGE_EMPTY ((BnRange){INFINITY, -INFINITY})

/* Positive outside. */
static inline double bn_line_distance(BnLine line, BnVec2 point) {
    return bn_dot2(line.n, point) - line.d;
}

static inline BnLine bn_line_flipped(BnLine line) {
    return (BnLine){{-line.n.x, -line.n.y}, -line.d};
}

/* The half-plane where the field is at most 0. */
static inline BnLine bn_line_below_zero(BnField field) {
    double steepness = bn_length2(field.gradient);
    if (steepness == 0) return (BnLine){{0, 0}, field.base <= 0 ? 1 : -1};
    return (BnLine){{field.gradient.x / steepness, field.gradient.y / steepness},
                    -field.base / steepness};
}

/* The half-plane to the left of the line from `a` to `b`. */
static inline BnLine bn_line_left_of(BnVec2 a, BnVec2 b) {
    BnVec2 right = bn_left2(bn_sub2(a, b));
    return bn_line_below_zero((BnField){right, -bn_dot2(right, a)});
}

static inline BnVec2 bn_segment_nearest(BnSegment segment, BnVec2 point) {
    BnVec2 along = bn_sub2(segment.b, segment.a);
    double projected = bn_dot2(bn_sub2(point, segment.a), along), whole = bn_dot2(along, along);
    if (projected <= 0) return segment.a;
    return projected >= whole ? segment.b : bn_along2(segment.a, along, projected / whole);
}

/* Whether two points are at most `distance` apart. */
static inline bool bn_within2(BnVec2 a, BnVec2 b, double distance) {
    BnVec2 apart = bn_sub2(a, b);
    return bn_dot2(apart, apart) <= distance * distance;
}

static inline BnRect bn_segment_rect(BnSegment segment) {
    return bn_rect_with((BnRect){segment.a, segment.a}, segment.b);
}

static inline double bn_mix(double a, double b, double fraction) {
    return a + (b - a) * fraction;
}

static inline bool bn_range_is_empty(BnRange span) {
    return !(span.low < span.high);
}

static inline double bn_range_size(BnRange span) {
    return span.high - span.low;
}

static inline double bn_range_middle(BnRange span) {
    return (span.low + span.high) / 2;
}

/* Their intersection. */
static inline BnRange bn_range_common(BnRange a, BnRange b) {
    return (BnRange){bn_max(a.low, b.low), bn_min(a.high, b.high)};
}

/* The smallest interval that holds both. To accumulate one, start from BN_RANGE_EMPTY. */
static inline BnRange bn_range_hull(BnRange a, BnRange b) {
    return (BnRange){bn_min(a.low, b.low), bn_max(a.high, b.high)};
}

static inline BnRange bn_range_between(double a, double b) {
    return (BnRange){bn_min(a, b), bn_max(a, b)};
}

static inline BnRange bn_range_grown(BnRange span, double margin) {
    return (BnRange){span.low - margin, span.high + margin};
}

static inline BnVec2 bn_segment_at(BnSegment segment, double fraction) {
    return bn_mix2(segment.a, segment.b, fraction);
}

static inline BnSegment bn_segment_part(BnSegment segment, BnRange fractions) {
    return (BnSegment){bn_segment_at(segment, fractions.low),
                       bn_segment_at(segment, fractions.high)};
}

static inline double bn_segment_length(BnSegment segment) {
    return bn_distance2(segment.a, segment.b);
}

/* Projects a point onto a segment's line: 0 at `a`, 1 at `b`, not clamped. The segment must have
 * some length. */
static inline double bn_segment_fraction(BnSegment segment, BnVec2 point) {
    BnVec2 along = bn_sub2(segment.b, segment.a);
    return bn_dot2(bn_sub2(point, segment.a), along) / bn_dot2(along, along);
}

static inline BnSegment bn_segment_reversed(BnSegment segment) {
    return (BnSegment){segment.b, segment.a};
}

/* The unit normal on its left. */
static inline BnVec2 bn_segment_inward(BnSegment segment) {
    return bn_unit2(bn_left2(bn_sub2(segment.b, segment.a)));
}

/* Clips an interval within 0 to 1 to where a linear function is at most 0. The function is `first`
 * at 0 and `last` at 1. */
static inline BnRange bn_range_below_zero(BnRange fractions, double first, double last) {
    if (first <= 0 && last <= 0) return fractions;
    if (first > 0 && last > 0) return BN_RANGE_EMPTY;
    double zero = first / (first - last);
    return bn_range_common(fractions, first > 0 ? (BnRange){zero, 1} : (BnRange){0, zero});
}

/* The part of a segment, as fractions of its length, that is inside every half-plane or within
 * `margin` of it (Cyrus-Beck clipping). */
static inline BnRange bn_segment_inside(BnSegment segment, const BnLine *lines, int n_lines,
                                        double margin) {
    BnRange fractions = {0, 1};
    for (int i = 0; i < n_lines && !bn_range_is_empty(fractions); i++)
        fractions = bn_range_below_zero(fractions, bn_line_distance(lines[i], segment.a) - margin,
                                        bn_line_distance(lines[i], segment.b) - margin);
    return fractions;
}
