/* Finds the narrowest place on a route. Each leg is clipped to the patches under it, and a ternary
 * search finds the least width in each patch. It reads each block's own patches, so the ground need
 * not be finished. On a ground without patches, the blocks that the route crosses are measured. */
#include "base/heap.h"
#include "geom/box_index.h"
#include "measure/floor/update.h"
#include "measure/width/make_patches.h"
#include "navigator/ground/storage.h"
#include "navigator/router/router_private.h"
#include "route/query/headroom.h"

typedef struct BnWidths {
    BnFloor floor;
    BnWidthContext context;
    BnPatches **of_block; /* for each block; NULL until it is measured */
} BnWidths;

/* Where a leg of the route is narrowest within one patch: a point, or a stretch of constant width.
 */
typedef struct Minimum {
    double width;
    int leg;
    BnRange fractions;
    BnField floor;
} Minimum;

/* A block's patches, indexed by height too, since a route may wind through many storeys of it. */
typedef struct IndexedPatches {
    const BnPatch *at;
    BnBoxIndex index;
} IndexedPatches;

typedef struct Scan {
    BnRouter *router;
    BnRoute *route;
    BN_LIST(Minimum) minima;
    IndexedPatches **of_block; /* for each block; NULL until the route enters it */
    BnArena *arena, *scratch;
} Scan;

static BnSegment segment_of(const BnRoute *route, int leg) {
    return (BnSegment){bn_xy(route->points[leg].at), bn_xy(route->points[leg + 1].at)};
}

static bool is_walked(const BnRoute *route, int leg) {
    BnSegment segment = segment_of(route, leg);
    return route->points[leg].link < 0 && route->points[leg].water != BN_SWIM &&
           !bn_within2(segment.a, segment.b, BN_TOL_EDGE);
}

static double width_at(const BnPatch *patch, BnSegment segment, double fraction) {
    return bn_width_at(&patch->width, bn_segment_at(segment, fraction));
}

/* Along any line, a patch's width falls and then rises, so a ternary search finds its minimum. */
static BnRange narrowest_part(const BnPatch *patch, BnSegment segment, BnRange fractions) {
    double middle = width_at(patch, segment, bn_range_middle(fractions));
    if (bn_max(width_at(patch, segment, fractions.low), width_at(patch, segment, fractions.high)) <=
        middle + BN_TOL_ON)
        return fractions;
    for (int i = 0; i < 48; i++) {
        double first = bn_mix(fractions.low, fractions.high, 0.4),
               second = bn_mix(fractions.low, fractions.high, 0.6);
        if (width_at(patch, segment, first) < width_at(patch, segment, second))
            fractions.high = second;
        else
            fractions.low = first;
    }
    return fractions;
}

/* The range of a leg, as fractions of its length, that runs on this floor. May be empty. */
static BnRange part_on(const BnRoute *route, int leg, BnPolygon shape, BnField floor) {
    BnSegment segment = segment_of(route, leg);
    if (!bn_rects_meet(bn_rect_grown(bn_segment_rect(segment), BN_TOL_SHARED),
                       bn_polygon_rect(shape)))
        return BN_RANGE_EMPTY;
    BnRange over = bn_polygon_crossing(shape, segment, BN_TOL_CUT);
    double middle = bn_range_middle(over);
    if (!(bn_range_size(over) * bn_segment_length(segment) > BN_TOL_EDGE)) return BN_RANGE_EMPTY;
    double z = bn_mix(route->points[leg].at.z, route->points[leg + 1].at.z, middle);
    return fabs(bn_field_at(floor, bn_segment_at(segment, middle)) - z) > BN_TOL_CORNER
               ? BN_RANGE_EMPTY
               : over;
}

static void add_minimum(Scan *scan, int leg, const BnPatch *patch) {
    BnRange over = part_on(scan->route, leg, patch->shape, patch->floor);
    if (bn_range_is_empty(over)) return;
    BnSegment segment = segment_of(scan->route, leg);
    BnRange fractions = narrowest_part(patch, segment, over);
    BN_PUSH(scan->scratch, scan->minima,
            (Minimum){width_at(patch, segment, bn_range_middle(fractions)), leg, fractions,
                      patch->floor});
}

static BnWidths *widths_new(const BnGround *ground, BnArena *arena) {
    BnWidths *widths = BN_NEW(arena, BnWidths, 1);
    widths->floor = bn_floor_new(&ground->space, ground->summary.rules, false, arena);
    widths->context =
        (BnWidthContext){.floor = &widths->floor,
                         .arena = arena,
                         .visits = BN_NEW0(arena, BnVisit, bn_floor_capacity(&widths->floor))};
    widths->of_block = BN_NEW0(arena, BnPatches *, ground->space.n_blocks);
    return widths;
}

static const BnPatches *patches_of(Scan *scan, int block) {
    BnRouter *router = scan->router;
    if (!router->ground->lacks_patches) return &router->ground->work[block].patches->patches;
    if (!router->widths) router->widths = widths_new(router->ground, scan->arena);
    BnWidths *widths = router->widths;
    if (widths->of_block[block]) return widths->of_block[block];
    widths->context.scratch = scan->scratch;
    BnPatches patches =
        bn_make_patches(&widths->context, block, router->ground->inside, scan->arena);
    return widths->of_block[block] = BN_COPY(scan->arena, &patches, 1);
}

