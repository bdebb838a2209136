/* Where the level is seen from. Places on screen are in pixels from the top left corner. */
#pragma once

#include <cglm/types.h>

#include "geom/vec.h"

typedef enum BnView {
    BN_VIEW_ORBIT, /* turns about its target */
    BN_VIEW_FLY,   /* turns about the eye */
    BN_VIEW_TOP,   /* a plan without perspective, with +Y up the screen */
} BnView;

typedef struct BnCamera {
    BnView view;
    BnVec3 target;     /* seen in the middle of the screen */
    double distance;   /* u, from the eye to the target */
    double yaw, pitch; /* degrees; yaw turns from +X to +Y, and a negative pitch looks down */
    BnVec2 screen;     /* width and height */
    BnBox world;       /* all that must lie within the range of depth */
} BnCamera;

typedef struct BnRay {
    BnVec3 from, direction; /* `direction` has length 1 */
} BnRay;

/* Looks down steeply enough to see the floors between the walls. */
BnCamera bn_camera_overview(BnBox world, BnVec2 screen);

BnVec3 bn_camera_eye(const BnCamera *camera);
void bn_camera_matrix(const BnCamera *camera, mat4 world_to_clip);
BnRay bn_camera_ray(const BnCamera *camera, BnVec2 pixel);
BnVec2 bn_camera_project(const BnCamera *camera, BnVec3 point);
/* How many units a pixel covers as deep as `point`. Negative behind the eye. */
double bn_camera_pixel_size(const BnCamera *camera, BnVec3 point);

/* Keeps the direction, and moves so that the points fill the screen. */
void bn_camera_frame_points(BnCamera *camera, const BnVec3 *points, int n_points);
void bn_camera_frame(BnCamera *camera, BnBox box);
void bn_camera_stand(BnCamera *camera, BnVec3 eye, double yaw, double pitch);

void bn_camera_look(BnCamera *camera, double yaw, double pitch);
void bn_camera_orbit(BnCamera *camera, double yaw, double pitch);
/* What lies as deep as the target follows the pointer. */
void bn_camera_pan(BnCamera *camera, BnVec2 pixels);
/* A factor below 1 goes nearer. What is seen at `pixel` stays there. */
void bn_camera_zoom(BnCamera *camera, BnVec2 pixel, double factor);
/* `step` is x to the right, y ahead and z up. */
void bn_camera_move(BnCamera *camera, BnVec3 step);
/* Leaves the picture as it is, and puts the target as deep as `point`. */
void bn_camera_focus(BnCamera *camera, BnVec3 point);
