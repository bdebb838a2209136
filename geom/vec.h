/* Vectors, and axis-aligned rectangles and boxes, in map units (u) with +Z up. A name that ends in
 * 2 or 3 is for that many dimensions: bn_length2 is a length, not its square. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define BN_PI 3.14159265358979323846

typedef struct BnVec2 {
    double x, y;
} BnVec2;

typedef struct BnVec3 {
    double x, y, z;
} BnVec3;

typedef struct BnRect {
    BnVec2 low, high;
} BnRect;

typedef struct BnBox {
    BnVec3 low, high;
} BnBox;

#define BN_RECT_EMPTY ((BnRect){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define BN_BOX_EMPTY ((BnBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double bn_min(double a, double b) {
    return a < b ? a : b;
}

static inline double bn_max(double a, double b) {
    return a > b ? a : b;
}

static inline double bn_clamp(double value, double low, double high) {
    return bn_min(bn_max(value, low), high);
}

static inline double bn_radians(double degrees) {
    return degrees * (BN_PI / 180);
}

static inline double bn_degrees(double radians) {
    return radians * (180 / BN_PI);
}

static inline BnVec2 bn_add2(BnVec2 a, BnVec2 b) {
    return (BnVec2){a.x + b.x, a.y + b.y};
}

static inline BnVec2 bn_sub2(BnVec2 a, BnVec2 b) {
    return (BnVec2){a.x - b.x, a.y - b.y};
}

static inline BnVec2 bn_scale2(BnVec2 a, double factor) {
    return (BnVec2){a.x * factor, a.y * factor};
}

static inline BnVec2 bn_along2(BnVec2 from, BnVec2 direction, double distance) {
    return bn_add2(from, bn_scale2(direction, distance));
}

static inline BnVec2 bn_mix2(BnVec2 a, BnVec2 b, double fraction) {
    return bn_along2(a, bn_sub2(b, a), fraction);
}

/* Rotated a quarter turn counter-clockwise. */
static inline BnVec2 bn_left2(BnVec2 a) {
    return (BnVec2){-a.y, a.x};
}

static inline double bn_dot2(BnVec2 a, BnVec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline double bn_cross2(BnVec2 a, BnVec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline double bn_length2(BnVec2 a) {
    return sqrt(bn_dot2(a, a));
}

static inline double bn_distance2(BnVec2 a, BnVec2 b) {
    return bn_length2(bn_sub2(a, b));
}

static inline BnVec2 bn_unit2(BnVec2 a) {
    return bn_scale2(a, 1 / bn_length2(a));
}

static inline BnVec2 bn_xy(BnVec3 a) {
    return (BnVec2){a.x, a.y};
}

static inline BnVec3 bn_with_z(BnVec2 a, double z) {
    return (BnVec3){a.x, a.y, z};
}

static inline BnVec3 bn_add3(BnVec3 a, BnVec3 b) {
    return (BnVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline BnVec3 bn_sub3(BnVec3 a, BnVec3 b) {
    return (BnVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline BnVec3 bn_scale3(BnVec3 a, double factor) {
    return (BnVec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline BnVec3 bn_along3(BnVec3 from, BnVec3 direction, double distance) {
    return bn_add3(from, bn_scale3(direction, distance));
}

static inline double bn_dot3(BnVec3 a, BnVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline BnVec3 bn_cross3(BnVec3 a, BnVec3 b) {
    return (BnVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double bn_length3(BnVec3 a) {
    return sqrt(bn_dot3(a, a));
}

/* Grown to hold a point. */
static inline BnRect bn_rect_with(BnRect r, BnVec2 p) {
    return (BnRect){{bn_min(r.low.x, p.x), bn_min(r.low.y, p.y)},
                    {bn_max(r.high.x, p.x), bn_max(r.high.y, p.y)}};
}

static inline BnRect bn_rect_union(BnRect a, BnRect b) {
    return (BnRect){{bn_min(a.low.x, b.low.x), bn_min(a.low.y, b.low.y)},
                    {bn_max(a.high.x, b.high.x), bn_max(a.high.y, b.high.y)}};
}

/* Their intersection, which is inside out if they do not meet. */
static inline BnRect bn_rect_common(BnRect a, BnRect b) {
    return (BnRect){{bn_max(a.low.x, b.low.x), bn_max(a.low.y, b.low.y)},
                    {bn_min(a.high.x, b.high.x), bn_min(a.high.y, b.high.y)}};
}

static inline BnRect bn_rect_grown(BnRect r, double margin) {
    return (BnRect){{r.low.x - margin, r.low.y - margin}, {r.high.x + margin, r.high.y + margin}};
}

/* Touching counts. */
static inline bool bn_rects_meet(BnRect a, BnRect b) {
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) &
           (b.low.y <= a.high.y);
}

/* Whether two rectangles share more than an edge. */
static inline bool bn_rects_overlap(BnRect a, BnRect b) {
    return (a.low.x < b.high.x) & (b.low.x < a.high.x) & (a.low.y < b.high.y) &
           (b.low.y < a.high.y);
}

static inline BnBox bn_box_with(BnBox b, BnVec3 p) {
    return (BnBox){{bn_min(b.low.x, p.x), bn_min(b.low.y, p.y), bn_min(b.low.z, p.z)},
                   {bn_max(b.high.x, p.x), bn_max(b.high.y, p.y), bn_max(b.high.z, p.z)}};
}

static inline bool bn_box_is_empty(BnBox b) {
    return b.low.x > b.high.x;
}

static inline BnBox bn_box_union(BnBox a, BnBox b) {
    return bn_box_is_empty(b) ? a : bn_box_with(bn_box_with(a, b.low), b.high);
}

static inline BnBox bn_box_moved(BnBox b, BnVec3 by) {
    return (BnBox){bn_add3(b.low, by), bn_add3(b.high, by)};
}

static inline BnBox bn_box_grown(BnBox b, double margin) {
    BnVec3 by = {margin, margin, margin};
    return (BnBox){bn_sub3(b.low, by), bn_add3(b.high, by)};
}

static inline bool bn_boxes_meet(BnBox a, BnBox b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
           b.low.y <= a.high.y && a.low.z <= b.high.z && b.low.z <= a.high.z;
}

static inline BnVec3 bn_box_nearest(BnBox b, BnVec3 p) {
    return (BnVec3){bn_clamp(p.x, b.low.x, b.high.x), bn_clamp(p.y, b.low.y, b.high.y),
                    bn_clamp(p.z, b.low.z, b.high.z)};
}

static inline BnVec3 bn_box_centre(BnBox b) {
    return bn_scale3(bn_add3(b.low, b.high), 0.5);
}

/* The middle of its bottom. */
static inline BnVec3 bn_box_feet(BnBox b) {
    return bn_with_z(bn_xy(bn_box_centre(b)), b.low.z);
}

static inline BnRect bn_box_rect(BnBox b) {
    return (BnRect){bn_xy(b.low), bn_xy(b.high)};
}
