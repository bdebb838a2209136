/* A mouse drag that edits the map: drawing brushes, moving the selection or pulling a face. The map
 * shows the edit as it goes, and the whole drag is one undo step. While the edit would be refused,
 * the last valid one stays on show. */
#pragma once

#include "host/edit/face_handle.h"

typedef struct BnDrag BnDrag;

/* Each starts a drag, or returns NULL if there is nothing under the cursor to start on. */
BnDrag *bn_drag_to_draw(BnEditor *editor, const BnCursor *cursor);
BnDrag *bn_drag_to_move(BnEditor *editor, const BnCursor *cursor);
BnDrag *bn_drag_to_pull_face(BnEditor *editor, const BnCursor *cursor);

/* Moves the drag to the cursor. While `vertical`, the cursor changes Z instead of X and Y. */
void bn_drag_update(BnDrag *drag, const BnCursor *cursor, bool vertical);

/* The size or distance so far, as text to show beside the pointer. NULL before the first valid
 * edit. */
const char *bn_drag_hint(const BnDrag *drag);

/* A highlight of the box being drawn or the face being pulled, or NULL. The caller frees it. */
BnRenderMesh *bn_drag_guide(const BnDrag *drag);

/* Each frees the drag. */
void bn_drag_finish(BnDrag *drag);
void bn_drag_cancel(BnDrag *drag);
