/* Converts points from the map's axes and units into another program's. */
#pragma once

#include "geom/vec.h"

/* Coordinate i of a point p is scale * dot(rows[i], p). Each row is a signed unit axis. */
typedef struct BnAxes {
    BnVec3 rows[3];
    double scale;
} BnAxes;

#define BN_AXES_OF_MAP ((BnAxes){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1})
#define BN_AXES_Y_UP ((BnAxes){{{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}, 1})

/* Adding zero turns -0 into 0. */
static inline BnVec3 bn_axes_apply(const BnAxes *axes, BnVec3 point) {
    return (BnVec3){axes->scale * bn_dot3(axes->rows[0], point) + 0.0,
                    axes->scale * bn_dot3(axes->rows[1], point) + 0.0,
                    axes->scale * bn_dot3(axes->rows[2], point) + 0.0};
}

/* Whether the axes are a reflection. If so, outlines must be reversed to face the same way. */
static inline bool bn_axes_mirror(const BnAxes *axes) {
    return bn_dot3(axes->rows[0], bn_cross3(axes->rows[1], axes->rows[2])) < 0;
}
