#include "route/draw_back.h"

#include "geom/merge.h"
#include "route/around.h"

typedef struct Drawer {
    const BnWalker *walker;
    const BnBody *body;
    const BnCell *cell;
    BnPolygons left, rest;
    BnLine lines[2 * (BN_BODY_MAX_LINES + BN_OCTAGON_LINES + 4) + 1];
    int n_lines;
    BnArena *scratch;
} Drawer;

static void add_line(Drawer *drawer, BnVec2 n, BnVec2 point, double margin) {
    drawer->lines[drawer->n_lines++] = (BnLine){n, bn_dot2(n, point) + margin};
}

/* Keeps a barrier from drawing back another storey. */
static void add_centres(Drawer *drawer, const BnNearby *from) {
    bn_octagon_lines(&from->centres, drawer->lines + drawer->n_lines);
    drawer->n_lines += BN_OCTAGON_LINES;
}

static void take_away(Drawer *drawer) {
    drawer->rest.count = 0;
    for (int i = 0; i < drawer->left.count; i++)
        if (!bn_polygon_carve(drawer->left.at[i], drawer->lines, drawer->n_lines, BN_TOL_CUT,
                              drawer->scratch, &drawer->rest)
                 .count)
            BN_PUSH(drawer->scratch, drawer->rest, drawer->left.at[i]);
    BnPolygons old = drawer->left;
    drawer->left = drawer->rest;
    drawer->rest = old;
    drawer->n_lines = 0;
}

static void take_strip(Drawer *drawer, const BnSeenBarrier *seen) {
    const BnBarrier *barrier = seen->barrier;
    BnSegment segment = barrier->segment;
    BnVec2 out = bn_scale2(bn_body_support(drawer->body, barrier->inward), barrier->margin);
    BnVec2 onward = bn_unit2(bn_scale2(bn_left2(out), -1));
    /* A disc's strips overlap a little, and a box's meet its square corners, so no gap is left. */
    double overlap = drawer->body->box ? BN_TOL_SHARED : BN_TOL_CORNER;
    add_line(drawer, barrier->inward, bn_add2(segment.a, out), 0);
    add_line(drawer, onward, segment.b, seen->last_juts ? overlap : BN_TOL_CORNER);
    add_line(drawer, bn_scale2(onward, -1), segment.a, overlap);
    add_line(drawer, bn_scale2(barrier->inward, -1), segment.a, BN_TOL_SHARED);
    add_centres(drawer, seen->from);
    take_away(drawer);
}

/* The body around one end: a square, or half a disc. Its bounds come first, to keep the cuts near.
 */
static void take_end(Drawer *drawer, const BnSeenBarrier *seen, bool last) {
    const BnBody *body = drawer->body;
    const BnBarrier *barrier = seen->barrier;
    BnVec2 at = last ? barrier->segment.b : barrier->segment.a;
    BnVec2 first = body->box ? (BnVec2){1, 0} : bn_scale2(barrier->inward, last ? -1 : 1);
    double radius = barrier->margin * body->radius;
    add_line(drawer, bn_scale2(bn_left2(first), -1), at, body->box ? radius : 0);
    add_line(drawer, bn_left2(first), at, radius);
    add_line(drawer, first, at, radius);
    add_line(drawer, bn_scale2(first, -1), at, radius);
    for (int i = 0; !body->box && i < 2 * body->n_quarter; i++)
        add_line(drawer,
                 bn_along2(bn_scale2(first, body->turns[i].x), bn_left2(first), body->turns[i].y),
                 at, radius * body->inset);
    add_centres(drawer, seen->from);
    take_away(drawer);
}

static void take_barriers(Drawer *drawer, const BnSeenBarriers *seen) {
    for (int pass = 0; pass < 2; pass++) {
        for (const BnSeenBarrier *own = seen->at;
             own < seen->at + seen->count && drawer->left.count; own++) {
            if (own->barrier->margin == 0) continue;
            if (!pass) take_strip(drawer, own);
            if (pass && own->last_juts) take_end(drawer, own, true);
            if (pass && own->first_juts) take_end(drawer, own, false);
        }
    }
}

/* A body that stands beside deep water does not float, so what a swimmer would pass over is in its
 * way. */
static void take_sunken_steps(Drawer *drawer, const BnNearbyCells *cells) {
    const BnWalker *walker = drawer->walker;
    const BnStand *own = &walker->stands[cells->at->cell];
    if (!walker->profile.swim ||
        !bn_at_most(bn_polygon_range(own->usable, bn_cell_depth(drawer->cell)).high,
                    walker->wade_depth))
        return;
    for (const BnNearby *near = cells->at + 1; near < cells->at + cells->count; near++) {
        const BnPasses *passes = &walker->stands[near->cell].passes;
        for (const BnPass *pass = passes->at; pass < passes->at + passes->count; pass++) {
            BnVec2 at = bn_segment_at(pass->near, 0.5);
            double before = bn_max(bn_field_at(bn_space_cell(walker->space, near->cell)->floor, at),
                                   own->floors.high);
            double top = bn_field_at(bn_space_cell(walker->space, pass->to)->floor,
                                     bn_segment_at(pass->far, 0.5));
            if (bn_at_most(top - before, walker->profile.step)) continue;
            BnBarrier step = {
                .segment = pass->near, .inward = bn_segment_inward(pass->near), .margin = 1};
            take_barriers(drawer,
                          &(BnSeenBarriers){&(BnSeenBarrier){&step, near, true, true}, 1, 1});
        }
    }
}

