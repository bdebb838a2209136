/* Collects a guide's vertices as an addon's drawing has them. */
#include "host/edit/guide.h"

#include "geom/hull.h"

enum { OPAQUE = 255, TINT = 40, POINT_RADIUS = 3 /* pixels */ };

BnGuide bn_guide_new(void) {
    return (BnGuide){g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex)),
                     g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex))};
}

BnRenderMesh *bn_guide_finish(BnGuide *guide) {
    g_autoptr(GArray) lines = g_steal_pointer(&guide->lines);
    g_autoptr(GArray) triangles = g_steal_pointer(&guide->triangles);
    return bn_render_mesh_of_drawing(&(BnDrawing){.size = sizeof(BnDrawing),
                                                  .triangles = (const void *)triangles->data,
                                                  .n_triangle_vertices = triangles->len,
                                                  .lines = (const void *)lines->data,
                                                  .n_line_vertices = lines->len});
}

static void add_vertex(GArray *vertices, BnVec3 at, uint8_t opacity) {
    BnOverlayVertex vertex = {{(float)at.x, (float)at.y, (float)at.z}, {255, 110, 230, opacity}, 0};
    g_array_append_val(vertices, vertex);
}

void bn_guide_add_line(BnGuide *guide, BnVec3 from, BnVec3 to) {
    add_vertex(guide->lines, from, OPAQUE);
    add_vertex(guide->lines, to, OPAQUE);
}

static void add_polygon(BnGuide *guide, const BnVec3 *points, int count) {
    for (int i = 0; i < count; i++) {
        bn_guide_add_line(guide, points[i], points[(i + 1) % count]);
        if (i < 2) continue;
        add_vertex(guide->triangles, points[0], TINT);
        add_vertex(guide->triangles, points[i - 1], TINT);
        add_vertex(guide->triangles, points[i], TINT);
    }
}

void bn_guide_add_solid(BnGuide *guide, const BnPlane *planes, int n_planes) {
    BnArena arena = {0};
    BnHull hull;
    if (bn_hull_build(planes, n_planes, &arena, &hull) == BN_HULL_OK)
        for (int f = 0; f < hull.n_faces; f++)
            add_polygon(guide, hull.faces[f].points, hull.faces[f].n_points);
    bn_arena_free(&arena);
}

void bn_guide_add_point(BnGuide *guide, const BnCamera *camera, BnVec3 at) {
    BnPlane planes[6];
    bn_box_planes(bn_box_grown((BnBox){at, at}, POINT_RADIUS * bn_camera_pixel_size(camera, at)),
                  planes);
    bn_guide_add_solid(guide, planes, 6);
}

void bn_guide_add_rectangle(BnGuide *guide, const BnCursor *cursor, BnVec2 corner) {
    BnVec2 pixels[] = {
        corner, {corner.x, cursor->pixel.y}, cursor->pixel, {cursor->pixel.x, corner.y}};
    BnVec3 points[4];
    for (int i = 0; i < 4; i++) {
        BnRay ray = bn_camera_ray(&cursor->camera, pixels[i]);
        points[i] = bn_along3(ray.from, ray.direction, cursor->camera.distance);
    }
    add_polygon(guide, points, 4);
}
