/* Makes coloured vertices from a level's surfaces, each as a triangle fan, and copies those of
 * addons' overlays. The level's colours are defined here. */
#include "host/render/render_mesh.h"

typedef struct Paint {
    BnLayer layer;
    uint8_t face[4], edge[4]; /* sRGB and opacity; nothing is added at opacity 0 */
} Paint;

/* Muted, so that what addons draw stands out. Movers and markers take the colour of their kind. */
static const Paint PAINTS[] = {
    [BN_SURFACE_STRUCTURE] = {BN_LAYER_OPAQUE, {168, 175, 190, 255}, {12, 16, 24, 110}},
    [BN_SURFACE_DETAIL] = {BN_LAYER_OPAQUE, {200, 186, 164, 255}, {24, 18, 10, 110}},
    [BN_SURFACE_MOVER] = {BN_LAYER_MOVERS, {160, 142, 210, 255}, {24, 12, 48, 255}},
    [BN_SURFACE_PROP] = {BN_LAYER_OPAQUE, {244, 226, 196, 255}, {40, 28, 12, 140}},
    [BN_SURFACE_MARKER] = {BN_LAYER_MARKERS, {0, 0, 0, 72}, {0, 0, 0, 230}},
    [BN_SURFACE_SKY] = {BN_LAYER_SKY, {58, 78, 112, 255}, {0}},
    [BN_SURFACE_WATER] = {BN_LAYER_LIQUID, {70, 140, 220, 90}, {170, 215, 255, 130}},
    [BN_SURFACE_SLIME] = {BN_LAYER_LIQUID, {130, 170, 40, 110}, {200, 230, 110, 130}},
    [BN_SURFACE_LAVA] = {BN_LAYER_LIQUID, {255, 90, 30, 140}, {255, 180, 110, 150}},
    [BN_SURFACE_CLIP] = {BN_LAYER_VOLUMES, {0}, {240, 130, 220, 90}},
    [BN_SURFACE_VOLUME] = {BN_LAYER_VOLUMES, {0}, {250, 200, 120, 70}},
};

/* Most models have no edges to outline, so their tint is stronger. */
static const Paint SELECTED_MODEL = {.face = {90, 170, 255, 140}, .edge = {255, 255, 255, 255}};
static const Paint SELECTED_BRUSH = {.face = {90, 170, 255, 56}, .edge = {255, 255, 255, 255}};
static const Paint FACE_GUIDE = {.face = {255, 110, 230, 70}, .edge = {255, 110, 230, 255}};
static const Paint BOX_GUIDE = {.edge = {255, 110, 230, 255}};

static void clear_caption(gpointer caption) {
    g_free((char *)((BnCaption *)caption)->text);
}

static BnRenderMesh *mesh_new(void) {
    BnRenderMesh *mesh = g_atomic_rc_box_new0(BnRenderMesh);
    mesh->bounds = BN_BOX_EMPTY;
    mesh->triangles = g_array_new(FALSE, FALSE, sizeof(BnVertex));
    mesh->lines = g_array_new(FALSE, FALSE, sizeof(BnVertex));
    mesh->strokes = g_array_new(FALSE, FALSE, sizeof(BnStroke));
    mesh->captions = g_array_new(FALSE, FALSE, sizeof(BnCaption));
    g_array_set_clear_func(mesh->captions, clear_caption);
    return mesh;
}

static void add_corner(GArray *vertices, const BnDrawnSurface *surface, int index,
                       const uint8_t colour[4]) {
    BnVec3 at = surface->facet.corners[index % surface->facet.count].at;
    BnVec3 normal = bn_scale3(surface->normal, INT8_MAX);
    BnVertex vertex = {
        .at = {(float)at.x, (float)at.y, (float)at.z},
        .normal = {(int8_t)lround(normal.x), (int8_t)lround(normal.y), (int8_t)lround(normal.z)},
        .marking = (uint8_t)surface->kind,
    };
    memcpy(vertex.colour, colour, sizeof vertex.colour);
    g_array_append_val(vertices, vertex);
}

