/* Turns the export mesh's faces into polygons with one neighbour for each edge, as engines need.
 * Each face's outline gets a corner at both ends of every shared edge, which removes T-junctions.
 * Ear clipping then cuts it down to the allowed number of corners, and the half-edges are
 * paired. */
#include "export/mesh/mesh.h"

/* u. How far a link's end is moved into its polygon. */
#define INSET 0.25

/* A side of a shared edge, or a corner, on a face's outline. `position` is the index of the
 * outline's edge plus the fraction along it. */
typedef struct OutlineItem {
    double position;
    BnSegment segment;
    int side; /* -1 for a corner */
} OutlineItem;

/* Until find_twins runs, a corner's `twin` holds a side number: the two sides of a shared edge, or
 * of an ear's cut, are 2n and 2n + 1. */
typedef struct Tracer {
    const BnExportMesh *mesh;
    int max_vertices;
    BnPolyMesh poly_mesh;
    int n_sides;
    BN_LIST(OutlineItem) items;
    BN_LIST(BnPolyMeshCorner) outline;
    BN_LIST(BnVec2) points;
    BnArena *arena;
} Tracer;

/* Where a segment lies on an outline, as in OutlineItem. Direction counts as well as distance, to
 * tell a sliver's two long edges apart. */
static double position_of(BnPolygon shape, BnSegment segment) {
    BnVec2 middle = bn_segment_at(segment, 0.5), way = bn_unit2(bn_sub2(segment.b, segment.a));
    double position = 0, least = INFINITY;
    for (int i = 0; i < shape.count; i++) {
        BnSegment edge = bn_polygon_edge(shape, i);
        double mismatch = bn_distance2(bn_segment_nearest(edge, middle), middle) +
                          BN_TOL_EDGE * bn_distance2(bn_unit2(bn_sub2(edge.b, edge.a)), way);
        if (!(mismatch < least)) continue;
        least = mismatch;
        position =
            i + bn_clamp(bn_segment_fraction(edge, middle), BN_TOL_ROUNDING, 1 - BN_TOL_ROUNDING);
    }
    return position;
}

static int by_position(const void *first, const void *second) {
    const OutlineItem *a = first, *b = second;
    return a->position != b->position ? BN_COMPARE(a->position, b->position) : a->side - b->side;
}

static void list_outline_items(Tracer *tracer, BnPolygon shape, BnInts sides) {
    tracer->items.count = 0;
    for (int i = 0; i < sides.count; i++) {
        BnSegment segment =
            bn_shared_edge_side(&tracer->mesh->shared_edges.at[sides.at[i] / 2], sides.at[i] % 2);
        BN_PUSH(tracer->arena, tracer->items,
                (OutlineItem){position_of(shape, segment), segment, sides.at[i]});
    }
    for (int i = 0; i < shape.count; i++) {
        BnVec2 at = shape.points[i];
        bool is_on_shared_edge = false;
        for (int k = 0; k < sides.count && !is_on_shared_edge; k++)
            is_on_shared_edge =
                bn_within2(bn_segment_nearest(tracer->items.at[k].segment, at), at, BN_EXPORT_SNAP);
        if (!is_on_shared_edge)
            BN_PUSH(tracer->arena, tracer->items, (OutlineItem){i, {at, at}, -1});
    }
    BN_SORT(tracer->items, by_position);
}

/* Each shared edge becomes one edge, however short, and boundary edges fill the gaps between them.
 */
static void trace_outline(Tracer *tracer) {
    int count = tracer->items.count;
    tracer->outline.count = 0;
    for (int i = 0; i < count; i++) {
        const OutlineItem *item = &tracer->items.at[i], *next = &tracer->items.at[(i + 1) % count];
        if (item->side >= 0)
            BN_PUSH(tracer->arena, tracer->outline,
                    (BnPolyMeshCorner){item->segment.a, 0, item->side});
        if (!bn_within2(item->segment.b, next->segment.a, BN_EXPORT_SNAP))
            BN_PUSH(tracer->arena, tracer->outline, (BnPolyMeshCorner){item->segment.b, 0, -1});
    }
    /* A sliver between two shared edges has too few corners for a polygon. */
    while (tracer->outline.count < 3)
        BN_PUSH(tracer->arena, tracer->outline,
                (BnPolyMeshCorner){tracer->items.at[count - 1].segment.b, 0, -1});
}

