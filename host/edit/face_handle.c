/* Tests the cursor's ray against the front faces of the selected brushes, and measures its distance
 * in pixels to their silhouette edges. */
#include "host/edit/face_handle.h"

/* Pixels. Within ON_EDGE, a silhouette edge wins over the face under the cursor. Within NEAR_EDGE,
 * it is picked if there is no such face. */
enum { ON_EDGE = 5, NEAR_EDGE = 48 };

typedef struct Search {
    const BnCursor *cursor;
    BnRay ray;
    BnFaceHandle on_face, at_edge;
    double face_distance, edge_pixels;
} Search;

typedef struct Solid {
    const BnBrush *brush;
    bool is_air; /* an air brush is seen from inside */
} Solid;

static GArray *selected_solids(const BnEditor *editor) {
    GArray *solids = g_array_new(FALSE, FALSE, sizeof(Solid));
    g_autoptr(GPtrArray) entities = bn_editor_selected_entities(editor);
    for (guint i = 0; i < entities->len; i++) {
        const BnEntity *entity = entities->pdata[i];
        bool is_air = editor->map->carved && bn_game_class(editor->game, entity) == BN_CLASS_ROOM;
        for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
             brush++)
            if (!brush->n_sheets && !brush->omitted &&
                (bn_editor_is_selected(editor, entity->id) ||
                 bn_editor_is_selected(editor, brush->id)))
                g_array_append_vals(solids, &(Solid){brush, is_air}, 1);
    }
    return solids;
}

static BnFaceHandle face_handle_of(const Solid *solid, int plane, BnVec3 at) {
    return (BnFaceHandle){{solid->brush->id, plane}, solid->brush->planes[plane], at};
}

static bool is_front_facing(const Search *search, const Solid *solid, int plane) {
    const BnCamera *camera = &search->cursor->camera;
    BnPlane face = solid->brush->planes[plane];
    double towards_eye = bn_camera_is_orthographic(camera)
                             ? -bn_dot3(face.n, bn_camera_forward(camera))
                             : bn_plane_distance(face, bn_camera_eye(camera));
    return (solid->is_air ? -towards_eye : towards_eye) > BN_TOL_ON;
}

static void try_face(Search *search, const Solid *solid, int plane) {
    const BnBrush *brush = solid->brush;
    BnPlane face = brush->planes[plane];
    double distance =
        -bn_plane_distance(face, search->ray.from) / bn_dot3(face.n, search->ray.direction);
    if (!(distance > 0 && distance < search->face_distance)) return;
    BnVec3 at = bn_along3(search->ray.from, search->ray.direction, distance);
    for (int p = 0; p < brush->n_planes; p++)
        if (bn_plane_distance(brush->planes[p], at) > BN_TOL_FLUSH) return;
    search->face_distance = distance;
    search->on_face = face_handle_of(solid, plane, at);
}

static void try_edge(Search *search, const Solid *solid, int hidden, BnVec3 from, BnVec3 to) {
    const BnCamera *camera = &search->cursor->camera;
    double length = bn_length3(bn_sub3(to, from));
    BnRay edge = {from, bn_scale3(bn_sub3(to, from), 1 / length)};
    double along = bn_clamp(bn_line_closest_to_ray(edge, search->ray), 0, length);
    BnVec3 at = bn_along3(from, edge.direction, along);
    double pixels = bn_distance2(bn_camera_project(camera, at), search->cursor->pixel);
    if (bn_camera_pixel_size(camera, at) <= 0 || !(pixels < search->edge_pixels)) return;
    search->edge_pixels = pixels;
    search->at_edge = face_handle_of(solid, hidden, at);
}

static void try_solid(Search *search, const Solid *solid, BnArena *scratch) {
    BnHull hull;
    if (bn_hull_build(solid->brush->planes, solid->brush->n_planes, scratch, &hull)) return;
    for (const BnHullFace *face = hull.faces; face < hull.faces + hull.n_faces; face++) {
        if (!is_front_facing(search, solid, face->plane)) continue;
        try_face(search, solid, face->plane);
        for (int i = 0; i < face->n_points; i++)
            if (!is_front_facing(search, solid, face->neighbours[i]))
                try_edge(search, solid, face->neighbours[i], face->points[i],
                         face->points[(i + 1) % face->n_points]);
    }
}

bool bn_face_handle_find(const BnCursor *cursor, const BnEditor *editor, BnFaceHandle *handle) {
    Search search = {cursor, bn_cursor_ray(cursor), .face_distance = INFINITY,
                     .edge_pixels = NEAR_EDGE};
    g_autoptr(GArray) solids = selected_solids(editor);
    BnArena scratch = {0};
    for (guint i = 0; i < solids->len; i++) {
        try_solid(&search, &g_array_index(solids, Solid, i), &scratch);
        bn_arena_reset(&scratch);
    }
    bn_arena_free(&scratch);
    bool face_wins = search.on_face.face.brush && search.edge_pixels > ON_EDGE;
    *handle = face_wins ? search.on_face : search.at_edge;
    return handle->face.brush != 0;
}

GArray *bn_face_handle_faces(const BnFaceHandle *handle, const BnEditor *editor) {
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(BnBrushFace));
    g_autoptr(GArray) solids = selected_solids(editor);
    for (guint i = 0; i < solids->len; i++) {
        const BnBrush *brush = g_array_index(solids, Solid, i).brush;
        for (int p = 0; p < brush->n_planes; p++)
            if (bn_length3(bn_sub3(brush->planes[p].n, handle->plane.n)) < BN_TOL_PARALLEL &&
                fabs(brush->planes[p].d - handle->plane.d) < BN_TOL_FLUSH)
                g_array_append_vals(faces, &(BnBrushFace){brush->id, p}, 1);
    }
    return faces;
}

BnRenderMesh *bn_face_guide(const BnMap *map, BnBrushFace face) {
    const BnBrush *brush = NULL;
    bn_map_find(map, face.brush, &brush);
    return bn_render_mesh_of_face_guide(brush, face.plane);
}
