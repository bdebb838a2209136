/* Measures the greatest vertical distance between Godot's triangles and the ground. Each triangle
 * is clipped against the source polygons under it, which a breadth-first search over shared edges
 * finds. */
#include "export/godot/godot_private.h"

typedef struct ErrorSearch {
    const BnExportMesh *export_mesh;
    const BnInts *sides;
    int *visited_by; /* for each face, the last triangle to visit it, plus 1 */
    BnInts queue;
    BnArena *arena;
} ErrorSearch;

static BnField plane_through(const BnVec3 *points) {
    BnVec3 normal = bn_cross3(bn_sub3(points[1], points[0]), bn_sub3(points[2], points[0]));
    BnVec2 gradient = bn_scale2(bn_xy(normal), -1 / normal.z);
    return (BnField){gradient, points->z - bn_dot2(gradient, bn_xy(*points))};
}

static double error_over(const ErrorSearch *search, const BnExportFace *face, BnPolygon shape,
                         BnField plane) {
    double worst = 0;
    BnArenaMark mark = bn_arena_mark(search->arena);
    for (int i = face->first_source; i >= 0; i = search->export_mesh->sources.at[i].next) {
        const BnSourcePolygon *source = &search->export_mesh->sources.at[i];
        if (bn_polygon_fields_agree(shape, plane, source->height, bn_max(worst, BN_TOL_ON)))
            continue;
        BnPolygon common = bn_shape_intersection(shape, source->shape, search->arena, NULL);
        if (!common.count || bn_polygon_is_thinner(common, BN_EXPORT_SNAP)) continue;
        BnRange apart = bn_polygon_range(common, bn_field_sub(plane, source->height));
        worst = bn_max(worst, bn_max(-apart.low, apart.high));
    }
    bn_arena_rewind(search->arena, mark);
    return worst;
}

static bool holds(BnPolygon outer, BnPolygon inner) {
    for (int i = 0; i < inner.count; i++)
        if (bn_polygon_outside(outer, inner.points[i]) > BN_TOL_FLUSH) return false;
    return true;
}

/* The error of one triangle. Edge collapses may have stretched it over other faces than its own.
 * Reaching those through shared edges keeps other storeys out. */
static double error_of(ErrorSearch *search, const BnGodotMesh *mesh, int index) {
    const BnGodotTriangle *triangle = &mesh->triangles.at[index];
    BnVec3 points[3];
    BnVec2 xy[3];
    for (int i = 0; i < 3; i++) {
        points[i] = mesh->vertices.at[triangle->vertices[i]];
        xy[i] = bn_xy(points[i]);
    }
    BnPolygon shape = {xy, 3};
    if (bn_polygon_is_thinner(shape, BN_EXPORT_SNAP)) return 0;
    const BnExportFace *own = &search->export_mesh->faces.at[triangle->face];
    if (holds(own->shape, shape)) return error_over(search, own, shape, plane_through(points));
    double worst = 0;
    search->queue.count = 0;
    BN_PUSH(search->arena, search->queue, triangle->face);
    search->visited_by[triangle->face] = index + 1;
    for (int next = 0; next < search->queue.count; next++) {
        int face = search->queue.at[next];
        worst = bn_max(worst, error_over(search, &search->export_mesh->faces.at[face], shape,
                                         plane_through(points)));
        for (int i = 0; i < search->sides[face].count; i++) {
            int side = search->sides[face].at[i];
            const BnSharedEdge *shared_edge = &search->export_mesh->shared_edges.at[side / 2];
            int other = shared_edge->faces[!(side % 2)];
            if (search->visited_by[other] == index + 1 ||
                bn_range_is_empty(bn_polygon_crossing(shape, shared_edge->segment, BN_EXPORT_SNAP)))
                continue;
            search->visited_by[other] = index + 1;
            BN_PUSH(search->arena, search->queue, other);
        }
    }
    return worst;
}

double bn_godot_error(const BnGodotMesh *mesh) {
    const BnExportMesh *export_mesh = &mesh->job->mesh;
    BnArena *arena = mesh->job->arena;
    ErrorSearch search = {export_mesh, bn_export_mesh_sides(export_mesh, arena),
                          BN_NEW0(arena, int, export_mesh->faces.count), .arena = arena};
    double worst = 0;
    for (int i = 0; i < mesh->triangles.count; i++)
        worst = bn_max(worst, error_of(&search, mesh, i));
    return worst;
}
