/* Curved patches and displacements as surfaces. */
#pragma once

#include "host/level.h"

typedef BN_LIST(BnDrawnSurface) BnDrawnSurfaces;

/* Triangles that face the sheet's front, with no look or id yet. Their edges are the sheet's border
 * or, with `as_wires`, all of their sides. `arena` must have `on_failure`. */
BnDrawnSurfaces bn_surfaces_of_sheet(const BnSheet *sheet, bool as_wires, BnArena *arena);
