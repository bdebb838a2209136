#include "export/godot.h"

typedef struct Welder {
    BnGodotMesh mesh;
    const BnNet *net;
    const BnNetPolygons *source;
    double tolerance;
    int *vertex_of; /* each corner */
    int (*feet)[2]; /* for each corner's edge, where a slope from either end is over, or -1 */
    BnArena *arena;
} Welder;

static BnField height_at(const Welder *welder, int corner) {
    int face = welder->source->polygons.at[welder->source->corners.at[corner].polygon].face;
    return welder->net->faces.at[face].height;
}

/* The corners around a point become one vertex, which at a riser is on the upper level. */
static void weld_corners(Welder *welder) {
    const BnNetPolygons *source = welder->source;
    int count = source->corners.count, *parents = BN_NEW(welder->arena, int, count);
    BnRange *heights = BN_NEW(welder->arena, BnRange, count);
    for (int i = 0; i < count; i++) {
        parents[i] = i;
        heights[i] = BN_RANGE_EMPTY;
    }
    for (int i = 0; i < count; i++) {
        int twin = source->corners.at[i].twin;
        if (twin < 0) continue;
        int a = bn_find_root(parents, i), b = bn_find_root(parents, bn_corner_after(source, twin));
        parents[MAX(a, b)] = MIN(a, b);
    }
    for (int i = 0; i < count; i++) {
        double z = bn_corner_point(welder->net, source, i).z;
        BnRange *range = &heights[bn_find_root(parents, i)];
        *range = bn_range_hull(*range, (BnRange){z, z});
    }
    for (int i = 0; i < count; i++) {
        int root = bn_find_root(parents, i);
        welder->vertex_of[i] = root == i ? welder->mesh.vertices.count : welder->vertex_of[root];
        if (root != i) continue;
        bool is_riser = bn_range_size(heights[i]) > 2 * welder->tolerance;
        BN_PUSH(welder->arena, welder->mesh.vertices,
                bn_with_z(source->corners.at[i].at,
                          is_riser ? heights[i].high : bn_range_middle(heights[i])));
    }
}

static double lift_of(const Welder *welder, int vertex, BnField height) {
    BnVec3 at = welder->mesh.vertices.at[vertex];
    double lift = fabs(at.z - bn_field_at(height, bn_xy(at)));
    return bn_at_most(lift, welder->tolerance) ? 0 : lift;
}

/* An edge comes down from a lifted end at 45 degrees, or over as few cells as Godot tells apart. */
static void find_feet(Welder *welder, int corner) {
    int twin = welder->source->corners.at[corner].twin;
    BnField own = height_at(welder, corner), other = twin < 0 ? own : height_at(welder, twin);
    int ends[] = {welder->vertex_of[corner],
                  welder->vertex_of[bn_corner_after(welder->source, corner)]};
    BnVec2 points[] = {bn_xy(welder->mesh.vertices.at[ends[0]]),
                       bn_xy(welder->mesh.vertices.at[ends[1]])};
    double lifts[] = {lift_of(welder, ends[0], own), lift_of(welder, ends[1], own)};
    double run = bn_max(bn_max(lifts[0], lifts[1]), 1.5 * bn_godot_cell_size(&welder->mesh));
    double length = bn_distance2(points[0], points[1]);
    bool has_room = length > run * ((lifts[0] > 0) + (lifts[1] > 0) + 0.5) &&
                    bn_polygon_fields_agree((BnPolygon){points, 2}, own, other,
                                            welder->tolerance + BN_TOL_LIMIT);
    for (int end = 0; end < 2; end++) {
        int foot = has_room && lifts[end] > 0 ? welder->mesh.vertices.count : -1;
        welder->feet[corner][end] = foot;
        if (twin >= 0) welder->feet[twin][!end] = foot;
        if (foot < 0) continue;
        BnVec2 at = bn_mix2(points[end], points[!end], run / length);
        BN_PUSH(welder->arena, welder->mesh.vertices,
                bn_with_z(at, (bn_field_at(own, at) + bn_field_at(other, at)) / 2));
    }
}

/* Two edges may run between the same two vertices, around a slit or either side of a sliver. Godot
 * could not tell them apart, so each but the first gets a vertex in its middle. */
static void halve_if_repeated(Welder *welder, int corner, BnInts *neighbours) {
    int from = welder->vertex_of[corner],
        to = welder->vertex_of[bn_corner_after(welder->source, corner)];
    if (from == to || welder->feet[corner][0] >= 0 || welder->feet[corner][1] >= 0) return;
    BnInts *known = &neighbours[MIN(from, to)];
    bool is_repeated = false;
    for (int i = 0; i < known->count; i++) is_repeated |= known->at[i] == MAX(from, to);
    BN_PUSH(welder->arena, *known, MAX(from, to));
    if (!is_repeated) return;
    int twin = welder->source->corners.at[corner].twin;
    welder->feet[corner][0] = welder->mesh.vertices.count;
    if (twin >= 0) welder->feet[twin][1] = welder->mesh.vertices.count;
    BnVec3 middle =
        bn_scale3(bn_add3(welder->mesh.vertices.at[from], welder->mesh.vertices.at[to]), 0.5);
    BN_PUSH(welder->arena, welder->mesh.vertices, middle);
}