static bool add_grown(Drawer *drawer, const BnNearby *near, BnField excess) {
    BnVec2 room[BN_POLYGON_MAX_POINTS + 4];
    BnPolygon part =
        bn_polygon_clip(drawer->walker->stands[near->cell].usable,
                        bn_line_below_zero(bn_field_scaled(excess, -1)), BN_TOL_CUT, room);
    if (part.count)
        drawer->n_lines += bn_body_grow(drawer->body, part, 1, drawer->lines + drawer->n_lines);
    add_centres(drawer, near);
    return part.count;
}

/* Where the body would rest on one cell's floor with its head in another's ceiling. */
static void take_pinch(Drawer *drawer, const BnNearby *under, const BnNearby *over) {
    const BnWalker *walker = drawer->walker;
    double height = walker->lowest - BN_TOL_LIMIT;
    double highest = walker->stands[under->cell].floors.high,
           lowest = walker->stands[over->cell].ceilings.low;
    if (lowest - highest >= height) return;
    BnField floor = bn_space_cell(walker->space, under->cell)->floor;
    BnField ceiling = bn_space_cell(walker->space, over->cell)->ceiling;
    double lean =
        bn_body_reach(drawer->body, floor.gradient) + bn_body_reach(drawer->body, ceiling.gradient);
    drawer->lines[drawer->n_lines++] =
        bn_line_below_zero(bn_field_plus(bn_field_sub(ceiling, floor), -lean - height));
    if (add_grown(drawer, under, bn_field_plus(floor, height - lowest)) &&
        add_grown(drawer, over, bn_field_plus(bn_field_scaled(ceiling, -1), highest + height)))
        take_away(drawer);
    drawer->n_lines = 0;
}

static bool lies_over(const Drawer *drawer, int upper, int lower) {
    const BnCell *top = bn_space_cell(drawer->walker->space, upper);
    const BnCell *bottom = bn_space_cell(drawer->walker->space, lower);
    BnPolygon common = top->shape;
    for (int i = 0; common.count && i < bottom->shape.count; i++) {
        BnSegment edge = bn_polygon_edge(bottom->shape, i);
        BnLine line = bn_line_left_of(edge.a, edge.b);
        common = bn_polygon_carve(common, &line, 1, BN_TOL_SHARED, drawer->scratch, NULL);
    }
    return common.count && bn_at_least(bn_field_at(bn_field_sub(top->floor, bottom->ceiling),
                                                   bn_polygon_centre(common)),
                                       0);
}

/* A swimmer passes over a slab or under it, so the slab's top is no floor that it must rest on. */
static bool can_dive_under(const Drawer *drawer, const BnNearbyCells *cells, int cell) {
    if (!drawer->walker->profile.swim) return false;
    for (int i = 0; i < cells->count; i++)
        if (bn_space_cell(drawer->walker->space, cells->at[i].cell)->liquid &&
            lies_over(drawer, cell, cells->at[i].cell))
            return true;
    return false;
}

static void take_pinches(Drawer *drawer, const BnNearbyCells *cells) {
    const BnStand *stands = drawer->walker->stands;
    double lowest = INFINITY;
    for (int i = 0; i < cells->count; i++)
        lowest = bn_min(lowest, stands[cells->at[i].cell].ceilings.low);
    for (int i = 0; i < cells->count; i++) {
        if (bn_at_least(lowest - stands[cells->at[i].cell].floors.high, drawer->walker->lowest))
            continue;
        if (can_dive_under(drawer, cells, cells->at[i].cell)) continue;
        for (int k = 0; k < cells->count && drawer->left.count; k++)
            take_pinch(drawer, &cells->at[i], &cells->at[k]);
    }
}

static bool always(const void *first, const void *second) {
    return first != second;
}

static void split_at(Drawer *drawer, BnField field, double value) {
    if (bn_field_is_constant(field)) return;
    BnLine line = bn_line_below_zero(bn_field_plus(field, -value));
    for (int i = 0, count = drawer->left.count; i < count; i++) {
        BnPolygon below = bn_polygon_carve(drawer->left.at[i], &line, 1, BN_TOL_CUT,
                                           drawer->scratch, &drawer->left);
        if (below.count) drawer->left.at[i] = below;
    }
}

