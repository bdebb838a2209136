/* What the kinds of drag share. */
#pragma once

#include "host/edit/drag.h"

typedef struct BnDragKind {
    /* Snaps the way from `start` to `held`. The edit is made again only when this changes. */
    BnVec3 (*snap)(const BnDrag *drag);
    /* False if the edit is refused. May set `made`. */
    bool (*apply)(BnDrag *drag, BnVec3 way, BnEdit *edit, GError **error);
    char *(*describe)(const BnDrag *drag);
    void (*finished)(const BnDrag *drag); /* may be NULL */
} BnDragKind;

struct BnDrag {
    const BnDragKind *kind;
    const char *label;
    BnEditor *editor;
    BnAim aim;          /* the last */
    BnVec3 start, held; /* the point that follows the pointer */
    BnVec3 axis;        /* along which it moves, or zero if it is free */
    BnVec3 way;         /* snapped: what `edit` was made from */
    BnEdit *edit;       /* NULL until one has been sound */
    GError *refusal;    /* of the latest edit, or NULL */
    char *hint;

    /* For drawing. */
    BnMode mode;
    double height; /* of the box, while the held point is at `held_height` */
    double held_height;
    BnId room; /* that it joins, or 0 */
    BnId made;
    BnBox box;

    /* For pulling. */
    GArray *faces; /* of BnBrushFace */
};

BnDrag *bn_drag_new(const BnDragKind *kind, const char *label, BnEditor *editor, const BnAim *aim,
                    BnVec3 start);