static void add_triangles(Welder *welder, const BnNetPolygon *polygon) {
    enum { MOST = 9 };
    int vertices[MOST], triangles[MOST - 2][3], count = 0;
    BnVec2 points[MOST];
    bool is_lifted[MOST];
    for (int i = 0; i < MOST; i++) {
        int corner = polygon->first + i / 3;
        int vertex = i % 3 ? welder->feet[corner][i % 3 - 1] : welder->vertex_of[corner];
        if (vertex < 0) continue;
        points[count] = bn_xy(welder->mesh.vertices.at[vertex]);
        is_lifted[count] = lift_of(welder, vertex, height_at(welder, corner)) > 0;
        vertices[count++] = vertex;
    }
    bn_triangulate((BnPolygon){points, count}, is_lifted, triangles);
    for (int i = 0; i < count - 2; i++) {
        int a = vertices[triangles[i][0]], b = vertices[triangles[i][1]],
            c = vertices[triangles[i][2]];
        if (a != b && b != c && c != a)
            BN_PUSH(welder->arena, welder->mesh.triangles,
                    (BnGodotTriangle){{a, b, c}, polygon->face});
    }
}

BnGodotMesh bn_godot_weld(const BnMeshJob *job, const BnNetPolygons *triangles) {
    int count = triangles->corners.count;
    Welder welder = {{.job = job},
                     &job->net,
                     triangles,
                     job->options->tolerance,
                     BN_NEW(job->arena, int, count),
                     bn_arena_alloc(job->arena, (size_t)count * sizeof(int[2])),
                     job->arena};
    BN_RESERVE(job->arena, welder.mesh.vertices, count);
    weld_corners(&welder);
    BnInts *neighbours = BN_NEW0(job->arena, BnInts, welder.mesh.vertices.count);
    for (int i = 0; i < count; i++) {
        if (triangles->corners.at[i].twin > i) continue;
        find_feet(&welder, i);
        halve_if_repeated(&welder, i, neighbours);
    }
    for (int i = 0; i < triangles->polygons.count; i++)
        add_triangles(&welder, &triangles->polygons.at[i]);
    return welder.mesh;
}

/* ---- The error ---- */

typedef struct Gauge {
    const BnNet *net;
    const BnInts *sides;
    int *visitor; /* of each face: the last triangle, plus 1 */
    BnInts due;
    BnArena *arena;
} Gauge;

static BnField plane_through(const BnVec3 *points) {
    BnVec3 normal = bn_cross3(bn_sub3(points[1], points[0]), bn_sub3(points[2], points[0]));
    BnVec2 gradient = bn_scale2(bn_xy(normal), -1 / normal.z);
    return (BnField){gradient, points->z - bn_dot2(gradient, bn_xy(*points))};
}

static double error_over(const Gauge *gauge, const BnNetFace *face, BnPolygon shape,
                         BnField plane) {
    double worst = 0;
    BnArenaMark mark = bn_arena_mark(gauge->arena);
    for (int i = face->first_scrap; i >= 0; i = gauge->net->scraps.at[i].next) {
        const BnScrap *scrap = &gauge->net->scraps.at[i];
        BnPolygon common = bn_shape_within(shape, scrap->shape, gauge->arena, NULL);
        if (!common.count || bn_polygon_is_thinner(common, BN_NET_SNAP)) continue;
        BnRange apart = bn_polygon_range(common, bn_field_sub(plane, scrap->height));
        worst = bn_max(worst, bn_max(-apart.low, apart.high));
    }
    bn_arena_rewind(gauge->arena, mark);
    return worst;
}

/* Mending may have drawn it out over other faces. Following seams keeps to its own storey. */
static double error_of(Gauge *gauge, const BnGodotMesh *mesh, int index) {
    const BnGodotTriangle *triangle = &mesh->triangles.at[index];
    BnVec3 points[3];
    BnVec2 plan[3];
    for (int i = 0; i < 3; i++) {
        points[i] = mesh->vertices.at[triangle->vertices[i]];
        plan[i] = bn_xy(points[i]);
    }
    BnPolygon shape = {plan, 3};
    if (bn_polygon_is_thinner(shape, BN_NET_SNAP)) return 0;
    double worst = 0;
    gauge->due.count = 0;
    BN_PUSH(gauge->arena, gauge->due, triangle->face);
    gauge->visitor[triangle->face] = index + 1;
    for (int next = 0; next < gauge->due.count; next++) {
        int face = gauge->due.at[next];
        worst = bn_max(
            worst, error_over(gauge, &gauge->net->faces.at[face], shape, plane_through(points)));
        for (int i = 0; i < gauge->sides[face].count; i++) {
            int side = gauge->sides[face].at[i];
            const BnSeam *seam = &gauge->net->seams.at[side / 2];
            int other = seam->faces[!(side % 2)];
            if (gauge->visitor[other] == index + 1 ||
                bn_range_is_empty(bn_polygon_crossing(shape, seam->segment, BN_NET_SNAP)))
                continue;
            gauge->visitor[other] = index + 1;
            BN_PUSH(gauge->arena, gauge->due, other);
        }
    }
    return worst;
}

double bn_godot_error(const BnGodotMesh *mesh) {
    const BnNet *net = &mesh->job->net;
    BnArena *arena = mesh->job->arena;
    Gauge gauge = {net, bn_net_sides(net, arena), BN_NEW0(arena, int, net->faces.count),
                   .arena = arena};
    double worst = 0;
    for (int i = 0; i < mesh->triangles.count; i++)
        worst = bn_max(worst, error_of(&gauge, mesh, i));
    return worst;
}