static void add_surface(BnRenderMesh *mesh, const BnDrawnSurface *surface, const Paint *paint) {
    for (int i = 2; i < surface->facet.count && paint->face[3]; i++) {
        add_corner(mesh->triangles, surface, 0, paint->face);
        add_corner(mesh->triangles, surface, i - 1, paint->face);
        add_corner(mesh->triangles, surface, i, paint->face);
    }
    for (int i = 0; i < surface->facet.count && paint->edge[3]; i++) {
        if (!surface->facet.corners[i].starts_edge) continue;
        add_corner(mesh->lines, surface, i, paint->edge);
        add_corner(mesh->lines, surface, i + 1, paint->edge);
    }
}

static Paint paint_of(const BnDrawnSurface *surface) {
    Paint paint = PAINTS[surface->style];
    if (!surface->kind || (paint.layer != BN_LAYER_MOVERS && paint.layer != BN_LAYER_MARKERS))
        return paint;
    memcpy(paint.face, bn_kind_style(surface->kind)->colour, 3);
    int paler = paint.layer == BN_LAYER_MARKERS ? 40 : 0; /* per cent: thin lines need the light */
    for (int i = 0; i < 3; i++)
        paint.edge[i] = (uint8_t)(paint.face[i] + (255 - paint.face[i]) * paler / 100);
    return paint;
}

/* An arrow from the middle of the box to beyond its side, with a head that shows from any side. */
static void add_facing(BnRenderMesh *mesh, const BnMarker *marker) {
    BnVec3 ahead = marker->facing, middle = bn_box_centre(marker->box);
    if (bn_length3(ahead) == 0) return;
    BnVec3 size = bn_sub3(marker->box.high, marker->box.low);
    double length = bn_max(size.x, size.y);
    BnVec3 left =
        fabs(ahead.z) > 0.99 ? (BnVec3){0, 1, 0} : bn_with_z(bn_unit2(bn_left2(bn_xy(ahead))), 0);
    BnVec3 sides[2] = {left, bn_cross3(ahead, left)};
    BnVec3 tip = bn_along3(middle, ahead, length), neck = bn_along3(middle, ahead, 0.75 * length);
    Paint paint = paint_of(&marker->surface);
    for (int i = 0; i < 5; i++) {
        BnVec3 end = i == 4 ? middle : bn_along3(neck, sides[i / 2], length / (i % 2 ? 8 : -8));
        BnDrawnSurface line = {.facet = {(BnCorner[]){{tip, true}, {end, false}}, 2},
                               .kind = marker->surface.kind};
        add_surface(mesh, &line, &paint);
    }
}

BnRenderMesh *bn_render_mesh_of_layer(const BnLevel *level, BnLayer layer, const bool *overhead) {
    BnRenderMesh *mesh = mesh_new();
    for (int b = 0; b < level->bodies.count; b++) {
        const BnDrawnBody *body = &level->bodies.at[b];
        for (int s = body->first; s < body->first + body->count; s++) {
            BnDrawnSurface surface = level->surfaces.at[s];
            Paint paint = paint_of(&surface);
            if (paint.layer == BN_LAYER_OPAQUE && overhead && overhead[b])
                paint.layer = BN_LAYER_OVERHEAD;
            if (paint.layer == BN_LAYER_MARKERS)
                surface.normal = (BnVec3){0, 0, 0}; /* its far edges show */
            if (paint.layer == layer) add_surface(mesh, &surface, &paint);
        }
    }
    for (int m = 0; layer == BN_LAYER_MARKERS && m < level->markers.count; m++)
        add_facing(mesh, &level->markers.at[m]);
    return mesh;
}

/* The vertices get no normal, so the edges are not culled from behind. */
static void add_outlined(BnRenderMesh *mesh, BnFacet facet, const Paint *paint) {
    add_surface(mesh, &(BnDrawnSurface){.facet = facet}, paint);
}

BnRenderMesh *bn_render_mesh_of_selection(const BnLevel *subset) {
    BnRenderMesh *mesh = mesh_new();
    for (int s = 0; s < subset->surfaces.count; s++) {
        const BnDrawnSurface *surface = &subset->surfaces.at[s];
        bool is_point_entity =
            surface->style == BN_SURFACE_PROP || surface->style == BN_SURFACE_MARKER;
        add_outlined(mesh, surface->facet, is_point_entity ? &SELECTED_MODEL : &SELECTED_BRUSH);
    }
    return mesh;
}

/* Outlines the face of a convex solid on the plane with index `only`, or all faces if that is
 * negative. */
