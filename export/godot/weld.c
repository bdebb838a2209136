/* Welds the corners of neighbouring triangles into shared vertices, by union-find. Where they
 * differ in height, as at a stair's riser, the vertex takes the upper height, and the lower edges
 * are split so that only a short ramp leaves the ground. */
#include "export/godot/godot_private.h"

typedef struct Welder {
    BnGodotMesh mesh;
    const BnExportMesh *export_mesh;
    const BnPolyMesh *poly_mesh;
    double tolerance;
    int *vertex_of;        /* for each corner */
    int (*edge_splits)[2]; /* for each half-edge, a new vertex near each end, or -1 */
    BnArena *arena;
} Welder;

static BnField height_at(const Welder *welder, int corner) {
    int face = welder->poly_mesh->polygons.at[welder->poly_mesh->corners.at[corner].polygon].face;
    return welder->export_mesh->faces.at[face].height;
}

/* The corners around a point become one vertex, which at a riser is on the upper level. */
static void weld_corners(Welder *welder) {
    const BnPolyMesh *poly_mesh = welder->poly_mesh;
    int count = poly_mesh->corners.count, *parents = BN_NEW(welder->arena, int, count);
    BnRange *heights = BN_NEW(welder->arena, BnRange, count);
    for (int i = 0; i < count; i++) {
        parents[i] = i;
        heights[i] = BN_RANGE_EMPTY;
    }
    for (int i = 0; i < count; i++) {
        int twin = poly_mesh->corners.at[i].twin;
        if (twin < 0) continue;
        int a = bn_find_root(parents, i),
            b = bn_find_root(parents, bn_corner_after(poly_mesh, twin));
        parents[MAX(a, b)] = MIN(a, b);
    }
    for (int i = 0; i < count; i++) {
        double z = bn_corner_point(welder->export_mesh, poly_mesh, i).z;
        BnRange *range = &heights[bn_find_root(parents, i)];
        *range = bn_range_hull(*range, (BnRange){z, z});
    }
    for (int i = 0; i < count; i++) {
        int root = bn_find_root(parents, i);
        welder->vertex_of[i] = root == i ? welder->mesh.vertices.count : welder->vertex_of[root];
        if (root != i) continue;
        bool is_riser = bn_range_size(heights[i]) > 2 * welder->tolerance;
        BN_PUSH(welder->arena, welder->mesh.vertices,
                bn_with_z(poly_mesh->corners.at[i].at,
                          is_riser ? heights[i].high : bn_range_middle(heights[i])));
    }
}

static double error_at(const Welder *welder, int vertex, BnField height) {
    BnVec3 at = welder->mesh.vertices.at[vertex];
    double error = fabs(at.z - bn_field_at(height, bn_xy(at)));
    return bn_at_most(error, welder->tolerance) ? 0 : error;
}

/* Splits an edge near each end that welding took off the ground, so that it ramps back at 45
 * degrees. The ramp is at least 1.5 cells long, so that Godot tells its ends apart. */
static void split_for_ramps(Welder *welder, int corner) {
    int twin = welder->poly_mesh->corners.at[corner].twin;
    BnField own = height_at(welder, corner), other = twin < 0 ? own : height_at(welder, twin);
    int ends[] = {welder->vertex_of[corner],
                  welder->vertex_of[bn_corner_after(welder->poly_mesh, corner)]};
    BnVec2 points[] = {bn_xy(welder->mesh.vertices.at[ends[0]]),
                       bn_xy(welder->mesh.vertices.at[ends[1]])};
    double errors[] = {error_at(welder, ends[0], own), error_at(welder, ends[1], own)};
    double run = bn_max(bn_max(errors[0], errors[1]), 1.5 * bn_godot_cell_size(&welder->mesh));
    double length = bn_distance2(points[0], points[1]);
    bool ramps_fit = length > run * ((errors[0] > 0) + (errors[1] > 0) + 0.5) &&
                     bn_polygon_fields_agree((BnPolygon){points, 2}, own, other,
                                             welder->tolerance + BN_TOL_LIMIT);
    for (int end = 0; end < 2; end++) {
        int split = ramps_fit && errors[end] > 0 ? welder->mesh.vertices.count : -1;
        welder->edge_splits[corner][end] = split;
        if (twin >= 0) welder->edge_splits[twin][!end] = split;
        if (split < 0) continue;
        BnVec2 at = bn_mix2(points[end], points[!end], run / length);
        BN_PUSH(welder->arena, welder->mesh.vertices,
                bn_with_z(at, (bn_field_at(own, at) + bn_field_at(other, at)) / 2));
    }
}

