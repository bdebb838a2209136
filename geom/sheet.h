/* Sheets: surfaces that have no volume, which are curved patches and displacements. They are
 * tessellated (geom/sheet.c) and then thickened into solids (geom/slab.c). */
#pragma once

#include "base/arena.h"
#include "geom/plane.h"

/* A grid of points. Seen from its front, the next row lies to the left of the next column. */
typedef struct BnSheet {
    const BnVec3 *points; /* row by row */
    int n_rows, n_columns;
    /* The points control quadratic Bézier pieces of 3 x 3 that share their edges, so both counts
     * are odd and at least 3. Otherwise they lie on the surface, and both counts are at least 2. */
    bool curved;
    int row_cuts, column_cuts; /* subdivisions of each piece, if the game fixes them; or 0 */
} BnSheet;

/* Tessellates a sheet: the result is not curved, and lies within `tolerance` of it. It may share
 * its points.   */
BnSheet bn_sheet_tessellate(const BnSheet *sheet, double tolerance, BnArena *arena);

/* Counter-clockwise seen from the front. It may have no area. */
typedef struct BnTriangle {
    BnVec3 corners[3];
} BnTriangle;

/* For a sheet that is not curved. Triangles 2i and 2i + 1 make up one square of the grid, whose
 * diagonals alternate as in Source. */
int bn_sheet_n_triangles(const BnSheet *sheet);
BnTriangle bn_sheet_triangle(const BnSheet *sheet, int index);

/* The bounds of its points, which also hold a curved surface. */
BnBox bn_sheet_bounds(const BnSheet *sheet);

enum { BN_SLAB_MAX_PLANES = 6 };

/* A thin convex solid behind one or two of a sheet's triangles, whose plane comes first. */
typedef struct BnSlab {
    BnPlane planes[BN_SLAB_MAX_PLANES];
    int n_planes;
} BnSlab;

typedef BN_LIST(BnSlab) BnSlabs;

/* Thickens a sheet that is not curved into slabs that leave no gap between them. */
BnSlabs bn_sheet_slabs(const BnSheet *sheet, BnArena *arena);

/* Makes one slab of the first of `count` separate triangles, and of the second too if they form one
 * flat face. Returns how many it used. The slab has no planes if they have no area. */
int bn_triangles_slab(const BnTriangle *triangles, size_t count, BnSlab *slab);
