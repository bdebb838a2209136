/* Finds the face of the selection that a Shift-drag would pull. */
#pragma once

#include "host/edit/cursor.h"

typedef struct BnBrushFace {
    BnId brush;
    int plane;
} BnBrushFace;

typedef struct BnFaceHandle {
    BnBrushFace face;
    BnPlane plane;
    BnVec3 at;
} BnFaceHandle;

/* Finds the face under the cursor or, near a brush's silhouette, the face that is hidden behind
 * that edge. That is how walls are picked in the top view. False if there is none. */
bool bn_face_handle_find(const BnCursor *cursor, const BnEditor *editor, BnFaceHandle *handle);

/* Each BnBrushFace of the selection that lies in the handle's plane. The caller frees the array. */
GArray *bn_face_handle_faces(const BnFaceHandle *handle, const BnEditor *editor);

/* A mesh that highlights the face, which must be in the map. The caller frees it. */
BnRenderMesh *bn_face_guide(const BnMap *map, BnBrushFace face);
