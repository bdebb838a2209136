#include "ui/overlay/draw_list.h"

#define RIM 1.5 /* pixels of outline on each side of a stroke */

static const BnSwatch RIM_LOOK = {NULL, 14, 16, 24};

BnInk bn_ink_of(BnSwatch look, BnMarking marking) {
    return (BnInk){.face = {.colour = {look.red, look.green, look.blue, 240}, .marking = marking}};
}

static void clear_caption(gpointer caption) {
    g_free((char *)((BnCaption *)caption)->text);
}

BnSketch bn_sketch_new(void) {
    BnSketch sketch = {
        .triangles = g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex)),
        .lines = g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex)),
        .strokes = g_array_new(FALSE, FALSE, sizeof(BnStroke)),
        .cores = g_array_new(FALSE, FALSE, sizeof(BnStroke)),
        .captions = g_array_new(FALSE, FALSE, sizeof(BnCaption)),
    };
    g_array_set_clear_func(sketch.captions, clear_caption);
    return sketch;
}

void bn_sketch_clear(BnSketch *sketch) {
    g_clear_pointer(&sketch->triangles, g_array_unref);
    g_clear_pointer(&sketch->lines, g_array_unref);
    g_clear_pointer(&sketch->strokes, g_array_unref);
    g_clear_pointer(&sketch->cores, g_array_unref);
    g_clear_pointer(&sketch->captions, g_array_unref);
}

/* ---- Triangles and lines ---- */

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

void bn_sketch_face(BnSketch *sketch, BnInk ink, const BnVec3 *points, int count) {
    for (int i = 0; i < count; i++) {
        if (i > 1) add_triangle(sketch, ink, points[0], points[i - 1], points[i]);
        bn_sketch_line(sketch, ink, points[i], points[(i + 1) % count]);
    }
}

static BnVec3 corner_of(BnPolygon shape, BnField height, int index) {
    BnVec2 corner = shape.points[index % shape.count];
    return bn_with_z(corner, bn_field_at(height, corner));
}

void bn_sketch_polygon(BnSketch *sketch, BnInk ink, BnPolygon shape, BnField height) {
    BnVec3 first = corner_of(shape, height, 0), last = first;
    for (int i = 1; i < shape.count; i++) {
        BnVec3 next = corner_of(shape, height, i);
        if (i > 1) add_triangle(sketch, ink, first, last, next);
        bn_sketch_line(sketch, ink, last, next);
        last = next;
    }
    bn_sketch_line(sketch, ink, last, first);
}

void bn_sketch_patch(BnSketch *sketch, BnInk ink, const BnPatch *patch) {
    bn_sketch_polygon(sketch, ink, patch->shape, patch->floor);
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

/* ---- Strokes and captions ---- */

static void add_stroke(GArray *strokes, BnSwatch look, BnStrokeStyle style, double width,
                       BnVec3 from, BnVec3 to) {
    BnStroke stroke = {{(float)from.x, (float)from.y, (float)from.z},
                       {(float)to.x, (float)to.y, (float)to.z},
                       {look.red, look.green, look.blue, 255},
                       (float)width,
                       style};
    g_array_append_val(strokes, stroke);
}

void bn_sketch_stroke(BnSketch *sketch, BnSwatch look, BnStrokeStyle style, double width,
                      BnVec3 from, BnVec3 to) {
    /* A head's width is across its corners, which move out twice as far as its sides. */
    double rim = style == BN_STROKE_ARROWHEAD ? 2 * RIM : RIM;
    add_stroke(sketch->strokes, RIM_LOOK, style, width + 2 * rim, from, to);
    add_stroke(sketch->cores, look, style, width, from, to);
}

void bn_sketch_dot(BnSketch *sketch, BnSwatch look, double width, BnVec3 at) {
    bn_sketch_stroke(sketch, look, BN_STROKE_SOLID, width, at, at);
}

void bn_sketch_next_layer(BnSketch *sketch) {
    g_array_append_vals(sketch->strokes, sketch->cores->data, sketch->cores->len);
    g_array_set_size(sketch->cores, 0);
}

void bn_sketch_outline(BnSketch *sketch, BnSwatch look, BnPolygon shape, BnField height) {
    for (int i = 0; i < shape.count; i++)
        add_stroke(sketch->cores, look, BN_STROKE_SOLID, RIM, corner_of(shape, height, i),
                   corner_of(shape, height, i + 1));
}

void bn_sketch_caption(BnSketch *sketch, BnSwatch look, BnVec3 at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    BnCaption caption = {{(float)at.x, (float)at.y, (float)at.z},
                         {look.red, look.green, look.blue, 255},
                         g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(sketch->captions, caption);
}

/* ---- Showing ---- */

void bn_sketch_show(const BnSketch *sketch, const BnEditorLink *editor, BnOverlayId overlay) {
    static const char *const names[] = {
        "navigation.fill",  "navigation.inside",  "navigation.layers", "navigation.report",
        "navigation.trail", "navigation.pointed", "navigation.route"};
    if (!sketch || !sketch->triangles) {
        editor->view->draw(editor->host, names[overlay], NULL);
        return;
    }
    g_autoptr(GArray) strokes = g_array_copy(sketch->strokes);
    g_array_append_vals(strokes, sketch->cores->data, sketch->cores->len);
    BnDrawing drawing = {
        .size = sizeof drawing,
        .triangles = (const void *)sketch->triangles->data,
        .n_triangle_vertices = sketch->triangles->len,
        .lines = (const void *)sketch->lines->data,
        .n_line_vertices = sketch->lines->len,
        .strokes = (const void *)strokes->data,
        .n_strokes = strokes->len,
        .captions = (const void *)sketch->captions->data,
        .n_captions = sketch->captions->len,
    };
    bool is_empty =
        sketch->triangles->len + sketch->lines->len + strokes->len + sketch->captions->len == 0;
    editor->view->draw(editor->host, names[overlay], is_empty ? NULL : &drawing);
}
