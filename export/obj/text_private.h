/* Appends vertices and faces to the text of an OBJ file. */
#pragma once

#include "export/common/writing.h"

typedef struct BnObjText {
    GString *text;
    const BnAxes *axes;
    size_t n_vertices;
    double image_size; /* as in BnExportOptions */
} BnObjText;

BnObjText bn_obj_start(GString *text, const BnAxes *axes);
void bn_obj_add_vertex(BnObjText *obj, BnVec3 point);

/* `points` are the map's, and run counter-clockwise seen from the front. */
void bn_obj_add_face(BnObjText *obj, const BnVec3 *points, int count);
