/* A drag that edits. The map follows it as it goes, and all of it is one step to undo. It never
 * shows an edit that would be refused: it stays at the last that was sound. */
#pragma once

#include "host/edit/face_handle.h"

typedef struct BnDrag BnDrag;

/* Each is NULL if the pointer has nothing to start on. */
BnDrag *bn_drag_to_draw(BnEditor *editor, const BnAim *aim);
BnDrag *bn_drag_to_move(BnEditor *editor, const BnAim *aim);
BnDrag *bn_drag_to_pull_face(BnEditor *editor, const BnAim *aim);

/* While `upright`, the pointer changes a height and not the place in plan. */
void bn_drag_follow(BnDrag *drag, const BnAim *aim, bool upright);

/* Its size or distance so far, in words. */
const char *bn_drag_hint(const BnDrag *drag);

/* The box that is being drawn, the face that is being pulled, or NULL. The caller frees it. */
BnRenderMesh *bn_drag_guide(const BnDrag *drag);

/* Each frees the drag. */
void bn_drag_finish(BnDrag *drag);
void bn_drag_cancel(BnDrag *drag);
