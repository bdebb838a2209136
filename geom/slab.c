/* Extrudes a sheet's triangles into thin convex solids, so that they are measured as any brush
 * is. */
#include "geom/sheet.h"

/* u. Well over a hairline, and well within any useful curve_tolerance. */
#define THICKNESS 0.125

/* The least z of a normal that is thickened straight down or up. Such a slab has no face but the
 * sheet and its back, and meets its neighbours side to side. */
#define MIN_NORMAL_Z 0.05

/* Counter-clockwise seen from the front. */
typedef struct Facet {
    BnVec3 corners[4];
    int count; /* 0 if it has no area */
    BnVec3 normal;
} Facet;

static Facet facet_of(BnTriangle triangle) {
    const BnVec3 *at = triangle.corners;
    BnVec3 normal = bn_cross3(bn_sub3(at[1], at[0]), bn_sub3(at[2], at[0]));
    double size = bn_length3(normal), longest = 0;
    for (int i = 0; i < 3; i++)
        longest = bn_max(longest, bn_length3(bn_sub3(at[i], at[(i + 1) % 3])));
    if (!(size > longest * BN_TOL_EDGE)) return (Facet){0};
    return (Facet){{at[0], at[1], at[2]}, 3, {normal.x / size, normal.y / size, normal.z / size}};
}

static bool turns_left(const Facet *facet, BnVec3 a, BnVec3 b, BnVec3 c) {
    BnVec3 in = bn_sub3(b, a), out = bn_sub3(c, b);
    return bn_dot3(bn_cross3(in, out), facet->normal) >
           BN_TOL_FLUSH_ANGLE * bn_length3(in) * bn_length3(out);
}

/* The two halves of a square become one facet if that is flat and convex. */
static bool join_halves(Facet *first, const Facet *second) {
    if (!first->count || !second->count) return false;
    const BnVec3 *at = first->corners, last = second->corners[1];
    if (fabs(bn_dot3(first->normal, bn_sub3(last, at[0]))) > BN_TOL_CUT ||
        !turns_left(first, at[1], at[2], last) || !turns_left(first, at[2], last, at[0]) ||
        !turns_left(first, last, at[0], at[1]))
        return false;
    first->corners[first->count++] = last;
    return true;
}

static BnSlab slab_of(const Facet *facet) {
    BnVec3 n = facet->normal;
    BnVec3 out = fabs(n.z) >= MIN_NORMAL_Z ? (BnVec3){0, 0, copysign(1, n.z)}
                                           : bn_with_z(bn_unit2(bn_xy(n)), 0);
    double d = bn_dot3(n, facet->corners[0]);
    /* Steep slabs are thicker upwards, or they would be hairlines sideways. */
    double depth = THICKNESS * bn_max(bn_dot3(n, out), 0.5);
    BnSlab slab = {{{n, d}, {bn_scale3(n, -1), depth - d}}, 2};
    for (int i = 0; i < facet->count; i++) {
        BnVec3 from = facet->corners[i], to = facet->corners[(i + 1) % facet->count];
        BnVec3 side = bn_cross3(bn_sub3(to, from), out);
        double size = bn_length3(side);
        side = (BnVec3){side.x / size, side.y / size, side.z / size};
        slab.planes[slab.n_planes++] = (BnPlane){side, bn_dot3(side, from)};
    }
    return slab;
}

BnSlabs bn_sheet_slabs(const BnSheet *sheet, BnArena *arena) {
    BnSlabs slabs = {0};
    for (int i = 0; i < bn_sheet_n_triangles(sheet); i += 2) {
        Facet first = facet_of(bn_sheet_triangle(sheet, i)),
              second = facet_of(bn_sheet_triangle(sheet, i + 1));
        if (!join_halves(&first, &second) && second.count) BN_PUSH(arena, slabs, slab_of(&second));
        if (first.count) BN_PUSH(arena, slabs, slab_of(&first));
    }
    return slabs;
}

static BnTriangle starting_at(BnTriangle triangle, int corner) {
    const BnVec3 *at = triangle.corners;
    return (BnTriangle){{at[corner], at[(corner + 1) % 3], at[(corner + 2) % 3]}};
}

static bool coincide(BnVec3 a, BnVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

int bn_triangles_slab(const BnTriangle *triangles, size_t count, BnSlab *slab) {
    for (int turn = 0; count > 1 && turn < 9; turn++) {
        BnTriangle a = starting_at(triangles[0], turn / 3), b = starting_at(triangles[1], turn % 3);
        if (!coincide(a.corners[2], b.corners[0]) || !coincide(a.corners[0], b.corners[2]))
            continue;
        Facet first = facet_of(a), second = facet_of(b);
        if (!join_halves(&first, &second)) break;
        *slab = slab_of(&first);
        return 2;
    }
    Facet facet = facet_of(triangles[0]);
    *slab = facet.count ? slab_of(&facet) : (BnSlab){0};
    return 1;
}
