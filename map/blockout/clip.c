/* Splits a brush by copying it, and giving each copy one more face. Subtraction splits by each face
 * of the solid in turn, and deletes what lies behind them all. */
#include "map/blockout/clip.h"

#include "map/edit/id_filter.h"
#include "map/edit/write_vmf.h"

static GArray *ids_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(BnId));
}

static BnIds view_of(const GArray *ids) {
    return (BnIds){(const void *)ids->data, ids->len};
}

/* The brushes among `ids` that can be cut, in the map's order. */
static GPtrArray *brushes_among(const BnMap *map, BnIds ids) {
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    GPtrArray *brushes = g_ptr_array_new();
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities; entity++)
        for (int b = 0; b < entity->n_brushes; b++) {
            const BnBrush *brush = &entity->brushes[b];
            if (!brush->n_sheets && !brush->omitted &&
                bn_id_filter_has_brush(filter, entity, brush))
                g_ptr_array_add(brushes, (void *)brush);
        }
    return brushes;
}

/* The brush's planes and then the others. Free with g_free. */
static BnPlane *planes_with(const BnBrush *brush, const BnPlane *others, int n_others) {
    BnPlane *planes = g_new0(BnPlane, brush->n_planes + n_others);
    for (int i = 0; i < brush->n_planes + n_others; i++)
        planes[i] = i < brush->n_planes ? brush->planes[i] : others[i - brush->n_planes];
    return planes;
}

/* Whether more than a sliver of the brush lies behind all these planes. */
static bool reaches_behind(const BnBrush *brush, const BnPlane *others, int n_others) {
    BnPlane *planes = planes_with(brush, others, n_others);
    for (int i = 0; i < n_others; i++) planes[brush->n_planes + i].d -= BN_TOL_HAIRLINE;
    BnBox bounds;
    BnHullFault fault = bn_hull_bounds(planes, brush->n_planes + n_others, &bounds);
    g_free(planes);
    return fault == BN_HULL_OK;
}

static BnNewFace flipped(BnNewFace face) {
    return (BnNewFace){.plane = {bn_scale3(face.plane.n, -1), -face.plane.d},
                       .points = {face.points[2], face.points[1], face.points[0]}};
}

static int most_parallel_face(const BnBrush *brush, BnVec3 n) {
    int best = 0;
    for (int i = 1; i < brush->n_planes; i++)
        if (bn_dot3(brush->planes[i].n, n) > bn_dot3(brush->planes[best].n, n)) best = i;
    return best;
}

/* Adds the face, and removes those that it leaves with no area: compilers warn of them. */
static void write_cut(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                      const BnBrush *brush, BnNewFace face, gint64 *last_block) {
    int like = most_parallel_face(brush, face.plane.n), n_planes = brush->n_planes + 1, n_faces = 0;
    g_autofree char *texture = bn_face_texture(map, brush, like);
    BnFaceSurface surface = {.texture = texture};
    if (brush->flags) surface.flags = brush->flags[like];
    bn_write_added_face(splices, map, entity, brush, &face, surface, last_block);

    g_autofree BnPlane *planes = planes_with(brush, &face.plane, 1);
    g_autofree BnNewFace *faces = g_new(BnNewFace, n_planes);
    g_autofree int *indices = g_new(int, n_planes);
    bool *stays = g_new0(bool, n_planes);
    bn_new_faces(planes, n_planes, faces, indices, &n_faces);
    for (int i = 0; i < n_faces; i++) stays[indices[i]] = true;
    for (int i = 0; i < brush->n_planes; i++) {
        BnSpan span = bn_face_span(map, brush, i);
        if (stays[i] && brush->syntax == BN_SYNTAX_SOLID)
            bn_vmf_remove_vertices(splices, &map->text, span.start);
        if (stays[i]) continue;
        if (i + 1 < brush->n_planes) {
            bn_remove_lines(splices, &map->text, span);
            continue;
        }
        /* The new face starts with the end of this one's line, which must therefore stay. */
        uint32_t start = span.start;
        while (strchr(" \t", map->text.bytes[start - 1])) start--;
        bool follows_kept = i > 0 && stays[i - 1];
        if (follows_kept && map->text.bytes[start - 1] == '\n') start--;
        if (follows_kept && map->text.bytes[start - 1] == '\r') start--;
        bn_splices_replace(splices, (BnSpan){start, span.end});
    }
    g_free(stays);
}

