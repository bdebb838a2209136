/* Removes what is too small for Godot. Edges within one grid cell go by edge collapse, where that
 * keeps the topology and turns no triangle over. Triangles without area go by an edge flip, or else
 * are widened. */
#include "export/godot/godot_private.h"

/* In cells: how far removing one vertex may move the boundary. */
#define MAX_SHIFT 0.125
/* u. A thinner triangle may have no normal once its corners are floats. */
#define FLAT 0.002

typedef struct Cleaner {
    BnGodotMesh *mesh;
    BnInts *fans;   /* the triangles at each vertex, and some that have lost it or been removed */
    bool *is_sound; /* for each triangle: it is known to be neither flat nor to have a short edge */
} Cleaner;

static int corner_of(const BnGodotTriangle *triangle, int vertex) {
    for (int i = 0; triangle->face >= 0 && i < 3; i++)
        if (triangle->vertices[i] == vertex) return i;
    return -1;
}

static BnVec2 xy_of(const BnGodotMesh *mesh, int vertex) {
    return bn_xy(mesh->vertices.at[vertex]);
}

/* A triangle's height over its longest edge, seen from above. Negative if it faces down. */
static double thickness_of(const BnVec2 *points) {
    double longest = BN_TOL_ON;
    for (int i = 0; i < 3; i++)
        longest = bn_max(longest, bn_distance2(points[i], points[(i + 1) % 3]));
    return 2 * bn_polygon_area((BnPolygon){points, 3}) / longest;
}

BnInts *bn_godot_vertex_triangles(const BnGodotMesh *mesh) {
    BnInts *fans = BN_NEW0(mesh->job->arena, BnInts, mesh->vertices.count);
    for (int i = 0; i < 3 * mesh->triangles.count; i++)
        BN_PUSH(mesh->job->arena, fans[mesh->triangles.at[i / 3].vertices[i % 3]], i / 3);
    return fans;
}

bool bn_godot_may_move(const BnGodotMesh *mesh, BnInts fan, int vertex, BnVec2 to,
                       int except_with) {
    for (int i = 0; i < fan.count; i++) {
        const BnGodotTriangle *triangle = &mesh->triangles.at[fan.at[i]];
        int corner = corner_of(triangle, vertex);
        if (corner < 0 || corner_of(triangle, except_with) >= 0) continue;
        BnVec2 points[3];
        for (int k = 0; k < 3; k++) points[k] = xy_of(mesh, triangle->vertices[k]);
        double before = thickness_of(points);
        points[corner] = to;
        if (thickness_of(points) < bn_min(before - BN_TOL_ON, 2 * FLAT)) return false;
    }
    return true;
}

/* The triangle that has the half-edge from one vertex to the other, or NULL. */
static BnGodotTriangle *left_of(const Cleaner *cleaner, int from, int to) {
    for (int i = 0; i < cleaner->fans[from].count; i++) {
        BnGodotTriangle *triangle = &cleaner->mesh->triangles.at[cleaner->fans[from].at[i]];
        int corner = corner_of(triangle, from);
        if (corner >= 0 && triangle->vertices[(corner + 1) % 3] == to) return triangle;
    }
    return NULL;
}

static int third_of(const BnGodotTriangle *triangle, int a, int b) {
    return triangle ? triangle->vertices[0] + triangle->vertices[1] + triangle->vertices[2] - a - b
                    : -1;
}

static bool are_joined(const Cleaner *cleaner, int a, int b) {
    return left_of(cleaner, a, b) || left_of(cleaner, b, a);
}

/* Whether an edge is on the boundary of some agent's navmesh. */
static bool is_boundary(const Cleaner *cleaner, int a, int b) {
    const BnGodotTriangle *left = left_of(cleaner, a, b), *right = left_of(cleaner, b, a);
    const BnExportMesh *export_mesh = &cleaner->mesh->job->mesh;
    return !left || !right ||
           bn_export_face_agents(export_mesh, left->face) !=
               bn_export_face_agents(export_mesh, right->face);
}

