/* A rigid transform: a rotation about the Z axis, and then a translation. */
#pragma once

#include "geom/plane.h"

typedef struct BnPose {
    double degrees; /* counter-clockwise seen from above */
    BnVec3 offset;
} BnPose;

/* The unit vector at an angle. Multiples of 90 degrees are exact, so that what is rotated by one
 * stays flush with its neighbours. */
static inline BnVec2 bn_direction_of(double degrees) {
    static const BnVec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    degrees = fmod(degrees, 360);
    if (fmod(degrees, 90) == 0) return quarters[((int)degrees / 90 + 4) % 4];
    return (BnVec2){cos(bn_radians(degrees)), sin(bn_radians(degrees))};
}

static inline bool bn_pose_is_identity(BnPose pose) {
    return pose.degrees == 0 && pose.offset.x == 0 && pose.offset.y == 0 && pose.offset.z == 0;
}

static inline BnVec3 bn_pose_rotate(BnPose pose, BnVec3 direction) {
    if (pose.degrees == 0) return direction;
    BnVec2 x = bn_direction_of(pose.degrees);
    return bn_with_z(bn_along2(bn_scale2(x, direction.x), bn_left2(x), direction.y), direction.z);
}

static inline BnVec3 bn_pose_point(BnPose pose, BnVec3 point) {
    return bn_add3(bn_pose_rotate(pose, point), pose.offset);
}

static inline BnPlane bn_pose_plane(BnPose pose, BnPlane plane) {
    BnVec3 n = bn_pose_rotate(pose, plane.n);
    return (BnPlane){n, plane.d + bn_dot3(n, pose.offset)};
}

/* The unit vector at a pitch, which is positive downwards, and a yaw. */
static inline BnVec3 bn_heading_of(double pitch, double yaw) {
    BnVec2 tilt = bn_direction_of(pitch);
    return bn_with_z(bn_scale2(bn_direction_of(yaw), tilt.x), -tilt.y);
}
