/* The viewport's camera. Screen positions are in pixels from the top left corner. */
#pragma once

#include <cglm/types.h>

#include "geom/vec.h"

typedef enum BnView {
    BN_VIEW_ORBIT, /* orbits its target */
    BN_VIEW_FLY,   /* first person: turns about the eye */
    BN_VIEW_TOP,   /* orthographic from above, with +Y up the screen */
    BN_VIEW_FRONT, /* orthographic along +Y */
    BN_VIEW_SIDE,  /* orthographic along -X */
} BnView;

typedef struct BnCamera {
    BnView view;
    BnVec3 target;     /* seen in the middle of the screen */
    double distance;   /* u, from the eye to the target */
    double yaw, pitch; /* degrees; yaw turns from +X to +Y, and a negative pitch looks down */
    BnVec2 screen;     /* width and height, in pixels */
    BnBox world;       /* what must lie between the near and far planes */
} BnCamera;

typedef struct BnRay {
    BnVec3 from, direction; /* `direction` has length 1 */
} BnRay;

/* A camera that frames `world`, looking down steeply enough to see the floors between the walls. */
BnCamera bn_camera_overview(BnBox world, BnVec2 screen);

static inline bool bn_camera_is_orthographic(const BnCamera *camera) {
    return camera->view >= BN_VIEW_TOP;
}

/* Each has length 1. */
typedef struct BnCameraAxes {
    BnVec3 right, up, forward;
} BnCameraAxes;

BnCameraAxes bn_camera_axes(const BnCamera *camera);
BnVec3 bn_camera_forward(const BnCamera *camera);

/* That of an orthographic camera is just outside the world. */
BnVec3 bn_camera_eye(const BnCamera *camera);
void bn_camera_matrix(const BnCamera *camera, mat4 world_to_clip);
BnRay bn_camera_ray(const BnCamera *camera, BnVec2 pixel);
BnVec2 bn_camera_project(const BnCamera *camera, BnVec3 point);
/* How many units a pixel covers at the depth of `point`. Negative behind the eye. */
double bn_camera_pixel_size(const BnCamera *camera, BnVec3 point);

/* Keeps the direction, and moves so that the points fill the screen. */
void bn_camera_frame_points(BnCamera *camera, const BnVec3 *points, int n_points);
void bn_camera_frame(BnCamera *camera, BnBox box);
void bn_camera_stand(BnCamera *camera, BnVec3 eye, double yaw, double pitch);

void bn_camera_look(BnCamera *camera, double yaw, double pitch);
void bn_camera_orbit(BnCamera *camera, double yaw, double pitch);
/* Pans so that points at the target's depth move by `pixels` on the screen. */
void bn_camera_pan(BnCamera *camera, BnVec2 pixels);
/* A factor below 1 zooms in. What is seen at `pixel` stays there. */
void bn_camera_zoom(BnCamera *camera, BnVec2 pixel, double factor);
/* `step` is x to the right, y ahead and z up. */
void bn_camera_move(BnCamera *camera, BnVec3 step);
/* Moves the target along the line of sight to the depth of `point`, without changing the image. */
void bn_camera_focus(BnCamera *camera, BnVec3 point);
