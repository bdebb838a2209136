/* Builds a test scene from boxes and prisms, rotated and moved by its placement, and samples its
 * ground in the coordinates in which it was drawn. */
#include "tests/measure/stage.h"

Stage stage_new(BnSceneKind world, int placement) {
    static const double turns[N_PLACEMENTS] = {0, 30, 90, 217.3};
    static const BnVec3 shifts[N_PLACEMENTS] = {
        {0, 0, 0}, {-12000.5, 7001.25, -300}, {250, -3, 1000}, {900000, -900000, 50000}};
    return (Stage){.scene = bn_scene_new(world),
                   .options = bn_measure_defaults(),
                   .turn = bn_radians(turns[placement]),
                   .shift = shifts[placement]};
}

void stage_clear(Stage *stage) {
    bn_scene_free(stage->scene);
    bn_ground_unref(stage->ground);
}

static BnVec3 turned(BnVec3 v, double radians) {
    return (BnVec3){v.x * cos(radians) - v.y * sin(radians),
                    v.x * sin(radians) + v.y * cos(radians), v.z};
}

BnVec3 stage_to_world(const Stage *stage, BnVec3 point) {
    return bn_add3(turned(point, stage->turn), stage->shift);
}

BnVec3 stage_from_world(const Stage *stage, BnVec3 point) {
    return turned(bn_sub3(point, stage->shift), -stage->turn);
}

void add_planes(Stage *stage, BnElement element, const BnPlane *planes, int n_planes) {
    g_autofree BnPlane *placed = g_new(BnPlane, n_planes);
    for (int i = 0; i < n_planes; i++) {
        double size = bn_length3(planes[i].n);
        BnVec3 n = turned(bn_scale3(planes[i].n, 1 / size), stage->turn);
        placed[i] = (BnPlane){n, planes[i].d / size + bn_dot3(n, stage->shift)};
    }
    element.planes = placed;
    element.n_planes = n_planes;
    bn_scene_add(stage->scene, &element, 0);
}

void add_box(Stage *stage, BnElement element, double x0, double y0, double z0, double x1, double y1,
             double z1) {
    BnPlane planes[6];
    bn_box_planes((BnBox){{x0, y0, z0}, {x1, y1, z1}}, planes);
    add_planes(stage, element, planes, 6);
}

void add_prism(Stage *stage, BnElement element, BnPolygon outline, BnField low, BnField high) {
    BnPlane *planes = g_new(BnPlane, outline.count + 2);
    planes[0] = (BnPlane){bn_with_z(low.gradient, -1), -low.base};
    planes[1] = (BnPlane){bn_with_z(bn_scale2(high.gradient, -1), 1), high.base};
    for (int i = 0; i < outline.count; i++) {
        BnSegment edge = bn_polygon_edge(outline, i);
        BnLine line = bn_line_left_of(edge.a, edge.b);
        planes[i + 2] = (BnPlane){bn_with_z(line.n, 0), line.d};
    }
    add_planes(stage, element, planes, outline.count + 2);
    g_free(planes);
}

void add_ramp(Stage *stage, BnElement element, BnRect rect, double bottom, double first,
              double last) {
    double pitch = (last - first) / (rect.high.y - rect.low.y);
    BnVec2 corners[4];
    add_prism(stage, element, bn_polygon_of_rect(rect, corners), bn_field_constant(bottom),
              (BnField){{0, pitch}, first - pitch * rect.low.y});
}

void add_shell(Stage *stage, BnBox air) {
    BnVec3 a = air.low, b = air.high;
    add_box(stage, WORLD, a.x - 16, a.y - 16, a.z - 16, b.x + 16, b.y + 16, a.z);
    add_box(stage, WORLD, a.x - 16, a.y - 16, b.z, b.x + 16, b.y + 16, b.z + 16);
    add_box(stage, WORLD, a.x - 16, a.y - 16, a.z, a.x, b.y + 16, b.z);
    add_box(stage, WORLD, b.x, a.y - 16, a.z, b.x + 16, b.y + 16, b.z);
    add_box(stage, WORLD, a.x, a.y - 16, a.z, b.x, a.y, b.z);
    add_box(stage, WORLD, a.x, b.y, a.z, b.x, b.y + 16, b.z);
}

void add_seed(Stage *stage, double x, double y, double z) {
    bn_scene_add_seed(stage->scene, stage_to_world(stage, (BnVec3){x, y, z}), 0);
}

BnGround *stage_ground(Stage *stage) {
    g_autoptr(GError) error = NULL;
    if (!stage->ground) stage->ground = bn_measure(stage->scene, &stage->options, &error);
    if (error) ck_abort_msg("%s", error->message);
    return stage->ground;
}

bool has_ground(Stage *stage, double x, double y, double z) {
    return bn_ground_probe(stage_ground(stage), stage_to_world(stage, (BnVec3){x, y, z}));
}

BnSample sample_at(Stage *stage, double x, double y, double z) {
    BnVec3 at = stage_to_world(stage, (BnVec3){x, y, z});
    const BnPatch *patch = bn_ground_probe(stage_ground(stage), at);
    if (!patch) ck_abort_msg("no ground at %g %g %g", x, y, z);
    BnSample sample = bn_patch_sample(patch, bn_xy(at));
    sample.z -= stage->shift.z;
    return sample;
}
