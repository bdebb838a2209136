/* Projection, picking rays, framing and movement for the perspective and orthographic cameras. Only
 * the matrix for OpenGL is in floats. */
#include "host/render/camera.h"

#include <cglm/cglm.h>

#define MIN_NEAR_PLANE 4.0  /* u */
#define MAX_DISTANCE 1e7    /* u: enough to see the largest legal map */
#define MAX_PITCH 89.0      /* degrees */
#define FRAMED_FRACTION 0.9 /* of the screen */
#define TAN_HALF_FOV 0.5    /* a vertical field of view of 53 degrees */

BnCameraAxes bn_camera_axes(const BnCamera *camera) {
    if (camera->view == BN_VIEW_TOP) return (BnCameraAxes){{1, 0, 0}, {0, 1, 0}, {0, 0, -1}};
    if (camera->view == BN_VIEW_FRONT) return (BnCameraAxes){{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    if (camera->view == BN_VIEW_SIDE) return (BnCameraAxes){{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}};
    double yaw = bn_radians(camera->yaw), pitch = bn_radians(camera->pitch);
    BnVec3 forward = {cos(yaw) * cos(pitch), sin(yaw) * cos(pitch), sin(pitch)};
    BnVec3 right = {sin(yaw), -cos(yaw), 0};
    return (BnCameraAxes){right, bn_cross3(right, forward), forward};
}

/* The units that one pixel covers at a depth of 1. */
static double pixel_slope(const BnCamera *camera) {
    return 2 * TAN_HALF_FOV / camera->screen.y;
}

static BnVec3 screen_offset_to_world(const BnCamera *camera, BnVec2 pixels) {
    BnCameraAxes axes = bn_camera_axes(camera);
    BnVec3 offset = bn_along3(bn_scale3(axes.right, pixels.x), axes.up, -pixels.y);
    return bn_scale3(offset, pixel_slope(camera) * camera->distance);
}

static BnVec3 unproject_at_target(const BnCamera *camera, BnVec2 pixel) {
    return bn_add3(camera->target,
                   screen_offset_to_world(camera, bn_along2(pixel, camera->screen, -0.5)));
}

BnCamera bn_camera_overview(BnBox world, BnVec2 screen) {
    BnCamera camera = {.yaw = 102, .pitch = -60, .screen = screen, .world = world};
    bn_camera_frame(&camera, world);
    return camera;
}

BnVec3 bn_camera_forward(const BnCamera *camera) {
    return bn_camera_axes(camera).forward;
}

BnVec3 bn_camera_eye(const BnCamera *camera) {
    BnVec3 forward = bn_camera_forward(camera);
    if (!bn_camera_is_orthographic(camera))
        return bn_along3(camera->target, forward, -camera->distance);
    double nearest =
        bn_min(bn_dot3(camera->world.low, forward), bn_dot3(camera->world.high, forward));
    return bn_along3(camera->target, forward,
                     nearest - 2 * MIN_NEAR_PLANE - bn_dot3(camera->target, forward));
}

static void project_to_clip(const BnCamera *camera, mat4 projection) {
    BnBox world = camera->world;
    double radius = bn_length3(bn_sub3(world.high, world.low)) / 2;
    double away = bn_length3(bn_sub3(bn_box_centre(world), bn_camera_eye(camera)));
    float far = (float)(away + 2 * radius + 4 * MIN_NEAR_PLANE);
    float aspect = (float)(camera->screen.x / camera->screen.y);
    if (bn_camera_is_orthographic(camera)) {
        float half = (float)(camera->distance * TAN_HALF_FOV);
        glm_ortho(-half * aspect, half * aspect, -half, half, 0, far, projection);
        return;
    }
    /* When the camera is far away, the near plane moves out so that depth precision is spent on the
     * level. */
    float near = (float)bn_max(bn_max(MIN_NEAR_PLANE, camera->distance / 256), (away - radius) / 2);
    glm_perspective((float)(2 * atan(TAN_HALF_FOV)), aspect, near, far + near, projection);
}

static void to_floats(BnVec3 from, vec3 to) {
    glm_vec3_copy((vec3){(float)from.x, (float)from.y, (float)from.z}, to);
}

void bn_camera_matrix(const BnCamera *camera, mat4 world_to_clip) {
    BnCameraAxes axes = bn_camera_axes(camera);
    vec3 forward, up, back;
    to_floats(axes.forward, forward);
    to_floats(axes.up, up);
    to_floats(bn_scale3(bn_camera_eye(camera), -1), back);
    mat4 view, projection;
    glm_look(GLM_VEC3_ZERO, forward, up, view);
    glm_translate(view, back);
    project_to_clip(camera, projection);
    glm_mat4_mul(projection, view, world_to_clip);
}

BnRay bn_camera_ray(const BnCamera *camera, BnVec2 pixel) {
    BnVec3 eye = bn_camera_eye(camera), through = unproject_at_target(camera, pixel);
    if (bn_camera_is_orthographic(camera))
        return (BnRay){bn_add3(eye, bn_sub3(through, camera->target)), bn_camera_forward(camera)};
    BnVec3 direction = bn_sub3(through, eye);
    return (BnRay){eye, bn_scale3(direction, 1 / bn_length3(direction))};
}

/* View space with the target as its origin: x right, y up and z away. z is 0 in an orthographic
 * view. */
static BnVec3 to_view_space(const BnCamera *camera, const BnCameraAxes *axes, BnVec3 point) {
    BnVec3 offset = bn_sub3(point, camera->target);
    return (BnVec3){bn_dot3(offset, axes->right), bn_dot3(offset, axes->up),
                    bn_camera_is_orthographic(camera) ? 0 : bn_dot3(offset, axes->forward)};
}

double bn_camera_pixel_size(const BnCamera *camera, BnVec3 point) {
    BnCameraAxes axes = bn_camera_axes(camera);
    return pixel_slope(camera) * (camera->distance + to_view_space(camera, &axes, point).z);
}

BnVec2 bn_camera_project(const BnCamera *camera, BnVec3 point) {
    BnCameraAxes axes = bn_camera_axes(camera);
    BnVec3 seen = to_view_space(camera, &axes, point);
    double unit = bn_camera_pixel_size(camera, point);
    return (BnVec2){camera->screen.x / 2 + seen.x / unit, camera->screen.y / 2 - seen.y / unit};
}

/* Slides each side of the frustum in until it touches a point. Opposite sides then meet where the
 * eye should be, and the pair that meets further back decides the distance. */
void bn_camera_frame_points(BnCamera *camera, const BnVec3 *points, int n_points) {
    BnBox bounds = BN_BOX_EMPTY;
    for (int i = 0; i < n_points; i++) bounds = bn_box_with(bounds, points[i]);
    camera->target = bn_box_centre(bounds);
    BnCameraAxes axes = bn_camera_axes(camera);
    BnVec2 slope = bn_scale2(camera->screen, FRAMED_FRACTION * pixel_slope(camera) / 2);
    BnRect sides = BN_RECT_EMPTY;
    for (int i = 0; i < n_points; i++) {
        BnVec3 seen = to_view_space(camera, &axes, points[i]);
        BnVec2 low = bn_along2(bn_xy(seen), slope, seen.z);
        BnVec2 high = bn_along2(bn_xy(seen), slope, -seen.z);
        sides = (BnRect){{bn_min(sides.low.x, low.x), bn_min(sides.low.y, low.y)},
                         {bn_max(sides.high.x, high.x), bn_max(sides.high.y, high.y)}};
    }
    BnVec2 middle = bn_mix2(sides.low, sides.high, 0.5), half = bn_sub2(sides.high, middle);
    camera->distance = bn_max(bn_max(half.x / slope.x, half.y / slope.y), MIN_NEAR_PLANE);
    camera->target = bn_along3(bn_along3(camera->target, axes.right, middle.x), axes.up, middle.y);
}

void bn_camera_frame(BnCamera *camera, BnBox box) {
    BnVec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = (BnVec3){i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                              i & 4 ? box.high.z : box.low.z};
    bn_camera_frame_points(camera, corners, 8);
}

void bn_camera_stand(BnCamera *camera, BnVec3 eye, double yaw, double pitch) {
    camera->view = BN_VIEW_FLY;
    camera->yaw = yaw;
    camera->pitch = bn_clamp(pitch, -MAX_PITCH, MAX_PITCH);
    camera->distance = 256;
    camera->target = bn_along3(eye, bn_camera_forward(camera), camera->distance);
}

void bn_camera_orbit(BnCamera *camera, double yaw, double pitch) {
    camera->yaw = fmod(camera->yaw + yaw, 360);
    camera->pitch = bn_clamp(camera->pitch + pitch, -MAX_PITCH, MAX_PITCH);
}

void bn_camera_look(BnCamera *camera, double yaw, double pitch) {
    BnVec3 eye = bn_camera_eye(camera);
    bn_camera_orbit(camera, yaw, pitch);
    camera->target = bn_along3(eye, bn_camera_forward(camera), camera->distance);
}

void bn_camera_pan(BnCamera *camera, BnVec2 pixels) {
    camera->target = bn_sub3(camera->target, screen_offset_to_world(camera, pixels));
}

void bn_camera_zoom(BnCamera *camera, BnVec2 pixel, double factor) {
    BnVec3 anchor = unproject_at_target(camera, pixel);
    camera->distance = bn_clamp(camera->distance * factor, 4 * MIN_NEAR_PLANE, MAX_DISTANCE);
    camera->target = bn_add3(camera->target, bn_sub3(anchor, unproject_at_target(camera, pixel)));
}

void bn_camera_move(BnCamera *camera, BnVec3 step) {
    BnCameraAxes axes = bn_camera_axes(camera);
    BnVec3 ahead = bn_camera_is_orthographic(camera) ? axes.up : axes.forward;
    camera->target = bn_along3(bn_along3(camera->target, axes.right, step.x), ahead, step.y);
    camera->target.z += step.z;
}

void bn_camera_focus(BnCamera *camera, BnVec3 point) {
    BnCameraAxes axes = bn_camera_axes(camera);
    double deeper = to_view_space(camera, &axes, point).z;
    deeper = bn_max(deeper, 4 * MIN_NEAR_PLANE - camera->distance);
    camera->target = bn_along3(camera->target, axes.forward, deeper);
    camera->distance += deeper;
}
