/* Picks a random reachable location: a polygon by its area, then a point in it, with rejection
 * sampling if it must lie in a circle. */
#include "route/query/queries.h"
#include "route/query/reachable.h"

enum { RING_SIDES = 32, MOST_TRIES = 64 };

/* From 0 up to 1, by Steele, Lea and Flood's SplitMix64. */
static double next_share(uint64_t *seed) {
    uint64_t bits = *seed += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

typedef struct Plot {
    int lane;
    BnPolygon shape;
    double area_so_far; /* its area plus that of all earlier candidates */
} Plot;

typedef BN_LIST(Plot) Plots;

static void add_plot(Plots *plots, int lane, BnPolygon shape, BnArena *scratch) {
    double before = plots->count ? plots->at[plots->count - 1].area_so_far : 0;
    if (shape.count) BN_PUSH(scratch, *plots, (Plot){lane, shape, before + bn_polygon_area(shape)});
}

/* The candidates are clipped to a polygon around the circle, so that few samples are rejected. */
static Plots plots_near(const BnNavmesh *mesh, const bool *reached, BnVec2 centre, double radius,
                        BnArena *scratch) {
    BnLine ring[RING_SIDES];
    for (int i = 0; i < RING_SIDES; i++) {
        BnVec2 n = {cos(2 * BN_PI * i / RING_SIDES), sin(2 * BN_PI * i / RING_SIDES)};
        ring[i] = (BnLine){n, bn_dot2(n, centre) + radius};
    }
    Plots plots = {0};
    BN_INDEX_EACH (lane, &mesh->index, bn_rect_grown((BnRect){centre, centre}, radius))
        if (reached[lane])
            add_plot(&plots, lane,
                     bn_polygon_carve(mesh->quilt.shapes.at[lane], ring, RING_SIDES, BN_TOL_CUT,
                                      scratch, NULL),
                     scratch);
    return plots;
}

static BnVec2 point_in(BnPolygon shape, uint64_t *seed) {
    const BnVec2 *points = shape.points;
    double left = 2 * bn_polygon_area(shape) * next_share(seed);
    int last = 2;
    for (; last < shape.count - 1; last++) {
        left -= bn_cross2(bn_sub2(points[last - 1], points[0]), bn_sub2(points[last], points[0]));
        if (left < 0) break;
    }
    BnVec2 far = bn_mix2(points[last - 1], points[last], next_share(seed));
    return bn_mix2(points[0], far, sqrt(next_share(seed)));
}

BnLocation bn_random_location(const BnNavmesh *mesh, BnLocation start, BnVec2 centre, double radius,
                              uint64_t *seed, BnArena *scratch) {
    bool *reached = BN_NEW0(scratch, bool, mesh->lanes.count);
    bn_mark_reachable(mesh, start.lane, reached, scratch);
    bool is_bound = radius > 0 && radius < 2 * BN_VOID_HEIGHT;
    Plots plots = is_bound ? plots_near(mesh, reached, centre, radius, scratch) : (Plots){0};
    for (int lane = 0; !is_bound && lane < mesh->lanes.count; lane++)
        if (reached[lane]) add_plot(&plots, lane, mesh->quilt.shapes.at[lane], scratch);
    for (int tries = 0; plots.count && tries < MOST_TRIES; tries++) {
        const Plot *plot = plots.at, *last = &plots.at[plots.count - 1];
        double area = last->area_so_far * next_share(seed);
        while (plot < last && plot->area_so_far <= area) plot++;
        BnVec2 at = point_in(plot->shape, seed);
        if (!is_bound || bn_within2(at, centre, radius))
            return bn_navmesh_location(mesh, plot->lane, at);
    }
    return !is_bound || bn_within2(bn_xy(start.at), centre, radius) ? start
                                                                    : (BnLocation){.lane = -1};
}