/* Whether `removed` may merge into `kept`. A boundary vertex may only slide along the boundary. No
 * two edges may become one, except those of a triangle that vanishes (the link condition). */
static bool may_collapse(const Cleaner *cleaner, int removed, int kept) {
    const BnGodotMesh *mesh = cleaner->mesh;
    int tips[] = {third_of(left_of(cleaner, removed, kept), removed, kept),
                  third_of(left_of(cleaner, kept, removed), removed, kept)};
    int boundary_neighbour = -1;
    for (int i = 0; i < 3 * cleaner->fans[removed].count; i++) {
        const BnGodotTriangle *triangle = &mesh->triangles.at[cleaner->fans[removed].at[i / 3]];
        int next = triangle->vertices[i % 3];
        if (corner_of(triangle, removed) < 0 || next == removed || next == kept) continue;
        bool is_tip = next == tips[0] || next == tips[1];
        if (!is_tip && are_joined(cleaner, kept, next)) return false;
        if (!is_boundary(cleaner, removed, next)) continue;
        if ((boundary_neighbour >= 0 && boundary_neighbour != next) ||
            (is_tip && is_boundary(cleaner, kept, next)))
            return false;
        boundary_neighbour = next;
    }
    BnVec2 at = xy_of(mesh, removed), to = xy_of(mesh, kept);
    if (boundary_neighbour >= 0 &&
        !(is_boundary(cleaner, removed, kept) &&
          bn_within2(bn_segment_nearest((BnSegment){xy_of(mesh, boundary_neighbour), to}, at), at,
                     MAX_SHIFT * bn_godot_cell_size(mesh))))
        return false;
    return bn_godot_may_move(mesh, cleaner->fans[removed], removed, to, kept);
}

static void collapse(Cleaner *cleaner, int removed, int kept) {
    for (int i = 0; i < cleaner->fans[removed].count; i++) {
        int index = cleaner->fans[removed].at[i];
        BnGodotTriangle *triangle = &cleaner->mesh->triangles.at[index];
        int corner = corner_of(triangle, removed);
        if (corner < 0) continue;
        if (corner_of(triangle, kept) >= 0) triangle->face = -1;
        triangle->vertices[corner] = kept;
        cleaner->is_sound[index] = false;
        if (triangle->face >= 0) BN_PUSH(cleaner->mesh->job->arena, cleaner->fans[kept], index);
    }
}

static bool is_short(const BnGodotMesh *mesh, int a, int b) {
    double length = bn_length3(bn_sub3(mesh->vertices.at[a], mesh->vertices.at[b]));
    return length <= 2 * BN_EXPORT_SNAP ||
           (length <= 2 * bn_godot_cell_size(mesh) && bn_godot_share_cell(mesh, a, b));
}

static bool collapse_short_edge(Cleaner *cleaner, const BnGodotTriangle *triangle) {
    const BnGodotMesh *mesh = cleaner->mesh;
    for (int i = 0; i < 6; i++) {
        int removed = triangle->vertices[i % 3], kept = triangle->vertices[(i + 1 + i / 3) % 3];
        if (!is_short(mesh, removed, kept) || !may_collapse(cleaner, removed, kept)) continue;
        collapse(cleaner, removed, kept);
        return true;
    }
    return false;
}

/* For a triangle without area, the corner at which its longest edge starts. Otherwise -1. */
static int base_if_flat(const BnGodotMesh *mesh, const BnGodotTriangle *triangle) {
    BnVec2 points[3];
    int longest = 0;
    for (int i = 0; i < 3; i++) points[i] = xy_of(mesh, triangle->vertices[i]);
    if (thickness_of(points) >= FLAT) return -1;
    for (int i = 1; i < 3; i++)
        if (bn_distance2(points[i], points[(i + 1) % 3]) >
            bn_distance2(points[longest], points[(longest + 1) % 3]))
            longest = i;
    return longest;
}

/* A triangle without area has its middle corner on its longest edge. Flipping that edge splits the
 * neighbour there instead; with no neighbour, the triangle is dropped. */
