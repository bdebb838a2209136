/* A linear (affine) function of x and y, such as the height of a plane. */
#pragma once

#include "geom/vec.h"

typedef struct BnField {
    BnVec2 gradient;
    double base; /* the value at (0, 0); may be infinite if the gradient is zero */
} BnField;

static inline BnField bn_field_constant(double value) {
    return (BnField){{0, 0}, value};
}

static inline double bn_field_at(BnField field, BnVec2 point) {
    return bn_dot2(field.gradient, point) + field.base;
}

static inline BnField bn_field_sub(BnField a, BnField b) {
    return (BnField){bn_sub2(a.gradient, b.gradient), a.base - b.base};
}

static inline BnField bn_field_plus(BnField field, double amount) {
    return (BnField){field.gradient, field.base + amount};
}

static inline BnField bn_field_scaled(BnField field, double factor) {
    return (BnField){bn_scale2(field.gradient, factor), field.base * factor};
}

static inline bool bn_field_is_constant(BnField field) {
    return field.gradient.x == 0 && field.gradient.y == 0;
}
