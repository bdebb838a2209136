/* Turns curved patches and displacements into surfaces to draw. */
#pragma once

#include "host/render/level.h"

typedef BN_LIST(BnDrawnSurface) BnDrawnSurfaces;

/* Triangles that face the sheet's front, with no style or id yet. Only the sheet's border is
 * outlined or, with `as_wireframe`, every side.   */
BnDrawnSurfaces bn_surfaces_of_sheet(const BnSheet *sheet, bool as_wireframe, BnArena *arena);
