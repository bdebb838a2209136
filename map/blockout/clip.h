/* Edits that cut brushes with planes. A brush keeps the text of the faces that remain, and a new
 * face takes its texture from the face that is most nearly parallel. Patches and displacements are
 * never cut. Arrays of BnId are appended to. */
#pragma once

#include "map/edit/edit.h"

/* Cuts by the plane through three points, which run clockwise seen from its front. Each brush or
 * part of one is listed in `front` or in `back`. The part behind keeps the brush's id. */
bool bn_edit_split(BnEdit *edit, BnIds ids, const BnVec3 points[3], GArray *front, GArray *back,
                   GError **error);

/* Takes a convex solid away from the brushes. `pieces` gets what is left of those that it met. */
bool bn_edit_subtract(BnEdit *edit, BnIds ids, const BnPlane *planes, int n_planes, GArray *pieces,
                      GError **error);

/* Turns each brush into walls. Refused if one is too thin to have an inside. */
bool bn_edit_hollow(BnEdit *edit, BnIds ids, double thickness, GArray *pieces, GError **error);
