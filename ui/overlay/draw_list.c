/* Turns shapes into the vertices of the plugin interface. Convex polygons become triangle fans, and
 * a stroke is outlined by drawing a wider, dark one under it. */
#include "ui/overlay/draw_list.h"

#define OUTLINE_WIDTH 1.5 /* pixels of outline on each side of a stroke */

static const BnSwatch OUTLINE_SWATCH = {NULL, 14, 16, 24};

BnDrawStyle bn_solid_style(BnSwatch swatch, BnMarking marking) {
    return (BnDrawStyle){
        .face = {.colour = {swatch.red, swatch.green, swatch.blue, 240}, .marking = marking}};
}

static void clear_caption(gpointer caption) {
    g_free((char *)((BnCaption *)caption)->text);
}

BnDrawList bn_draw_list_new(void) {
    BnDrawList draw_list = {
        .triangles = g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex)),
        .lines = g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex)),
        .strokes = g_array_new(FALSE, FALSE, sizeof(BnStroke)),
        .stroke_fills = g_array_new(FALSE, FALSE, sizeof(BnStroke)),
        .captions = g_array_new(FALSE, FALSE, sizeof(BnCaption)),
    };
    g_array_set_clear_func(draw_list.captions, clear_caption);
    return draw_list;
}

void bn_draw_list_clear(BnDrawList *draw_list) {
    g_clear_pointer(&draw_list->triangles, g_array_unref);
    g_clear_pointer(&draw_list->lines, g_array_unref);
    g_clear_pointer(&draw_list->strokes, g_array_unref);
    g_clear_pointer(&draw_list->stroke_fills, g_array_unref);
    g_clear_pointer(&draw_list->captions, g_array_unref);
}

/* ---- Triangles and lines ---- */

/* At most 3. */
static void add_vertices(GArray *vertices, BnOverlayVertex vertex, const BnVec3 *at, int count) {
    if (!vertex.colour[3]) return;
    BnOverlayVertex placed[3];
    for (int i = 0; i < count; i++) {
        placed[i] = vertex;
        placed[i].at[0] = (float)at[i].x;
        placed[i].at[1] = (float)at[i].y;
        placed[i].at[2] = (float)at[i].z;
    }
    g_array_append_vals(vertices, placed, (guint)count);
}

static void add_triangle(BnDrawList *draw_list, BnDrawStyle style, BnVec3 a, BnVec3 b, BnVec3 c) {
    add_vertices(draw_list->triangles, style.face, (BnVec3[]){a, b, c}, 3);
}

void bn_draw_line(BnDrawList *draw_list, BnDrawStyle style, BnVec3 from, BnVec3 to) {
    add_vertices(draw_list->lines, style.edge, (BnVec3[]){from, to}, 2);
}

void bn_draw_face(BnDrawList *draw_list, BnDrawStyle style, const BnVec3 *points, int count) {
    for (int i = 0; i < count; i++) {
        if (i > 1) add_triangle(draw_list, style, points[0], points[i - 1], points[i]);
        bn_draw_line(draw_list, style, points[i], points[(i + 1) % count]);
    }
}

static BnVec3 corner_of(BnPolygon shape, BnField height, int index) {
    BnVec2 corner = shape.points[index % shape.count];
    return bn_with_z(corner, bn_field_at(height, corner));
}

void bn_draw_polygon(BnDrawList *draw_list, BnDrawStyle style, BnPolygon shape, BnField height) {
    BnVec3 first = corner_of(shape, height, 0), last = first;
    for (int i = 1; i < shape.count; i++) {
        BnVec3 next = corner_of(shape, height, i);
        if (i > 1) add_triangle(draw_list, style, first, last, next);
        bn_draw_line(draw_list, style, last, next);
        last = next;
    }
    bn_draw_line(draw_list, style, last, first);
}

void bn_draw_patch(BnDrawList *draw_list, BnDrawStyle style, const BnPatch *patch) {
    bn_draw_polygon(draw_list, style, patch->shape, patch->floor);
}

static BnVec3 prism_corner(BnVec3 foot, double width, int index, int n_sides) {
    double half_side = BN_PI / n_sides, angle = (2 * index + 1) * half_side;
    return bn_along3(foot, (BnVec3){cos(angle), sin(angle), 0}, width / 2 / cos(half_side));
}

void bn_draw_prism(BnDrawList *draw_list, BnDrawStyle style, BnVec3 foot, double width,
                   double height, int n_sides) {
    BnVec3 up = {0, 0, height};
    for (int i = 0; i < n_sides; i++) {
        BnVec3 a = prism_corner(foot, width, i, n_sides);
        BnVec3 b = prism_corner(foot, width, i + 1, n_sides);
        BnVec3 over_a = bn_add3(a, up), over_b = bn_add3(b, up);
        add_triangle(draw_list, style, a, b, over_b);
        add_triangle(draw_list, style, a, over_b, over_a);
        add_triangle(draw_list, style, bn_add3(foot, up), over_a, over_b);
        bn_draw_line(draw_list, style, a, b);
        bn_draw_line(draw_list, style, over_a, over_b);
        if (n_sides == 4) bn_draw_line(draw_list, style, a, over_a);
    }
}

