/* The state of a drag, and the callbacks that each kind of drag supplies. */
#pragma once

#include "host/edit/drag.h"

typedef struct BnDragKind {
    /* Snaps the offset from `start` to `grabbed`. The edit is rebuilt only when the result changes.
     */
    BnVec3 (*snap)(const BnDrag *drag);
    /* Writes the change for `offset` into `edit`. False if it is refused. May set `added`. */
    bool (*apply)(BnDrag *drag, BnVec3 offset, BnEdit *edit, GError **error);
    char *(*describe)(const BnDrag *drag);
    void (*finished)(const BnDrag *drag); /* may be NULL */
} BnDragKind;

struct BnDrag {
    const BnDragKind *kind;
    const char *label;
    BnEditor *editor;
    BnCursor cursor;       /* as of the last update */
    BnVec3 start, grabbed; /* `grabbed` is the point that follows the cursor */
    BnVec3 axis;           /* along which `grabbed` moves, or zero if it is unconstrained */
    BnVec3 offset;         /* the snapped offset that `edit` was made from */
    BnEdit *edit;          /* the last valid edit, or NULL if there was none */
    GError *error;         /* why the latest edit was refused, or NULL */
    char *hint;

    /* For drawing a box. */
    BnDrawMode mode;
    double height; /* of the box, while `grabbed` is at `grab_height` */
    double grab_height;
    BnId room;     /* the room entity that gets the new air brush, or 0 */
    GArray *added; /* the ids to select afterwards, or NULL */
    BnVec3 depth;  /* in a side view, the box's edge that points away; otherwise zero */
    BnBox box;

    /* For pulling a face. */
    GArray *faces; /* of BnBrushFace */
};

BnDrag *bn_drag_new(const BnDragKind *kind, const char *label, BnEditor *editor,
                    const BnCursor *cursor, BnVec3 start);
