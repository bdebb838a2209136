/* The writers of meshes. Private to export/. */
#pragma once

#include "export/common/writing.h"
#include "export/mesh/mesh.h"

typedef struct BnMeshJob {
    const char *path;
    BnMeshFormat format;
    const BnExportOptions *options;
    BnAgentSet agent_set;
    BnExportMesh mesh;
    BnExport *export; /* takes the files and the figures */
    GError *error;    /* set on failure */
    BnArena *arena;
} BnMeshJob;

void bn_write_detour(BnMeshJob *job);
void bn_write_godot(BnMeshJob *job);
void bn_write_mesh_obj(BnMeshJob *job);

/* The floors, walls and ceilings around a walker's air. */
void bn_write_level_obj(GString *text, const BnWalker *walker, const BnAxes *axes);

/* ---- detour_areas.c ---- */

enum { BN_DETOUR_LINK_AREA = 5 };

/* Fills in the export's areas, and returns the area of each kind of face; or NULL, on failure. */
const int *bn_detour_choose_areas(BnMeshJob *job);
void bn_detour_write_areas(const BnMeshJob *job, GString *text);

/* ---- obj_text.c ---- */

typedef struct BnObjText {
    GString *text;
    const BnAxes *axes;
    size_t n_vertices;
    double image_size; /* see BnExportOptions */
} BnObjText;

BnObjText bn_obj_start(GString *text, const BnAxes *axes);
void bn_obj_add_vertex(BnObjText *obj, BnVec3 point);

/* `points` are the map's, and run counter-clockwise seen from the front. */
void bn_obj_add_face(BnObjText *obj, const BnVec3 *points, int count);
