/* Tessellates a sheet into triangles, and marks the edges on its border for outlining. */
#include "host/render/sheets.h"

#define TESSELLATION_ERROR 1.0 /* u between a curve and the facets that are drawn for it */

static bool is_same(BnVec3 a, BnVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_same_edge(BnVec3 from, BnVec3 to, const BnVec3 *one, const BnVec3 *other) {
    return (is_same(from, *one) && is_same(to, *other)) ||
           (is_same(from, *other) && is_same(to, *one));
}

static bool is_border(const BnSheet *sheet, int square, BnVec3 from, BnVec3 to) {
    int width = sheet->n_columns, row = square / (width - 1), column = square % (width - 1);
    const BnVec3 *near = &sheet->points[row * width + column], *far = near + width;
    return (row == 0 && is_same_edge(from, to, near, near + 1)) ||
           (row == sheet->n_rows - 2 && is_same_edge(from, to, far, far + 1)) ||
           (column == 0 && is_same_edge(from, to, near, far)) ||
           (column == width - 2 && is_same_edge(from, to, near + 1, far + 1));
}

BnDrawnSurfaces bn_surfaces_of_sheet(const BnSheet *sheet, bool as_wireframe, BnArena *arena) {
    BnSheet faceted = bn_sheet_tessellate(sheet, TESSELLATION_ERROR, arena);
    BnDrawnSurfaces surfaces = {0};
    for (int t = 0; t < bn_sheet_n_triangles(&faceted); t++) {
        BnTriangle triangle = bn_sheet_triangle(&faceted, t);
        const BnVec3 *at = triangle.corners;
        BnPlane plane;
        if (!bn_plane_through(at[2], at[1], at[0], &plane)) continue;
        BnCorner *corners = BN_NEW(arena, BnCorner, 3);
        for (int i = 0; i < 3; i++)
            corners[i] = (BnCorner){at[i], as_wireframe ||
                                               is_border(&faceted, t / 2, at[i], at[(i + 1) % 3])};
        BN_PUSH(arena, surfaces, (BnDrawnSurface){.facet = {corners, 3}, .normal = plane.n});
    }
    return surfaces;
}
