/* Finds the narrowest place on a route. Each leg is clipped to the patches under it, and a ternary
 * search finds the least width in each patch. On a ground without patches, the blocks that the
 * route crosses are measured first. */
#include "base/heap.h"
#include "measure/floor/update.h"
#include "measure/width/make_patches.h"
#include "navigator/ground/storage.h"
#include "navigator/router/router_private.h"

typedef struct BnWidths {
    BnFloor floor;
    BnWidthContext surveyor;
    BnPatches **of_block; /* for each block; NULL until it is measured */
} BnWidths;

/* Where a leg of the route is narrowest within one patch: a point, or a stretch of constant width.
 */
typedef struct Low {
    double width;
    int leg;
    BnRange shares;
    BnField floor;
} Low;

typedef struct Gauge {
    BnRouter *router;
    BnRoute *route;
    BN_LIST(Low) lows;
    BnArena *arena, *scratch;
} Gauge;

static BnSegment way_of(const BnRoute *route, int leg) {
    return (BnSegment){bn_xy(route->points[leg].at), bn_xy(route->points[leg + 1].at)};
}

static bool is_walked(const BnRoute *route, int leg) {
    BnSegment way = way_of(route, leg);
    return route->points[leg].link < 0 && route->points[leg].water != BN_SWIM &&
           !bn_within2(way.a, way.b, BN_TOL_EDGE);
}

static double width_at(const BnPatch *patch, BnSegment way, double share) {
    return bn_width_at(&patch->width, bn_segment_at(way, share));
}

/* Along any line, a patch's width falls and then rises, so a ternary search finds its minimum. */
static BnRange narrowest_part(const BnPatch *patch, BnSegment way, BnRange shares) {
    double middle = width_at(patch, way, bn_range_middle(shares));
    if (bn_max(width_at(patch, way, shares.low), width_at(patch, way, shares.high)) <=
        middle + BN_TOL_ON)
        return shares;
    for (int i = 0; i < 48; i++) {
        double first = bn_mix(shares.low, shares.high, 0.4),
               second = bn_mix(shares.low, shares.high, 0.6);
        if (width_at(patch, way, first) < width_at(patch, way, second))
            shares.high = second;
        else
            shares.low = first;
    }
    return shares;
}

/* The range of a leg, as fractions of its length, that runs on this floor. May be empty. */
static BnRange part_on(const BnRoute *route, int leg, BnPolygon shape, BnField floor) {
    BnSegment way = way_of(route, leg);
    if (!bn_rects_meet(bn_rect_grown(bn_segment_rect(way), BN_TOL_SHARED), bn_polygon_rect(shape)))
        return BN_RANGE_EMPTY;
    BnRange over = bn_polygon_crossing(shape, way, BN_TOL_CUT);
    double middle = bn_range_middle(over);
    if (!(bn_range_size(over) * bn_segment_length(way) > BN_TOL_EDGE)) return BN_RANGE_EMPTY;
    double z = bn_mix(route->points[leg].at.z, route->points[leg + 1].at.z, middle);
    return fabs(bn_field_at(floor, bn_segment_at(way, middle)) - z) > BN_TOL_CORNER ? BN_RANGE_EMPTY
                                                                                    : over;
}

static void add_low(Gauge *gauge, int leg, const BnPatch *patch) {
    BnRange over = part_on(gauge->route, leg, patch->shape, patch->floor);
    if (bn_range_is_empty(over)) return;
    BnSegment way = way_of(gauge->route, leg);
    BnRange shares = narrowest_part(patch, way, over);
    BN_PUSH(gauge->scratch, gauge->lows,
            (Low){width_at(patch, way, bn_range_middle(shares)), leg, shares, patch->floor});
}

static BnWidths *widths_new(const BnGround *ground, BnArena *arena) {
    BnWidths *widths = BN_NEW(arena, BnWidths, 1);
    widths->floor = bn_floor_new(&ground->space, ground->summary.rules, false, arena);
    widths->surveyor =
        (BnWidthContext){.floor = &widths->floor,
                         .arena = arena,
                         .visits = BN_NEW0(arena, BnVisit, bn_floor_capacity(&widths->floor))};
    widths->of_block = BN_NEW0(arena, BnPatches *, ground->n_work);
    return widths;
}

