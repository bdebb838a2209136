/* Picks a random reachable location: a polygon by its area, and then a point in it. The islands
 * tell what is reachable. Rejection sampling keeps the point within a circle, and spares a query
 * with no circle from listing the whole level. */
#include "route/mesh/islands.h"
#include "route/query/queries.h"

enum { RING_SIDES = 32, MAX_TRIES = 64 };

/* From 0 up to 1, by Steele, Lea and Flood's SplitMix64. */
static double next_fraction(uint64_t *seed) {
    uint64_t bits = *seed += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

typedef struct Reach {
    const BnNavmesh *navmesh;
    int start;
    BnArena *scratch;
} Reach;

static bool is_reached(const Reach *reach, int polygon) {
    return bn_leads_to(reach->navmesh, reach->start, polygon, reach->scratch);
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
static Candidates candidates_near(const Reach *reach, BnVec2 centre, double radius) {
    const BnNavmesh *navmesh = reach->navmesh;
    BnArena *scratch = reach->scratch;
    BnLine ring[RING_SIDES];
    for (int i = 0; i < RING_SIDES; i++) {
        BnVec2 n = {cos(2 * BN_PI * i / RING_SIDES), sin(2 * BN_PI * i / RING_SIDES)};
        ring[i] = (BnLine){n, bn_dot2(n, centre) + radius};
    }
    Candidates candidates = {0};
    BN_EACH_POLYGON (scan, navmesh, bn_rect_grown((BnRect){centre, centre}, radius))
        if (is_reached(reach, scan.polygon))
            add_candidate(&candidates, scan.polygon,
                          bn_polygon_carve(bn_navmesh_polygon(navmesh, scan.polygon)->shape, ring,
                                           RING_SIDES, BN_TOL_CUT, scratch, NULL),
                          scratch);
    return candidates;
}

static void add_polygon(BnIntMap *polygons, const BnNavmesh *navmesh, BnBlockRef polygon,
                        BnArena *scratch) {
    if (!bn_navmesh_at(navmesh, polygon)->is_closed)
        bn_int_map_number(polygons, (uint64_t)bn_navmesh_index(navmesh, polygon), scratch);
}

/* Floods the navmesh, for a start that reaches too little of it to be hit at random. */
static Candidates candidates_reached(const BnNavmesh *navmesh, int start, BnArena *scratch) {
    Candidates candidates = {0};
    BnIntMap polygons = {0};
    bn_int_map_number(&polygons, (uint64_t)start, scratch);
    for (int next = 0; next < polygons.count; next++) {
        int polygon = (int)polygons.entries[next].key;
        BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
        add_candidate(&candidates, polygon, bn_navmesh_at(navmesh, ref)->shape, scratch);
        for (BnPortalEdges own = bn_navmesh_portals(navmesh, ref); own.at < own.end; own.at++)
            add_polygon(&polygons, navmesh, own.at->to, scratch);
        for (BnOffMeshLinks own = bn_navmesh_links(navmesh, ref); own.at < own.end; own.at++)
            if (!own.at->is_closed) add_polygon(&polygons, navmesh, own.at->to, scratch);
    }
    return candidates;
}

static const Candidate *random_candidate(const Candidates *candidates, uint64_t *seed) {
    const Candidate *candidate = candidates->at, *last = &candidates->at[candidates->count - 1];
    double area = last->area_so_far * next_fraction(seed);
    while (candidate < last && candidate->area_so_far <= area) candidate++;
    return candidate;
}

/* Any polygon of the navmesh, open or closed, by a binary search over the blocks' areas. */
static int random_polygon(const BnNavmesh *navmesh, uint64_t *seed) {
    const BnBlockSlots *slots = &navmesh->agent->slots;
    double area = navmesh->counts.area * next_fraction(seed);
    int low = 0, high = slots->space->n_blocks - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (navmesh->blocks[slots->of_block[middle]].first.area <= area)
            low = middle;
        else
            high = middle - 1;
    }
    const BnNavBlock *block = &navmesh->blocks[slots->of_block[low]];
    int index = 0;
    for (area -= block->first.area; index + 1 < block->mesh->index.count; index++) {
        area -= bn_polygon_area(block->polygons[index].shape);
        if (area < 0) break;
    }
    return block->first.polygons + index;
}

static int random_polygon_reached(const Reach *reach, uint64_t *seed) {
    int start = reach->start;
    const BnNavmesh *navmesh = reach->navmesh;
    /* So many tries balance their cost against that of the flood. */
    for (int tries = (int)sqrt(navmesh->counts.polygons); tries > 0; tries--) {
        int polygon = random_polygon(navmesh, seed);
        if (!bn_navmesh_polygon(navmesh, polygon)->is_closed && is_reached(reach, polygon))
            return polygon;
    }
    Candidates candidates = candidates_reached(navmesh, start, reach->scratch);
    return candidates.count ? random_candidate(&candidates, seed)->polygon : start;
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
    Reach reach = {navmesh, start.polygon, scratch};
    if (radius <= 0 || radius >= 2 * BN_VOID_HEIGHT) {
        int polygon = random_polygon_reached(&reach, seed);
        return bn_navmesh_location(navmesh, polygon,
                                   point_in(bn_navmesh_polygon(navmesh, polygon)->shape, seed));
    }
    Candidates candidates = candidates_near(&reach, centre, radius);
    for (int tries = 0; candidates.count && tries < MAX_TRIES; tries++) {
        const Candidate *candidate = random_candidate(&candidates, seed);
        BnVec2 at = point_in(candidate->shape, seed);
        if (bn_within2(at, centre, radius))
            return bn_navmesh_location(navmesh, candidate->polygon, at);
    }
    return bn_within2(bn_xy(start.at), centre, radius) ? start : (BnLocation){.polygon = -1};
}