static BnRenderMesh *guide_new(const BnPlane *planes, int n_planes, int only, const Paint *paint) {
    BnRenderMesh *mesh = mesh_new();
    BnArena scratch = {0};
    BnHull hull;
    bool is_valid = bn_hull_build(planes, n_planes, &scratch, &hull) == BN_HULL_OK;
    for (int f = 0; is_valid && f < hull.n_faces; f++) {
        const BnHullFace *face = &hull.faces[f];
        BnCorner *corners = g_new(BnCorner, face->n_points);
        for (int i = 0; i < face->n_points; i++) corners[i] = (BnCorner){face->points[i], true};
        if (only < 0 || face->plane == only)
            add_outlined(mesh, (BnFacet){corners, face->n_points}, paint);
        g_free(corners);
    }
    bn_arena_free(&scratch);
    return mesh;
}

BnRenderMesh *bn_render_mesh_of_face_guide(const BnBrush *brush, int plane) {
    return guide_new(brush->planes, brush->n_planes, plane, &FACE_GUIDE);
}

BnRenderMesh *bn_render_mesh_of_box_guide(BnBox box) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    return guide_new(planes, 6, -1, &BOX_GUIDE);
}

static void set_overlay_vertices(GArray *vertices, const BnOverlayVertex *from, size_t count,
                                 bool is_marked) {
    g_array_set_size(vertices, (guint)count);
    for (size_t i = 0; i < count; i++) {
        BnVertex vertex = {.marking = is_marked && from[i].marking <= BN_MARKING_WAVES
                                          ? (uint8_t)from[i].marking
                                          : 0};
        memcpy(vertex.at, from[i].at, sizeof vertex.at);
        memcpy(vertex.colour, from[i].colour, sizeof vertex.colour);
        g_array_index(vertices, BnVertex, i) = vertex;
    }
}

static BnBox bounds_of(const GArray *vertices) {
    BnBox bounds = BN_BOX_EMPTY;
    for (guint i = 0; i < vertices->len; i++) {
        const float *at = g_array_index(vertices, BnVertex, i).at;
        if (fabsf(at[0]) + fabsf(at[1]) + fabsf(at[2]) <= BN_MAX_COORDINATE)
            bounds = bn_box_with(bounds, (BnVec3){at[0], at[1], at[2]});
    }
    return bounds;
}

static void add_captions(BnRenderMesh *mesh, const BnCaption *captions, size_t count) {
    for (size_t i = 0; i < count; i++) {
        BnCaption caption = captions[i];
        caption.text = g_utf8_make_valid(caption.text, -1);
        g_array_append_val(mesh->captions, caption);
    }
}

BnRenderMesh *bn_render_mesh_of_drawing(const BnDrawing *drawing) {
    BnRenderMesh *mesh = mesh_new();
    set_overlay_vertices(mesh->triangles, drawing->triangles, drawing->n_triangle_vertices, true);
    set_overlay_vertices(mesh->lines, drawing->lines, drawing->n_line_vertices, false);
    g_array_append_vals(mesh->strokes, drawing->strokes, (guint)drawing->n_strokes);
    add_captions(mesh, drawing->captions, drawing->n_captions);
    mesh->flags = drawing->flags;
    mesh->bounds = bounds_of(mesh->triangles);
    return mesh;
}

BnRenderMesh *bn_render_mesh_copy(const BnRenderMesh *mesh) {
    BnRenderMesh *copy = mesh_new();
    g_array_append_vals(copy->triangles, mesh->triangles->data, mesh->triangles->len);
    g_array_append_vals(copy->lines, mesh->lines->data, mesh->lines->len);
    g_array_append_vals(copy->strokes, mesh->strokes->data, mesh->strokes->len);
    add_captions(copy, (const void *)mesh->captions->data, mesh->captions->len);
    copy->bounds = mesh->bounds;
    copy->flags = mesh->flags;
    return copy;
}

BnRenderMesh *bn_render_mesh_ref(BnRenderMesh *mesh) {
    return g_atomic_rc_box_acquire(mesh);
}

static void mesh_clear(gpointer data) {
    BnRenderMesh *mesh = data;
    g_array_unref(mesh->triangles);
    g_array_unref(mesh->lines);
    g_array_unref(mesh->strokes);
    g_array_unref(mesh->captions);
}

void bn_render_mesh_unref(BnRenderMesh *mesh) {
    g_atomic_rc_box_release_full(mesh, mesh_clear);
}
