/* Splits facets by planes with Sutherland-Hodgman clipping, and tests whether one contains a
 * point. */
#include "host/render/facet.h"

BnFacet bn_facet_of_face(const BnHullFace *face, BnArena *arena) {
    BnCorner *corners = BN_NEW(arena, BnCorner, face->n_points);
    for (int i = 0; i < face->n_points; i++) corners[i] = (BnCorner){face->points[i], true};
    return (BnFacet){corners, face->n_points};
}

BnFacet bn_facet_flipped(BnFacet facet, BnArena *arena) {
    BnCorner *corners = BN_NEW(arena, BnCorner, facet.count);
    for (int i = 0, before = facet.count - 1; i < facet.count; before = i++)
        corners[facet.count - 1 - i] =
            (BnCorner){facet.corners[i].at, facet.corners[before].starts_edge};
    return (BnFacet){corners, facet.count};
}

static int side_of(double distance) {
    return (distance > BN_TOL_LIMIT) - (distance < -BN_TOL_LIMIT);
}

static BnFacet part_on_side(BnFacet facet, BnPlane plane, int wanted, BnArena *arena) {
    /* Rounding can make a facet slightly concave, so the plane may cross more than two sides. */
    BnCorner *corners = BN_NEW(arena, BnCorner, 2 * facet.count);
    int count = 0;
    for (int i = 0; i < facet.count; i++) {
        BnCorner here = facet.corners[i];
        BnVec3 next = facet.corners[(i + 1) % facet.count].at;
        double from = bn_plane_distance(plane, here.at), to = bn_plane_distance(plane, next);
        int side = side_of(from) * wanted, next_side = side_of(to) * wanted;
        if (side >= 0)
            corners[count++] = (BnCorner){here.at, here.starts_edge && side + next_side >= 0};
        if (side * next_side < 0) {
            BnVec3 crossing = bn_along3(here.at, bn_sub3(next, here.at), from / (from - to));
            corners[count++] = (BnCorner){crossing, here.starts_edge && side < 0};
        }
    }
    return (BnFacet){corners, count};
}

void bn_facet_split(BnFacet facet, BnPlane plane, BnArena *arena, BnFacet *front, BnFacet *back) {
    bool in_front = false, behind = false;
    for (int i = 0; i < facet.count; i++) {
        int side = side_of(bn_plane_distance(plane, facet.corners[i].at));
        in_front |= side > 0;
        behind |= side < 0;
    }
    *front = *back = (BnFacet){0};
    if (in_front && behind) {
        *front = part_on_side(facet, plane, 1, arena);
        *back = part_on_side(facet, plane, -1, arena);
    } else {
        *(behind ? back : front) = facet;
    }
}

bool bn_facet_contains(BnFacet facet, BnVec3 normal, BnVec3 point) {
    for (int i = 0, before = facet.count - 1; i < facet.count; before = i++) {
        BnVec3 from = facet.corners[before].at, side = bn_sub3(facet.corners[i].at, from);
        if (bn_dot3(bn_cross3(side, bn_sub3(point, from)), normal) < -BN_TOL_ON) return false;
    }
    return true;
}