static const BnPatches *patches_of(Gauge *gauge, int block) {
    BnRouter *router = gauge->router;
    if (!router->widths) router->widths = widths_new(router->ground, gauge->arena);
    BnWidths *widths = router->widths;
    if (widths->of_block[block]) return widths->of_block[block];
    widths->surveyor.scratch = gauge->scratch;
    BnPatches patches =
        bn_make_patches(&widths->surveyor, block, router->ground->inside, gauge->arena);
    return widths->of_block[block] = BN_COPY(gauge->arena, &patches, 1);
}

static void survey_leg(Gauge *gauge, int leg) {
    const BnSpace *space = &gauge->router->ground->space;
    BnSegment way = way_of(gauge->route, leg);
    BN_INDEX_EACH (block, &space->index, bn_rect_grown(bn_segment_rect(way), BN_TOL_SHARED)) {
        BnVec2 room[4];
        BnPolygon outline = bn_polygon_of_rect(space->blocks[block].block.rect, room);
        if (bn_range_is_empty(bn_polygon_crossing(outline, way, BN_TOL_SHARED))) continue;
        const BnPatches *patches = patches_of(gauge, block);
        for (int i = 0; i < patches->count; i++) add_low(gauge, leg, &patches->at[i]);
    }
}

/* The middle of the first stretch that has the least width, however patches divide it. */
static BnRouteMinimum tightest(const Gauge *gauge) {
    const Low *lows = gauge->lows.at;
    double least = INFINITY;
    for (int i = 0; i < gauge->lows.count; i++) least = bn_min(least, lows[i].width);
    BnHeap tight = {0};
    for (int i = 0; i < gauge->lows.count; i++)
        if (lows[i].width <= least + BN_TOL_SHARED)
            bn_heap_push(&tight, 2 * lows[i].leg + lows[i].shares.low, i, gauge->scratch);
    Low first = lows[bn_heap_pop(&tight).item];
    BnSegment way = way_of(gauge->route, first.leg);
    while (tight.count) {
        const Low *next = &lows[bn_heap_pop(&tight).item];
        if (next->leg != first.leg ||
            (next->shares.low - first.shares.high) * bn_segment_length(way) > BN_TOL_CORNER)
            break;
        first.shares = bn_range_hull(first.shares, next->shares);
    }
    BnVec2 at = bn_segment_at(way, bn_range_middle(first.shares));
    return (BnRouteMinimum){least, bn_with_z(at, bn_field_at(first.floor, at))};
}

static void gauge_route(void *context, BnArena *arena, BnArena *scratch) {
    Gauge *gauge = context;
    const BnGround *ground = gauge->router->ground;
    gauge->arena = arena;
    gauge->scratch = scratch;
    for (int leg = 0; leg + 1 < gauge->route->n_points; leg++) {
        if (!is_walked(gauge->route, leg)) continue;
        if (ground->is_unsurveyed) survey_leg(gauge, leg);
        BN_INDEX_EACH (i, &ground->index, bn_segment_rect(way_of(gauge->route, leg)))
            add_low(gauge, leg, &ground->patches[i]);
    }
    if (gauge->lows.count) gauge->route->narrowest = tightest(gauge);
}

bool bn_router_find_narrowest(BnRouter *router, BnRoute *route, GError **error) {
    if (!route->found) return true;
    Gauge gauge = {.router = router, .route = route};
    if (!router->ground->is_unsurveyed)
        return bn_run_task(gauge_route, &gauge, &(BnArena){0}, error);
    g_mutex_lock(&router->lock);
    bool done = bn_run_task(gauge_route, &gauge, &router->widths_arena, error);
    if (!done) {
        router->widths = NULL;
        bn_arena_free(&router->widths_arena);
    }
    g_mutex_unlock(&router->lock);
    return done;
}
