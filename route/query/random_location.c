/* Picks a random reachable location: a polygon by its area, then a point in it, with rejection
 * sampling if it must lie in a circle. */
#include "route/query/queries.h"
#include "route/query/reachable.h"

enum { RING_SIDES = 32, MAX_TRIES = 64 };

/* From 0 up to 1, by Steele, Lea and Flood's SplitMix64. */
static double next_fraction(uint64_t *seed) {
    uint64_t bits = *seed += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

typedef struct Candidate {
    int polygon;
    BnPolygon shape;
    double area_so_far; /* its area plus that of all earlier candidates */
} Candidate;

typedef BN_LIST(Candidate) Candidates;

static void add_candidate(Candidates *candidates, int polygon, BnPolygon shape, BnArena *scratch) {
    double before = candidates->count ? candidates->at[candidates->count - 1].area_so_far : 0;
    if (shape.count)
        BN_PUSH(scratch, *candidates, (Candidate){polygon, shape, before + bn_polygon_area(shape)});
}

/* The candidates are clipped to a polygon around the circle, so that few samples are rejected. */
static Candidates candidates_near(const BnNavmesh *navmesh, const bool *reached, BnVec2 centre,
                                  double radius, BnArena *scratch) {
    BnLine ring[RING_SIDES];
    for (int i = 0; i < RING_SIDES; i++) {
        BnVec2 n = {cos(2 * BN_PI * i / RING_SIDES), sin(2 * BN_PI * i / RING_SIDES)};
        ring[i] = (BnLine){n, bn_dot2(n, centre) + radius};
    }
    Candidates candidates = {0};
    BN_EACH_POLYGON (scan, navmesh, bn_rect_grown((BnRect){centre, centre}, radius))
        if (reached[scan.polygon])
            add_candidate(&candidates, scan.polygon,
                          bn_polygon_carve(bn_navmesh_polygon(navmesh, scan.polygon)->shape, ring,
                                           RING_SIDES, BN_TOL_CUT, scratch, NULL),
                          scratch);
    return candidates;
}

static BnVec2 point_in(BnPolygon shape, uint64_t *seed) {
    const BnVec2 *points = shape.points;
    double remaining = 2 * bn_polygon_area(shape) * next_fraction(seed);
    int last = 2;
    for (; last < shape.count - 1; last++) {
        remaining -=
            bn_cross2(bn_sub2(points[last - 1], points[0]), bn_sub2(points[last], points[0]));
        if (remaining < 0) break;
    }
    BnVec2 far = bn_mix2(points[last - 1], points[last], next_fraction(seed));
    return bn_mix2(points[0], far, sqrt(next_fraction(seed)));
}

BnLocation bn_random_location(const BnNavmesh *navmesh, BnLocation start, BnVec2 centre,
                              double radius, uint64_t *seed, BnArena *scratch) {
    bool *reached = BN_NEW0(scratch, bool, navmesh->counts.polygons);
    bn_mark_reachable(navmesh, start.polygon, reached, scratch);
    bool is_bound = radius > 0 && radius < 2 * BN_VOID_HEIGHT;
    Candidates candidates =
        is_bound ? candidates_near(navmesh, reached, centre, radius, scratch) : (Candidates){0};
    for (int polygon = 0; !is_bound && polygon < navmesh->counts.polygons; polygon++)
        if (reached[polygon])
            add_candidate(&candidates, polygon, bn_navmesh_polygon(navmesh, polygon)->shape,
                          scratch);
    for (int tries = 0; candidates.count && tries < MAX_TRIES; tries++) {
        const Candidate *candidate = candidates.at, *last = &candidates.at[candidates.count - 1];
        double area = last->area_so_far * next_fraction(seed);
        while (candidate < last && candidate->area_so_far <= area) candidate++;
        BnVec2 at = point_in(candidate->shape, seed);
        if (!is_bound || bn_within2(at, centre, radius))
            return bn_navmesh_location(navmesh, candidate->polygon, at);
    }
    return !is_bound || bn_within2(bn_xy(start.at), centre, radius) ? start
                                                                    : (BnLocation){.polygon = -1};
}