static BnBox box_of(const BnPatch *patch) {
    BnRect rect = bn_polygon_rect(patch->shape);
    BnRange heights = bn_polygon_range(patch->shape, patch->floor);
    return (BnBox){bn_with_z(rect.low, heights.low), bn_with_z(rect.high, heights.high)};
}

static const IndexedPatches *indexed_patches_of(Scan *scan, int block) {
    if (scan->of_block[block]) return scan->of_block[block];
    const BnPatches *patches = patches_of(scan, block);
    BnBox *boxes = BN_NEW(scan->scratch, BnBox, patches->count);
    for (int i = 0; i < patches->count; i++) boxes[i] = box_of(&patches->at[i]);
    IndexedPatches indexed = {
        patches->at,
        bn_box_index_build(boxes, patches->count, sizeof *boxes,
                           scan->router->ground->space.blocks[block].block.rect, scan->scratch)};
    return scan->of_block[block] = BN_COPY(scan->scratch, &indexed, 1);
}

static void scan_blocks(Scan *scan, int leg) {
    const BnSpace *space = &scan->router->ground->space;
    BnSegment segment = segment_of(scan->route, leg);
    BnRect rect = bn_rect_grown(bn_segment_rect(segment), BN_TOL_SHARED);
    const BnWaypoint *ends = &scan->route->points[leg];
    BnRange heights = bn_range_grown(bn_range_between(ends[0].at.z, ends[1].at.z), BN_TOL_SEAM);
    BnBox box = {bn_with_z(rect.low, heights.low), bn_with_z(rect.high, heights.high)};
    BN_INDEX_EACH (block, &space->index, rect) {
        BnVec2 corners[4];
        BnPolygon outline = bn_polygon_of_rect(space->blocks[block].block.rect, corners);
        if (bn_range_is_empty(bn_polygon_crossing(outline, segment, BN_TOL_SHARED))) continue;
        const IndexedPatches *patches = indexed_patches_of(scan, block);
        BnBoxSearch search = bn_box_search(&patches->index, box, 0);
        for (int i; (i = bn_box_search_next(&search)) >= 0;)
            add_minimum(scan, leg, &patches->at[i]);
    }
}

/* For a ground that was read from a file, which has only the merged patches. */
static void scan_merged_patches(Scan *scan, int leg) {
    const BnGround *ground = scan->router->ground;
    BN_INDEX_EACH (i, &ground->index, bn_segment_rect(segment_of(scan->route, leg)))
        add_minimum(scan, leg, &ground->patches[i]);
}

/* The middle of the first stretch that has the least width, however patches divide it. */
static BnRouteMinimum tightest(const Scan *scan) {
    const Minimum *minima = scan->minima.at;
    double least = INFINITY;
    for (int i = 0; i < scan->minima.count; i++) least = bn_min(least, minima[i].width);
    BnHeap tight = {0};
    for (int i = 0; i < scan->minima.count; i++)
        if (minima[i].width <= least + BN_TOL_SHARED)
            bn_heap_push(&tight, 2 * minima[i].leg + minima[i].fractions.low, i, scan->scratch);
    g_assert(tight.count > 0);
    Minimum first = minima[bn_heap_pop(&tight).item];
    BnSegment segment = segment_of(scan->route, first.leg);
    while (tight.count) {
        const Minimum *next = &minima[bn_heap_pop(&tight).item];
        if (next->leg != first.leg ||
            (next->fractions.low - first.fractions.high) * bn_segment_length(segment) >
                BN_TOL_CORNER)
            break;
        first.fractions = bn_range_hull(first.fractions, next->fractions);
    }
    BnVec2 at = bn_segment_at(segment, bn_range_middle(first.fractions));
    return (BnRouteMinimum){least, bn_with_z(at, bn_field_at(first.floor, at))};
}

static void scan_route(void *context, BnArena *arena, BnArena *scratch) {
    Scan *scan = context;
    const BnGround *ground = scan->router->ground;
    scan->arena = arena;
    scan->scratch = scratch;
    scan->of_block = BN_NEW0(scratch, IndexedPatches *, ground->space.n_blocks);
    bool by_block = ground->lacks_patches || ground->n_work;
    for (int leg = 0; leg + 1 < scan->route->n_points; leg++)
        if (is_walked(scan->route, leg)) (by_block ? scan_blocks : scan_merged_patches)(scan, leg);
    if (scan->minima.count) scan->route->narrowest = tightest(scan);
}

bool bn_router_find_narrowest(BnRouter *router, BnRoute *route, GError **error) {
    route->lowest = bn_find_lowest(router->navmesh, route);
    if (!route->found) return true;
    Scan scan = {.router = router, .route = route};
    if (!router->ground->lacks_patches) return bn_run_task(scan_route, &scan, &(BnArena){0}, error);
    g_mutex_lock(&router->lock);
    bool done = bn_run_task(scan_route, &scan, &router->widths_arena, error);
    if (!done) {
        router->widths = NULL;
        bn_arena_free(&router->widths_arena);
    }
    g_mutex_unlock(&router->lock);
    return done;
}