static bool remove_if_flat(Cleaner *cleaner, BnGodotTriangle *triangle) {
    BnGodotMesh *mesh = cleaner->mesh;
    int longest = base_if_flat(mesh, triangle);
    if (longest < 0) return false;
    int a = triangle->vertices[longest], b = triangle->vertices[(longest + 1) % 3];
    int middle = third_of(triangle, a, b);
    BnGodotTriangle *beyond = left_of(cleaner, b, a);
    if (!beyond) {
        triangle->face = -1;
        return true;
    }
    int tip = third_of(beyond, a, b);
    if (tip == middle || are_joined(cleaner, tip, middle)) return false;
    *triangle = (BnGodotTriangle){{a, tip, middle}, beyond->face};
    *beyond = (BnGodotTriangle){{tip, b, middle}, beyond->face};
    cleaner->is_sound[beyond - mesh->triangles.at] = false;
    BN_PUSH(mesh->job->arena, cleaner->fans[tip], (int)(triangle - mesh->triangles.at));
    BN_PUSH(mesh->job->arena, cleaner->fans[middle], (int)(beyond - mesh->triangles.at));
    return true;
}

/* For a triangle without area that could not be removed: moves its middle corner off its longest
 * edge. */
static void thicken_if_flat(Cleaner *cleaner, const BnGodotTriangle *triangle) {
    BnGodotMesh *mesh = cleaner->mesh;
    int longest = base_if_flat(mesh, triangle);
    if (longest < 0) return;
    BnSegment base = {xy_of(mesh, triangle->vertices[longest]),
                      xy_of(mesh, triangle->vertices[(longest + 1) % 3])};
    int middle = triangle->vertices[(longest + 2) % 3];
    BnVec3 *at = &mesh->vertices.at[middle];
    BnVec2 to = bn_along2(bn_segment_nearest(base, bn_xy(*at)), bn_segment_inward(base), 2 * FLAT);
    if (bn_godot_may_move(mesh, cleaner->fans[middle], middle, to, -1)) *at = bn_with_z(to, at->z);
}

/* False if nothing changed. */
static bool mend(Cleaner *cleaner, int index, bool may_flip) {
    const BnGodotMesh *mesh = cleaner->mesh;
    BnGodotTriangle *triangle = &mesh->triangles.at[index];
    if (cleaner->is_sound[index] || triangle->face < 0) return false;
    bool is_sound = base_if_flat(mesh, triangle) < 0;
    for (int i = 0; i < 3 && is_sound; i++)
        is_sound = !is_short(mesh, triangle->vertices[i], triangle->vertices[(i + 1) % 3]);
    cleaner->is_sound[index] = is_sound;
    return !is_sound && (collapse_short_edge(cleaner, triangle) ||
                         (may_flip && remove_if_flat(cleaner, triangle)));
}

void bn_godot_collapse(BnGodotMesh *mesh) {
    enum { MAX_ROUNDS = 16 }; /* two triangles without area could flip their edge for ever */
    BnArenaMark mark = bn_arena_mark(mesh->job->arena);
    Cleaner cleaner = {mesh, bn_godot_vertex_triangles(mesh),
                       BN_NEW0(mesh->job->arena, bool, mesh->triangles.count)};
    bool has_changed = true;
    for (int round = 0; has_changed && round < MAX_ROUNDS; round++) {
        has_changed = false;
        for (int i = 0; i < mesh->triangles.count; i++) has_changed |= mend(&cleaner, i, round > 0);
        has_changed |= !round;
    }
    for (int i = 0; i < mesh->triangles.count; i++)
        if (mesh->triangles.at[i].face >= 0) thicken_if_flat(&cleaner, &mesh->triangles.at[i]);
    int kept = 0;
    for (int i = 0; i < mesh->triangles.count; i++)
        if (mesh->triangles.at[i].face >= 0) mesh->triangles.at[kept++] = mesh->triangles.at[i];
    mesh->triangles.count = kept;
    bn_arena_rewind(mesh->job->arena, mark);
}
