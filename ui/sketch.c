#include "ui/sketch.h"

BnSketch bn_sketch_new(void) {
    return (BnSketch){g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex)),
                      g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex))};
}

void bn_sketch_clear(BnSketch *sketch) {
    g_clear_pointer(&sketch->triangles, g_array_unref);
    g_clear_pointer(&sketch->lines, g_array_unref);
}

static void add_vertices(GArray *vertices, BnOverlayVertex vertex, const BnVec3 *at, int count) {
    for (int i = 0; vertex.colour[3] && i < count; i++) {
        vertex.at[0] = (float)at[i].x;
        vertex.at[1] = (float)at[i].y;
        vertex.at[2] = (float)at[i].z;
        g_array_append_val(vertices, vertex);
    }
}

static void add_triangle(BnSketch *sketch, BnInk ink, BnVec3 a, BnVec3 b, BnVec3 c) {
    add_vertices(sketch->triangles, ink.face, (BnVec3[]){a, b, c}, 3);
}

void bn_sketch_line(BnSketch *sketch, BnInk ink, BnVec3 from, BnVec3 to) {
    add_vertices(sketch->lines, ink.edge, (BnVec3[]){from, to}, 2);
}

void bn_sketch_patch(BnSketch *sketch, BnInk ink, const BnPatch *patch) {
    BnVec3 first = bn_patch_point(patch, 0), last = first;
    for (int i = 1; i < patch->shape.count; i++) {
        BnVec3 next = bn_patch_point(patch, i);
        if (i > 1) add_triangle(sketch, ink, first, last, next);
        bn_sketch_line(sketch, ink, last, next);
        last = next;
    }
    bn_sketch_line(sketch, ink, last, first);
}

static BnVec3 prism_corner(BnVec3 foot, double width, int index, int n_sides) {
    double half_side = BN_PI / n_sides, angle = (2 * index + 1) * half_side;
    return bn_along3(foot, (BnVec3){cos(angle), sin(angle), 0}, width / 2 / cos(half_side));
}

void bn_sketch_prism(BnSketch *sketch, BnInk ink, BnVec3 foot, double width, double height,
                     int n_sides) {
    BnVec3 up = {0, 0, height};
    for (int i = 0; i < n_sides; i++) {
        BnVec3 a = prism_corner(foot, width, i, n_sides);
        BnVec3 b = prism_corner(foot, width, i + 1, n_sides);
        BnVec3 over_a = bn_add3(a, up), over_b = bn_add3(b, up);
        add_triangle(sketch, ink, a, b, over_b);
        add_triangle(sketch, ink, a, over_b, over_a);
        add_triangle(sketch, ink, bn_add3(foot, up), over_a, over_b);
        bn_sketch_line(sketch, ink, a, b);
        bn_sketch_line(sketch, ink, over_a, over_b);
        if (n_sides == 4) bn_sketch_line(sketch, ink, a, over_a);
    }
}

void bn_sketch_show(const BnSketch *sketch, const BnEditorLink *editor, const char *overlay) {
    BnDrawing drawing = {.size = sizeof drawing};
    if (sketch && sketch->triangles) {
        drawing.triangles = (const void *)sketch->triangles->data;
        drawing.n_triangle_vertices = sketch->triangles->len;
        drawing.lines = (const void *)sketch->lines->data;
        drawing.n_line_vertices = sketch->lines->len;
    }
    bool is_empty = drawing.n_triangle_vertices + drawing.n_line_vertices == 0;
    editor->view->draw(editor->host, overlay, is_empty ? NULL : &drawing);
}
