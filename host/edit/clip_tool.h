/* The clip tool: the points that give its plane, a preview of what stays, and the cut. The points
 * are kept in the draw tool. */
#pragma once

#include "host/edit/guide.h"

/* The index of the point under the cursor, or -1. */
int bn_clip_point_at(const BnEditor *editor, const BnCursor *cursor);

/* Adds a point under the cursor; after the third it starts again. Returns its index, or -1. */
int bn_clip_add_point(BnEditor *editor, const BnCursor *cursor);
void bn_clip_move_point(BnEditor *editor, int index, const BnCursor *cursor);

/* Whether the points make a plane, and brushes are selected. */
bool bn_clip_is_ready(const BnEditor *editor);

/* The points, and what would stay of the selection. */
void bn_clip_preview(const BnEditor *editor, const BnCamera *camera, BnGuide *guide);

/* One undo step. What stays is selected, and the points are cleared. */
void bn_clip_apply(BnEditor *editor);
