/* The export mesh as Godot needs it: triangles that share their vertices. Godot quantises vertices
 * to a 3D grid, and joins two edges only if their ends fall in the same cells of it. In this
 * folder, a cell is always one of that grid. The sections below are in the order of their use. */
#pragma once

#include "export/mesh/job.h"

/* The size of a cell, in Godot's units. After version 4.5.0 it is a tenth of this. */
#define BN_GODOT_CELL 0.25

typedef struct BnGodotTriangle {
    int vertices[3]; /* counter-clockwise seen from above */
    int face;        /* of the export mesh; -1 once the triangle is removed */
} BnGodotTriangle;

typedef struct BnGodotMesh {
    const BnMeshJob *job;
    BN_LIST(BnVec3) vertices; /* in the map's space; some may be unused */
    BN_LIST(BnGodotTriangle) triangles;
} BnGodotMesh;

/* The vertex as it is written: rounded to floats. Without `volatile`, GCC 12's vectoriser drops the
 * conversion to float and back. */
static inline BnVec3 bn_godot_point(const BnGodotMesh *mesh, BnVec3 point) {
    BnVec3 at = bn_axes_apply(&mesh->job->options->axes, point);
    volatile float x = (float)at.x, y = (float)at.y, z = (float)at.z;
    return (BnVec3){x, y, z};
}

/* The size of a cell, in u. */
static inline double bn_godot_cell_size(const BnGodotMesh *mesh) {
    return BN_GODOT_CELL / mesh->job->options->axes.scale;
}

/* Identifies the cell of a point as Godot does: 21 bits of x, 22 of y and 21 of z. */
static inline uint64_t bn_godot_cell_key(const BnGodotMesh *mesh, BnVec3 point, float cell) {
    BnVec3 at = bn_godot_point(mesh, point);
    uint64_t x = (uint64_t)(int64_t)floorf((float)at.x / cell);
    uint64_t y = (uint64_t)(int64_t)floorf((float)at.y / cell);
    uint64_t z = (uint64_t)(int64_t)floorf((float)at.z / cell);
    return (x & 0x1fffff) | (y & 0x3fffff) << 21 | z << 43;
}

static inline bool bn_godot_share_cell(const BnGodotMesh *mesh, int first, int second) {
    return bn_godot_cell_key(mesh, mesh->vertices.at[first], BN_GODOT_CELL) ==
           bn_godot_cell_key(mesh, mesh->vertices.at[second], BN_GODOT_CELL);
}

/* ---- weld.c ---- */

/* `triangles` are the export mesh's polygons, of three corners each. Risers become ramps. */
BnGodotMesh bn_godot_weld(const BnMeshJob *job, const BnPolyMesh *triangles);

/* ---- height_error.c ---- */

/* The furthest that the triangles lie above or below the ground. */
double bn_godot_error(const BnGodotMesh *mesh);

/* ---- collapse.c ---- */

/* Collapses the edges that lie within one cell, where that changes no connection and hardly moves
 * the boundary. Then removes triangles that have no area. */
void bn_godot_collapse(BnGodotMesh *mesh);

/* For each vertex, the triangles that have it. */
BnInts *bn_godot_vertex_triangles(const BnGodotMesh *mesh);

/* Whether the triangles in `fan` still face up once `vertex` is moved. Those that also have the
 * vertex `except_with` are not tested. */
bool bn_godot_may_move(const BnGodotMesh *mesh, BnInts fan, int vertex, BnVec2 to, int except_with);

/* ---- grid.c ---- */

/* Moves vertices that still share a cell into free ones. */
void bn_godot_separate_vertices(BnGodotMesh *mesh);

/* Applies Godot's rule at both cell sizes, and warns if it would join other edges than we do. */
void bn_godot_check_edge_merging(const BnGodotMesh *mesh);