static void add_polygon(Tracer *tracer, int face, BnEar ear) {
    BnPolyMesh *poly_mesh = &tracer->poly_mesh;
    BnPolyMeshPolygon polygon = {poly_mesh->corners.count, ear.count, face};
    for (int i = 0; i < ear.count; i++) {
        BnPolyMeshCorner corner = tracer->outline.at[(ear.first + i) % tracer->outline.count];
        corner.polygon = poly_mesh->polygons.count;
        BN_PUSH(tracer->arena, poly_mesh->corners, corner);
    }
    BN_PUSH(tracer->arena, poly_mesh->polygons, polygon);
}

static void cut_ear(Tracer *tracer, int face) {
    BnPolyMeshCorner *outline = tracer->outline.at;
    int count = tracer->outline.count, kept = 0;
    tracer->points.count = 0;
    for (int i = 0; i < count; i++) BN_PUSH(tracer->arena, tracer->points, outline[i].at);
    BnEar ear = bn_best_ear((BnPolygon){tracer->points.at, count}, tracer->max_vertices, NULL);
    add_polygon(tracer, face, ear);
    tracer->poly_mesh.corners.at[tracer->poly_mesh.corners.count - 1].twin = tracer->n_sides++;
    outline[ear.first].twin = tracer->n_sides++;
    for (int i = 0; i < count; i++) {
        int along = (i - ear.first + count) % count;
        if (along == 0 || along >= ear.count - 1) outline[kept++] = outline[i];
    }
    tracer->outline.count = kept;
}

static void find_twins(Tracer *tracer) {
    BnPolyMeshCorner *corners = tracer->poly_mesh.corners.at;
    int *of_side = BN_NEW(tracer->arena, int, tracer->n_sides);
    for (int i = 0; i < tracer->poly_mesh.corners.count; i++)
        if (corners[i].twin >= 0) of_side[corners[i].twin] = i;
    for (int i = 0; i < tracer->poly_mesh.corners.count; i++)
        if (corners[i].twin >= 0) corners[i].twin = of_side[corners[i].twin ^ 1];
}

BnPolyMesh bn_poly_mesh_build(const BnExportMesh *mesh, int max_vertices, BnArena *arena) {
    Tracer tracer = {mesh, max_vertices, .n_sides = 2 * mesh->shared_edges.count, .arena = arena};
    const BnInts *sides = bn_export_mesh_sides(mesh, arena);
    tracer.poly_mesh.first_of_face = BN_NEW0(arena, int, mesh->faces.count + 1);
    /* Enough unless the boundary has many corners: a triangle for each side of a shared edge. */
    BN_RESERVE(arena, tracer.poly_mesh.polygons, tracer.n_sides + 1);
    BN_RESERVE(arena, tracer.poly_mesh.corners, 3 * tracer.n_sides + 3);
    for (int face = 0; face < mesh->faces.count; face++) {
        list_outline_items(&tracer, mesh->faces.at[face].shape, sides[face]);
        trace_outline(&tracer);
        while (tracer.outline.count > max_vertices) cut_ear(&tracer, face);
        add_polygon(&tracer, face, (BnEar){0, tracer.outline.count});
        tracer.poly_mesh.first_of_face[face + 1] = tracer.poly_mesh.polygons.count;
    }
    find_twins(&tracer);
    return tracer.poly_mesh;
}

BnVec3 bn_export_link_end(const BnExportMesh *mesh, const BnPolyMesh *poly_mesh,
                          const BnExportLink *link, int end) {
    int face = link->faces[end];
    BnVec2 wanted = link->ends[end], best = wanted;
    double least = INFINITY;
    for (int i = poly_mesh->first_of_face[face]; i < poly_mesh->first_of_face[face + 1]; i++) {
        const BnPolyMeshPolygon *polygon = &poly_mesh->polygons.at[i];
        BnVec2 points[BN_POLYGON_MAX_POINTS];
        for (int k = 0; k < polygon->count; k++)
            points[k] = poly_mesh->corners.at[polygon->first + k].at;
        BnPolygon shape = {points, polygon->count};
        BnVec2 at = bn_polygon_nearest(shape, wanted), centre = bn_polygon_centre(shape);
        if (bn_distance2(at, wanted) >= least) continue;
        least = bn_distance2(at, wanted);
        best = bn_mix2(at, centre, INSET / bn_max(bn_distance2(at, centre), INSET));
    }
    return bn_with_z(best, bn_field_at(mesh->faces.at[face].height, best));
}