static bool cut_each(BnEdit *edit, const GArray *ids, BnNewFace face, GError **error) {
    const BnMap *map = bn_edit_map(edit);
    if (ids->len == 0) return true;
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(view_of(ids));
    g_autoptr(BnSplices) splices = bn_splices_new();
    gint64 last_block = bn_serials_of(map).block;
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities; entity++)
        for (int b = 0; b < entity->n_brushes; b++)
            if (bn_id_filter_contains(filter, entity->brushes[b].id))
                write_cut(splices, map, entity, &entity->brushes[b], face, &last_block);
    return bn_edit_splice(edit, splices, error);
}

static bool split(BnEdit *edit, BnIds ids, BnNewFace face, GArray *front, GArray *back,
                  GError **error) {
    g_autoptr(GPtrArray) brushes = brushes_among(bn_edit_map(edit), ids);
    g_autoptr(GArray) crossing = ids_new(), copies = ids_new();
    BnNewFace opposite = flipped(face);
    for (guint i = 0; i < brushes->len; i++) {
        const BnBrush *brush = brushes->pdata[i];
        bool is_behind = reaches_behind(brush, &face.plane, 1);
        bool is_in_front = reaches_behind(brush, &opposite.plane, 1);
        g_array_append_val(is_in_front && !is_behind ? front : back, brush->id);
        if (is_in_front && is_behind) g_array_append_val(crossing, brush->id);
    }
    if (!bn_edit_duplicate(edit, view_of(crossing), copies, error)) return false;
    g_array_append_vals(front, copies->data, copies->len);
    return cut_each(edit, crossing, face, error) && cut_each(edit, copies, opposite, error);
}

bool bn_edit_split(BnEdit *edit, BnIds ids, const BnVec3 points[3], GArray *front, GArray *back,
                   GError **error) {
    BnNewFace face = {.points = {points[0], points[1], points[2]}};
    if (!bn_plane_through(points[0], points[1], points[2], &face.plane))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, bn_edit_map(edit)->path, 0,
                             "the points lie on one line, and so make no plane");
    g_autoptr(BnEdit) steps = bn_edit_new(bn_edit_map(edit));
    if (!split(steps, ids, face, front, back, error)) return false;
    bn_edit_append(edit, steps);
    return true;
}

bool bn_edit_subtract(BnEdit *edit, BnIds ids, const BnPlane *planes, int n_planes, GArray *pieces,
                      GError **error) {
    BnMap *map = bn_edit_map(edit);
    g_autofree BnNewFace *faces = g_new(BnNewFace, n_planes);
    int n_faces = 0;
    BnHullFault fault = bn_new_faces(planes, n_planes, faces, NULL, &n_faces);
    if (fault != BN_HULL_OK)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0, "the hole %s",
                             bn_hull_fault_text(fault));
    g_autoptr(GPtrArray) brushes = brushes_among(map, ids);
    g_autoptr(GArray) inside = ids_new();
    for (guint i = 0; i < brushes->len; i++) {
        const BnBrush *brush = brushes->pdata[i];
        if (reaches_behind(brush, planes, n_planes)) g_array_append_val(inside, brush->id);
    }
    g_autoptr(BnEdit) steps = bn_edit_new(map);
    for (int i = 0; i < n_faces && inside->len; i++) {
        g_autoptr(GArray) before = g_steal_pointer(&inside);
        inside = ids_new();
        if (!split(steps, view_of(before), faces[i], pieces, inside, error)) return false;
    }
    if (!bn_edit_delete(steps, view_of(inside), error)) return false;
    bn_edit_append(edit, steps);
    return true;
}

static bool hollow(BnEdit *edit, const BnBrush *brush, double thickness, GArray *pieces,
                   GError **error) {
    BnPlane *inner = planes_with(brush, NULL, 0);
    for (int p = 0; p < brush->n_planes; p++) inner[p].d -= thickness;
    BnBox bounds;
    bool is_done =
        bn_hull_bounds(inner, brush->n_planes, &bounds) == BN_HULL_OK
            ? bn_edit_subtract(edit, BN_ONE_ID(brush->id), inner, brush->n_planes, pieces, error)
            : bn_input_fail(error, BN_INPUT_ERROR_VALUE, bn_edit_map(edit)->path, brush->line,
                            "the brush is too small for walls of %g units", thickness);
    g_free(inner);
    return is_done;
}

bool bn_edit_hollow(BnEdit *edit, BnIds ids, double thickness, GArray *pieces, GError **error) {
    g_autoptr(GPtrArray) brushes = brushes_among(bn_edit_map(edit), ids);
    g_autoptr(BnEdit) steps = bn_edit_new(bn_edit_map(edit));
    for (guint i = 0; i < brushes->len; i++)
        if (!hollow(steps, brushes->pdata[i], thickness, pieces, error)) return false;
    bn_edit_append(edit, steps);
    return true;
}