/* Two edges may run between the same two vertices, around a slit or either side of a sliver. Godot
 * could not tell them apart, so each but the first gets a vertex in its middle. */
static void halve_if_repeated(Welder *welder, int corner, BnInts *neighbours) {
    int from = welder->vertex_of[corner],
        to = welder->vertex_of[bn_corner_after(welder->poly_mesh, corner)];
    if (from == to || welder->edge_splits[corner][0] >= 0 || welder->edge_splits[corner][1] >= 0)
        return;
    BnInts *known = &neighbours[MIN(from, to)];
    bool is_repeated = false;
    for (int i = 0; i < known->count; i++) is_repeated |= known->at[i] == MAX(from, to);
    BN_PUSH(welder->arena, *known, MAX(from, to));
    if (!is_repeated) return;
    int twin = welder->poly_mesh->corners.at[corner].twin;
    welder->edge_splits[corner][0] = welder->mesh.vertices.count;
    if (twin >= 0) welder->edge_splits[twin][1] = welder->mesh.vertices.count;
    BnVec3 middle =
        bn_scale3(bn_add3(welder->mesh.vertices.at[from], welder->mesh.vertices.at[to]), 0.5);
    BN_PUSH(welder->arena, welder->mesh.vertices, middle);
}

static void add_triangles(Welder *welder, const BnPolyMeshPolygon *polygon) {
    enum { MAX_CORNERS = 9 };
    int vertices[MAX_CORNERS], triangles[MAX_CORNERS - 2][3], count = 0;
    BnVec2 points[MAX_CORNERS];
    bool is_off_ground[MAX_CORNERS];
    for (int i = 0; i < MAX_CORNERS; i++) {
        int corner = polygon->first + i / 3;
        int vertex = i % 3 ? welder->edge_splits[corner][i % 3 - 1] : welder->vertex_of[corner];
        if (vertex < 0) continue;
        points[count] = bn_xy(welder->mesh.vertices.at[vertex]);
        is_off_ground[count] = error_at(welder, vertex, height_at(welder, corner)) > 0;
        vertices[count++] = vertex;
    }
    bn_triangulate((BnPolygon){points, count}, is_off_ground, triangles);
    for (int i = 0; i < count - 2; i++) {
        int a = vertices[triangles[i][0]], b = vertices[triangles[i][1]],
            c = vertices[triangles[i][2]];
        if (a != b && b != c && c != a)
            BN_PUSH(welder->arena, welder->mesh.triangles,
                    (BnGodotTriangle){{a, b, c}, polygon->face});
    }
}

BnGodotMesh bn_godot_weld(const BnMeshJob *job, const BnPolyMesh *triangles) {
    int count = triangles->corners.count;
    Welder welder = {{.job = job},
                     &job->mesh,
                     triangles,
                     job->options->tolerance,
                     BN_NEW(job->arena, int, count),
                     bn_arena_alloc(job->arena, (size_t)count * sizeof(int[2])),
                     job->arena};
    BN_RESERVE(job->arena, welder.mesh.vertices, count);
    BN_RESERVE(job->arena, welder.mesh.triangles, count / 2);
    weld_corners(&welder);
    BnInts *neighbours = BN_NEW0(job->arena, BnInts, welder.mesh.vertices.count);
    for (int i = 0; i < count; i++) {
        if (triangles->corners.at[i].twin > i) continue;
        split_for_ramps(&welder, i);
        halve_if_repeated(&welder, i, neighbours);
    }
    for (int i = 0; i < triangles->polygons.count; i++)
        add_triangles(&welder, &triangles->polygons.at[i]);
    return welder.mesh;
}
