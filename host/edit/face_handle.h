/* Finds the face of the selection that the pointer would pull. */
#pragma once

#include "host/edit/cursor.h"

typedef struct BnBrushFace {
    BnId brush;
    int plane;
} BnBrushFace;

typedef struct BnGrip {
    BnBrushFace face;
    BnPlane plane;
    BnVec3 at;
} BnGrip;

/* The face under the pointer or, at the outline of a brush, the one that is hidden behind that
 * edge. So a plan reaches every wall. */
bool bn_grip_find(const BnAim *aim, const BnEditor *editor, BnGrip *grip);

/* Each BnBrushFace of the selection that lies in the grip's plane. */
GArray *bn_grip_faces(const BnGrip *grip, const BnEditor *editor);

/* Lights the face, which must be in the map. The caller frees it. */
BnRenderMesh *bn_face_guide(const BnMap *map, BnBrushFace face);