static BnLane lane_of(const Drawer *drawer, BnPolygon shape) {
    const BnWalker *walker = drawer->walker;
    const BnCell *cell = drawer->cell;
    BnVec2 at = bn_polygon_centre(shape);
    BnSample sample = {.headroom = bn_max(bn_field_at(bn_field_sub(cell->ceiling, cell->floor), at),
                                          walker->lowest),
                       .width = INFINITY,
                       .water_depth = bn_field_at(bn_cell_depth(cell), at),
                       .travel_cost = cell->travel_cost};
    BnVerdict verdict = bn_verdict(&walker->profile, &sample);
    BnLane lane = {shape, cell->floor, verdict.use == BN_CROUCH, verdict.water, verdict.cost};
    if (lane.water == BN_SWIM) {
        BnField afloat = bn_field_plus(cell->water, -walker->wade_depth);
        BnField under =
            bn_field_plus(cell->ceiling, lane.crouched ? -walker->lowest : -walker->profile.height);
        lane.height = bn_field_at(afloat, at) < bn_field_at(under, at) ? afloat : under;
    }
    return lane;
}

static BnRimCause cause_of(const Drawer *drawer, BnSegment edge, const BnSeenBarriers *seen) {
    BnRimCause cause = {0};
    BnVec2 middle = bn_segment_at(edge, 0.5), touch;
    BnRect near = bn_rect_grown((BnRect){middle, middle}, drawer->body->radius + BN_TOL_CORNER);
    for (int i = 0; i < seen->count; i++) {
        const BnBarrier *barrier = seen->at[i].barrier;
        if (!barrier->open || !bn_rects_meet(near, bn_segment_rect(barrier->segment)) ||
            bn_body_distance(drawer->body, middle, barrier->segment, &touch) >
                barrier->margin * drawer->body->radius + BN_TOL_EDGE)
            continue;
        return (BnRimCause){
            (float)(barrier->margin * bn_body_reach(drawer->body, bn_segment_inward(edge))), true};
    }
    return cause;
}

static BnCellLanes keep_lanes(Drawer *drawer, const BnSeenBarriers *seen, BnArena *arena) {
    BnCellLanes lanes = {0};
    for (int i = 0; i < drawer->left.count; i++) {
        while (drawer->left.at[i].count) {
            BnPolygon shape = bn_polygon_take_part(&drawer->left.at[i], drawer->scratch);
            shape.points = BN_COPY(arena, shape.points, shape.count);
            BnRimCause *causes = BN_NEW(arena, BnRimCause, shape.count);
            for (int k = 0; k < shape.count; k++)
                causes[k] = cause_of(drawer, bn_polygon_edge(shape, k), seen);
            BN_PUSH(drawer->scratch, lanes, (BnCellLane){lane_of(drawer, shape), causes});
        }
    }
    return lanes;
}

static bool is_within_margin(const BnBody *body, const BnBarrier *barrier, BnPolygon shape) {
    double margin = barrier->margin * body->radius - 2 * BN_TOL_ROUND;
    BnVec2 touch;
    for (int i = 0; i < shape.count; i++) {
        double inward = bn_dot2(barrier->inward, bn_sub2(shape.points[i], barrier->segment.a));
        if (inward < -BN_TOL_CUT || inward > 2 * margin ||
            bn_body_distance(body, shape.points[i], barrier->segment, &touch) > margin)
            return false;
    }
    return true;
}

/* Many cells are strips along a wall. A ledge may be only the mouth of a crack. */
static bool hugs_a_wall(const BnWalker *walker, const BnStand *stand) {
    for (int i = 0; i < stand->barriers.count; i++)
        if (!stand->barriers.at[i].ledge &&
            is_within_margin(&walker->body, &stand->barriers.at[i], stand->usable))
            return true;
    return false;
}

BnCellLanes bn_draw_back(const BnWalker *walker, int cell, BnArena *arena, BnArena *scratch) {
    if (hugs_a_wall(walker, &walker->stands[cell])) return (BnCellLanes){0};
    Drawer *drawer = BN_NEW(scratch, Drawer, 1);
    drawer->walker = walker;
    drawer->body = &walker->body;
    drawer->cell = bn_space_cell(walker->space, cell);
    drawer->left = drawer->rest = (BnPolygons){0};
    drawer->n_lines = 0;
    drawer->scratch = scratch;
    BnPolygon usable = walker->stands[cell].usable;
    BN_PUSH(scratch, drawer->left, usable);
    BnNearbyCells cells = bn_cells_around(&walker->body, 1, cell, usable, walker->stands, scratch);
    BnSeenBarriers seen =
        bn_barriers_around(&walker->body, 1, &cells, walker->stands, walker->max_gap, scratch);
    take_barriers(drawer, &seen);
    if (!drawer->left.count) return (BnCellLanes){0};
    take_sunken_steps(drawer, &cells);
    take_pinches(drawer, &cells);
    drawer->left.count =
        bn_merge(drawer->left.at, drawer->left.count, sizeof(BnPolygon), always, scratch);
    split_at(drawer, bn_field_sub(drawer->cell->ceiling, drawer->cell->floor),
             walker->profile.height - BN_TOL_LIMIT);
    split_at(drawer, bn_cell_depth(drawer->cell), walker->wade_depth + BN_TOL_LIMIT);
    return keep_lanes(drawer, &seen, arena);
}
