/* A net as Godot needs it: triangles that share their vertices. It joins two edges only if their
 * ends fall in the same cells of a grid. Private to export/. */
#pragma once

#include "export/mesh/job.h"

/* In Godot's units. After 4.5.0 the cell is a tenth of this. */
#define BN_GODOT_CELL 0.25

typedef struct BnGodotTriangle {
    int vertices[3]; /* counter-clockwise seen from above */
    int face;        /* of the net; -1 once it is gone */
} BnGodotTriangle;

typedef struct BnGodotMesh {
    const BnMeshJob *job;
    BN_LIST(BnVec3) vertices; /* in the map's space; some may be unused */
    BN_LIST(BnGodotTriangle) triangles;
} BnGodotMesh;

/* The vertex as it is written: rounded to floats. */
static inline BnVec3 bn_godot_point(const BnGodotMesh *mesh, BnVec3 point) {
    BnVec3 at = bn_axes_apply(&mesh->job->options->axes, point);
    return (BnVec3){(float)at.x, (float)at.y, (float)at.z};
}

/* In u. */
static inline double bn_godot_cell_size(const BnGodotMesh *mesh) {
    return BN_GODOT_CELL / mesh->job->options->axes.scale;
}

/* godot_mesh.c. `triangles` are the net's polygons, of three corners each. Risers become slopes. */
BnGodotMesh bn_godot_weld(const BnMeshJob *job, const BnPolyMesh *triangles);

/* The furthest that the triangles lie above or below the ground. */
double bn_godot_error(const BnGodotMesh *mesh);

/* godot_mend.c. Takes out the edges that lie within one cell, where that changes no join and hardly
 * the outline, and then flat triangles. */
void bn_godot_collapse(BnGodotMesh *mesh);

/* For each vertex, the triangles that have it. */
BnInts *bn_godot_vertex_triangles(const BnGodotMesh *mesh);

/* Whether the triangles of `fan` still face up with a vertex moved, but for those that also have
 * `except_with`. */
bool bn_godot_may_move(const BnGodotMesh *mesh, BnInts fan, int vertex, BnVec2 to, int except_with);

/* godot_cells.c */
bool bn_godot_share_cell(const BnGodotMesh *mesh, int first, int second);

/* Moves vertices that still share a cell into free ones. */
void bn_godot_separate_vertices(BnGodotMesh *mesh);

/* Applies Godot's rule at both cell sizes, and warns if it would join other edges than we do. */
void bn_godot_check_edge_merging(const BnGodotMesh *mesh);
