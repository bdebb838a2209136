/* Copies parts of one scene into another, and finds their bounds. */
#include "navigator/entities.h"

#include "base/work.h"
#include "geom/hull.h"

GArray *bn_scene_entities_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(BnSceneEntity));
}

BnSceneMark bn_scene_end(const BnScene *scene) {
    BnSceneContents all = bn_scene_contents(scene);
    return (BnSceneMark){all.n_elements, all.n_seeds, all.n_devices, all.n_fixtures};
}

/* Free with g_free. Without a move, they are the same to the bit. */
static BnPlane *posed_planes(const BnPlane *planes, int count, BnPose pose) {
    BnPlane *posed = g_new(BnPlane, MAX(count, 1));
    for (int i = 0; i < count; i++)
        posed[i] = bn_pose_is_identity(pose) ? planes[i] : bn_pose_plane(pose, planes[i]);
    return posed;
}

typedef struct Hull {
    const BnPlane *planes;
    int n_planes;
    BnBox bounds;
} Hull;

static void find_bounds(void *context) {
    Hull *hull = context;
    bn_hull_bounds(hull->planes, hull->n_planes, &hull->bounds);
}

BnBox bn_posed_bounds(const BnPlane *planes, int n_planes, BnPose pose) {
    g_autofree BnPlane *posed = posed_planes(planes, n_planes, pose);
    Hull hull = {.planes = posed, .n_planes = n_planes};
    if (bn_arena_try(find_bounds, &hull)) return hull.bounds;
    return (BnBox){{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};
}

BnBox bn_posed_box(BnBox box, BnPose pose) {
    BnBox posed = BN_BOX_EMPTY;
    for (int i = 0; i < 8 && !bn_box_is_empty(box); i++) {
        BnVec3 corner = {i & 1 ? box.low.x : box.high.x, i & 2 ? box.low.y : box.high.y,
                         i & 4 ? box.low.z : box.high.z};
        posed = bn_box_with(posed, bn_pose_point(pose, corner));
    }
    return posed;
}

BnBox bn_scene_bounds(const BnScene *scene, BnSceneMark start, BnSceneMark end, BnPose pose) {
    BnSceneContents all = bn_scene_contents(scene);
    BnBox bounds = BN_BOX_EMPTY;
    for (int i = start.elements; i < end.elements; i++) {
        const BnElement *element = &all.elements[i].element;
        bounds = bn_box_union(bounds, bn_posed_bounds(element->planes, element->n_planes, pose));
    }
    for (int i = start.devices; i < end.devices; i++) {
        const BnDevice *device = &all.devices[i];
        if (device->kind == BN_LINK_CUSTOM)
            bounds = bn_box_with(bn_box_with(bounds, bn_pose_point(pose, device->from)),
                                 bn_pose_point(pose, device->to));
        else
            bounds = bn_box_union(bounds, bn_posed_bounds(device->planes, device->n_planes, pose));
    }
    return bounds;
}

static void copy_element(const BnSceneCopy *copy, BnElement element) {
    if (copy->near &&
        !copy->near(bn_posed_bounds(element.planes, element.n_planes, copy->pose), copy->user))
        return;
    g_autofree BnPlane *planes = posed_planes(element.planes, element.n_planes, copy->pose);
    element.planes = planes;
    bn_scene_add(copy->to, &element, 0);
    bn_spend_ticks(30);
}

static void copy_device(const BnSceneCopy *copy, BnDevice device) {
    g_autofree BnPlane *planes = posed_planes(device.planes, device.n_planes, copy->pose);
    device.planes = planes;
    bn_device_move_points(&device, copy->pose);
    bn_scene_add_device(copy->to, &device);
}

static void copy_fixture(const BnSceneCopy *copy, BnFixture fixture) {
    g_autofree BnFixtureShape *shapes = g_new(BnFixtureShape, MAX(fixture.n_shapes, 1));
    for (int i = 0; i < fixture.n_shapes; i++) {
        shapes[i] = fixture.shapes[i];
        shapes[i].planes = posed_planes(shapes[i].planes, shapes[i].n_planes, copy->pose);
    }
    fixture.shapes = shapes;
    if (copy->without_lines) fixture.line = 0;
    bn_scene_add_fixture(copy->to, &fixture);
    for (int i = 0; i < fixture.n_shapes; i++) g_free((void *)shapes[i].planes);
}

void bn_scene_copy_part(const BnSceneCopy *copy, BnSceneMark start, BnSceneMark end) {
    BnSceneContents all = bn_scene_contents(copy->from);
    for (int i = start.elements; i < end.elements; i++) copy_element(copy, all.elements[i].element);
    if (copy->near) return;
    for (int i = start.seeds; i < end.seeds; i++)
        bn_scene_add_seed(copy->to, bn_pose_point(copy->pose, all.seeds[i]), 0);
    for (int i = start.devices; i < end.devices; i++) copy_device(copy, all.devices[i]);
    for (int i = start.fixtures; i < end.fixtures; i++) copy_fixture(copy, all.fixtures[i]);
}

void bn_scene_copy_all(const BnSceneCopy *copy, const BnSceneEntity *entities, int n_entities,
                       bool (*is_left_out)(uint64_t id, const void *user), GArray *copied) {
    BnSceneMark next = {0};
    for (int i = 0; i < n_entities; i++) {
        BnSceneEntity entity = entities[i];
        bn_scene_copy_part(copy, next, entity.start);
        next = entity.end;
        if (is_left_out && is_left_out(entity.id, copy->user)) continue;
        if (copy->without_lines) entity.line = 0;
        entity.start = bn_scene_end(copy->to);
        bn_scene_copy_part(copy, entities[i].start, next);
        entity.end = bn_scene_end(copy->to);
        entity.bounds = bn_posed_box(entity.bounds, copy->pose);
        if (!copy->near || !bn_scene_entity_is_empty(&entity)) g_array_append_val(copied, entity);
    }
    bn_scene_copy_part(copy, next, bn_scene_end(copy->from));
    BnJumpScale scale = bn_scene_contents(copy->from).jump_scale;
    if (scale.height > 0) bn_scene_set_jump_scale(copy->to, scale);
}

void bn_device_move_points(BnDevice *device, BnPose pose) {
    bool to_is_point = device->kind == BN_LINK_TELEPORT || device->kind == BN_LINK_CUSTOM;
    if (device->kind == BN_LINK_CUSTOM) device->from = bn_pose_point(pose, device->from);
    device->to = to_is_point ? bn_pose_point(pose, device->to) : bn_pose_rotate(pose, device->to);
}