/* ---- Strokes and captions ---- */

static void add_stroke(GArray *strokes, BnSwatch swatch, BnStrokeStyle style, double width,
                       BnVec3 from, BnVec3 to) {
    BnStroke stroke = {{(float)from.x, (float)from.y, (float)from.z},
                       {(float)to.x, (float)to.y, (float)to.z},
                       {swatch.red, swatch.green, swatch.blue, 255},
                       (float)width,
                       style};
    g_array_append_val(strokes, stroke);
}

void bn_draw_stroke(BnDrawList *draw_list, BnSwatch swatch, BnStrokeStyle style, double width,
                    BnVec3 from, BnVec3 to) {
    /* An arrowhead's width is measured across its corners, which an outline moves twice as far as
     * its sides. */
    double outline = style == BN_STROKE_ARROWHEAD ? 2 * OUTLINE_WIDTH : OUTLINE_WIDTH;
    add_stroke(draw_list->strokes, OUTLINE_SWATCH, style, width + 2 * outline, from, to);
    add_stroke(draw_list->stroke_fills, swatch, style, width, from, to);
}

void bn_draw_dot(BnDrawList *draw_list, BnSwatch swatch, double width, BnVec3 at) {
    bn_draw_stroke(draw_list, swatch, BN_STROKE_SOLID, width, at, at);
}

void bn_draw_list_next_layer(BnDrawList *draw_list) {
    g_array_append_vals(draw_list->strokes, draw_list->stroke_fills->data,
                        draw_list->stroke_fills->len);
    g_array_set_size(draw_list->stroke_fills, 0);
}

void bn_draw_outline(BnDrawList *draw_list, BnSwatch swatch, BnPolygon shape, BnField height) {
    for (int i = 0; i < shape.count; i++)
        add_stroke(draw_list->stroke_fills, swatch, BN_STROKE_SOLID, OUTLINE_WIDTH,
                   corner_of(shape, height, i), corner_of(shape, height, i + 1));
}

void bn_draw_caption(BnDrawList *draw_list, BnSwatch swatch, BnVec3 at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    BnCaption caption = {{(float)at.x, (float)at.y, (float)at.z},
                         {swatch.red, swatch.green, swatch.blue, 255},
                         g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(draw_list->captions, caption);
}

/* ---- Submitting ---- */

static const char *const NAMES[] = {"navigation.fill",    "navigation.costs",  "navigation.inside",
                                    "navigation.layers",  "navigation.report", "navigation.trail",
                                    "navigation.pointed", "navigation.route",  "navigation.crowd"};

void bn_draw_list_submit(const BnDrawList *draw_list, const BnHostConnection *editor,
                         BnOverlayId overlay) {
    if (!draw_list || !draw_list->triangles) {
        editor->view->draw(editor->host, NAMES[overlay], NULL);
        return;
    }
    g_autoptr(GArray) strokes = g_array_copy(draw_list->strokes);
    g_array_append_vals(strokes, draw_list->stroke_fills->data, draw_list->stroke_fills->len);
    BnDrawing drawing = {
        .size = sizeof drawing,
        .triangles = (const void *)draw_list->triangles->data,
        .n_triangle_vertices = draw_list->triangles->len,
        .lines = (const void *)draw_list->lines->data,
        .n_line_vertices = draw_list->lines->len,
        .strokes = (const void *)strokes->data,
        .n_strokes = strokes->len,
        .captions = (const void *)draw_list->captions->data,
        .n_captions = draw_list->captions->len,
    };
    bool is_empty = draw_list->triangles->len + draw_list->lines->len + strokes->len +
                        draw_list->captions->len ==
                    0;
    editor->view->draw(editor->host, NAMES[overlay], is_empty ? NULL : &drawing);
}

/* For an editor that cannot keep parts. */
static void submit_joined(const BnDrawPart *parts, size_t count, const BnHostConnection *editor,
                          BnOverlayId overlay) {
    g_auto(BnDrawList) all = bn_draw_list_new();
    for (size_t i = 0; i < count; i++)
        g_array_append_vals(all.triangles, parts[i].triangles->data, parts[i].triangles->len);
    bn_draw_list_submit(&all, editor, overlay);
}

void bn_draw_parts_submit(const BnDrawPart *parts, size_t count, const BnHostConnection *editor,
                          BnOverlayId overlay) {
    if (!BN_HAS_MEMBER(BnViewTable, editor->view, draw_parts)) {
        submit_joined(parts, count, editor, overlay);
        return;
    }
    BnDrawing *drawings = g_new(BnDrawing, count);
    BnDrawingPart *all = g_new(BnDrawingPart, count);
    for (size_t i = 0; i < count; i++) {
        drawings[i] = (BnDrawing){.size = sizeof *drawings,
                                  .triangles = (const void *)parts[i].triangles->data,
                                  .n_triangle_vertices = parts[i].triangles->len,
                                  .flags = parts[i].flags};
        all[i] = (BnDrawingPart){parts[i].key, parts[i].is_new ? &drawings[i] : NULL};
    }
    editor->view->draw_parts(editor->host, NAMES[overlay], all, count);
    g_free(all);
    g_free(drawings);
}
